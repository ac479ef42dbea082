"""How Torch7's `gnuplot` describes a curve."""

import re
from collections.abc import Sequence
from typing import Any

import numpy as np

from ..errors import ShapeError
from ..vision.charts import Series

_STYLES: dict[str, Any] = {
    r"\+-|.*\b(linespoints|lp)\b.*": "linespoints",
    r"\+|.*\b(points|circles)\b.*": "points",
    r"\.|.*\bdots\b.*": "dots",
    r"\||.*\bboxes\b.*": "boxes",
    r"[vV]|.*\bvectors\b.*": "arrows",
}


def alike(arrays: Sequence[np.ndarray], count: int, rank: int) -> tuple[np.ndarray, ...]:
    """The arrays, which have to be so many, and of this rank and one size."""
    if len(arrays) != count or any(each.ndim != rank or each.shape != arrays[0].shape for each in arrays):
        sizes = ", ".join("x".join(map(str, each.shape)) for each in arrays)
        raise ShapeError(
            "expected {count} {rank}D tensors of one size, not {sizes}", count=count, rank=rank, sizes=sizes
        )
    return tuple(arrays)


def curve(legend: str, arrays: list[np.ndarray], style: str) -> Series:
    """A series from y, from x and y, or from a matrix that has them as columns."""
    kind: Any = next((kind for text, kind in _STYLES.items() if re.fullmatch(text, style)), "lines")
    columns = [column for each in arrays for column in each.reshape(len(each), -1).T]
    if kind == "arrows":  # one tensor has x, y, dx and dy, and two have x and dx, then y and dy
        alike(columns, 4, 1)
        return Series(
            kind, tuple(columns[at] for at in ((0, 1, 2, 3), (0, 2, 1, 3))[len(arrays) > 1]), legend
        )
    places = [np.arange(1.0, len(columns[0]) + 1)] * (len(columns) == 1)
    return Series(kind if style else "linespoints", alike((places + columns)[:2], 2, 1), legend)
