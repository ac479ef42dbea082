"""Matrix products on the engine's own pool, so that no second pool fights it for the cores.

A task multiplies some rows of A by a panel of B, packed in scratch memory to stay in the L2 cache. The
inner loop keeps six rows of the result in registers. Every element is summed in the same order,
however the work is cut. 16-bit floats are widened as they are packed, and their sums round once.
"""

from collections.abc import Callable
from functools import cache, partial
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .. import dtypes
from ..dtypes import DType
from ..planning import planned
from ..runtime import pool
from ..runtime.context import Context, interrupted, scratch_memory
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    Strided,
    address_of,
    by_precision,
    fma,
    interleave,
    keep_compact,
    lanes_between,
    like,
    load,
    load_where,
    pointer_to,
    prefetch,
    splat,
    stack,
    store,
    store_where,
    transpose_4x4,
)
from ..storage import Array, Shape, allocate
from . import few_rows
from .reductions import total
from .staging import copy_rows
from .windows import vector_lanes
from .words import ELEMENTS, PAIRS, Words, multiplies_pairs

_DOT_PIECE = 2**15
LEAST_WORK = 2**17
"""In multiply-adds. Below this NumPy's BLAS is quicker, and stays on one thread."""

_INTEGER_WORK_AT_ONCE, _BLAS_WORK_AT_ONCE = 2**26, 2**30
_ROWS = 6
_FEWER_ROWS = 4
_DEPTH = 256
_MOST_RUNS = 16
_TURNED = 32  # rows of a strip that are transposed together, and so stay in the L1 cache
_PANEL_BYTES = 1024  # of one row of the packed panel
_HALF_ROWS, _HALF_COLUMNS = 264, 128  # a task of 16-bit floats keeps its float32 sums in scratch memory too

Launch: TypeAlias = Callable[[Array, Array, Array, Array], object]
"""`launch(a, b, addend, out)`."""


@cache
def _packer(lanes: int) -> Callable[..., None]:
    def pack(panel: Any, b: Any, row: int, column: int, depth: int, width: int) -> None:
        """Lay `depth` x `width` of B out as strips of `lanes` columns, padded with zeros."""
        if column == 1:
            whole, rest = width // lanes, lanes_between(0, width % lanes, lanes)
            for k in range(depth):
                for strip in range(whole):
                    store(panel + (strip * depth + k) * lanes, load(b + (k * row + strip * lanes), lanes))
                if whole * lanes < width:
                    ragged = load_where(b + (k * row + whole * lanes), rest, 0)
                    store(panel + (whole * depth + k) * lanes, ragged)
            return
        for left in range(0, width, lanes):
            source, target, columns = b + left * column, panel + left * depth, min(lanes, width - left)
            done = depth & -4 if row == 1 and columns == lanes else 0
            for front in range(0, done, _TURNED):
                for j in range(0, lanes, 4):
                    for k in range(front, min(front + _TURNED, done), 4):
                        prefetch(source + ((j + (k >> 2 & 3)) * column + k + _TURNED))
                        transpose_4x4(source + (j * column + k), column, target + (k * lanes + j), lanes)
            for k in range(done, depth):
                store(target + k * lanes, splat(like(b, 0), lanes))
                j = 0
                while j < columns:
                    target[k * lanes + j] = source[k * row + j * column]
                    j += 1

    return pack


