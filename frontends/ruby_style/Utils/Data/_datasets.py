"""Datasets: anything that has `[i]`, and `size()` or `len`; and those that only iterate."""

import inspect
import itertools
import operator
from collections.abc import Callable, Iterator, Sequence, Sized
from typing import Any

from .....core import dtypes, ops
from .....core.checks import as_int, as_shape
from .....core.random import pytorch
from ..._dialect import ArgumentError, Error, NotImplementedYet, noted
from ..._enumerable import Enumerable
from ..._native import method, native
from ..._tensor import Tensor


def size_of(dataset: Any) -> int:
    """How many items a dataset has. `len` comes first, since a tensor's `size()` is its shape."""
    if hasattr(dataset, "__getitem__"):
        if isinstance(dataset, Sized):
            return len(dataset)
        if callable(getattr(dataset, "size", None)):
            return as_int(dataset.size())
    raise ArgumentError(f"a dataset needs [] and size() or len, which {type(dataset).__name__} lacks")


class Counted(Enumerable[Any]):
    """Ruby's ways of counting, for a class that iterates and defines `size` or `__len__`."""

    def __len__(self) -> int:
        return self.size()

    def size(self) -> int:
        """How many items there are."""
        if type(self).__len__ is Counted.__len__:
            raise ArgumentError(f"{type(self).__name__} must define size() or __len__")
        return len(self)

    def length(self) -> int:
        """The same as `size`."""
        return self.size()

    count = length

    def to_a(self) -> list[Any]:
        """All the items."""
        return list(self)


class Dataset(Counted):
    """A base for datasets. Define `__getitem__`, and `size` or `__len__`."""

    def __getitem__(self, index: int) -> Any:
        raise Error(f"{type(self).__name__} must define __getitem__")

    def __iter__(self) -> Iterator[Any]:
        return (self[index] for index in range(len(self)))


def _gathered(dataset: "IterableDataset", each: Callable[..., object]) -> Iterator[Any]:
    items: list[Any] = []
    each(dataset, lambda *parts: items.append(parts[0] if len(parts) == 1 else list(parts)))
    return iter(items)


class IterableDataset(Dataset):
    """A base for datasets that are read in order. Define `__iter__`, or `each` as a generator.

    `each(self, function)`, which calls the function on each item, will do too. But then a loop, or any
    other method, gathers all the items before it starts.
    """

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        own: Any = cls
        if (each := vars(cls).get("each")) and "__iter__" not in vars(cls):
            if inspect.isgeneratorfunction(each):
                own.__iter__, own.each = each, Enumerable.each
            else:
                own.__iter__ = lambda self: _gathered(self, each)

    def __iter__(self) -> Iterator[Any]:
        raise NotImplementedYet(f"{type(self).__name__} must define __iter__ or each")

    def __bool__(self) -> bool:
        return True  # or else Python would ask for a length, which there may not be

    def count(self) -> int:
        """How many items a pass gives."""
        return sum(1 for _ in self)

    def take(self, count: int) -> list[Any]:
        """The first `count` items."""
        return self.first(count)

    def select(self, function: Callable[[Any], object]) -> list[Any]:
        """The items for which a function is true."""
        return [item for item in self if function(item)]


class TensorDataset(Dataset):
    """Tensors of equal length. Item i is the list of their slices at i."""

    @method
    def __init__(self, *tensors: Tensor) -> None:
        if not tensors or not all(x.shape for x in tensors):
            raise ArgumentError("TensorDataset needs one or more tensors, each with a dimension")
        if len({x.shape[0] for x in tensors}) > 1:
            raise noted(
                Error("Tensors must all have same dim 0 size"), f"they have {[len(x) for x in tensors]}"
            )
        self._tensors = tensors

    def __getitem__(self, index: Any) -> list[Tensor]:
        return [x[index] for x in self._tensors]

    def size(self) -> int:
        """The length of each tensor."""
        return self._tensors[0].shape[0]


class Subset(Dataset):
    """The items of another dataset at some positions: a list, a range, an array or a tensor of ints."""

    @method
    def __init__(self, dataset: object, indices: Any) -> None:
        size = size_of(dataset)
        self._dataset: Any = dataset
        self._indices = as_shape(ops.to_list(indices) if isinstance(indices, Tensor) else indices)
        for index in self._indices:
            if not -size <= index < size:
                raise Error(f"Subset: index {index} is out of range for a dataset of size {size}")

    def dataset(self) -> Any:
        """The dataset that the items come from."""
        return self._dataset

    def indices(self) -> list[int]:
        """Where they are in it."""
        return list(self._indices)

    def __getitem__(self, index: int) -> Any:
        return self._dataset[self._position(index)]

    def size(self) -> int:
        """How many positions there are."""
        return len(self._indices)

    def _position(self, index: int) -> int:
        try:
            return self._indices[operator.index(index)]
        except TypeError:
            raise ArgumentError(f"Unsupported index type: {type(index).__name__}") from None
        except IndexError:
            raise Error(f"index {index} is out of range for a subset of size {len(self)}") from None


@native
def random_split(dataset: object, lengths: Sequence[int]) -> list[Subset]:
    """Disjoint subsets of these lengths, which must add up to the dataset's size."""
    size = size_of(dataset)
    if min(lengths, default=0) < 0:
        raise ArgumentError(f"a length cannot be negative, but they are {list(lengths)}")
    if sum(lengths) != size:
        raise ArgumentError(
            f"Sum of input lengths does not equal the length of the input dataset: {list(lengths)} and {size}"
        )
    order = ops.to_list(pytorch.permutation(Tensor, size, dtypes.int64))
    return [Subset(dataset, order[end - n : end]) for n, end in zip(lengths, itertools.accumulate(lengths))]
