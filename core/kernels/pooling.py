"""Max pooling of contiguous volumes, and the routing of its gradient. Indices count within a volume."""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any, NamedTuple

import numpy as np

from ..dtypes import DType, int64, working
from ..planning import held
from ..runtime.context import Context, interrupted
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    any_lane,
    even_lanes,
    lane_max,
    lanes_between,
    load,
    load_where,
    select,
    splat,
    store_where,
)
from ..storage import Array, Shape
from .windows import Axis, vector_lanes

NO_INDEX = -1
"""The index for a window that is all padding."""

_LONG_PLANE = 2**22  # comparisons; a longer one is cut into runs of windows
_LANES = 16
_SHORT_RUN = 4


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


def _tables(plan: Any) -> Any:
    """A plan is nine sizes and steps, the lanes' numbers, three tables of spans, and the last origins."""
    zs = plan + (9 + _LANES)
    ys = zs + 2 * plan[3]
    xs = ys + 2 * plan[4]
    return zs, ys, xs, xs + 2 * plan[5]


def _first_largest(volume: Any, corner: int, plan: Any, counts: Any, lowest: Any) -> int:
    """The index of the maximum of a window whose rows have no gaps, or `NO_INDEX` if it holds NaN."""
    best, chosen, numbers = splat(lowest, _LANES), splat(corner, _LANES), load(plan + 9, _LANES)
    for a in range(counts[0]):
        for b in range(counts[1]):
            line = corner + (a * plan[6] * plan[1] + b * plan[7]) * plan[2]
            for c in range(0, counts[2], _LANES):
                values = load_where(volume + (line + c), lanes_between(0, counts[2] - c, _LANES), lowest)
                if any_lane(values != values):
                    return NO_INDEX
                wins = values > best
                best, chosen = (
                    select(wins, values, best),
                    select(wins, splat(line + c, _LANES) + numbers, chosen),
                )
    is_largest = best >= splat(lane_max(best), _LANES)
    return -lane_max(select(is_largest, splat(0, _LANES) - chosen, splat(-(2**62), _LANES)))


@kernel
def _max_of_windows(
    start: int, stop: int, plan: Pointer, lowest: Pointer, wants_indices: int,
    x: Pointer, out: Pointer, indices: Pointer, context: Context,
) -> None:  # fmt: skip
    depth, height, width, slices, rows, columns = plan[0], plan[1], plan[2], plan[3], plan[4], plan[5]
    (zs, ys, xs, _), z_step, y_step, x_step = _tables(plan), plan[6], plan[7], plan[8]
    for item in range(start, stop):
        volume, z = x + item // slices * depth * height * width, item % slices
        for y in range(rows):
            for j in range(columns):
                corner = (zs[z] * height + ys[y]) * width + xs[j]
                counts = zs[slices + z], ys[rows + y], xs[columns + j]
                taps = counts[0] * counts[1] * counts[2]
                if interrupted(context, taps):
                    return
                is_long = taps >= _LANES and counts[2] >= _SHORT_RUN and x_step == 1
                chosen = _first_largest(volume, corner, plan, counts, lowest[0]) if is_long else NO_INDEX
                if chosen != NO_INDEX:
                    best = volume[chosen]
                else:
                    best, chosen = lowest[0], corner if taps else NO_INDEX
                    for a in range(counts[0]):
                        for b in range(counts[1]):
                            line = corner + (a * z_step * height + b * y_step) * width
                            for c in range(counts[2]):
                                value = volume[line + c * x_step]
                                wins = _wins(value, best)
                                best, chosen = (
                                    select(wins, value, best),
                                    select(wins, line + c * x_step, chosen),
                                )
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
        start: int, stop: int, plan: Pointer, lowest: Pointer, wants_indices: int,
        taps: int, stride: int, row_step: int, column_step: int, x: Pointer, out: Pointer, indices: Pointer,
    ) -> None:  # fmt: skip
        # Lanes are neighbouring windows. `chosen` counts from each window's origin, which may be padding.
        depth, height, width, slices, rows, columns = plan[0], plan[1], plan[2], plan[3], plan[4], plan[5]
        (zs, ys, xs, origins), z_step, y_step, x_step = _tables(plan), plan[6], plan[7], plan[8]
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


def max_pooler(
    shape: Shape, dtype: DType, spans: Sequence[Spans], last: Axis | None, wants_indices: bool
) -> Callable[[Array, Array, Array], object]:
    """`launch(x, out, indices)`, which takes maxima over the last dimensions. NaN wins, then the first.

    `last` describes the windows of the last dimension too, if they are regular.
    """
    planes, own = math.prod(shape[: -len(spans)]), working(dtype)
    sizes, spans = (1, 1, *shape[-len(spans) :])[-3:], (_SINGLE, _SINGLE, *spans)[-3:]
    slices, rows, columns = counts = [each.table.shape[1] for each in spans]
    fields = [*sizes, *counts, *[each.dilation for each in spans], *range(_LANES)]
    origins = np.arange(columns) * last.stride - last.padding if last else fields[:1]
    plan = held(np.concatenate([fields, *[each.table.ravel() for each in spans], origins], dtype=int64))
    leading = plan, np.array([-np.inf if own.kind == "f" else np.iinfo(own).min], own), wants_indices
    items, cost = planes * slices, 4 * (math.prod(sizes) // max(slices, 1) + rows * columns)
    types = int64, own, dtype, dtype, int64
    slides = last is not None and last.stride <= 2 and last.windows > 1 and last.taps <= 2 * last.size
    if last is None or not slides or not all(each.table[1].all() for each in spans):
        return partial(_max_of_windows[types], items, cost, *leading)
    lanes, steps = min(vector_lanes(own)[0], _LANES), (rows, columns)
    window = last.taps * math.prod(each.longest for each in spans[:-1])
    if window * rows * columns > _LONG_PLANE:  # Ctrl-C is noticed between items
        steps = 1, min(max(_LONG_PLANE // (window * lanes), 1) * lanes, columns)
        items, cost = items * rows * -(-columns // steps[1]), window * steps[1]
    return partial(_sliding_kernel(lanes)[types], items, cost, *leading, last.taps, last.stride, *steps)


@kernel
def route(
    start: int, stop: int, count: int, size: int, values: Pointer, indices: Pointer, out: Pointer
) -> None:
    """Fill each row of `out` with the sums of a row of `values` at its indices, and with zero elsewhere."""
    for item in range(start, stop):
        source, places, target = values + item * count, indices + item * count, out + item * size
        for i in range(size):
            target[i] = 0
        for i in range(count):
            place = places[i]
            if 0 <= place < size:
                target[place] += source[i]
