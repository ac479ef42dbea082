"""Max, average and power pooling in one to three spatial dimensions, and the reverse of max pooling.

`rank` counts the spatial dimensions. Before them come the channels, and perhaps a batch. An index is
a position in one channel's flattened spatial dimensions.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial, reduce
from typing import Any, TypeAlias

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import is_grad_enabled, record
from ..checks import as_int, as_shape, check_floating
from ..dtypes import DType
from ..errors import ArgumentError, DTypeError, ShapeError
from ..kernels import pooling as loops
from ..kernels.pointwise import as_contiguous
from ..kernels.resampling import averages
from ..kernels.windows import Axes, Axis
from ..ops.precision import rounds_once
from ..planning import Layout, held, planned, result_layout
from ..storage import Array, Shape
from ..tensor import T, Tensor, dtype_of, layout_of, result_like, shape_of
from .geometry import (
    Sizes,
    as_key,
    as_real,
    check_result_fits,
    per_dimension,
    sliding_windows,
    spatial_shape,
    window_counts,
)
from .resampling import AxisMap, resample, resampler

_Plan: TypeAlias = Callable[[Any], Any]

_NO_INDICES = np.empty(0, dtypes.int64)

OutputSizes = int | Sequence[int | None] | None
"""Like `Sizes`, but None keeps the input's size."""


def _stride(stride: Sizes | None, kernel: Shape) -> Sizes:
    return kernel if stride is None or (isinstance(stride, Sequence) and not stride) else stride


