"""Checks of the arguments and operands that many ops share."""

import contextvars
import operator
from collections.abc import Collection, Sequence
from typing import Any, TypeAlias

import numpy as np

from . import dtypes
from .dtypes import DType, Number
from .errors import ArgumentError, ArgumentTypeError, BoundsError, DimensionError, DTypeError, ShapeError
from .planning import Layout
from .storage import Array, Shape
from .tensor import Tensor, array_of

Dims: TypeAlias = int | Sequence[int] | None
"""One dimension, several, or None for all."""

_quiet = contextvars.Context()
_quiet.run(np.seterr, all="ignore")
quiet = _quiet.copy
"""`quiet().run(function, ...)` calls NumPy with no floating-point warnings, far quicker than errstate."""


def as_int(value: Any) -> int:
    """A Python or NumPy integer as an int."""
    try:
        return operator.index(value)
    except TypeError:
        raise ArgumentTypeError("expected an integer, but got {kind}", kind=type(value).__name__) from None


def as_shape(sizes: Sequence[int]) -> Shape:
    """A sequence of integers as a tuple of ints."""
    try:
        for size in (shape := tuple(sizes)):
            if type(size) is not int:
                return tuple(map(operator.index, shape))
        return shape
    except TypeError:
        raise ArgumentTypeError("expected a list of integers, but got {sizes!r}", sizes=sizes) from None


def wrap_dim(dim: int, rank: int) -> int:
    """A dimension counted from the front. A 0-d tensor accepts 0 and -1."""
    if type(dim) is not int:
        dim = as_int(dim)
    bound = rank or 1
    if not -bound <= dim < bound:
        raise DimensionError("dimension {dim} is out of range for a {rank}-D tensor", dim=dim, rank=rank)
    return dim + bound if dim < 0 else dim


def wrap_dims(dims: Dims, rank: int) -> tuple[int, ...]:
    """Distinct dimensions counted from the front, in the order given. A 0-d tensor has none."""
    if dims is None:
        return tuple(range(rank))
    if type(dims) is int and 0 <= dims < rank:
        return (dims,)
    wrapped = [wrap_dim(dim, rank) for dim in (dims if isinstance(dims, (tuple, Sequence)) else (dims,))]
    for dim in wrapped:
        if wrapped.count(dim) > 1:
            raise DimensionError("dimension {dim} appears more than once", dim=dim)
    return tuple(wrapped) if rank else ()


def out_of_bounds(index: int, dim: int, size: int) -> BoundsError:
    """The error for an index that its dimension does not have."""
    return BoundsError(
        "index {index} is out of range for dimension {dim} of size {size}", index=index, dim=dim, size=size
    )


def check_indices(index: Array, dim: int, size: int, lowest: int = 0) -> None:
    """Refuse an array of indices unless all are from `lowest` to `size - 1`."""
    extremes = index.ravel().tolist() if index.size <= 32 else (int(index.min()), int(index.max()))
    for each in extremes:
        if not lowest <= each < size:
            raise out_of_bounds(min(extremes) if min(extremes) < lowest else max(extremes), dim, size)


def all_within(array: Array, low: float, high: float) -> bool:
    """Whether every element of a real array is from `low` to `high`, which no NaN is."""
    for each in array.ravel().tolist() if array.size <= 32 else (float(array.min()), float(array.max())):
        if not low <= each <= high:
            return False
    return True


def broadcast_shapes(*shapes: Shape) -> Shape:
    """The shape that tensors of these shapes broadcast to."""
    result: Shape = ()
    for shape in shapes:
        if not result:
            result = shape
        elif shape and shape != result:
            extra = len(result) - len(shape)
            pairs = list(zip((1,) * -extra + result, (1,) * extra + shape))
            if any(a != b and a != 1 and b != 1 for a, b in pairs):
                raise ShapeError("shapes {shape} and {other} do not broadcast", shape=result, other=shape)
            result = tuple([b if a == 1 else a for a, b in pairs])
    return result


def _header(x: Tensor | Layout) -> Array | Layout:
    """Something with a shape and a dtype, so that a check serves an op and a plan alike."""
    return x if isinstance(x, Layout) else array_of(x)


def floating_dtype(x: Tensor | Layout) -> DType:
    """The dtype of a tensor that has to be floating."""
    dtype = _header(x).dtype
    if not dtypes.is_floating(dtype):
        raise DTypeError("expected a floating point tensor, not {dtype}", dtype=dtype)
    return dtype


def require_shape(x: Tensor | Layout, what: str, *allowed: Shape) -> None:
    """Refuse a tensor that has none of the allowed shapes."""
    given = _header(x).shape
    if given not in allowed:
        raise ShapeError(
            "{what} must have shape {shape}, not {given}", what=what, shape=allowed[0], given=given
        )


def require_rank(x: Tensor | Layout, what: str, *allowed: int) -> Shape:
    """The shape of a tensor that has to have one of the allowed ranks."""
    given = _header(x).shape
    if len(given) not in allowed:
        ranks = " or ".join(f"{rank}-D" for rank in allowed)
        raise ShapeError(
            "{what} must be {ranks}, but its shape is {given}", what=what, ranks=ranks, given=given
        )
    return given


