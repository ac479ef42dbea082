-- The `threads` package: pools of workers, each with a Lua state of its own.
local bridge = ...
local raise, half = bridge.raise, bridge.host.python_half 'threads'
local RUNTIME = jit and 'LuaJIT 2.1' or 'Lua 5.1'
local COPYING, SHARING = 'threads.serialize', 'threads.sharedserialize'

require 'tds' -- so that any state can be sent its containers

local threads, Pool = {}, {}
local inner = {package = threads}
Pool.__index = Pool

-- Our packages cannot be written to a file, as Torch7's could, so they pass between states by name.

function inner.name_in_library(value)
   local is_ours = type(value) == 'function' and bridge.is_ours(debug.getinfo(value, 'S').source)
   for name, loaded in next, package.loaded do
      if bridge.is_built_in(name) then
         if rawequal(loaded, value) then return name, nil end
         for key, member in next, is_ours and type(loaded) == 'table' and loaded or {} do
            if rawequal(member, value) then return name, key end
         end
      end
   end
   return nil, nil
end

function inner.from_library(name, key) return key and require(name)[key] or require(name) end
function inner.counter_on(cell) return torch.setmetatable({cell = cell}, 'tds.AtomicCounter') end

for name, shares in pairs {[COPYING] = false, [SHARING] = true} do
   inner[name:match '%a+$'] = {save = function(value) return half.pack(value, shares) end, load = half.unpack}
end

-- A worker

local function run_job(parcel, shares)
   local job = half.unpack(parcel)
   return half.pack(table.pack(job[1](unpack(job, 2, job.n))), shares)
end

local function with_stack(failure) return tostring(failure) .. '\n' .. bridge.traceback() end

function threads._work()
   _G.__threadid, package.path = half.identity()
   local count = 1 -- the kernels' threads belong to the whole process
   function torch.setnumthreads(wanted) count = wanted end
   function torch.getnumthreads() return count end
   for ticket, parcel, shares in half.next_job do
      local succeeded, outcome = xpcall(run_job, with_stack, parcel, shares)
      bridge.flush_files()
      half.finish_job(ticket, succeeded, outcome)
   end
end

-- A pool

local serialization, busy = COPYING, {} -- the pools that have jobs

function Pool.serialization(name)
   if name == nil then return serialization end
   if name ~= COPYING and name ~= SHARING then
      raise("threads: the serialization is '%s' or '%s', not %s", COPYING, SHARING, tostring(name))
   end
   serialization = name
end

-- Each function runs in every worker. Returns the pool, and each worker's results from the last function.
function Pool.new(count, ...)
   count = tonumber(count) or 0
   if count < 1 or count > 1024 then raise 'threads: expected 1 to 1024 threads' end
   collectgarbage() -- which ends the pools that have been dropped
   local pool = setmetatable({N = math.floor(count), endcallbacks = {n = 0}, tickets = 0}, Pool)
   pool.workers, pool.shares = half.start(pool.N, RUNTIME, package.path), serialization == SHARING
   pool.is_specific = true
   local results = {}
   for _, prepare in ipairs(... and {...} or {loadstring ''}) do
      for at = 1, pool.N do
         pool:addjob(at, prepare, function(...) results[at] = {...} end, at)
      end
   end
   pool:specific(false)
   return pool, results
end

function Pool:isrunning() return self.workers ~= nil end

local function workers_of(pool) return pool.workers or raise 'thread system is not running' end

function Pool:specific(is_specific)
   if is_specific == nil then return self.is_specific end
   self:synchronize()
   self.is_specific = is_specific
end

local function queue_for(pool, worker)
   if not pool.is_specific then return 0 end
   return type(worker) == 'number' and worker >= 1 and worker <= pool.N and math.floor(worker)
      or raise 'thread index expected'
end

