"""Samplers: the order in which a loader takes a data set's items. `ManualSeed` makes it repeat."""

from collections.abc import Sequence
from typing import Protocol, runtime_checkable

from ....core import dtypes, ops
from ....core.errors import ArgumentError
from ....core.random import pytorch as random
from .._dialect import checked
from .._results import twin
from .._tensor import Tensor
from ..nn._options import Option, as_keywords

__all__ = [
    "BatchSampler", "MustNewBatchSampler", "MustNewRandomSampler", "NewBatchSampler", "NewRandomSampler",
    "NewSequentialSampler", "RandOption", "RandomSampler", "Sampler", "SequentialSampler", "WithReplacement",
    "WithSize",
]  # fmt: skip


@runtime_checkable
class Sampler(Protocol):
    """Anything that gives the positions for one pass."""

    def Sample(self) -> Sequence[int]:
        """The positions, in order."""
        ...

    def BatchSize(self) -> int:
        """How many of them make a batch."""
        ...


def positions(count: int, shuffle: bool) -> list[int]:
    """0 to `count - 1`."""
    return ops.to_list(random.permutation(Tensor, count, dtypes.int64)) if shuffle else [*range(count)]


class _Counted:
    def __init__(self, n: int, batch: int = 1) -> None:
        if n < 0:
            raise ArgumentError("the number of samples cannot be {n}", n=n)
        self._count, self._batch = n, batch

    def BatchSize(self) -> int:
        """How many positions make a batch."""
        return self._batch


class SequentialSampler(_Counted):
    """Every position in order, one at a time."""

    @checked
    def Sample(self) -> list[int]:
        """0 to `n - 1`."""
        return positions(self._count, False)


@checked
def NewSequentialSampler(n: int) -> SequentialSampler:
    """A sampler of `n` items in order."""
    return SequentialSampler(n)


class RandOption(Option):
    """An option of `NewRandomSampler`."""


@checked
def WithSize(size: int) -> RandOption:
    """How many positions to draw; by default, or given 0, as many as there are."""
    return RandOption("size", size)


@checked
def WithReplacement(replacement: bool) -> RandOption:
    """gotch's sense, the reverse of PyTorch's: with True, the default here, no position comes twice."""
    return RandOption("is_distinct", replacement)


class RandomSampler(_Counted):
    """Random positions, one at a time."""

    def __init__(self, n: int, size: int = 0, is_distinct: bool = True) -> None:
        super().__init__(n)
        if not 0 <= size <= n:
            raise ArgumentError("cannot draw {size} of {n} samples", size=size, n=n)
        self._size, self._is_distinct = size or n, is_distinct

    @checked
    def Sample(self) -> list[int]:
        """New draws."""
        if self._is_distinct or not self._count:
            return positions(self._count, True)[: self._size]
        return ops.to_list(random.integers(Tensor, [self._size], dtypes.int64, 0, self._count))


@checked
def MustNewRandomSampler(n: int, *opt: RandOption) -> RandomSampler:
    """A sampler of `n` items in random order."""
    return RandomSampler(n, **as_keywords(opt))


NewRandomSampler = twin(MustNewRandomSampler)


class BatchSampler(_Counted):
    """Every position, in batches."""

    def __init__(self, n: int, batchSize: int, dropLast: bool, shuffle: bool = False) -> None:
        super().__init__(n, batchSize)
        if not 1 <= batchSize <= n:
            raise ArgumentError("the batch size must be from 1 to {n}, not {size}", n=n, size=batchSize)
        self._kept, self._shuffle = n - n % batchSize if dropLast else n, shuffle

    @checked
    def Sample(self) -> list[int]:
        """The batches' positions, in one flat list."""
        return positions(self._count, self._shuffle)[: self._kept]


@checked
def MustNewBatchSampler(n: int, batchSize: int, dropLast: bool, shuffle: bool = False) -> BatchSampler:
    """A sampler of `n` items in batches, without a short last one if `dropLast` is set."""
    return BatchSampler(n, batchSize, dropLast, shuffle)


NewBatchSampler = twin(MustNewBatchSampler)
