"""Special functions, elementwise. Integers and bools give float32."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...core import ops
from ._functions import binary, reductions, unary
from ._functions.binary import _arithmetic
from ._functions.unary import _unary
from ._native import native, renamed, writes_directly
from ._tensor import Tensor
from ._types import Operand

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


def _polynomial(name: str, op: Callable[..., Any], family: str):  # noqa: ANN202 (inferred, so that editors see the signature)
    @writes_directly
    def function(x: Operand, n: Operand, *, out: Tensor | None = None) -> Tensor:
        return op(x, n, out)

    function.__name__, function.__doc__ = name, f"{family} polynomial of degree `n`, at `x`."
    return native(function)


expit = renamed("expit", unary.sigmoid)
logit = unary.logit
expm1 = unary.expm1
exp2 = unary.exp2
log1p = unary.log1p
sinc = unary.sinc
round = unary.round
xlogy = binary.xlogy
xlog1py = _arithmetic("xlog1py", ops.xlog1py, "`input * log1p(other)`, and 0 where `input` is 0.")
entr = _unary("entr", ops.entr, "The entropy `-x * log(x)`: 0 at 0, and minus infinity below.")
logsumexp = reductions.logsumexp
softmax = reductions.softmax
log_softmax = reductions.log_softmax

erf = unary.erf
erfc = unary.erfc
erfinv = unary.erfinv
erfcx = _unary("erfcx", ops.erfcx, "`exp(x * x) * erfc(x)`, without overflow.")
ndtr = _unary("ndtr", ops.ndtr, "The standard normal distribution function.")
ndtri = _unary("ndtri", ops.ndtri, "The inverse of `ndtr`.")
log_ndtr = _unary("log_ndtr", ops.log_ndtr, "The logarithm of `ndtr`, without underflow.")

gammaln = renamed("gammaln", unary.lgamma)
multigammaln = renamed("multigammaln", unary.mvlgamma)
digamma = unary.digamma
psi = renamed("psi", unary.digamma)
polygamma = unary.polygamma
gammainc = renamed("gammainc", binary.igamma)
gammaincc = renamed("gammaincc", binary.igammac)
zeta = _arithmetic(
    "zeta", ops.zeta, "Hurwitz's zeta function: the sum of `(k + other) ** -input` from k = 0."
)

i0 = unary.i0
i1 = _unary("i1", ops.i1, "The modified Bessel function of the first kind and order 1.")
i0e = _unary("i0e", ops.i0e, "`exp(-abs(x)) * i0(x)`, without overflow.")
i1e = _unary("i1e", ops.i1e, "`exp(-abs(x)) * i1(x)`, without overflow.")
modified_bessel_i0 = renamed("modified_bessel_i0", i0)
modified_bessel_i1 = renamed("modified_bessel_i1", i1)
modified_bessel_k0 = _unary("modified_bessel_k0", ops.k0, "The modified Bessel function K of order 0.")
modified_bessel_k1 = _unary("modified_bessel_k1", ops.k1, "The modified Bessel function K of order 1.")
scaled_modified_bessel_k0 = _unary("scaled_modified_bessel_k0", ops.k0e, "`exp(x)` times K of order 0.")
scaled_modified_bessel_k1 = _unary("scaled_modified_bessel_k1", ops.k1e, "`exp(x)` times K of order 1.")
bessel_j0 = _unary("bessel_j0", ops.j0, "The Bessel function of the first kind and order 0.")
bessel_j1 = _unary("bessel_j1", ops.j1, "The Bessel function of the first kind and order 1.")
bessel_y0 = _unary("bessel_y0", ops.y0, "The Bessel function of the second kind and order 0.")
bessel_y1 = _unary("bessel_y1", ops.y1, "The Bessel function of the second kind and order 1.")
spherical_bessel_j0 = _unary("spherical_bessel_j0", ops.spherical_j0, "`sin(x) / x`, and 1 at 0.")
airy_ai = _unary("airy_ai", ops.airy_ai, "Airy's function Ai.")

chebyshev_polynomial_t = _polynomial("chebyshev_polynomial_t", ops.chebyshev_t, "Chebyshev's T")
chebyshev_polynomial_u = _polynomial("chebyshev_polynomial_u", ops.chebyshev_u, "Chebyshev's U")
chebyshev_polynomial_v = _polynomial("chebyshev_polynomial_v", ops.chebyshev_v, "Chebyshev's V")
chebyshev_polynomial_w = _polynomial("chebyshev_polynomial_w", ops.chebyshev_w, "Chebyshev's W")
shifted_chebyshev_polynomial_t = _polynomial(
    "shifted_chebyshev_polynomial_t", ops.shifted_chebyshev_t, "Chebyshev's shifted T"
)
shifted_chebyshev_polynomial_u = _polynomial(
    "shifted_chebyshev_polynomial_u", ops.shifted_chebyshev_u, "Chebyshev's shifted U"
)
shifted_chebyshev_polynomial_v = _polynomial(
    "shifted_chebyshev_polynomial_v", ops.shifted_chebyshev_v, "Chebyshev's shifted V"
)
shifted_chebyshev_polynomial_w = _polynomial(
    "shifted_chebyshev_polynomial_w", ops.shifted_chebyshev_w, "Chebyshev's shifted W"
)
hermite_polynomial_h = _polynomial("hermite_polynomial_h", ops.hermite_h, "Physicists' Hermite")
hermite_polynomial_he = _polynomial("hermite_polynomial_he", ops.hermite_he, "Probabilists' Hermite")
laguerre_polynomial_l = _polynomial("laguerre_polynomial_l", ops.laguerre, "Laguerre's")
legendre_polynomial_p = _polynomial("legendre_polynomial_p", ops.legendre, "Legendre's")


def __dir__() -> list[str]:
    return __all__