function Pool:acceptsjob(worker) return half.waiting(workers_of(self), queue_for(self, worker)) < self.N end
function Pool:hasjob() return workers_of(self) and self.endcallbacks.n > 0 end
function Pool.haserror() return false end -- as in Torch7: an error is raised as soon as it is seen

local function add_job(pool, worker, job, on_end, ...)
   if type(job) ~= 'function' then raise 'function callback expected' end
   if on_end ~= nil and type(on_end) ~= 'function' then raise 'function (or nil) endcallback expected' end
   while not pool:acceptsjob(worker) do pool:dojob() end
   local parcel, callbacks = half.pack(table.pack(job, ...), pool.shares), pool.endcallbacks
   pool.tickets, pool.errors, busy[pool] = pool.tickets + 1, false, true
   callbacks[pool.tickets], callbacks.n = on_end, callbacks.n + 1
   half.add_job(pool.workers, queue_for(pool, worker), pool.tickets, parcel, pool.shares)
end

function Pool:addjob(...)
   if self.is_specific then return add_job(self, ...) end
   return add_job(self, nil, ...)
end

-- Wait for a job to end, and call its `on_end`.
function Pool:dojob()
   if not self:hasjob() then raise 'threads: dojob would wait for ever, since there is no job' end
   local ticket, succeeded, outcome, worker = half.next_result(self.workers)
   local callbacks = self.endcallbacks
   local on_end = callbacks[ticket]
   callbacks[ticket], callbacks.n, self.errors = nil, callbacks.n - 1, true
   busy[self] = callbacks.n > 0 or nil
   if not succeeded then raise('[thread %d callback] %s', worker, outcome) end
   if on_end then
      local results = half.unpack(outcome)
      succeeded, outcome = xpcall(on_end, with_stack, unpack(results, 1, results.n))
      if not succeeded then raise('[thread %d endcallback] %s', worker, outcome) end
   end
   self.errors = false
end

function Pool:synchronize()
   while self.workers and self:hasjob() do self:dojob() end
end

function Pool:terminate()
   if not self.workers or self.errors then return end
   self:synchronize()
   half.stop(self.workers)
   self.workers = nil
end

-- As in Torch7, a script that ends waits for its jobs.
function bridge.finish_jobs()
   for pool in pairs(busy) do
      if not pool.errors then pool:synchronize() end
   end
end

local CONSTRUCTOR = {__index = Pool, __newindex = Pool, __call = function(_, ...) return Pool.new(...) end}
threads.Threads = setmetatable({}, CONSTRUCTOR)

-- Single threads, and locks. A number from `id` gives the same lock in any state.

local Thread, Mutex = torch.class('threads.Thread', threads), torch.class('threads.Mutex', threads)
local Condition = torch.class('threads.Condition', threads)

function Thread:__init(source) self.number = half.new_thread(RUNTIME, source) end
function Mutex:__init(number) self.number = number or half.new_lock(false) end
function Condition:__init(number) self.number = number or half.new_lock(true) end

for _, class in ipairs {Thread, Mutex, Condition} do
   function class:id() return self.number end
   function class.free() end -- another state may still hold the number, and a lock is a few bytes
end

function Thread:free() half.join(self.number) end
function Mutex:lock() half.lock(self.number) end
function Mutex:unlock() half.unlock(self.number) end
function Condition:signal() half.signal(self.number) end
function Condition:wait(mutex) half.wait(self.number, mutex.number) end

-- A function that one thread at a time may be in. It is compiled as a script's, so that it can be sent.
threads.safe = assert(loadstring([[
   local body, mutex = ...
   local number = (mutex or require('threads').Mutex()):id()
   return function(...)
      local held = require('threads').Mutex(number)
      held:lock()
      local results = table.pack(pcall(body, ...))
      held:unlock()
      if not results[1] then error(results[2], 0) end
      return unpack(results, 2, results.n)
   end
]], '=threads.safe'))

inner.threads, inner.safe = threads.Threads, threads.safe
setmetatable(threads, CONSTRUCTOR)

return inner
