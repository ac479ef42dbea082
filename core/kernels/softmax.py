"""Softmax, its logarithm and their gradients, over the last dimension of contiguous floating arrays."""

import math
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from ..dtypes import DType, is_half
from ..runtime.context import SCRATCH_BYTES, Context, scratch_memory
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import Pointer, like, overlap_iterations, stack
from ..storage import Array, Shape
from .reductions import Launch, run_max, run_sum
from .scalars import exp, exp_of_nonpositive

_COST = 6
_BATCH = 2048  # short rows go through exp together, so that its loop is long enough to vectorise
_LONG_ROW = 256
_STAGE = 1024


def _in_result(target: Pointer, context: Context) -> Any:
    return target


def _in_scratch(target: Pointer, context: Context) -> Any:
    return scratch_memory(context, target)


@cache
def _softmax_kernel(staged: Callable[..., Any]) -> Kernel:
    """`staged` gives the memory for exponentials, which a 16-bit result would round."""

    @kernel
    def softmax_rows(
        start: int, stop: int, length: int, logarithm: int, out: Pointer, x: Pointer, context: Context
    ) -> None:
        row = start
        while row < stop:
            rows = min(max(_BATCH // length, 1), stop - row)
            source, target = x + row * length, out + row * length
            stage = staged(target, context)
            for i in range(rows):
                line, powers = source + i * length, stage + i * length
                largest = run_max(line, length, 1)
                if length < _LONG_ROW:
                    for j in range(length):
                        powers[j] = line[j] - largest
                else:
                    for j in range(length):
                        overlap_iterations()
                        powers[j] = exp_of_nonpositive(line[j] - largest)
            for j in range(rows * length if length < _LONG_ROW else 0):
                overlap_iterations()
                stage[j] = exp_of_nonpositive(stage[j])
            for i in range(rows):
                line, powers, target_line = source + i * length, stage + i * length, target + i * length
                total = run_sum(powers, length)
                if logarithm:
                    largest, shift = run_max(line, length, 1), like(x, math.log(total))
                    for j in range(length):
                        target_line[j] = line[j] - largest - shift
                else:
                    scale = like(x, 1 / total)
                    for j in range(length):
                        target_line[j] = powers[j] * scale
            row += rows

    return softmax_rows


def _sum_of_exponentials(line: Pointer, length: int, largest: Any) -> Any:
    powers, total = stack(line, _STAGE), 0.0
    for first in range(0, length, _STAGE):
        run, size = line + first, min(_STAGE, length - first)
        for j in range(size):
            overlap_iterations()
            powers[j] = exp_of_nonpositive(run[j] - largest)
        total += run_sum(powers, size)
    return total


@kernel
def _logsumexp_rows(start: int, stop: int, length: int, out: Pointer, x: Pointer) -> None:
    for row in range(start, stop):
        largest = run_max(x + row * length, length, 1)
        total = _sum_of_exponentials(x + row * length, length, largest)
        out[row] = largest + (0.0 if abs(largest) == math.inf else math.log(total))


@kernel
def _gradient_rows(
    start: int, stop: int, length: int, logarithm: int, out: Pointer, gradient: Pointer, y: Pointer
) -> None:
    for row in range(start, stop):
        incoming, line, target = gradient + row * length, y + row * length, out + row * length
        if logarithm:
            total = like(y, run_sum(incoming, length))
            for j in range(length):
                target[j] = incoming[j] - exp(line[j]) * total
        else:
            for j in range(length):
                target[j] = incoming[j] * line[j]
            total = like(y, run_sum(target, length))
            for j in range(length):
                target[j] = (incoming[j] - total) * line[j]


@kernel
def _cross_entropy_gradient_rows(
    start: int, stop: int, gradient: Pointer, scores: Pointer, labels: Pointer, out: Pointer, length: int
) -> None:
    for j in range(start * length, stop * length):
        out[j] = exp_of_nonpositive(scores[j])
    for row in range(start, stop):
        target, scale = out + row * length, gradient[row]
        target[labels[row]] -= like(out, 1)
        for j in range(length):
            target[j] *= scale


def cross_entropy_gradient(gradient: Array, scores: Array, labels: Array, out: Array) -> None:
    """Write the gradient of the logits, given each row's: its softmax, less 1 at its label, times that."""
    rows, length = scores.shape
    _cross_entropy_gradient_rows(rows, _COST * length, gradient, scores, labels, out, length)


def softmax(extents: Shape, source: DType, dtype: DType, logarithm: bool) -> Launch | None:
    """`launch(out, x)` for the softmax of each row, unless 16-bit rows are too long for scratch memory."""
    rows, length, _ = extents
    if is_half(dtype) and 4 * length > SCRATCH_BYTES:
        return None
    loop = _softmax_kernel(_in_scratch if is_half(dtype) else _in_result)
    return partial(loop[dtype, source], rows, _COST * length, length, logarithm)


def softmax_gradient(extents: Shape, source: DType, dtype: DType, logarithm: bool) -> Launch:
    """`launch(out, gradient, y)` for the gradient of the input, given the result `y` and its gradient."""
    return partial(
        _gradient_rows[dtype, source, source], extents[0], _COST * extents[1], extents[1], logarithm
    )


def log_summing(extents: Shape, source: DType, dtype: DType) -> Launch:
    """`launch(out, x)` for the log-sum-exp of each row."""
    return partial(_logsumexp_rows[dtype, source], extents[0], _COST * extents[1], extents[1])
