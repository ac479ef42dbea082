-- `nn.Jacobian`: a module's gradients against finite differences. Each test returns the largest error.
local Jacobian = {}

local function largest_gap(a, b) return a:nElement() + b:nElement() == 0 and 0 or (a - b):abs():max() end

local function randomise(low, high, ...)
   low, high = low or -2, high or 2
   for _, x in ipairs {...} do x:copy(torch.rand(x:nElement()) * (high - low) + low) end
end

-- A matrix with a column for each element of the output: what `probe` gives for a gradient of 1 there.
local function by_outputs(module, input, rows, probe)
   module:forward(input)
   local seed = module.output.new(module.output:size())
   local flat = seed:view(-1)
   local columns = torch.Tensor(flat:size(1), rows)
   for at = 1, flat:size(1) do
      flat:zero()[at] = 1
      columns[at] = probe(seed)
   end
   return columns:t()
end

function Jacobian.backward(module, input, parameter, gradient)
   return by_outputs(module, input, (parameter or input):nElement(), function(seed)
      module:zeroGradParameters()
      local gradInput = module:updateGradInput(input, seed)
      module:accGradParameters(input, seed)
      return parameter and gradient or gradInput
   end)
end

-- The parameter after a step with a learning rate of 1.
function Jacobian.backwardUpdate(module, input, parameter)
   local parameters, originals = module:parameters(), {}
   for at, each in ipairs(parameters) do originals[at] = each:clone() end
   return by_outputs(module, input, parameter:nElement(), function(seed)
      module:updateGradInput(input, seed)
      module:accUpdateGradParameters(input, seed, 1)
      local stepped = parameter:clone()
      for at, each in ipairs(parameters) do each:copy(originals[at]) end
      return stepped
   end)
end

-- Central differences, with a row for each element of the parameter, or else of the input.
function Jacobian.forward(module, input, parameter, step)
   parameter, step = parameter or input, step or 1e-6
   local original = parameter:clone()
   local moved = original:clone():view(-1)
   local above = torch.Tensor(moved:size(1), module:forward(input):nElement())
   local below = above:clone()
   for at = 1, moved:size(1) do
      local centre = moved[at]
      for outputs, offset in pairs {[above] = step, [below] = -step} do
         moved[at] = centre + offset
         parameter:copy(moved)
         outputs[at] = module:forward(input)
      end
      moved[at] = centre
   end
   parameter:copy(original)
   return above:csub(below):div(2 * step)
end

function Jacobian.forwardUpdate(module, input, parameter, step)
   local slopes = Jacobian.forward(module, input, parameter, step)
   return torch.Tensor(slopes:size(1), 1):copy(parameter):expandAs(slopes) - slopes
end

function Jacobian.testJacobian(module, input, low, high, step)
   randomise(low, high, input)
   return largest_gap(Jacobian.forward(module, input, input, step), Jacobian.backward(module, input))
end

function Jacobian.testJacobianParameters(module, input, parameter, gradient, low, high, step)
   randomise(low, high, input, parameter)
   local exact = Jacobian.backward(module, input, parameter, gradient)
   return largest_gap(exact, Jacobian.forward(module, input, parameter, step))
end

function Jacobian.testJacobianUpdateParameters(module, input, parameter, low, high, step)
   randomise(low, high, input, parameter)
   local exact = Jacobian.backwardUpdate(module, input, parameter)
   return largest_gap(exact, Jacobian.forwardUpdate(module, input, parameter, step))
end

-- How far a saved and loaded module's output and input gradient are from the original's.
function Jacobian.testIO(module, input, low, high)
   local untouched = input:clone()
   local seed = module:forward(input):clone()
   randomise(low, high, seed)
   local function results(subject, x)
      subject:zeroGradParameters()
      local gradOutput = seed:clone()
      subject:updateGradInput(x, gradOutput)
      subject:accGradParameters(x, gradOutput)
      return subject.output:clone(), subject.gradInput:clone()
   end
   local output, gradInput = results(module, input)
   assert(module:clearState() == module, 'clearState must return the module')
   local loaded = torch.deserialize(torch.serialize(module))
   loaded:forward(untouched)
   local loaded_output, loaded_gradInput = results(loaded, untouched)
   return largest_gap(output, loaded_output), largest_gap(gradInput, loaded_gradInput)
