-- The `lua-utf8` package: the string library by characters rather than bytes.
local bridge = ...
local raise, half = bridge.raise, bridge.host.python_half 'text'
local utf8 = {charpattern = '[%z\1-\127\194-\244][\128-\191]*'}

local CHARACTER = '[^\128-\191][\128-\191]*'

local function characters(text)
   local list = {}
   for character in tostring(text):gmatch(CHARACTER) do list[#list + 1] = character end
   return list
end

local function from_start(at, length) return at < 0 and math.max(length + at + 1, 0) or at end

-- Code points

local LEADS = {0, 192, 224, 240}

local function encoded(code)
   if code < 0 or code > 0x10FFFF then raise 'char: value out of range' end
   local count, tail = code < 0x80 and 1 or code < 0x800 and 2 or code < 0x10000 and 3 or 4, ''
   for _ = 2, count do code, tail = math.floor(code / 64), string.char(128 + code % 64) .. tail end
   return string.char(LEADS[count] + code) .. tail
end

-- The code point that starts at a byte, and how many bytes it has; nothing if they are not UTF-8.
local function decoded(text, at)
   local character = text:match('^' .. CHARACTER, at)
   local code = character and LEADS[#character] and character:byte() - LEADS[#character]
   for inner = 2, code and #character or 0 do code = code * 64 + character:byte(inner) - 128 end
   if code and code >= 0 and code <= 0x10FFFF and encoded(code) == character then return code, #character end
end

function utf8.char(...)
   local parts = {}
   for at, code in ipairs {...} do parts[at] = encoded(code) end
   return table.concat(parts)
end

-- The code points between two bytes, or nil and the first byte that is not UTF-8.
local function code_points(text, at, last)
   local codes = {}
   at, last = math.max(from_start(at, #text), 1), math.min(from_start(last, #text), #text)
   while at <= last do
      local code, size = decoded(text, at)
      if not code then return nil, at end
      codes[#codes + 1], at = code, at + size
   end
   return codes
end

function utf8.len(text, first, last)
   local codes, bad = code_points(tostring(text), first or 1, last or -1)
   if not codes then return nil, bad end
   return #codes
end

function utf8.codepoint(text, first, last)
   return unpack(code_points(text, first or 1, last or first or 1) or raise 'invalid UTF-8 code')
end

function utf8.byte(text, first, last)
   return utf8.codepoint(utf8.sub(text, first or 1, last or first or 1), 1, -1)
end

-- Positions of bytes

function utf8.offset(text, count, at)
   at = from_start(at or count >= 0 and 1 or #text + 1, #text)
   local function is_inside() return at > 1 and text:find('^[\128-\191]', at) end
   while is_inside() do at = at - 1 end
   for _ = 1, count > 0 and count - 1 or -count do
      repeat at = at + (count > 0 and 1 or -1) until not is_inside()
      if at < 1 or at > #text + 1 then return nil end
   end
   return at
end

-- The position and the code point so many characters after the one at a byte.
function utf8.next(text, at, count)
   count = count or at and 1 or 0
   at = utf8.offset(text, count > 0 and count + 1 or count, at or 1)
   if at and at <= #text then return at, decoded(text, at) or text:byte(at) end
end

function utf8.charpos(text, first, second)
   if second then return utf8.next(text, first, second) end
   local at = utf8.offset(text, first or 1)
   if at then return utf8.next(text, at, 0) end
end

function utf8.codes(text)
   return function(_, at) return utf8.next(text, at) end, text
end

-- Positions of characters

function utf8.sub(text, first, last)
   local list = characters(text)
   first, last = from_start(first or 1, #list), from_start(last or -1, #list)
   return table.concat(list, '', math.max(first, 1), math.min(last, #list))
end

function utf8.reverse(text)
   return (text:gsub(CHARACTER, string.reverse):reverse())
end

function utf8.insert(text, at, inserted)
   if inserted == nil or at == 0 then return text .. (inserted or at) end
   return utf8.sub(text, 1, at - 1) .. inserted .. utf8.sub(text, at)
end

function utf8.remove(text, first, last)
   local length = #characters(text)
   first, last = math.max(from_start(first or -1, length), 1), from_start(last or -1, length)
   return last < first and text or utf8.sub(text, 1, first - 1) .. utf8.sub(text, last + 1)
end

local ESCAPES = {['^x{(%x+)}'] = 16, ['^x(%x+)'] = 16, ['^u?{(%d+)}'] = 10, ['^u?(%d+)'] = 10}

function utf8.escape(text)
   return (text:gsub('%%(.[^%%]*)', function(rest)
      for pattern, base in pairs(ESCAPES) do
         local digits, after = rest:match(pattern .. '(.*)')
         if digits then return encoded(tonumber(digits, base)) .. after end
      end
      return rest
   end))
end

-- Case and width, of a string or a code point

for name, way in pairs {lower = 'lower', upper = 'upper', title = 'title', fold = 'casefold'} do
   utf8[name] = function(text)
      if type(text) == 'number' then return (decoded(half.recased(encoded(text), way), 1)) end
      return half.recased(text, way)
   end
end

function utf8.ncasecmp(a, b)
   a, b = utf8.fold(a), utf8.fold(b)
   return a == b and 0 or a < b and -1 or 1
end

function utf8.width(text, is_ambiguous_wide)
   return half.width(type(text) == 'number' and encoded(text) or text, is_ambiguous_wide and 2 or 1)
end

-- Patterns. A match is its first and last positions, its text, and then its captures.

local function first_match(text, pattern, start)
   start = start and math.max(from_start(start, #characters(text)), 1) or 1
   return half.matches(tostring(text), pattern, start, 1)[1]
end

local function captures(match) return unpack(match, match[4] and 4 or 3) end

function utf8.find(text, pattern, start, is_plain)
   local match = first_match(text, is_plain and pattern:gsub('%p', '%%%0') or pattern, start)
   if not match then return nil end
   return match[1], match[2], unpack(match, 4)
end

function utf8.match(text, pattern, start)
   local match = first_match(text, pattern, start)
   if not match then return nil end
   return captures(match)
end

function utf8.gmatch(text, pattern)
   local found, at = half.matches(tostring(text), (pattern:gsub('^%^', '%%^')), 1), 0
   return function()
      at = at + 1
      if found[at] then return captures(found[at]) end
   end
end

local function replacement(match, rule)
   if type(rule) == 'function' then return (rule(captures(match))) end
   if type(rule) == 'table' then return rule[(captures(match))] end
   return (tostring(rule):gsub('%%(.)', function(key)
      if not key:find '%d' then return key end
      if key == '0' then return match[3] end
      return (select(tonumber(key), captures(match))) or raise 'invalid capture index'
   end))
end

function utf8.gsub(text, pattern, rule, most)
   local list, found, parts, at = characters(text), half.matches(tostring(text), pattern, 1, most), {}, 1
   for _, match in ipairs(found) do
      parts[#parts + 1] = table.concat(list, '', at, match[1] - 1) .. (replacement(match, rule) or match[3])
      at = match[2] + 1
   end
   return table.concat(parts) .. table.concat(list, '', at), #found
end

return utf8
