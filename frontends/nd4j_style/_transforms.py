"""`Transforms`: ND4J's elementwise functions."""

from collections.abc import Callable
from typing import Any, Protocol

from ...core import ops
from ._array import INDArray
from ._dialect import checked


def _applied(op: Callable[..., Any], x: INDArray, dup: bool, *operands: object) -> INDArray:
    return op(x, *operands) if dup else ops.in_place(op, x, *operands)


class _Unary(Protocol):
    def __call__(self, x: INDArray, dup: bool = True) -> INDArray: ...


def _unary(op: Callable[..., Any], name: str, doc: str) -> _Unary:
    def transform(x: INDArray, dup: bool = True) -> INDArray:
        return _applied(op, x, dup)

    transform.__name__, transform.__qualname__, transform.__doc__ = name, f"Transforms.{name}", doc
    return staticmethod(checked(transform))


class Transforms:
    """Functions of each element. With `dup` false, each overwrites its array and returns it."""

    abs = _unary(ops.abs, "abs", "The magnitude.")
    sign = _unary(ops.sign, "sign", "-1, 0 or 1.")
    floor = _unary(ops.floor, "floor", "Rounded down.")
    ceil = _unary(ops.ceil, "ceil", "Rounded up.")
    sqrt = _unary(ops.sqrt, "sqrt", "The square root.")
    exp = _unary(ops.exp, "exp", "The exponential.")
    log = _unary(ops.log, "log", "The natural logarithm.")
    sin = _unary(ops.sin, "sin", "The sine.")
    cos = _unary(ops.cos, "cos", "The cosine.")
    tanh = _unary(ops.tanh, "tanh", "The hyperbolic tangent.")
    sigmoid = _unary(ops.sigmoid, "sigmoid", "The logistic function.")
    relu = _unary(ops.relu, "relu", "0 in place of negative elements.")
    softmax = _unary(lambda x: ops.softmax(x, -1), "softmax", "The softmax along the last dimension.")

    @staticmethod
    @checked
    def pow(x: INDArray, exponent: float | INDArray, dup: bool = True) -> INDArray:
        """`x` raised to a power."""
        return _applied(ops.pow, x, dup, exponent)

    @staticmethod
    @checked
    def max(x: INDArray, other: float | INDArray, dup: bool = True) -> INDArray:
        """The larger of each pair."""
        return _applied(ops.maximum, x, dup, other)

    @staticmethod
    @checked
    def min(x: INDArray, other: float | INDArray, dup: bool = True) -> INDArray:
        """The smaller of each pair."""
        return _applied(ops.minimum, x, dup, other)
