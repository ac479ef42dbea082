"""Checks of arguments that the layers' functions share."""

from collections.abc import Collection

from .. import dtypes
from ..dtypes import DType
from ..errors import ArgumentError, DTypeError, ShapeError
from ..storage import Shape
from ..tensor import Tensor, array_of


def floating_dtype(x: Tensor) -> DType:
    """The dtype of a tensor that has to be floating."""
    dtype = array_of(x).dtype
    if not dtypes.is_floating(dtype):
        raise DTypeError("expected a floating point tensor, not {dtype}", dtype=dtype)
    return dtype


def require_shape(x: Tensor, what: str, *allowed: Shape) -> None:
    """Refuse a tensor that has none of the allowed shapes."""
    given = array_of(x).shape
    if given not in allowed:
        raise ShapeError(
            "{what} must have shape {shape}, not {given}", what=what, shape=allowed[0], given=given
        )


def require_rank(x: Tensor, what: str, *allowed: int) -> Shape:
    """The shape of a tensor that has to have one of the allowed ranks."""
    given = array_of(x).shape
    if len(given) not in allowed:
        ranks = " or ".join(f"{rank}-D" for rank in allowed)
        raise ShapeError(
            "{what} must be {ranks}, but its shape is {given}", what=what, ranks=ranks, given=given
        )
    return given


def require_dtype(x: Tensor, what: str, *allowed: DType) -> None:
    """Refuse a tensor that has none of the allowed dtypes."""
    given = array_of(x).dtype
    if given not in allowed:
        names = " or ".join(dtype.name for dtype in allowed)
        raise DTypeError("{what} must be {names}, not {given}", what=what, names=names, given=given)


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
