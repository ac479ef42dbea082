"""`NDArrayIndex`, and turning indexes into the core's keys."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core import dtypes, ops
from ...core.checks import out_of_bounds
from ...core.errors import ArgumentError, DimensionError, ShapeError
from ...core.ops.exchange import index_list
from ...core.storage import check_shape
from ...core.tensor import T, Tensor, rank_of, shape_of
from ._dialect import Ints, Order, checked, listed, read
from ._order import layout

if TYPE_CHECKING:
    from ._array import INDArray


@dataclass(frozen=True)
class INDArrayIndex:
    """What to take from one dimension. `NDArrayIndex` makes these."""

    _item: int | slice | tuple[int, ...] | None


class SpecifiedIndex(INDArrayIndex):
    """`NDArrayIndex.indices`."""

    @checked
    def __init__(self, *positions: Ints) -> None:
        super().__init__(tuple(listed(positions)))


class NdIndexIterator:
    """Gives the indexes of each element of a shape in turn. An order may come before the shape."""

    @checked
    def __init__(self, *shape: Ints | Order) -> None:
        sizes, _, order = layout(shape, dtypes.int64)
        self._step, self._position = 1 if order == "c" else -1, 0
        self._shape = sizes[:: self._step]
        check_shape(self._shape)

    def hasNext(self) -> bool:
        """Whether any are left."""
        return self._position < math.prod(self._shape)

    @checked
    def next(self) -> list[int]:
        """The next element's indexes."""
        indexes = coordinates(self._position, self._shape)
        self._position += 1
        return [*indexes[:: self._step]]

    def __iter__(self) -> Iterator[list[int]]:
        while self.hasNext():
            yield self.next()


_ALL = INDArrayIndex(slice(None))


class NDArrayIndex:
    """The indexes that `INDArray.get` and `put` take, one for each dimension. They count from 0."""

    @staticmethod
    def all() -> INDArrayIndex:
        """The whole dimension."""
        return _ALL

    @staticmethod
    @checked
    def point(index: int) -> INDArrayIndex:
        """One position. The dimension is dropped."""
        return INDArrayIndex(index)

    @staticmethod
    @checked
    def interval(*bounds: int | bool, inclusive: bool = False) -> INDArrayIndex:
        """`(begin, end)` or `(begin, stride, end)`. As in Java, a last bool is `inclusive`."""
        if bounds and type(bounds[-1]) is bool:
            bounds, inclusive = bounds[:-1], bool(bounds[-1])
        if len(bounds) not in (2, 3):
            raise ArgumentError("expected (begin, end) or (begin, stride, end)")
        begin, *stride, end = (
            [read("bounds", int, i) for i in bounds] if bool in map(type, bounds) else bounds
        )
        if not 0 <= begin <= end:
            raise ArgumentError("an interval cannot run from {begin} to {end}", begin=begin, end=end)
        return INDArrayIndex(slice(begin, end + 1 if inclusive else end, *stride))

    @staticmethod
    @checked
    def indices(*positions: Ints) -> INDArrayIndex:
        """Chosen positions, in any order. `get` then gives a copy."""
        return INDArrayIndex(tuple(listed(positions)))

    @staticmethod
    def newAxis() -> INDArrayIndex:
        """A new dimension of size 1."""
        return INDArrayIndex(None)

    @staticmethod
    @checked
    def indexesFor(*positions: Ints) -> list[INDArrayIndex]:
        """A `point` for each position."""
        return [INDArrayIndex(position) for position in listed(positions)]

    @staticmethod
    @checked
    def createCoveringShape(shape: Sequence[int]) -> list[INDArrayIndex]:
        """An `interval` from 0 up to each size."""
        return [NDArrayIndex.interval(0, size) for size in shape]

    @staticmethod
    @checked
    def allFor(array: "INDArray") -> list[INDArrayIndex]:
        """An `all` for each of an array's dimensions."""
        return [NDArrayIndex.all()] * rank_of(array)

    @staticmethod
    @checked
    def nTimes(index: INDArrayIndex, n: int) -> list[INDArrayIndex]:
        """One index, repeated."""
        return [index] * n


