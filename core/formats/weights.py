"""A model's weights, from whichever of libtorch's two formats another dialect saved them in."""

from ..tensor import T, Tensor
from . import archive, checkpoint
from .files import FilePath, reading
from .identify import Kind
from .streams import FormatError

_KINDS = (Kind.ARCHIVE, Kind.CHECKPOINT, Kind.SEQUENTIAL_CHECKPOINT, Kind.TAR_CHECKPOINT)


def load(cls: type[T], path: FilePath) -> dict[str, T]:
    """The tensors in an archive, or in a checkpoint of a state dict, by name and in the file's order."""
    with reading(path, *_KINDS) as (_, kind):
        is_archive = kind is Kind.ARCHIVE
    if is_archive:
        return archive.load(cls, path)
    saved = checkpoint.load(cls, path)
    if isinstance(saved, dict) and all(
        type(key) is str and isinstance(x, Tensor) for key, x in saved.items()
    ):
        return saved
    raise FormatError("{path} is a PyTorch checkpoint of something other than a state dict", path=path)
