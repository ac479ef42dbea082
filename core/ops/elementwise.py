"""The less common elementwise functions, which NumPy computes."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..dtypes import Number
from ..kernels.pointwise import dense
from ..tensor import T, Tensor, array_of, dtype_of, result_like
from .arithmetic import add, div, mul, sub
from .checks import as_int, quiet
from .complex_numbers import from_parts
from .maths import floating
from .operands import as_real, check_floating, check_same_dtype
from .pointwise import Binary, Pointwise, Unary, binary, unary
from .precision import rounds_once

_LOG_2 = math.log(2)

asinh = floating("asinh", np.arcsinh, lambda g, a: mul(g, ops.rsqrt(add(ops.square(a), 1))))
acosh = floating("acosh", np.arccosh, lambda g, a: mul(g, mul(ops.rsqrt(add(a, 1)), ops.rsqrt(sub(a, 1)))))
atanh = floating("atanh", np.arctanh, lambda g, a: div(g, sub(1, ops.square(a))))
exp2 = floating("exp2", np.exp2, lambda g, y: mul(g, mul(y, _LOG_2)))
deg2rad = floating("deg2rad", np.deg2rad, lambda g: deg2rad(g), accepts="f")
rad2deg = floating("rad2deg", np.rad2deg, lambda g: rad2deg(g), accepts="f")


def _sinc_gradient(g: Tensor, a: Tensor, y: Tensor) -> Tensor:
    is_zero = ops.eq(a, 0)
    slope = div(sub(ops.cos(mul(a, math.pi)), y), ops.where(is_zero, 1, a))
    return mul(g, ops.where(is_zero, mul(a, -(math.pi**2) / 3), slope))


sinc = floating("sinc", np.sinc, _sinc_gradient)


def _predicate(name: str, array: Callable[..., Any], accepts: str = "bif") -> Unary:
    return unary(Pointwise(name, None, array, accepts=accepts, result=lambda _: dtypes.bool_))


signbit = _predicate("signbit", np.signbit)
isposinf = _predicate("isposinf", lambda x: x == math.inf)
isneginf = _predicate("isneginf", lambda x: x == -math.inf)
isreal = _predicate("isreal", np.isreal, "bifc")

gcd = binary(Pointwise("gcd", None, np.gcd, accepts="i"))
lcm = binary(Pointwise("lcm", None, lambda a, b: abs(np.lcm(a, b)), accepts="i"))


def of_two_reals(name: str, array: Callable[..., Any], *gradients: Callable[..., Any] | None) -> Binary:
    """A function of two real operands with a floating result, which NumPy or SciPy computes."""
    return binary(Pointwise(name, None, array, gradients, accepts="f", to_float=True))


hypot = of_two_reals("hypot", np.hypot, lambda g, a, y: mul(g, div(a, y)), lambda g, b, y: mul(g, div(b, y)))
nextafter = binary(
    Pointwise(
        "nextafter",
        None,
        np.nextafter,
        (lambda g: g, lambda g: ops.zeros_like(g)),
        "f",
        result=lambda own: own,
    )
)
copysign = of_two_reals(
    "copysign",
    np.copysign,
    lambda g, a, y: mul(g, mul(ops.sign(a), ops.sign(y))),
    lambda g: ops.zeros_like(g),
)
logaddexp = of_two_reals(
    "logaddexp",
    np.logaddexp,
    lambda g, a, b: mul(g, ops.sigmoid(sub(a, b))),
    lambda g, a, b: mul(g, ops.sigmoid(sub(b, a))),
)
logaddexp2 = of_two_reals(
    "logaddexp2",
    np.logaddexp2,
    lambda g, a, b: mul(g, ops.sigmoid(mul(sub(a, b), _LOG_2))),
    lambda g, a, b: mul(g, ops.sigmoid(mul(sub(b, a), _LOG_2))),
)


def _skipping_nan(name: str, array: Callable[..., Any], wins: Binary) -> Binary:
    def takes_first(a: Any, b: Any) -> Tensor:
        return ops.logical_or(wins(a, b), ops.isnan(b) if isinstance(b, Tensor) else math.isnan(b))

    gradients = (
        lambda g, a, b: ops.where(takes_first(a, b), g, 0),
        lambda g, a, b: ops.where(takes_first(a, b), 0, g),
    )
    return binary(Pointwise(name, None, array, gradients, accepts="bif"))


fmax = _skipping_nan("fmax", np.fmax, ops.ge)
fmin = _skipping_nan("fmin", np.fmin, ops.le)

_heaviside = Pointwise("heaviside", None, lambda x, at_zero: np.where(x == 0, at_zero, x > 0), accepts="bif")


def heaviside(x: T, at_zero: T) -> T:
    """0 below zero, 1 above it, and `at_zero` there. There is no gradient."""
    check_same_dtype(x, at_zero)
    return _heaviside(x, at_zero)


@rounds_once
def ldexp(x: T, exponent: T) -> T:
    """`x * 2 ** exponent`."""
    is_whole = not dtypes.is_inexact(array_of(exponent).dtype)
    if not is_whole or not dtypes.is_floating(array_of(x).dtype):
        return mul(x, exp2(exponent))
    # In two steps, since the power alone may be out of range where the product is not.
    exponent = ops.cast(exponent, dtypes.float64)
    half = ops.floor(mul(exponent, 0.5))
    return ops.cast(mul(mul(ops.cast(x, dtypes.float64), exp2(half)), exp2(sub(exponent, half))), dtype_of(x))


def frexp(x: T) -> tuple[T, T]:
    """The mantissa, of magnitude from 0.5 up to 1, and the int32 exponent of 2."""
    check_floating(array_of(x).dtype)
    parts = quiet().run(np.frexp, dense(array_of(x), dtypes.working(dtype_of(x))))
    mantissa, exponent = (
        result_like(x, dense(np.asarray(each), dtype))
        for each, dtype in zip(parts, (dtype_of(x), dtypes.int32))
    )
    return record(mantissa, "frexp", (x, lambda g, shift: ldexp(g, ops.neg(shift)), exponent)), exponent


def float_power(base: T | Number, exponent: T | Number) -> T:
    """`power`, computed in float64 or complex128."""
    operands = (base, exponent)
    is_complex = any(
        dtypes.is_complex(array_of(x).dtype) if isinstance(x, Tensor) else isinstance(x, complex)
        for x in operands
    )
    dtype = dtypes.complex128 if is_complex else dtypes.float64
    base, exponent = (ops.cast(x, dtype) if isinstance(x, Tensor) else x for x in operands)
    return ops.power(base, exponent)


@rounds_once
def round_decimals(x: T, decimals: int) -> T:
    """Rounded to a number of decimal places, which may be negative. Halves go to even."""
    if not as_int(decimals):
        return ops.round_half_even(x)
    check_floating(array_of(x).dtype)
    scale = 10.0 ** min(abs(decimals), 308)
    there, back = (mul, div) if decimals > 0 else (div, mul)
    return back(ops.round_half_even(there(x, scale)), scale)


def nan_to_num(x: T, nan: float | None = None, high: float | None = None, low: float | None = None) -> T:
    """NaN and the two infinities replaced: by default with 0 and the dtype's largest and smallest numbers."""
    dtype = array_of(x).dtype
    if dtypes.is_complex(dtype):
        return from_parts(*[nan_to_num(part(x), nan, high, low) for part in (ops.real, ops.imag)])
    if not dtypes.is_floating(dtype):
        return ops.clone(x)
    largest = float(np.nextafter(dtype.type(math.inf), dtype.type(0)))
    result = x
    for test, given, default in ((ops.isnan, nan, 0), (isposinf, high, largest), (isneginf, low, -largest)):
        result = ops.masked_fill(result, test(x), default if given is None else as_real(given))
    return result
