"""The small values that gotch's functions take: dtypes, devices, scalars and optional arguments."""

import enum
import functools
import sys
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias, TypeVar

from ...core import dtypes
from ...core.errors import ArgumentError, DTypeError

_N = TypeVar("_N", int, float)


class DType(enum.Enum):
    """An element type."""

    Uint8 = dtypes.uint8
    Int8 = dtypes.int8
    Int16 = dtypes.int16
    Int = dtypes.int32
    Int64 = dtypes.int64
    Half = dtypes.float16
    Float = dtypes.float32
    Double = dtypes.float64
    Bool = dtypes.bool_
    ComplexFloat = dtypes.complex64
    ComplexDouble = dtypes.complex128
    BFloat16 = "bfloat16"  # by name, since its library imports slowly

    @functools.cached_property
    def _dtype(self) -> dtypes.DType:
        return dtypes.named(self.value) if isinstance(self.value, str) else self.value

    def CKind(self) -> int:
        """libtorch's number for the dtype."""
        return _KIND_NUMBERS[self]

    CInt = CKind

    def Size(self) -> int:
        """How many bytes one element takes."""
        return self._dtype.itemsize

    def String(self) -> str:
        """The dtype's name."""
        return self.name

    __str__ = __repr__ = String
    __hash__ = object.__hash__  # an enum's own is written in Python


_KIND_NUMBERS = {
    DType.Uint8: 0, DType.Int8: 1, DType.Int16: 2, DType.Int: 3, DType.Int64: 4, DType.Half: 5,
    DType.Float: 6, DType.Double: 7, DType.ComplexFloat: 9, DType.ComplexDouble: 10, DType.Bool: 11,
    DType.BFloat16: 15,
}  # fmt: skip
_DTYPES = {kind._dtype: kind for kind in DType if kind is not DType.BFloat16}


def dtype_or_none(dtype: dtypes.DType) -> DType | None:
    """The dialect's name for one of the core's dtypes, if it has one."""
    return _DTYPES.get(dtype) or (DType.BFloat16 if dtype.name == "bfloat16" else None)


def dtype_for(dtype: dtypes.DType) -> DType:
    """`dtype_or_none`, refusing a dtype that the dialect lacks."""
    if (kind := dtype_or_none(dtype)) is None:
        raise DTypeError("this dialect has no {dtype} tensors", dtype=dtype)
    return kind


def package() -> Any:
    """The facade's module. Programs assign to its variables, such as `DefaultDType`, as they do in Go."""
    return sys.modules[str(__package__)]


def require_floating(dtype: object) -> dtypes.DType:
    """The core's dtype for one that variables can have."""
    if not (isinstance(dtype, DType) and dtypes.is_floating(dtype._dtype)):
        raise DTypeError("variables are Half, BFloat16, Float or Double, not {dtype}", dtype=dtype)
    return dtype._dtype


def default_dtype() -> dtypes.DType:
    """The core's dtype for a new variable."""
    return require_floating(package().DefaultDType)


@dataclass(frozen=True)
class Device:
    """Where a tensor lives. Only `CPU` can hold one."""

    Name: str
    Value: int

    def IsCuda(self) -> bool:
        """Whether this names a GPU."""
        return self.Name == "CUDA"

    def CudaIfAvailable(self) -> "Device":
        """`CPU`, the only device that there is."""
        return CPU

    def __str__(self) -> str:
        return f"{{{self.Name} {self.Value}}}"


CPU = Device("CPU", -1)


def require_cpu(device: Device) -> None:
    """Refuse any device but the CPU."""
    if device != CPU:
        raise ArgumentError("the only device is CPU, but got {device}", device=device)


def placed(dtype: DType, device: Device) -> dtypes.DType:
    """The core's dtype for the two arguments that end a factory."""
    if device is not CPU:
        require_cpu(device)
    return dtype._dtype


class ScalarValue:
    """What the core needs of a `Scalar`, whose methods are defined after the boundary that guards them."""

    __slots__ = ("_value",)
    _value: float


ScalarLike: TypeAlias = ScalarValue | float | bool
OptionalInts: TypeAlias = Sequence[int] | None
OptionalFloats: TypeAlias = Sequence[float] | None


def number(scalar: ScalarLike) -> float:
    """The Python number in a `Scalar`, or a bare one."""
    if isinstance(scalar, ScalarValue):
        return scalar._value
    return dtypes.as_number(scalar)  # pyright: ignore[reportReturnType]


def number_or_none(scalar: ScalarLike | None) -> float | None:
    """`number`, for an argument that may be nil."""
    return None if scalar is None else number(scalar)


def one(optional: Sequence[_N] | None) -> _N | None:
    """The value of an optional number, which is spelled as a list of one."""
    if optional and len(optional) > 1:
        raise ArgumentError("an optional number is a list of one or none, not {given}", given=optional)
    return optional[0] if optional else None


def some(optional: Sequence[_N] | None) -> Sequence[_N] | None:
    """An optional list, which is absent when it is empty."""
    return optional or None


ReductionNone, ReductionMean, ReductionSum = range(3)


def reduction_name(reduction: int) -> str:
    """The core's name for a loss's reduction."""
    if not ReductionNone <= reduction <= ReductionSum:
        raise ArgumentError("a reduction is 0 (none), 1 (mean) or 2 (sum), not {given}", given=reduction)
    return ("none", "mean", "sum")[reduction]


def unsupported(**flags: object) -> None:
    """Refuse any of these options that is set."""
    for name, flag in flags.items():
        if flag:
            raise ArgumentError("{name} is not supported", name=name)