def require_dtype(x: Tensor | Layout, what: str, *allowed: DType) -> None:
    """Refuse a tensor that has none of the allowed dtypes."""
    given = _header(x).dtype
    if given not in allowed:
        facts = {f"allowed{at}": dtype for at, dtype in enumerate(allowed)}  # for each dialect to name
        names = " or ".join(f"{{{name}}}" for name in facts)
        raise DTypeError("{what} must be " + names + ", not {given}", what=what, given=given, **facts)


def require_choice(value: object, what: str, choices: Collection[str]) -> None:
    """Refuse anything but one of some words."""
    if not isinstance(value, str) or value not in choices:
        words = ", ".join(f'"{choice}"' for choice in choices)
        raise ArgumentError(
            "{what} must be one of {words}, not {value!r}", what=what, words=words, value=value
        )


def require_probability(p: float, what: str) -> None:
    """Refuse a number outside [0, 1]."""
    if not 0 <= p <= 1:
        raise ArgumentError("{what} has to be between 0 and 1, but got {p}", what=what, p=p)


def as_real(value: Any, dtype: DType | None = None) -> float:
    """A Python or NumPy number that is not complex, as `as_number` gives it for `dtype`."""
    if type(value) is float or (type(value) is int and -(2**29) < value < 2**29):
        return value
    number = dtypes.as_number(value, dtype)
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


def check_same_dtype(first: Tensor | Layout, *others: Tensor | Layout) -> None:
    """Refuse tensors of different dtypes."""
    for other in others:
        if _header(other).dtype != _header(first).dtype:
            raise DTypeError(
                "expected tensors of one dtype, but got {dtype} and {other}",
                dtype=_header(first).dtype,
                other=_header(other).dtype,
            )


def shape_with_rank(x: Tensor | Layout, lowest: int, highest: int | None = None) -> Shape:
    """The shape of a tensor that must have from `lowest` to `highest` dimensions."""
    shape = _header(x).shape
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


def operand_number(value: Any, operands: Sequence[Any]) -> Number:
    """One of an op's operands as a plain number, which may be past int64 beside a uint64 tensor."""
    if type(value) is float or (type(value) is int and -(2**63) <= value < 2**63):
        return value
    has_uint64 = any(isinstance(x, Tensor) and x._array.dtype == dtypes.uint64 for x in operands)
    return dtypes.as_number(value, dtypes.uint64 if has_uint64 else None)


def operand_type(operands: Sequence[Any]) -> DType:
    """The common dtype of tensors and numbers."""
    return dtypes.result_type(
        [
            (x._array.dtype, x._array.ndim > 0)
            if isinstance(x, Tensor)
            else type(operand_number(x, operands))
            for x in operands
        ]
    )


def check_integers_fit(*operands: Any, wraps: bool = False) -> None:
    """Refuse a Python integer that the operands' integer dtype cannot hold, where arithmetic would wrap it.

    With `wraps`, a small negative one may count down from the top of an unsigned type, as it does in `fill`.
    """
    for number in operands:
        if isinstance(number, int | np.integer) and not 0 <= number < 128:
            dtype = operand_type(operands)
            if dtype.kind in "iu" and int(number_array(int(number), dtype)) != number and not wraps:
                raise ArgumentError("value {value} is below the range of {dtype}", value=number, dtype=dtype)


def _is_ordinary(value: float, dtype: DType) -> bool:
    return dtype.char in "fd" and 1e-37 < abs(value) < 2**53


def number_array(value: Number, dtype: DType) -> Array:
    """A number as a 0-d array, refused if the dtype cannot hold it. Fractions are cut off for integers."""
    real: Any = value
    if type(real) in (float, int) and (not real or (1e-4 < real <= 127) or _is_ordinary(real, dtype)):
        return np.array(value, dtype)  # it can neither overflow nor underflow
    number = dtypes.as_number(value, dtype)
    if isinstance(number, complex) and dtype.kind not in "cb":
        if number.imag:
            raise ArgumentError("value {value} cannot be converted to {dtype}", value=number, dtype=dtype)
        number = number.real
    if dtype.kind in "iu" and not isinstance(number, complex):
        limits = np.iinfo(dtype)
        if not (limits.min or -limits.max) <= number <= limits.max:
            raise ArgumentError(
                "value {value} cannot be converted to {dtype} without overflow", value=number, dtype=dtype
            )
        number = int(number) % 2**64 if dtype == dtypes.uint64 else int(number)
    return quiet().run(np.array(number).astype, dtype)


def fitted_number(value: Any, dtype: DType) -> Any:
    """A number that NumPy can assign to this dtype without a doubt or a warning."""
    kind = type(value)
    if kind is int and 0 <= value < 128:
        return value
    is_plain = (kind is float or kind is int) and -(2**24) <= value <= 2**24 and dtype.char in "fd"
    return value if is_plain else number_array(value, dtype)
