"""The rest of what `ops` exports: the families that a program imports by first naming one of their ops."""

# fmt: off
from .elementwise.floats import copysign, frexp, ldexp, nan_to_num, nextafter
from .elementwise.special import (
    airy_ai, chebyshev_t, chebyshev_u, chebyshev_v, chebyshev_w, digamma, entr, erf, erfc, erfcx, erfinv,
    hermite_h, hermite_he, i0, i0e, i1, i1e, igamma, igammac, j0, j1, k0, k0e, k1, k1e, laguerre, legendre,
    lgamma, log_ndtr, logit, multigammaln, ndtr, ndtri, polygamma, shifted_chebyshev_t, shifted_chebyshev_u,
    shifted_chebyshev_v, shifted_chebyshev_w, spherical_j0, xlog1py, xlogy, y0, y1, zeta,
)
from .linalg.einsum import einsum, inner, kron, tensordot, vdot, vecdot
from .linalg.elimination import lu, lu_factor, lu_factor_ex, lu_solve, lu_unpack
from .linalg.functions import cross, matrix_exp, matrix_power, multi_dot, trace, vander
from .linalg.lapack import adjoint
from .linalg.norms import cdist, cond, dist, linalg_norm, matrix_norm, pdist, renorm, vector_norm
from .linalg.orthogonal import gels, geqrf, householder_product, ormqr, qr
from .linalg.positive import cholesky, cholesky_ex, cholesky_inverse, cholesky_solve, pivoted_cholesky
from .linalg.solving import (
    det, inv, inv_ex, logdet, slogdet, solve, solve_ex, solve_triangular, tensorinv, tensorsolve,
)
from .linalg.spectral import eig, eigh, eigvals, eigvalsh, lstsq, matrix_rank, pinv, svd, svdvals
from .reductions.counting import (
    bincount, count_nonzero, histc, histc_rows, histogram, isin, searchsorted, unique, unique_consecutive,
)
from .signal.calculus import cumulative_trapezoid, diff, gradient, trapezoid
from .signal.fft import fftfreq, fftn, fftshift, hfftn, ifftn, ifftshift, ihfftn, irfftn, rfftn
from .signal.spectrograms import (
    bartlett_window, blackman_window, hamming_window, hann_window, istft, kaiser_window, stft,
)
