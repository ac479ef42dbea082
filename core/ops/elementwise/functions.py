"""Signs, rounding, roots, exponentials and logarithms."""

import builtins
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...checks import as_int, check_floating, check_same_dtype
from ...kernels import bits, powers, scalars
from ...kernels.composing import Scalar
from ...storage import Array
from ...tensor import T, Tensor, array_of, dtype_of
from .arithmetic import add, div, flat, mul, sub
from .logic import eq, gt, where
from .pointwise import Binary, Pointwise, Unary, binary, composed, unary

_LOG_2 = math.log(2)


def floating(
    name: str, scalar: Scalar | None, array: Any, gradient: Callable[..., Any], **options: Any
) -> Unary:
    """A function with a floating result. One with no NumPy form takes no complex numbers."""
    options = {"accepts": "fc" if array else "f", "cost": 6} | options
    return unary(Pointwise(name, scalar, array, (gradient,), to_float=True, **options))


def of_two_reals(name: str, scalar: Scalar | None, *gradients: Callable[..., Any], **options: Any) -> Binary:
    """A function of two real operands with a floating result."""
    options.setdefault("cost", 8)
    return binary(Pointwise(name, scalar, gradients=gradients, accepts="f", to_float=True, **options))


def _stepped(name: str, instruction: str, rounding: Callable[[Array], Array]) -> Unary:
    def round_floats(x: Array) -> Array:
        return x.copy() if x.dtype.kind in "iu" else rounding(x)

    scalar = bits.rounding(instruction)
    return unary(Pointwise(name, scalar, round_floats, (flat,), "if", whole=scalars.identity, exact=True))


def _round_half_away(x: Array) -> Array:
    whole = np.trunc(x)
    return np.where(builtins.abs(x - whole) >= 0.5, whole + np.sign(x), whole)


def _sign_of(x: Array) -> Array:
    if x.dtype.kind == "f":
        return (x > 0).astype(x.dtype) - (x < 0)  # 0 for NaN, where NumPy gives NaN
    return x.copy() if x.dtype.kind == "b" else np.sign(x)


def _expm1_of(x: Array) -> Array:
    """NumPy's gives NaN for complex numbers whose real part is not finite, where `exp` has the limits."""
    return (
        np.where(np.isfinite(np.real(x)), np.expm1(x), np.exp(x) - 1) if x.dtype.kind == "c" else np.expm1(x)
    )


def sign_gradient(g: Tensor, a: Tensor, y: Tensor) -> Tensor:
    """The gradient of `sign`, which is zero for real numbers."""
    if not dtypes.is_complex(dtype_of(a)):
        return ops.zeros_like(g)
    # `y` arrives conjugated. Only the part of the gradient along the unit circle passes.
    along = mul(mul(ops.conj(y), 1j), div(ops.imag(mul(g, y)), abs(a)))
    return ops.where(ops.eq(a, 0), 0, along)


neg = unary(
    Pointwise(
        "neg",
        scalars.neg,
        np.negative,
        (lambda g: neg(g),),
        accepts="ifc",
        exact=True,
        on_bits=lambda x: x ^ 0x8000,
    )
)
sign = unary(Pointwise("sign", scalars.sign, _sign_of, (sign_gradient,), exact=True))
abs = unary(
    Pointwise(
        "abs",
        scalars.absolute,
        np.abs,
        (lambda g, a: mul(g, sign(a)),),
        "ifc",
        result=dtypes.real_of,
        on_bits=lambda x: x & 0x7FFF,
        exact=True,
    )
)
square = unary(
    Pointwise(
        "square", scalars.square, np.square, (lambda g, a: mul(mul(g, a), 2),), accepts="ifc", exact=True
    )
)

floor = _stepped("floor", "floor", np.floor)
ceil = _stepped("ceil", "ceil", np.ceil)
trunc = _stepped("trunc", "trunc", np.trunc)
round = _stepped("round", "rint", np.rint)
round_half_away = _stepped("round", "round", _round_half_away)
frac = unary(composed("frac", lambda x: sub(x, trunc(x)), [lambda g: g]))

