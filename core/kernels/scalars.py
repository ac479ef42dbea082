"""The common elementwise ops on one element. These run only inside kernels.

exp, log and their relatives are branch-free polynomials, so that loops over them vectorise. Those
of exp are Chebyshev fits; the others are Taylor series, cut far below one rounding.
"""

import math
from typing import Any

import numpy as np

from ..runtime.primitives import (
    by_precision,
    fma,
    from_bits,
    intrinsic,
    like,
    modular,
    polynomial,
    select,
    to_bits,
)

_LOG2_E, _LOG10_E, _LOG10_2 = 1 / math.log(2), math.log10(math.e), math.log10(2)
# ln 2 in two parts. The first has so few bits that its product with any exponent is exact.
LN2_HIGH_32, LN2_LOW_32 = 0.693359375, -2.1219444005469057e-4
LN2_HIGH_64, LN2_LOW_64 = 6.93147180369123816490e-01, 1.90821492927058770002e-10
# Adding 1.5 * 2**mantissa_bits rounds to an integer, and leaves it in the low bits.
ROUNDER_32, ROUNDER_64 = 1.5 * 2.0**23, 1.5 * 2.0**52
# (exp(r) - 1 - r) / r**2, for r within ln 2 / 2 of zero.
# fmt: off
EXP_TAIL_32 = (0.5, 0.16666576989698775, 0.041666554617204574, 0.008363179052722578, 0.0013926183587713494)
EXP_TAIL_64 = (
    0.5000000000000001, 0.16666666666666669, 0.04166666666662413, 0.008333333333330062, 0.0013888888917213717,
    0.00019841269863053618, 2.4801521295954376e-05, 2.7557268459997064e-06, 2.7620088445409746e-07,
    2.510038549551032e-08,
)
# fmt: on
_EXP2_32, _EXP2_64 = (
    tuple(each * math.log(2) ** k for k, each in enumerate((1, 1, *tail)))
    for tail in (EXP_TAIL_32, EXP_TAIL_64)
)
BELL_SCALE = 2.0**64  # keeps what would be subnormal in the normal range
_LOG_TAIL_32 = tuple(2 / k for k in range(3, 12, 2))
_LOG_TAIL_64 = tuple(2 / k for k in range(3, 24, 2))
# (x - tanh x) / x**3 as a series in x**2.
_TANH_TAIL = (1 / 3, -2 / 15, 17 / 315, -62 / 2835, 1382 / 155925, -21844 / 6081075, 929569 / 638512875)


def _power_of_two(x: Any, exponent: Any) -> Any:
    """The float of `x`'s type whose exponent field is the low bits of an integer."""
    return from_bits(x, exponent << by_precision(x, 23, 52))


def _split_exp(x: Any, extra: Any) -> tuple[Any, Any]:
    """With exp(x) = 2**n * (1 + q): an integer whose low bits are 2**(n + extra)'s exponent field, and q."""
    rounder = like(x, by_precision(x, ROUNDER_32 + 127, ROUNDER_64 + 1023) + extra)
    rounded = fma(x, _LOG2_E, rounder)
    n = rounded - rounder
    r = fma(n, -by_precision(x, LN2_HIGH_32, LN2_HIGH_64), x)
    r = fma(n, -by_precision(x, LN2_LOW_32, LN2_LOW_64), r)
    return to_bits(rounded), fma(r * r, polynomial(r, by_precision(x, EXP_TAIL_32, EXP_TAIL_64)), r)


def _exp_limit(x: Any) -> Any:
    return like(x, by_precision(x, 104.0, 746.0))


def _two_factors(x: Any, exponents: Any) -> tuple[Any, Any]:
    """Powers of two whose exponent fields add up to an integer's low bits, to reach subnormals and inf."""
    half = like(exponents, exponents >> 1)
    return _power_of_two(x, half), _power_of_two(x, exponents - half)


def times_power_of_two(x: Any, whole: Any) -> Any:
    """`x * 2**whole`, for a float that is an integer within twice the range of exponents."""
    first, second = _two_factors(
        x, to_bits(whole + like(x, by_precision(x, ROUNDER_32 + 254, ROUNDER_64 + 2046)))
    )
    return x * first * second


def _within(x: Any, limit: Any) -> Any:
    x = select(limit < x, limit, x)
    return select(-limit > x, -limit, x)


