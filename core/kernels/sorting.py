"""Stable sorting and selection in contiguous rows. NaN is the largest value, and -0 equals 0."""

import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ..dtypes import WIDE_UNSIGNED, DType, bool_, int32, int64
from ..runtime import pool
from ..runtime.context import SCRATCH_BYTES, Context, scratch_memory
from ..runtime.kernel import kernel
from ..runtime.primitives import (
    Pointer,
    by_precision,
    intrinsic,
    is_float,
    lane_max,
    lane_sum,
    like,
    load,
    select,
    splat,
    stack,
    store,
    to_bits,
    write_result,
)
from ..storage import Array, Shape, allocate
from .pointwise import MEDIUM, SMALL, as_contiguous
from .reductions import Launch

MEDIAN, MEDIAN_OF_NUMBERS = -1, -2
"""Ranks that depend on the NaNs in a row."""

_MOST_INSERTED = 128
_LONGEST_INSERTED_ROW = 32
_BLOCK = 64
_LANES = 16
_LEAST_KEYS_PER_THREAD = 2**16
_LONG_SORT = 2**21  # elements that NumPy's stable sort needs a good part of a second for


def _greatest_key(model: Any) -> Any:
    return by_precision(model, np.int32(2**31 - 1), np.int64(2**63 - 1))


def _key(value: Any, flip: int) -> Any:
    """A signed integer that is ordered as the value is, or the other way if `flip` is -1.

    It has 32 bits if the value has, and else 64.
    """
    greatest = _greatest_key(value)
    bits = to_bits(
        by_precision(value, like(np.float32, value) + np.float32(0), like(np.float64, value) + 0.0)
    )
    ordered = select(value != value, greatest, select(bits < 0, like(bits, bits ^ greatest), bits))
    return like(greatest, select(is_float(value), ordered, like(greatest, value)) ^ like(greatest, flip))


@kernel
def _leading_rows(
    start: int, stop: int, length: int, count: int, flip: int, values: Pointer, indices: Pointer, x: Pointer
) -> None:
    """Insert each element among the best `count` so far. A block with none that is better is passed over."""
    keys = stack(_greatest_key(x), _MOST_INSERTED)
    for row in range(start, stop):
        line, places = x + row * length, indices + row * count
        for first in range(0, length, _BLOCK):
            block, size, has_better = line + first, min(_BLOCK, length - first), first < count
            if first >= count:
                worst = keys[count - 1]
                for j in range(size):
                    has_better |= _key(block[j], flip) < worst
            for j in range(size if has_better else 0):
                key, place = _key(block[j], flip), min(first + j, count - 1)
                if first + j < count or key < keys[place]:
                    while place and key < keys[place - 1]:
                        keys[place], places[place] = keys[place - 1], places[place - 1]
                        place -= 1
                    keys[place], places[place] = key, first + j
        for j in range(count):
            values[row * count + j] = line[places[j]]


def _split(keys: Pointer, length: int, pivot: Any, least: Any) -> tuple[Any, Any, Any]:
    """How many keys are at most `pivot`, the largest of those, and the smallest of the others."""
    pivots, lowest, ones = splat(pivot, _LANES), splat(least, _LANES), splat(like(least, 1), _LANES)
    counts, below, above = ones - ones, lowest, lowest - ones
    for j in range(0, length, _LANES):
        lanes = load(keys + j, _LANES)
        is_below = lanes <= pivots
        counts = select(is_below, counts + ones, counts)
        below = select(is_below, intrinsic("smax", below, lanes), below)
        above = select(is_below, above, intrinsic("smin", above, lanes))
    return lane_sum(counts), lane_max(below), like(least, ~lane_max(ones - ones - ones - above))


