"""Tensors as libtorch prints them."""

import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from ...core import dtypes, ops
from ...core.storage import Array
from ...core.tensor import Tensor, array_of, dtype_of
from ._kinds import dtype_for

_SCALAR_TYPES = {"Uint8": "Byte", "Int8": "Char", "Int16": "Short", "Int64": "Long"}


class _Style(NamedTuple):
    """How the numbers of one matrix are written, after division by a common scale."""

    width: int
    spec: str
    scale: float = 1

    def cell(self, value: float) -> str:
        return format(value / self.scale, self.spec).rjust(self.width)


def _digits(magnitude: float) -> int:
    return math.floor(math.log10(magnitude)) + 1 if magnitude else 1


def _style(values: Array) -> _Style:
    finite = np.abs(values[np.isfinite(values)])
    fewest, most = (_digits(finite.min()), _digits(finite.max())) if finite.size else (1, 1)
    if (finite == np.ceil(finite)).all():
        return _Style(11, ".4e") if most > 9 else _Style(most + 1, "g")
    if most - fewest > 4:
        return _Style(11 + (max(abs(most), abs(fewest)) > 99), ".4e")
    if not 0 <= most <= 5:
        return _Style(7, ".4f", 10.0 ** (most - 1))
    return _Style(max(most, 1) + 6, ".4f")


def _matrix_lines(matrix: Array, line_width: int, indent: str = "") -> Iterator[str]:
    style, columns = _style(matrix), matrix.shape[1]
    per_line = max((line_width - len(indent)) // (style.width + 1), 1)
    for first in range(0, columns, per_line):
        if first:
            yield ""
        if per_line < columns:
            yield f"{indent if first else ''}Columns {first + 1} to {min(first + per_line, columns)}"
        if style.scale != 1:
            yield f"{indent}{style.scale:g} *"
        for row in matrix[:, first : first + per_line].tolist():
            yield indent + " ".join(map(style.cell, row))


def _lines(values: Array, line_width: int) -> Iterator[str]:
    if values.ndim == 0:
        yield format(values.item(), "g")
    elif values.ndim <= 2:
        yield from _matrix_lines(values.reshape(len(values), -1), line_width)
    else:
        for backwards in np.ndindex(values.shape[-3::-1]):  # the first dimension varies fastest
            position = backwards[::-1]
            if any(position):
                yield ""
            yield f"({''.join(f'{i + 1},' for i in position)}.,.) = "
            yield from _matrix_lines(values[position], line_width, " ")


def libtorch_text(x: Tensor, line_width: int) -> str:
    """Every element, then a line with the type and sizes. libtorch shows only real parts."""
    name = dtype_for(dtype_of(x)).name
    values = array_of(ops.cast(ops.real(ops.detach(x)), dtypes.float64))
    footer = f"[ CPU{_SCALAR_TYPES.get(name, name)}Type{{{','.join(map(str, values.shape))}}} ]"
    return "\n".join([*(_lines(values, line_width) if values.size else ()), footer])
