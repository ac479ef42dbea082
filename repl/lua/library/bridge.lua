-- Values and calls crossing between Lua and Python. `_bridge.py` is the other half, and explains the tags.
local FIRST_HANDLE, NEGATIVE_ZERO, enter, hold, release = ...
local bridge, helpers = {}, {}

-- Scripts use names such as `debug` and `next` for their own globals, so the library keeps the originals.
local environment = {}
for name in ('debug error io ipairs math next os pairs select string table type unpack'):gmatch '%a+' do
   environment[name] = _G[name]
end
setfenv(1, setmetatable(environment, {__index = _G, __newindex = _G}))

-- Put a function in the place of one of Lua's, for scripts and for the library.
function bridge.replace(name, replacement) environment[name], _G[name] = replacement, replacement end
bridge.plain_pcall, bridge.plain_xpcall = pcall, xpcall

local error, getinfo, newproxy, next, rawget, rawset = error, debug.getinfo, newproxy, next, rawget, rawset
local select, type, unpack, xpcall = select, type, unpack, xpcall
local metatable_of, set_metatable, registry = debug.getmetatable, debug.setmetatable, debug.getregistry()

local FIRST_ARGUMENT, SEVERAL, FAILED = -1, -2, -3
local FEW_HANDLES, MANY_HANDLES = 1000, 50000
local CHUNK = 32 -- arguments in one call, which lupa takes quadratic time to gather
local LIST, RECORD, FUNCTION, EMPTY = 1, 2, 3, 4

local function weak(mode) return setmetatable({}, {__mode = mode}) end
bridge.weak = weak

-- The few objects that do cross as lupa's userdata are never freed, which makes that safe: see `_memory.py`.
setmetatable(registry.LUPA_PYTHON_REFERENCES_TABLE or {}, nil)

local handles, proxies = weak 'k', weak 'v' -- the handle on a userdata's Python object, and the way back
local held, held_count, most_held = {}, 0, FEW_HANDLES -- the handles that Python has not been told to release
local identities, last_identity = weak 'k', 0
local records = weak 'k' -- tables that are dicts to Python whatever their keys are
local methods = weak 'k' -- the handle on the Python function behind a wrapped method
local class_names = {} -- by tag
bridge.objects, bridge.records = handles, records
bridge.from_files = weak 'k' -- the functions that were loaded as bytecode
local python_classes = {} -- the names of the classes that Python implements
bridge.python_classes = python_classes
bridge.replaced = {} -- the wrapped method that a quicker one in Lua stands in for, while Lua runs

-- Errors

function bridge.is_ours(source) return source:sub(1, 14) == '@[tensorglot]/' end

-- Raise an error at the script's line that called into the library.
local function raise(message, ...)
   if select('#', ...) > 0 then message = message:format(...) end
   if bridge.in_context then message = bridge.in_context(message) end
   for level = 2, math.huge do
      local frame = getinfo(level, 'Sl')
      if not frame then break end
      if frame.currentline > 0 and not bridge.is_ours(frame.source) then
         error(('%s:%d: %s'):format(frame.short_src, frame.currentline, message), 0)
      end
   end
   error(message, 0)
end
bridge.raise = raise

