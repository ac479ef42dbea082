"""Colour images: resizing them, drawing on them, and making tensors of them."""

from collections.abc import Sequence
from typing import TypeAlias

from ....core import ops
from ....core.vision import drawing, resizing
from ....core.vision.pixels import extent
from .._dialect import typed
from .._tensor import Tensor

__all__ = [
    "Image", "centerCrop", "chw2hwc", "drawChar", "drawLine", "drawRect", "drawString", "fromDynImage",
    "fromImages", "hwc2chw", "resizeRGB8",
]  # fmt: skip

_Colour: TypeAlias = tuple[int, int, int]
_CELL = 8


class Image:
    """JuicyPixels' `Image PixelRGB8`, from `readImageAsRGB8WithScaling`. Drawing changes it in place."""

    def __init__(self, planes: Tensor) -> None:
        self._planes = planes
        self.imageHeight, self.imageWidth = extent(planes)


@typed
def hwc2chw(t: Tensor) -> Tensor:
    """`[batch, height, width, channels]` as `[batch, channels, height, width]`."""
    return ops.permute(t, (0, 3, 1, 2))


@typed
def chw2hwc(t: Tensor) -> Tensor:
    """The inverse of `hwc2chw`."""
    return ops.permute(t, (0, 2, 3, 1))


@typed
def fromImages(imgs: Sequence[Image]) -> Tensor:
    """Images of one size, as UInt8 `[count, height, width, 3]`."""
    return ops.stack([ops.permute(each._planes, (1, 2, 0)) for each in imgs], 0)


@typed
def fromDynImage(image: Image) -> Tensor:
    """An image as UInt8 `[1, height, width, 3]`. It needs no `ImageRGB8` around it."""
    return fromImages([image])


@typed
def resizeRGB8(width: int, height: int, keepAspectRatio: bool, input: Image) -> Image:
    """The nearest pixels at a new size. To keep its ratio, the image is fitted between black bars."""
    return Image(resizing.letterboxed(input._planes, height, width, keepAspectRatio))


@typed
def centerCrop(width: int, height: int, input: Image) -> Image:
    """The middle of an image, with black around one that is too small."""
    return Image(resizing.centre_cropped(input._planes, height, width))


@typed
def drawLine(x0: int, y0: int, x1: int, y1: int, color: _Colour, input: Image) -> None:
    """A line up to `(x1, y1)`, which is left out."""
    drawing.draw_line(input._planes, (y0, x0), (y1, x1), color)


@typed
def drawRect(x0: int, y0: int, x1: int, y1: int, color: _Colour, input: Image) -> None:
    """The outline of a rectangle, through both corners."""
    drawing.draw_frame(input._planes, (min(y0, y1), min(x0, x1), max(y0, y1) + 1, max(x0, x1) + 1), 1, color)


@typed
def drawChar(ascii_code: int, x0: int, y0: int, color: _Colour, background: _Colour, input: Image) -> None:
    """A character in a cell of 8 x 8, which is blank unless it is printable ASCII."""
    drawing.draw_frame(input._planes, (y0, x0, y0 + _CELL, x0 + _CELL), _CELL, background)
    if ord(" ") < ascii_code <= ord("~"):
        drawing.draw_line_of_text(input._planes, chr(ascii_code), y0, x0 + 1, 1, color, None)


@typed
def drawString(text: str, x0: int, y0: int, color: _Colour, background: _Colour, input: Image) -> None:
    """`drawChar` for each character, from left to right."""
    for place, character in enumerate(text):
        drawChar(ord(character), x0 + place * _CELL, y0, color, background, input)
