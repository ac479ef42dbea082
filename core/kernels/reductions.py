"""Totals and extrema of contiguous arrays of shape (outer, length, inner), along `length`.

Long runs are cut into pieces of a fixed size, so that the bits do not depend on the thread count. The
functions that take `extents` give a `Launch` for arrays of those extents, which are not empty.
"""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any, TypeAlias

import numpy as np

from ..dtypes import DType, bool_, float64, int64, is_floating
from ..planning import planned, result_layout
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    add_widened,
    any_lane,
    fma,
    intrinsic,
    is_float,
    lane_max,
    lane_sum,
    lanes_between,
    like,
    load,
    load_where,
    modular,
    select,
    splat,
    stack,
    store,
    use_narrow_vectors,
    widen,
)
from ..storage import Array, Shape, allocate

Launch: TypeAlias = Callable[..., object]
"""`launch(*results, *operands)`, on arrays. Kernels take those last, so that `partial` can bind the rest."""

Step: TypeAlias = Callable[[Any, Any, Any], Any]
"""`step(totals, values, centers)`: 64-bit totals with one more vector taken in."""

_LANES = 32
ROW_PIECE = 16384
_COLUMN_PIECE = 128
_COLUMN_BLOCK = 1024
_ROWS_AT_ONCE = 8
_SEARCHED_AT_ONCE = 2048
_NOWHERE = np.empty(0, int64)
VALUES, INDICES = 1, 2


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


def _each_lane(model: Any, value: Any) -> Any:
    return splat(like(model, value), _LANES)


def _ranked(values: Any, sign: Any) -> Any:
    """A vector as it is if `sign` is 1, and in reverse order if that is -1. Integers cannot overflow."""
    return values * _each_lane(values, sign) - _each_lane(values, sign < 0 and not is_float(values))


def run_max(x: Pointer, length: int, sign: Any) -> Any:
    """The largest `sign * x[i]` of a contiguous run that is not empty, or NaN if it holds one."""
    whole = length & -_LANES
    best = _ranked(load_where(x + whole, lanes_between(0, length - whole, _LANES), x[0]), sign)
    unordered = best != best
    for i in range(0, whole, _LANES):
        values = _ranked(load(x + i, _LANES), sign)
        best = select(values > best, values, best)
        unordered |= values != values
    return select(any_lane(unordered), like(x, math.nan), lane_max(best))


def add(totals: Any, values: Any, centers: Any) -> Any:
    return add_widened(totals, values)


def add_numbers(totals: Any, values: Any, centers: Any) -> Any:
    return add_widened(totals, select(values == values, values, _each_lane(values, 0)))


def add_magnitudes(totals: Any, values: Any, centers: Any) -> Any:
    return add_widened(totals, intrinsic("fabs", values))


def add_squares(totals: Any, values: Any, centers: Any) -> Any:
    return fma(widen(values), widen(values), totals)


def _add_squared_distances(totals: Any, values: Any, centers: Any) -> Any:
    return add_squares(totals, widen(values) - centers, centers)


def count_numbers(totals: Any, values: Any, centers: Any) -> Any:
    return select(values == values, totals + _each_lane(totals, 1), totals)


def count_nonzero(totals: Any, values: Any, centers: Any) -> Any:
    return select(values != _each_lane(values, 0), totals + _each_lane(totals, 1), totals)


def multiply(totals: Any, values: Any, centers: Any) -> Any:
    return totals * widen(values)


def _lane_product(vector: Any) -> Any:
    lanes, product = stack(vector, _LANES), modular(like(vector, 1))
    store(lanes, vector)
    for i in range(_LANES):
        product *= modular(lanes[i])
    return like(vector, product)


def _finish(out: Pointer, position: int, total: Any, divisor: float, rooted: int) -> None:
    out[position] = total
    if divisor != 1 or rooted:
        out[position] = math.sqrt(total / divisor) if rooted else total / divisor


