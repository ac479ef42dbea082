"""What stands in for `Vips::Image`."""

from __future__ import annotations

import os
from typing import Any, TypeAlias

import numpy as np

from ....core import dtypes, ops
from ....core.errors import ArgumentError
from ....core.tensor import array_of, dtype_of, shape_of
from ....core.vision import files
from ..._boundary import file_errors
from .._native import method, native
from .._tensor import Tensor

FilePath: TypeAlias = str | os.PathLike[str]


class Image:
    """A picture, with a `width`, a `height` and 1 to 4 `bands`. `numpy.asarray` has the bands last."""

    def __init__(self, planes: Tensor) -> None:
        self._planes = planes
        self.bands, self.height, self.width = shape_of(planes)

    @staticmethod
    @native
    def new_from_file(path: FilePath) -> Image:
        """The picture in a file, upright, as three bands of colour."""
        with file_errors():
            return Image(files.read_rgb(Tensor, path))

    @method
    def write_to_file(self, path: FilePath) -> None:
        """Save it in the format of the path's suffix."""
        with file_errors():
            files.write(self._planes, path)

    def size(self) -> list[int]:
        """The width and the height."""
        return [self.width, self.height]

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> np.ndarray:
        return np.array(array_of(self._planes).transpose(1, 2, 0), dtype, copy=copy)

    def __repr__(self) -> str:
        return f"#<Image {self.width}x{self.height} uchar, {self.bands} bands>"


def channels_first(array: Tensor | np.ndarray) -> Tensor:
    """A copy of height x width, or of height x width x channels, as channels x height x width."""
    x = ops.from_data(Tensor, array_of(array) if isinstance(array, Tensor) else array)
    if (rank := len(shape_of(x))) not in (2, 3):
        raise ArgumentError("pic should be 2/3 dimensional. Got {rank} dimensions.", rank=rank)
    return ops.unsqueeze(x, 0) if rank == 2 else ops.contiguous(ops.permute(x, (2, 0, 1)))


@native
def image_from_array(array: Tensor | np.ndarray) -> Image:
    """An image of uint8 values, given as height x width, or as height x width x bands."""
    planes = channels_first(array)
    if dtype_of(planes) != dtypes.uint8:
        raise ArgumentError("Type not supported yet: {dtype}", dtype=dtype_of(planes))
    return Image(planes)
