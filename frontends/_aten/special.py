"""Special functions, elementwise. Integers and bools give float32."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...core import ops
from ...core.ops.writing import writes_directly
from . import binary, reductions, unary
from .binary import _arithmetic
from .forms import named
from .types import Scalar, Tensor
from .unary import _unary


def _polynomial(name: str, op: Callable[..., Any], family: str):  # noqa: ANN202 (inferred, so that editors see the signature)
    @writes_directly
    def function(x: Tensor | Scalar, n: Tensor | Scalar, *, out: Tensor | None = None) -> Tensor:
        return op(x, n, out)

    return named(function, name, f"{family} polynomial of degree `n`, at `x`.")


special_expit = unary.sigmoid
special_logit = unary.logit
special_expm1 = unary.expm1
special_exp2 = unary.exp2
special_log1p = unary.log1p
special_sinc = unary.sinc
special_round = unary.round
special_xlogy = binary.xlogy
special_xlog1py = _arithmetic(
    "special_xlog1py", ops.xlog1py, "`input * log1p(other)`, and 0 where `input` is 0."
)
special_entr = _unary(
    "special_entr", ops.entr, "The entropy `-x * log(x)`: 0 at 0, and minus infinity below."
)
special_logsumexp = reductions.logsumexp
special_softmax = reductions.softmax
special_log_softmax = reductions.log_softmax

special_erf = unary.erf
special_erfc = unary.erfc
special_erfinv = unary.erfinv
special_erfcx = _unary("special_erfcx", ops.erfcx, "`exp(x * x) * erfc(x)`, without overflow.")
special_ndtr = _unary("special_ndtr", ops.ndtr, "The standard normal distribution function.")
special_ndtri = _unary("special_ndtri", ops.ndtri, "The inverse of `ndtr`.")
special_log_ndtr = _unary("special_log_ndtr", ops.log_ndtr, "The logarithm of `ndtr`, without underflow.")

special_gammaln = unary.lgamma
special_multigammaln = unary.mvlgamma
special_digamma = unary.digamma
special_psi = unary.digamma
special_polygamma = unary.polygamma
special_gammainc = binary.igamma
special_gammaincc = binary.igammac
special_zeta = _arithmetic(
    "special_zeta", ops.zeta, "Hurwitz's zeta function: the sum of `(k + other) ** -input` from k = 0."
)

special_i0 = unary.i0
special_i1 = _unary("special_i1", ops.i1, "The modified Bessel function of the first kind and order 1.")
special_i0e = _unary("special_i0e", ops.i0e, "`exp(-abs(x)) * i0(x)`, without overflow.")
special_i1e = _unary("special_i1e", ops.i1e, "`exp(-abs(x)) * i1(x)`, without overflow.")
special_modified_bessel_i0 = special_i0
special_modified_bessel_i1 = special_i1
special_modified_bessel_k0 = _unary(
    "special_modified_bessel_k0", ops.k0, "The modified Bessel function K of order 0."
)
special_modified_bessel_k1 = _unary(
    "special_modified_bessel_k1", ops.k1, "The modified Bessel function K of order 1."
)
special_scaled_modified_bessel_k0 = _unary(
    "special_scaled_modified_bessel_k0", ops.k0e, "`exp(x)` times K of order 0."
)
special_scaled_modified_bessel_k1 = _unary(
    "special_scaled_modified_bessel_k1", ops.k1e, "`exp(x)` times K of order 1."
)
special_bessel_j0 = _unary("special_bessel_j0", ops.j0, "The Bessel function of the first kind and order 0.")
special_bessel_j1 = _unary("special_bessel_j1", ops.j1, "The Bessel function of the first kind and order 1.")
special_bessel_y0 = _unary("special_bessel_y0", ops.y0, "The Bessel function of the second kind and order 0.")
special_bessel_y1 = _unary("special_bessel_y1", ops.y1, "The Bessel function of the second kind and order 1.")
special_spherical_bessel_j0 = _unary(
    "special_spherical_bessel_j0", ops.spherical_j0, "`sin(x) / x`, and 1 at 0."
)
special_airy_ai = _unary("special_airy_ai", ops.airy_ai, "Airy's function Ai.")

special_chebyshev_polynomial_t = _polynomial(
    "special_chebyshev_polynomial_t", ops.chebyshev_t, "Chebyshev's T"
)
special_chebyshev_polynomial_u = _polynomial(
    "special_chebyshev_polynomial_u", ops.chebyshev_u, "Chebyshev's U"
)
special_chebyshev_polynomial_v = _polynomial(
    "special_chebyshev_polynomial_v", ops.chebyshev_v, "Chebyshev's V"
)
special_chebyshev_polynomial_w = _polynomial(
    "special_chebyshev_polynomial_w", ops.chebyshev_w, "Chebyshev's W"
)
special_shifted_chebyshev_polynomial_t = _polynomial(
    "special_shifted_chebyshev_polynomial_t", ops.shifted_chebyshev_t, "Chebyshev's shifted T"
)
special_shifted_chebyshev_polynomial_u = _polynomial(
    "special_shifted_chebyshev_polynomial_u", ops.shifted_chebyshev_u, "Chebyshev's shifted U"
)
special_shifted_chebyshev_polynomial_v = _polynomial(
    "special_shifted_chebyshev_polynomial_v", ops.shifted_chebyshev_v, "Chebyshev's shifted V"
)
special_shifted_chebyshev_polynomial_w = _polynomial(
    "special_shifted_chebyshev_polynomial_w", ops.shifted_chebyshev_w, "Chebyshev's shifted W"
)
special_hermite_polynomial_h = _polynomial(
    "special_hermite_polynomial_h", ops.hermite_h, "Physicists' Hermite"
)
special_hermite_polynomial_he = _polynomial(
    "special_hermite_polynomial_he", ops.hermite_he, "Probabilists' Hermite"
)
special_laguerre_polynomial_l = _polynomial("special_laguerre_polynomial_l", ops.laguerre, "Laguerre's")
special_legendre_polynomial_p = _polynomial("special_legendre_polynomial_p", ops.legendre, "Legendre's")
