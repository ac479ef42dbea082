"""The data types, the functions that describe them, and the inspection API."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core import dtypes, ops
from ...core.checks import require_choice
from ...core.errors import DTypeError
from ...core.storage import MAX_RANK
from ._array import Array
from ._dialect import Device, DType, Scalar, checked
from ._promotion import DEFAULTS, common_dtype, integers_of

__all__ = [
    "FloatInfo", "Info", "IntegerInfo", "__array_namespace_info__", "astype", "can_cast", "finfo", "iinfo",
    "isdtype", "result_type",
]  # fmt: skip

_STANDARD = "bool int8 int16 int32 int64 uint8 uint16 uint32 uint64 float32 float64 complex64 complex128"
_KINDS = {
    "bool": "b",
    "signed integer": "i",
    "unsigned integer": "u",
    "integral": "iu",
    "real floating": "fV",
    "complex floating": "c",
    "numeric": "iufVc",
}


@dataclass(frozen=True, slots=True)
class FloatInfo:
    """The limits of a floating type, or of the parts of a complex one."""

    bits: int
    eps: float
    max: float
    min: float
    smallest_normal: float
    dtype: DType


@dataclass(frozen=True, slots=True)
class IntegerInfo:
    """The limits of an integer type."""

    bits: int
    max: int
    min: int
    dtype: DType


def converted(x: Array, dtype: DType, copy: bool) -> Array:
    """`x` in a dtype. Without `copy`, it may be `x` itself."""
    if x.dtype.kind == "c" and dtype.kind not in "cb":
        raise DTypeError("complex numbers cannot be cast to {dtype}; take their real part", dtype=dtype)
    result = ops.cast(x, dtype)
    return ops.clone(x) if copy and result is x else result


@checked
def astype(x: Array, dtype: DType, /, *, copy: bool = True, device: Device | None = None) -> Array:
    """A copy in another data type. With `copy=False`, `x` itself if it has that type."""
    return converted(x, dtype, copy)


@checked
def can_cast(from_: DType | Array, to: DType, /) -> bool:
    """Whether promotion takes one type to the other."""
    return common_dtype([from_, to]) == to


@checked
def finfo(type: DType | Array, /) -> FloatInfo:
    """The limits of a floating or complex type."""
    dtype = dtypes.real_of(common_dtype([type]))
    if not dtypes.is_floating(dtype):
        raise DTypeError("expected a floating type, not {dtype}", dtype=dtype)
    if dtype.kind == "f":
        facts: Any = np.finfo(dtype)
    else:
        import ml_dtypes

        facts = ml_dtypes.finfo(dtype)
    eps, most, least = float(facts.eps), float(facts.max), float(facts.smallest_normal)
    return FloatInfo(facts.bits, eps, most, -most, least, dtype)


@checked
def iinfo(type: DType | Array, /) -> IntegerInfo:
    """The limits of an integer type."""
    dtype = common_dtype([type])
    if dtype.kind not in "iu":
        raise DTypeError("expected an integer type, not {dtype}", dtype=dtype)
    return IntegerInfo(8 * dtype.itemsize, integers_of(dtype)[-1], integers_of(dtype)[0], dtype)


def _is_of(dtype: DType, kind: Any) -> bool:
    if isinstance(kind, list):
        return any([_is_of(dtype, each) for each in kind])  # noqa: C419 (so that every kind is checked)
    if not isinstance(kind, str):
        return dtype == kind
    require_choice(kind, "the kind", _KINDS)
    return dtype.kind in _KINDS[kind]


@checked
def isdtype(dtype: DType, kind: str | DType | tuple[str | DType, ...]) -> bool:
    """Whether a type is of a kind, such as "integral" or "real floating", or of one of several."""
    return _is_of(dtype, kind)


@checked
def result_type(*arrays_and_dtypes: Array | DType | Scalar) -> DType:
    """The data type that promotion gives."""
    return common_dtype(arrays_and_dtypes)


class Info:
    """What this namespace has."""

    def capabilities(self) -> dict[str, bool | int]:
        """Which optional features there are."""
        return {"boolean indexing": True, "data-dependent shapes": True, "max dimensions": MAX_RANK}

    def default_device(self) -> Device:
        """The CPU."""
        return "cpu"

    def devices(self) -> tuple[Device, ...]:
        """Only the CPU."""
        return ("cpu",)

    @checked
    def default_dtypes(self, *, device: Device | None = None) -> dict[str, DType]:
        """The type that each kind of Python number is given, and that of positions."""
        return {
            "real floating": DEFAULTS[float],
            "complex floating": DEFAULTS[complex],
            "integral": DEFAULTS[int],
            "indexing": dtypes.int64,
        }

    @checked
    def dtypes(
        self, *, device: Device | None = None, kind: str | tuple[str, ...] | None = None
    ) -> dict[str, DType]:
        """The standard's types by name: all of them, or those of a kind."""
        every = {name: dtypes.named(name) for name in _STANDARD.split()}
        return {name: dtype for name, dtype in every.items() if kind is None or _is_of(dtype, kind)}


def __array_namespace_info__() -> Info:
    """The inspection API."""
    return Info()
