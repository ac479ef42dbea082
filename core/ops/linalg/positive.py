"""The Cholesky factorisation of positive definite matrices. `upper` names the triangle read and returned."""

from functools import partial
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record, tracked
from ...checks import as_real
from ...errors import AutogradError
from ...kernels.pointwise import copied
from ...planning import Layout, planned, result_layout
from ...storage import Array
from ...tensor import T, Tensor, layout_of, result_like
from .lapack import (
    Plan,
    adjoint,
    check_status,
    for_each,
    identity,
    mirrored,
    own_solvers,
    product,
    routine,
    square_matrices,
    square_size,
    untracked,
)
from .solving import solve_triangular


def _factor_gradient(gradient: Tensor, factor: Tensor, upper: bool) -> Tensor:
    lower, of_lower = (adjoint(factor), adjoint(gradient)) if upper else (factor, gradient)
    inner = ops.mul(mirrored(product(adjoint(lower), of_lower), upper=False), 0.5)
    return solve_triangular(
        lower, solve_triangular(adjoint(lower), inner, upper=True), upper=False, left=False
    )


@planned
def _factoring(a: Layout, upper: bool) -> Plan:
    size = square_matrices(a)
    if not (own := own_solvers(a)):
        potrf = routine("potrf", a.dtype)

        def factored(matrix: Array) -> tuple[Array, int]:
            factor, status = potrf(matrix.T if upper else matrix, True)  # the lower form is the quicker
            failed = np.isnan(factor.diagonal())  # some builds let NaN through
            return factor.T if upper else factor, int(failed.argmax()) + 1 if failed.any() else status

        return for_each(factored, [a], ((size, size), a.dtype), ((), dtypes.int32))
    layout, codes = result_layout(a.shape, a.dtype), result_layout(a.shape[:-2], dtypes.int32)
    launch = partial(own.factor_cholesky[a.dtype, dtypes.int32], codes.size, size**3, size)

    def plan(x: Tensor) -> list[Any]:
        launch(factor := copied(x._array if upper else x._array.mT), status := codes.new())
        factor = factor if upper else copied(factor.mT)
        return [result_like(x, factor, layout), result_like(x, status, codes)]

    return plan


def cholesky_ex(a: T, upper: bool = False) -> tuple[T, T]:
    """`cholesky`, with a status instead of a refusal: 0, or the order of the first minor that fails."""
    factor, status = _factoring[layout_of(a), bool(upper)](a)
    return record(factor, "cholesky", (a, _factor_gradient, factor, upper)), status


def cholesky(a: T, upper: bool = False) -> T:
    """The lower triangular L of `a = L @ adjoint(L)`, or its adjoint."""
    factor, status = cholesky_ex(a, upper)
    check_status(status, "is not positive definite: its leading minor of order {order} is not")
    return factor


def pivoted_cholesky(a: T, upper: bool = False, tolerance: float = -1) -> tuple[T, T, T]:
    """The factor of a semidefinite matrix with its rows and columns reordered, that order, and the rank.

    The order is int32 and counts from 1, as LAPACK's `pstrf` gives it. A pivot of at most `tolerance`
    ends the factorisation; a negative one stands for rounding error. There is no gradient.
    """
    size = square_matrices(layout := layout_of(a))
    if tracked(a):
        raise AutogradError("the pivoted Cholesky factorisation has no gradient")
    pstrf = routine("pstrf", layout.dtype)

    def factored(matrix: Array) -> tuple[Array, Array, int]:
        packed, order, rank, _ = pstrf(matrix, tol=as_real(tolerance), lower=not upper)
        (packed if upper else packed.T)[rank:] = 0
        return np.triu(packed) if upper else np.tril(packed), order, rank

    results = ((size, size), layout.dtype), ((size,), dtypes.int32), ((), dtypes.int32)
    factor, order, rank = for_each(factored, [layout], *results)(a)
    return factor, order, rank


def _solution_gradient(gradient: Tensor, factor: Tensor, x: Tensor, upper: bool) -> Tensor:
    half = product(cholesky_solve(gradient, factor, upper), adjoint(x))
    of_matrix = ops.neg(ops.add(half, adjoint(half)))
    return product(factor, of_matrix) if upper else product(of_matrix, factor)


def cholesky_solve(b: T, factor: T, upper: bool = False) -> T:
    """The x of `a @ x = b`, from `cholesky(a, upper)`."""
    given = untracked(factor)
    first, second = (adjoint(given), given) if upper else (given, adjoint(given))
    x = solve_triangular(second, solve_triangular(first, untracked(b), upper=False), upper=True)
    return record(
        x,
        "cholesky_solve",
        (b, cholesky_solve, factor, upper),
        (factor, _solution_gradient, factor, x, upper),
    )


def cholesky_inverse(factor: T, upper: bool = False) -> T:
    """The inverse of `a`, from `cholesky(a, upper)`."""
    unit = identity(factor, square_size(factor))
    if np.count_nonzero(diagonal := factor._array.diagonal(0, -2, -1)) < diagonal.size:
        zeros = result_like(factor, np.asarray((diagonal == 0).any(-1), order="C"))
        check_status(zeros, "is singular: its factor has a zero on the diagonal")
    root = solve_triangular(untracked(factor), unit, upper)
    x = product(root, adjoint(root)) if upper else product(adjoint(root), root)
    return record(x, "cholesky_inverse", (factor, _solution_gradient, factor, x, upper))
