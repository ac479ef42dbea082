"""The linear algebra that ATen also has without the prefix `linalg_`, with its older conventions."""

from __future__ import annotations

from ...core import ops
from ...core.checks import shape_with_rank
from ...core.tensor import dtype_of, shape_of
from .types import (
    Out,
    Several,
    Tensor,
)


def _zeros(like: Tensor, *size: int) -> Tensor:
    return ops.zeros(like._dialect, size, dtype_of(like))


def trace(input: Tensor) -> Tensor:
    """The sum of a matrix's diagonal."""
    return ops.trace(input)


def det(input: Tensor) -> Tensor:
    """The determinant."""
    return ops.det(input)


def logdet(input: Tensor) -> Tensor:
    """The logarithm of the determinant; NaN where a real one is negative."""
    return ops.logdet(input)


def slogdet(input: Tensor, *, out: Out = None) -> Several[Tensor]:
    """The determinant's sign, and the logarithm of its magnitude."""
    return ops.slogdet(input)


def inverse(input: Tensor, *, out: Out = None) -> Tensor:
    """The inverse. A singular matrix is an error."""
    return ops.inv(input)


def pinverse(input: Tensor, rcond: float = 1e-15) -> Tensor:
    """The pseudo-inverse. Singular values up to `rcond` times the largest count as 0."""
    return ops.pinv(input, 0.0, rcond)


def matrix_power(input: Tensor, n: int, *, out: Out = None) -> Tensor:
    """A square matrix multiplied by itself; for a negative `n`, its inverse."""
    return ops.matrix_power(input, n)


def matrix_exp(input: Tensor) -> Tensor:
    """The matrix exponential."""
    return ops.matrix_exp(input)


def cholesky(input: Tensor, upper: bool = False, *, out: Out = None) -> Tensor:
    """The triangular factor of a positive definite matrix."""
    return ops.cholesky(input, upper)


def cholesky_solve(input: Tensor, input2: Tensor, upper: bool = False, *, out: Out = None) -> Tensor:
    """The x of `a @ x = input`, where `input2` is `cholesky(a, upper)`."""
    return ops.cholesky_solve(input, input2, upper)


def cholesky_inverse(input: Tensor, upper: bool = False, *, out: Out = None) -> Tensor:
    """The inverse of `a`, from `cholesky(a, upper)`."""
    return ops.cholesky_inverse(input, upper)


def triangular_solve(
    input: Tensor,
    A: Tensor,
    upper: bool = True,
    transpose: bool = False,
    unitriangular: bool = False,
    *,
    out: Out = None,
) -> Several[Tensor]:
    """The x of `A @ x = input`, reading one triangle of `A`; and a copy of `A` for each system."""
    system = ops.transpose(A, -2, -1) if transpose else A
    solution = ops.solve_triangular(system, input, upper != transpose, unit_diagonal=unitriangular)
    return solution, ops.clone(ops.expand(A, (*shape_of(solution)[:-2], -1, -1)))


def lu_solve(input: Tensor, LU_data: Tensor, LU_pivots: Tensor, *, out: Out = None) -> Tensor:
    """The x of `a @ x = input`, from the LU factors and pivots of `a`."""
    return ops.lu_solve(LU_data, LU_pivots, input)


def lu_unpack(
    LU_data: Tensor,
    LU_pivots: Tensor,
    unpack_data: bool = True,
    unpack_pivots: bool = True,
    *,
    out: Out = None,
) -> Several[Tensor]:
    """P, L and U from packed LU factors and their pivots. Those not asked for are empty."""
    parts = zip(ops.lu_unpack(LU_data, LU_pivots), (unpack_pivots, unpack_data, unpack_data))
    return tuple(part if is_wanted else _zeros(part, 0) for part, is_wanted in parts)


def qr(input: Tensor, some: bool = True, *, out: Out = None) -> Several[Tensor]:
    """An orthonormal Q and an upper triangular R. Without `some`, Q is square."""
    return ops.qr(input, "reduced" if some else "complete")


def geqrf(input: Tensor, *, out: Out = None) -> Several[Tensor]:
    """LAPACK's QR: R with the reflectors below its diagonal, and their scales."""
    return ops.geqrf(input)


def orgqr(input: Tensor, input2: Tensor, *, out: Out = None) -> Tensor:
    """The first columns of Q, from the results of `geqrf`."""
    return ops.householder_product(input, input2)


def ormqr(
    input: Tensor,
    input2: Tensor,
    input3: Tensor,
    left: bool = True,
    transpose: bool = False,
    *,
    out: Out = None,
) -> Tensor:
    """The product of `input3` with the Q that `geqrf` gave as `input` and `input2`."""
    return ops.ormqr(input, input2, input3, left, transpose)


def svd(input: Tensor, some: bool = True, compute_uv: bool = True, *, out: Out = None) -> Several[Tensor]:
    """U, the singular values and V itself, not its adjoint. Without `compute_uv`, U and V are zeros."""
    if compute_uv:
        left, values, right = ops.svd(input, full=not some)
        return left, values, ops.adjoint(right)
    values = ops.svdvals(input)
    *batch, rows, columns = shape_of(input)
    return _zeros(input, *batch, rows, rows), values, _zeros(input, *batch, columns, columns)


def vander(x: Tensor, N: int | None = None, increasing: bool = False) -> Tensor:
    """The matrix whose `N` columns are a vector's powers, by default falling to the 0th."""
    columns = shape_with_rank(x, 1, 1)[0] if N is None else N
    powers = ops.narrow(ops.vander(x, max(columns, 2)), -1, 0, columns)
    return powers if increasing else ops.flip(powers, -1)


def renorm(input: Tensor, p: float, dim: int, maxnorm: float, *, out: Out = None) -> Tensor:
    """Each slice along `dim` whose p-norm exceeds `maxnorm`, scaled down to it."""
    return ops.renorm(input, p, dim, maxnorm)


def dist(input: Tensor, other: Tensor, p: float = 2) -> Tensor:
    """The p-norm of a difference."""
    return ops.dist(input, other, p)


def cdist(x1: Tensor, x2: Tensor, p: float = 2, compute_mode: int | str | None = None) -> Tensor:
    """The p-norm distance from each row of `x1` to each of `x2`. Every `compute_mode` gets the exact one."""
    return ops.cdist(x1, x2, p)


def pdist(input: Tensor, p: float = 2) -> Tensor:
    """The p-norm distance between each pair of a matrix's rows."""
    return ops.pdist(input, p)
