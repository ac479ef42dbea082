"""The forward and backward passes of Torch7's commonest layers, unrecorded and written into their buffers.

Each `out` is a tensor for which `may_receive` holds, or None for a new one.
"""

import functools
import math
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..checks import quiet
from ..errors import BoundsError, DTypeError, ShapeError
from ..kernels import convolution as convolutions
from ..kernels.matmul import LEAST_WORK, matmul
from ..kernels.pointwise import SMALL, as_contiguous
from ..kernels.small_products import tiny_product
from ..kernels.windows import in_three_dimensions
from ..nn.geometry import sliding_windows, window_counts
from ..planning import Layout, planned, result_layout
from ..storage import Array, Shape
from ..tensor import T, Tensor, array_of, begin_write, layout_of, result_like, shape_of
from . import layer_kernels as loops

MIXED_TYPES = "the input is {given}, but the parameters are {own}; cast either with float() or double()"
WRONG_FEATURES = "size mismatch: expected {count} features, but the size is {shape}"

_TINY_WORK = 512
_FEW_ROWS = 4  # so few outer products are added more quickly one by one


def may_receive(out: Tensor, shape: Shape, sources: Sequence[Tensor]) -> bool:
    """Whether `out` is contiguous, of this shape and of the sources' type, and on none of their storages."""
    storage = out._storage
    if storage is None:
        return False
    layout = (storage.buffer is out._buffer and out._layout) or layout_of(out)
    if layout.shape != shape or not layout.is_contiguous:
        return False
    for x in sources:
        if x._storage is storage:
            return False
    return layout.dtype is sources[0]._array.dtype


def received(out: Tensor, value: Tensor) -> bool:
    """Copy a new result into `out`, if that is a contiguous buffer like it. Returns whether it did."""
    layout, array = layout_of(out), value._array
    if value._storage is not None or out._storage is None or not layout.is_contiguous:
        return False
    if layout.shape != array.shape or layout.dtype is not array.dtype:
        return False
    if layout.size < SMALL and out._node is None is value._node:
        begin_write(out)[...] = array
    else:
        ops.copy(out, value)
    return True


class Provenance:
    """Notes that a result was computed from an input, and keeps neither alive."""

    __slots__ = ("_input", "_writes", "kept")

    def __init__(self, x: Tensor, result: Tensor, kept: Any = None) -> None:
        self.kept = kept
        self._input, self._writes = weakref.ref(x._array), result._storage and result._storage.version

    def holds(self, x: Tensor, result: Tensor) -> bool:
        """Whether `x` is that very view, and nothing has written to the result since."""
        return self._input() is array_of(x) and self._writes == (result._storage and result._storage.version)


def _small_product(a: Array, b: Array, out: Array, addend: Array | None) -> None:
    a.dot(b, out)
    if addend is not None:
        out += addend


def _multiply(a: Array, b: Array, out: Array, addend: Array | None = None) -> None:
    if a.size * b.shape[1] < LEAST_WORK:
        quiet().run(_small_product, a, b, out, addend)
    else:
        matmul(a.reshape(-1, len(b)), b, out, None if addend is None else as_contiguous(addend))


def _add_gradients(scale: float, x: Array, gradient: Array, weights: Array, biases: Array | None) -> None:
    x, gradient = x.reshape(-1, x.shape[-1]), gradient.reshape(-1, gradient.shape[-1])
    if scale != 1:
        gradient = gradient * gradient.dtype.type(scale)
    if biases is not None:
        biases += np.add.reduce(gradient).reshape(biases.shape)
    if weights.size * len(x) >= LEAST_WORK and weights.flags.c_contiguous:
        matmul(gradient.T, x, weights, weights.reshape(gradient.shape[1], -1))
    else:
        weights += gradient.T.dot(x).reshape(weights.shape)


def _check_types(x: Layout, *parameters: Layout | None) -> None:
    for own in {each.dtype for each in parameters if each is not None} - {x.dtype}:
        raise DTypeError(MIXED_TYPES, given=x.dtype, own=own)
    if x.dtype.char not in "fd":
        raise DTypeError("{dtype} tensors are not supported", dtype=x.dtype)


