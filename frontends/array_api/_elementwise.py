"""The elementwise functions."""

from typing import Any

from ...core import dtypes, ops
from ...core.ops import standard
from . import _operators as shared
from ._array import Array
from ._dialect import checked
from ._families import binary, floating, unary
from ._promotion import as_dtype, common_dtype, integers_of, promoting

__all__ = [
    "abs", "acos", "acosh", "add", "asin", "asinh", "atan", "atan2", "atanh", "bitwise_and", "bitwise_invert",
    "bitwise_left_shift", "bitwise_or", "bitwise_right_shift", "bitwise_xor", "ceil", "clip", "conj",
    "copysign", "cos", "cosh", "divide", "equal", "exp", "expm1", "floor", "floor_divide", "greater",
    "greater_equal", "hypot", "imag", "isfinite", "isinf", "isnan", "less", "less_equal", "log", "log1p",
    "log2", "log10", "logaddexp", "logical_and", "logical_not", "logical_or", "logical_xor", "maximum",
    "minimum", "multiply", "negative", "nextafter", "not_equal", "positive", "pow", "real", "reciprocal",
    "remainder", "round", "sign", "signbit", "sin", "sinh", "sqrt", "square", "subtract", "tan", "tanh",
    "trunc",
]  # fmt: skip

add = binary("add", shared.add, "`x1 + x2`.")
subtract = binary("subtract", shared.subtract, "`x1 - x2`.")
multiply = binary("multiply", shared.multiply, "`x1 * x2`.")
divide = binary("divide", shared.divide, "`x1 / x2`. Integers give float64.")
floor_divide = binary("floor_divide", shared.floor_divide, "`x1 // x2`, the quotient rounded down.")
remainder = binary("remainder", shared.remainder, "`x1 % x2`, which has the sign of `x2`.")
pow = binary("pow", shared.power, "`x1 ** x2`.")
maximum = binary("maximum", promoting(ops.maximum), "The larger of each pair. NaN wins.")
minimum = binary("minimum", promoting(ops.minimum), "The smaller of each pair. NaN wins.")
negative = unary("negative", ops.neg, "`-x`.")
positive = unary("positive", ops.clone, "`+x`, a copy.")
abs = unary("abs", ops.abs, "The magnitude.")
sign = unary("sign", standard.sign, "-1, 0, 1 or NaN; for a complex number, its direction.")
square = unary("square", ops.square, "`x * x`.")
reciprocal = floating("reciprocal", ops.reciprocal, "`1 / x`.")
sqrt = floating("sqrt", ops.sqrt, "The principal square root.")
hypot = binary("hypot", promoting(ops.hypot, floats=True), "`sqrt(x1**2 + x2**2)`, without overflow.")

ceil = unary("ceil", ops.ceil, "Rounded up.")
floor = unary("floor", ops.floor, "Rounded down.")
trunc = unary("trunc", ops.trunc, "Rounded toward zero.")
round = unary("round", standard.round, "Rounded to the nearest whole number, and halves to even.")

exp = floating("exp", ops.exp, "e to the power `x`.")
expm1 = floating("expm1", ops.expm1, "`exp(x) - 1`, accurate near 0.")
log = floating("log", ops.log, "The natural logarithm.")
log1p = floating("log1p", ops.log1p, "`log(1 + x)`, accurate near 0.")
log2 = floating("log2", ops.log2, "The logarithm to base 2.")
log10 = floating("log10", ops.log10, "The logarithm to base 10.")
logaddexp = binary("logaddexp", promoting(ops.logaddexp, floats=True), "`log(exp(x1) + exp(x2))`, stably.")

