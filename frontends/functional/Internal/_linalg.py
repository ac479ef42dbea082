"""Products, decompositions and solvers."""

from collections.abc import Sequence
from typing import Literal

from ..._aten import linalg, matrices, products
from ..._aten.types import Ints
from .. import _linalg
from .._dialect import typed
from .._tensor import Tensor
from .._types import DType
from ._binding import binds, like

__all__ = [
    "addbmm", "addmm", "addmv", "addr", "baddbmm", "bmm", "cdist", "chain_matmul", "cholesky",
    "cholesky_inverse", "cholesky_solve", "cross", "det", "dist", "dot", "einsum", "geqrf", "ger", "inner",
    "inverse", "kron", "linalg_cholesky", "linalg_cholesky_ex", "linalg_cond_ts", "linalg_cross",
    "linalg_det", "linalg_diagonal", "linalg_eig", "linalg_eigh", "linalg_eigvals", "linalg_eigvalsh",
    "linalg_householder_product", "linalg_inv", "linalg_inv_ex", "linalg_lstsq", "linalg_lu",
    "linalg_lu_factor", "linalg_lu_factor_ex", "linalg_lu_solve", "linalg_matmul", "linalg_matrix_exp",
    "linalg_matrix_norm_tslbs", "linalg_matrix_power", "linalg_matrix_rank_tdb", "linalg_matrix_rank_tddb",
    "linalg_matrix_rank_ttb", "linalg_matrix_rank_tttb", "linalg_multi_dot", "linalg_norm_tslbs",
    "linalg_pinv_tdb", "linalg_pinv_tddb", "linalg_pinv_ttb", "linalg_pinv_tttb", "linalg_qr",
    "linalg_slogdet", "linalg_solve", "linalg_solve_ex", "linalg_solve_triangular", "linalg_svd",
    "linalg_svdvals", "linalg_tensorinv", "linalg_tensorsolve", "linalg_vander", "linalg_vecdot",
    "linalg_vector_norm", "logdet", "lstsq", "lu_solve", "lu_unpack", "matmul", "matrix_exp", "matrix_power",
    "mm", "mv", "orgqr", "ormqr", "outer", "pdist", "pinverse", "qr", "renorm", "slogdet", "svd", "tensordot",
    "trace", "triangular_solve", "vander", "vdot",
]  # fmt: skip


@binds(products.baddbmm)
def baddbmm(input: Tensor, batch1: Tensor, batch2: Tensor, beta: float, alpha: float) -> Tensor: ...


addbmm = like(baddbmm, "addbmm", products.addbmm)


@binds(products.bmm)
def bmm(input: Tensor, mat2: Tensor) -> Tensor: ...


mm = like(bmm, "mm", products.mm)


@binds(products.vdot)
def vdot(input: Tensor, other: Tensor) -> Tensor: ...


kron = like(vdot, "kron", products.kron)
matmul = like(vdot, "matmul", products.matmul)
linalg_matmul = like(vdot, "linalg_matmul", linalg.linalg_matmul)
inner = like(vdot, "inner", products.inner)


@binds(matrices.matrix_power)
def matrix_power(input: Tensor, n: int) -> Tensor: ...


linalg_matrix_power = like(matrix_power, "linalg_matrix_power", linalg.linalg_matrix_power)


@binds(matrices.matrix_exp)
def matrix_exp(input: Tensor) -> Tensor: ...


trace = like(matrix_exp, "trace", matrices.trace)
det = like(matrix_exp, "det", matrices.det)
linalg_matrix_exp = like(matrix_exp, "linalg_matrix_exp", linalg.linalg_matrix_exp)
logdet = like(matrix_exp, "logdet", matrices.logdet)
linalg_eigvals = like(matrix_exp, "linalg_eigvals", linalg.linalg_eigvals)
inverse = like(matrix_exp, "inverse", matrices.inverse)


@binds(matrices.cholesky)
def cholesky(input: Tensor, upper: bool) -> Tensor: ...


cholesky_inverse = like(cholesky, "cholesky_inverse", matrices.cholesky_inverse)
linalg_cholesky = like(cholesky, "linalg_cholesky", linalg.linalg_cholesky)


@binds(matrices.geqrf)
def geqrf(input: Tensor) -> tuple[Tensor, Tensor]: ...


slogdet = like(geqrf, "slogdet", matrices.slogdet)
linalg_eig = like(geqrf, "linalg_eig", linalg.linalg_eig)


@binds(linalg.linalg_det)
def linalg_det(A: Tensor) -> Tensor: ...


linalg_inv = like(linalg_det, "linalg_inv", linalg.linalg_inv)


@binds(products.outer)
def outer(input: Tensor, vec2: Tensor) -> Tensor: ...


ger = like(outer, "ger", products.ger)


