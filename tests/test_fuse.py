import tracemalloc

import numpy as np
import pytest
from tensorglot.core import TensorError, buffers, fuse
from tensorglot.core.kernels import composing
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


def ones(**options):
    return Torch.ones(16384, **options)


@pytest.mark.parametrize(
    "function",
    [
        lambda x: Torch.NN.F.relu(x * 2, inplace=True),
        lambda x: (x * 1).add_(x),
        lambda x: (x + 1).mul_(2),
        lambda x: (x * 2).masked_fill_(x.lt(0), 0),
    ],
    ids=["relu", "add_", "mul_", "masked_fill_"],
)
def test_in_place_ops_have_gradients(function):
    x = ones(requires_grad=True)
    fuse(function)(x).sum().backward()
    assert x.grad.mean().item() == 2


def test_a_returned_intermediate_gets_its_whole_gradient():
    hidden, loss = fuse(lambda x: (hidden := x * 2, (hidden * 3).sum()))(ones(requires_grad=True))
    hidden.retain_grad()
    (loss + hidden.sum()).backward()
    assert hidden.grad.mean().item() == 4


class Holder:
    def __init__(self, array):
        self.array = array

    def clear(self):
        self.array.fill(0)


ROUTES = {
    "array": lambda x, array: lambda: array.fill(0),
    "method": lambda x, array: Holder(array).clear,
    "nested": lambda x, array: fuse(lambda: array.fill(0)),
    "export": lambda x, array: lambda: x.detach().to_numpy().fill(0),
    "storage": lambda x, array: convert(array, torch).zero,
    "tensor": lambda x, array: (lambda other: lambda: other.zero_())(convert(array, Torch)),
}


@pytest.mark.parametrize("route", ROUTES)
@pytest.mark.parametrize("is_inside", [True, False])
def test_a_write_to_shared_memory_changes_no_earlier_result_or_gradient(route, is_inside):
    array = np.ones(16384, np.float32)
    x = convert(array, Torch).requires_grad_()
    clear = ROUTES[route](x, array)
    y = fuse(lambda: ((x * 2).square(), is_inside and clear())[0])()
    clear()
    y.sum().backward()
    assert (array.sum(), y.mean().item(), x.grad.mean().item()) == (0, 4, 8)


def test_a_write_through_part_of_a_storage_changes_no_earlier_result():
    x = torch.FloatTensor(16384).fill(1)
    part = torch.FloatStorage(x.storage(), 3, 10)
    assert fuse(lambda: (x * 2, part.fill(0))[0])().min() == 2


@pytest.mark.parametrize("make", [ones, lambda: convert(np.ones(16384, np.float32), Torch)])
def test_a_chain_is_one_kernel_and_so_is_its_gradient(make, monkeypatch):
    kernels, compose = [], composing.compose
    monkeypatch.setattr(composing, "compose", lambda *given: kernels.append(given) or compose(*given))
    x = make().requires_grad_()
    y = fuse(lambda x: (x * 2).add_(x).square())(x)
    assert len(kernels) == 1
    y.backward(ones())
    assert (len(kernels), x.grad.mean().item()) == (2, 18)


def test_backward_inside_a_fused_function():
    x = ones(requires_grad=True)
    assert fuse(lambda: (x * 2).square().sum().backward() or x.grad * 2)().mean().item() == 16
