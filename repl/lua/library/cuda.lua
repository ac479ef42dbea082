-- `cutorch`, `cunn` and `cudnn`, on the CPU. Each of CUDA's types is another name for one of the CPU's.
local bridge = ...
local raise, half = bridge.raise, bridge.host.python_half 'cuda'
local cuda = {is_asked_for = half.is_asked_for}

local ON_CPU = {
   [''] = 'Float', Half = 'Float', Double = 'Double', Byte = 'Byte', Char = 'Char', Short = 'Short',
   Int = 'Int', Long = 'Long',
}

local function nothing() end
local function giving(value) return function() return value end end

-- A transfer makes a copy, and programs count on that: they keep `net:forward(x):float()`, or fill a buffer
-- again after `buffer:cuda()`. So a cast to the same type copies too, except `cuda()` of its own results.
local on_device = bridge.weak 'k'

local function placed(x)
   if torch.isTensor(x) then on_device[x] = true end
   return x
end

local function add_transfers(class)
   local float = class.float
   function class.float(x)
      local cast = float(x)
      return rawequal(cast, x) and x:clone() or cast
   end
   for prefix, name in pairs(ON_CPU) do
      class['cuda' .. prefix] = function(x)
         local cast = x:type('torch.' .. name .. 'Tensor')
         return placed(rawequal(cast, x) and not on_device[x] and x:clone() or cast)
      end
   end
end

-- cutorch also takes a CudaTensor for indices or for a mask. These are the places of such arguments.
local CASTS = {
   long = {index = {3, 4}, indexCopy = {3}, indexAdd = {3}, indexFill = {3}, gather = {3, 4}, scatter = {3}},
   byte = {maskedFill = {2}, maskedCopy = {2}, maskedSelect = {2, 3}},
}

local function loosen(class)
   for cast, methods in pairs(CASTS) do
      for name, places in pairs(methods) do
         local plain = class[name]
         class[name] = function(...)
            local given = table.pack(...)
            local at = places[2] and given[places[2]] and places[2] or places[1]
            if torch.isTensor(given[at]) then given[at] = given[at][cast](given[at]) end
            return plain(unpack(given, 1, given.n))
         end
      end
   end
end

local function add_types()
   local aliases = {}
   for prefix, name in pairs(ON_CPU) do
      for _, kind in ipairs {'Tensor', 'Storage'} do
         local constructor = torch[name .. kind]
         aliases['torch.Cuda' .. prefix .. kind] = 'torch.' .. name .. kind
         torch['Cuda' .. prefix .. kind] = setmetatable({}, {
            __index = constructor,
            __newindex = constructor,
            __call = function(_, ...) return placed(constructor(...)) end,
            __metatable = getmetatable(constructor),
         })
      end
      add_transfers(torch.getmetatable('torch.' .. (prefix == '' and name or prefix) .. 'Tensor'))
   end
   loosen(torch.getmetatable 'torch.FloatTensor')
   for _, name in ipairs {'getmetatable', 'factory', 'getconstructortable'} do
      local plain = torch[name]
      torch[name] = function(class_name) return plain(aliases[class_name] or class_name) end
   end
   local isTypeOf = torch.isTypeOf
   function torch.isTypeOf(value, wanted) return isTypeOf(value, aliases[wanted] or wanted) end
end

function cuda.cutorch()
   add_types()
   local cutorch = {hasHalf = false, getMemoryUsage = half.memory}
   rawset(_G, 'cutorch', cutorch)
   for name in ([[
      synchronize synchronizeAll deviceReset setHeapTracking reserveStreams setStream setDefaultStream
      streamWaitFor streamWaitForMultiDevice streamBarrier streamBarrierMultiDevice streamSynchronize
      reserveBlasHandles setBlasHandle setKernelPeerToPeerAccess
   ]]):gmatch '%w+' do cutorch[name] = nothing end
   for name, value in pairs {
      getDevice = 1, getDeviceCount = 1, getStream = 0, getNumStreams = 0, getRuntimeVersion = 8000,
      getDriverVersion = 8000, hasHalfInstructions = false, hasFastHalfInstructions = false,
      isCachingAllocatorEnabled = false,
   } do cutorch[name] = giving(value) end
   for _, name in pairs(ON_CPU) do
      cutorch['createCudaHost' .. name .. 'Tensor'] = torch[name .. 'Tensor']
      torch.getmetatable('torch.' .. name .. 'Tensor').getDevice = cutorch.getDevice
   end
   cutorch.createCudaHostTensor = torch.FloatTensor

   -- There is one generator.
   for _, name in ipairs {'seed', 'initialSeed', 'getRNGState'} do
      cutorch[name] = function() return torch[name]() end
   end
   function cutorch.manualSeed(seed) torch.manualSeed(seed) end
   function cutorch.setRNGState(state) torch.setRNGState(state) end
   cutorch.seedAll, cutorch.manualSeedAll = cutorch.seed, cutorch.manualSeed

   function cutorch.setDevice(device)
      if tonumber(device) ~= 1 then
         raise('cutorch: invalid device ordinal %s; the only device is 1', tostring(device))
      end
   end

   function cutorch.withDevice(device, action)
      cutorch.setDevice(device)
      return action()
   end

   function cutorch.getDeviceProperties()
      local free, total = half.memory()
      return {
         name = 'CPU', freeGlobalMem = free, totalGlobalMem = total, major = 5, minor = 0,
         multiProcessorCount = torch.getnumcores(),
      }
   end
   return cutorch
end

function cuda.cunn()
   require 'cutorch'
   local nn = require 'nn'
   local getParameters = nn.Module.getParameters

   function nn.Module:getParameters()
      local parameters, gradients = getParameters(self)
      return placed(parameters), placed(gradients)
   end

   -- There is one replica, so no thread is needed for another.
   function nn.DataParallelTable:threads() return self end
end

function cuda.cudnn()
   require 'cunn'
   local cudnn = bridge.import('cudnn', {version = 5105, benchmark = false, fastest = false, verbose = false})
   rawset(_G, 'cudnn', cudnn)

   -- The engine chooses its own algorithms.
   for name, class in pairs(cudnn) do
      for _, method in ipairs(name:find 'Convolution$' and {'setMode', 'resetMode', 'fastest'} or {}) do
         class[method] = function(self) return self end
      end
   end

   function cudnn.convert(net, target, is_excluded)
      if target ~= nn and target ~= cudnn then raise 'cudnn.convert: the target must be nn or cudnn' end
      return half.convert(net, target == cudnn, is_excluded)
   end

   local Criterion, parent = torch.class('cudnn.SpatialCrossEntropyCriterion', 'nn.Criterion')

   function Criterion:__init(weights)
      parent.__init(self)
      self.slsm, self.nll = cudnn.SpatialLogSoftMax(), nn.SpatialClassNLLCriterion(weights)
   end

   function Criterion:updateOutput(input, target)
      self.output = self.nll:forward(self.slsm:forward(input), target)
      return self.output
   end

   function Criterion:updateGradInput(input, target)
      self.gradInput = self.slsm:backward(input, self.nll:backward(self.slsm.output, target))
      return self.gradInput
   end
   return cudnn
end

return cuda
