"""The LU factorisation. Pivots are LAPACK's: int32, and row i was swapped with row `pivots[i]`, from 1."""

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels.pointwise import copied
from ...storage import Array, allocate
from ...tensor import T, Tensor, array_of, dtype_of, rank_of, result_like, shape_of
from ..indexing.gathering import take_along_dim
from .lapack import (
    adjoint,
    block,
    check_status,
    for_each,
    identity,
    matrices,
    product,
    routine,
    square_size,
    system_shape,
    tensors_like,
)
from .solving import solve_triangular


def _row_order(factors: Tensor, pivots: Tensor) -> Array:
    """For each row of the factors, the row of the original matrix that it came from."""
    *batch, rows, columns = matrices(factors).shape
    swaps = array_of(pivots)
    if swaps.dtype != dtypes.int32:
        raise DTypeError("pivots must be int32, not {dtype}", dtype=swaps.dtype)
    if swaps.shape != (*batch, min(rows, columns)):
        raise ShapeError(
            "pivots of shape {given} do not fit shape {shape}", given=swaps.shape, shape=shape_of(factors)
        )
    if ((swaps < 1) | (swaps > rows)).any():
        raise ArgumentError("pivots must be from 1 to {rows}", rows=rows)
    order = allocate((*batch, rows), dtypes.int64)
    order[...] = np.arange(rows)
    each = np.indices(batch, sparse=True)
    for row in range(swaps.shape[-1]):
        own, other = (*each, row), (*each, swaps[..., row] - 1)
        order[own], order[other] = order[other], order[own].copy()
    return order


def _reordered(x: T, order: Array) -> T:
    """Each matrix's rows in an order. The two batches broadcast."""
    rank = max(rank_of(x), order.ndim + 1)
    index = result_like(x, copied(order).reshape((1,) * (rank - order.ndim - 1) + order.shape + (1,)))
    return take_along_dim(ops.reshape(x, (1,) * (rank - rank_of(x)) + shape_of(x)), index, -2)


def _factors_gradient(gradient: Tensor, factors: Tensor, pivots: Tensor) -> Tensor:
    rows, columns = shape_of(factors)[-2:]
    head, tail = slice(min(rows, columns)), slice(min(rows, columns), None)
    corner = adjoint(block(factors, head, head))  # L's adjoint is its upper triangle, and U's its lower

    def by_lower(x: Tensor) -> Tensor:
        return solve_triangular(corner, x, upper=True, unit_diagonal=True)

    def by_upper(x: Tensor) -> Tensor:
        return solve_triangular(corner, x, upper=False, left=False)

    # What lies beside or below the square corner is a triangular solve by it; one of the two is empty.
    beside, below = by_lower(block(gradient, head, tail)), by_upper(block(gradient, tail, head))
    own = block(gradient, head, head)
    of_lower = ops.tril(ops.sub(own, product(beside, adjoint(block(factors, head, tail)))), -1)
    of_upper = ops.triu(ops.sub(own, product(adjoint(block(factors, tail, head)), below)))
    inner = ops.add(
        ops.tril(ops.add(of_lower, product(ops.triu(corner, 1), of_lower)), -1),
        ops.triu(product(of_upper, ops.tril(corner))),
    )
    square = by_upper(by_lower(inner))
    whole = ops.cat([square, beside], -1) if rows < columns else ops.cat([square, below], -2)
    return _reordered(whole, _row_order(factors, pivots).argsort())


def lu_factor_ex(a: T) -> tuple[T, T, T]:
    """L and U packed in one matrix, the pivots, and a status: 0, or where U's diagonal has a 0, from 1."""
    array = matrices(a)
    shape = array.shape[-2:]
    packed, swaps, failures = for_each(
        routine("getrf", array.dtype),
        [array],
        (shape, array.dtype),
        ((min(shape),), dtypes.int32),
        ((), dtypes.int32),
    )
    factors, pivots, status = tensors_like(a, [packed, swaps + 1, failures])
    return record(factors, "lu_factor", (a, _factors_gradient, factors, pivots)), pivots, status


def lu_factor(a: T) -> tuple[T, T]:
    """L and U packed in one matrix, and the pivots. A singular matrix is refused."""
    factors, pivots, status = lu_factor_ex(a)
    check_status(status, "is singular: U({order},{order}) is zero")
    return factors, pivots


def lu_unpack(factors: T, pivots: T) -> tuple[T, T, T]:
    """The P, L and U of `P @ L @ U`, from the results of `lu_factor`."""
    order = _row_order(factors, pivots)
    rows, size = shape_of(factors)[-2], min(shape_of(factors)[-2:])
    ones = ops.eye(factors._dialect, rows, size, dtype_of(factors))
    return (
        _reordered(identity(factors, rows), order.argsort()),
        ops.add(ops.tril(ops.narrow(factors, -1, 0, size), -1), ones),
        ops.triu(ops.narrow(factors, -2, 0, size)),
    )


def lu(a: T) -> tuple[T, T, T]:
    """The permutation, the lower triangle with a unit diagonal and the upper triangle of `a = P @ L @ U`."""
    return lu_unpack(*lu_factor_ex(a)[:2])


def lu_solve(factors: T, pivots: T, b: T, left: bool = True, of_adjoint: bool = False) -> T:
    """The x of `a @ x = b`, or of `x @ a = b`, from `lu_factor(a)`. `of_adjoint` puts a's adjoint for a."""
    if not left:
        return adjoint(lu_solve(factors, pivots, adjoint(b), True, not of_adjoint))
    square_size(factors)
    system_shape(factors, b)
    order = _row_order(factors, pivots)
    if of_adjoint:
        halfway = solve_triangular(adjoint(factors), b, upper=False)
        return _reordered(
            solve_triangular(adjoint(factors), halfway, True, unit_diagonal=True), order.argsort()
        )
    halfway = solve_triangular(factors, _reordered(b, order), upper=False, unit_diagonal=True)
    return solve_triangular(factors, halfway, upper=True)
