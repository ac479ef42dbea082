"""Running sums along the middle of contiguous (outer, length, inner) arrays, accumulated in 64 bits."""

from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, like, stack, widen
from ..storage import Array

_COLUMN_BLOCK = 256


@kernel
def _cumsum_rows(start: int, stop: int, x: Pointer, out: Pointer, rows: int, length: int) -> None:
    # Four rows at once hide the latency of an addition. A short last group repeats its last row.
    for group in range(start, stop):
        a, b = 4 * group * length, min(4 * group + 1, rows - 1) * length
        c, d = min(4 * group + 2, rows - 1) * length, min(4 * group + 3, rows - 1) * length
        sum_a = sum_b = sum_c = sum_d = widen(like(x, 0))
        for i in range(length):
            sum_a, sum_b = sum_a + widen(x[a + i]), sum_b + widen(x[b + i])
            sum_c, sum_d = sum_c + widen(x[c + i]), sum_d + widen(x[d + i])
            out[a + i], out[b + i], out[c + i], out[d + i] = sum_a, sum_b, sum_c, sum_d


@kernel
def _cumsum_row(start: int, stop: int, x: Pointer, out: Pointer, length: int) -> None:
    for row in range(start, stop):
        total = widen(like(x, 0))
        for i in range(row * length, (row + 1) * length):
            total += widen(x[i])
            out[i] = total


@kernel
def _cumsum_columns(start: int, stop: int, x: Pointer, out: Pointer, length: int, inner: int) -> None:
    totals = stack(widen(like(x, 0)), _COLUMN_BLOCK)
    blocks = -(-inner // _COLUMN_BLOCK)
    for item in range(start, stop):
        column = item % blocks * _COLUMN_BLOCK
        width = min(_COLUMN_BLOCK, inner - column)
        for j in range(width):
            totals[j] = 0
        for i in range(length):
            first = (item // blocks * length + i) * inner + column
            line, target = x + first, out + first
            for j in range(width):
                totals[j] += widen(line[j])
                target[j] = totals[j]


def cumsum(x: Array, out: Array) -> None:
    """Write the running sums of `x`, which is not empty, to another array of its size."""
    outer, length, inner = x.shape
    if inner > 1:
        count = outer * -(-inner // _COLUMN_BLOCK)
        _cumsum_columns(count, x.size // count, x, out, length, inner)
    elif outer < 8:
        _cumsum_row(outer, 4 * length, x, out, length)
    else:
        _cumsum_rows(-(-outer // 4), 8 * length, x, out, outer, length)
