"""The tiles that convolution works on, and their staging in scratch memory.

Arrays are contiguous (batch, channels, depth, height, width). An image is one depth of one sample of
the result. A tile is a few hundred pixels of one or more images, ordered by row, image and column.

Staging copies what a tile's windows cover, so that each tap sees the whole tile as one contiguous run:
padding, stride and dilation are gone after that. Taps that differ only in height share their staged
rows, so a 3 x 3 window costs three copies, not nine. The copies are first listed as moves of one
vector each, which serve every channel, and which run backwards to write a result.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ...buffers import LARGE_BYTES
from ...dtypes import DType, int64
from ...planning import held
from ...runtime import pool
from ...runtime.kernel import Kernel
from ...runtime.primitives import (
    Pointer,
    even_lanes,
    interleave,
    lanes_between,
    like,
    load,
    load_where,
    prefetch,
    splat,
    store,
    store_where,
)
from ...storage import Array, allocate
from ..windows import Axes, Axis, vector_lanes

# A plan is the three axes, these fields, and the input row that each staged row comes from.
_DEPTH, _HEIGHT, _WIDTH = 0, 6, 12
_CHANNELS, _VOLUME, _IMAGES, _TILE_IMAGES, _TILE_ROWS, _TILE_COLUMNS = range(18, 24)
_STAGED_ROWS, _RUN_PITCH, _CHANNEL_PITCH, _LANES, _ROWS = range(24, 29)

# A list of moves is these fields, then for each move its two offsets and its range of elements.
_LISTED_PLACE, _LISTED_IMAGES, _COUNT, _CORNER, _MOVES = range(5)
_MOVE = 4


def pieces(length: int, longest: int, multiple: int = 1) -> tuple[int, int]:
    """The count and size of nearly equal pieces, about `longest` at most, that cover a length."""
    count = -(-length // max(longest, 1))
    size = min(-(-length // (count * multiple)) * multiple, length)
    return -(-length // size), size


def pitch_for(length: int, lanes: int) -> int:
    """Room for a run: an odd number of vectors, so that successive runs use different cache sets."""
    return (-(-length // lanes) | 1) * lanes


def tile_size(batch: int, axes: Axes, pixels: int, lanes: int) -> tuple[int, int, int]:
    """The images, rows and columns of a tile of about so many pixels."""
    height, width = axes[1].windows, axes[2].windows
    across, columns = pieces(width, max(pixels // min(height, 4), 4 * lanes), lanes)
    down, rows = pieces(height, pixels // columns)
    images = pieces(batch * axes[0].windows, pixels // (rows * columns))[1] if across == down == 1 else 1
    return images, rows, columns


def each_element(axes: Axes) -> Axes:
    """Windows of one element over the result of these windows."""
    return tuple([Axis(axis.windows, axis.windows) for axis in axes])


class Tiling:
    """The windows over `batch` x `channels` volumes cut into tiles of one size, and a tile's staged form."""

    def __init__(self, batch: int, channels: int, axes: Axes, size: tuple[int, int, int], lanes: int) -> None:
        (depth, height, width), (images, rows, columns) = self._axes, self.size = axes, size
        all_images = batch * depth.windows
        self.count = -(-all_images // images) * -(-height.windows // rows) * -(-width.windows // columns)
        self.pixels = images * rows * columns

        first_rows = [tap * height.dilation for tap in range(height.taps)]
        needed = {first + row * height.stride for first in first_rows for row in range(rows)}
        staged = sorted(needed, key=lambda row: (row % height.stride, row))
        places = {row: place for place, row in enumerate(staged)}
        self._tap_rows = np.array([places[row] for row in first_rows])
        self._lines = images * columns, (all_images % images or images) * (width.windows % columns or columns)

        runs, self._pitch = depth.taps * width.taps, pitch_for(len(staged) * images * columns + lanes, lanes)
        self.channel_pitch = runs * self._pitch
        self.moves_size = _MOVES + _MOVE * runs * len(staged) * images * -(-columns // lanes)
        fields = channels, math.prod(axis.size for axis in axes), all_images, *size
        layout = len(staged), self._pitch, self.channel_pitch, lanes
        self.plan = np.array([*depth, *height, *width, *fields, *layout, *staged], int64)

    def offsets(self, channels: int) -> Array:
        """Where each tap of some staged channels starts: one row for full tiles and one for narrow ones."""
        runs = np.arange(channels * self._axes[0].taps * self._axes[2].taps, dtype=int64) * self._pitch
        runs = runs.reshape(-1, 1, self._axes[2].taps)
        return held(np.stack([(runs + self._tap_rows[:, None] * line).ravel() for line in self._lines]))


def task_runner(
    loop: Kernel, tasks: int, work: int, room: int, tilings: tuple[Tiling, Tiling], dtype: DType
) -> Callable[..., None]:
    """What runs a kernel whose threads claim tasks, of `work` multiplications in all, from a counter.

    The kernel's first arguments are the counter, scratch memory with each thread's `room`, and then a plan,
    lists of moves and their size for each tiling. The call gives the rest.
    """
    threads, (source, target) = min(pool.get_num_threads(), tasks), tilings
    room = max(room, LARGE_BYTES // dtype.itemsize)  # large arrays are aligned
    cost = work // (vector_lanes(dtype)[0] * threads)

    def run(*arguments: Any) -> None:
        loop(
            *(threads, cost, np.zeros(1, int64), allocate((threads, room), dtype), room),
            *(source.plan, allocate((threads, source.moves_size), int64), source.moves_size),
            *(target.plan, allocate((threads, target.moves_size), int64), target.moves_size),
            *arguments,
        )

    return run


def _axis_at(plan: Pointer, field: int) -> Any:
    return plan[field], plan[field + 1], plan[field + 2], plan[field + 3], plan[field + 4], plan[field + 5]


def new_route(plan: Pointer, moves: Pointer) -> Any:
    """A thread's plan and list of moves, with no tile listed yet."""
    moves[_LISTED_PLACE] = moves[_LISTED_IMAGES] = -1
    return plan, moves


def channel_pitch(route: Any) -> int:
    """The distance from one staged channel to the next."""
    return route[0][_CHANNEL_PITCH]


def _list_moves(
    plan: Any, moves: Any, first_slice: int, images: int, top: int, left: int, columns: int
) -> None:
    depth, slices, z_taps, z_stride, z_padding, z_dilation = _axis_at(plan, _DEPTH)
    height, _, _, y_stride, y_padding, _ = _axis_at(plan, _HEIGHT)
    width, _, x_taps, x_stride, x_padding, x_dilation = _axis_at(plan, _WIDTH)
    count, lanes = 0, plan[_LANES]
    # A whole vector is written at each move, so those into one run must go from its front to its back.
    for line in range(plan[_STAGED_ROWS] * images):
        row, image = divmod(line, images)
        sample, window = divmod(first_slice + image, slices)
        y, j, z_tap, x_tap = top * y_stride - y_padding + plan[_ROWS + row], 0, 0, 0
        while z_tap < z_taps:
            z = window * z_stride + z_tap * z_dilation - z_padding
            x = (left + j) * x_stride + x_tap * x_dilation - x_padding
            move = moves + (_MOVES + _MOVE * count)
            move[0] = sample * plan[_CHANNELS] * plan[_VOLUME] + (z * height + y) * width + x
            move[1] = (z_tap * x_taps + x_tap) * plan[_RUN_PITCH] + line * columns + j
            move[2] = -x
            move[3] = min(width - x, (columns - j) * x_stride) if 0 <= y < height and 0 <= z < depth else 0
            count, x_tap = count + 1, x_tap + 1
            if x_tap == x_taps:
                x_tap, j = 0, j + lanes
            if j >= columns:
                j, z_tap = 0, z_tap + 1
    moves[_COUNT] = count


def go_to_tile(route: Any, number: int) -> Any:
    """List a tile's moves. Returns its pixel count, and whether it takes the narrow row of offsets."""
    plan, moves = route
    full_images, full_rows, full_columns = plan[_TILE_IMAGES], plan[_TILE_ROWS], plan[_TILE_COLUMNS]
    slices, height, width = _axis_at(plan, _DEPTH)[1], _axis_at(plan, _HEIGHT)[1], _axis_at(plan, _WIDTH)[1]
    band, left = divmod(number, -(-width // full_columns))
    image, top = divmod(band, -(-height // full_rows))
    image, top, left = image * full_images, top * full_rows, left * full_columns
    images, columns = min(full_images, plan[_IMAGES] - image), min(full_columns, width - left)
    sample, first_slice = divmod(image, slices)
    moves[_CORNER], place = (
        sample * plan[_CHANNELS] * plan[_VOLUME],
        (first_slice * height + top) * width + left,
    )
    if place != moves[_LISTED_PLACE] or images != moves[_LISTED_IMAGES]:
        moves[_LISTED_PLACE], moves[_LISTED_IMAGES] = place, images
        _list_moves(plan, moves, first_slice, images, top, left, columns)
    return images * min(full_rows, height - top) * columns, images * columns < full_images * full_columns


@cache
def movers(lanes: int) -> tuple[Callable[..., None], Callable[..., None]]:
    """`stage(staged, x, route, channel)` and `write(out, staged, route, channel, bias)`, for kernels."""
    pair = 2 * lanes

    def stage(staged: Any, x: Any, route: Any, channel: int) -> None:
        plan, moves = route
        volume, stride = plan[_VOLUME], _axis_at(plan, _WIDTH)[3]
        corner = x + (moves[_CORNER] + channel * volume)
        for number in range(moves[_COUNT]):
            move = moves + (_MOVES + _MOVE * number)
            source, target, first, stop = corner + move[0], staged + move[1], move[2], move[3]
            prefetch(source + volume)
            if stride == 1:
                store(target, load_where(source, lanes_between(first, stop, lanes), 0))
            elif stride == 2:
                prefetch(source + (volume + lanes))
                store(target, even_lanes(load_where(source, lanes_between(first, stop, pair), 0)))
            else:
                store(target, splat(like(x, 0), lanes))
                j = 0
                while j < lanes and j * stride < stop:
                    if j * stride >= first:
                        target[j] = source[j * stride]
                    j += 1

    def write(out: Any, staged: Any, route: Any, channel: int, bias: Any) -> None:
        plan, moves = route
        volume, stride = plan[_VOLUME], _axis_at(plan, _WIDTH)[3]
        corner, biases = out + (moves[_CORNER] + channel * volume), splat(bias, lanes)
        for number in range(moves[_COUNT]):
            move = moves + (_MOVES + _MOVE * number)
            target, source, stop = corner + move[0], staged + move[1], move[3]
            prefetch(target + volume)
            values = load(source, lanes) + biases
            if stride == 1:
                store_where(target, lanes_between(0, stop, lanes), values)
            elif stride == 2:
                evens = interleave(lanes_between(0, (stop + 1) >> 1, lanes), lanes_between(0, 0, lanes))
                store_where(target, evens, interleave(values, values))
            else:
                j = 0
                while j < lanes and j * stride < stop:
                    target[j * stride] = source[j] + bias
                    j += 1

    return stage, write
