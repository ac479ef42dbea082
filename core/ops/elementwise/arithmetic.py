"""Elementwise arithmetic on two or more operands. Any operand but one may be a number."""

import functools
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...checks import check_integers_fit, operand_number, operand_type
from ...dtypes import Number
from ...errors import ArgumentError, DTypeError
from ...kernels import bits, powers, scalars
from ...kernels.composing import Scalar
from ...storage import Array
from ...tensor import T, Tensor, array_of, dtype_of
from ..writing import writes_directly
from .logic import ge, le
from .pointwise import Binary, Pointwise, binary, composed, unary

add = binary(Pointwise("add", scalars.add, np.add, (lambda g: g, lambda g: g), exact=True))
sub = binary(
    Pointwise("sub", scalars.sub, np.subtract, (lambda g: g, lambda g: ops.neg(g)), accepts="ifc", exact=True)
)
mul = binary(
    Pointwise("mul", scalars.mul, np.multiply, (lambda g, b: mul(g, b), lambda g, a: mul(g, a)), exact=True)
)

_DIV_GRADIENTS = (lambda g, b: div(g, b), lambda g, a, b: ops.neg(mul(g, div(div(a, b), b))))
div = binary(Pointwise("div", scalars.div, np.true_divide, _DIV_GRADIENTS, to_float=True, exact=True))


def _is_whole(x: Any) -> bool:
    return (
        x._array.dtype.kind in "biu" if isinstance(x, Tensor) else isinstance(x, int | np.integer | np.bool_)
    )


def _division(name: str, scalar: Scalar, whole: Scalar, array: Any, *gradients: Any) -> Binary:
    """A quotient or a remainder, which refuses to divide integers by zero."""
    divide = binary(Pointwise(name, scalar, array, gradients, "if", whole=whole, exact=True, cost=3))

    def checked(a: Any, b: Any, /, out: Any = None) -> Any:
        if _is_whole(a) and _is_whole(b):
            divisors = array_of(b) if isinstance(b, Tensor) else np.asarray(operand_number(b, (a,)))
            if not divisors.ndim and not 0 < divisors.item() < 128:
                divisors = divisors.astype(operand_type((a, b)))  # where it may wrap to zero
            if np.count_nonzero(divisors) < divisors.size and (not isinstance(a, Tensor) or a._array.size):
                raise ArgumentError("integer division by zero").during(name)
        return divide(a, b, out)

    return writes_directly(functools.update_wrapper(checked, divide))


def _divide_toward_zero(a: Array, b: Array) -> Array:
    return (a - np.fmod(a, b)) // b if a.dtype.kind in "iu" else np.trunc(a / b)


def flat(g: Tensor) -> Tensor:
    """The gradient of a function that only changes in steps."""
    return ops.zeros_like(g)


floor_divide = _division(
    "floor_divide", bits.floor_divide, bits.whole_floor_divide, np.floor_divide, flat, flat
)
trunc_divide = _division(
    "trunc_divide", bits.trunc_divide, bits.whole_trunc_divide, _divide_toward_zero, flat, flat
)
remainder = _division(
    "remainder",
    bits.remainder,
    bits.whole_remainder,
    np.remainder,
    lambda g: g,
    lambda g, a, b: ops.neg(mul(g, floor_divide(a, b))),
)
fmod = _division(
    "fmod",
    bits.fmod,
    bits.whole_fmod,
    np.fmod,
    lambda g: g,
    lambda g, a, b: ops.neg(mul(g, trunc_divide(a, b))),
)


def _share(g: Tensor, own: Any, other: Any, loses: Any) -> Tensor:
    """A maximum's or minimum's gradient for one operand. Equal operands take half each."""
    return ops.where(loses(own, other), 0, ops.where(ops.eq(own, other), mul(g, 0.5), g))


_MAXIMUM_GRADIENTS = (lambda g, a, b: _share(g, a, b, ops.lt), lambda g, a, b: _share(g, b, a, ops.lt))
_MINIMUM_GRADIENTS = (lambda g, a, b: _share(g, a, b, ops.gt), lambda g, a, b: _share(g, b, a, ops.gt))
maximum = binary(Pointwise("maximum", scalars.maximum, np.maximum, _MAXIMUM_GRADIENTS, "bif"))
minimum = binary(Pointwise("minimum", scalars.minimum, np.minimum, _MINIMUM_GRADIENTS, "bif"))


