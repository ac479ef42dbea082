"""`threads` and `tds`."""

import threading

import pytest
from tensorglot.frontends import lua_style as torch
from tensorglot.repl import lua


def test_each_worker_has_a_state_of_its_own(run):
    assert run("""
        local threads = require 'threads'
        torch.manualSeed(1)
        local expected = torch.random()
        torch.manualSeed(1)
        local function prepare(id)
           local Loader = torch.class 'Loader'
           function Loader:__init() self.id = id end
           loader = _G.Loader()
           torch.manualSeed(100)
           torch.setdefaulttensortype 'torch.FloatTensor'
           torch.setnumthreads(7)
        end
        local _, first = threads.Threads(2, prepare, function()
           return loader.id, __threadid, torch.random()
        end)
        local _, second = threads(1, prepare, function() return torch.Tensor():type(), torch.random() end)
        return first[1][1], first[2][2], first[1][3] == first[2][3], second[1][1],
           second[1][2] == first[1][3], loader,
           torch.Tensor():type(), torch.random() == expected, torch.getnumthreads() ~= 7
    """) == [1, 2, True, "torch.FloatTensor", True, None, "torch.DoubleTensor", True, True]


@pytest.mark.parametrize(("name", "expected"), [("serialize", [0, 0, 0]), ("sharedserialize", [21, 6, 6])])
def test_what_is_shared(run, name, expected):
    assert (
        run(f"""
        local threads, tds, nn = require 'threads', require 'tds', require 'nn'
        threads.serialization 'threads.{name}'
        local pool, x, sum = threads.Threads(2), torch.zeros(6), 0
        local seen, count = tds.Hash(), tds.AtomicCounter()
        local rows, format = {{x:view(6, 1)}}, xlua.formatTime
        for i = 1, 6 do
           pool:addjob(function(a, b, c)
              rows[1][i]:fill(i)
              seen[i] = format(i)
              count:inc()
              return b, nn.Identity():forward(c), a
           end, function(b, c, a) sum = sum + a * c[1] end, i, nil, torch.ones(1))
        end
        assert(pool:hasjob())
        pool:terminate()
        assert(sum == 21 and not pool:isrunning())
        return x:sum(), #seen, count:get()
    """)
        == expected
    )


def test_errors_reach_the_owner_and_leave_the_pool_working(run):
    failure, result, unsent = run("""
        pool = require('threads').Threads(2)
        pool:specific(true)
        pool:addjob(2, function() error 'broken' end)
        local _, failure = pcall(pool.synchronize, pool)
        pool:addjob(1, function() return __threadid end, function(id) result = id end)
        pool:dojob()
        return failure, result, (select(2, pcall(pool.addjob, pool, 1, function() end, nil, io.stdout)))
    """)
    assert "[thread 2 callback]" in failure and "broken" in failure and result == 1 and "userdata" in unsent
    with pytest.raises(lua.LuaError, match="there is no job"):
        run("pool:dojob()")
    with pytest.raises(SystemExit, match="3"):
        run("pool:addjob(1, function() os.exit(3) end) pool:synchronize()")


def test_workers_run_at_the_same_time(run):
    assert run("""
        local threads = require 'threads'
        local pool, mutex, ready, order = threads.Threads(1), threads.Mutex(), threads.Condition(), {}
        local ids, doubled = {mutex:id(), ready:id()}, threads.safe(function(x) return 2 * x end)
        mutex:lock()
        pool:addjob(function()
           local held = threads.Mutex(ids[1])
           held:lock()
           threads.Condition(ids[2]):signal()
           held:unlock()
           return doubled(4)
        end, function(x) order[2] = x end)
        ready:wait(mutex)
        order[1] = 'woken'
        pool:synchronize()
        return order
    """) == ["woken", 8]


def test_a_script_waits_for_its_jobs_and_a_dropped_pool_ends(session, tmp_path, capsys):
    before = set(threading.enumerate())
    (tmp_path / "part.lua").write_text("return 'found'")
    (tmp_path / "main.lua").write_text(
        "require('threads').Threads(1):addjob(function() return require 'part' end, print)"
    )
    assert session.run_file(tmp_path / "main.lua") == 0 and capsys.readouterr().out == "found\n"
    session.evaluate("collectgarbage();")
    for worker in set(threading.enumerate()) - before:
        worker.join(30)
        assert not worker.is_alive()


def test_tds(run):
    assert run("""
        local tds = require 'tds'
        local v, h = tds.Vec {3, 1, {a = 2}}, tds.Hash {size = 1, [1] = 'one', [true] = 'yes'}
        v:insert(1, 'first'); v:insert(torch.ones(2)); v:remove(2); v[6] = false; h.size = nil
        torch.save('both.t7', {v, h})
        v, h = unpack(torch.load 'both.t7')
        local kinds, sorted = {}, tds.Vec(2, 3, 1)
        for at, item in ipairs(v) do kinds[at] = torch.type(item) end
        for key in pairs(h) do kinds[#kinds + 1] = key == true and h[key] or nil end
        sorted:sort(function(a, b) return a > b end)
        return table.concat(kinds, ' '), v[3].a, #h, h[1], sorted:concat ',', (pcall(v.insert, v, {}))
    """) == ["string number tds.Hash torch.DoubleTensor nil boolean yes", 2, 2, "one", "3,2,1", False]
    assert torch.load("both.t7")[0][:3] == ["first", 1, {"a": 2}]
