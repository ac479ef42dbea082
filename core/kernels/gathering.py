"""Reading and writing the places that an array of indices picks along one dimension of another.

One loop serves every layout. It walks the picked elements, with strides for the indexed array, for the
indices, and for the plain array that is filled or emptied, and it checks each index as it meets it.
"""

import math
from collections import defaultdict
from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..checks import check_indices, quiet
from ..dtypes import COMPILED, int64, uint8, working
from ..planning import Layout, Warmth
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import Pointer, Strided
from ..storage import Array, Shape, allocate, check_fits
from . import scalars
from .pointwise import SMALL

_LEAST_WALKED = 1024  # elements; fewer start out on NumPy
_BLOCK = 4096  # elements in one item
_LEAST_COLUMNS = 256

# A plan is a header, then a record for each dimension, innermost first. Only the first three have tiles.
_RANK, _GROUP, _LENGTH, _STEP, _WRAP, _HEADER = range(6)
_SIZE, _TILE, _INDEXED, _INDEX, _PLAIN, _RECORD = range(6)


class Way(NamedTuple):
    """How indices pick: whole slices along `dim` or single elements. No `dim` counts through all elements."""

    dim: int | None
    slices: bool = True
    wraps: bool = False  # whether a negative index counts from the end


def _read(indexed: Any, at: int, plain: Any, i: int) -> None:
    plain[i] = indexed[at]


def _set(indexed: Any, at: int, plain: Any, i: int) -> None:
    indexed[at] = plain[i]


def _add(indexed: Any, at: int, plain: Any, i: int) -> None:
    indexed[at] = indexed[at] + plain[i]


def _multiply(indexed: Any, at: int, plain: Any, i: int) -> None:
    indexed[at] = indexed[at] * plain[i]


def _raise(indexed: Any, at: int, plain: Any, i: int) -> None:
    indexed[at] = scalars.maximum(indexed[at], plain[i])


def _lower(indexed: Any, at: int, plain: Any, i: int) -> None:
    indexed[at] = scalars.minimum(indexed[at], plain[i])


_MOVES: dict[str, tuple[Callable[..., None], Any]] = {
    "read": (_read, None),
    "set": (_set, None),
    "sum": (_add, np.add),
    "prod": (_multiply, np.multiply),
    "amax": (_raise, np.maximum),
    "amin": (_lower, np.minimum),
}
_warmths: dict[Any, Warmth] = defaultdict(Warmth)


def _corner(plan: Any, block: int) -> tuple[int, int, int, int, int, int]:
    """Where a block starts in each of the three arrays, and its columns, rows and planes."""
    indexed = index = plain = columns = rows = planes = 0
    for dim in range(plan[_RANK]):
        record = plan + (_HEADER + dim * _RECORD)
        first, extent = 0, record[_SIZE]
        if record[_TILE] < extent:
            tiles = (extent + record[_TILE] - 1) // record[_TILE]
            first, block = block % tiles * record[_TILE], block // tiles
            extent = min(record[_TILE], extent - first)
        indexed, index = indexed + first * record[_INDEXED], index + first * record[_INDEX]
        plain += first * record[_PLAIN]
        if dim < 3:
            columns, rows, planes = rows, planes, extent
    return indexed, index, plain, columns, rows, planes


