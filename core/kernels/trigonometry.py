"""Circular functions of one element, and their inverses.

The inverses' polynomials are Chebyshev fits. The others are Taylor series, cut far below one rounding.
"""

import math
from typing import Any

import numpy as np

from ..runtime.primitives import by_precision, call_c, fma, intrinsic, like, polynomial, select, to_bits
from .composing import Scalar, mostly
from .scalars import ROUNDER_32, ROUNDER_64


def _series(first: int, stop: int, scale: float = 1) -> tuple[float, ...]:
    """Some Taylor coefficients of the sine or the cosine."""
    return tuple((-1) ** (k // 2) * scale ** (k - 1) / math.factorial(k) for k in range(first, stop, 2))


_SINE_32, _SINE_64 = _series(3, 10), _series(3, 18)
_COSINE_32, _COSINE_64 = _series(2, 11), _series(2, 19)
_SINC_32, _SINC_64 = _series(1, 14, math.pi), _series(1, 24, math.pi)
# A right angle, as a sum of three floats.
_RIGHT_32 = (1.5707963705062866, -4.371138828673793e-08, -1.7151245100058819e-15)
_RIGHT_64 = (1.5707963267948966, 6.123233995736766e-17, -1.4973849048591698e-33)
# (f(x) - x) / x**3 in x**2, for x up to 1 and up to a half.
# fmt: off
_ATAN_32 = (
    -0.33333332, 0.19999766, -0.142791109, 0.110379943, -0.0867317087, 0.0628436091, -0.0362701742,
    0.0137502842, -0.00244703119,
)
_ATAN_64 = (
    -0.3333333333333333, 0.1999999999999784, -0.14285714285420378, 0.11111111095189265, -0.09090908632998367,
    0.07692299608538965, -0.06666571116309021, 0.05881552238667051, -0.05258206977515918, 0.04738648786275643,
    -0.04262985730644524, 0.037553839957608456, -0.031379046544951064, 0.023831884941536995,
    -0.015671636995656543, 0.008471897649490865, -0.003552058629716547, 0.0010705283915803199,
    -0.0002047228449238937, 1.8560948007510396e-05,
)
_ASIN_32 = (0.166666663, 0.0750009876, 0.0445980322, 0.0311161564, 0.0170778594, 0.0338057483)
_ASIN_64 = (
    0.16666666666666669, 0.0749999999999834, 0.04464285714653523, 0.03038194412500875, 0.022372173467043486,
    0.017352380709839098, 0.01397138708310213, 0.011477517005507167, 0.01033337215296726,
    0.005413184483715509, 0.01751883397953867, -0.015032162599250314, 0.028878362746452394,
)
# fmt: on


def _quadrant_sine_cosine(x: Any) -> tuple[Any, Any, Any]:
    """An integer whose low bits count the right angles in x, and the sine and cosine of what is left."""
    rounder = like(x, by_precision(x, ROUNDER_32, ROUNDER_64))
    first, second, third = by_precision(x, _RIGHT_32, _RIGHT_64)
    rounded = fma(x, 2 / math.pi, rounder)
    count = rounder - rounded
    rough, finer = fma(count, first, x), count * like(x, second)
    r = rough + finer
    r_low, square = rough - r + finer + fma(count, third, fma(count, second, -finer)), r * r
    sine = r + fma(r * square, polynomial(square, by_precision(x, _SINE_32, _SINE_64)), r_low)
    cosine = fma(square, polynomial(square, by_precision(x, _COSINE_32, _COSINE_64)), fma(-r, r_low, 1))
    return to_bits(rounded), select(x == 0, x, sine), cosine


def _turned(quadrant: Any, sine: Any, cosine: Any) -> Any:
    value = select(quadrant & 1 != 0, cosine, sine)
    return select(quadrant & 2 != 0, -value, value)


def _sin(x: Any) -> Any:
    return _turned(*_quadrant_sine_cosine(x))


def _cos(x: Any) -> Any:
    quadrant, sine, cosine = _quadrant_sine_cosine(x)
    return _turned(quadrant, cosine, -sine)


def _tan(x: Any) -> Any:
    quadrant, sine, cosine = _quadrant_sine_cosine(x)
    is_odd = quadrant & 1 != 0
    return select(is_odd, -cosine, sine) / select(is_odd, sine, cosine)


def _is_far(x: Any) -> Any:
    """Whether reducing this angle takes more digits of pi than we keep."""
    return abs(x) > by_precision(x, 2.0**20, 2.0**40)


def _from_c(name: str) -> Scalar:
    return lambda x: like(x, call_c(name, np.float64, (np.float64(x),)))


sin = mostly(_sin, _is_far, _from_c("sin"))
cos = mostly(_cos, _is_far, _from_c("cos"))
tan = mostly(_tan, _is_far, _from_c("tan"))


def sinc(x: Any) -> Any:
    whole = intrinsic("rint", x)
    r, half = x - whole, whole * like(x, 0.5)
    share = select(intrinsic("floor", half) == half, r, whole - x) / x
    return polynomial(r * r, by_precision(x, _SINC_32, _SINC_64)) * select(whole == 0, like(x, 1), share)


def _right_angles_less(count: Any, head: Any, tail: Any) -> Any:
    """`count` right angles, less an angle in two parts."""
    first, second, _ = by_precision(head, _RIGHT_32, _RIGHT_64)
    return fma(like(head, count), first, -head) + fma(like(head, count), second, -tail)


def _angle(y: Any, x: Any, ratio: Any) -> Any:
    """The angle of a point, given the lesser of its two slopes' magnitudes."""
    square, is_steep, is_behind = ratio * ratio, abs(y) > abs(x), to_bits(x) < 0
    tail = ratio * square * polynomial(square, by_precision(x, _ATAN_32, _ATAN_64))
    sign = select(is_steep == is_behind, like(x, -1), 1)
    count = select(is_steep, like(x, 1), select(is_behind, like(x, 2), 0))
    return math.copysign(_right_angles_less(count, sign * ratio, sign * tail), y)


def atan(x: Any) -> Any:
    return _angle(x, like(x, 1), select(abs(x) > 1, like(x, 1) / abs(x), abs(x)))


def atan2(y: Any, x: Any) -> Any:
    is_steep = abs(y) > abs(x)
    ratio = abs(select(is_steep, x, y) / select(is_steep, y, x))
    return _angle(y, x, select(abs(y) == abs(x), like(x, x != 0), ratio))


def _small_arcsine(x: Any) -> tuple[Any, Any]:
    """In two parts: asin |x| up to a half, and beyond that acos |x|, from the sine of its half."""
    is_near = abs(x) <= 0.5
    square = select(is_near, x * x, fma(abs(x), -0.5, 0.5))
    head = select(is_near, abs(x), like(x, 2) * math.sqrt(square))
    return head, head * square * polynomial(square, by_precision(x, _ASIN_32, _ASIN_64))


def asin(x: Any) -> Any:
    head, tail = _small_arcsine(x)
    return math.copysign(select(abs(x) <= 0.5, head + tail, _right_angles_less(1, head, tail)), x)


def acos(x: Any) -> Any:
    head, tail = _small_arcsine(x)
    is_near = abs(x) <= 0.5
    sign = select(is_near == (x < 0), like(x, -1), 1)
    count = select(is_near, like(x, 1), select(x < 0, like(x, 2), 0))
    return _right_angles_less(count, sign * head, sign * tail)
