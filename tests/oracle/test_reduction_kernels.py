"""The kernels along dimensions against PyTorch, on shapes that leave ragged ends, and on permuted memory."""

import math

import numpy as np
import pytest
import torch
from hostile import tensor
from tensorglot.core import dtypes, ops
from tensorglot.core.autograd.engine import grad
from tensorglot.core.autograd.graph import set_requires_grad
from tensorglot.core.nn import distances, losses, margins
from tensorglot.core.ops.reductions import folding
from tensorglot.core.planning import forget_plans
from torch.nn import functional

SHAPES = [(3, 5), (2, 33, 7), (131, 70), (2, 35_003), (5, 1061)]
TOLERANCES = {"float32": 2e-5, "float64": 1e-10, "bfloat16": 2**-7}


def stable(x, dim, descending=False):
    return torch.sort(x, stable=True, dim=dim, descending=descending)


def ranked(x, dim, rank):
    return [each.select(dim, rank) for each in stable(x, dim)]


ON_ALL = {
    "sum": (ops.sum, torch.sum),
    "count_nonzero": (ops.count_nonzero, torch.count_nonzero),
    "all": (ops.all, lambda x, dim: x.bool().all(dim)),
    "any": (ops.any, lambda x, dim: x.bool().any(dim)),
    "amin": (ops.amin, torch.amin),
    "max": (ops.max_along, torch.max),
    "argmin": (ops.argmin, lambda x, dim: x.min(dim)[1]),
    "cumsum": (ops.cumsum, torch.cumsum),
    "cummin": (ops.cummin, torch.cummin),
    "sort": (lambda x, dim: ops.sort(x, dim, True), lambda x, dim: stable(x, dim, True)),
    "topk": (
        lambda x, dim: ops.topk(x, 2, dim),
        lambda x, dim: [each.narrow(dim, 0, 2) for each in stable(x, dim, True)],
    ),
    "kthvalue": (lambda x, dim: ops.kthvalue(x, 2, dim), lambda x, dim: ranked(x, dim, 1)),
    "median": (lambda x, dim: ops.median_along(x, dim)[0], lambda x, dim: (x + 0).median(dim)[0]),
}
ON_FLOATS = {
    "prod": (
        lambda x, dim: ops.prod(ops.where(ops.lt(x, 0), ops.full_like(x, -1), 1), dim),
        lambda x, dim: torch.where(x < 0, -1.0, 1.0).prod(dim),
    ),
    "nansum": (ops.nansum, torch.nansum),
    "nanmean": (ops.nanmean, torch.nanmean),
    "std": (ops.std, torch.std),
    "1-norm": (lambda x, dim: ops.norm(x, 1, dim), lambda x, dim: x.norm(1, dim)),
    "2-norm": (lambda x, dim: ops.norm(x, 2, dim), lambda x, dim: x.norm(2, dim)),
    "vecdot": (lambda x, dim: ops.vecdot(x, ops.trunc(x), dim), lambda x, dim: (x * x.trunc()).sum(dim)),
    "normalize": (
        lambda x, dim: distances.normalize(x, 2, dim),
        lambda x, dim: functional.normalize(x, 2, dim),
    ),
    "logsumexp": (ops.logsumexp, torch.logsumexp),
    "softmax": (ops.softmax, torch.softmax),
    "logcumsumexp": (ops.logcumsumexp, torch.logcumsumexp),
    "nanmedian": (
        lambda x, dim: ops.median_along(x, dim, skip_nan=True)[0],
        lambda x, dim: x.nanmedian(dim)[0],
    ),
}


@pytest.fixture
def kernels_at_any_size(monkeypatch):
    monkeypatch.setattr(folding, "SMALL", 1)
    forget_plans()
    yield
    forget_plans()


def as_list(result):
    return list(result) if isinstance(result, tuple | list) else [result]


@pytest.mark.parametrize(
    ("name", "dtype"),
    [(name, dtype) for name in ON_ALL for dtype in ("float32", "bfloat16", "int64", "uint8")]
    + [(name, dtype) for name in ON_FLOATS for dtype in ("float32", "bfloat16")],
)
def test_along_each_dimension(name, dtype, kernels_at_any_size):
    ours, theirs = (ON_ALL | ON_FLOATS)[name]
    rng, tolerance = np.random.default_rng(0), TOLERANCES.get(dtype, 0)
    for shape in SHAPES:
        values = rng.normal(0, 4, shape).round(1) if tolerance else rng.integers(-128, 128, shape)
        if tolerance:
            values.flat[rng.integers(0, values.size, 2)] = math.nan
        array = values.astype(dtypes.named(dtype))
        reference = torch.from_numpy(array.astype(np.float64 if tolerance else np.int64))
        reverse = range(len(shape))[::-1]
        for x in (tensor(array), ops.permute(tensor(array.T.copy()), reverse)):
            for dim in range(len(shape)):
                for got, wanted in zip(as_list(ours(x, dim)), as_list(theirs(reference, dim)), strict=True):
                    slack = tolerance * wanted.is_floating_point()
                    got = np.asarray(got).astype(np.float64)
                    np.testing.assert_allclose(
                        got, wanted.double(), slack, slack / 100, err_msg=f"{shape} {dim}"
                    )


