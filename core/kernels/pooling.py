"""Max pooling of contiguous volumes, and the routing of its gradient. Indices count within a volume."""

import math
from collections.abc import Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..dtypes import int64
from ..runtime.context import Context, interrupted
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import Pointer, even_lanes, lanes_between, load_where, select, splat, store_where
from ..storage import Array
from .windows import Axis, vector_lanes

NO_INDEX = -1
"""The index for a window that is all padding."""

_LONG_PLANE = 2**22  # comparisons; a longer one is cut into runs of windows


class Spans(NamedTuple):
    """Window i takes `table[1, i]` elements from `table[0, i]`, `dilation` apart."""

    table: Array
    dilation: int
    longest: int


def spans_of(first: Array, count: Array, dilation: int = 1) -> Spans:
    """The spans with these starts and lengths."""
    return Spans(np.stack([first, np.maximum(count, 0)]).astype(int64), dilation, int(count.max(initial=0)))


_SINGLE = spans_of(np.zeros(1), np.ones(1))


def _wins(value: Any, best: Any) -> Any:
    return (value > best) | (value != value)


@kernel
def _max_of_windows(
    start: int,
    stop: int,
    x: Pointer,
    out: Pointer,
    indices: Pointer,
    lowest: Pointer,
    sizes: Pointer,
    zs: Pointer,
    z_step: int,
    ys: Pointer,
    y_step: int,
    xs: Pointer,
    x_step: int,
    wants_indices: int,
    context: Context,
) -> None:
    depth, height, width, slices, rows, columns = sizes[0], sizes[1], sizes[2], sizes[3], sizes[4], sizes[5]
    for item in range(start, stop):
        volume, z = x + item // slices * depth * height * width, item % slices
        for y in range(rows):
            for j in range(columns):
                corner = (zs[z] * height + ys[y]) * width + xs[j]
                taps = zs[slices + z] * ys[rows + y] * xs[columns + j]
                if interrupted(context, taps):
                    return
                best, chosen = lowest[0], corner if taps else NO_INDEX
                for a in range(zs[slices + z]):
                    for b in range(ys[rows + y]):
                        line = corner + (a * z_step * height + b * y_step) * width
                        for c in range(xs[columns + j]):
                            value = volume[line + c * x_step]
                            wins = _wins(value, best)
                            best, chosen = select(wins, value, best), select(wins, line + c * x_step, chosen)
                place = (item * rows + y) * columns + j
                out[place] = best
                if wants_indices:
                    indices[place] = chosen


@cache
def _sliding_kernel(lanes: int) -> Kernel:
    pair = 2 * lanes

    def tap_values(line: Any, x: int, width: int, stride: int, lowest: Any) -> Any:
        if stride == 1:
            return load_where(line + x, lanes_between(-x, width - x, lanes), lowest)
        return even_lanes(load_where(line + x, lanes_between(-x, width - x, pair), lowest))

    @kernel
    def max_of_sliding_windows(
        start: int,
        stop: int,
        x: Pointer,
        out: Pointer,
        indices: Pointer,
        lowest: Pointer,
        sizes: Pointer,
        zs: Pointer,
        z_step: int,
        ys: Pointer,
        y_step: int,
        xs: Pointer,
        x_step: int,
        wants_indices: int,
        origins: Pointer,
        taps: int,
        stride: int,
        row_step: int,
        column_step: int,
    ) -> None:
        # Lanes are neighbouring windows. `chosen` counts from each window's origin, which may be padding.
        depth, height, width, slices, rows, columns = (
            sizes[0],
            sizes[1],
            sizes[2],
            sizes[3],
            sizes[4],
            sizes[5],
        )
        floor, down, across = lowest[0], -(-rows // row_step), -(-columns // column_step)
        for item in range(start, stop):
            plane, top, first = item, 0, 0
            if down * across > 1:
                plane, top = item // (down * across), item // across % down * row_step
                first = item % across * column_step
            volume, z = x + plane // slices * depth * height * width, plane % slices
            for y in range(top, min(top + row_step, rows)):
                corner = (zs[z] * height + ys[y]) * width
                for j in range(first, min(first + column_step, columns), lanes):
                    kept, left = lanes_between(0, columns - j, lanes), origins[j]
                    origin = load_where(origins + j, kept, 0)
                    best, chosen = (
                        splat(floor, lanes),
                        load_where(xs + j, kept, 0) - origin + splat(corner, lanes),
                    )
                    for a in range(zs[slices + z]):
                        for b in range(ys[rows + y]):
                            line = corner + (a * z_step * height + b * y_step) * width
                            for c in range(taps):
                                values = tap_values(volume + line, left + c * x_step, width, stride, floor)
                                wins = _wins(values, best)
                                best = select(wins, values, best)
                                chosen = select(wins, splat(line + c * x_step, lanes), chosen)
                    place = (plane * rows + y) * columns + j
                    store_where(out + place, kept, best)
                    if wants_indices:
                        store_where(indices + place, kept, chosen + origin)

    return max_of_sliding_windows


def max_pool(x: Array, out: Array, indices: Array | None, spans: Sequence[Spans], last: Axis | None) -> None:
    """Write the maxima over the last dimensions, and perhaps their indices. NaN wins, then the first.

    `last` describes the windows of the last dimension too, if they are regular.
    """
    padding = (1,) * (3 - len(spans))
    sizes = (*padding, *x.shape[-len(spans) :], *padding, *out.shape[-len(spans) :])
    lowest = np.array([-np.inf if x.dtype.kind == "f" else np.iinfo(x.dtype).min], x.dtype)
    tables = [field for each in [_SINGLE] * len(padding) + list(spans) for field in each[:2]]
    targets = out, np.empty(0, int64) if indices is None else indices
    arguments = x, *targets, lowest, np.array(sizes, int64), *tables, indices is not None
    items = out.size // (sizes[4] * sizes[5])
    cost = 4 * (x.size + out.size) // items
    slides = last is not None and last.stride <= 2 and last.windows > 1 and last.taps <= 2 * last.size
    if last is not None and slides and all(each.table[1].all() for each in spans):
        origins = np.arange(last.windows, dtype=int64) * last.stride - last.padding
        lanes = min(vector_lanes(x.dtype)[0], 16)
        window = last.taps * math.prod(each.longest for each in spans[:-1])
        steps = rows, columns = sizes[4:]
        if window * rows * columns > _LONG_PLANE:  # Ctrl-C is noticed between items
            steps = 1, min(max(_LONG_PLANE // (window * lanes), 1) * lanes, columns)
            items, cost = items * rows * -(-columns // steps[1]), window * steps[1]
        _sliding_kernel(lanes)(items, cost, *arguments, origins, last.taps, last.stride, *steps)
    else:
        _max_of_windows(items, cost, *arguments)


@kernel
def _route(
    start: int, stop: int, values: Pointer, indices: Pointer, out: Pointer, count: int, size: int
) -> None:
    for item in range(start, stop):
        source, places, target = values + item * count, indices + item * count, out + item * size
        for i in range(size):
            target[i] = 0
        for i in range(count):
            place = places[i]
            if 0 <= place < size:
                target[place] += source[i]


def route(values: Array, indices: Array, out: Array) -> None:
    """Fill each row of `out` with the sums of a row of `values` at its indices, and with zero elsewhere."""
    count, size = values.shape[1], out.shape[1]
    _route(len(out), 4 * count + size, values, indices, out, count, size)