-- The stack, without the library's own frames.
function bridge.traceback()
   local lines = {}
   for line in debug.traceback():gmatch '[^\n]+' do
      local is_noise = line:find '%[tensorglot%]/' or line:find '^\t%[C%]' or line:find '^\t%(tail call%)'
      if not (is_noise or line:find '^\t%[builtin') then lines[#lines + 1] = line end
   end
   return #lines > 1 and table.concat(lines, '\n') or ''
end

-- An error in a callback is raised again beyond the Python frames, so its first stack is the one to keep.
local rethrown, deepest_stack
local function note_stack(failure)
   if rethrown == nil or not rawequal(rethrown, failure) then deepest_stack = bridge.traceback() end
   rethrown = nil
   return failure
end
bridge.note_stack = note_stack
function bridge.noted_stack() return deepest_stack or '' end

-- Freeing Python's objects

-- A finaliser or a hook may have interrupted the passing of a handle. No hook is called while either runs.
local function is_interrupting()
   local hook, mask, count = debug.gethook()
   local is_heard = false
   debug.sethook(function() is_heard = true end, 'c')
   debug.sethook(hook, mask, count)
   return not is_heard
end

local function sweep()
   if is_interrupting() then return end
   local all, count, doubtful, spared = held, held_count, {}, {}
   held, held_count = {}, 0
   for at = 1, count do doubtful[at] = not proxies[all[at]] end
   for _, handle in next, handles do -- a userdata that a finaliser has revived is no longer among `proxies`
      if not proxies[handle] then spared[handle] = true end
   end
   local dead_count = 0
   for at = 1, count do
      local handle = all[at]
      if doubtful[at] and not (spared[handle] or proxies[handle]) then
         dead_count = dead_count + 1
         all[dead_count] = handle
      else
         held_count = held_count + 1
         held[held_count] = handle
      end
   end
   most_held = 2 * held_count + FEW_HANDLES
   for at = 1, dead_count, CHUNK do release(unpack(all, at, math.min(at + CHUNK - 1, dead_count))) end
end

local plain_collect = collectgarbage

function collectgarbage(option, ...)
   local result = plain_collect(option or 'collect', ...)
   if option == nil or option == 'collect' or option == 'step' and result then sweep() end
   return result
end

local most_uncollected = MANY_HANDLES

-- Returns the bytes left in Lua's heap.
function helpers.collect()
   plain_collect()
   sweep()
   local bytes = plain_collect 'count' * 1024
   most_uncollected = held_count + math.max(MANY_HANDLES, bytes / 256) -- a small tensor takes up to 1 KB
   return bytes
end

local function tidy()
   sweep()
   if held_count > most_uncollected then helpers.collect() end
end

-- From Python to Lua

local function box(tag, payload)
   if tag == 0 then return payload end
   local proxy = proxies[payload]
   if not proxy then
      proxy = newproxy()
      set_metatable(proxy, registry[class_names[tag]])
      held_count = held_count + 1
      handles[proxy], proxies[payload], held[held_count] = payload, proxy, payload
   end
   return proxy
end

local function tidied(...)
   if held_count > most_held then tidy() end
   return ...
end

local function box_all(tag, payload, ...)
   if tag then return box(tag, payload), box_all(...) end
end

local function finish(first, tag, payload, ...)
   if tag == 0 then return payload end
   if tag == FIRST_ARGUMENT then return first end
   if tag > 0 then return tidied(box(tag, payload)) end
   if tag == SEVERAL then return tidied(box_all(payload, ...)) end
   if tag == FAILED then raise(payload) end
   rethrown = payload
   error(payload, 0)
end

function helpers.tag(name)
   class_names[#class_names + 1] = name
   return #class_names
end

local function identity(value)
   if not identities[value] then
      last_identity = last_identity + 1
      identities[value] = last_identity
   end
   return identities[value]
end
bridge.identity = identity

function helpers.new_table(is_record)
   local made = {}
   records[made] = is_record or nil
   return made, identity(made)
end

function helpers.new_list(...) return {box_all(...)} end

function helpers.new_object(name)
   local made = setmetatable({}, registry[name])
   return made, identity(made)
end

function helpers.fill(target, ...)
   local flat = {...}
   for at = 1, select('#', ...), 4 do
      rawset(target, box(flat[at], flat[at + 1]), (box(flat[at + 2], flat[at + 3])))
   end
end

function helpers.set(target, key_tag, key, tag, payload)
   target[box(key_tag, key)] = box(tag, payload)
   tidied()
end

-- From Lua to Python

local function unbox(value)
   if type(value) ~= 'number' then return handles[value] or value end
   if value == 0 then return 1 / value < 0 and NEGATIVE_ZERO or 0 end
   if not (value >= FIRST_HANDLE and value < 2 * FIRST_HANDLE) then return value end
   local handle = hold(value)
   held_count = held_count + 1
   held[held_count] = handle
   return handle
end

local function unbox_all(count, value, ...)
   if count > 0 then return unbox(value), unbox_all(count - 1, ...) end
end

local function typename(value)
   local class = metatable_of(value)
   local name = class and registry[class]
   return type(name) == 'string' and name or nil
end
bridge.typename = typename

local function shape_of(source)
   if records[source] then return RECORD end
   local count, length = 0, #source
   for key in next, source do
      count = count + 1
      if type(key) ~= 'number' or key < 1 or key > length then return RECORD end
   end
   return count == 0 and EMPTY or count == length and LIST or RECORD
end

-- The name of the nearest class that Python implements.
local function python_class(object)
   local class = metatable_of(object)
   while class and not python_classes[registry[class]] do class = metatable_of(class) end
   return class and registry[class]
end

-- A table or a function, its number, and its kind or else its class's name; any other value alone.
local function describe(value)
   local kind = type(value)
   if kind == 'table' then
      local name = typename(value)
      return value, identity(value), name or shape_of(value), name and python_class(value)
   elseif kind == 'function' then
      return value, identity(value), FUNCTION, false
   end
   return unbox(value)
end
helpers.describe = describe

function helpers.get(source, tag, key) return describe(source[box(tag, key)]) end
function helpers.raw_get(source, tag, key) return describe(rawget(source, box(tag, key))) end

-- A field or a method. A function's description ends with whether it belongs to the class.
function helpers.member(object, name, is_lua_idle)
   local value = rawget(object, name)
   if value ~= nil then return describe(value) end
   value = object[name]
   if type(value) ~= 'function' then return describe(value) end
   local method = methods[value] or is_lua_idle and methods[bridge.replaced[value]]
   if method then return method, nil end
   return value, identity(value), FUNCTION, true
end

function helpers.version(object) return metatable_of(object).__version end

-- The length of a table, then some of its items, then padding that makes the results a tuple.
function helpers.slice(source, start, most)
   local items, length = {}, #source
   local count = math.min(most, length - start + 1)
   for at = 1, count do items[at] = unbox(source[start + at - 1]) end
   return length, unpack(items, 1, math.max(count, 1))
end

function helpers.flatten(source)
   local flat, count = {}, 0
   for key, value in next, source do
      flat[count + 1], flat[count + 2], count = key, value, count + 2
   end
   return flat
end

-- Calls

-- An argument as Python takes it, or nil if it is a table or a function, which Python has to look into.
local function flat(value)
   local kind = type(value)
   if kind == 'number' then return value > 0 and value < FIRST_HANDLE and value or unbox(value) end
   if kind ~= 'table' and kind ~= 'function' then return handles[value] or value end
end

-- A function of the tensor library. As in Lua, a last argument that is nil is no argument.
function helpers.wrap(entry, copying_entry)
   local function any(...)
      local count, arguments, chosen = select('#', ...), {...}, entry
      while count > 0 and type(arguments[count]) == 'nil' do count = count - 1 end
      for at = 1, count do
         local sent = flat(arguments[at])
         if sent == nil then chosen = copying_entry else arguments[at] = sent end
      end
      return finish(..., chosen(unpack(arguments, 1, count)))
   end
   return function(...)
      local count, a, b, c, d = select('#', ...), ...
      local w = handles[a] or flat(a)
      if w and count == 1 then return finish(a, entry(w)) end
      local x = w and (handles[b] or flat(b))
      if x and count == 2 then return finish(a, entry(w, x)) end
      local y = x and (handles[c] or flat(c))
      if y and count == 3 then return finish(a, entry(w, x, y)) end
      local z = y and (handles[d] or flat(d))
      if z and count == 4 then return finish(a, entry(w, x, y, z)) end
      return any(...)
   end
end

-- Any other function, which Python frees with its wrapper.
function helpers.wrap_handle(tag, handle, is_method)
   local callee = box(tag, handle)
   local function wrapper(...)
      return finish(nil, enter(handles[callee], unbox_all(select('#', ...), ...)))
   end
   methods[wrapper] = is_method and handle or nil
   return wrapper
end

-- A trace cannot span a call to Python, and the attempts to make one cost far more than these functions do.
if jit then jit.off(helpers.wrap, true) jit.off(helpers.wrap_handle, true) end

local function outcome(succeeded, ...)
   if not succeeded then return false, ..., nil end
   return true, unbox_all(select('#', ...) + 1, ...)
end

-- Whether the call succeeded, then its results or its error, then one nil.
function helpers.invoke(callee, ...)
   if bridge.is_restoring and bridge.from_files[callee] then
      return false, 'a function in the file stands in for a method, and loading runs no such code', nil
   end
   local count, flat = select('#', ...), {...}
   return outcome(xpcall(function() return callee(tidied(box_all(unpack(flat, 1, count)))) end, note_stack))
end

-- The function of `apply` or `map`, giving one result, or else false and an error.
function helpers.on_numbers(callee)
   local count, a, b, c
   local function call()
      if count == 1 then return callee(a) elseif count == 2 then return callee(a, b) end
      return callee(a, b, c)
   end
   return function(...)
      count, a, b, c = select('#', ...), ...
      local succeeded, result = xpcall(call, note_stack)
      if not succeeded then return false, result end
      return type(result) == 'string' and tonumber(result) or result
   end
end

helpers.tostring = tostring

-- Starting

local loaded = {}
bridge.compile = loadstring -- until `language` has replaced it

-- Run a file of the library, once. Each takes the bridge as its argument.
function bridge.load(name)
   if loaded[name] == nil then
      local chunk = assert(bridge.compile(bridge.host.source(name), '@[tensorglot]/' .. name .. '.lua'))
      loaded[name] = setfenv(chunk, environment)(bridge) or true
   end
   return loaded[name]
end

function bridge.start(host)
   bridge.host = host
   bridge.load 'language'
   bridge.load 'standard'
   bridge.load 'th'
   bridge.load 'packages'
end

return bridge, helpers
