-- The `nnx` package, whose layers go into `nn`.
local bridge = ...
bridge.import('nnx', require 'nn')
return {}
