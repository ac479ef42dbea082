"""Special functions, elementwise. Integers and bools give float32."""

from .._aten import special as aten
from ._native import native

__all__ = [
    "airy_ai", "bessel_j0", "bessel_j1", "bessel_y0", "bessel_y1", "chebyshev_polynomial_t",
    "chebyshev_polynomial_u", "chebyshev_polynomial_v", "chebyshev_polynomial_w", "digamma", "entr", "erf",
    "erfc", "erfcx", "erfinv", "exp2", "expit", "expm1", "gammainc", "gammaincc", "gammaln",
    "hermite_polynomial_h", "hermite_polynomial_he", "i0", "i0e", "i1", "i1e", "laguerre_polynomial_l",
    "legendre_polynomial_p", "log1p", "log_ndtr", "log_softmax", "logit", "logsumexp", "modified_bessel_i0",
    "modified_bessel_i1", "modified_bessel_k0", "modified_bessel_k1", "multigammaln", "ndtr", "ndtri",
    "polygamma", "psi", "round", "scaled_modified_bessel_k0", "scaled_modified_bessel_k1",
    "shifted_chebyshev_polynomial_t", "shifted_chebyshev_polynomial_u", "shifted_chebyshev_polynomial_v",
    "shifted_chebyshev_polynomial_w", "sinc", "softmax", "spherical_bessel_j0", "xlog1py", "xlogy", "zeta",
]  # fmt: skip

expit = native(aten.special_expit, "expit")
logit = native(aten.special_logit)
expm1 = native(aten.special_expm1)
exp2 = native(aten.special_exp2)
log1p = native(aten.special_log1p)
sinc = native(aten.special_sinc)
round = native(aten.special_round)
xlogy = native(aten.special_xlogy)
xlog1py = native(aten.special_xlog1py)
entr = native(aten.special_entr)
logsumexp = native(aten.special_logsumexp)
softmax = native(aten.special_softmax)
log_softmax = native(aten.special_log_softmax)
erf = native(aten.special_erf)
erfc = native(aten.special_erfc)
erfinv = native(aten.special_erfinv)
erfcx = native(aten.special_erfcx)
ndtr = native(aten.special_ndtr)
ndtri = native(aten.special_ndtri)
log_ndtr = native(aten.special_log_ndtr)
gammaln = native(aten.special_gammaln, "gammaln")
multigammaln = native(aten.special_multigammaln, "multigammaln")
digamma = native(aten.special_digamma)
psi = native(aten.special_psi, "psi")
polygamma = native(aten.special_polygamma)
gammainc = native(aten.special_gammainc, "gammainc")
gammaincc = native(aten.special_gammaincc, "gammaincc")
zeta = native(aten.special_zeta)
i0 = native(aten.special_i0)
i1 = native(aten.special_i1)
i0e = native(aten.special_i0e)
i1e = native(aten.special_i1e)
modified_bessel_i0 = native(aten.special_modified_bessel_i0, "modified_bessel_i0")
modified_bessel_i1 = native(aten.special_modified_bessel_i1, "modified_bessel_i1")
modified_bessel_k0 = native(aten.special_modified_bessel_k0)
modified_bessel_k1 = native(aten.special_modified_bessel_k1)
scaled_modified_bessel_k0 = native(aten.special_scaled_modified_bessel_k0)
scaled_modified_bessel_k1 = native(aten.special_scaled_modified_bessel_k1)
bessel_j0 = native(aten.special_bessel_j0)
bessel_j1 = native(aten.special_bessel_j1)
bessel_y0 = native(aten.special_bessel_y0)
bessel_y1 = native(aten.special_bessel_y1)
spherical_bessel_j0 = native(aten.special_spherical_bessel_j0)
airy_ai = native(aten.special_airy_ai)
chebyshev_polynomial_t = native(aten.special_chebyshev_polynomial_t)
chebyshev_polynomial_u = native(aten.special_chebyshev_polynomial_u)
chebyshev_polynomial_v = native(aten.special_chebyshev_polynomial_v)
chebyshev_polynomial_w = native(aten.special_chebyshev_polynomial_w)
shifted_chebyshev_polynomial_t = native(aten.special_shifted_chebyshev_polynomial_t)
shifted_chebyshev_polynomial_u = native(aten.special_shifted_chebyshev_polynomial_u)
shifted_chebyshev_polynomial_v = native(aten.special_shifted_chebyshev_polynomial_v)
shifted_chebyshev_polynomial_w = native(aten.special_shifted_chebyshev_polynomial_w)
hermite_polynomial_h = native(aten.special_hermite_polynomial_h)
hermite_polynomial_he = native(aten.special_hermite_polynomial_he)
laguerre_polynomial_l = native(aten.special_laguerre_polynomial_l)
legendre_polynomial_p = native(aten.special_legendre_polynomial_p)


def __dir__() -> list[str]:
    return __all__
