"""Signs, rounding, roots, exponentials and logarithms."""

import builtins
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...checks import as_int, check_floating, check_same_dtype
from ...kernels import scalars
from ...storage import Array
from ...tensor import T, Tensor, array_of, dtype_of
from ..precision import rounds_once
from .arithmetic import add, div, mul, sub
from .pointwise import Binary, Pointwise, Unary, binary, unary


def floating(name: str, array: Callable[..., Any], gradient: Callable[..., Any], **options: Any) -> Unary:
    """A function with a floating result. With no `scalar=` among the options, NumPy or SciPy computes it."""
    scalar = options.pop("scalar", None)
    return unary(Pointwise(name, scalar, array, (gradient,), to_float=True, **options))


def from_scipy(name: str) -> Callable[..., Array]:
    """A function of `scipy.special`, which is imported on first use."""

    def call(*arrays: Array) -> Array:
        import scipy.special

        return getattr(scipy.special, name)(*arrays)

    return call


def _stepped(name: str, rounding: Callable[[Array], Array]) -> Unary:
    def round_floats(x: Array) -> Array:
        return x.copy() if x.dtype.kind in "iu" else rounding(x)

    return unary(Pointwise(name, None, round_floats, (lambda g: ops.zeros_like(g),), accepts="if"))


def _round_half_away(x: Array) -> Array:
    whole = np.trunc(x)
    return np.where(builtins.abs(x - whole) >= 0.5, whole + np.sign(x), whole)


def _sign_of(x: Array) -> Array:
    if x.dtype.kind == "f":
        return (x > 0).astype(x.dtype) - (x < 0)  # 0 for NaN, where NumPy gives NaN
    return x.copy() if x.dtype.kind == "b" else np.sign(x)


def _sign_gradient(g: Tensor, a: Tensor, y: Tensor) -> Tensor:
    if not dtypes.is_complex(dtype_of(a)):
        return ops.zeros_like(g)
    # `y` arrives conjugated. Only the part of the gradient along the unit circle passes.
    along = mul(mul(ops.conj(y), 1j), div(ops.imag(mul(g, y)), abs(a)))
    return ops.where(ops.eq(a, 0), 0, along)


neg = unary(Pointwise("neg", scalars.neg, np.negative, (lambda g: neg(g),), accepts="ifc", exact=True))
sign = unary(Pointwise("sign", scalars.sign, _sign_of, (_sign_gradient,), compiled="f", exact=True))
abs = unary(
    Pointwise(
        "abs",
        scalars.absolute,
        np.abs,
        (lambda g, a: mul(g, sign(a)),),
        "ifc",
        "f",
        result=dtypes.real_of,
        exact=True,
    )
)
square = unary(
    Pointwise(
        "square", scalars.square, np.square, (lambda g, a: mul(mul(g, a), 2),), accepts="ifc", exact=True
    )
)

floor = _stepped("floor", np.floor)
ceil = _stepped("ceil", np.ceil)
trunc = _stepped("trunc", np.trunc)
round = _stepped("round", np.rint)
round_half_away = _stepped("round", _round_half_away)
frac = unary(Pointwise("frac", None, lambda x: x - np.trunc(x), (lambda g: g,), accepts="f"))

reciprocal = floating(
    "reciprocal", np.reciprocal, lambda g, y: neg(mul(g, square(y))), scalar=scalars.reciprocal, exact=True
)
sqrt = floating("sqrt", np.sqrt, lambda g, y: div(g, add(y, y)), scalar=scalars.sqrt, exact=True, cost=2)
rsqrt = floating(
    "rsqrt",
    lambda x: 1 / np.sqrt(x),
    lambda g, y: mul(mul(g, -0.5), mul(y, square(y))),
    scalar=scalars.rsqrt,
    exact=True,
    cost=2,
)

exp = floating("exp", np.exp, lambda g, y: mul(g, y), scalar=scalars.exp, cost=4)
expm1 = floating("expm1", np.expm1, lambda g, y: mul(g, add(y, 1)))
log = floating("log", np.log, lambda g, a: div(g, a), scalar=scalars.log, cost=5)
log2 = floating("log2", np.log2, lambda g, a: div(g, mul(a, math.log(2))))
log10 = floating("log10", np.log10, lambda g, a: div(g, mul(a, math.log(10))))
log1p = floating("log1p", np.log1p, lambda g, a: div(g, add(a, 1)))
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
    "sigmoid",
    lambda x: 1 / (1 + np.exp(-x)),
    lambda g, y: sigmoid_gradient(g, y),
    scalar=scalars.sigmoid,
    cost=5,
)
relu = unary(
    Pointwise(
        "relu", scalars.relu, lambda x: np.maximum(x, 0), (lambda g, y: relu_gradient(g, y),), "if", "f"
    )
)


_LOG_2 = math.log(2)
exp2 = floating("exp2", np.exp2, lambda g, y: mul(g, mul(y, _LOG_2)))


def of_two_reals(name: str, array: Callable[..., Any], *gradients: Callable[..., Any] | None) -> Binary:
    """A function of two real operands with a floating result, which NumPy or SciPy computes."""
    return binary(Pointwise(name, None, array, gradients, accepts="f", to_float=True))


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

_heaviside = Pointwise("heaviside", None, lambda x, at_zero: np.where(x == 0, at_zero, x > 0), accepts="bif")


def heaviside(x: T, at_zero: T) -> T:
    """0 below zero, 1 above it, and `at_zero` there. There is no gradient."""
    check_same_dtype(x, at_zero)
    return _heaviside(x, at_zero)


@rounds_once
def round_decimals(x: T, decimals: int) -> T:
    """Rounded to a number of decimal places, which may be negative. Halves go to even."""
    if not as_int(decimals):
        return ops.round(x)
    check_floating(array_of(x).dtype)
    scale = 10.0 ** min(builtins.abs(decimals), 308)
    there, back = (mul, div) if decimals > 0 else (div, mul)
    return back(ops.round(there(x, scale)), scale)
