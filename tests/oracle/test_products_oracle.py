"""Products in every floating dtype and layout against PyTorch's in float64, on either side of each block."""

import itertools

import numpy as np
import pytest
import torch
from tensorglot.core import planning
from tensorglot.core.ops.linalg import products
from tensorglot.frontends import ruby_style as Torch

ROUNDINGS = {"float64": 2.0**-52, "float32": 2.0**-23, "float16": 2.0**-11, "bfloat16": 2.0**-8}
SIZES = [
    (1, 5001, 1),
    (1, 1, 700),
    (1, 4700, 67),
    (2, 38, 4133),
    (4, 1031, 130),
    (9, 1100, 66),
    (16, 300, 601),
    (17, 514, 129),
    (131, 70, 5),
    (600, 9, 1),
    (271, 35, 70),
]


@pytest.fixture(autouse=True)
def kernels_at_any_size(monkeypatch):
    monkeypatch.setattr(products, "LEAST_WORK", 1)
    planning.forget_plans()
    yield
    planning.forget_plans()


def layouts(x):
    """The same values by rows, by columns, and inside larger arrays whose other elements are NaN."""
    yield x
    yield x.transpose(-1, -2).contiguous().transpose(-1, -2)
    *batch, rows, columns = x.shape
    yield Torch.full([*batch, rows, columns + 3], np.nan, dtype=x.dtype)[..., 1:-2].copy_(x)
    yield Torch.full([*batch, columns, rows + 1], np.nan, dtype=x.dtype)[..., 1:].transpose(-1, -2).copy_(x)
    yield Torch.full([*batch, 2 * rows, 2 * columns], np.nan, dtype=x.dtype)[..., ::2, ::2].copy_(x)


def exactly(x):
    return torch.tensor(np.asarray(x.double()))


def assert_rounded_once(ours, exact, inner, dtype):
    noise = 4 * inner * ROUNDINGS["float64" if dtype == "float64" else "float32"]
    np.testing.assert_allclose(exactly(ours), exact, ROUNDINGS[dtype], noise)


@pytest.mark.parametrize("dtype", ROUNDINGS)
@pytest.mark.parametrize(("m", "inner", "n"), SIZES)
def test_products_round_once(m, inner, n, dtype):
    Torch.manual_seed(0)
    shapes = [2, m, inner], [2, inner, n], [n], [m, n]
    a, b, bias, addend = (Torch.randn(*shape).to(dtype=dtype) for shape in shapes)
    exact = exactly(a) @ exactly(b)
    for x, y in itertools.product(layouts(a), layouts(b)):
        assert_rounded_once(x.matmul(y), exact, inner, dtype)
        assert_rounded_once(x[0].mm(y[0]), exact[0], inner, dtype)
        assert_rounded_once(Torch.addmm(addend, x[1], y[1]), exact[1] + exactly(addend), inner, dtype)
        assert_rounded_once(Torch.NN.F.linear(x, y[0].t(), bias)[0], exact[0] + exactly(bias), inner, dtype)


def test_the_gradients_of_a_product_and_its_addend():
    rng = np.random.default_rng(0)
    arrays = [rng.standard_normal(shape) for shape in ((40,), (7, 90), (90, 40))]
    found = []
    for lib in (torch, Torch):
        leaves = [lib.tensor(each).requires_grad_() for each in arrays]
        lib.addmm(*leaves).square().sum().backward()
        found.append([np.asarray(leaf.grad) for leaf in leaves])
    for theirs, ours in zip(*found):
        np.testing.assert_allclose(ours, theirs, 1e-10)
