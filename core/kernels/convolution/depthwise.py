"""Two-dimensional convolution of stride 1 in which each result channel reads one input channel.

A band of rows is copied once, with its padding. Each tap is then a fixed offset into that copy, so the
band is convolved as one long run, and the results that straddle two rows are dropped.
"""

from functools import cache

import numpy as np

from ...dtypes import DType, int64
from ...runtime.context import Context, interrupted, scratch_memory
from ...runtime.kernel import Kernel, kernel
from ...runtime.primitives import (
    Pointer,
    fma,
    lanes_between,
    load,
    load_where,
    prefetch,
    splat,
    store,
    store_where,
)
from ...storage import Array
from ..windows import Axes, Axis, vector_lanes

_BAND = 4096  # elements of padded input
_VECTORS = 8  # sums in flight
_ROOM = 2 * _BAND  # the dropped results read past the band


def _pitch(width: Axis) -> int:
    return width.windows + (width.taps - 1) * width.dilation


def _band_rows(axes: Axes) -> int:
    return _BAND // _pitch(axes[2]) - (axes[1].taps - 1) * axes[1].dilation


def suits(inputs: int, axes: Axes) -> bool:
    """Whether these windows over `inputs` channels per group can be done here."""
    depth, height, width = axes
    return inputs == 1 and depth == Axis() and height.stride == width.stride == 1 and _band_rows(axes) >= 2


@cache
def _kernel_for(dtype: DType) -> Kernel:
    lanes, per_line = vector_lanes(dtype)[0], 64 // dtype.itemsize
    wide = _VECTORS * lanes

    @kernel
    def convolve_planes(
        start: int, stop: int, x: Pointer, weight: Pointer, bias: Pointer, out: Pointer, offsets: Pointer,
        taps: int, channels: int, multiplier: int, height: int, width: int, rows: int, columns: int,
        above: int, left: int, pitch: int, band_rows: int, extra_rows: int, context: Context,
    ) -> None:  # fmt: skip
        padded = scratch_memory(context, x)
        sums = padded + _ROOM
        bands = -(-rows // band_rows)
        for item in range(start, stop):
            plane, top = item // bands, item % bands * band_rows
            band = min(band_rows, rows - top)
            for row in range(band + extra_rows):
                y = top + row - above
                line, end = x + ((plane * height + y) * width - left), left + width if 0 <= y < height else 0
                for j in range(0, pitch, lanes):
                    values = load_where(line + j, lanes_between(left - j, end - j, lanes), 0)
                    store(padded + (row * pitch + j), values)
            for result in range(plane * multiplier, (plane + 1) * multiplier):
                if interrupted(context, band * pitch * taps // lanes):
                    return
                own = result % (channels * multiplier)
                upcoming, written = (
                    x + (plane * height + top + band) * width,
                    out + (result * rows + top) * columns,
                )
                for j in range(0, band * pitch, wide):
                    for k in range(0, wide, per_line):  # memory would otherwise be idle during the arithmetic
                        prefetch(upcoming + (j + k))
                        prefetch(written + (j + k))
                    total = splat(bias[own], wide)
                    for t in range(taps):
                        total = fma(
                            splat(weight[own * taps + t], wide), load(padded + (j + offsets[t]), wide), total
                        )
                    store(sums + j, total)
                whole, rest = columns & -lanes, lanes_between(0, columns % lanes, lanes)
                for row in range(band):
                    target, source = written + row * columns, sums + row * pitch
                    for j in range(0, whole, lanes):
                        store(target + j, load(source + j, lanes))
                    if whole < columns:
                        store_where(target + whole, rest, load(source + whole, lanes))

    return convolve_planes


def convolve(x: Array, weight: Array, bias: Array, out: Array, axes: Axes) -> None:
    """Write the convolution, plus `bias`."""
    (_, height, width), pitch = axes, _pitch(axes[2])
    rows, columns = np.ogrid[: height.taps, : width.taps]
    offsets = (rows * height.dilation * pitch + columns * width.dilation).astype(int64)
    band_rows, channels = min(_band_rows(axes), height.windows), x.shape[1]
    count = len(x) * channels * -(-height.windows // band_rows)
    _kernel_for(x.dtype)(
        *(count, out.size * offsets.size // (4 * count), x, weight, bias, out, offsets, offsets.size),
        *(channels, len(weight) // channels, height.size, width.size, height.windows, width.windows),
        *(height.padding, width.padding, pitch, band_rows, (height.taps - 1) * height.dilation),
    )
