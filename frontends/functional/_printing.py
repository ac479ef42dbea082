"""Tensors as hasktorch's `show` writes them."""

import math
from collections.abc import Callable
from typing import Any

from ...core import dtypes
from ...core.storage import Array, Shape
from .._display import MOST_IN_FULL, Brackets, current_display, row_length, visible
from ._types import dtype_name

_BRACKETS = Brackets(", ", "...", spaces_matrices=False)


def _signed(value: float, digits: str) -> str:
    return digits if value < 0 else " " + digits


def _integer(value: int) -> str:
    return _signed(value, str(int(value)))


def _digits(value: float) -> str:
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    decimals = current_display().decimals
    if value == 0 or 0.1 <= abs(value) < 1e7:
        return f"{value:.{decimals}f}"
    mantissa, exponent = f"{value:.{decimals}e}".split("e")
    return f"{mantissa}e{int(exponent)}"


def _real(value: float) -> str:
    # The trailing spaces stand where a small value has its exponent.
    return _signed(value, _digits(value)) + ("   " if abs(value) >= 0.1 else "")


def _complex(value: complex) -> str:
    return f"{_real(value.real)} + i{_real(value.imag)}"


_ELEMENTS: dict[int, Callable[[Any], str]] = {dtypes.FLOATING: _real, dtypes.COMPLEX: _complex}


def heading(dtype: dtypes.DType, shape: Shape) -> str:
    """What comes before the values."""
    return f"Tensor {dtype_name(dtype)} [{','.join(map(str, shape))}] "


def values_after(prefix: str, array: Array, may_abridge: bool) -> str:
    """`prefix`, then the values, with later rows lined up under the first."""
    display = current_display()
    is_large = math.prod(size or 1 for size in array.shape) > MOST_IN_FULL
    positions = display.positions(array.shape, may_abridge and is_large)
    element = _ELEMENTS.get(dtypes.category(array.dtype), _integer)
    cells = [element(value) for value in visible(array, positions).ravel().tolist()]
    text = prefix + _BRACKETS.write(cells, positions, len(prefix), row_length(positions) or 1)
    if display.fits(text):
        return text
    values = display.fitted(lambda count: _BRACKETS.write(cells, positions, 0, count), row_length(positions))
    return f"{prefix.rstrip()}\n{values}"
