"""Torch7's maths beside torch.rb's spelling of the same thing: equal values, dtypes and gradients."""

import numpy as np
import pytest
from tensorglot.frontends import convert
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch


def drawn(*shape, seed=0):
    return np.random.default_rng([seed, *shape]).standard_normal(shape)


A, B, TALL = drawn(4, 4), drawn(4, 3), drawn(5, 4)
POSITIVE = A @ A.T + 4 * np.eye(4)
UPPER = np.linalg.cholesky(POSITIVE).T.copy()
REPEATS = np.array([[1.0, 2, 2, 5], [7, 3, 7, 7]])


def from_one(picked):
    values, indices = picked
    return values, indices + 1


# name: (inputs, Torch7, torch.rb)
DIFFERENTIABLE = {
    "addbmm": (
        (B, drawn(2, 4, 5), drawn(2, 5, 3)),
        lambda x, a, b: torch.addbmm(2, x, 3, a, b),
        lambda x, a, b: Torch.addbmm(x, a, b, beta=2, alpha=3),
    ),
    "addr": ((B, drawn(4), drawn(3)), torch.addr, Torch.addr),
    "cross": ((B, drawn(4, 3, seed=1)), torch.cross, lambda a, b: Torch.cross(a, b, dim=1)),
    "match": ((A, TALL), torch.match, lambda a, b: Torch.cdist(a, b) ** 2),
    "cremainder": ((B, drawn(4, 3, seed=1)), torch.cremainder, Torch.remainder),
    "cmax": ((A, POSITIVE), torch.cmax, Torch.maximum),
    "renorm": ((B,), lambda x: torch.renorm(x, 2, 1, 1), lambda x: x.renorm(2, 0, 1)),
    "kthvalue": ((B,), lambda x: x.kthvalue(2, 1), lambda x: from_one(x.kthvalue(2, 0, keepdim=True))),
    "median": ((A,), lambda x: x.median(2), lambda x: from_one(x.median(1, keepdim=True))),
    "mode": ((REPEATS,), lambda x: x.mode(2), lambda x: from_one(x.mode(1, keepdim=True))),
    "topk": ((A,), lambda x: x.topk(2), lambda x: from_one(x.topk(2, largest=False))),
    "maskedCopy": (
        (B, A),
        lambda x, source: x.clone().maskedCopy(x.gt(0), source),
        lambda x, source: x.masked_scatter(x.gt(0), source),
    ),
    "xcorr2": ((drawn(2, 5, 5), drawn(3, 2, 2, 3)), torch.xcorr2, Torch.conv2d),
    "conv3": (
        (drawn(1, 3, 3, 3), drawn(2, 1, 2, 2, 2)),
        lambda x, kernel: torch.conv3(x, kernel, "F"),
        lambda x, kernel: Torch.conv_transpose3d(x, kernel.transpose(0, 1)),
    ),
    "gesv": ((B, A), lambda b, a: torch.gesv(b, a)[0], lambda b, a: Torch.Linalg.solve(a, b)),
    "trtrs": (
        (B, POSITIVE),
        lambda b, a: torch.trtrs(b, a, "L")[0],
        lambda b, a: Torch.Linalg.solve_triangular(a, b, upper=False),
    ),
    "inverse": ((A,), torch.inverse, Torch.Linalg.inv),
    "potrf": ((POSITIVE,), lambda a: torch.potrf(a, "L"), Torch.Linalg.cholesky),
    "potrs": ((B, UPPER), torch.potrs, lambda b, factor: Torch.cholesky_solve(b, factor, upper=True)),
    "potri": ((UPPER,), torch.potri, lambda factor: Torch.cholesky_inverse(factor, upper=True)),
    "symeig": ((POSITIVE,), lambda a: torch.symeig(a, "V", "L"), Torch.Linalg.eigh),
    "svd": ((TALL,), lambda a: torch.svd(a)[1], Torch.Linalg.svdvals),
    "qr": ((TALL,), torch.qr, Torch.Linalg.qr),
}
OTHERS = {
    "histc": ((A,), lambda x: x.histc(5, -2, 2), lambda x: x.histc(bins=5, min=-2, max=2)),
    "gels": ((drawn(5, 2), TALL), lambda b, a: torch.gels(b, a)[0], lambda b, a: Torch.Linalg.lstsq(a, b)[0]),
    "eig": ((A,), lambda a: torch.eig(a)[0], lambda a: Torch.view_as_real(Torch.Linalg.eigvals(a))),
    "orgqr": ((TALL,), lambda a: torch.orgqr(*torch.geqrf(a)), lambda a: Torch.orgqr(*Torch.geqrf(a))),
    "ormqr": (
        (A, B),
        lambda a, b: torch.ormqr(*torch.geqrf(a), b),
        lambda a, b: Torch.ormqr(*Torch.geqrf(a), b),
    ),
}


def outcome(function, facade, arrays, with_gradients):
    """The results, then the gradient of a weighted sum of the first with respect to each input."""
    leaves = [Torch.tensor(array, requires_grad=with_gradients) for array in arrays]
    returned = function(*[convert(leaf, facade) for leaf in leaves])
    results = [
        convert(each, Torch) for each in (returned if isinstance(returned, tuple | list) else [returned])
    ]
    if with_gradients:
        (results[0] * Torch.tensor(drawn(*np.asarray(results[0]).shape, seed=2))).sum().backward()
        results += [leaf.grad for leaf in leaves]
    return [np.asarray(each) for each in results]


@pytest.mark.parametrize("name", DIFFERENTIABLE | OTHERS)
def test_the_spellings_agree(name):
    arrays, lua, ruby = (DIFFERENTIABLE | OTHERS)[name]
    ours = outcome(lua, torch, arrays, name in DIFFERENTIABLE)
    theirs = outcome(ruby, Torch, arrays, name in DIFFERENTIABLE)
    for got, wanted in zip(ours, theirs, strict=True):
        np.testing.assert_allclose(got, wanted, rtol=1e-9, atol=1e-12, strict=True)
