"""The LU factorisation. Pivots are LAPACK's: int32, and row i was swapped with row `pivots[i]`, from 1."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import broadcast_shapes
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels.elimination import swap_rows
from ...kernels.pointwise import copied
from ...planning import Layout, planned, result_layout
from ...storage import Array
from ...tensor import T, Tensor, dtype_of, layout_of, result_like, shape_of
from .lapack import (
    Plan,
    adjoint,
    block,
    check_status,
    for_each,
    identity,
    matrices,
    own_solvers,
    product,
    routine,
    spread_copy,
    square_size,
    stack_for,
    system_shape,
)
from .solving import solve_triangular


@planned
def _pivoted_rows(factors: Layout, pivots: Layout, b: Layout | None) -> int:
    if b is not None:
        square_size(factors)
        system_shape[factors, b]
    *batch, rows, columns = matrices(factors)
    if pivots.dtype != dtypes.int32:
        raise DTypeError("pivots must be int32, not {dtype}", dtype=pivots.dtype)
    if pivots.shape != (*batch, min(rows, columns)):
        raise ShapeError(
            "pivots of shape {given} do not fit shape {shape}", given=pivots.shape, shape=factors.shape
        )
    return rows


def _check_pivots(factors: Tensor, pivots: Tensor, b: Layout | None = None) -> None:
    rows, swaps = _pivoted_rows[layout_of(factors), layout_of(pivots), b], pivots._array
    extremes = swaps.ravel().tolist() if swaps.size <= 32 else (swaps.min(), swaps.max())
    if extremes and not 1 <= min(extremes) <= max(extremes) <= rows:
        raise ArgumentError("pivots must be from 1 to {rows}", rows=rows)


@planned
def _swapping(x: Layout, pivots: Layout, backwards: bool) -> tuple[Layout, Callable[[Array, Array], object]]:
    batch, real, count = (
        broadcast_shapes(x.shape[:-2], pivots.shape[:-1]),
        dtypes.real_of(x.dtype),
        pivots.shape[-1],
    )
    length = x.shape[-1] * x.dtype.itemsize // real.itemsize  # a complex number moves as two real ones
    sizes = x.shape[-2], length, count, count if pivots.ndim > 1 else 0, backwards
    launch = partial(swap_rows[dtypes.int32, real], math.prod(batch), count * length, *sizes)
    return result_layout(batch + x.shape[-2:], x.dtype), launch


def _swapped(x: T, pivots: Tensor, backwards: bool = False) -> T:
    """Each matrix's rows swapped as the pivots say, or with that undone. The two batches broadcast."""
    layout, launch = _swapping[layout_of(x), layout_of(pivots), backwards]
    launch(stack_for(pivots._array, layout.shape[:-2], 1), out := spread_copy(x._array, layout))
    result = result_like(x, out, layout)
    return result if x._node is None else record(result, "swap_rows", (x, _swapped, pivots, not backwards))


def _factors_gradient(gradient: Tensor, factors: Tensor, pivots: Tensor) -> Tensor:
    rows, columns = shape_of(factors)[-2:]
    head, tail = slice(min(rows, columns)), slice(min(rows, columns), None)
    corner = adjoint(block(factors, head, head))  # L's adjoint is its upper triangle, and U's its lower

    def by_lower(x: Tensor) -> Tensor:
        return solve_triangular(corner, x, upper=True, unit_diagonal=True)

    def by_upper(x: Tensor) -> Tensor:
        return solve_triangular(corner, x, upper=False, left=False)

    def by_both(of_lower: Tensor, of_upper: Tensor) -> Tensor:
        inner = ops.add(
            ops.tril(ops.add(of_lower, product(ops.triu(corner, 1), of_lower)), -1),
            ops.triu(product(of_upper, ops.tril(corner))),
        )
        return by_upper(by_lower(inner))

    if rows == columns:
        return _swapped(by_both(ops.tril(gradient, -1), ops.triu(gradient)), pivots, backwards=True)
    # What lies beside or below the square corner is a triangular solve by it; one of the two is empty.
    beside, below = by_lower(block(gradient, head, tail)), by_upper(block(gradient, tail, head))
    own = block(gradient, head, head)
    of_lower = ops.tril(ops.sub(own, product(beside, adjoint(block(factors, head, tail)))), -1)
    of_upper = ops.triu(ops.sub(own, product(adjoint(block(factors, tail, head)), below)))
    square = by_both(of_lower, of_upper)
    whole = ops.cat([square, beside], -1) if rows < columns else ops.cat([square, below], -2)
    return _swapped(whole, pivots, backwards=True)


