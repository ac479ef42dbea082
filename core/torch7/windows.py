"""The convolutions and poolings that only Torch7 has. Images are ([batch,] channels, height, width)."""

import math

import numpy as np

from .. import dtypes, ops
from ..checks import check_indices, require_rank
from ..errors import ShapeError
from ..nn.convolution import convolve, convolve_transposed
from ..nn.folding import unfold
from ..nn.geometry import Sizes
from ..nn.linear import linear
from ..nn.pooling import avg_pool
from ..storage import Array, Shape
from ..tensor import T, Tensor, array_of, count_of, dtype_of, from_array, rank_of, shape_of


def subsample(x: T, weight: T, bias: T, kernel: Shape, stride: Sizes) -> T:
    """The sum of each window, scaled and shifted by its channel's weight and bias."""
    sums = avg_pool(2, x, kernel, stride, divisor_override=1)
    if shape_of(x)[-3] != count_of(weight):
        raise ShapeError(
            "expected {count} planes, but the size is {shape}", count=count_of(weight), shape=shape_of(x)
        )
    return ops.add(ops.mul(sums, ops.reshape(weight, (-1, 1, 1))), ops.reshape(bias, (-1, 1, 1)))


def convolve_connected(
    x: T, weight: T, bias: T, connections: Tensor, stride: Sizes, transposed: bool = False
) -> T:
    """A convolution with one kernel for each row of `connections`: an input and an output channel."""
    inputs, outputs = require_rank(x, "the input", 3, 4)[-3], count_of(bias)
    sources, targets = array_of(connections).astype(np.int64).T
    check_indices(sources, rank_of(x) - 3, inputs)
    kernel = shape_of(weight)[1:]
    blank = ops.zeros(x._dialect, (outputs * inputs, *kernel), dtype_of(weight))
    dense = ops.index_add(blank, 0, from_array(Tensor, targets * inputs + sources), weight)
    kernels = ops.view(dense, (outputs, inputs, *kernel))
    if transposed:
        return convolve_transposed(2, x, ops.transpose(kernels, 0, 1), bias, stride)
    return convolve(2, x, kernels, bias, stride)


def convolve_frames(x: T, weight: T, bias: T | None, width: int, stride: int) -> T:
    """A convolution of ([batch,] frames, features), with a weight of (outputs, width * features)."""
    require_rank(x, "the input", 2, 3)
    windows = ops.transpose(ops.unfold(x, -2, width, stride), -1, -2)
    return linear(ops.flatten(windows, -2), weight, bias)


def convolve_locally(x: T, weight: T, bias: T, stride: Sizes, padding: Sizes) -> T:
    """A convolution with its own kernels at each place: (height, width, outputs, inputs, *kernel) of them."""
    height, width, outputs, _, *kernel = require_rank(weight, "the weight", 6)
    windows = ops.transpose(unfold(x, kernel, 1, padding, stride), -1, 0)
    windows = ops.reshape(windows, (*shape_of(windows)[:2], -1))  # places, taps, samples
    sums = ops.bmm(ops.reshape(weight, (height * width, outputs, -1)), windows)
    images = ops.reshape(ops.transpose(sums, 0, 2), (*shape_of(x)[:-3], outputs, height, width))
    return ops.add(images, ops.reshape(bias, (outputs, height, width)))


def convolve_depthwise(x: T, weight: T, bias: T | None, kernel: Shape, stride: Sizes, padding: Sizes) -> T:
    """Each channel convolved with its own kernels, from a weight of (multiplier, channels, *kernel)."""
    kernels = ops.transpose(ops.reshape(weight, (shape_of(weight)[0], -1, *kernel)), 0, 1)
    channels, multiplier = shape_of(kernels)[:2]
    shifts = None if bias is None else ops.flatten(ops.t(ops.reshape(bias, (multiplier, channels))))
    return convolve(2, x, ops.reshape(kernels, (-1, 1, *kernel)), shifts, stride, padding, 1, channels)


def _window_starts(samples: Array, size: int, count: int, taps: int) -> Array:
    """For each sample, where `count` windows begin. The last one ends with the dimension."""
    if count + taps - 1 > size:
        raise ShapeError(
            "{count} windows of {taps} do not fit a size of {size}", count=count, taps=taps, size=size
        )
    step, offsets = samples.dtype.type((size - taps) / max(count - 1, 1)), samples[:, None]
    starts = ((np.arange(count, dtype=samples.dtype) + offsets) * step).astype(np.int64)
    starts -= starts[:, :1].copy()
    starts[:, -1] = size - taps
    return starts


def fractional_max_pool(x: T, kernel: Shape, sizes: Shape, samples: Tensor) -> tuple[T, T]:
    """The maxima of irregularly spaced windows, and their places in a flattened plane.

    `samples` holds a number from [0, 1) for each plane and each pooled dimension, the last dimension first.
    """
    rank, shape = len(kernel), shape_of(x)
    draws, places = array_of(samples).reshape(-1, rank)[:, ::-1], np.zeros((1,) * (2 * rank + 1), np.int64)
    for dim, (size, count, taps) in enumerate(zip(shape[-rank:], sizes, kernel)):
        along = _window_starts(draws[:, dim], size, count, taps)[:, :, None] + np.arange(taps)
        others = [axis + 1 for axis in range(2 * rank) if axis % rank != dim]
        places = places * size + np.expand_dims(along, others)
    planes = ops.reshape(x, (len(draws), -1))
    index = from_array(x._dialect, places.reshape(len(draws), -1, math.prod(kernel)).copy())
    maxima, taps = ops.max_along(
        ops.view(ops.gather(planes, 1, ops.flatten(index, 1)), shape_of(index)), 2, True
    )
    pooled = (*shape[:-rank], *sizes)
    return ops.reshape(maxima, pooled), ops.reshape(ops.gather(index, 2, taps), pooled)


def pool_features(x: T, dim: int, width: int, stride: int, power: float) -> T:
    """The root of the summed powers of each window along one dimension. A sum of zero has no slope."""
    windows = ops.unfold(ops.cast(x, dtypes.float64), dim, width, stride)  # high powers overflow a float32
    sums = ops.sum(ops.pow(windows, power), -1)
    return ops.cast(ops.pow(ops.masked_fill(sums, ops.eq(sums, 0), 0), 1 / power), dtype_of(x))


def largest_in_order(x: T, dim: int, count: int) -> T:
    """The `count` largest elements along a dimension, in the order that they have there."""
    places = ops.topk(ops.detach(x), count, dim)[1]
    return ops.gather(x, dim, ops.sort(places, dim)[0])
