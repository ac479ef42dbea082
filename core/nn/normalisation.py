"""Batch, instance, group, layer, RMS and local response normalisation."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import is_grad_enabled, record_jointly, tracked
from ..checks import as_int, as_shape, check_floating
from ..errors import ArgumentError, AutogradError, DTypeError, ShapeError
from ..kernels.normalisation import Channels, Rows, blend_running, given_statistics
from ..kernels.pointwise import as_contiguous
from ..kernels.windows import Axis
from ..ops.precision import rounds_once
from ..planning import Layout, held, planned, result_layout
from ..storage import Array, Shape
from ..tensor import T, Tensor, array_of, begin_write, dtype_of, from_array, layout_of, result_like, shape_of
from .geometry import Sizes, as_key, as_real, per_dimension
from .pooling import window_sums

_INPUT, _WEIGHT, _BIAS = range(3)


class _Normalisation:
    """The plan to normalise a tensor, seen as (samples, channels, length), and its gradient rule."""

    def __init__(
        self, name: str, slices: Channels | Rows, layout: Shape, x: Layout, *parameters: Layout | None
    ) -> None:
        self.layout, self._name, self._slices = layout, name, slices
        self._result = result_layout(x.shape, x.dtype)
        self.new_statistics = result_layout((slices.count_in(layout), 3), dtypes.float64).new
        types = [x.dtype if each is None else each.dtype for each in parameters]
        self._launch: Any = x.size and slices.normaliser(layout, (x.dtype, *types, x.dtype, dtypes.float64))
        self._ones, self._zeros = [
            held(np.full(0 if each or not x.size else layout[1], default, x.dtype))
            for each, default in zip(parameters, (1, 0))
        ]

    def apply(self, x: T, weight: Tensor | None, bias: Tensor | None, statistics: Array, eps: float) -> T:
        out = self._result.new()
        if self._launch:
            scales = self._ones if weight is None else as_contiguous(weight._array)
            shifts = self._zeros if bias is None else as_contiguous(bias._array)
            self._launch(as_contiguous(x._array), scales, shifts, out, statistics, eps)
        result, inputs = result_like(x, out, self._result), (x, weight, bias)
        if not (x._node or (weight is not None and weight._node) or (bias is not None and bias._node)):
            return result
        shapes = [None if each is None or each._node is None else shape_of(each) for each in inputs]
        return record_jointly(result, self._name, inputs, self._gradients, shapes, statistics, eps, x, weight)

    def _gradients(
        self,
        gradient: Tensor,
        shapes: list[Shape | None],
        statistics: Array,
        eps: float,
        x: Tensor,
        weight: Tensor | None,
    ) -> list[Tensor | None]:
        """The gradients of the input, the weight and the bias, for those that have a shape given."""
        found, working = None, dtypes.working(dtype_of(x))
        if self._launch and not is_grad_enabled():
            incoming, flat = [
                as_contiguous(array_of(each), working).reshape(self.layout) for each in (gradient, x)
            ]
            scales = as_contiguous(self._ones if weight is None else array_of(weight), working)
            found = self._slices.gradients(incoming, flat, scales, statistics)

        def gradient_of(which: int, shape: Shape) -> Tensor:
            if found is not None:
                return from_array(Tensor, as_contiguous(found[which], working).reshape(shape))
            if 0 in self.layout:
                return ops.zeros(Tensor, shape, dtype_of(x))
            return ops.reshape(
                self._differentiable_gradient(gradient, which, statistics, eps, x, weight), shape
            )

        return [None if shape is None else gradient_of(which, shape) for which, shape in enumerate(shapes)]

    def _average(self, x: Tensor) -> Tensor:
        """Each slice's mean, in a shape that broadcasts against the layout."""
        if isinstance(self._slices, Rows):
            return ops.mean(x, 1, keepdim=True)
        if self._slices.groups is None:
            return ops.mean(x, (0, 2), keepdim=True)
        (batch, channels, _), groups = self.layout, self._slices.groups
        means = ops.mean(ops.reshape(x, (batch, groups, -1)), 2, keepdim=True)
        return ops.reshape(ops.expand(means, (batch, groups, channels // groups)), (batch, channels, 1))

    def _differentiable_gradient(
        self, gradient: Tensor, which: int, statistics: Array, eps: float, x: Tensor, weight: Tensor | None
    ) -> Tensor:
        working, slices = dtypes.working(dtype_of(x)), self._slices
        gradient, x = (ops.reshape(ops.cast(each, working), self.layout) for each in (gradient, x))
        if which == _BIAS:
            return ops.sum(gradient, (0, 2))
        is_measured = isinstance(slices, Rows) or slices.measures
        is_centered = not isinstance(slices, Rows) or slices.centered
        if is_measured:
            x = ops.sub(x, self._average(x)) if is_centered else x
            inverse = ops.rsqrt(ops.add(self._average(ops.square(x)), eps))
        else:
            mean, _, inverse = (from_array(Tensor, each[:, None].astype(working)) for each in statistics.T)
            x = ops.sub(x, mean)
        normal = ops.mul(x, inverse)
        if which == _WEIGHT:
            return ops.sum(ops.mul(gradient, normal), (0, 2))
        scaled = result = gradient if weight is None else ops.mul(gradient, ops.reshape(weight, (-1, 1)))
        if is_measured:
            result = ops.sub(scaled, ops.mul(normal, self._average(ops.mul(scaled, normal))))
            result = ops.sub(result, self._average(scaled)) if is_centered else result
        return ops.mul(result, inverse)


def _layout_or_none(x: Tensor | None) -> Layout | None:
    return None if x is None else layout_of(x)


def _check_parameters(x: Layout, shape: Shape, **parameters: Layout | None) -> None:
    check_floating(x.dtype)
    for name, each in parameters.items():
        if each and each.shape != shape:
            raise ShapeError(
                "{name} must have shape {shape}, not {given}", name=name, shape=shape, given=each.shape
            )
        if each and each.dtype not in (x.dtype, dtypes.working(x.dtype)):
            raise DTypeError(
                "{name} is {given}, but the input is {dtype}", name=name, given=each.dtype, dtype=x.dtype
            )


def _channel_layout(shape: Shape, least_rank: int = 2) -> Shape:
    if len(shape) < least_rank:
        raise ShapeError(
            "expected at least {rank} dimensions, but the shape is {shape}", rank=least_rank, shape=shape
        )
    return shape[0], shape[1], math.prod(shape[2:])


@planned
def _by_channels(
    name: str, measures: bool, x: Layout, mean: Any, variance: Any, weight: Any, bias: Any
) -> tuple[_Normalisation, int]:
    """The plan, and how many values share a mean."""
    layout = _channel_layout(x.shape)
    _check_parameters(x, layout[1:2], running_mean=mean, running_var=variance, weight=weight, bias=bias)
    if (mean is None) != (variance is None) or (mean is None and not measures):
        raise ArgumentError(
            "running_mean and running_var must both be given, or in training mode both be None"
        )
    groups = layout[1] if measures and name == "instance_norm" else None
    count = layout[2] * (layout[0] if groups is None else 1)
    if measures and count == 1:
        raise ShapeError(
            "expected more than 1 value per channel when training, but the shape is {shape}", shape=x.shape
        )
    if measures and mean and layout[1] > 1 and 0 in (*mean.strides, *variance.strides):
        raise ArgumentError(
            "running statistics cannot be updated: several elements share one memory location"
        )
    return _Normalisation(name, Channels(groups, measures), layout, x, weight, bias), count


def _with_running_statistics(
    name: str, measures: bool, x: T, given: tuple[Any, ...], momentum: float, eps: float
) -> T:
    (mean, variance, weight, bias), momentum, eps = given, as_real("momentum", momentum), as_real("eps", eps)
    plan, count = _by_channels[name, measures, layout_of(x), *map(_layout_or_none, given)]
    if mean is not None and tracked(mean, variance):
        raise AutogradError("running statistics cannot require a gradient")
    if eps < 0:
        raise ArgumentError("eps must be non-negative, not {eps}", eps=eps)
    statistics, channels = plan.new_statistics(), plan.layout[1]
    if mean is not None and not measures:
        given_statistics(
            channels, 8, as_contiguous(mean._array), as_contiguous(variance._array), statistics, eps
        )
    result = plan.apply(x, weight, bias, statistics, eps)
    if measures and mean is not None and x._array.size:
        samples = len(statistics) // channels
        for field, running in enumerate([begin_write(mean), begin_write(variance)]):
            step, scale = running.strides[0] // running.itemsize, count / (count - 1) if field else 1
            blend_running(
                channels, samples, running, step, statistics, field, channels, samples, scale, momentum
            )
    return result


def batch_norm(
    x: T,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> T:
    """Each channel of (batch, channels, ...) standardised by the running statistics, then scaled and shifted.

    In training it uses the batch's own statistics, and moves the running ones towards them, in place.
    """
    if array_of(x).shape == (0,):
        return ops.clone(x)
    given = running_mean, running_var, weight, bias
    return _with_running_statistics("batch_norm", bool(training), x, given, momentum, eps)


def instance_norm(
    x: T,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> T:
    """`batch_norm` of each sample alone. The running statistics move towards the samples' average."""
    given = running_mean, running_var, weight, bias
    return _with_running_statistics("instance_norm", bool(use_input_stats), x, given, momentum, eps)


@planned
def _by_groups(x: Layout, groups: int, weight: Layout | None, bias: Layout | None) -> _Normalisation:
    layout = _channel_layout(x.shape)
    if groups < 1 or layout[1] % groups:
        raise ShapeError(
            "{channels} channels cannot be cut into {groups} groups", channels=layout[1], groups=groups
        )
    _check_parameters(x, layout[1:2], weight=weight, bias=bias)
    return _Normalisation("group_norm", Channels(groups), layout, x, weight, bias)


def group_norm(
    x: T, groups: int, weight: Tensor | None = None, bias: Tensor | None = None, eps: float = 1e-5
) -> T:
    """Each of `groups` groups of a sample's channels standardised, then each channel scaled and shifted."""
    plan = _by_groups[layout_of(x), as_int(groups), _layout_or_none(weight), _layout_or_none(bias)]
    return plan.apply(x, weight, bias, plan.new_statistics(), as_real("eps", eps))


@planned
def _by_rows(
    name: str, x: Layout, sizes: Sizes, weight: Layout | None, bias: Layout | None
) -> _Normalisation:
    sizes = as_shape(sizes if isinstance(sizes, Sequence) else [sizes])
    if not sizes or x.shape[-len(sizes) :] != sizes:
        raise ShapeError(
            "normalized_shape {sizes} must be the last sizes of shape {shape}", sizes=sizes, shape=x.shape
        )
    _check_parameters(x, sizes, weight=weight, bias=bias)
    layout = math.prod(x.shape[: -len(sizes)]), math.prod(sizes), 1
    return _Normalisation(name, Rows(centered=name == "layer_norm"), layout, x, weight, bias)


def layer_norm(
    x: T, normalized_shape: Sizes, weight: Tensor | None = None, bias: Tensor | None = None, eps: float = 1e-5
) -> T:
    """`x` standardised over its last dimensions, then scaled and shifted by parameters of their shape."""
    sizes = as_key(normalized_shape)
    plan = _by_rows["layer_norm", layout_of(x), sizes, _layout_or_none(weight), _layout_or_none(bias)]
    return plan.apply(x, weight, bias, plan.new_statistics(), as_real("eps", eps))


def rms_norm(x: T, normalized_shape: Sizes, weight: Tensor | None = None, eps: float | None = None) -> T:
    """`x` over the root mean square of its last dimensions, times `weight`. `eps` defaults to one ulp."""
    plan = _by_rows["rms_norm", layout_of(x), as_key(normalized_shape), _layout_or_none(weight), None]
    eps = float(np.finfo(dtypes.working(dtype_of(x))).eps) if eps is None else as_real("eps", eps)
    return plan.apply(x, weight, None, plan.new_statistics(), eps)


@rounds_once
def local_response_norm(x: T, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0) -> T:
    """`x / (k + alpha * m) ** beta`, where m is the mean square over `size` neighbouring channels."""
    layout, (size,) = _channel_layout(array_of(x).shape, 3), per_dimension("size", as_int(size), 1)
    if 0 in layout:
        return ops.clone(x)
    neighbours = Axis(layout[1], layout[1], size, padding=size // 2), None
    squares = ops.reshape(ops.square(x), layout)
    if dtype_of(x) == dtypes.int64:  # as in `avg_pool`, the mean is rounded towards zero
        sums = ops.trunc_divide(window_sums(squares, neighbours), size)
    else:
        check_floating(dtype_of(x))
        sums = window_sums(squares, neighbours, size)
    base = ops.add(ops.mul(ops.view(sums, shape_of(x)), as_real("alpha", alpha)), as_real("k", k))
    return ops.div(x, ops.pow(base, as_real("beta", beta)))
