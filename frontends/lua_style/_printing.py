"""Torch7's printed form. One number format, chosen from all the elements, serves a whole tensor."""

import math
from typing import NamedTuple

import numpy as np

from ...core.storage import Array, check_fits
from ._types import storage_name, tensor_name

_LINE_WIDTH = 80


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
    magnitudes = np.abs(values)
    if np.isnan(magnitudes).any():
        return _Style("%f", None)
    fewest, most = _digits_before_point(magnitudes.min()), _digits_before_point(magnitudes.max())
    if (values == np.ceil(values)).all():
        return _Style("%11.4e", 11) if most > 9 else _Style(f"%{most + 1}d", int(most) + 1)
    if most - fewest > 4:
        width = 12 if max(abs(most), abs(fewest)) > 99 else 11
        return _Style(f"%{width}.4e", width)
    if not 0 <= most <= 5:
        return _Style("%7.4f", 7, math.pow(10, most - 1))
    width = max(int(most), 1) + 6
    return _Style(f"%{width}.4f", width)


def _column(vector: Array, style: _Style) -> str:
    return style.heading() + "".join(f"{cell}\n" for cell in style.cells(vector))


def _matrix(matrix: Array, style: _Style, indent: str = "") -> str:
    columns = matrix.shape[1]
    per_block = columns if style.width is None else (_LINE_WIDTH - len(indent)) // (style.width + 1)
    margin = indent if style.scale is None else f"{indent} "
    blocks = []
    for first in range(0, columns, per_block):
        block = matrix[:, first : first + per_block]
        titles = [f"Columns {first + 1} to {first + block.shape[1]}\n"] if per_block < columns else []
        if style.scale is not None:
            titles.append(style.heading())
        rows = [f"{margin}{' '.join(style.cells(row))}\n" for row in block]
        text = "".join([indent + title for title in titles] + rows)
        blocks.append(text.removeprefix(indent) if first else text)  # Torch7 indents only the first title
    return "\n".join(blocks)


def _matrices(array: Array, style: _Style) -> str:
    indices = [backwards[::-1] for backwards in np.ndindex(array.shape[-3::-1])]  # the first runs fastest
    return "\n".join(
        f"({''.join(f'{i + 1},' for i in index)}.,.) = \n{_matrix(array[index], style, ' ')}"
        for index in indices
    )


def _body(array: Array) -> str:
    if not array.size:
        return ""
    check_fits(array.shape, np.dtype(np.complex128))
    values = array.astype(np.float64)
    layout = _column if array.ndim == 1 else _matrix if array.ndim == 2 else _matrices
    return layout(values, _style_for(values))


def format_tensor(array: Array) -> str:
    size = f"of size {'x'.join(map(str, array.shape))}" if array.size else "with no dimension"
    return f"{_body(array)}[{tensor_name(array.dtype)} {size}]\n"


def format_storage(buffer: Array) -> str:
    return f"{_body(buffer)}[{storage_name(buffer.dtype)} of size {len(buffer)}]\n"
