-- What `require` finds, and what is loaded before a script starts.
local bridge = ...
local rocks = bridge.host.python_half 'rocks'

package.path = rocks.search_path()

local FILES = {
   torch = 'torch', paths = 'paths', sys = 'sys', xlua = 'xlua', lfs = 'lfs', image = 'image',
   nn = 'nn', nngraph = 'nngraph', graph = 'graph', nnx = 'nnx', optim = 'optim', gnuplot = 'gnuplot',
}
local PRELOADED = {'torch', 'paths', 'sys', 'xlua', 'lfs'}

local ABSENT = {}
for reason, names in pairs {
   ['it needs a GPU, and tensorglot runs on the CPU'] = 'cutorch cunn cudnn cunnx cltorch clnn fbcunn nccl',
   ['tensorglot has no Qt or other display; image.display and gnuplot write pictures'] =
      'qt qtwidget qtuiloader qttorch qtgui qtcore gfx itorch camera',
   ["it is a C library built on Torch7's internals, which tensorglot does not have"] =
      'libtorch libTHNN threads tds hdf5 loadcaffe matio mattorch audio torchzlib',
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

function bridge.is_built_in(name) return FILES[name] ~= nil end

package.preload.dok = function() return dok end

-- The file that holds a module, or nil and the places that were tried.
function bridge.find_module(name)
   local tried, relative = {}, name:gsub('%.', '/')
   for template in package.path:gmatch '[^;]+' do
      local path = template:gsub('%?', function() return relative end)
      if bridge.load('paths').filep(path) then return path end
      tried[#tried + 1] = ("\n\tno file '%s'"):format(path)
   end
   return nil, table.concat(tried)
end

package.loaders[2] = function(name)
   local path, tried = bridge.find_module(name)
   if not path then return tried end
   local chunk, message = bridge.compile_file(path)
   return chunk or error(message, 0)
end

table.insert(package.loaders, function(name)
   local top, rock = name:match '^[^.]*', rocks.providing(name)
   local reason = ABSENT[top]
   if rock and (top == name or not bridge.find_module(top)) then
      reason = 'install it with: tensorglot install ' .. rock
   end
   if reason then bridge.raise("module '%s' not found: %s", name, reason) end
   return '\nIf it is a package in pure Lua, install it with: tensorglot install GIT_URL_OR_FOLDER'
end)

for _, name in ipairs(PRELOADED) do require(name) end

local reserved = {arg = true}
for name in pairs(_G) do reserved[name] = true end

bridge.load 'penlight' -- whose globals have names too common to be refused to variables

-- Whether a global is part of the library rather than a variable.
function bridge.is_reserved(name)
   local value = rawget(_G, name)
   return reserved[name] or FILES[name] ~= nil or value ~= nil and rawequal(value, package.loaded[name])
end
