"""Elementwise functions of one tensor."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ....core import ops
from .._native import native, renamed, writes_directly

if TYPE_CHECKING:
    from .._tensor import Tensor


def _unary(name: str, op: Callable[..., Any], doc: str):  # noqa: ANN202 (inferred, so that editors see the signature)
    """The function for an elementwise core op that writes into `out` itself."""

    @writes_directly
    def function(input: Tensor, *, out: Tensor | None = None) -> Tensor:
        return op(input, out)

    function.__name__, function.__doc__ = name, doc
    return native(function)


abs = _unary("abs", ops.absolute, "The magnitude of each element.")
absolute = renamed("absolute", abs)
neg = _unary("neg", ops.neg, "Each element negated.")
negative = renamed("negative", neg)
sgn = _unary("sgn", ops.sign, "Each element divided by its magnitude; 0 for 0.")
sign = _unary("sign", ops.sign, "-1, 0 or 1, by each element's sign.")
square = _unary("square", ops.square, "Each element times itself.")
sqrt = _unary("sqrt", ops.sqrt, "The square root.")
rsqrt = _unary("rsqrt", ops.rsqrt, "One over the square root.")
reciprocal = _unary("reciprocal", ops.reciprocal, "One over each element.")

floor = _unary("floor", ops.floor, "Each element rounded down.")
ceil = _unary("ceil", ops.ceil, "Each element rounded up.")
trunc = _unary("trunc", ops.trunc, "Each element rounded toward zero.")
fix = renamed("fix", trunc)
frac = _unary("frac", ops.frac, "The fractional part, with the element's sign.")

exp = _unary("exp", ops.exp, "e raised to each element.")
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
arcsin = renamed("arcsin", asin)
arccos = renamed("arccos", acos)
arctan = renamed("arctan", atan)
sinh = _unary("sinh", ops.sinh, "The hyperbolic sine.")
cosh = _unary("cosh", ops.cosh, "The hyperbolic cosine.")
tanh = _unary("tanh", ops.tanh, "The hyperbolic tangent.")

erf = _unary("erf", ops.erf, "The error function.")
sigmoid = _unary("sigmoid", ops.sigmoid, "`1 / (1 + exp(-x))`.")
relu = _unary("relu", ops.relu, "Each element, or 0 if it is negative.")

isnan = _unary("isnan", ops.isnan, "A mask of the NaNs.")
isinf = _unary("isinf", ops.isinf, "A mask of the infinities.")
isfinite = _unary("isfinite", ops.isfinite, "A mask of the elements that are neither NaN nor infinite.")
logical_not = _unary("logical_not", ops.logical_not, "A mask of the zeros.")
bitwise_not = _unary("bitwise_not", ops.bitwise_not, "Each element with its bits flipped.")


@native
def real(input: Tensor) -> Tensor:
    """A view of the real parts."""
    return ops.real(input)


@native
def imag(input: Tensor) -> Tensor:
    """A view of a complex tensor's imaginary parts."""
    return ops.imag(input)


@native
def conj(input: Tensor) -> Tensor:
    """The complex conjugate, as a copy; a real tensor itself."""
    return ops.conj(input)
