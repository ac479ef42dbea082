-- The `nngraph` package. `nn.gModule` comes with `nn`.
local bridge = ...
local nn, graph = require 'nn', require 'graph'
local nngraph, raise = bridge.import('nngraph', rawget(_G, 'nngraph') or {}), bridge.raise

local function is_list(value) return type(value) == 'table' and not torch.typename(value) end

-- The script's line that is running, which errors and drawings give as a node's origin.
local function script_line()
   for level = 3, math.huge do
      local frame = debug.getinfo(level, 'Sl')
      if not frame then return '[?]:0' end
      if frame.currentline > 0 and not bridge.is_ours(frame.source) then
         return ('[%s]:%d'):format(frame.short_src, frame.currentline)
      end
   end
end

local Module, Node = torch.getmetatable 'nn.Module', torch.getmetatable 'nngraph.Node'
local call, split = Module.__call__, Node.split

local function labelled(node, ...)
   if torch.typename(node) == 'nngraph.Node' then node.data.annotations._debugLabel = script_line() .. '_' end
   return node, ...
end

-- A misspelt variable is nil, and must not make a new input of the graph.
function Module:__call__(...)
   local input = ...
   if select('#', ...) > 0 and input == nil then
      raise('%s: inputs[1] is nil (typo / bad index?)', torch.type(self))
   elseif is_list(input) and next(input) == nil then
      raise('%s: cannot pass an empty table of inputs. To indicate no incoming connections, leave the second set '
         .. 'of parens blank.', torch.type(self))
   end
   return labelled(call(self, ...))
end

function Node:split(count)
   local parts, label = {split(self, count)}, self.data.annotations._debugLabel or script_line()
   if #parts > 1 then
      parts[1].children[1].data.annotations._debugLabel = ('%s split at %s-mnode'):format(label, script_line())
      for index, part in ipairs(parts) do part.data.annotations._debugLabel = label .. '-' .. index end
   end
   return unpack(parts)
end

-- Name each node that has no name after the local variable that holds it, in the caller or `level` calls up.
function nngraph.annotateNodes(level)
   for at = 1, math.huge do
      local name, node = debug.getlocal((level or 1) + 1, at)
      if not name then break end
      if torch.typename(node) == 'nngraph.Node' and not node.data.annotations.name then
         node:annotate {name = name}
      end
   end
end

-- There is nothing to switch on: an error in a graph always names its node.
function nngraph.setDebug() end

function nngraph.display(module) graph.dot(module.fg, tostring(module)) end

nngraph.simple_print = {dot = graph.dot, todot = function(drawn, title) return drawn:todot(title) end}

local recursively = nn.utils
for name, part in pairs {
   simple_print = nngraph.simple_print,
   utils = {
      istable = is_list,
      istorchclass = function(value) return type(value) == 'table' and torch.typename(value) end,
      tableMaxN = table.maxn,
   },
   nesting = {
      cloneNested = function(value) return bridge.load('layers').copy(nil, value) end,
      resizeNestedAs = recursively.recursiveResizeAs,
      fillNested = recursively.recursiveFill,
      copyNested = recursively.recursiveCopy,
      addNestedTo = recursively.recursiveAdd,
   },
} do
   package.loaded['nngraph.' .. name] = part
end

return nngraph
