-- The `nngraph` package. `nn.gModule` comes with `nn`.
local bridge = ...
require 'nn'
local nngraph = bridge.import('nngraph', rawget(_G, 'nngraph') or {})

-- Name each node that has no name after the caller's local variable that holds it.
function nngraph.annotateNodes()
   for at = 1, math.huge do
      local name, node = debug.getlocal(2, at)
      if not name then break end
      if torch.typename(node) == 'nngraph.Node' and not node.data.annotations.name then
         node:annotate {name = name}
      end
   end
end

-- There is nothing to switch on: an error in a graph always names its node.
function nngraph.setDebug() end

return nngraph
