"""Moving a block of a matrix between a tensor and scratch memory. This runs only inside kernels."""

from typing import Any

from ..runtime.primitives import (
    keep_compact,
    lanes_between,
    load,
    load_where,
    prefetch,
    store,
    store_where,
    transpose_4x4,
)

_LANES = 16
_ROWS_AHEAD = 8


def copy_rows(target: Any, pitch: int, source: Any, rows: int, columns: int) -> None:
    """Copy from `source`, a pointer with its row and column strides, to rows that lie `pitch` apart."""
    keep_compact()
    start, row, column = source
    whole = columns & -_LANES
    for i in range(rows):
        line, target_line = start + i * row, target + i * pitch
        if column == 1:
            for j in range(0, whole, _LANES):
                prefetch(line + (_ROWS_AHEAD * row + j))
                store(target_line + j, load(line + j, _LANES))
            if whole < columns:
                rest = lanes_between(0, columns - whole, _LANES)
                store_where(target_line + whole, rest, load_where(line + whole, rest, 0))
        else:
            for j in range(columns):
                store(target_line + j, load(line + j * column, 1))  # a vector, so LLVM leaves the loop small


def copy_transposed(target: Any, pitch: int, source: Any, rows: int, columns: int) -> None:
    """`copy_rows`, with each of the source's rows becoming a column."""
    keep_compact()
    start, row, column = source
    i = 0
    while i < rows:
        height, j = min(4, rows - i), 0
        while height == 4 and column == 1 and j + 4 <= columns:
            transpose_4x4(start + (i * row + j), row, target + (j * pitch + i), pitch)
            j += 4
        for at in range(j, columns):
            for k in range(i, i + height):
                store(target + (at * pitch + k), load(start + (k * row + at * column), 1))
        i += 4
