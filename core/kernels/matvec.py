"""Products of a matrix and a vector, which are bound by memory and gain nothing from packing."""

from ..runtime.kernel import kernel
from ..runtime.primitives import (
    Pointer,
    Strided,
    fma,
    lane_sum,
    lanes_between,
    like,
    load,
    load_where,
    splat,
    stack,
    widen,
)
from ..storage import Array
from .pointwise import as_contiguous

_LANES = 64
_BLOCK = 512


@kernel
def _by_rows(start: int, stop: int, a: Strided, x: Pointer, out: Pointer, pitch: int, length: int) -> None:
    whole = length & -_LANES
    ragged = lanes_between(0, length - whole, _LANES)
    for i in range(start, stop):
        row = a + i * pitch
        total = widen(load_where(row + whole, ragged, 0) * load_where(x + whole, ragged, 0))
        for first in range(0, whole, 16 * _LANES):  # short float32 runs keep a long sum accurate
            run = splat(like(x, 0), _LANES)
            for j in range(first, min(first + 16 * _LANES, whole), _LANES):
                run = fma(load(row + j, _LANES), load(x + j, _LANES), run)
            total += widen(run)
        out[i] = lane_sum(total)


@kernel
def _by_columns(
    start: int, stop: int, a: Strided, x: Pointer, out: Pointer, pitch: int, length: int, rows: int
) -> None:
    totals = stack(0.0, _BLOCK)
    for block in range(start, stop):
        top, height = a + block * _BLOCK, min(_BLOCK, rows - block * _BLOCK)
        for i in range(height):
            totals[i] = 0
        for j in range(0, length & -4, 4):
            c0, c1, c2, c3 = (
                top + j * pitch,
                top + (j + 1) * pitch,
                top + (j + 2) * pitch,
                top + (j + 3) * pitch,
            )
            x0, x1, x2, x3 = x[j], x[j + 1], x[j + 2], x[j + 3]
            for i in range(height):
                totals[i] += fma(c0[i], x0, c1[i] * x1) + fma(c2[i], x2, c3[i] * x3)
        for j in range(length & -4, length):
            for i in range(height):
                totals[i] += top[j * pitch + i] * x[j]
        for i in range(height):
            out[block * _BLOCK + i] = totals[i]


def matvec(a: Array, x: Array, out: Array) -> None:
    """Write the product of a float32 or float64 matrix and vector, of any strides, to a contiguous array."""
    (rows, length), size = a.shape, a.itemsize
    if a.strides[0] == size and a.strides[1] != size and rows > 1:
        blocks = -(-rows // _BLOCK)
        _by_columns(blocks, a.size // blocks, a, as_contiguous(x), out, a.strides[1] // size, length, rows)
    else:
        a = a if a.strides[1] == size else as_contiguous(a)
        _by_rows(rows, length, a, as_contiguous(x), out, a.strides[0] // size, length)