@cache
def _walker(move: Callable[..., None]) -> Kernel:
    def walk(
        start: int,
        stop: int,
        plan: Pointer,
        indexed: Strided,
        index: Strided,
        plain: Strided,
        failed: Pointer,
    ) -> None:
        length, step, wrap = np.uint64(plan[_LENGTH]), plan[_STEP], plan[_WRAP]
        column, row, plane = plan + _HEADER, plan + (_HEADER + _RECORD), plan + (_HEADER + 2 * _RECORD)
        along, index_along, plain_along = column[_INDEXED], column[_INDEX], column[_PLAIN]
        down, index_down, plain_down = row[_INDEXED], row[_INDEX], row[_PLAIN]
        for block in range(start * plan[_GROUP], stop * plan[_GROUP]):
            a, b, c, columns, rows, planes = _corner(plan, block)
            for p in range(planes):
                line, picks = indexed + (a + p * plane[_INDEXED]), index + (b + p * plane[_INDEX])
                values = plain + (c + p * plane[_PLAIN])
                for _ in range(rows):
                    if index_along == 0 and along == 1 and plain_along == 1:
                        at = np.int64(picks[0])
                        at += wrap if at < 0 else 0
                        if np.uint64(at) < length:
                            picked = line + at * step
                            for j in range(columns):
                                move(picked, j, values, j)
                        else:
                            failed[0] = 1
                    else:
                        for j in range(columns):
                            at = np.int64(picks[j * index_along])
                            if np.uint64(at) >= length:
                                at += wrap if at < 0 else 0
                                if np.uint64(at) >= length:
                                    failed[0] = 1
                                    break
                            move(line, at * step + j * along, values, j * plain_along)
                    line, picks, values = line + down, picks + index_down, values + plain_down

    return Kernel(walk, may_stop=move is _read)


