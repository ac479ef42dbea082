"""Products of matrices and vectors that are too small to pack, as plain loops."""

from typing import Any

from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, Strided, fma, like


def _inner_product(a: Any, a_step: int, b: Any, b_step: int, length: int) -> Any:
    total = like(a, 0)
    for k in range(length):
        total = fma(a[k * a_step], b[k * b_step], total)
    return total


@kernel
def tiny_product(
    start: int, stop: int, m: int, inner: int, n: int, a_batch: int, a_row: int, a_column: int,
    b_batch: int, b_row: int, b_column: int, a: Strided, b: Strided, out: Pointer,
) -> None:  # fmt: skip
    """Products of a stack of matrices that are too small to be worth a call to BLAS."""
    for at in range(start, stop):
        for i in range(m):
            for j in range(n):
                row, column = a + (at * a_batch + i * a_row), b + (at * b_batch + j * b_column)
                out[(at * m + i) * n + j] = _inner_product(row, a_column, column, b_row, inner)


@kernel
def tiny_affine(
    start: int, stop: int, m: int, inner: int, n: int, a_batch: int, a_row: int, a_column: int,
    b_batch: int, b_row: int, b_column: int, x_batch: int, x_row: int, x_column: int,
    a: Strided, b: Strided, out: Pointer, x: Strided, beta: float, alpha: float,
) -> None:  # fmt: skip
    """`beta * x + alpha * tiny_product`, where `x` does not count if `beta` is 0."""
    for at in range(start, stop):
        for i in range(m):
            for j in range(n):
                row, column = a + (at * a_batch + i * a_row), b + (at * b_batch + j * b_column)
                total = like(a, alpha) * _inner_product(row, a_column, column, b_row, inner)
                addend = like(a, beta) * x[at * x_batch + i * x_row + j * x_column]
                out[(at * m + i) * n + j] = total + addend if beta else total


@kernel
def cross_products(start: int, stop: int, after: int, a: Pointer, b: Pointer, out: Pointer) -> None:
    """Cross products along the middle of arrays of shape (any, 3, after)."""
    for item in range(start, stop):
        i = 3 * item if after == 1 else item + item // after * 2 * after
        j, k = i + after, i + 2 * after
        out[i], out[j], out[k] = (
            a[j] * b[k] - a[k] * b[j],
            a[k] * b[i] - a[i] * b[k],
            a[i] * b[j] - a[j] * b[i],
        )
