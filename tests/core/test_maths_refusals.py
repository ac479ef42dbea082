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


def ones(*shape, dtype="float64"):
    return tensor(np.ones(shape, dtype))


def leaf(array):
    return set_requires_grad(tensor(array), True)


EYE, HUGE = tensor(np.eye(2)), 2**45
SECOND_IS_SINGULAR = tensor(np.stack([np.eye(2), np.ones((2, 2))]))
WITH_NAN = tensor(np.array([[1, 0], [0, np.nan]]))

REFUSALS = [
    (ops.inv, (SECOND_IS_SINGULAR,), ArgumentError, "matrix 1 of the batch is singular"),
    (ops.solve, (ones(2, 2), ones(2)), ArgumentError, "the matrix is singular"),
    (ops.solve, (EYE, ones(3)), ShapeError, "does not fit"),
    (ops.solve, (EYE, ones(2, dtype="float32")), DTypeError, "one dtype"),
    (ops.det, (ones(2, 3),), ShapeError, "square"),
    (ops.det, (ones(2, 2, dtype="int64"),), DTypeError, "not int64"),
    (ops.det, ([[1.0]],), ArgumentTypeError, "expected a tensor"),
    (ops.cholesky, (SECOND_IS_SINGULAR,), ArgumentError, "matrix 1 .* minor of order 2"),
    (ops.cholesky, (WITH_NAN,), ArgumentError, "not positive definite"),
    (ops.cholesky_inverse, (tensor(np.zeros((2, 2))),), ArgumentError, "singular"),
    (ops.svd, (WITH_NAN,), ArgumentError, "NaN or infinity"),
    (ops.eig, (WITH_NAN,), ArgumentError, "NaN or infinity"),
    (ops.svd, (ops.expand(ones(1, 1), (2**22, 1)),), StorageError, "not enough memory"),
    (ops.lu_solve, (EYE, tensor(np.int32([1, 3])), EYE), ArgumentError, "pivots must be from 1 to 2"),
    (ops.lu_unpack, (EYE, tensor(np.int32([1]))), ShapeError, "pivots of shape"),
    (ops.gels, (tensor(np.eye(2) * [1, 0]), ones(2, 1)), ArgumentError, "full rank"),
    (ops.geqrf, (leaf(np.eye(2)),), AutogradError, "no gradient"),
    (ops.householder_product, (EYE, ones(3)), ShapeError, "scales of shape"),
    (ops.qr, (EYE, "thin"), ArgumentError, "must be one of"),
    (ops.matrix_norm, (EYE, 3), ArgumentError, "no matrix norm"),
    (ops.vector_norm, (EYE, 2, None, False, dtypes.float32), DTypeError, "cannot be taken in"),
    (ops.cross, (ones(2), ones(2)), ShapeError, "size 3"),
    (ops.multi_dot, ([EYE, ones(3, 3)],), ShapeError, "cannot be multiplied"),
    (ops.cdist, (EYE, ones(2, 3)), ShapeError, "last dimension"),
    (ops.einsum, ("ij,jk", [EYE]), ArgumentError, "2 operands"),
    (ops.einsum, ("i1", [EYE]), ArgumentError, "not letters"),
    (ops.einsum, ("i", [EYE]), ShapeError, "do not fit"),
    (ops.einsum, ("ii", [ones(2, 3)]), ShapeError, "different sizes"),
    (ops.einsum, ("ij,jk", [EYE, ones(3, 3)]), ShapeError, "do not broadcast"),
    (ops.einsum, ("ij->k", [EYE]), ArgumentError, "in no operand"),
    (ops.tensordot, (EYE, EYE, 3), ShapeError, "cannot sum over 3"),
    (ops.kthvalue, (EYE, 3), ArgumentError, "from 1 to 2"),
    (ops.mode, (ones(2, 0),), ShapeError, "no elements"),
    (ops.median, (ones(2, dtype="complex64"),), DTypeError, "no order"),
    (ops.quantile, (EYE, 1.5), ArgumentError, "from 0 to 1"),
    (ops.cov, (EYE, 1, tensor([1, -1])), ArgumentError, "negative"),
    (ops.histc, (WITH_NAN,), ArgumentError, "cannot make bins"),
    (ops.histc, (EYE, 0), ArgumentError, "must be positive"),
    (ops.histc, (EYE, HUGE), StorageError, "not enough memory"),
    (ops.bincount, (tensor([-1]),), ArgumentError, "negative"),
    (ops.bincount, (tensor([HUGE]),), StorageError, "not enough memory"),
    (ops.searchsorted, (EYE, ones(3, 1)), ShapeError, "last dimension"),
    (ops.take, (EYE, tensor([4])), BoundsError, "index 4"),
    (ops.masked_scatter, (EYE, tensor(True), ones(3)), ShapeError, "picks 4"),
    (ops.repeat_interleave, (EYE, -1), ArgumentError, "negative"),
    (ops.repeat_interleave, (EYE, 2**62), StorageError, "too many elements"),
    (ops.combinations, (ones(10**6), 5 * 10**5), StorageError, "too many elements"),
    (ops.roll, (EYE, (1, 1), 0), ArgumentError, "2 shifts"),
    (ops.hsplit, (ones(3), 2), ShapeError, "does not divide"),
    (ops.tensor_split, (EYE, HUGE), ArgumentError, "number of parts"),
    (ops.scatter_reduce, (ones(2), 0, tensor([2]), ones(1), "sum"), BoundsError, "index 2"),
    (ops.index_reduce, (ones(2), 0, tensor([0]), ones(1), "median"), ArgumentError, "must be one of"),
    (ops.gradient, (ones(1),), ShapeError, "more than 1"),
    (ops.trapezoid, (ones(3), ones(2)), ShapeError, "3 coordinates"),
    (ops.fftn, (ones(0),), ArgumentError, "at least one point"),
    (ops.fftn, (ones(2), [HUGE]), StorageError, "not enough memory"),
    (ops.fftn, (ones(2), None, None, "unit"), ArgumentError, "must be one of"),
    (ops.rfftn, (ones(2, dtype="complex64"),), DTypeError, "real tensor"),
    (ops.hann_window, (Hostile, -1, True, dtypes.float32), ShapeError, "negative"),
    (ops.istft, (ones(3, 2, dtype="complex128"), 4, 4, 2), ArgumentError, "do not cover"),
    (ops.polygamma, (EYE, -1), ArgumentError, "negative"),
    (ops.legendre, (EYE, HUGE), ArgumentError, "degree"),
    (ops.gcd, (EYE, EYE), DTypeError, "not supported"),
    (ops.view_as_complex, (ops.t(EYE),), ShapeError, "adjacent pairs"),
]


@pytest.mark.parametrize(
    ("op", "arguments", "error", "words"), REFUSALS, ids=[each[0].__name__ for each in REFUSALS]
)
def test_refusal(op, arguments, error, words):
    with pytest.raises(error, match=words):
        op(*arguments)


@pytest.mark.parametrize(
    "op",
    [lambda a: ops.qr(a, "complete")[0], lambda a: ops.zeta(a, 2), lambda a: ops.legendre(a, 2)],
)
def test_a_gradient_that_does_not_exist_is_refused_rather_than_zero(op):
    result = ops.sum(op(leaf(np.eye(3, 2) + 2)))
    with pytest.raises(AutogradError):
        backward([result])


def test_overwriting_one_factor_spoils_the_gradient_of_another():
    u, values, _ = ops.svd(leaf(np.eye(3, 2) + 2))
    ops.fill(ops.detach(u), 0)
    with pytest.raises(AutogradError, match="modified in place"):
        backward([ops.sum(values)])


def test_the_forms_with_a_status_report_instead_of_refusing():
    for op in (ops.inv_ex, ops.cholesky_ex, ops.lu_factor_ex):
        assert ops.to_list(op(SECOND_IS_SINGULAR)[-1]) == [0, 2]
