"""The Cholesky factorisation of positive definite matrices. `upper` names the triangle read and returned."""

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record, tracked
from ...checks import as_real
from ...errors import AutogradError
from ...tensor import T, Tensor
from .lapack import (
    adjoint,
    check_status,
    for_each,
    identity,
    mirrored,
    product,
    routine,
    square_matrices,
    square_size,
    tensors_like,
)
from .solving import solve_triangular


def _factor_gradient(gradient: Tensor, factor: Tensor, upper: bool) -> Tensor:
    lower, of_lower = (adjoint(factor), adjoint(gradient)) if upper else (factor, gradient)
    inner = ops.mul(mirrored(product(adjoint(lower), of_lower), upper=False), 0.5)
    return solve_triangular(
        lower, solve_triangular(adjoint(lower), inner, upper=True), upper=False, left=False
    )


def cholesky_ex(a: T, upper: bool = False) -> tuple[T, T]:
    """`cholesky`, with a status instead of a refusal: 0, or the order of the first minor that fails."""
    array = square_matrices(a)
    factorise = routine("potrf", array.dtype)
    results = for_each(
        lambda matrix: factorise(matrix, lower=not upper),
        [array],
        (array.shape[-2:], array.dtype),
        ((), dtypes.int32),
    )
    # Some builds of LAPACK let NaN through.
    failed = np.isnan(results[0].diagonal(0, -2, -1))
    if failed.any():
        results[1] = np.where(failed.any(-1), failed.argmax(-1) + 1, results[1]).astype(np.int32)
    factor, status = tensors_like(a, results)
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
    array = square_matrices(a)
    if tracked(a):
        raise AutogradError("the pivoted Cholesky factorisation has no gradient")
    factorise, size = routine("pstrf", array.dtype), square_size(a)
    packed, order, rank = for_each(
        lambda matrix: factorise(matrix, tol=as_real(tolerance), lower=not upper),
        [array],
        ((size, size), array.dtype),
        ((size,), dtypes.int32),
        ((), dtypes.int32),
    )
    is_computed = np.arange(size) < rank[..., None]
    kept = (
        np.where(is_computed[..., None], np.triu(packed), 0)
        if upper
        else np.where(is_computed[..., None, :], np.tril(packed), 0)
    )
    factor, order, rank = tensors_like(a, [kept, order, rank])
    return factor, order, rank


def _solution_gradient(gradient: Tensor, factor: Tensor, x: Tensor, upper: bool) -> Tensor:
    half = product(cholesky_solve(gradient, factor, upper), adjoint(x))
    of_matrix = ops.neg(ops.add(half, adjoint(half)))
    return product(factor, of_matrix) if upper else product(of_matrix, factor)


def cholesky_solve(b: T, factor: T, upper: bool = False) -> T:
    """The x of `a @ x = b`, from `cholesky(a, upper)`."""
    lower = adjoint(ops.detach(factor)) if upper else ops.detach(factor)
    x = solve_triangular(adjoint(lower), solve_triangular(lower, ops.detach(b), upper=False), upper=True)
    return record(
        x,
        "cholesky_solve",
        (b, cholesky_solve, factor, upper),
        (factor, _solution_gradient, factor, x, upper),
    )


def cholesky_inverse(factor: T, upper: bool = False) -> T:
    """The inverse of `a`, from `cholesky(a, upper)`."""
    unit = identity(factor, square_size(factor))
    zeros = ops.eq(ops.diagonal(factor, 0, -2, -1), 0)
    check_status(ops.any(zeros, -1), "is singular: its factor has a zero on the diagonal")
    return cholesky_solve(unit, factor, upper)
