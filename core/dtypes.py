"""The fifteen element types, which are NumPy dtypes, and PyTorch's rules for combining them."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeAlias

import numpy as np

from .errors import ArgumentError, ArgumentTypeError, DTypeError

DType: TypeAlias = np.dtype[Any]
Number: TypeAlias = bool | int | float | complex

bool_: DType = np.dtype("bool")
uint8: DType = np.dtype("uint8")
uint16: DType = np.dtype("uint16")
uint32: DType = np.dtype("uint32")
uint64: DType = np.dtype("uint64")
int8: DType = np.dtype("int8")
int16: DType = np.dtype("int16")
int32: DType = np.dtype("int32")
int64: DType = np.dtype("int64")
float16: DType = np.dtype("float16")
float32: DType = np.dtype("float32")
float64: DType = np.dtype("float64")
complex64: DType = np.dtype("complex64")
complex128: DType = np.dtype("complex128")

COMPILED = frozenset({bool_, uint8, int8, int16, int32, int64, float32, float64})
"""The dtypes that kernels take. The others go through NumPy."""

WIDE_UNSIGNED = frozenset({uint16, uint32, uint64})
"""Kernels only move and convert these. Their arithmetic is NumPy's, since kernels do theirs in int64."""

_BY_NAME = {dtype.name: dtype for dtype in (*COMPILED, *WIDE_UNSIGNED, float16, complex64, complex128)}

BOOLEAN, INTEGRAL, FLOATING, COMPLEX = range(4)
_CATEGORIES = {"b": BOOLEAN, "u": INTEGRAL, "i": INTEGRAL, "c": COMPLEX}
NUMBER_DTYPES: dict[type, DType] = {bool: bool_, int: int64, float: float32, complex: complex64}


@cache
def named(name: str) -> DType:
    """The dtype with a canonical name. This is the only way to bfloat16, whose library imports slowly."""
    if name == "bfloat16":
        import ml_dtypes

        return np.dtype(ml_dtypes.bfloat16)
    if name not in _BY_NAME:
        raise DTypeError("there is no tensor dtype {name}", name=name)
    return _BY_NAME[name]


def category(dtype: DType) -> int:
    """BOOLEAN, INTEGRAL, FLOATING or COMPLEX, in the order in which they win a promotion."""
    return _CATEGORIES.get(dtype.kind, FLOATING)


def is_floating(dtype: DType) -> bool:
    """Whether this is one of the four real floating types."""
    return dtype.kind not in _CATEGORIES


def is_complex(dtype: DType) -> bool:
    """Whether this is complex64 or complex128."""
    return dtype.kind == "c"


def is_inexact(dtype: DType) -> bool:
    """Whether this is floating or complex, and so can have a gradient."""
    return dtype.kind not in "bui"


def is_half(dtype: DType) -> bool:
    """Whether this is float16 or bfloat16."""
    return dtype.itemsize == 2 and dtype.kind not in "iu"


def working(dtype: DType) -> DType:
    """The dtype that arithmetic on this one is done in: float32 for the 16-bit floats."""
    return float32 if is_half(dtype) else dtype


def real_of(dtype: DType) -> DType:
    """The dtype of a complex type's parts; any other dtype itself."""
    return dtype if dtype.kind != "c" else float32 if dtype == complex64 else float64


def complex_of(dtype: DType) -> DType:
    """The smallest complex dtype that holds this one."""
    return complex128 if dtype in (float64, complex128) else complex64


@cache
def promote(a: DType, b: DType) -> DType:
    """The common dtype of two tensors that have dimensions."""
    low, high = sorted((a, b), key=category)
    if category(low) != category(high):
        return complex128 if low == float64 else high
    if uint64 in (a, b) and "i" in (a.kind, b.kind):
        raise DTypeError("no integer dtype holds both {a} and {b}; cast one of them first", a=a, b=b)
    return float32 if a != b and is_half(a) and is_half(b) else named(np.promote_types(a, b).name)


def result_type(operands: Iterable[tuple[DType, bool] | type]) -> DType:
    """The common dtype of `(dtype, has dimensions)` pairs and Python number types.

    Tensors with dimensions outrank 0-d tensors, which outrank numbers. A lower rank counts only
    when it is of a higher category.
    """
    ranks: list[DType | None] = [None, None, None]
    for operand in operands:
        dtype, rank = (
            (NUMBER_DTYPES[operand], 0) if isinstance(operand, type) else (operand[0], 1 + operand[1])
        )
        known = ranks[rank]
        ranks[rank] = dtype if known is None else promote(known, dtype)
    result, *higher = [dtype for dtype in ranks if dtype is not None]
    for dtype in higher:
        if category(dtype) >= category(result):
            result = dtype
        elif is_floating(dtype):
            result = complex_of(dtype)
    return result


def can_cast(source: DType, target: DType) -> bool:
    """Whether a result may be written into a tensor of the target dtype."""
    return category(source) <= category(target)


def as_number(value: object, dtype: DType | None = None) -> Number:
    """A Python or NumPy number as a plain Python one. Only for uint64 may an integer be past int64."""
    if type(value) is float or (type(value) is int and -(2**29) < value < 2**29):
        return value
    if isinstance(value, np.generic):
        value = float(value) if isinstance(value, np.floating) else value.item()  # a longdouble has no item
    if isinstance(value, int):
        if not -(2**63) <= value < 2**63 and not (dtype == uint64 and 0 < value < 2**64):
            raise ArgumentError("an integer of {bits} bits does not fit in int64", bits=value.bit_length())
        return value if type(value) is bool else int(value)
    if isinstance(value, float):
        return float(value)
    if isinstance(value, complex):
        return complex(value)
    raise ArgumentTypeError("expected a tensor or a number, but got {kind}", kind=type(value).__name__)
