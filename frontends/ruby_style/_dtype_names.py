"""Dtypes as functions, for Ruby's `Torch.long`. Each gives the name that `dtype:` takes."""

from collections.abc import Callable

from .._aten.forms import named
from ._native import native

__all__ = [
    "bfloat16", "bool", "cdouble", "cfloat", "complex64", "complex128", "double", "float", "float16",
    "float32", "float64", "half", "int", "int8", "int16", "int32", "int64", "long", "short", "uint8",
]  # fmt: skip


def _naming(dtype: str) -> Callable[[], str]:
    def name() -> str:
        return dtype

    return native(named(name, dtype, f'The dtype "{dtype}".'))


bool = _naming("bool")
uint8 = _naming("uint8")
int8 = _naming("int8")
int16 = short = _naming("int16")
int32 = int = _naming("int32")
int64 = long = _naming("int64")
float16 = half = _naming("float16")
bfloat16 = _naming("bfloat16")
float32 = float = _naming("float32")
float64 = double = _naming("float64")
complex64 = cfloat = _naming("complex64")
complex128 = cdouble = _naming("complex128")
