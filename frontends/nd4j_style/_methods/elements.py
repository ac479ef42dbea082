"""Reading and writing single elements, and turning arrays into lists."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from ....core import dtypes, ops
from ....core.dtypes import DType
from ....core.errors import ArgumentError
from ....core.tensor import dtype_of
from .._dialect import Ints, Methods, checked, read
from .._families import Method, check_matrix
from .._indexing import element, number_at

if TYPE_CHECKING:
    from .._array import INDArray


def _as_list(x: INDArray, dtype: DType) -> list[Any]:
    """Python's numbers are as wide as DOUBLE and LONG, so there is no need to widen an array first."""
    own = x._array.dtype
    return ops.to_list(x if own.kind == dtype.kind and own.itemsize <= dtype.itemsize else ops.cast(x, dtype))


def _to_vector(dtype: DType, doc: str) -> Method[Callable[[], list[Any]]]:
    def method(self: INDArray) -> list[float]:
        return _as_list(self if self._array.ndim == 1 else ops.flatten(self), dtype)

    method.__annotations__["return"] = "list[float]" if dtypes.is_floating(dtype) else "list[int]"
    return Method(method, doc)


def _to_matrix(dtype: DType, doc: str) -> Method[Callable[[], list[list[Any]]]]:
    def method(self: INDArray) -> list[list[float]]:
        check_matrix(self)
        return _as_list(self, dtype)

    method.__annotations__["return"] = "list[list[float]]" if dtypes.is_floating(dtype) else "list[list[int]]"
    return Method(method, doc)


class Elements(Methods):
    """The methods that deal with Python's numbers."""

    __slots__ = ()

    @checked
    def getDouble(self, *index: Ints) -> float:
        """One element. A single index is a row-major position."""
        return float(number_at(self, index))

    @checked
    def getFloat(self, *index: Ints) -> float:
        """`getDouble`, rounded to FLOAT."""
        return ops.item(ops.cast(element(self, index), dtypes.float32))

    @checked
    def getLong(self, *index: Ints) -> int:
        """`getDouble` as an integer, with any fraction cut off."""
        return ops.item(ops.cast(element(self, index), dtypes.int64))

    @checked
    def getInt(self, *index: Ints) -> int:
        """`getLong`, as a 32-bit integer."""
        return ops.item(ops.cast(element(self, index), dtypes.int32))

    @checked
    def getNumber(self, *index: Ints) -> float:
        """`getDouble` for a floating array, and otherwise the exact integer."""
        value = number_at(self, index)
        return value if dtypes.is_floating(dtype_of(self)) else int(value)

    @checked
    def getScalar(self, *index: Ints) -> Self:
        """A view of rank 0 of the element that `getDouble` would read."""
        return element(self, index)

    @checked
    def element(self) -> float:
        """The value of an array with one element."""
        return float(ops.item(self))

    @checked
    def putScalar(self, *index_and_value: Ints | float) -> Self:
        """Set the element that `getDouble` would read to the last argument. Returns this array."""
        if not index_and_value:
            raise ArgumentError("expected an index and a value")
        index: Any = index_and_value[:-1]
        value: Any = index_and_value[-1]
        for each in index:
            if type(each) is not int:
                read("index", Ints, each)
        ops.fill(element(self, index), read("value", float, value) if type(value) is list else value)
        return self

    toDoubleVector = _to_vector(dtypes.float64, "All elements in row-major order, as a flat list.")
    toFloatVector = _to_vector(dtypes.float32, "`toDoubleVector`, rounded to FLOAT.")
    toLongVector = _to_vector(dtypes.int64, "`toDoubleVector` as integers.")
    toIntVector = _to_vector(dtypes.int32, "`toDoubleVector` as 32-bit integers.")
    toDoubleMatrix = _to_matrix(dtypes.float64, "A matrix as a list of rows.")
    toFloatMatrix = _to_matrix(dtypes.float32, "`toDoubleMatrix`, rounded to FLOAT.")
    toLongMatrix = _to_matrix(dtypes.int64, "`toDoubleMatrix` as integers.")
    toIntMatrix = _to_matrix(dtypes.int32, "`toDoubleMatrix` as 32-bit integers.")
