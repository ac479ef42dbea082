"""The tensor that a command is to work on, and its numbers."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from ...core import dtypes
from ...core.storage import Array
from ...core.tensor import Tensor
from ..names import alias_of
from ..session import CommandError, Session

_CHUNK = 1 << 16


def unwrapped(value: Any) -> Any:
    """The tensor in hasktorch's parameter or in gotch's `(value, err)`. Anything else stays as it is."""
    if alias_of(value) == "ts" and isinstance(value, tuple) and len(value) == 2:
        if value[1] is not None:
            raise value[1]
        return value[0]
    return getattr(value, "toDependent", value) if alias_of(value) == "F" else value


def is_numeric(array: Array) -> bool:
    """Whether an array holds numbers."""
    return array.dtype.kind in "biufc" or dtypes.is_half(array.dtype)


def numbers_of(value: Any) -> Array:
    """A tensor, an array or nested lists of numbers as an array, which shares memory where it can."""
    try:
        array = np.asarray(value)
    except ValueError:
        array = np.array(None)
    if not is_numeric(array):
        raise CommandError(
            f"expected a tensor, an array or a list of numbers, but got {type(value).__name__}"
        )
    return array


def operand(session: Session, expression: str) -> tuple[Tensor | Array, Array]:
    """An expression's tensor or array, and its numbers."""
    value = unwrapped(session.value_of(expression))
    array = numbers_of(value)
    return value if isinstance(value, Tensor | np.ndarray) else array, array


def chunks(array: Array) -> Iterator[Array]:
    """Every element, in pieces that need little memory and leave room for Ctrl-C. Complex ones are moduli."""
    flags: Any = ["external_loop", "buffered", "zerosize_ok"]
    for chunk in np.nditer(array, flags, buffersize=_CHUNK):
        chunk = np.asarray(chunk)
        if chunk.dtype.kind == "c":
            chunk = np.abs(chunk)
        yield chunk if chunk.dtype.kind in "iu" else chunk.astype(np.float64)


class Statistics(NamedTuple):
    """The extremes and mean of the finite elements, if there are any, and counts of the others."""

    least: Any
    mean: float
    most: Any
    finite: int
    nans: int
    infinities: int


def statistics(array: Array) -> Statistics:
    """One pass over an array."""
    least = most = None
    mean, finite, nans = 0.0, 0, 0
    for chunk in chunks(array):
        if not (is_finite := np.isfinite(chunk)).all():
            nans += int(np.isnan(chunk).sum())
            chunk = chunk[is_finite]
        if chunk.size:
            low, high = chunk.min().item(), chunk.max().item()
            least, most = (low, high) if least is None else (min(least, low), max(most, high))
            finite += chunk.size
            with np.errstate(over="ignore", invalid="ignore"):
                mean += (float(chunk.mean(dtype=np.float64)) - mean) * (chunk.size / finite)
    return Statistics(least, mean, most, finite, nans, array.size - finite - nans)


def number(value: float, digits: int = 5) -> str:
    """A statistic or a label, briefly."""
    return str(value) if isinstance(value, int) else f"{value:.{digits}g}"
