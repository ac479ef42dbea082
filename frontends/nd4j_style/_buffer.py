"""`DataBuffer`: the memory under an array."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ...core import dtypes, ops
from ...core.storage import span
from ...core.tensor import array_of, count_of, dtype_of, shape_of, strides_of
from ._data_type import DataType, own_type
from ._dialect import checked

if TYPE_CHECKING:
    from ._array import INDArray


class DataBuffer:
    """An array's memory as it lies, from its first element to its last. `INDArray.data` gives it."""

    @checked
    def __init__(self, array: INDArray) -> None:
        count = span(shape_of(array), strides_of(array))
        self._flat = ops.as_strided(array, (count,), (1,))

    def length(self) -> int:
        """How many elements there are."""
        return count_of(self._flat)

    def dataType(self) -> DataType:
        """The element type."""
        return own_type(dtype_of(self._flat))

    def getElementSize(self) -> int:
        """How many bytes an element takes."""
        return dtype_of(self._flat).itemsize

    def dup(self) -> DataBuffer:
        """A copy."""
        return DataBuffer(ops.clone(self._flat))

    def asDouble(self) -> list[float]:
        """The elements as a list."""
        return self._flat.toDoubleVector()

    def asFloat(self) -> list[float]:
        """`asDouble`, rounded to FLOAT."""
        return self._flat.toFloatVector()

    def asLong(self) -> list[int]:
        """`asDouble` as integers."""
        return self._flat.toLongVector()

    def asInt(self) -> list[int]:
        """`asLong`, as 32-bit integers."""
        return self._flat.toIntVector()

    def asBytes(self) -> bytes:
        """The elements, big-endian."""
        from ...core.formats.nd4j import big_endian

        return big_endian(array_of(self._flat))

    @checked
    def getDouble(self, index: int) -> float:
        """One element."""
        return float(ops.item(ops.select(self._flat, 0, index)))

    @checked
    def getFloat(self, index: int) -> float:
        """`getDouble`, rounded to FLOAT."""
        return ops.item(ops.cast(ops.select(self._flat, 0, index), dtypes.float32))

    @checked
    def getLong(self, index: int) -> int:
        """`getDouble` as an integer."""
        return ops.item(ops.cast(ops.select(self._flat, 0, index), dtypes.int64))

    @checked
    def getInt(self, index: int) -> int:
        """`getLong`, as a 32-bit integer."""
        return ops.item(ops.cast(ops.select(self._flat, 0, index), dtypes.int32))

    @checked
    def put(self, index: int, value: float) -> None:
        """Set one element, in every array that has it."""
        ops.fill(ops.select(self._flat, 0, index), value)

    def __repr__(self) -> str:
        return f"[{','.join(map(str, ops.to_list(self._flat)))}]"
