"""Elementwise arithmetic on two or more operands. Any operand but one may be a number."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...checks import check_integers_fit, operand_type
from ...dtypes import Number
from ...errors import ArgumentError, DTypeError
from ...kernels import scalars
from ...storage import Array
from ...tensor import T, Tensor, array_of, dtype_of
from ..writing import writes_directly
from .logic import ge, le
from .pointwise import Binary, Pointwise, binary

add = binary(Pointwise("add", scalars.add, np.add, (lambda g: g, lambda g: g), exact=True))
sub = binary(
    Pointwise("sub", scalars.sub, np.subtract, (lambda g: g, lambda g: ops.neg(g)), accepts="ifc", exact=True)
)
mul = binary(
    Pointwise("mul", scalars.mul, np.multiply, (lambda g, b: mul(g, b), lambda g, a: mul(g, a)), exact=True)
)

_DIV_GRADIENTS = (lambda g, b: div(g, b), lambda g, a, b: ops.neg(mul(g, div(div(a, b), b))))
div = binary(Pointwise("div", scalars.div, np.true_divide, _DIV_GRADIENTS, to_float=True, exact=True))


def _refusing_zero(divide: Any) -> Any:
    def checked(a: Array, b: Array) -> Array:
        if b.dtype.kind in "iu" and a.size and not b.all():
            raise ArgumentError("integer division by zero")
        return divide(a, b)

    return checked


def _divide_toward_zero(a: Array, b: Array) -> Array:
    return (a - np.fmod(a, b)) // b if a.dtype.kind in "iu" else np.trunc(a / b)


_FLAT = (lambda g: ops.zeros_like(g),) * 2
floor_divide = binary(Pointwise("floor_divide", None, _refusing_zero(np.floor_divide), _FLAT, accepts="if"))
trunc_divide = binary(
    Pointwise("trunc_divide", None, _refusing_zero(_divide_toward_zero), _FLAT, accepts="if")
)

_REMAINDER_GRADIENTS = (lambda g: g, lambda g, a, b: ops.neg(mul(g, floor_divide(a, b))))
remainder = binary(
    Pointwise("remainder", None, _refusing_zero(np.remainder), _REMAINDER_GRADIENTS, accepts="if")
)
_FMOD_GRADIENTS = (lambda g: g, lambda g, a, b: ops.neg(mul(g, trunc_divide(a, b))))
fmod = binary(Pointwise("fmod", None, _refusing_zero(np.fmod), _FMOD_GRADIENTS, accepts="if"))


def _share(g: Tensor, own: Any, other: Any, loses: Any) -> Tensor:
    """A maximum's or minimum's gradient for one operand. Equal operands take half each."""
    return ops.where(loses(own, other), 0, ops.where(ops.eq(own, other), mul(g, 0.5), g))


_MAXIMUM_GRADIENTS = (lambda g, a, b: _share(g, a, b, ops.lt), lambda g, a, b: _share(g, b, a, ops.lt))
_MINIMUM_GRADIENTS = (lambda g, a, b: _share(g, a, b, ops.gt), lambda g, a, b: _share(g, b, a, ops.gt))
maximum = binary(
    Pointwise("maximum", scalars.maximum, np.maximum, _MAXIMUM_GRADIENTS, accepts="bif", compiled="f")
)
minimum = binary(
    Pointwise("minimum", scalars.minimum, np.minimum, _MINIMUM_GRADIENTS, accepts="bif", compiled="f")
)


_add_scaled = Pointwise(
    "add",
    scalars.add_scaled,
    lambda a, b, scale: a + b * scale,
    (lambda g: g, lambda g, c: mul(g, c)),
    exact=True,
)


def _check_scale(scale: Number, *operands: Any) -> None:
    kinds = [
        dtype_of(x) if isinstance(x, Tensor) else dtypes.NUMBER_DTYPES[type(dtypes.as_number(x))]
        for x in operands
    ]
    own = dtypes.category(dtypes.NUMBER_DTYPES[type(dtypes.as_number(scale))])
    if own > max(dtypes.INTEGRAL, *map(dtypes.category, kinds)):
        raise DTypeError("the multiplier {scale} does not suit {dtype} tensors", scale=scale, dtype=kinds[0])


@writes_directly
def add_scaled(a: T | Number, b: T | Number, scale: Number, out: T | None = None) -> T:
    """`a + scale * b`, in one pass."""
    _check_scale(scale, a, b)
    return add(a, b, out) if scale == 1 else _add_scaled(a, b, scale, out=out)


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
    (lambda g: g, lambda g, c, d: mul(g, div(d, c)), lambda g, b, c, d: mul(g, div(mul(div(b, c), -d), c))),
    accepts="fc",
    exact=True,
)


@writes_directly
def addcmul(x: T, a: T, b: T, scale: Number = 1, out: T | None = None) -> T:
    """`x + scale * a * b`, in one pass."""
    _check_scale(scale, x, a, b)
    return _addcmul(x, a, b, scale, out=out)


@writes_directly
def addcdiv(x: T, a: T, b: T, scale: Number = 1, out: T | None = None) -> T:
    """`x + scale * a / b`, in one pass."""
    return _addcdiv(x, a, b, scale, out=out)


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
    return _lerp(start, end, weight, out=out)


def _power_of_arrays(base: Array, exponent: Array) -> Array:
    if base.dtype.kind not in "iu":
        return np.power(base, exponent)
    # A negative power of an integer is 0, except for 1 and -1.
    negative = exponent < 0
    return np.where(
        negative & (abs(base) != 1), 0, np.power(base, np.where(negative, exponent & 1, exponent))
    )


def _base_gradient(g: Tensor, a: Tensor, b: Any) -> Tensor:
    if not isinstance(b, Tensor):
        return ops.zeros_like(g) if b == 0 else mul(g, mul(pow(a, b - 1), b))
    return ops.where(ops.eq(b, 0), 0, mul(g, mul(pow(a, sub(b, 1)), b)))


def _exponent_gradient(g: Tensor, a: Any, b: Tensor, y: Tensor) -> Tensor:
    base = ops.cast(a, dtype_of(y)) if isinstance(a, Tensor) else ops.full(Tensor, (), a, dtype_of(y))
    is_flat = ops.logical_and(ops.eq(base, 0), ops.ge(ops.real(b), 0))
    return mul(g, mul(y, ops.log(ops.where(is_flat, 1, base))))


_power = Pointwise(
    "pow", scalars.power, _power_of_arrays, (_base_gradient, _exponent_gradient), "ifc", "f", cost=40
)


@writes_directly
def pow(base: T | Number, exponent: T | Number, out: T | None = None) -> T:
    """`base` raised to `exponent`."""
    if isinstance(base, Tensor) and isinstance(exponent, int | float):
        dtype = array_of(base).dtype
        if dtypes.is_floating(dtype):
            shortcut = {2: ops.square, 0.5: ops.sqrt, -1: ops.reciprocal, -0.5: ops.rsqrt}.get(exponent)
            if shortcut is not None:
                return shortcut(base, out)
        elif dtype == dtypes.bool_ and type(exponent) is bool:
            return ops.logical_or(base, not exponent, out)
        elif isinstance(exponent, int) and exponent < 0 and not dtypes.is_complex(dtype):
            raise ArgumentError("integers cannot be raised to a negative integer power")
        else:
            check_integers_fit(base, exponent)
    return _power(base, exponent, out=out)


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
    compiled="f",
)


@writes_directly
def clamp(x: T, low: T | Number | None = None, high: T | Number | None = None, out: T | None = None) -> T:
    """`x` raised to `low`, then lowered to `high`. One of them may be None."""
    if low is None and high is None:
        raise ArgumentError("at least one of the two bounds must be given")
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


gcd = binary(Pointwise("gcd", None, np.gcd, accepts="i"))
lcm = binary(Pointwise("lcm", None, lambda a, b: abs(np.lcm(a, b)), accepts="i"))


def _skipping_nan(name: str, array: Callable[..., Any], wins: Binary) -> Binary:
    def takes_first(a: Any, b: Any) -> Tensor:
        return ops.logical_or(wins(a, b), ops.isnan(b) if isinstance(b, Tensor) else math.isnan(b))

    gradients = (
        lambda g, a, b: ops.where(takes_first(a, b), g, 0),
        lambda g, a, b: ops.where(takes_first(a, b), 0, g),
    )
    return binary(Pointwise(name, None, array, gradients, accepts="bif"))


fmax = _skipping_nan("fmax", np.fmax, ge)
fmin = _skipping_nan("fmin", np.fmin, le)


def float_power(base: T | Number, exponent: T | Number) -> T:
    """`pow`, computed in float64 or complex128."""
    operands = (base, exponent)
    is_complex = any(
        dtypes.is_complex(array_of(x).dtype) if isinstance(x, Tensor) else isinstance(x, complex)
        for x in operands
    )
    dtype = dtypes.complex128 if is_complex else dtypes.float64
    base, exponent = (ops.cast(x, dtype) if isinstance(x, Tensor) else x for x in operands)
    return ops.pow(base, exponent)
