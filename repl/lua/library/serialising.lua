-- Files, and the part of serialisation that only Lua can do: functions, and classes that scripts define.
local bridge = ...
local host, raise, typename = bridge.host, bridge.raise, bridge.typename
local serialising = {}

local FUNCTION = 8 -- the newest of the format's tags for a function

local classes, functions = host.file_library()
for _, entry in ipairs(classes) do
   local name, parent, constructor, methods = unpack(entry)
   local class = torch.newmetatable(name, parent or nil, constructor)
   for key, method in pairs(methods) do rawset(class, key, method) end
end

for name, each in pairs(functions) do torch[name] = each end
torch.saveobj, torch.loadobj = torch.save, torch.load

function torch.serializeToStorage(...) return torch.CharStorage():string(torch.serialize(...)) end

function torch.deserializeFromStorage(storage, mode)
   if torch.type(storage) == 'torch.CharTensor' then storage = storage:clone():storage() end
   if not torch.isStorage(storage) then raise 'deserializeFromStorage: expected a CharStorage' end
   return torch.deserialize(storage:string(), mode)
end

-- Functions

local unloadable = bridge.weak 'k' -- what a stand-in function has to be saved as
local SIGNATURE = string.dump(function() end):sub(1, 4)

local function is_dumpable(callee)
   local facts = debug.getinfo(callee, 'S')
   return facts.what ~= 'C' and not bridge.is_ours(facts.source)
end

local function is_writable(value)
   local kind = type(value)
   if kind == 'function' then return unloadable[value] ~= nil or is_dumpable(value) end
   if kind == 'userdata' then return torch.factory(typename(value)) ~= nil end
   return kind ~= 'thread' and kind ~= 'cdata'
end

function torch.File:isWritableObject(value) return is_writable(value) end

-- The bytecode, the tag and the upvalues. `numbers` tells which upvalues a file's functions have in common.
function serialising.dump(callee, numbers)
   if unloadable[callee] then return unpack(unloadable[callee], 1, 3) end
   if not is_dumpable(callee) then return nil, nil, nil end
   local upvalues = {}
   for at = 1, debug.getinfo(callee, 'u').nups do
      local name, value = debug.getupvalue(callee, at)
      local cell = debug.upvalueid and debug.upvalueid(callee, at)
      if cell and not numbers[cell] then
         numbers.count = (numbers.count or 0) + 1
         numbers[cell] = numbers.count
      end
      upvalues[at] = {name = name, value = value, id = cell and numbers[cell]}
   end
   return string.dump(callee), FUNCTION, upvalues
end

-- Each Lua has its own bytecode. Another's gives a function that only reports this.
function serialising.load_function(bytecode, tag)
   local loaded = bytecode:sub(1, 4) == SIGNATURE and loadstring(bytecode)
   if not loaded then
      local lua = jit and jit.version or _VERSION
      loaded = function() raise('this function was saved by another Lua, and %s cannot run it', lua) end
      unloadable[loaded] = {bytecode, tag}
   end
   bridge.from_files[loaded] = true
   return loaded
end

function serialising.set_upvalues(callee, upvalues, are_named, owners)
   if unloadable[callee] then
      unloadable[callee][3] = upvalues
      return
   end
   for at = 1, type(upvalues) == 'table' and debug.getinfo(callee, 'u').nups or 0 do
      local entry = are_named and type(upvalues[at]) == 'table' and upvalues[at] or {value = upvalues[at]}
      local owner = owners[entry.id]
      if owner and debug.upvaluejoin then debug.upvaluejoin(callee, at, unpack(owner)) end
      debug.setupvalue(callee, at, entry.value)
      if entry.id and not owner then owners[entry.id] = {callee, at} end
   end
end

-- Objects

function serialising.has_factory(name) return torch.factory(name) ~= nil end
function serialising.new_object(name) return torch.factory(name)() end

function serialising.writable_fields(object)
   local fields = {}
   for key, value in next, object do
      if is_writable(value) then
         fields[key] = value
      else
         io.stderr:write('warning: the field ', bridge.host.escaped(tostring(key) .. ' of ' .. typename(object)),
            ' cannot be saved\n')
      end
   end
   return fields
end

local function write_fields(object, file) file:writeObject(serialising.writable_fields(object)) end

local function read_fields(object, file)
   for key, value in pairs(file:readObject()) do rawset(object, key, value) end
end

-- The "read" or "write" of a class that has a layout of its own.
function serialising.own_method(object, name)
   local class = debug.getmetatable(object)
   local method = class['__' .. name] or class[name]
   return type(method) == 'function' and method ~= write_fields and method ~= read_fields and method
end

-- Python cannot copy a script's classes and functions, so a module is cloned by way of a file.
function serialising.make_copyable(class)
   class.write, class.read = write_fields, read_fields
   function class:clone(...)
      local file = torch.MemoryFile():binary()
      file:writeObject(self)
      local copy = file:seek(1):readObject()
      file:close()
      if select('#', ...) > 0 then copy:share(self, ...) end
      return copy
   end
end

return serialising
