"""`NDArrayIndex`, and turning indexes into the core's keys."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core import ops
from ...core.checks import out_of_bounds
from ...core.errors import ArgumentError, DimensionError
from ...core.ops.exchange import index_list
from ...core.tensor import T, Tensor, count_of, rank_of, shape_of
from ._dialect import Ints, checked, listed, read


@dataclass(frozen=True)
class INDArrayIndex:
    """What to take from one dimension. `NDArrayIndex` makes these."""

    _item: int | slice | tuple[int, ...] | None


class NDArrayIndex:
    """The indexes that `INDArray.get` and `put` take, one for each dimension. They count from 0."""

    @staticmethod
    def all() -> INDArrayIndex:
        """The whole dimension."""
        return INDArrayIndex(slice(None))

    @staticmethod
    @checked
    def point(index: int) -> INDArrayIndex:
        """One position. The dimension is dropped."""
        return INDArrayIndex(index)

    @staticmethod
    @checked
    def interval(*bounds: int | bool, inclusive: bool = False) -> INDArrayIndex:
        """`(begin, end)` or `(begin, stride, end)`. As in Java, a last bool is `inclusive`."""
        if bounds and isinstance(bounds[-1], bool):
            bounds, inclusive = bounds[:-1], bool(bounds[-1])
        if len(bounds) not in (2, 3):
            raise ArgumentError("expected (begin, end) or (begin, stride, end)")
        begin, *stride, end = [read("bounds", int, each) for each in bounds]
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


def java_key(x: Tensor, indexes: Any) -> tuple[Any, ...]:
    """The core's key for `INDArrayIndex` varargs. Unlike a slice, an interval must fit."""
    items = [index._item for index in listed(indexes)]
    for dim, (item, size) in enumerate(zip([item for item in items if item is not None], shape_of(x))):
        if isinstance(item, slice) and item.stop is not None and item.stop > size:
            raise out_of_bounds(item.stop - 1, dim, size)
    if sum(isinstance(item, tuple) for item in items) > 1:
        raise ArgumentError("only one dimension at a time can take `indices`")
    return tuple(index_list(Tensor, list(item)) if isinstance(item, tuple) else item for item in items)


def python_key(x: Tensor, key: Any) -> tuple[Any, ...]:
    """The core's key for what stands between square brackets."""
    return tuple(_python_item(x, item) for item in (key if isinstance(key, tuple) else (key,)))


def _python_item(x: Tensor, item: Any) -> Any:
    if isinstance(item, Tensor):
        return read("an index", x._dialect, item)
    return index_list(Tensor, item) if isinstance(item, list | np.ndarray) else item


def element(x: T, index: Any) -> T:
    """The 0-d view for one index in each dimension, or for a single row-major position."""
    index, count = listed(index), count_of(x)
    if len(index) == 1 and rank_of(x) != 1:
        if not -count <= index[0] < count:
            raise out_of_bounds(index[0], 0, count)
        index = np.unravel_index(index[0] % count, shape_of(x))
    elif len(index) != rank_of(x):
        raise DimensionError(
            "expected one position or {rank} indexes, but got {given}", rank=rank_of(x), given=len(index)
        )
    return ops.index(x, tuple(index))
