"""`apply`, `map` and `map2` give the same result whether or not the function is compiled."""

import math
import types

import numpy as np
import pytest
from tensorglot.core.torch7 import applying
from tensorglot.core.torch7.applying import compiling, tracing
from tensorglot.frontends import lua_style as torch

SETTINGS = types.SimpleNamespace(scale=3, table={"shift": [0.5]})
REALS = [*np.random.default_rng(0).normal(0, 3, 500).tolist(), 0.0, -0.0, 2.5, -1.5, 1.0, math.nan]
WHOLES = list(range(-60, 60))
calls = 0


def helper(v, power=2):
    return v**power


def horner(v):
    total = 0
    for coefficient in (1, -2.5, 3):
        total = total * v + coefficient
    return total


def refuses_large(v):
    if v > 5:
        raise ValueError(v)
    return v + 1


@pytest.fixture
def run(monkeypatch):
    """Call with compiling forced on or off. Returns the exception's type, and how far compiled code got."""
    starts, interpret = [], applying._interpret
    monkeypatch.setattr(compiling, "_WORTH_COMPILING", 0)
    monkeypatch.setattr(applying, "_interpret", lambda *given: (starts.append(given[-1]), interpret(*given)))

    def call(is_compiled, method, *arguments):
        monkeypatch.setattr(applying, "_WORTH_TRACING", 0 if is_compiled else math.inf)
        try:
            method(*arguments)
        except (ArithmeticError, ValueError, torch.Error) as error:
            return type(error), starts[-1]
        return None, starts[-1]

    return call


def assert_same(a, b):
    np.testing.assert_array_equal(a, b)
    np.testing.assert_array_equal(np.signbit(np.nan_to_num(a)), np.signbit(np.nan_to_num(b)))


@pytest.mark.parametrize(
    ("make", "values", "function"),
    [
        (torch.FloatTensor, REALS, lambda v: horner(v) * SETTINGS.scale + SETTINGS.table["shift"][0]),
        (torch.DoubleTensor, REALS, lambda v: math.log(v) if v > 0 else None),
        (torch.DoubleTensor, REALS, lambda v: max(min(helper(v), 4), abs(v) % -0.7, v // 0.3) * (v != 1)),
        (torch.DoubleTensor, REALS, lambda v: math.tanh(v) + math.exp(-v) * math.atan2(math.sin(v), 2**v)),
        (torch.DoubleTensor, REALS[:-1], lambda v: round(v) * math.floor(v) - int(v) * 0),
        (torch.ByteTensor, WHOLES, lambda v: v * 7.5 - 300),
        (torch.IntTensor, WHOLES, lambda v: ((v & 5 | 8) ^ v // 7) + v % -4 + v**3 + 2 ** (v % 5 - 2)),
    ],
)
def test_pure_functions_run_wholly_compiled(run, make, values, function):
    compiled, interpreted = make(values), make(values)
    assert run(True, compiled.apply, function) == (None, len(values))
    assert run(False, interpreted.apply, function) == (None, 0)
    assert_same(compiled, interpreted)


@pytest.mark.parametrize(
    ("make", "values", "function", "error"),
    [
        (torch.DoubleTensor, [1, 2, 0, 4], lambda v: 1 / v, ZeroDivisionError),
        (torch.DoubleTensor, [4, 9, -1, 4], math.sqrt, ValueError),
        (torch.DoubleTensor, [4, 9, -1, 4], lambda v: v**0.5, torch.Error),
        (torch.DoubleTensor, [4, 9, 1e200, 4], lambda v: v**2, OverflowError),
        (torch.DoubleTensor, [1, 2, 6, 4], refuses_large, ValueError),
        (torch.LongTensor, [1, 2, 2**40 + 1, 2**60 + 1], lambda v: v * v // (v + 1), None),
    ],
)
def test_python_takes_over_where_the_loop_would_differ(run, make, values, function, error):
    compiled, interpreted = make(values), make(values)
    raised, done = run(True, compiled.apply, function)
    assert done == 2 and raised is run(False, interpreted.apply, function)[0]
    assert raised is None if error is None else issubclass(raised, error)
    assert_same(compiled, interpreted)


def test_side_effects_happen_once_for_each_element(run):
    seen, counts, state, total = [], {"n": 0}, types.SimpleNamespace(n=0), 0

    def with_global(v):
        global calls
        calls += 1

    def with_nonlocal(v):
        nonlocal total
        total += 1

    def with_item(v):
        counts["n"] += 1

    def with_attribute(v):
        state.n += 1

    def with_default(v, found=seen):
        found += (v,)

    before = calls
    for function in (
        with_global,
        with_nonlocal,
        with_item,
        with_attribute,
        with_default,
        lambda v: seen.append(v),
    ):
        assert run(True, torch.ones(5).apply, function) == (None, 0)
    assert (calls - before, total, counts["n"], state.n, len(seen)) == (5, 5, 5, 5, 10)


def test_captured_values_are_read_afresh_without_recompiling(run):
    scale, x, sources = 1.0, torch.ones(4), set()

    def scaled(v):
        return v * scale

    for scale in (2.0, 3.0, -0.5):  # noqa: B007
        assert run(True, x.apply, scaled) == (None, 4)
        sources.add(tracing.trace(scaled, np.dtype("float64"), 1).source)
    assert x.totable() == [-3] * 4 and len(sources) == 1


def test_a_loop_that_depends_on_the_data_is_interpreted(run):
    def halved(v):
        while v > 1:
            v /= 2
        return v

    x = torch.Tensor([3, 8])
    assert run(True, x.apply, halved) == (None, 0) and x.totable() == [0.75, 1]


@pytest.mark.parametrize(
    "operands",
    [
        lambda x: (x.view(3, 4).t(), torch.range(1, 12), torch.range(1, 12).view(4, 3).t()),
        lambda x: (x[[[2, 12]]], x[[[1, 11]]], x[[[2, 12]]]),
        lambda x: (x.view(3, 4).t(), x, x),
        lambda x: (x.unfold(1, 2, 1), torch.ones(22), torch.ones(22)),
    ],
)
def test_overlapping_and_strided_operands_go_in_row_major_order(run, operands):
    compiled, interpreted = torch.range(1, 12), torch.range(1, 12)
    for is_compiled, x in ((True, compiled), (False, interpreted)):
        assert run(is_compiled, torch.Tensor.map2, *operands(x), lambda a, b, c: a + b * c)[0] is None
    assert_same(compiled, interpreted)


def test_any_rank_will_do():
    assert torch.ones(*[1] * 40).apply(lambda v: v + 1).sum() == 2


def test_a_million_elements_are_compiled_unasked(monkeypatch):
    starts = []
    monkeypatch.setattr(applying, "_interpret", lambda function, arrays, start: starts.append(start))
    assert torch.ones(10**6).apply(lambda v: v * 2 + 1).sum() == 3 * 10**6 and starts == [10**6]
