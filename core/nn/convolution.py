"""Convolution in one to three spatial dimensions. As in PyTorch, it is a cross-correlation.

Three bilinear maps are each other's gradients, to any order: the convolution, its transpose, and the
correlation of an input with a result, which gives a weight.
"""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..checks import as_int, as_shape
from ..errors import ArgumentError, DTypeError, ShapeError
from ..kernels import convolution as loops
from ..kernels.convolution import tiny
from ..kernels.convolution.tiny import INPUT, RESULT, WEIGHT
from ..kernels.pointwise import as_contiguous
from ..kernels.windows import Axes, Axis, in_three_dimensions
from ..planning import Layout, planned, result_layout
from ..storage import Array, Shape, allocate
from ..tensor import T, Tensor, layout_of, rank_of, result_like, shape_of
from .geometry import Sizes, as_key, extent, per_dimension, sliding_windows, spatial_shape, window_counts


def _as_volumes(array: Array) -> Array:
    return array.reshape(array.shape[:2] + (1,) * (5 - array.ndim) + array.shape[2:])


def _channel_totals(gradient: Tensor) -> Tensor:
    return ops.sum(gradient, (0, *range(2, rank_of(gradient))))


def _in_general(
    wanted: int, a: Array, b: Array, bias: Array | None, shape: Shape, axes: Axes, groups: int
) -> Array:
    working, is_empty = dtypes.working(a.dtype), not (a.size and b.size and math.prod(shape))
    a, b = _as_volumes(as_contiguous(a, working)), _as_volumes(as_contiguous(b, working))
    if wanted == WEIGHT and not is_empty:
        return loops.weight_gradient(a, b, axes, groups).reshape(shape)
    out = allocate(shape, working, zeroed=is_empty)
    shifts = np.zeros(shape[1], working) if bias is None else as_contiguous(bias, working)
    if is_empty:
        _as_volumes(out)[...] = shifts.reshape(-1, 1, 1, 1)
    elif wanted == RESULT:
        loops.convolve(a, b, shifts, _as_volumes(out), axes, groups)
    else:
        loops.convolve_transposed(b, a, _as_volumes(out), axes, groups, shifts)
    return out


