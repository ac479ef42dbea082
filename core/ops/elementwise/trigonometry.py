"""Circular and hyperbolic functions, and their inverses."""

import math

import numpy as np

from ... import ops
from ...kernels import powers, scalars, trigonometry
from ...tensor import Tensor
from .arithmetic import add, div, mul, sub
from .functions import floating, of_two_reals
from .pointwise import Pointwise, binary, composed, unary

sin = floating("sin", trigonometry.sin, np.sin, lambda g, a: mul(g, cos(a)))
cos = floating("cos", trigonometry.cos, np.cos, lambda g, a: ops.neg(mul(g, sin(a))))
tan = floating("tan", trigonometry.tan, np.tan, lambda g, y: mul(g, add(ops.square(y), 1)))
asin = floating("asin", trigonometry.asin, np.arcsin, lambda g, a: mul(g, ops.rsqrt(sub(1, ops.square(a)))))
acos = floating(
    "acos", trigonometry.acos, np.arccos, lambda g, a: ops.neg(mul(g, ops.rsqrt(sub(1, ops.square(a)))))
)
atan = floating("atan", trigonometry.atan, np.arctan, lambda g, a: div(g, add(ops.square(a), 1)))
sinh = floating("sinh", powers.sinh, np.sinh, lambda g, a: mul(g, cosh(a)))
cosh = floating("cosh", powers.cosh, np.cosh, lambda g, a: mul(g, sinh(a)))

# The gradients of the common activations are single passes, and ops themselves.
tanh_gradient = binary(
    Pointwise(
        "tanh_gradient",
        scalars.tanh_gradient,
        lambda g, y: g * (1 - y * y),
        (lambda g, b: tanh_gradient(g, b), lambda g, a, b: mul(mul(g, -2), mul(a, b))),
    )
)

tanh = floating("tanh", scalars.tanh, np.tanh, lambda g, y: tanh_gradient(g, y))

atan2 = of_two_reals(
    "atan2",
    trigonometry.atan2,
    lambda g, a, b: div(mul(g, b), add(mul(a, a), mul(b, b))),
    lambda g, a, b: div(ops.neg(mul(g, a)), add(mul(a, a), mul(b, b))),
)

asinh = floating("asinh", powers.asinh, np.arcsinh, lambda g, a: mul(g, ops.rsqrt(add(ops.square(a), 1))))
acosh = floating(
    "acosh", powers.acosh, np.arccosh, lambda g, a: mul(g, mul(ops.rsqrt(add(a, 1)), ops.rsqrt(sub(a, 1))))
)
atanh = floating("atanh", powers.atanh, np.arctanh, lambda g, a: div(g, sub(1, ops.square(a))))
deg2rad = unary(composed("deg2rad", lambda x: mul(x, math.pi / 180), [lambda g: deg2rad(g)], to_float=True))
rad2deg = unary(composed("rad2deg", lambda x: mul(x, 180 / math.pi), [lambda g: rad2deg(g)], to_float=True))


def _sinc_gradient(g: Tensor, a: Tensor, y: Tensor) -> Tensor:
    is_zero = ops.eq(a, 0)
    slope = div(sub(ops.cos(mul(a, math.pi)), y), ops.where(is_zero, 1, a))
    return mul(g, ops.where(is_zero, mul(a, -(math.pi**2) / 3), slope))


sinc = floating("sinc", trigonometry.sinc, np.sinc, _sinc_gradient)


hypot = of_two_reals(
    "hypot", powers.hypot, lambda g, a, y: mul(g, div(a, y)), lambda g, b, y: mul(g, div(b, y))
)