def _pair_packer(lanes: int) -> Callable[..., None]:
    pack_words, as_words, as_elements = _packer(lanes), PAIRS.as_words, PAIRS.as_elements

    def pack(panel: Any, b: Any, row: int, column: int, depth: int, width: int) -> None:
        """`_packer`'s, with two rows of B in each word. One of the strides is 1, and then the other even."""
        if column != 1:
            pack_words(panel, as_words(b), 1, column // 2, depth, width)
            return
        for k in range(depth):
            for j in range(0, width, lanes):
                source, inside = as_elements(b + (2 * k * row + j)), lanes_between(0, width - j, lanes)
                prefetch(source + 8 * row)
                prefetch(source + 9 * row)
                pairs = interleave(load_where(source, inside, 0), load_where(source + row, inside, 0))
                store(as_elements(panel + (j * depth + k * lanes)), pairs)

    return pack


def _prefetch_runs(runs: Any, turn: int) -> None:
    """Ask for a cache line of each of some runs: their start, distance apart, count, and bytes in a turn."""
    start, pitch, count, pace = runs
    while count > 0:
        count -= 1
        prefetch(pointer_to(np.uint8, start + count * pitch) + pace * turn)


def _next_panel(b: Any, row: int, column: int, rows: int, columns: int, calls: int) -> Any:
    """Its runs: the first, the distance between, how many there are, and how many each call should fetch."""
    pitch, count = (row, rows) if column == 1 else (column, columns)
    return b, pitch, count, min(-(-count // calls), _MOST_RUNS)


def _share_of(panel: Any, call: int) -> Any:
    start, pitch, count, share = panel
    return start + call * share * pitch, pitch, min(share, count - call * share), 64


@cache
def _block_multiplier(
    lanes: int, strip_lanes: int, height: int, fma: Callable[..., Any] = fma
) -> Callable[..., None]:
    block_size = _ROWS * lanes

    # The code is written for six rows. The compiler drops those past `height`, whose sums are unused.
    def multiply_block(
        c: Any, base: Any, a: Any, strip: Any, rows: int, columns: int, depth: int, soon: Any
    ) -> None:
        keep_compact()
        (out, pitch), (start, start_pitch, has_start), (a0, row, column) = c, base, a
        # A short block repeats its last row, whose extra results are not stored.
        a1, a2, a3 = a0 + min(1, rows - 1) * row, a0 + min(2, rows - 1) * row, a0 + min(3, rows - 1) * row
        a4, a5 = a0 + min(4, rows - 1) * row, a0 + min(5, rows - 1) * row
        c0 = c1 = c2 = c3 = c4 = c5 = zeros = splat(like(a0, 0), lanes)
        line = by_precision(a0, 16, 8)
        for first in range(0, depth, line):
            turn = first // line
            _prefetch_runs(soon[0], turn)
            _prefetch_runs(soon[1], turn)
            for i in range(2 * turn, min(2 * turn + 2, height)):
                for j in range(0, lanes, line):
                    prefetch(out + (i * pitch + j))
                    if has_start and start_pitch and address_of(start) != address_of(out):
                        prefetch(start + (i * start_pitch + j))
            for k in range(first, min(first + line, depth)):
                b, at = load(strip + k * strip_lanes, lanes), k * column
                c0, c1 = fma(splat(a0[at], lanes), b, c0), fma(splat(a1[at], lanes), b, c1)
                c2, c3 = fma(splat(a2[at], lanes), b, c2), fma(splat(a3[at], lanes), b, c3)
                c4, c5 = fma(splat(a4[at], lanes), b, c4), fma(splat(a5[at], lanes), b, c5)
        sums = stack(a0, block_size)  # registers cannot be indexed
        store(sums, c0)
        store(sums + lanes, c1)
        store(sums + 2 * lanes, c2)
        store(sums + 3 * lanes, c3)
        if height == _ROWS:
            store(sums + 4 * lanes, c4)
            store(sums + 5 * lanes, c5)
        if columns >= lanes and rows >= height:
            for i in range(height):
                before = load(start + i * start_pitch, lanes) if has_start else zeros
                store(out + i * pitch, load(sums + i * lanes, lanes) + before)
            return
        inside = lanes_between(0, columns, lanes)
        for i in range(rows):
            before = load_where(start + i * start_pitch, inside, 0) if has_start else zeros
            store_where(out + i * pitch, inside, load(sums + i * lanes, lanes) + before)

    return multiply_block


@cache
def _kernel_for(dtype: DType) -> Kernel:
    register, lanes = vector_lanes(dtype)
    panel_size, pack = _DEPTH * _PANEL_BYTES // dtype.itemsize, _packer(lanes)
    tall_block, short_block = (
        _block_multiplier(lanes, lanes, _ROWS),
        _block_multiplier(lanes, lanes, _FEWER_ROWS),
    )
    narrow_block, size = _block_multiplier(register, lanes, _ROWS), dtype.itemsize
    line, fetched = 64 // size, _DEPTH * size // 16  # elements of a cache line; columns of A in a call

    @kernel
    def multiply(
        start: int, stop: int, m: int, n: int, inner: int, task_rows: int, task_columns: int,
        a_batch: int, a_row: int, a_column: int, b_batch: int, b_row: int, b_column: int, is_packed: int,
        addend_row: int, a: Strided, b: Strided, addend: Strided, c: Pointer, context: Context,
    ) -> None:  # fmt: skip
        own_panel = scratch_memory(context, c)
        packed_a = own_panel + panel_size  # a block of A, if its columns are contiguous
        down, across = -(-m // task_rows), -(-n // task_columns)
        for task in range(start, stop):
            batch, left = task // (down * across), task // down % across * task_columns
            top, width = task % down * task_rows, min(task_columns, n - left)
            bottom = min(top + task_rows, m)
            for front in range(0, inner, _DEPTH):
                depth, panel = min(_DEPTH, inner - front), own_panel
                if is_packed:
                    panel = b + (front * b_row + left * depth)
                else:
                    source = b + (batch * b_batch + front * b_row + left * b_column)
                    pack(panel, source, b_row, b_column, depth, width)
                later, further = (front + _DEPTH, left) if front + _DEPTH < inner else (0, left + width)
                source = b + (batch * b_batch + later * b_row + further * b_column)
                calls = -(-(bottom - top) // _ROWS) * -(-width // lanes)
                rest = min(_DEPTH, inner - later), min(width, n - further)
                rest = (0, 0) if is_packed or further >= n else rest
                following = _next_panel(source, b_row, b_column, rest[0], rest[1], calls)
                i, call = top, 0
                while i < bottom:
                    if interrupted(context, depth * width):
                        return
                    is_short = bottom - i <= _FEWER_ROWS or _ROWS < bottom - i <= 2 * _FEWER_ROWS
                    rows = min(_FEWER_ROWS if is_short else _ROWS, bottom - i)
                    block = a + (batch * a_batch + i * a_row + front * a_column), a_row, a_column
                    below = block[0] + rows * a_row, a_row, _ROWS * (a_column == 1), 64
                    if a_row == 1 and a_column > 1 and width > lanes:
                        for k in range(depth):
                            run = load_where(block[0] + k * a_column, lanes_between(0, rows, 8), 0)
                            store(packed_a + k * _ROWS, run)
                        # Once for each cache line of A, ask for the next: four columns in a turn.
                        below = block[0] + (line + 2), a_column, 4 * (i % line < _ROWS), 4 * a_column * size
                        block = packed_a, 1, _ROWS
                    for j in range(0, width, lanes):
                        corner, strip = c + ((batch * m + i) * n + left + j), panel + j * depth
                        first = addend + (i * addend_row + left + j), addend_row, addend_row >= 0
                        base = (corner, n, True) if front else first
                        soon, call = (below, _share_of(following, call)), call + 1
                        below = below[0] + fetched * a_column, below[1], below[2] * (a_column > 1), below[3]
                        if width - j <= register:
                            narrow_block((corner, n), base, block, strip, rows, width - j, depth, soon)
                        elif is_short:
                            short_block((corner, n), base, block, strip, rows, width - j, depth, soon)
                        else:
                            tall_block((corner, n), base, block, strip, rows, width - j, depth, soon)
                    i += rows

    return multiply


@cache
def _kernel_for_halves(words: Words) -> Kernel:
    (per_word, accumulate, _, as_elements), lanes = words, vector_lanes(dtypes.float32)[1]
    pack = _pair_packer(lanes) if words is PAIRS else _packer(lanes)
    multiply_block = _block_multiplier(lanes, lanes, _ROWS, accumulate)

    @kernel
    def multiply(
        start: int, stop: int, m: int, n: int, inner: int, task_rows: int, task_columns: int,
        a_batch: int, a_row: int, a_column: int, b_batch: int, b_row: int, b_column: int,
        addend_row: int, a: Strided, b: Strided, addend: Strided, c: Pointer, context: Context,
    ) -> None:  # fmt: skip
        panel, length = scratch_memory(context, c), inner // per_word
        own_a, sums = panel + _DEPTH * _HALF_COLUMNS, panel + _DEPTH * (_HALF_COLUMNS + _ROWS)
        down, across = -(-m // task_rows), -(-n // task_columns)
        for task in range(start, stop):
            batch, left = task // (down * across), task // down % across * task_columns
            top, width = task % down * task_rows, min(task_columns, n - left)
            height = min(task_rows, m - top)
            first = addend + (top * addend_row + left), addend_row, 1
            copy_rows(sums, _HALF_COLUMNS, first, height if addend_row >= 0 else 0, width)
            for front in range(0, length, _DEPTH):
                depth, k = min(_DEPTH, length - front), front * per_word
                if interrupted(context, depth * width * height // _ROWS):
                    return
                pack(
                    panel, b + (batch * b_batch + k * b_row + left * b_column), b_row, b_column, depth, width
                )
                later, further = (k + depth * per_word, left) if front + depth < length else (0, left + width)
                upcoming = b + (batch * b_batch + later * b_row + further * b_column)
                rest = min(_DEPTH * per_word, inner - later) * (further < n), min(width, n - further)
                calls, call = -(-height // _ROWS) * -(-width // lanes), 0
                following = _next_panel(upcoming, b_row, b_column, rest[0], rest[1], calls)
                for i in range(0, height, _ROWS):
                    rows, block = (
                        min(_ROWS, height - i),
                        a + (batch * a_batch + (top + i) * a_row + k * a_column),
                    )
                    source = as_elements(block), a_row, a_column
                    copy_rows(as_elements(own_a), _DEPTH * per_word, source, rows, depth * per_word)
                    for j in range(0, width, lanes):
                        corner, strip = sums + (i * _HALF_COLUMNS + j), panel + j * depth
                        below = block + _ROWS * a_row, a_row, _ROWS * (a_column == 1 and j == 0), 64
                        soon, call = (below, _share_of(following, call)), call + 1
                        base = corner, _HALF_COLUMNS, front > 0 or addend_row >= 0
                        multiply_block(
                            (corner, _HALF_COLUMNS),
                            base,
                            (own_a, _DEPTH, 1),
                            strip,
                            _ROWS,
                            lanes,
                            depth,
                            soon,
                        )
            copy_rows(c + ((batch * m + top) * n + left), n, (sums, _HALF_COLUMNS, 1), height, width)

    return multiply


@cache
def _packing_kernel(lanes: int) -> Kernel:
    pack = _packer(lanes)

    @kernel
    def pack_whole(
        start: int, stop: int, b: Strided, out: Pointer, row: int, column: int, inner: int, n: int, pitch: int
    ) -> None:
        for front in range(0, inner, _DEPTH):
            depth, left = min(_DEPTH, inner - front), start * lanes
            source = b + (front * row + left * column)
            pack(
                out + (front * pitch + left * depth), source, row, column, depth, min(stop * lanes, n) - left
            )

    return pack_whole


def _task_size(batch: int, m: int, n: int, dtype: DType) -> tuple[int, int]:
    """Rows and columns per task: as large as the panel allows, but enough tasks to keep threads even."""
    lanes, threads = vector_lanes(dtypes.working(dtype))[1], pool.get_num_threads()
    across, down = -(-n * dtype.itemsize // _PANEL_BYTES), 1
    if dtype.itemsize == 2:
        across, down = -(-n // _HALF_COLUMNS), -(-m // _HALF_ROWS)
    while True:
        rows, columns = -(-m // (down * _ROWS)) * _ROWS, -(-n // (across * lanes)) * lanes
        tasks = batch * -(-m // rows) * max(-(-(n - columns // 4) // columns), 1)  # a last sliver is not one
        if tasks % threads == 0 or batch * across * down >= 8 * threads:
            return rows, columns
        if columns > max(rows, lanes):
            across += 1
        else:
            down += 1


def _words(dtype: DType, inner: int) -> Words:
    return PAIRS if dtype.name == "bfloat16" and inner % 2 == 0 and multiplies_pairs() else ELEMENTS


def _in_panels(dtype: DType, sizes: Shape, steps: Shape, addend_row: int, is_packed: bool = False) -> Launch:
    (batch, m, inner, n), (b_row, b_column) = sizes, steps[4:]
    rows, columns = _task_size(batch, m, n, dtype)
    count, cost = batch * -(-m // rows) * -(-n // columns), rows * columns * inner // 8
    if dtype.itemsize == 2:
        can_pair = b_column == 1 or (b_row == 1 and b_column % 2 == 0)
        loop = _kernel_for_halves(_words(dtype, inner) if can_pair else ELEMENTS)
    else:
        loop, steps = _kernel_for(dtype), (*steps, is_packed)
    return partial(loop[(dtype,) * 4], count, cost, m, n, inner, rows, columns, *steps, addend_row)


def _long_inner_product(products: Any, a: Array, b: Array, addend: Array, out: Array) -> None:
    """In pieces, so that the pool can share it."""
    (count, rest), a, b = divmod(a.size, _DOT_PIECE), a.reshape(-1), b.reshape(-1)
    sums = allocate((count + 1,), dtypes.float64)
    products(count, _DOT_PIECE, _DOT_PIECE, _DOT_PIECE, _DOT_PIECE, a, b, a, sums)
    products(1, 1, rest, 0, 0, a[a.size - rest :], b[a.size - rest :], a, sums[count:])
    out[...] = total(sums.reshape(1, -1, 1), out.dtype).reshape(())


def _with_few_rows(dtype: DType, sizes: Shape, steps: Shape, others: Shape) -> Launch | None:
    """`others` are the row and column strides of the addend, and then of the result."""
    (batch, m, inner, n), (b_row, b_column) = sizes, steps[4:]
    lanes = vector_lanes(dtypes.working(dtype))[0]
    if m > few_rows.MOST_ROWS or 1 not in (b_row, b_column) or (m > 1 and inner < 4 * m):
        return None
    if b_column != 1 or b_row == 1 < inner:
        loop, columns = few_rows.by_inner_products(lanes, _words(dtype, inner)), 64
    else:
        lanes *= 2 if vector_lanes(dtypes.float32)[0] == 16 else 1  # there are twice as many registers too
        most, threads = few_rows.MOST_SUMS // m & -32, pool.get_num_threads()
        across = -(-n // most) if batch >= threads else -(-n // (most * threads)) * threads
        loop, columns = few_rows.by_scaled_rows(lanes), -(-n // (across * 32)) * 32
    count, cost = batch * -(-n // columns), min(columns, n) * inner * (m + 3) // 8
    return partial(loop[(dtype,) * 4], count, cost, m, n, inner, columns, *steps, *others)


@planned
def launches(dtype: DType, sizes: Shape, strides: Shape, addend_row: int) -> Launch:
    """For real floats, a stack of products of `sizes` (batch, m, inner, n), none 0, into a contiguous array.

    `strides` are those of `a` and then of `b`, three each. The addend's rows are contiguous, and lie
    `addend_row` elements apart. If that is -1 there is none, and any array of the dtype stands in.
    """
    batch, m, inner, n = sizes
    steps = tuple([stride // dtype.itemsize for stride in strides])
    a_batch, a_row, a_column, b_batch, b_row, b_column = steps
    if m == 1 == n and a_column == 1 == b_row and addend_row < 0:
        if batch == 1 and inner > 4 * _DOT_PIECE:
            return partial(_long_inner_product, few_rows.inner_products[dtype, dtype, dtype, dtypes.float64])
        return partial(few_rows.inner_products[(dtype,) * 4], batch, inner, inner, a_batch, b_batch)
    if m <= n:
        launch = _with_few_rows(dtype, sizes, (*steps[:5], b_column if n > 1 else 1), (addend_row, 1, n, 1))
    elif m >= 256 and a_column == 1 and inner < 20 * n and dtype.char == "f":
        launch = None  # adding up the lanes of so many short inner products costs more than packing does
    else:  # the transposed product
        swapped = b_batch, b_column, b_row, a_batch, a_column, a_row
        others = -1 if addend_row < 0 else 1, addend_row, 1, n
        transposed = _with_few_rows(dtype, (batch, n, inner, m), swapped, others)
        launch = transposed and (lambda a, b, addend, out: transposed(b, a, addend, out))
    return launch or _in_panels(dtype, sizes, steps, addend_row)


def matmul(a: Array, b: Array, out: Array, bias: Array | None = None) -> None:
    """Write the products of ([batch,] m, k) and ([batch,] k, n), of any strides, to a contiguous array.

    All have one real floating dtype, and none is empty. A contiguous `bias`, (n,) or (m, n), is added.
    """
    if a.ndim == 2:
        sizes, strides = (1, *a.shape, b.shape[1]), (0, *a.strides, 0, *b.strides)
    else:
        sizes, strides = (*a.shape, b.shape[2]), a.strides + b.strides
    bias_row = -1 if bias is None else 0 if bias.ndim == 1 else sizes[3]
    launches[a.dtype, sizes, strides, bias_row](a, b, out if bias is None else bias, out)


def numpy_product(a: Array, b: Array, out: Array | None = None) -> Array:
    """`np.matmul` of stacks of matrices. Ctrl-C cannot stop NumPy, so a long product takes several calls."""
    most = _INTEGER_WORK_AT_ONCE if a.dtype.kind in "iu" else _BLAS_WORK_AT_ONCE
    if a.size * b.size <= most:
        return np.matmul(a, b, out)
    batch = np.broadcast_shapes(a.shape[:-2], b.shape[:-2])
    a, b = (np.broadcast_to(each, batch + each.shape[-2:]) for each in (a, b))
    out = np.empty((*a.shape[:-1], b.shape[-1]), a.dtype) if out is None else out
    if out.size * a.shape[-1] <= most or out.size == 1:
        return np.matmul(a, b, out)
    dim = int(np.argmax(batch if max(batch, default=1) > 1 else out.shape))
    for half in (slice(out.shape[dim] // 2), slice(out.shape[dim] // 2, None)):
        part = (*[slice(None)] * dim, half)
        numpy_product(a if dim == out.ndim - 1 else a[part], b if dim == out.ndim - 2 else b[part], out[part])
    return out


class Packed(NamedTuple):
    """A (k, n) matrix laid out once, for many products with it on the right."""

    panels: Array
    n: int

    @staticmethod
    def of(b: Array) -> "Packed":
        """Pack a float32 or float64 matrix of any strides that is not empty."""
        (inner, n), lanes = b.shape, vector_lanes(b.dtype)[1]
        strips = -(-n // lanes)
        panels, steps = allocate((inner, strips * lanes), b.dtype), [s // b.itemsize for s in b.strides]
        _packing_kernel(lanes)(strips, inner * lanes, b, panels, *steps, inner, n, strips * lanes)
        return Packed(panels, n)

    def adder(self, m: int) -> Callable[[Array, Array, Array], object]:
        """`add(a, addend, out)`, which writes `addend + a @ self`. All three are contiguous, of `m` rows."""
        panels = self.panels
        steps = 0, len(panels), 1, 0, panels.shape[1], 1
        launch = _in_panels(panels.dtype, (1, m, len(panels), self.n), steps, self.n, is_packed=True)
        return lambda a, addend, out: launch(a, panels, addend, out)
