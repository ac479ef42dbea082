"""Joining, padding, sorting and otherwise rearranging arrays."""

from __future__ import annotations

import math
from collections.abc import Sequence
from enum import Enum
from typing import Any, TypeAlias, overload

from ....core import dtypes, nd4j, ops
from ....core.checks import wrap_dim
from ....core.errors import ArgumentError, ShapeError
from ....core.tensor import dtype_of, rank_of, shape_of
from .._array import INDArray
from .._data_type import defaults
from .._dialect import Ints, Order, checked, listed, overloaded
from .._families import check_matrix, is_vector, long_sizes, stored
from .._methods.parts import subtensors, written
from .._order import laid_out

Arrays: TypeAlias = INDArray | Sequence[INDArray]
"""Java's `INDArray...`: separate arrays, or one list of them."""


class Pad:
    """The home of `Pad.Mode`."""

    class Mode(Enum):
        """What `Nd4j.pad` fills margins with: a value, a mirror image, or one that repeats the edge."""

        CONSTANT = 0
        REFLECT = 1
        SYMMETRIC = 2


def _padded(x: INDArray, widths: Any, mode: Pad.Mode = Pad.Mode.CONSTANT, value: float = 0) -> INDArray:
    from ....core.nn.padding import pad

    widths = ops.to_list(ops.cast(widths, dtypes.int64)) if isinstance(widths, INDArray) else widths
    is_list = isinstance(widths, list | tuple)
    pairs = [widths] * rank_of(x) if not is_list or not widths or type(widths[0]) is int else widths
    if (
        not is_list
        or len(pairs) != rank_of(x)
        or any(len(pair) != 2 or type(pair[0]) is list for pair in pairs)
    ):
        raise ArgumentError("expected a width before and one after: for each dimension, or once for all")
    if any(min(pair) < 0 for pair in pairs):
        raise ArgumentError("a width cannot be negative")
    if mode is Pad.Mode.CONSTANT:
        return pad(x, [width for pair in reversed(pairs) for width in pair], "constant", value)
    return nd4j.mirror_padded(x, pairs, repeats_edge=mode is Pad.Mode.SYMMETRIC)


def _extended(x: INDArray, widths: list[int], value: float, axis: int) -> INDArray:
    axis = wrap_dim(axis, rank_of(x))
    return _padded(x, [widths if dim == axis else [0, 0] for dim in range(rank_of(x))], value=value)


def _sorted_lines(x: INDArray, dim: int, by: int, ascending: bool) -> INDArray:
    check_matrix(x)
    return ops.index_select(x, dim, ops.argsort(ops.select(x, 1 - dim, by), 0, not ascending))


def _pulled(source: INDArray, dimension: int, indexes: Any) -> INDArray:
    if rank_of(source) == 1 and dimension == 0:
        return ops.select(source.getColumns(indexes), 0, 0)
    check_matrix(source)
    return source.getRows(indexes) if wrap_dim(dimension, 2) else source.getColumns(indexes)


