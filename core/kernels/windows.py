"""Sliding windows over (batch, channels, depth, height, width), and the tiles that convolution works on.

An image is one depth of one sample of the result, and a tile is a few hundred pixels of one or more
images. Staging copies what a tile's windows cover into scratch memory, so that each tap of the window
sees the whole tile as one contiguous run. Padding, stride and dilation are all gone after that. Taps
that differ only in height share their staged rows, so a 3 x 3 window costs three copies, not nine.
"""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from ..dtypes import DType
from ..runtime.primitives import Pointer, even_lanes, lanes_between, like, load_where, splat, store_where
from ..storage import Array


class Axis(NamedTuple):
    """`windows` windows along `size` elements. Tap t of window i is at `i * stride + t * dilation - padding`."""

    size: int = 1
    windows: int = 1
    taps: int = 1
    stride: int = 1
    padding: int = 0
    dilation: int = 1


Axes: TypeAlias = tuple[Axis, ...]


def in_three_dimensions(axes: Axes) -> Axes:
    """The same windows as depth, height and width."""
    return (Axis(),) * (3 - len(axes)) + axes


@cache
def vector_lanes(dtype: DType) -> tuple[int, int]:
    """The elements in one vector register, and in one row of a six-row block of accumulators."""
    from ..runtime.machine import CPU_FEATURES

    register, row = (64, 256) if "+avx512f" in CPU_FEATURES else (32, 64)
    return register // dtype.itemsize, row // dtype.itemsize


# A plan is the three axes, these fields, and the input row that each staged row comes from.
DEPTH, HEIGHT, WIDTH = 0, 6, 12
_CHANNELS, _IMAGES, _TILE_IMAGES, _TILE_ROWS, _TILE_COLUMNS, _STAGED_ROWS, _RUN_PITCH, _ROWS = range(18, 26)


