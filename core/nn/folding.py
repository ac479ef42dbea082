"""Moving values between space and channels: windows as columns and back, and the shuffles."""

import math

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..checks import as_int, quiet
from ..errors import ArgumentError, ShapeError
from ..kernels.pointwise import as_contiguous, copy
from ..kernels.windows import Axes, Axis
from ..storage import Shape, allocate
from ..tensor import T, Tensor, array_of, result_like
from .geometry import Sizes, per_dimension, sliding_windows, spatial_shape, window_counts


def _meetings(axis: Axis) -> list[tuple[int, slice, slice]]:
    """Each tap that falls inside the input, with the windows in which it does and the elements it meets."""
    meetings = []
    for tap in range(axis.taps):
        offset = tap * axis.dilation - axis.padding
        first, stop = (
            max(-(offset // axis.stride), 0),
            min(-((offset - axis.size) // axis.stride), axis.windows),
        )
        if first < stop:
            elements = slice(offset + first * axis.stride, offset + (stop - 1) * axis.stride + 1, axis.stride)
            meetings.append((tap, slice(first, stop), elements))
    return meetings


def _places(axes: Axes) -> list[tuple[tuple, tuple]]:
    """For each tap, an index into (..., *kernel, *windows) and the matching one into (..., *sizes)."""
    across = _meetings(axes[1])
    return [
        ((..., i, j, rows, columns), (..., ys, xs))
        for i, rows, ys in _meetings(axes[0])
        for j, columns, xs in across
    ]


def _unfolded(x: T, axes: Axes) -> T:
    array, kernel, counts = array_of(x), [axis.taps for axis in axes], window_counts(axes)
    *batch, channels = array.shape[:-2]
    out = allocate(
        (*batch, channels, *kernel, *counts), array.dtype, zeroed=any(axis.padding for axis in axes)
    )
    for windows, elements in _places(axes) if out.size else ():
        copy(out[windows], array[elements])
    out = out.reshape(*batch, channels * math.prod(kernel), math.prod(counts))
    return record(result_like(x, out), "unfold", (x, _folded, axes))


def _folded(x: T, axes: Axes) -> T:
    array, kernel = array_of(x), [axis.taps for axis in axes]
    leading = (*array.shape[:-2], array.shape[-2] // math.prod(kernel))
    columns = array.reshape(*leading, *kernel, *window_counts(axes))
    out = allocate((*leading, *[axis.size for axis in axes]), dtypes.working(array.dtype), zeroed=True)
    for windows, elements in _places(axes) if out.size else ():
        quiet().run(np.add, out[elements], columns[windows], out[elements])
    return record(result_like(x, as_contiguous(out, array.dtype)), "fold", (x, _unfolded, axes))


def unfold(x: T, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1) -> T:
    """The windows of ([batch,] channels, height, width) as columns: ([batch,] channels * taps, windows)."""
    kernel = per_dimension("kernel_size", kernel_size, 2)
    return _unfolded(x, sliding_windows(spatial_shape(x, 2), kernel, stride, padding, dilation))


def fold(
    x: T, output_size: Sizes, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1
) -> T:
    """The transpose of `unfold`: each column is added to its window of an image of `output_size`."""
    (columns,), kernel = spatial_shape(x, 1), per_dimension("kernel_size", kernel_size, 2)
    axes = sliding_windows(per_dimension("output_size", output_size, 2), kernel, stride, padding, dilation)
    if x._array.shape[-2] % math.prod(kernel) or columns != math.prod(window_counts(axes)):
        raise ShapeError(
            "expected a multiple of {taps} rows and a column for each of {counts} windows, "
            "but the shape is {shape}",
            taps=math.prod(kernel),
            counts=window_counts(axes),
            shape=x._array.shape,
        )
    return _folded(x, axes)


def _checked_factor(x: Tensor, factor: int) -> tuple[Shape, int]:
    shape, factor = array_of(x).shape, as_int(factor)
    if len(shape) < 3:
        raise ShapeError("expected at least 3 dimensions, but the shape is {shape}", shape=shape)
    if factor < 1:
        raise ArgumentError("the factor must be positive, not {factor}", factor=factor)
    return shape, factor


def _quotient(size: int, divisor: int) -> int:
    if size % divisor:
        raise ShapeError("size {size} is not divisible by {divisor}", size=size, divisor=divisor)
    return size // divisor


def _rearranged(x: T, parts: Shape, order: Shape, shape: Shape) -> T:
    return ops.view(ops.clone(ops.permute(ops.reshape(x, parts), order)), shape)


def pixel_shuffle(x: T, factor: int) -> T:
    """(..., channels * factor**2, height, width) as (..., channels, height * factor, width * factor)."""
    (*batch, depth, height, width), factor = _checked_factor(x, factor)
    channels = _quotient(depth, factor**2)
    parts = (math.prod(batch) * channels, factor, factor, height, width)
    return _rearranged(x, parts, (0, 3, 1, 4, 2), (*batch, channels, height * factor, width * factor))


def pixel_unshuffle(x: T, factor: int) -> T:
    """The inverse of `pixel_shuffle`."""
    (*batch, channels, height, width), factor = _checked_factor(x, factor)
    rows, columns = _quotient(height, factor), _quotient(width, factor)
    parts = (math.prod(batch) * channels, rows, factor, columns, factor)
    return _rearranged(x, parts, (0, 2, 4, 1, 3), (*batch, channels * factor**2, rows, columns))


def channel_shuffle(x: T, groups: int) -> T:
    """(batch, channels, ...) with the channels taken from `groups` equal groups in turn."""
    shape, groups = _checked_factor(x, groups)
    return _rearranged(
        x, (shape[0], groups, _quotient(shape[1], groups), math.prod(shape[2:])), (0, 2, 1, 3), shape
    )
