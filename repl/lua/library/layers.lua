-- The quick way into nn's built-in layers. A layer is a Lua table that a script may change at any time, and
-- Python is slow to read one. So each has a mirror in Python (`_mirrors.py`), which is told only what changed.
local bridge = ...
local host, handles, weak = bridge.host.mirror_library(), bridge.objects, bridge.weak
local metatable_of, rawequal, rawget, rawset, type = debug.getmetatable, rawequal, rawget, rawset, type
local next = next
local layers = {}

local MAX_DEPTH, FEW = 8, 24

-- Whether a value can be copied to Python: a tensor, a storage, a number, or a list of such.
local function is_plain(value, depth)
   if type(value) ~= 'table' then return handles[value] ~= nil or type(value) == 'number' or not value end
   if depth == MAX_DEPTH or metatable_of(value) then return false end
   local count = 0
   for _ in next, value do
      count = count + 1
      local item = value[count]
      if not (handles[item] or item and is_plain(item, depth + 1)) then return false end
   end
   return true
end

local function snapshot(list)
   local copy = {}
   for at, item in ipairs(list) do copy[at] = type(item) == 'table' and snapshot(item) or item end
   return copy
end

local function matches(copy, list)
   for at = 1, #copy do
      local old, new = copy[at], list[at]
      if not (rawequal(old, new) or type(old) == 'table' and type(new) == 'table' and matches(old, new)) then
         return false
      end
   end
   return list[#copy + 1] == nil
end

-- By layer: its `mirror` and `class`; the `values` that the mirror has, held weakly, since one may lead back to
-- the layer; and in `known`, for each of `count` names, true or a snapshot of the list.
local states = weak 'k'

local function note(state, name, value)
   state.count = state.count + (value ~= nil and 1 or 0) - (state.known[name] and 1 or 0)
   state.values[name] = value
   state.known[name] = type(value) == 'table' and snapshot(value) or value ~= nil or nil
end

local function send(state, name, value)
   local kind = type(value)
   local can_cross = kind == 'table' or kind == 'string' or kind == 'boolean' or is_plain(value)
   if can_cross then host.copy_field(state.mirror, name, value) else host.copy_field(state.mirror, name) end
   note(state, name, value)
end

-- The layer's state with its mirror up to date, or nil if it holds other objects, which Python must see live.
local function synchronised(layer)
   local state = states[layer]
   if not state or state.is_running or not rawequal(state.class, metatable_of(layer)) then
      if type(layer) ~= 'table' or not bridge.typename(layer) then return nil end
      state = {mirror = host.new(layer), class = metatable_of(layer), values = weak 'v', known = {}, count = 0}
      states[layer] = state
   end
   local values, known, count = state.values, state.known, 0
   for name, value in next, layer do
      if not rawequal(values[name], value) or known[name] ~= true and not matches(known[name], value) then
         if type(name) ~= 'string' or type(value) == 'table' and not is_plain(value, 0) then return nil end
         send(state, name, value)
      end
      count = count + 1
   end
   if count ~= state.count then
      for name in next, known do
         if rawget(layer, name) == nil then send(state, name, nil) end
      end
   end
   return state
end

local function take_back(layer, state, name, value, ...)
   state.is_running = false
   if not name then return end
   rawset(layer, name, value)
   if type(value) ~= 'table' or is_plain(value, 0) then note(state, name, value) end
   return take_back(layer, state, ...)
end

local function is_few_tensors(list)
   local count = 0
   for _ in next, list do
      count = count + 1
      if count > FEW or not handles[list[count]] then return false end
   end
   return count > 0 and not metatable_of(list)
end

-- A method that runs on the mirror if it can, and returns the field `result`. It takes `arity` arguments.
function layers.mirrored(name, on_view, arity, result)
   local run, run_on_list = host[name], host[name .. (arity == 1 and '_of_list' or '_of_list_and')]
   return function(layer, a, b, c)
      local is_list = arity < 3 and type(a) == 'table' and is_few_tensors(a)
      local can_send = is_list or arity == 0 or handles[a] or a and is_plain(a, 0)
      local state = can_send and (arity < 2 or handles[b] or b and is_plain(b, 0)) and synchronised(layer)
      if not state then return on_view(layer, a, b, c) end
      state.is_running = true -- it stays so after an error, and the mirror is then made anew
      if is_list and arity == 1 then
         take_back(layer, state, run_on_list(state.mirror, unpack(a)))
      elseif is_list then
         take_back(layer, state, run_on_list(state.mirror, b, unpack(a)))
      elseif arity == 1 then
         take_back(layer, state, run(state.mirror, a))
      elseif arity == 2 then
         take_back(layer, state, run(state.mirror, a, b))
      elseif arity == 3 then
         take_back(layer, state, run(state.mirror, a, b, c or 1))
      else
         take_back(layer, state, run(state.mirror))
      end
      if result then return rawget(layer, result) end
   end
end
if jit then jit.off(layers.mirrored, true) end -- a trace cannot span a call to Python

-- A deep copy of a module, or nil if only a file can copy something in it, such as a function.
function layers.clone(root)
   local own_method, copies, tables, arrays = bridge.load('serialising').own_method, {}, {}, {}
   local function can_copy(value)
      local kind = type(value)
      if copies[value] or kind == 'string' or kind == 'number' or kind == 'boolean' then return true end
      local is_array = torch.isTensor(value) or torch.isStorage(value)
      copies[value] = {}
      table.insert(is_array and arrays or tables, value)
      if kind ~= 'table' then return is_array end
      return not (bridge.typename(value) and (own_method(value, 'write') or own_method(value, 'read')))
   end
   if not can_copy(root) then return nil end
   for _, source in ipairs(tables) do -- which grows
      for key, value in next, source do
         if not (can_copy(key) and can_copy(value)) then return nil end
      end
   end
   for at, duplicate in ipairs(host.duplicate(arrays)) do copies[arrays[at]] = duplicate end
   for _, source in ipairs(tables) do
      local copy = copies[source]
      for key, value in next, source do copy[copies[key] or key] = copies[value] or value end
      if bridge.typename(source) then setmetatable(copy, metatable_of(source)) end
   end
   return copies[root]
end

-- Drop a layer's mirror, and the buffers that only it still holds.
function layers.forget(layer) states[layer] = nil end

-- `buffer`, holding a copy of a tensor or of a table of them.
function layers.copy(buffer, value)
   if handles[value] then return host.store(handles[buffer] and buffer or false, value) end
   if type(value) ~= 'table' then return value end
   if type(buffer) ~= 'table' or rawequal(buffer, value) then buffer = {} end
   for key in next, buffer do
      if value[key] == nil then buffer[key] = nil end
   end
   for key, item in next, value do buffer[key] = layers.copy(buffer[key], item) end
   return buffer
end

-- Add a tensor or a table of them to one of the same layout.
function layers.add(total, value)
   if handles[total] then return total:add(value) end
   if type(total) ~= 'table' then return end
   if type(value) ~= 'table' then bridge.raise('cannot add a %s to a table', torch.type(value)) end
   for key, item in next, total do layers.add(item, value[key]) end
end

return layers