reciprocal = floating(
    "reciprocal", scalars.reciprocal, np.reciprocal, lambda g, y: neg(mul(g, square(y))), exact=True, cost=1
)
sqrt = floating("sqrt", scalars.sqrt, np.sqrt, lambda g, y: div(g, add(y, y)), exact=True, cost=2)
rsqrt = floating(
    "rsqrt",
    scalars.rsqrt,
    lambda x: 1 / np.sqrt(x),
    lambda g, y: mul(mul(g, -0.5), mul(y, square(y))),
    exact=True,
    cost=2,
)

exp = floating("exp", scalars.exp, np.exp, lambda g, y: mul(g, y), cost=4)
exp2 = floating("exp2", scalars.exp2, np.exp2, lambda g, y: mul(g, mul(y, _LOG_2)), cost=4)
expm1 = floating("expm1", scalars.expm1, _expm1_of, lambda g, y: mul(g, add(y, 1)))
log = floating("log", scalars.log, np.log, lambda g, a: div(g, a))
log2 = floating("log2", scalars.log2, np.log2, lambda g, a: div(g, mul(a, _LOG_2)))
log10 = floating("log10", scalars.log10, np.log10, lambda g, a: div(g, mul(a, math.log(10))))
log1p = floating("log1p", scalars.log1p, np.log1p, lambda g, a: div(g, add(a, 1)))

sigmoid_gradient = binary(
    Pointwise(
        "sigmoid_gradient",
        scalars.sigmoid_gradient,
        lambda g, y: g * (1 - y) * y,
        (lambda g, b: sigmoid_gradient(g, b), lambda g, a, b: mul(mul(g, a), sub(1, add(b, b)))),
        exact=True,
    )
)
relu_gradient = binary(
    Pointwise(
        "relu_gradient",
        scalars.relu_gradient,
        lambda g, y: np.where(y <= 0, 0, g),
        (lambda g, b: relu_gradient(g, b),),
        exact=True,
    )
)
sigmoid = floating(
    "sigmoid", scalars.sigmoid, lambda x: 1 / (1 + np.exp(-x)), lambda g, y: sigmoid_gradient(g, y)
)
relu = unary(
    Pointwise("relu", scalars.relu, lambda x: np.maximum(x, 0), (lambda g, y: relu_gradient(g, y),), "if")
)

logaddexp = of_two_reals(
    "logaddexp",
    powers.logaddexp,
    lambda g, a, b: mul(g, sigmoid(sub(a, b))),
    lambda g, a, b: mul(g, sigmoid(sub(b, a))),
)
logaddexp2 = of_two_reals(
    "logaddexp2",
    powers.logaddexp2,
    lambda g, a, b: mul(g, sigmoid(mul(sub(a, b), _LOG_2))),
    lambda g, a, b: mul(g, sigmoid(mul(sub(b, a), _LOG_2))),
)

_heaviside = binary(
    composed("heaviside", lambda x, at_zero: where(eq(x, 0), at_zero, gt(x, 0)), accepts="bif")
)


def heaviside(x: T, at_zero: T) -> T:
    """0 below zero, 1 above it, and `at_zero` there. There is no gradient."""
    check_same_dtype(x, at_zero)
    return _heaviside(x, at_zero)


_round_right = composed("round", lambda x, scale: div(round(mul(x, scale)), scale), [flat], parameters=1)
_round_left = composed("round", lambda x, scale: mul(round(div(x, scale)), scale), [flat], parameters=1)


def round_decimals(x: T, decimals: int) -> T:
    """Rounded to a number of decimal places, which may be negative. Halves go to even."""
    if not as_int(decimals):
        return round(x)
    check_floating(array_of(x).dtype)
    return (_round_right if decimals > 0 else _round_left).with_numbers(
        x, 10.0 ** min(builtins.abs(decimals), 308)
    )
