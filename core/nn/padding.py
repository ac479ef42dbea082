"""Padding the last dimensions of a tensor with a constant, or with its own elements."""

from collections.abc import Callable, Sequence
from typing import Any

from .. import dtypes, ops
from ..autograd.graph import record
from ..checks import as_shape, number_array
from ..dtypes import Number
from ..errors import ArgumentError, ShapeError
from ..ops.regions import Patch
from ..ops.shape.placing import Piece, pieces_of, writer
from ..planning import Layout, planned, result_layout
from ..storage import Shape
from ..tensor import T, Tensor, dtype_of, layout_of, result_like

MODES = ("constant", "reflect", "replicate", "circular")
_FILLED_WHOLE = 4096  # a smaller result is filled sooner all over than margin by margin

_Pairs = tuple[tuple[int, int], ...]


@planned
def _with_constant(x: Layout, pairs: _Pairs) -> Callable[..., Any]:
    layout = result_layout(tuple([size + sum(pair) for size, pair in zip(x.shape, pairs)]), x.dtype)
    kept, inside, margins = [], [], []
    for size, (before, after) in zip(x.shape, pairs):
        length, start, place = max(size + min(before, 0) + min(after, 0), 0), max(-before, 0), max(before, 0)
        margins += [(*inside, slice(place), ...)] * (before > 0)
        margins += [(*inside, slice(place + length, None), ...)] * (after > 0)
        kept.append(slice(start, start + length))
        inside.append(slice(place, place + length))
    margins = [...] if layout.size < _FILLED_WHOLE else margins
    write, where, source = writer(layout), (*inside, ...), (*kept, ...)
    inverse = tuple([(-before, -after) for before, after in pairs])

    def launch(tensor: T, value: Number = 0) -> T:
        out, filler = layout.new(), number_array(value, x.dtype)
        for margin in margins:
            write(out, margin, filler)
        write(out, where, tensor._array[source])
        result = result_like(tensor, out, layout)
        return record(result, "pad", (tensor, _with_zeros, inverse)) if tensor._node else result

    return launch


def _with_zeros(x: T, pairs: _Pairs) -> T:
    return _with_constant[layout_of(x), pairs](x)


def _runs(dim: int, size: int, before: int, after: int, mode: str) -> list[tuple[slice, slice]]:
    """The inside and the margins of one dimension, each with the slice that it is copied from."""
    for width in (before, after):
        if mode != "replicate" and width > max(size - (mode == "reflect"), 0):
            raise ShapeError(
                "{mode} padding of {width} is too wide for dimension {dim} of size {size}",
                mode=mode,
                width=width,
                dim=dim,
                size=size,
            )
    front, back = {
        "replicate": (slice(1), slice(-1, None)),
        "reflect": (slice(before, 0, -1), slice(-2, -2 - after, -1)),
        "circular": (slice(size - before, None), slice(after)),
    }[mode]
    margins = [(slice(before), front)] * (before > 0) + [(slice(before + size, None), back)] * (after > 0)
    return [(slice(before, before + size), slice(None)), *margins]


def _folded(gradient: Tensor, shape: Shape, pieces: Sequence[Piece]) -> Tensor:
    """The gradient of the inside, which is the first piece, with those of the margins added."""
    gradient = ops.cast(gradient, dtypes.working(dtype_of(gradient)))
    total = ops.clone(ops.sliced(gradient, pieces[0][0]))
    for where, source in pieces[1:]:
        part = ops.sum_to_size(ops.sliced(gradient, where), total._array[source].shape)
        total = Patch(part, shape, source).add_to(total)
    return total


@planned
def _from_itself(x: Layout, pairs: _Pairs, mode: str) -> Callable[..., Any]:
    crops = tuple([(min(before, 0), min(after, 0)) for before, after in pairs])
    if any(map(any, crops)):
        rest = tuple([(max(before, 0), max(after, 0)) for before, after in pairs])

        def grown(tensor: T) -> T:
            return _from_itself[layout_of(tensor), rest, mode](tensor)

        # A circle closes over what is left after cropping. A mirror also sees what is cropped.
        if mode == "circular":
            return lambda tensor, _: grown(_with_zeros(tensor, crops))
        return lambda tensor, _: _with_zeros(grown(tensor), crops)
    pieces = pieces_of([_runs(dim, x.shape[dim], *pair, mode) for dim, pair in enumerate(pairs)])
    layout = result_layout(tuple([size + sum(pair) for size, pair in zip(x.shape, pairs)]), x.dtype)
    write = writer(layout)

    def launch(tensor: T, _: Number = 0) -> T:
        out, array = layout.new(), tensor._array
        for where, source in pieces:
            write(out, where, array[source])
        result = result_like(tensor, out, layout)
        return record(result, "pad", (tensor, _folded, x.shape, pieces)) if tensor._node else result

    return launch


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


@planned
def _padding(x: Layout, widths: Shape, mode: str) -> Callable[..., Any]:
    if len(widths) % 2 or len(widths) > 2 * x.ndim:
        raise ShapeError(
            "padding must be at most one pair of widths for each dimension of shape {shape}, not {widths}",
            shape=x.shape,
            widths=widths,
        )
    pairs = (*[(0, 0)] * (x.ndim - len(widths) // 2), *zip(widths[-2::-2], widths[::-2]))
    _check_sizes(x.shape, widths, pairs, mode)
    return _with_constant[x, pairs] if mode == "constant" else _from_itself[x, pairs, mode]


def pad(x: T, widths: Sequence[int], mode: str = "constant", value: Number | None = None) -> T:
    """`x` with margins. `widths` is before and after the last dimension, then the one before it, and so on.

    A negative width crops. `value` is for the constant mode, and is 0 unless given.
    """
    if not isinstance(mode, str) or mode not in MODES:
        raise ArgumentError("the padding mode must be one of {modes}, not {mode!r}", modes=MODES, mode=mode)
    if mode != "constant" and value is not None and dtypes.as_number(value) != 0:
        raise ArgumentError("{mode} padding takes no value, but got {value}", mode=mode, value=value)
    return _padding[layout_of(x), as_shape(widths), mode](x, 0 if value is None else value)
