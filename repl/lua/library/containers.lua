-- The methods of nn that only pass calls on. A training loop makes them for every layer at every step, so they
-- are stated here as well as in Python, and a call crosses only where there is something to compute.
local bridge = ...
local layers, raise, typename = bridge.load 'layers', bridge.raise, bridge.typename
local ipairs, type = ipairs, type
if jit then jit.off(true, true) end -- a trace cannot span a call to Python
local Module, Criterion, Identity, Container = {}, {}, {}, {}
local Sequential, ConcatTable, ParallelTable, Decorator, gModule = {}, {}, {}, {}, {}

function Module:forward(input) return self:updateOutput(input) end
function Module:updateOutput() return self.output end
function Module:updateGradInput() return self.gradInput end
function Module:accGradParameters() end
function Module:training() self.train = true end
function Module:evaluate() self.train = false end

function Module:backward(input, gradOutput, scale)
   self:updateGradInput(input, gradOutput)
   self:accGradParameters(input, gradOutput, scale or 1)
   return self.gradInput
end

function Criterion:forward(input, target) return self:updateOutput(input, target) end
function Criterion:backward(input, target) return self:updateGradInput(input, target) end

function Identity:updateOutput(input)
   self.output = input
   return input
end

function Identity:updateGradInput(_, gradOutput)
   self.gradInput = gradOutput
   return gradOutput
end

-- An error says which child of each container it came from. That is read from the stack, so it costs nothing
-- until then: by function, `contexts` has what words a call from its first three arguments.
local contexts = {}

function bridge.in_context(message)
   for level = 2, math.huge do
      local frame = debug.getinfo(level, 'f')
      if not frame then return message end
      if contexts[frame.func] then
         local _, container = debug.getlocal(level, 1)
         local _, child = debug.getlocal(level, 2)
         local _, index = debug.getlocal(level, 3)
         message = contexts[frame.func](container, child, index) .. message
      end
   end
end

-- Containers

local function call_child(container, child, index, method, ...)
   local result = child[method](child, ...) -- no tail call, so that an error can find this frame
   return result
end
Container.rethrowErrors = call_child
contexts[call_child] = function(container, _, index)
   return ('In %s module of %s:\n'):format(tostring(index), typename(container))
end

function Container:applyToModules(callback)
   for _, child in ipairs(self.modules) do callback(child) end
end

function Container:zeroGradParameters()
   self:applyToModules(function(child) child:zeroGradParameters() end)
end

function Container:updateParameters(rate)
   self:applyToModules(function(child) child:updateParameters(rate) end)
end

for _, method in ipairs {'training', 'evaluate'} do
   local function switch(child) child[method](child) end
   Container[method] = function(self)
      self:applyToModules(switch)
      torch.getmetatable('nn.Module')[method](self)
   end
end

local RETURNS_GRADIENT = {updateGradInput = true, backward = true}

-- Give a class its backward methods, from a function that calls one of them on each child.
local function route(class, send_back, has_backward)
   function class:updateGradInput(input, gradOutput)
      self.gradInput = send_back(self, 'updateGradInput', input, gradOutput)
      return self.gradInput
   end
   function class:accGradParameters(input, gradOutput, scale)
      send_back(self, 'accGradParameters', input, gradOutput, scale or 1)
   end
   function class:accUpdateGradParameters(input, gradOutput, rate)
      send_back(self, 'accUpdateGradParameters', input, gradOutput, rate)
   end
   if not has_backward then return end
   function class:backward(input, gradOutput, scale)
      self.gradInput = send_back(self, 'backward', input, gradOutput, scale or 1)
      return self.gradInput
   end
end

function Sequential:updateOutput(input)
   for index, child in ipairs(self.modules) do
      input = self:rethrowErrors(child, index, 'updateOutput', input)
   end
   self.output = input
   return input
end

route(Sequential, function(self, method, input, gradient, scale)
   local children = self.modules
   for index = #children, 1, -1 do
      local child, x = children[index], input
      if index > 1 then x = children[index - 1].output end
      gradient = self:rethrowErrors(child, index, method, x, gradient, scale)
      if method == 'backward' then child.gradInput = gradient end
      if not RETURNS_GRADIENT[method] then gradient = child.gradInput end
   end
   return gradient
end, true)

local function table_in(field) return type(field) == 'table' and field or {} end

local function cut(list, length)
   for index = #list, length + 1, -1 do list[index] = nil end
   return list
end

