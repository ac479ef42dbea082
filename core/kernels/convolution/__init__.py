"""Convolution and its two gradients, on non-empty contiguous (batch, channels, depth, height, width) arrays.

This module picks the method. The choice depends on the shapes alone, never on the thread count.
"""

import itertools
import math
from functools import partial

import numpy as np

from ...dtypes import DType, int64
from ...planning import planned
from ...runtime.kernel import kernel
from ...runtime.primitives import Pointer
from ...storage import Array, Shape, allocate
from ..matmul import Launch, launches, numpy_product
from ..pointwise import as_contiguous, copy
from ..windows import Axes, Axis
from . import depthwise, direct, winograd
from .tiles import each_element

_TURNED_INPUTS = 16
_LEAST_PIXELS = 128  # smaller images fill vectors only when the direct method joins several


def _convolve_with_numpy(x: Array, weight: Array, bias: Array, out: Array, axes: Axes, groups: int) -> None:
    out[...] = bias.reshape(-1, 1, 1, 1)
    for tap in np.ndindex(weight.shape[2:]):
        places = [np.arange(a.windows) * a.stride + t * a.dilation - a.padding for a, t in zip(axes, tap)]
        inside = [np.flatnonzero((each >= 0) & (each < a.size)) for a, each in zip(axes, places)]
        seen = x[(..., *np.ix_(*[each[kept] for each, kept in zip(places, inside)]))]
        matrices = weight[(..., *tap)].reshape(groups, -1, weight.shape[1])
        columns = seen.reshape(len(x), groups, weight.shape[1], math.prod(seen.shape[2:]))
        product = numpy_product(matrices, columns)
        out[(..., *np.ix_(*inside))] += product.reshape(*out.shape[:2], *seen.shape[2:])


def _pointwise(shape: Shape, outputs: int, dtype: DType) -> Launch:
    """A 1 x 1 convolution is a matrix product for each sample."""
    (batch, inputs), pixels = shape[:2], math.prod(shape[2:])
    strides = tuple([step * dtype.itemsize for step in (0, inputs, 1, inputs * pixels, pixels, 1)])
    plain, shifted = (launches[dtype, (batch, outputs, inputs, pixels), strides, row] for row in (-1, pixels))

    def multiply(x: Array, weight: Array, bias: Array, out: Array) -> None:
        if np.count_nonzero(bias):
            shifted(weight, x, as_contiguous(np.broadcast_to(bias[:, None], (outputs, pixels))), out)
        else:
            plain(weight, x, out, out)

    return multiply


@planned
def _methods(
    shape: Shape, weight_shape: Shape, dtype: DType, axes: Axes, places: Axes, groups: int
) -> Launch:
    """`launch(x, weight, bias, out)`, for the elements of `out` that the one-tap windows `places` pick."""
    if dtype.kind != "f":
        picked = (..., *[slice(-axis.padding, None, axis.stride) for axis in places])
        return lambda x, weight, bias, out: _convolve_with_numpy(x, weight, bias, out[picked], axes, groups)
    inputs, outputs, fills_out = weight_shape[1], weight_shape[0] // groups, places == each_element(axes)
    if fills_out and depthwise.suits(inputs, axes):
        return partial(depthwise.convolve, axes=axes)
    if fills_out and groups == 1 and axes == places and math.prod(shape[2:]) >= _LEAST_PIXELS:
        return _pointwise(shape, outputs, dtype)
    directly = partial(direct.convolver, shape[0], weight_shape, dtype, axes, places, groups)
    if not (fills_out and winograd.suits(shape[0], inputs, outputs, axes, dtype)):
        return directly()
    in_patches = winograd.convolver(shape[0], weight_shape, dtype, axes, groups)
    return lambda *arrays: in_patches(*arrays) or directly()(*arrays)


