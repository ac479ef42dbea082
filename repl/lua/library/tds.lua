-- The `tds` package: vectors and hashes that threads can share, and `torch.save` writes.
local bridge = ...
local raise, half = bridge.raise, bridge.host.python_half 'tds'
local tds = {}

local MOST_SHOWN = 20

local function is_vector(source)
   for key in pairs(source) do
      if type(key) ~= 'number' then return false end
   end
   return true
end

local function contained(value)
   if type(value) ~= 'table' then return value end
   return (is_vector(value) and tds.Vec or tds.Hash)(value)
end

local function define(name, is_hash)
   local function new(...)
      local made = half.new(is_hash)
      for key, value in pairs(select('#', ...) == 1 and type(...) == 'table' and ... or {...}) do
         half.put(made, contained(key), contained(value))
      end
      return made
   end
   local class = torch.newmetatable('tds.' .. name, nil, new, nil, new, tds)
   class.__version, class.__len__ = 0, half.length

   function class:__newindex__(key, value)
      half.put(self, key, value)
      return true
   end

   function class:__tostring__()
      local lines = {('tds.%s[%d]{'):format(name, #self)}
      for key, value in pairs(self) do
         if #lines > MOST_SHOWN then break end
         lines[#lines + 1] = ('%5s : %s'):format(tostring(key), tostring(value))
      end
      return table.concat(lines, '\n') .. (#self > MOST_SHOWN and '\n...\n}' or '\n}')
   end
   return class
end

local Vec, Hash = define('Vec', false), define('Hash', true)
tds.vec, tds.hash = tds.Vec, tds.Hash
half.start()

function Hash:__index__(key) return half.get(self, key), true end

function Hash:__pairs()
   local keys, at = half.keys(self), 0
   return function()
      while at < #keys do
         at = at + 1
         local value = half.get(self, keys[at])
         if value ~= nil then return keys[at], value end
      end
   end
end

function Vec:__index__(key)
   if type(key) ~= 'string' then return half.get(self, key), true end
end

local function after(vector, at)
   if at < half.length(vector) then return at + 1, half.get(vector, at + 1) end
end

function Vec:__ipairs() return after, self, 0 end
Vec.__pairs, Vec.remove, Vec.resize = Vec.__ipairs, half.remove, half.resize

function Vec:insert(...)
   if select('#', ...) == 1 then return half.insert(self, ...) end
   half.insert(self, select(2, ...), (...) or raise 'tds: [key] value expected')
end

function Vec:sort(comes_first)
   local items = {}
   for at, item in ipairs(self) do items[at] = item end
   table.sort(items, comes_first)
   for at, item in ipairs(items) do self[at] = item end
end

function Vec:concat(separator, first, last)
   local texts = {}
   for at = first or 1, last or #self do texts[#texts + 1] = tostring(self[at]) end
   return table.concat(texts, separator)
end

function Vec:concatstorage(...) return torch.CharStorage():string(self:concat(...)) end

-- A counter keeps its value in a vector, so that threads share it.
local Counter = torch.class('tds.AtomicCounter', tds)
Counter.__version, tds.atomic_counter = 0, tds.AtomicCounter

function Counter:__init() self.cell = tds.Vec {0} end
function Counter:inc() return half.increment(self.cell) end
function Counter:get() return self.cell[1] end
function Counter:set(value) self.cell[1] = value end
function Counter:__tostring__() return 'tds.AtomicCounter=' .. self:get() end
function Counter:__write(file) file:writeLong(self:get()) end
function Counter:__read(file) self.cell = tds.Vec {file:readLong()} end

return tds
