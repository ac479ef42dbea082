"""`Idx` and its four indexers, which apply from left to right, each at a cursor's dimension."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Protocol, TypeAlias, runtime_checkable

import numpy as np

from ...core import dtypes, ops
from ...core.checks import check_indices
from ...core.errors import ArgumentError, DimensionError, DTypeError, ShapeError
from ...core.ops.exchange import index_list, plain_numbers
from ...core.tensor import T, array_of, dtype_of, rank_of, shape_of
from ._dialect import TensorBase, check_fields, checked, refusal

__all__ = [
    "IndexOp", "IndexSelect", "InsertNewAxis", "Narrow", "NewAxis", "NewIndexSelect", "NewInsertNewAxis",
    "NewNarrow", "NewSelect", "Select", "TensorIndexer",
]  # fmt: skip

_MOST_INDEXERS = 7
_ENDS = (int, type(None))


@dataclass(slots=True)
class Select:
    """Takes one position and removes the dimension. A negative `Index` counts from the end. A view."""

    Index: int


@dataclass(slots=True)
class Narrow:
    """Takes `End - Start` positions from `Start`, which may be negative. None is an open end. A view."""

    Start: int | None
    End: int | None


@dataclass(eq=False, slots=True)
class IndexSelect:
    """Takes the positions in a 1-D integer tensor, which may repeat. A copy."""

    Index: TensorBase


@dataclass(slots=True)
class InsertNewAxis:
    """Inserts a dimension of size 1. A view."""


class NewAxis(InsertNewAxis):
    """Another name for `InsertNewAxis`."""

    __slots__ = ()


TensorIndexer: TypeAlias = Select | Narrow | IndexSelect | InsertNewAxis


@runtime_checkable
class IndexOp(Protocol):
    """Whatever can be indexed as a tensor can."""

    def Idx(self, index: TensorIndexer | Sequence[TensorIndexer]) -> Any:
        """The part that the indexers pick."""
        ...


@checked
def NewSelect(index: int) -> Select:
    """An indexer that takes one position and removes the dimension."""
    return Select(index)


@checked
def NewNarrow(start: int | None, end: int | None, inclusive: bool = False) -> Narrow:
    """An indexer that takes the positions from `start` up to `end`. None is an open end."""
    if not inclusive or end is None:
        return Narrow(start, end)
    # From 0 up to and including -1 is an error like any other negative end, and not the empty range 0 to 0.
    return Narrow(start, end if end < 0 <= (start or 0) else end + 1)


@checked
def NewIndexSelect(ts: Annotated[TensorBase, "index"]) -> IndexSelect:
    """An indexer that takes the positions in a 1-D integer tensor."""
    return IndexSelect(ts)


def NewInsertNewAxis() -> InsertNewAxis:
    """An indexer that inserts a dimension of size 1."""
    return InsertNewAxis()


def listed(dialect: type, positions: Sequence[int]) -> IndexSelect:
    """The indexer for a list of positions."""
    return IndexSelect(ops.from_data(dialect, list(positions), dtypes.int64))


def _narrowed(x: T, dim: int, indexer: Narrow) -> T:
    if type(indexer.Start) not in _ENDS or type(indexer.End) not in _ENDS:
        check_fields(indexer)
    start = indexer.Start or 0
    end = indexer.End if indexer.End is not None else shape_of(x)[dim] if start >= 0 else 0
    if end < start:
        hint = "; a negative end needs a negative start, or use Slice" if end < 0 <= start else ""
        raise ArgumentError("cannot narrow from {start} back to {end}{hint}", start=start, end=end, hint=hint)
    return ops.narrow(x, dim, start, end - start)


def _picked(x: T, dim: int, index: TensorBase) -> T:
    if rank_of(index) != 1:
        raise ShapeError("an index tensor must be 1-D, not of shape {shape}", shape=shape_of(index))
    if dtype_of(index).kind != "i":
        raise DTypeError(
            "an index tensor must be Int64, Int, Int16 or Int8, not {dtype}", dtype=dtype_of(index)
        )
    check_indices(array_of(index), dim, shape_of(x)[dim])
    return ops.index_select(x, dim, ops.cast(index, dtypes.int64))


def indexed(x: T, indexers: Sequence[TensorIndexer]) -> T:
    """The part of `x` that the indexers pick."""
    if not 1 <= len(indexers) <= _MOST_INDEXERS:
        raise ArgumentError(
            "expected 1 to {most} indexers, but got {count}", most=_MOST_INDEXERS, count=len(indexers)
        )
    rank = rank_of(x)
    if len(indexers) > rank and sum(not isinstance(each, InsertNewAxis) for each in indexers) > rank:
        raise DimensionError("Too many indices for tensor of dimension {rank}", rank=rank)
    cursor = 0
    for indexer in indexers:
        if isinstance(indexer, Select):
            if type(indexer.Index) is not int:
                check_fields(indexer)
            x = ops.select(x, cursor, indexer.Index)
            continue
        if isinstance(indexer, Narrow):
            x = _narrowed(x, cursor, indexer)
        elif isinstance(indexer, IndexSelect):
            check_fields(indexer)
            x = _picked(x, cursor, indexer.Index)
        elif isinstance(indexer, InsertNewAxis):
            x = ops.unsqueeze(x, cursor)
        else:
            raise refusal("an indexer", "Select, Narrow, IndexSelect or InsertNewAxis", indexer)
        cursor += 1
    return x


def _indexer_for(x: TensorBase, key: Any) -> TensorIndexer:
    if type(key) is int:
        return Select(key)
    if type(key) is slice and key.step is None:
        return Narrow(key.start, key.stop)
    match key := plain_numbers(key):
        case None:
            return InsertNewAxis()
        case Select() | Narrow() | IndexSelect() | InsertNewAxis():
            return key
        case slice(step=None | 1):
            return Narrow(key.start, key.stop)
        case slice():
            raise ArgumentError("an indexer has no step; use Slice(dim, [start], [end], step)")
        case TensorBase():
            return IndexSelect(key)
        case np.ndarray():
            return IndexSelect(index_list(x._dialect, key))
        case list() | range() if all(type(each) is int for each in key):
            return listed(x._dialect, key)
        case int() if type(key) is int:
            return Select(key)
    raise refusal("an index", "an int, a slice, a list of ints, a Tensor or None", key)


def indexers_for(x: TensorBase, key: Any) -> list[TensorIndexer]:
    """The indexers that `x[key]` stands for."""
    keys = key if type(key) is tuple else (key,)
    if keys[1:] and keys[-1] is ...:  # as scikit-learn writes; the remaining dimensions are whole in any case
        keys = keys[:-1]
    return [_indexer_for(x, each) for each in keys]
