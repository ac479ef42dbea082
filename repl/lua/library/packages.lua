-- What `require` finds, and what is loaded before a script starts.
local bridge = ...

local FILES = {
   torch = 'torch', paths = 'paths', sys = 'sys', xlua = 'xlua', lfs = 'lfs', image = 'image',
   nn = 'nn', nngraph = 'nngraph', optim = 'optim', ['pl.path'] = 'path',
}
local PRELOADED = {'torch', 'paths', 'sys', 'xlua', 'lfs'}

local ABSENT = {}
for reason, names in pairs {
   ['it needs a GPU, and tensorglot runs on the CPU'] = 'cutorch cunn cudnn cunnx cltorch clnn fbcunn nccl',
   ['tensorglot has no Qt or other display; image.save writes a picture'] =
      'qt qtwidget qtuiloader qttorch qtgui qtcore gfx gnuplot itorch camera',
   ["it is a C library built on Torch7's internals, which tensorglot does not have"] =
      'libtorch libTHNN nnx threads tds hdf5 loadcaffe matio mattorch audio torchzlib',
} do
   for name in names:gmatch '%S+' do ABSENT[name] = reason end
end

-- These come before any file, so a real Torch7 on LUA_PATH does no harm.
for name, file in pairs(FILES) do
   package.preload[name] = function()
      local loaded = bridge.load(file)
      rawset(_G, file, rawget(_G, file) or loaded)
      return loaded
   end
end

package.preload.dok = function() return dok end

package.loaders[2] = function(name)
   local tried, relative = {}, name:gsub('%.', '/')
   for template in package.path:gmatch '[^;]+' do
      local path = template:gsub('%?', function() return relative end)
      if bridge.load('paths').filep(path) then
         local chunk, message = bridge.compile_file(path)
         return chunk or error(message, 0)
      end
      tried[#tried + 1] = ("\n\tno file '%s'"):format(path)
   end
   return table.concat(tried)
end

table.insert(package.loaders, function(name)
   local reason = ABSENT[name:match '^[^.]*']
   if reason then bridge.raise("module '%s' not found: %s", name, reason) end
end)

for _, name in ipairs(PRELOADED) do require(name) end
require 'pl.path' -- `th` loads Penlight, and scripts use its `path` without asking

local reserved = {arg = true}
for name in pairs(_G) do reserved[name] = true end
reserved.path = nil -- too common a name for a variable to be refused

-- Whether a global is part of the library rather than a variable.
function bridge.is_reserved(name)
   local value = rawget(_G, name)
   return reserved[name] or FILES[name] ~= nil or value ~= nil and rawequal(value, package.loaded[name])
end
