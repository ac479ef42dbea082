"""Activations other than relu, sigmoid, tanh and softmax. `ops.in_place` gives their in-place forms."""

import math
from collections.abc import Callable
from typing import Any

from .. import dtypes, ops
from ..autograd.graph import record
from ..checks import (
    check_integers_fit,
    floating_dtype,
    number_array,
    require_choice,
    require_dtype,
    require_rank,
    wrap_dim,
)
from ..errors import ArgumentError, ShapeError
from ..kernels import activations as scalars
from ..kernels.pointwise import Scalar
from ..ops.elementwise.pointwise import Pointwise
from ..ops.precision import rounds_once
from ..random import pytorch as random
from ..random.distributions import exponential
from ..tensor import T, Tensor, array_of, count_of, dtype_of, rank_of, shape_of

SELU_ALPHA, SELU_SCALE = 1.6732632423543772, 1.0507009873554805


def _when_empty(x: Any, *_: object) -> Any:
    """The NumPy path of a fused activation, which only empty tensors take: 16-bit floats are widened."""
    return x


class _Fused:
    """A function of a floating tensor and some numbers, whose value and gradient are one kernel each.

    `curvature(x, *numbers)` is the second derivative, in core ops; None stands for zero. `value` and
    `slope`, which takes the result's gradient first, are the two kernels as ops that record nothing.
    """

    def __init__(
        self, value: Scalar, gradient: Scalar, curvature: Callable[..., Tensor] | None = None, cost: int = 1
    ) -> None:
        self._name, self._curvature = value.__name__, curvature
        self.value = Pointwise(self._name, value, _when_empty, accepts="f", cost=cost)
        self.slope = Pointwise(self._name, gradient, _when_empty, accepts="f", cost=cost)

    @rounds_once
    def __call__(self, x: T, *numbers: float) -> T:
        floating_dtype(x)
        numbers = tuple(map(float, numbers))
        return record(self.value(x, *numbers), self._name, (x, self._gradient, x, *numbers))

    def _gradient(self, incoming: Tensor, x: Tensor, *numbers: float) -> Tensor:
        return record(
            self.slope(incoming, x, *numbers),
            self._name,
            (incoming, self._gradient, x, *numbers),
            (x, self._second_gradient, incoming, x, *numbers),
        )

    def _second_gradient(self, outer: Tensor, incoming: Tensor, x: Tensor, *numbers: float) -> Tensor:
        if self._curvature is None:
            return ops.zeros_like(x)
        return ops.mul(ops.mul(outer, incoming), self._curvature(x, *numbers))


def _gelu_curvature(x: Tensor) -> Tensor:
    square = ops.square(x)
    return ops.mul(ops.mul(ops.exp(ops.mul(square, -0.5)), scalars.DENSITY_AT_ZERO), ops.sub(2, square))


def _gated_curvature(x: Tensor, z: Tensor, slope: Any, bend: Any) -> Tensor:
    """Of `x * sigmoid(z)`, given the first and second derivatives of `z`."""
    gate = ops.sigmoid(z)
    inner = ops.add(ops.mul(ops.mul(ops.sub(1, ops.mul(gate, 2)), slope), slope), bend)
    return ops.mul(ops.mul(gate, ops.sub(1, gate)), ops.add_scaled(ops.mul(x, inner), slope, 2))


def _gelu_tanh_curvature(x: Tensor) -> Tensor:
    scale = 2 * scalars.GELU_TANH_SCALE
    cubic, square = scale * scalars.GELU_TANH_CUBIC, ops.square(x)
    z = ops.mul(x, ops.add(ops.mul(square, cubic), scale))
    return _gated_curvature(x, z, ops.add(ops.mul(square, 3 * cubic), scale), ops.mul(x, 6 * cubic))


def _elu_curvature(x: Tensor, scale: float, depth: float, rate: float) -> Tensor:
    below = ops.exp(ops.mul(ops.clamp(x, high=0), rate))
    return ops.where(ops.gt(x, 0), 0, ops.mul(below, depth * rate * rate))


