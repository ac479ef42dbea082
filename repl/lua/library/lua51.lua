-- What LuaJIT's library has beyond that of Lua 5.1.
local bridge = ...
local plain_pcall, raise, select, type = bridge.plain_pcall, bridge.raise, select, type

-- The results of a function that we stand in for, or its error at the script's line.
local function reported(name, succeeded, ...)
   if succeeded then return ... end
   if type(...) ~= 'string' or (...):find ':%d+: ' then error((...), 0) end
   raise(((...):gsub("'%?'", "'" .. name .. "'")))
end

-- Strings

local plain_format, plain_rep = string.format, string.rep

function string.format(template, ...)
   local values = table.pack(...)
   for at = 1, values.n do
      if type(values[at]) ~= 'number' then values[at] = tostring(values[at]) end
   end
   return reported('format', plain_pcall(plain_format, template, unpack(values, 1, values.n)))
end

function string.rep(text, count, separator)
   local repeated = reported('rep', plain_pcall(plain_rep, separator and text .. separator or text, count))
   return separator and repeated:sub(1, -#tostring(separator) - 1) or repeated
end

local find, sub = string.find, string.sub
local CLASSES = {['%g'] = '!-~', ['%G'] = '%z\1- \127-\255'}

-- A pattern with %g and %G spelt out.
local function spelt_out(pattern)
   local pieces, at, set = {}, 1, nil -- where the items of the set that we are in start
   while at <= #pattern do
      local first = sub(pattern, at, at)
      local item = sub(pattern, at, first == '%' and at + 1 or at)
      if item == '%b' and not set then item = sub(pattern, at, at + 3) end
      local class = CLASSES[item]
      pieces[#pieces + 1] = class and (set and class or '[' .. class .. ']') or item
      if item == '[' and not set then
         set = at + (sub(pattern, at + 1, at + 1) == '^' and 2 or 1)
      elseif item == ']' and set and at > set then
         set = nil
      end
      at = at + #item
   end
   return table.concat(pieces)
end

for _, name in ipairs {'find', 'match', 'gmatch', 'gsub'} do
   local plain = string[name]
   string[name] = function(text, pattern, ...)
      if type(text) ~= 'string' or type(pattern) ~= 'string' then
         return reported(name, plain_pcall(plain, text, pattern, ...))
      end
      if find(pattern, '%%[gG]') and not (name == 'find' and ({...})[2]) then pattern = spelt_out(pattern) end
      return plain(text, pattern, ...)
   end
end

-- Numbers and tables

local natural_log = math.log
function math.log(x, base)
   local logarithm = reported('log', plain_pcall(natural_log, x))
   if base ~= 2 then return base and logarithm / natural_log(base) or logarithm end
   local fraction, exponent = math.frexp(x)
   return fraction == 0.5 and exponent - 1 or logarithm / natural_log(2)
end

function table.move(source, first, last, to, target)
   target = target or source
   local is_backward = target == source and to > first
   for step = 0, last - first do
      local offset = is_backward and last - first - step or step
      target[to + offset] = source[first + offset]
   end
   return target
end

for name, each in pairs {
   new = function() return {} end,
   clear = function(target) for key in next, target do target[key] = nil end end,
} do
   package.preload['table.' .. name] = function() table[name] = each return each end
end

function coroutine.isyieldable() return not select(2, coroutine.running()) end

bit = bridge.load 'bit'
package.loaded.bit = bit

-- Files

local file_methods = getmetatable(io.stdout).__index
local plain_read = file_methods.read

local function read_one(file, format)
   if type(format) == 'string' then format = format:gsub('^%*?', '*') end
   if format ~= '*L' then return plain_read(file, format) end
   local bytes = {}
   repeat
      local byte = plain_read(file, 1)
      bytes[#bytes + 1] = byte
   until byte == nil or byte == '\n'
   return bytes[1] and table.concat(bytes)
end

local function read(file, format, ...)
   if select('#', ...) == 0 then return read_one(file, format or '*l') end
   local value = read_one(file, format)
   if value then return value, read(file, ...) end
   return nil
end

function file_methods.read(file, ...) return reported('read', plain_pcall(read, file, ...)) end
function io.read(...) return io.input():read(...) end

local function lines(file, closes, ...)
   local formats = {...}
   local function unless_ended(first, ...)
      if first == nil and closes then file:close() end
      return first, ...
   end
   return function() return unless_ended(file:read(unpack(formats))) end
end

function file_methods.lines(file, ...) return lines(file, false, ...) end

function io.lines(name, ...)
   if name == nil then return lines(io.input(), false, ...) end
   local file, message = io.open(name)
   return lines(file or raise("bad argument #1 to 'lines' (%s)", message), true, ...)
end

function package.searchpath(name, templates, dot, slash)
   local tried = {}
   if dot ~= '' then name = name:gsub((dot or '.'):gsub('%p', '%%%0'), slash or '/') end
   for template in templates:gmatch '[^;]+' do
      local path = template:gsub('%?', function() return name end)
      local file = io.open(path)
      if file then return file:close() and path end
      tried[#tried + 1] = ("\n\tno file '%s'"):format(path)
   end
   return nil, table.concat(tried)
end
