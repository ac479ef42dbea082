"""Tensors as text: PyTorch's layout in Ruby's words."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ...core import dtypes
from ...core.autograd.graph import requires_grad
from ...core.storage import Array
from ...core.tensor import Tensor, array_of
from .._display import MOST_IN_FULL, Brackets, Display, current_display, visible

_LINE_WIDTH = 80
_BRACKETS = Brackets(", ", " ...", spaces_matrices=True)
_OPENING = "tensor("
_UNNAMED_DTYPES = (dtypes.float32, dtypes.int64, dtypes.bool_)

_Writer = Callable[[Any], str]


def _float_format(magnitudes: Array) -> _Writer:
    """The one notation that suits all of these finite, nonzero magnitudes."""
    least, most = (float(magnitudes.min()), float(magnitudes.max())) if magnitudes.size else (1, 1)
    decimals = current_display().decimals
    if most / least > 1000 or most > 1e8 or least < 1e-4:
        return f"{{:.{decimals}e}}".format
    return "{:.0f}.".format if (magnitudes % 1 == 0).all() else f"{{:.{decimals}f}}".format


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
    write, width = _real_writer(np.real(values))
    if values.dtype.kind != "c":
        return lambda value: write(value).rjust(width), width
    write_imag, imag_width = _real_writer(np.imag(values))

    def write_complex(value: complex) -> str:
        imag = write_imag(value.imag)
        return f"{write(value.real).rjust(width)}{'' if imag.startswith('-') else '+'}{imag}i"

    return write_complex, width + imag_width + 1


def _opened(array: Array, display: Display) -> str:
    """The text up to the last square bracket."""
    if not array.size:
        return _OPENING + "[]"
    positions = display.positions(array.shape, array.size > MOST_IN_FULL)
    shown = visible(array, positions)
    write, width = _cell_writer(shown)
    cells = [write(value) for value in shown.ravel().tolist()]
    room = (display.width or _LINE_WIDTH) - len(_OPENING) - (array.ndim - 1)
    closed = display.fitted(
        lambda count: f"{_OPENING}{_BRACKETS.write(cells, positions, len(_OPENING), count)})",
        room // (width + 2),
    )
    return closed.removesuffix(")")


def inspect_tensor(x: Tensor) -> str:
    """The text of a tensor."""
    array, display = array_of(x), current_display()
    notes = {
        f"size: {list(array.shape)}": not array.size and array.ndim != 1,
        f"dtype: :{array.dtype.name}": array.dtype not in _UNNAMED_DTYPES,
        "requires_grad: true": requires_grad(x),
    }
    text = _opened(array, display)
    column = len(text) - text.rfind("\n") + 1
    for note in (note for note, applies in notes.items() if applies):
        wraps = column + len(note) + 2 > (display.width or _LINE_WIDTH)
        text += f",\n{' ' * len(_OPENING)}{note}" if wraps else f", {note}"
        column = (len(_OPENING) if wraps else column + 2) + len(note)
    return text + ")"
