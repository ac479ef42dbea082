"""Tensors as hasktorch's `show` writes them."""

import math
from collections.abc import Callable
from typing import Any

from ...core import dtypes
from ...core.storage import Array, Shape, check_fits
from ._types import own_dtype

_MOST_IN_FULL = 1000
_EDGE = 3


def _signed(value: float, digits: str) -> str:
    return digits if value < 0 else " " + digits


def _integer(value: int) -> str:
    return _signed(value, str(int(value)))


def _digits(value: float) -> str:
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if value == 0 or 0.1 <= abs(value) < 1e7:
        return f"{value:.4f}"
    mantissa, exponent = f"{value:.4e}".split("e")
    return f"{mantissa}e{int(exponent)}"


def _real(value: float) -> str:
    # The trailing spaces stand where a small value has its exponent.
    return _signed(value, _digits(value)) + ("   " if abs(value) >= 0.1 else "")


def _complex(value: complex) -> str:
    return f"{_real(value.real)} + i{_real(value.imag)}"


_ELEMENTS: dict[int, Callable[[Any], str]] = {dtypes.FLOATING: _real, dtypes.COMPLEX: _complex}


def _nested(array: Array, element: Callable[[Any], str], column: int, abridged: bool) -> str:
    if not array.ndim:
        return element(array.item())

    def items(part: Array) -> list[str]:
        if part.ndim == 1:
            return [element(value) for value in part.tolist()]
        return [_nested(row, element, column + 1, abridged) for row in part]

    if abridged and len(array) > 2 * _EDGE:
        shown = [*items(array[:_EDGE]), "...", *items(array[-_EDGE:])]
    else:
        shown = items(array)
    return "[" + (", " if array.ndim == 1 else ",\n" + " " * (column + 1)).join(shown) + "]"


def heading(dtype: dtypes.DType, shape: Shape) -> str:
    """What comes before the values."""
    return f"Tensor {own_dtype(dtype)} [{','.join(map(str, shape))}] "


def values_after(prefix: str, array: Array, may_abridge: bool) -> str:
    """`prefix`, then the values, with later rows lined up under the first."""
    sizes = [size or 1 for size in array.shape]
    abridged = may_abridge and math.prod(sizes) > _MOST_IN_FULL
    if not abridged:
        check_fits(sizes, dtypes.complex128)
    element = _ELEMENTS.get(dtypes.category(array.dtype), _integer)
    return prefix + _nested(array, element, len(prefix), abridged)