def _softplus_curvature(x: Tensor, beta: float, threshold: float) -> Tensor:
    z = ops.mul(x, beta)
    gate = ops.sigmoid(z)
    return ops.where(ops.gt(z, threshold), 0, ops.mul(ops.mul(gate, ops.sub(1, gate)), beta))


_GELUS = {
    "none": _Fused(scalars.gelu, scalars.gelu_gradient, _gelu_curvature, cost=8),
    "tanh": _Fused(scalars.gelu_tanh, scalars.gelu_tanh_gradient, _gelu_tanh_curvature, cost=6),
}
_silu = _Fused(scalars.silu, scalars.silu_gradient, lambda x: _gated_curvature(x, x, 1, 0), cost=5)
fused_leaky_relu = _Fused(scalars.leaky_relu, scalars.leaky_relu_gradient)
_elu = _Fused(scalars.elu, scalars.elu_gradient, _elu_curvature, cost=7)
fused_softplus = _Fused(scalars.softplus, scalars.softplus_gradient, _softplus_curvature, cost=10)
_hardsigmoid = _Fused(scalars.hardsigmoid, scalars.hardsigmoid_gradient)


def gelu(x: T, approximate: str = "none") -> T:
    """`x` times the normal distribution function at `x`, or its "tanh" approximation."""
    require_choice(approximate, "approximate", _GELUS)
    return _GELUS[approximate](x)


def silu(x: T) -> T:
    """`x * sigmoid(x)`."""
    return _silu(x)


def leaky_relu(x: T, negative_slope: float = 0.01) -> T:
    """`x` with its negative elements scaled."""
    return fused_leaky_relu(x, negative_slope)


def elu(x: T, alpha: float = 1, scale: float = 1, input_scale: float = 1) -> T:
    """`scale * x` above zero, and `scale * alpha * (exp(input_scale * x) - 1)` below."""
    return _elu(x, scale, alpha * scale, input_scale)


def selu(x: T) -> T:
    """The `elu` that keeps a standard normal's mean and variance."""
    return elu(x, SELU_ALPHA, SELU_SCALE)


def celu(x: T, alpha: float = 1) -> T:
    """The `elu` whose slope is continuous for any alpha."""
    if alpha == 0:
        raise ArgumentError("alpha cannot be 0")
    return elu(x, alpha, 1, 1 / alpha)


def softplus(x: T, beta: float = 1, threshold: float = 20) -> T:
    """`log(1 + exp(beta * x)) / beta`, or `x` itself where `beta * x` passes the threshold."""
    return fused_softplus(x, beta, threshold)


def log_sigmoid(x: T) -> T:
    """The logarithm of `sigmoid`, computed without underflow."""
    return fused_softplus(x, -1, math.inf)


@rounds_once
def mish(x: T) -> T:
    """`x * tanh(softplus(x))`."""
    return ops.mul(x, ops.tanh(softplus(x)))


def hardsigmoid(x: T) -> T:
    """The ramp from 0 at -3 to 1 at 3."""
    return _hardsigmoid(x)


@rounds_once
def hardswish(x: T) -> T:
    """`x * hardsigmoid(x)`."""
    return ops.mul(x, _hardsigmoid(x))


def threshold(x: T, limit: float, value: float) -> T:
    """`x` with `value` wherever it is at most `limit`."""
    check_integers_fit(x, limit)
    return ops.masked_fill(x, ops.le(x, limit), value)


def hardtanh(x: T, low: float = -1, high: float = 1) -> T:
    """`x` clamped. Unlike `clamp`, it has no gradient at the bounds themselves."""
    if low > high:
        raise ArgumentError("the lower bound {low} is above the upper bound {high}", low=low, high=high)
    if not dtypes.is_inexact(array_of(x).dtype):
        return ops.clamp(x, *[number_array(bound, dtypes.int64).item() for bound in (low, high)])
    if low != low or high != high:
        return ops.clamp(x, low, high)  # all NaN
    return ops.masked_fill(threshold(x, low, low), ops.ge(x, high), high)


