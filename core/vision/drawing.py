"""Drawing on a picture, in place. A colour has levels up to 255. What falls outside is left out."""

from collections.abc import Sequence

import numpy as np

from .. import dtypes, ops
from ..errors import ArgumentError
from ..tensor import Tensor, dtype_of, shape_of
from . import font
from .pixels import constant, extent, full_intensity, rounded_to
from .resizing import window


def _paint(x: Tensor, colour: Sequence[float]) -> Tensor:
    if shape_of(x)[:-2] != (len(colour),):
        raise ArgumentError(
            "{colour} is no colour for a picture of {shape}", colour=list(colour), shape=shape_of(x)
        )
    levels = ops.div(constant(list(colour), x, dtypes.float64), 255 / full_intensity(dtype_of(x)))
    return ops.reshape(rounded_to(levels, dtype_of(x)), (-1, 1, 1))


def _visible(x: Tensor, top: int, left: int, bottom: int, right: int) -> Tensor | None:
    height, width = extent(x)
    top, left, bottom, right = max(top, 0), max(left, 0), min(bottom, height), min(right, width)
    return window(x, top, left, bottom - top, right - left) if top < bottom and left < right else None


def draw_frame(x: Tensor, box: tuple[int, int, int, int], thickness: int, colour: Sequence[float]) -> None:
    """A border inside the box (top, left, bottom, right), whose last two are past its end."""
    (top, left, bottom, right), paint = box, _paint(x, colour)
    for side in (
        (top, left, top + thickness, right),
        (bottom - thickness, left, bottom, right),
        (top, left, bottom, left + thickness),
        (top, right - thickness, bottom, right),
    ):
        if (part := _visible(x, *side)) is not None:
            ops.copy(part, paint)


def draw_line(x: Tensor, start: tuple[int, int], end: tuple[int, int], colour: Sequence[float]) -> None:
    """A line one pixel wide from (row, column) up to another, which is left out."""
    paint, sizes, spans = _paint(x, colour), extent(x), (end[0] - start[0], end[1] - start[1])
    main = int(abs(spans[1]) >= abs(spans[0]))
    length, slant = abs(spans[main]), spans[1 - main]
    for along in range(sizes[main]):
        if 0 <= (step := (along - start[main]) * (1 if spans[main] > 0 else -1)) < length:
            across = start[1 - main] + step * abs(slant) // length * (1 if slant > 0 else -1)
            row, column = (across, along) if main else (along, across)
            if (dot := _visible(x, row, column, row + 1, column + 1)) is not None:
                ops.copy(dot, paint)


def draw_line_of_text(
    x: Tensor,
    text: str,
    top: int,
    left: int,
    scale: int,
    colour: Sequence[float],
    paper: Sequence[float] | None,
) -> None:
    """Characters in cells of the font's size times `scale`. With no `paper`, the picture shows through."""
    ink = _paint(x, colour)
    part = _visible(x, top, left, top + font.HEIGHT * scale, left + font.WIDTH * scale * len(text))
    if part is not None:
        rows, columns = (
            (np.arange(size) - min(start, 0)) // scale for size, start in zip(extent(part), (top, left))
        )
        dots = np.hstack([font.glyph(character) for character in text])[rows[:, None], columns]
        ops.copy(
            part, ops.where(constant(dots, x, dtypes.bool_), ink, part if paper is None else _paint(x, paper))
        )
