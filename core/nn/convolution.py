"""Convolution in one to three spatial dimensions. As in PyTorch, it is a cross-correlation.

Three bilinear maps are each other's gradients, to any order: the convolution, its transpose, and the
correlation of an input with a result, which gives a weight.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..checks import as_int, as_shape
from ..errors import ArgumentError, DTypeError, ShapeError
from ..kernels import convolution as loops
from ..kernels.pointwise import as_contiguous
from ..kernels.windows import Axes, Axis, in_three_dimensions
from ..ops.precision import rounds_once
from ..storage import Array, Shape, allocate
from ..tensor import T, Tensor, array_of, dtype_of, rank_of, result_like, shape_of
from .geometry import Sizes, extent, per_dimension, sliding_windows, spatial_shape, window_counts


def _as_volumes(array: Array) -> Array:
    return array.reshape(array.shape[:2] + (1,) * (5 - array.ndim) + array.shape[2:])


def _operand(x: Tensor) -> Array:
    array = array_of(x)
    return _as_volumes(as_contiguous(array, dtypes.working(array.dtype)))


def _channel_totals(gradient: Tensor) -> Tensor:
    return ops.sum(gradient, (0, *range(2, rank_of(gradient))))


def _forward(x: T, weight: Tensor, bias: Tensor | None, axes: Axes, groups: int) -> T:
    volumes, weights = _operand(x), _operand(weight)
    out = allocate((len(volumes), len(weights), *window_counts(axes)), volumes.dtype)
    shifts = np.zeros(len(weights), out.dtype) if bias is None else as_contiguous(array_of(bias), out.dtype)
    if out.size and volumes.size:
        loops.convolve(volumes, weights, shifts, _as_volumes(out), in_three_dimensions(axes), groups)
    else:
        _as_volumes(out)[...] = shifts.reshape(-1, 1, 1, 1)
    return record(
        result_like(x, as_contiguous(out, dtype_of(x))),
        "convolution",
        (x, _transposed, weight, axes, groups),
        (weight, _weight_for, x, axes, groups),
        (bias, _channel_totals),
    )


def _transposed(y: T, weight: Tensor, axes: Axes, groups: int) -> T:
    volumes, weights = _operand(y), _operand(weight)
    shape = (len(volumes), weights.shape[1] * groups, *[axis.size for axis in axes])
    out = allocate(shape, volumes.dtype, zeroed=not volumes.size)
    if out.size and volumes.size:
        loops.convolve_transposed(volumes, weights, _as_volumes(out), in_three_dimensions(axes), groups)
    return record(
        result_like(y, as_contiguous(out, dtype_of(y))),
        "transposed convolution",
        (y, _forward, weight, None, axes, groups),
        (weight, lambda x, y: _weight_for(y, x, axes, groups), y),
    )


def _weight_for(y: Tensor, x: Tensor, axes: Axes, groups: int) -> Tensor:
    results, volumes = _operand(y), _operand(x)
    shape = (results.shape[1], volumes.shape[1] // groups, *[axis.taps for axis in axes])
    if results.size and volumes.size:
        out = loops.weight_gradient(volumes, results, in_three_dimensions(axes), groups).reshape(shape)
    else:
        out = allocate(shape, volumes.dtype, zeroed=True)
    return record(
        result_like(y, as_contiguous(out, dtype_of(y))),
        "convolution's weight gradient",
        (y, lambda weight, x: _forward(x, weight, None, axes, groups), x),
        (x, lambda weight, y: _transposed(y, weight, axes, groups), y),
    )


def _by_parts(product: Callable[..., T], x: T, weight: Tensor, *arguments: Any) -> T:
    """A bilinear map of real tensors, extended to complex ones."""
    if not dtypes.is_complex(dtype_of(x)):
        return product(x, weight, *arguments)
    a, b, c, d = ops.real(x), ops.imag(x), ops.real(weight), ops.imag(weight)
    real = ops.sub(product(a, c, *arguments), product(b, d, *arguments))
    imaginary = ops.add(product(a, d, *arguments), product(b, c, *arguments))
    return ops.add(real, ops.mul(imaginary, 1j))


def _plus_bias(y: T, bias: T | None) -> T:
    return y if bias is None else ops.add(y, ops.reshape(bias, shape_of(bias) + (1,) * (rank_of(y) - 2)))


def _check_operands(
    rank: int, x: Tensor, weight: Tensor, bias: Tensor | None, groups: int, transposed: bool
) -> None:
    shape, sizes = shape_of(x), array_of(weight).shape
    if len(sizes) != rank + 2 or 0 in (sizes[0], *sizes[2:]):
        raise ShapeError(
            "expected a {rank}-D weight that is not empty, but its shape is {shape}",
            rank=rank + 2,
            shape=sizes,
        )
    if groups < 1 or sizes[0] % groups:
        raise ArgumentError(
            "a weight of shape {shape} cannot be cut into {groups} groups", shape=sizes, groups=groups
        )
    inputs, outputs = (sizes[0], sizes[1] * groups) if transposed else (sizes[1] * groups, sizes[0])
    if shape[-rank - 1] != inputs:
        raise ShapeError(
            "a weight of shape {weight} with groups={groups} expects {channels} input channels, "
            "but the input's shape is {shape}",
            weight=sizes,
            groups=groups,
            channels=inputs,
            shape=shape,
        )
    if 0 in shape[-rank:] and 0 not in shape[:-rank]:
        raise ShapeError("only the batch or the channels may be empty, but the shape is {shape}", shape=shape)
    if bias is not None and array_of(bias).shape != (outputs,):
        raise ShapeError(
            "expected a bias of shape {shape}, not {given}", shape=(outputs,), given=shape_of(bias)
        )
    for other in (weight, weight if bias is None else bias):
        if dtype_of(other) != dtype_of(x) or dtype_of(x) == dtypes.bool_:
            raise DTypeError(
                "cannot convolve a {dtype} input with {other} parameters",
                dtype=dtype_of(x),
                other=dtype_of(other),
            )


def same_padding(kernel_size: Shape, dilation: Sizes) -> Shape:
    """The widths, in `pad`'s order, that keep an input's size at stride 1. An odd one out goes at the end."""
    kernel_size = as_shape(kernel_size)
    dilations = per_dimension("dilation", dilation, len(kernel_size))
    totals = [extent(taps, gap) - 1 for taps, gap in zip(kernel_size, dilations)]
    return tuple([width for total in reversed(totals) for width in (total // 2, total - total // 2)])


def _windows(shape: Shape, kernel: Shape, stride: Sizes, padding: Sizes | str, dilation: Sizes) -> Axes:
    if not isinstance(padding, str):
        return sliding_windows(shape, kernel, stride, padding, dilation)
    if padding == "valid":
        return sliding_windows(shape, kernel, stride, 0, dilation)
    if padding != "same":
        raise ArgumentError("padding must be 'valid', 'same' or sizes, not {padding!r}", padding=padding)
    if max(per_dimension("stride", stride, len(shape))) > 1:
        raise ArgumentError("padding='same' is not supported for strided convolutions")
    before, gaps = same_padding(kernel, dilation)[-2::-2], per_dimension("dilation", dilation, len(shape))
    return tuple([Axis(size, size, taps, 1, *rest) for size, taps, *rest in zip(shape, kernel, before, gaps)])


def convolve(
    rank: int,
    x: T,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Sizes | str = 0,
    dilation: Sizes = 1,
    groups: int = 1,
) -> T:
    """`x`, of ([batch,] inputs, *sizes), convolved with a weight of (outputs, inputs / groups, *kernel).

    `rank` counts the spatial dimensions. `padding` may also be "valid" or "same".
    """
    shape, groups = spatial_shape(x, rank, may_lack_channels=True), as_int(groups)
    _check_operands(rank, x, weight, bias, groups, transposed=False)
    axes = _windows(shape, shape_of(weight)[2:], stride, padding, dilation)
    batch = x if rank_of(x) == rank + 2 else ops.unsqueeze(x, 0)
    if dtypes.is_complex(dtype_of(x)):
        y = _plus_bias(_by_parts(_forward, batch, weight, None, axes, groups), bias)
    else:
        y = _forward(batch, weight, bias, axes, groups)
    return y if batch is x else ops.squeeze(y, 0)


@rounds_once
def convolve_transposed(
    rank: int,
    x: T,
    weight: Tensor,
    bias: Tensor | None = None,
    stride: Sizes = 1,
    padding: Sizes = 0,
    output_padding: Sizes = 0,
    groups: int = 1,
    dilation: Sizes = 1,
) -> T:
    """The transpose of `convolve`, with a weight of shape (inputs, outputs / groups, *kernel).

    `output_padding` picks among the sizes that `convolve` would have taken to `x`'s.
    """
    shape, groups = spatial_shape(x, rank, may_lack_channels=True), as_int(groups)
    _check_operands(rank, x, weight, bias, groups, transposed=True)
    axes = []
    for windows, taps, step, margin, gap, extra in zip(
        shape,
        shape_of(weight)[2:],
        per_dimension("stride", stride, rank),
        per_dimension("padding", padding, rank, 0),
        per_dimension("dilation", dilation, rank),
        per_dimension("output_padding", output_padding, rank, 0),
    ):
        if extra >= max(step, gap):
            raise ArgumentError(
                "output_padding must be smaller than either stride or dilation, not {extra}", extra=extra
            )
        axes.append(
            Axis(
                (windows - 1) * step + extent(taps, gap) - 2 * margin + extra,
                windows,
                taps,
                step,
                margin,
                gap,
            )
        )
    if min(axes).size < 1:
        raise ShapeError(
            "an input of size {shape} gives an output of size {sizes}, which is too small",
            shape=shape,
            sizes=tuple([axis.size for axis in axes]),
        )
    batch = x if rank_of(x) == rank + 2 else ops.unsqueeze(x, 0)
    y = _plus_bias(_by_parts(_transposed, batch, weight, tuple(axes), groups), bias)
    return y if batch is x else ops.squeeze(y, 0)
