"""Kernels, and what is done with them: convolution, erosion and dilation."""

from collections.abc import Sequence
from typing import Literal

from .. import ops
from ..dtypes import DType
from ..errors import ShapeError
from ..nn.convolution import convolve
from ..nn.padding import pad
from ..tensor import T, Tensor, dtype_of, shape_of
from .pixels import extent, with_fractions
from .resizing import window


def spread(cls: type[T], axes: Sequence[tuple[int, float, float]], dtype: DType) -> T:
    """Half the squared distance from a centre, in deviations. An axis is a size, a centre and a deviation."""
    total = ops.zeros(cls, (), dtype)
    for size, centre, deviation in axes:
        distances = ops.div(ops.sub(ops.arange(cls, 0, size, 1, dtype), centre), deviation)
        total = ops.add_scaled(ops.unsqueeze(total, -1), ops.square(distances), 0.5)
    return total


def gaussian(spreads: T) -> T:
    """A bell whose peak is 1, from the result of `spread`."""
    return ops.exp(ops.neg(spreads))


def laplacian(spreads: T) -> T:
    """The negated Laplacian of that bell, scaled so that its peak is 1."""
    return ops.mul(ops.sub(1, spreads), gaussian(spreads))


def convolved(x: T, kernel: Tensor, mode: Literal["valid", "full", "same"] = "valid") -> T:
    """Each plane convolved with one kernel, or with its own. With q x planes kernels, the q sums of those."""
    (height, width), (rows, columns) = extent(x), extent(kernel)
    planes, leading = ops.reshape(x, (-1, height, width)), shape_of(kernel)[:-2]
    count = shape_of(planes)[0]
    if leading[-1:] not in ((), (count,)) or len(leading) > 2:
        raise ShapeError(
            "{shape} does not suit a kernel of {sizes}", shape=shape_of(x), sizes=shape_of(kernel)
        )
    weight = ops.flip(ops.cast(kernel, dtype_of(x)), (-2, -1))
    if len(leading) < 2:
        weight = ops.unsqueeze(ops.expand(weight, (count, rows, columns)), 1)
    margins = 0 if mode == "valid" else (rows - 1, columns - 1)
    result = convolve(2, planes, weight, padding=margins, groups=count if len(leading) < 2 else 1)
    if mode == "same":
        result = ops.clone(window(result, (rows - 1) // 2, (columns - 1) // 2, height, width))
    return result if len(leading) == 2 else ops.reshape(result, (*shape_of(x)[:-2], *extent(result)))


def _neighbours(mask: T, kernel: Tensor, outside: float) -> T:
    rows, columns = extent(kernel)
    if not rows % 2 or not columns % 2:
        raise ShapeError("the kernel's sizes must be odd, not {sizes}", sizes=shape_of(kernel))
    return convolved(pad(with_fractions(mask), [columns // 2] * 2 + [rows // 2] * 2, value=outside), kernel)


def erode(mask: T, kernel: Tensor, outside: float) -> T:
    """1 where the reflected kernel covers nothing but ones. `outside` is what lies past the edges."""
    counts = _neighbours(mask, kernel, outside)
    return ops.cast(ops.eq(counts, ops.item(ops.sum(kernel))), dtype_of(mask))


def dilate(mask: T, kernel: Tensor, outside: float) -> T:
    """1 where the kernel covers any one."""
    return ops.cast(ops.gt(_neighbours(mask, ops.flip(kernel, (-2, -1)), outside), 0), dtype_of(mask))
