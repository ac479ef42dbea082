"""Linear algebra. Dimensions before the last two are a batch, and several results come as a list."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, overload

from ...core import ops
from ._dialect import Error
from ._functions.matrices import matrix_exp, matrix_power
from ._functions.products import matmul
from ._functions.reductions import reduced
from ._native import native
from ._options import optional_dtype
from ._tensor import Tensor
from ._types import Ints, Out

__all__ = [
    "cholesky", "cholesky_ex", "cond", "cross", "det", "diagonal", "eig", "eigh", "eigvals", "eigvalsh",
    "householder_product", "inv", "inv_ex", "lstsq", "lu", "lu_factor", "lu_factor_ex", "lu_solve", "matmul",
    "matrix_exp", "matrix_norm", "matrix_power", "matrix_rank", "multi_dot", "norm", "pinv", "qr", "slogdet",
    "solve", "solve_ex", "solve_triangular", "svd", "svdvals", "tensorinv", "tensorsolve", "vander", "vecdot",
    "vector_norm",
]  # fmt: skip


@native
def householder_product(input: Tensor, tau: Tensor, *, out: Out = None) -> Tensor:
    """The first columns of Q, from the results of `Torch.geqrf`."""
    return ops.householder_product(input, tau)


@native
def solve(A: Tensor, B: Tensor, *, left: bool = True, out: Out = None) -> Tensor:
    """The X of `A @ X = B`, or of `X @ A = B`. A singular matrix is an error."""
    return ops.solve(A, B, left)


@native
def solve_ex(
    A: Tensor, B: Tensor, *, left: bool = True, check_errors: bool = False, out: Out = None
) -> list[Tensor]:
    """`solve`, and a status for each matrix: 0 unless it is singular."""
    if check_errors:
        ops.lu_factor(A)
    return list(ops.solve_ex(A, B, left))


@native
def solve_triangular(
    input: Tensor, B: Tensor, *, upper: bool, left: bool = True, unitriangular: bool = False, out: Out = None
) -> Tensor:
    """`solve`, reading one triangle of `input`."""
    return ops.solve_triangular(input, B, upper, left, unitriangular)


@native
def inv(A: Tensor, *, out: Out = None) -> Tensor:
    """The inverse. A singular matrix is an error."""
    return ops.inv(A)


@native
def inv_ex(A: Tensor, *, check_errors: bool = False, out: Out = None) -> list[Tensor]:
    """`inv`, and a status for each matrix: 0 unless it is singular."""
    if check_errors:
        ops.lu_factor(A)
    return list(ops.inv_ex(A))


@native
def det(A: Tensor, *, out: Out = None) -> Tensor:
    """The determinant."""
    return ops.det(A)


@native
def slogdet(A: Tensor, *, out: Out = None) -> list[Tensor]:
    """The determinant's sign, and the logarithm of its magnitude."""
    return list(ops.slogdet(A))


@native
def tensorinv(input: Tensor, ind: int = 2, *, out: Out = None) -> Tensor:
    """The inverse of `input` under `tensordot` over `ind` dimensions."""
    return ops.tensorinv(input, ind)


@native
def tensorsolve(
    input: Tensor, other: Tensor, dims: Sequence[int] | None = None, *, out: Out = None
) -> Tensor:
    """The X of `tensordot(input, X, X.dim()) = other`, once `dims` of `input` have been moved to the end."""
    return ops.tensorsolve(input, other, dims)


def _check_pivoting(pivot: bool) -> None:
    if not pivot:
        raise Error("LU without pivoting is not available on the CPU")


@native
def lu(A: Tensor, *, pivot: bool = True, out: Out = None) -> list[Tensor]:
    """The permutation, the lower triangle and the upper triangle of `A = P @ L @ U`."""
    _check_pivoting(pivot)
    return list(ops.lu(A))


@native
def lu_factor(A: Tensor, *, pivot: bool = True, out: Out = None) -> list[Tensor]:
    """L and U packed in one matrix, and LAPACK's pivots. A singular matrix is an error."""
    _check_pivoting(pivot)
    return list(ops.lu_factor(A))


@native
def lu_factor_ex(
    A: Tensor, *, pivot: bool = True, check_errors: bool = False, out: Out = None
) -> list[Tensor]:
    """`lu_factor`, and a status for each matrix: 0 unless it is singular."""
    _check_pivoting(pivot)
    if check_errors:
        ops.lu_factor(A)
    return list(ops.lu_factor_ex(A))


@native
def lu_solve(
    LU: Tensor, pivots: Tensor, B: Tensor, *, left: bool = True, adjoint: bool = False, out: Out = None
) -> Tensor:
    """`solve`, from the results of `lu_factor`. `adjoint` solves with the matrix's adjoint."""
    return ops.lu_solve(LU, pivots, B, left, adjoint)


@native
def cholesky(input: Tensor, *, upper: bool = False, out: Out = None) -> Tensor:
    """The triangular factor of a matrix. One that is not positive definite is an error."""
    return ops.cholesky(input, upper)


@native
def cholesky_ex(
    input: Tensor, *, upper: bool = False, check_errors: bool = False, out: Out = None
) -> list[Tensor]:
    """`cholesky`, and a status for each matrix: 0 if it is positive definite."""
    if check_errors:
        ops.cholesky(input, upper)
    return list(ops.cholesky_ex(input, upper))


@native
def qr(A: Tensor, mode: Literal["reduced", "complete", "r"] = "reduced", *, out: Out = None) -> list[Tensor]:
    """An orthonormal Q and an upper triangular R. `"complete"` makes Q square, and `"r"` leaves it empty."""
    return list(ops.qr(A, mode))


