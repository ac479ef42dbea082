"""How an elementwise op of the core becomes a public function."""

from collections.abc import Callable
from typing import Any, Protocol

from ...core import dtypes, ops
from ._array import Array
from ._dialect import Scalar, named


class Unary(Protocol):
    """A function of each element of an array."""

    def __call__(self, x: Array, /) -> Array: ...


class Binary(Protocol):
    """A function of the elements of two arrays that broadcast. One of them may be a number."""

    def __call__(self, x1: Array | Scalar, x2: Array | Scalar, /) -> Array: ...


def unary(name: str, op: Callable[[Any], Any], doc: str) -> Unary:
    """The function for an op of one operand."""

    def signature(x: Array, /) -> Array: ...

    return named(name, doc, signature, op)


def floating(name: str, op: Callable[[Any], Any], doc: str) -> Unary:
    """`unary`, where integers are computed in float64."""
    return unary(name, lambda x: op(ops.cast(x, dtypes.float64) if x._array.dtype.kind in "biu" else x), doc)


def binary(name: str, op: Callable[..., Any], doc: str) -> Binary:
    """The function for a `promoting` op."""

    def signature(x1: Array | Scalar, x2: Array | Scalar, /) -> Array: ...

    return named(name, doc, signature, op)
