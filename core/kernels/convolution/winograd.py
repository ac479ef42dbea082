"""Winograd's F(2 x 2, 3 x 3): 16 multiplications for four results, where direct convolution takes 36.

A pixel of a tile is here a 2 x 2 patch of the result, whose window is 4 x 4 with stride 2. Transformed,
the convolution is 16 separate matrix products, one for each point of the window. Each task transforms
the weights as it needs them, which costs less than a trip to memory for transformed ones.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ...dtypes import DType, int64
from ...planning import held
from ...runtime.context import Context, interrupted
from ...runtime.kernel import Kernel, kernel
from ...runtime.primitives import (
    Pointer,
    any_lane,
    atomic_add,
    by_precision,
    interleave,
    lanes_between,
    like,
    load,
    load_where,
    prefetch,
    select,
    splat,
    stack,
    store,
    store_where,
    thirds,
)
from ...storage import Array, Shape
from ..windows import Axes, Axis, vector_lanes
from .blocks import BLOCK_ROWS, multiplier
from .direct import outputs_per_task
from .tiles import Tiling, channel_pitch, go_to_tile, movers, new_route, pitch_for, task_runner, tile_size

_POINTS = 16
_TAPS = 9
_LEAST_CHANNELS = 16
_LEAST_FILL = 0.55  # of a wide block's lanes. With fewer, transforming the weights costs all the gain
_TILE_BYTES = 512
_OUTPUT_STEP = 24
_INPUT_STEP = 64


def suits(batch: int, inputs: int, outputs: int, axes: Axes, dtype: DType) -> bool:
    """Whether this is a plain 3 x 3 convolution that is large enough to gain."""
    depth, height, width = axes
    patches = batch * depth.windows * -(-height.windows // 2) * -(-width.windows // 2)
    return (
        min(inputs, outputs) >= _LEAST_CHANNELS
        and depth.taps == 1
        and all(
            (axis.taps, axis.stride, axis.dilation) == (3, 1, 1) and axis.windows > 1 for axis in axes[1:]
        )
        and patches >= _LEAST_FILL * vector_lanes(dtype)[1]
    )


def _input_points(a: Any, b: Any, c: Any, d: Any) -> Any:
    return a - c, b + c, c - b, b - d


def _weight_points(a: Any, b: Any, c: Any, half: Any) -> Any:
    return a, (a + c + b) * half, (a + c - b) * half, c


def _results(a: Any, b: Any, c: Any, d: Any) -> Any:
    return a + b + c, b - c - d


def _store_points(target: Any, pitch: int, points: Any) -> None:
    store(target, points[0])
    store(target + pitch, points[1])
    store(target + 2 * pitch, points[2])
    store(target + 3 * pitch, points[3])


@cache
def _weight_transform(lanes: int) -> Callable[..., None]:
    block_size = _TAPS * lanes

    def dealt(taps: Any) -> Any:
        return thirds(load(taps, lanes), load(taps + lanes, lanes), load(taps + 2 * lanes, lanes))

    def transform_weights(target: Any, pitch: int, weight: Any, count: int) -> None:
        """Transform `count` consecutive 3 x 3 kernels, with one in each lane."""
        ragged, half = stack(weight, block_size), splat(like(weight, 0.5), lanes)
        for first in range(0, count, lanes):
            taps = weight + first * _TAPS
            if count - first < lanes:
                for i in range(0, block_size, lanes):
                    inside = lanes_between(0, (count - first) * _TAPS - i, lanes)
                    store(ragged + i, load_where(taps + i, inside, 0))
                taps = ragged
            # Dealing once separates the kernels' columns, and dealing again their rows.
            a, b, c = dealt(taps), dealt(taps + 3 * lanes), dealt(taps + 6 * lanes)
            left, middle, right = thirds(a[0], b[0], c[0]), thirds(a[1], b[1], c[1]), thirds(a[2], b[2], c[2])
            top = _weight_points(left[0], middle[0], right[0], half)
            centre = _weight_points(left[1], middle[1], right[1], half)
            bottom = _weight_points(left[2], middle[2], right[2], half)
            for j in range(4):
                points = _weight_points(top[j], centre[j], bottom[j], half)
                _store_points(target + (j * pitch + first), 4 * pitch, points)

    return transform_weights


@cache
def _input_transform(lanes: int) -> Callable[..., None]:
    def row_points(staged: Any, offsets: Any) -> Any:
        a, b = load(staged + offsets[0], lanes), load(staged + offsets[1], lanes)
        return _input_points(a, b, load(staged + offsets[2], lanes), load(staged + offsets[3], lanes))

    def transform_input(target: Any, pitch: int, staged: Any, offsets: Any, pixels: int) -> None:
        for p in range(0, pixels, lanes):
            a, b = row_points(staged + p, offsets), row_points(staged + p, offsets + 4)
            c, d = row_points(staged + p, offsets + 8), row_points(staged + p, offsets + 12)
            for j in range(4):
                _store_points(target + (j * pitch + p), 4 * pitch, _input_points(a[j], b[j], c[j], d[j]))

    return transform_input


@cache
def _forward_kernel(lanes: int, wide: int) -> Kernel:
    (stage, write), multiply = movers(lanes), multiplier(lanes, wide)
    transform_input, transform_weights = _input_transform(lanes), _weight_transform(lanes)
    pair = 2 * lanes

    def row_results(sums: Any, pitch: int) -> Any:
        a, b = load(sums, lanes), load(sums + pitch, lanes)
        left, right = _results(a, b, load(sums + 2 * pitch, lanes), load(sums + 3 * pitch, lanes))
        return interleave(left, right)

    def transform_sums(upper: Any, lower: Any, sums: Any, pitch: int, pixels: int) -> Any:
        """Write the patches' upper and lower rows, and return whether any result is not finite."""
        zeros = total = splat(like(sums, 0), pair)
        for p in range(0, pixels, lanes):
            a, b = row_results(sums + p, pitch), row_results(sums + (p + 4 * pitch), pitch)
            c, d = row_results(sums + (p + 8 * pitch), pitch), row_results(sums + (p + 12 * pitch), pitch)
            (first, second), kept = _results(a, b, c, d), lanes_between(0, 2 * (pixels - p), pair)
            store_where(upper + 2 * p, kept, first)
            store(lower + 2 * p, second)
            total += select(kept, first + second, zeros)
        return any_lane(total - total != zeros)

    @kernel
    def convolve_patches(
        start: int, stop: int, claimed: Pointer, scratch: Pointer, room: int,
        in_plan: Pointer, in_moves: Pointer, in_size: int,
        out_plan: Pointer, out_moves: Pointer, out_size: int,
        x: Pointer, weight: Pointer, bias: Pointer, out: Pointer, failures: Pointer,
        in_offsets: Pointer, out_offsets: Pointer, offsets: Pointer,
        tiles: int, groups: int, inputs: int, outputs: int, band_size: int,
        pitch: int, weight_row: int, weight_pitch: int, input_pitch: int, sum_pitch: int, context: Context,
    ) -> None:  # fmt: skip
        source = new_route(in_plan, in_moves + start * in_size)
        target = new_route(out_plan, out_moves + start * out_size)
        points = scratch + start * room
        sums = points + _POINTS * input_pitch
        weights = sums + _POINTS * sum_pitch
        staged = weights + _POINTS * weight_pitch
        line = by_precision(x, 16, 8)
        upper, bands = staged + channel_pitch(source), -(-outputs // band_size)
        while True:
            tile, rest = divmod(atomic_add(claimed, 1), groups * bands)
            if tile >= tiles:
                return
            (group, band), (pixels, is_narrow) = divmod(rest, bands), go_to_tile(source, tile)
            go_to_tile(target, tile)
            for c in range(inputs):
                stage(staged, x, source, group * inputs + c)
                transform_input(
                    points + offsets[c], input_pitch, staged, in_offsets + is_narrow * _POINTS, pixels
                )
            lower, end = (
                upper + out_offsets[2 * is_narrow + 1],
                group * outputs + min((band + 1) * band_size, outputs),
            )
            for first in range(group * outputs + band * band_size, end, _OUTPUT_STEP):
                rows = min(_OUTPUT_STEP, end - first)
                if interrupted(context, inputs * pixels):
                    return
                for done in range(0, inputs, _INPUT_STEP):
                    size = rows, min(_INPUT_STEP, inputs - done), pixels
                    for i in range(rows):
                        kernels = weight + ((first + i) * inputs + done) * _TAPS
                        transform_weights(weights + i * weight_row, weight_pitch, kernels, size[1])
                    later = done + _INPUT_STEP if done + _INPUT_STEP < inputs else rows * inputs
                    share = -(-size[1] * _TAPS // (_POINTS * line)) * line
                    for point in range(_POINTS):
                        for i in range(rows):  # the next weights arrive during the arithmetic
                            kernels = weight + (((first + i) * inputs + later) * _TAPS + point * share)
                            for at in range(0, share, line):
                                prefetch(kernels + at)
                        matrix = weights + point * weight_pitch, weight_row
                        runs = points + point * input_pitch, offsets + done
                        multiply((sums + point * sum_pitch, pitch), matrix, runs, size, done > 0, context)
                for i in range(rows):
                    if transform_sums(upper, lower, sums + i * pitch, sum_pitch, pixels):
                        failures[0] = 1
                    write(out, upper, target, first + i, bias[first + i])

    return convolve_patches


def _tilings(
    batch: int, inputs: int, outputs: int, axes: Axes, dtype: DType
) -> tuple[tuple[Tiling, Tiling], Array, Array]:
    """The tilings of the input and the result, and the offsets of each one's taps."""
    (depth, height, width), lanes = axes, vector_lanes(dtype)[0]
    down, across = (axis._replace(windows=-(-axis.windows // 2), taps=4, stride=2) for axis in axes[1:])
    images, rows, columns = size = tile_size(
        batch, (depth, down, across), _TILE_BYTES // dtype.itemsize, lanes
    )
    source = Tiling(batch, inputs, (depth, down, across), size, lanes)
    places = (
        Axis(depth.windows, depth.windows),
        Axis(height.windows, down.windows, taps=2, stride=2),
        Axis(width.windows, 2 * across.windows),
    )
    target = Tiling(batch, outputs, places, (images, rows, 2 * columns), lanes)
    return (source, target), source.offsets(1), target.offsets(1)


def convolver(
    batch: int, weight_shape: Shape, dtype: DType, axes: Axes, groups: int
) -> Callable[[Array, Array, Array, Array], bool]:
    """`convolve(x, weight, bias, out)`, which says whether `out` is finite. If not, it may be wrong."""
    (lanes, wide), outputs, inputs = vector_lanes(dtype), weight_shape[0] // groups, weight_shape[1]
    tilings, *offsets = _tilings(batch, groups * inputs, groups * outputs, axes, dtype)
    tiles, pitch = tilings[0].count, pitch_for(-(-tilings[0].pixels // wide) * wide, lanes)
    input_row = -(-tilings[0].pixels // lanes) * lanes
    weight_row = pitch_for(min(inputs, _INPUT_STEP), lanes)
    sizes = _OUTPUT_STEP * weight_row, inputs * input_row + wide, (_OUTPUT_STEP + BLOCK_ROWS) * pitch
    point_pitches = [pitch_for(size, lanes) for size in sizes]  # of the weights, the input and the sums
    bands, band_size = outputs_per_task(outputs, tiles * groups, outputs)
    run = task_runner(
        _forward_kernel(lanes, wide),
        tiles * groups * bands,
        4 * batch * math.prod(axis.windows for axis in axes) * groups * outputs * inputs,
        _POINTS * sum(point_pitches) + sum(each.channel_pitch for each in tilings) + 2 * lanes,
        tilings,
        dtype,
    )
    offsets.append(held(np.arange(inputs, dtype=int64) * input_row))
    rest = *offsets, tiles, groups, inputs, outputs, band_size, pitch, weight_row, *point_pitches

    def convolve(*arrays: Array) -> bool:
        run(*arrays, failures := np.zeros(1, int64), *rest)
        return not failures[0]

    return convolve