def pieces(length: int, longest: int, multiple: int = 1) -> tuple[int, int]:
    """The count and size of nearly equal pieces, about `longest` at most, that cover a length."""
    count = -(-length // max(longest, 1))
    size = min(-(-length // (count * multiple)) * multiple, length)
    return -(-length // size), size


def pitch_for(length: int, lanes: int) -> int:
    """Room for a run: an odd number of vectors, so that successive runs use different cache sets."""
    return (-(-length // lanes) | 1) * lanes


def _tile_size(batch: int, axes: Axes, pixels: int, lanes: int) -> tuple[int, int, int]:
    height, width = axes[1].windows, axes[2].windows
    across, columns = pieces(width, max(pixels // min(height, 4), 4 * lanes), lanes)
    down, rows = pieces(height, pixels // columns)
    images = pieces(batch * axes[0].windows, pixels // (rows * columns))[1] if across == down == 1 else 1
    return images, rows, columns


class Tiling:
    """How the windows over `batch` x `channels` volumes are cut into tiles, and where a staged tap is."""

    def __init__(self, batch: int, channels: int, axes: Axes, pixels: int, lanes: int) -> None:
        depth, height, width = self._axes = axes
        images, rows, columns = _tile_size(batch, axes, pixels, lanes)
        all_images = batch * depth.windows
        self.count = -(-all_images // images) * -(-height.windows // rows) * -(-width.windows // columns)
        self.pixels = images * rows * columns

        first_rows = [tap * height.dilation for tap in range(height.taps)]
        needed = {first + row * height.stride for first in first_rows for row in range(rows)}
        staged = sorted(needed, key=lambda row: (row % height.stride, row))
        places = {row: place for place, row in enumerate(staged)}
        self._tap_rows = np.array([places[row] for row in first_rows])
        self._lines = images * columns, (all_images % images or images) * (width.windows % columns or columns)
        self._pitch = pitch_for(len(staged) * images * columns, lanes)
        self.channel_size = depth.taps * width.taps * self._pitch
        fields = channels, all_images, images, rows, columns, len(staged), self._pitch
        self.plan = np.array([*depth, *height, *width, *fields, *staged], np.int64)

    def offsets(self, channels: int) -> Array:
        """Where each tap of some staged channels starts: one row for full tiles and one for narrow ones."""
        runs = np.arange(channels * self._axes[0].taps * self._axes[2].taps, dtype=np.int64) * self._pitch
        runs = runs.reshape(-1, 1, self._axes[2].taps)
        return np.stack([(runs + self._tap_rows[:, None] * line).ravel() for line in self._lines])


def axis_at(plan: Pointer, field: int) -> Any:
    """The fields of an `Axis`, inside a kernel."""
    return plan[field], plan[field + 1], plan[field + 2], plan[field + 3], plan[field + 4], plan[field + 5]


def tile_at(plan: Pointer, number: int) -> Any:
    """A tile's first image, images, top, rows, left and columns. Its pixels run by row, image and column."""
    images, rows, columns = plan[_TILE_IMAGES], plan[_TILE_ROWS], plan[_TILE_COLUMNS]
    height, width = axis_at(plan, HEIGHT)[1], axis_at(plan, WIDTH)[1]
    down, across = -(-height // rows), -(-width // columns)
    image, top, left = (
        number // (down * across) * images,
        number // across % down * rows,
        number % across * columns,
    )
    return (
        image,
        min(images, plan[_IMAGES] - image),
        top,
        min(rows, height - top),
        left,
        min(columns, width - left),
    )


def pixels_in(tile: Any) -> int:
    """How many pixels a tile has."""
    return tile[1] * tile[3] * tile[5]


def is_narrow(plan: Pointer, tile: Any) -> bool:
    """Whether a tile takes the second row of `Tiling.offsets`."""
    return tile[1] * tile[5] < plan[_TILE_IMAGES] * plan[_TILE_COLUMNS]


@cache
def stager(lanes: int) -> Callable[..., None]:
    """`stage(staged, x, plan, tile, first channel, channels)`, for use inside a kernel."""
    pair = 2 * lanes

    def copy_strip(
        target: Any, line: int, plane: Any, plan: Any, top: int, height: int, x: int, count: int
    ) -> None:
        width, _, _, stride, _, _ = axis_at(plan, WIDTH)
        rows, kept, zeros = plan + _ROWS, lanes_between(0, count, lanes), splat(like(plane, 0), lanes)
        if stride == 1:
            inside = lanes_between(-x, width - x, lanes)
            for r in range(plan[_STAGED_ROWS]):
                y = top + rows[r]
                values = load_where(plane + (y * width + x), inside, 0) if 0 <= y < height else zeros
                store_where(target + r * line, kept, values)
        elif stride == 2:
            pairs = lanes_between(-x, width - x, pair)
            for r in range(plan[_STAGED_ROWS]):
                y = top + rows[r]
                values = (
                    even_lanes(load_where(plane + (y * width + x), pairs, 0)) if 0 <= y < height else zeros
                )
                store_where(target + r * line, kept, values)
        else:
            first, stop = max(-(x // stride), 0), min(-((x - width) // stride), count, lanes)
            for r in range(plan[_STAGED_ROWS]):
                y = top + rows[r]
                store_where(target + r * line, kept, zeros)
                for j in range(first, stop if 0 <= y < height else first):
                    target[r * line + j] = plane[y * width + x + j * stride]

    def stage(staged: Any, source: Any, plan: Any, tile: Any, channel: int, channels: int) -> None:
        first_image, images, top, _, left, columns = tile
        depth, slices, z_taps, z_stride, z_padding, z_dilation = axis_at(plan, DEPTH)
        height, _, _, y_stride, y_padding, _ = axis_at(plan, HEIGHT)
        width, _, x_taps, x_stride, x_padding, x_dilation = axis_at(plan, WIDTH)
        y, line, pitch = top * y_stride - y_padding, images * columns, plan[_RUN_PITCH]
        for i in range(images):
            sample, window = divmod(first_image + i, slices)
            for c in range(channels):
                volume = (sample * plan[_CHANNELS] + channel + c) * depth
                for z_tap in range(z_taps):
                    z = window * z_stride + z_tap * z_dilation - z_padding
                    plane, visible = source + (volume + z) * height * width, height if 0 <= z < depth else 0
                    for x_tap in range(x_taps):
                        run = staged + (((c * z_taps + z_tap) * x_taps + x_tap) * pitch + i * columns)
                        for j in range(0, columns, lanes):
                            x = (left + j) * x_stride + x_tap * x_dilation - x_padding
                            copy_strip(run + j, line, plane, plan, y, visible, x, columns - j)

    return stage
