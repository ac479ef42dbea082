"""Padding the last dimensions of a tensor with a constant, or with its own elements."""

from collections.abc import Sequence

from .. import dtypes, ops
from ..autograd.graph import record
from ..checks import as_shape, number_array
from ..dtypes import Number
from ..errors import ArgumentError, ShapeError
from ..kernels.pointwise import copy
from ..storage import Shape, allocate
from ..tensor import T, array_of, result_like, shape_of

MODES = ("constant", "reflect", "replicate", "circular")


def _pad_with(x: T, widths: Sequence[tuple[int, int]], value: Number) -> T:
    """Constant padding, with a pair of widths for every dimension."""
    array = array_of(x)
    filler = number_array(value, array.dtype)
    out = allocate([size + sum(pair) for size, pair in zip(array.shape, widths)], array.dtype)
    kept, inside = [], []
    for size, (before, after) in zip(array.shape, widths):
        length, start, place = max(size + min(before, 0) + min(after, 0), 0), max(-before, 0), max(before, 0)
        if before > 0:
            copy(out[(*inside, slice(place), ...)], filler)
        if after > 0:
            copy(out[(*inside, slice(place + length, None), ...)], filler)
        kept.append(slice(start, start + length))
        inside.append(slice(place, place + length))
    copy(out[(*inside, ...)], array[(*kept, ...)])
    return record(
        result_like(x, out), "pad", (x, _pad_with, [(-before, -after) for before, after in widths], 0)
    )


def _margin(x: T, dim: int, width: int, mode: str, at_end: bool) -> T:
    shape = shape_of(x)
    if mode == "replicate":
        return ops.expand(
            ops.narrow(x, dim, -1 if at_end else 0, 1), (*shape[:dim], width, *shape[dim + 1 :])
        )
    if width > shape[dim] - (mode == "reflect"):
        raise ShapeError(
            "{mode} padding of {width} is too wide for dimension {dim} of size {size}",
            mode=mode,
            width=width,
            dim=dim,
            size=shape[dim],
        )
    if mode == "reflect":
        return ops.flip(ops.narrow(x, dim, -1 - width if at_end else 1, width), dim)
    return ops.narrow(x, dim, 0 if at_end else -width, width)


def _pad_from_itself(x: T, widths: Sequence[tuple[int, int]], mode: str) -> T:
    crops = [(min(before, 0), min(after, 0)) for before, after in widths]
    is_cropped = any(map(any, crops))
    # A circle closes over what is left after cropping. A mirror also sees what is cropped.
    y = _pad_with(x, crops, 0) if is_cropped and mode == "circular" else x
    for dim, (before, after) in enumerate(widths):
        if max(before, after) > 0:
            front = [_margin(y, dim, before, mode, at_end=False)] if before > 0 else []
            back = [_margin(y, dim, after, mode, at_end=True)] if after > 0 else []
            y = ops.cat([*front, y, *back], dim)
    return _pad_with(y, crops, 0) if y is x or (is_cropped and mode != "circular") else y


def _check_sizes(shape: Shape, widths: Shape, pairs: Sequence[tuple[int, int]], mode: str) -> None:
    sizes = [size + sum(pair) for size, pair in zip(shape, pairs)]
    if mode in ("constant", "circular"):
        sizes = [size + min(before, 0) + min(after, 0) for size, (before, after) in zip(shape, pairs)]
    if min(sizes, default=0) < 0:
        raise ShapeError("padding {widths} crops more than shape {shape} has", widths=widths, shape=shape)
    if mode == "constant":
        return
    rank = len(widths) // 2
    if not 1 <= rank <= 3 or len(shape) - rank not in (1, 2):
        raise ShapeError(
            "{mode} padding takes 1 to 3 dimensions after the channels and an optional batch, "
            "but the padding is {widths} and the shape is {shape}",
            mode=mode,
            widths=widths,
            shape=shape,
        )
    if 0 in shape[-rank - 1 :]:
        raise ShapeError("only the batch may be empty, but the shape is {shape}", shape=shape)


def pad(x: T, widths: Sequence[int], mode: str = "constant", value: Number | None = None) -> T:
    """`x` with margins. `widths` is before and after the last dimension, then the one before it, and so on.

    A negative width crops. `value` is for the constant mode, and is 0 unless given.
    """
    shape, widths = array_of(x).shape, as_shape(widths)
    if not isinstance(mode, str) or mode not in MODES:
        raise ArgumentError("the padding mode must be one of {modes}, not {mode!r}", modes=MODES, mode=mode)
    if len(widths) % 2 or len(widths) > 2 * len(shape):
        raise ShapeError(
            "padding must be at most one pair of widths for each dimension of shape {shape}, not {widths}",
            shape=shape,
            widths=widths,
        )
    value = 0 if value is None else dtypes.as_number(value)
    if mode != "constant" and value != 0:
        raise ArgumentError("{mode} padding takes no value, but got {value}", mode=mode, value=value)
    pairs = [(0, 0)] * (len(shape) - len(widths) // 2) + list(zip(widths[-2::-2], widths[::-2]))
    _check_sizes(shape, widths, pairs, mode)
    return _pad_with(x, pairs, value) if mode == "constant" else _pad_from_itself(x, pairs, mode)
