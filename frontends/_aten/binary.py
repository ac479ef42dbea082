"""Elementwise functions of several operands, which broadcast."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Literal

from ...core import ops
from ...core.ops.writing import writes_directly
from .forms import named
from .types import Out, Scalar, Tensor


# Three families, by where ATen lets a number stand. Their types are inferred, so that editors see signatures.
def _arithmetic(name: str, op: Callable[..., Any], doc: str):  # noqa: ANN202
    @writes_directly
    def function(input: Tensor | Scalar, other: Tensor | Scalar, *, out: Tensor | None = None) -> Tensor:
        return op(input, other, out)

    return named(function, name, doc)


def _binary(name: str, op: Callable[..., Any], doc: str):  # noqa: ANN202
    @writes_directly
    def function(input: Tensor, other: Tensor | Scalar, *, out: Tensor | None = None) -> Tensor:
        return op(input, other, out)

    return named(function, name, doc)


def _of_tensors(name: str, op: Callable[..., Any], doc: str):  # noqa: ANN202
    @writes_directly
    def function(input: Tensor, other: Tensor, *, out: Tensor | None = None) -> Tensor:
        return op(input, other, out)

    return named(function, name, doc)


mul = _arithmetic("mul", ops.mul, "The product.")
multiply = mul
true_divide = _arithmetic("true_divide", ops.div, "The quotient, as a float.")
floor_divide = _arithmetic("floor_divide", ops.floor_divide, "The quotient, rounded down.")
remainder = _arithmetic("remainder", ops.remainder, "The remainder, with the divisor's sign.")
fmod = _binary("fmod", ops.fmod, "The remainder, with the dividend's sign.")
maximum = _of_tensors("maximum", ops.maximum, "The larger of each pair. NaN wins.")
minimum = _of_tensors("minimum", ops.minimum, "The smaller of each pair. NaN wins.")
atan2 = _of_tensors("atan2", ops.atan2, "The angle of the point whose y is `input` and whose x is `other`.")
arctan2 = atan2
fmax = _of_tensors("fmax", ops.fmax, "The larger of each pair, passing over NaN.")
fmin = _of_tensors("fmin", ops.fmin, "The smaller of each pair, passing over NaN.")
hypot = _of_tensors("hypot", ops.hypot, "The hypotenuse.")
copysign = _binary("copysign", ops.copysign, "`input`'s magnitude with `other`'s sign.")
nextafter = _of_tensors("nextafter", ops.nextafter, "The next float after `input`, toward `other`.")
logaddexp = _of_tensors("logaddexp", ops.logaddexp, "`log(exp(input) + exp(other))`, without overflow.")
logaddexp2 = _of_tensors("logaddexp2", ops.logaddexp2, "`logaddexp` in base 2.")
gcd = _of_tensors("gcd", ops.gcd, "The greatest common divisor.")
lcm = _of_tensors("lcm", ops.lcm, "The least common multiple.")
igamma = _of_tensors("igamma", ops.igamma, "The regularised lower incomplete gamma function.")
igammac = _of_tensors("igammac", ops.igammac, "`1 - igamma`.")

eq = _binary("eq", ops.eq, "A mask of `input == other`.")
ne = _binary("ne", ops.ne, "A mask of `input != other`.")
lt = _binary("lt", ops.lt, "A mask of `input < other`.")
le = _binary("le", ops.le, "A mask of `input <= other`.")
gt = _binary("gt", ops.gt, "A mask of `input > other`.")
ge = _binary("ge", ops.ge, "A mask of `input >= other`.")
not_equal = ne
less = lt
less_equal = le
greater = gt
greater_equal = ge

logical_and = _of_tensors("logical_and", ops.logical_and, "A mask of where both are nonzero.")
logical_or = _of_tensors("logical_or", ops.logical_or, "A mask of where either is nonzero.")
logical_xor = _of_tensors("logical_xor", ops.logical_xor, "A mask of where exactly one is nonzero.")
bitwise_and = _arithmetic("bitwise_and", ops.bitwise_and, "The bits set in both.")
bitwise_or = _arithmetic("bitwise_or", ops.bitwise_or, "The bits set in either.")
bitwise_xor = _arithmetic("bitwise_xor", ops.bitwise_xor, "The bits set in exactly one.")
bitwise_left_shift = _arithmetic(
    "bitwise_left_shift", ops.bitwise_left_shift, "The bits moved up by `other` places."
)
bitwise_right_shift = _arithmetic(
    "bitwise_right_shift", ops.bitwise_right_shift, "The bits moved down by `other` places."
)

_DIVISIONS = {None: ops.div, "trunc": ops.trunc_divide, "floor": ops.floor_divide}


@writes_directly
def add(
    input: Tensor | Scalar, other: Tensor | Scalar, *, alpha: Scalar = 1, out: Tensor | None = None
) -> Tensor:
    """`input + alpha * other`."""
    return ops.add(input, other, out) if alpha == 1 else ops.add_scaled(input, other, alpha, out)


@writes_directly
def sub(
    input: Tensor | Scalar, other: Tensor | Scalar, *, alpha: Scalar = 1, out: Tensor | None = None
) -> Tensor:
    """`input - alpha * other`."""
    return ops.sub(input, other, out) if alpha == 1 else ops.add_scaled(input, other, -alpha, out)


subtract = sub


def rsub(input: Tensor, other: Tensor | Scalar, *, alpha: Scalar = 1) -> Tensor:
    """`other - alpha * input`."""
    return sub(other, input, alpha=alpha)


@writes_directly
def div(
    input: Tensor | Scalar,
    other: Tensor | Scalar,
    *,
    rounding_mode: Literal["trunc", "floor"] | None = None,
    out: Tensor | None = None,
) -> Tensor:
    """The quotient: a float, unless it is rounded toward zero or down."""
    return _DIVISIONS[rounding_mode](input, other, out)


divide = div


@writes_directly
def pow(input: Tensor | Scalar, exponent: Tensor | Scalar, *, out: Tensor | None = None) -> Tensor:
    """`input` raised to `exponent`."""
    return ops.pow(input, exponent, out)


@writes_directly
def addcmul(
    input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Scalar = 1, out: Tensor | None = None
) -> Tensor:
    """`input + value * tensor1 * tensor2`."""
    return ops.addcmul(input, tensor1, tensor2, value, out)


@writes_directly
def addcdiv(
    input: Tensor, tensor1: Tensor, tensor2: Tensor, *, value: Scalar = 1, out: Tensor | None = None
) -> Tensor:
    """`input + value * tensor1 / tensor2`."""
    return ops.addcdiv(input, tensor1, tensor2, value, out)


@writes_directly
def lerp(input: Tensor, end: Tensor, weight: Tensor | Scalar, *, out: Tensor | None = None) -> Tensor:
    """`input + weight * (end - input)`."""
    return ops.lerp(input, end, weight, out)


@writes_directly
def clamp(
    input: Tensor,
    min: Tensor | Scalar | None = None,
    max: Tensor | Scalar | None = None,
    *,
    out: Tensor | None = None,
) -> Tensor:
    """Each element raised to `min`, then lowered to `max`."""
    return ops.clamp(input, min, max, out)


clip = clamp


@writes_directly
def clamp_min(input: Tensor, min: Tensor | Scalar, *, out: Tensor | None = None) -> Tensor:
    """Each element raised to `min`."""
    return ops.clamp(input, min, None, out)


@writes_directly
def clamp_max(input: Tensor, max: Tensor | Scalar, *, out: Tensor | None = None) -> Tensor:
    """Each element lowered to `max`."""
    return ops.clamp(input, None, max, out)


def equal(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have the same shape and elements."""
    return ops.equal(input, other)


def isclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> Tensor:
    """A mask of `|input - other| <= atol + rtol * |other|`."""
    return ops.isclose(input, other, rtol, atol, equal_nan)


def allclose(
    input: Tensor, other: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False
) -> bool:
    """Whether `isclose` holds everywhere."""
    return ops.allclose(input, other, rtol, atol, equal_nan)


def float_power(input: Tensor | Scalar, exponent: Tensor | Scalar, *, out: Out = None) -> Tensor:
    """`pow`, computed in float64 or complex128."""
    return ops.float_power(input, exponent)


def ldexp(input: Tensor, other: Tensor, *, out: Out = None) -> Tensor:
    """`input * 2 ** other`."""
    return ops.ldexp(input, other)


def heaviside(input: Tensor, values: Tensor, *, out: Out = None) -> Tensor:
    """0 below zero, 1 above it, and `values` there."""
    return ops.heaviside(input, values)


def xlogy(input: Tensor | Scalar, other: Tensor | Scalar, *, out: Out = None) -> Tensor:
    """`input * log(other)`, and 0 where `input` is."""
    return ops.xlogy(input, other)


def polar(abs: Tensor, angle: Tensor, *, out: Out = None) -> Tensor:
    """The complex numbers with these magnitudes and angles."""
    return ops.polar(abs, angle)


def complex(real: Tensor, imag: Tensor, *, out: Out = None) -> Tensor:
    """The complex numbers with these parts."""
    return ops.complex_from_parts(real, imag)
