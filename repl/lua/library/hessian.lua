-- `nn.hessian`: the diagonal of the Gauss-Newton Hessian, by running the backward pass on squares.
local bridge = ...
local hessian = {}

local DIAGONALS = {gradWeight = 'diagHessianWeight', gradBias = 'diagHessianBias'}

-- A module like this one but for some fields, with an output and an input gradient of its own.
local function variant(module, fields)
   fields.output, fields.gradInput = module.output.new(), module.output.new()
   for name, value in pairs(module) do fields[name] = fields[name] or value end
   return setmetatable(fields, getmetatable(module))
end

local Any, Weighted, Pointwise, Sequential, MSECriterion, L1Cost = {}, {}, {}, {}, {}, {}

function Any:initDiagHessianParameters() end
function Any:accDiagHessianParameters() end

function Any:updateDiagHessianInput()
   bridge.raise('%s has no diagonal Hessian', torch.typename(self))
end

function Weighted:initDiagHessianParameters()
   for gradient, diagonal in pairs(DIAGONALS) do
      self[diagonal] = self[diagonal] or self[gradient] and self[gradient]:clone():zero()
   end
end

function Weighted:updateDiagHessianInput(input, diagHessianOutput)
   local squared = variant(self, {weight = torch.pow(self.weight, 2)})
   self.diagHessianInput = squared:updateGradInput(input, diagHessianOutput)
   return self.diagHessianInput
end

function Weighted:accDiagHessianParameters(input, diagHessianOutput)
   self:initDiagHessianParameters()
   local summing = variant(self, {gradWeight = self.diagHessianWeight, gradBias = self.diagHessianBias})
   summing:accGradParameters(torch.pow(input, 2), diagHessianOutput, 1)
end

function Pointwise:updateDiagHessianInput(input, diagHessianOutput)
   local slopes = variant(self, {}):updateGradInput(input, diagHessianOutput:clone():fill(1))
   self.diagHessianInput = torch.pow(slopes, 2):cmul(diagHessianOutput)
   return self.diagHessianInput
end

function Sequential:initDiagHessianParameters()
   for _, module in ipairs(self.modules) do module:initDiagHessianParameters() end
end

for _, method in ipairs {'updateDiagHessianInput', 'accDiagHessianParameters'} do
   Sequential[method] = function(self, input, diagonal)
      for at = #self.modules, 1, -1 do
         local module = self.modules[at]
         module[method](module, at > 1 and self.modules[at - 1].output or input, diagonal)
         diagonal = module.diagHessianInput
      end
      self.diagHessianInput = diagonal
      return diagonal
   end
end

function MSECriterion:updateDiagHessianInput(input)
   self.diagHessianInput = input:clone():fill(self.sizeAverage and 2 / input:nElement() or 2)
   return self.diagHessianInput
end

function L1Cost:updateDiagHessianInput(input)
   self.diagHessianInput = input:ne(0):typeAs(input)
   return self.diagHessianInput
end

-- Add the methods to the classes that have a diagonal.
function hessian.enable()
   for methods, names in pairs {
      [Any] = 'Module Criterion',
      [Weighted] = 'Linear SpatialConvolution SpatialConvolutionMM SpatialConvolutionMap '
         .. 'SpatialConvolutionLocal SpatialFullConvolution SpatialFullConvolutionMap TemporalConvolution',
      [Pointwise] = 'Tanh TanhShrink Square Sqrt Sigmoid Reshape',
      [Sequential] = 'Sequential',
      [MSECriterion] = 'MSECriterion',
      [L1Cost] = 'L1Cost',
   } do
      for name in names:gmatch '%S+' do
         for key, method in pairs(methods) do nn[name][key] = method end
      end
   end
end

return hessian
