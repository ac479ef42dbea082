"""Softmax, its logarithm and their gradients, over the last dimension of contiguous floating arrays."""

import math

from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, like, overlap_iterations
from ..storage import Array
from .reductions import run_max, run_sum
from .scalars import exp, exp_of_nonpositive

_COST = 6
_BATCH = 2048  # short rows go through exp together, so that its loop is long enough to vectorise
_LONG_ROW = 256


@kernel
def _softmax_rows(start: int, stop: int, x: Pointer, out: Pointer, length: int, logarithm: int) -> None:
    row = start
    while row < stop:
        rows = min(max(_BATCH // length, 1), stop - row)
        source, target = x + row * length, out + row * length
        for i in range(rows):
            line, target_line = source + i * length, target + i * length
            largest = run_max(line, length, 1)
            if length < _LONG_ROW:
                for j in range(length):
                    target_line[j] = line[j] - largest
            else:
                for j in range(length):
                    overlap_iterations()
                    target_line[j] = exp_of_nonpositive(line[j] - largest)
        for j in range(rows * length if length < _LONG_ROW else 0):
            overlap_iterations()
            target[j] = exp_of_nonpositive(target[j])
        for i in range(rows):
            line, target_line = source + i * length, target + i * length
            total = run_sum(target_line, length)
            if logarithm:
                largest, shift = run_max(line, length, 1), like(x, math.log(total))
                for j in range(length):
                    target_line[j] = line[j] - largest - shift
            else:
                scale = like(x, 1 / total)
                for j in range(length):
                    target_line[j] *= scale
        row += rows


@kernel
def _gradient_rows(
    start: int, stop: int, gradient: Pointer, y: Pointer, out: Pointer, length: int, logarithm: int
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


def softmax(x: Array, out: Array, logarithm: bool) -> None:
    """Write the softmax of each row of `x`, which is not empty, to another array of its shape."""
    length = x.shape[-1]
    _softmax_rows(x.size // length, _COST * length, x, out, length, logarithm)


def softmax_gradient(gradient: Array, y: Array, out: Array, logarithm: bool) -> None:
    """Write the gradient of the input, given the result `y` and its gradient."""
    length = y.shape[-1]
    _gradient_rows(y.size // length, _COST * length, gradient, y, out, length, logarithm)
