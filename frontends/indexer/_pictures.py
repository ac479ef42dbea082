"""Pictures as Uint8 `[height, width, channels]`. The package `vision` has the channels first.

Its functions are called unwrapped, so that an error has the name that the program used.
"""

import inspect

from ...core import ops
from ...core.checks import require_rank
from ._dialect import checked
from ._paths import FilePath
from ._results import twin
from ._tensor import Tensor

__all__ = ["LoadHwc", "MustLoadHwc", "MustResizeHwc", "MustSaveHwc", "ResizeHwc", "SaveHwc"]


def _channels_first(picture: Tensor) -> Tensor:
    require_rank(picture, "a picture", 3)
    return ops.permute(picture, (2, 0, 1))


def _channels_last(picture: Tensor) -> Tensor:
    return ops.contiguous(ops.permute(picture, (1, 2, 0)))


@checked
def MustLoadHwc(path: FilePath) -> Tensor:
    """The picture in a file, with three channels."""
    from .vision import MustLoad

    return _channels_last(inspect.unwrap(MustLoad)(path))


LoadHwc = twin(MustLoadHwc)


@checked
def MustSaveHwc(ts: Tensor, path: FilePath) -> None:
    """Write a picture in the suffix's format, or as PNG if that is none."""
    from .vision import MustSave

    inspect.unwrap(MustSave)(_channels_first(ts), path)


SaveHwc = twin(MustSaveHwc)


@checked
def MustResizeHwc(ts: Tensor, outWidth: int, outHeight: int) -> Tensor:
    """A picture stretched to this width and height."""
    from .vision import MustResize

    return _channels_last(inspect.unwrap(MustResize)(_channels_first(ts), outWidth, outHeight))


ResizeHwc = twin(MustResizeHwc)