sin = floating("sin", ops.sin, "The sine of an angle in radians.")
cos = floating("cos", ops.cos, "The cosine of an angle in radians.")
tan = floating("tan", ops.tan, "The tangent of an angle in radians.")
asin = floating("asin", ops.asin, "The inverse sine.")
acos = floating("acos", ops.acos, "The inverse cosine.")
atan = floating("atan", ops.atan, "The inverse tangent.")
atan2 = binary("atan2", promoting(ops.atan2, floats=True), "The angle of the point (x2, x1).")
sinh = floating("sinh", ops.sinh, "The hyperbolic sine.")
cosh = floating("cosh", ops.cosh, "The hyperbolic cosine.")
tanh = floating("tanh", ops.tanh, "The hyperbolic tangent.")
asinh = floating("asinh", ops.asinh, "The inverse hyperbolic sine.")
acosh = floating("acosh", ops.acosh, "The inverse hyperbolic cosine.")
atanh = floating("atanh", ops.atanh, "The inverse hyperbolic tangent.")

real = unary("real", ops.real, "A view of the real parts; a real array itself.")
conj = unary("conj", ops.conj, "The complex conjugate; a real array itself.")
imag = unary(
    "imag",
    lambda x: ops.imag(x) if x.dtype.kind == "c" else ops.zeros(Array, x.shape, x.dtype),
    "A view of the imaginary parts; zeros for a real array.",
)

isfinite = unary("isfinite", ops.isfinite, "Where an element is neither infinite nor NaN.")
isinf = unary("isinf", ops.isinf, "Where an element is infinite.")
isnan = unary("isnan", ops.isnan, "Where an element is NaN.")
signbit = unary("signbit", ops.signbit, "Where the sign bit is set, as it is in -0.0.")
# Naming these two ops now would import every family that the core leaves until it is needed.
copysign = binary("copysign", promoting(lambda *xs: ops.copysign(*xs), floats=True), "`x1`, signed as `x2`.")
nextafter = binary(
    "nextafter", promoting(lambda *xs: ops.nextafter(*xs), floats=True), "The next float from `x1` to `x2`."
)

equal = binary("equal", shared.equal, "`x1 == x2`.")
not_equal = binary("not_equal", shared.not_equal, "`x1 != x2`.")
less = binary("less", shared.less, "`x1 < x2`.")
less_equal = binary("less_equal", shared.less_equal, "`x1 <= x2`.")
greater = binary("greater", shared.greater, "`x1 > x2`.")
greater_equal = binary("greater_equal", shared.greater_equal, "`x1 >= x2`.")
logical_and = binary("logical_and", promoting(ops.logical_and), "Where both hold.")
logical_or = binary("logical_or", promoting(ops.logical_or), "Where either holds.")
logical_xor = binary("logical_xor", promoting(ops.logical_xor), "Where exactly one holds.")
logical_not = unary("logical_not", ops.logical_not, "Where `x` does not hold.")

bitwise_and = binary("bitwise_and", shared.bitwise_and, "`x1 & x2`.")
bitwise_or = binary("bitwise_or", shared.bitwise_or, "`x1 | x2`.")
bitwise_xor = binary("bitwise_xor", shared.bitwise_xor, "`x1 ^ x2`.")
bitwise_invert = unary("bitwise_invert", ops.bitwise_not, "`~x`.")
bitwise_left_shift = binary("bitwise_left_shift", shared.left_shift, "`x1 << x2`.")
bitwise_right_shift = binary("bitwise_right_shift", shared.right_shift, "`x1 >> x2`, which keeps the sign.")


def _bound(bound: Any, dtype: Any) -> Any:
    if type(bound) is int and dtype.kind in "iu":
        return min(max(bound, integers_of(dtype)[0]), integers_of(dtype)[-1])
    return as_dtype(bound, dtype)


@checked
def clip(x: Array, /, min: Array | float | None = None, max: Array | float | None = None) -> Array:
    """`x` raised to `min`, then lowered to `max`. It keeps its type, unless a bound is of a higher kind."""
    if min is None and max is None:
        return ops.clone(x)
    if x._array.dtype.kind == "f" and not isinstance(min, Array) and not isinstance(max, Array):
        return ops.clamp(x, min, max)
    dtype = common_dtype([each for each in (x, min, max) if each is not None])
    result = ops.clamp(ops.cast(x, dtype), _bound(min, dtype), _bound(max, dtype))
    return ops.cast(result, x.dtype) if dtypes.category(dtype) == dtypes.category(x.dtype) else result
