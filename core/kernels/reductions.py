"""Sums and extrema of contiguous arrays of shape (outer, length, inner), along `length`.

Long runs are cut into pieces of a fixed size, so that the bits do not depend on the thread count.
"""

import math
from collections.abc import Callable
from functools import cache, lru_cache
from typing import Any

import numpy as np

from ..dtypes import DType, float64, int64
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    add_widened,
    any_lane,
    fma,
    lane_max,
    lane_sum,
    lanes_between,
    like,
    load,
    load_where,
    select,
    splat,
    stack,
    store,
    use_narrow_vectors,
    widen,
)
from ..storage import Array, Shape, allocate

_LANES = 32
ROW_PIECE = 16384
_COLUMN_PIECE = 128
_COLUMN_BLOCK = 1024
_STRIP = 32
_ROWS_AT_ONCE = 8


def run_sum(x: Pointer, length: int) -> Any:
    """The sum of a contiguous run, in float64 or int64."""
    whole = length & -_LANES
    lanes = widen(load_where(x + whole, lanes_between(0, length - whole, _LANES), 0))
    for i in range(0, whole, _LANES):
        lanes = add_widened(lanes, load(x + i, _LANES))
    return lane_sum(lanes)


def run_squares(x: Pointer, length: int, center: float) -> Any:
    """The sum of a contiguous run's squared distances from `center`, in float64."""
    whole, centers = length & -_LANES, splat(center, _LANES)
    ragged = lanes_between(0, length - whole, _LANES)
    distances = select(ragged, widen(load_where(x + whole, ragged, 0)) - centers, splat(0.0, _LANES))
    lanes = distances * distances
    for i in range(0, whole, _LANES):
        distances = widen(load(x + i, _LANES)) - centers
        lanes = fma(distances, distances, lanes)
    return lane_sum(lanes)


def run_max(x: Pointer, length: int, sign: Any) -> Any:
    """The largest `sign * x[i]` of a contiguous floating run, or NaN if it holds one."""
    whole, signs = length & -_LANES, splat(like(x, sign), _LANES)
    best = load_where(x + whole, lanes_between(0, length - whole, _LANES), -math.inf * sign) * signs
    unordered = best != best
    for i in range(0, whole, _LANES):
        values = load(x + i, _LANES) * signs
        best = select(values > best, values, best)
        unordered |= values != values
    return select(any_lane(unordered), like(x, math.nan), lane_max(best))


