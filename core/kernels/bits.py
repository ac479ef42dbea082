"""Exact functions of one element: rounding, remainders, logic, integers, and the parts of a float."""

import math
from typing import Any

import numpy as np

from ..runtime.primitives import (
    by_precision,
    call_c,
    fma,
    from_bits,
    intrinsic,
    like,
    modular,
    select,
    to_bits,
)
from .composing import Scalar, mostly
from .scalars import clamp, times_power_of_two


def rounding(name: str) -> Scalar:
    """LLVM's "floor", "ceil", "trunc", "rint" or "round", which takes halves away from zero."""
    return lambda x: intrinsic(name, x)


def _quick_fmod(a: Any, b: Any) -> Any:
    rest = fma(-intrinsic("trunc", abs(a / b)), abs(b), abs(a))  # exact; the quotient may have rounded up
    return select(abs(a) < abs(b), a, math.copysign(select(rest < 0, rest + abs(b), rest), a))


def _has_huge_quotient(a: Any, b: Any) -> Any:
    return abs(a) > abs(b) * like(a, by_precision(a, 2.0**22, 2.0**51))


def _c_fmod(a: Any, b: Any) -> Any:
    return like(a, call_c("fmod", np.float64, (np.float64(a), np.float64(b))))


def _after_fmod(finish: Scalar) -> Scalar:
    return mostly(
        lambda a, b: finish(a, b, _quick_fmod(a, b)),
        _has_huge_quotient,
        lambda a, b: finish(a, b, _c_fmod(a, b)),
    )


def _floored_rest(a: Any, b: Any, rest: Any) -> Any:
    return select(rest == 0, math.copysign(rest, b), select((rest < 0) != (b < 0), rest + b, rest))


def _floored_quotient(a: Any, b: Any, rest: Any) -> Any:
    nearly = (a - rest) / b - like(a, (rest != 0) & ((rest < 0) != (b < 0)))
    whole = intrinsic("floor", nearly)
    return select(b == 0, a / b, math.copysign(whole + like(a, nearly - whole > 0.5), a / b))


fmod = mostly(_quick_fmod, _has_huge_quotient, _c_fmod)
remainder = _after_fmod(_floored_rest)
floor_divide = _after_fmod(_floored_quotient)


def trunc_divide(a: Any, b: Any) -> Any:
    return intrinsic("trunc", a / b)


def _magnitude(whole: Any) -> Any:
    return modular(abs(np.int64(whole)))


def whole_fmod(a: Any, b: Any) -> Any:
    rest = np.int64(_magnitude(a) % _magnitude(b))
    return select(a < 0, -rest, rest)


def whole_trunc_divide(a: Any, b: Any) -> Any:
    quotient = np.int64(_magnitude(a) // _magnitude(b))
    return select((a < 0) != (b < 0), -quotient, quotient)


def whole_remainder(a: Any, b: Any) -> Any:
    rest = whole_fmod(a, b)
    return select((rest != 0) & ((a < 0) != (b < 0)), rest + np.int64(b), rest)


def whole_floor_divide(a: Any, b: Any) -> Any:
    return whole_trunc_divide(a, b) - np.int64((whole_fmod(a, b) != 0) & ((a < 0) != (b < 0)))


def whole_power(a: Any, b: Any) -> Any:
    """A negative power is 0, except of 1 and -1."""
    exponent, factor, result = select(b < 0, np.int64(b) & 1, b), modular(a), modular(1)
    while exponent:
        result, factor, exponent = (
            select(exponent & 1 != 0, result * factor, result),
            factor * factor,
            exponent >> 1,
        )
    return select((b < 0) & (abs(a) != 1), like(a, 0), result)


def gcd(a: Any, b: Any) -> Any:
    larger, smaller = _magnitude(a), _magnitude(b)
    while smaller:
        larger, smaller = smaller, larger % smaller
    return larger


def lcm(a: Any, b: Any) -> Any:
    return abs(like(a, _magnitude(a) // max(gcd(a, b), modular(1)) * _magnitude(b)))


def left_shift(a: Any, b: Any) -> Any:
    return select(modular(b) < modular(64), np.int64(a) << np.int64(b), 0)


def right_shift(a: Any, b: Any) -> Any:
    return np.int64(a) >> select(modular(b) < modular(64), np.int64(b), 63)


def signbit(x: Any) -> Any:
    return to_bits(x) < 0


def nextafter(a: Any, b: Any) -> Any:
    moved = from_bits(a, modular(to_bits(a)) + modular(select((a < b) == (a > 0), like(np.int64, 1), -1)))
    moved = select(a == 0, math.copysign(from_bits(a, 1), b), moved)
    return select(a == b, b, select((a != a) | (b != b), a + b, moved))


def ldexp(x: Any, whole: Any) -> Any:
    """The last factor is the one farthest from 1, so that only it can round."""
    limit = like(x, by_precision(x, 126, 1022))
    last = clamp(whole, -limit, limit)
    return times_power_of_two(x, clamp(whole - last, -limit - limit, limit + limit)) * times_power_of_two(
        like(x, 1), last
    )


def _frexp(x: Any) -> tuple[Any, Any]:
    is_subnormal, shift = abs(x) < by_precision(x, 2.0**-126, 2.0**-1022), by_precision(x, 23, 52)
    normal = select(is_subnormal, x * like(x, 2.0**54), x)
    exponent = (to_bits(abs(normal)) >> shift) - by_precision(x, 126, 1022)
    is_plain = (x != 0) & (abs(x) < math.inf)
    fraction = from_bits(x, to_bits(normal) - (exponent << shift))
    return select(is_plain, fraction, x), select(is_plain, exponent - 54 * is_subnormal, 0)


def mantissa(x: Any) -> Any:
    return _frexp(x)[0]


def exponent(x: Any) -> Any:
    return _frexp(x)[1]
