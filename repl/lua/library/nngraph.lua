-- The `nngraph` package. `nn.gModule` comes with `nn`.
local bridge = ...
require 'nn'
return bridge.import('nngraph', rawget(_G, 'nngraph') or {})
