-- The `cjson` package. Python reads JSON, and it is written here.
local bridge = ...
local raise, decode = bridge.raise, bridge.host.python_half('cjson').decode

local null = newproxy(true)
getmetatable(null).__tostring = function() return 'userdata: NULL' end

local ESCAPES = {['\b'] = '\\b', ['\f'] = '\\f', ['\n'] = '\\n', ['\r'] = '\\r', ['\t'] = '\\t'}
for character in ('"\\/'):gmatch '.' do ESCAPES[character] = '\\' .. character end

local function escaped(character) return ESCAPES[character] or ('\\u%04x'):format(character:byte()) end
local function quoted(text) return '"' .. text:gsub('[%c"\\/]', escaped) .. '"' end

local function numeral(number, settings)
   if number == number and math.abs(number) < math.huge then
      return ('%.' .. settings.encode_number_precision[1] .. 'g'):format(number)
   end
   local policy = settings.encode_invalid_numbers[1]
   if not policy then raise 'Cannot serialise number: must not be NaN or Inf' end
   if policy == 'null' then return 'null' end
   return number ~= number and 'NaN' or number > 0 and 'Infinity' or '-Infinity'
end

-- The length of a table that is to be an array, and otherwise nil.
local function array_length(value, settings)
   local count, last = 0, 0
   for key in next, value do
      if type(key) ~= 'number' or key < 1 or key % 1 ~= 0 then return nil end
      count, last = count + 1, math.max(last, key)
   end
   local converts, ratio, safe = unpack(settings.encode_sparse_array, 1, 3)
   if ratio == 0 or last <= count * ratio or last <= safe then return last > 0 and last or nil end
   if not converts then raise 'Cannot serialise table: excessively sparse array' end
end

local function encoded(value, settings, depth)
   local kind = type(value)
   if kind == 'string' then return quoted(value) end
   if kind == 'number' then return numeral(value, settings) end
   if kind == 'boolean' then return tostring(value) end
   if value == nil or rawequal(value, null) then return 'null' end
   if kind ~= 'table' then raise('Cannot serialise %s: type not supported', kind) end
   if depth > settings.encode_max_depth[1] then raise('Cannot serialise, excessive nesting (%d)', depth) end
   local length, parts = array_length(value, settings), {}
   for at = 1, length or 0 do parts[at] = encoded(rawget(value, at), settings, depth + 1) end
   if length then return '[' .. table.concat(parts, ',') .. ']' end
   for key, item in next, value do
      if type(key) ~= 'string' and type(key) ~= 'number' then
         raise('Cannot serialise %s: table key must be a number or string', type(key))
      end
      local name = type(key) == 'number' and numeral(key, settings) or key
      parts[#parts + 1] = quoted(name) .. ':' .. encoded(item, settings, depth + 1)
   end
   table.sort(parts) -- so that a program writes the same file each time
   return '{' .. table.concat(parts, ',') .. '}'
end

local SWITCH = {on = true, off = false}

-- A safe module returns nil and a message in place of raising an error.
local function new(is_safe)
   local cjson = {null = null, _NAME = 'cjson', _VERSION = '2.1devel'}
   function cjson.new() return new(is_safe) end
   local settings = {
      encode_sparse_array = {false, 2, 10}, encode_max_depth = {1000}, decode_max_depth = {1000},
      encode_number_precision = {14}, encode_keep_buffer = {true},
      encode_invalid_numbers = {false}, decode_invalid_numbers = {true},
   }
   for name, values in pairs(settings) do
      cjson[name] = function(...)
         for at = 1, #values do
            local value = select(at, ...)
            if SWITCH[value] ~= nil then value = SWITCH[value] end
            if value ~= nil then values[at] = value end
         end
         return unpack(values)
      end
   end

   function cjson.encode(value) return encoded(value, settings, 1) end

   function cjson.decode(text)
      if type(text) ~= 'string' and type(text) ~= 'number' then
         raise("bad argument #1 to 'decode' (string expected, got %s)", type(text))
      end
      return decode(tostring(text), null, settings.decode_invalid_numbers[1], settings.decode_max_depth[1])
   end

   for _, name in ipairs(is_safe and {'encode', 'decode'} or {}) do
      local plain = cjson[name]
      cjson[name] = function(value)
         local succeeded, result = pcall(plain, value)
         if succeeded then return result end
         return nil, result
      end
   end
   return cjson
end

return {plain = new(false), safe = new(true)}
