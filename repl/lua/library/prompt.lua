-- Running a script or a line for the session, and what an editor asks about unfinished code.
local bridge = ...
local prompt = {}
local loadstring, plain_xpcall = bridge.compile, bridge.plain_xpcall

-- Returns the report of an error, or nil.
function prompt.run(callee, ...)
   local arguments = {...}
   bridge.follow_default_type()
   local succeeded, failure = plain_xpcall(function() return callee(unpack(arguments)) end, bridge.note_stack)
   bridge.flush_files()
   if succeeded then return nil end
   local message = bridge.load('penlight').advise(bridge.load 'printing'(failure))
   return bridge.noted_stack() == '' and message or message .. '\n' .. bridge.noted_stack()
end

-- Set up `arg` and the search path for a script, or for none if `path` is empty.
function prompt.enter(path, ...)
   local folder = bridge.host.absolute(bridge.load('paths').dirname(path))
   package.path = ('%s/?.lua;%s/?/init.lua;%s;./?.lua;./?/init.lua'):format(folder, folder, package.path)
   _G.arg = {[0] = path, ...} -- in Lua 5.1, a plain `arg` would be this function's own
end

local function compiled(chunk, message) return chunk or error(message, 0) end

function prompt.run_file(path, ...)
   compiled(bridge.compile_file(path))(...)
   if bridge.finish_jobs then bridge.finish_jobs() end -- of `threads`
end

function prompt.run_statement(source) return compiled(loadstring(source, '=(command line)'))() end

local function compile(source)
   source = source:gsub('^%s*=', '')
   local expression = loadstring('return ' .. source, '=stdin')
   if expression then return expression end
   return loadstring(source, '=stdin')
end

function prompt.evaluate(source)
   local chunk = compiled(compile(source))
   local results = table.pack((function() return chunk() end)()) -- so a traceback has no name of ours
   local is_fruitless_call = results.n == 1 and results[1] == nil and source:find '[)}\'"]%s*$'
   if results.n == 0 or is_fruitless_call or source:find ';%s*$' then return end
   for at = 1, results.n do
      if torch.isTensor(results[at]) or torch.isStorage(results[at]) then
         results[at] = tostring(results[at]):gsub('\n+$', at < results.n and '\n' or '')
      end
   end
   print(unpack(results, 1, results.n))
end

function prompt.is_complete(source)
   local chunk, message = compile(source)
   if chunk then return true end
   local _, as_expression = loadstring('return ' .. source)
   local function wants_more(text)
      return text and text:find "'<eof>'$" and not text:find 'unfinished string'
   end
   return not (wants_more(message) or wants_more(as_expression))
end

local KEYWORDS = 'and break do else elseif end false for function if in local nil not or repeat return then '
   .. 'true until while'

-- The tables in which a value's members are, found without running any of the script's code.
local function holders(value)
   local found, seen = {}, {}
   while value ~= nil and not seen[value] do
      seen[value] = true
      if type(value) == 'table' then found[#found + 1] = value end
      local class = debug.getmetatable(value)
      local index = class and rawget(class, '__index')
      value = type(index) == 'table' and index or bridge.typename(value) and class or nil
   end
   return found
end

local function member(value, name)
   for _, holder in ipairs(holders(value)) do
      if rawget(holder, name) ~= nil then return rawget(holder, name) end
   end
end

-- The names that may follow a prefix such as "", "torch." or "model.weight:".
function prompt.names_in(prefix)
   local value, names = _G, {}
   for name in prefix:gmatch '[^.:]+' do value = member(value, name) end
   for _, holder in ipairs(holders(value)) do
      for name, each in next, holder do
         local fits = type(each) == 'function' or not prefix:find ':$'
         if fits and type(name) == 'string' and name:find '^[%a_][%w_]*$' then names[#names + 1] = name end
      end
   end
   for keyword in (prefix == '' and KEYWORDS or ''):gmatch '%a+' do names[#names + 1] = keyword end
   return names
end

-- Visit Python now and then, so that it can act on Ctrl-C. Compiled code would ignore the hook.
function prompt.poll_for_interrupts()
   local function poll()
      if bridge.host.is_aborting() then error('aborted', 0) end
   end
   debug.sethook(poll, '', 100000)
   if jit then return jit.off() end
   for _, name in ipairs {'create', 'wrap'} do -- in Lua 5.1 each coroutine has a hook of its own
      local plain = coroutine[name]
      coroutine[name] = function(body)
         return plain(function(...)
            debug.sethook(poll, '', 100000)
            return body(...)
         end)
      end
   end
end

return prompt
