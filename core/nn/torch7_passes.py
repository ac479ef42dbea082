"""The forward and backward passes of Torch7's commonest layers, unrecorded and written into their buffers.

Each `out` is a tensor for which `may_receive` holds, or None for a new one.
"""

import functools
import math
import weakref

import numpy as np

from .. import dtypes, ops
from ..errors import BoundsError, ShapeError
from ..kernels.matmul import LEAST_WORK, matmul
from ..kernels.pointwise import dense
from ..ops.checks import quiet
from ..storage import Array, Shape, allocate
from ..tensor import T, Tensor, array_of, begin_write, result_like
from .requirements import floating_dtype

_LEAST_UPDATE = 2048  # for a gradient of fewer elements, NumPy's temporary costs less than the kernel's plan


def may_receive(out: Tensor, shape: Shape, *sources: Tensor) -> bool:
    """Whether `out` is contiguous, of this shape and of the sources' type, and on none of their storages."""
    array, storage = array_of(out), out._storage
    if array.shape != shape or storage is None or not array.flags.c_contiguous:
        return False
    for x in sources:
        if x._storage is storage:
            return False
    return array.dtype is sources[0]._array.dtype


class Provenance:
    """Notes that a result was computed from an input, and keeps neither alive."""

    __slots__ = ("_input", "_writes")

    def __init__(self, x: Tensor, result: Tensor) -> None:
        self._input, self._writes = weakref.ref(x._array), result._storage and result._storage.version

    def holds(self, x: Tensor, result: Tensor) -> bool:
        """Whether `x` is that very view, and nothing has written to the result since."""
        return self._input() is array_of(x) and self._writes == (result._storage and result._storage.version)


def _writable(out: T | None, shape: Shape, model: T) -> tuple[T, Array]:
    if out is None:
        out = result_like(model, allocate(shape, model._array.dtype))
    return out, begin_write(out)


def _small_product(a: Array, b: Array, out: Array, addend: Array | None) -> None:
    a.dot(b, out)
    if addend is not None:
        out += addend


def _multiply(a: Array, b: Array, out: Array, addend: Array | None = None) -> None:
    if a.size * b.shape[1] < LEAST_WORK or out.dtype.char not in "fd":
        quiet().run(_small_product, a, b, out, addend)
    elif a.ndim == 2 and min(out.shape) > 1:
        matmul(a, b, out, None if addend is None else dense(addend))
    else:
        matmul(a.reshape(-1, len(b)), b, out)
        if addend is not None:
            quiet().run(np.add, out, addend, out)


def linear(x: T, weight: Tensor, bias: Tensor | None, out: T | None = None) -> T:
    """`x @ weight.T + bias`, for a vector or a matrix that fits the weight."""
    rows, matrix = array_of(x), array_of(weight)
    out, target = _writable(out, (*rows.shape[:-1], len(matrix)), x)
    _multiply(rows, matrix.T, target, None if bias is None else _vector(array_of(bias), len(matrix)))
    return out


def _vector(bias: Array, count: int) -> Array:
    if bias.size != count:
        raise ShapeError("a bias of size {shape} does not fit {count} outputs", shape=bias.shape, count=count)
    return bias if bias.ndim == 1 else bias.reshape(count)


def linear_input_gradient(gradient: T, weight: Tensor, out: T | None = None) -> T:
    """The gradient of `linear`'s input."""
    rows, matrix = array_of(gradient), array_of(weight)
    out, target = _writable(out, (*rows.shape[:-1], matrix.shape[1]), gradient)
    _multiply(rows, matrix, target)
    return out


