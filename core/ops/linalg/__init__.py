"""Linear algebra on LAPACK, with PyTorch's rules. Dimensions before the last two are a batch."""

from .elimination import lu, lu_factor, lu_factor_ex, lu_solve, lu_unpack
from .functions import cross, matrix_exp, matrix_power, multi_dot, trace, vander
from .matrices import adjoint
from .norms import cdist, cond, dist, matrix_norm, norm, pdist, renorm, vector_norm
from .orthogonal import gels, geqrf, householder_product, ormqr, qr
from .positive import cholesky, cholesky_ex, cholesky_inverse, cholesky_solve, pivoted_cholesky
from .solving import (
    det,
    inv,
    inv_ex,
    logdet,
    slogdet,
    solve,
    solve_ex,
    solve_triangular,
    tensorinv,
    tensorsolve,
)
from .spectral import eig, eigh, eigvals, eigvalsh, lstsq, matrix_rank, pinv, svd, svdvals

__all__ = [
    "adjoint",
    "cdist",
    "cholesky",
    "cholesky_ex",
    "cholesky_inverse",
    "cholesky_solve",
    "cond",
    "cross",
    "det",
    "dist",
    "eig",
    "eigh",
    "eigvals",
    "eigvalsh",
    "gels",
    "geqrf",
    "householder_product",
    "inv",
    "inv_ex",
    "logdet",
    "lstsq",
    "lu",
    "lu_factor",
    "lu_factor_ex",
    "lu_solve",
    "lu_unpack",
    "matrix_exp",
    "matrix_norm",
    "matrix_power",
    "matrix_rank",
    "multi_dot",
    "norm",
    "ormqr",
    "pdist",
    "pinv",
    "pivoted_cholesky",
    "qr",
    "renorm",
    "slogdet",
    "solve",
    "solve_ex",
    "solve_triangular",
    "svd",
    "svdvals",
    "tensorinv",
    "tensorsolve",
    "trace",
    "vander",
    "vector_norm",
]
