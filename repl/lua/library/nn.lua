-- The `nn` package: the facade's layers and criterions, as classes that a script can extend.
local bridge = ...
local nn = rawget(_G, 'nn') or {}
rawset(_G, 'nn', nn)

bridge.import('nn', nn)
nn.Jacobian, nn.hessian = bridge.load 'jacobian', bridge.load 'hessian'

return nn