class LinearPasses:
    """`x @ weight.T + bias` and its gradients, for a vector or a matrix, planned for some layouts."""

    def __init__(self, x: Layout, weight: Layout, bias: Layout | None) -> None:
        if weight.ndim != 2 or (bias is not None and bias.shape != weight.shape[:1]):
            shapes = {"weight": weight.shape, "bias": () if bias is None else bias.shape}
            raise ShapeError("a weight of size {weight} and a bias of size {bias} do not fit", **shapes)
        outputs, inputs = weight.shape
        _check_types(x, weight, bias)
        if x.ndim > 2 or x.shape[-1] != inputs:
            raise ShapeError(WRONG_FEATURES, count=inputs, shape=x.shape)
        self.shape = (*x.shape[:-1], outputs)
        """Of the output."""
        self._output, self._input = result_layout(self.shape, x.dtype), result_layout(x.shape, x.dtype)
        self._sizes, self._types = (x.size // inputs, inputs, outputs), (x.dtype,) * 4
        is_dense = x.is_contiguous and weight.is_contiguous and (bias is None or bias.is_contiguous)
        self._is_tiny = is_dense and x.size * outputs <= _TINY_WORK
        self._is_few = is_dense and (self._is_tiny or self._sizes[0] <= _FEW_ROWS)

    def output(self, x: T, weight: Tensor, bias: Tensor | None, out: T | None) -> T:
        """The result, for tensors of the planned layouts."""
        out = result_like(x, self._output.new()) if out is None else out
        target, shifts = begin_write(out), None if bias is None else bias._array
        if self._is_tiny:
            (rows, inputs, outputs), matrix = self._sizes, weight._array
            launch = loops.tiny_affine[self._types]
            launch(
                rows,
                1,
                inputs,
                outputs,
                bias is not None,
                x._array,
                matrix,
                matrix if bias is None else shifts,
                target,
            )
        else:
            _multiply(x._array, weight._array.T, target, shifts)
        return out

    def input_gradient(self, gradient: T, weight: Tensor, out: T | None) -> T:
        """The gradient of `x`."""
        out = result_like(gradient, self._input.new()) if out is None else out
        if layout_of(gradient).is_contiguous and self._is_tiny:
            rows, inputs, outputs = self._sizes
            sizes = rows, outputs, inputs, 0, outputs, 1, 0, inputs, 1
            tiny_product[self._types[1:]](1, 1, *sizes, gradient._array, weight._array, begin_write(out))
        else:
            _multiply(gradient._array, weight._array, begin_write(out))
        return out

    def accumulate(
        self, x: Tensor, gradient: Tensor, scale: float, weights: Tensor, biases: Tensor | None
    ) -> None:
        """Add `scale` times the gradients of the parameters to tensors of their type and size."""
        totals, last = begin_write(weights), weights if biases is None else biases
        shifts, (rows, inputs, outputs) = begin_write(last), self._sizes
        if self._is_few and layout_of(weights).is_contiguous and layout_of(last).is_contiguous:
            launch, given = loops.add_outer_products[self._types], as_contiguous(array_of(gradient))
            launch(
                outputs,
                rows * inputs,
                rows,
                inputs,
                outputs,
                last is biases,
                scale,
                x._array,
                given,
                totals,
                shifts,
            )
        else:
            quiet().run(
                _add_gradients,
                scale,
                x._array,
                array_of(gradient),
                totals,
                shifts if last is biases else None,
            )


_linear_passes = planned(LinearPasses)


def linear_passes(x: Tensor, weight: Tensor, bias: Tensor | None) -> LinearPasses:
    """The plan for these tensors, which is made and checked once for their layouts."""
    return _linear_passes[layout_of(x), layout_of(weight), None if bias is None else layout_of(bias)]


class ConvolutionPasses:
    """A convolution and its gradients, planned for some layouts. The weight may have its kernel flattened."""

    def __init__(
        self, x: Layout, weight: Layout, bias: Layout | None, groups: int, kernel: Shape, *spacing: Any
    ) -> None:
        _check_types(x, weight, bias)
        self.settings = groups, kernel, *spacing
        rank, outputs = len(kernel), weight.shape[0]
        inputs, rest = divmod(weight.size, outputs * math.prod(kernel))
        if rest or groups < 1 or outputs % groups or (bias is not None and bias.shape != (outputs,)):
            template = (
                "a weight of size {shape} does not fit the bias, {groups} groups and a kernel of {kernel}"
            )
            raise ShapeError(template, shape=weight.shape, groups=groups, kernel=kernel)
        if x.ndim - rank not in (1, 2) or x.shape[-rank - 1] != inputs * groups:
            template = "expected a {rank}D input, or a batch, of {count} planes, but the size is {shape}"
            raise ShapeError(template, rank=rank + 1, count=inputs * groups, shape=x.shape)
        axes = sliding_windows(x.shape[-rank:], kernel, *spacing)
        self.shape = (*x.shape[: -rank - 1], outputs, *window_counts(axes))
        """Of the output."""
        self._output, self._input = result_layout(self.shape, x.dtype), result_layout(x.shape, x.dtype)
        self._axes, self._groups, depth = in_three_dimensions(axes), groups, (1,) * (3 - rank)
        self._volumes = (-1, inputs * groups, *depth, *x.shape[-rank:])
        self._results, self._kernels = (
            (-1, outputs, *depth, *self.shape[-rank:]),
            (outputs, inputs, *depth, *kernel),
        )

    def output(self, x: T, weight: Tensor, bias: Tensor | None, out: T | None) -> T:
        """The result, for tensors of the planned layouts."""
        out = result_like(x, self._output.new()) if out is None else out
        shifts = (
            np.zeros(self._kernels[0], self._output.dtype) if bias is None else as_contiguous(bias._array)
        )
        operands = _shaped(x, self._volumes), _shaped(weight, self._kernels), shifts
        convolutions.convolve(*operands, begin_write(out).reshape(self._results), self._axes, self._groups)
        return out

    def input_gradient(self, gradient: T, weight: Tensor, out: T | None) -> T:
        """The gradient of `x`."""
        out = result_like(gradient, self._input.new()) if out is None else out
        operands = _shaped(gradient, self._results), _shaped(weight, self._kernels)
        convolutions.convolve_transposed(
            *operands, begin_write(out).reshape(self._volumes), self._axes, self._groups
        )
        return out

    def accumulate(
        self, x: Tensor, gradient: Tensor, scale: float, weights: Tensor, biases: Tensor | None
    ) -> None:
        """Add `scale` times the gradients of the parameters to tensors of their type and size."""
        results = _shaped(gradient, self._results)
        term = convolutions.weight_gradient(_shaped(x, self._volumes), results, self._axes, self._groups)
        ops.add_scaled(
            weights, result_like(x, as_contiguous(term).reshape(shape_of(weights))), scale, weights
        )
        if biases is not None:
            sums = ops.sum(result_like(x, results.reshape(*results.shape[:2], -1)), (0, 2))
            ops.add_scaled(biases, ops.reshape(sums, shape_of(biases)), scale, biases)


def _shaped(x: Tensor, shape: Shape) -> Array:
    return as_contiguous(array_of(x)).reshape(shape)


_convolution_passes = planned(ConvolutionPasses)


def convolution_passes(x: Tensor, weight: Tensor, bias: Tensor | None, *settings: Any) -> ConvolutionPasses:
    """The plan for these tensors, given the groups, and the kernel's sizes, stride, padding and dilation."""
    return _convolution_passes[
        layout_of(x), layout_of(weight), None if bias is None else layout_of(bias), *settings
    ]


@planned
def _classifying(x: Layout, targets: Layout, weights: Layout | None) -> Callable[..., object]:
    samples, classes, *image = x.shape if x.ndim > 1 else (1, *x.shape)
    pixels = math.prod(image)
    fits = targets.shape == (samples, *image) if image else targets.size == samples or x.ndim == 1
    if not fits:
        template = "a target of size {given} does not fit an input of size {shape}"
        raise ShapeError(template, given=targets.shape, shape=x.shape)
    if weights is not None and weights.size != classes:
        raise ShapeError("{count} weights do not fit {size} classes", count=weights.size, size=classes)
    _check_types(x)
    launch = loops.class_loss[x.dtype, dtypes.float64, dtypes.float64, dtypes.float64]
    return functools.partial(launch, 1, 1, samples * pixels, classes, pixels, weights is not None)


def class_loss(
    x: Tensor,
    targets: Tensor,
    weights: Tensor | None,
    ignored: int,
    averaged: bool,
    out: Tensor | None = None,
) -> float:
    """Minus the weighted sum or mean of the targets' scores. Classes count from 1, in targets of any type.

    Given `out`, which is zeros of the shape of `x` and contiguous, it writes the gradient there instead.
    """
    launch = _classifying[layout_of(x), layout_of(targets), None if weights is None else layout_of(weights)]
    labels, found = np.ascontiguousarray(targets._array, dtypes.float64), np.empty(2)
    shares = found if weights is None else as_contiguous(weights._array, dtypes.float64)
    scores = as_contiguous(x._array) if out is None else begin_write(out)
    launch(ignored, averaged, scores, labels, shares, found, out is not None)
    loss, stray = found.tolist()
    if stray >= 0:
        label, classes = labels.flat[int(stray)], x._array.shape[x._array.ndim > 1]
        template = "Target {index} is out of bounds for {size} classes"
        raise BoundsError(template, index=int(label) - 1 if math.isfinite(label) else label, size=classes)
    return loss
