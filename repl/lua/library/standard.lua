-- Lua's standard library as `th` has it, with output and exits going through Python.
local bridge = ...
local host = bridge.host
local select, type, unpack = select, type, unpack

python, package.loaded.python = nil, nil
table.unpack = unpack
table.pack = table.pack or function(...) return {n = select('#', ...), ...} end
string.gfind = string.gmatch

-- Output

local stream_names = {[io.stdout] = 'stdout', [io.stderr] = 'stderr'}
local file_methods = getmetatable(io.stdout).__index
local write_to_file, current_output = file_methods.write, io.output
local written = bridge.weak 'k'

function bridge.flush_files()
   for file in pairs(written) do
      if io.type(file) == 'file' then file:flush() end
   end
end

function file_methods.write(file, ...)
   local parts = {...}
   for at = 1, select('#', ...) do
      local kind = type(parts[at])
      if kind ~= 'string' and kind ~= 'number' then
         bridge.raise("bad argument #%d to 'write' (string expected, got %s)", at, kind)
      end
   end
   if stream_names[file] then
      host.write(stream_names[file], table.concat(parts))
      return file
   end
   if io.type(file) ~= 'file' then bridge.raise 'attempt to write to a closed file' end
   written[file] = true
   local succeeded, message, code = write_to_file(file, ...)
   if succeeded then return file end
   return nil, message, code
end

function io.write(...) return current_output():write(...) end

function print(...)
   local parts, show = {...}, bridge.load 'printing'
   for at = 1, select('#', ...) do parts[at] = show(parts[at]) end
   host.write('stdout', table.concat(parts, '\t') .. '\n')
end

-- Exits and interrupts, which nothing may catch

function os.exit(code)
   host.exit(code == false and 1 or math.floor(tonumber(code) or 0))
end

local function unless_aborting(succeeded, ...)
   if not succeeded and host.is_aborting() then error('aborted', 0) end
   return succeeded, ...
end

local plain_pcall, plain_xpcall, plain_resume = pcall, xpcall, coroutine.resume
bridge.plain_xpcall = plain_xpcall

function pcall(...) return unless_aborting(plain_pcall(...)) end
function coroutine.resume(...) return unless_aborting(plain_resume(...)) end

function xpcall(callee, handler, ...)
   local arguments = table.pack(...)
   return unless_aborting(plain_xpcall(
      function() return callee(unpack(arguments, 1, arguments.n)) end,
      function(failure) return host.is_aborting() or handler(failure) end
   ))
end

-- Source files, as editors save them

function bridge.compile_file(path)
   local file, message = io.open(path, 'rb')
   if not file then return nil, 'cannot open ' .. message end
   local source, reason = file:read '*a'
   file:close()
   if not source then return nil, ('cannot read %s: %s'):format(path, reason) end
   if source:find '^\255\254' or source:find '^\254\255' then
      return nil, path .. ': the file is UTF-16 or UTF-32; save it as UTF-8'
   end
   return loadstring(source:gsub('^\239\187\191', ''):gsub('^#[^\r\n]*', ''), '@' .. path)
end

local plain_loadfile = loadfile

function loadfile(path, _, environment)
   if path == nil then return plain_loadfile() end
   local chunk, message = bridge.compile_file(path)
   if not chunk then return nil, message end
   return environment and setfenv(chunk, environment) or chunk
end

function dofile(path)
   local chunk, message = loadfile(path)
   return (chunk or error(message, 0))()
end

-- Most Torch7 programs were written for LuaJIT, so Lua 5.1 gets its commonest extensions.

if not jit then
   local plain_format, plain_load = string.format, load

   function string.format(template, ...)
      local values = table.pack(...)
      for at = 1, values.n do
         if type(values[at]) ~= 'number' then values[at] = tostring(values[at]) end
      end
      local succeeded, result = plain_pcall(plain_format, template, unpack(values, 1, values.n))
      return succeeded and result or bridge.raise((result:gsub("'%?'", "'format'")))
   end

   function load(source, name, _, environment)
      local chunk, message = (type(source) == 'string' and loadstring or plain_load)(source, name)
      if not chunk then return nil, message end
      return environment and setfenv(chunk, environment) or chunk
   end

   -- lupa builds this Lua without pipes, so a command runs to its end, and a file carries the text.
   local close, on_closing = file_methods.close, bridge.weak 'k'

   function io.popen(command, mode)
      local name, is_read = host.temporary_name(), (mode or 'r'):find 'r'
      if is_read then host.run_command(command, name, 'r') end
      local file = assert(io.open(name, is_read and 'rb' or 'wb'))
      on_closing[file] = function()
         if not is_read then host.run_command(command, name, 'w') end
         return os.remove(name)
      end
      return file
   end

   function file_methods.close(file)
      if not on_closing[file] then return close(file) end
      return close(file) and on_closing[file]()
   end

   function io.close(file) return (file or current_output()):close() end

   local natural_log = math.log
   function math.log(x, base) return base and natural_log(x) / natural_log(base) or natural_log(x) end

   bit = bridge.load 'bit'
   package.loaded.bit = bit
end
