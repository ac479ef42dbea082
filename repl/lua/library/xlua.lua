-- The `xlua` package: a progress bar, named arguments and a few conveniences.
local bridge = ...
local host = bridge.host
local xlua = {print = print}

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

local UNITS = {{'D', 86400000}, {'h', 3600000}, {'m', 60000}, {'s', 1000}, {'ms', 1}}

-- A duration in its two largest units, such as "1h5m".
function xlua.formatTime(seconds)
   local parts, left = {}, math.floor(seconds * 1000)
   for _, unit in ipairs(UNITS) do
      local count = math.floor(left / unit[2])
      if count > 0 and #parts < 2 then parts[#parts + 1] = count .. unit[1] end
      left = left % unit[2]
   end
   return #parts > 0 and table.concat(parts) or '0ms'
end

local bar

-- A terminal shows the bar ten times a second. Anything else gets only the finished line.
function xlua.progress(done, total)
   local now, is_finished, is_terminal = host.clock(), done >= total, torch.isatty(io.stdout)
   if not bar or done < bar.done or total ~= bar.total then
      bar = {started = now, first = done, total = total, drawn = -math.huge}
   elseif bar.done >= total then
      return
   end
   bar.done = done
   if not is_finished and (not is_terminal or now - bar.drawn < 0.1) then return end
   bar.drawn = now
   local step = done > bar.first and (now - bar.started) / (done - bar.first) or 0
   local figures = (' %s/%s  %s: %s | Step: %s'):format(
      done, total, is_finished and 'Tot' or 'ETA',
      xlua.formatTime(is_finished and now - bar.started or step * (total - done)), xlua.formatTime(step)
   )
   local width = math.min(host.columns(), 120) - 1
   local room = math.max(width - 48, 10)
   local filled = is_finished and room or math.floor(room * done / total)
   local line = ' [' .. ('='):rep(filled) .. ('.'):rep(room - filled) .. ']' .. figures
   if is_terminal then line = '\r' .. line .. (' '):rep(width - #line) end
   io.write(line, is_finished and '\n' or '')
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
   return values, unpack(values, 1, #parameters)
end

function xlua.unpack_class(object, ...)
   for key, value in pairs((xlua.unpack(...))) do
      if type(key) == 'string' then object[key] = value end
   end
end

dok = {error = xlua.error, usage = xlua.usage, unpack = xlua.unpack, unpack_class = xlua.unpack_class}

return xlua
