"""The lower and upper triangles of matrices. Row i is cut before column `i + shift`."""

import functools
from collections.abc import Callable

import numpy as np

from ..dtypes import DType
from ..planning import PLAN_BYTES, Layout, result_layout
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer
from ..storage import Array
from .pointwise import SMALL, as_bits, as_contiguous


def _kept(row: int, shift: int, columns: int, lower: int) -> tuple[int, int]:
    cut = min(max(row + shift, 0), columns)
    return (0, cut) if lower else (cut, columns)


@kernel
def _keep(
    start: int, stop: int, x: Pointer, out: Pointer, rows: int, columns: int, shift: int, lower: int
) -> None:
    for item in range(start, stop):
        first, end = _kept(item % rows, shift, columns, lower)
        line, target = x + item * columns, out + item * columns
        for j in range(first):
            target[j] = 0
        for j in range(first, end):
            target[j] = line[j]
        for j in range(end, columns):
            target[j] = 0


@kernel
def _list(
    start: int, stop: int, ends: Pointer, out: Pointer, total: int, columns: int, shift: int, lower: int
) -> None:
    for row in range(start, stop):
        first, end = _kept(row, shift, columns, lower)
        target = out + (ends[row] - end)
        for j in range(first, end):
            target[j] = row
        for j in range(first, end):
            target[total + j] = j


def _shift(layout: Layout, offset: int, lower: bool) -> int:
    return max(-layout.shape[-2], min(offset + lower, layout.shape[-1]))


def _mask(layout: Layout, shift: int, lower: bool) -> Array:
    return np.tri(layout.shape[-2], layout.shape[-1], shift - 1, np.bool_) == lower


def keeping(layout: Layout, offset: int, lower: bool) -> Callable[[Array], Array]:
    """The function that gives a copy, of this layout, with zeros outside each matrix's triangle."""
    (rows, columns), shift, zero = (
        layout.shape[-2:],
        _shift(layout, offset, lower),
        np.zeros((), layout.dtype),
    )
    if not layout.size:
        return lambda _: layout.new()
    if layout.size < SMALL or layout.dtype.itemsize > 8:
        mask = _mask(layout, shift, lower) if rows * columns <= PLAN_BYTES else None
        return lambda x: as_contiguous(
            np.where(_mask(layout, shift, lower) if mask is None else mask, x, zero)
        )

    def keep(x: Array) -> Array:
        out = layout.new()
        _keep(
            layout.size // columns,
            columns,
            as_bits(as_contiguous(x)),
            as_bits(out),
            rows,
            columns,
            shift,
            lower,
        )
        return out

    return keep


def listing(layout: Layout, offset: int, lower: bool, dtype: DType) -> Callable[[], Array]:
    """The function that gives the rows and the columns of a triangle's elements."""
    (rows, columns), shift = layout.shape, _shift(layout, offset, lower)
    if not layout.size:
        return functools.partial(np.empty, (2, 0), dtype)
    if layout.size <= PLAN_BYTES:
        mask = _mask(layout, shift, lower)
        return lambda: np.array(mask.nonzero(), dtype)

    def listed() -> Array:
        cuts = np.clip(np.arange(shift, rows + shift), 0, columns)
        ends = np.cumsum(cuts if lower else columns - cuts)
        out = result_layout((2, int(ends[-1])), dtype).new()
        _list(rows, 2 * columns, ends, out, out.shape[1], columns, shift, lower)
        return out

    return listed
