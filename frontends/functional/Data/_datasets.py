"""Data sets whose samples are looked up by key."""

import copy
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Generic, Protocol, TypeVar, runtime_checkable

from ....core import dtypes, ops
from ....core.errors import BoundsError
from ....core.random import pytorch
from ....core.random.twister import Twister
from .._dialect import Record, typed
from .._random import Generator
from .._tensor import Tensor
from .._types import Constructors
from ._prefetching import at_least_one, mapped_ahead

__all__ = [
    "CachedDataset", "Dataset", "DatasetOptions", "Sample", "Sequential", "Shuffle", "cache", "datasetOpts",
    "getItem", "keys", "streamFromMap",
]  # fmt: skip

_Item = TypeVar("_Item")
_Sample = TypeVar("_Sample", covariant=True)


@runtime_checkable
class Dataset(Protocol[_Sample]):
    """A data set: anything with the methods `getItem` and `keys`."""

    def getItem(self, key: Any, /) -> _Sample:
        """The sample for a key. `streamFromMap` calls this on several threads at once."""
        ...

    def keys(self) -> Iterable[Any]:
        """Every key. They must have an order."""
        ...


class Sample(Constructors):
    """The order of a data set's keys. `Shuffle(generator)` may stand wherever `Sequential` does."""

    Sequential = "sequential"


Sequential = Sample.Sequential


@dataclass(frozen=True)
class Shuffle(Record):
    """A random order. The same generator always gives the same one."""

    generator: Generator


@dataclass(frozen=True)
class DatasetOptions(Record):
    """How many samples may wait to be read, how many threads make them, and their order."""

    dataBufferSize: int
    numWorkers: int
    shuffle: Sample | Shuffle = Sequential


@typed
def datasetOpts(numWorkers: int) -> DatasetOptions:
    """Keys in order, and one waiting sample for each thread."""
    return DatasetOptions(numWorkers, numWorkers)


@typed
def getItem(dataset: Dataset[_Item], key: Any) -> _Item:
    """`dataset.getItem(key)`."""
    return dataset.getItem(key)


@typed
def keys(dataset: Dataset[Any]) -> list[Any]:
    """The data set's distinct keys, in rising order."""
    return sorted({*dataset.keys()})


def shuffled(items: Sequence[_Item], stream: Twister) -> list[_Item]:
    """The items in an order that is drawn from `stream`."""
    return [items[i] for i in ops.to_list(pytorch.permutation(Tensor, len(items), dtypes.int64, stream))]


@typed
def streamFromMap(
    options: DatasetOptions, dataset: Dataset[_Item]
) -> tuple[Iterator[_Item], Sample | Shuffle]:
    """One pass over the samples, and the `shuffle` for the next pass. Threads never change the order."""
    workers = at_least_one("numWorkers", options.numWorkers)
    ahead = max(workers, at_least_one("dataBufferSize", options.dataBufferSize))
    order, following = keys(dataset), options.shuffle
    if isinstance(following, Shuffle):
        stream = copy.copy(following.generator._stream)
        order, following = shuffled(order, stream), Shuffle(Generator(stream))
    return mapped_ahead(dataset.getItem, order, workers, ahead), following


@dataclass(frozen=True)
class CachedDataset(Generic[_Item]):
    """Samples in memory, under the keys 0, 1 and so on. Make one with `cache`."""

    cached: Sequence[_Item]

    @typed
    def getItem(self, key: int) -> _Item:
        """The sample at a position."""
        if key not in self.keys():
            raise BoundsError("there is no key {key} among {count} samples", key=key, count=len(self.cached))
        return self.cached[key]

    def keys(self) -> range:
        """The samples' positions."""
        return range(len(self.cached))


@typed
def cache(stream: Iterable[_Item]) -> CachedDataset[_Item]:
    """A whole stream as a data set, which can be read again and shuffled."""
    return CachedDataset((*stream,))
