"""What an array says of its shape, type and layout."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, overload

from ....core import dtypes
from ....core.checks import wrap_dim
from ....core.tensor import count_of, dtype_of, offset_of, rank_of, shape_of, storage_of, strides_of
from .._buffer import DataBuffer
from .._data_type import DataType, own_type
from .._dialect import Methods, Order, checked, overloaded
from .._families import as_matrix, is_vector
from .._order import order_of
from .._printing import formatted
from .._shape_attribute import also_as_attribute

if TYPE_CHECKING:
    from .._array import INDArray


class Description(Methods):
    """The methods that describe an array."""

    __slots__ = ()

    @also_as_attribute
    def shape(self) -> list[int]:
        """The size of each dimension."""
        return [*self._array.shape]

    def rank(self) -> int:
        """How many dimensions there are."""
        return self._array.ndim

    def length(self) -> int:
        """How many elements there are."""
        return self._array.size

    @checked
    def size(self, dimension: int) -> int:
        """The size of one dimension."""
        shape = self._array.shape
        return (
            shape[dimension]
            if 0 <= dimension < len(shape)
            else (shape or (1,))[wrap_dim(dimension, len(shape))]
        )

    def slices(self) -> int:
        """The size of dimension 0."""
        return self.size(0)

    @checked
    def rows(self) -> int:
        """How many rows a matrix has. A vector of rank 1 is one row."""
        return shape_of(as_matrix(self))[0]

    @checked
    def columns(self) -> int:
        """How many columns a matrix has."""
        return shape_of(as_matrix(self))[1]

    @overload
    def stride(self) -> list[int]:
        return [*strides_of(self)]

    @overload
    def stride(self, dimension: int) -> int:
        return (strides_of(self) or (1,))[wrap_dim(dimension, rank_of(self))]

    @overloaded
    def stride(self, *arguments: Any, **options: Any) -> Any:
        """The step of each dimension, or of one, in elements."""

    def ordering(self) -> Order:
        """'c' for row-major, or 'f' for column-major. Below rank 2 it is 'c'."""
        return order_of(self)

    def offset(self) -> int:
        """Where the first element lies in the memory that this array views."""
        return offset_of(self)

    def isView(self) -> bool:
        """Whether this is only part of the memory under it."""
        return 0 < count_of(self) < len(storage_of(self).buffer)

    def data(self) -> DataBuffer:
        """The memory under this array, from its first element to its last."""
        this: Any = self
        return DataBuffer(this)

    def dataType(self) -> DataType:
        """The element type."""
        return own_type(self._array.dtype)

    def isR(self) -> bool:
        """Whether the type is a floating one."""
        return dtypes.is_floating(dtype_of(self))

    def isZ(self) -> bool:
        """Whether the type is an integer one."""
        return dtype_of(self).kind in "iu"

    def isB(self) -> bool:
        """Whether the type is BOOL."""
        return dtype_of(self) == dtypes.bool_

    def isEmpty(self) -> bool:
        """Whether there are no elements."""
        return count_of(self) == 0

    def isScalar(self) -> bool:
        """Whether there is exactly one element."""
        return count_of(self) == 1

    def isVector(self) -> bool:
        """Whether the rank is 1, or is 2 with a dimension of size 1."""
        return is_vector(self)

    def isRowVector(self) -> bool:
        """Whether there are several elements, in rank 1 or in a matrix's one row."""
        return count_of(self) > 1 and shape_of(self)[:-1] in ((), (1,))

    def isColumnVector(self) -> bool:
        """Whether there are several elements, in a matrix's one column."""
        return count_of(self) > 1 and shape_of(self)[1:] == (1,)

    def isVectorOrScalar(self) -> bool:
        """`isVector` or `isScalar`."""
        return self.isVector() or self.isScalar()

    def isRowVectorOrScalar(self) -> bool:
        """`isRowVector` or `isScalar`."""
        return self.isRowVector() or self.isScalar()

    def isColumnVectorOrScalar(self) -> bool:
        """`isColumnVector` or `isScalar`."""
        return self.isColumnVector() or self.isScalar()

    def isMatrix(self) -> bool:
        """Whether the rank is 2."""
        return rank_of(self) == 2

    def isSquare(self) -> bool:
        """Whether this is a matrix with as many rows as columns."""
        return rank_of(self) == 2 and self.rows() == self.columns()

    @checked
    def equalShapes(self, other: INDArray) -> bool:
        """Whether two arrays have one shape."""
        return shape_of(self) == shape_of(other)

    def shapeInfoToString(self) -> str:
        """The rank, type, order, shape and strides, as one line."""
        shape, strides = [",".join(map(str, each)) for each in (shape_of(self), strides_of(self))]
        start = f"Rank: {rank_of(self)}, DataType: {self.dataType()}, Offset: {offset_of(self)}"
        return f"{start}, Order: {order_of(self)}, Shape: [{shape}],  Stride: [{strides}]"

    @checked
    def toString(
        self, maxElements: int = 1000, forceSummarize: bool = False, precision: int | None = None
    ) -> str:
        """The printed form, which `str` and `repr` also give. Beyond `maxElements`, only the ends show."""
        return formatted(self, 0 if forceSummarize else maxElements, precision)

    @checked
    def toStringFull(self) -> str:
        """The printed form with every element, and every digit that matters."""
        return formatted(self, count_of(self), -17)
