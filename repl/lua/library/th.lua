-- What Torch7's interpreter, `th`, adds to Lua.
local bridge = ...
local paths, plain_require = bridge.load 'paths', require

-- Relative `require`

local function load_network(file)
   require 'nn'
   return torch.load(file)
end

local function load_json(file)
   local stream = assert(io.open(file))
   local text = stream:read '*a'
   stream:close()
   return require('cjson').decode(text)
end

local SUFFIXES = {'.lua', '', '.th', '.net', '.json', '.csv', '/init.lua'}
local READERS = {
   th = function(file) return torch.load(file) end,
   net = load_network,
   json = load_json,
   csv = function(file) return require('csv').load(file) end,
}

local function find(folder, name)
   for _, suffix in ipairs(SUFFIXES) do
      local file = paths.concat(folder, name) .. suffix
      if paths.filep(file) then return file end
   end
end

local function read(file) return (READERS[paths.extname(file)] or dofile)(file) end

local function is_installed(name)
   if package.loaded[name] then return true end
   for _, loader in ipairs(package.loaders) do
      local succeeded, found = pcall(loader, name)
      if succeeded and type(found) == 'function' then return true end
   end
end

-- A name that starts with a dot is a path from the calling file. It is read anew each time, and may be data.
-- So may the name of a file in the current folder, such as "model.lua", if no package has that name.
function require(name)
   if type(name) ~= 'string' then
      bridge.raise("bad argument #1 to 'require' (string expected, got %s)", type(name))
   end
   if name:find '^%.' then
      local caller = paths.thisfile()
      local file = find(caller and paths.dirname(caller) or '.', name) or find('.', name)
      return read(file or bridge.raise("module '%s' not found beside %s", name, caller or paths.cwd()))
   end
   local file = not package.loaded[name] and not package.preload[name] and find('.', name)
   if file and not is_installed(name) then return read(file) end
   return plain_require(name)
end

-- Globals

function import(name, is_forced)
   local found = require(name)
   for key, value in pairs(_G[name] or type(found) == 'table' and found or {}) do
      if is_forced or not rawget(_G, key) then _G[key] = value end
   end
end

function print_old(...)
   local parts = {...}
   for at = 1, select('#', ...) do parts[at] = tostring(parts[at]) end
   io.stdout:write(table.concat(parts, '\t'), '\n')
end
print_new = print

function setprintlevel(depth)
   if type(depth) ~= 'number' or depth < 0 then bridge.raise 'setprintlevel: expected a number from 0 up' end
   bridge.print_depth, print = math.floor(depth), depth < 1 and print_old or print_new
end

function noColors()
   local colours = package.loaded['trepl.colors'] or {}
   for name in pairs(colours) do colours[name] = '' end
end

function who(shows_library)
   local shown = {}
   for name, value in pairs(_G) do
      if shows_library or not bridge.is_reserved(name) then shown[name] = value end
   end
   for name, value in pairs(shown) do
      if type(value) == 'table' then shown[name] = torch.type(value) end
   end
   print(shown)
end

-- Report each new global and each read of one that is nil: to a function, as an error, or else by printing.
function monitor_G(report)
   local known, class = {}, getmetatable(_G) or {}
   for name in pairs(_G) do known[name] = true end
   local function notice(name, event, text)
      if type(report) == 'function' then return report(name, event) end
      if report then bridge.raise('%s %s', text, name) end
      local frame = debug.getinfo(3, 'Sl')
      print(('%s:%d: %s %s'):format(frame.short_src, frame.currentline, text, name))
   end
   setmetatable(_G, {
      __index = function(_, name)
         local value = class.__index and class.__index(_G, name)
         if value == nil and not known[name] then notice(name, 'index', 'read the undeclared global') end
         return value
      end,
      __newindex = function(_, name, value)
         if not known[name] then notice(name, 'newindex', 'created the global') end
         known[name] = true
         rawset(_G, name, value)
      end,
   })
end
