"""Elementwise functions of one tensor."""

from ...core import ops
from ._dialect import typed
from ._tensor import Tensor

__all__ = [
    "abs", "acos", "acosh", "asin", "asinh", "atan", "atanh", "ceil", "conj", "cos", "cosh", "digamma", "erf",
    "erfc", "erfinv", "exp", "expm1", "floor", "frac", "lgamma", "log", "log1p", "log2", "log10", "mvlgamma",
    "negate", "polygamma", "recip", "sign", "signum", "sin", "sinh", "sqrt", "tan", "tanh", "trunc",
]  # fmt: skip


@typed
def abs(t: Tensor) -> Tensor:
    """The magnitude of each element."""
    return ops.abs(t)


@typed
def negate(t: Tensor) -> Tensor:
    """`-t`."""
    return ops.neg(t)


@typed
def recip(t: Tensor) -> Tensor:
    """`1 / t`."""
    return ops.reciprocal(t)


@typed
def sign(t: Tensor) -> Tensor:
    """-1, 0 or 1 for each element."""
    return ops.sign(t)


@typed
def conj(t: Tensor) -> Tensor:
    """The complex conjugate."""
    return ops.conj(t)


@typed
def ceil(t: Tensor) -> Tensor:
    """Each element rounded up."""
    return ops.ceil(t)


@typed
def floor(t: Tensor) -> Tensor:
    """Each element rounded down."""
    return ops.floor(t)


@typed
def trunc(t: Tensor) -> Tensor:
    """Each element rounded toward zero."""
    return ops.trunc(t)


@typed
def frac(t: Tensor) -> Tensor:
    """The fractional part, with the sign of the element."""
    return ops.frac(t)


@typed
def sqrt(t: Tensor) -> Tensor:
    """The square root."""
    return ops.sqrt(t)


@typed
def exp(t: Tensor) -> Tensor:
    """The exponential."""
    return ops.exp(t)


@typed
def expm1(t: Tensor) -> Tensor:
    """`exp(t) - 1`, accurate near zero."""
    return ops.expm1(t)


@typed
def log(t: Tensor) -> Tensor:
    """The natural logarithm."""
    return ops.log(t)


@typed
def log1p(t: Tensor) -> Tensor:
    """`log(1 + t)`, accurate near zero."""
    return ops.log1p(t)


@typed
def log2(t: Tensor) -> Tensor:
    """The logarithm to base 2."""
    return ops.log2(t)


@typed
def log10(t: Tensor) -> Tensor:
    """The logarithm to base 10."""
    return ops.log10(t)


@typed
def sin(t: Tensor) -> Tensor:
    """The sine."""
    return ops.sin(t)


@typed
def cos(t: Tensor) -> Tensor:
    """The cosine."""
    return ops.cos(t)


@typed
def tan(t: Tensor) -> Tensor:
    """The tangent."""
    return ops.tan(t)


@typed
def asin(t: Tensor) -> Tensor:
    """The inverse sine."""
    return ops.asin(t)


@typed
def acos(t: Tensor) -> Tensor:
    """The inverse cosine."""
    return ops.acos(t)


@typed
def atan(t: Tensor) -> Tensor:
    """The inverse tangent."""
    return ops.atan(t)


@typed
def sinh(t: Tensor) -> Tensor:
    """The hyperbolic sine."""
    return ops.sinh(t)


@typed
def cosh(t: Tensor) -> Tensor:
    """The hyperbolic cosine."""
    return ops.cosh(t)


@typed
def tanh(t: Tensor) -> Tensor:
    """The hyperbolic tangent."""
    return ops.tanh(t)


@typed
def erf(t: Tensor) -> Tensor:
    """The error function."""
    return ops.erf(t)


@typed
def erfc(t: Tensor) -> Tensor:
    """`1 - erf(t)`, accurate for large elements."""
    return ops.erfc(t)


@typed
def erfinv(t: Tensor) -> Tensor:
    """The inverse of `erf`."""
    return ops.erfinv(t)


@typed
def asinh(t: Tensor) -> Tensor:
    """The inverse hyperbolic sine."""
    return ops.asinh(t)


@typed
def acosh(t: Tensor) -> Tensor:
    """The inverse hyperbolic cosine."""
    return ops.acosh(t)


@typed
def atanh(t: Tensor) -> Tensor:
    """The inverse hyperbolic tangent."""
    return ops.atanh(t)


@typed
def lgamma(t: Tensor) -> Tensor:
    """The logarithm of the gamma function's magnitude."""
    return ops.lgamma(t)


@typed
def digamma(t: Tensor) -> Tensor:
    """The derivative of `lgamma`."""
    return ops.digamma(t)


@typed
def polygamma(n: int, t: Tensor) -> Tensor:
    """The `n`th derivative of `digamma`."""
    return ops.polygamma(t, n)


@typed
def mvlgamma(p: int, t: Tensor) -> Tensor:
    """The logarithm of the multivariate gamma function of dimension `p`."""
    return ops.multigammaln(t, p)


signum = sign