@planned
def _factoring(a: Layout) -> Plan:
    *batch, rows, columns = matrices(a)
    results = ((rows, columns), a.dtype), ((min(rows, columns),), dtypes.int32), ((), dtypes.int32)

    def factored(matrix: Array) -> tuple[Array, Array, int]:
        packed, swaps, status = routine("getrf", a.dtype)(matrix)
        return packed, swaps + 1, status  # SciPy counts from 0

    with_lapack = for_each(factored, [a], *results)
    if not (own := own_solvers(a)):
        return with_lapack
    packed, swaps, codes = [result_layout((*batch, *shape), dtype) for shape, dtype in results]
    launch = partial(
        own.factor_lu[a.dtype, dtypes.int32, dtypes.int32], codes.size, rows * columns**2, rows, columns
    )

    def plan(x: Tensor) -> list[Any]:
        launch(factors := copied(x._array), pivots := swaps.new(), status := codes.new())
        if np.count_nonzero(status) and status.min() < 0:  # so that NaN is pivoted alike at every size
            return with_lapack(x)
        return [result_like(x, factors, packed), result_like(x, pivots, swaps), result_like(x, status, codes)]

    return plan


def lu_factor_ex(a: T) -> tuple[T, T, T]:
    """L and U packed in one matrix, the pivots, and a status: 0, or where U's diagonal has a 0, from 1."""
    factors, pivots, status = _factoring[layout_of(a)](a)
    if a._node is not None:
        record(factors, "lu_factor", (a, _factors_gradient, factors, pivots))
    return factors, pivots, status


def lu_factor(a: T) -> tuple[T, T]:
    """L and U packed in one matrix, and the pivots. A singular matrix is refused."""
    factors, pivots, status = lu_factor_ex(a)
    check_status(status, "is singular: U({order},{order}) is zero")
    return factors, pivots


def lu_unpack(factors: T, pivots: T) -> tuple[T, T, T]:
    """The P, L and U of `P @ L @ U`, from the results of `lu_factor`."""
    _check_pivots(factors, pivots)
    rows, columns = shape_of(factors)[-2:]
    tall = ops.narrow(factors, -1, 0, rows) if rows < columns else factors
    wide = ops.narrow(factors, -2, 0, columns) if rows > columns else factors
    ones = ops.eye(factors._dialect, rows, min(rows, columns), dtype_of(factors))
    order = _swapped(identity(factors, rows) if rows > columns else ones, pivots, backwards=True)
    return order, ops.add(ops.tril(tall, -1), ones), ops.triu(wide)


def lu(a: T) -> tuple[T, T, T]:
    """The permutation, the lower triangle with a unit diagonal and the upper triangle of `a = P @ L @ U`."""
    return lu_unpack(*lu_factor_ex(a)[:2])


def lu_solve(factors: T, pivots: T, b: T, left: bool = True, of_adjoint: bool = False) -> T:
    """The x of `a @ x = b`, or of `x @ a = b`, from `lu_factor(a)`. `of_adjoint` puts a's adjoint for a."""
    if not left:
        return adjoint(lu_solve(factors, pivots, adjoint(b), True, not of_adjoint))
    _check_pivots(factors, pivots, layout_of(b))
    if of_adjoint:
        halfway = solve_triangular(adjoint(factors), b, upper=False)
        return _swapped(solve_triangular(adjoint(factors), halfway, True, unit_diagonal=True), pivots, True)
    return solve_triangular(factors, solve_triangular(factors, _swapped(b, pivots), False, True, True), True)
