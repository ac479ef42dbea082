"""The calling conventions that many of `INDArray`'s methods share, each spelled out once."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from ...core import dtypes, ops
from ...core.errors import ShapeError
from ...core.tensor import Tensor, count_of, dtype_of, rank_of, shape_of
from ._dialect import Ints, ND4JTypeException, checked, listed, read, reporting

if TYPE_CHECKING:
    from ._array import INDArray

_Bound = TypeVar("_Bound")
_Op = Callable[..., Any]


class Method(Generic[_Bound]):
    """Stands in a class body, and leaves a checked function there that has its name and docstring."""

    def __init__(self, function: _Op, doc: str) -> None:
        function.__doc__ = doc
        self._function = checked(function)

    def __set_name__(self, owner: type, name: str) -> None:
        self._function.__name__, self._function.__qualname__ = name, f"{owner.__name__}.{name}"
        setattr(owner, name, self._function)

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: type) -> _Bound: ...


def binary(op: _Op, doc: str) -> Method[Callable[[float | INDArray], INDArray]]:
    """`op(self, other)`, for an array that broadcasts or a number."""

    def method(self: INDArray, other: float | INDArray, /) -> INDArray:
        return op(self, other)

    return Method(method, doc)


def reversed_op(op: _Op) -> _Op:
    """`op` with its two operands swapped."""
    return lambda a, b: op(b, a)


def in_place(op: _Op) -> _Op:
    """`op`, writing into its first operand."""
    return lambda a, b: ops.in_place(op, a, b)


def java_division(a: Any, b: Any) -> Tensor:
    """Division that rounds toward zero when both operands are integers."""
    exact = any(dtypes.is_inexact(dtype_of(x)) if isinstance(x, Tensor) else type(x) is float for x in (a, b))
    return ops.div(a, b) if exact else ops.trunc_divide(a, b)


def check_matrix(x: Tensor) -> None:
    """Refuse any rank but 2."""
    if rank_of(x) != 2:
        raise ShapeError("expected a matrix, but the shape is {shape}", shape=shape_of(x))


def is_vector(x: Tensor) -> bool:
    """Whether the rank is 1, or is 2 with a dimension of size 1."""
    return rank_of(x) == 1 or (rank_of(x) == 2 and 1 in shape_of(x))


def as_vector(vector: INDArray, length: int) -> INDArray:
    """A vector of this length, with rank 1."""
    if not is_vector(vector) or count_of(vector) != length:
        raise ShapeError(
            "expected a vector of length {length}, but the shape is {shape}",
            length=length,
            shape=shape_of(vector),
        )
    return ops.reshape(vector, (length,))


def with_vector(op: _Op, dim: int, doc: str) -> Method[Callable[[INDArray], INDArray]]:
    """`op` between a matrix and a vector that runs along `dim`: 1 for a row and 0 for a column."""

    def method(self: INDArray, vector: INDArray, /) -> INDArray:
        check_matrix(self)
        flat = as_vector(vector, shape_of(self)[dim])
        return op(self, ops.unsqueeze(flat, 1 - dim))

    return Method(method, doc)


def floating(x: INDArray) -> INDArray:
    """`x`, as FLOAT if it holds integers or bools."""
    return x if dtypes.is_floating(dtype_of(x)) else ops.cast(x, dtypes.float32)


def leading_flag(values: tuple[Any, ...], default: bool) -> tuple[bool, tuple[int, ...] | None]:
    """Java's `(boolean flag, int... dimensions)`, where the flag is optional. No dimensions mean all."""
    if values and type(values[0]) is bool:
        default, values = values[0], values[1:]
    for flag in [each for each in values if type(each) is bool]:
        read("dimensions", int, flag)
    return default, tuple(listed(values)) or None


class Reduction(Protocol):
    def __call__(self, *dimensions: Ints, keepDims: bool = False) -> INDArray: ...


def reduction(op: _Op, doc: str) -> Method[Reduction]:
    """`op(x, dims, keepdim)` over some dimensions. As in Java, a leading bool is `keepDims`."""

    def method(self: INDArray, /, *dimensions: Ints | bool, keepDims: bool = False) -> INDArray:
        keep, dims = leading_flag(dimensions, keepDims) if dimensions else (keepDims, None)
        return op(self, dims, keep)

    return Method(method, doc)


def to_number(op: _Op, doc: str) -> Method[Callable[[], float]]:
    """`op` over all elements, in double precision."""

    def method(self: INDArray, /) -> float:
        return ops.item(op(ops.cast(self, dtypes.float64)))

    return Method(method, doc)


def refused_comparison(symbol: str, advice: str) -> Callable[[object, object], bool]:
    """An operator that could mean a mask or one answer, and so names the methods to use instead."""

    def method(self: Any, other: object, /) -> bool:
        if not isinstance(other, int | float | list | tuple) and not hasattr(other, "__array__"):
            return NotImplemented
        with reporting(symbol):
            read("other", float | self._dialect, other)
        raise ND4JTypeException(f"an INDArray has no `{symbol}`; use {advice}")

    method.__doc__ = f"Raises for arrays and numbers: use {advice}."
    return method
