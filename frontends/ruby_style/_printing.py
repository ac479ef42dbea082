"""Tensors as text: PyTorch's layout in Ruby's words."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...core import dtypes
from ...core.autograd.graph import requires_grad
from ...core.storage import Array
from ...core.tensor import Tensor, array_of

_LINE_WIDTH = 80
_EDGE_ITEMS = 3
_MOST_IN_FULL = 1000
_OPENING = "tensor("
_UNNAMED_DTYPES = (dtypes.float32, dtypes.int64, dtypes.bool_)

_Writer = Callable[[Any], str]


def _float_format(magnitudes: Array) -> _Writer:
    """The one notation that suits all of these finite, nonzero magnitudes."""
    least, most = (float(magnitudes.min()), float(magnitudes.max())) if magnitudes.size else (1, 1)
    if most / least > 1000 or most > 1e8 or least < 1e-4:
        return "{:.4e}".format
    return "{:.0f}.".format if (magnitudes % 1 == 0).all() else "{:.4f}".format


def _real_writer(values: Array) -> tuple[_Writer, int]:
    """How to write each of these values, and the width of their column."""
    if values.dtype.kind in "biu":
        return lambda value: str(value).lower(), max(len(str(value)) for value in values.ravel().tolist())
    values = values.astype(np.float64)
    ordinary = values[np.isfinite(values) & (values != 0)]
    notation = _float_format(abs(ordinary))

    def write(value: float) -> str:
        return (
            notation(value)
            if math.isfinite(value)
            else str(value).replace("inf", "Inf").replace("nan", "NaN")
        )

    return write, max((len(write(value)) for value in ordinary.tolist()), default=1)


def _cell_writer(values: Array) -> tuple[_Writer, int]:
    """Like `_real_writer` for any dtype, with each value padded to the column."""
    write, width = _real_writer(values.real)
    if values.dtype.kind != "c":
        return lambda value: write(value).rjust(width), width
    write_imag, imag_width = _real_writer(values.imag)

    def write_complex(value: complex) -> str:
        imag = write_imag(value.imag)
        return f"{write(value.real).rjust(width)}{'' if imag.startswith('-') else '+'}{imag}i"

    return write_complex, width + imag_width + 1


def _edges(array: Array) -> Array:
    """The first and last few slices of every long dimension."""
    kept = [
        np.r_[:_EDGE_ITEMS, -_EDGE_ITEMS:0] if size > 2 * _EDGE_ITEMS else np.r_[:size]
        for size in array.shape
    ]
    return array[np.ix_(*kept)]


def _nested(rows: Any, is_cut: list[bool], indent: int, write: _Writer, width: int) -> str:
    if not is_cut:
        return write(rows)
    parts = [_nested(row, is_cut[1:], indent + 1, write, width) for row in rows]
    if is_cut[0]:
        parts.insert(_EDGE_ITEMS, "..." if len(is_cut) > 1 else " ...")
    if len(is_cut) == 1:
        per_line = max((_LINE_WIDTH - indent) // (width + 2), 1)
        parts = [", ".join(parts[start : start + per_line]) for start in range(0, len(parts), per_line)]
    separator = "," + "\n" * max(len(is_cut) - 1, 1) + " " * (indent + 1)
    return f"[{separator.join(parts)}]"


def _body(array: Array) -> str:
    if not array.size:
        return "[]"
    shown = _edges(array) if array.size > _MOST_IN_FULL else array
    is_cut = [size != whole for size, whole in zip(shown.shape, array.shape)]
    return _nested(shown.tolist(), is_cut, len(_OPENING), *_cell_writer(shown))


def inspect_tensor(x: Tensor) -> str:
    """The text of a tensor."""
    array = array_of(x)
    notes = {
        f"size: {list(array.shape)}": not array.size and array.ndim != 1,
        f"dtype: :{array.dtype.name}": array.dtype not in _UNNAMED_DTYPES,
        "requires_grad: true": requires_grad(x),
    }
    text = _OPENING + _body(array)
    column = len(text) - text.rfind("\n") + 1
    for note in (note for note, applies in notes.items() if applies):
        wraps = column + len(note) + 2 > _LINE_WIDTH
        text += f",\n{' ' * len(_OPENING)}{note}" if wraps else f", {note}"
        column = (len(_OPENING) if wraps else column + 2) + len(note)
    return text + ")"
