-- `torch.CmdLine`: a script's options and arguments, its help text, and a log of what it prints.
local bridge = ...
local CmdLine = torch.class 'torch.CmdLine'

local HELP = {['-h'] = true, ['-help'] = true, ['--help'] = true}

local function name_of(entry) return (entry.key:gsub('^%-+', '')) end

local function sorted_keys(source)
   local keys = {}
   for key in pairs(source) do keys[#keys + 1] = key end
   table.sort(keys, function(a, b) return tostring(a) < tostring(b) end)
   return keys
end

function CmdLine:__init(argseparator, keyseparator)
   self.argseparator, self.keyseparator = argseparator or ',', keyseparator or '='
   self.options, self.arguments, self.helplines = {}, {}, {}
end

function CmdLine:text(line)
   table.insert(self.helplines, line or '')
end

function CmdLine:option(key, default, help, kind)
   if default == nil then bridge.raise('the option %s needs a default value', key) end
   if kind and kind ~= type(default) then
      bridge.raise('the default of the option %s is not a %s', key, kind)
   end
   self.options[key] = {key = key, default = default, help = help, type = type(default)}
   table.insert(self.helplines, self.options[key])
end

function CmdLine:argument(key, help, kind)
   local argument = {key = key, help = help, type = kind}
   table.insert(self.arguments, argument)
   table.insert(self.helplines, argument)
end

function CmdLine:default()
   local values = {}
   for _, option in pairs(self.options) do values[name_of(option)] = option.default end
   return values
end

local function label_of(entry)
   return entry.default == nil and '<' .. name_of(entry) .. '>' or entry.key
end

function CmdLine:help(words)
   local usage, width = {'Usage:', words and words[0]}, 0
   usage[#usage + 1] = '[options]'
   for _, argument in ipairs(self.arguments) do usage[#usage + 1] = label_of(argument) end
   for _, entry in ipairs(self.helplines) do
      width = math.max(width, type(entry) == 'table' and #label_of(entry) or 0)
   end
   local lines = {table.concat(usage, ' ')}
   for at, entry in ipairs(self.helplines) do
      lines[at + 1] = type(entry) ~= 'table' and entry or table.concat {
         '  ', label_of(entry), (' '):rep(width - #label_of(entry)),
         entry.help and ' ' .. entry.help or '',
         entry.default == nil and '' or ' [' .. tostring(entry.default) .. ']',
      }
   end
   io.write(table.concat(lines, '\n'), '\n')
end

function CmdLine:error(message)
   io.stderr:write(message, '\n')
   self:help()
   os.exit(1)
end

local function typed(self, entry, word)
   if word == nil then self:error('missing argument for option ' .. entry.key) end
   if entry.type == nil or entry.type == 'string' then return word end
   return entry.type == 'number' and tonumber(word)
      or self:error(('invalid type for option %s (should be %s)'):format(entry.key, entry.type))
end

function CmdLine:parse(words)
   words = words or arg or {}
   local values, waiting, at = self:default(), {unpack(self.arguments)}, 0
   local function next_word()
      at = at + 1
      return words[at]
   end
   for word in next_word do
      local option = self.options[word]
      if HELP[word] then
         self:help(words)
         os.exit(0)
      elseif option and option.type == 'boolean' then
         values[name_of(option)] = not option.default
      elseif option then
         values[name_of(option)] = typed(self, option, next_word())
      else
         local argument = table.remove(waiting, 1) or self:error('invalid argument: ' .. word)
         values[name_of(argument)] = typed(self, argument, word)
      end
   end
   if waiting[1] then self:error('not enough arguments: ' .. label_of(waiting[1]) .. ' is missing') end
   return values
end

-- A name for a run: the arguments, then the options that differ from their defaults. In `ignore`, true
-- leaves a name out and false keeps it in.
function CmdLine:string(prefix, values, ignore)
   ignore = ignore or {}
   local arguments, options = {}, {}
   local function add(parts, entry)
      local name = name_of(entry)
      local value = values[name]
      if value == nil or ignore[name] or value == entry.default and ignore[name] == nil then return end
      if type(value) == 'boolean' then value = value and 't' or 'f' end
      parts[#parts + 1] = name .. self.keyseparator .. value
   end
   for _, argument in ipairs(self.arguments) do add(arguments, argument) end
   for _, option in pairs(self.options) do add(options, option) end
   table.sort(options)
   for _, option in ipairs(options) do arguments[#arguments + 1] = option end
   table.insert(arguments, 1, prefix or '')
   return table.concat(arguments, self.argseparator)
end

function CmdLine:silent() self.silentio = true end

function CmdLine:addTime(name, format)
   self.dateformat = (format or '%Y-%m-%d %H:%M:%S') .. (name and '[' .. name .. ']: ' or '')
end

local print_to_screen

-- From now on, `print` also writes to a file.
function CmdLine:log(destination, values)
   local file, message = destination, nil
   if io.type(file) ~= 'file' then file, message = io.open(destination, 'w') end
   if not file then bridge.raise('cannot open the log %s', message) end
   print_to_screen = print_to_screen or print
   function print(...)
      if not self.silentio then print_to_screen(...) end
      if self.dateformat then file:write(os.date(self.dateformat), ' ') end
      for at = 1, select('#', ...) do file:write(tostring((select(at, ...))), ' ') end
      file:write('\n'):flush()
   end
   print('[program started on ' .. os.date() .. ']')
   print '[command line arguments]'
   for _, name in ipairs(sorted_keys(values or {})) do print(name, values[name]) end
   print '[----------------------]'
end
