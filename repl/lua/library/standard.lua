-- Lua's standard library as `th` has it, with output and exits going through Python.
local bridge = ...
local host = bridge.host
local select, type, unpack = select, type, unpack

python, package.loaded.python = nil, nil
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

local plain_pcall, plain_xpcall, plain_resume = bridge.plain_pcall, bridge.plain_xpcall, coroutine.resume

function pcall(...) return unless_aborting(plain_pcall(...)) end
function coroutine.resume(...) return unless_aborting(plain_resume(...)) end

function xpcall(callee, handler, ...)
   local arguments = table.pack(...)
   return unless_aborting(plain_xpcall(
      function() return callee(unpack(arguments, 1, arguments.n)) end,
      function(failure) return host.is_aborting() or handler(failure) end
   ))
end
