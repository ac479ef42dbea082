"""How the standard's boundary differs: its errors, and dtypes that are NumPy's."""

import functools
from collections.abc import Callable
from typing import Any, Literal, TypeAlias

import numpy as np

from ...core import dtypes, errors, ops
from ...core.autograd.graph import requires_grad
from .._boundary import UNFIT, Boundary, Dialect, Rule, Wording, instance_of

DType: TypeAlias = np.dtype[Any]
Device: TypeAlias = Literal["cpu"]
Scalar: TypeAlias = bool | int | float | complex
Ints: TypeAlias = int | tuple[int, ...]


class Error(errors.TensorError, ValueError):
    """Any failure in this dialect. The text starts with the function's name."""


class AxisError(Error, IndexError):
    """An axis that the array does not have."""


class DTypeError(Error, TypeError):
    """A data type that the function cannot take."""


def _array_class() -> type:
    from ._array import Array

    return Array


@functools.lru_cache(64)
def _tensor_dtype(given: Any) -> DType:
    """NumPy's scalar types, and Python's, stand for their dtypes."""
    try:
        return dtypes.named(np.dtype(given).name)
    except TypeError:
        return UNFIT


def _own_rule(annotation: Any) -> Rule | None:
    if annotation == DType:
        return instance_of("a data type", np.dtype, type, reader=_tensor_dtype)
    return None


def _as_number(value: Any) -> Any:
    """A 0-d array may stand for a size or a bound, unless that would cut a gradient off."""
    if type(value) in (list, tuple):
        return [*map(_as_number, value)]
    is_number = type(value) is _array_class() and not value.ndim and not requires_grad(value)
    return ops.item(value) if is_number else value


BOUNDARY = Boundary(
    Dialect(
        tensor=_array_class,
        errors={Exception: Error, errors.DimensionError: AxisError, errors.DTypeError: DTypeError},
        wording=Wording(
            wrong_element="{parameter} must be {wanted}, but holds {given}",
            list_of="a tuple of {}",
            shape=str,
        ),
        own_rule=_own_rule,
        coerce=_as_number,
    )
)
checked, guard, translate = BOUNDARY.checked, BOUNDARY.guard, BOUNDARY.translate


def named(name: str, doc: str, signature: Any, op: Callable[..., Any]) -> Any:
    """The public function that runs `op` on the arguments that `signature`, a `def` of its own, takes."""
    signature.__name__, signature.__qualname__, signature.__doc__ = name, name, doc
    return checked(signature, serve=lambda *_: op)


def listed(ints: Any) -> Any:
    """One int, or several, as several."""
    return (ints,) if type(ints) is int else ints
