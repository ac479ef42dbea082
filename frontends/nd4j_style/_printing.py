"""ND4J's printed form: right-aligned columns with four decimals, and a bare 0."""

import math
from typing import Any

from ...core.tensor import Tensor, array_of
from .._display import MOST_IN_FULL, Brackets, current_display, row_length, visible

_BRACKETS = Brackets(",", "  ...\0", spaces_matrices=True)  # the mark drops the comma after a gap in a row


def _text(value: Any, decimals: int, trims: bool) -> str:
    if not isinstance(value, float):
        return str(value).lower()
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "Infinity" if value > 0 else "-Infinity"
    if value == 0:
        return "0"
    is_plain = 10.0**-decimals <= abs(value) < 10.0**decimals
    if is_plain and not trims:
        return f"{value:.{decimals}f}"
    if is_plain:
        return (
            repr(value).removesuffix(".0") if "e" not in repr(value) else f"{value:.{decimals}f}".rstrip("0")
        )
    digits, exponent = f"{value:.{min(decimals, 16)}e}".split("e")
    return f"{digits.rstrip('0').rstrip('.') if decimals else digits}e{int(exponent)}"


def formatted(x: Tensor, most: float = MOST_IN_FULL, precision: int | None = None) -> str:
    """The array as text. Beyond `most` elements, each long dimension shows three at either end.

    A negative `precision` is the most decimals, and drops the zeros at their end.
    """
    array, display = array_of(x), current_display()
    decimals, trims = (display.decimals, False) if precision is None else (abs(precision), precision < 0)
    if not array.size:
        return "[]"
    if array.size == 1:
        return "[" * array.ndim + _text(array.item(), decimals, trims) + "]" * array.ndim
    positions = display.positions(array.shape, array.size > most)
    values = visible(array, positions).ravel().tolist()
    width = 0 if array.shape[-1] == 1 else max(decimals + 6, 7)
    cells = [_text(value, decimals, trims).rjust(width) for value in values]

    def written(per_line: int) -> str:
        text = _BRACKETS.write(cells, positions, 0, per_line).replace("\0,", "").replace("\0", "")
        return text.replace(" ...,", "  ...,").replace(",\n", ", \n")

    return display.fitted(written, row_length(positions))
