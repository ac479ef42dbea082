"""Data that comes as a stream, and what transforms and batches one."""

import collections
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar, runtime_checkable

from .._dialect import Record, typed
from ._prefetching import at_least_one, chunks, read_ahead

__all__ = [
    "Buffer", "CollatedDataset", "Datastream", "DatastreamOptions", "bounded", "bufferedCollate", "collate",
    "datastreamOpts", "enumerateData", "pmap", "pmapGroup", "streamFrom", "streamSamples", "unbounded",
]  # fmt: skip

_Item = TypeVar("_Item")
_Batch = TypeVar("_Batch")
_Sample = TypeVar("_Sample", covariant=True)


@runtime_checkable
class Datastream(Protocol[_Sample]):
    """A source of samples: anything with a `streamSamples` method."""

    def streamSamples(self, seed: Any, /) -> Iterable[_Sample]:
        """The samples for one seed, such as a shard's number. A source that needs none takes `()`."""
        ...


@dataclass(frozen=True)
class DatastreamOptions(Record):
    """How many samples of each seed may wait to be read."""

    bufferSize: int = 4


datastreamOpts = DatastreamOptions()


@dataclass(frozen=True)
class Buffer(Record):
    """How far a stage of a pipeline may work ahead: `bounded(size)`, or `unbounded`."""

    size: int


unbounded = Buffer(256)  # a limit all the same, or an endless stream would fill the memory


@typed
def bounded(size: int) -> Buffer:
    """A buffer for `size` results."""
    return Buffer(at_least_one("size", size))


@typed
def streamSamples(dataset: Datastream[_Item], seed: Any) -> Iterator[_Item]:
    """`dataset.streamSamples(seed)`, read on the caller's thread."""
    return iter(dataset.streamSamples(seed))


def _in_turn(streams: collections.deque[Iterator[_Item]]) -> Iterator[_Item]:
    while streams:
        stream = streams.popleft()
        for item in stream:
            streams.append(stream)
            yield item
            break


@typed
def streamFrom(
    options: DatastreamOptions, dataset: Datastream[_Item], seeds: Iterable[Any]
) -> Iterator[_Item]:
    """The samples of every seed, one from each in turn. Each seed is read on a thread of its own."""
    ahead = at_least_one("bufferSize", options.bufferSize)
    return _in_turn(collections.deque(read_ahead(dataset.streamSamples(seed), ahead) for seed in seeds))


@typed
def pmap(buffer: Buffer, f: Callable[[_Item], _Batch], stream: Iterable[_Item]) -> Iterator[_Batch]:
    """`f` of each item, computed ahead on one other thread."""
    return read_ahead(map(f, stream), at_least_one("the buffer's size", buffer.size))


@typed
def pmapGroup(
    buffer: Buffer, f: Callable[[Iterator[_Item]], Iterable[_Batch]], stream: Iterable[_Item]
) -> Iterator[_Batch]:
    """`f` of the whole stream, computed ahead on one other thread. It also serves for `pmap'`."""
    return read_ahead(f(iter(stream)), at_least_one("the buffer's size", buffer.size))


@typed
def collate(
    batchSize: int, collateFn: Callable[[list[_Item]], _Batch | None], stream: Iterable[_Item]
) -> Iterator[_Batch]:
    """`collateFn` of each `batchSize` samples, and of the rest. Where it gives None, there is no batch."""
    batches = map(collateFn, chunks(stream, at_least_one("batchSize", batchSize)))
    return (batch for batch in batches if batch is not None)


@typed
def bufferedCollate(
    buffer: Buffer, batchSize: int, collateFn: Callable[[list[_Item]], _Batch | None], stream: Iterable[_Item]
) -> Iterator[_Batch]:
    """`collate`, computed ahead on one other thread."""
    return read_ahead(collate(batchSize, collateFn, stream), at_least_one("the buffer's size", buffer.size))


@typed
def enumerateData(stream: Iterable[_Item]) -> Iterator[tuple[_Item, int]]:
    """Each item, and after it its position from 0."""
    return ((item, position) for position, item in enumerate(stream))


@dataclass(frozen=True)
class CollatedDataset(Record):
    """The `Datastream` that `collateFn` makes of another's samples, which it gets in lists of `chunkSize`."""

    set: Datastream[Any]
    chunkSize: int
    collateFn: Callable[[Iterator[list[Any]]], Iterable[Any]]

    @typed
    def streamSamples(self, seed: Any) -> Iterable[Any]:
        """The batches for one seed."""
        return self.collateFn(chunks(self.set.streamSamples(seed), at_least_one("chunkSize", self.chunkSize)))
