"""Euclidean distances between rows and their gradient, from exact differences; and limits on rows' norms."""

import math
from collections.abc import Callable
from functools import cache
from typing import Any

from ..runtime.kernel import Kernel, kernel, updating_kernel
from ..runtime.primitives import (
    Pointer,
    by_precision,
    fma,
    lanes_between,
    like,
    load_where,
    select,
    splat,
    store_where,
)
from ..storage import Array, allocate
from .reductions import run_squares

_LANES, _ROWS = 32, 4


def _add_square(total: Any, number: Any, line: Any, own: Any) -> Any:
    return fma(number - line, number - line, total)


def _add_pull(total: Any, number: Any, line: Any, own: Any) -> Any:
    return fma(number, own - line, total)


def _take_roots(
    target: Pointer, width: int, numbers: Pointer, lines: Pointer, depth: int, pitch: int
) -> None:
    """A float32 sum that may have left its range is made again in float64."""
    for j in range(width):
        total = like(0.0, target[j])
        if by_precision(target, not 1e-30 < total < 1e30, False):
            total = 0.0
            for k in range(depth):
                total += like(0.0, numbers[k] - lines[k * pitch + j]) ** 2
        target[j] = math.sqrt(total)


def _leave(target: Pointer, width: int, numbers: Pointer, lines: Pointer, depth: int, pitch: int) -> None:
    pass


@cache
def _blocks_kernel(step: Callable[..., Any], finish: Callable[..., None]) -> Kernel:
    @kernel
    def blocks(
        start: int, stop: int, rows: int, depth: int, columns: int,
        out: Pointer, left: Pointer, right: Pointer, own: Pointer,
    ) -> None:  # fmt: skip
        """A matrix product with `step` in place of multiply and add. `own` has the result's shape."""
        down, across = -(-rows // _ROWS), -(-columns // _LANES)
        for item in range(start, stop):
            (matrix, panel), first = divmod(item // down, across), item % down * _ROWS
            column, top, last = panel * _LANES, matrix * rows + first, matrix * rows + rows - 1
            inside, lines = (
                lanes_between(0, columns - column, _LANES),
                right + (matrix * depth * columns + column),
            )
            r = top, min(top + 1, last), min(top + 2, last), min(top + 3, last)  # a short block repeats a row
            own_a, own_b = (
                load_where(own + (r[0] * columns + column), inside, 0),
                load_where(own + (r[1] * columns + column), inside, 0),
            )
            own_c, own_d = (
                load_where(own + (r[2] * columns + column), inside, 0),
                load_where(own + (r[3] * columns + column), inside, 0),
            )
            a = b = c = d = splat(like(out, 0), _LANES)
            for k in range(depth):
                line = load_where(lines + k * columns, inside, 0)
                a = step(a, splat(left[r[0] * depth + k], _LANES), line, own_a)
                b = step(b, splat(left[r[1] * depth + k], _LANES), line, own_b)
                c = step(c, splat(left[r[2] * depth + k], _LANES), line, own_c)
                d = step(d, splat(left[r[3] * depth + k], _LANES), line, own_d)
            for row in range(top, r[3] + 1):
                target = out + (row * columns + column)
                store_where(
                    target,
                    inside,
                    select(row < top + 2, select(row == top, a, b), select(row == top + 2, c, d)),
                )
                finish(target, min(_LANES, columns - column), left + row * depth, lines, depth, columns)

    return blocks


def _run(loop: Kernel, left: Array, right: Array, own: Array | None) -> Array:
    (*batch, rows, depth), columns = left.shape, right.shape[-1]
    out = allocate((*batch, rows, columns), left.dtype)
    count = math.prod(batch) * -(-rows // _ROWS) * -(-columns // _LANES)
    loop(count, _LANES * (depth + 8), rows, depth, columns, out, left, right, out if own is None else own)
    return out


def distances(rows: Array, columns: Array) -> Array:
    """From each row to each column, for contiguous stacks of matrices."""
    return _run(_blocks_kernel(_add_square, _take_roots), rows, columns, None)


def pulls(weights: Array, a: Array, b: Array) -> Array:
    """For each row i of `a`, the sum over j of `weights[i, j] * (a[i] - b[j])`."""
    return _run(_blocks_kernel(_add_pull, _leave), weights, b, a)


@updating_kernel
def limit_rows(start: int, stop: int, length: int, x: Pointer, chosen: Pointer, limit: float) -> None:
    """Scale down to `limit` each of some distinct rows whose Euclidean norm exceeds it."""
    for i in range(start, stop):
        row = x + chosen[i] * length
        norm = math.sqrt(run_squares(row, length, 0.0))
        if norm > limit:
            scale = limit / (norm + 1e-7)
            for j in range(length):
                row[j] = like(x, row[j] * scale)
