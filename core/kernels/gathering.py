"""Reading and writing by index along the middle of contiguous (outer, length, inner) arrays.

`index` is int64 and within bounds. It is either a vector that picks whole slices, or has the shape
(outer, count, inner) and picks single elements.
"""

import numpy as np

from ..dtypes import COMPILED
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer
from ..storage import Array, allocate
from .pointwise import SMALL, as_bits

_COLUMN_BLOCK = 256
_LEAST_PUT = 1024  # elements; NumPy's `add.at` is slow


@kernel
def _take_slices(
    start: int, stop: int, x: Pointer, index: Pointer, out: Pointer, length: int, count: int, inner: int
) -> None:
    outer, i = start // count, start % count
    for item in range(start, stop):
        line, target = x + (outer * length + index[i]) * inner, out + item * inner
        if inner == 1:
            target[0] = line[0]
        else:
            for j in range(inner):
                target[j] = line[j]
        i += 1
        if i == count:
            outer, i = outer + 1, 0


@kernel
def _take_elements(
    start: int, stop: int, x: Pointer, index: Pointer, out: Pointer, length: int, count: int, inner: int
) -> None:
    item = start
    while item < stop:
        outer = item // count
        plane, last = x + outer * length * inner, min(stop, (outer + 1) * count)
        if inner == 1:
            for i in range(item, last):
                out[i] = plane[index[i]]
        else:
            for i in range(item, last):
                for j in range(inner):
                    out[i * inner + j] = plane[index[i * inner + j] * inner + j]
        item = last


@kernel
def _put(
    start: int,
    stop: int,
    target: Pointer,
    index: Pointer,
    source: Pointer,
    length: int,
    count: int,
    inner: int,
    whole_slices: int,
    accumulate: int,
) -> None:
    # Each item owns its columns of the target and visits them in order, so repeats are deterministic.
    blocks = -(-inner // _COLUMN_BLOCK)
    for item in range(start, stop):
        outer, column = item // blocks, item % blocks * _COLUMN_BLOCK
        plane, width = target + (outer * length * inner + column), min(_COLUMN_BLOCK, inner - column)
        for i in range(count):
            first = (outer * count + i) * inner + column
            if whole_slices and width > 1:
                line = plane + index[i] * inner
                for j in range(width):
                    line[j] = line[j] + source[first + j] if accumulate else source[first + j]
            else:
                for j in range(width):
                    place = index[i if whole_slices else first + j] * inner + j
                    plane[place] = plane[place] + source[first + j] if accumulate else source[first + j]


def take(x: Array, index: Array) -> Array:
    """The picked slices or elements, of shape (outer, count, inner)."""
    outer, length, inner = x.shape
    count = index.shape[0 if index.ndim == 1 else 1]
    out = allocate((outer, count, inner), x.dtype)
    if out.size >= SMALL and x.itemsize <= 8:
        loop, cost = (_take_slices, inner + 2) if index.ndim == 1 else (_take_elements, 3 * inner)
        loop(outer * count, cost, as_bits(x), index, as_bits(out), length, count, inner)
    elif out.size:
        out[...] = x.take(index, 1) if index.ndim == 1 else np.take_along_axis(x, index, 1)
    return out


def put(target: Array, index: Array, source: Array, accumulate: bool) -> None:
    """Write or add `source`, of shape (outer, count, inner), at the picked places. The last write wins."""
    outer, length, inner = target.shape
    if source.size >= _LEAST_PUT and target.dtype in COMPILED:
        items = outer * -(-inner // _COLUMN_BLOCK)
        sizes = (length, source.shape[1], inner)
        _put(items, 3 * source.size // items, target, index, source, *sizes, index.ndim == 1, accumulate)
        return
    places = (np.arange(outer)[:, None, None], index[:, None] if index.ndim == 1 else index, np.arange(inner))
    if accumulate:
        with np.errstate(all="ignore"):
            np.add.at(target, places, source)
    else:
        target[places] = source
