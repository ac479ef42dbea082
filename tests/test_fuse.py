import tracemalloc

import numpy as np
import pytest
from tensorglot.core import TensorError, buffers, fuse
from tensorglot.frontends import convert
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch

SHAPE = (150, 301)


def drawn(*shape, seed=0, dtype=np.float32):
    return Torch.tensor(np.random.default_rng(seed).standard_normal(shape).astype(dtype))


def chain(x, y):
    return ((x * y + 1).tanh() * 0.5 - x).exp().sigmoid() / 3


def assert_same(a, b):
    assert type(a) is type(b)
    np.testing.assert_array_equal(np.asarray(a), np.asarray(b), strict=True)


@pytest.mark.parametrize(
    ("facade", "function"),
    [
        (Torch, chain),
        (F, lambda x, y: F.relu(F.exp(x) * y - 2)),
        (ts, lambda x, y: x.MustMul(y).MustAddScalar(1).MustTanh()),
        (torch, lambda x, y: x.clone().cmul(y).add(1).tanh().div(x.max())),
    ],
)
def test_the_same_bits_as_eager_in_every_dialect(facade, function):
    x, y = convert(drawn(*SHAPE), facade), convert(drawn(*SHAPE, seed=1), facade)
    assert_same(fuse(function)(x, y), function(x, y))


@pytest.mark.parametrize(
    "y",
    [drawn(301), drawn(150, 1), drawn(301, 150).t(), drawn(*SHAPE, dtype=np.float64), drawn(*SHAPE).long()],
    ids=["row", "column", "transposed", "float64", "int64"],
)
def test_one_function_follows_new_shapes_and_dtypes(y, fused=fuse(chain)):  # noqa: B008
    assert_same(fused(drawn(*SHAPE), y), chain(drawn(*SHAPE), y))


def test_closure_values_are_never_stale():
    x, scale, shift = drawn(*SHAPE), 2.0, drawn(301)
    fused = fuse(lambda x: x * scale + shift)
    for scale in (2.0, -1.0):
        shift.add_(1)
        assert_same(fused(x), x * scale + shift)


def unfusable(x):
    y = (x * 2).exp()
    return (y.matmul(x.t()).sin() + 1) * (y - y.mean(1, True))[:, :150]


def overwriting(x):
    x = x.t().contiguous()
    x[0] = 1
    before = x * 2
    x.add_(before.exp())
    return before + x


def too_long(x):
    for i in range(10):
        x = x * (1 + i / 10) + i
    return x


@pytest.mark.parametrize(
    "function", [unfusable, overwriting, too_long, lambda x: Torch.where(x.gt(0), x * x, -x)]
)
def test_what_cannot_fuse_gives_the_eager_result(function):
    assert_same(fuse(function)(drawn(*SHAPE)), function(drawn(*SHAPE)))


def test_a_final_sum_needs_no_temporary():
    x, y = drawn(1000, 700), drawn(700)
    fused = fuse(lambda x, y: chain(x, y).mean())
    assert fused(x, y).item() == pytest.approx(chain(x, y).mean().item(), rel=1e-7)
    buffers.release()
    tracemalloc.start()
    fused(x, y)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200_000


def test_gradients_of_two_orders_match_eager():
    def loss(x, y):
        with Torch.no_grad():
            constant = x * 3
        return ((x * y).tanh() * x + constant * y).sum()

    results = []
    for function in (loss, fuse(loss)):
        x, y = (drawn(*shape, dtype=np.float64).requires_grad_() for shape in (SHAPE, (301,)))
        function(x, y).backward(create_graph=True)
        first = x.grad.dup(), y.grad.dup()
        (x.grad * x.grad).sum().backward()
        results.append([*first, y.grad])
    for eager, fused in zip(*results):
        np.testing.assert_allclose(np.asarray(fused), np.asarray(eager), rtol=1e-9, atol=1e-12)


def test_control_flow_on_a_value_is_an_error_and_leaves_nothing_behind():
    with pytest.raises(TensorError, match="control flow"):
        fuse(lambda x: x * 2 if x.sum() > 0 else x)(drawn(3))
    assert drawn(1).item() == pytest.approx(0.12573022)
