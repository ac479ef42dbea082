-- The `xlua` package: the facade's, and what is about Lua itself, such as named arguments and globals.
local bridge = ...
local host = bridge.host
local paths = bridge.load 'paths'
local xlua = bridge.import('xlua', {print = print})

string.split = bridge.load('sys').split

-- A list without `length` items from `start`, and those items.
function table.splice(list, start, length)
   start, length = start or 1, length or 1
   local kept, removed = {}, {}
   for at, item in ipairs(list) do
      table.insert(at >= start and at < start + length and removed or kept, item)
   end
   return kept, removed
end

-- A list with one item for each hash. `merge` makes one of two that have the same.
function table.prune(list, hash, merge)
   local kept, places = {}, {}
   for _, item in ipairs(list) do
      local key = hash and hash(item) or item
      local at = places[key] or #kept + 1
      kept[at], places[key] = places[key] and merge and merge(item, kept[at]) or item, at
   end
   return kept
end

-- The value of an expression such as "nn.Linear".
function string.tosymbol(text)
   return assert(loadstring('return ' .. text))() or bridge.raise('symbol "%s" does not exist', text)
end

local parse = xlua.OptionParser.parse

function xlua.OptionParser:parse(options)
   local given = rawget(_G, 'arg') or {}
   self.program = given[0] or 'th'
   return parse(self, options, {unpack(given)})
end

-- From now on, copy what is printed to a file.
function xlua.log(name, appends)
   paths.mkdir(paths.dirname(name))
   local file, write = assert(io.open(name, appends and 'a' or 'w')), host.write
   function host.write(stream, text)
      if stream == 'stdout' then file:write(text):flush() end
      return write(stream, text)
   end
end

-- The globals that a script has set.
local function variables()
   local found = {}
   for name, value in next, _G do
      local is_ours = bridge.is_reserved(name) or rawequal(value, package.loaded['pl.' .. tostring(name)])
      if not is_ours then found[name] = value end
   end
   return found
end

function xlua.who() print(variables()) end

function xlua.clear(name)
   rawset(_G, name, nil)
   collectgarbage()
end

function xlua.clearall()
   for name in pairs(variables()) do rawset(_G, name, nil) end
   collectgarbage()
end

-- Whether `require` would find a package, and its file if it has one.
function xlua.installed(name)
   local file = bridge.find_module(name)
   return (package.loaded[name] or bridge.is_built_in(name) or file) and true or false, file
end

function xlua.usage_module(module, name, description)
   local text = ('PACKAGE:\n%s\n%s'):format(name, description and '\nDESC:\n' .. description or '')
   getmetatable(setmetatable(module, getmetatable(module) or {})).__tostring = function() return text end
   return text
end

function xlua.error(message, domain, usage)
   local prefix = domain and '<' .. domain .. '> ' or ''
   bridge.raise(prefix .. tostring(message) .. (usage and '\n' .. usage or ''))
end

function xlua.trycatch(attempt, recover)
   local succeeded, failure = pcall(attempt)
   if not succeeded then recover(failure) end
end

-- A package, or false and a warning.
function xlua.require(name)
   local succeeded, result = pcall(require, name)
   if not succeeded then print('warning: ' .. tostring(result):match '[^\n]*') end
   return succeeded and result
end

xprint, xerror, xrequire = xlua.print, xlua.error, xlua.require

function xlua.usage(name, description, example, ...)
   local lines = {name .. (description and ': ' .. description or '')}
   for _, parameter in ipairs(... and (...).tabled or {...}) do
      lines[#lines + 1] = type(parameter) == 'table' and ('  %s (%s%s) %s'):format(
         parameter.arg or '', parameter.type or 'any', parameter.req and ', required' or '',
         parameter.help or ''
      ) or nil
   end
   lines[#lines + 1] = example
   return table.concat(lines, '\n')
end

-- Read arguments given in order or as one table of names. Returns them by name, then in order.
function xlua.unpack(given, name, description, ...)
   local parameters, values, first = {...}, {}, given[1]
   local named = #given == 1 and torch.type(first) == 'table' and #first == 0 and first
   for at, parameter in ipairs(parameters) do
      local value = given[at]
      if named then value = named[parameter.arg] end
      if value == nil and parameter.req then
         xlua.error('missing argument: ' .. parameter.arg, nil, xlua.usage(name, description, nil, ...))
      end
      if value == nil then value = parameter.default end
      if value == nil then value = values[parameter.defaulta] end
      values[at], values[parameter.arg] = value, value
   end
   values.usage = setmetatable({}, {
      __tostring = function() return xlua.usage(name, description, nil, unpack(parameters)) end,
   })
   return values, unpack(values, 1, #parameters)
end

function xlua.unpack_class(object, ...)
   for key, value in pairs((xlua.unpack(...))) do
      if type(key) == 'string' and key ~= 'usage' then object[key] = value end
   end
end

dok = {error = xlua.error, usage = xlua.usage, unpack = xlua.unpack, unpack_class = xlua.unpack_class}

return xlua
