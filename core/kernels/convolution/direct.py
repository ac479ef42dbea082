"""Direct convolution, and its gradient with respect to the weight, for any geometry.

A task stages a few channels of a tile at a time, so scratch memory stays in the L2 cache whatever the
batch size. The order of every sum depends on the shapes alone.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import NamedTuple

import numpy as np

from ...dtypes import DType
from ...planning import planned
from ...runtime import pool
from ...runtime.context import Context, interrupted
from ...runtime.kernel import Kernel, kernel
from ...runtime.primitives import Pointer, atomic_add
from ...storage import Array, Shape, allocate
from ..windows import Axes, vector_lanes
from .blocks import BLOCK_ROWS, dot_multiplier, multiplier
from .tiles import (
    Tiling,
    channel_pitch,
    each_element,
    go_to_tile,
    movers,
    new_route,
    pieces,
    pitch_for,
    task_runner,
    tile_size,
)

_TILE_BYTES = 2048  # of one channel of the result
_GRADIENT_TILE_BYTES = 4096
_STAGED_BYTES = 192 * 1024
_SUM_BYTES = 308 * 1024  # of a task, which stages its input once for all of them
_MOST_GRADIENT_ROWS = 64
_TASK_CHANNELS = 16  # groups smaller than this share a task, and its list of moves
_GRADIENT_TASKS = 32  # a weight gradient is cut into partial sums to have about this many tasks
_PARTIAL_SUM_BYTES = 4 * 2**20


@cache
def _forward_kernel(lanes: int, wide: int) -> Kernel:
    (stage, write), multiply = movers(lanes), multiplier(lanes, wide)

    @kernel
    def convolve_tiles(
        start: int, stop: int, claimed: Pointer, scratch: Pointer, room: int,
        in_plan: Pointer, in_moves: Pointer, in_size: int,
        out_plan: Pointer, out_moves: Pointer, out_size: int,
        x: Pointer, weight: Pointer, bias: Pointer, out: Pointer, offsets: Pointer,
        tiles: int, groups: int, inputs: int, outputs: int, taps: int,
        group_step: int, input_step: int, output_step: int, pitch: int, context: Context,
    ) -> None:  # fmt: skip
        source = new_route(in_plan, in_moves + start * in_size)
        target = new_route(out_plan, out_moves + start * out_size)
        sums = scratch + start * room
        staged = sums + (output_step + BLOCK_ROWS) * pitch
        bands, bundles = -(-outputs // output_step), -(-groups // group_step)
        while True:
            tile, rest = divmod(atomic_add(claimed, 1), bundles * bands)
            if tile >= tiles:
                return
            (bundle, band), (pixels, is_narrow) = divmod(rest, bands), go_to_tile(source, tile)
            go_to_tile(target, tile)
            runs = staged, offsets + is_narrow * input_step * taps
            rows = min(output_step, outputs - band * output_step)
            for group in range(bundle * group_step, min((bundle + 1) * group_step, groups)):
                first, done = group * outputs + band * output_step, 0
                while done < inputs:
                    channels = min(input_step, inputs - done)
                    if interrupted(context, channels * taps * pixels):
                        return
                    for c in range(channels):
                        stage(staged + c * channel_pitch(source), x, source, group * inputs + done + c)
                    weights = weight + (first * inputs + done) * taps, inputs * taps
                    multiply((sums, pitch), weights, runs, (rows, channels * taps, pixels), done > 0, context)
                    done += channels
                for i in range(rows):
                    write(out, sums + i * pitch, target, first + i, bias[first + i])

    return convolve_tiles


@cache
def _weight_gradient_kernel(lanes: int, wide: int) -> Kernel:
    (stage, _), add_dots = movers(lanes), dot_multiplier(lanes, wide)

    @kernel
    def sum_tiles(
        start: int, stop: int, claimed: Pointer, scratch: Pointer, room: int,
        in_plan: Pointer, in_moves: Pointer, in_size: int,
        out_plan: Pointer, out_moves: Pointer, out_size: int,
        x: Pointer, gradient: Pointer, partial_sums: Pointer, offsets: Pointer,
        tiles: int, groups: int, inputs: int, outputs: int, taps: int,
        group_step: int, input_step: int, parts: int, context: Context,
    ) -> None:  # fmt: skip
        source = new_route(in_plan, in_moves + start * in_size)
        result = new_route(out_plan, out_moves + start * out_size)
        staged, pitch = scratch + start * room, channel_pitch(result)
        incoming = staged + input_step * channel_pitch(source)
        bands, bundles = -(-inputs // input_step), -(-groups // group_step)
        while True:
            part, rest = divmod(atomic_add(claimed, 1), bundles * bands)
            if part >= parts:
                return
            bundle, channel = rest // bands, rest % bands * input_step
            channels = min(input_step, inputs - channel)
            for tile in range(part * tiles // parts, (part + 1) * tiles // parts):
                pixels, is_narrow = go_to_tile(source, tile)
                go_to_tile(result, tile)
                runs = staged, offsets + is_narrow * input_step * taps
                for group in range(bundle * group_step, min((bundle + 1) * group_step, groups)):
                    for c in range(channels):
                        stage(staged + c * channel_pitch(source), x, source, group * inputs + channel + c)
                    for first in range(group * outputs, (group + 1) * outputs, _MOST_GRADIENT_ROWS):
                        rows = min(_MOST_GRADIENT_ROWS, (group + 1) * outputs - first)
                        if interrupted(context, channels * taps * pixels):
                            return
                        for i in range(rows):
                            stage(incoming + i * pitch, gradient, result, first + i)
                        totals = partial_sums + ((part * groups * outputs + first) * inputs + channel) * taps
                        add_dots(
                            (totals, inputs * taps),
                            (incoming, pitch),
                            runs,
                            (rows, channels * taps, pixels),
                            context,
                        )

    return sum_tiles


class _Staging(NamedTuple):
    tilings: tuple[Tiling, Tiling]
    offsets: Array
    group_step: int
    input_step: int
    size: int


@planned
def _staging(
    batch: int,
    groups: int,
    inputs: int,
    outputs: int,
    axes: Axes,
    places: Axes,
    tile_bytes: int,
    dtype: DType,
) -> _Staging:
    lanes, wide = vector_lanes(dtype)
    size = tile_size(batch, axes, tile_bytes // dtype.itemsize, lanes)
    source = Tiling(batch, groups * inputs, axes, size, lanes)
    tilings = source, Tiling(batch, groups * outputs, places, size, lanes)
    step = pieces(inputs, _STAGED_BYTES // (source.channel_pitch * dtype.itemsize))[1]
    group_step = pieces(groups, _TASK_CHANNELS // max(inputs, outputs))[1]
    return _Staging(tilings, source.offsets(step), group_step, step, step * source.channel_pitch + wide)


def outputs_per_task(outputs: int, other_tasks: int, most: int) -> tuple[int, int]:
    """How many bands to cut the outputs into, and of what size, so that the threads have even shares."""
    bands, threads = -(-outputs // max(most, 1)), pool.get_num_threads()
    while other_tasks * bands % threads and other_tasks * bands < 2 * threads:
        bands += 1
    return pieces(outputs, -(-outputs // bands), BLOCK_ROWS)


def convolver(
    batch: int, weight_shape: Shape, dtype: DType, axes: Axes, places: Axes, groups: int
) -> Callable[[Array, Array, Array, Array], None]:
    """`convolve(x, weight, bias, out)`, for the elements of `out` that the one-tap windows `places` pick."""
    lanes, wide = vector_lanes(dtype)
    outputs, inputs, taps = weight_shape[0] // groups, weight_shape[1], math.prod(weight_shape[2:])
    staging = _staging[batch, groups, inputs, outputs, axes, places, _TILE_BYTES, dtype]
    tiling = staging.tilings[0]
    tasks, pitch = tiling.count * -(-groups // staging.group_step), pitch_for(tiling.pixels + wide, lanes)
    bands, output_step = outputs_per_task(outputs, tasks, _SUM_BYTES // (pitch * dtype.itemsize))
    run = task_runner(
        _forward_kernel(lanes, wide),
        tasks * bands,
        tiling.count * tiling.pixels * groups * (outputs + BLOCK_ROWS) * inputs * taps,
        (output_step + BLOCK_ROWS) * pitch + staging.size,
        staging.tilings,
        dtype,
    )
    sizes = tiling.count, groups, inputs, outputs, taps
    steps = staging.group_step, staging.input_step, output_step, pitch
    return lambda *arrays: run(*arrays, staging.offsets, *sizes, *steps)


def new_partial_sums(shape: tuple[int, ...], dtype: DType, tasks: int, tiles: int) -> Array:
    """Zeros of a shape for each run of tiles that is summed apart. No thread count affects how many."""
    affordable = _PARTIAL_SUM_BYTES // (math.prod(shape) * dtype.itemsize)
    return allocate((max(min(_GRADIENT_TASKS // tasks, affordable, tiles), 1), *shape), dtype, zeroed=True)


def total_of(partial_sums: Array) -> Array:
    """The sum of the parts, added in order."""
    with np.errstate(all="ignore"):
        return partial_sums[0] if len(partial_sums) == 1 else partial_sums.sum(0)


def weight_gradient(x: Array, gradient: Array, axes: Axes, groups: int) -> Array:
    """The gradient of the weight, as (outputs, inputs of one group, taps)."""
    inputs, outputs, taps = x.shape[1] // groups, gradient.shape[1] // groups, math.prod(a.taps for a in axes)
    staging = _staging[
        len(x), groups, inputs, outputs, axes, each_element(axes), _GRADIENT_TILE_BYTES, x.dtype
    ]
    tiles, tasks = (
        staging.tilings[0].count,
        -(-groups // staging.group_step) * -(-inputs // staging.input_step),
    )
    sums = new_partial_sums((groups * outputs, inputs, taps), x.dtype, tasks, tiles)
    run = task_runner(
        _weight_gradient_kernel(*vector_lanes(x.dtype)),
        len(sums) * tasks,
        gradient.size // outputs * (outputs + BLOCK_ROWS) * inputs * taps,
        staging.size + min(outputs, _MOST_GRADIENT_ROWS) * staging.tilings[1].channel_pitch,
        staging.tilings,
        x.dtype,
    )
    run(
        *(x, gradient, sums, staging.offsets, tiles, groups, inputs, outputs, taps),
        *(staging.group_step, staging.input_step, len(sums)),
    )
    return total_of(sums)
