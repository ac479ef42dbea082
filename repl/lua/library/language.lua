-- The language of Torch7's LuaJIT, which is built with Lua 5.2's features. `_syntax.py` is the other half.
local bridge = ...
local host, raise = bridge.host, bridge.raise
local metatable_of, rawget, type = debug.getmetatable, rawget, type

local function handler_of(value, event)
   local class = metatable_of(value)
   return class and rawget(class, event)
end

-- Lengths and loops

local function length(_, value)
   local kind = type(value)
   if kind == 'string' then return #value end
   local handler = handler_of(value, '__len')
   if handler then return handler(value, value) end
   if kind ~= 'table' then raise('attempt to get length of a %s value', kind) end
   return #value
end
debug.setmetatable(true, {__pow = length})

function rawlen(value)
   if type(value) == 'string' or type(value) == 'table' then return #value end
   raise("bad argument #1 to 'rawlen' (table expected, got %s)", type(value))
end

for name, plain in next, {pairs = pairs, ipairs = ipairs} do
   local event = '__' .. name
   bridge.replace(name, function(value)
      local handler = handler_of(value, event)
      if handler then
         local step, state, start = handler(value)
         return step, state, start
      end
      if type(value) == 'table' then return plain(value) end
      raise("bad argument #1 to '%s' (table expected, got %s)", name, type(value))
   end)
end

-- Loading. Every chunk passes through `compile`.

local plain_loadstring = loadstring

local function compile(source, name)
   if source:byte() == 27 then return plain_loadstring(source, name) end
   if not jit and (source:find '\\[xzu]' or source:find '%[%[') then source = host.with_escapes(source) end
   local chunk, message = plain_loadstring(source, name)
   if not chunk then
      source = host.with_statements(source)
      chunk, message = plain_loadstring(source, name)
   end
   if not chunk then return nil, message end
   if not source:find('#', 1, true) then return chunk end
   return plain_loadstring(host.with_lengths(source), name)
end
bridge.compile = compile

local function read_all(reader)
   local pieces = {}
   for piece in reader do
      if piece == '' then break end
      if type(piece) ~= 'string' and type(piece) ~= 'number' then
         error('reader function must return a string', 0)
      end
      pieces[#pieces + 1] = piece
   end
   return table.concat(pieces)
end

function load(source, name, mode, environment)
   if type(source) == 'function' then
      local succeeded, text = pcall(read_all, source)
      if not succeeded then return nil, text end
      source, name = text, name or '=(load)'
   elseif type(source) ~= 'string' and type(source) ~= 'number' then
      raise("bad argument #1 to 'load' (function expected, got %s)", type(source))
   end
   source = tostring(source)
   if mode and not mode:find(source:byte() == 27 and 'b' or 't') then
      return nil, 'attempt to load chunk with wrong mode'
   end
   local chunk, message = compile(source:gsub('^\239\187\191', ''):gsub('^#[^\r\n]*', ''), name or source)
   if not chunk then return nil, message end
   return type(environment) == 'table' and setfenv(chunk, environment) or chunk
end
loadstring = load
local load = load

function loadfile(path, mode, environment)
   if path == nil then return load(io.stdin:read '*a', '=stdin', mode, environment) end
   local file, message = io.open(path, 'rb')
   if not file then return nil, 'cannot open ' .. message end
   local source, reason = file:read '*a'
   file:close()
   if not source then return nil, ('cannot read %s: %s'):format(path, reason) end
   if source:find '^\255\254' or source:find '^\254\255' then
      return nil, path .. ': the file is UTF-16 or UTF-32; save it as UTF-8'
   end
   return load(source, '@' .. path, mode, environment)
end
bridge.compile_file = loadfile

function dofile(path)
   local chunk, message = bridge.compile_file(path)
   return (chunk or error(message, 0))()
end

-- A module in C expects Lua's functions to be in the process, where Python keeps them private.

local function share_symbols(path)
   local file = io.open(path, 'rb')
   local code = file and file:read '*a'
   if file then file:close() end
   if code and code:find('luaT_', 1, true) then
      raise("%s is built on Torch7's C structures, which tensorglot does not have", path)
   end
   if not host.share_symbols() then raise 'C modules load into one Lua in a process, and not on Windows' end
end

local plain_loadlib = package.loadlib

function package.loadlib(path, ...)
   share_symbols(path)
   return plain_loadlib(path, ...)
end

for at, pattern in next, {[3] = '.*', [4] = '^[^.]*'} do
   local plain = package.loaders[at]
   package.loaders[at] = function(name)
      local path = package.searchpath(name:match(pattern), package.cpath)
      if path then share_symbols(path) end
      return plain(name)
   end
end

-- Commands. lupa's Luas give no status for a pipe, and its Lua 5.1 has no pipes at all.

local function outcome(status)
   return status == 0 or nil, status < 0 and 'signal' or 'exit', math.abs(status)
end

function os.execute(command)
   if command == nil then return true end
   return outcome(host.execute(tostring(command)))
end

local file_methods, commands = getmetatable(io.stdout).__index, bridge.weak 'k'
local close = file_methods.close

local function popen(command, mode)
   if type(command) ~= 'string' then
      raise("bad argument #1 to 'popen' (string expected, got %s)", type(command))
   end
   mode = mode or 'r'
   if not mode:find '^[rw]' then return nil, command .. ': Invalid argument', 22 end
   local running, name = host.start_command(command, mode:sub(1, 1))
   local file = assert(io.open(name, mode))
   host.connect_command(running)
   commands[file] = running
   return file
end
io.popen = package.config:find '^/' and popen or io.popen -- Windows has no such named pipes

function file_methods.close(file)
   if io.type(file) ~= 'file' then raise 'attempt to use a closed file' end
   if not commands[file] then return close(file) end
   close(file)
   return outcome(host.finish_command(commands[file]))
end

function io.close(file) return (file or io.output()):close() end

-- The rest of the library

table.unpack, package.searchers = unpack, package.loaders
table.pack = table.pack or function(...) return {n = select('#', ...), ...} end
debug.getuservalue, debug.setuservalue = debug.getfenv, debug.setfenv

local plain_running, main = coroutine.running, coroutine.create(function() end)

function coroutine.running()
   local running = plain_running()
   return running or main, running == nil
end

local plain_setmetatable = debug.setmetatable

function debug.setmetatable(value, class)
   if type(value) == 'boolean' then -- `#` depends on it
      class = class or {}
      class.__pow = length
   end
   plain_setmetatable(value, class)
   return value
end

if not jit then bridge.load 'lua51' end
