-- The `paths` package: file names and directories.
local bridge = ...
local host = bridge.host
local paths = {home = os.getenv 'HOME' or '.'}

local function checked(name)
   if type(name) == 'number' then return tostring(name) end
   return type(name) == 'string' and name or bridge.raise('expected a file name, got %s', type(name))
end
bridge.file_name = checked

local function mode_of(name) return (host.attributes(checked(name)) or {}).mode end

function paths.filep(name) return mode_of(name) == 'file' end
function paths.dirp(name) return mode_of(name) == 'directory' end

function paths.basename(name, suffix)
   local base = checked(name):match '([^/]+)/*$' or name:sub(1, 1)
   local ending = suffix and '.' .. suffix:gsub('^%.', '')
   local is_cut = ending and #base > #ending and base:sub(-#ending) == ending
   return is_cut and base:sub(1, -#ending - 1) or base
end

function paths.dirname(name)
   return checked(name):match '^(.*[^/])/+[^/]+/*$' or name:match '^/' or '.'
end

function paths.extname(name) return checked(name):match '%.([^./]+)$' end

function paths.concat(...)
   local parts = {}
   for at = 1, select('#', ...) do parts[at] = checked((select(at, ...))) end
   return (host.absolute(unpack(parts)))
end

function paths.cwd() return paths.concat() end

function paths.require(name) return require(name) end

function paths.tmpname() return host.temporary_name() end

-- Directories

function paths.dir(name) return (host.entries(checked(name))) end

local function iterator(name, accepts)
   local entries, at = paths.dir(name) or {}, 0
   return function()
      repeat at = at + 1 until entries[at] == nil or accepts(entries[at])
      return entries[at]
   end
end

function paths.files(name, include)
   if type(include) == 'function' then return iterator(name, include) end
   return iterator(name, function(entry) return entry:find(include or '') end)
end

function paths.iterdirs(name)
   return iterator(name, function(entry)
      return not entry:find '^%.%.?$' and paths.dirp(name .. '/' .. entry)
   end)
end

function paths.iterfiles(name)
   return iterator(name, function(entry) return paths.filep(name .. '/' .. entry) end)
end

function paths.mkdir(name) return host.mkdirs(checked(name)) == true end
function paths.rmdir(name) return host.rmdir(checked(name)) == true end

function paths.rmall(name, confirmation)
   if confirmation ~= 'yes' then bridge.raise 'rmall: the second argument must be "yes"' end
   return host.remove_all(checked(name)) == true
end

-- Files beside the calling script

function paths.thisfile(relative)
   for level = 2, math.huge do
      local frame = debug.getinfo(level, 'S')
      if not frame then break end
      if frame.source:find '^@' and not bridge.is_ours(frame.source) then
         local file = paths.concat(frame.source:sub(2))
         return relative and paths.concat(paths.dirname(file), relative) or file
      end
   end
   return relative
end

function paths.dofile(name) return dofile(paths.thisfile(checked(name))) end

-- The system

paths.uname = host.uname
function paths.is_win() return host.uname() == 'Windows' end
function paths.is_mac() return host.uname() == 'Darwin' end

function paths.findprogram(name, ...)
   return host.which(checked(name)) or ... and paths.findprogram(...) or nil
end

return paths
