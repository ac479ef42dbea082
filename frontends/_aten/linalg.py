"""Linear algebra. Dimensions before the last two are a batch."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, overload

from ...core import ops
from ...core.errors import EngineError
from . import matrices, products
from .forms import overloaded, reduced
from .types import Ints, Out, ScalarType, Several, Tensor


def linalg_householder_product(input: Tensor, tau: Tensor, *, out: Out = None) -> Tensor:
    """The first columns of Q, from the results of `geqrf`."""
    return ops.householder_product(input, tau)


def linalg_solve(A: Tensor, B: Tensor, *, left: bool = True, out: Out = None) -> Tensor:
    """The X of `A @ X = B`, or of `X @ A = B`. A singular matrix is an error."""
    return ops.solve(A, B, left)


def linalg_solve_ex(
    A: Tensor, B: Tensor, *, left: bool = True, check_errors: bool = False, out: Out = None
) -> Several[Tensor]:
    """`solve`, and a status for each matrix: 0 unless it is singular."""
    if check_errors:
        ops.lu_factor(A)
    return ops.solve_ex(A, B, left)


def linalg_solve_triangular(
    input: Tensor, B: Tensor, *, upper: bool, left: bool = True, unitriangular: bool = False, out: Out = None
) -> Tensor:
    """`solve`, reading one triangle of `input`."""
    return ops.solve_triangular(input, B, upper, left, unitriangular)


def linalg_inv(A: Tensor, *, out: Out = None) -> Tensor:
    """The inverse. A singular matrix is an error."""
    return ops.inv(A)


def linalg_inv_ex(A: Tensor, *, check_errors: bool = False, out: Out = None) -> Several[Tensor]:
    """`inv`, and a status for each matrix: 0 unless it is singular."""
    if check_errors:
        ops.lu_factor(A)
    return ops.inv_ex(A)


def linalg_det(A: Tensor, *, out: Out = None) -> Tensor:
    """The determinant."""
    return ops.det(A)


def linalg_slogdet(A: Tensor, *, out: Out = None) -> Several[Tensor]:
    """The determinant's sign, and the logarithm of its magnitude."""
    return ops.slogdet(A)


def linalg_tensorinv(input: Tensor, ind: int = 2, *, out: Out = None) -> Tensor:
    """The inverse of `input` under `tensordot` over `ind` dimensions."""
    return ops.tensorinv(input, ind)


def linalg_tensorsolve(
    input: Tensor, other: Tensor, dims: Sequence[int] | None = None, *, out: Out = None
) -> Tensor:
    """The X of `tensordot(input, X, X.dim()) = other`, once `dims` of `input` have been moved to the end."""
    return ops.tensorsolve(input, other, dims)


def _check_pivoting(pivot: bool) -> None:
    if not pivot:
        raise EngineError("LU without pivoting is not available on the CPU")


def linalg_lu(A: Tensor, *, pivot: bool = True, out: Out = None) -> Several[Tensor]:
    """The permutation, the lower triangle and the upper triangle of `A = P @ L @ U`."""
    _check_pivoting(pivot)
    return ops.lu(A)


def linalg_lu_factor(A: Tensor, *, pivot: bool = True, out: Out = None) -> Several[Tensor]:
    """L and U packed in one matrix, and LAPACK's pivots. A singular matrix is an error."""
    _check_pivoting(pivot)
    return ops.lu_factor(A)


def linalg_lu_factor_ex(
    A: Tensor, *, pivot: bool = True, check_errors: bool = False, out: Out = None
) -> Several[Tensor]:
    """`lu_factor`, and a status for each matrix: 0 unless it is singular."""
    _check_pivoting(pivot)
    if check_errors:
        ops.lu_factor(A)
    return ops.lu_factor_ex(A)


def linalg_lu_solve(
    LU: Tensor, pivots: Tensor, B: Tensor, *, left: bool = True, adjoint: bool = False, out: Out = None
) -> Tensor:
    """`solve`, from the results of `lu_factor`. `adjoint` solves with the matrix's adjoint."""
    return ops.lu_solve(LU, pivots, B, left, adjoint)


def linalg_cholesky(input: Tensor, *, upper: bool = False, out: Out = None) -> Tensor:
    """The triangular factor of a matrix. One that is not positive definite is an error."""
    return ops.cholesky(input, upper)


def linalg_cholesky_ex(
    input: Tensor, *, upper: bool = False, check_errors: bool = False, out: Out = None
) -> Several[Tensor]:
    """`cholesky`, and a status for each matrix: 0 if it is positive definite."""
    if check_errors:
        ops.cholesky(input, upper)
    return ops.cholesky_ex(input, upper)


def linalg_qr(
    A: Tensor, mode: Literal["reduced", "complete", "r"] = "reduced", *, out: Out = None
) -> Several[Tensor]:
    """An orthonormal Q and an upper triangular R. `"complete"` makes Q square, and `"r"` leaves it empty."""
    return ops.qr(A, mode)


def linalg_svd(A: Tensor, full_matrices: bool = True, *, out: Out = None) -> Several[Tensor]:
    """U, the singular values from the largest down, and the adjoint of V."""
    return ops.svd(A, full_matrices)


def linalg_svdvals(A: Tensor, *, out: Out = None) -> Tensor:
    """The singular values, from the largest down."""
    return ops.svdvals(A)