@kernel
def _sum_rows(
    start: int, stop: int, x: Pointer, out: Pointer, length: int, pieces: int, divisor: float
) -> None:
    use_narrow_vectors()
    for item in range(start, stop):
        first = item % pieces * ROW_PIECE
        total = run_sum(x + (item // pieces * length + first), min(ROW_PIECE, length - first))
        out[item] = total
        if divisor != 1:
            out[item] = total / divisor


@kernel
def _count_rows(
    start: int, stop: int, x: Pointer, out: Pointer, length: int, pieces: int, divisor: float
) -> None:
    """`_sum_rows` for bools, which have no mean. A piece's count fits in 16 bits, so vectors hold more."""
    for item in range(start, stop):
        first, count = item % pieces * ROW_PIECE, like(np.int16, 0)
        run = x + (item // pieces * length + first)
        for i in range(min(ROW_PIECE, length - first)):
            count = like(np.int16, count + run[i])
        out[item] = count


@kernel
def sum_run(start: int, stop: int, x: Pointer, out: Pointer, length: int) -> None:
    """The sum of a run of at most `ROW_PIECE` elements, with none of `total`'s planning."""
    use_narrow_vectors()
    out[0] = run_sum(x, length)


@kernel
def _square_rows(
    start: int, stop: int, x: Pointer, centers: Pointer, out: Pointer, length: int, pieces: int
) -> None:
    for item in range(start, stop):
        row, first = item // pieces, item % pieces * ROW_PIECE
        out[item] = run_squares(x + (row * length + first), min(ROW_PIECE, length - first), centers[row])


def _add_values(totals: Any, values: Any, centers: Any) -> Any:
    return add_widened(totals, values)


def _add_squared_distances(totals: Any, values: Any, centers: Any) -> Any:
    distances = widen(values) - widen(centers)
    return totals + distances * distances


@cache
def _columns_kernel(add: Callable[..., Any]) -> Kernel:
    def add_row(totals: Any, row: Any, centers: Any, inside: Any) -> Any:
        return add(totals, load_where(row, inside, 0), load_where(centers, inside, 0))

    def add_rows(totals: Any, top: Any, count: int, pitch: int, centers: Any, width: int) -> None:
        for j in range(0, width, _STRIP):
            sums = load(totals + j, _STRIP)
            for r in range(count):
                sums = add(sums, load(top + (r * pitch + j), _STRIP), load(centers + j, _STRIP))
            store(totals + j, sums)

    @kernel
    def sum_columns(
        start: int, stop: int, x: Pointer, centers: Pointer, out: Pointer,
        length: int, inner: int, divisor: float,
    ) -> None:  # fmt: skip
        use_narrow_vectors()
        totals = stack(widen(like(x, 0)), _COLUMN_BLOCK)
        blocks, pieces = -(-inner // _COLUMN_BLOCK), -(-length // _COLUMN_PIECE)
        for item in range(start, stop):
            piece, column = item // blocks, item % blocks * _COLUMN_BLOCK
            outer, first = piece // pieces, piece % pieces * _COLUMN_PIECE
            width, height = min(_COLUMN_BLOCK, inner - column), min(_COLUMN_PIECE, length - first)
            top, own = x + ((outer * length + first) * inner + column), centers + (outer * inner + column)
            whole = width & -_STRIP
            for j in range(0, width, _STRIP):
                store(totals + j, splat(like(totals, 0), _STRIP))
            for i in range(0, height, _ROWS_AT_ONCE):
                rows = top + i * inner, min(_ROWS_AT_ONCE, height - i)
                if rows[1] == _ROWS_AT_ONCE:  # a constant count is unrolled
                    add_rows(totals, rows[0], _ROWS_AT_ONCE, inner, own, whole)
                else:
                    add_rows(totals, rows[0], rows[1], inner, own, whole)
                if whole < width:
                    sums, inside = load(totals + whole, _STRIP), lanes_between(0, width - whole, _STRIP)
                    for r in range(rows[1]):
                        sums = add_row(sums, rows[0] + (r * inner + whole), own + whole, inside)
                    store(totals + whole, sums)
            target = out + (piece * inner + column)
            for j in range(width):
                target[j] = totals[j]
                if divisor != 1:
                    target[j] = totals[j] / divisor

    return sum_columns


def total(x: Array, dtype: DType, divisor: float = 1) -> Array:
    """Sums over `divisor`, of shape (outer, 1, inner), accumulated in 64 bits. `x` is not empty."""
    return summing(x.shape, x.dtype, dtype, divisor, (x.shape[0], 1, x.shape[2]))(x)


@lru_cache(maxsize=1024)
def summing(
    extents: Shape, source: DType, dtype: DType, divisor: float, shape: Shape
) -> Callable[[Array], Array]:
    """`total`, planned for contiguous arrays that hold these extents, with results of any one shape."""
    outer, length, inner = extents
    pieces = -(-length // (ROW_PIECE if inner == 1 else _COLUMN_PIECE))
    rest = None
    if pieces > 1:
        wide = float64 if source.kind == "f" else int64
        rest = summing((outer, pieces, inner), wide, dtype, divisor, shape)
        dtype, divisor, shape = wide, 1, (outer, pieces, inner)
    count = outer * pieces * -(-inner // _COLUMN_BLOCK)
    cost = outer * length * inner // count
    rows = _count_rows if source.kind == "b" else _sum_rows
    loop = rows[source, dtype] if inner == 1 else _columns_kernel(_add_values)[source, source, dtype]

    def add_up(x: Array) -> Array:
        out = allocate(shape, dtype)
        if inner == 1:
            loop(count, cost, x, out, length, pieces, divisor)
        else:
            loop(count, cost, x, x, out, length, inner, divisor)
        return out if rest is None else rest(out)

    return add_up


def squared_deviations(x: Array, centers: Array, dtype: DType, divisor: float) -> Array:
    """Sums of squared distances from float64 `centers`, over `divisor`. `x` is floating and not empty."""
    outer, length, inner = x.shape
    pieces = -(-length // (ROW_PIECE if inner == 1 else _COLUMN_PIECE))
    partial = allocate((outer, pieces, inner), float64)
    if inner == 1:
        _square_rows(partial.size, length // pieces, x, centers, partial, length, pieces)
    else:
        count = outer * pieces * -(-inner // _COLUMN_BLOCK)
        _columns_kernel(_add_squared_distances)(count, x.size // count, x, centers, partial, length, inner, 1)
    return total(partial, dtype, divisor)


@kernel
def _extreme_rows(
    start: int,
    stop: int,
    x: Pointer,
    values: Pointer,
    indices: Pointer,
    length: int,
    pieces: int,
    sign: float,
) -> None:
    for item in range(start, stop):
        first = item % pieces * ROW_PIECE
        run, size = x + (item // pieces * length + first), min(ROW_PIECE, length - first)
        best = run_max(run, size, sign) * like(x, sign)
        position = 0
        if best == best:
            while position + _LANES <= size and not any_lane(
                load(run + position, _LANES) == splat(best, _LANES)
            ):
                position += _LANES
        # The bound holds even if another thread writes to the run between the two passes.
        while position < size - 1 and run[position] != best and run[position] == run[position]:
            position += 1
        values[item], indices[item] = run[position], first + position


@kernel
def _extreme_columns(
    start: int, stop: int, x: Pointer, values: Pointer, indices: Pointer, length: int, inner: int, sign: float
) -> None:
    best, found = stack(x, _COLUMN_BLOCK), stack(x, _COLUMN_BLOCK)  # rows as floats keep the lanes equal
    blocks, pieces = -(-inner // _COLUMN_BLOCK), -(-length // _COLUMN_PIECE)
    for item in range(start, stop):
        piece, column = item // blocks, item % blocks * _COLUMN_BLOCK
        first, width = piece % pieces * _COLUMN_PIECE, min(_COLUMN_BLOCK, inner - column)
        top = x + ((piece // pieces * length + first) * inner + column)
        for j in range(width):
            best[j], found[j] = -math.inf, 0
        for i in range(min(_COLUMN_PIECE, length - first)):
            line = top + i * inner
            for j in range(width):
                value = line[j] * like(x, sign)
                better = (best[j] == best[j]) & ((value > best[j]) | (value != value))
                best[j], found[j] = select(better, value, best[j]), select(better, like(x, i), found[j])
        for j in range(width):
            values[piece * inner + column + j] = best[j] * like(x, sign)
            indices[piece * inner + column + j] = first + int(found[j])


def extreme(x: Array, largest: bool) -> tuple[Array, Array]:
    """The first maximum or minimum and its index, each (outer, 1, inner). NaN wins. `x` is floating."""
    outer, length, inner = x.shape
    pieces = -(-length // (ROW_PIECE if inner == 1 else _COLUMN_PIECE))
    values, indices = allocate((outer, pieces, inner), x.dtype), allocate((outer, pieces, inner), int64)
    sign = 1.0 if largest else -1.0
    if inner == 1:
        _extreme_rows(values.size, length // pieces, x, values, indices, length, pieces, sign)
    else:
        count = outer * pieces * -(-inner // _COLUMN_BLOCK)
        _extreme_columns(count, x.size // count, x, values, indices, length, inner, sign)
    if pieces == 1:
        return values, indices
    values, winners = extreme(values, largest)
    return values, np.take_along_axis(indices, winners, 1)
