"""Direct convolution and its two gradients, on non-empty (batch, channels, depth, height, width) arrays.

Each thread claims tasks from a counter, and stages their tiles in scratch memory of its own, whose size
does not depend on the batch. The order of every sum depends on the shapes alone.
"""

import itertools
import math
from functools import cache, lru_cache
from typing import Any

import numpy as np

from ..buffers import LARGE_BYTES
from ..dtypes import DType, int64
from ..runtime import pool
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    Strided,
    atomic_add,
    lanes_between,
    load,
    splat,
    store_where,
)
from ..storage import Array, allocate
from .convolution_blocks import BLOCK_ROWS, dot_multiplier, multiplier
from .pointwise import dense
from .windows import (
    DEPTH,
    Axes,
    Axis,
    Tiling,
    axis_at,
    is_narrow,
    pieces,
    pitch_for,
    pixels_in,
    stager,
    tile_at,
    vector_lanes,
)

_TILE_BYTES = 2048  # of one channel of the result
_GRADIENT_TILE_BYTES = 4096
_STAGED_BYTES = 192 * 1024  # with the sums, this stays in the L2 cache
_MOST_OUTPUTS = 132
_MOST_GRADIENT_ROWS = 64
_GRADIENT_TASKS = 32  # a weight gradient is cut into partial sums to have about this many tasks
_PARTIAL_SUM_BYTES = 4 * 2**20


