"""Max, average and power pooling in one to three spatial dimensions, and the reverse of max pooling.

`rank` counts the spatial dimensions. Before them come the channels, and perhaps a batch. An index is
a position in one channel's flattened spatial dimensions.
"""

import math
from collections.abc import Sequence
from functools import lru_cache, reduce

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record, tracked
from ..checks import as_int, as_shape
from ..dtypes import DType
from ..errors import ArgumentError, DTypeError, ShapeError
from ..kernels import pooling as loops
from ..kernels.pointwise import as_contiguous
from ..kernels.resampling import averages
from ..kernels.windows import Axes, Axis
from ..ops.precision import rounds_once
from ..storage import Array, Shape, allocate
from ..tensor import T, Tensor, array_of, dtype_of, result_like, shape_of
from .geometry import (
    Sizes,
    as_real,
    check_floating,
    check_result_fits,
    per_dimension,
    sliding_windows,
    spatial_shape,
    window_counts,
)
from .resampling import AxisMap, resample

OutputSizes = int | Sequence[int | None] | None
"""Like `Sizes`, but None keeps the input's size."""


def _stride(stride: Sizes | None, kernel: Shape) -> Sizes:
    return kernel if stride is None or (isinstance(stride, Sequence) and not stride) else stride


def _windows(
    rank: int,
    x: Tensor,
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


@lru_cache(maxsize=64)
def _sliding_spans(axis: Axis) -> loops.Spans:
    origins = _origins(axis)
    first_tap = np.maximum(-(origins // axis.dilation), 0)
    stop_tap = np.minimum(-((origins - axis.size) // axis.dilation), axis.taps)
    return loops.spans_of(origins + first_tap * axis.dilation, stop_tap - first_tap, axis.dilation)


def _adaptive_ranges(size: int, count: int) -> tuple[Array, Array]:
    edges = np.arange(count + 1) * size
    return edges[:-1] // count, -(-edges[1:] // count)


def _adaptive_sizes(rank: int, x: Tensor, output_size: OutputSizes) -> tuple[Shape, Shape]:
    shape = spatial_shape(x, rank, may_lack_channels=True)
    given = output_size if isinstance(output_size, Sequence) else [output_size] * rank
    if len(given) != rank:
        raise ArgumentError(
            "output_size must have {rank} elements, not {given}", rank=rank, given=tuple(given)
        )
    if 0 in shape:
        raise ShapeError(
            "the spatial dimensions cannot be empty, but the shape is {shape}", shape=shape_of(x)
        )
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


def _routed(gradient: Tensor, indices: Tensor, shape: Shape, rank: int) -> Tensor:
    array = array_of(gradient)
    out, rows = allocate(shape, dtypes.working(array.dtype)), _by_channel(array.shape, rank)
    values, places = (
        as_contiguous(array, out.dtype).reshape(rows),
        as_contiguous(array_of(indices)).reshape(rows),
    )
    loops.route(values, places, out.reshape(_by_channel(shape, rank)))
    result = result_like(gradient, as_contiguous(out, array.dtype))
    return record(result, "max_pool's gradient", (gradient, _picked, indices, rank))


def _maxima(x: T, spans: Sequence[loops.Spans], last: Axis | None, wants_indices: bool) -> tuple[T, T]:
    """The maxima and their indices. Without `wants_indices`, the second result is not to be used."""
    array, rank = array_of(x), len(spans)
    if array.dtype.kind in "bc":
        raise DTypeError("cannot take maxima of {dtype} values", dtype=array.dtype)
    out = allocate(
        (*array.shape[:-rank], *[each.table.shape[1] for each in spans]), dtypes.working(array.dtype)
    )
    places = allocate(out.shape, dtypes.int64) if wants_indices or tracked(x) else None
    if out.size:
        loops.max_pool(as_contiguous(array, out.dtype), out, places, spans, last)
    result = result_like(x, as_contiguous(out, array.dtype))
    if places is None:
        return result, result
    indices = result_like(x, places)
    return record(result, "max_pool", (x, _routed, indices, array.shape, rank)), indices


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
    axes = _windows(rank, x, kernel_size, stride, padding, dilation, ceil_mode)
    return _maxima(x, [_sliding_spans(axis) for axis in axes], axes[-1], wants_indices=False)[0]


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
    axes = _windows(rank, x, kernel_size, stride, padding, dilation, ceil_mode)
    return _maxima(x, [_sliding_spans(axis) for axis in axes], axes[-1], wants_indices=True)


def adaptive_max_pool(rank: int, x: T, output_size: OutputSizes) -> tuple[T, T]:
    """The maxima of `output_size` nearly equal windows that cover the input, and their indices."""
    ranges = map(_adaptive_ranges, *_adaptive_sizes(rank, x, output_size))
    return _maxima(
        x, [loops.spans_of(first, stop - first) for first, stop in ranges], None, wants_indices=True
    )


def _covered(axis: Axis, count_include_pad: bool) -> tuple[Array, Array, Array]:
    """Each window's range of the input, and how many elements its average is over."""
    origins = _origins(axis)
    first, stop = np.maximum(origins, 0), np.minimum(origins + axis.taps, axis.size)
    padded = np.minimum(origins + axis.taps, axis.size + axis.padding) - origins
    return first, stop, padded if count_include_pad else stop - first


@lru_cache(maxsize=64)
def _sliding_average(axis: Axis, count_include_pad: bool, divisor: int | None, dtype: DType) -> AxisMap:
    first, stop, counts = _covered(axis, count_include_pad)
    return averages(
        axis.size, first, stop, counts if divisor is None else np.full(len(first), divisor), dtype
    )


def window_sums(x: T, axes: Sequence[Axis | None], divisor: int = 1) -> T:
    """The sums of windows along the last dimensions, over `divisor`. None skips any but the first."""
    working, divisors = dtypes.working(dtype_of(x)), [divisor] + [1] * (len(axes) - 1)
    maps = [axis and _sliding_average(axis, True, each, working) for axis, each in zip(axes, divisors)]
    return resample(x, maps, "avg_pool")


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
    axes = _windows(rank, x, kernel_size, stride, padding, 1, ceil_mode)
    divisor = None if divisor_override is None else as_int(dtypes.as_number(divisor_override))
    if divisor == 0:
        raise ArgumentError("divisor_override must not be zero")
    if dtype_of(x) == dtypes.int64:
        counts = reduce(np.multiply.outer, [_covered(axis, count_include_pad)[2] for axis in axes])
        return ops.trunc_divide(window_sums(x, axes), divisor or result_like(x, counts))
    check_floating(x)
    if divisor is not None:
        return window_sums(x, axes, divisor)
    working = dtypes.working(dtype_of(x))
    return resample(
        x, [_sliding_average(axis, bool(count_include_pad), None, working) for axis in axes], "avg_pool"
    )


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


@lru_cache(maxsize=64)
def _adaptive_average(size: int, count: int, dtype: DType) -> AxisMap:
    first, stop = _adaptive_ranges(size, count)
    return None if size == count else averages(size, first, stop, stop - first, dtype)


def adaptive_avg_pool(rank: int, x: T, output_size: OutputSizes) -> T:
    """The means of `output_size` nearly equal windows that cover the input."""
    shape, sizes = _adaptive_sizes(rank, x, output_size)
    check_floating(x)
    if set(sizes) == {1}:
        return ops.mean(x, range(-rank, 0), keepdim=True)
    working = dtypes.working(dtype_of(x))
    return resample(x, [_adaptive_average(*each, working) for each in zip(shape, sizes)], "adaptive_avg_pool")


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
    shape, kernel = spatial_shape(x, rank), per_dimension("kernel_size", kernel_size, rank)
    strides = per_dimension("stride", _stride(stride, kernel), rank)
    paddings = per_dimension("padding", padding, rank, 0)
    usual = tuple(
        [
            (n - 1) * step + taps - 2 * margin
            for n, step, taps, margin in zip(shape, strides, kernel, paddings)
        ]
    )
    sizes = usual if output_size is None else as_shape(output_size)
    sizes = sizes[2:] if len(sizes) == rank + 2 else sizes
    if len(sizes) != rank or any(abs(size - n) >= step for size, n, step in zip(sizes, usual, strides)):
        raise ShapeError(
            "output_size must be less than a stride of {stride} away from {usual}, not {given}",
            stride=strides,
            usual=usual,
            given=sizes,
        )
    return scatter_maxima(x, indices, sizes)


def scatter_maxima(x: T, indices: Tensor, sizes: Shape) -> T:
    """Zeros of these spatial sizes, with each channel of `x` at its flat `indices`."""
    rank = len(spatial_shape(x, len(sizes)))
    if array_of(indices).dtype != dtypes.int64:
        raise DTypeError("indices must be int64, not {dtype}", dtype=dtype_of(indices))
    if shape_of(indices) != shape_of(x):
        raise ShapeError(
            "indices must have shape {shape}, not {given}", shape=shape_of(x), given=shape_of(indices)
        )
    zeros = ops.zeros(x._dialect, (*shape_of(x)[:-rank], *sizes), dtype_of(x))
    filled = ops.scatter(ops.flatten(zeros, -rank), -1, ops.flatten(indices, -rank), ops.flatten(x, -rank))
    return ops.view(filled, shape_of(zeros))
