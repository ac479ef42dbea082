"""Picture files. A picture is a tensor of `[1, height, width, channels]`."""

import os
from typing import TypeAlias

import numpy as np

from ....core import dtypes, ops
from ....core.errors import ArgumentError
from ....core.tensor import dtype_of, shape_of
from ....core.vision import files
from ..._boundary import file_errors
from .._dialect import typed
from .._tensor import Tensor
from .._types import Constructors
from ._images import Image, fromDynImage, resizeRGB8

__all__ = [
    "RGB8", "RGB16", "RGBA8", "RGBA16", "Y8", "Y16", "YA8", "YA16", "PixelFormat", "readImage",
    "readImageAsRGB8", "readImageAsRGB8WithScaling", "writeBitmap", "writePng",
]  # fmt: skip

_Path: TypeAlias = str | os.PathLike[str]


class PixelFormat(Constructors):
    """A picture's channels (Y is grey, and A is alpha), and the bits of each."""

    Y8, YA8, RGB8, RGBA8 = (1, 8), (2, 8), (3, 8), (4, 8)
    Y16, YA16, RGB16, RGBA16 = (1, 16), (2, 16), (3, 16), (4, 16)


Y8, YA8, RGB8, RGBA8, Y16, YA16, RGB16, RGBA16 = PixelFormat


@typed
def readImage(file: _Path) -> tuple[Tensor, PixelFormat]:
    """A picture with the channels that it has: UInt8, or Int32 for 16 bits. CMYK and palettes become RGB."""
    with file_errors():
        samples = files.upright_samples(file)
    pixels = samples if samples.itemsize == 1 else samples.astype(np.int32)
    return ops.from_data(Tensor, pixels[None]), PixelFormat((samples.shape[2], 8 * samples.itemsize))


def _image(file: _Path) -> Image:
    with file_errors():
        return Image(files.read_rgb(Tensor, file))


@typed
def readImageAsRGB8(file: _Path) -> Tensor:
    """Any picture as UInt8 `[1, height, width, 3]`."""
    return fromDynImage(_image(file))


@typed
def readImageAsRGB8WithScaling(
    file: _Path, width: int, height: int, keepAspectRatio: bool
) -> tuple[Image, Tensor]:
    """A picture after `resizeRGB8`, both as an image and as a tensor."""
    image = resizeRGB8(width, height, keepAspectRatio, _image(file))
    return image, fromDynImage(image)


def _write(file: _Path, t: Tensor, suffix: str) -> None:
    match shape_of(t), dtype_of(t) == dtypes.uint8:
        case (1, height, width, 1 | 3) | (1, height, width) | (height, width, 1 | 3) | (height, width), True:
            with file_errors():
                files.write(ops.permute(ops.reshape(t, (height, width, -1)), (2, 0, 1)), file, suffix)
        case shape, _:
            raise ArgumentError(
                "expected UInt8 [1, height, width, 1 or 3], but got {dtype} {shape}",
                dtype=dtype_of(t),
                shape=shape,
            )


@typed
def writePng(file: _Path, tensor: Tensor) -> None:
    """Write UInt8 `[1, height, width, 1 or 3]` as a PNG. Either 1 may be left out."""
    _write(file, tensor, ".png")


@typed
def writeBitmap(file: _Path, tensor: Tensor) -> None:
    """`writePng`, but as a BMP."""
    _write(file, tensor, ".bmp")