_add_scaled = Pointwise(
    "add",
    scalars.add_scaled,
    lambda a, b, scale: a + b * scale,
    (lambda g: g, lambda g, c: mul(g, c)),
    exact=True,
)


def _check_scale(scale: Number, *operands: Any) -> None:
    if type(scale) is int or (type(scale) is float and not _is_whole(operands[0])):
        return
    kinds = [
        dtype_of(x) if isinstance(x, Tensor) else dtypes.NUMBER_DTYPES[type(operand_number(x, operands))]
        for x in operands
    ]
    own = dtypes.category(dtypes.NUMBER_DTYPES[type(dtypes.as_number(scale))])
    if own > max(dtypes.INTEGRAL, *map(dtypes.category, kinds)):
        raise DTypeError("the multiplier {scale} does not suit {dtype} tensors", scale=scale, dtype=kinds[0])


@writes_directly
def add_scaled(a: T | Number, b: T | Number, scale: Number, out: T | None = None) -> T:
    """`a + scale * b`, in one pass."""
    _check_scale(scale, a, b)
    return add(a, b, out) if scale == 1 else _add_scaled.apply(a, b, scale, out=out)


_addcmul = Pointwise(
    "addcmul",
    scalars.addcmul,
    lambda x, a, b, scale: x + scale * a * b,
    (lambda g: g, lambda g, c, d: mul(g, mul(c, d)), lambda g, b, d: mul(g, mul(b, d))),
    accepts="ifc",
    exact=True,
)
_addcdiv = Pointwise(
    "addcdiv",
    scalars.addcdiv,
    lambda x, a, b, scale: x + scale * a / b,
    (
        lambda g: g,
        lambda g, c, d: mul(g, div(d, c)),
        lambda g, b, c, d: mul(g, div(mul(div(b, c), ops.neg(d)), c)),
    ),
    accepts="fc",
    exact=True,
)


@writes_directly
def addcmul(x: T, a: T, b: T, scale: Number = 1, out: T | None = None) -> T:
    """`x + scale * a * b`, in one pass."""
    _check_scale(scale, x, a, b)
    return _addcmul.apply(x, a, b, scale, out=out)


@writes_directly
def addcdiv(x: T, a: T, b: T, scale: Number = 1, out: T | None = None) -> T:
    """`x + scale * a / b`, in one pass."""
    return _addcdiv.apply(x, a, b, scale, out=out)


_lerp = Pointwise(
    "lerp",
    scalars.lerp,
    lambda a, b, weight: np.where(abs(weight) < 0.5, a + weight * (b - a), b - (b - a) * (1 - weight)),
    (lambda g, c: sub(g, mul(g, c)), lambda g, c: mul(g, c), lambda g, a, b: mul(g, sub(b, a))),
    accepts="fc",
)


@writes_directly
def lerp(start: T, end: T | Number, weight: T | Number, out: T | None = None) -> T:
    """`start + weight * (end - start)`, exact at both ends."""
    return _lerp.apply(start, end, weight, out=out)


def _power_of_arrays(base: Array, exponent: Array) -> Array:
    if base.dtype.kind not in "iu":
        return np.power(base, exponent)
    # A negative power of an integer is 0, except for 1 and -1.
    negative = exponent < 0
    return np.where(
        negative & (abs(base) != 1), 0, np.power(base, np.where(negative, exponent & 1, exponent))
    )


def _exponent_gradient(g: Tensor, a: Tensor, y: Tensor) -> Tensor:
    is_flat = ops.logical_and(ops.eq(a, 0), ops.isfinite(y))
    return mul(g, mul(y, ops.log(ops.where(is_flat, 1, a))))


_POWER_GRADIENTS = (
    lambda g, a, b: ops.where(ops.eq(b, 0), 0, mul(g, mul(_power(a, sub(b, 1)), b))),
    _exponent_gradient,
)
_power = binary(
    Pointwise("pow", powers.power, _power_of_arrays, _POWER_GRADIENTS, "ifc", whole=bits.whole_power, cost=15)
)
_cube = unary(composed("pow", lambda x: mul(mul(x, x), x), [lambda g, a: mul(g, mul(mul(a, a), 3))]))
_inverse_square = unary(
    composed("pow", lambda x: div(div(1, x), x), [lambda g, a, y: mul(g, mul(div(y, a), -2))])
)
_COMMON_POWERS: dict[Any, Callable[..., Any]] = {
    1: lambda x, out: mul(x, 1.0, out),
    2: lambda x, out: ops.square(x, out),
    3: _cube,
    0.5: lambda x, out: ops.sqrt(x, out),
    -0.5: lambda x, out: ops.rsqrt(x, out),
    -1: lambda x, out: ops.reciprocal(x, out),
    -2: _inverse_square,
}


