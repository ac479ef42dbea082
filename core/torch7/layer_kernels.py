"""Passes of Torch7's layers over contiguous arrays, where calls to NumPy would cost more than the work."""

from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, fma, like


@kernel
def tiny_affine(
    start: int, stop: int, inputs: int, outputs: int, has_bias: int,
    x: Pointer, weight: Pointer, bias: Pointer, out: Pointer,
) -> None:  # fmt: skip
    """Rows of `x @ weight.T + bias`."""
    for row in range(start, stop):
        for j in range(outputs):
            total = bias[j] if has_bias else like(x, 0)
            for k in range(inputs):
                total = fma(x[row * inputs + k], weight[j * inputs + k], total)
            out[row * outputs + j] = total


@kernel
def add_outer_products(
    start: int, stop: int, rows: int, inputs: int, outputs: int, has_bias: int,
    scale: float, x: Pointer, gradient: Pointer, weights: Pointer, biases: Pointer,
) -> None:  # fmt: skip
    """Add `scale` times the gradients of that weight and bias, for some of the outputs."""
    for j in range(start, stop):
        line = weights + j * inputs
        for row in range(rows):
            factor, sample = like(x, scale) * gradient[row * outputs + j], x + row * inputs
            if has_bias:
                biases[j] += factor
            for k in range(inputs):
                line[k] = fma(factor, sample[k], line[k])


@kernel
def class_loss(
    start: int, stop: int, count: int, classes: int, pixels: int, has_weights: int, ignored: int,
    averaged: int, x: Pointer, labels: Pointer, weights: Pointer, found: Pointer, is_gradient: int,
) -> None:  # fmt: skip
    """One item. `found` gets the loss of labels that count from 1, and the place of a bad one or else -1.

    With `is_gradient`, `x` is zeros, and gets the gradient.
    """
    total, mass, found[1] = 0.0, 0.0, -1
    for sweep in range(1 + is_gradient):
        for i in range(count):
            is_valid = labels[i] >= 1 and labels[i] < classes + 1
            if labels[i] >= ignored and labels[i] < ignored + 1:
                continue
            if not is_valid:
                found[1] = i
                return
            label = int(labels[i]) - 1
            place, share = (i // pixels * classes + label) * pixels + i % pixels, 1.0
            if has_weights:
                share = weights[label]
            if sweep:
                x[place] = -share / mass
            else:
                total, mass = total - share * x[place], mass + share
        if not averaged or mass == 0:
            mass = 1.0
    found[0] = total / mass
