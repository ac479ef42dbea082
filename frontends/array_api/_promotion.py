"""The standard's promotion: dimensions play no part, and a Python number takes the array's precision.

Between kinds, which the standard leaves open, the rules are NumPy's. The core's are PyTorch's, so operands
are cast wherever the two differ.
"""

import functools
import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from ...core import dtypes, ops
from ...core.checks import operand_type
from ...core.dtypes import DType
from ...core.errors import ArgumentError, ArgumentTypeError
from ...core.tensor import T, Tensor

DEFAULTS: dict[Any, DType] = {
    bool: dtypes.bool_,
    int: dtypes.int64,
    float: dtypes.float64,
    complex: dtypes.complex128,
}


@functools.cache
def _promote(a: DType, b: DType) -> DType:
    if "bfloat16" in (a.name, b.name):  # NumPy has no rules for it
        return dtypes.promote(a, b)
    return dtypes.named(np.promote_types(a, b).name)


@functools.cache
def _with_number(dtype: DType, kind: type) -> DType:
    if dtypes.category(dtype) >= dtypes.category(DEFAULTS[kind]):
        return dtype
    return dtypes.complex_of(dtype) if dtypes.is_floating(dtype) else DEFAULTS[kind]


def common_dtype(operands: Iterable[Any]) -> DType:
    """The dtype of a result, from arrays, dtypes and Python numbers."""
    common, numbers = None, []
    for each in operands:
        if type(each) in DEFAULTS:
            numbers.append(type(each))
        else:
            dtype = each._array.dtype if isinstance(each, Tensor) else each
            common = dtype if common is None or common is dtype else _promote(common, dtype)
    if common is None:
        raise ArgumentTypeError("expected at least one array")
    return functools.reduce(_with_number, numbers, common)


@functools.cache
def integers_of(dtype: DType) -> range:
    """The values of an integer dtype."""
    return range(np.iinfo(dtype).min, np.iinfo(dtype).max + 1)


def fitted(number: Any, dtype: DType) -> Any:
    """A number for use with this dtype. An integer that would wrap around is refused."""
    if type(number) is not int:
        return number
    if _is_beyond(number, dtype):
        raise ArgumentError("an integer is out of the range of {dtype}", dtype=dtype)
    if dtype.kind in "iub":
        return number
    try:
        return float(number)
    except OverflowError:
        raise ArgumentError("an integer is out of the range of {dtype}", dtype=dtype) from None


def as_dtype(operand: Any, dtype: DType) -> Any:
    """An array cast to a dtype, or a number fitted to it."""
    return ops.cast(operand, dtype) if isinstance(operand, Tensor) else fitted(operand, dtype)


def promoted(operands: Sequence[Any]) -> Sequence[Any]:
    """Arrays and numbers in their common dtype."""
    dtype = common_dtype(operands)
    for each in operands:
        if not isinstance(each, Tensor) or each._array.dtype is not dtype:
            return [as_dtype(each, dtype) for each in operands]
    return operands


def inexact(x: T) -> T:
    """A floating array as it is, and any other as float64."""
    return ops.cast(x, dtypes.float64) if x._array.dtype.kind in "biu" else x


def _is_beyond(operand: Any, dtype: DType) -> bool:
    return type(operand) is int and dtype.kind in "iu" and operand not in integers_of(dtype)


def promoting(op: Callable[..., Any], floats: bool = False, compares: bool = False) -> Callable[..., Any]:
    """An elementwise op of two operands under these rules. With `floats`, integers count as float64."""
    excluded = "biu" if floats else ""

    def apply(a: Any, b: Any, out: Any = None, /) -> Any:
        if isinstance(a, Tensor) and (dtype := a._array.dtype).kind not in excluded:
            kind = type(b)
            if (
                dtype.kind == "f"
                if kind is float
                else 0 <= b < 128
                if kind is int
                else isinstance(b, Tensor) and b._array.dtype is dtype
            ):
                return op(a, b, out)
        dtype = common_dtype((a, b))
        if dtype.kind in excluded:
            dtype = dtypes.float64
        elif compares and (_is_beyond(a, dtype) or _is_beyond(b, dtype)):  # and so as far as infinity is
            a, b = [x if isinstance(x, Tensor) else math.inf if x > 0 else -math.inf for x in (a, b)]
            dtype = dtypes.float64
        if isinstance(a, Tensor) and isinstance(b, Tensor) and _core_agrees(a, b, dtype):
            return op(a, b, out)
        return op(as_dtype(a, dtype), as_dtype(b, dtype), out)

    return apply


def _core_agrees(a: Tensor, b: Tensor, dtype: DType) -> bool:
    """Whether the core would choose this dtype too. It converts as it goes, which saves a copy."""
    return dtype in (a._array.dtype, b._array.dtype) and operand_type((a, b)) == dtype
