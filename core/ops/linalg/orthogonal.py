"""The QR factorisation, and the Householder reflections that it is made of."""

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import tracked
from ...checks import check_choice, check_same_dtype
from ...errors import AutogradError, ShapeError
from ...storage import Array, check_fits
from ...tensor import T, Tensor, array_of, dtype_of, shape_of
from .lapack import (
    adjoint,
    as_column,
    check_status,
    for_each,
    matrices,
    mirrored,
    product,
    record_together,
    routine,
    system_shape,
    tensors_like,
    with_numpy,
)
from .solving import solve_triangular
from .spectral import pinv


def _qr_gradient(of_q: Tensor, of_r: Tensor, q: Tensor, r: Tensor) -> Tensor:
    size, columns = shape_of(r)[-2:]
    if size > columns:
        raise AutogradError("the complete QR factorisation of a tall matrix has no gradient")
    # The columns beyond the square part of R are adjoint(Q) times those of the matrix.
    (square, rest), (of_square, of_rest) = (ops.split(each, [size, columns - size], -1) for each in (r, of_r))
    of_q = ops.add(of_q, product(q, product(rest, adjoint(of_rest))))
    inner = mirrored(ops.sub(product(square, adjoint(of_square)), product(adjoint(of_q), q)), upper=False)
    hermitian = ops.mul(ops.add(inner, adjoint(inner)), 0.5)
    first = solve_triangular(adjoint(square), ops.add(of_q, product(q, hermitian)), upper=False, left=False)
    return ops.cat([first, product(q, of_rest)], -1)


_QR_RULES = (
    lambda gradient, q, r: _qr_gradient(gradient, ops.zeros_like(r), q, r),
    lambda gradient, q, r: _qr_gradient(ops.zeros_like(q), gradient, q, r),
)


def qr(a: T, mode: str = "reduced") -> tuple[T, T]:
    """An orthonormal Q and an upper triangular R. `"complete"` makes Q square, and `"r"` leaves it empty."""
    check_choice(mode, "mode", ("reduced", "complete", "r"))
    array = matrices(a)
    if mode == "complete":
        check_fits((*array.shape[:-1], array.shape[-2]), array.dtype)
    factors = with_numpy(np.linalg.qr, array, "complete" if mode == "complete" else "reduced")
    q, r = record_together(tensors_like(a, factors), "qr", a, _QR_RULES)
    return ops.empty(a._dialect, (0,), array.dtype) if mode == "r" else q, r


def geqrf(a: T) -> tuple[T, T]:
    """LAPACK's QR: R with the reflectors below its diagonal, and their scales. There is no gradient."""
    array = matrices(a)
    if tracked(a):
        raise AutogradError("geqrf has no gradient; qr has one")
    shape = array.shape[-2:]
    results = for_each(
        routine("geqrf", array.dtype), [array], (shape, array.dtype), ((min(shape),), array.dtype)
    )
    packed, scales = tensors_like(a, results)
    return packed, scales


def _reflected(packed: T, scales: T, b: T, by_adjoint: bool) -> T:
    """`Q @ b`, with all the reflections at once: Q is `1 - V @ weights @ adjoint(V)`."""
    shape, given = matrices(packed).shape, array_of(scales).shape
    check_same_dtype(packed, scales)
    if len(given) != len(shape) - 1 or given[:-1] != shape[:-2] or given[-1] > min(shape[-2:]):
        raise ShapeError(
            "scales of shape {given} do not fit reflectors of shape {shape}", given=given, shape=shape
        )
    system_shape(packed, b)
    ones = ops.eye(packed._dialect, shape[-2], given[-1], dtype_of(packed))
    vectors = ops.add(ops.tril(ops.narrow(packed, -1, 0, given[-1]), -1), ones)
    overlaps = ops.mul(as_column(scales), product(adjoint(vectors), vectors))
    weights = solve_triangular(overlaps, ops.diag_embed(scales), upper=True, unit_diagonal=True)
    change = product(
        vectors, product(adjoint(weights) if by_adjoint else weights, product(adjoint(vectors), b))
    )
    return ops.add(ops.neg(change), b)


def householder_product(packed: T, scales: T) -> T:
    """The first columns of Q, from the results of `geqrf`. This is LAPACK's `orgqr`."""
    rows, columns = matrices(packed).shape[-2:]
    if rows < columns:
        raise ShapeError(
            "expected no more columns than rows, but the shape is {shape}", shape=shape_of(packed)
        )
    return _reflected(packed, scales, ops.eye(packed._dialect, rows, columns, dtype_of(packed)), False)


def ormqr(packed: T, scales: T, b: T, left: bool = True, by_adjoint: bool = False) -> T:
    """`Q @ b` or `b @ Q`, from the results of `geqrf`. `by_adjoint` puts Q's adjoint for Q."""
    if left:
        return _reflected(packed, scales, b, by_adjoint)
    return adjoint(_reflected(packed, scales, adjoint(b), not by_adjoint))


def gels(a: T, b: T) -> tuple[T, T]:
    """The least-squares or least-norm x of `a @ x = b` for `a` of full rank, and a's packed QR or LQ factors.

    Only x has a gradient.
    """
    system_shape(a, b)
    (rows, columns), dtype = shape_of(a)[-2:], dtype_of(a)
    fit = routine("gels", dtype)

    def solved(matrix: Array, sides: Array) -> tuple[Array, Array, int]:
        factors, solution, status = fit(matrix, np.pad(sides, ((0, max(columns - rows, 0)), (0, 0))))
        return solution[:columns], factors, status

    shapes = ((columns, shape_of(b)[-1]), dtype), ((rows, columns), dtype), ((), dtypes.int32)
    solution, factors, status = tensors_like(a, for_each(solved, [array_of(a), array_of(b)], *shapes))
    check_status(status, "does not have full rank: element {order} of its factor's diagonal is zero")
    return product(pinv(a, 0, 0), b) if tracked(a, b) else solution, factors