@writes_directly
def pow(base: T | Number, exponent: T | Number, out: T | None = None) -> T:
    """`base` raised to `exponent`."""
    if isinstance(base, Tensor) and isinstance(exponent, int | float):
        dtype = base._array.dtype
        if dtypes.is_floating(dtype):
            shortcut = _COMMON_POWERS.get(exponent)
            if shortcut is not None:
                return shortcut(base, out)
        elif dtype == dtypes.bool_ and type(exponent) is bool:
            return ops.logical_or(base, not exponent, out)
        elif isinstance(exponent, int) and exponent < 0 and not dtypes.is_complex(dtype):
            raise ArgumentError("integers cannot be raised to a negative integer power")
        else:
            check_integers_fit(base, exponent)
    return _power(base, exponent, out)


_PLAIN_BOUNDS = (float, int, type(None))
_clamp = Pointwise(
    "clamp",
    scalars.clamp,
    lambda x, low, high: np.minimum(np.maximum(x, low), high),
    (
        lambda g, a, b, c: ops.where(ops.logical_and(ops.ge(a, b), ops.le(a, c)), g, 0),
        lambda g, a, b, c: ops.where(ops.logical_and(ops.lt(a, b), ops.lt(b, c)), g, 0),
        lambda g, a, b, c: ops.where(ops.logical_or(ops.gt(a, c), ops.lt(c, b)), g, 0),
    ),
    accepts="if",
)


@writes_directly
def clamp(x: T, low: T | Number | None = None, high: T | Number | None = None, out: T | None = None) -> T:
    """`x` raised to `low`, then lowered to `high`. One of them may be None."""
    if low is None and high is None:
        raise ArgumentError("at least one of the two bounds must be given")
    if type(low) in _PLAIN_BOUNDS and type(high) in _PLAIN_BOUNDS and array_of(x).dtype.kind in "fV":
        lower, upper = -math.inf if low is None else low, math.inf if high is None else high
        return _clamp.with_numbers(x, lower, upper, out=out)  # pyright: ignore[reportArgumentType]
    if low is None or high is None:
        bound: Any = high if low is None else low
        dtype = operand_type((x, bound))
        if dtype == dtypes.bool_:
            return (minimum if low is None else maximum)(x, bound, out)
        lowest, highest = (
            (np.iinfo(dtype).min, np.iinfo(dtype).max) if dtype.kind in "iu" else (-math.inf, math.inf)
        )
        low, high = (lowest, bound) if low is None else (bound, highest)
    if isinstance(x, Tensor) and x._array.dtype.kind in "iu":
        check_integers_fit(x, low, high)
    return _clamp(x, low, high, out=out)


gcd = binary(Pointwise("gcd", bits.gcd, np.gcd, accepts="i", cost=30))
lcm = binary(Pointwise("lcm", bits.lcm, lambda a, b: abs(np.lcm(a, b)), accepts="i", cost=30))


def _skipping_nan(name: str, scalar: Scalar, array: Callable[..., Any], wins: Binary) -> Binary:
    gradients = (
        lambda g, a, b: ops.where(ops.logical_or(wins(a, b), ops.isnan(b)), g, 0),
        lambda g, a, b: ops.where(ops.logical_or(wins(a, b), ops.isnan(b)), 0, g),
    )
    return binary(Pointwise(name, scalar, array, gradients, "bif"))


fmax = _skipping_nan("fmax", scalars.fmax, np.fmax, ge)
fmin = _skipping_nan("fmin", scalars.fmin, np.fmin, le)


def float_power(base: T | Number, exponent: T | Number) -> T:
    """`pow`, computed in float64 or complex128."""
    operands, dtype = (base, exponent), dtypes.float64
    for x in operands:
        if x._array.dtype.kind == "c" if isinstance(x, Tensor) else isinstance(x, complex):
            dtype = dtypes.complex128
    base, exponent = [ops.cast(x, dtype) if isinstance(x, Tensor) else x for x in operands]
    return pow(base, exponent)
