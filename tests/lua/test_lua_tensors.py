"""Tensors, errors and memory as a Lua script meets them."""

import gc
import weakref

import numpy as np
import pytest
from tensorglot.frontends import lua_style as torch
from tensorglot.repl import lua


def test_a_tensor_is_userdata_with_one_identity(run):
    assert run("""
        local x = torch.ones(2, 3)
        local keyed = {[x] = 'found'}
        return type(x), keyed[x:mul(2):double()], x == x:view(2, 3), x:storage() == x:t():storage(),
           torch.pointer(x:storage()) == torch.pointer(x[2]:storage()), (#x)[2], #x:storage()
    """) == ["userdata", "found", False, True, True, 3, 6]


def test_numbers_are_read_as_lua_reads_them(run):
    assert run("""
        local x = torch.range(1, 7)
        local zero = torch.Tensor(1):fill(-1 / math.huge)
        return torch.Tensor(7 / 2):size(1), x[2.9], x:narrow(1, 1.5, 2.5):sum(), torch.Tensor{'1.5', 2}:sum(),
           1 / zero:cinv()[1] == 0 and zero[1], torch.Tensor{2 ^ 70}[1]
    """) == [3, 2, 3, 3.5, -np.inf, 2.0**70]
    with pytest.raises(torch.Error):
        torch.Tensor(3.5)


def test_spare_arguments_are_dropped_only_where_torch7_drops_them(run):
    assert run("local x = torch.ones(2, 3) return x:dim(1), x:t(1, 2):size(1), (pcall(x.sum, x, 1, 1))") == [
        2,
        3,
        False,
    ]


def test_a_last_nil_is_no_argument_and_a_spare_one_is_ignored(run):
    assert run("""
        local x = torch.ones(2, 5)
        return x:size():size(1), x:size(2, 'spare'), x:view(10, nil):dim(), torch.Tensor(nil):dim(),
           torch.getnumthreads(1) > 0, x:storage():fill(2, 3)[1]
    """) == [2, 5, 1, 0, True, 2]


@pytest.mark.parametrize(
    ("expression", "expected"),
    [
        ("x['2'][1]", 3),
        ("(function() x[1]['2'] = '7' return x[1][2] end)()", 7),
        ("torch.zeros(1, '3'):size(2) + torch.range(1, '2'):sum()", 6),
        ("#torch.split(x, '1')", 2),
        ("require('nn').Linear('2', 3).weight:size(2)", 2),
        ("x:new(5, 5):isSetTo(x) and torch.Tensor():set(x, 1):isSetTo(x)", True),
        ("torch.Tensor({1}, 9):size(1) + #torch.LongStorage({1}, 9)", 2),
        ("x:resize():dim()", 0),
        ("torch.Tensor():storage() or torch.Tensor(torch.Storage()):storage():size()", 0),
        ("torch.ShortStorage.elementSize() + torch.FloatTensor.elementSize()", 6),
        ("x.torch.add(x, 1):sum()", 14),
    ],
)
def test_idioms_that_torch7_accepts(run, expression, expected):
    assert run(f"local x = torch.Tensor {{{{1, 2}}, {{3, 4}}}} return {expression}") == expected


def test_a_function_is_applied_in_order_to_any_layout(run):
    assert run("""
        local function count(x) local n = 0 return x:apply(function() n = n + 1 return n end) end
        local x, y = count(torch.ByteTensor(2, 2)), count(torch.ByteTensor(2, 2):t())
        local z = torch.LongTensor{1, 2}
        z:map2(z * 2, z * 3, function(a, b, c) return a == 2 and a + b + c or nil end)
        local grown = torch.ones(3)
        grown:apply(function() grown:resize(10 ^ 5) collectgarbage() return 2 end)
        return x:equal(y), x:map(y, function(a, b) return a * b end)[2][2], z[1], z[2]
    """) == [True, 16, 1, 12]


def test_long_tables_cross_both_ways(run):
    assert run("""
        local numbers = {}
        for i = 1, 20001 do numbers[i] = i end
        local x = torch.Tensor(numbers)
        return x:sum(), x:totable()[20001], #x:split(1), torch.cat(x:split(2)):equal(x)
    """) == [20001 * 10001, 20001, 20001, True]


def test_functions_fill_a_given_table(run):
    assert run("local t = {1, 2, 3, 4} return torch.split(t, torch.ones(4), 2) == t, #t") == [True, 2]


