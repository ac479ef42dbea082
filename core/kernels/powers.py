"""Powers and hyperbolic functions of one element. All are branch-free, so that their loops vectorise."""

import math
from typing import Any

from ..runtime.primitives import by_precision, fma, intrinsic, like, polynomial, select
from .scalars import (
    EXP_TAIL_32,
    EXP_TAIL_64,
    LN2_HIGH_32,
    LN2_HIGH_64,
    LN2_LOW_32,
    LN2_LOW_64,
    exp_of_nonpositive,
    log1p,
    log_edges,
    maximum,
    scaled_exp,
    split_log,
    times_power_of_two,
)

_LN2 = math.log(2)
# (2 atanh(s) - 2s - 2s**3 / 3) / s**5 and (sinh(x) - x) / x**3, as series in the square.
_LOG_REST_32, _LOG_REST_64 = (tuple(2 / k for k in range(5, last, 2)) for last in (14, 28))
_SINH_TAIL_32, _SINH_TAIL_64 = (tuple(1 / math.factorial(k) for k in range(3, last, 2)) for last in (12, 20))


def _sum_and_error(larger: Any, smaller: Any) -> tuple[Any, Any]:
    total = larger + smaller
    return total, larger - total + smaller


def _long_log(x: Any) -> tuple[Any, Any]:
    """The logarithm of a positive number as a sum of two, with a dozen more bits than one has."""
    (k, f), two, two_thirds = split_log(x), like(x, 2), like(x, 2 / 3)
    divisor, divisor_low = _sum_and_error(two, f)
    inverse = like(x, 1) / divisor
    s = f * inverse
    s_low = fma(-s, divisor_low, fma(-s, divisor, f)) * inverse
    square = s * s
    cube = square * s
    cube_low = fma(fma(s, s, -square), s, fma(square, s, -cube))
    term = cube * two_thirds
    term_low = fma(cube_low, two_thirds, fma(cube, two_thirds, -term))
    rest = polynomial(square, by_precision(x, _LOG_REST_32, _LOG_REST_64))
    low = fma(
        cube, fma(square, rest, by_precision(x, -1.9868215517249155e-08, 3.700743415417188e-17)), term_low
    )
    low = fma(s_low, fma(square, two, two), low)
    high, first = _sum_and_error(s + s, term)
    high, second = _sum_and_error(k * like(x, by_precision(x, LN2_HIGH_32, LN2_HIGH_64)), high)
    high, third = _sum_and_error(high, k * like(x, by_precision(x, LN2_LOW_32, LN2_LOW_64)))
    return _sum_and_error(high, low + first + second + third)


def _long_exp(x: Any, x_low: Any) -> Any:
    """exp(x + x_low), so nearly right before its last rounding that a result which fits comes out exact."""
    n = intrinsic("rint", x * like(x, 1 / _LN2))
    r, r_low = _sum_and_error(
        fma(n, -by_precision(x, LN2_HIGH_32, LN2_HIGH_64), x),
        fma(n, -by_precision(x, LN2_LOW_32, LN2_LOW_64), x_low),
    )
    high, low = _sum_and_error(like(x, 1), r)
    tail = polynomial(r, by_precision(x, EXP_TAIL_32, EXP_TAIL_64))
    return times_power_of_two(high + fma(r * r, tail, fma(r_low, high, low)), n)


def power(a: Any, b: Any) -> Any:
    high, low = _long_log(abs(a))
    product, limit = b * log_edges(abs(a), high), like(a, by_precision(a, 105, 746))
    size = _long_exp(product, fma(b, low, fma(b, high, -product)))
    size = select(product > limit, like(a, math.inf), select(product < -limit, like(a, 0), size))
    size = select((b == 0) | (a == 1) | ((a == -1) & (b == b)), like(a, 1), size)
    half, is_whole = b * like(b, 0.5), intrinsic("floor", b) == b
    signed = select(is_whole & (intrinsic("floor", half) != half), math.copysign(size, a), size)
    return select(is_whole | (not a < 0) | (a == -math.inf), signed, math.nan)


def hypot(a: Any, b: Any) -> Any:
    largest, far = maximum(abs(a), abs(b)), like(a, by_precision(a, 2.0**90, 2.0**600))
    is_huge = largest > by_precision(a, 2.0**50, 2.0**450)
    is_tiny = largest < by_precision(a, 2.0**-50, 2.0**-450)
    scale = select(is_huge, like(a, 1) / far, select(is_tiny, far, 1))
    x, y = a * scale, b * scale
    length = math.sqrt(fma(x, x, y * y)) * select(is_huge, far, select(is_tiny, like(a, 1) / far, 1))
    return select((abs(a) == math.inf) | (abs(b) == math.inf), like(a, math.inf), length)


def _log_of_sum(a: Any, b: Any, log_of_base: float) -> Any:
    gap = select(a == b, like(a, 0), -abs(a - b))  # infinities are equal, but have no difference
    return fma(log1p(exp_of_nonpositive(gap * like(a, log_of_base))), 1 / log_of_base, maximum(a, b))


def logaddexp(a: Any, b: Any) -> Any:
    return _log_of_sum(a, b, 1.0)


def logaddexp2(a: Any, b: Any) -> Any:
    return _log_of_sum(a, b, _LN2)


def cosh(x: Any) -> Any:
    half = scaled_exp(abs(x), -1)
    return half + like(x, 0.25) / half


def sinh(x: Any) -> Any:
    size, half = abs(x), scaled_exp(abs(x), -1)
    series = fma(size * (x * x), polynomial(x * x, by_precision(x, _SINH_TAIL_32, _SINH_TAIL_64)), size)
    return math.copysign(select(size < 1, series, half - like(x, 0.25) / half), x)


def _log1p_or_double(x: Any, usual: Any) -> Any:
    """log1p(usual), or log(2x) where x is so large that they are the same and `usual` may have overflowed."""
    is_huge = x > 2.0**28
    return log1p(select(is_huge, x - like(x, 1), usual)) + select(is_huge, like(x, _LN2), 0)


def asinh(x: Any) -> Any:
    grown = abs(x) + x * x / (like(x, 1) + math.sqrt(fma(x, x, 1)))
    return math.copysign(_log1p_or_double(abs(x), grown), x)


def acosh(x: Any) -> Any:
    t = x - like(x, 1)
    return select(x >= 1, _log1p_or_double(x, t + math.sqrt(fma(t, t, t + t))), math.nan)


def atanh(x: Any) -> Any:
    size, twice = abs(x), abs(x + x)
    grown = select(size < 0.5, like(x, 1), 0)  # near zero, the leading term stays exact
    grown = fma(grown, twice, twice * select(size < 0.5, size, 1) / (like(x, 1) - size))
    return math.copysign(like(x, 0.5) * log1p(grown), x)
