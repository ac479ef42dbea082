"""The printed form: NumPy's digits, inside `Array(..., dtype=...)`."""

import sys

import numpy as np

from ...core.tensor import Tensor, array_of
from .._display import MOST_IN_FULL, Brackets, current_display, row_length, visible

_BRACKETS = Brackets(", ", "...", spaces_matrices=True)
_OPENING = "Array("
_WIDTH = 80


def formatted(x: Tensor) -> str:
    """The array as text. Beyond 1000 elements, each long axis shows three at either end."""
    array, display = array_of(x), current_display()
    display = display._replace(width=display.width or _WIDTH)
    positions = display.positions(array.shape, array.size > MOST_IN_FULL)
    values = visible(array, positions).ravel()
    facts = f"shape={array.shape}, " if values.size < array.size or not array.size else ""
    row = np.array2string(
        values.astype(np.float32) if array.dtype.name == "bfloat16" else values,
        max_line_width=sys.maxsize,
        precision=display.precision,
        separator="|",
        threshold=sys.maxsize,
    )
    cells, ending = (
        row[1:-1].split("|") if array.ndim else [row[1:-1].strip()],
        f"{facts}dtype={array.dtype})",
    )

    def write(per_line: int) -> str:
        body = _BRACKETS.write(cells, positions, len(_OPENING), per_line) if array.size else "[]"
        return f"{_OPENING}{body},"

    text = display.fitted(write, row_length(positions))
    is_room = display.fits(f"{text} {ending}".rpartition("\n")[2])
    return f"{text} {ending}" if is_room else f"{text}\n{' ' * len(_OPENING)}{ending}"
