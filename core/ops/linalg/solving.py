"""Square systems of equations, inverses and determinants."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import as_int, quiet, wrap_dims
from ...errors import ArgumentError, ShapeError
from ...kernels.pointwise import as_contiguous
from ...tensor import T, Tensor, array_of, dtype_of, result_like, shape_of
from .lapack import (
    adjoint,
    as_column,
    as_row,
    for_each,
    identity,
    on_diagonal,
    product,
    square_matrices,
    square_size,
    system_shape,
    tensors_like,
    with_numpy,
)


def _triangular_right_gradient(gradient: Tensor, a: Tensor, upper: bool, unit_diagonal: bool) -> Tensor:
    return solve_triangular(adjoint(a), gradient, not upper, unit_diagonal=unit_diagonal)


def _triangle_gradient(gradient: Tensor, a: Tensor, x: Tensor, upper: bool, unit_diagonal: bool) -> Tensor:
    whole = ops.neg(product(_triangular_right_gradient(gradient, a, upper, unit_diagonal), adjoint(x)))
    return ops.triu(whole, int(unit_diagonal)) if upper else ops.tril(whole, -int(unit_diagonal))


def solve_triangular(a: T, b: T, upper: bool, left: bool = True, unit_diagonal: bool = False) -> T:
    """The x of `a @ x = b`, or of `x @ a = b`, reading one triangle of `a`. If singular, x is not finite."""
    import scipy.linalg

    if not left:
        return adjoint(solve_triangular(adjoint(a), adjoint(b), not upper, True, unit_diagonal))
    square_size(a)
    system_shape(a, b)
    substitute: Any = scipy.linalg.get_blas_funcs("trsm", dtype=dtype_of(a))
    (solution,) = for_each(
        lambda matrix, sides: [substitute(1, matrix, sides, lower=not upper, diag=bool(unit_diagonal))],
        [array_of(a), array_of(b)],
        (shape_of(b)[-2:], dtype_of(a)),
    )
    x = result_like(a, solution)
    return record(
        x,
        "solve_triangular",
        (a, _triangle_gradient, a, x, upper, unit_diagonal),
        (b, _triangular_right_gradient, a, upper, unit_diagonal),
    )


def holds_vectors(a: Tensor, b: Tensor) -> bool:
    """Whether the right side of `a @ x = b` is one vector, or one for each matrix, rather than matrices."""
    return array_of(b).ndim == 1 or shape_of(b) == array_of(a).shape[:-1]


def _right_side_gradient(gradient: Tensor, a: Tensor) -> Tensor:
    return _solve_matrices(adjoint(a), gradient)


def _matrix_gradient(gradient: Tensor, a: Tensor, x: Tensor) -> Tensor:
    return ops.neg(product(_right_side_gradient(gradient, a), adjoint(x)))


def _solve_matrices(a: T, b: Tensor) -> T:
    system_shape(a, b)
    try:
        solution = quiet().run(np.linalg.solve, array_of(a), array_of(b))
    except np.linalg.LinAlgError:
        ops.lu_factor(ops.detach(a))  # says which matrix it is
        raise ArgumentError("the matrix is singular") from None
    x = result_like(a, as_contiguous(solution))
    return record(x, "solve", (a, _matrix_gradient, a, x), (b, _right_side_gradient, a))


def solve(a: T, b: T, left: bool = True) -> T:
    """The x of `a @ x = b`, or of `x @ a = b`. A singular matrix is refused."""
    square_size(a)
    if not left:
        return adjoint(_solve_matrices(adjoint(a), adjoint(b)))
    return ops.squeeze(_solve_matrices(a, as_column(b)), -1) if holds_vectors(a, b) else _solve_matrices(a, b)


def solve_ex(a: T, b: T, left: bool = True) -> tuple[T, T]:
    """`solve`, with the status of `lu_factor_ex` instead of a refusal."""
    square_size(a)
    factors, pivots, status = ops.lu_factor_ex(a)
    if left and holds_vectors(a, b):
        return ops.squeeze(ops.lu_solve(factors, pivots, as_column(b)), -1), status
    return ops.lu_solve(factors, pivots, b, left), status


def inv(a: T) -> T:
    """The inverse. A singular matrix is refused."""
    return _solve_matrices(a, identity(a, square_size(a)))


def inv_ex(a: T) -> tuple[T, T]:
    """`inv`, with the status of `lu_factor_ex` instead of a refusal."""
    factors, pivots, status = ops.lu_factor_ex(a)
    return ops.lu_solve(factors, pivots, identity(a, square_size(a))), status


def _scaled_inverse(scale: Tensor, a: Tensor) -> Tensor:
    return ops.mul(as_row(as_column(scale)), adjoint(inv_ex(a)[0]))


def _det_gradient(gradient: Tensor, a: Tensor, determinant: Tensor) -> Tensor:
    if array_of(determinant).all():
        return _scaled_inverse(ops.mul(gradient, ops.conj(determinant)), a)
    # A singular matrix has no inverse, but its cofactors follow from its singular values.
    u, values, vh = ops.svd(a)
    others = ops.prod(ops.where(on_diagonal(square_size(a)), 1, as_row(values)), -1)
    scale = ops.mul(gradient, ops.conj(det(product(u, vh))))
    return product(ops.mul(u, as_row(ops.mul(as_column(scale), others))), vh)


def det(a: T) -> T:
    """The determinant."""
    square_size(a)
    factors, pivots, _ = map(array_of, ops.lu_factor_ex(ops.detach(a)))
    swaps = np.sum(pivots != np.arange(1, pivots.shape[-1] + 1), -1)
    magnitude = quiet().run(np.prod, factors.diagonal(0, -2, -1), -1)
    result = result_like(a, as_contiguous(np.where(swaps % 2, 0 - magnitude, magnitude)))
    return record(result, "det", (a, _det_gradient, a, result))


def _sign_gradient(gradient: Tensor, a: Tensor, sign: Tensor) -> Tensor:
    if not dtypes.is_complex(dtype_of(a)):
        return ops.zeros_like(a)
    return _scaled_inverse(ops.mul(ops.imag(ops.mul(gradient, ops.conj(sign))), 1j), a)


def slogdet(a: T) -> tuple[T, T]:
    """The determinant's sign, and the logarithm of its magnitude."""
    sign, logarithm = tensors_like(a, with_numpy(np.linalg.slogdet, square_matrices(a)))
    return (
        record(sign, "slogdet", (a, _sign_gradient, a, sign)),
        record(logarithm, "slogdet", (a, _scaled_inverse, a)),
    )


