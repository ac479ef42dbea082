"""Sums and extrema of contiguous arrays of shape (outer, length, inner), along `length`.

Long runs are cut into pieces of a fixed size, so that the bits do not depend on the thread count.
"""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ..dtypes import DType, float64, int64
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    any_lane,
    lane_max,
    lane_sum,
    lanes_between,
    like,
    load,
    load_where,
    select,
    splat,
    stack,
    widen,
)
from ..storage import Array, allocate

_LANES = 32
_ROW_PIECE = 16384
_COLUMN_PIECE = 128
_COLUMN_BLOCK = 1024


def run_sum(x: Pointer, length: int) -> Any:
    """The sum of a contiguous run, in float64 or int64."""
    whole = length & -_LANES
    lanes = widen(load_where(x + whole, lanes_between(0, length - whole, _LANES), 0))
    for i in range(0, whole, _LANES):
        lanes += widen(load(x + i, _LANES))
    return lane_sum(lanes)


def run_squares(x: Pointer, length: int, center: float) -> Any:
    """The sum of a contiguous run's squared distances from `center`, in float64."""
    whole, centers = length & -_LANES, splat(center, _LANES)
    ragged = lanes_between(0, length - whole, _LANES)
    distances = select(ragged, widen(load_where(x + whole, ragged, 0)) - centers, splat(0.0, _LANES))
    lanes = distances * distances
    for i in range(0, whole, _LANES):
        distances = widen(load(x + i, _LANES)) - centers
        lanes += distances * distances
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
    for item in range(start, stop):
        first = item % pieces * _ROW_PIECE
        total = run_sum(x + (item // pieces * length + first), min(_ROW_PIECE, length - first))
        out[item] = total
        if divisor != 1:
            out[item] = total / divisor


@kernel
def _square_rows(
    start: int, stop: int, x: Pointer, centers: Pointer, out: Pointer, length: int, pieces: int
) -> None:
    for item in range(start, stop):
        row, first = item // pieces, item % pieces * _ROW_PIECE
        out[item] = run_squares(x + (row * length + first), min(_ROW_PIECE, length - first), centers[row])


def _itself(value: Any, centers: Pointer, column: int) -> Any:
    return widen(value)


def _squared_distance(value: Any, centers: Pointer, column: int) -> Any:
    return (value - centers[column]) * (value - centers[column])


@cache
def _columns_kernel(term: Callable[..., Any]) -> Kernel:
    @kernel
    def sum_columns(
        start: int,
        stop: int,
        x: Pointer,
        centers: Pointer,
        out: Pointer,
        length: int,
        inner: int,
        divisor: float,
    ) -> None:
        totals = stack(widen(like(x, 0)), _COLUMN_BLOCK)
        blocks, pieces = -(-inner // _COLUMN_BLOCK), -(-length // _COLUMN_PIECE)
        for item in range(start, stop):
            piece, column = item // blocks, item % blocks * _COLUMN_BLOCK
            outer, first = piece // pieces, piece % pieces * _COLUMN_PIECE
            width, height = min(_COLUMN_BLOCK, inner - column), min(_COLUMN_PIECE, length - first)
            top, own = x + ((outer * length + first) * inner + column), centers + (outer * inner + column)
            for j in range(width):
                totals[j] = 0
            for i in range(0, height & -4, 4):
                a = top + i * inner
                b, c, d = a + inner, a + 2 * inner, a + 3 * inner
                for j in range(width):
                    totals[j] += (term(a[j], own, j) + term(b[j], own, j)) + (
                        term(c[j], own, j) + term(d[j], own, j)
                    )
            for i in range(height & -4, height):
                for j in range(width):
                    totals[j] += term(top[i * inner + j], own, j)
            target = out + (piece * inner + column)
            for j in range(width):
                target[j] = totals[j]
                if divisor != 1:
                    target[j] = totals[j] / divisor

    return sum_columns


def _launch_columns(term: Callable[..., Any], x: Array, centers: Array, out: Array, divisor: float) -> None:
    outer, length, inner = x.shape
    count = outer * out.shape[1] * -(-inner // _COLUMN_BLOCK)
    _columns_kernel(term)(count, x.size // count, x, centers, out, length, inner, divisor)


def total(x: Array, dtype: DType, divisor: float = 1) -> Array:
    """Sums over `divisor`, of shape (outer, 1, inner), accumulated in 64 bits. `x` is not empty."""
    outer, length, inner = x.shape
    pieces = -(-length // (_ROW_PIECE if inner == 1 else _COLUMN_PIECE))
    is_last = pieces == 1
    out = allocate((outer, pieces, inner), dtype if is_last else float64 if x.dtype.kind == "f" else int64)
    if inner == 1:
        _sum_rows[x.dtype, out.dtype](
            out.size, length // pieces, x, out, length, pieces, divisor if is_last else 1
        )
    else:
        _launch_columns(_itself, x, x, out, divisor if is_last else 1)
    return out if is_last else total(out, dtype, divisor)


def short_total(x: Array) -> Array | None:
    """The 0-d sum of a contiguous floating array if it is one piece, for the price of one launch."""
    length, dtype = x.size, x.dtype
    if length > _ROW_PIECE:
        return None
    out = np.empty((), dtype)
    _sum_rows[dtype, dtype](1, length, x, out, length, 1, 1.0)
    return out


def squared_deviations(x: Array, centers: Array, dtype: DType, divisor: float) -> Array:
    """Sums of squared distances from float64 `centers`, over `divisor`. `x` is floating and not empty."""
    outer, length, inner = x.shape
    pieces = -(-length // (_ROW_PIECE if inner == 1 else _COLUMN_PIECE))
    partial = allocate((outer, pieces, inner), float64)
    if inner == 1:
        _square_rows(partial.size, length // pieces, x, centers, partial, length, pieces)
    else:
        _launch_columns(_squared_distance, x, centers, partial, 1)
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
        first = item % pieces * _ROW_PIECE
        run, size = x + (item // pieces * length + first), min(_ROW_PIECE, length - first)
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
    pieces = -(-length // (_ROW_PIECE if inner == 1 else _COLUMN_PIECE))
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
