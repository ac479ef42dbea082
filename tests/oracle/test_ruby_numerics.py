"""Type promotion and the accuracy of sums in `ruby_style`, against PyTorch."""

import itertools
import operator

import numpy as np
import op_samples
import pytest
import torch
from tensorglot.frontends import ruby_style as Torch

DTYPES = [
    "bool",
    "uint8",
    "int8",
    "int16",
    "int32",
    "int64",
    "float16",
    "bfloat16",
    "float32",
    "float64",
    "complex64",
    "complex128",
]
TENSORS = [(dtype, values) for dtype in DTYPES for values in ([3, 1], 2)]  # with a dimension, and 0-d
NUMBERS = [True, 2, 2.5, 2 + 1j]

pytestmark = pytest.mark.filterwarnings("ignore::UserWarning")


def both(operand):
    """An operand for PyTorch, and the same for us."""
    if not isinstance(operand, tuple):
        return operand, operand
    dtype, values = operand
    return torch.tensor(values, dtype=getattr(torch, dtype)), Torch.tensor(values, dtype=dtype)


def disagreements(their_function, our_function, cases):
    """Where the results differ, or only we refuse. What PyTorch has no kernel for is not compared."""
    found = []
    for case in cases:
        theirs, ours = zip(*map(both, case))
        try:
            expected = their_function(*theirs)
        except (RuntimeError, TypeError) as error:
            if "can't be cast" in str(error):
                with pytest.raises(Torch.Error):
                    our_function(*ours)
            continue
        if expected.dtype == torch.complex32:  # which is not among the twelve: we widen it
            assert our_function(*ours).dtype == "complex64"
            continue
        tolerance = 1e-2 if "bfloat16" in str(case) else 1e-6  # PyTorch rounds `1 / x` on the way to `n / x`
        try:
            op_samples.assert_same(our_function(*ours), expected, tolerance)
        except (AssertionError, Torch.Error) as error:
            found.append((case, " ".join(str(error).split())[:200]))
    return found


def test_the_promotion_table():
    for first, second in itertools.product(DTYPES, DTYPES):
        pair = getattr(torch, first), getattr(torch, second)
        assert Torch.promote_types(first, second) == op_samples.dtype_name(torch.promote_types(*pair))
        assert Torch.can_cast(first, second) == torch.can_cast(*pair)
    for case in itertools.product(TENSORS + NUMBERS, repeat=2):
        theirs, ours = zip(*map(both, case))
        expected = op_samples.dtype_name(torch.result_type(*theirs)).replace("complex32", "complex64")
        assert Torch.result_type(*ours) == expected, case


@pytest.mark.parametrize("name", ["add", "sub", "mul", "truediv", "floordiv", "mod", "pow"])
def test_operators_promote(name):
    cases = [*itertools.product(TENSORS, TENSORS + NUMBERS), *itertools.product(NUMBERS, TENSORS)]
    assert not disagreements(getattr(operator, name), getattr(operator, name), cases)


@pytest.mark.parametrize("name", ["eq", "lt", "maximum", "atan2", "bitwise_and", "clamp_min", "add_", "div_"])
def test_methods_promote(name):
    cases = itertools.product(TENSORS[::2], TENSORS + NUMBERS)
    assert not disagreements(getattr(torch.Tensor, name), getattr(Torch.Tensor, name), cases)


@pytest.mark.parametrize(
    "call",
    [
        lambda library, a, b: library.cat([a.view(-1), b.view(-1)]),
        lambda library, a, b: library.where(library.tensor([True, False]), a, b),
    ],
    ids=["cat", "where"],
)
def test_joining_promotes(call):
    cases = itertools.product(TENSORS, TENSORS)
    assert not disagreements(lambda a, b: call(torch, a, b), lambda a, b: call(Torch, a, b), cases)


@pytest.mark.parametrize(
    "name",
    ["sum", "prod", "mean", "std", "norm", "any", "argmax", "abs", "neg", "sign", "floor", "sqrt", "sigmoid"],
)
def test_one_operand_gives_pytorchs_dtype(name):
    cases = [(each,) for each in TENSORS]
    assert not disagreements(getattr(torch, name), getattr(Torch, name), cases)


DRAWS = {
    "uniform": lambda random, shape: random.random(shape),
    "normal": lambda random, shape: random.normal(size=shape),
    "offset": lambda random, shape: random.normal(1000, 1, shape),
    "constant": lambda random, shape: np.full(shape, random.random()),
}


@pytest.mark.parametrize("draw", DRAWS)
@pytest.mark.parametrize(
    ("shape", "dim", "step"),
    [
        ((1_000_000,), 0, 1),
        ((1_000_000,), 0, 3),
        ((64, 20_000), 1, 1),
        ((20_000, 64), 0, 1),
        ((300_000, 3), 0, 1),
        ((40, 16, 2000), (0, 2), 1),
        ((4000, 100), 1, 1),
        ((100, 4000), 0, 1),
    ],
    ids=str,
)
def test_float32_sums_are_at_least_as_accurate_as_pytorchs(shape, dim, step, draw):
    random, our_error, their_error = np.random.default_rng(0), 0, 0
    for _ in range(8):
        values = DRAWS[draw](random, shape).astype(np.float32)
        exact = values[..., ::step].sum(dim, np.float64)
        our_error += np.abs(Torch.from_numo(values)[..., ::step].sum(dim).numo() - exact).sum()
        their_error += np.abs(torch.from_numpy(values)[..., ::step].sum(dim).numpy() - exact).sum()
    assert our_error <= their_error
