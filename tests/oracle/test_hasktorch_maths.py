"""hasktorch's maths, shapes and linear algebra against PyTorch's."""

import pytest
import torch
import torch.nn.functional as nn
from hasktorch_oracle import (
    D0,
    D1,
    F64,
    compare,
    compare_row,
    first_function_called,
    real,
)
from tensorglot.frontends import functional as F

ALIKE = """abs sign conj ceil floor trunc frac sqrt exp expm1 log log1p log2 log10 sin cos tan asin acos
    atan sinh cosh tanh asinh atanh erf erfc erfinv lgamma digamma relu sigmoid selu isnan mean std var
    max min median clone nonzero"""
RENAMED = {
    "negate": torch.neg, "recip": torch.reciprocal, "signum": torch.sign, "sumAll": torch.sum,
    "logSigmoid": nn.logsigmoid, "gelu": nn.gelu, "elu": nn.elu, "flattenAll": torch.flatten,
    "squeezeAll": torch.squeeze, "transpose2D": torch.t, "logicalNot": torch.logical_not,
}  # fmt: skip
BINARY = {
    name: getattr(torch, name) for name in ["add", "sub", "mul", "div", "gt", "lt", "ge", "le", "eq", "ne"]
}
BINARY |= {
    "powt": torch.pow, "logicalAnd": torch.logical_and, "logicalOr": torch.logical_or,
    "logicalXor": torch.logical_xor, "cosineSimilarity": nn.cosine_similarity,
}  # fmt: skip


