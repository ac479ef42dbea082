-- The `sys` package: clocks, commands and terminal colours.
local bridge = ...
local host, paths = bridge.host, bridge.load 'paths'
local sys = {clock = host.clock, sleep = host.sleep, prefix = ''}

sys.dirname, sys.basename, sys.concat, sys.filep, sys.dirp =
   paths.dirname, paths.basename, paths.concat, paths.filep, paths.dirp

local started = host.clock()

function sys.tic() started = host.clock() end

function sys.toc(is_verbose)
   local seconds = host.clock() - started
   if is_verbose then print(seconds) end
   return seconds
end

function sys.usleep(microseconds) host.sleep(microseconds / 1e6) end

-- What a command writes to either stream, without the space around it.
function sys.execute(command)
   local pipe = assert(io.popen(command .. ' 2>&1'))
   local output = pipe:read '*a'
   pipe:close()
   return (output:gsub('^%s+', ''):gsub('%s+$', ''))
end
sys.fexecute = sys.execute

for name, command in pairs {ls = 'ls ', ll = 'ls -l ', la = 'ls -a ', lla = 'ls -la '} do
   sys[name] = function(folder) return sys.execute(command .. (folder or '')) end
end

function sys.uname() return paths.is_mac() and 'macos' or host.uname():lower() end
sys.OS = sys.uname()

function sys.fpath()
   local file = paths.thisfile()
   if file then return paths.dirname(file), paths.basename(file) end
end

function sys.isNaN(number) return number ~= number end

-- The pieces between matches of a pattern. An empty first or last piece is left out.
function sys.split(text, pattern)
   local pieces, start = {}, 1
   while start <= #text do
      local first, last = text:find(pattern, start)
      if first and last < first then first, last = text:find(pattern, start + 1) end
      first, last = first or #text + 1, last or #text
      if first > 1 then pieces[#pieces + 1] = text:sub(start, first - 1) end
      start = last + 1
   end
   return pieces
end

sys.COLORS = {none = '\27[0m'}
for code, name in ipairs {'black', 'red', 'green', 'yellow', 'blue', 'magenta', 'cyan', 'white'} do
   sys.COLORS[name] = ('\27[0;%dm'):format(29 + code)
   sys.COLORS[name:gsub('^.', string.upper)] = ('\27[1;%dm'):format(29 + code)
   sys.COLORS['_' .. name] = ('\27[%dm'):format(39 + code)
end

return sys
