"""`DataLoader`, and how it makes one batch of several items."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from .....core import dtypes, ops
from .....core.errors import ArgumentTypeError, ShapeError
from .....core.random import pytorch
from .....core.random.twister import Twister
from .....core.tensor import Tensor as AnyTensor
from ...._boundary import FAILURES, foreign_operand
from ..._dialect import ArgumentError, translate
from ..._native import method
from ..._tensor import Tensor
from ._datasets import Counted, Dataset, IterableDataset, Subset, TensorDataset, size_of

_NUMBERS = (int, float, complex, np.generic)
_KINDS: tuple[Any, ...] = (Tensor, np.ndarray, str, _NUMBERS, Mapping, (list, tuple))


def _collated(items: Sequence[Any]) -> Any:
    """Items of one structure as that structure of stacked tensors. Strings stay in a list."""
    first = items[0]
    kind = next((kind for kind in _KINDS if isinstance(first, kind)), None)
    for item in items:
        if isinstance(item, AnyTensor) and not isinstance(item, Tensor):
            raise foreign_operand(item)
        if kind is None or not isinstance(item, kind):
            raise ArgumentTypeError(
                "cannot batch a {first} with a {other}; give a collate_fn",
                first=type(first).__name__,
                other=type(item).__name__,
            )
    if kind is Tensor:
        return ops.stack(items)
    if kind is str:
        return list(items)
    if kind is np.ndarray or isinstance(first, np.generic):
        return ops.stack([ops.from_data(Tensor, item) for item in items])
    if kind is _NUMBERS:
        return ops.from_data(Tensor, items, floats=dtypes.float64)
    if any(item.keys() != first.keys() if kind is Mapping else len(item) != len(first) for item in items):
        raise ShapeError("the items of a batch must all have the same parts")
    if kind is Mapping:
        return {key: _collated([item[key] for item in items]) for key in first}
    return [_collated(parts) for parts in zip(*items)]


def _batch(dataset: Any, positions: list[int]) -> Any:
    # Exact types only: a subclass may have its own idea of an item.
    while type(dataset) is Subset:
        dataset, positions = dataset._dataset, [dataset._indices[position] for position in positions]
    if type(dataset) is TensorDataset:
        return dataset[positions]
    return _stacked([dataset[position] for position in positions])


def _only_iterates(dataset: object) -> bool:
    return isinstance(dataset, IterableDataset) and type(dataset).__getitem__ is Dataset.__getitem__


def _stacked(items: list[Any]) -> Any:
    try:
        return _collated(items)
    except FAILURES as failure:
        raise translate("DataLoader", failure) from None


def _next_seed() -> int:
    return ops.item(pytorch.integers(Tensor, (), dtypes.int64, 0, 2**63))


class DataLoader(Counted):
    """Iterates over a dataset in batches, the last of which may be short.

    `collate_fn` makes a batch of a list of items. By default each part of the items is stacked.
    After the same `manual_seed`, shuffling gives PyTorch's order. An `IterableDataset` is read in its own.
    """

    @method
    def __init__(
        self, dataset: object, *, batch_size: int = 1, shuffle: bool = False, collate_fn: Any = None
    ) -> None:
        if not _only_iterates(dataset):
            size_of(dataset)
        elif shuffle:
            raise ArgumentError(f"{type(dataset).__name__} has no [], so it cannot be shuffled")
        if batch_size < 1:
            raise ArgumentError(f"batch_size must be positive, not {batch_size}")
        if collate_fn is not None and not callable(collate_fn):
            raise ArgumentError(f"collate_fn must be callable, not {type(collate_fn).__name__}")
        self._dataset: Any = dataset
        self._collate: Callable[[list[Any]], Any] | None = collate_fn
        self._batch_size, self._shuffle = batch_size, shuffle

    def dataset(self) -> Any:
        """The dataset that the batches come from."""
        return self._dataset

    def size(self) -> int:
        """How many batches there are."""
        return -(-size_of(self._dataset) // self._batch_size)

    def __iter__(self) -> Iterator[Any]:
        _next_seed()  # PyTorch draws one for its worker processes, and later draws must agree with its own
        if _only_iterates(self._dataset):
            return map(self._collate or _stacked, self._dataset.each_slice(self._batch_size))
        return self._batches()

    def _batches(self) -> Iterator[Any]:
        size = size_of(self._dataset)
        order: Sequence[int] = range(size)
        if self._shuffle:
            order = ops.to_list(pytorch.permutation(Tensor, size, dtypes.int64, Twister(_next_seed())))
        for start in range(0, size, self._batch_size):
            positions = list(order[start : start + self._batch_size])
            if self._collate is None:
                yield _batch(self._dataset, positions)
            else:
                yield self._collate([self._dataset[position] for position in positions])
