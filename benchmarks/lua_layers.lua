-- Torch7's layers at work: `tensorglot run benchmarks/lua_layers.lua [NAME ...]`. It runs under `th` too.
require 'nngraph'
require 'optim'

-- Each makes a function that does its work once.
local works = {}

function works.linear()
   local layer, x = nn.Linear(4, 4), torch.randn(4, 4)
   return function() layer:forward(x) end
end

local function training_step(net, x, classes)
   local criterion, state, parameters, gradients = nn.ClassNLLCriterion():type(x:type()), {}, net:getParameters()
   local function evaluate()
      gradients:zero()
      local loss = criterion:forward(net:forward(x), classes)
      net:backward(x, criterion:backward(net.output, classes))
      return loss, gradients
   end
   return function() optim.sgd(evaluate, parameters, state) end
end

function works.tiny()
   local net = nn.Sequential():add(nn.Linear(4, 8)):add(nn.Tanh()):add(nn.Linear(8, 3)):add(nn.LogSoftMax())
   return training_step(net, torch.randn(4, 4), torch.Tensor {1, 2, 3, 1})
end

-- A batch of char-rnn at its defaults: two layers of 128 units, unrolled over 50 steps of 50 sequences.
function works.lstm()
   local size, symbols, steps, batch = 128, 65, 50, 50
   local inputs, outputs = {nn.Identity()()}, {}
   local below, width = nn.OneHot(symbols)(inputs[1]), symbols
   for _ = 1, 2 do
      local cell, hidden = nn.Identity()(), nn.Identity()()
      local sums = nn.CAddTable() {nn.Linear(width, 4 * size)(below), nn.Linear(size, 4 * size)(hidden)}
      local write, keep, read, value = nn.SplitTable(2)(nn.Reshape(4, size)(sums)):split(4)
      local written = nn.CMulTable() {nn.Sigmoid()(write), nn.Tanh()(value)}
      local new_cell = nn.CAddTable() {nn.CMulTable() {nn.Sigmoid()(keep), cell}, written}
      below, width = nn.CMulTable() {nn.Sigmoid()(read), nn.Tanh()(new_cell)}, size
      inputs[#inputs + 1], inputs[#inputs + 2] = cell, hidden
      outputs[#outputs + 1], outputs[#outputs + 2] = new_cell, below
   end
   outputs[5] = nn.LogSoftMax()(nn.Linear(size, symbols)(below))
   local nets, criterions = {nn.gModule(inputs, outputs)}, {}
   local parameters, gradients = nets[1]:getParameters()
   for step = 1, steps do
      nets[step] = nets[step] or nets[1]:clone('weight', 'bias', 'gradWeight', 'gradBias')
      criterions[step] = nn.ClassNLLCriterion()
   end
   local text, zeros, settings = torch.Tensor(steps + 1, batch):random(symbols), torch.zeros(batch, size), {}
   local function evaluate()
      gradients:zero()
      local states, loss, carried = {[0] = {zeros, zeros, zeros, zeros}}, 0, {zeros, zeros, zeros, zeros}
      for step, net in ipairs(nets) do
         net:training()
         states[step] = net:forward {text[step], unpack(states[step - 1], 1, 4)}
         loss = loss + criterions[step]:forward(states[step][5], text[step + 1])
      end
      for step = steps, 1, -1 do
         carried[5] = criterions[step]:backward(states[step][5], text[step + 1])
         carried = {unpack(nets[step]:backward({text[step], unpack(states[step - 1], 1, 4)}, carried), 2, 5)}
      end
      return loss, gradients:clamp(-5, 5)
   end
   return function() optim.rmsprop(evaluate, parameters, settings) end
end

-- 3x3 convolutions of these widths, each followed by `activate`. A width of 0 halves the image.
local function convolutions(widths, activate)
   local net, planes = nn.Sequential(), 3
   for _, width in ipairs(widths) do
      if width == 0 then
         net:add(nn.SpatialMaxPooling(2, 2, 2, 2))
      else
         activate(net:add(nn.SpatialConvolution(planes, width, 3, 3, 1, 1, 1, 1)), width)
         planes = width
      end
   end
   return net
end

-- A training step of a small VGG, on 64 pictures of CIFAR's size.
function works.convnet()
   local net = convolutions({64, 64, 0, 128, 128, 0, 256, 256, 0}, function(net, width)
      net:add(nn.SpatialBatchNormalization(width)):add(nn.ReLU(true))
   end)
   net:add(nn.View(4096)):add(nn.Dropout()):add(nn.Linear(4096, 10)):add(nn.LogSoftMax())
   return training_step(net:float(), torch.randn(64, 3, 32, 32):float(), torch.FloatTensor(64):random(10))
end

-- The passes of neural-style: VGG-19 up to its fifth block, and back to a picture of 256 x 256.
function works.style()
   local widths = {64, 64, 0, 128, 128, 0, 256, 256, 256, 256, 0, 512, 512, 512, 512, 0, 512}
   local net = convolutions(widths, function(net) net:add(nn.ReLU(true)) end):float()
   local picture = torch.randn(3, 256, 256):float()
   return function() net:updateGradInput(picture, net:forward(picture):clone()) end
end

print '| Work | Milliseconds | Of CPU time |\n|---|---|---|'
for _, name in ipairs(#arg > 0 and arg or {'linear', 'tiny', 'lstm', 'convnet', 'style'}) do
   local work, timer, best, least = works[name](), torch.Timer(), math.huge, math.huge
   local count = ({linear = 2000, tiny = 300})[name] or 1
   for _ = 1, count > 1 and 15 or 4 do -- the best of several rounds leaves out the first, which compiles
      local start = os.clock()
      timer:reset()
      for _ = 1, count do work() end
      best, least = math.min(best, timer:time().real), math.min(least, os.clock() - start)
   end
   print(('| %s | %.4g | %.4g |'):format(name, best / count * 1e3, least / count * 1e3))
end