ROWS = [
    (lambda x: F.acosh(x * x + 2), lambda x: torch.acosh(x * x + 2)),
    (
        lambda x: [f(3, x) for f in (F.addScalar, F.subScalar, F.mulScalar, F.divScalar, F.pow)],
        lambda x: [x + 3, x - 3, x * 3, x / 3, x**3],
    ),
    (
        lambda n: [f(n, 1) for f in (F.gtScalar, F.ltScalar, F.geScalar, F.leScalar, F.eqScalar, F.neScalar)],
        lambda n: [n > 1, n < 1, n >= 1, n <= 1, n == 1, n != 1],
    ),
    (
        lambda x: [F.clamp(-0.5, 0.2, x), F.clampMin(0.1, x), F.clampMax(0.1, x)],
        lambda x: [x.clamp(-0.5, 0.2), x.clamp_min(0.1), x.clamp_max(0.1)],
    ),
    (
        lambda x, y: [
            F.isclose(0.9, 0.1, False, x, y),
            F.allclose(x, y, 0, 9, False),
            F.allclose(x, y, 1, 0, False),
        ],
        lambda x, y: [x.isclose(y, 0.9, 0.1), x.allclose(y, 0, 9), x.allclose(y, 1, 0)],
    ),
    (lambda n: F.bitwiseNot(n), lambda n: ~n),
    (lambda p: [F.polygamma(2, p), F.mvlgamma(2, p + 1)], lambda p: [p.polygamma(2), (p + 1).mvlgamma(2)]),
    (
        lambda x: [F.softmax(D0, x), F.logSoftmax(D1, x), F.glu(D1, x)],
        lambda x: [x.softmax(0), x.log_softmax(1), nn.glu(x, 1)],
    ),
    (
        lambda x: [
            F.elu(2, x),
            F.celu(2, x),
            F.leakyRelu(0.2, x),
            F.softShrink(0.3, x),
            F.threshold(0.1, 5, x),
        ],
        lambda x: [
            nn.elu(x, 2),
            nn.celu(x, 2),
            nn.leaky_relu(x, 0.2),
            nn.softshrink(x, 0.3),
            nn.threshold(x, 0.1, 5),
        ],
    ),
    # Reductions
    (
        lambda n: [F.sumDim(D0, F.KeepDim, F.Double, n), F.meanDim(D1, F.RemoveDim, F.Double, n)],
        lambda n: [n.sum(0, True, dtype=F64), n.mean(1, dtype=F64)],
    ),
    (
        lambda x: [F.stdMean(False, x), F.stdMeanDim(D1, True, F.KeepDim, x)],
        lambda x: [torch.std_mean(x, False), torch.std_mean(x, 1, True, True)],
    ),
    (
        lambda x: [F.maxDim(D0, F.KeepDim, x), F.minDim(D1, F.RemoveDim, x), F.medianDim(D1, F.KeepDim, x)],
        lambda x: [x.max(0, True), x.min(1), x.median(1, True)],
    ),
    (
        lambda x: [F.argmax(D1, F.KeepDim, x), F.argmin(x, 0, False)],
        lambda x: [x.argmax(1, True), x.argmin(0)],
    ),
    (
        lambda mask: [F.allDim(D0, True, mask), F.anyDim(D1, False, mask)],
        lambda mask: [mask.all(0, True), mask.any(1)],
    ),
    (
        lambda x: [F.logsumexp(True, 1, x), F.topK(2, D1, False, True, x)],
        lambda x: [x.logsumexp(1, True), x.topk(2, 1, False)],
    ),
    (
        lambda x: [F.cumsum(1, F.Double, x), F.cumprod(0, F.Double, x), F.cummax(1, x), F.cummin(0, x)],
        lambda x: [x.cumsum(1), x.cumprod(0), x.cummax(1), x.cummin(0)],
    ),
    (
        lambda n: [F.uniqueDim(1, True, True, True, n), F.uniqueConsecutive(True, True, 0, n)],
        lambda n: [n.unique(True, True, True, 1), n.unique_consecutive(True, True, 0)],
    ),
    (
        lambda n: F.uniqueDimConsecutive(0, False, True, n)[::2],
        lambda n: n.unique_consecutive(False, True, 0),
    ),
    # Shapes and indexes
    (
        lambda cube: [
            F.reshape([4, -1], cube),
            F.view([-1], cube),
            F.flatten(D0, D1, cube),
            F.permute([2, 0, 1], cube),
        ],
        lambda cube: [cube.reshape(4, -1), cube.view(-1), cube.flatten(0, 1), cube.permute(2, 0, 1)],
    ),
    (
        lambda x: [
            F.unsqueeze(D1, x),
            F.squeezeDim(0, x[:1, :1]),
            F.transpose(D1, D0, x),
            F.expand(x, False, [2, -1, 4]),
        ],
        lambda x: [x[:, None], x[0, :1], x.T, x.expand(2, -1, 4)],
    ),
    (
        lambda x, y: [
            F.cat(D1, [x, y]),
            F.stack(D1, [x, y]),
            F.split(3, D1, x),
            F.chunk(2, D0, y),
            F.repeat([2, 1], x),
        ],
        lambda x, y: [
            torch.cat([x, y], 1),
            torch.stack([x, y], 1),
            x.split(3, 1),
            y.chunk(2),
            x.repeat(2, 1),
        ],
    ),
    (
        lambda x: [f(F.Diag(1), x) for f in (F.diag, F.diagflat, F.tril, F.triu)],
        lambda x: [x.diag(1), x.diagflat(1), x.tril(1), x.triu(1)],
    ),
    (
        lambda x: [F.diagEmbed(F.Diag(1), D1, D0, x), F.diagonal(F.Diag(-1), D1, D0, x)],
        lambda x: [x.diag_embed(1, 1, 0), x.diagonal(-1, 1, 0)],
    ),
    (
        lambda x, labels: [
            F.repeatInterleave(x, labels, 0),
            F.repeatInterleaveScalar(x, 2, 1),
            F.repeatInterleaveRange(labels),
        ],
        lambda x, labels: [
            x.repeat_interleave(labels, 0),
            x.repeat_interleave(2, 1),
            torch.repeat_interleave(labels),
        ],
    ),
    (lambda x: F.constantPadNd1d([1, 2, 0, 1], 7, x), lambda x: nn.pad(x, [1, 2, 0, 1], value=7)),
    (
        lambda x: [F.select(1, 2, x), F.sliceDim(1, 1, 9, 2, x), F.indexSelect(1, [3, 3], x)],
        lambda x: [x[:, 2], x[:, 1::2], x[:, [3, 3]]],
    ),
    (
        lambda m, labels: [
            F.indexSelect(1, labels, m),
            F.index([labels, labels], m),
            F.take(labels, m),
            F.oneHot(5, labels),
        ],
        lambda m, labels: [m[:, labels], m[labels, labels], m.take(labels), nn.one_hot(labels, 5)],
    ),
    (
        lambda x, mask: [F.maskedSelect(mask, x), F.maskedFill(x, mask, 2)],
        lambda x, mask: [x[mask], x.masked_fill(mask, 2)],
    ),
    (
        lambda m, labels, x: [
            F.indexCopy(0, labels, x, m),
            F.indexPut(True, [labels], x, m),
            F.maskedFill(m, labels, x),
        ],
        lambda m, labels, x: [
            m.index_copy(0, labels, x),
            m.index_put((labels,), x, True),
            m.index_put((labels,), x),
        ],
    ),
    (
        lambda m, n: [F.embedding(m, F.abs(n)), F.embedding(True, False, m, 1, F.abs(n))],
        lambda m, n: [nn.embedding(n.abs(), m), nn.embedding(n.abs(), m, 1, scale_grad_by_freq=True)],
    ),
    # Linear algebra
    (
        lambda x, m, u, v: [
            F.matmul(x, m),
            F.matmul(u, x),
            F.mv(x, v),
            F.dot(v, v),
            F.ger(u, v),
            F.chainMatmul([x, m, m]),
        ],
        lambda x, m, u, v: [x @ m, u @ x, x @ v, v @ v, u.outer(v), x @ m @ m],
    ),
    (
        lambda x, u, v: [F.addmv(u, x, v, 2, 3), F.addr(x, u, v, 2, 3)],
        lambda x, u, v: [2 * u + 3 * x @ v, 2 * x + 3 * u.outer(v)],
    ),
    (
        lambda u, cube, cube2: [F.bmm(cube, cube2), F.baddbmm(u, cube, cube2, 2, 3)],
        lambda u, cube, cube2: [cube @ cube2, 2 * u + 3 * cube @ cube2],
    ),
    (
        lambda x, y: [F.einsum("ij,kj", [x, y], []), F.einsum("ij,ij", [x, y], [0, 1]), F.dist(3, x, y)],
        lambda x, y: [x @ y.T, (x * y).sum(), x.dist(y, 3)],
    ),
    (
        lambda spd, m, b: [F.det(m), F.logdet(spd), F.inverse(m), F.solve(b, m), F.lstsq(m, b)],
        lambda spd, m, b: [m.det(), spd.logdet(), m.inverse(), torch.linalg.solve(m, b), b.pinverse() @ m],
    ),
    (
        lambda m, b: F.triangularSolve(m, True, True, False, b)[0],
        lambda m, b: torch.linalg.solve_triangular(m.triu().T, b, upper=False),
    ),
    (
        lambda spd: [F.cholesky(F.Upper, spd), F.cholesky(F.Lower, spd), F.symeig(False, F.Upper, spd)[0]],
        lambda spd: [
            torch.linalg.cholesky(spd, upper=True),
            torch.linalg.cholesky(spd),
            torch.linalg.eigvalsh(spd),
        ],
    ),
    (
        lambda spd, b: [
            F.choleskySolve(F.Upper, b, F.triu(F.Diag(0), spd)),
            F.choleskyInverse(F.Lower, F.tril(F.Diag(0), spd)),
        ],
        lambda spd, b: [b.cholesky_solve(spd.triu(), True), spd.tril().cholesky_inverse()],
    ),
    (
        lambda n, signs: F.luSolve(real(n[1:, 1:3]) + 1, F.asTensor([2, 2], F.Int32), real(signs[:2])),
        lambda n, signs: torch.linalg.lu_solve(
            n[1:, 1:3] + torch.ones(2, dtype=F64), torch.tensor([2, 2]).int(), signs[:2].double()
        ),
    ),
    (
        lambda x: [F.geqrf(F.detach(x)), F.orgqr(*F.geqrf(F.detach(x[:, :2])))],
        lambda x: [x.detach().geqrf(), torch.orgqr(*x.detach()[:, :2].geqrf())],
    ),
    (lambda m, v, b: F.ormqr(v, b, True, True, m), lambda m, v, b: m.ormqr(v, b, True, True)),
    (lambda x: list(map(F.abs, F.svd(True, True, x))), lambda x: list(map(abs, x.svd()))),
    (lambda x: F.svd(True, False, F.detach(x)), lambda x: x.detach().svd(compute_uv=False)),
    (
        lambda spd, m: [F.abs(F.symeig(True, F.Lower, spd)[1]), F.abs(F.eig(m)[0])],
        lambda spd, m: [torch.linalg.eigh(spd)[1].abs(), torch.linalg.eig(m)[0].abs()],
    ),
]


@pytest.mark.parametrize("row", ROWS, ids=first_function_called)
def test_calls(row):
    compare_row(*row)


@pytest.mark.parametrize("name", [*ALIKE.split(), *RENAMED])
def test_functions_of_one_tensor(name):
    positive_only = name in ("sqrt", "log", "log1p", "log2", "log10", "asin", "acos", "atanh", "erfinv")
    compare(getattr(F, name), RENAMED.get(name) or getattr(torch, name), ["p" if positive_only else "x"])


@pytest.mark.parametrize("name", BINARY)
def test_functions_of_two_tensors(name):
    compare(getattr(F, name), BINARY[name], ["p", "x"])
