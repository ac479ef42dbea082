"""Circular and hyperbolic functions, and their inverses."""

import math
from typing import Any

import numpy as np

from ... import ops
from ...kernels import scalars
from ...tensor import Tensor
from .arithmetic import add, div, mul, sub
from .functions import floating, of_two_reals
from .pointwise import Pointwise, binary

sin = floating("sin", np.sin, lambda g, a: mul(g, cos(a)))
cos = floating("cos", np.cos, lambda g, a: ops.neg(mul(g, sin(a))))
tan = floating("tan", np.tan, lambda g, y: mul(g, add(ops.square(y), 1)))
asin = floating("asin", np.arcsin, lambda g, a: mul(g, ops.rsqrt(sub(1, ops.square(a)))))
acos = floating("acos", np.arccos, lambda g, a: ops.neg(mul(g, ops.rsqrt(sub(1, ops.square(a))))))
atan = floating("atan", np.arctan, lambda g, a: div(g, add(ops.square(a), 1)))
sinh = floating("sinh", np.sinh, lambda g, a: mul(g, cosh(a)))
cosh = floating("cosh", np.cosh, lambda g, a: mul(g, sinh(a)))

# The gradients of the common activations are single passes, and ops themselves.
tanh_gradient = binary(
    Pointwise(
        "tanh_gradient",
        scalars.tanh_gradient,
        lambda g, y: g * (1 - y * y),
        (lambda g, b: tanh_gradient(g, b), lambda g, a, b: mul(mul(g, -2), mul(a, b))),
    )
)

tanh = floating("tanh", np.tanh, lambda g, y: tanh_gradient(g, y), scalar=scalars.tanh, cost=6)


_ATAN2_GRADIENTS = (
    lambda g, a, b: ops.div(ops.mul(g, b), ops.add(_squared(a), _squared(b))),
    lambda g, a, b: ops.div(ops.neg(ops.mul(g, a)), ops.add(_squared(a), _squared(b))),
)
atan2 = binary(Pointwise("atan2", None, np.arctan2, _ATAN2_GRADIENTS, accepts="f", to_float=True))


def _squared(x: Any) -> Any:
    return ops.mul(x, x) if isinstance(x, Tensor) else x * x


asinh = floating("asinh", np.arcsinh, lambda g, a: mul(g, ops.rsqrt(add(ops.square(a), 1))))
acosh = floating("acosh", np.arccosh, lambda g, a: mul(g, mul(ops.rsqrt(add(a, 1)), ops.rsqrt(sub(a, 1)))))
atanh = floating("atanh", np.arctanh, lambda g, a: div(g, sub(1, ops.square(a))))
deg2rad = floating("deg2rad", np.deg2rad, lambda g: deg2rad(g), accepts="f")
rad2deg = floating("rad2deg", np.rad2deg, lambda g: rad2deg(g), accepts="f")


def _sinc_gradient(g: Tensor, a: Tensor, y: Tensor) -> Tensor:
    is_zero = ops.eq(a, 0)
    slope = div(sub(ops.cos(mul(a, math.pi)), y), ops.where(is_zero, 1, a))
    return mul(g, ops.where(is_zero, mul(a, -(math.pi**2) / 3), slope))


sinc = floating("sinc", np.sinc, _sinc_gradient)


hypot = of_two_reals("hypot", np.hypot, lambda g, a, y: mul(g, div(a, y)), lambda g, b, y: mul(g, div(b, y)))
