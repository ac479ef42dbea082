"""Special functions under SciPy's names. They are not in the standard, but `scipy.special` looks for them.

SciPy computes any other on the array's memory with NumPy, and no gradient flows through that.
"""

from collections.abc import Callable
from typing import Any

from ...core import ops
from ...core.ops import standard
from .._boundary import publish
from ._array import Array
from ._families import Unary, unary
from ._promotion import inexact

__all__ = [
    "entr", "erf", "erfc", "erfcx", "erfinv", "expit", "gammaln", "i0", "i0e", "i1", "i1e", "log_ndtr",
    "logit", "ndtr", "ndtri", "psi",
]  # fmt: skip

_TAKE_COMPLEX = ("erf", "erfc", "erfcx", "log_ndtr", "ndtr", "psi")


def __dir__() -> list[str]:
    return __all__


def _special(name: str, op: Callable[[], Any], doc: str) -> Unary:
    """`op` gives the core's op, whose family is imported when it is first named."""

    def compute(x: Array) -> Array:
        is_scipys = x.dtype.kind == "c" and name in _TAKE_COMPLEX
        return (standard.of_complex(name) if is_scipys else op())(inexact(x))

    return unary(name, compute, doc)


erf = _special("erf", lambda: ops.erf, "The error function.")
erfc = _special("erfc", lambda: ops.erfc, "`1 - erf(x)`.")
erfcx = _special("erfcx", lambda: ops.erfcx, "`exp(x**2) * erfc(x)`.")
erfinv = _special("erfinv", lambda: ops.erfinv, "The inverse of `erf`.")
ndtr = _special("ndtr", lambda: ops.ndtr, "The standard normal distribution function.")
ndtri = _special("ndtri", lambda: ops.ndtri, "The inverse of `ndtr`.")
log_ndtr = _special("log_ndtr", lambda: ops.log_ndtr, "`log(ndtr(x))`, accurate in the tails.")
expit = _special("expit", lambda: ops.sigmoid, "The logistic sigmoid.")
logit = _special("logit", lambda: ops.logit, "The inverse of `expit`.")
entr = _special("entr", lambda: ops.entr, "`-x * log(x)`, and 0 at 0.")
gammaln = _special("gammaln", lambda: ops.lgamma, "The logarithm of the gamma function's magnitude.")
psi = _special("psi", lambda: ops.digamma, "The derivative of `gammaln`.")
i0 = _special("i0", lambda: ops.i0, "The modified Bessel function of order 0.")
i0e = _special("i0e", lambda: ops.i0e, "`exp(-abs(x)) * i0(x)`.")
i1 = _special("i1", lambda: ops.i1, "The modified Bessel function of order 1.")
i1e = _special("i1e", lambda: ops.i1e, "`exp(-abs(x)) * i1(x)`.")

publish(__name__)
