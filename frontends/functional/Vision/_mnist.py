"""MNIST, in batches."""

import itertools
import os
import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import overload

from ....core import datasets, dtypes, ops
from ....core.checks import as_int
from ....core.errors import ArgumentError
from ....core.tensor import shape_of
from ....core.vision import grids
from ..._boundary import file_errors
from .._dialect import Record, RunFailure, typed
from .._tensor import Tensor

__all__ = [
    "MNIST", "MnistData", "RandomIndexes", "dispImage", "getImage", "getImages", "getLabel", "getLabels",
    "grayScale10", "initMnist", "length", "randomIndexes",
]  # fmt: skip

grayScale10 = " .:-=+*#%@"
"""The shades of `dispImage`, from the least value to the greatest."""


@dataclass(frozen=True, eq=False)
class MnistData(Record):
    """UInt8 images `[n, 784]`, and their Int64 labels."""

    images: Tensor
    labels: Tensor


@typed
def initMnist(path: str | os.PathLike[str]) -> tuple[MnistData, MnistData]:
    """The training set and the test set, from a folder of MNIST's four files, gzipped or not."""
    with file_errors():
        parts = [datasets.mnist(path, train) for train in (True, False)]
    train, test = (
        MnistData(ops.flatten(ops.from_data(Tensor, images), 1), ops.from_data(Tensor, labels))
        for images, labels in parts
    )
    return train, test


@typed
def length(mnist: MnistData) -> int:
    """How many images there are."""
    return shape_of(mnist.labels)[0]


def _rows(t: Tensor, n: int, indexes: Iterable[int]) -> Tensor:
    taken = [as_int(each) for each in itertools.islice(indexes, max(n, 0))]
    return ops.index_select(t, 0, ops.from_data(Tensor, taken, dtypes.int64))


@typed
def getLabels(n: int, mnist: MnistData, imageIdxs: Iterable[int]) -> Tensor:
    """The labels at the first `n` indexes, as Int64."""
    return _rows(mnist.labels, n, imageIdxs)


@typed
def getImages(n: int, dataDim: int, mnist: MnistData, imageIdxs: Iterable[int]) -> Tensor:
    """The images at the first `n` indexes, as Float `[n, dataDim]`, from 0 to **255**."""
    return ops.reshape(ops.cast(_rows(mnist.images, n, imageIdxs), dtypes.float32), (n, dataDim))


@typed
def getLabel(mnist: MnistData, imageIdx: int) -> int:
    """One label."""
    return as_int(ops.item(getLabels(1, mnist, [imageIdx])))


@typed
def getImage(mnist: MnistData, imageIdx: int) -> Tensor:
    """One image, as Float `[784]`."""
    return ops.flatten(getImages(1, -1, mnist, [imageIdx]))


@dataclass(frozen=True)
class MNIST(Record):
    """A `Dataset` and a `Datastream` of whole batches, each a pair of `getImages` and `getLabels`."""

    batchSize: int
    mnistData: MnistData

    @typed
    def keys(self) -> range:
        """The batches' numbers."""
        if self.batchSize < 1:
            raise ArgumentError("batchSize must be positive, not {size}", size=self.batchSize)
        return range(length(self.mnistData) // self.batchSize)

    @typed
    def getItem(self, ix: int) -> tuple[Tensor, Tensor]:
        """One batch."""
        n, data = self.batchSize, self.mnistData
        indexes = range(ix * n, (ix + 1) * n)
        return getImages(n, -1, data, indexes), getLabels(n, data, indexes)

    def streamSamples(self, seed: object) -> Iterator[tuple[Tensor, Tensor]]:
        """All the batches in order, whatever the seed, as in hasktorch."""
        return map(self.getItem, self.keys())


@typed
def dispImage(img: Tensor) -> None:
    """Print every other row and column of a picture of 28 x 28, in characters."""
    for line in grids.as_text(ops.reshape(ops.cast(img, dtypes.float32), (28, 28)), grayScale10)[::2]:
        print(line[::2])


@dataclass(frozen=True)
class RandomIndexes(Record):
    """An endless list of indexes below `size`. `take n (drop m xs)` is `xs[m:m + n]`."""

    size: int

    @overload
    def __getitem__(self, at: int) -> int: ...
    @overload
    def __getitem__(self, at: slice) -> list[int]: ...
    def __getitem__(self, at: int | slice) -> int | list[int]:
        start, stop = (at.start or 0, at.stop) if isinstance(at, slice) else (at, at)
        if stop is None or min(start, stop) < 0:
            raise RunFailure("randomIndexes: the list has no end, so give positions from its start")
        if isinstance(at, slice):
            return [self[each] for each in range(start, stop, at.step or 1)]
        return random.Random(as_int(at)).randrange(self.size)

    def __iter__(self) -> Iterator[int]:
        return (self[at] for at in itertools.count())


@typed
def randomIndexes(size: int) -> RandomIndexes:
    """An endless list of random indexes below `size`. It is the same in every run, but is not Haskell's."""
    if size < 1:
        raise ArgumentError("the size must be positive, not {size}", size=size)
    return RandomIndexes(size)
