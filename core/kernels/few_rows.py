"""Products whose left operand has few rows. They are bound by memory, so they read the right one as it lies.

Each kernel reads it once, in order, and asks for what comes next while it computes. Short runs are summed in
the working precision, and their totals in float64.
"""

from functools import cache
from typing import Any

from ..runtime.context import Context, interrupted, scratch_memory
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    Strided,
    fma,
    interleave,
    keep_compact,
    lane_sum,
    lanes_between,
    like,
    load,
    load_where,
    narrowed,
    pointer_to,
    prefetch,
    splat,
    store,
    widen,
)
from .staging import copy_rows
from .words import Words

MOST_ROWS = 16
MOST_SUMS = 4096
"""Of one task: its rows times its columns."""

_STAGED = 4608  # elements of the left operand that stay in the L1 cache
_SHORT_COLUMN = 1024
_CACHED = 2**18  # elements of the right operand that may well be in the L2 cache
_RUN = 256
_LANES = 16
_DOT_LANES = 64


def _prefetch_four(first: Any, pitch: int) -> Any:
    prefetch(first)
    prefetch(first + pitch)
    prefetch(first + 2 * pitch)
    prefetch(first + 3 * pitch)
    return first


def _first_fetch(b: Any, j: int, n: int, pitch: int, depth: int, pace: int) -> Any:
    """What `_fetched` asks for while columns `j` to `j + 3` of `n`, at `b`, are read.

    Memory is quickest on many pages at once. So short columns come 32 at a time, as eight runs of four.
    """
    if pitch > _SHORT_COLUMN or n * pitch <= _CACHED:
        return b + 8 * pitch, pitch, pace, 0
    first = (32 - j % 32 + j % 32 // 8) * pitch + j // 4 % 2 * (depth // 2)
    return b + first, 4 * pitch, (pace + 1) // 2, 16 * pitch


def _fetched(ahead: Any) -> Any:
    """Ask for four cache lines, move on, and jump to the other four runs, if there are eight."""
    first, pitch, pace, jump = ahead
    return _prefetch_four(first, pitch) + (pace + jump), pitch, pace, -jump


def _write_totals(target: Any, totals: Any, pitch: int, addend: Any, rows: int, width: int) -> None:
    keep_compact()
    (out, row, column), (start, addend_row, addend_column) = target, addend
    whole = width & -_LANES if column == 1 and (addend_row < 0 or addend_column == 1) else 0
    for i in range(rows):
        for j in range(0, whole, _LANES):
            sums = load(totals + (i * pitch + j), _LANES)
            if addend_row >= 0:
                sums += widen(load(start + (i * addend_row + j), _LANES))
            store(out + (i * row + j), narrowed(out, sums))
        for j in range(whole, width):
            shift = start[i * addend_row + j * addend_column] if addend_row >= 0 else like(out, 0)
            out[i * row + j * column] = like(out, totals[i * pitch + j] + shift)


def _clear(totals: Any, count: int) -> None:
    keep_compact()
    for at in range(0, count, _LANES):
        store(totals + at, splat(like(totals, 0), _LANES))


@cache
def by_inner_products(lanes: int, words: Words) -> Kernel:
    """For a right operand whose columns are contiguous, as a linear layer's weights are."""
    per_word, accumulate, as_words, as_elements = words
    half = lanes // 2

    def folded(a: Any, b: Any, spare: Any) -> Any:
        """Each vector's halves added, in alternate lanes."""
        store(spare[0], interleave(a, b))
        return load(spare[1], lanes) + load(spare[1] + lanes, lanes)

    def add_sums(totals: Any, spare: Any, sums: Any) -> None:
        written, read = spare
        store(written, folded(folded(sums[0], sums[2], spare), folded(sums[1], sums[3], spare), spare))
        if lanes >= 16:
            store(written, load(read, half) + load(read + half, half))
        four = load(read, 4) + load(read + 4, 4) if lanes >= 8 else load(read, 4)
        store(totals, load(totals, 4) + widen(four))

    def four_vectors(b: Any, k: int) -> Any:
        return load(b[0] + k, lanes), load(b[1] + k, lanes), load(b[2] + k, lanes), load(b[3] + k, lanes)

    def last_vectors(b: Any, k: int, depth: int) -> Any:
        inside = lanes_between(0, depth - k, lanes)
        first, second = load_where(b[0] + k, inside, 0), load_where(b[1] + k, inside, 0)
        return first, second, load_where(b[2] + k, inside, 0), load_where(b[3] + k, inside, 0)

    def advanced(sums: Any, x: Any, b: Any) -> Any:
        first, second = accumulate(x, b[0], sums[0]), accumulate(x, b[1], sums[1])
        return first, second, accumulate(x, b[2], sums[2]), accumulate(x, b[3], sums[3])

    @kernel
    def multiply(
        start: int, stop: int, m: int, n: int, inner: int, task_columns: int,
        a_batch: int, a_row: int, a_column: int, b_batch: int, b_row: int, b_column: int,
        addend_row: int, addend_column: int, c_row: int, c_column: int,
        a: Strided, b: Strided, addend: Strided, c: Pointer, context: Context,
    ) -> None:  # fmt: skip
        keep_compact()
        totals, across = scratch_memory(context, 0.0), -(-n // task_columns)
        own, zeros = pointer_to(a, totals + 2 * MOST_SUMS), splat(like(a, 0), lanes)
        # One place twice. If LLVM knew that, it would take the vectors stored there apart lane by lane.
        spare = own + 2 * _STAGED, own + (2 * _STAGED + min(c_row, 0))
        most = _STAGED // m & -64
        pace = -(-lanes * per_word // -(-m // 3))  # spreads the next columns evenly over the passes
        for task in range(start, stop):
            batch, left = task // across, task % across * task_columns
            width, front = min(task_columns, n - left), 0
            first = addend + left * addend_column, addend_row, addend_column
            _clear(totals, m * task_columns)
            while front < inner:
                depth = min(most, (inner - front) // per_word)
                whole, pitch = depth & -lanes, (depth + lanes - 1) & -lanes
                if interrupted(context, depth * width):
                    return
                for i in range(m):
                    store(own + ((i + 1) * pitch - lanes), zeros)
                source = as_elements(a + (batch * a_batch + front * a_column)), a_row, a_column
                copy_rows(as_elements(own), pitch * per_word, source, m, depth * per_word)
                for j in range(0, width, 4):
                    # Past the edge, the last column and row are repeated, and their sums unused.
                    b0, last = b + (batch * b_batch + front + (left + j) * b_column), width - 1 - j
                    b1, b2 = b0 + min(1, last) * b_column, b0 + min(2, last) * b_column
                    columns = as_words(b0), as_words(b1), as_words(b2), as_words(b0 + min(3, last) * b_column)
                    ahead = _first_fetch(b0, j, n, b_column, depth * per_word, pace)
                    for i in range(0, m, 3):
                        c0 = c1 = c2 = zeros, zeros, zeros, zeros
                        a0, target = own + i * pitch, totals + (i * task_columns + j)
                        a1, a2 = a0 + min(1, m - 1 - i) * pitch, a0 + min(2, m - 1 - i) * pitch
                        for k in range(0, whole if i + 1 == m else 0, lanes):
                            ahead = _fetched(ahead)
                            c0 = advanced(c0, load(a0 + k, lanes), four_vectors(columns, k))
                        for k in range(0, whole if i + 1 < m else 0, lanes):
                            ahead, vectors = _fetched(ahead), four_vectors(columns, k)
                            c0 = advanced(c0, load(a0 + k, lanes), vectors)
                            c1 = advanced(c1, load(a1 + k, lanes), vectors)
                            c2 = advanced(c2, load(a2 + k, lanes), vectors)
                        if whole < depth:
                            vectors = last_vectors(columns, whole, depth)
                            c0 = advanced(c0, load(a0 + whole, lanes), vectors)
                            c1 = advanced(c1, load(a1 + whole, lanes), vectors)
                            c2 = advanced(c2, load(a2 + whole, lanes), vectors)
                        if i + 1 < m:
                            add_sums(target + task_columns, spare, c1)
                            add_sums(target + 2 * task_columns, spare, c2)
                        add_sums(target, spare, c0)
                front += depth * per_word
            corner = c + (batch * m * n + left * c_column), c_row, c_column
            _write_totals(corner, totals, task_columns, first, m, width)

    return multiply


@cache
def by_scaled_rows(lanes: int) -> Kernel:
    """For a right operand whose rows are contiguous. A task's columns are a multiple of `lanes`."""

    def up_to(source: Any, count: int) -> Any:
        return (
            load(source, lanes) if count >= lanes else load_where(source, lanes_between(0, count, lanes), 0)
        )

    def four_vectors(source: Any, pitch: int, count: int) -> Any:
        _prefetch_four(_prefetch_four(source + 8 * pitch, pitch) + lanes // 2, pitch)
        first, second = up_to(source, count), up_to(source + pitch, count)
        return first, second, up_to(source + 2 * pitch, count), up_to(source + 3 * pitch, count)

    def weighted(x: Any, b: Any, total: Any) -> Any:
        total = fma(splat(x[1], lanes), b[1], fma(splat(x[0], lanes), b[0], total))
        return fma(splat(x[3], lanes), b[3], fma(splat(x[2], lanes), b[2], total))

    @kernel
    def multiply(
        start: int, stop: int, m: int, n: int, inner: int, task_columns: int,
        a_batch: int, a_row: int, a_column: int, b_batch: int, b_row: int, b_column: int,
        addend_row: int, addend_column: int, c_row: int, c_column: int,
        a: Strided, b: Strided, addend: Strided, c: Pointer, context: Context,
    ) -> None:  # fmt: skip
        keep_compact()
        totals, across, zeros = scratch_memory(context, 0.0), -(-n // task_columns), splat(like(a, 0), lanes)
        sums = pointer_to(a, totals + MOST_SUMS)
        own = sums + MOST_SUMS
        for task in range(start, stop):
            batch, left = task // across, task % across * task_columns
            width = min(task_columns, n - left)
            first = addend + left * addend_column, addend_row, addend_column
            _clear(totals, m * task_columns)
            _clear(sums, m * task_columns)
            for front in range(0, inner, _RUN):
                depth, top = min(_RUN, inner - front), b + (batch * b_batch + front * b_row + left)
                if interrupted(context, depth * width):
                    return
                copy_rows(own, _RUN, (a + (batch * a_batch + front * a_column), a_row, a_column), m, depth)
                for k in range(0, depth & -8, 8):
                    for j in range(0, width, lanes):
                        upper = four_vectors(top + (k * b_row + j), b_row, width - j)
                        lower = four_vectors(top + ((k + 4) * b_row + j), b_row, width - j)
                        for i in range(m):
                            x, target = own + (i * _RUN + k), sums + (i * task_columns + j)
                            store(target, weighted(x + 4, lower, weighted(x, upper, load(target, lanes))))
                for k in range(depth & -8, depth):
                    for j in range(0, width, lanes):
                        line = up_to(top + (k * b_row + j), width - j)
                        for i in range(m):
                            target = sums + (i * task_columns + j)
                            store(target, fma(splat(own[i * _RUN + k], lanes), line, load(target, lanes)))
                for at in range(0, m * task_columns, lanes):
                    store(totals + at, load(totals + at, lanes) + widen(load(sums + at, lanes)))
                    store(sums + at, zeros)
            corner = c + (batch * m * n + left * c_column), c_row, c_column
            _write_totals(corner, totals, task_columns, first, m, width)

    return multiply


@kernel
def inner_products(
    start: int, stop: int, length: int, a_batch: int, b_batch: int,
    a: Strided, b: Strided, unused_addend: Strided, out: Pointer,
) -> None:  # fmt: skip
    """Of pairs of contiguous vectors."""
    whole = length & -_DOT_LANES
    ragged = lanes_between(0, length - whole, _DOT_LANES)
    for i in range(start, stop):
        x, y = a + i * a_batch, b + i * b_batch
        total = widen(load_where(x + whole, ragged, 0) * load_where(y + whole, ragged, 0))
        for first in range(0, whole, 16 * _DOT_LANES):
            run = splat(like(x, 0), _DOT_LANES)
            for j in range(first, min(first + 16 * _DOT_LANES, whole), _DOT_LANES):
                run = fma(load(x + j, _DOT_LANES), load(y + j, _DOT_LANES), run)
            total += widen(run)
        out[i] = like(out, lane_sum(total))
