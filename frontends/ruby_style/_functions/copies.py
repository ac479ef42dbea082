"""Copies, casts, and writes that replace a tensor's values or size."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....core import dtypes, ops
from ..._aten import copies as aten
from ..._aten.forms import named
from .._native import method, native

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = ["clone", "copy", "fill", "fill_", "resize_as_", "zero_"]

clone = native(aten.clone)
copy = native(aten.copy)
fill_ = native(aten.fill_)
fill = native(aten.fill)
zero_ = native(aten.zero_)
resize_as_ = native(aten.resize_as_)


def dup(input: Tensor) -> Tensor:
    """A copy outside the graph."""
    return ops.clone(ops.detach(input))


def cuda(input: Tensor) -> Tensor:
    """An error: the only device is the CPU."""
    return input.to("cuda")


def _cast(name: str, dtype: str):  # noqa: ANN202 (inferred, so that editors see the signature)
    def cast(input: Tensor) -> Tensor:
        return ops.cast(input, dtypes.named(dtype))

    return method(named(cast, name, f"The tensor in {dtype}: itself if it is that already."))


class Copies:
    """The methods, and the in-place ones."""

    __slots__ = ()

    clone = method(aten.clone)
    dup = method(dup)
    contiguous = method(aten.contiguous)
    cpu = method(aten.cpu)
    cuda = method(cuda)
    type_as = method(aten.type_as)
    copy_ = method(aten.copy_)
    fill_ = method(aten.fill_)
    zero_ = method(aten.zero_)
    fill_diagonal_ = method(aten.fill_diagonal_)
    resize_ = method(aten.resize_)
    resize_as_ = method(aten.resize_as_)
    set_ = method(aten.set_)
    set_data = method(aten.set_data)
    bool = _cast("bool", "bool")
    byte = _cast("byte", "uint8")
    uint8 = _cast("uint8", "uint8")
    int8 = _cast("int8", "int8")
    int16 = _cast("int16", "int16")
    int32 = _cast("int32", "int32")
    int64 = _cast("int64", "int64")
    float16 = _cast("float16", "float16")
    float32 = _cast("float32", "float32")
    float64 = _cast("float64", "float64")
    complex64 = _cast("complex64", "complex64")
    complex128 = _cast("complex128", "complex128")
    char = _cast("char", "int8")
    short = _cast("short", "int16")
    int = _cast("int", "int32")
    long = _cast("long", "int64")
    half = _cast("half", "float16")
    bfloat16 = _cast("bfloat16", "bfloat16")
    float = _cast("float", "float32")
    double = _cast("double", "float64")
    cfloat = _cast("cfloat", "complex64")
    cdouble = _cast("cdouble", "complex128")