def scaled_exp(x: Any, doublings: int) -> Any:
    exponents, q = _split_exp(_within(x, _exp_limit(x)), by_precision(x, 127, 1023) + doublings)
    first, second = _two_factors(x, exponents)
    return fma(q, first, first) * second


def exp(x: Any) -> Any:
    return scaled_exp(x, 0)


def exp2(x: Any) -> Any:
    x = _within(x, like(x, by_precision(x, 152, 1077)))
    whole = intrinsic("rint", x)
    return times_power_of_two(polynomial(x - whole, by_precision(x, _EXP2_32, _EXP2_64)), whole)


def expm1(x: Any) -> Any:
    exponent, q = _split_exp(clamp(x, like(x, -40), like(x, by_precision(x, 89, 710))), -1)
    half = _power_of_two(x, exponent)  # the whole factor may overflow where the result does not
    return math.copysign(select(half == 0.5, q, like(x, 2) * fma(q, half, half - like(x, 0.5))), x)


def exp_of_nonpositive(x: Any) -> Any:
    exponent, q = _split_exp(select(-_exp_limit(x) > x, -_exp_limit(x), x), 64)
    scale = _power_of_two(x, exponent)
    return fma(q, scale, scale) * like(x, 2.0**-64)


def scaled_bell(x: Any) -> Any:
    """`BELL_SCALE * exp(-x**2 / 2)`. The square's rounding outweighs what a two-part ln 2 would save."""
    square, limit = x * x, _exp_limit(x) + _exp_limit(x)
    square = select(square > limit, limit, square)
    rounder = like(x, by_precision(x, ROUNDER_32, ROUNDER_64) + 64)
    rounded = fma(square, -_LOG2_E / 2, rounder)
    power = polynomial(fma(square, -_LOG2_E / 2, rounder - rounded), by_precision(x, _EXP2_32, _EXP2_64))
    return from_bits(x, to_bits(power) + (to_bits(rounded) << by_precision(x, 23, 52)))


def _split_normal(x: Any) -> tuple[Any, Any]:
    """An integer k, and the f within 0.42 of zero for which x = 2**k * (1 + f)."""
    bits, shift = to_bits(x), by_precision(x, 23, 52)
    k = like(np.int32, like(bits, modular(bits) - modular(to_bits(like(x, math.sqrt(0.5))))) >> shift)
    return k, from_bits(x, bits - (k << shift)) - like(x, 1)


def split_log(x: Any) -> tuple[Any, Any]:
    """`_split_normal` for any positive number, with k as a float."""
    subnormal = x < like(x, by_precision(x, 2.0**-126, 2.0**-1022))
    k, f = _split_normal(select(subnormal, x * like(x, 2.0**54), x))
    return like(x, k) - select(subnormal, like(x, 54), 0), f


def _log_shortfall(f: Any, extra: Any) -> Any:
    """f - log(1 + f) - extra. That is 2 atanh(s), rearranged so that the leading term, f, stays exact."""
    s = f / (like(f, 2) + f)
    half_square = like(f, 0.5) * f * f
    tail = fma(s * s, polynomial(s * s, by_precision(f, _LOG_TAIL_32, _LOG_TAIL_64)), half_square)
    return half_square - fma(s, tail, extra)


def _log_of_parts(k: Any, f: Any) -> Any:
    shortfall = _log_shortfall(f, k * like(f, by_precision(f, LN2_LOW_32, LN2_LOW_64)))
    return fma(k, by_precision(f, LN2_HIGH_32, LN2_HIGH_64), f - shortfall)


def log_edges(x: Any, result: Any) -> Any:
    """A logarithm of x, put right where x is not positive and finite."""
    result = select(x < like(x, math.inf), result, x)
    return select(x <= like(x, 0), select(x == like(x, 0), like(x, -math.inf), math.nan), result)


def log(x: Any) -> Any:
    return log_edges(x, _log_of_parts(*split_log(x)))


def log2(x: Any) -> Any:
    k, f = split_log(x)
    return log_edges(x, fma(f - _log_shortfall(f, 0), _LOG2_E, k))


def log10(x: Any) -> Any:
    k, f = split_log(x)
    # With log10(2) in two parts, the powers of ten come out whole.
    low = k * like(x, by_precision(x, -1.432098883924482e-08, -2.8037281277851704e-18))
    return log_edges(x, fma(k, _LOG10_2, fma(f - _log_shortfall(f, 0), _LOG10_E, low)))


