"""Linear algebra, windows and cells against PyTorch, on both sides of the size at which LAPACK takes over."""

import numpy as np
import pytest
import torch
from hostile import tensor
from tensorglot.core import dtypes, ops
from tensorglot.core.nn import normalisation, pooling
from tensorglot.core.tensor import Tensor


def agree(ours, theirs, tolerance):
    for own, other in zip(*[each if isinstance(each, tuple) else [each] for each in (ours, theirs)]):
        expected = other.resolve_conj().numpy()
        np.testing.assert_allclose(np.asarray(own), expected, tolerance, tolerance, strict=True)


@pytest.mark.parametrize("dtype", ["float32", "complex128"])
@pytest.mark.parametrize("shape", [(5, 5), (3, 5, 5), (32, 32), (70, 70), (2, 1, 33, 33)])
def test_factorisations_and_solutions(shape, dtype):
    rng, size, linalg = np.random.default_rng(0), shape[-1], torch.linalg

    def drawn(*sizes):
        values = rng.standard_normal(sizes) + (1j * rng.standard_normal(sizes) if "c" in dtype else 0)
        return torch.from_numpy(values.astype(dtype) / size**0.5)

    def ours(x):
        return ops.transpose(tensor(x.mT.resolve_conj().numpy().copy()), -1, -2)

    a, b, tall = (
        drawn(*shape) + 2 * torch.eye(size).flip(0),
        drawn(3, size, 4),
        drawn(*shape[:-2], size + 3, size),
    )
    positive, tolerance = a @ a.mH, 2e-3 if dtype == "float32" else 1e-9
    packed, scales = torch.geqrf(tall)
    for own, expected in [
        (ops.solve(ours(a), ours(b)), linalg.solve(a, b)),
        (ops.lu(ours(tall)), linalg.lu(tall)),
        (ops.slogdet(ours(a)), linalg.slogdet(a)),
        (ops.cholesky(ours(positive), True), linalg.cholesky(positive, upper=True)),
        (ops.cholesky(ours(positive)), linalg.cholesky(positive)),
        (ops.qr(ours(tall), "complete"), linalg.qr(tall, "complete")),
        (ops.qr(ours(tall.mT)), linalg.qr(tall.mT)),
        (ops.householder_product(ours(packed), tensor(scales.numpy())), torch.orgqr(packed, scales)),
        (ops.eigvalsh(ours(positive)), linalg.eigvalsh(positive)),
        (ops.pinv(ours(tall)), linalg.pinv(tall)),
        (ops.lstsq(ours(tall.mT), ours(a))[0], linalg.pinv(tall.mT) @ a),
        (ops.gels(ours(tall.mT), ours(a))[0], linalg.pinv(tall.mT) @ a),
        (ops.gels(ours(tall), ours(tall @ a))[0], a),
    ]:
        agree(own, expected, tolerance)
    values, vectors = [torch.from_numpy(np.array(each)) for each in ops.eig(ours(a))]
    agree(vectors * values.unsqueeze(-2), a.to(vectors.dtype) @ vectors, tolerance)


@pytest.mark.parametrize(
    ("rows", "columns"), [(1, 1), (31, 34), (67, 35), (33, 130), (131, 131), (512, 512), (513, 513)]
)
def test_blocked_elimination(rows, columns):
    rng, linalg = np.random.default_rng(0), torch.linalg
    a, b = [torch.from_numpy(rng.standard_normal((2, rows, n))) for n in (columns, 71)]
    positive = a @ a.mT / columns + torch.eye(rows)
    a[1, :, columns // 2] = 0
    agree(ops.lu_factor_ex(tensor(a.numpy())), tuple(linalg.lu_factor_ex(a)), 1e-9)
    for upper in (False, True):
        agree(ops.cholesky(tensor(positive.numpy()), upper), linalg.cholesky(positive, upper=upper), 1e-12)
        for unit in (False, True):
            own = ops.solve_triangular(tensor(positive.numpy()), tensor(b.numpy()), upper, True, unit)
            agree(own, linalg.solve_triangular(positive, b, upper=upper, unitriangular=unit), 1e-11)
    positive[0, rows // 2, rows // 2] = -1
    agree(ops.cholesky_ex(tensor(positive.numpy()))[1], linalg.cholesky_ex(positive)[1], 0)


@pytest.mark.parametrize("name", ["hann", "hamming", "blackman", "bartlett", "kaiser"])
def test_windows(name):
    for length in (0, 1, 2, 7, 1000):
        for periodic in (False, True):
            own = getattr(ops, f"{name}_window")(Tensor, length, periodic, dtypes.float64)
            agree(own, getattr(torch, f"{name}_window")(length, periodic, dtype=torch.float64), 1e-13)


@pytest.mark.parametrize("shape", [(3, 2, 50), (2, 3, 19, 71)])
def test_long_windows_take_the_first_maximum_or_a_nan(shape):
    values = np.random.default_rng(0).integers(-3, 9, shape).astype(np.float32)
    values[0, 0], values[1, 1, 5] = -np.inf, np.nan
    pool = getattr(torch.nn.functional, f"adaptive_max_pool{len(shape) - 2}d")
    agree(
        pooling.adaptive_max_pool(len(shape) - 2, tensor(values), 3),
        pool(torch.from_numpy(values), 3, True),
        0,
    )


@pytest.mark.parametrize(
    "op",
    [
        lambda x: normalisation.layer_norm(x, 37, ops.select(ops.select(ops.select(x, 0, 0), 0, 0), 0, 0)),
        lambda x: normalisation.group_norm(x, 2),
        lambda x: pooling.avg_pool(2, x, 3, 2, 1),
        lambda x: pooling.max_pool(2, x, 3, 2, 1),
    ],
)
def test_16_bit_floats_give_the_rounded_float32_result(op):
    x = ops.cast(
        tensor(np.random.default_rng(0).standard_normal((2, 4, 9, 37), np.float32)), dtypes.named("bfloat16")
    )
    expected = ops.cast(op(ops.cast(x, dtypes.float32)), dtypes.named("bfloat16"))
    np.testing.assert_array_equal(np.asarray(op(x)), np.asarray(expected), strict=True)
