-- The `torch` package: the facade's tensor library as Lua classes, and the utilities around it.
local bridge = ...
local host, raise, typename, type = bridge.host, bridge.raise, bridge.typename, type

local torch = bridge.load 'classes'
rawset(_G, 'torch', torch)

local library = host.tensor_library()
for name, member in pairs(library.functions) do torch[name] = torch[name] or member end

local function is_a(kind)
   local answers = setmetatable({}, {__index = function(known, name)
      known[name] = name:find('torch.*' .. kind) ~= nil
      return known[name]
   end})
   return function(value) return answers[typename(value) or ''] end
end
torch.isTensor, torch.isStorage = is_a 'Tensor', is_a 'Storage'

-- Tensors, storages and generators

local subscripts, MOST_RANGES = library.subscripts, 8
local get, put, get_part, put_part = subscripts.get, subscripts.put, subscripts.get_part, subscripts.put_part

-- A subscript such as {2, {1, 3}, {}} crosses as numbers, so that Python need not come back to read it.
local function is_ranges(key)
   for at = 1, #key do
      local item = key[at]
      if type(item) == 'table' then
         if item[3] or type(item[1] or 0) ~= 'number' or type(item[2] or 0) ~= 'number' then return false end
      elseif type(item) ~= 'number' then
         return false
      end
   end
   return key[1] ~= nil and key[MOST_RANGES] == nil
end

local function ranges(key, at)
   local length, first, second = -1, key[at], 1
   if type(first) == 'table' then length, first, second = #first, first[1] or 1, first[2] or 1 end
   if key[at + 1] == nil then return length, first, second end
   return length, first, second, ranges(key, at + 1)
end

local function index(x, key)
   local kind = type(key)
   if kind == 'table' and is_ranges(key) then return get_part(x, ranges(key, 1)), true end
   if kind == 'string' then key = tonumber(key) end
   if key ~= nil then return get(x, key), true end
end

local function assign(x, key, value)
   local kind = type(key)
   if kind == 'string' then key = tonumber(key) end
   if kind == 'table' and is_ranges(key) then
      put_part(x, value, ranges(key, 1))
   elseif key ~= nil then
      put(x, key, value)
   end
   return key ~= nil
end

local C_TYPES = {
   Byte = 'uint8_t', Char = 'int8_t', Short = 'int16_t', Int = 'int32_t', Long = 'int64_t',
   Float = 'float', Double = 'double', Half = 'uint16_t',
}

function torch.data(x, as_number)
   if x == nil then return nil end
   if not (torch.isTensor(x) or torch.isStorage(x)) then raise 'data: expected a tensor or a storage' end
   if not jit then raise "data: a pointer needs LuaJIT's ffi, and this is Lua 5.1" end
   if torch.isTensor(x) and x:dim() == 0 then return nil end
   local element = C_TYPES[typename(x):match '^torch%.(%u%l+)']
   return require('ffi').cast(as_number and 'intptr_t' or element .. '*', host.address(x))
end

-- `apply`, `map` or `map2`. LuaJIT compiles a loop over pointers, with the script's function inside it.
local function looping(name, arity, c_type)
   local in_python, ffi = library.Tensor[name], require 'ffi'
   local pointer = ffi.typeof(c_type .. '*')
   return function(x, ...)
      local callee, y, z = select(arity, ...), ...
      if type(callee) ~= 'function' then return in_python(x, ...) end
      local memory, count, a, b, c = host.flat_memory(unpack({x, y, z}, 1, arity))
      if not memory then return in_python(x, ...) end
      a, b, c = ffi.cast(pointer, a), ffi.cast(pointer, b), ffi.cast(pointer, c)
      for at = 0, count - 1 do
         local result
         if arity == 1 then
            result = callee(tonumber(a[at]))
         elseif arity == 2 then
            result = callee(tonumber(a[at]), tonumber(b[at]))
         else
            result = callee(tonumber(a[at]), tonumber(b[at]), tonumber(c[at]))
         end
         if result then a[at] = tonumber(result) or raise('%s: the function must return a number', name) end
      end
      return memory and x -- so that the memory outlives the loop, even if the function resizes the tensor
   end