-- A child's item of a list, or its row of a tensor.
local function item_for(container, items, index)
   if type(items) == 'table' or torch.isTensor(items) then return items[index] end
   raise('%s: expected a list of %d', typename(container), #container.modules)
end

local function each_output(self, input, is_shared)
   local outputs = rawequal(self.output, input) and {} or table_in(self.output)
   for index, child in ipairs(self.modules) do
      local x = input
      if not is_shared then x = item_for(self, input, index) end
      outputs[index] = self:rethrowErrors(child, index, 'updateOutput', x)
   end
   self.output = cut(outputs, #self.modules)
   return outputs
end

function ConcatTable:updateOutput(input) return each_output(self, input, true) end
function ParallelTable:updateOutput(input) return each_output(self, input, false) end

route(ConcatTable, function(self, method, input, gradOutput, scale)
   local total
   for index, child in ipairs(self.modules) do
      local term = self:rethrowErrors(child, index, method, input, item_for(self, gradOutput, index), scale)
      if term ~= nil and RETURNS_GRADIENT[method] then
         if total then layers.add(total, term) else total = layers.copy(self.gradInput, term) end
      end
   end
   return total
end, true)

route(ParallelTable, function(self, method, input, gradOutput, scale)
   local gradients = method == 'updateGradInput' and table_in(self.gradInput) or {}
   for index, child in ipairs(self.modules) do
      local x, gradient = item_for(self, input, index), item_for(self, gradOutput, index)
      gradients[index] = self:rethrowErrors(child, index, method, x, gradient, scale)
   end
   return cut(gradients, #self.modules)
end)

function Decorator:updateOutput(input)
   self.output = call_child(self, self.modules[1], 1, 'updateOutput', input)
   return self.output
end

route(Decorator, function(self, method, ...) return call_child(self, self.modules[1], 1, method, ...) end)

-- Graphs

local function call_node(graph, data, method, ...)
   local result = data.module[method](data.module, ...)
   return result
end
contexts[call_node] = function(graph, data)
   local label = data.annotations and data.annotations.name or data.forwardNodeId or ''
   return ('In node %s of %s:\n'):format(tostring(label), typename(graph))
end

local function listed(graph, value, count)
   if type(value) == 'table' and #value == count then return value end
   local given = type(value) == 'table' and 'one of ' .. #value or torch.type(value)
   raise('%s: expected a list of %d, got %s', typename(graph), count, given)
end

local function input_of(data)
   if data.input[2] == nil then return data.input[1] end
   return data.input
end

function gModule:runForwardFunction(step, input)
   local start, count, results = self.innode.data, self.nInputs or #self.innode.children, {}
   for _, node in ipairs(self.forwardnodes) do
      local data = node.data
      local inputs = data.input or {}
      if data ~= start then
         for index, source in ipairs(data.mapindex) do inputs[index] = results[source] end
      elseif count > 1 then
         for index, x in ipairs(listed(self, input, count)) do inputs[index] = x end
      else
         inputs[1] = input
      end
      data.input = inputs
      local value = input_of(data)
      if data.module and type(step) == 'string' then
         value = call_node(self, data, step, value)
      elseif data.module then
         value = step(data.module, value)
      elseif data.selectindex then
         value = value[data.selectindex]
      elseif data.nSplitOutputs then
         listed(self, value, data.nSplitOutputs)
      end
      results[data] = value
      if self.verbose then print(' V : ' .. node:label()) end
   end
   self.output = results[self.outnode.data]
   return self.output
end

function gModule:updateOutput(input) return self:runForwardFunction('updateOutput', input) end

local function arrive(data, gradient)
   local terms = data.gradOutput
   terms[#terms + 1] = gradient
end

function gModule:updateGradInput(_, gradOutput)
   local nodes = self.backwardnodes
   for _, node in ipairs(nodes) do node.data.gradOutput = {} end
   arrive(self.outnode.data, gradOutput)
   for _, node in ipairs(nodes) do
      local data = node.data
      local terms, sources = data.gradOutput, data.mapindex
      local gradient = terms[1]
      if terms[2] ~= nil then
         gradient = layers.copy(data.gradOutputBuffer, gradient)
         for index = 2, #terms do layers.add(gradient, terms[index]) end
         data.gradOutputBuffer = gradient
      end
      if data.module and gradient ~= nil then
         if not data.input then raise('%s: call forward before backward', typename(self)) end
         gradient = call_node(self, data, 'updateGradInput', input_of(data), gradient)
      end
      if gradient == nil or not sources[1] then -- nothing to pass on
      elseif data.selectindex then
         local whole = sources[1].gradOutput
         whole[1] = whole[1] or {}
         whole[1][data.selectindex] = gradient
      elseif not sources[2] then
         arrive(sources[1], gradient)
      else
         if not data.module or type(gradient) ~= 'table' then listed(self, gradient, #sources) end
         for index, source in ipairs(sources) do arrive(source, gradient[index]) end
      end
   end
   self.gradInput = self.innode.data.gradOutput[1]
   return self.gradInput
end

function gModule:accGradParameters(_, _, scale)
   for _, node in ipairs(self.backwardnodes) do
      local data = node.data
      local terms = data.module and data.gradOutput
      if terms and terms[1] ~= nil then
         local gradient = terms[2] == nil and terms[1] or data.gradOutputBuffer
         call_node(self, data, 'accGradParameters', input_of(data), gradient, scale or 1)
      end
   end
end

-- Putting them in place

local IN_LUA = {
   Module = Module, Criterion = Criterion, Identity = Identity, Container = Container, Sequential = Sequential,
   ConcatTable = ConcatTable, ParallelTable = ParallelTable, Decorator = Decorator, gModule = gModule,
}
local PLAIN_CHAINS = {Maxout = true, LayerNormalization = true}
local ROUTED = {'updateOutput', 'updateGradInput', 'accGradParameters', 'accUpdateGradParameters', 'backward'}

-- How many arguments each mirrored method takes, and the field that it returns.
local PASSES = {updateOutput = {1, 'output'}, updateGradInput = {2, 'gradInput'}, accGradParameters = {3}}
local LOSS_PASSES = {updateOutput = {2, 'output'}, updateGradInput = {2, 'gradInput'}}

local replaced = bridge.replaced

local function replace(class, name, method)
   replaced[method] = class[name]
   rawset(class, name, method)
end

-- A mirror knows only Python's methods, so these run on it only if the script has changed none that they call.
local function adapt_updates(class)
   local parameters, step = class.parameters, class.defaultAccUpdateGradParameters
   for name, arity in pairs {zeroGradParameters = 0, updateParameters = 1} do
      local on_view = class[name]
      local mirrored = layers.mirrored(name, on_view, arity)
      replace(class, name, function(self, rate)
         if self.parameters ~= parameters then return on_view(self, rate) end
         if self.weight or self.bias then mirrored(self, rate) end
      end)
   end
   local on_view = class.accUpdateGradParameters
   local mirrored = layers.mirrored('accUpdateGradParameters', on_view, 3)
   replace(class, 'accUpdateGradParameters', function(self, ...)
      local is_stock = replaced[self.accGradParameters] and self.defaultAccUpdateGradParameters == step
      if self.shared or not is_stock then return on_view(self, ...) end
      if self.weight or self.bias then mirrored(self, ...) end
   end)
end

local function adapt_copying(class)
   bridge.load('serialising').make_copyable(class)
   local by_file = class.clone
   function class:clone(...)
      local copy = layers.clone(self)
      if not copy then return by_file(self, ...) end
      if ... then copy:share(self, ...) end
      return copy
   end
   for name, on_view in pairs {type = class.type, clearState = class.clearState} do
      replace(class, name, function(self, ...)
         layers.forget(self)
         return on_view(self, ...)
      end)
   end
end

local function inherits(class, name)
   local ancestor = torch.getmetatable(name)
   while class and not rawequal(class, ancestor) do class = debug.getmetatable(class) end
   return class ~= nil
end

-- Called with each class that Python implements, as it is defined.
return function(full_name, class)
   local name = full_name:match '^nn%.(.*)'
   if name == 'Module' then adapt_updates(class) end
   if name == 'Module' or name == 'Criterion' then adapt_copying(class) end
   if IN_LUA[name] then
      for key, method in pairs(IN_LUA[name]) do replace(class, key, method) end
   elseif inherits(class, 'nn.Container') then -- it may route calls in its own way, which only Python knows
      for _, key in ipairs(PLAIN_CHAINS[name] and {} or ROUTED) do
         if class[key] ~= Module[key] and replaced[class[key]] then rawset(class, key, replaced[class[key]]) end
      end
   else
      local passes = inherits(class, 'nn.Module') and PASSES or inherits(class, 'nn.Criterion') and LOSS_PASSES
      for key, how in pairs(passes or {}) do
         if rawget(class, key) then replace(class, key, layers.mirrored(key, class[key], unpack(how))) end
      end
   end
end