@cache
def _direct_kernel(lanes: int, wide: int) -> Kernel:
    stage, multiply = stager(lanes), multiplier(lanes, wide)

    def write_tile(out: Any, strides: Any, sums: Any, bias: Any, plan: Any, tile: Any, channels: int) -> None:
        first_image, images, top, rows, left, columns = tile
        (source, pitch), line, row, column = sums, images * columns, strides[3], strides[4]
        for i in range(images):
            sample, z = divmod(first_image + i, axis_at(plan, DEPTH)[1])
            corner = out + (sample * strides[0] + z * strides[2] + top * row + left * column)
            for c in range(channels):
                target, values, shift = corner + c * strides[1], source + (c * pitch + i * columns), bias[c]
                if column == 1:
                    for j in range(0, columns, lanes):
                        kept = lanes_between(0, columns - j, lanes)
                        for r in range(rows):
                            shifted = load(values + (r * line + j), lanes) + splat(shift, lanes)
                            store_where(target + (r * row + j), kept, shifted)
                else:
                    for r in range(rows):
                        for j in range(columns):
                            target[r * row + j * column] = values[r * line + j] + shift

    @kernel
    def convolve_tiles(
        start: int,
        stop: int,
        claimed: Pointer,
        scratch: Pointer,
        room: int,
        x: Pointer,
        weight: Pointer,
        bias: Pointer,
        out: Strided,
        strides: Pointer,
        plan: Pointer,
        offsets: Pointer,
        tiles: int,
        groups: int,
        inputs: int,
        outputs: int,
        taps: int,
        input_step: int,
        output_step: int,
        staged_size: int,
        pitch: int,
    ) -> None:
        staged = scratch + start * room
        sums, bands = (staged + staged_size, pitch), -(-outputs // output_step)
        while True:
            task = atomic_add(claimed, 1)
            if task >= tiles * groups * bands:
                return
            tile, group, band = tile_at(plan, task // bands % tiles), task // bands // tiles, task % bands
            first, rows = group * outputs + band * output_step, min(output_step, outputs - band * output_step)
            runs = staged, offsets + is_narrow(plan, tile) * input_step * taps
            for piece in range(-(-inputs // input_step)):
                channel = piece * input_step
                channels = min(input_step, inputs - channel)
                stage(staged, x, plan, tile, group * inputs + channel, channels)
                weights = weight + (first * inputs + channel) * taps, inputs * taps
                multiply(sums, weights, runs, (rows, channels * taps, pixels_in(tile)), piece > 0)
            write_tile(out + first * strides[1], strides, sums, bias + first, plan, tile, rows)

    return convolve_tiles


@cache
def _weight_gradient_kernel(lanes: int, wide: int) -> Kernel:
    stage, add_dots = stager(lanes), dot_multiplier(lanes, wide)

    @kernel
    def sum_tiles(
        start: int,
        stop: int,
        claimed: Pointer,
        scratch: Pointer,
        room: int,
        x: Pointer,
        gradient: Pointer,
        partial_sums: Pointer,
        plan: Pointer,
        gradient_plan: Pointer,
        offsets: Pointer,
        tiles: int,
        parts: int,
        groups: int,
        inputs: int,
        outputs: int,
        taps: int,
        input_step: int,
        staged_size: int,
        pitch: int,
    ) -> None:
        staged = scratch + start * room
        incoming, bands = staged + staged_size, -(-inputs // input_step)
        while True:
            task = atomic_add(claimed, 1)
            if task >= parts * groups * bands:
                return
            part, group, channel = task // bands // groups, task // bands % groups, task % bands * input_step
            channels = min(input_step, inputs - channel)
            for number in range(part * tiles // parts, (part + 1) * tiles // parts):
                tile = tile_at(plan, number)
                runs = staged, offsets + is_narrow(plan, tile) * input_step * taps
                stage(staged, x, plan, tile, group * inputs + channel, channels)
                for first in range(group * outputs, (group + 1) * outputs, _MOST_GRADIENT_ROWS):
                    rows = min(_MOST_GRADIENT_ROWS, (group + 1) * outputs - first)
                    stage(incoming, gradient, gradient_plan, tile, first, rows)
                    totals = partial_sums + ((part * groups * outputs + first) * inputs + channel) * taps
                    size = rows, channels * taps, pixels_in(tile)
                    add_dots((totals, inputs * taps), (incoming, pitch), runs, size)

    return sum_tiles


def _run(loop: Kernel, tasks: int, work: int, room: int, dtype: DType, *arguments: Any) -> None:
    """Run a kernel that claims its own tasks, with `room` elements of scratch memory for each thread."""
    threads = min(pool.get_num_threads(), tasks)
    room = max(room, LARGE_BYTES // dtype.itemsize)  # large arrays are aligned
    cost = work // (vector_lanes(dtype)[0] * threads)
    loop(threads, cost, np.zeros(1, int64), allocate((threads, room), dtype), room, *arguments)


@lru_cache(maxsize=256)
def _staging(
    shape: tuple[int, int], inputs: int, axes: Axes, size: int, dtype: DType
) -> tuple[Tiling, int, Array, int]:
    """The tiling, how many channels to stage at once, their taps' offsets and the room that they take."""
    lanes, wide = vector_lanes(dtype)
    tiling = Tiling(*shape, axes, size // dtype.itemsize, lanes)
    step = pieces(inputs, _STAGED_BYTES // (tiling.channel_size * dtype.itemsize))[1]
    return tiling, step, tiling.offsets(step), step * tiling.channel_size + wide


def _convolve_with_numpy(x: Array, weight: Array, bias: Array, out: Array, axes: Axes, groups: int) -> None:
    out[...] = bias.reshape(-1, 1, 1, 1)
    for tap in np.ndindex(weight.shape[2:]):
        places = [np.arange(a.windows) * a.stride + t * a.dilation - a.padding for a, t in zip(axes, tap)]
        inside = [np.flatnonzero((each >= 0) & (each < a.size)) for a, each in zip(axes, places)]
        seen = x[(..., *np.ix_(*[each[kept] for each, kept in zip(places, inside)]))]
        matrices = weight[(..., *tap)].reshape(groups, -1, weight.shape[1])
        product = matrices @ seen.reshape(len(x), groups, weight.shape[1], math.prod(seen.shape[2:]))
        out[(..., *np.ix_(*inside))] += product.reshape(*out.shape[:2], *seen.shape[2:])


def convolve(x: Array, weight: Array, bias: Array, out: Array, axes: Axes, groups: int) -> None:
    """Write the cross-correlation of `x` with `weight`, plus `bias`. Only `out` may be strided."""
    dtype = x.dtype
    if dtype.kind != "f":
        _convolve_with_numpy(x, weight, bias, out, axes, groups)
        return
    lanes, wide = vector_lanes(dtype)
    outputs, inputs, taps = len(weight) // groups, weight.shape[1], math.prod(weight.shape[2:])
    tiling, input_step, offsets, staged_size = _staging(x.shape[:2], inputs, axes, _TILE_BYTES, dtype)
    sharing = -(-pool.get_num_threads() // (tiling.count * groups))
    bands, output_step = pieces(outputs, min(-(-outputs // sharing), _MOST_OUTPUTS), BLOCK_ROWS)
    pitch = pitch_for(tiling.pixels + wide, lanes)
    _run(
        _direct_kernel(lanes, wide),
        tiling.count * groups * bands,
        out.size * inputs * taps,
        staged_size + (output_step + BLOCK_ROWS) * pitch,
        dtype,
        *(x, weight, bias, out, np.array(out.strides) // dtype.itemsize, tiling.plan, offsets, tiling.count),
        *(groups, inputs, outputs, taps, input_step, output_step, staged_size, pitch),
    )


def _phases(axis: Axis) -> list[tuple[slice, slice, Axis]]:
    """An axis run backwards, as windows of stride 1: the inputs that each gives, and the taps that it takes.

    Inputs that are a stride apart are met by the same taps. Those that no tap meets are left out.
    """
    common = math.gcd(axis.stride, axis.dilation)
    period, phases = axis.stride // common, []
    for first_tap in range(min(period, axis.taps)):
        taps = range(first_tap, axis.taps, period)
        windows_back, first = divmod(taps[-1] * axis.dilation - axis.padding, axis.stride)
        if count := len(range(first, axis.size, axis.stride)):
            backwards = Axis(axis.windows, count, len(taps), 1, windows_back, axis.dilation // common)
            phases.append((slice(first, None, axis.stride), slice(taps[-1], None, -period), backwards))
    return phases


def convolve_transposed(gradient: Array, weight: Array, out: Array, axes: Axes, groups: int) -> None:
    """Write the gradient of `convolve` with respect to `x`."""
    by_input = weight.reshape(groups, -1, *weight.shape[1:]).swapaxes(1, 2)
    phases, no_bias = list(itertools.product(*map(_phases, axes))), np.zeros(out.shape[1], out.dtype)
    if len(phases) < math.prod(axis.stride for axis in axes):
        out[...] = 0
    for phase in phases:
        places, taps, backwards = zip(*phase)
        flipped = dense(by_input[(..., *taps)])
        flipped = flipped.reshape(-1, *flipped.shape[2:])
        convolve(gradient, flipped, no_bias, out[(..., *places)], backwards, groups)


def weight_gradient(x: Array, gradient: Array, axes: Axes, groups: int) -> Array:
    """The gradient of `convolve` with respect to `weight`, as a matrix with a row for each output."""
    dtype, (lanes, wide) = x.dtype, vector_lanes(x.dtype)
    inputs, outputs, taps = x.shape[1] // groups, gradient.shape[1] // groups, math.prod(a.taps for a in axes)
    tiling, input_step, offsets, staged_size = _staging(
        x.shape[:2], inputs, axes, _GRADIENT_TILE_BYTES, dtype
    )
    pointwise = tuple([Axis(axis.windows, axis.windows) for axis in axes])
    incoming = _staging(gradient.shape[:2], 1, pointwise, _GRADIENT_TILE_BYTES, dtype)[0]
    shape, bands = (groups * outputs, inputs * taps), groups * -(-inputs // input_step)
    affordable = _PARTIAL_SUM_BYTES // (math.prod(shape) * dtype.itemsize)
    parts = max(min(_GRADIENT_TASKS // bands, affordable, tiling.count), 1)
    partial_sums = allocate((parts, *shape), dtype, zeroed=True)
    _run(
        _weight_gradient_kernel(lanes, wide),
        parts * bands,
        gradient.size * inputs * taps,
        staged_size + min(outputs, _MOST_GRADIENT_ROWS) * incoming.channel_size,
        dtype,
        *(x, gradient, partial_sums, tiling.plan, incoming.plan, offsets, tiling.count, parts),
        *(groups, inputs, outputs, taps, input_step, staged_size, incoming.channel_size),
    )
    if parts == 1:
        return partial_sums.reshape(shape)
    with np.errstate(all="ignore"):
        return partial_sums.sum(0)