def relu6(x: T) -> T:
    """`x` clamped between 0 and 6."""
    return hardtanh(x, 0, 6)


def hardshrink(x: T, limit: float = 0.5) -> T:
    """`x` with zeros wherever its magnitude is at most `limit`."""
    floating_dtype(x)
    return ops.masked_fill(x, ops.le(ops.abs(x), limit), 0)


def softshrink(x: T, limit: float = 0.5) -> T:
    """`x` moved toward zero by `limit`, and no further than zero."""
    if not limit >= 0:
        raise ArgumentError("lambda cannot be negative, but is {limit}", limit=limit)
    floating_dtype(x)
    moved = ops.add_scaled(x, ops.sign(ops.detach(x)), -limit)
    return ops.masked_fill(moved, ops.le(ops.abs(x), limit), 0)


@rounds_once
def tanhshrink(x: T) -> T:
    """`x - tanh(x)`."""
    return ops.sub(x, ops.tanh(x))


@rounds_once
def softsign(x: T) -> T:
    """`x / (1 + |x|)`."""
    return ops.div(x, ops.add(ops.abs(x), 1))


def softmin(x: T, dim: int, dtype: dtypes.DType | None = None) -> T:
    """The softmax of `-x`."""
    return ops.softmax(ops.neg(x), dim, dtype)


@rounds_once
def glu(x: T, dim: int = -1) -> T:
    """The first half of a dimension times the sigmoid of the second."""
    floating_dtype(x)
    dim = wrap_dim(dim, rank_of(x))
    if not rank_of(x) or shape_of(x)[dim] % 2:
        raise ShapeError("cannot halve dimension {dim} of shape {shape}", dim=dim, shape=shape_of(x))
    values, gates = ops.split(x, [shape_of(x)[dim] // 2] * 2, dim)
    return ops.mul(values, ops.sigmoid(gates))


@rounds_once
def prelu(x: T, weight: T) -> T:
    """`leaky_relu` with a learnt slope: a single one, or one for each channel in dimension 1."""
    require_dtype(weight, "the weight", floating_dtype(x))
    require_rank(weight, "the weight", 0, 1)
    channels = shape_of(x)[1] if rank_of(x) > 1 else 1
    if count_of(weight) not in (1, channels):
        raise ShapeError(
            "{count} slopes do not fit {channels} channels", count=count_of(weight), channels=channels
        )
    slopes = ops.reshape(weight, (count_of(weight), *[1] * (rank_of(x) - 2)) if rank_of(x) else ())
    return ops.where(ops.gt(x, 0), x, ops.mul(x, slopes))


@rounds_once
def rrelu(x: T, lower: float = 1 / 8, upper: float = 1 / 3, training: bool = False) -> T:
    """`leaky_relu` with the mean of two slopes or, in training, a draw between them for each element."""
    if lower > upper:
        raise ArgumentError("the lower bound {low} is above the upper bound {high}", low=lower, high=upper)
    if not training:
        return leaky_relu(x, (lower + upper) / 2)
    dtype, leaks = floating_dtype(x), ops.le(x, 0)
    draws = random.uniform(x._dialect, (int(array_of(leaks).sum()),), dtypes.float64, lower, upper)
    return ops.mul(x, ops.assign(ops.full_like(x, 1), (leaks,), ops.cast(draws, dtype)))


@rounds_once
def gumbel_softmax(logits: T, tau: float = 1, hard: bool = False, dim: int = -1) -> T:
    """A differentiable draw from the softmax of `logits`. `hard` makes it one-hot, keeping the gradient."""
    noise = ops.log(exponential(logits._dialect, array_of(logits).shape, floating_dtype(logits)))
    soft = ops.softmax(ops.div(ops.sub(logits, noise), tau), dim)
    if not hard:
        return soft
    chosen = ops.scatter(
        ops.zeros(soft._dialect, shape_of(soft), dtype_of(soft)), dim, ops.argmax(soft, dim, True), 1
    )
    return ops.add(chosen, ops.sub(soft, ops.detach(soft)))