class Arranging:
    """The functions that move elements."""

    @staticmethod
    @checked
    def concat(dimension: int, *arrays: Arrays) -> INDArray:
        """Arrays joined along a dimension. Those of rank 0 count as vectors."""
        parts = listed(arrays)
        for x in parts:
            if not x._array.ndim:
                return ops.cat([ops.atleast_1d(x) for x in parts], dimension)
        return ops.cat(parts, dimension)

    @staticmethod
    @checked
    def stack(axis: int, *arrays: Arrays) -> INDArray:
        """Arrays of one shape, joined along a new dimension."""
        return ops.stack(listed(arrays), axis)

    @staticmethod
    @checked
    def pile(*arrays: Arrays) -> INDArray:
        """`stack` along dimension 0."""
        return ops.stack(listed(arrays))

    @staticmethod
    @checked
    def vstack(*arrays: Arrays) -> INDArray:
        """Arrays one below another. Each of rank 1 is a row."""
        return ops.vstack(listed(arrays))

    @staticmethod
    @checked
    def hstack(*arrays: Arrays) -> INDArray:
        """Arrays side by side. Those of rank 1 are joined end to end."""
        return ops.hstack(listed(arrays))

    @staticmethod
    @overload
    def toFlattened(*arrays: Arrays) -> INDArray:
        return ops.cat([ops.flatten(x) for x in listed(arrays)])

    @staticmethod
    @overload
    def toFlattened(order: Order, /, *arrays: Arrays) -> INDArray:
        return ops.cat([x.ravel(order) for x in listed(arrays)])

    @staticmethod
    @overloaded
    def toFlattened(*arguments: Any, **options: Any) -> Any:
        """One new vector with the elements of each array in turn, counted in an order."""

    @staticmethod
    @checked
    def tear(x: INDArray, *dimensions: Ints) -> list[INDArray]:
        """A copy of each subtensor that spans these dimensions."""
        moved, sizes = subtensors(x, dimensions)
        parts = ops.reshape(moved, (math.prod(sizes), *shape_of(moved)[len(sizes) :]))
        return [ops.clone(part) for part in ops.unbind(parts)]

    @staticmethod
    @checked
    def tile(x: INDArray, *repeats: Ints) -> INDArray:
        """An array laid side by side so many times along each dimension."""
        return ops.tile(x, listed(repeats))

    @staticmethod
    @checked
    def repeat(x: INDArray, num: int) -> INDArray:
        """`num` copies along a new first dimension. A column counts as a vector of rank 1."""
        part = ops.flatten(x) if x.isColumnVector() else x
        return ops.repeat(part, (num, *[1] * rank_of(part)))

    @staticmethod
    @overload
    def pad(x: INDArray, before: int, after: int, /) -> INDArray:
        return _padded(x, [before, after])

    @staticmethod
    @overload
    def pad(
        x: INDArray,
        padWidth: Sequence[int] | Sequence[Sequence[int]] | INDArray,
        padMode: Pad.Mode = Pad.Mode.CONSTANT,
        padValue: float = 0,
    ) -> INDArray:
        return _padded(x, padWidth, padMode, padValue)

    @staticmethod
    @overloaded
    def pad(*arguments: Any, **options: Any) -> Any:
        """An array with margins: a width before and one after, for each dimension or once for all."""

    @staticmethod
    @checked
    def append(x: INDArray, padAmount: int, value: float, axis: int) -> INDArray:
        """An array with a margin after one dimension."""
        return _extended(x, [0, padAmount], value, axis)

    @staticmethod
    @checked
    def prepend(x: INDArray, padAmount: int, value: float, axis: int) -> INDArray:
        """An array with a margin before one dimension."""
        return _extended(x, [padAmount, 0], value, axis)

    @staticmethod
    @checked
    def expandDims(x: INDArray, dimension: int) -> INDArray:
        """A view with a new dimension of size 1."""
        return ops.unsqueeze(x, dimension)

    @staticmethod
    @checked
    def squeeze(x: INDArray, dimension: int) -> INDArray:
        """A view without one dimension, which must have size 1."""
        if x.size(dimension) != 1:
            raise ShapeError("dimension {dim} of shape {shape} is not 1", dim=dimension, shape=shape_of(x))
        return ops.squeeze(x, (dimension,))

    @staticmethod
    @checked
    def stripOnes(x: INDArray) -> INDArray:
        """A view without the dimensions of size 1. A vector stays as it is."""
        return x if is_vector(x) else ops.reshape(x, long_sizes(x))

    @staticmethod
    @checked
    def rollAxis(x: INDArray, axis: int, start: int = 0) -> INDArray:
        """A view with one dimension moved to just before `start`."""
        axis, start = (
            wrap_dim(axis, rank_of(x)),
            start if start == rank_of(x) else wrap_dim(start, rank_of(x)),
        )
        return ops.movedim(x, (axis,), (start - (axis < start),))

    @staticmethod
    @checked
    def reverse(x: INDArray) -> INDArray:
        """Reverse every dimension, in place. Returns `x`."""
        return ops.copy(x, ops.flip(x, range(rank_of(x))))

    @staticmethod
    @checked
    def copy(source: INDArray, target: INDArray) -> None:
        """Overwrite `target` with `source`."""
        written(target, ..., source)

    @staticmethod
    @overload
    def pullRows(source: INDArray, sourceDimension: int, *indexes: Ints) -> INDArray:
        return _pulled(source, sourceDimension, listed(indexes))

    @staticmethod
    @overload
    def pullRows(source: INDArray, sourceDimension: int, indexes: Sequence[int], order: Order, /) -> INDArray:
        return laid_out(_pulled(source, sourceDimension, indexes), order)

    @staticmethod
    @overload
    def pullRows(source: INDArray, result: INDArray, sourceDimension: int, /, *indexes: Ints) -> INDArray:
        return stored(result, _pulled(source, sourceDimension, listed(indexes)))

    @staticmethod
    @overloaded
    def pullRows(*arguments: Any, **options: Any) -> Any:
        """A copy of some vectors along a dimension of a matrix: rows for 1, and columns for 0."""

    @staticmethod
    @overload
    def sort(x: INDArray, ascending: bool) -> INDArray:
        return ops.copy(x, ops.reshape(ops.sort(ops.flatten(x), 0, not ascending)[0], shape_of(x)))

    @staticmethod
    @overload
    def sort(x: INDArray, dimension: int, ascending: bool) -> INDArray:
        return ops.copy(x, ops.sort(x, dimension, not ascending)[0])

    @staticmethod
    @overloaded
    def sort(*arguments: Any, **options: Any) -> Any:
        """Sort in place: all elements in row-major order, or along a dimension. Returns `x`."""

    @staticmethod
    @checked
    def sortWithIndices(x: INDArray, dimension: int, ascending: bool) -> list[INDArray]:
        """`sort`, in place. Returns where each element came from, in the default type, and then `x`."""
        values, positions = ops.sort(x, dimension, not ascending)
        return [ops.cast(positions, defaults.dtype), ops.copy(x, values)]

    @staticmethod
    @checked
    def sortRows(x: INDArray, column: int, ascending: bool) -> INDArray:
        """A copy of a matrix with its rows in the order of one column."""
        return _sorted_lines(x, 0, column, ascending)

    @staticmethod
    @checked
    def sortColumns(x: INDArray, row: int, ascending: bool) -> INDArray:
        """A copy of a matrix with its columns in the order of one row."""
        return _sorted_lines(x, 1, row, ascending)

    @staticmethod
    @checked
    def where(condition: INDArray, x: INDArray | None = None, y: INDArray | None = None) -> list[INDArray]:
        """One array, with `x` where a mask holds and `y` elsewhere; without those, the mask's coordinates."""
        if x is None and y is None:
            return [ops.clone(each) for each in ops.unbind(ops.nonzero(condition), 1)]
        if x is None or y is None:
            raise ArgumentError("give both x and y, or neither")
        return [ops.where(ops.cast(condition, dtypes.bool_), x, ops.cast(y, dtype_of(x)))]
