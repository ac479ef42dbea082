-- A value as `th` prints it: a table shows its contents, with the tensors in it as their sizes.
local bridge = ...

bridge.print_depth = bridge.print_depth or 5

local function is_shown_by_contents(value)
   local class = type(value) == 'table' and debug.getmetatable(value)
   if not class then return type(value) == 'table' end
   if bridge.typename(value) then
      return not class.__tostring__ and rawget(class, '__tostring') == bridge.class_tostring
   end
   return not rawget(class, '__tostring')
end

local function in_order(a, b)
   if type(a) ~= type(b) then return type(a) < type(b) end
   if type(a) == 'number' or type(a) == 'string' then return a < b end
   return bridge.identity(a) < bridge.identity(b)
end

-- Keys, strings and class names may be any text from a file.
local function escaped(text)
   return text:find '[^ -~]' and bridge.host.escaped(text) or text
end

local function summary(value)
   if type(value) == 'string' then return '"' .. escaped(value) .. '"' end
   local kind = (bridge.typename(value) or ''):match '^torch%.(%a+)$'
   if kind and kind:find 'Storage$' then return ('%s - size: %d'):format(kind, #value) end
   if not (kind and kind:find 'Tensor$') then return tostring(value) end
   if value:dim() == 0 then return kind .. ' - empty' end
   return kind .. ' - size: ' .. table.concat(value:size():totable(), 'x')
end

local function contents(source, indent, depth, open)
   if next(source) == nil then return '{}' end
   if open[source] or depth > bridge.print_depth then return '{...}' end
   open[source] = true
   local keys, lines, inner = {}, {'{'}, indent .. '  '
   for key in next, source do keys[#keys + 1] = key end
   table.sort(keys, in_order)
   for _, key in ipairs(keys) do
      local value = rawget(source, key)
      local text
      if is_shown_by_contents(value) then
         text = contents(value, inner .. '  ', depth + 1, open)
         if text:find '\n' then text = '\n' .. inner .. '  ' .. text end
      else
         text = summary(value):gsub('\n', '\n' .. inner)
      end
      local label = type(key) == 'string' and escaped(key) or summary(key):match '[^\n]*'
      lines[#lines + 1] = inner .. label .. ' :' .. (text:find '^\n' and '' or ' ') .. text
   end
   open[source] = nil
   return table.concat(lines, '\n') .. '\n' .. indent .. '}'
end

return function(value)
   if not is_shown_by_contents(value) then return tostring(value) end
   local name = bridge.typename(value) and escaped(bridge.typename(value))
   local is_module = name and debug.getmetatable(value).updateOutput
   return is_module and name or (name and name .. '\n' or '') .. contents(value, '', 1, {})
end
