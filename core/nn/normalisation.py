"""Batch, instance, group, layer, RMS and local response normalisation."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import is_grad_enabled, record_jointly, tracked
from ..checks import as_int, as_shape, quiet
from ..errors import ArgumentError, AutogradError, DTypeError, ShapeError
from ..kernels.normalisation import Channels, Rows
from ..kernels.pointwise import as_contiguous
from ..kernels.windows import Axis
from ..ops.precision import rounds_once
from ..storage import Array, Shape, allocate
from ..tensor import T, Tensor, array_of, dtype_of, from_array, result_like, shape_of
from .geometry import Sizes, as_real, check_floating, per_dimension
from .pooling import window_sums

_INPUT, _WEIGHT, _BIAS = range(3)


class _Normalisation:
    """One normalisation of a tensor, seen as (samples, channels, length), and its gradient rule."""

    def __init__(
        self, slices: Channels | Rows, layout: Shape, eps: float, statistics: Array | None = None
    ) -> None:
        self._slices, self._layout, self._eps = slices, layout, eps
        if statistics is None:
            count = (
                layout[0]
                if isinstance(slices, Rows)
                else slices.groups * layout[0]
                if slices.groups
                else layout[1]
            )
            statistics = allocate((count, 3), dtypes.float64)
        self.statistics = statistics

    def _flat(self, x: Tensor) -> Array:
        return as_contiguous(array_of(x), dtypes.working(dtype_of(x))).reshape(self._layout)

    def _parameter(self, given: Tensor | None, default: int, model: Array) -> Array:
        return (
            np.full(self._layout[1], default, model.dtype)
            if given is None
            else as_contiguous(array_of(given), model.dtype)
        )

    def apply(self, x: T, weight: Tensor | None, bias: Tensor | None, name: str) -> T:
        flat = self._flat(x)
        parameters = self._parameter(weight, 1, flat), self._parameter(bias, 0, flat)
        out = (
            self._slices.normalise(flat, *parameters, self.statistics, self._eps)
            if flat.size
            else flat.copy()
        )
        result = result_like(x, as_contiguous(out, dtype_of(x)).reshape(shape_of(x)))
        shapes = [
            None if each is None or each._node is None else shape_of(each) for each in (x, weight, bias)
        ]
        return record_jointly(result, name, (x, weight, bias), self._gradients, shapes, x, weight)

    def _gradients(
        self, gradient: Tensor, shapes: list[Shape | None], x: Tensor, weight: Tensor | None
    ) -> list[Tensor | None]:
        """The gradients of the input, the weight and the bias, for those that have a shape given."""
        found = None
        if 0 not in self._layout and not is_grad_enabled():
            flat = self._flat(x)
            scales = self._parameter(weight, 1, flat)
            found = self._slices.gradients(self._flat(gradient), flat, scales, self.statistics)

        def gradient_of(which: int, shape: Shape) -> Tensor:
            if found is not None:
                return from_array(
                    Tensor, as_contiguous(found[which], dtypes.working(dtype_of(x))).reshape(shape)
                )
            if 0 in self._layout:
                return ops.zeros(Tensor, shape, dtype_of(x))
            return ops.reshape(self._differentiable_gradient(gradient, which, x, weight), shape)

        return [None if shape is None else gradient_of(which, shape) for which, shape in enumerate(shapes)]

    def _average(self, x: Tensor) -> Tensor:
        """Each slice's mean, in a shape that broadcasts against the layout."""
        if isinstance(self._slices, Rows):
            return ops.mean(x, 1, keepdim=True)
        if self._slices.groups is None:
            return ops.mean(x, (0, 2), keepdim=True)
        (batch, channels, _), groups = self._layout, self._slices.groups
        means = ops.mean(ops.reshape(x, (batch, groups, -1)), 2, keepdim=True)
        return ops.reshape(ops.expand(means, (batch, groups, channels // groups)), (batch, channels, 1))

    def _differentiable_gradient(
        self, gradient: Tensor, which: int, x: Tensor, weight: Tensor | None
    ) -> Tensor:
        working, slices = dtypes.working(dtype_of(x)), self._slices
        gradient, x = (ops.reshape(ops.cast(each, working), self._layout) for each in (gradient, x))
        if which == _BIAS:
            return ops.sum(gradient, (0, 2))
        is_measured = isinstance(slices, Rows) or slices.measures
        is_centered = not isinstance(slices, Rows) or slices.centered
        if is_measured:
            x = ops.sub(x, self._average(x)) if is_centered else x
            inverse = ops.rsqrt(ops.add(self._average(ops.square(x)), self._eps))
        else:
            mean, _, inverse = (
                from_array(Tensor, each[:, None].astype(working)) for each in self.statistics.T
            )
            x = ops.sub(x, mean)
        normal = ops.mul(x, inverse)
        if which == _WEIGHT:
            return ops.sum(ops.mul(gradient, normal), (0, 2))
        scaled = result = gradient if weight is None else ops.mul(gradient, ops.reshape(weight, (-1, 1)))
        if is_measured:
            result = ops.sub(scaled, ops.mul(normal, self._average(ops.mul(scaled, normal))))
            result = ops.sub(result, self._average(scaled)) if is_centered else result
        return ops.mul(result, inverse)


def _check_parameters(x: Tensor, shape: Shape, **parameters: Tensor | None) -> None:
    check_floating(x)
    for name, each in parameters.items():
        if each is None:
            continue
        if array_of(each).shape != shape:
            raise ShapeError(
                "{name} must have shape {shape}, not {given}", name=name, shape=shape, given=shape_of(each)
            )
        if dtype_of(each) not in (dtype_of(x), dtypes.working(dtype_of(x))):
            raise DTypeError(
                "{name} is {given}, but the input is {dtype}",
                name=name,
                given=dtype_of(each),
                dtype=dtype_of(x),
            )


def _channel_layout(x: Tensor, least_rank: int = 2) -> Shape:
    shape = array_of(x).shape
    if len(shape) < least_rank:
        raise ShapeError(
            "expected at least {rank} dimensions, but the shape is {shape}", rank=least_rank, shape=shape
        )
    return shape[0], shape[1], math.prod(shape[2:])


def _update_running(running: Sequence[Tensor], statistics: Array, count: int, momentum: float) -> None:
    means, variances, _ = statistics.reshape(-1, shape_of(running[0])[0], 3).mean(0).T
    for target, measured in zip(running, (means, variances * (count / (count - 1)))):
        blended = momentum * measured + (1 - momentum) * array_of(target).astype(np.float64)
        ops.copy(target, from_array(Tensor, blended))


def _with_running_statistics(
    x: T,
    running: Sequence[Any],
    weight: Tensor | None,
    bias: Tensor | None,
    slices: Channels,
    momentum: float,
    eps: float,
) -> T:
    layout, momentum, eps = _channel_layout(x), as_real("momentum", momentum), as_real("eps", eps)
    _check_parameters(
        x, layout[1:2], running_mean=running[0], running_var=running[1], weight=weight, bias=bias
    )
    missing = sum(each is None for each in running)
    if missing == 1 or (missing and not slices.measures):
        raise ArgumentError(
            "running_mean and running_var must both be given, or in training mode both be None"
        )
    if tracked(*running):
        raise AutogradError("running statistics cannot require a gradient")
    if eps < 0:
        raise ArgumentError("eps must be non-negative, not {eps}", eps=eps)
    if not slices.measures:
        statistics = np.empty((layout[1], 3))
        statistics[:, 0], statistics[:, 1] = map(array_of, running)
        statistics[:, 2] = quiet().run(lambda: 1 / np.sqrt(statistics[:, 1] + eps))
        return _Normalisation(Channels(None, measures=False), layout, eps, statistics).apply(
            x, weight, bias, "batch_norm"
        )
    count = layout[2] * (layout[0] if slices.groups is None else 1)
    if count == 1:
        raise ShapeError(
            "expected more than 1 value per channel when training, but the shape is {shape}",
            shape=shape_of(x),
        )
    normalisation = _Normalisation(slices, layout, eps)
    result = normalisation.apply(x, weight, bias, "batch_norm" if slices.groups is None else "instance_norm")
    if not missing and 0 not in layout:
        quiet().run(_update_running, running, normalisation.statistics, count, momentum)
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
    slices = Channels(None, bool(training))
    return _with_running_statistics(x, (running_mean, running_var), weight, bias, slices, momentum, eps)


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
    slices = Channels(_channel_layout(x)[1], bool(use_input_stats))
    return _with_running_statistics(x, (running_mean, running_var), weight, bias, slices, momentum, eps)


def group_norm(
    x: T, groups: int, weight: Tensor | None = None, bias: Tensor | None = None, eps: float = 1e-5
) -> T:
    """Each of `groups` groups of a sample's channels standardised, then each channel scaled and shifted."""
    layout, groups = _channel_layout(x), as_int(groups)
    if groups < 1 or layout[1] % groups:
        raise ShapeError(
            "{channels} channels cannot be cut into {groups} groups", channels=layout[1], groups=groups
        )
    _check_parameters(x, layout[1:2], weight=weight, bias=bias)
    return _Normalisation(Channels(groups), layout, as_real("eps", eps)).apply(x, weight, bias, "group_norm")


def _by_rows(x: T, sizes: Sizes, weight: Tensor | None, bias: Tensor | None, centered: bool, eps: float) -> T:
    shape, sizes = array_of(x).shape, as_shape(sizes if isinstance(sizes, Sequence) else [sizes])
    if not sizes or shape[-len(sizes) :] != sizes:
        raise ShapeError(
            "normalized_shape {sizes} must be the last sizes of shape {shape}", sizes=sizes, shape=shape
        )
    _check_parameters(x, sizes, weight=weight, bias=bias)
    layout = math.prod(shape[: -len(sizes)]), math.prod(sizes), 1
    name = "layer_norm" if centered else "rms_norm"
    return _Normalisation(Rows(centered), layout, as_real("eps", eps)).apply(x, weight, bias, name)


def layer_norm(
    x: T, normalized_shape: Sizes, weight: Tensor | None = None, bias: Tensor | None = None, eps: float = 1e-5
) -> T:
    """`x` standardised over its last dimensions, then scaled and shifted by parameters of their shape."""
    return _by_rows(x, normalized_shape, weight, bias, True, eps)


def rms_norm(x: T, normalized_shape: Sizes, weight: Tensor | None = None, eps: float | None = None) -> T:
    """`x` over the root mean square of its last dimensions, times `weight`. `eps` defaults to one ulp."""
    check_floating(x)
    precision = float(np.finfo(dtypes.working(dtype_of(x))).eps)
    return _by_rows(x, normalized_shape, weight, None, False, precision if eps is None else eps)


@rounds_once
def local_response_norm(x: T, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0) -> T:
    """`x / (k + alpha * m) ** beta`, where m is the mean square over `size` neighbouring channels."""
    layout, (size,) = _channel_layout(x, 3), per_dimension("size", as_int(size), 1)
    if 0 in layout:
        return ops.clone(x)
    neighbours = Axis(layout[1], layout[1], size, padding=size // 2), None
    squares = ops.reshape(ops.square(x), layout)
    if dtype_of(x) == dtypes.int64:  # as in `avg_pool`, the mean is rounded towards zero
        sums = ops.trunc_divide(window_sums(squares, neighbours), size)
    else:
        check_floating(x)
        sums = window_sums(squares, neighbours, size)
    base = ops.add(ops.mul(ops.view(sums, shape_of(x)), as_real("alpha", alpha)), as_real("k", k))
    return ops.div(x, ops.pow(base, as_real("beta", beta)))
