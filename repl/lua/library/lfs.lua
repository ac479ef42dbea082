-- LuaFileSystem. Of its locks, it has only that of a directory.
local bridge = ...
local host, name_of = bridge.host, bridge.file_name
local lfs = {}

local function attributes(follows_links)
   return function(name, request)
      local facts, message, code = host.attributes(name_of(name), follows_links)
      if not facts then
         return nil, ("cannot obtain information from file '%s': %s"):format(name, message), code
      end
      if type(request) == 'string' then
         return facts[request] or bridge.raise("invalid attribute name '%s'", request)
      end
      for key, fact in pairs(request and facts or {}) do request[key] = fact end
      return request or facts
   end
end
lfs.attributes, lfs.symlinkattributes = attributes(true), attributes(false)

for _, action in ipairs {'chdir', 'mkdir', 'rmdir', 'touch'} do
   lfs[action] = function(name, ...) return host[action](name_of(name), ...) end
end

function lfs.link(old, new, is_symbolic) return host.link(name_of(old), name_of(new), is_symbolic) end
function lfs.currentdir() return host.absolute() end

function lfs.dir(name)
   local entries, message = host.entries(name_of(name))
   if not entries then bridge.raise('cannot open %s: %s', name, message) end
   local at = 0
   local function advance()
      at = at + 1
      return entries[at]
   end
   return advance, {next = advance, close = function() at = #entries end}
end

function lfs.setmode() return true, 'binary' end

function lfs.lock_dir(name)
   local link = name_of(name) .. '/lockfile.lfs'
   local is_taken, message = lfs.link('lock', link, true)
   if not is_taken then return nil, message end
   return {free = function() os.remove(link) end}
end

return lfs
