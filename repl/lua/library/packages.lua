-- What `require` finds, and what is loaded before a script starts.
local bridge = ...
local rocks = bridge.host.python_half 'rocks'

package.path, package.cpath = rocks.search_path(), package.cpath .. rocks.c_search_path()

-- These are also globals, once they have been required.
local GLOBAL = 'torch paths sys xlua lfs image nn nngraph graph nnx optim gnuplot hdf5 loadcaffe'
local PRELOADED = {'torch', 'paths', 'sys', 'xlua', 'lfs'}

-- For each other name, the file of the library that has it, and its key there if it is not the whole.
local OTHERS = {
   tds = {'tds'}, ['lua-utf8'] = {'utf8'}, cjson = {'cjson', 'plain'}, ['cjson.safe'] = {'cjson', 'safe'},
   threads = {'threads', 'package'}, ['sys.colors'] = {'sys', 'COLORS'}, ['sys.fpath'] = {'sys', 'fpath'},
}
for _, name in ipairs {'threads', 'safe', 'serialize', 'sharedserialize'} do
   OTHERS['threads.' .. name] = {'threads', name}
end
local SMALL = 'bit32 md5 trepl trepl.colors trepl.colorize env socket display'
local CUDA = 'cutorch cunn cudnn'

local ABSENT = {}
for reason, names in pairs {
   ['it needs a GPU, and tensorglot runs on the CPU'] = 'cunnx cltorch clnn fbcunn nccl ccn2 inn',
   ['tensorglot has no Qt or other display; image.display and gnuplot write pictures'] =
      'qt qtwidget qtuiloader qttorch qtgui qtcore gfx itorch camera',
   ["it is a C library built on Torch7's internals, which tensorglot does not have"] =
      'libtorch libTHNN libcsvigo matio mattorch audio torchzlib',
} do
   for name in names:gmatch '%S+' do ABSENT[name] = reason end
end

-- These come before any file, so a real Torch7 on LUA_PATH does no harm.
local built_in, reserved = {}, {arg = true}

local function provide(name, make)
   built_in[name], package.preload[name] = true, make
end

function bridge.is_built_in(name) return built_in[name] == true end

for name in GLOBAL:gmatch '%S+' do
   reserved[name] = true
   provide(name, function()
      local loaded = bridge.load(name)
      rawset(_G, name, rawget(_G, name) or loaded)
      return loaded
   end)
end

for name, place in pairs(OTHERS) do
   provide(name, function() return place[2] and bridge.load(place[1])[place[2]] or bridge.load(place[1]) end)
end

-- A program may well have a file of its own with such a name.
for name in SMALL:gmatch '%S+' do
   provide(name, function()
      local file = bridge.find_module(name)
      built_in[name] = not file or file:find '/share/lua/' ~= nil
      return (built_in[name] and bridge.load('small')[name] or package.loaders[2](name))(name)
   end)
end

-- Scripts try `require 'cunn'` to learn whether there is a GPU, so the CPU stands in only if asked to.
for name in CUDA:gmatch '%S+' do
   package.preload[name] = function()
      if bridge.load('cuda').is_asked_for() then
         built_in[name] = true
         return bridge.load('cuda')[name]()
      end
      package.loaded[name] = nil -- or else a second try would be told only that the first failed
      bridge.raise(
         "module '%s' not found: it needs a GPU, and tensorglot runs on the CPU. To have the CPU stand in, "
            .. 'use tensorglot run --cuda-on-cpu, or set TENSORGLOT_CUDA_ON_CPU=1',
         name
      )
   end
end

provide('dok', function() return dok end)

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

for name in pairs(_G) do reserved[name] = true end

bridge.load 'penlight' -- whose globals have names too common to be refused to variables

-- Whether a global is part of the library rather than a variable.
function bridge.is_reserved(name)
   local value = rawget(_G, name)
   return reserved[name] or value ~= nil and rawequal(value, package.loaded[name])
end
