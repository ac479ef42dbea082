"""Checks of the shapes and window arguments that convolution, pooling and resizing share."""

import math
from collections.abc import Sequence
from typing import Any, TypeAlias

from .. import dtypes
from ..checks import as_int, as_shape
from ..errors import ArgumentError, ArgumentTypeError, ShapeError
from ..kernels.windows import Axes, Axis
from ..planning import Layout
from ..storage import Shape, check_fits

Sizes: TypeAlias = int | Sequence[int]
"""One integer for every spatial dimension, or one for each."""

_LARGEST = 2**31 - 1  # so that a kernel's products of two sizes cannot overflow


def as_key(sizes: Any) -> Any:
    """`Sizes`, a word or None, as part of a plan's key, where 2.0 would pass for 2."""
    kind = type(sizes)
    if kind is int or sizes is None or kind is str:
        return sizes
    return as_shape(sizes) if kind is tuple or kind is list or isinstance(sizes, Sequence) else as_int(sizes)


def per_dimension(name: str, sizes: Sizes, rank: int, least: int = 1) -> Shape:
    """An argument as one checked integer for each spatial dimension."""
    given = as_shape(sizes) if isinstance(sizes, Sequence) else (as_int(sizes),)
    if len(given) not in (1, rank):
        raise ArgumentError(
            "{name} must be one integer or a list of {rank}, not {given}", name=name, rank=rank, given=given
        )
    if min(given) < least or max(given) > _LARGEST:
        raise ArgumentError(
            "{name} must be from {least} to {most}, not {given}",
            name=name,
            least=least,
            most=_LARGEST,
            given=given,
        )
    return given * (rank // len(given))


def as_real(name: str, value: float) -> float:
    """A real number as a float."""
    if type(value) is float:
        return value
    number = dtypes.as_number(value)
    if isinstance(number, complex):
        raise ArgumentTypeError("{name} must be a real number, not {value}", name=name, value=number)
    return float(number)


def spatial_shape(x: Layout, rank: int, may_lack_channels: bool = False) -> Shape:
    """The last `rank` sizes of a tensor that has channels before them, and perhaps a batch."""
    shape = x.shape
    if as_int(rank) not in (1, 2, 3):
        raise ArgumentError("there can be 1, 2 or 3 spatial dimensions, not {rank}", rank=rank)
    if len(shape) - rank not in (1, 2):
        raise ShapeError(
            "expected a {unbatched}-D (unbatched) or {batched}-D (batched) input, but the shape is {shape}",
            unbatched=rank + 1,
            batched=rank + 2,
            shape=shape,
        )
    if 0 in shape[-rank - 1 :] and not may_lack_channels:
        raise ShapeError("only the batch may be empty, but the shape is {shape}", shape=shape)
    return shape[-rank:]


def check_result_fits(x: Layout, sizes: Shape) -> None:
    """Refuse a result that is too large before making tables for it, which an empty batch needs too."""
    check_fits((max(math.prod(x.shape[: -len(sizes)]), 1), *sizes), x.dtype)
    check_fits((sum(sizes), 16), dtypes.int64)


def extent(taps: int, dilation: int) -> int:
    """How many elements a window spans."""
    return (taps - 1) * dilation + 1


def sliding_windows(
    shape: Shape, kernel: Shape, stride: Sizes, padding: Sizes, dilation: Sizes, ceil_mode: bool = False
) -> Axes:
    """The windows that fit a padded shape. `ceil_mode` adds one that overhangs, if it starts in the input."""
    rank, axes = len(shape), []
    paddings, dilations = (
        per_dimension("padding", padding, rank, 0),
        per_dimension("dilation", dilation, rank),
    )
    for size, taps, step, margin, gap in zip(
        shape, kernel, per_dimension("stride", stride, rank), paddings, dilations
    ):
        windows = (size + 2 * margin - extent(taps, gap) + (step - 1 if ceil_mode else 0)) // step + 1
        if ceil_mode and (windows - 1) * step >= size + margin:
            windows -= 1
        if windows < 1:
            raise ShapeError(
                "a kernel of size {kernel} and dilation {dilation} is larger than an input of size {shape} "
                "with padding {padding}",
                kernel=kernel,
                dilation=dilations,
                shape=shape,
                padding=paddings,
            )
        axes.append(Axis(size, windows, taps, step, margin, gap))
    return tuple(axes)


def window_counts(axes: Axes) -> Shape:
    """The spatial shape of a result with one element for each window."""
    return tuple([axis.windows for axis in axes])
