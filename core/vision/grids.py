"""Preparing pictures to be looked at: stretching their range, and laying many out in a grid."""

import numpy as np

from .. import ops
from ..errors import ArgumentError
from ..nn.padding import pad
from ..tensor import T, Tensor, array_of, shape_of


def stretched(x: T, low: float | None = None, high: float | None = None, is_symmetric: bool = False) -> T:
    """`x` with `low` at 0 and `high` at 1. They default to its extremes, or to ± the larger."""
    least, most = ops.item(ops.amin(x)), ops.item(ops.amax(x))
    if is_symmetric:
        least, most = min(least, -most), max(most, -least)  # pyright: ignore[reportArgumentType]
    start, end = least if low is None else low, most if high is None else high
    return ops.div(ops.sub(x, start), end - start or 1)


def as_text(x: Tensor, shades: str) -> list[str]:
    """A line for each row of a grey picture. The shades go from its least value to its greatest."""
    levels = np.nan_to_num(array_of(stretched(x))) * (len(shades) - 1)
    return ["".join(shades[int(level)] for level in row) for row in levels]


def tiled(pictures: T, columns: int, gap: int, background: float) -> T:
    """Count x channels x height x width as one picture, in rows. Each has half the gap on every side."""
    if columns < 1 or gap < 0:
        raise ArgumentError(
            "a grid cannot have {columns} columns and a gap of {gap}", columns=columns, gap=gap
        )
    count, channels, height, width = shape_of(pictures)
    columns = min(columns, count)
    margins = [gap // 2, gap - gap // 2] * 2
    cells = pad(pictures, [*margins, 0, 0, 0, -count % columns], value=background)
    rows = ops.reshape(cells, (-1, columns, channels, height + gap, width + gap))
    return ops.reshape(ops.permute(rows, (2, 0, 3, 1, 4)), (channels, -1, columns * (width + gap)))
