"""Checks of what callers pass where Java would have a number, an array or a varargs list."""

from collections.abc import Sequence
from typing import Any, TypeAlias

import numpy as np

from ...core import dtypes
from ...core.checks import as_int
from ...core.errors import ArgumentTypeError
from ...core.storage import Shape
from ...core.tensor import T, Tensor
from .._boundary import foreign_operand

Ints: TypeAlias = int | Sequence[int]
"""Java's `long...`: separate ints, or one list of them."""


def wrong_type(value: object, expected: str) -> ArgumentTypeError:
    """The error for an argument that is not what was expected."""
    return ArgumentTypeError(
        "expected {expected}, but got {kind}", expected=expected, kind=type(value).__name__
    )


def number(value: Any) -> float:
    """A real Python or NumPy number, as a Python bool, int or float."""
    if isinstance(value, int | float | np.generic):
        plain = dtypes.as_number(value)
        if not isinstance(plain, complex):
            return plain
    raise wrong_type(value, "a real number")


def integer(value: Any) -> int:
    """An int. A bool is refused, since Java's overloads give it other meanings."""
    if isinstance(value, bool):
        raise wrong_type(value, "an integer")
    return as_int(value)


def listed(values: Sequence[Any]) -> Sequence[Any]:
    """Varargs, given separately or as one list."""
    return values[0] if len(values) == 1 and isinstance(values[0], list | tuple) else values


def integers(values: Sequence[Any]) -> Shape:
    """Integer varargs."""
    return tuple(map(integer, listed(values)))


def array(cls: type[T], value: Any) -> T:
    """An array of this dialect's class."""
    if isinstance(value, cls):
        return value
    raise (
        foreign_operand(value) if isinstance(value, Tensor | np.ndarray) else wrong_type(value, "an INDArray")
    )


def operand(x: T, value: Any) -> T | float:
    """What may be combined with the array `x`: another array or a number."""
    return array(x._dialect, value) if isinstance(value, Tensor | np.ndarray) else number(value)
