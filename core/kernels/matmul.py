"""Matrix products on the engine's own pool, so that no second pool fights it for the cores.

A task multiplies some rows of A by a panel of B, packed on the stack to stay in the L2 cache. The
inner loop keeps six rows of the result in registers. Every element is summed in the same order,
however the work is cut.
"""

from functools import cache
from typing import Any

from ..dtypes import DType
from ..runtime import pool
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    Strided,
    fma,
    lanes_between,
    like,
    load,
    load_where,
    prefetch,
    splat,
    stack,
    store,
    transpose_4x4,
)
from ..storage import Array
from .matvec import matvec

_ROWS = 6
_DEPTH = 256
_PACKED_A = _DEPTH * 8
_PANEL_BYTES = 1024  # of one row of the packed panel


@cache
def _strip_bytes() -> int:
    """The width of the register block: 4 of 32 AVX-512 registers, else 2 of 16 AVX or 4 of 32 NEON."""
    from ..runtime.machine import CPU_FEATURES

    return 256 if "+avx512f" in CPU_FEATURES else 64


def _pack(panel: Any, b: Any, row: int, column: int, depth: int, width: int, lanes: int) -> None:
    """Lay `depth` x `width` of B out as strips of `lanes` columns, padded with zeros."""
    for strip in range(-(-width // lanes)):
        source, target = b + strip * lanes * column, panel + strip * lanes * depth
        columns, done = min(lanes, width - strip * lanes), 0
        if columns == lanes and column == 1:
            continue
        if columns == lanes and row == 1:
            done = depth & -4
            for j in range(lanes // 4):
                for k in range(0, done, 4):
                    transpose_4x4(source + (4 * j * column + k), column, target + (k * lanes + 4 * j), lanes)
        for k in range(done, depth):
            for j in range(columns):
                target[k * lanes + j] = source[k * row + j * column]
            for j in range(columns, lanes):
                target[k * lanes + j] = 0


@cache
def _kernel_for(dtype: DType) -> tuple[Kernel, int]:
    lanes, panel_width = _strip_bytes() // dtype.itemsize, _PANEL_BYTES // dtype.itemsize
    panel_size, block_size = _DEPTH * panel_width, _ROWS * lanes

    def multiply_block(a: Any, row: int, column: int, rows: int, strip: Any, depth: int) -> Any:
        # A short block repeats its last row, whose extra results are not stored.
        a1, a2, a3 = a + min(1, rows - 1) * row, a + min(2, rows - 1) * row, a + min(3, rows - 1) * row
        a4, a5 = a + min(4, rows - 1) * row, a + min(5, rows - 1) * row
        c0 = c1 = c2 = c3 = c4 = c5 = splat(like(a, 0), lanes)
        for k in range(depth):
            b, at = load(strip + k * lanes, lanes), k * column
            c0, c1 = fma(splat(a[at], lanes), b, c0), fma(splat(a1[at], lanes), b, c1)
            c2, c3 = fma(splat(a2[at], lanes), b, c2), fma(splat(a3[at], lanes), b, c3)
            c4, c5 = fma(splat(a4[at], lanes), b, c4), fma(splat(a5[at], lanes), b, c5)
        return c0, c1, c2, c3, c4, c5

    def write_block(c: Any, pitch: int, rows: int, columns: int, sums: Any, is_first: bool) -> None:
        if columns == lanes and rows == _ROWS:
            for i in range(_ROWS):
                store(c + i * pitch, sums[i] if is_first else load(c + i * pitch, lanes) + sums[i])
            return
        block = stack(c, block_size)
        for i in range(_ROWS):
            store(block + i * lanes, sums[i])
        for i in range(rows):
            for j in range(columns):
                c[i * pitch + j] = (
                    block[i * lanes + j] if is_first else c[i * pitch + j] + block[i * lanes + j]
                )

    @kernel
    def multiply(
        start: int,
        stop: int,
        a: Strided,
        b: Strided,
        c: Pointer,
        m: int,
        n: int,
        inner: int,
        a_batch: int,
        a_row: int,
        a_column: int,
        b_batch: int,
        b_row: int,
        b_column: int,
        task_rows: int,
        task_columns: int,
    ) -> None:
        panel, packed_a = stack(c, panel_size), stack(c, _PACKED_A)
        down, across = -(-m // task_rows), -(-n // task_columns)
        for task in range(start, stop):
            batch, left, top = (
                task // (down * across),
                task // down % across * task_columns,
                task % down * task_rows,
            )
            width, bottom = min(task_columns, n - left), min(top + task_rows, m)
            for front in range(0, inner, _DEPTH):
                depth, source = (
                    min(_DEPTH, inner - front),
                    b + (batch * b_batch + front * b_row + left * b_column),
                )
                if b_column == 1:
                    for k in range(depth):
                        for strip in range(width // lanes):
                            store(
                                panel + (strip * depth + k) * lanes,
                                load(source + (k * b_row + strip * lanes), lanes),
                            )
                _pack(panel, source, b_row, b_column, depth, width, lanes)
                for i in range(top, bottom, _ROWS):
                    rows, row, column = min(_ROWS, bottom - i), a_row, a_column
                    block = a + (batch * a_batch + i * a_row + front * a_column)
                    if a_row == 1 and a_column > 1 and width > lanes:
                        for k in range(depth):
                            store(
                                packed_a + k * 8,
                                load_where(block + k * a_column, lanes_between(0, rows, 8), 0),
                            )
                        block, row, column = packed_a, 1, 8
                    for j in range(0, width, lanes):
                        corner = c + ((batch * m + i) * n + left + j)
                        for r in range(_ROWS):
                            prefetch(corner + (r * n + lanes - 1))
                        sums = multiply_block(block, row, column, rows, panel + j * depth, depth)
                        write_block(corner, n, rows, min(lanes, width - j), sums, front == 0)

    return multiply, lanes


def _task_size(batch: int, m: int, n: int, lanes: int, widest: int) -> tuple[int, int]:
    """Rows and columns per task: as large as the panel allows, but enough tasks to keep threads even."""
    threads = pool.get_num_threads()
    across = -(-n // widest)
    down = 1
    while threads > 1 and (batch * across * down) % threads and batch * across * down < 4 * threads:
        if n // across > m // down:
            across += 1
        else:
            down += 1
    return -(-m // (down * _ROWS)) * _ROWS, -(-n // (across * lanes)) * lanes


def matmul(a: Array, b: Array, out: Array) -> None:
    """Write the products of (batch, m, k) and (batch, k, n), of any strides, to a contiguous array.

    All three are float32, or float64, and none is empty.
    """
    batch, m, inner = a.shape
    n, size = b.shape[2], a.itemsize
    if batch == 1 and 1 in (m, n):
        matrix, vector = (a[0], b[0, :, 0]) if n == 1 else (b[0].T, a[0, 0])
        return matvec(matrix, vector, out)
    loop, lanes = _kernel_for(a.dtype)
    rows, columns = _task_size(batch, m, n, lanes, _PANEL_BYTES // size)
    count = batch * -(-m // rows) * -(-n // columns)
    strides = [stride // size for stride in a.strides + b.strides]
    loop[a.dtype, a.dtype, a.dtype](
        count, rows * columns * inner // 8, a, b, out, m, n, inner, *strides, rows, columns
    )
