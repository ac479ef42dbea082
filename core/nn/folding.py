"""Moving values between space and channels: windows as columns and back, and the shuffles."""

import math
from collections.abc import Callable
from typing import Any

from .. import dtypes, ops
from ..autograd.graph import record
from ..checks import as_int
from ..errors import ArgumentError, ShapeError
from ..kernels.folding import window_mover
from ..kernels.pointwise import SMALL, as_contiguous, copy
from ..kernels.windows import Axes
from ..planning import Layout, planned, result_layout
from ..storage import Shape, allocate, check_shape
from ..tensor import T, layout_of, result_like
from .geometry import Sizes, as_key, per_dimension, sliding_windows, spatial_shape, window_counts

_INVERSES = {"pixel_shuffle": "pixel_unshuffle", "pixel_unshuffle": "pixel_shuffle"}


def _mover(given: Layout, axes: Axes, folds: bool) -> Callable[[Any], Any]:
    dtype, taps = given.dtype, axes[0].taps * axes[1].taps
    if dtypes.is_complex(dtype):
        return lambda x: ops.complex_from_parts(
            *[_moved(each, axes, folds) for each in (ops.real(x), ops.imag(x))]
        )
    if folds:
        leading, own = (*given.shape[:-2], given.shape[-2] // taps), dtypes.working(dtype)
        shape = (*leading, axes[0].size, axes[1].size)
    else:
        leading, own = given.shape[:-2], dtype
        shape = (*leading[:-1], leading[-1] * taps, math.prod(window_counts(axes)))
    layout, zeroed = result_layout(shape, dtype), folds or any(axis.padding for axis in axes)
    launch = window_mover(folds, math.prod(leading), axes, (own, dtype))

    def apply(x: Any) -> Any:
        array, out = as_contiguous(x._array), allocate(shape, own, zeroed)
        launch(*((out, array) if folds else (array, out)))
        result = result_like(x, as_contiguous(out, dtype), layout)
        return record(result, "fold" if folds else "unfold", (x, _moved, axes, not folds))

    return apply


_movers = planned(_mover)


def _moved(x: T, axes: Axes, folds: bool) -> T:
    return _movers[layout_of(x), axes, folds](x)


@planned
def _unfolding(x: Layout, kernel_size: Sizes, *spacing: Any) -> Callable[[Any], Any]:
    kernel = per_dimension("kernel_size", kernel_size, 2)
    return _mover(x, sliding_windows(spatial_shape(x, 2), kernel, *spacing), folds=False)


def unfold(x: T, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1) -> T:
    """The windows of ([batch,] channels, height, width) as columns: ([batch,] channels * taps, windows)."""
    return _unfolding[layout_of(x), as_key(kernel_size), as_key(stride), as_key(padding), as_key(dilation)](x)


@planned
def _folding(x: Layout, output_size: Sizes, kernel_size: Sizes, *spacing: Any) -> Callable[[Any], Any]:
    (columns,), kernel = spatial_shape(x, 1), per_dimension("kernel_size", kernel_size, 2)
    axes = sliding_windows(per_dimension("output_size", output_size, 2), kernel, *spacing)
    if x.shape[-2] % math.prod(kernel) or columns != math.prod(window_counts(axes)):
        raise ShapeError(
            "expected a multiple of {taps} rows and a column for each of {counts} windows, "
            "but the shape is {shape}",
            taps=math.prod(kernel),
            counts=window_counts(axes),
            shape=x.shape,
        )
    return _mover(x, axes, folds=True)


def fold(
    x: T, output_size: Sizes, kernel_size: Sizes, dilation: Sizes = 1, padding: Sizes = 0, stride: Sizes = 1
) -> T:
    """The transpose of `unfold`: each column is added to its window of an image of `output_size`."""
    return _folding[layout_of(x), *map(as_key, (output_size, kernel_size, stride, padding, dilation))](x)


def _quotient(size: int, divisor: int) -> int:
    if size % divisor:
        raise ShapeError("size {size} is not divisible by {divisor}", size=size, divisor=divisor)
    return size // divisor


@planned
def _shuffling(name: str, x: Layout, factor: int) -> tuple[Shape, Shape, Shape, Layout]:
    """The input's shape cut into parts, their new order, their sizes in that order, and the result."""
    if x.ndim < 3:
        raise ShapeError("expected at least 3 dimensions, but the shape is {shape}", shape=x.shape)
    if factor < 1:
        raise ArgumentError("the factor must be positive, not {factor}", factor=factor)
    *batch, depth, height, width = shape = x.shape
    if name == "pixel_shuffle":
        channels, order = _quotient(depth, factor**2), (0, 3, 1, 4, 2)
        parts = (math.prod(batch) * channels, factor, factor, height, width)
        shape = (*batch, channels, height * factor, width * factor)
    elif name == "pixel_unshuffle":
        rows, columns, order = _quotient(height, factor), _quotient(width, factor), (0, 2, 4, 1, 3)
        parts = (math.prod(batch) * depth, rows, factor, columns, factor)
        shape = (*batch, depth * factor**2, rows, columns)
    else:
        parts, order = (shape[0], factor, _quotient(shape[1], factor), math.prod(shape[2:])), (0, 2, 1, 3)
    check_shape(parts)
    return parts, order, tuple([parts[dim] for dim in order]), result_layout(shape, x.dtype)


def _shuffled(x: T, name: str, factor: int) -> T:
    parts, order, moved, layout = _shuffling[name, layout_of(x), factor]
    target, source = (out := layout.new()).reshape(moved), x._array.reshape(parts).transpose(order)
    if name == "channel_shuffle" or factor > 4 or layout.size < SMALL:
        copy(target, source)
    else:  # one phase at a time, or the innermost loop would be only `factor` long
        for phase in range(factor):
            place = (*[slice(None)] * (4 if name == "pixel_shuffle" else 2), phase)
            copy(target[place], source[place])
    result = result_like(x, out, layout)
    if x._node is None:
        return result
    inverse = (name, parts[2] or 1) if name == "channel_shuffle" else (_INVERSES[name], factor)
    return record(result, name, (x, _shuffled, *inverse))


def pixel_shuffle(x: T, factor: int) -> T:
    """(..., channels * factor**2, height, width) as (..., channels, height * factor, width * factor)."""
    return _shuffled(x, "pixel_shuffle", as_int(factor))


def pixel_unshuffle(x: T, factor: int) -> T:
    """The inverse of `pixel_shuffle`."""
    return _shuffled(x, "pixel_unshuffle", as_int(factor))


def channel_shuffle(x: T, groups: int) -> T:
    """(batch, channels, ...) with the channels taken from `groups` equal groups in turn."""
    return _shuffled(x, "channel_shuffle", as_int(groups))
