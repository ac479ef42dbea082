"""The QR factorisation, and the Householder reflections that it is made of."""

from typing import Any

import numpy as np

from ... import ops
from ...autograd.graph import tracked
from ...checks import check_choice, check_same_dtype
from ...errors import AutogradError, ShapeError
from ...planning import Layout, held, planned
from ...storage import Array, check_fits
from ...tensor import T, Tensor, dtype_of, layout_of, result_like, shape_of
from .lapack import (
    Plan,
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
    untracked,
    workspace,
)
from .solving import solve_triangular
from .spectral import pinv


def _qr_gradient(of_q: Tensor, of_r: Tensor, q: Tensor, r: Tensor) -> Tensor:
    size, columns = shape_of(r)[-2:]
    if size > columns:
        raise AutogradError("the complete QR factorisation of a tall matrix has no gradient")
    if size == columns:
        inner = mirrored(ops.sub(product(r, adjoint(of_r)), product(adjoint(of_q), q)), upper=False)
        return solve_triangular(adjoint(r), ops.add(of_q, product(q, inner)), upper=False, left=False)
    # The columns beyond the square part of R are adjoint(Q) times those of the matrix.
    (square, rest), (of_square, of_rest) = (ops.split(each, [size, columns - size], -1) for each in (r, of_r))
    first = _qr_gradient(ops.add(of_q, product(q, product(rest, adjoint(of_rest)))), of_square, q, square)
    return ops.cat([first, product(q, of_rest)], -1)


_QR_RULES = (
    lambda gradient, q, r: _qr_gradient(gradient, ops.zeros_like(r), q, r),
    lambda gradient, q, r: _qr_gradient(ops.zeros_like(q), gradient, q, r),
)


@planned
def _factoring(a: Layout, mode: str) -> Plan:
    """`qr`, or for the mode "packed" `geqrf`."""
    rows, columns = matrices(a)[-2:]
    size, room = rows if mode == "complete" else min(rows, columns), workspace(rows, columns)
    factorise, expand = routine("geqrf", a.dtype), routine("orgqr", a.dtype)
    if mode == "packed":
        return for_each(lambda x: factorise(x, room), [a], ((rows, columns), a.dtype), ((size,), a.dtype))
    check_fits((rows, size), a.dtype)
    is_below = held(np.tri(size, columns, -1, np.bool_))

    def factored(matrix: Array) -> tuple[Array, Array]:
        packed, scales, _, _ = factorise(matrix, room)
        r = np.where(is_below, 0, packed[:size])
        reflectors = packed[:, :size] if size <= columns else np.pad(packed, ((0, 0), (0, size - columns)))
        return expand(reflectors, scales, room, True)[0], r

    return for_each(
        factored,
        [a],
        ((rows, size), a.dtype),
        ((size, columns), a.dtype),
        with_numpy=lambda x: np.linalg.qr(x, "complete" if mode == "complete" else "reduced"),
    )


def qr(a: T, mode: str = "reduced") -> tuple[T, T]:
    """An orthonormal Q and an upper triangular R. `"complete"` makes Q square, and `"r"` leaves it empty."""
    check_choice(mode, "mode", ("reduced", "complete", "r"))
    q, r = record_together(_factoring[layout_of(a), mode](a), "qr", a, _QR_RULES)
    return ops.empty(a._dialect, (0,), dtype_of(a)) if mode == "r" else q, r


def geqrf(a: T) -> tuple[T, T]:
    """LAPACK's QR: R with the reflectors below its diagonal, and their scales. There is no gradient."""
    plan = _factoring[layout_of(a), "packed"]
    if tracked(a):
        raise AutogradError("geqrf has no gradient; qr has one")
    packed, scales = plan(a)
    return packed, scales


@planned
def _reflecting(packed: Layout, scales: Layout, b: Layout | None, by_adjoint: bool) -> Plan | None:
    """LAPACK's `Q @ b`, or with no `b` Q's first columns, for single matrices that are not empty."""
    shape, given, dtype = matrices(packed), scales.shape, packed.dtype
    if b is None and shape[-2] < shape[-1]:
        raise ShapeError("expected no more columns than rows, but the shape is {shape}", shape=shape)
    check_same_dtype(packed, scales)
    if len(given) != len(shape) - 1 or given[:-1] != shape[:-2] or given[-1] > min(shape[-2:]):
        raise ShapeError(
            "scales of shape {given} do not fit reflectors of shape {shape}", given=given, shape=shape
        )
    result = b or packed
    if system_shape[packed, result] or not (scales.size and result.size):
        return None
    room, reflect = workspace(*result.shape), routine("ormqr" if b else "orgqr", dtype)
    if b is None:
        return for_each(lambda x, scales: reflect(x, scales, room), [packed, scales], (shape, dtype))
    turn = "N" if not by_adjoint else "C" if dtype.kind == "c" else "T"

    def reflected(x: Array, scales: Array, sides: Array) -> tuple[Array, ...]:
        return reflect(
            "L", turn, x[:, : len(scales)].copy("F"), scales, sides, room
        )  # it writes to `x` meanwhile

    return for_each(reflected, [packed, scales, b], (b.shape, dtype))


def _reflected(packed: T, scales: T, b: Any, by_adjoint: bool) -> T:
    """`Q @ b`. With a gradient or a batch, Q is taken as `1 - V @ weights @ adjoint(V)`."""
    plan = _reflecting[layout_of(packed), layout_of(scales), None if b is None else layout_of(b), by_adjoint]
    if plan is not None and not tracked(packed, scales, b):
        return (plan(packed, scales) if b is None else plan(packed, scales, b))[0]
    shape, given = shape_of(packed), shape_of(scales)
    b = ops.eye(packed._dialect, shape[-2], shape[-1], dtype_of(packed)) if b is None else b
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
    return _reflected(packed, scales, None, False)


def ormqr(packed: T, scales: T, b: T, left: bool = True, by_adjoint: bool = False) -> T:
    """`Q @ b` or `b @ Q`, from the results of `geqrf`. `by_adjoint` puts Q's adjoint for Q."""
    if left:
        return _reflected(packed, scales, b, bool(by_adjoint))
    return adjoint(_reflected(packed, scales, adjoint(b), not by_adjoint))


def gels(a: T, b: T) -> tuple[T, T]:
    """The least-squares or least-norm x of `a @ x = b` for `a` of full rank, and a's packed QR or LQ factors.

    Only x has a gradient.
    """
    batch, (rows, columns) = system_shape[layout_of(a), layout_of(b)], shape_of(a)[-2:]
    system, sides, size = untracked(a), untracked(b), min(rows, columns)
    system = ops.expand(system, (*batch, rows, columns)) if batch else system
    packed, scales = geqrf(system if rows >= columns else adjoint(system))
    r = ops.narrow(packed, -2, 0, size)
    if np.count_nonzero(diagonal := r._array.diagonal(0, -2, -1)) < diagonal.size:
        first = np.where(diagonal.all(-1), 0, (diagonal == 0).argmax(-1) + 1)
        check_status(
            result_like(a, first), "does not have full rank: element {order} of its factor's diagonal is zero"
        )
    factors = packed if rows >= columns else adjoint(packed)
    if tracked(a, b):
        return product(pinv(a, 0, 0), b), factors
    if rows >= columns:
        return solve_triangular(
            r, ops.narrow(_reflected(packed, scales, sides, True), -2, 0, size), True
        ), factors
    return product(householder_product(packed, scales), solve_triangular(adjoint(r), sides, False)), factors
