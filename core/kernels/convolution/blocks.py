"""The register-blocked products inside convolution, over runs that `windows` has staged.

Vector lanes are pixels, so weights are read where they lie and no channel count is padded. A matrix
is passed as `(pointer, elements from one row to the next)`, and staged runs as `(pointer, offsets)`.
The last argument is the kernel's context.
"""

from collections.abc import Callable
from functools import cache
from typing import Any

from ...runtime.context import interrupted
from ...runtime.primitives import (
    fma,
    keep_compact,
    lane_sum,
    lanes_between,
    like,
    load,
    load_where,
    splat,
    store,
)

BLOCK_ROWS = 6
_FEW_ROWS = 2  # this many are quicker one at a time than in a block


def _block_product(lanes: int) -> Callable[..., None]:
    def product(out: Any, pitch: int, a: Any, row: int, rows: int, runs: Any, depth: int, add: bool) -> None:
        keep_compact()  # inlined, it would run out of registers
        # A short block repeats its last row, into rows of `out` that nobody reads.
        a1, a2, a3 = a + min(1, rows - 1) * row, a + min(2, rows - 1) * row, a + min(3, rows - 1) * row
        a4, a5 = a + min(4, rows - 1) * row, a + min(5, rows - 1) * row
        staged, offsets = runs
        c0 = c1 = c2 = c3 = c4 = c5 = splat(like(a, 0), lanes)
        for k in range(depth):
            run = load(staged + offsets[k], lanes)
            c0, c1 = fma(splat(a[k], lanes), run, c0), fma(splat(a1[k], lanes), run, c1)
            c2, c3 = fma(splat(a2[k], lanes), run, c2), fma(splat(a3[k], lanes), run, c3)
            c4, c5 = fma(splat(a4[k], lanes), run, c4), fma(splat(a5[k], lanes), run, c5)
        if add:
            c0, c1 = c0 + load(out, lanes), c1 + load(out + pitch, lanes)
            c2, c3 = c2 + load(out + 2 * pitch, lanes), c3 + load(out + 3 * pitch, lanes)
            c4, c5 = c4 + load(out + 4 * pitch, lanes), c5 + load(out + 5 * pitch, lanes)
        store(out, c0)
        store(out + pitch, c1)
        store(out + 2 * pitch, c2)
        store(out + 3 * pitch, c3)
        store(out + 4 * pitch, c4)
        store(out + 5 * pitch, c5)

    return product


@cache
def multiplier(lanes: int, wide: int) -> Callable[..., None]:
    """`multiply(sums, weights, runs, (rows, depth, pixels), add)`: `sums[i] (+)= weights[i, k] * runs[k]`.

    It reads and writes up to `wide` elements past each run, and writes whole blocks of rows.
    """
    wide_block, narrow_block = _block_product(wide), _block_product(lanes)

    def multiply(sums: Any, weights: Any, runs: Any, size: Any, add: bool, context: Any) -> None:
        (out, pitch), (a, row), (staged, offsets), (rows, depth, pixels) = sums, weights, runs, size
        blocked = rows if rows % BLOCK_ROWS > _FEW_ROWS else rows - rows % BLOCK_ROWS
        for i in range(0, blocked, BLOCK_ROWS):
            if interrupted(context, depth * pixels):
                return
            j = 0
            while j < pixels:
                corner, strip = out + (i * pitch + j), (staged + j, offsets)
                if pixels - j > wide // 2:
                    wide_block(corner, pitch, a + i * row, row, rows - i, strip, depth, add)
                    j += wide
                else:
                    narrow_block(corner, pitch, a + i * row, row, rows - i, strip, depth, add)
                    j += lanes
        for i in range(blocked, rows):
            for j in range(0, pixels, wide):
                total, target = splat(like(a, 0), wide), out + (i * pitch + j)
                for k in range(depth):
                    total = fma(splat(a[i * row + k], wide), load(staged + j + offsets[k], wide), total)
                store(target, load(target, wide) + total if add else total)

    return multiply


def _add_products(sums: Any, run: Any, rows: Any) -> Any:
    return (
        fma(run, rows[0], sums[0]),
        fma(run, rows[1], sums[1]),
        fma(run, rows[2], sums[2]),
        fma(run, rows[3], sums[3]),
    )


def _block_of_dots(lanes: int, height: int) -> Callable[..., None]:
    # The code is written for four rows. The compiler drops those past `height`, whose sums are unused.
    def step(sums: Any, a: Any, pitch: int, runs: Any, j: int, mask: Any) -> Any:
        rows = (
            load_where(a + j, mask, 0),
            load_where(a + (pitch + j), mask, 0),
            load_where(a + (2 * pitch + j), mask, 0),
            load_where(a + (3 * pitch + j), mask, 0),
        )
        return (
            _add_products(sums[0], load_where(runs[0] + j, mask, 0), rows),
            _add_products(sums[1], load_where(runs[1] + j, mask, 0), rows),
            _add_products(sums[2], load_where(runs[2] + j, mask, 0), rows),
            _add_products(sums[3], load_where(runs[3] + j, mask, 0), rows),
            _add_products(sums[4], load_where(runs[4] + j, mask, 0), rows),
            _add_products(sums[5], load_where(runs[5] + j, mask, 0), rows),
        )

    def add_totals(out: Any, row: int, sums: Any) -> None:
        for i in range(height):
            out[i * row] += lane_sum(sums[i])

    def dots(out: Any, row: int, a: Any, pitch: int, runs: Any, count: int, pixels: int) -> None:
        zero = splat(like(a, 0), lanes)
        zeros = zero, zero, zero, zero
        sums, whole = (zeros, zeros, zeros, zeros, zeros, zeros), (pixels - 1) // lanes * lanes
        for j in range(0, whole, lanes):
            sums = step(sums, a, pitch, runs, j, lanes_between(0, lanes, lanes))
        sums = step(sums, a, pitch, runs, whole, lanes_between(0, pixels - whole, lanes))
        for k in range(BLOCK_ROWS):
            if k < count:
                add_totals(out + k, row, sums[k])

    return dots


@cache
def dot_multiplier(lanes: int, wide: int) -> Callable[..., None]:
    """`add_dots(totals, gradients, runs, (rows, depth, pixels))`: totals[i, k] += gradients[i] . runs[k]."""
    height = wide // lanes
    tall_block, single_row = _block_of_dots(lanes, height), _block_of_dots(lanes, 1)

    def add_dots(totals: Any, gradients: Any, runs: Any, size: Any, context: Any) -> None:
        (out, row), (a, pitch), (staged, offsets), (rows, depth, pixels) = totals, gradients, runs, size
        blocked, last = rows - rows % height, depth - 1
        for k in range(0, depth, BLOCK_ROWS):
            if interrupted(context, rows * pixels):
                return
            six = (
                staged + offsets[k],
                staged + offsets[min(k + 1, last)],
                staged + offsets[min(k + 2, last)],
                staged + offsets[min(k + 3, last)],
                staged + offsets[min(k + 4, last)],
                staged + offsets[min(k + 5, last)],
            )
            for i in range(0, blocked, height):
                tall_block(out + (i * row + k), row, a + i * pitch, pitch, six, depth - k, pixels)
            for i in range(blocked, rows):
                single_row(out + (i * row + k), row, a + i * pitch, pitch, six, depth - k, pixels)

    return add_dots
