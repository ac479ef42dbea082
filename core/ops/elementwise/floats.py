"""Ops on what a float is made of: its sign, mantissa, exponent, neighbours and special values."""

import math

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import as_real, check_floating, quiet
from ...kernels.pointwise import as_contiguous
from ...tensor import T, array_of, dtype_of, result_like
from ..precision import rounds_once
from .arithmetic import mul, sub
from .complex_numbers import complex_from_parts
from .functions import of_two_reals
from .pointwise import Pointwise, binary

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


@rounds_once
def ldexp(x: T, exponent: T) -> T:
    """`x * 2 ** exponent`."""
    is_whole = not dtypes.is_inexact(array_of(exponent).dtype)
    if not is_whole or not dtypes.is_floating(array_of(x).dtype):
        return mul(x, ops.exp2(exponent))
    # In two steps, since the power alone may be out of range where the product is not.
    exponent = ops.cast(exponent, dtypes.float64)
    half = ops.floor(mul(exponent, 0.5))
    return ops.cast(
        mul(mul(ops.cast(x, dtypes.float64), ops.exp2(half)), ops.exp2(sub(exponent, half))), dtype_of(x)
    )


def frexp(x: T) -> tuple[T, T]:
    """The mantissa, of magnitude from 0.5 up to 1, and the int32 exponent of 2."""
    check_floating(array_of(x).dtype)
    parts = quiet().run(np.frexp, as_contiguous(array_of(x), dtypes.working(dtype_of(x))))
    mantissa, exponent = (
        result_like(x, as_contiguous(np.asarray(each), dtype))
        for each, dtype in zip(parts, (dtype_of(x), dtypes.int32))
    )
    return record(mantissa, "frexp", (x, lambda g, shift: ldexp(g, ops.neg(shift)), exponent)), exponent


def nan_to_num(x: T, nan: float | None = None, high: float | None = None, low: float | None = None) -> T:
    """NaN and the two infinities replaced: by default with 0 and the dtype's largest and smallest numbers."""
    dtype = array_of(x).dtype
    if dtypes.is_complex(dtype):
        return complex_from_parts(*[nan_to_num(part(x), nan, high, low) for part in (ops.real, ops.imag)])
    if not dtypes.is_floating(dtype):
        return ops.clone(x)
    largest = float(np.nextafter(dtype.type(math.inf), dtype.type(0)))
    result = x
    for test, given, default in (
        (ops.isnan, nan, 0),
        (ops.isposinf, high, largest),
        (ops.isneginf, low, -largest),
    ):
        result = ops.masked_fill(result, test(x), default if given is None else as_real(given))
    return result
