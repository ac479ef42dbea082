"""Activations on one element, and their gradients. All are branch-free, so that their loops vectorise."""

import math
from typing import Any

from ..runtime.primitives import by_precision, fma, like, polynomial, select
from .scalars import BELL_SCALE, clamp, exp, exp_of_nonpositive, expm1, log1p, scaled_bell, sigmoid

DENSITY_AT_ZERO = 1 / math.sqrt(2 * math.pi)
GELU_TANH_SCALE, GELU_TANH_CUBIC = math.sqrt(2 / math.pi), 0.044715

# With t = 4 / (4 + z), the normal tail beyond z is exp(-z**2 / 2) * t * P(2t - 1). P is a Chebyshev fit.
# fmt: off
_TAIL_32 = (
    0.188821282, 0.151974149, 0.0967843899, 0.0466310461, 0.0150988284, 0.00188031388, -0.000869049115,
    -0.00039393802, 3.23350308e-05, 4.06540789e-05,
)
_TAIL_64 = (
    0.18882128260393788, 0.15197416049297327, 0.09678435018555413, 0.0466304644898918, 0.0150991437226906,
    0.0018850472422843282, -0.0008699230907225889, -0.0004077046219705911, 3.3336064725932094e-05,
    5.777378769692185e-05, -4.769768720984189e-07, -8.786411146455962e-06, 1.7881843773272038e-07,
    1.4807449569186901e-06, -1.5655171917399e-07, -2.5677372017785853e-07, 6.655819747208905e-08,
    4.0579794201183914e-08, -1.997462688140565e-08, -4.9020847852348786e-09, 4.1340111938766006e-09,
    3.211454717481317e-10, -4.434351260987277e-10,
)
# fmt: on


# Multiplications are the bottleneck, so the coefficients take in the 2 of 2t - 1, and the bell's scale.
_SCALED_TAIL_32, _SCALED_TAIL_64 = (
    tuple(each * 2**k / BELL_SCALE for k, each in enumerate(tail)) for tail in (_TAIL_32, _TAIL_64)
)


def _normal_cdf(x: Any, bell: Any) -> Any:
    t = like(x, 4) / (like(x, 4) + abs(x))
    tail = bell * t * polynomial(t - like(x, 0.5), by_precision(x, _SCALED_TAIL_32, _SCALED_TAIL_64))
    return select(x < like(x, 0), tail, like(x, 1) - tail)


def _bell(x: Any) -> Any:
    """Zero once it is under 1e-31 (1e-281 in float64), since subnormals slow the next product tenfold."""
    return select(abs(x) > like(x, by_precision(x, 12, 36)), like(x, 0), scaled_bell(x))


def gelu(x: Any) -> Any:
    return x * _normal_cdf(x, _bell(x))


def gelu_gradient(gradient: Any, x: Any) -> Any:
    bell = _bell(x)
    return gradient * fma(x * (bell * like(x, 1 / BELL_SCALE)), DENSITY_AT_ZERO, _normal_cdf(x, bell))


def _gelu_gate(x: Any) -> Any:
    vanishes = x < like(x, by_precision(x, -9.3, -20.5))  # as `_bell` does
    x = select(vanishes, like(x, 0), x)
    gate = sigmoid(like(x, 2 * GELU_TANH_SCALE) * x * fma(x * x, GELU_TANH_CUBIC, 1))
    return select(vanishes, like(x, 0), gate)


def gelu_tanh(x: Any) -> Any:
    return x * _gelu_gate(x)


def gelu_tanh_gradient(gradient: Any, x: Any) -> Any:
    gate, steepness = _gelu_gate(x), like(x, 2 * GELU_TANH_SCALE) * fma(x * x, 3 * GELU_TANH_CUBIC, 1)
    return gradient * fma(x * gate * (like(x, 1) - gate), steepness, gate)


def silu(x: Any) -> Any:
    return x * sigmoid(x)


def silu_gradient(gradient: Any, x: Any) -> Any:
    gate = sigmoid(x)
    return gradient * gate * fma(x, like(x, 1) - gate, 1)


def leaky_relu(x: Any, slope: Any) -> Any:
    return select(x > like(x, 0), x, x * slope)


def leaky_relu_gradient(gradient: Any, x: Any, slope: Any) -> Any:
    return select(x > like(x, 0), gradient, gradient * slope)


def elu(x: Any, scale: Any, depth: Any, rate: Any) -> Any:
    return select(x > like(x, 0), x * scale, depth * expm1(x * rate))


def elu_gradient(gradient: Any, x: Any, scale: Any, depth: Any, rate: Any) -> Any:
    return gradient * select(x > like(x, 0), scale, depth * rate * exp(x * rate))


def softplus(x: Any, beta: Any, threshold: Any) -> Any:
    z = x * beta
    logarithm = log1p(exp_of_nonpositive(-abs(z)))
    return select(z > threshold, x, (select(z > like(x, 0), z, 0) + logarithm) / beta)


def softplus_gradient(gradient: Any, x: Any, beta: Any, threshold: Any) -> Any:
    return select(x * beta > threshold, gradient, gradient * sigmoid(x * beta))


def hardsigmoid(x: Any) -> Any:
    return clamp(x + like(x, 3), like(x, 0), like(x, 6)) / like(x, 6)


def hardsigmoid_gradient(gradient: Any, x: Any) -> Any:
    return select(abs(x) < like(x, 3), gradient / like(x, 6), 0)
