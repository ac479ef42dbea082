"""Elementwise functions of one tensor."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..kernels import scalars
from ..storage import Array
from ..tensor import Tensor, dtype_of
from .arithmetic import add, div, mul, sub
from .pointwise import Pointwise, Unary, binary, unary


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
    return np.where(abs(x - whole) >= 0.5, whole + np.sign(x), whole)


def _sign_of(x: Array) -> Array:
    if x.dtype.kind == "f":
        return (x > 0).astype(x.dtype) - (x < 0)  # 0 for NaN, where NumPy gives NaN
    return x.copy() if x.dtype.kind == "b" else np.sign(x)


def _sign_gradient(g: Tensor, a: Tensor, y: Tensor) -> Tensor:
    if not dtypes.is_complex(dtype_of(a)):
        return ops.zeros_like(g)
    # `y` arrives conjugated. Only the part of the gradient along the unit circle passes.
    along = mul(mul(ops.conj(y), 1j), div(ops.imag(mul(g, y)), absolute(a)))
    return ops.where(ops.eq(a, 0), 0, along)


neg = unary(Pointwise("neg", scalars.neg, np.negative, (lambda g: neg(g),), accepts="ifc", exact=True))
sign = unary(Pointwise("sign", scalars.sign, _sign_of, (_sign_gradient,), compiled="f", exact=True))
absolute = unary(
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
round_half_even = _stepped("round", np.rint)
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

sin = floating("sin", np.sin, lambda g, a: mul(g, cos(a)))
cos = floating("cos", np.cos, lambda g, a: neg(mul(g, sin(a))))
tan = floating("tan", np.tan, lambda g, y: mul(g, add(square(y), 1)))
asin = floating("asin", np.arcsin, lambda g, a: mul(g, rsqrt(sub(1, square(a)))))
acos = floating("acos", np.arccos, lambda g, a: neg(mul(g, rsqrt(sub(1, square(a))))))
atan = floating("atan", np.arctan, lambda g, a: div(g, add(square(a), 1)))
sinh = floating("sinh", np.sinh, lambda g, a: mul(g, cosh(a)))
cosh = floating("cosh", np.cosh, lambda g, a: mul(g, sinh(a)))
erf = floating(
    "erf",
    from_scipy("erf"),
    lambda g, a: mul(mul(g, 2 / math.sqrt(math.pi)), exp(neg(square(a)))),
    accepts="f",
)

# The gradients of the common activations are single passes, and ops themselves.
tanh_gradient = binary(
    Pointwise(
        "tanh_gradient",
        scalars.tanh_gradient,
        lambda g, y: g * (1 - y * y),
        (lambda g, b: tanh_gradient(g, b), lambda g, a, b: mul(mul(g, -2), mul(a, b))),
    )
)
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

tanh = floating("tanh", np.tanh, lambda g, y: tanh_gradient(g, y), scalar=scalars.tanh, cost=6)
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