@kernel
def _ranked_rows(
    start: int,
    stop: int,
    length: int,
    rank: int,
    values: Pointer,
    indices: Pointer,
    x: Pointer,
    context: Context,
) -> None:
    """Halve the range of keys until one is left. Each pass only counts, so it vectorises and never swaps."""
    greatest = _greatest_key(x)
    keys, least = scratch_memory(context, greatest), like(greatest, ~greatest)
    for row in range(start, stop):
        line, numbers = x + row * length, like(greatest, 0)
        for j in range(length):
            keys[j], numbers = _key(line[j], 0), like(greatest, numbers + (line[j] == line[j]))
        store(keys + length, splat(greatest, _LANES))  # no pivot reaches this filling of the last vector
        low, high = least, greatest
        wanted, smaller = rank, 0
        if rank == MEDIAN:
            wanted = numbers if numbers < length else (length - 1) // 2
        elif rank == MEDIAN_OF_NUMBERS:
            wanted = ((numbers if numbers else length) - 1) // 2
        while low < high:
            count, below, above = _split(keys, length, like(low, (low >> 1) + (high >> 1)), least)
            if count > wanted:
                high = below
            else:
                low, smaller = above, count
        position = -1
        for _ in range(wanted - smaller + 1):  # equals keep their order
            position += 1
            while keys[position] != low:
                position += 1
        values[row], indices[row] = line[position], position


@kernel
def _commonest_rows(
    start: int, stop: int, length: int, values: Pointer, indices: Pointer, ordered: Pointer, order: Pointer
) -> None:
    for row in range(start, stop):
        best, most, run = row * length, 0, 0
        for j in range(row * length + 1, (row + 1) * length):
            run = select(ordered[j] == ordered[j - 1], run + 1, 0)
            if run > most:
                best, most = j, run
        values[row], indices[row] = ordered[best], order[best]


def _wide_key(value: Any, flip: int) -> Any:
    return like(np.int64, _key(value, flip)) << by_precision(value, 32, 0)


@kernel
def _pack_keys(start: int, stop: int, x: Pointer, keys: Pointer, length: int, flip: int, mask: int) -> None:
    for row in range(start, stop):
        line, target = x + row * length, keys + row * length
        for j in range(length):
            target[j] = (_wide_key(line[j], flip) & ~mask) | j


@kernel
def _unpack_keys(
    start: int, stop: int, x: Pointer, keys: Pointer, values: Pointer, unsorted: Pointer,
    length: int, flip: int, mask: int,
) -> None:  # fmt: skip
    for row in range(start, stop):
        line, positions, target = x + row * length, keys + row * length, values + row * length
        for j in range(length):
            positions[j] &= mask
            target[j] = line[positions[j]]
        descents = 0
        for j in range(length - 1 if mask >> by_precision(x, 32, 0) else 0):
            descents += _key(like(x, target[j]), flip) > _key(like(x, target[j + 1]), flip)
        write_result(unsorted, row, descents > 0)


def _aside(function: Callable[[Array], Any], part: Array) -> Callable[[], Any]:
    """Start a call of NumPy's on a new thread, and return the function that waits for its result.

    Ctrl-C cannot stop NumPy, but it ends the wait. The call then runs on, so `part` must be private.
    """
    outcome: list[Any] = []

    def run() -> None:
        try:
            outcome.append(function(part))
        except MemoryError as error:
            outcome.append(error)

    def result() -> Any:
        while not outcome:
            thread.join(0.1)  # on Windows, Ctrl-C does not end a wait that has no limit
        if isinstance(outcome[0], MemoryError):
            raise outcome.pop()
        return outcome[0]

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return result


def _order_by_numpy(x: Array, descending: bool) -> Array:
    def ordered(x: Array) -> Array:
        if descending:
            return x.shape[-1] - 1 - x[..., ::-1].argsort(kind="stable")[..., ::-1]
        return x.argsort(kind="stable")

    return ordered(x) if x.size < _LONG_SORT else _aside(ordered, x.copy())()