end

function torch.cdata()
   raise "tensorglot has none of Torch7's C structures, so code that calls TH or THNN cannot run"
end
local THNN = setmetatable({}, {__index = torch.cdata})

for name, constructor in pairs(library.constructors) do
   local function factory() return constructor() end
   local class = torch.newmetatable('torch.' .. name, nil, constructor, nil, factory)
   local methods = library[name:match 'Tensor$' or name:match 'Storage$']
   if methods then
      for key, method in pairs(methods) do class[key] = method end
      class.new = constructor
      class.torch = methods.apply and setmetatable({}, {__index = torch})
      function class.elementSize() return methods.elementSize(constructor()) end
      if jit and methods.apply and name ~= 'HalfTensor' then
         for arity, key in ipairs {'apply', 'map', 'map2'} do
            class[key] = looping(key, arity, C_TYPES[name:match '^%u%l+'])
         end
      end
      class.isTensor, class.data, class.cdata = torch.isTensor, torch.data, torch.cdata
      class.__index__, class.__newindex__, class.THNN = index, assign, THNN
   end
end
torch.newmetatable 'python.object'

function bridge.follow_default_type()
   local name = torch.getdefaulttensortype()
   if name ~= bridge.default_type then
      bridge.default_type = name
      torch.Tensor = torch.getconstructortable(name)
      torch.Storage = torch.getconstructortable((name:gsub('Tensor$', 'Storage')))
   end
end
bridge.follow_default_type()

function torch.setdefaulttensortype(name)
   library.functions.setdefaulttensortype(name)
   bridge.follow_default_type()
end

function torch.pointer(value)
   if bridge.objects[value] then return host.pointer(value) end
   local kind = type(value)
   if kind == 'nil' or kind == 'number' or kind == 'boolean' then
      raise('pointer: expected a Torch object, a table, a string, a thread or a function, got a %s', kind)
   end
   return bridge.identity(value)
end

-- Time

function torch.tic() return host.clock() end
function torch.toc(start) return host.clock() - start end

local Timer = torch.class 'torch.Timer'

local function now()
   local real, user, sys = host.times()
   return {real = real, user = user, sys = sys}
end

function Timer:__init()
   self.started = now()
   self:reset()
end

function Timer:reset()
   self.earlier, self.started = {real = 0, user = 0, sys = 0}, self.started and now()
   return self
end

function Timer:time()
   local total, current = {}, now()
   for clock, earlier in pairs(self.earlier) do
      total[clock] = earlier + (self.started and current[clock] - self.started[clock] or 0)
   end
   return total
end

function Timer:stop()
   self.earlier, self.started = self:time(), nil
   return self
end

function Timer:resume()
   self.started = self.started or now()
   return self
end

function Timer:__tostring__()
   return ('torch.Timer [status: %s]'):format(self.started and 'running' or 'stopped')
end

-- Settings and packages

-- The flag is only recorded: tensors' bytes always count towards a collection.
function torch.setheaptracking(is_on) torch._heaptracking = is_on end
torch.setheaptracking(true)

-- Torch7 keeps these for each thread. Here they belong to the Lua state, so there is nothing to bring over.
function torch.updateerrorhandlers() end
torch.updatethreadlocals = torch.updateerrorhandlers

function torch.isatty(file)
   local descriptor = ({[io.stdin] = 0, [io.stdout] = 1, [io.stderr] = 2})[file]
   return descriptor ~= nil and host.isatty(descriptor)
end

function torch.packageLuaPath(name)
   local paths = bridge.load 'paths'
   for template in package.path:gmatch '[^;]+' do
      local file = template:gsub('%?', function() return name end)
      if paths.filep(file) then return paths.dirname(file) end
   end
end

function torch.include(name, file)
   dofile((torch.packageLuaPath(name) or raise('include: no package %s', name)) .. '/' .. file)
end

function include(file) bridge.load('paths').dofile(file) end

bridge.load 'serialising'
bridge.load 'cmdline'
bridge.load 'tester'

return torch