@planned
def _mapping(
    wanted: int, a: Layout, b: Layout, has_bias: bool, axes: Axes, groups: int
) -> tuple[Layout, Callable[[Array, Array, Any], Array]]:
    """How to make the input, the weight or the result from the other two, which are `a` and `b` in order."""
    if wanted == RESULT:
        shape = (a.shape[0], b.shape[0], *window_counts(axes))
        sizes = a.shape[0], groups, b.shape[1], b.shape[0] // groups
    elif wanted == INPUT:
        shape = (b.shape[0], a.shape[1] * groups, *[axis.size for axis in axes])
        sizes = b.shape[0], groups, a.shape[1], a.shape[0] // groups
    else:
        shape = (b.shape[1], a.shape[1] // groups, *[axis.taps for axis in axes])
        sizes = a.shape[0], groups, shape[1], shape[0] // groups
    layout, volumes = result_layout(shape, a.dtype), in_three_dimensions(axes)
    launch = tiny.launcher(wanted, sizes, axes, a.dtype, has_bias) if a.dtype == b.dtype else None

    def compute(first: Array, second: Array, bias: Any) -> Array:
        if launch is not None:
            first, out = as_contiguous(first), layout.new()
            launch(first, as_contiguous(second), as_contiguous(bias) if has_bias else first, out)
            if not math.isnan(out.item(0)):
                return out
        return as_contiguous(_in_general(wanted, first, second, bias, shape, volumes, groups), a.dtype)

    return layout, compute


def _mapped(wanted: int, a: Tensor, b: Tensor, bias: Tensor | None, axes: Axes, groups: int, model: T) -> T:
    layout, compute = _mapping[wanted, layout_of(a), layout_of(b), bias is not None, axes, groups]
    return result_like(model, compute(a._array, b._array, None if bias is None else bias._array), layout)


def _forward(x: T, weight: Tensor, bias: Tensor | None, axes: Axes, groups: int) -> T:
    return record(
        _mapped(RESULT, x, weight, bias, axes, groups, x),
        "convolution",
        (x, _transposed, weight, None, axes, groups),
        (weight, _weight_for, x, axes, groups),
        (bias, _channel_totals),
    )


def _transposed(y: T, weight: Tensor, bias: Tensor | None, axes: Axes, groups: int) -> T:
    return record(
        _mapped(INPUT, weight, y, bias, axes, groups, y),
        "transposed convolution",
        (y, _forward, weight, None, axes, groups),
        (weight, lambda x, y: _weight_for(y, x, axes, groups), y),
        (bias, _channel_totals),
    )


def _weight_for(y: Tensor, x: Tensor, axes: Axes, groups: int) -> Tensor:
    return record(
        _mapped(WEIGHT, x, y, None, axes, groups, y),
        "convolution's weight gradient",
        (y, lambda weight, x: _forward(x, weight, None, axes, groups), x),
        (x, lambda weight, y: _transposed(y, weight, None, axes, groups), y),
    )


def _applied(product: Callable[..., T], x: T, weight: Tensor, bias: Any, axes: Axes, groups: int) -> T:
    """A bilinear map of real batches, extended to single samples and complex numbers."""
    if x._array.ndim == len(axes) + 1:
        return ops.squeeze(_applied(product, ops.unsqueeze(x, 0), weight, bias, axes, groups), 0)
    if x._array.dtype.kind != "c":
        return product(x, weight, bias, axes, groups)
    (a, b), (c, d) = [(ops.real(each), ops.imag(each)) for each in (x, weight)]
    real = ops.sub(product(a, c, None, axes, groups), product(b, d, None, axes, groups))
    imaginary = ops.add(product(a, d, None, axes, groups), product(b, c, None, axes, groups))
    y = ops.add(real, ops.mul(imaginary, 1j))
    return y if bias is None else ops.add(y, ops.reshape(bias, shape_of(bias) + (1,) * len(axes)))


def _check_operands(
    rank: int, x: Layout, weight: Layout, bias: Layout | None, groups: int, transposed: bool
) -> None:
    shape, sizes = x.shape, weight.shape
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
    if bias is not None and bias.shape != (outputs,):
        raise ShapeError("expected a bias of shape {shape}, not {given}", shape=(outputs,), given=bias.shape)
    for other in (weight, weight if bias is None else bias):
        if other.dtype != x.dtype or x.dtype == dtypes.bool_:
            raise DTypeError(
                "cannot convolve a {dtype} input with {other} parameters", dtype=x.dtype, other=other.dtype
            )


def same_padding(kernel_size: Shape, dilation: Sizes) -> Shape:
    """The widths, in `pad`'s order, that keep an input's size at stride 1. An odd one out goes at the end."""
    kernel_size = as_shape(kernel_size)
    dilations = per_dimension("dilation", dilation, len(kernel_size))
    totals = [extent(taps, gap) - 1 for taps, gap in zip(kernel_size, dilations)]
    return tuple([width for total in reversed(totals) for width in (total // 2, total - total // 2)])


@planned
def _windows(
    rank: int,
    x: Layout,
    weight: Layout,
    bias: Layout | None,
    groups: int,
    stride: Sizes,
    padding: Sizes | str,
    dilation: Sizes,
) -> Axes:
    shape, kernel = spatial_shape(x, rank, may_lack_channels=True), weight.shape[2:]
    _check_operands(rank, x, weight, bias, groups, transposed=False)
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
    groups, shifts = as_int(groups), None if bias is None else layout_of(bias)
    axes = _windows[
        rank,
        layout_of(x),
        layout_of(weight),
        shifts,
        groups,
        as_key(stride),
        as_key(padding),
        as_key(dilation),
    ]
    return _applied(_forward, x, weight, bias, axes, groups)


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
    groups, shifts = as_int(groups), None if bias is None else layout_of(bias)
    spacing = as_key(stride), as_key(padding), as_key(dilation), as_key(output_padding)
    axes = _transposed_windows[rank, layout_of(x), layout_of(weight), shifts, groups, *spacing]
    return _applied(_transposed, x, weight, bias, axes, groups)


@planned
def _transposed_windows(
    rank: int, x: Layout, weight: Layout, bias: Layout | None, groups: int, *spacing: Sizes
) -> Axes:
    shape, axes = spatial_shape(x, rank, may_lack_channels=True), []
    _check_operands(rank, x, weight, bias, groups, transposed=True)
    names, least = ("stride", "padding", "dilation", "output_padding"), (1, 0, 1, 0)
    steps = map(per_dimension, names, spacing, [rank] * 4, least)
    for windows, taps, step, margin, gap, extra in zip(shape, weight.shape[2:], *steps):
        if extra >= max(step, gap):
            raise ArgumentError(
                "output_padding must be smaller than either stride or dilation, not {extra}", extra=extra
            )
        size = (windows - 1) * step + extent(taps, gap) - 2 * margin + extra
        axes.append(Axis(size, windows, taps, step, margin, gap))
    if min(axes).size < 1:
        raise ShapeError(
            "an input of size {shape} gives an output of size {sizes}, which is too small",
            shape=shape,
            sizes=tuple([axis.size for axis in axes]),
        )
    return tuple(axes)
