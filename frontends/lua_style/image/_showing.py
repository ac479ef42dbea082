"""Preparing pictures to be looked at, and drawing on them."""

from collections.abc import Sequence
from typing import Any

from ....core import ops
from ....core.errors import ShapeError
from ....core.tensor import shape_of
from ....core.torch7 import image as torch7
from ....core.vision import files, grids, showing
from ....core.vision.pixels import extent
from .._base import Tensor, check_not_blank, is_number, paired, store, unexpected, whole
from .._dialect import file_guard
from .._kinds import AnyTensor
from .._types import Default
from ._calling import by_name, picture

_RED = (255, 0, 0)


def _stretched(
    x: Tensor, low: float | None, high: float | None, is_symmetric: bool, saturates: bool
) -> Tensor:
    result = grids.stretched(x, low, high, is_symmetric)
    return ops.clamp(result, 0, 1) if saturates else result


@by_name
def minmax(
    tensor: Tensor,
    min: float | None = None,
    max: float | None = None,
    symm: bool = False,
    inplace: bool = False,
    saturate: bool = False,
    tensorOut: AnyTensor | None = None,
) -> Tensor:
    """`tensor` with `min` at 0 and `max` at 1. By default they are its extremes, or ± the larger."""
    check_not_blank(tensor)
    target = tensor if inplace and tensorOut is None else tensorOut
    if target is None:
        return _stretched(ops.cast(tensor, Default.dtype), min, max, symm, saturate)
    return store(target, _stretched(tensor, min, max, symm, saturate))


def _packed(input: Any) -> Tensor:
    if isinstance(input, Tensor):
        return ops.cast(input, Default.dtype)
    pictures = list(input) if isinstance(input, list | tuple) else []
    if not pictures or not all(isinstance(each, Tensor) for each in pictures):
        raise unexpected(input, "a tensor or a list of tensors")
    first = ops.reshape(pictures[0], (-1, *extent(picture(pictures[0]))))
    return ops.stack([ops.cast(paired(first, each), Default.dtype) for each in pictures])


@by_name
def toDisplayTensor(
    input: Any,
    padding: int = 0,
    nrow: int = 6,
    scaleeach: bool = False,
    min: float | None = None,
    max: float | None = None,
    symmetric: bool = False,
    saturate: bool = True,
) -> Tensor:
    """One picture from 0 to 1: `input` itself, or a grid of a batch or a list, with `nrow` in each row.

    The range is that of `minmax`, for the whole or, with `scaleeach`, for each picture.
    """
    x, bounds = _packed(input), (min, max, symmetric, saturate)
    shape = shape_of(x)
    if shape[:-2] in ((), (1,), (3,)):
        return _stretched(picture(x), *bounds)
    if shape[1:-2] not in ((), (1,), (3,)):
        raise ShapeError("expected HxW, KxHxW or Kx3xHxW, or a list of pictures, not {shape}", shape=shape)
    x = ops.reshape(x, (shape[0], -1, *shape[-2:]))
    x = (
        ops.stack([_stretched(each, *bounds) for each in ops.unbind(x, 0)])
        if scaleeach
        else _stretched(x, *bounds)
    )
    grid = ops.contiguous(grids.tiled(x, nrow, padding, ops.item(ops.amax(x))))
    return grid if len(shape) == 4 else ops.squeeze(grid, 0)


@file_guard
@by_name
def display(
    image: Any,
    zoom: float = 1,
    min: float | None = None,
    max: float | None = None,
    legend: str = "image.display",
    win: str | None = None,
    x: float = 0,
    y: float = 0,
    scaleeach: bool = False,
    gui: bool = True,
    offscreen: bool = False,
    padding: int = 0,
    symmetric: bool = False,
    nrow: int = 6,
    saturate: bool = True,
) -> str:
    """Write `toDisplayTensor` of a picture to a PNG, say where, and return its path.

    Given as `win`, that path is written again. `x`, `y`, `gui` and `offscreen` are about windows, of which
    there are none.
    """
    shown = toDisplayTensor(image, padding, nrow, scaleeach, min, max, symmetric, saturate)
    path = win or showing.new_path("image")
    files.write(torch7.scale(shown, *torch7.scaled_extent(shown, f"*{zoom}"), "simple"), path, ".png")
    showing.announce(legend, path)
    return path


def _canvas(src: Tensor, opts: Any) -> tuple[Tensor, dict[str, Any]]:
    """What to draw on, and the options."""
    if not isinstance(opts, dict | list | None):
        raise unexpected(opts, "a table of options")
    if shape_of(src)[:-2] != (3,):
        raise ShapeError("expected a tensor of 3 x H x W, not {shape}", shape=shape_of(src))
    options = dict(opts or {})
    return src if options.get("inplace") else ops.clone(src), options


def _colour(given: Any) -> Sequence[float]:
    levels = given.totable() if isinstance(given, Tensor) else given
    if not isinstance(levels, list | tuple) or len(levels) < 3 or not all(map(is_number, levels)):
        raise unexpected(given, "a colour of three numbers")
    return list(levels)[:3]


@by_name
def drawText(src: Tensor, text: Any = "", x: float = 1, y: float = 1, opts: Any = None) -> Tensor:
    """A copy of `src` with text in cells of 6x8 pixels, from the corner (x, y).

    `opts` may hold `color` and `bg`, each three levels up to 255, a `size`, `wrap` and `inplace`.
    """
    canvas, options = _canvas(src, opts)
    ink, paper = _colour(options.get("color", _RED)), _colour(options.get("bg", (-1, -1, -1)))
    size, wraps = whole(options.get("size", 1)), options.get("wrap", True)
    torch7.draw_text(canvas, str(text), (x, y), size, ink, None if -1 in paper else paper, wraps)
    return canvas


@by_name
def drawRect(src: Tensor, x1: float, y1: float, x2: float, y2: float, opts: Any = None) -> Tensor:
    """A copy of `src` with a rectangle, whose corners count from 1.

    `opts` may hold a `color` of three levels up to 255, a `lineWidth` and `inplace`.
    """
    canvas, options = _canvas(src, opts)
    thickness, colour = whole(options.get("lineWidth", 1)), _colour(options.get("color", _RED))
    torch7.draw_rectangle(canvas, (x1, y1, x2, y2), thickness, colour)
    return canvas
