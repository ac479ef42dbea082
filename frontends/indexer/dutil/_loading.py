"""Data sets, and the loader that reads one in batches."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated, Any, Protocol, runtime_checkable

import numpy as np

from ....core.errors import ArgumentError, ArgumentTypeError, BoundsError
from ..._boundary import as_is
from .._dialect import BOUNDARY, checked, refusal
from .._results import twin
from ._samplers import RandomSampler, Sampler, SequentialSampler

__all__ = [
    "DataLoader", "Dataset", "MapDataset", "MustNewDataLoader", "MustNewMapDataset", "MustNewSliceDataset",
    "NewDataLoader", "NewMapDataset", "NewSliceDataset", "SliceDataset",
]  # fmt: skip


@runtime_checkable
class Dataset(Protocol):
    """Anything with numbered items. Its `DType`, if it has one, is `list` or `dict`."""

    def Item(self, idx: int, /) -> tuple[Any, Exception | None]:
        """`(item, None)`, or `(None, err)`."""
        ...

    def Len(self) -> int:
        """How many items there are."""
        ...


class _Keyed:
    def __init__(self, data: Any, keys: Sequence[Any]) -> None:
        self._data, self._keys = data, keys

    @checked
    def MustItem(self, idx: int) -> Any:
        """The item at a position."""
        if not 0 <= idx < self.Len():
            raise BoundsError("there is no item {idx} among {count}", idx=idx, count=self.Len())
        return self._data[self._keys[idx]]

    Item = twin(MustItem)

    def Len(self) -> int:
        """How many items there are."""
        return len(self._keys)

    def DType(self) -> type:
        """The class of the collection."""
        return type(self._data)


class SliceDataset(_Keyed):
    """The items of a list."""


class MapDataset(_Keyed):
    """The values of a dict, in the order of their sorted keys."""


@checked
def MustNewSliceDataset(data: Annotated[Sequence[Any], as_is] | np.ndarray) -> SliceDataset:
    """A data set over a list, or over an array's rows. It is not copied."""
    if isinstance(data, np.ndarray) and not data.ndim:
        raise ArgumentTypeError("a 0-d array has no rows")
    return SliceDataset(data, range(len(data)))


NewSliceDataset = twin(MustNewSliceDataset)


@checked
def MustNewMapDataset(data: Mapping[str, Any]) -> MapDataset:
    """A data set over a dict whose keys are strings. It is not copied."""
    return MapDataset(data, sorted([BOUNDARY.read("each key", str, key) for key in data]))


NewMapDataset = twin(MustNewMapDataset)


class DataLoader:
    """A data set's items in batches, each a list. `for` takes those that are left."""

    def __init__(self, data: Dataset, sampler: Sampler) -> None:
        self._data, self._sampler, self._start = data, sampler, 0
        self._batch = BOUNDARY.read("the result of BatchSize", int, sampler.BatchSize())
        if self._batch < 1:
            raise ArgumentError("the batch size must be at least 1, not {size}", size=self._batch)
        self._positions = self._sampled()

    def _sampled(self) -> list[int]:
        return BOUNDARY.read("the result of Sample", Sequence[int], self._sampler.Sample())

    def _item(self, position: int) -> Any:
        match result := self._data.Item(position):
            case tuple((item, None)):
                return item
            case tuple((_, Exception() as err)):
                raise ArgumentError("item {position}: {reason}", position=position, reason=str(err))
        raise refusal("the result of Item", "(item, None) or (None, err)", result)

    @checked
    def MustNext(self) -> list[Any]:
        """The next batch. After a failure, it is still the next."""
        if not self.HasNext():
            raise BoundsError("there are no more batches; call Reset")
        items = [*map(self._item, self._positions[self._start : self._start + self._batch])]
        self._start += len(items)
        return items

    Next = twin(MustNext)

    def HasNext(self) -> bool:
        """Whether a batch is left."""
        return self._start < len(self._positions)

    @checked
    def Reset(self, shuffle: bool = False) -> None:
        """Start again: in the same order, or with `shuffle` in one that the sampler gives anew."""
        self._positions, self._start = self._sampled() if shuffle else self._positions, 0

    def Len(self) -> int:
        """How many items, not batches, one pass has."""
        return len(self._positions)

    def __iter__(self) -> Iterator[list[Any]]:
        while self.HasNext():
            yield self.MustNext()


@checked
def MustNewDataLoader(data: Dataset, s: Sampler | None = None) -> DataLoader:
    """A loader. With no sampler it gives single items: a list's in order, and a dict's in random order."""
    if s is None:
        kind = getattr(data, "DType", lambda: list)()
        is_map = isinstance(kind, type) and issubclass(kind, Mapping)
        s = (RandomSampler if is_map else SequentialSampler)(
            BOUNDARY.read("the result of Len", int, data.Len())
        )
    return DataLoader(data, s)


NewDataLoader = twin(MustNewDataLoader)
