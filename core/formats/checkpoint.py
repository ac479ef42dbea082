"""PyTorch's checkpoints: what `torch.save` writes and `torch.load` reads."""

from typing import Any

from ..tensor import Tensor
from .files import PathOrFile, reading
from .identify import Kind
from .pytorch.old_checkpoints import read_sequential, read_tar
from .pytorch.reader import TorchReader, TorchZip
from .pytorch.writer import TorchWriter
from .stored import Maker
from .streams import Stream


def save(value: Any, path: PathOrFile) -> None:
    """Save tensors, None, bools, ints, floats and strings, in any lists, tuples and dicts.

    As in PyTorch, a view takes its whole storage along, and views of one storage go on sharing it.
    """
    writer = TorchWriter(is_archive=False)
    writer.add(value)
    writer.write(path)


def load(cls: type[Tensor], path: PathOrFile) -> Any:
    """The value in a checkpoint of any age, saved on any device.

    Ordered dicts become dicts, tuples lists, and parameters tensors that keep `requires_grad`.
    An object of any other class becomes an inert `Record` of its fields.
    """
    with reading(path, *READERS) as (stream, kind):
        return READERS[kind](Maker(cls, stream.remaining), stream)


def _read_zip(maker: Maker, stream: Stream) -> Any:
    container = TorchZip(stream)
    return TorchReader(maker, container.storage).read(container.pickle())


READERS = {
    Kind.CHECKPOINT: _read_zip,
    Kind.SEQUENTIAL_CHECKPOINT: read_sequential,
    Kind.TAR_CHECKPOINT: read_tar,
}
