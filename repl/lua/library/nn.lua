-- The `nn` package: the facade's layers and criterions, as classes that a script can extend.
local bridge = ...
local nn = rawget(_G, 'nn') or {}
rawset(_G, 'nn', nn)

bridge.import('nn', nn)
nn.Jacobian = bridge.load 'jacobian'

return nn
