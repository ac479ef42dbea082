"""A tensor as an HTML table, for Jupyter."""

import math
from collections.abc import Iterable
from html import escape

import numpy as np

from . import dtypes
from .storage import Array

_MOST_ROWS, _MOST_COLUMNS = 20, 12


def _shown(count: int, most: int) -> list[int | None]:
    """The positions to show. None stands for those left out."""
    return [*range(count)] if count <= most else [*range(most // 2), None, *range(count - most // 2, count)]


def _cells(tag: str, texts: Iterable[object]) -> str:
    return "".join(f"<{tag}>{escape(str(text))}</{tag}>" for text in texts)


def table(array: Array, caption: str, origin: int) -> str:
    """The last dimension runs across. Each row is headed by its other indexes, counted from `origin`."""
    heading = f"<caption>{escape(caption)}</caption>"
    if not array.size:
        return f"<table>{heading}</table>"
    style = ".6g" if dtypes.is_inexact(array.dtype) else ""
    if not array.ndim:
        return (
            f"<table>{heading}<tbody><tr>{_cells('td', [format(array.item(), style)])}</tr></tbody></table>"
        )
    *leading, width = array.shape
    columns = _shown(width, _MOST_COLUMNS)
    labels = [""] * len(leading) + ["…" if column is None else column + origin for column in columns]
    rows = []
    for row in _shown(math.prod(leading), _MOST_ROWS):
        if row is None:
            rows.append(_cells("th", "⋮" * len(leading)) + _cells("td", "⋮" * len(columns)))
            continue
        index = np.unravel_index(row, leading)
        values = ["…" if at is None else format(array.item(*index, at), style) for at in columns]
        rows.append(_cells("th", [each + origin for each in index]) + _cells("td", values))
    body = "".join(f"<tr>{row}</tr>" for row in rows)
    return f"<table>{heading}<thead><tr>{_cells('th', labels)}</tr></thead><tbody>{body}</tbody></table>"