def test_every_byte_crosses(run):
    assert run("""
        local text = ''
        for byte = 0, 255 do text = text .. string.char(byte) end
        return torch.ByteStorage():string(text):string() == text,
           torch.deserialize(torch.serialize(text)) == text
    """) == [True, True]


def test_a_class_of_tensor_can_be_patched(run):
    assert run("""
        function torch.FloatTensor:twice() return self * 2 end
        function torch.FloatTensor.__pow__(x, n) return torch.pow(x, n) end
        return (torch.FloatTensor{3}:twice() ^ 2)[1], torch.Tensor().twice
    """) == [36, None]


def test_the_default_type_is_followed(run):
    assert run("""
        torch.setdefaulttensortype 'torch.FloatTensor'
        return torch.Tensor == torch.FloatTensor, torch.type(torch.Storage()), torch.ones(1):type()
    """) == [True, "torch.FloatStorage", "torch.FloatTensor"]
    torch.setdefaulttensortype("torch.DoubleTensor")
    assert run("return torch.Tensor():type()") == "torch.DoubleTensor"


def test_a_pointer_reaches_the_elements_on_luajit(run, runtime):
    source = "local x = torch.zeros(2, 2) x[2]:data()[1] = 5 return x[2][2]"
    if runtime == "Lua 5.1":
        with pytest.raises(lua.LuaError, match="needs LuaJIT"):
            run(source)
    else:
        assert run(source) == 5


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("torch.ones(2):narrow(3, 1, 1)", "narrow: dimension 3 out of range"),
        ("local x = torch.ones(2)[0]", "indices start at 1"),
        ("torch.ones(2).name = 1", "torch.DoubleTensor has no field name"),
        ("local x = torch.ones(2) .. 'a'", "has no concat operator"),
        ("local t = {} t[1] = t torch.Tensor(t)", "contains itself"),
        ("torch.Tensor{{1}, {a = 1}}", "Tensor"),
        ("torch.ones(2):apply(function() return {} end)", "must return a number"),
        ("torch.ones(2).THNN.Abs_updateOutput()", "THNN cannot run"),
        ("torch.add(nil, true, 'a', {}, print)", "invalid arguments: nil boolean string table function"),
        ("torch.load()", "expected a path, but got nil"),
        ("torch.MemoryFile().clearError({})", "clearError: invalid arguments: table"),
        ("torch.ones(2).dim()", "dim: invalid arguments: none"),
    ],
)
def test_an_error_is_a_string_with_the_line(run, source, message):
    failure = run(f"return select(2, pcall(function()\n\n{source} end))")
    assert failure.startswith("stdin:3: ") and message in failure


def test_a_callbacks_error_value_survives_python(run):
    assert run("""
        local thrown = {}
        local ok, caught = pcall(torch.Tensor.apply, torch.ones(2), function() error(thrown) end)
        return ok, caught == thrown
    """) == [False, True]


def test_coroutines_use_tensors_and_callbacks(run):
    source = """
        require 'nn'
        local total = 0
        for round = 1, 50 do
           local batches = coroutine.wrap(function()
              local net = nn.CAddTable()
              for i = 1, 3 do
                 local x = torch.Tensor{i}:apply(function(v) return 2 * v end)
                 coroutine.yield(net:forward{x, x})
              end
           end)
           for x in batches do total = total + x[1] end
           collectgarbage()
        end
        return total
    """
    assert run(source) == 50 * 24


@pytest.mark.parametrize(
    "making",
    [
        "torch.ones(2 ^ 19)",
        "torch.Tensor():resize(2 ^ 19)",
        "big:clone():storage()",
        "torch.MemoryFile():binary():writeObject(big)",
    ],
)
def test_large_temporaries_are_freed_without_being_asked(session, making):
    """Each is 4 MB, and Lua's own collector is off."""

    def alive():  # by type, since `isinstance` fails on other tests' dead weak proxies
        return sum(issubclass(type(each), torch.Tensor | torch.Storage) for each in gc.get_objects())

    before = alive()
    session.evaluate(
        f"big = torch.ones(2 ^ 19) collectgarbage 'stop' for i = 1, 100 do local x = {making} end"
    )
    assert alive() - before < 40


def test_a_cycle_through_a_module_is_freed(session):
    x = torch.ones(2)
    session.evaluate("""
        require 'nn'
        function keep(x)
           local net = nn.Sequential():add(nn.Tanh())
           net.kept, net.modules[1].owner = x, net
           net:backward(x, net:forward(x))
        end
    """)
    session.variables()["keep"](x)
    session.evaluate("collectgarbage() collectgarbage() collectgarbage()")
    x = weakref.ref(x)
    assert x() is None
