"""Elementwise functions of one tensor."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from ...core import dtypes, ops
from ...core.errors import DTypeError
from ...core.ops.writing import writes_directly
from ...core.tensor import dtype_of
from .forms import named
from .types import Out, Several, Tensor


def _unary(name: str, op: Callable[..., Any], doc: str):  # noqa: ANN202 (inferred, so that editors see the signature)
    """The function for an elementwise core op that writes into `out` itself."""

    @writes_directly
    def function(input: Tensor, *, out: Tensor | None = None) -> Tensor:
        return op(input, out)

    return named(function, name, doc)


abs = _unary("abs", ops.abs, "The magnitude of each element.")
absolute = abs
neg = _unary("neg", ops.neg, "Each element negated.")
negative = neg
sgn = _unary("sgn", ops.sign, "Each element divided by its magnitude; 0 for 0.")
sign = _unary("sign", ops.sign, "-1, 0 or 1, by each element's sign.")
square = _unary("square", ops.square, "Each element times itself.")
sqrt = _unary("sqrt", ops.sqrt, "The square root.")
rsqrt = _unary("rsqrt", ops.rsqrt, "One over the square root.")
reciprocal = _unary("reciprocal", ops.reciprocal, "One over each element.")

floor = _unary("floor", ops.floor, "Each element rounded down.")
ceil = _unary("ceil", ops.ceil, "Each element rounded up.")
trunc = _unary("trunc", ops.trunc, "Each element rounded toward zero.")
fix = trunc
frac = _unary("frac", ops.frac, "The fractional part, with the element's sign.")

exp = _unary("exp", ops.exp, "e raised to each element.")
exp2 = _unary("exp2", ops.exp2, "2 raised to each element.")
expm1 = _unary("expm1", ops.expm1, "`exp(x) - 1`, accurate near 0.")
log = _unary("log", ops.log, "The natural logarithm.")
log2 = _unary("log2", ops.log2, "The logarithm to base 2.")
log10 = _unary("log10", ops.log10, "The logarithm to base 10.")
log1p = _unary("log1p", ops.log1p, "`log(1 + x)`, accurate near 0.")

sin = _unary("sin", ops.sin, "The sine.")
cos = _unary("cos", ops.cos, "The cosine.")
tan = _unary("tan", ops.tan, "The tangent.")
asin = _unary("asin", ops.asin, "The inverse sine.")
acos = _unary("acos", ops.acos, "The inverse cosine.")
atan = _unary("atan", ops.atan, "The inverse tangent.")
arcsin = asin
arccos = acos
arctan = atan
sinh = _unary("sinh", ops.sinh, "The hyperbolic sine.")
cosh = _unary("cosh", ops.cosh, "The hyperbolic cosine.")
tanh = _unary("tanh", ops.tanh, "The hyperbolic tangent.")
asinh = _unary("asinh", ops.asinh, "The inverse hyperbolic sine.")
acosh = _unary("acosh", ops.acosh, "The inverse hyperbolic cosine.")
atanh = _unary("atanh", ops.atanh, "The inverse hyperbolic tangent.")
arcsinh = asinh
arccosh = acosh
arctanh = atanh
sinc = _unary("sinc", ops.sinc, "`sin(pi * x) / (pi * x)`, and 1 at 0.")
deg2rad = _unary("deg2rad", ops.deg2rad, "Degrees as radians.")
rad2deg = _unary("rad2deg", ops.rad2deg, "Radians as degrees.")
angle = _unary("angle", ops.angle, "The angle of each element in the complex plane.")

erf = _unary("erf", ops.erf, "The error function.")
erfc = _unary("erfc", ops.erfc, "`1 - erf(x)`, accurate for large x.")
erfinv = _unary("erfinv", ops.erfinv, "The inverse of `erf`.")
lgamma = _unary("lgamma", ops.lgamma, "The logarithm of the gamma function's magnitude.")
digamma = _unary("digamma", ops.digamma, "The derivative of `lgamma`.")
i0 = _unary("i0", ops.i0, "The modified Bessel function of the first kind and order 0.")
sigmoid = _unary("sigmoid", ops.sigmoid, "`1 / (1 + exp(-x))`.")
relu = _unary("relu", ops.relu, "Each element, or 0 if it is negative.")

isnan = _unary("isnan", ops.isnan, "A mask of the NaNs.")
isinf = _unary("isinf", ops.isinf, "A mask of the infinities.")
isposinf = _unary("isposinf", ops.isposinf, "A mask of the positive infinities.")
isneginf = _unary("isneginf", ops.isneginf, "A mask of the negative infinities.")
isreal = _unary("isreal", ops.isreal, "A mask of the elements with no imaginary part.")
signbit = _unary("signbit", ops.signbit, "A mask of the elements whose sign bit is set.")
isfinite = _unary("isfinite", ops.isfinite, "A mask of the elements that are neither NaN nor infinite.")
logical_not = _unary("logical_not", ops.logical_not, "A mask of the zeros.")
bitwise_not = _unary("bitwise_not", ops.bitwise_not, "Each element with its bits flipped.")


def real(input: Tensor) -> Tensor:
    """A view of the real parts."""
    return ops.real(input)


def imag(input: Tensor) -> Tensor:
    """A view of a complex tensor's imaginary parts."""
    return ops.imag(input)


def conj(input: Tensor) -> Tensor:
    """The complex conjugate, as a copy; a real tensor itself."""
    return ops.conj(input)


def conj_physical(input: Tensor, *, out: Out = None) -> Tensor:
    """The same as `conj`."""
    return ops.conj(input)


def resolve_conj(input: Tensor) -> Tensor:
    """The tensor itself: `conj` is never lazy here."""
    return input


def resolve_neg(input: Tensor) -> Tensor:
    """The tensor itself: negation is never lazy here."""
    return input


def view_as_real(input: Tensor) -> Tensor:
    """A view of a complex tensor with a new last dimension for the two parts."""
    return ops.view_as_real(input)


def view_as_complex(input: Tensor) -> Tensor:
    """The inverse of `view_as_real`."""
    return ops.view_as_complex(input)


def positive(input: Tensor) -> Tensor:
    """The tensor itself, unless it is bool."""
    if dtype_of(input) == dtypes.bool_:
        raise DTypeError("bool tensors are not supported")
    return input


def round(input: Tensor, *, decimals: int = 0, out: Out = None) -> Tensor:
    """Each element rounded to some decimal places, which may be negative. Halves go to even."""
    return ops.round_decimals(input, decimals) if decimals else ops.round(input)


def frexp(input: Tensor, *, out: Out = None) -> Several[Tensor]:
    """The mantissa, of magnitude from 0.5 up to 1, and the exponent of 2."""
    return ops.frexp(input)


def nan_to_num(
    input: Tensor,
    nan: float | None = None,
    posinf: float | None = None,
    neginf: float | None = None,
    *,
    out: Out = None,
) -> Tensor:
    """NaN and the infinities replaced: by default with 0 and the dtype's extremes."""
    return ops.nan_to_num(input, nan, posinf, neginf)


def logit(input: Tensor, eps: float | None = None, *, out: Out = None) -> Tensor:
    """The inverse of `sigmoid`, after clamping to `[eps, 1 - eps]` if `eps` is given."""
    return ops.logit(input, eps)


def mvlgamma(input: Tensor, p: int, *, out: Out = None) -> Tensor:
    """The logarithm of the gamma function in `p` dimensions."""
    return ops.multigammaln(input, p)


def polygamma(n: int, input: Tensor, *, out: Out = None) -> Tensor:
    """The n-th derivative of `digamma`."""
    return ops.polygamma(input, n)
