"""`torch.class` and its relatives, `CmdLine`, `Tester` and `Timer`."""

from pathlib import Path

import pytest
from tensorglot.repl import lua

ANIMALS = """
    zoo = {}
    local Animal = torch.class 'zoo.Animal'
    function Animal:__init(name) self.name = name end
    function Animal:__tostring__() return self.name .. ' says ' .. self:sound() end
    function Animal.__add__(a, b) return tostring(a) .. '+' .. tostring(b) end
    function Animal:__call__(a, b) return a, b end
    local Dog, parent = torch.class('zoo.Dog', 'zoo.Animal')
    function Dog:__init(name) parent.__init(self, name:upper()) end
    function zoo.Dog:sound() return 'woof' end
    dog = zoo.Dog 'rex'
"""


def test_methods_and_operators_are_inherited(run):
    run(ANIMALS)
    assert run("return tostring(dog), 1 + dog, dog(3, 4)") == ["REX says woof", "1+REX says woof", 3, 4]
    assert run("return dog == zoo.Dog.new 'rex', zoo.Animal.sound") == [False, None]


def test_asking_what_a_value_is(run):
    run(ANIMALS)
    assert run("return torch.type(dog), torch.typename {}, torch.type(1), torch.version(dog)") == [
        *("zoo.Dog", None, "number", 1)
    ]
    assert run("""
        local answers = {}
        for i, wanted in ipairs {'zoo.Animal', zoo.Animal, 'zoo%..*', 'Animal', 'zoo.Cat', torch.Tensor} do
           answers[i] = torch.isTypeOf(dog, wanted)
        end
        return answers
    """) == [True, True, True, False, False, False]
    assert run("return torch.type(torch.factory 'zoo.Dog'()), torch.factory 'zoo.Cat'") == ["zoo.Dog", None]


def test_index_handlers_leave_methods_alone(run):
    assert run("""
        local Squares = torch.class 'Squares'
        function Squares:__index__(key) if type(key) == 'number' then return key * key, true end end
        function Squares:__newindex__(key, value) rawset(self, key, -value) return true end
        local Child = torch.class('Child', 'Squares')
        function Child:size() return 7 end
        local squares = _G.Child()
        squares.a = 1
        return squares[3], squares:size(), squares.a
    """) == [9, 7, -1]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("torch.class 'absent.Thing'", "the package absent is not loaded"),
        ("torch.class('Thing', 'Absent')", "its parent Absent is not defined"),
        ("torch.class 'Thing' torch.class 'Thing'", "already defined"),
        ("torch.class 'Thing' local x = -Thing()", "Thing has no unm operator"),
    ],
)
def test_bad_classes(run, source, message):
    with pytest.raises(lua.LuaError, match=f"stdin:1: .*{message}"):
        run(source)


OPTIONS = """
    cmd = torch.CmdLine()
    cmd:text 'Trains.'
    cmd:argument('-data', 'a folder')
    cmd:option('-rate', 0.1, 'the step')
    cmd:option('-cuda', false)
    cmd:option('--name', 'run', 'a label')
"""
HELP = """\
Usage: train.lua [options] <data>
Trains.
  <data> a folder
  -rate  the step [0.1]
  -cuda  [false]
  --name a label [run]
"""


def test_cmdline_parses_names_and_logs(run, capsys):
    run(OPTIONS)
    values = run("opt = cmd:parse {'-rate', '-1e-3', 'mnist', '-cuda'} return opt")
    assert values == {"rate": -0.001, "data": "mnist", "cuda": True, "name": "run"}
    assert run("return cmd:string('x', opt, {rate = true, name = false})") == "x,data=mnist,cuda=t,name=run"
    run("cmd:log('log.txt', {a = 1}) print('shown') cmd:silent() print('hidden', 2)")
    assert Path("log.txt").read_text().endswith("a 1 \n[----------------------] \nshown \nhidden 2 \n")
    assert capsys.readouterr().out.endswith("shown\n")


@pytest.mark.parametrize(
    ("words", "code", "complaint"),
    [
        ("[0] = 'train.lua', '-h'", 0, ""),
        ("'a', '-rate'", 1, "missing argument for option -rate"),
        ("'a', '-rate', 'fast'", 1, "should be number"),
        ("'a', '-ratio'", 1, "invalid argument: -ratio"),
        ("", 1, "<data> is missing"),
    ],
)
def test_cmdline_exits(run, capsys, words, code, complaint):
    with pytest.raises(SystemExit) as exit:
        run(f"{OPTIONS} cmd:parse {{{words}}}")
    output = capsys.readouterr()
    assert exit.value.code == code and complaint in output.err
    assert output.out == (HELP.replace(" train.lua", "") if code else HELP)


@pytest.mark.parametrize(
    ("check", "holds"),
    [
        ("eq({1, {x}}, {1, {x + 0.01}}, 'message', 0.1)", True),
        ("eq({1, {x}}, {1, {x + 0.01}})", False),
        ("eq({a = 1}, {a = 1, b = 2})", False),
        ("eq(x, x:float())", False),
        ("eq(x, x:view(1, 2))", False),
        ("eq(x / 0, x / 0)", True),
        ("eq(x * (0 / 0), x, 1e9)", False),
        ("eq(x:size(), torch.LongStorage {2})", True),
        ("ne(x, x:clone())", False),
        ("assertTensorEq(x, x:view(1, 2))", True),
        ("assertTensorEq(torch.ByteTensor {1}, torch.ByteTensor {2}, 1)", True),
        ("assertalmosteq(1, 1.1, 0.05)", False),
        ("assertlt(0 / 0, 1)", False),
        ("assertge(1, 1)", True),
        ("asserteq(x, x:clone())", False),
        ("assertErrorPattern(function() x:t() end, 't: ')", True),
        ("assertError(function() end)", False),
        ("assertNoError(error)", False),
    ],
)
def test_tester_checks(run, check, holds):
    assert run(f"local x = torch.ones(2) return torch.Tester():{check}") is holds


def test_tester_runs_and_reports(run, capsys):
    with pytest.raises(lua.LuaError, match="An error was found"):
        run("""
            local tester, tests = torch.Tester(), torch.TestSuite()
            function tests._setUp(name) order = (order or '') .. name .. ' ' end
            function tests.good() tester:assert(true) end
            function tests.bad() tester:eq(1, 2, 'one is not two') tester:assert(true) end
            function tests.broken() error 'snapped' end
            function tests.later() end
            assert(not pcall(function() function tests.good() end end))
            tester:add(tests):disable('later'):run()
        """)
    report = capsys.readouterr().out
    assert run("return order") == "bad broken good "
    assert "Completed 3 asserts in 4 tests with 1 failure and 1 error and 1 disabled" in report
    for part in ("[PASS]", "[SKIP]", "one is not two", "stdin:5:", "stdin:6: snapped"):
        assert part in report


def test_a_timer_counts_only_while_it_runs(run):
    assert run("""
        local timer = torch.Timer()
        sys.sleep(0.01)
        local stopped = timer:stop():time().real
        sys.sleep(0.01)
        return stopped >= 0.009, timer:time().real == stopped, timer:reset():time().user
    """) == [True, True, 0]
