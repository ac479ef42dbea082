-- Torch7's class system. A class is a metatable, which the Lua registry lists under its name and back.
local bridge = ...
local raise, typename, registry = bridge.raise, bridge.typename, debug.getregistry()
local metatable_of, rawset, type = debug.getmetatable, rawset, type
local torch = {typename = typename}

local function find(name)
   local class = type(name) == 'string' and registry[name]
   return type(class) == 'table' and registry[class] == name and class or nil
end
torch.getmetatable = find

function torch.type(value) return typename(value) or type(value) end

function torch.isequal(a, b)
   local is_object = type(a) == 'table' or typename(a) ~= nil
   return is_object and type(a) == type(b) and torch.pointer(a) == torch.pointer(b)
end

-- A class defines `__add__` where plain Lua would define `__add`, so that its subclasses inherit it.
local function handler_of(value, name)
   local class = metatable_of(value)
   return class and registry[class] and class[name]
end

local function operator(event, fallback)
   local name = event .. '__'
   return function(a, ...)
      local handler = handler_of(a, name) or event ~= '__call' and handler_of((...), name)
      if handler then return handler(a, ...) end
      if fallback then return fallback(a, ...) end
      raise('%s has no %s operator', typename(a) or typename((...)), event:sub(3))
   end
end

local OPERATORS = {
   __eq = operator('__eq', torch.isequal),
   __tostring = operator('__tostring', function(value) return typename(value) or 'torch class' end),
}
bridge.class_tostring = OPERATORS.__tostring
for event in ('add sub mul div mod pow unm concat len lt le call'):gmatch '%a+' do
   OPERATORS['__' .. event] = operator('__' .. event)
end

local function new_class(name)
   local class = {__typename = name, __version = 1}
   for event, handler in pairs(OPERATORS) do class[event] = handler end

   -- A subclass also looks its methods up through these, which is no business of `__index__`.
   function class.__index(object, key)
      local handler = class.__index__
      if handler and not registry[object] then
         local value, is_handled = handler(object, key)
         if is_handled then return value end
      end
      return class[key]
   end

   function class.__newindex(object, key, value)
      local handler = class.__newindex__
      if handler and not registry[object] and handler(object, key, value) then return end
      if type(object) ~= 'table' then raise('the class %s has no field %s', name, tostring(key)) end
      rawset(object, key, value)
   end

   registry[name], registry[class] = class, name
   return class
end

-- The table that holds the constructor of "package.Class", and the key.
local function home_of(name, home)
   local prefix, key = name:match '^(.*)%.([^.]*)$'
   if not home then
      home = _G
      for part in (prefix or ''):gmatch '[^.]+' do
         home = home[part]
         if type(home) ~= 'table' then
            raise('cannot define the class %s: the package %s is not loaded', name, prefix)
         end
      end
   end
   return home, key or name
end

function torch.newmetatable(name, parent_name, constructor, destructor, factory, home)
   if type(name) ~= 'string' then raise('a class name must be a string, not a %s', type(name)) end
   local parent = find(parent_name)
   if parent_name and not parent then
      raise('cannot define the class %s: its parent %s is not defined', name, tostring(parent_name))
   end
   if bridge.python_classes[name] and parent and constructor and name ~= parent_name and name:find '^nn%.' then
      registry[name], bridge.python_classes[name] = nil, nil -- a script older than the layer brings its own
   end
   if find(name) and (parent or constructor or factory) then
      raise('the class %s is already defined', name)
   end
   local key
   if constructor then home, key = home_of(name, home) end

   local class = find(name) or new_class(name)
   class.__gc, class.__factory = destructor or rawget(class, '__gc'), factory or rawget(class, '__factory')
   if constructor then
      class.new = constructor
      class.__constructor = setmetatable({}, {
         __index = class,
         __newindex = function(_, field, value) rawset(class, field, value) end,
         __call = function(_, ...) return constructor(...) end,
         __tostring = function() return 'class ' .. name end,
         __metatable = class,
      })
      home[key] = class.__constructor
   end
   return parent and setmetatable(class, parent) or class
end

function torch.class(name, parent_name, home)
   if type(parent_name) == 'table' and home == nil then parent_name, home = nil, parent_name end
   local class
   local function factory() return setmetatable({}, class) end
   local function constructor(...)
      local object = factory()
      if object.__init then object:__init(...) end
      return object
   end
   class = torch.newmetatable(name, parent_name, constructor, nil, factory, home)
   return class, find(parent_name)
end

function torch.factory(name)
   return find(name) and rawget(find(name), '__factory')
end

function torch.getconstructortable(name)
   return find(name) and rawget(find(name), '__constructor')
end

function torch.setmetatable(object, name)
   if type(object) ~= 'table' then raise('setmetatable: expected a table, got a %s', type(object)) end
   return setmetatable(object, find(name) or raise('unknown class %s', tostring(name)))
end

-- Make `class` the class called `name`.
function torch.metatype(name, class)
   registry[name], registry[class] = class, name
   return class
end

function torch.version(object)
   return typename(object) and metatable_of(object).__version
end

-- A pattern may match part of a name; plain text has to be all of it.
local function is_called(name, wanted)
   local part = name:match(wanted)
   return name == wanted or part ~= nil and part ~= wanted
end

function torch.isTypeOf(value, wanted)
   local wanted_class = type(wanted) == 'table' and getmetatable(wanted)
   if type(wanted) ~= 'string' and not (wanted_class and registry[wanted_class]) then
      raise 'isTypeOf: expected a class name, a pattern or a constructor'
   end
   local class = getmetatable(value)
   while type(class) == 'table' do
      local name = rawget(class, '__typename')
      if class == wanted_class or name and not wanted_class and is_called(name, wanted) then return true end
      class = getmetatable(class)
   end
   return false
end

-- A class that Python implements. It is in no package until `bridge.import` puts it there.
function bridge.define_class(name, parent_name, members)
   local class = find(name) or torch.class(name, parent_name, {})
   for key, member in pairs(members) do rawset(class, key, member) end
   bridge.python_classes[name] = true
   if find 'nn.Module' or find 'nn.Criterion' then bridge.load 'containers'(name, class) end
end

-- Fill a package with the functions and classes of a part of the facade.
function bridge.import(name, package)
   local functions, classes = bridge.host.package(name)
   for key, member in pairs(functions) do package[key] = member end
   for key, class_name in pairs(classes) do package[key] = torch.getconstructortable(class_name) end
   return package
end

local environments = bridge.weak 'k'

function torch.getenv(value)
   if type(value) == 'function' then return debug.getfenv(value) end
   environments[value] = environments[value] or {}
   return environments[value]
end

function torch.setenv(value, environment)
   if type(value) == 'function' then
      debug.setfenv(value, environment)
   else
      environments[value] = environment
   end
end

return torch