def _steps(layout: Layout, rank: int) -> list[int]:
    """Strides in elements, as the layout broadcasts to a rank."""
    own = [0 if n == 1 else step // layout.dtype.itemsize for n, step in zip(layout.shape, layout.strides)]
    return ([0] * rank + own)[len(own) :]


def _tiled(dimensions: list[tuple[int, ...]], writes: bool) -> tuple[list[int], int, int]:
    """The records for sizes and strides, the count of items, and how many blocks each has.

    Writes that may land on one element stay in one item, in order, so repeats are deterministic.
    """
    merged: list[list[int]] = []
    for size, *steps in reversed(dimensions):
        if merged and steps == [merged[-1][0] * step for step in merged[-1][1:]]:
            merged[-1][0] *= size
        elif size > 1:
            merged.append([size, *steps])
    merged += [[1, 0, 0, 0]] * (3 - len(merged))
    is_serial = [writes and not record[1] for record in merged]
    work, blocks, records = math.prod([each[0] for each, serial in zip(merged, is_serial) if serial]), 1, []
    for dim, (size, *steps) in enumerate(merged):
        tile = 1 if dim > 2 else size
        if dim <= 2 and not is_serial[dim]:
            tile = min(size, max(_BLOCK // work, 1 if dim else _LEAST_COLUMNS))
            work *= tile
        blocks *= -(-size // tile)
        records += [size, tile, *steps]
    return (records, 1, blocks) if any(is_serial[3:]) else (records, blocks, 1)


def _axis(x: Layout, way: Way) -> tuple[Shape, int]:
    return ((x.size,), 0) if way.dim is None else (x.shape or (1,), way.dim)


def picked_shape(x: Layout, index: Layout, way: Way) -> Shape:
    """The shape of what is picked. A 0-d operand counts as a vector."""
    (shape, dim), own = _axis(x, way), index.shape or (1,)
    return (*shape[:dim], *own, *shape[dim + 1 :]) if way.slices else own


def index_limits(x: Layout, way: Way) -> tuple[int, int, int]:
    """What `check_indices` needs: the dimension, its size, and the lowest index."""
    shape, dim = _axis(x, way)
    return dim, shape[dim], -shape[dim] * way.wraps


def mover(
    action: str, x: Layout, index: Layout, plain: Layout, way: Way
) -> Callable[[Array, Array, Array], None]:
    """`move(x, index, plain)`, which does one of `_MOVES` between the picked places and a plain array.

    That array broadcasts to `picked_shape`. With no `dim`, `x` is contiguous. The last write wins.
    An index that is out of range raises, but others may have been written by then.
    """
    (shape, dim), whole, (move, ufunc) = _axis(x, way), picked_shape(x, index, way), _MOVES[action]
    size = math.prod(whole)

    def with_numpy(array: Array, positions: Array, values: Array) -> None:
        check_indices(positions, *index_limits(x, way))
        if not size:
            return
        around = [slice(None)] * dim if way.slices else np.indices(whole, sparse=True)
        array, places = array.reshape(shape), (*around[:dim], np.atleast_1d(positions), *around[dim + 1 :])
        if action == "read":
            values.reshape(whole)[...] = array[places]
        elif ufunc is None:
            array[places] = values
        else:  # NumPy's `at` misreads values that it has to broadcast itself
            quiet().run(ufunc.at, array, places, np.broadcast_to(values, whole))

    dtype = x.dtype if ufunc or x.dtype.itemsize > 8 else np.dtype(f"i{x.dtype.itemsize}")
    if not size or working(dtype) not in COMPILED:
        return with_numpy
    if size < (SMALL if action == "read" else _LEAST_WALKED) and not _warmths[action, dtype].is_hot:
        return _warmths[action, dtype].counting(with_numpy)

    steps, rank = [1] if way.dim is None else _steps(x, len(shape)), len(whole)
    own = rank - len(shape) + 1  # the dimensions that stand for `dim`
    index_steps = _steps(index, own + dim) + [0] * (rank - own - dim) if way.slices else _steps(index, rank)
    indexed_steps = steps[:dim] + [0] * own + steps[dim + 1 :]
    records, count, group = _tiled(
        [*zip(whole, indexed_steps, index_steps, _steps(plain, rank))], action != "read"
    )
    plan = np.array(
        [len(records) // _RECORD, group, shape[dim], steps[dim], shape[dim] * way.wraps, *records]
    )
    walk = _walker(move)[int64, dtype, index.dtype, dtype, uint8]
    cost = size // count * (3 if records[_INDEX] else 1)

    def launch(array: Array, positions: Array, values: Array) -> None:
        walk(count, cost, plan, array, positions, values, failed := bytearray(1))
        if failed[0]:
            check_indices(positions, *index_limits(x, way))

    return launch


@kernel
def add_up_rows(
    start: int, stop: int, width: int, bounds: Pointer, rows: Pointer, factors: Pointer,
    table: Pointer, out: Pointer,
) -> None:  # fmt: skip
    """For each run of checked `rows`, from one bound to the next, their weighted sum."""
    for bag in range(start, stop):
        total = out + bag * width
        for j in range(width):
            total[j] = 0
        for i in range(bounds[bag], bounds[bag + 1]):
            row, factor = table + rows[i] * width, factors[i]
            for j in range(width):
                total[j] += row[j] * factor


@kernel
def _unravel(start: int, stop: int, flat: Pointer, sizes: Pointer, out: Pointer, rank: int) -> None:
    last, row_start, row_end = rank - 1, 0, 0
    for i in range(start, stop):
        target = out + i * rank
        if flat[i] < row_end:  # dividing is slow, and the last position's row is often this one's
            for dim in range(last):
                target[dim] = target[dim - rank]
        else:
            rest = flat[i] // sizes[last]
            row_start, row_end = rest * sizes[last], (rest + 1) * sizes[last]
            for dim in range(last - 1, -1, -1):
                target[dim], rest = rest % sizes[dim], rest // sizes[dim]
        target[last] = flat[i] - row_start


def coordinates(array: Array) -> Array:
    """The int64 coordinates of each nonzero element, one row each."""
    if array.size < SMALL or not array.ndim:
        return np.array(array.nonzero(), int64).T.copy() if array.ndim else np.argwhere(array)
    check_fits(array.shape, uint8)
    flat = np.flatnonzero(array.astype(np.bool_, copy=False))
    out = allocate((len(flat), array.ndim), int64)
    _unravel(len(flat), 4 * array.ndim, flat, np.array(array.shape), out, array.ndim)
    return out
