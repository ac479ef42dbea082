"""Checks and conversions of operands, for the ops that are composed of others."""

import functools
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..dtypes import DType
from ..errors import ArgumentError, ArgumentTypeError, DTypeError, ShapeError
from ..storage import Array, Shape
from ..tensor import T, Tensor, array_of, dtype_of
from .writing import number_array


def as_real(value: Any) -> float:
    """A Python or NumPy number that is not complex."""
    number = dtypes.as_number(value)
    if isinstance(number, complex):
        raise ArgumentTypeError("expected a real number, but got {value}", value=number)
    return number


def check_choice(value: object, name: str, choices: Sequence[object]) -> None:
    """Refuse an option that is none of the choices."""
    if not (value is None or isinstance(value, str)) or value not in choices:
        raise ArgumentError(
            "the {name} must be one of {choices}, not {value!r}",
            name=name,
            choices=", ".join(map(repr, choices)),
            value=value,
        )


def check_floating(dtype: DType) -> None:
    """Refuse any but the real floating dtypes."""
    if not dtypes.is_floating(dtype):
        raise DTypeError("expected a floating point dtype, not {dtype}", dtype=dtype)


def check_same_dtype(first: Tensor, *others: Tensor) -> None:
    """Refuse tensors of different dtypes."""
    for other in others:
        if array_of(other).dtype != array_of(first).dtype:
            raise DTypeError(
                "expected tensors of one dtype, but got {dtype} and {other}",
                dtype=dtype_of(first),
                other=dtype_of(other),
            )


def shape_with_rank(x: Tensor, lowest: int, highest: int | None = None) -> Shape:
    """The shape of a tensor that must have from `lowest` to `highest` dimensions."""
    shape = array_of(x).shape
    if len(shape) < lowest or (highest is not None and len(shape) > highest):
        wanted = f"at least {lowest}" if highest is None else f"{lowest} to {highest}"
        raise ShapeError(
            "expected {wanted} dimension(s), but the shape is {shape}",
            wanted=lowest if lowest == highest else wanted,
            shape=shape,
        )
    return shape


def ordered_array(x: Tensor) -> Array:
    """A real tensor's values, in a dtype that NumPy can compare and sort."""
    array = array_of(x)
    if dtypes.is_complex(array.dtype):
        raise DTypeError("complex numbers have no order")
    if array.dtype == dtypes.bool_:
        return np.asarray(array != 0)  # NumPy would sort the bytes, which may be any but 0 for true
    return array.astype(dtypes.working(array.dtype), copy=False)


def inexact(x: T) -> T:
    """`x`, as float32 if it holds integers or bools."""
    return x if dtypes.is_inexact(array_of(x).dtype) else ops.cast(x, dtypes.float32)


def promoted(tensors: Sequence[T]) -> list[T]:
    """One or more tensors, cast to their common dtype."""
    if not tensors:
        raise ArgumentError("expected at least one tensor")
    dtype = functools.reduce(dtypes.promote, [array_of(x).dtype for x in tensors])
    return [ops.cast(x, dtype) for x in tensors]


def operand_type(operands: Sequence[Any]) -> DType:
    """The common dtype of tensors and numbers."""
    return dtypes.result_type(
        [
            (array_of(x).dtype, x._array.ndim > 0) if isinstance(x, Tensor) else type(dtypes.as_number(x))
            for x in operands
        ]
    )


def check_integers_fit(*operands: Any, wraps: bool = False) -> None:
    """Refuse a Python integer that the operands' integer dtype cannot hold, where arithmetic would wrap it.

    With `wraps`, a small negative one may count down from the top of uint8, as it does in `fill`.
    """
    for number in operands:
        if isinstance(number, int | np.integer) and not 0 <= number < 128:
            dtype = operand_type(operands)
            if dtype.kind in "iu" and int(number_array(int(number), dtype)) != number and not wraps:
                raise ArgumentError("value {value} is below the range of {dtype}", value=number, dtype=dtype)
