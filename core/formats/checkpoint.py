"""PyTorch's checkpoints: what `torch.save` writes and `torch.load` reads."""

from typing import Any

from ..tensor import Tensor
from .files import FilePath, reading
from .identify import Kind
from .pytorch.old_checkpoints import read_sequential, read_tar
from .pytorch.reader import TorchReader, TorchZip
from .pytorch.unpickler import is_atom
from .pytorch.writer import TorchWriter
from .streams import FormatError, Stream


def save(value: Any, path: FilePath) -> None:
    """Save tensors, None, bools, ints, floats and strings, in any lists, tuples and dicts.

    As in PyTorch, a view takes its whole storage along, and views of one storage go on sharing it.
    """
    writer = TorchWriter()
    writer.add(value)
    writer.write(path)


def load(cls: type[Tensor], path: FilePath) -> Any:
    """The value in a checkpoint of any age, saved on any device.

    Ordered dicts become dicts, tuples lists, and parameters tensors that keep `requires_grad`.
    """
    with reading(path, *_READERS) as (stream, kind):
        value = _READERS[kind](cls, stream)
        _check_plain(value)
        return value


def _read_zip(cls: type[Tensor], stream: Stream) -> Any:
    container = TorchZip(stream)
    reader = TorchReader(cls, container.storage)
    value = reader.read(container.pickle())
    reader.finish()
    return value


_READERS = {
    Kind.CHECKPOINT: _read_zip,
    Kind.SEQUENTIAL_CHECKPOINT: read_sequential,
    Kind.TAR_CHECKPOINT: read_tar,
}


def _check_plain(value: Any) -> None:
    """Refuse a value that still holds the reader's stand-ins for storages and classes."""
    waiting, seen = [value], set()
    while waiting:
        value = waiting.pop()
        if type(value) in (list, dict):
            if id(value) not in seen:
                seen.add(id(value))
                waiting += value.values() if type(value) is dict else value
        elif not is_atom(value) and not isinstance(value, Tensor):
            raise FormatError("it holds a bare storage or class, which is not supported")
