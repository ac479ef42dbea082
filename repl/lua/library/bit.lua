-- LuaJIT's `bit` library for Lua 5.1: operations on 32 bits, with signed results.
local host = (...).host
local bit = {}

local function unsigned(x) return math.floor(x + 0.5) % 2 ^ 32 end
function bit.tobit(x) return (unsigned(x) + 2 ^ 31) % 2 ^ 32 - 2 ^ 31 end

for _, name in ipairs {'band', 'bor', 'bxor'} do
   bit[name] = function(x, ...)
      for _, y in ipairs {...} do x = host[name](unsigned(x), unsigned(y)) end
      return bit.tobit(x)
   end
end

function bit.bnot(x) return -1 - bit.tobit(x) end
function bit.lshift(x, n) return bit.tobit(unsigned(x) % 2 ^ (32 - n % 32) * 2 ^ (n % 32)) end
function bit.rshift(x, n) return bit.tobit(math.floor(unsigned(x) / 2 ^ (n % 32))) end
function bit.arshift(x, n) return math.floor(bit.tobit(x) / 2 ^ (n % 32)) end
function bit.rol(x, n) return bit.bor(bit.lshift(x, n), bit.rshift(x, -n)) end
function bit.ror(x, n) return bit.rol(x, -n) end

function bit.bswap(x)
   return bit.bor(bit.band(bit.rol(x, 8), 0x00ff00ff), bit.band(bit.ror(x, 8), 0xff00ff00))
end

function bit.tohex(x, digits)
   digits = digits or 8
   return (digits < 0 and '%08X' or '%08x'):format(unsigned(x)):sub(-math.abs(digits))
end

return bit