end

-- For half the squared output, a linear layer's diagonal Hessian sums the squares of a Jacobian's rows.
local function test_hessian(parameter, gradient, diagonal)
   return function(module, input, low, high)
      randomise(low, high, input)
      local expected = Jacobian.backward(module, input, module[parameter], module[gradient]):pow(2):sum(2)
      local ones = module.output:clone():fill(1)
      module:initDiagHessianParameters()
      module:updateDiagHessianInput(input, ones)
      if parameter then module[diagonal]:zero() end
      module:accDiagHessianParameters(input, ones)
      return largest_gap(module[diagonal], expected)
   end
end

Jacobian.testDiagHessianInput = test_hessian(nil, nil, 'diagHessianInput')
Jacobian.testDiagHessianWeight = test_hessian('weight', 'gradWeight', 'diagHessianWeight')
Jacobian.testDiagHessianBias = test_hessian('bias', 'gradBias', 'diagHessianBias')

local RATE = 0.37

local UPDATES = {
   accGradParameters = function(modules, input, seed)
      for _, module in ipairs(modules) do module:accGradParameters(input, seed) end
      for _, module in ipairs(modules) do module:updateParameters(RATE) end
   end,
   accUpdateGradParameters = function(modules, input, seed)
      for _, module in ipairs(modules) do module:accUpdateGradParameters(input, seed, RATE) end
   end,
}

-- The error of each way to update the field `weight`, in one module and in two that share it.
function Jacobian.testAllUpdate(module, input, weight, gradWeight)
   local seed = module:forward(input):clone():uniform()
   local function prepared(count)
      local modules = {}
      for at = 1, count do
         modules[at] = module:clone()
         if at > 1 then modules[at]:share(modules[1], weight) end
         modules[at]:forward(input)
         modules[at]:zeroGradParameters()
         modules[at]:updateGradInput(input, seed)
      end
      return modules
   end
   local reference, errors = prepared(1)[1], {}
   reference:accGradParameters(input, seed)
   for name, update in pairs(UPDATES) do
      for count, label in ipairs {name, name .. ' [shared]'} do
         local modules = prepared(count)
         update(modules, input, seed)
         local expected = module[weight]:clone():add(-RATE * count, reference[gradWeight])
         errors[label] = largest_gap(modules[count][weight], expected)
      end
   end
   return errors
end

-- `nn.SparseJacobian`: the same, for an input of which only the second column is varied.
local Sparse = setmetatable({}, {__index = Jacobian})

function Sparse.forward(module, input, parameter)
   return Jacobian.forward(module, input, parameter or input:select(2, 2))
end

function Sparse.backward(module, input, parameter, gradient)
   if parameter then return Jacobian.backward(module, input, parameter, gradient) end
   return by_outputs(module, input, input:size(1), function(seed)
      local gradInput = module:updateGradInput(input, seed)
      return (torch.isTensor(gradInput) and gradInput or gradInput[1]):select(2, 2)
   end)
end

function Sparse.testJacobian(module, input, low, high)
   randomise(low, high, input:select(2, 2))
   return largest_gap(Sparse.forward(module, input), Sparse.backward(module, input))
end

function Sparse.testJacobianParameters(module, input, parameter, gradient, low, high)
   randomise(low, high, input:select(2, 2), parameter)
   local exact = Jacobian.backward(module, input, parameter, gradient)
   return largest_gap(exact, Jacobian.forward(module, input, parameter))
end

function Sparse.testJacobianUpdateParameters(module, input, parameter, low, high)
   randomise(low, high, input:select(2, 2), parameter)
   local exact = Jacobian.backwardUpdate(module, input, parameter)
   return largest_gap(exact, Jacobian.forwardUpdate(module, input, parameter))
end

return {Jacobian, Sparse}
