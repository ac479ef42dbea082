"""The element types that this dialect has."""

import functools
from enum import Enum

from ...core import dtypes
from ...core.dtypes import DType
from ...core.errors import DTypeError
from ...core.tensor import T, dtype_of


class DataType(Enum):
    """An element type. The default is FLOAT. Several have two names, as in ND4J."""

    HALF = "float16"
    BFLOAT16 = "bfloat16"
    FLOAT = "float32"
    DOUBLE = "float64"
    INT32 = "int32"
    INT64 = "int64"
    BOOL = "bool"
    BYTE = "int8"
    SHORT = "int16"
    UBYTE = "uint8"
    UINT16 = "uint16"
    UINT32 = "uint32"
    UINT64 = "uint64"

    FLOAT16 = HALF
    INT = INT32
    LONG = INT64
    INT8 = BYTE
    INT16 = SHORT
    UINT8 = UBYTE

    @staticmethod
    def values() -> list["DataType"]:
        """Every type."""
        return list(DataType)

    def isFPType(self) -> bool:
        """Whether this is a floating type."""
        return "float" in self.value

    def isIntType(self) -> bool:
        """Whether this is an integer type."""
        return "int" in self.value

    def isNumerical(self) -> bool:
        """Whether this is any type but BOOL."""
        return self is not DataType.BOOL

    def isSigned(self) -> bool:
        """Whether this type has negative numbers."""
        return self.value.startswith(("int", "float", "bfloat"))

    def width(self) -> int:
        """How many bytes an element takes."""
        return core_dtype(self).itemsize

    def toString(self) -> str:
        """The name."""
        return self.name

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


_NAMES = {member.value: member.name for member in DataType}


class _Defaults:
    """The types of what is made without one: `floating` for random arrays and text, `dtype` for the rest."""

    def __init__(self) -> None:
        self.dtype = self.floating = dtypes.float32


defaults = _Defaults()


def name_of(dtype: DType) -> str:
    """A dtype's name in this dialect, or else the core's."""
    return _NAMES.get(dtype.name, dtype.name)


def core_dtype(data_type: DataType | None) -> DType:
    """The core's dtype, or the default for None."""
    return defaults.dtype if data_type is None else dtypes.named(data_type._value_)


@functools.cache
def own_type(dtype: DType) -> DataType:
    """The reverse of `core_dtype`."""
    return DataType(dtype.name)


def supported(x: T) -> T:
    """`x`, unless this dialect lacks its dtype."""
    if dtypes.is_complex(dtype_of(x)):
        raise DTypeError(
            "there is no DataType for {dtype}; cast to one of {known} first",
            dtype=dtype_of(x),
            known=", ".join(_NAMES.values()),
        )
    return x
