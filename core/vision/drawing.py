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