@cache
def _rows_kernel(step: Step) -> Kernel:
    initial, merged = (1, _lane_product) if step is multiply else (0, lane_sum)

    @kernel
    def total_rows(
        start: int, stop: int, length: int, divisor: float, rooted: int, out: Pointer, x: Pointer
    ) -> None:
        use_narrow_vectors()
        pieces, empty = -(-length // ROW_PIECE), _each_lane(widen(like(x, 0)), initial)
        for item in range(start, stop):
            row, piece = divmod(item, pieces) if pieces > 1 else (item, 0)
            run, size = x + (row * length + piece * ROW_PIECE), min(ROW_PIECE, length - piece * ROW_PIECE)
            whole = size & -_LANES
            ragged = lanes_between(0, size - whole, _LANES)
            lanes = select(ragged, step(empty, load_where(run + whole, ragged, 0), empty), empty)
            for i in range(0, whole, _LANES):
                lanes = step(lanes, load(run + i, _LANES), empty)
            _finish(out, item, merged(lanes), divisor, rooted)

    return total_rows


@kernel
def _count_rows(
    start: int, stop: int, length: int, divisor: float, rooted: int, out: Pointer, x: Pointer
) -> None:
    """The sums of bools, which have no mean. A piece's count fits in 16 bits, so vectors hold more."""
    pieces = -(-length // ROW_PIECE)
    for item in range(start, stop):
        first, count = item % pieces * ROW_PIECE, like(np.int16, 0)
        run = x + (item // pieces * length + first)
        for i in range(min(ROW_PIECE, length - first)):
            count = like(np.int16, count + run[i])
        out[item] = count


@kernel
def _deviation_rows(start: int, stop: int, length: int, out: Pointer, x: Pointer, centers: Pointer) -> None:
    pieces = -(-length // ROW_PIECE)
    for item in range(start, stop):
        row, first = item // pieces, item % pieces * ROW_PIECE
        out[item] = run_squares(x + (row * length + first), min(ROW_PIECE, length - first), centers[row])


@kernel
def _product_rows(start: int, stop: int, length: int, out: Pointer, a: Pointer, b: Pointer) -> None:
    pieces = -(-length // ROW_PIECE)
    for item in range(start, stop):
        row, first = item // pieces, item % pieces * ROW_PIECE
        x, y, size = a + (row * length + first), b + (row * length + first), min(ROW_PIECE, length - first)
        whole = size & -_LANES
        ragged = lanes_between(0, size - whole, _LANES)
        lanes = widen(load_where(x + whole, ragged, 0)) * widen(load_where(y + whole, ragged, 0))
        for i in range(0, whole, _LANES):
            lanes = fma(widen(load(x + i, _LANES)), widen(load(y + i, _LANES)), lanes)
        out[item] = lane_sum(lanes)


def _column_block(item: int, length: int, inner: int) -> tuple[int, int, int, int, int, int]:
    """An item's outer index, first row and column, height and width, and where its results start."""
    piece, block = divmod(item, -(-inner // _COLUMN_BLOCK))
    outer, band = divmod(piece, -(-length // _COLUMN_PIECE))
    first, column = band * _COLUMN_PIECE, block * _COLUMN_BLOCK
    height, width = min(_COLUMN_PIECE, length - first), min(_COLUMN_BLOCK, inner - column)
    return outer, first, column, height, width, piece * inner + column


@cache
def _columns_kernel(step: Step) -> Kernel:
    initial = int(step is multiply)

    def take_rows(totals: Any, top: Any, count: int, pitch: int, centers: Any, width: int) -> None:
        for j in range(0, width, _LANES):
            sums = load(totals + j, _LANES)
            for r in range(count):
                sums = step(sums, load(top + (r * pitch + j), _LANES), load(centers + j, _LANES))
            store(totals + j, sums)

    @kernel
    def total_columns(
        start: int, stop: int, length: int, inner: int, divisor: float, rooted: int,
        out: Pointer, x: Pointer, centers: Pointer,
    ) -> None:  # fmt: skip
        use_narrow_vectors()
        totals = stack(widen(like(x, 0)), _COLUMN_BLOCK)
        for item in range(start, stop):
            outer, first, column, height, width, place = _column_block(item, length, inner)
            top, own = x + ((outer * length + first) * inner + column), centers + (outer * inner + column)
            whole = width & -_LANES
            for j in range(0, width, _LANES):
                store(totals + j, _each_lane(totals, initial))
            for i in range(0, height, _ROWS_AT_ONCE):
                rows = top + i * inner, min(_ROWS_AT_ONCE, height - i)
                if rows[1] == _ROWS_AT_ONCE:  # a constant count is unrolled
                    take_rows(totals, rows[0], _ROWS_AT_ONCE, inner, own, whole)
                else:
                    take_rows(totals, rows[0], rows[1], inner, own, whole)
                if whole < width:
                    sums, inside = load(totals + whole, _LANES), lanes_between(0, width - whole, _LANES)
                    for r in range(rows[1]):
                        values = load_where(rows[0] + (r * inner + whole), inside, 0)
                        sums = step(sums, values, load_where(own + whole, inside, 0))
                    store(totals + whole, sums)
            for j in range(width):
                _finish(out, place + j, totals[j], divisor, rooted)

    return total_columns


@kernel
def _count_columns(
    start: int, stop: int, length: int, inner: int, divisor: float, rooted: int,
    out: Pointer, x: Pointer, centers: Pointer,
) -> None:  # fmt: skip
    """`_count_rows` down columns, where a piece's count fits in a byte."""
    counts = stack(np.uint8, _COLUMN_BLOCK)
    for item in range(start, stop):
        outer, first, column, height, width, place = _column_block(item, length, inner)
        for j in range(0, width, _LANES):
            inside, line = (
                lanes_between(0, width - j, _LANES),
                x + ((outer * length + first) * inner + column + j),
            )
            sums = _each_lane(counts, 0)
            if j + _LANES <= width:
                for i in range(height):
                    sums += load(line + i * inner, _LANES)
            else:
                for i in range(height):
                    sums += load_where(line + i * inner, inside, 0)
            store(counts + j, sums)
        for j in range(width):
            out[place + j] = counts[j]


def _cut(extents: Shape) -> tuple[Shape, int, int]:
    """The extents of the pieces' results, the count of items, and the elements in each."""
    outer, length, inner = extents
    pieces = -(-length // (ROW_PIECE if inner == 1 else _COLUMN_PIECE))
    count = outer * pieces * -(-inner // _COLUMN_BLOCK)
    return (outer, pieces, inner), count, math.prod(extents) // count


def _then(first: Launch, parts: Shape, dtype: DType, second: Launch) -> Launch:
    new = result_layout(parts, dtype).new

    def launch(out: Array, *operands: Array) -> None:
        first(between := new(), *operands)
        second(out, between)

    return launch


def totalling(
    step: Step, extents: Shape, source: DType, dtype: DType, divisor: float = 1, rooted: bool = False
) -> Launch:
    """`launch(out, x)` for what `step` accumulates, over `divisor`, or for the root of that."""
    (_, length, inner), (parts, count, cost) = extents, _cut(extents)
    wide, counts_bools = (
        float64 if is_floating(source) else int64,
        source == bool_ and step in (add, count_nonzero),
    )
    target, finish = (wide, (1, False)) if parts[1] > 1 else (dtype, (divisor, rooted))
    if inner == 1:
        rows = _count_rows if counts_bools else _rows_kernel(step)
        launch = partial(rows[target, source], count, cost, length, *finish)
    else:
        columns = (_count_columns if counts_bools else _columns_kernel(step))[target, source, source]

        def down_columns(out: Array, x: Array) -> None:
            columns(count, cost, length, inner, *finish, out, x, x)

        launch = down_columns

    if parts[1] == 1:
        return launch
    merging = multiply if step is multiply else add
    return _then(launch, parts, wide, totalling(merging, parts, wide, dtype, divisor, rooted))


_sums = planned(partial(totalling, add))


def total(x: Array, dtype: DType, divisor: float = 1) -> Array:
    """The sums of a contiguous array over `divisor`, of shape (outer, 1, inner)."""
    _sums[x.shape, x.dtype, dtype, divisor](out := allocate((x.shape[0], 1, x.shape[2]), dtype), x)
    return out


def multiplying_rows(rows: int, length: int, source: DType, dtype: DType) -> Launch:
    """`launch(out, a, b)` for the inner product of each pair of rows of floats."""
    parts, count, cost = _cut((rows, length, 1))
    products = partial(_product_rows[float64, source, source], count, 2 * cost, length)
    return _then(products, parts, float64, totalling(add, parts, float64, dtype))


def deviating(extents: Shape, source: DType, dtype: DType, divisor: float, rooted: bool) -> Launch:
    """`totalling` for the squared distances of floats from their mean."""
    (outer, length, inner), (parts, count, cost) = extents, _cut(extents)
    if inner == 1:
        squares = partial(_deviation_rows[float64, source, float64], count, cost, length)
    else:
        columns = _columns_kernel(_add_squared_distances)[float64, source, float64]
        squares = partial(columns, count, cost, length, inner, 1, False)
    means, merge = (
        totalling(add, extents, source, float64, length),
        totalling(add, parts, float64, dtype, divisor, rooted),
    )
    new_centers, new_sums = result_layout((outer, inner), float64).new, result_layout(parts, float64).new

    def launch(out: Array, x: Array) -> None:
        means(centers := new_centers(), x)
        squares(sums := new_sums(), x, centers)
        merge(out, sums)

    return launch


@kernel
def _search_rows(start: int, stop: int, length: int, sought: int, out: Pointer, x: Pointer) -> None:
    for row in range(start, stop):
        first, is_found = 0, False
        while first < length and not is_found:
            run = x + (row * length + first)
            for i in range(min(_SEARCHED_AT_ONCE, length - first)):
                is_found |= (run[i] != like(x, 0)) == (sought != 0)
            first += _SEARCHED_AT_ONCE
        out[row] = is_found == (sought != 0)


def searching(extents: Shape, source: DType, dtype: DType, sought: bool) -> Launch:
    """`launch(out, x)` for `any` if what is `sought` is true, else for `all`. A find ends a row."""
    outer, length, inner = extents
    if inner == 1:
        return partial(_search_rows[dtype, source], outer, length * source.itemsize // 4, length, sought)

    def compare(out: Array, counts: Array) -> None:
        np.greater_equal(counts.reshape(out.shape), 1 if sought else length, out)

    return _then(totalling(count_nonzero, extents, source, int64), (outer, inner), int64, compare)


@kernel
def _extreme_rows(
    start: int, stop: int, length: int, sign: int, wanted: int, values: Pointer, indices: Pointer, x: Pointer
) -> None:
    pieces = -(-length // ROW_PIECE)
    for item in range(start, stop):
        row, piece = divmod(item, pieces) if pieces > 1 else (item, 0)
        run, size = x + (row * length + piece * ROW_PIECE), min(ROW_PIECE, length - piece * ROW_PIECE)
        best = like(x, run_max(run, size, sign) * like(x, sign) - like(x, sign < 0 and not is_float(x)))
        if wanted & INDICES or best == 0:  # of two zeros the first counts
            position = 0
            while position + _LANES <= size:
                found = load(run + position, _LANES)
                if any_lane((found == splat(best, _LANES)) | (found != found)):
                    break
                position += _LANES
            # The bound holds even if another thread writes to the run between the two passes.
            position = min(position, size - 1)
            while position < size - 1 and run[position] != best and run[position] == run[position]:
                position += 1
            best = run[position]
            if wanted & INDICES:
                indices[item] = piece * ROW_PIECE + position
        if wanted & VALUES:
            values[item] = best


@kernel
def _extreme_columns(
    start: int, stop: int, length: int, inner: int, sign: int, wanted: int,
    values: Pointer, indices: Pointer, x: Pointer,
) -> None:  # fmt: skip
    best, found = stack(x, _COLUMN_BLOCK), stack(x, _COLUMN_BLOCK)  # rows in x's type keep the lanes equal
    for item in range(start, stop):
        outer, first, column, height, width, place = _column_block(item, length, inner)
        top = x + ((outer * length + first) * inner + column)
        for i in range(0, height, _ROWS_AT_ONCE):
            for j in range(0, width, _LANES):
                inside = lanes_between(0, width - j, _LANES)
                leaders = load(best + j, _LANES) if i else _ranked(load_where(top + j, inside, 0), sign)
                rows = load(found + j, _LANES) if i else _each_lane(x, 0)
                for row in range(i, min(i + _ROWS_AT_ONCE, height)):
                    line = _ranked(load_where(top + (row * inner + j), inside, 0), sign)
                    better = (leaders == leaders) & ((line > leaders) | (line != line))
                    leaders, rows = select(better, line, leaders), select(better, _each_lane(x, row), rows)
                store(best + j, _ranked(leaders, sign) if i + _ROWS_AT_ONCE >= height else leaders)
                store(found + j, rows)
        for j in range(width if wanted & VALUES else 0):
            values[place + j] = best[j]
        for j in range(width if wanted & INDICES else 0):
            indices[place + j] = first + int(found[j])


def _extremes(extents: Shape, dtype: DType, sign: int, wanted: int) -> Launch:
    (_, length, inner), (parts, count, cost) = extents, _cut(extents)
    loop, sizes = (_extreme_rows, (length,)) if inner == 1 else (_extreme_columns, (length, inner))
    first = partial(loop[dtype, int64, dtype], count, cost, *sizes, sign, wanted | VALUES * (parts[1] > 1))
    if parts[1] == 1:
        return first
    rest = _extremes(parts, dtype, sign, wanted)

    def launch(values: Array, indices: Array, x: Array) -> None:
        first(leaders := allocate(parts, dtype), places := allocate(parts, int64), x)
        rest(values, indices, leaders)
        if wanted & INDICES:
            winners = indices.reshape(parts[0], 1, inner)
            winners[...] = np.take_along_axis(places, winners, 1)

    return launch


def extremes(extents: Shape, source: DType, dtype: DType, sign: int, wanted: int) -> Launch | None:
    """The launch for the first maxima, or minima if `sign` is -1: their `VALUES`, `INDICES` or both."""
    if source == bool_:
        return None
    launch = _extremes(extents, source, sign, wanted)
    if wanted == VALUES:
        return lambda values, x: launch(values, _NOWHERE, x)
    return partial(launch, _NOWHERE) if wanted == INDICES else launch
