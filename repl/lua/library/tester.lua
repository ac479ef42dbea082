-- `torch.Tester` and `torch.TestSuite`. A failed check is recorded, and its test goes on.
local bridge = ...
local raise, comparing = bridge.raise, bridge.load 'comparing'

local TestSuite = torch.class 'torch.TestSuite'

function TestSuite:__init() rawset(self, '__tests', {}) end

function TestSuite:__index__(name)
   local test = rawget(self, '__tests') and self.__tests[name]
   return test, test ~= nil
end

function TestSuite:__newindex__(name, test)
   if test ~= nil and self.__tests[name] ~= nil then raise('Test %s is already defined.', tostring(name)) end
   self.__tests[name] = test
   return true
end

local Tester = torch.class 'torch.Tester'
local FIXTURES = {_setUp = true, _tearDown = true}
local WIDTH = 80

function Tester:__init()
   self.tests, self.disabledTests, self.errors, self.warnings = {}, {}, {}, {}
   self.countasserts = 0
   self._assertTensorEqIgnoresDims = true
end

function Tester:setEarlyAbort(is_on) self.earlyAbort = is_on end
function Tester:setRethrowErrors(is_on) self.rethrow = is_on end
function Tester:setSummaryOnly(is_on) self.summaryOnly = is_on end

-- Recording

