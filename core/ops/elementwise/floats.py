"""Ops on what a float is made of: its sign, mantissa, exponent, neighbours and special values."""

import math
import sys

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import as_real, check_floating
from ...kernels import bits
from ...tensor import T, array_of
from .arithmetic import flat, mul
from .complex_numbers import complex_from_parts
from .functions import exp2, of_two_reals
from .logic import isfinite, isnan, isneginf, isposinf, where
from .pointwise import Pointwise, binary, composed, unary

_LARGEST = {"e": 65504.0, "E": (2 - 2**-7) * 2.0**127, "f": (2 - 2**-23) * 2.0**127, "d": sys.float_info.max}

nextafter = binary(
    Pointwise("nextafter", bits.nextafter, np.nextafter, (lambda g: g, flat), "f", exact=True, widens=False)
)
copysign = of_two_reals(
    "copysign",
    math.copysign,
    lambda g, a, y: mul(g, mul(ops.sign(a), ops.sign(y))),
    flat,
    array=np.copysign,
    exact=True,
    on_bits=lambda a, b: a & 0x7FFF | b & 0x8000,
    cost=1,
)

_shifted = of_two_reals("ldexp", bits.ldexp, lambda g, b: _shifted(g, b), cost=3)
_SCALED_GRADIENTS = (lambda g, b: _scaled(g, b), lambda g, y: mul(g, mul(y, math.log(2))))
_scaled = binary(
    composed("ldexp", lambda x, power: mul(x, exp2(power)), _SCALED_GRADIENTS, "fc", to_float=True)
)


def ldexp(x: T, exponent: T) -> T:
    """`x * 2 ** exponent`. A whole power may be out of range where the product is not."""
    is_exact = array_of(exponent).dtype.kind in "biu" and dtypes.is_floating(array_of(x).dtype)
    return (_shifted if is_exact else _scaled)(x, exponent)


_mantissa = unary(Pointwise("frexp", bits.mantissa, lambda x: np.frexp(x)[0], exact=True))
_exponent = unary(
    Pointwise("frexp", bits.exponent, lambda x: np.frexp(x)[1], result=lambda _: dtypes.int32, exact=True)
)


def frexp(x: T) -> tuple[T, T]:
    """The mantissa, of magnitude from 0.5 up to 1, and the int32 exponent of 2."""
    check_floating(array_of(x).dtype)
    mantissa, exponent = _mantissa(x), _exponent(x)
    if x._node is not None:
        record(mantissa, "frexp", (x, lambda g, shift: ldexp(g, ops.neg(shift)), exponent))
    return mantissa, exponent


_nan_to_num = composed(
    "nan_to_num",
    lambda x, nan, high, low: where(isnan(x), nan, where(isposinf(x), high, where(isneginf(x), low, x))),
    [lambda g, a: where(isfinite(a), g, 0)],
    parameters=3,
)


def nan_to_num(x: T, nan: float | None = None, high: float | None = None, low: float | None = None) -> T:
    """NaN and the two infinities replaced: by default with 0 and the dtype's largest and smallest numbers."""
    dtype = array_of(x).dtype
    if dtype.kind == "c":
        return complex_from_parts(*[nan_to_num(part(x), nan, high, low) for part in (ops.real, ops.imag)])
    if dtype.kind in "biu":
        return ops.clone(x)
    largest = _LARGEST[dtype.char]
    return _nan_to_num.with_numbers(
        x,
        0.0 if nan is None else as_real(nan),
        largest if high is None else as_real(high),
        -largest if low is None else as_real(low),
    )
