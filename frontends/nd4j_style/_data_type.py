"""The element types that this dialect has."""

from enum import Enum

from ...core import dtypes
from ...core.dtypes import DType
from ...core.errors import DTypeError
from ...core.tensor import T, dtype_of


class DataType(Enum):
    """An element type. The default is FLOAT."""

    HALF = "float16"
    BFLOAT16 = "bfloat16"
    FLOAT = "float32"
    DOUBLE = "float64"
    INT32 = "int32"
    INT64 = "int64"
    BOOL = "bool"

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__


_NAMES = {member.value: member.name for member in DataType}


def name_of(dtype: DType) -> str:
    """A dtype's name in this dialect, or else the core's."""
    return _NAMES.get(dtype.name, dtype.name)


def core_dtype(data_type: DataType) -> DType:
    """The core's dtype."""
    return dtypes.named(data_type.value)


def supported(x: T) -> T:
    """`x`, unless this dialect lacks its dtype."""
    if dtype_of(x).name not in _NAMES:
        raise DTypeError(
            "there is no DataType for {dtype}; cast to one of {known} first",
            dtype=dtype_of(x),
            known=", ".join(_NAMES.values()),
        )
    return x