local function note(self, list, message)
   list[#list + 1] = ('%s\n%s\n%s'):format(self._currentTestName or '', message, bridge.traceback())
end

local function warn(self, message) note(self, self.warnings, message) end

function Tester:_success()
   self.countasserts = self.countasserts + 1
   return true
end

function Tester:_failure(message)
   self.countasserts = self.countasserts + 1
   self._failures = (self._failures or 0) + 1
   if self.rethrow then raise(message) end
   note(self, self.errors, message)
   return false
end

-- Every check ends here, and totem's subclass relies on that.
function Tester:_assert_sub(condition, message)
   if condition then return self:_success() end
   return self:_failure(message)
end

local function verdict(self, violation, message)
   return self:_assert_sub(not violation, violation and (message and message .. '\n' .. violation or violation))
end

-- The message, and the tolerance if the check takes one, given in either order.
local function options(tolerance, ...)
   local message, given
   for at = 1, select('#', ...) do
      local value = select(at, ...)
      if type(value) == 'string' and not message then
         message = value
      elseif type(value) == 'number' and tolerance and not given then
         if value < 0 then raise 'the tolerance cannot be negative' end
         given = value
      elseif value ~= nil then
         raise('Unexpected arguments: this check takes %sa message', tolerance and 'a tolerance and ' or '')
      end
   end
   return message, given or tolerance
end

-- Checks

function Tester:assert(condition, ...)
   if condition and condition ~= true then warn(self, 'assert should only be used for booleans') end
   local violation = not condition and 'BOOL violation: the condition is ' .. tostring(condition)
   return verdict(self, violation, options(nil, ...))
end

for name, relation in pairs {
   lt = {'<', function(a, b) return a < b end},
   le = {'<=', function(a, b) return a <= b end},
   gt = {'>', function(a, b) return a > b end},
   ge = {'>=', function(a, b) return a >= b end},
   eq = {'==', function(a, b) return a == b end},
   ne = {'~=', function(a, b) return a ~= b end},
} do
   local symbol, holds = unpack(relation)
   Tester['assert' .. name] = function(self, a, b, ...)
      if name == 'ne' and type(a) == type(b) and (type(a) == 'table' or type(a) == 'userdata') then
         warn(self, 'assertne should only be used to compare basic values; ne compares contents')
      end
      local violation = not holds(a, b)
         and ('%s(%s) violation: a=%s, b=%s'):format(name:upper(), symbol, tostring(a), tostring(b))
      return verdict(self, violation, options(nil, ...))
   end
end

-- Define a check of contents, and its negation.
local function content_checks(name, default_tolerance, difference)
   for suffix, wants_equal in pairs {Eq = true, Ne = false} do
      Tester['assert' .. name .. suffix] = function(self, a, b, ...)
         local message, tolerance = options(default_tolerance, ...)
         local violation = difference(self, a, b, tolerance)
         if not wants_equal then
            violation = not violation and 'they are equal, with tolerance=' .. tolerance
         end
         return verdict(self, violation and ('%s%s violation: %s'):format(name, suffix, violation), message)
      end
   end
end

local function any_difference(_, a, b, tolerance) return comparing.values(a, b, tolerance) end

content_checks('General', 0, any_difference)
content_checks('Table', 0, any_difference)
content_checks('Tensor', 1e-16, function(self, a, b, tolerance)
   if not torch.isTensor(a) then raise 'First argument should be a Tensor' end
   if not torch.isTensor(b) then raise 'Second argument should be a Tensor' end
   if self._assertTensorEqIgnoresDims and a:nElement() == b:nElement() and not a:isSize(b:size()) then
      warn(self, 'the tensors have as many elements but different dimensions; eq tells them apart')
   end
   return comparing.tensors(a, b, tolerance, self._assertTensorEqIgnoresDims)
end)
Tester.eq, Tester.ne = Tester.assertGeneralEq, Tester.assertGeneralNe

function Tester:assertalmosteq(a, b, ...)
   local message, tolerance = options(1e-16, ...)
   local violation = comparing.values(a, b, tolerance)
   return verdict(self, violation and 'ALMOST_EQ(==) violation: ' .. violation, message)
end

function Tester:assertErrorObj(callee, is_expected, ...)
   local succeeded, failure = pcall(callee)
   local violation = succeeded and 'there was no error'
      or not is_expected(failure) and 'err=' .. tostring(failure)
   return verdict(self, violation and 'ERROR violation: ' .. violation, options(nil, ...))
end

function Tester:assertError(callee, ...)
   return self:assertErrorObj(callee, function() return true end, ...)
end

function Tester:assertErrorMsg(callee, expected, ...)
   return self:assertErrorObj(callee, function(failure) return failure == expected end, ...)
end

function Tester:assertErrorPattern(callee, pattern, ...)
   return self:assertErrorObj(callee, function(failure) return tostring(failure):find(pattern) end, ...)
end

function Tester:assertNoError(callee, ...)
   local succeeded, failure = pcall(callee)
   return verdict(self, not succeeded and 'ERROR violation: err=' .. tostring(failure), options(nil, ...))
end

-- Choosing tests

function Tester:add(test, name)
   if type(test) == 'table' then
      local suite = rawget(test, '__tests')
      if not suite then warn(self, 'use TestSuite rather than plain lua table, to catch duplicate names') end
      for key, each in pairs(suite or test) do
         if type(each) == 'table' then raise 'Nested sets of tests are not supported' end
         self:add(each, key)
      end
   elseif type(test) ~= 'function' then
      raise('a test is a function, not a %s', type(test))
   elseif FIXTURES[name] then
      if self[name] then raise('Only one %s function is allowed', name) end
      self[name] = test
   else
      name = tostring(name or 'unknown')
      if self.tests[name] then raise('Test %s is already defined.', name) end
      self.tests[name] = test
   end
   return self
end

local function as_list(names) return type(names) == 'table' and names or {names} end

function Tester:disable(names)
   for _, name in ipairs(as_list(names)) do
      if not self.tests[name] then raise('there is no test called %s', name) end
      self.disabledTests[name] = true
   end
   return self
end

local function chosen(self, patterns)
   local names, is_chosen = {}, {}
   for _, pattern in ipairs(as_list(patterns or '')) do
      local is_used = patterns == nil
      for name in pairs(self.tests) do
         if name == pattern or name:find(pattern) then is_chosen[name], is_used = true, true end
      end
      if not is_used then raise('no test matches %s', pattern) end
   end
   for name in pairs(is_chosen) do names[#names + 1] = name end
   table.sort(names)
   return names
end

-- Running

local function run_test(self, name)
   if self.disabledTests[name] then return 'SKIP' end
   self._currentTestName, self._failures = name, 0
   if self._setUp then self._setUp(name) end
   local succeeded = true
   if self.rethrow then
      self.tests[name]()
   else
      local stack
      local function remember(failure)
         bridge.note_stack(failure)
         stack = bridge.noted_stack()
         return failure
      end
      local failure
      succeeded, failure = xpcall(self.tests[name], remember)
      if not succeeded then
         table.insert(self.errors, ('%s\n%s\n%s'):format(name, tostring(failure), stack or ''))
      end
   end
   if self._tearDown then self._tearDown(name) end
   return not succeeded and 'ERROR' or self._failures > 0 and 'FAIL' or 'PASS'
end

local function counted(count, noun) return ('%d %s%s'):format(count, noun, count == 1 and '' or 's') end

local function report(self, total, tally)
   io.write(table.concat {
      'Completed ', counted(self.countasserts, 'assert'), ' in ', counted(total, 'test'),
      ' with ', counted(tally.FAIL, 'failure'), ' and ', counted(tally.ERROR, 'error'),
      #self.warnings > 0 and ' and ' .. counted(#self.warnings, 'warning') or '',
      tally.SKIP > 0 and ' and ' .. tally.SKIP .. ' disabled' or '', '\n',
   })
   if self.summaryOnly or #self.errors + #self.warnings == 0 then return end
   local rule = ('-'):rep(WIDTH) .. '\n'
   for _, list in ipairs {self.errors, self.warnings} do
      for _, entry in ipairs(list) do io.write(rule .. entry .. '\n') end
   end
   io.write(rule)
end

function Tester:run(patterns)
   local names, tally = chosen(self, patterns), {PASS = 0, FAIL = 0, ERROR = 0, SKIP = 0}
   self.errors, self.countasserts = {}, 0
   io.write('Running ' .. counted(#names, 'test') .. '\n')
   for at, name in ipairs(names) do
      local label = ('%' .. #tostring(#names) .. 'd/%d %s '):format(at, #names, name)
      io.write(label .. ('.'):rep(WIDTH - 7 - #label))
      local status = run_test(self, name)
      tally[status] = tally[status] + 1
      io.write(' [' .. status .. ']\n')
      if self.earlyAbort and #self.errors > 0 then break end
   end
   report(self, #names, tally)
   if #self.errors > 0 then raise 'An error was found while running tests!' end
   return 0
end
