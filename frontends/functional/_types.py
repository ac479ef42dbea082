"""The small algebraic types that arguments are made of. Constructors without fields are constants."""

import enum
import functools
from dataclasses import dataclass
from typing import TypeAlias

from ...core import dtypes
from ...core.errors import DTypeError
from ._dialect import Record, typed

__all__ = [
    "BFloat16", "Bool", "Ceil", "CeilMode", "ComplexDouble", "ComplexFloat", "DType", "Diag", "Dim", "Double",
    "Float", "Floor", "Half", "Int8", "Int16", "Int32", "Int64", "KeepDim", "KeepMode", "Lower", "ReduceMean",
    "ReduceNone", "ReduceSum", "Reduction", "RemoveDim", "Tri", "UInt8", "Upper", "byteLength", "isComplex",
    "isIntegral",
]  # fmt: skip


class Constructors(enum.Enum):
    """A type whose constructors have no fields, and show as their bare names."""

    def __repr__(self) -> str:
        return self.name

    __str__ = __repr__
    __hash__ = object.__hash__  # an enum's own is written in Python, as its `value` is


class DType(Constructors):
    """An element type."""

    Bool = "bool"
    UInt8 = "uint8"
    Int8 = "int8"
    Int16 = "int16"
    Int32 = "int32"
    Int64 = "int64"
    Half = "float16"
    BFloat16 = "bfloat16"
    Float = "float32"
    Double = "float64"
    ComplexFloat = "complex64"
    ComplexDouble = "complex128"


Bool, UInt8, Int8, Int16 = DType.Bool, DType.UInt8, DType.Int8, DType.Int16
Int32, Int64, Half, BFloat16 = DType.Int32, DType.Int64, DType.Half, DType.BFloat16
Float, Double, ComplexFloat, ComplexDouble = (
    DType.Float,
    DType.Double,
    DType.ComplexFloat,
    DType.ComplexDouble,
)


@functools.cache
def core_dtype(dtype: DType) -> dtypes.DType:
    """The core's dtype for one of the dialect's."""
    return dtypes.named(dtype.value)


@functools.cache
def own_dtype(dtype: dtypes.DType) -> DType:
    """The dialect's dtype for one of the core's."""
    if dtype in dtypes.WIDE_UNSIGNED:
        raise DTypeError("there is no DType for {dtype}; `toType` converts such a tensor", dtype=dtype)
    return DType(dtype.name)


def dtype_name(dtype: dtypes.DType) -> str:
    """The dialect's name for a dtype. A file may hold one that it lacks, which keeps the core's."""
    return dtype.name if dtype in dtypes.WIDE_UNSIGNED else own_dtype(dtype).name


@typed
def isIntegral(dtype: DType) -> bool:
    """Whether the dtype is `Bool` or an integer type."""
    return not dtypes.is_inexact(core_dtype(dtype))


@typed
def isComplex(dtype: DType) -> bool:
    """Whether the dtype is `ComplexFloat` or `ComplexDouble`."""
    return dtypes.is_complex(core_dtype(dtype))


@typed
def byteLength(dtype: DType) -> int:
    """The size of one element, in bytes."""
    return core_dtype(dtype).itemsize


Pair: TypeAlias = tuple[int, int]
Triple: TypeAlias = tuple[int, int, int]


class _OfOneInt(Record):
    """One is made for most calls, so a plain int passes without the general check."""

    value: int

    def __post_init__(self) -> None:
        if type(self.value) is not int:
            super().__post_init__()


@dataclass(frozen=True)
class Dim(_OfOneInt):
    """A dimension, counted from 0, or from the end if negative."""

    value: int


@dataclass(frozen=True)
class Diag(_OfOneInt):
    """A diagonal: 0 is the main one, and positive ones lie above it."""

    value: int


class KeepMode(Constructors):
    """Whether a reduced dimension stays, with size 1."""

    KeepDim = True
    RemoveDim = False


KeepDim, RemoveDim = KeepMode.KeepDim, KeepMode.RemoveDim


class Tri(Constructors):
    """One triangle of a matrix."""

    Upper = True
    Lower = False


Upper, Lower = Tri.Upper, Tri.Lower


class CeilMode(Constructors):
    """How a pooled size is rounded."""

    Ceil = True
    Floor = False


Ceil, Floor = CeilMode.Ceil, CeilMode.Floor


class Reduction(Constructors):
    """How the losses of single elements are combined."""

    ReduceNone = "none"
    ReduceMean = "mean"
    ReduceSum = "sum"


ReduceNone, ReduceMean, ReduceSum = Reduction.ReduceNone, Reduction.ReduceMean, Reduction.ReduceSum
