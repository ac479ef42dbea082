"""How Torch7's tensors differ from the core's: the rules that every function here applies.

A Torch7 tensor has at least one element in each dimension, or else no dimension at all. The core
holds the latter with shape (0,).
"""

from __future__ import annotations

from collections.abc import Sequence
from contextvars import ContextVar
from typing import TYPE_CHECKING, Any

import numpy as np

from ...core import dtypes, ops
from ...core import tensor as core
from ...core.dtypes import DType
from ...core.errors import ArgumentError, ArgumentTypeError, BoundsError, DimensionError, ShapeError
from ...core.storage import Shape
from ...core.tensor import count_of, dtype_of, resize, shape_of, strides_of
from .._boundary import foreign_operand
from ._types import NAMES


class TensorBase(core.Tensor):
    """The tensor before it has methods, so that the modules which define them can recognise one."""

    __slots__ = ()


if TYPE_CHECKING:
    from ._tensor import Tensor as Tensor
else:
    Tensor = TensorBase

NO_DIMENSION = (0,)
NUMBERS = (int, float, np.integer, np.floating)

in_lua = ContextVar("in_lua", default=False)
"""Set while Lua code runs, which expects Lua's habits, such as cutting the fraction off an index."""


def tensor_class() -> type[Tensor]:
    """The class that factories make."""
    return Tensor._dialect


def blank(dtype: DType) -> Tensor:
    """A new tensor with no dimension."""
    return ops.empty(tensor_class(), NO_DIMENSION, dtype)


def sizes_of(x: Tensor) -> Shape:
    array = x._array
    return array.shape if array.size else ()


def shape_for(sizes: Sequence[Any]) -> Shape:
    """The core's shape for a list of sizes, which Torch7 reads up to the first that is not positive."""
    for size in sizes:
        if size < 1:
            return tuple(sizes[: sizes.index(size)]) or NO_DIMENSION
    return tuple(sizes) or NO_DIMENSION


def or_blank(x: Tensor) -> Tensor:
    """A result of the core's, with no dimension if it has no element."""
    return x if count_of(x) else blank(dtype_of(x))


def check_not_blank(x: Tensor) -> None:
    if not x._array.size:
        raise ShapeError("the tensor has no dimension")


def check_rank(x: Tensor, *ranks: int) -> None:
    if (x._array.ndim if x._array.size else 0) not in ranks:
        wanted = " or ".join(f"{rank}D" for rank in ranks)
        raise ShapeError("expected a {wanted} tensor, got {rank}D", wanted=wanted, rank=len(sizes_of(x)))


def described(value: object) -> str:
    """What an error message calls an argument's type."""
    if isinstance(value, Tensor):
        return f"{NAMES[dtype_of(value)]}Tensor"
    return "number" if is_number(value) else type(value).__name__


def unexpected(value: object, wanted: str) -> ArgumentTypeError:
    """The error for an argument of the wrong type."""
    if is_foreign(value):
        return foreign_operand(value)
    return ArgumentTypeError("expected {wanted}, got {kind}", wanted=wanted, kind=described(value))


def is_foreign(value: object) -> bool:
    return isinstance(value, core.Tensor | np.ndarray) and not isinstance(value, Tensor)


def is_number(value: object) -> bool:
    return isinstance(value, NUMBERS) and not isinstance(value, bool)


def whole(value: Any) -> int:
    """An index or a size. Lua has one number type, so 2.0 is as good as 2."""
    if type(value) is int and value.bit_length() < 64:
        return value
    if not is_number(value):
        raise unexpected(value, "a whole number")
    number = value.item() if isinstance(value, np.generic) else value
    if not -(2**63) <= number < 2**63 or (number % 1 and not in_lua.get()):
        raise not_whole(value)
    return int(number)


def not_whole(number: Any) -> ArgumentError:
    shown = f"one of {number.bit_length()} bits" if isinstance(number, int) else number
    return ArgumentError("expected a whole number of at most 64 bits, got {value}", value=shown)


def axis(x: Tensor, dim: int | None) -> int:
    """The core's number for one of `x`'s dimensions. None stands for the last."""
    rank = x._array.ndim if x._array.size else 0
    if dim is None:
        check_not_blank(x)
        return rank - 1
    if not 1 <= dim <= rank:
        hint = "; dimensions start at 1" if dim < 1 else ""
        raise DimensionError("dimension {given} out of range of {rank}D tensor" + hint, given=dim, rank=rank)
    return dim - 1


def place(index: int, size: int, dim: int, from_end: bool = False) -> int:
    """The core's number for an index. With `from_end`, -1 stands for the last."""
    if 1 <= index <= size:
        return index - 1
    if from_end and -size <= index < 0:
        return index + size
    raise BoundsError(
        "index {given} is out of range for dimension {dim} of size {size}"
        + ("; indices start at 1" if index == 0 or (index < 0 and not from_end) else ""),
        given=index,
        dim=dim,
        size=size,
    )


def span_of(item: Sequence[Any], size: int, dim: int) -> slice:
    """The core's slice for [], [index] or [first, last]. Either end may count from the last index."""
    if len(item) > 2:
        raise ArgumentError("a range is [], [index] or [first, last]; x.index(dim, indices) picks slices")
    if not item:
        return slice(None)
    first, last = item[0], item[-1]
    if not (type(first) is int is type(last) and 0 < first <= last <= size):
        first, last = (place(whole(end), size, dim, from_end=True) + 1 for end in (first, last))
        if last < first:
            raise ArgumentError(
                "the range from {first} to {last} ends before it starts", first=first, last=last
            )
    return slice(first - 1, last)


def paired(x: Tensor, other: Tensor) -> Tensor:
    """`other` in `x`'s shape. Torch7 never broadcasts: it pairs elements in row-major order."""
    if other._layout is x._layout is not None or other._array.shape == x._array.shape:
        return other
    if count_of(other) != count_of(x):
        raise ShapeError(
            "inconsistent tensor size: {shape} and {other} differ in their number of elements",
            shape=shape_of(x),
            other=shape_of(other),
        )
    return ops.reshape(other, shape_of(x))


def converted(x: Tensor, dtype: DType) -> Tensor:
    """`x` itself if it has this type, else a converted copy. Torch7 rounds to Half by way of Float."""
    if dtype == dtypes.float16 and dtype_of(x) != dtype:
        x = ops.cast(x, dtypes.float32)
    return ops.cast(x, dtype)


def store(res: Tensor, value: Tensor) -> Tensor:
    """Write a newly computed tensor into a result tensor, which takes its layout if their sizes differ."""
    if res._array.shape != value._array.shape:
        resize(res, shape_of(value), strides_of(value))
    return ops.copy(res, value)
