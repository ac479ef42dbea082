-- The commonly used part of Penlight's `path`.
local bridge = ...
local host, paths, lfs = bridge.host, bridge.load 'paths', bridge.load 'lfs'
local path = {sep = '/', isdir = paths.dirp, isfile = paths.filep, abspath = paths.concat}

for _, name in ipairs {'mkdir', 'rmdir', 'chdir', 'currentdir', 'dir'} do path[name] = lfs[name] end

function path.exists(name) return lfs.attributes(name) ~= nil and name end
function path.getsize(name) return lfs.attributes(name, 'size') end
function path.getmtime(name) return lfs.attributes(name, 'modification') end
function path.isabs(name) return name:find '^/' ~= nil end
function path.normpath(name) return host.normalised(bridge.file_name(name)) end
function path.expanduser(name) return host.expanduser(bridge.file_name(name)) end

function path.join(first, second, ...)
   if second == nil then return first end
   second = bridge.file_name(second)
   local start = path.isabs(second) and '' or bridge.file_name(first):gsub('[^/]$', '%0/')
   return path.join(start .. second, ...)
end

function path.splitpath(name)
   local folder, base = name:match '^(.*)/([^/]*)$'
   return folder or '', base or name
end

function path.splitext(name)
   local root, extension = name:match '^(.*)(%.[^./]*)$'
   return root or name, extension or ''
end

function path.dirname(name) return (path.splitpath(name)) end
function path.basename(name) return (select(2, path.splitpath(name))) end
function path.extension(name) return (select(2, path.splitext(name))) end

return path
