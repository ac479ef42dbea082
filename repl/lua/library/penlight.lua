-- Penlight's globals, which `th` loads for every script, and what a script is told if they are missing.
local bridge = ...
local penlight = {}

local HOW = 'Penlight, which is not installed. Install it with: tensorglot install penlight'

local GLOBALS = {}
for name in ([[
   app array2d class compat comprehension config data Date dir file func input lapp lexer List luabalanced Map
   MultiMap operator OrderedMap path permute pretty seq Set sip stringio stringx tablex template test text
   types url utils xml
]]):gmatch '%w+' do GLOBALS[name] = true end

local is_installed = bridge.find_module 'pl' ~= nil

if is_installed then
   local succeeded, failure = pcall(function()
      require 'pl'
      _G.text.format_operator()
   end)
   if not succeeded then io.stderr:write('warning: Penlight did not load: ', tostring(failure), '\n') end
else
   -- Many scripts use nothing of it but a few functions of `path`.
   local path = setmetatable(bridge.load 'path', {
      __index = function(_, name)
         if not tostring(name):find '^_' then bridge.raise('path.%s comes from %s', tostring(name), HOW) end
      end,
   })
   package.loaded['pl.path'] = path
   rawset(_G, 'path', path)
   getmetatable('').__mod = function() bridge.raise("a string's %% operator comes from %s", HOW) end
end

-- The message of an error that nothing caught, with advice if Penlight would have prevented it.
function penlight.advise(message)
   local name = message:match "global '(%w+)' %(a nil value%)"
   if is_installed or not GLOBALS[name] then return message end
   return ("%s\nUnder th, the global '%s' comes from %s"):format(message, name, HOW)
end

return penlight
