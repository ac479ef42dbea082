"""Running totals and extrema along the middle of contiguous (outer, length, inner) arrays.

Totals are accumulated in 64 bits. A `direction` of -1 runs from the last element to the first.
"""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from ..dtypes import DType, bool_, int64
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import Pointer, like, modular, select, stack, widen
from ..storage import Shape
from .reductions import Launch
from .scalars import exp_of_nonpositive, log1p

_COLUMN_BLOCK = 256


def add(total: Any, value: Any) -> Any:
    return like(total, modular(total) + modular(widen(value)))


def multiply(total: Any, value: Any) -> Any:
    return like(total, modular(total) * modular(widen(value)))


def add_exponential(total: Any, value: Any) -> Any:
    """`log(exp(total) + exp(value))`, in float64."""
    gap = select(total == value, 0.0, -abs(total - value))
    return select(total > value, total, value) + log1p(exp_of_nonpositive(gap))


_INITIAL_AND_COST = {add: (0, 2), multiply: (1, 2), add_exponential: (-math.inf, 40)}


@cache
def _kernels(step: Callable[..., Any], direction: int) -> tuple[Kernel, Kernel]:
    initial = _INITIAL_AND_COST[step][0]

    @kernel
    def scan_rows(start: int, stop: int, rows: int, length: int, out: Pointer, x: Pointer) -> None:
        first, empty = 0 if direction > 0 else length - 1, like(widen(like(x, 0)), initial)
        for group in range(start, stop):
            if 4 * group + 4 <= rows:  # four rows at once hide the latency of a step
                p = q = r = s = empty
                for i in range(length):
                    a = 4 * group * length + first + direction * i
                    b, c, d = a + length, a + 2 * length, a + 3 * length
                    p, q, r, s = step(p, x[a]), step(q, x[b]), step(r, x[c]), step(s, x[d])
                    out[a], out[b], out[c], out[d] = p, q, r, s
            else:
                for row in range(4 * group, rows):
                    total = empty
                    for i in range(length):
                        place = row * length + first + direction * i
                        out[place] = total = step(total, x[place])

    @kernel
    def scan_columns(start: int, stop: int, length: int, inner: int, out: Pointer, x: Pointer) -> None:
        totals = stack(widen(like(x, 0)), _COLUMN_BLOCK)
        blocks = -(-inner // _COLUMN_BLOCK)
        for item in range(start, stop):
            column = item % blocks * _COLUMN_BLOCK
            width = min(_COLUMN_BLOCK, inner - column)
            for j in range(width):
                totals[j] = initial
            for i in range(length):
                first = (item // blocks * length + (i if direction > 0 else length - 1 - i)) * inner + column
                line, target = x + first, out + first
                for j in range(width):
                    target[j] = totals[j] = step(totals[j], line[j])

    return scan_rows, scan_columns


def scanning(
    step: Callable[..., Any], extents: Shape, source: DType, dtype: DType, direction: int
) -> Launch | None:
    """`launch(out, x)` for the running totals of one of the steps above."""
    if dtype == bool_:
        return None
    (outer, length, inner), cost = extents, _INITIAL_AND_COST[step][1]
    rows, columns = _kernels(step, direction)
    if inner == 1:
        return partial(rows[dtype, source], -(-outer // 4), 4 * cost * length, outer, length)
    count = outer * -(-inner // _COLUMN_BLOCK)
    return partial(columns[dtype, source], count, cost * math.prod(extents) // count, length, inner)


@kernel
def _others_rows(start: int, stop: int, length: int, out: Pointer, x: Pointer) -> None:
    for row in range(start, stop):
        line, target, before, after = x + row * length, out + row * length, 1.0, 1.0
        for i in range(length):
            target[i], before = before, before * line[i]
        for i in range(length - 1, -1, -1):
            target[i], after = target[i] * after, after * line[i]


def products_of_others(extents: Shape, source: DType, dtype: DType) -> Launch:
    """`launch(out, x)` for the product of all that lie before and after each float in its row."""
    return partial(_others_rows[dtype, source], extents[0], 8 * extents[1], extents[1])


@kernel
def _record_rows(
    start: int, stop: int, length: int, largest: int, values: Pointer, indices: Pointer, x: Pointer
) -> None:
    for row in range(start, stop):
        line, targets, places = x + row * length, values + row * length, indices + row * length
        i = 0
        while i < length:  # a loop for each record, since a select would wait for the one before
            best, place = line[i], i
            while True:
                targets[i], places[i] = best, place
                i += 1
                if i == length or line[i] != line[i] or (line[i] >= best if largest else line[i] <= best):
                    break


def records(extents: Shape, source: DType, dtype: DType, largest: bool) -> Launch:
    """`launch(values, indices, x)` for each row's running extrema, and where each was last seen. NaN wins."""
    return partial(_record_rows[dtype, int64, source], extents[0], 4 * extents[1], extents[1], largest)
