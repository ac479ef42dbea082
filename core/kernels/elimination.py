"""Elimination and substitution, in place on contiguous stacks of real matrices that fit the cache.

LAPACK would spend much of its time transposing and packing these, and take a stack one matrix at a time.
"""

import math
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ..runtime.context import Context, scratch_memory
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    Strided,
    fma,
    keep_compact,
    lanes_between,
    like,
    load_where,
    splat,
    store_where,
)

STRIP = 64
_ROWS = 4  # that are updated together, in registers
_PANEL = 32  # columns of an LU factorisation that are pivoted before the rest are updated


class Solvers(NamedTuple):
    """The kernels for one width of vector."""

    factor_lu: Kernel
    factor_cholesky: Kernel
    substitute: Kernel


def _swap(a: Any, b: Any, length: int) -> None:
    for j in range(length):
        a[j], b[j] = b[j], a[j]


def _subtract(row: Any, other: Any, factor: Any, length: int) -> None:
    for j in range(length):
        row[j] -= factor * other[j]


def _divide(row: Any, divisor: Any, length: int) -> None:
    for j in range(length):
        row[j] /= divisor


def _transpose(target: Any, target_pitch: int, source: Any, pitch: int, rows: int, columns: int) -> None:
    keep_compact()
    for i in range(rows):
        for j in range(columns):
            target[j * target_pitch + i] = source[i * pitch + j]


@cache
def solvers(lanes: int) -> Solvers:
    """The kernels that take `lanes` columns at a time."""

    def update(c: Any, a: Any, b: Any, steps: Any, rows: int, width: int, depth: int) -> None:
        """`c -= a @ b`, for at most `_ROWS` rows. The steps are between rows of c and b, then a's two."""
        keep_compact()
        pitch, down, across = steps
        r1, r2, r3 = min(1, rows - 1), min(2, rows - 1), rows - 1  # a missing row repeats the last
        for j in range(0, width if depth else 0, lanes):
            inside, top = lanes_between(0, width - j, lanes), c + j
            s0 = s1 = s2 = s3 = splat(like(c, 0), lanes)
            for k in range(depth):
                line, factors = load_where(b + (k * pitch + j), inside, 0), a + k * across
                s0 = fma(splat(factors[0], lanes), line, s0)
                s1 = fma(splat(factors[r1 * down], lanes), line, s1)
                s2 = fma(splat(factors[r2 * down], lanes), line, s2)
                s3 = fma(splat(factors[r3 * down], lanes), line, s3)
            for _ in range(rows):
                store_where(top, inside, load_where(top, inside, 0) - s0)
                top, s0, s1, s2 = top + pitch, s1, s2, s3

    def solve(
        x: Any, a: Any, pitch: int, down: int, across: int, size: int, width: int, is_unit: int
    ) -> None:
        """Forward substitution. Negative steps from the last row make it backward."""
        for first in range(0, size, _ROWS):
            rows = min(_ROWS, size - first)
            update(x + first * pitch, a + first * down, x, (pitch, down, across), rows, width, first)
            for i in range(first, first + rows):
                for k in range(first, i):
                    _subtract(x + i * pitch, x + k * pitch, a[i * down + k * across], width)
                _divide(x + i * pitch, a[i * (down + across)], 0 if is_unit else width)

    @kernel
    def factor_lu(
        start: int, stop: int, rows: int, columns: int, a: Pointer, pivots: Pointer, status: Pointer,
        context: Context,
    ) -> None:  # fmt: skip
        """LAPACK's `getrf`, but the status is -1 for a matrix that is not finite."""
        size, panel = min(rows, columns), scratch_memory(context, a)
        for item in range(start, stop):
            matrix, is_finite = a + item * rows * columns, True
            for i in range(rows * columns):
                is_finite &= abs(matrix[i]) < like(a, math.inf)
            status[item] = 0 if is_finite else -1
            for first in range(0, size if is_finite else 0, _PANEL):
                corner, height, width = (
                    matrix + first * (columns + 1),
                    rows - first,
                    min(_PANEL, size - first),
                )
                _transpose(panel, height, corner, columns, height, width)
                for k in range(width):
                    column, best = panel + k * height, k
                    largest = abs(column[k])
                    for i in range(k + 1, height):
                        if abs(column[i]) > largest:
                            best, largest = i, abs(column[i])
                    pivots[item * size + first + k] = first + best + 1
                    _swap(
                        matrix + (first + k) * columns,
                        matrix + (first + best) * columns,
                        columns * (best > k),
                    )
                    for j in range(width):
                        _swap(panel + (j * height + k), panel + (j * height + best), 1)
                    if column[k] == 0:
                        status[item] = status[item] if status[item] else np.int32(first + k + 1)
                        continue
                    _divide(column + (k + 1), column[k], height - k - 1)
                    for j in range(k + 1, width):
                        other = panel + (j * height + k)
                        _subtract(other + 1, column + (k + 1), other[0], height - k - 1)
                _transpose(corner, columns, panel, height, width, height)
                beside, rest, steps = corner + width, columns - first - width, (columns, columns, np.int64(1))
                solve(beside, corner, columns, columns, 1, width, rest, 1)
                for i in range(width, height, _ROWS):
                    left = corner + i * columns
                    update(left + width, left, beside, steps, min(_ROWS, height - i), rest, width)

    @kernel
    def factor_cholesky(start: int, stop: int, size: int, a: Pointer, status: Pointer) -> None:
        """LAPACK's `potrf` of the upper triangle, with zeros in the other."""
        for item in range(start, stop):
            matrix, failed, steps = a + item * size * size, 0, (size, np.int64(1), size)
            for i in range(size):
                own, above, first = matrix + i * (size + 1), matrix + i, i - i % _ROWS
                if not failed:
                    if i == first:
                        update(own, above, above, steps, min(_ROWS, size - i), size - i, i)
                    for k in range(first, i):
                        _subtract(own, above + k * size, above[k * size], size - i)
                    failed = 0 if own[0] > 0 else i + 1
                if not failed:
                    own[0] = math.sqrt(own[0])
                    _divide(own + 1, own[0], size - i - 1)
                for j in range(i):
                    matrix[i * size + j] = 0
            status[item] = failed

    @kernel
    def substitute(
        start: int, stop: int, size: int, count: int, a_step: int, upper: int, is_unit: int,
        a: Pointer, x: Pointer,
    ) -> None:  # fmt: skip
        """Replace `count` columns by the solutions for one triangle of a matrix, a `STRIP` to an item."""
        strips, last, way = -(-count // STRIP), size - 1 if upper else 0, -1 if upper else 1
        for item in range(start, stop):
            place, first = item // strips, item % strips * STRIP
            matrix, sides = (
                a + (place * a_step + last * (size + 1)),
                x + ((place * size + last) * count + first),
            )
            solve(sides, matrix, way * count, way * size, way, size, min(STRIP, count - first), is_unit)

    return Solvers(factor_lu, factor_cholesky, substitute)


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