def convolver(shape: Shape, weight_shape: Shape, dtype: DType, axes: Axes, groups: int) -> Launch:
    """`convolve`, for one layout of its four arrays."""
    return _methods[shape, weight_shape, dtype, axes, each_element(axes), groups]


def convolve(x: Array, weight: Array, bias: Array, out: Array, axes: Axes, groups: int) -> None:
    """Write the cross-correlation of `x` with `weight`, plus `bias`."""
    convolver(x.shape, weight.shape, x.dtype, axes, groups)(x, weight, bias, out)


def _phases_along(axis: Axis) -> list[tuple[range, Axis, Axis]]:
    common = math.gcd(axis.stride, axis.dilation)
    period, phases = axis.stride // common, []
    for first_tap in range(min(period, axis.taps)):
        taps = range(first_tap, axis.taps, period)[::-1]
        windows_back, first = divmod(taps[0] * axis.dilation - axis.padding, axis.stride)
        if count := len(range(first, axis.size, axis.stride)):
            backwards = Axis(axis.windows, count, len(taps), 1, windows_back, axis.dilation // common)
            phases.append((taps, backwards, Axis(axis.size, count, 1, axis.stride, -first)))
    return phases


@planned
def _phases(*axes: Axis) -> list[tuple[Array, Axes, Axes]]:
    """A convolution run backwards, as convolutions of stride 1: their taps, windows and results' places.

    Inputs that are a stride apart are met by the same taps. Those that no tap meets are left out.
    """
    kernel_shape = [axis.taps for axis in axes]
    numbers = np.arange(math.prod(kernel_shape), dtype=int64).reshape(kernel_shape)
    phases = [tuple(zip(*phase)) for phase in itertools.product(*map(_phases_along, axes))]
    return [(numbers[np.ix_(*taps)].copy(), backwards, places) for taps, backwards, places in phases]


@kernel
def _turn_weights(
    start: int, stop: int, weight: Pointer, out: Pointer, chosen: Pointer,
    count: int, inputs: int, outputs: int, taps: int,
) -> None:  # fmt: skip
    """Copy the chosen taps of (groups, outputs, inputs, taps) to (groups, inputs, outputs, count)."""
    blocks = -(-inputs // _TURNED_INPUTS)
    for item in range(start, stop):
        group, first = item // blocks, item % blocks * _TURNED_INPUTS
        for o in range(outputs):
            source = weight + ((group * outputs + o) * inputs + first) * taps
            target = out + ((group * inputs + first) * outputs + o) * count
            for c in range(min(_TURNED_INPUTS, inputs - first)):
                for t in range(count):
                    target[c * outputs * count + t] = source[c * taps + chosen[t]]


def convolve_transposed(
    gradient: Array, weight: Array, out: Array, axes: Axes, groups: int, bias: Array | None = None
) -> None:
    """Write the gradient of `convolve` with respect to `x`, plus `bias`."""
    outputs, inputs, taps = len(weight) // groups, weight.shape[1], math.prod(weight.shape[2:])
    phases, bias = _phases[axes], np.zeros(groups * inputs, out.dtype) if bias is None else bias
    if len(phases) < math.prod(axis.stride for axis in axes):
        copy(out, bias.reshape(-1, 1, 1, 1))
    for chosen, backwards, places in phases:
        turned = allocate((groups * inputs, outputs, *chosen.shape), weight.dtype)
        blocks = groups * -(-inputs // _TURNED_INPUTS)
        _turn_weights(
            blocks, 4 * turned.size // blocks, weight, turned, chosen, chosen.size, inputs, outputs, taps
        )
        _methods[gradient.shape, turned.shape, out.dtype, backwards, places, groups](
            gradient, turned, bias, out
        )


def weight_gradient(x: Array, gradient: Array, axes: Axes, groups: int) -> Array:
    """The gradient of `convolve` with respect to `weight`, as (outputs, inputs of one group, taps)."""
    return direct.weight_gradient(x, gradient, axes, groups)
