"""Torch7's printed form. One number format, chosen from all the elements, serves a whole tensor."""

import itertools
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from ...core.storage import Array
from .._display import Positions, current_display, visible
from ._types import storage_name, tensor_name

_LINE_WIDTH = 80
_GAP = "..."


class _Style(NamedTuple):
    pattern: str
    width: int | None  # None when the columns are ragged, and so are never wrapped
    scale: float | None = None  # a common factor, which is printed once above the numbers

    def cells(self, values: Array) -> list[str]:
        with np.errstate(all="ignore"):
            shown = values if self.scale is None else values / self.scale
        return [self.pattern % value for value in shown.tolist()]

    def heading(self) -> str:
        return "" if self.scale is None else f"{self.scale:g} *\n"


def _digits_before_point(magnitude: float) -> float:
    if magnitude == 0:
        return 1
    return math.floor(math.log10(magnitude)) + 1 if magnitude < math.inf else math.inf


def _style_for(values: Array) -> _Style:
    magnitudes, display = np.abs(values), current_display()
    if np.isnan(magnitudes).any():
        return _Style("%f" if display.precision is None else f"%.{display.precision}f", None)

    def style(other_characters: int, notation: str, scale: float | None = None) -> _Style:
        width = other_characters + display.decimals
        return _Style(f"%{width}.{display.decimals}{notation}", width, scale)

    fewest, most = _digits_before_point(magnitudes.min()), _digits_before_point(magnitudes.max())
    if (values == np.ceil(values)).all():
        return style(7, "e") if most > 9 else _Style(f"%{most + 1}d", int(most) + 1)
    if most - fewest > 4:
        return style(8 if max(abs(most), abs(fewest)) > 99 else 7, "e")
    if not 0 <= most <= 5:
        return style(3, "f", math.pow(10, most - 1))
    return style(max(int(most), 1) + 2, "f")


def _with_gap(cells: Iterable[str], shown: Positions, gap: str) -> list[str]:
    supply = iter(cells)
    return [gap if position is None else next(supply) for position in shown]


def _column(vector: Array, positions: Sequence[Positions], style: _Style) -> str:
    cells = _with_gap(style.cells(vector), positions[0], _GAP.rjust(style.width or 0))
    return style.heading() + "".join(f"{cell}\n" for cell in cells)


def _matrix(matrix: Array, positions: Sequence[Positions], style: _Style, indent: str = "") -> str:
    down, across = positions[-2:]
    display, margin = current_display(), indent if style.scale is None else f"{indent} "
    rows = [_with_gap(style.cells(row), across, _GAP) for row in matrix]

    def in_blocks(per_block: int) -> str:
        blocks = []
        for first in range(0, len(across), per_block):
            block = slice(first, first + per_block)
            columns = [column + 1 for column in across[block] if column is not None]
            if not columns:
                continue
            titles = [f"Columns {columns[0]} to {columns[-1]}\n"] if per_block < len(across) else []
            if style.scale is not None:
                titles.append(style.heading())
            lines = _with_gap((" ".join(row[block]) for row in rows), down, _GAP.rjust(style.width or 0))
            text = "".join([indent + title for title in titles] + [f"{margin}{line}\n" for line in lines])
            blocks.append(text.removeprefix(indent) if first else text)  # Torch7 indents only the first title
        return "\n".join(blocks)

    if style.width is None or None in across:
        return display.fitted(in_blocks, len(across))
    return display.fitted(in_blocks, ((display.width or _LINE_WIDTH) - len(indent)) // (style.width + 1))


def _indices(leading: Sequence[Positions]) -> Iterator[tuple[int, ...] | None]:
    """Where each matrix is, with the first dimension running fastest, and None for those left out."""
    if not leading:
        yield ()
        return
    for last in leading[-1]:
        if last is None:
            yield None
        else:
            yield from (None if index is None else (*index, last) for index in _indices(leading[:-1]))


def _matrices(array: Array, positions: Sequence[Positions], style: _Style) -> str:
    matrices = (array[backwards[::-1]] for backwards in np.ndindex(array.shape[-3::-1]))
    parts = []
    for index, _ in itertools.groupby(_indices(positions[:-2])):
        if index is None:
            parts.append(f"{_GAP}\n")
        else:
            title = f"({''.join(f'{i + 1},' for i in index)}.,.) = \n"
            parts.append(title + _matrix(next(matrices), positions, style, " "))
    return "\n".join(parts)


def _body(array: Array) -> str:
    if not array.size:
        return ""
    positions = current_display().positions(array.shape, original_abridges=False)
    values = visible(array, positions).astype(np.float64)
    layout = _column if array.ndim == 1 else _matrix if array.ndim == 2 else _matrices
    return layout(values, positions, _style_for(values))


def format_tensor(array: Array) -> str:
    size = f"of size {'x'.join(map(str, array.shape))}" if array.size else "with no dimension"
    return f"{_body(array)}[{tensor_name(array.dtype)} {size}]\n"


def format_storage(buffer: Array) -> str:
    return f"{_body(buffer)}[{storage_name(buffer.dtype)} of size {len(buffer)}]\n"
