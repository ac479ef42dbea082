"""Getting and setting parts of an array: rows, slices, subtensors and what indexes pick."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self, overload

from ....core import nd4j, ops
from ....core.checks import out_of_bounds
from ....core.errors import ShapeError
from ....core.tensor import T, Tensor, count_of, rank_of, shape_of
from .._dialect import Ints, Methods, checked, listed, overloaded
from .._families import as_matrix, as_vector, binary, dimensions_in, long_sizes, with_vector
from .._indexing import INDArrayIndex, array_key, coordinates, element, java_key, python_key

if TYPE_CHECKING:
    from .._array import INDArray


def written(x: T, key: Any, value: Any) -> T:
    """Write a number, or an array that broadcasts or differs only in sizes of 1. Returns `x`."""
    try:
        return ops.assign(x, key, value)
    except ShapeError:
        part = ops.index(x, key)
        if not isinstance(value, Tensor) or long_sizes(value) != long_sizes(part):
            raise
    return ops.assign(x, key, ops.reshape(value, shape_of(part)))


def _assign(x: T, value: Any) -> T:
    if not isinstance(value, Tensor):
        return ops.fill(x, value)
    return ops.copy(x, value) if value._array.shape == x._array.shape else written(x, ..., value)


def _lines(x: T, dim: int, indexes: Sequence[Ints]) -> T:
    positions = python_key(x, [*listed(indexes)])
    return ops.index(as_matrix(x), (slice(None), positions) if dim else positions)


def _put_line(x: T, dim: int, index: int, vector: Tensor) -> T:
    line = ops.select(as_matrix(x), dim, index)
    ops.copy(line, vector if shape_of(vector) == shape_of(line) else as_vector(vector, count_of(line)))
    return x


def subtensors(x: T, dimensions: Any) -> tuple[T, Sequence[int]]:
    """A view whose last dimensions are these, and the sizes of those before them."""
    moved, leading = nd4j.spanning_last(x, dimensions_in(dimensions) or range(rank_of(x)))
    return moved, shape_of(moved)[:leading]


class Parts(Methods):
    """The methods that pick parts of an array."""

    __slots__ = ()

    @checked
    def slice(self, index: int, dimension: int = 0) -> Self:
        """The view at one position of a dimension, without that dimension."""
        return ops.select(self, dimension, index)

    @checked
    def getRow(self, row: int, keepDim: bool = False) -> Self:
        """A view of one row of a matrix: of rank 1, or with `keepDim` of rank 2."""
        line = ops.select(as_matrix(self), 0, row)
        return ops.unsqueeze(line, 0) if keepDim else line

    @checked
    def getColumn(self, column: int, keepDim: bool = False) -> Self:
        """A view of one column of a matrix: of rank 1, or with `keepDim` of rank 2."""
        line = ops.select(as_matrix(self), 1, column)
        return ops.unsqueeze(line, 1) if keepDim else line

    @checked
    def getRows(self, *rows: Ints) -> Self:
        """A copy of some rows of a matrix."""
        return _lines(self, 0, rows)

    @checked
    def getColumns(self, *columns: Ints) -> Self:
        """A copy of some columns of a matrix."""
        return _lines(self, 1, columns)

    @checked
    def tensorsAlongDimension(self, *dimensions: Ints) -> int:
        """How many subtensors span these dimensions."""
        return math.prod(subtensors(self, dimensions)[1])

    @checked
    def tensorAlongDimension(self, index: int, *dimensions: Ints) -> Self:
        """A view of one subtensor that spans these dimensions. They are counted in row-major order."""
        moved, sizes = subtensors(self, dimensions)
        if index < 0:
            raise out_of_bounds(index, 0, math.prod(sizes))
        return ops.index(moved, (*coordinates(index, sizes), ...))

    @checked
    def vectorsAlongDimension(self, dimension: int) -> int:
        """`tensorsAlongDimension`, for one dimension."""
        return self.tensorsAlongDimension(dimension)

    @checked
    def vectorAlongDimension(self, index: int, dimension: int) -> Self:
        """`tensorAlongDimension`, for one dimension."""
        return self.tensorAlongDimension(index, dimension)

    @overload
    def get(self, *indexes: INDArrayIndex | Sequence[INDArrayIndex]) -> Self:
        return ops.index(*java_key(self, indexes))

    @overload
    def get(self, indices: INDArray, /) -> Self:
        return ops.index(self, array_key(self, indices))

    @overloaded
    def get(self, *arguments: Any, **options: Any) -> Any:
        """The part that indexes from `NDArrayIndex` pick: a view, unless one of them is `indices`.

        An array of indices has a row of coordinates for each dimension, or else is a vector of slices.
        """

    @overload
    def put(self, indexes: INDArrayIndex | Sequence[INDArrayIndex], value: float | INDArray) -> Self:
        written(*java_key(self, [indexes]), value)
        return self

    @overload
    def put(self, indices: INDArray, value: float | INDArray, /) -> Self:
        return written(self, array_key(self, indices), value)

    @overload
    def put(self, index: Ints, value: float | INDArray, /) -> Self:
        _assign(element(self, [index]), value)
        return self

    @overload
    def put(self, row: int, column: int, value: float | INDArray, /) -> Self:
        _assign(element(self, (row, column)), value)
        return self

    @overloaded
    def put(self, *arguments: Any, **options: Any) -> Any:
        """`assign` to the part that `get` picks, or to one element. Returns this array."""

    @checked
    def putRow(self, row: int, vector: INDArray) -> Self:
        """Overwrite one row of a matrix. Returns this array."""
        return _put_line(self, 0, row, vector)

    @checked
    def putColumn(self, column: int, vector: INDArray) -> Self:
        """Overwrite one column of a matrix. Returns this array."""
        return _put_line(self, 1, column, vector)

    @checked
    def putSlice(self, index: int, value: INDArray) -> Self:
        """Overwrite one slice along dimension 0. Returns this array."""
        return written(self, index, value)

    assign = binary(_assign, "Overwrite with a number or an array that broadcasts. Returns this array.")
    putiRowVector = with_vector(ops.copy, 1, "Overwrite each row with a vector. Returns this array.")
    putiColumnVector = with_vector(ops.copy, 0, "Overwrite each column with a vector. Returns this array.")
