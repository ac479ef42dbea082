-- The `loadcaffe` package.
local bridge = ...
local layers = bridge.host.python_half('loadcaffe').layers
local nn = require 'nn'
local loadcaffe = {}

local function made(layer, library)
   local class = layer.is_grouped and bridge.import('cudnn', {})[layer.class] -- nn's has no groups
      or library[layer.class] or nn[layer.class]
   local module = class(unpack(layer.given))
   if layer.rounds_up then module:ceil() end
   if layer.weight then
      print(('%s: %s'):format(layer.name, table.concat(module.weight:size():totable(), ' ')))
      module.weight:copy(layer.weight)
      if layer.bias then module.bias:copy(layer.bias) else module:noBias() end
   end
   module.name = layer.name
   return module
end

function loadcaffe.load(prototxt, caffemodel, backend)
   backend = backend or 'nn'
   if backend ~= 'nn' and backend ~= 'cudnn' then
      bridge.raise("loadcaffe: the backend is 'nn' or 'cudnn', not %s", tostring(backend))
   end
   local library, net, is_flat = require(backend), nn.Sequential(), false
   local found = layers(bridge.file_name(prototxt), bridge.file_name(caffemodel))
   print('Successfully loaded ' .. caffemodel .. (paths.filep(prototxt) and '' or ', without ' .. prototxt))
   for _, layer in ipairs(found) do
      if layer.class == 'Linear' and not is_flat then
         local view = nn.View(-1):setNumInputDims(3)
         view.name, is_flat = 'torch_view', true
         net:add(view)
      end
      if layer.class then
         net:add(made(layer, library))
      else
         print(("warning: module '%s [type %s]' not found"):format(layer.name, layer.kind))
      end
   end
   return backend == 'cudnn' and net:cuda() or net
end

return loadcaffe
