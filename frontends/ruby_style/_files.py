"""`Torch.save` and `Torch.load`, in PyTorch's checkpoint format."""

from typing import Any

from ...core.formats import checkpoint
from ...core.formats.files import PathOrFile
from ._dialect import BOUNDARY
from ._tensor import Tensor


@BOUNDARY.file_guard
def save(obj: Any, path: PathOrFile) -> None:
    """Save tensors, None, bools, numbers and strings, in any lists and dicts, for `load` or `torch.load`.

    If saving fails, a file that was already at `path` stays whole.
    """
    checkpoint.save(obj, path)


@BOUNDARY.file_guard
def load(path: PathOrFile) -> Any:
    """The value in a checkpoint from `save` or `torch.save`. Nothing in the file is run.

    Ordered dicts load as dicts, tuples as lists, parameters as tensors, and other objects as inert records.
    A safetensors file, an index of shards or a model's folder gives its tensors by name.
    """
    from ...core.formats import weights

    return weights.load_value(Tensor, path)