def logdet(a: T) -> T:
    """The logarithm of the determinant; NaN where a real one is negative."""
    sign, logarithm = slogdet(a)
    if dtypes.is_complex(dtype_of(a)):
        return ops.add(ops.log(sign), logarithm)
    return ops.masked_fill(logarithm, ops.lt(sign, 0), math.nan)


def _as_square(a: T, split: int) -> T:
    shape = shape_of(a)
    size = math.prod(shape[:split])
    if size != math.prod(shape[split:]):
        raise ShapeError(
            "shape {shape} is not square when cut after {count} dimensions", shape=shape, count=split
        )
    return ops.reshape(a, (size, size))


def tensorinv(a: T, split: int = 2) -> T:
    """The inverse of `a` under `tensordot` over `split` dimensions."""
    if not 0 < as_int(split) <= array_of(a).ndim:
        raise ArgumentError(
            "cannot cut shape {shape} after {count} dimensions", shape=shape_of(a), count=split
        )
    return ops.reshape(inv(_as_square(a, split)), shape_of(a)[split:] + shape_of(a)[:split])


def tensorsolve(a: T, b: T, dims: Sequence[int] | None = None) -> T:
    """The x of `tensordot(a, x, rank of x) = b`, once `dims` of `a` have been moved to the end."""
    moved = () if dims is None else wrap_dims(dims, array_of(a).ndim)
    a, split = ops.movedim(a, moved, range(-len(moved), 0)), array_of(b).ndim
    return ops.reshape(solve(_as_square(a, split), ops.flatten(b)), shape_of(a)[split:])