@binds(linalg.linalg_pinv)
def linalg_pinv_tttb(input: Tensor, atol: Tensor | None, rtol: Tensor | None, hermitian: bool) -> Tensor: ...


linalg_matrix_rank_tttb = like(linalg_pinv_tttb, "linalg_matrix_rank_tttb", linalg.linalg_matrix_rank)


@binds(linalg.linalg_pinv)
def linalg_pinv_tddb(input: Tensor, atol: float | None, rtol: float | None, hermitian: bool) -> Tensor: ...


linalg_matrix_rank_tddb = like(linalg_pinv_tddb, "linalg_matrix_rank_tddb", linalg.linalg_matrix_rank)


@binds(products.addmv)
def addmv(input: Tensor, mat: Tensor, vec: Tensor, beta: float, alpha: float) -> Tensor: ...
@binds(products.addr)
def addr(input: Tensor, vec1: Tensor, vec2: Tensor, beta: float, alpha: float) -> Tensor: ...
@binds(products.chain_matmul)
def chain_matmul(matrices: Sequence[Tensor]) -> Tensor: ...
@binds(linalg.linalg_diagonal)
def linalg_diagonal(A: Tensor, offset: int, dim1: int, dim2: int) -> Tensor: ...
@binds(products.dot)
def dot(input: Tensor, tensor: Tensor) -> Tensor: ...
@binds(products.mv)
def mv(input: Tensor, vec: Tensor) -> Tensor: ...
@binds(matrices.cdist)
def cdist(x1: Tensor, x2: Tensor, p: float, compute_mode: int | None) -> Tensor: ...
@binds(matrices.pdist)
def pdist(input: Tensor, p: float) -> Tensor: ...
@binds(matrices.pinverse)
def pinverse(input: Tensor, rcond: float) -> Tensor: ...
@binds(products.tensordot)
def tensordot(
    input: Tensor, other: Tensor, dims_self: Sequence[int], dims_other: Sequence[int]
) -> Tensor: ...
@binds(matrices.vander)
def vander(x: Tensor, N: int | None, increasing: bool) -> Tensor: ...
@binds(products.addmm)
def addmm(input: Tensor, mat1: Tensor, mat2: Tensor, beta: float, alpha: float) -> Tensor: ...
@binds(products.cross)
def cross(input: Tensor, other: Tensor, dim: int | None) -> Tensor: ...
@binds(matrices.triangular_solve)
def triangular_solve(
    input: Tensor, A: Tensor, upper: bool, transpose: bool, unitriangular: bool
) -> tuple[Tensor, Tensor]: ...
@binds(linalg.linalg_solve_triangular)
def linalg_solve_triangular(
    input: Tensor, B: Tensor, upper: bool, left: bool, unitriangular: bool
) -> Tensor: ...
@binds(linalg.linalg_vander)
def linalg_vander(x: Tensor, N: int | None) -> Tensor: ...
@binds(matrices.svd)
def svd(input: Tensor, some: bool, compute_uv: bool) -> tuple[Tensor, Tensor, Tensor]: ...
@binds(matrices.cholesky_solve)
def cholesky_solve(input: Tensor, input2: Tensor, upper: bool) -> Tensor: ...
@binds(matrices.qr)
def qr(input: Tensor, some: bool) -> tuple[Tensor, Tensor]: ...
@binds(matrices.orgqr)
def orgqr(input: Tensor, input2: Tensor) -> Tensor: ...
@binds(matrices.ormqr)
def ormqr(input: Tensor, input2: Tensor, input3: Tensor, left: bool, transpose: bool) -> Tensor: ...
@binds(matrices.lu_solve)
def lu_solve(input: Tensor, LU_data: Tensor, LU_pivots: Tensor) -> Tensor: ...
@binds(matrices.lu_unpack)
def lu_unpack(
    LU_data: Tensor, LU_pivots: Tensor, unpack_data: bool, unpack_pivots: bool
) -> tuple[Tensor, Tensor, Tensor]: ...
@binds(matrices.dist)
def dist(input: Tensor, other: Tensor, p: float) -> Tensor: ...
@binds(matrices.renorm)
def renorm(input: Tensor, p: float, dim: int, maxnorm: float) -> Tensor: ...
@binds(linalg.linalg_cholesky_ex)
def linalg_cholesky_ex(input: Tensor, upper: bool, check_errors: bool) -> tuple[Tensor, Tensor]: ...
@binds(linalg.linalg_cross)
def linalg_cross(input: Tensor, other: Tensor, dim: int) -> Tensor: ...
@binds(linalg.linalg_lu_factor)
def linalg_lu_factor(A: Tensor, pivot: bool) -> tuple[Tensor, Tensor]: ...
@binds(linalg.linalg_lu_factor_ex)
def linalg_lu_factor_ex(A: Tensor, pivot: bool, check_errors: bool) -> tuple[Tensor, Tensor, Tensor]: ...
@binds(linalg.linalg_lu)
def linalg_lu(A: Tensor, pivot: bool) -> tuple[Tensor, Tensor, Tensor]: ...
@binds(linalg.linalg_lu_solve)
def linalg_lu_solve(LU: Tensor, pivots: Tensor, B: Tensor, left: bool, adjoint: bool) -> Tensor: ...
@binds(linalg.linalg_lstsq)
def linalg_lstsq(
    input: Tensor, b: Tensor, rcond: float | None, driver: Literal["gels", "gelsy", "gelsd", "gelss"] | None
) -> tuple[Tensor, Tensor, Tensor, Tensor]: ...
@binds(linalg.linalg_vecdot)
def linalg_vecdot(x: Tensor, y: Tensor, dim: int) -> Tensor: ...
@binds(linalg.linalg_slogdet)
def linalg_slogdet(A: Tensor) -> tuple[Tensor, Tensor]: ...
@binds(linalg.linalg_eigh)
def linalg_eigh(input: Tensor, UPLO: Literal["L", "U", "l", "u"]) -> tuple[Tensor, Tensor]: ...
@binds(linalg.linalg_eigvalsh)
def linalg_eigvalsh(input: Tensor, UPLO: Literal["L", "U", "l", "u"]) -> Tensor: ...
@binds(linalg.linalg_householder_product)
def linalg_householder_product(input: Tensor, tau: Tensor) -> Tensor: ...
@binds(linalg.linalg_inv_ex)
def linalg_inv_ex(A: Tensor, check_errors: bool) -> tuple[Tensor, Tensor]: ...
@binds(linalg.linalg_norm)
def linalg_norm_tslbs(
    input: Tensor, ord: float | None, dim: Ints | None, keepdim: bool, dtype: DType
) -> Tensor: ...
@binds(linalg.linalg_vector_norm)
def linalg_vector_norm(
    input: Tensor, ord: float, dim: Ints | None, keepdim: bool, dtype: DType
) -> Tensor: ...
@binds(linalg.linalg_matrix_norm)
def linalg_matrix_norm_tslbs(
    input: Tensor, ord: float, dim: Sequence[int], keepdim: bool, dtype: DType
) -> Tensor: ...
@binds(linalg.linalg_cond)
def linalg_cond_ts(input: Tensor, p: float | None) -> Tensor: ...
@binds(linalg.linalg_pinv)
def linalg_pinv_tdb(input: Tensor, rcond: float, hermitian: bool) -> Tensor: ...
@binds(linalg.linalg_pinv)
def linalg_pinv_ttb(input: Tensor, rcond: Tensor, hermitian: bool) -> Tensor: ...
@binds(linalg.linalg_solve_ex)
def linalg_solve_ex(A: Tensor, B: Tensor, left: bool, check_errors: bool) -> tuple[Tensor, Tensor]: ...
@binds(linalg.linalg_solve)
def linalg_solve(A: Tensor, B: Tensor, left: bool) -> Tensor: ...
@binds(linalg.linalg_tensorinv)
def linalg_tensorinv(input: Tensor, ind: int) -> Tensor: ...
@binds(linalg.linalg_tensorsolve)
def linalg_tensorsolve(input: Tensor, other: Tensor, dims: Sequence[int] | None) -> Tensor: ...
@binds(linalg.linalg_qr)
def linalg_qr(A: Tensor, mode: Literal["reduced", "complete", "r"]) -> tuple[Tensor, Tensor]: ...
@binds(linalg.linalg_matrix_rank)
def linalg_matrix_rank_tdb(input: Tensor, tol: float, hermitian: bool) -> Tensor: ...
@binds(linalg.linalg_matrix_rank)
def linalg_matrix_rank_ttb(input: Tensor, tol: Tensor, hermitian: bool) -> Tensor: ...
@binds(linalg.linalg_multi_dot)
def linalg_multi_dot(tensors: Sequence[Tensor]) -> Tensor: ...


@typed
def einsum(equation: str, tensors: Sequence[Tensor], path: Sequence[int]) -> Tensor:
    """The sum of products that an equation describes. `path` is a hint, and may be empty."""
    return _linalg.einsum(equation, tensors, path)


@typed
def lstsq(b: Tensor, a: Tensor) -> Tensor:
    """The least-squares x of `a x = b`."""
    return linalg.linalg_lstsq(a, b)[0]


@typed
def linalg_svd(A: Tensor, full_matrices: bool, driver: None) -> tuple[Tensor, Tensor, Tensor]:
    """U, the singular values and the adjoint of V. Only a GPU has a choice of `driver`."""
    u, values, vh = linalg.linalg_svd(A, full_matrices)
    return u, values, vh


@typed
def linalg_svdvals(A: Tensor, driver: None) -> Tensor:
    """The singular values, from the largest down. Only a GPU has a choice of `driver`."""
    return linalg.linalg_svdvals(A)
