"""Picture files and resizing. A picture is Uint8 `[channels, height, width]`, but sizes are width first."""

from pathlib import Path

from ....core import ops
from ....core.checks import require_rank
from ....core.datasets import folders
from ....core.errors import ArgumentError
from ....core.formats.files import as_path
from ....core.vision import files, normalising, resizing
from ..._boundary import file_errors
from .._dialect import checked
from .._paths import FilePath
from .._results import twin
from .._tensor import Tensor

__all__ = [
    "Load", "LoadAndResize", "LoadDir", "MustLoad", "MustLoadAndResize", "MustLoadDir", "MustResize",
    "MustResizePreserveAspectRatio", "MustSave", "Resize", "ResizePreserveAspectRatio", "Save",
]  # fmt: skip

_JPEG_QUALITY = 90


@checked
def MustLoad(path: FilePath) -> Tensor:
    """The picture in a file, upright, as Uint8 `[3, height, width]`."""
    with file_errors():
        return files.read_rgb(Tensor, path)


@checked
def MustSave(tensor: Tensor, path: FilePath) -> None:
    """Write values from 0 to 255, or a batch of one, in the suffix's format, or as PNG if that is none."""
    require_rank(tensor, "a picture", 3, 4)
    picture = ops.squeeze(tensor, 0) if tensor.Dim() == 4 else tensor
    suffix = None if as_path(path).suffix.lower() in folders.PICTURE_SUFFIXES else ".png"
    with file_errors():
        files.write(normalising.as_bytes(picture), path, suffix, _JPEG_QUALITY)


@checked
def MustResize(t: Tensor, outW: int, outH: int) -> Tensor:
    """A picture stretched to this width and height."""
    require_rank(t, "a picture", 3)
    return resizing.filtered(t, outH, outW, resizing.mitchell)


@checked
def MustResizePreserveAspectRatio(t: Tensor, outW: int, outH: int) -> Tensor:
    """A picture resized in proportion until it covers this width and height, and cropped to its middle."""
    require_rank(t, "a picture", 3)
    return resizing.filtered(t, outH, outW, resizing.mitchell, keeps_ratio=True)


@checked
def MustLoadAndResize(path: FilePath, outW: int, outH: int) -> Tensor:
    """`Load`, and then `ResizePreserveAspectRatio`."""
    return resizing.filtered(MustLoad(path), outH, outW, resizing.mitchell, keeps_ratio=True)


def pictures_in(folder: FilePath) -> list[Path]:
    """The picture files in a folder, which must have some."""
    with file_errors():
        paths = folders.files_in(folder)
    if not paths:
        raise ArgumentError("there are no picture files in {folder}", folder=folder)
    return paths


@checked
def MustLoadDir(dir: FilePath, outW: int, outH: int) -> Tensor:
    """`LoadAndResize` of each picture in a folder, in the order of their names, as one batch."""
    return ops.stack([MustLoadAndResize(path, outW, outH) for path in pictures_in(dir)], 0)


Load = twin(MustLoad)
Save = twin(MustSave)
Resize = twin(MustResize)
ResizePreserveAspectRatio = twin(MustResizePreserveAspectRatio)
LoadAndResize = twin(MustLoadAndResize)
LoadDir = twin(MustLoadDir)
