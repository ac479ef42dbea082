"""ND4J's printed form: right-aligned columns with four decimals."""

import math
from typing import Any

from ...core.tensor import Tensor, array_of
from .._display import MOST_IN_FULL, Brackets, current_display, row_length, visible

_BRACKETS = Brackets(",", "...", spaces_matrices=True)


def _text(value: Any, decimals: int) -> str:
    if not isinstance(value, float):
        return str(value).lower()
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    is_plain = value == 0 or 1e-3 <= abs(value) < 1e4
    return f"{value:.{decimals}f}" if is_plain else f"{value:.{max(decimals - 1, 0)}e}"


def formatted(x: Tensor) -> str:
    """The array as text. Beyond 1000 elements, each long dimension shows three at either end."""
    array, display = array_of(x), current_display()
    if not array.ndim:
        return _text(array.item(), display.decimals)
    if not array.size:
        return "[]"
    positions = display.positions(array.shape, array.size > MOST_IN_FULL)
    values = visible(array, positions).ravel().tolist()
    cells = [_text(value, display.decimals).rjust(display.decimals + 6) for value in values]
    return display.fitted(lambda count: _BRACKETS.write(cells, positions, 0, count), row_length(positions))