def _accumulate(x: Array, gradient: Array, scale: float, weights: Array, biases: Array | None) -> None:
    if scale != 1:
        gradient = (gradient * scale).astype(gradient.dtype, copy=False)
    if biases is not None:
        biases += (gradient if gradient.ndim == 1 else np.add.reduce(gradient)).reshape(biases.shape)
    columns, rows = (gradient[:, None], x[None]) if x.ndim == 1 else (gradient.T, x)
    is_large = weights.size >= _LEAST_UPDATE or weights.size * len(rows) >= LEAST_WORK
    if is_large and weights.dtype.char in "fd" and weights.ndim == 2 and weights.flags.c_contiguous:
        matmul(columns, rows, weights, weights)
    else:
        weights += columns.dot(rows).reshape(weights.shape)


def add_linear_gradients(
    x: Tensor, gradient: Tensor, scale: float, weights: Tensor, biases: Tensor | None
) -> None:
    """Add `scale` times the gradients of `linear`'s weight and bias to two tensors."""
    totals = begin_write(weights), None if biases is None else begin_write(biases)
    quiet().run(_accumulate, array_of(x), array_of(gradient), scale, *totals)


@functools.lru_cache(maxsize=64)
def _first_scores(samples: int, classes: int, pixels: int) -> Array:
    """Where each pixel of each sample has its score for class 1, less `pixels`."""
    return (np.arange(samples)[:, None] * classes * pixels + np.arange(pixels) - pixels).ravel()


def _picks(
    shape: Shape, targets: Array, weights: Tensor | None, ignored: int, averaged: bool
) -> tuple[Array, Array | float]:
    """The places of the targets' scores among all the scores, and the factor of each in the loss."""
    samples, classes, *image = shape if len(shape) > 1 else (1, *shape)
    labels, pixels = targets.ravel().astype(dtypes.int64), math.prod(image)
    if len(shape) == 1:
        labels = labels[:1]
    if len(labels) != samples * pixels or (image and targets.shape != (samples, *image)):
        raise ShapeError(
            "a target of size {given} does not fit an input of size {shape}", given=targets.shape, shape=shape
        )
    places = _first_scores(samples, classes, pixels) + (labels * pixels if image else labels)
    listed = labels.tolist() if len(labels) < 64 else (labels.min(), labels.max())
    if not 1 <= min(listed) <= max(listed) <= classes or 1 <= ignored <= classes:
        places, labels = places[labels != ignored], labels[labels != ignored]
        for stray in labels[(labels < 1) | (labels > classes)]:
            raise BoundsError(
                "Target {index} is out of bounds for {size} classes", index=int(stray) - 1, size=classes
            )
    if weights is None:
        return places, -1 / len(places) if averaged and len(places) else -1.0
    if array_of(weights).size != classes:
        raise ShapeError("{count} weights do not fit {size} classes", count=weights._array.size, size=classes)
    shares = weights._array.take(labels - 1).astype(dtypes.float64)
    return places, shares / -(shares.sum() or 1) if averaged else -shares


def class_loss(
    x: Tensor, targets: Tensor | int, weights: Tensor | None, ignored: int, averaged: bool
) -> float:
    """Minus the weighted sum or mean of the targets' scores. Classes count from 1, in targets of any type."""

    def total(scores: Array, labels: Array) -> float:
        places, factors = _picks(scores.shape, labels, weights, ignored, averaged)
        picked = scores.take(places)
        return float(
            np.add.reduce(picked, dtype=dtypes.float64) * factors if weights is None else picked.dot(factors)
        )

    floating_dtype(x)
    return quiet().run(total, array_of(x), _labels(targets)) + 0.0


def class_loss_gradient(
    x: T, targets: Tensor | int, weights: Tensor | None, ignored: int, averaged: bool, out: T | None = None
) -> T:
    """The gradient of `class_loss`."""
    floating_dtype(x)
    shape = array_of(x).shape
    places, factors = quiet().run(_picks, shape, _labels(targets), weights, ignored, averaged)
    out, target = _writable(out, shape, x)
    ops.fill(out, 0)
    target.put(places, factors)
    return out


def _labels(targets: Tensor | int) -> Array:
    return array_of(targets) if isinstance(targets, Tensor) else np.array([targets])
