"""Activations other than relu, sigmoid, tanh and softmax. `ops.in_place` gives their in-place forms."""

import math
from collections.abc import Callable
from typing import Any

from .. import dtypes, ops
from ..checks import (
    as_int,
    as_real,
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
from ..ops.elementwise.functions import sigmoid_gradient
from ..ops.elementwise.pointwise import Pointwise, binary, composed, unary
from ..ops.precision import rounds_once
from ..planning import Layout, planned
from ..random import pytorch as random
from ..random.distributions import exponential
from ..tensor import T, Tensor, array_of, dtype_of, layout_of, shape_of

SELU_ALPHA, SELU_SCALE = 1.6732632423543772, 1.0507009873554805


class _Fused:
    """A function of a floating tensor and some numbers, whose `value` and `slope` are one kernel each.

    `slope` takes the result's gradient first. `curvature(x, *numbers)` is the second derivative, in core
    ops; None stands for zero.
    """

    def __init__(
        self, value: Scalar, gradient: Scalar, curvature: Callable[..., Tensor] | None = None, cost: int = 1
    ) -> None:
        def by_x(outer: Tensor, incoming: Tensor, x: Tensor, *numbers: float) -> Tensor:
            return (
                ops.mul(ops.mul(outer, incoming), curvature(x, *numbers)) if curvature else ops.zeros_like(x)
            )

        name, options = (
            value.__name__,
            {"accepts": "f", "parameters": value.__code__.co_argcount - 1, "cost": cost},
        )
        self.slope = Pointwise(
            name, gradient, None, (lambda g, *operands: self.slope(g, *operands[1:]), by_x), **options
        )
        self.value = Pointwise(
            name, value, None, (lambda g, *operands: self.slope(g, *operands),), **options
        ).with_numbers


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
    if approximate != "none":
        require_choice(approximate, "approximate", _GELUS)
    return _GELUS[approximate].value(x)


def silu(x: T) -> T:
    """`x * sigmoid(x)`."""
    return _silu.value(x)


def leaky_relu(x: T, negative_slope: float = 0.01) -> T:
    """`x` with its negative elements scaled."""
    return fused_leaky_relu.value(x, float(negative_slope))


def elu(x: T, alpha: float = 1, scale: float = 1, input_scale: float = 1) -> T:
    """`scale * x` above zero, and `scale * alpha * (exp(input_scale * x) - 1)` below."""
    return _elu.value(x, float(scale), float(alpha * scale), float(input_scale))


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
    return fused_softplus.value(x, float(beta), float(threshold))


def log_sigmoid(x: T) -> T:
    """The logarithm of `sigmoid`, computed without underflow."""
    return fused_softplus.value(x, -1.0, math.inf)


def _mish_gradient(g: Tensor, a: Tensor) -> Tensor:
    gate = ops.tanh(fused_softplus.value(a, 1.0, 20.0))
    return ops.mul(g, ops.add(gate, ops.mul(ops.mul(a, ops.sigmoid(a)), ops.sub(1, ops.square(gate)))))


def _hardswish_gradient(g: Tensor, a: Tensor) -> Tensor:
    return ops.where(ops.le(a, -3), 0, ops.where(ops.ge(a, 3), g, ops.mul(g, ops.add(ops.div(a, 3), 0.5))))


def _unless_small(value: Any, x: Tensor, limit: Any) -> Tensor:
    return ops.where(ops.le(ops.abs(x), limit), 0, value)


def _hardtanh_gradient(g: Tensor, a: Tensor, b: Any, c: Any) -> Tensor:
    return ops.where(ops.logical_or(ops.le(a, b), ops.ge(a, c)), 0, g)


def _softsign_gradient(g: Tensor, a: Tensor) -> Tensor:
    return ops.div(g, ops.square(ops.add(ops.abs(a), 1)))


_SHRINK_GRADIENTS = [lambda g, a, b: _unless_small(g, a, b)]
_mish = unary(composed("mish", lambda x: ops.mul(x, ops.tanh(softplus(x))), [_mish_gradient]))
_hardswish = unary(composed("hardswish", lambda x: ops.mul(x, _hardsigmoid.value(x)), [_hardswish_gradient]))
_threshold = composed(
    "threshold",
    lambda x, limit, value: ops.where(ops.le(x, limit), value, x),
    [lambda g, a, b: ops.where(ops.le(a, b), 0, g)],
    parameters=2,
)
_hardtanh = composed(
    "hardtanh",
    lambda x, low, high: ops.where(ops.ge(x, high), high, ops.where(ops.le(x, low), low, x)),
    [_hardtanh_gradient],
    parameters=2,
)
hardtanh_slope = composed("hardtanh", _hardtanh_gradient, parameters=2).apply
"""`(gradient, x, low, high, out=None)`, unrecorded."""
shrink_slope = composed("shrink", _unless_small, parameters=1).apply
"""`(gradient, x, limit, out=None)`, unrecorded."""
_hardshrink = composed(
    "hardshrink", lambda x, limit: _unless_small(x, x, limit), _SHRINK_GRADIENTS, parameters=1
)
_softshrink = composed(
    "softshrink",
    lambda x, limit: _unless_small(ops.sub(x, ops.mul(ops.sign(x), limit)), x, limit),
    _SHRINK_GRADIENTS,
    parameters=1,
)
_tanhshrink = unary(
    composed(
        "tanhshrink",
        lambda x: ops.sub(x, ops.tanh(x)),
        [lambda g, a: ops.mul(g, ops.square(ops.tanh(a)))],
        "fc",
        to_float=True,
    )
)
_softsign = unary(
    composed("softsign", lambda x: ops.div(x, ops.add(ops.abs(x), 1)), [_softsign_gradient], to_float=True)
)
_GATED_GRADIENTS = (
    lambda g, b: _gated(g, b),
    lambda g, a, b: sigmoid_gradient(ops.mul(g, a), ops.sigmoid(b)),
)
_gated = binary(composed("glu", lambda x, gate: ops.mul(x, ops.sigmoid(gate)), _GATED_GRADIENTS))
_LEAKY_GRADIENTS = (
    lambda g, a, b: ops.where(ops.gt(a, 0), g, ops.mul(g, b)),
    lambda g, a: ops.where(ops.gt(a, 0), 0, ops.mul(g, a)),
)
_leaky = binary(
    composed("prelu", lambda x, slope: ops.where(ops.gt(x, 0), x, ops.mul(x, slope)), _LEAKY_GRADIENTS)
)


def mish(x: T) -> T:
    """`x * tanh(softplus(x))`."""
    return _mish(x)


def hardsigmoid(x: T) -> T:
    """The ramp from 0 at -3 to 1 at 3."""
    return _hardsigmoid.value(x)


def hardswish(x: T) -> T:
    """`x * hardsigmoid(x)`."""
    return _hardswish(x)


def threshold(x: T, limit: float, value: float, out: T | None = None) -> T:
    """`x` with `value` wherever it is at most `limit`."""
    if dtypes.is_floating(array_of(x).dtype):
        return _threshold.with_numbers(x, as_real(limit), as_real(value), out=out)
    check_integers_fit(x, limit)
    return ops.masked_fill(x, ops.le(x, limit), value, out)


def hardtanh(x: T, low: float = -1, high: float = 1, out: T | None = None) -> T:
    """`x` clamped. Unlike `clamp`, it has no gradient at the bounds themselves."""
    if low > high:
        raise ArgumentError("the lower bound {low} is above the upper bound {high}", low=low, high=high)
    if not dtypes.is_inexact(array_of(x).dtype):
        low, high = [number_array(bound, dtypes.int64).item() for bound in (low, high)]
        return ops.clamp(x, low, high, out)
    if low != low or high != high:
        return ops.clamp(x, low, high, out)  # all NaN
    return _hardtanh.with_numbers(x, float(low), float(high), out=out)


def relu6(x: T) -> T:
    """`x` clamped between 0 and 6."""
    return hardtanh(x, 0, 6)


def hardshrink(x: T, limit: float = 0.5, out: T | None = None) -> T:
    """`x` with zeros wherever its magnitude is at most `limit`."""
    return _hardshrink.with_numbers(x, float(limit), out=out)


def softshrink(x: T, limit: float = 0.5, out: T | None = None) -> T:
    """`x` moved toward zero by `limit`, and no further than zero."""
    if not limit >= 0:
        raise ArgumentError("lambda cannot be negative, but is {limit}", limit=limit)
    return _softshrink.with_numbers(x, float(limit), out=out)


def tanhshrink(x: T) -> T:
    """`x - tanh(x)`."""
    return _tanhshrink(x)


def softsign(x: T) -> T:
    """`x / (1 + |x|)`."""
    if array_of(x).dtype.kind == "c":  # whose magnitude has no complex derivative
        return ops.div(x, ops.add(ops.abs(x), 1))
    return _softsign(x)


def softmin(x: T, dim: int, dtype: dtypes.DType | None = None) -> T:
    """The softmax of `-x`."""
    return ops.softmax(ops.neg(x), dim, dtype)


def glu(x: T, dim: int = -1) -> T:
    """The first half of a dimension times the sigmoid of the second."""
    first, second = _halves[layout_of(x), as_int(dim)]
    return _gated(ops.sliced(x, first), ops.sliced(x, second))


@planned
def _halves(x: Layout, dim: int) -> list[tuple[Any, ...]]:
    floating_dtype(x)
    dim = wrap_dim(dim, x.ndim)
    if not x.ndim or x.shape[dim] % 2:
        raise ShapeError("cannot halve dimension {dim} of shape {shape}", dim=dim, shape=x.shape)
    half = x.shape[dim] // 2
    return [(*[slice(None)] * dim, slice(start, start + half), ...) for start in (0, half)]


@planned
def _slope_shapes(x: Layout, weight: Layout) -> tuple[int, ...]:
    require_dtype(weight, "the weight", floating_dtype(x))
    require_rank(weight, "the weight", 0, 1)
    channels = x.shape[1] if x.ndim > 1 else 1
    if weight.size not in (1, channels):
        raise ShapeError(
            "{count} slopes do not fit {channels} channels", count=weight.size, channels=channels
        )
    return (weight.size, *[1] * (x.ndim - 2)) if x.ndim else ()


def prelu(x: T, weight: T) -> T:
    """`leaky_relu` with a learnt slope: a single one, or one for each channel in dimension 1."""
    shape = _slope_shapes[layout_of(x), layout_of(weight)]
    return _leaky(x, weight if weight._array.shape == shape else ops.reshape(weight, shape))


def rrelu(x: T, lower: float = 1 / 8, upper: float = 1 / 3, training: bool = False) -> T:
    """`leaky_relu` with the mean of two slopes or, in training, a draw between them for each element."""
    if lower > upper:
        raise ArgumentError("the lower bound {low} is above the upper bound {high}", low=lower, high=upper)
    return _randomly_leaky(x, lower, upper) if training else leaky_relu(x, (lower + upper) / 2)


@rounds_once
def _randomly_leaky(x: T, lower: float, upper: float) -> T:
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
