"""The transforms' functions. A tensor's last two dimensions are its height and width."""

from collections.abc import Sequence
from typing import TypeAlias, TypeVar

import numpy as np
from PIL.Image import Image as PillowImage

from .....core import dtypes, ops
from .....core.errors import ArgumentError
from .....core.tensor import dtype_of
from .....core.vision import files, normalising, resizing
from .....core.vision.pixels import extent
from ..._native import native
from ..._tensor import Tensor
from .._image import Image, channels_first

AnyPicture: TypeAlias = Image | Tensor | PillowImage
Picture = TypeVar("Picture", bound=AnyPicture)
Size: TypeAlias = int | Sequence[int]
Levels: TypeAlias = float | Sequence[float]


def planes_of(img: AnyPicture) -> Tensor:
    """A picture's pixels."""
    if isinstance(img, PillowImage):
        return files.from_pillow(Tensor, img)
    planes = img._planes if isinstance(img, Image) else img
    extent(planes)
    return planes


def _like(img: Picture, planes: Tensor) -> Picture:
    if isinstance(img, PillowImage):
        return files.to_pillow(planes)
    return Image(planes) if isinstance(img, Image) else planes  # pyright: ignore[reportReturnType]


def pair(size: Size) -> tuple[int, int]:
    """Two sides, from one or two."""
    sides = [size] if isinstance(size, int) else size
    if len(sides) not in (1, 2):
        raise ArgumentError("Please provide only two dimensions (h, w) for size.")
    return sides[0], sides[-1]


@native
def to_tensor(pic: Image | np.ndarray | PillowImage) -> Tensor:
    """An image, or an array with any channels last, as channels x height x width. Bytes become 0 to 1."""
    x = channels_first(pic) if isinstance(pic, np.ndarray) else planes_of(pic)
    return normalising.from_bytes(x) if dtype_of(x) == dtypes.uint8 else x


@native
def normalize(tensor: Tensor, mean: Levels, std: Levels, *, inplace: bool = False) -> Tensor:
    """`(tensor - mean) / std`, with one value of each, or one for each channel."""
    levels = [each if isinstance(each, Sequence) else [each] for each in (mean, std)]
    result = normalising.normalised(tensor, *levels)
    return ops.copy(tensor, result) if inplace else result


@native
def resize(img: Picture, size: Size) -> Picture:
    """Make the shorter side `size`, in proportion. Two sizes are, as in Ruby, the **width** and height."""
    height, width = old = extent(planes := planes_of(img))
    if isinstance(size, int) or len(size) == 1:
        height, width = (side * pair(size)[0] // min(old) for side in old)
    else:
        width, height = pair(size)
    if (height, width) == old:
        return img
    return _like(img, resizing.filtered(planes, height, width, resizing.lanczos))


@native
def hflip(img: Picture) -> Picture:
    """Swap left and right."""
    return _like(img, ops.flip(planes_of(img), (-1,)))


@native
def vflip(img: Picture) -> Picture:
    """Swap top and bottom."""
    return _like(img, ops.flip(planes_of(img), (-2,)))


@native
def crop(img: Picture, top: int, left: int, height: int, width: int) -> Picture:
    """A rectangle inside the picture. Of a tensor it is a view, which stops at the far edges."""
    if isinstance(img, Tensor):
        rows, columns = extent(img)
        height, width = min(height, max(rows - top, 1)), min(width, max(columns - left, 1))
    return _like(img, resizing.window(planes_of(img), top, left, height, width))


@native
def center_crop(img: Picture, output_size: Size) -> Picture:
    """The middle, of one size or of a height and a width. Zeros go around a picture that is too small."""
    return _like(img, resizing.centre_cropped(planes_of(img), *pair(output_size), rounds_up=True))


@native
def resized_crop(img: Picture, top: int, left: int, height: int, width: int, size: Size) -> Picture:
    """`crop`, and then `resize`."""
    return resize(crop(img, top, left, height, width), size)
