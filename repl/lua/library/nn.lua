-- The `nn` package: the facade's layers and criterions, as classes that a script can extend.
local bridge = ...
local nn = rawget(_G, 'nn') or {}
rawset(_G, 'nn', nn)

bridge.import('nn', nn)
nn.Jacobian, nn.SparseJacobian = unpack(bridge.load 'jacobian')
nn.hessian = bridge.load 'hessian'

-- Make a class of container stand for its first module, as a Decorator does.
function nn.Decorator.decorate(class)
   local passes = 'updateOutput updateGradInput accGradParameters accUpdateGradParameters'
   for name in (passes .. ' sharedAccUpdateGradParameters'):gmatch '%S+' do
      local field = name == 'updateOutput' and 'output' or name == 'updateGradInput' and 'gradInput'
      class[name] = function(self, ...)
         local result = self.modules[1][name](self.modules[1], ...)
         if field then self[field] = result end
         return result
      end
   end
   function class:__tostring__() return torch.type(self) .. ' @ ' .. tostring(self.modules[1]) end
end

return nn