def java_key(x: T, indexes: Any) -> tuple[T, tuple[Any, ...]]:
    """`x` or a view of it, and the core's key in that, for `INDArrayIndex` varargs."""
    items, shape, dim, lists = [], shape_of(x), 0, 0
    for index in listed(indexes):
        items.append(item := index._item)
        lists += type(item) is tuple
        if type(item) is slice and dim < len(shape) and (item.stop or 0) > shape[dim]:
            raise out_of_bounds(item.stop - 1, dim, shape[dim])  # unlike a slice, an interval must fit
        dim += item is not None
    if lists < 2:
        return x, tuple(
            [index_list(Tensor, [*i]) if type(i) is tuple else i for i in items] if lists else items
        )
    # Each `indices` picks in its own dimension, so they are crossed and not paired.
    view = ops.index(x, tuple([slice(None) if type(item) is tuple else item for item in items]))
    kept = [item for item in items if type(item) is not int]
    picks = [[*item] if type(item) is tuple else [*range(size)] for item, size in zip(kept, shape_of(view))]
    shapes = [(len(each), *[1] * (len(picks) - dim - 1)) for dim, each in enumerate(picks)]
    return view, tuple([ops.reshape(index_list(Tensor, each), shape) for each, shape in zip(picks, shapes)])


def array_key(x: Tensor, indices: Tensor) -> tuple[Any, ...]:
    """The core's key for an array with a row of coordinates for each dimension, or else of slices."""
    positions = ops.cast(indices, dtypes.int64)
    if rank_of(positions) == 2 and shape_of(positions)[0] == rank_of(x):
        return tuple(ops.unbind(positions))
    if rank_of(positions) > 2 or (rank_of(positions) == 2 and 1 not in shape_of(positions)):
        raise ShapeError(
            "expected a vector of indices or {rank} rows of them, but the shape is {shape}",
            rank=rank_of(x),
            shape=shape_of(indices),
        )
    return (ops.flatten(positions),)


def python_key(x: Tensor, key: Any) -> Any:
    """The core's key for what stands between square brackets."""
    return tuple([_python_item(x, item) for item in key]) if isinstance(key, tuple) else _python_item(x, key)


def _python_item(x: Tensor, item: Any) -> Any:
    if isinstance(item, Tensor):
        return item if type(item) is x._dialect else read("an index", x._dialect, item)
    return index_list(Tensor, item) if isinstance(item, (list, np.ndarray)) else item


def coordinates(position: int, shape: Sequence[int]) -> tuple[int, ...]:
    """One index in each dimension, for a row-major position, which may count from the end."""
    count, found = math.prod(shape), ()
    if not -count <= position < count:
        raise out_of_bounds(position, 0, count)
    for size in reversed(shape):
        position, rest = divmod(position, size)
        found = (rest, *found)
    return found


def number_at(x: Tensor, index: tuple[Any, ...]) -> Any:
    """The value of `element`. NumPy reads the commonest indexes as ND4J does, and needs no view."""
    try:
        if index and x._array.ndim:
            return ops.item(x, index)
    except (IndexError, OverflowError, TypeError, ValueError):
        pass
    return ops.item(element(x, index))


def element(x: T, index: Any) -> T:
    """The 0-d view for one index in each dimension, or for a single row-major position."""
    index, shape = listed(index), shape_of(x)
    if len(index) == 1 != len(shape):
        index = coordinates(index[0], shape)
    elif len(index) != len(shape):
        if len(shape) > 1 or len(index) != 2 or index[0]:  # a vector of rank 1 is also row 0 of a matrix
            raise DimensionError(
                "expected one position or {rank} indexes, but got {given}", rank=len(shape), given=len(index)
            )
        return element(x, index[1:])
    return ops.index(x, tuple(index))
