"""The calling conventions that many methods share, each spelled out once."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Generic, Protocol, TypeVar

from ...core import dtypes, ops
from ...core.errors import ShapeError
from ...core.ops.writing import takes_out
from ...core.tensor import T, Tensor, count_of, rank_of, shape_of
from ._dialect import Ints, ND4JTypeException, checked, listed, read, reporting

if TYPE_CHECKING:
    from ._array import INDArray

_Bound = TypeVar("_Bound")
Op = Callable[..., Any]

WHOLE = 2**31 - 1
"""Java's `Integer.MAX_VALUE`, which as a dimension means all of them."""


class Method(Generic[_Bound]):
    """Stands in a class body, and leaves a checked function there that has its name and docstring.

    A call with only the required arguments, by position, goes straight to `direct` if there is one.
    """

    def __init__(self, function: Op, doc: str, direct: Op | None = None) -> None:
        function.__doc__ = doc
        required = function.__code__.co_argcount - len(function.__defaults__ or ())

        def serve(_: object, count: int, keywords: object) -> Op:
            return direct if direct and count == required and not keywords else function

        self._function = checked(function, serve=serve)
        self._is_static = function.__code__.co_varnames[:1] != ("self",)

    def __set_name__(self, owner: type, name: str) -> None:
        self._function.__name__, self._function.__qualname__ = name, f"{owner.__name__}.{name}"
        setattr(owner, name, staticmethod(self._function) if self._is_static else self._function)

    if TYPE_CHECKING:

        def __get__(self, instance: object, owner: type) -> _Bound: ...


def stored(result: Any, value: Any) -> Any:
    """`value`, or else the caller's `result` with it written there. Unlike `out=`, this never resizes."""
    if result is None:
        return value
    if shape_of(result) != shape_of(value):
        if long_sizes(result) != long_sizes(value):
            raise ShapeError(
                "the result has shape {shape}, but the array for it {other}",
                shape=shape_of(value),
                other=shape_of(result),
            )
        value = ops.reshape(value, shape_of(result))
    return ops.copy(result, value)


def long_sizes(x: Tensor) -> list[int]:
    """The sizes that are not 1. ND4J takes a row, a column and a vector of rank 1 for one another."""
    return [size for size in shape_of(x) if size != 1]


def nullary(op: Op, doc: str) -> Method[Callable[[], INDArray]]:
    """`op(self)`."""

    def method(self: INDArray) -> INDArray:
        return op(self)

    return Method(method, doc, op)


def binary(op: Op, doc: str) -> Method[Callable[[float | INDArray], INDArray]]:
    """`op(self, other)`, for an array that broadcasts or a number."""

    def method(self: INDArray, other: float | INDArray, /) -> INDArray:
        return op(self, other)

    return Method(method, doc, op)


class Arithmetic(Protocol):
    def __call__(self, other: float | INDArray, result: INDArray | None = None, /) -> INDArray: ...


def arithmetic(op: Op, doc: str, overwrites: bool = False) -> Method[Arithmetic]:
    """`binary`, which may be given an array for its result. Without one, it may overwrite `self`."""
    plain = in_place(op) if overwrites else op

    def method(self: INDArray, other: float | INDArray, result: INDArray | None = None, /) -> INDArray:
        if result is None:
            return plain(self, other)
        is_direct = takes_out(op) and shape_of(result) == shape_of(self)
        return op(self, other, result) if is_direct else stored(result, op(self, other))

    return Method(method, doc, plain)


def reversed_op(op: Op) -> Op:
    """`op` with its two operands swapped."""
    return lambda a, b: op(b, a)


def in_place(op: Op) -> Op:
    """`op`, writing into its first operand."""
    if op is java_division or takes_out(op):
        return lambda a, b: op(a, b, out=a)
    return lambda a, b: ops.in_place(op, a, b)


def java_division(a: Any, b: Any, out: Any = None) -> Tensor:
    """Division that rounds toward zero when both operands are integers."""
    for each in (a, b):
        if each._array.dtype.kind not in "biu" if isinstance(each, Tensor) else type(each) is float:
            return ops.div(a, b, out)
    return ops.trunc_divide(a, b, out)


def check_matrix(x: Tensor) -> None:
    """Refuse any rank but 2."""
    if rank_of(x) != 2:
        raise ShapeError("expected a matrix, but the shape is {shape}", shape=shape_of(x))


def as_matrix(x: T) -> T:
    """A matrix as it is, or a view of a vector of rank 1 as its one row."""
    if x._array.ndim == 2:
        return x
    if rank_of(x) != 1:
        check_matrix(x)
    return ops.unsqueeze(x, 0)


def is_vector(x: Tensor) -> bool:
    """Whether the rank is 1, or is 2 with a dimension of size 1."""
    return rank_of(x) == 1 or (rank_of(x) == 2 and 1 in shape_of(x))


def as_vector(vector: T, length: int) -> T:
    """A vector of this length, with rank 1."""
    if not (is_vector(vector) or count_of(vector) == 1) or count_of(vector) != length:
        raise ShapeError(
            "expected a vector of length {length}, but the shape is {shape}",
            length=length,
            shape=shape_of(vector),
        )
    return ops.reshape(vector, (length,))


def with_vector(op: Op, dim: int, doc: str) -> Method[Callable[[INDArray], INDArray]]:
    """`op` between a matrix and a vector that runs along `dim`: 1 for a row and 0 for a column."""

    def method(self: INDArray, vector: INDArray, /) -> INDArray:
        shape = self._array.shape
        length = shape[dim] if len(shape) == 2 else shape_of(as_matrix(self))[dim]
        fitting = (length,) if dim or len(shape) == 1 else (length, 1)
        if vector._array.shape != fitting:
            flat = vector if vector._array.shape == (length,) else as_vector(vector, length)
            vector = flat if len(fitting) == 1 else ops.unsqueeze(flat, 1)
        return op(self, vector)

    return Method(method, doc)


def dimensions_in(values: Any) -> tuple[int, ...] | None:
    """Java's `int... dimensions`, where none at all, or `WHOLE`, mean every one."""
    for each in values:
        if type(each) is not int:
            read("dimensions", Ints, each)
            values = listed(values)
            break
    return None if not values or values[0] == WHOLE == values[-1] else tuple(values)


def leading_flag(values: tuple[Any, ...], default: bool) -> tuple[bool, tuple[Any, ...]]:
    """An optional `boolean` before varargs, and those."""
    return (values[0], values[1:]) if values and type(values[0]) is bool else (default, values)


class Reduction(Protocol):
    def __call__(self, *dimensions: Ints | INDArray, keepDims: bool = False) -> INDArray: ...


def reduction(op: Op, doc: str) -> Method[Reduction]:
    """`op(x, dims, keepdim)`, as Java's `([INDArray result,] [boolean keepDims,] int... dimensions)`."""

    def method(self: INDArray, /, *dimensions: Ints | bool | INDArray, keepDims: bool = False) -> INDArray:
        if dimensions and type(dimensions[0]) is bool:
            keepDims, dimensions = dimensions[0], dimensions[1:]
        elif dimensions and isinstance(dimensions[0], Tensor):
            return stored(dimensions[0], method(self, *dimensions[1:], keepDims=keepDims))
        if len(dimensions) == 1 and type(dimensions[0]) is int and dimensions[0] != WHOLE:
            return op(self, dimensions, keepDims)
        return op(self, dimensions_in(dimensions), keepDims)

    return Method(method, doc, op)


def to_number(op: Op, doc: str) -> Method[Callable[[], float]]:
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
