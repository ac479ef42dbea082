"""Linear algebra. Dimensions before the last two are a batch, and several results come as a list."""

from .._aten import linalg as aten
from ._native import native

__all__ = [
    "cholesky", "cholesky_ex", "cond", "cross", "det", "diagonal", "eig", "eigh", "eigvals", "eigvalsh",
    "householder_product", "inv", "inv_ex", "lstsq", "lu", "lu_factor", "lu_factor_ex", "lu_solve", "matmul",
    "matrix_exp", "matrix_norm", "matrix_power", "matrix_rank", "multi_dot", "norm", "pinv", "qr", "slogdet",
    "solve", "solve_ex", "solve_triangular", "svd", "svdvals", "tensorinv", "tensorsolve", "vander", "vecdot",
    "vector_norm",
]  # fmt: skip

householder_product = native(aten.linalg_householder_product)
solve = native(aten.linalg_solve)
solve_ex = native(aten.linalg_solve_ex)
solve_triangular = native(aten.linalg_solve_triangular)
inv = native(aten.linalg_inv)
inv_ex = native(aten.linalg_inv_ex)
det = native(aten.linalg_det)
slogdet = native(aten.linalg_slogdet)
tensorinv = native(aten.linalg_tensorinv)
tensorsolve = native(aten.linalg_tensorsolve)
lu = native(aten.linalg_lu)
lu_factor = native(aten.linalg_lu_factor)
lu_factor_ex = native(aten.linalg_lu_factor_ex)
lu_solve = native(aten.linalg_lu_solve)
cholesky = native(aten.linalg_cholesky)
cholesky_ex = native(aten.linalg_cholesky_ex)
qr = native(aten.linalg_qr)
svd = native(aten.linalg_svd)
svdvals = native(aten.linalg_svdvals)
eig = native(aten.linalg_eig)
eigvals = native(aten.linalg_eigvals)
eigh = native(aten.linalg_eigh)
eigvalsh = native(aten.linalg_eigvalsh)
pinv = native(aten.linalg_pinv)
matrix_rank = native(aten.linalg_matrix_rank)
lstsq = native(aten.linalg_lstsq)
norm = native(aten.linalg_norm)
vector_norm = native(aten.linalg_vector_norm)
matrix_norm = native(aten.linalg_matrix_norm)
cond = native(aten.linalg_cond)
cross = native(aten.linalg_cross)
vecdot = native(aten.linalg_vecdot)
multi_dot = native(aten.linalg_multi_dot)
diagonal = native(aten.linalg_diagonal)
vander = native(aten.linalg_vander)
matmul = native(aten.linalg_matmul)
matrix_exp = native(aten.linalg_matrix_exp)
matrix_power = native(aten.linalg_matrix_power)


def __dir__() -> list[str]:
    return __all__