def _windows(
    rank: int,
    x: Layout,
    kernel_size: Sizes,
    stride: Sizes | None,
    padding: Sizes,
    dilation: Sizes,
    ceil_mode: bool,
) -> Axes:
    shape, kernel = spatial_shape(x, rank), per_dimension("kernel_size", kernel_size, rank)
    axes = sliding_windows(shape, kernel, _stride(stride, kernel), padding, dilation, ceil_mode)
    if any(axis.padding > axis.taps // 2 for axis in axes):
        raise ArgumentError(
            "padding should be at most half of the kernel size {kernel}, not {padding}",
            kernel=kernel,
            padding=padding,
        )
    check_result_fits(x, window_counts(axes))
    return axes


def _origins(axis: Axis) -> Array:
    return np.arange(axis.windows) * axis.stride - axis.padding


def _sliding_spans(axis: Axis) -> loops.Spans:
    origins = _origins(axis)
    first_tap = np.maximum(-(origins // axis.dilation), 0)
    stop_tap = np.minimum(-((origins - axis.size) // axis.dilation), axis.taps)
    return loops.spans_of(origins + first_tap * axis.dilation, stop_tap - first_tap, axis.dilation)


def _adaptive_ranges(size: int, count: int) -> tuple[Array, Array]:
    edges = np.arange(count + 1) * size
    return edges[:-1] // count, -(-edges[1:] // count)


def _output_key(sizes: Any) -> Any:
    if type(sizes) is not int and isinstance(sizes, (tuple, list, Sequence)):
        return tuple([each if each is None or type(each) is int else as_int(each) for each in sizes])
    return as_key(sizes)


def _adaptive_sizes(rank: int, x: Layout, output_size: OutputSizes) -> tuple[Shape, Shape]:
    shape = spatial_shape(x, rank, may_lack_channels=True)
    given = output_size if isinstance(output_size, Sequence) else [output_size] * rank
    if len(given) != rank:
        raise ArgumentError(
            "output_size must have {rank} elements, not {given}", rank=rank, given=tuple(given)
        )
    if 0 in shape:
        raise ShapeError("the spatial dimensions cannot be empty, but the shape is {shape}", shape=x.shape)
    sizes = per_dimension(
        "output_size", [old if new is None else new for old, new in zip(shape, given)], rank, 0
    )
    check_result_fits(x, sizes)
    return shape, sizes


def _by_channel(shape: Shape, rank: int) -> Shape:
    return math.prod(shape[:-rank]), math.prod(shape[-rank:])


def _picked(x: Tensor, indices: Tensor, rank: int) -> Tensor:
    flat = ops.reshape(indices, _by_channel(shape_of(indices), rank))
    values = ops.gather(ops.reshape(x, _by_channel(shape_of(x), rank)), 1, ops.clamp(flat, 0))
    return ops.reshape(ops.masked_fill(values, ops.eq(flat, loops.NO_INDEX), 0), shape_of(indices))


@planned
def _routing(gradient: Layout, shape: Shape, rank: int) -> tuple[Layout, Callable[..., object]]:
    out = result_layout(shape, dtypes.working(gradient.dtype))
    (planes, count), size = _by_channel(gradient.shape, rank), math.prod(shape[-rank:])
    return out, partial(
        loops.route[gradient.dtype, dtypes.int64, out.dtype], planes, 4 * count + size, count, size
    )


def max_pool_gradient(gradient: T, indices: Tensor, shape: Shape, rank: int) -> T:
    """The gradient of an input of this shape, given that of the maxima and their indices."""
    layout, route = _routing[layout_of(gradient), shape, rank]
    route(as_contiguous(gradient._array), as_contiguous(indices._array), out := layout.new())
    result = result_like(gradient, as_contiguous(out, dtype_of(gradient)))
    return record(result, "max_pool's gradient", (gradient, _picked, indices, rank))


def _maxima(given: Layout, spans: Sequence[loops.Spans], last: Axis | None, wants_indices: bool) -> _Plan:
    """A plan that gives the maxima, and with `wants_indices` their indices too."""
    if given.dtype.kind in "bc":
        raise DTypeError("cannot take maxima of {dtype} values", dtype=given.dtype)
    rank, launch = len(spans), loops.max_pooler(given.shape, given.dtype, spans, last, wants_indices)
    shape = (*given.shape[:-rank], *[each.table.shape[1] for each in spans])
    values, places = result_layout(shape, given.dtype), result_layout(shape, dtypes.int64)

    def alone(x: Tensor) -> Tensor:
        launch(as_contiguous(x._array), out := values.new(), _NO_INDICES)
        return result_like(x, out, values)

    def with_indices(x: Tensor) -> tuple[Tensor, Tensor]:
        launch(as_contiguous(x._array), out := values.new(), found := places.new())
        result, indices = result_like(x, out, values), result_like(x, found, places)
        if x._node is not None:
            record(result, "max_pool", (x, max_pool_gradient, indices, given.shape, rank))
        return result, indices

    return with_indices if wants_indices else alone


@planned
def _max_pooling(wants_indices: bool, rank: int, x: Layout, *windows: Any) -> _Plan:
    axes = _windows(rank, x, *windows)
    return _maxima(x, [_sliding_spans(axis) for axis in axes], axes[-1], wants_indices)


def max_pool(
    rank: int,
    x: T,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Sizes = 0,
    dilation: Sizes = 1,
    ceil_mode: bool = False,
) -> T:
    """The maximum of each window. The stride is the kernel size unless given, and padding never wins."""
    layout, is_tracked = layout_of(x), x._node is not None and is_grad_enabled()
    windows = as_key(kernel_size), as_key(stride), as_key(padding), as_key(dilation), bool(ceil_mode)
    pooled = _max_pooling[is_tracked, rank, layout, *windows](x)
    return pooled[0] if is_tracked else pooled


def max_pool_with_indices(
    rank: int,
    x: T,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Sizes = 0,
    dilation: Sizes = 1,
    ceil_mode: bool = False,
) -> tuple[T, T]:
    """`max_pool`, and the index of each maximum: -1 for a dilated window that meets only padding."""
    windows = as_key(kernel_size), as_key(stride), as_key(padding), as_key(dilation), bool(ceil_mode)
    return _max_pooling[True, rank, layout_of(x), *windows](x)


@planned
def _adaptive_max_pooling(rank: int, x: Layout, output_size: OutputSizes) -> _Plan:
    ranges = map(_adaptive_ranges, *_adaptive_sizes(rank, x, output_size))
    return _maxima(
        x, [loops.spans_of(first, stop - first) for first, stop in ranges], None, wants_indices=True
    )


def adaptive_max_pool(rank: int, x: T, output_size: OutputSizes) -> tuple[T, T]:
    """The maxima of `output_size` nearly equal windows that cover the input, and their indices."""
    return _adaptive_max_pooling[rank, layout_of(x), _output_key(output_size)](x)


def _covered(axis: Axis, count_include_pad: bool) -> tuple[Array, Array, Array]:
    """Each window's range of the input, and how many elements its average is over."""
    origins = _origins(axis)
    first, stop = np.maximum(origins, 0), np.minimum(origins + axis.taps, axis.size)
    padded = np.minimum(origins + axis.taps, axis.size + axis.padding) - origins
    return first, stop, padded if count_include_pad else stop - first


@planned
def _sliding_average(axis: Axis, count_include_pad: bool, divisor: int | None, dtype: DType) -> AxisMap:
    first, stop, counts = _covered(axis, count_include_pad)
    return averages(
        axis.size, first, stop, counts if divisor is None else np.full(len(first), divisor), dtype
    )


def _summing_maps(axes: Sequence[Axis | None], divisor: int, dtype: DType) -> list[AxisMap]:
    working, divisors = dtypes.working(dtype), [divisor] + [1] * (len(axes) - 1)
    return [axis and _sliding_average[axis, True, each, working] for axis, each in zip(axes, divisors)]


def window_sums(x: T, axes: Sequence[Axis | None], divisor: int = 1) -> T:
    """The sums of windows along the last dimensions, over `divisor`. None skips any but the first."""
    return resample(x, _summing_maps(axes, divisor, dtype_of(x)), "avg_pool")


@planned
def _averaging(rank: int, x: Layout, count_include_pad: bool, divisor: int | None, *windows: Any) -> _Plan:
    axes = _windows(rank, x, *windows)
    if divisor == 0:
        raise ArgumentError("divisor_override must not be zero")
    if x.dtype == dtypes.int64:
        counts = held(reduce(np.multiply.outer, [_covered(axis, count_include_pad)[2] for axis in axes]))
        return lambda x: ops.trunc_divide(window_sums(x, axes), divisor or result_like(x, counts))
    check_floating(x.dtype)
    if divisor is not None:
        return resampler(x, _summing_maps(axes, divisor, x.dtype), "avg_pool")
    maps = [_sliding_average[axis, count_include_pad, None, dtypes.working(x.dtype)] for axis in axes]
    return resampler(x, maps, "avg_pool")


def avg_pool(
    rank: int,
    x: T,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Sizes = 0,
    ceil_mode: bool = False,
    count_include_pad: bool = True,
    divisor_override: int | None = None,
) -> T:
    """The mean of each window, or its sum over `divisor_override`. int64 results are rounded towards zero."""
    divisor = None if divisor_override is None else as_int(dtypes.as_number(divisor_override))
    windows = as_key(kernel_size), as_key(stride), as_key(padding), 1, bool(ceil_mode)
    return _averaging[rank, layout_of(x), bool(count_include_pad), divisor, *windows](x)


@rounds_once
def lp_pool(
    rank: int,
    x: T,
    norm_type: float,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    ceil_mode: bool = False,
) -> T:
    """`sum(x ** p) ** (1 / p)` over each window. One that overhangs is scaled up to a whole window's size."""
    power = as_real("norm_type", norm_type)
    if power == 0:
        raise ArgumentError("norm_type must not be zero")
    if math.isinf(power):
        sign = 1 if power > 0 else -1
        return ops.mul(max_pool(rank, ops.mul(ops.abs(x), sign), kernel_size, stride, 0, 1, ceil_mode), sign)
    means = avg_pool(rank, ops.pow(x, norm_type), kernel_size, stride, 0, ceil_mode)
    sums = ops.mul(means, math.prod(per_dimension("kernel_size", kernel_size, rank)))
    # The root has no finite slope at 0. The mask makes the gradient 0 there.
    return ops.pow(ops.masked_fill(sums, ops.eq(sums, 0), 0), 1 / power)


@planned
def _adaptive_average(size: int, count: int, dtype: DType) -> AxisMap:
    first, stop = _adaptive_ranges(size, count)
    return None if size == count else averages(size, first, stop, stop - first, dtype)


@planned
def _adaptive_averaging(rank: int, x: Layout, output_size: OutputSizes) -> _Plan:
    shape, sizes = _adaptive_sizes(rank, x, output_size)
    check_floating(x.dtype)
    if set(sizes) == {1}:
        dims = tuple(range(-rank, 0))
        return lambda x: ops.mean(x, dims, keepdim=True)
    maps = [_adaptive_average[*each, dtypes.working(x.dtype)] for each in zip(shape, sizes)]
    return resampler(x, maps, "adaptive_avg_pool")


def adaptive_avg_pool(rank: int, x: T, output_size: OutputSizes) -> T:
    """The means of `output_size` nearly equal windows that cover the input."""
    return _adaptive_averaging[rank, layout_of(x), _output_key(output_size)](x)


@planned
def _unpooled_sizes(
    rank: int, x: Layout, kernel_size: Sizes, stride: Sizes | None, padding: Sizes, output_size: Shape | None
) -> Shape:
    shape, kernel = spatial_shape(x, rank), per_dimension("kernel_size", kernel_size, rank)
    strides = per_dimension("stride", _stride(stride, kernel), rank)
    steps = zip(shape, strides, kernel, per_dimension("padding", padding, rank, 0))
    usual = tuple([(n - 1) * step + taps - 2 * margin for n, step, taps, margin in steps])
    sizes = usual if output_size is None else output_size
    sizes = sizes[2:] if len(sizes) == rank + 2 else sizes
    if len(sizes) != rank or any(abs(size - n) >= step for size, n, step in zip(sizes, usual, strides)):
        raise ShapeError(
            "output_size must be less than a stride of {stride} away from {usual}, not {given}",
            stride=strides,
            usual=usual,
            given=sizes,
        )
    return sizes


def max_unpool(
    rank: int,
    x: T,
    indices: Tensor,
    kernel_size: Sizes,
    stride: Sizes | None = None,
    padding: Sizes = 0,
    output_size: Sequence[int] | None = None,
) -> T:
    """Zeros in the shape that was pooled, with `x` at `indices`. `output_size` settles which shape."""
    windows, given = (
        (as_key(kernel_size), as_key(stride), as_key(padding)),
        None if output_size is None else as_shape(output_size),
    )
    return scatter_maxima(x, indices, _unpooled_sizes[rank, layout_of(x), *windows, given])


@planned
def _unpooling(x: Layout, indices: Layout, sizes: Shape) -> tuple[Shape, Shape, Shape]:
    rank = len(spatial_shape(x, len(sizes)))
    if indices.dtype != dtypes.int64:
        raise DTypeError("indices must be int64, not {dtype}", dtype=indices.dtype)
    if indices.shape != x.shape:
        raise ShapeError("indices must have shape {shape}, not {given}", shape=x.shape, given=indices.shape)
    shape = result_layout((*x.shape[:-rank], *sizes), x.dtype).shape
    return _by_channel(x.shape, rank), _by_channel(shape, rank), shape


def scatter_maxima(x: T, indices: Tensor, sizes: Shape) -> T:
    """Zeros of these spatial sizes, with each channel of `x` at its flat `indices`."""
    rows, planes, shape = _unpooling[layout_of(x), layout_of(indices), sizes]
    zeros = ops.zeros(x._dialect, planes, dtype_of(x))
    return ops.view(ops.scatter(zeros, 1, ops.reshape(indices, rows), ops.reshape(x, rows)), shape)