def linalg_eig(input: Tensor, *, out: Out = None) -> Several[Tensor]:
    """The eigenvalues, and eigenvectors of unit length as columns. Both are complex."""
    return ops.eig(input)


def linalg_eigvals(input: Tensor, *, out: Out = None) -> Tensor:
    """The eigenvalues, as complex numbers."""
    return ops.eigvals(input)


def linalg_eigh(
    input: Tensor, UPLO: Literal["L", "U", "l", "u"] = "L", *, out: Out = None
) -> Several[Tensor]:
    """Rising eigenvalues, and eigenvectors as columns, from one triangle of a Hermitian matrix."""
    return ops.eigh(input, UPLO in "Uu")


def linalg_eigvalsh(input: Tensor, UPLO: Literal["L", "U", "l", "u"] = "L", *, out: Out = None) -> Tensor:
    """Rising eigenvalues, from one triangle of a Hermitian matrix."""
    return ops.eigvalsh(input, UPLO in "Uu")


@overload
def linalg_pinv(
    input: Tensor,
    *,
    atol: Tensor | float | None = None,
    rtol: Tensor | float | None = None,
    hermitian: bool = False,
    out: Out = None,
) -> Tensor:
    return ops.pinv(input, atol, rtol, hermitian)


@overload
def linalg_pinv(input: Tensor, rcond: Tensor | float, hermitian: bool = False, *, out: Out = None) -> Tensor:
    return ops.pinv(input, 0, rcond, hermitian)


@overloaded
def linalg_pinv(*arguments: Any, **options: Any) -> Any:
    """The pseudo-inverse. Singular values up to `atol`, or to `rtol` times the largest, count as 0."""


@overload
def linalg_matrix_rank(
    input: Tensor,
    *,
    atol: Tensor | float | None = None,
    rtol: Tensor | float | None = None,
    hermitian: bool = False,
    out: Out = None,
) -> Tensor:
    return ops.matrix_rank(input, atol, rtol, hermitian)


@overload
def linalg_matrix_rank(
    input: Tensor, tol: Tensor | float, hermitian: bool = False, *, out: Out = None
) -> Tensor:
    return ops.matrix_rank(input, tol, 0, hermitian)


@overloaded
def linalg_matrix_rank(*arguments: Any, **options: Any) -> Any:
    """How many singular values exceed both `atol` and `rtol` times the largest."""


def linalg_lstsq(
    input: Tensor,
    b: Tensor,
    rcond: float | None = None,
    *,
    driver: Literal["gels", "gelsy", "gelsd", "gelss"] | None = None,
    out: Out = None,
) -> Several[Tensor]:
    """The least-squares X of `input @ X = b`; and, by `driver`, its residuals, rank and singular values."""
    return ops.lstsq(input, b, rcond, driver or "gelsy")


def linalg_norm(
    input: Tensor,
    ord: float | str | None = None,
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: ScalarType | None = None,
    out: Out = None,
) -> Tensor:
    """A vector norm over one dimension, or a matrix norm over two. With no `ord`, the vector 2-norm."""
    return ops.linalg_norm(input, ord, reduced(dim), keepdim, dtype)


def linalg_vector_norm(
    input: Tensor,
    ord: float = 2,
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: ScalarType | None = None,
    out: Out = None,
) -> Tensor:
    """The p-norm. `ord` may be 0 (a count of nonzeros), negative or infinite."""
    return ops.vector_norm(input, ord, reduced(dim), keepdim, dtype)


def linalg_matrix_norm(
    input: Tensor,
    ord: float | str = "fro",
    dim: Sequence[int] = (-2, -1),
    keepdim: bool = False,
    *,
    dtype: ScalarType | None = None,
    out: Out = None,
) -> Tensor:
    """A matrix norm: `"fro"`, `"nuc"`, or plus or minus 1, 2 or infinity."""
    return ops.matrix_norm(input, ord, dim, keepdim, dtype)


def linalg_cond(input: Tensor, p: float | str | None = None, *, out: Out = None) -> Tensor:
    """The condition number in a matrix norm, by default the 2-norm."""
    return ops.cond(input, p)


def linalg_cross(input: Tensor, other: Tensor, *, dim: int = -1, out: Out = None) -> Tensor:
    """Cross products along a dimension of size 3."""
    return ops.cross(input, other, dim)


def linalg_vecdot(x: Tensor, y: Tensor, *, dim: int = -1, out: Out = None) -> Tensor:
    """Inner products along a dimension, with `x` conjugated."""
    return ops.vecdot(x, y, dim)


def linalg_multi_dot(tensors: Sequence[Tensor], *, out: Out = None) -> Tensor:
    """The product of two or more matrices, in the cheapest order. The first and last may be vectors."""
    return ops.multi_dot(tensors)


def linalg_diagonal(A: Tensor, *, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """A view of each matrix's diagonal."""
    return ops.diagonal(A, offset, dim1, dim2)


def linalg_vander(x: Tensor, *, N: int | None = None) -> Tensor:
    """For each vector, the matrix whose `N` columns are its powers from 0 up."""
    return ops.vander(x, N)


linalg_matmul = products.matmul
linalg_matrix_exp = matrices.matrix_exp
linalg_matrix_power = matrices.matrix_power
