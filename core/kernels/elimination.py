"""Elimination and substitution, in place on contiguous stacks of small real matrices.

For these a call to LAPACK costs more than its arithmetic, and would take the stack one matrix at a time.
"""

import math
from typing import Any

import numpy as np

from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, Strided, like


def _swap(a: Any, b: Any, length: int) -> None:
    for j in range(length):
        a[j], b[j] = b[j], a[j]


def _subtract(row: Any, other: Any, factor: Any, length: int) -> None:
    for j in range(length):
        row[j] -= factor * other[j]


@kernel
def factor_lu(
    start: int, stop: int, rows: int, columns: int, a: Pointer, pivots: Pointer, status: Pointer
) -> None:
    """LAPACK's `getrf`, but the status is -1 for a matrix that is not finite."""
    size = min(rows, columns)
    for item in range(start, stop):
        matrix, status[item] = a + item * rows * columns, 0
        for i in range(rows * columns):
            if not math.isfinite(matrix[i]):
                status[item] = -1
        for k in range(size):
            column, best = matrix + k, k
            for i in range(k + 1, rows):
                best = i if abs(column[i * columns]) > abs(column[best * columns]) else best
            pivots[item * size + k] = best + 1
            _swap(matrix + k * columns, matrix + best * columns, columns)
            pivot = column + k * columns
            if pivot[0] == 0:
                status[item] = status[item] if status[item] else np.int32(k + 1)
                continue
            for i in range(k + 1, rows):
                row = column + i * columns
                row[0] /= pivot[0]
                _subtract(row + 1, pivot + 1, row[0], columns - k - 1)


@kernel
def factor_cholesky(start: int, stop: int, size: int, upper: int, a: Pointer, status: Pointer) -> None:
    """LAPACK's `potrf`, with zeros in the other triangle."""
    down, across = (1, size) if upper else (size, 1)
    for item in range(start, stop):
        matrix, failed = a + item * size * size, 0
        for j in range(size):
            own = matrix + j * down
            for i in range(j, size):
                row = matrix + i * down
                if i > j:
                    own[i * across] = 0
                if not failed:
                    total = row[j * across]
                    for k in range(j):
                        total -= row[k * across] * own[k * across]
                    failed = j + 1 if i == j and not total > 0 else 0
                    row[j * across] = (
                        total if failed else math.sqrt(total) if i == j else total / own[j * across]
                    )
        status[item] = failed


@kernel
def substitute(
    start: int,
    stop: int,
    size: int,
    count: int,
    a_step: int,
    upper: int,
    is_unit: int,
    a: Pointer,
    x: Pointer,
) -> None:
    """Replace `count` columns by the solutions for one triangle of a matrix."""
    for item in range(start, stop):
        matrix, sides = a + item * a_step, x + item * size * count
        for done in range(size):
            i = size - 1 - done if upper else done
            row, first = sides + i * count, i + 1 if upper else 0
            for k in range(first, first + done):
                _subtract(row, sides + k * count, matrix[i * size + k], count)
            diagonal = like(a, 1) if is_unit else matrix[i * size + i]
            for j in range(count):
                row[j] /= diagonal


@kernel
def swap_rows(
    start: int, stop: int, rows: int, length: int, count: int, pivots_step: int, backwards: int,
    pivots: Pointer, x: Pointer,
) -> None:  # fmt: skip
    """Swap rows as `count` pivots say, or undo that. A pivot that names no row is skipped."""
    for item in range(start, stop):
        for done in range(count):
            matrix, i = x + item * rows * length, count - 1 - done if backwards else done
            other = pivots[item * pivots_step + i] - 1
            if 0 <= other < rows:
                _swap(matrix + i * length, matrix + other * length, length)


@kernel
def diagonal_sum(start: int, stop: int, count: int, step: int, a: Strided, out: Pointer) -> None:
    """The sum, taken in float64, of `count` elements that lie `step` apart."""
    total = 0.0
    for i in range(count):
        total += a[i * step]
    out[0] = like(out, total)
