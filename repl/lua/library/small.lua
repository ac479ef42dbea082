-- The packages that are a few lines each. Each function here makes the one of its name.
local bridge = ...
local host, raise = bridge.host, bridge.raise
local small = {}

function small.bit32()
   local bit32 = {}
   local function unsigned(x) return math.floor(x) % 2 ^ 32 end
   for name, identity in pairs {band = -1, bor = 0, bxor = 0} do
      bit32[name] = function(...)
         local result = identity
         for _, x in ipairs {...} do result = bit[name](result, unsigned(x)) end
         return unsigned(result)
      end
   end
   function bit32.btest(...) return bit32.band(...) ~= 0 end
   function bit32.bnot(x) return unsigned(-1 - x) end
   function bit32.rshift(x, n) return bit32.lshift(x, -n) end
   function bit32.lrotate(x, n) return unsigned(bit.rol(unsigned(x), n % 32)) end
   function bit32.rrotate(x, n) return bit32.lrotate(x, -n) end

   function bit32.lshift(x, n)
      if math.abs(n) > 31 then return 0 end
      return unsigned(n < 0 and bit.rshift(unsigned(x), -n) or bit.lshift(unsigned(x), n))
   end

   function bit32.arshift(x, n)
      return n < 0 and bit32.lshift(x, -n) or unsigned(bit.arshift(unsigned(x), math.min(n, 31)))
   end

   function bit32.extract(x, field, width)
      width = width or 1
      if field < 0 or width < 1 or field + width > 32 then raise 'trying to access non-existent bits' end
      return bit32.rshift(x, field) % 2 ^ width
   end

   function bit32.replace(x, value, field, width)
      return unsigned(x) + (unsigned(value) % 2 ^ (width or 1) - bit32.extract(x, field, width)) * 2 ^ field
   end
   rawset(_G, 'bit32', bit32)
   return bit32
end

function small.md5()
   local digest, md5 = host.python_half('text').md5, {}
   function md5.sum(text) return digest(type(text) == 'number' and tostring(text) or text) end
   function md5.sumhexa(text) return (('%02x'):rep(16)):format(md5.sum(text):byte(1, 16)) end
   rawset(_G, 'md5', md5)
   return md5
end

small['trepl.colors'] = function()
   local colours = {}
   for name, code in pairs(require('sys').COLORS) do colours[name] = code end
   for name, code in pairs {bright = 1, dim = 2, underline = 4, blink = 5, reverse = 7, hidden = 8} do
      colours[name] = ('\27[%dm'):format(code)
   end
   return colours
end

small['trepl.colorize'] = function()
   local colours, painters = require 'trepl.colors', {}
   for name in pairs(colours) do
      painters[name] = function(text) return colours[name] .. text .. colours.none end
   end
   return painters
end

-- Scripts require these two for their globals, which are always there.

function small.trepl()
   return function() raise "trepl: for a prompt after a script, use tensorglot run -i" end
end

function small.env()
   rawset(_G, 'gnuplot', require 'gnuplot')
end

-- Of LuaSocket, what programs time themselves with.
function small.socket()
   return setmetatable({gettime = host.clock, sleep = host.sleep}, {
      __index = function(_, name) raise('socket.%s: only gettime and sleep are there', tostring(name)) end,
   })
end

-- szym's `display`, whose panes in a browser are pictures here.
function small.display()
   local image, gnuplot, display, panes = require 'image', require 'gnuplot', {}, {}

   local function pane_for(options) return options.win or ('pane %d'):format(torch.pointer(options)) end

   function display.image(pictures, options)
      options = options or {}
      local pane = pane_for(options)
      panes[pane] = image.display {
         image = pictures, win = panes[pane], legend = options.title or 'display',
         min = options.min, max = options.max, nrow = options.nperrow, padding = options.padding,
      }
      return pane
   end
   display.images = display.image

   function display.plot(rows, options)
      options = options or {}
      local pane, data, curves = pane_for(options), torch.isTensor(rows) and rows or torch.Tensor(rows), {}
      for at = 2, data:dim() == 2 and data:size(2) or 0 do
         curves[at - 1] = {(options.labels or {})[at] or '', data:select(2, 1), data:select(2, at), '-'}
      end
      if #curves > 0 then
         panes[pane] = gnuplot.figure(panes[pane])
         gnuplot.plot(curves)
         if options.title then gnuplot.title(options.title) end
      end
      return pane
   end

   function display.text(text, options)
      print(text)
      return pane_for(options or {})
   end

   function display.configure() end -- there is no server to name
   return display
end

return small