def log1p(x: Any) -> Any:
    one = like(x, 1)
    k, f = _split_normal(x + one)
    scale = _power_of_two(x, by_precision(x, 127, 1023) - k)
    f = select(k < 60, fma(x, scale, scale - one), f)  # from x itself, of which the sum has lost some
    return math.copysign(log_edges(x + one, _log_of_parts(like(x, k), f)), x)


def tanh(x: Any) -> Any:
    magnitude, limit, two = abs(x), like(x, 20), like(x, 2)
    exponent, q = _split_exp(two * select(limit < magnitude, limit, magnitude), 0)
    scale = _power_of_two(x, exponent)
    grown = fma(q, scale, scale - like(x, 1))
    # Near zero the quotient's roundings add up to several ULP, and the series' do not.
    series = fma(-magnitude * (x * x), polynomial(x * x, _TANH_TAIL), magnitude)
    near_zero = magnitude < like(x, by_precision(x, 0.45, 0.12))
    return math.copysign(select(near_zero, series, grown / (grown + two)), x)


def sigmoid(x: Any) -> Any:
    decayed = exp_of_nonpositive(-abs(x))
    return select(x < like(x, 0), decayed, 1) / (like(x, 1) + decayed)


def identity(x: Any) -> Any:
    return x


def neg(x: Any) -> Any:
    return -x


def absolute(x: Any) -> Any:
    return abs(x)


def sign(x: Any) -> Any:
    return like(x, x > like(x, 0)) - like(x, x < like(x, 0))


def square(x: Any) -> Any:
    return mul(x, x)


def reciprocal(x: Any) -> Any:
    return like(x, 1) / x


def sqrt(x: Any) -> Any:
    return math.sqrt(x)


def rsqrt(x: Any) -> Any:
    return like(x, 1) / math.sqrt(x)


def relu(x: Any) -> Any:
    return select(x < like(x, 0), like(x, 0), x)


def relu_gradient(gradient: Any, y: Any) -> Any:
    return select(y <= like(y, 0), like(y, 0), gradient)


def tanh_gradient(gradient: Any, y: Any) -> Any:
    return gradient * fma(-y, y, 1)


def sigmoid_gradient(gradient: Any, y: Any) -> Any:
    return gradient * (like(y, 1) - y) * y


def add(a: Any, b: Any) -> Any:
    return like(a, modular(a) + modular(b))


def add_scaled(a: Any, b: Any, scale: Any) -> Any:
    return add(a, mul(b, scale))


def sub(a: Any, b: Any) -> Any:
    return like(a, modular(a) - modular(b))


def mul(a: Any, b: Any) -> Any:
    return like(a, modular(a) * modular(b))


def div(a: Any, b: Any) -> Any:
    return a / b


def maximum(a: Any, b: Any) -> Any:
    return select((a < b) | (b != b), b, a)


def minimum(a: Any, b: Any) -> Any:
    return select((b < a) | (b != b), b, a)


def fmax(a: Any, b: Any) -> Any:
    return select((a < b) | (a != a), b, a)


def fmin(a: Any, b: Any) -> Any:
    return select((b < a) | (a != a), b, a)


def clamp(x: Any, low: Any, high: Any) -> Any:
    return minimum(maximum(x, low), high)


def lerp(start: Any, end: Any, weight: Any) -> Any:
    near_start = abs(weight) < like(weight, 0.5)
    return fma(
        select(near_start, weight, weight - like(weight, 1)), end - start, select(near_start, start, end)
    )


def addcmul(x: Any, a: Any, b: Any, scale: Any) -> Any:
    return add(x, mul(mul(scale, a), b))


def addcdiv(x: Any, a: Any, b: Any, scale: Any) -> Any:
    return x + scale * a / b


def where(condition: Any, a: Any, b: Any) -> Any:
    return select(condition, a, b)


def isclose(a: Any, b: Any, rtol: Any, atol: Any, equal_nan: Any) -> Any:
    is_near = (abs(a - b) <= atol + rtol * abs(b)) & (abs(b) < math.inf)
    return is_near | (a == b) | ((equal_nan != 0) & (a != a) & (b != b))


def angle(x: Any) -> Any:
    return select(x != x, x, select(x < 0, like(x, math.pi), 0))