@native
def svd(A: Tensor, full_matrices: bool = True, *, out: Out = None) -> list[Tensor]:
    """U, the singular values from the largest down, and the adjoint of V."""
    return list(ops.svd(A, full_matrices))


@native
def svdvals(A: Tensor, *, out: Out = None) -> Tensor:
    """The singular values, from the largest down."""
    return ops.svdvals(A)


@native
def eig(input: Tensor, *, out: Out = None) -> list[Tensor]:
    """The eigenvalues, and eigenvectors of unit length as columns. Both are complex."""
    return list(ops.eig(input))


@native
def eigvals(input: Tensor, *, out: Out = None) -> Tensor:
    """The eigenvalues, as complex numbers."""
    return ops.eigvals(input)


@native
def eigh(input: Tensor, UPLO: Literal["L", "U", "l", "u"] = "L", *, out: Out = None) -> list[Tensor]:
    """Rising eigenvalues, and eigenvectors as columns, from one triangle of a Hermitian matrix."""
    return list(ops.eigh(input, UPLO in "Uu"))


@native
def eigvalsh(input: Tensor, UPLO: Literal["L", "U", "l", "u"] = "L", *, out: Out = None) -> Tensor:
    """Rising eigenvalues, from one triangle of a Hermitian matrix."""
    return ops.eigvalsh(input, UPLO in "Uu")


@overload
def pinv(
    input: Tensor,
    *,
    atol: Tensor | float | None = None,
    rtol: Tensor | float | None = None,
    hermitian: bool = False,
    out: Out = None,
) -> Tensor:
    return ops.pinv(input, atol, rtol, hermitian)


@overload
def pinv(input: Tensor, rcond: Tensor | float, hermitian: bool = False, *, out: Out = None) -> Tensor:
    return ops.pinv(input, 0, rcond, hermitian)


@native
def pinv(*arguments: Any, **options: Any) -> Any:
    """The pseudo-inverse. Singular values up to `atol`, or to `rtol` times the largest, count as 0."""


@overload
def matrix_rank(
    input: Tensor,
    *,
    atol: Tensor | float | None = None,
    rtol: Tensor | float | None = None,
    hermitian: bool = False,
    out: Out = None,
) -> Tensor:
    return ops.matrix_rank(input, atol, rtol, hermitian)


@overload
def matrix_rank(input: Tensor, tol: Tensor | float, hermitian: bool = False, *, out: Out = None) -> Tensor:
    return ops.matrix_rank(input, tol, 0, hermitian)


@native
def matrix_rank(*arguments: Any, **options: Any) -> Any:
    """How many singular values exceed both `atol` and `rtol` times the largest."""


@native
def lstsq(
    input: Tensor,
    b: Tensor,
    rcond: float | None = None,
    *,
    driver: Literal["gels", "gelsy", "gelsd", "gelss"] | None = None,
    out: Out = None,
) -> list[Tensor]:
    """The least-squares X of `input @ X = b`; and, by `driver`, its residuals, rank and singular values."""
    return list(ops.lstsq(input, b, rcond, driver or "gelsy"))


@native
def norm(
    input: Tensor,
    ord: float | str | None = None,
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: str | None = None,
    out: Out = None,
) -> Tensor:
    """A vector norm over one dimension, or a matrix norm over two. With no `ord`, the vector 2-norm."""
    return ops.linalg_norm(input, ord, reduced(dim), keepdim, optional_dtype(dtype))


@native
def vector_norm(
    input: Tensor,
    ord: float = 2,
    dim: Ints | None = None,
    keepdim: bool = False,
    *,
    dtype: str | None = None,
    out: Out = None,
) -> Tensor:
    """The p-norm. `ord` may be 0 (a count of nonzeros), negative or infinite."""
    return ops.vector_norm(input, ord, reduced(dim), keepdim, optional_dtype(dtype))


@native
def matrix_norm(
    input: Tensor,
    ord: float | str = "fro",
    dim: Sequence[int] = (-2, -1),
    keepdim: bool = False,
    *,
    dtype: str | None = None,
    out: Out = None,
) -> Tensor:
    """A matrix norm: `"fro"`, `"nuc"`, or plus or minus 1, 2 or infinity."""
    return ops.matrix_norm(input, ord, dim, keepdim, optional_dtype(dtype))


@native
def cond(input: Tensor, p: float | str | None = None, *, out: Out = None) -> Tensor:
    """The condition number in a matrix norm, by default the 2-norm."""
    return ops.cond(input, p)


@native
def cross(input: Tensor, other: Tensor, *, dim: int = -1, out: Out = None) -> Tensor:
    """Cross products along a dimension of size 3."""
    return ops.cross(input, other, dim)


@native
def vecdot(x: Tensor, y: Tensor, *, dim: int = -1, out: Out = None) -> Tensor:
    """Inner products along a dimension, with `x` conjugated."""
    return ops.vecdot(x, y, dim)


@native
def multi_dot(tensors: Sequence[Tensor], *, out: Out = None) -> Tensor:
    """The product of two or more matrices, in the cheapest order. The first and last may be vectors."""
    return ops.multi_dot(tensors)


@native
def diagonal(A: Tensor, *, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """A view of each matrix's diagonal."""
    return ops.diagonal(A, offset, dim1, dim2)


@native
def vander(x: Tensor, *, N: int | None = None) -> Tensor:
    """For each vector, the matrix whose `N` columns are its powers from 0 up."""
    return ops.vander(x, N)


def __dir__() -> list[str]:
    return __all__
