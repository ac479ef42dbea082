"""Iterators over batches and text windows. Each has Go's `Next`, and works in `for`."""

from pathlib import Path
from typing import NamedTuple, Self

from ...core import dtypes, ops
from ...core.errors import ArgumentError, BoundsError, ShapeError
from ...core.random import pytorch as random
from ...core.tensor import count_of, shape_of
from .._boundary import file_errors
from ._data import MustOfSlice
from ._dialect import checked
from ._kinds import Device, require_cpu
from ._paths import FilePath
from ._results import twin
from ._stepping import Stepping
from ._tensor import Tensor

__all__ = [
    "Iter2", "Iter2Item", "MustNewIter2", "MustNewTextData", "NewIter2", "NewTextData", "TextData",
    "TextDataIter",
]  # fmt: skip


def _check_positive(**counts: int) -> None:
    for name, count in counts.items():
        if count < 1:
            raise ArgumentError("{name} must be at least 1, not {count}", name=name, count=count)


class Iter2Item(NamedTuple):
    """One batch."""

    Data: Tensor
    Label: Tensor


class Iter2(Stepping[Iter2Item]):
    """One pass over two tensors' rows, in batches. A short last batch is dropped unless asked for."""

    def __init__(self, xs: Tensor, ys: Tensor, batchSize: int) -> None:
        _check_positive(batchSize=batchSize)
        if not shape_of(xs) or shape_of(xs)[:1] != shape_of(ys)[:1]:
            raise ShapeError(
                "the first dimensions of {shape} and {other} must agree",
                shape=shape_of(xs),
                other=shape_of(ys),
            )
        self._pair, self._rows, self._batch = (xs, ys), shape_of(xs)[0], batchSize
        self._start, self._smallest = 0, batchSize

    @checked
    def Shuffle(self) -> None:
        """Permute the rows of both tensors alike. The tensors that were given do not change."""
        order = random.permutation(Tensor, self._rows, dtypes.int64)
        self._pair = [ops.index_select(x, 0, order) for x in self._pair]

    def ReturnSmallLastBatch(self) -> Self:
        """Give a short last batch too. Returns this iterator."""
        self._smallest = 1
        return self

    @checked
    def ToDevice(self, device: Device) -> Self:
        """This iterator, since the only device is `CPU`."""
        require_cpu(device)
        return self

    def Drop(self) -> None:
        """Nothing: Python frees the iterator."""

    @checked
    def __next__(self) -> Iter2Item:
        start, size = self._start, min(self._batch, self._rows - self._start)
        if size < self._smallest:
            raise StopIteration
        self._start += size
        return Iter2Item(*[ops.narrow(x, 0, start, size) for x in self._pair])


@checked
def MustNewIter2(xs: Tensor, ys: Tensor, batchSize: int) -> Iter2:
    """An iterator over batches of two tensors whose first dimensions agree."""
    return Iter2(xs, ys, batchSize)


NewIter2 = twin(MustNewIter2)


class TextDataIter(Stepping[Tensor]):
    """One pass over every window of a text, in random order, as `[batchSize, seqLen]` tensors."""

    def __init__(self, data: Tensor, seqLen: int, batchSize: int) -> None:
        _check_positive(seqLen=seqLen, batchSize=batchSize)
        count = max(count_of(data) - seqLen + 1, 0)
        self._data, self._length, self._batch, self._start = data, seqLen, batchSize, 0
        self._order = random.permutation(Tensor, count, dtypes.int64)

    def Progress(self) -> float:
        """The share of the windows that have been given."""
        return self._start / count_of(self._order) if count_of(self._order) else 1.0

    @checked
    def __next__(self) -> Tensor:
        if self._start + self._batch > count_of(self._order):
            raise StopIteration
        starts = ops.narrow(self._order, 0, self._start, self._batch)
        self._start += self._batch
        return ops.index(ops.unfold(self._data, 0, self._length, 1), starts)


class TextData:
    """A text whose bytes are numbered in order of first appearance. `Data` holds those labels, as Uint8."""

    def __init__(self, text: bytes) -> None:
        alphabet = bytes(dict.fromkeys(text))
        self.Data = MustOfSlice(text.translate(bytes.maketrans(alphabet, bytes(range(len(alphabet))))))
        self.CharForLabel = [chr(byte) for byte in alphabet]

    def Labels(self) -> int:
        """How many different bytes there are."""
        return len(self.CharForLabel)

    @checked
    def LabelForChar(self, label: int) -> str:
        """The character that has a label."""
        if not 0 <= label < self.Labels():
            raise BoundsError("there is no label {label} among {count}", label=label, count=self.Labels())
        return self.CharForLabel[label]

    def CloneData(self) -> Tensor:
        """A new handle on `Data`."""
        return self.Data.MustShallowClone()

    @checked
    def IterShuffle(self, seqLen: int, batchSize: int) -> TextDataIter:
        """An iterator over shuffled batches of windows. A short last batch is dropped."""
        return TextDataIter(self.Data, seqLen, batchSize)


@checked
def MustNewTextData(filename: FilePath) -> TextData:
    """The labelled bytes of a file."""
    with file_errors():
        return TextData(Path(filename).read_bytes())


NewTextData = twin(MustNewTextData)
