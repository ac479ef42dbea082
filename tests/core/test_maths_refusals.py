"""What linear algebra, statistics, transforms and the other composed ops refuse, and how they say so."""

import numpy as np
import pytest
from hostile import Hostile, tensor
from tensorglot.core import dtypes, ops
from tensorglot.core.autograd.engine import backward
from tensorglot.core.autograd.graph import set_requires_grad
from tensorglot.core.errors import (
    ArgumentError,
    ArgumentTypeError,
    AutogradError,
    BoundsError,
    DTypeError,
    ShapeError,
    StorageError,
)
from tensorglot.core.ops import (
    calculus,
    complex_numbers,
    counting,
    einsum,
    elementwise,
    fft,
    linalg,
    manipulation,
    scattering,
    special,
    spectrograms,
    stacking,
    statistics,
)


def ones(*shape, dtype="float64"):
    return tensor(np.ones(shape, dtype))


def leaf(array):
    return set_requires_grad(tensor(array), True)


EYE, HUGE = tensor(np.eye(2)), 2**45
SECOND_IS_SINGULAR = tensor(np.stack([np.eye(2), np.ones((2, 2))]))
WITH_NAN = tensor(np.array([[1, 0], [0, np.nan]]))

REFUSALS = [
    (linalg.inv, (SECOND_IS_SINGULAR,), ArgumentError, "matrix 1 of the batch is singular"),
    (linalg.solve, (ones(2, 2), ones(2)), ArgumentError, "the matrix is singular"),
    (linalg.solve, (EYE, ones(3)), ShapeError, "does not fit"),
    (linalg.solve, (EYE, ones(2, dtype="float32")), DTypeError, "one dtype"),
    (linalg.det, (ones(2, 3),), ShapeError, "square"),
    (linalg.det, (ones(2, 2, dtype="int64"),), DTypeError, "not int64"),
    (linalg.det, ([[1.0]],), ArgumentTypeError, "expected a tensor"),
    (linalg.cholesky, (SECOND_IS_SINGULAR,), ArgumentError, "matrix 1 .* minor of order 2"),
    (linalg.cholesky, (WITH_NAN,), ArgumentError, "not positive definite"),
    (linalg.cholesky_inverse, (tensor(np.zeros((2, 2))),), ArgumentError, "singular"),
    (linalg.svd, (WITH_NAN,), ArgumentError, "NaN or infinity"),
    (linalg.eig, (WITH_NAN,), ArgumentError, "NaN or infinity"),
    (linalg.svd, (ops.expand(ones(1, 1), (2**22, 1)),), StorageError, "not enough memory"),
    (linalg.lu_solve, (EYE, tensor(np.int32([1, 3])), EYE), ArgumentError, "pivots must be from 1 to 2"),
    (linalg.lu_unpack, (EYE, tensor(np.int32([1]))), ShapeError, "pivots of shape"),
    (linalg.gels, (tensor(np.eye(2) * [1, 0]), ones(2, 1)), ArgumentError, "full rank"),
    (linalg.geqrf, (leaf(np.eye(2)),), AutogradError, "no gradient"),
    (linalg.householder_product, (EYE, ones(3)), ShapeError, "scales of shape"),
    (linalg.qr, (EYE, "thin"), ArgumentError, "must be one of"),
    (linalg.matrix_norm, (EYE, 3), ArgumentError, "no matrix norm"),
    (linalg.vector_norm, (EYE, 2, None, False, dtypes.float32), DTypeError, "cannot be taken in"),
    (linalg.cross, (ones(2), ones(2)), ShapeError, "size 3"),
    (linalg.multi_dot, ([EYE, ones(3, 3)],), ShapeError, "cannot be multiplied"),
    (linalg.cdist, (EYE, ones(2, 3)), ShapeError, "last dimension"),
    (einsum.einsum, ("ij,jk", [EYE]), ArgumentError, "2 operands"),
    (einsum.einsum, ("i1", [EYE]), ArgumentError, "not letters"),
    (einsum.einsum, ("i", [EYE]), ShapeError, "do not fit"),
    (einsum.einsum, ("ii", [ones(2, 3)]), ShapeError, "different sizes"),
    (einsum.einsum, ("ij,jk", [EYE, ones(3, 3)]), ShapeError, "do not broadcast"),
    (einsum.einsum, ("ij->k", [EYE]), ArgumentError, "in no operand"),
    (einsum.tensordot, (EYE, EYE, 3), ShapeError, "cannot sum over 3"),
    (statistics.kthvalue, (EYE, 3), ArgumentError, "from 1 to 2"),
    (statistics.mode, (ones(2, 0),), ShapeError, "no elements"),
    (statistics.median, (ones(2, dtype="complex64"),), DTypeError, "no order"),
    (statistics.quantile, (EYE, 1.5), ArgumentError, "from 0 to 1"),
    (statistics.cov, (EYE, 1, tensor([1, -1])), ArgumentError, "negative"),
    (counting.histc, (WITH_NAN,), ArgumentError, "cannot make bins"),
    (counting.histc, (EYE, 0), ArgumentError, "must be positive"),
    (counting.histc, (EYE, HUGE), StorageError, "not enough memory"),
    (counting.bincount, (tensor([-1]),), ArgumentError, "negative"),
    (counting.bincount, (tensor([HUGE]),), StorageError, "not enough memory"),
    (counting.searchsorted, (EYE, ones(3, 1)), ShapeError, "last dimension"),
    (manipulation.take, (EYE, tensor([4])), BoundsError, "index 4"),
    (manipulation.masked_scatter, (EYE, tensor(True), ones(3)), ShapeError, "picks 4"),
    (manipulation.repeat_interleave, (EYE, -1), ArgumentError, "negative"),
    (manipulation.repeat_interleave, (EYE, 2**62), StorageError, "too many elements"),
    (manipulation.combinations, (ones(10**6), 5 * 10**5), StorageError, "too many elements"),
    (manipulation.roll, (EYE, (1, 1), 0), ArgumentError, "2 shifts"),
    (stacking.hsplit, (ones(3), 2), ShapeError, "does not divide"),
    (stacking.tensor_split, (EYE, HUGE), ArgumentError, "number of parts"),
    (scattering.scatter_reduce, (ones(2), 0, tensor([2]), ones(1), "sum"), BoundsError, "index 2"),
    (scattering.index_reduce, (ones(2), 0, tensor([0]), ones(1), "median"), ArgumentError, "must be one of"),
    (calculus.gradient, (ones(1),), ShapeError, "more than 1"),
    (calculus.trapezoid, (ones(3), ones(2)), ShapeError, "3 coordinates"),
    (fft.fftn, (ones(0),), ArgumentError, "at least one point"),
    (fft.fftn, (ones(2), [HUGE]), StorageError, "not enough memory"),
    (fft.fftn, (ones(2), None, None, "unit"), ArgumentError, "must be one of"),
    (fft.rfftn, (ones(2, dtype="complex64"),), DTypeError, "real tensor"),
    (spectrograms.hann_window, (Hostile, -1, True, dtypes.float32), ShapeError, "negative"),
    (spectrograms.istft, (ones(3, 2, dtype="complex128"), 4, 4, 2), ArgumentError, "do not cover"),
    (special.polygamma, (EYE, -1), ArgumentError, "negative"),
    (special.legendre, (EYE, HUGE), ArgumentError, "degree"),
    (elementwise.gcd, (EYE, EYE), DTypeError, "not supported"),
    (complex_numbers.view_as_complex, (ops.t(EYE),), ShapeError, "adjacent pairs"),
]


@pytest.mark.parametrize(
    ("op", "arguments", "error", "words"), REFUSALS, ids=[each[0].__name__ for each in REFUSALS]
)
def test_refusal(op, arguments, error, words):
    with pytest.raises(error, match=words):
        op(*arguments)


@pytest.mark.parametrize(
    "op",
    [lambda a: linalg.qr(a, "complete")[0], lambda a: special.zeta(a, 2), lambda a: special.legendre(a, 2)],
)
def test_a_gradient_that_does_not_exist_is_refused_rather_than_zero(op):
    result = ops.total(op(leaf(np.eye(3, 2) + 2)))
    with pytest.raises(AutogradError):
        backward([result])


def test_overwriting_one_factor_spoils_the_gradient_of_another():
    u, values, _ = linalg.svd(leaf(np.eye(3, 2) + 2))
    ops.fill(ops.detach(u), 0)
    with pytest.raises(AutogradError, match="modified in place"):
        backward([ops.total(values)])


def test_the_forms_with_a_status_report_instead_of_refusing():
    for op in (linalg.inv_ex, linalg.cholesky_ex, linalg.lu_factor_ex):
        assert ops.to_list(op(SECOND_IS_SINGULAR)[-1]) == [0, 2]