def _sort_rows(keys: Array) -> None:
    """NumPy's vectorised sort cannot be called from the pool, but it does release the interpreter lock."""
    threads = min(pool.get_num_threads(), len(keys), keys.size // _LEAST_KEYS_PER_THREAD)
    parts = np.array_split(keys, threads) if threads > 1 else [keys]
    own = [parts.pop(0)] if parts[0].size < _LONG_SORT else []
    waits = [_aside(np.ndarray.sort, part) for part in parts]
    for part in own:
        part.sort()
    for wait in waits:
        wait()


def _sort_by_keys(descending: bool, values: Array, keys: Array, x: Array) -> None:
    """With its position in the low bits each key is unique, so NumPy's fast unstable sort is stable."""
    length = x.shape[-1]
    layout = length, -1 if descending else 0, (1 << (length - 1).bit_length()) - 1
    unsorted = allocate(x.shape[:-1], bool_)
    if x.dtype.kind in "biu" and (x.itemsize < 8 or -(2**31) <= x.min() <= x.max() < 2**31):
        x = as_contiguous(x, int32)
    _pack_keys(unsorted.size, length, x, keys, *layout)
    _sort_rows(keys)
    _unpack_keys(unsorted.size, 2 * length, x, keys, values, unsorted, *layout)
    if unsorted.any():  # 64-bit values that differ only in those bits; a merge sort is quick on what is left
        rest = values[unsorted]
        order = _order_by_numpy(rest, descending)
        values[unsorted], keys[unsorted] = (
            np.take_along_axis(each, order, -1) for each in (rest, keys[unsorted])
        )


def order(rows: Array, descending: bool = False) -> Array:
    """The positions that sort each row of a contiguous matrix, with no compiling if it is small."""
    if rows.size < SMALL or rows.dtype in WIDE_UNSIGNED:
        return _order_by_numpy(rows, descending)
    _sort_by_keys(descending, allocate(rows.shape, rows.dtype), keys := allocate(rows.shape, int64), rows)
    return keys


def leading(extents: Shape, source: DType, dtype: DType, count: int, descending: bool) -> Launch | None:
    """`launch(values, indices, x)` for the first `count` of each sorted row, or None to use `order`."""
    rows, length, _ = extents
    if source != bool_ and (length <= _LONGEST_INSERTED_ROW or count <= min(_MOST_INSERTED, length // 8)):
        cost = length + 16 * count * count
        return partial(_leading_rows[dtype, int64, source], rows, cost, length, count, -descending)
    if count < length or rows * length < MEDIUM:
        return None
    return lambda *arrays: _sort_by_keys(descending, *[each.reshape(rows, length) for each in arrays])


def selecting(extents: Shape, source: DType, dtype: DType, rank: int) -> Launch | None:
    """`launch(values, indices, x)` for the element of one rank in each row, if a row fits scratch memory."""
    rows, length, _ = extents
    fits = 8 * (length + _LANES) <= SCRATCH_BYTES and source != bool_
    return partial(_ranked_rows[dtype, int64, source], rows, 16 * length, length, rank) if fits else None


def selecting_values(extents: Shape, source: DType, dtype: DType, rank: int) -> Launch | None:
    """`selecting`, with no indices."""
    select_pair = selecting(extents, source, dtype, rank)
    return select_pair and (lambda values, x: select_pair(values, np.empty(extents[0], int64), x))


def commonest(extents: Shape, source: DType, dtype: DType) -> Launch | None:
    """`launch(values, indices, x)` for the least of each row's commonest values, and where it is last."""
    rows, length, _ = extents
    sort = leading(extents, source, dtype, length, False)
    if sort is None:
        return None
    find = partial(_commonest_rows[dtype, int64, dtype, int64], rows, 2 * length, length)

    def launch(values: Array, indices: Array, x: Array) -> None:
        sort(ordered := allocate(extents, dtype), positions := allocate(extents, int64), x)
        find(values, indices, ordered, positions)

    return launch