@pytest.mark.parametrize("name", ["sum", "mean", "amax"])
def test_over_dimensions_that_lie_apart(name):
    array = np.random.default_rng(0).normal(0, 1, (9, 7, 5, 61)).astype(np.float32)
    for dims in [(0, 2, 3), (3, 1), (0, 3)]:
        wanted = getattr(torch, name)(torch.tensor(array).double(), dims)
        np.testing.assert_allclose(np.asarray(getattr(ops, name)(tensor(array), dims)), wanted, 1e-7)


RNG = np.random.default_rng(1)
SCORES, OTHERS = RNG.normal(0, 2, (2, 131, 157)).astype(np.float32)
CHANCES, LIKELIHOODS = RNG.uniform(0, 1, (2, 131, 157)).astype(np.float32)
LABELS, LISTS = RNG.integers(0, 157, 131), RNG.integers(-1, 157, (131, 157))
LOSSES = {
    "mse_loss": (SCORES, OTHERS),
    "l1_loss": (SCORES, OTHERS),
    "smooth_l1_loss": (SCORES, OTHERS),
    "kl_div": (SCORES, CHANCES),
    "binary_cross_entropy": (CHANCES, LIKELIHOODS),
    "binary_cross_entropy_with_logits": (SCORES, CHANCES),
    "margin_ranking_loss": (SCORES, OTHERS, np.sign(CHANCES - 0.5)),
    "nll_loss": (SCORES, LABELS),
    "cross_entropy": (SCORES, LABELS),
    "multi_margin_loss": (SCORES, LABELS),
    "multilabel_margin_loss": (SCORES, LISTS),
}


def assert_same_with_gradients(ours, theirs, arrays):
    inputs = [set_requires_grad(tensor(each), each.dtype.kind == "f") for each in arrays]
    references = [torch.tensor(each, requires_grad=each.dtype.kind == "f") for each in arrays]
    got, wanted = ours(*inputs), theirs(*references)
    np.testing.assert_allclose(np.asarray(got), wanted.detach(), rtol=1e-4, atol=1e-5)
    wanted.sum().backward()
    for x, reference in zip(inputs, references):
        if reference.grad is not None:
            [slopes] = grad([ops.sum(got)], [x], retain_graph=True)
            noise = 1e-5 * reference.grad.abs().max().item()
            np.testing.assert_allclose(np.asarray(slopes), reference.grad, rtol=1e-4, atol=noise)


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("name", LOSSES)
def test_a_large_loss(name):
    ours = getattr(margins if "margin" in name else losses, name)
    assert_same_with_gradients(ours, getattr(functional, name), LOSSES[name])


def test_the_gradient_of_large_products_with_zeros():
    factors = np.where(LISTS == 0, 0, 1 + SCORES / 50)
    assert_same_with_gradients(lambda x: ops.prod(x, 0), lambda x: x.prod(0), [factors])


def test_distances_far_from_the_origin():
    def exact(a, b):
        return torch.cdist(a, b, compute_mode="donot_use_mm_for_euclid_dist")

    a, b = 1000 + SCORES[:74].reshape(2, 37, 157), 1000 + np.concatenate([OTHERS[:66], SCORES[:1]])
    assert_same_with_gradients(ops.cdist, exact, (a, b))


@pytest.mark.parametrize(
    ("ours", "theirs", "arrays"),
    [
        (lambda x: ops.histc(x, 7, -2, 3), lambda x: x.histc(7, -2, 3), [SCORES]),
        (ops.bincount, torch.bincount, [LISTS.ravel() + 1]),
        (ops.searchsorted, torch.searchsorted, [np.sort(LISTS), LISTS]),
        (ops.isin, torch.isin, [LISTS, LABELS[:9]]),
        (lambda x: ops.unique(x)[1], lambda x: x.unique(return_inverse=True)[1], [LISTS]),
        (lambda x: ops.unique(x, 0)[1], lambda x: x.unique(return_inverse=True, dim=0)[1], [LISTS // 155]),
        (lambda x: ops.mode(x)[0], lambda x: x.mode()[0], [LISTS]),
    ],
)
def test_counting(ours, theirs, arrays):
    np.testing.assert_array_equal(np.asarray(ours(*map(tensor, arrays))), theirs(*map(torch.tensor, arrays)))
