"""Tensors under Go's `fmt` verbs."""

import math
import re
from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np

from ...core import dtypes
from ...core.errors import ArgumentError
from ...core.storage import Array
from ...core.tensor import Tensor, array_of, strides_of
from .._display import current_display, in_lines, row_length, visible
from ._kinds import CPU, dtype_for

_SPEC = re.compile(
    r"%?(?P<flags>[-+# 0]*)(?P<width>[1-9]\d{0,2})?(?:\.(?P<precision>\d{0,3}))?(?P<verb>[a-zA-Z]?)"
)
_VERBS = {"b": "vt", "u": "vdboxXeEfFgG", "i": "vdboxXeEfFgG", "f": "veEfFgG", "c": "veEfFgG"}


def _shortest(value: Any) -> str:
    """The fewest digits that read back as this value of this dtype. Go turns to an exponent at 1e6."""
    if not isinstance(value, np.floating):  # a BFloat16, for which NumPy would give a Float's digits
        roundings = (float(f"{float(value):.{digits}e}") for digits in range(4))
        value = next(each for each in roundings if type(value)(each) == value)
    scientific = np.format_float_scientific(value, trim="-")
    return (
        np.format_float_positional(value, trim="-")
        if -4 <= int(scientific.partition("e")[2]) < 6
        else scientific
    )


def _real(value: Any, verb: str, precision: int | None) -> str:
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "+Inf" if value > 0 else "-Inf"
    if verb in "vgG" and precision is None:
        return _shortest(value).upper() if verb == "G" else _shortest(value)
    return format(float(value), f".{6 if precision is None else precision}{verb.replace('v', 'g')}")


def _complex(value: Any, verb: str, precision: int | None) -> str:
    imaginary = _real(value.imag, verb, precision)
    return f"({_real(value.real, verb, precision)}{'' if imaginary[0] in '+-' else '+'}{imaginary}i)"


def _element_format(array: Array, verb: str, precision: int | None) -> Callable[[Any], str]:
    kind = "f" if dtypes.is_floating(array.dtype) else array.dtype.kind
    if verb not in _VERBS[kind]:
        raise ArgumentError("the verb %{verb} does not suit a {dtype} tensor", verb=verb, dtype=array.dtype)
    if kind == "b":
        return lambda value: "true" if value else "false"
    if kind == "c":
        return lambda value: _complex(value, verb, precision)
    if kind == "f" or verb in "eEfFgG":
        return lambda value: _real(value if kind == "f" else float(value), verb, precision)
    base = verb.replace("v", "d")
    return lambda value: "-" * int(value < 0) + format(abs(int(value)), base).zfill(precision or 0)


class _Layout:
    """The visible elements of one tensor, as text."""

    def __init__(self, array: Array, element: Callable[[Any], str], width: int, is_full: bool) -> None:
        self.positions = current_display().positions(array.shape, not is_full)
        cells = [element(value).rjust(width) for value in visible(array, self.positions).ravel()]
        widest = max(map(len, cells))
        self.cells = [cell.ljust(widest + 2) for cell in cells]

    def text(self) -> str:
        return current_display().fitted(
            lambda per_line: "".join(self._pieces(iter(self.cells), per_line)), row_length(self.positions)
        )

    def _pieces(self, cells: Iterator[str], per_line: int, outer: tuple[int, ...] = ()) -> Iterator[str]:
        """The text of the part that these leading positions pick."""
        shown, rank = self.positions[len(outer)], len(self.positions) - len(outer)
        if rank == 2 and outer:
            yield f"({''.join(f'{i}, ' for i in outer)}.,.) =\n"
        if rank == 1:
            row = ["..., " if position is None else next(cells) for position in shown]
            yield "\n  ".join(in_lines(row, per_line, ""))
        else:
            for position in shown:
                if position is None:
                    yield "...,\n" if rank == 2 else "...,\n\n"
                else:
                    yield from self._pieces(cells, per_line, (*outer, position))
        if rank <= 2:
            yield "\n"


def go_list(values: Sequence[int]) -> str:
    """A slice as Go prints it."""
    return f"[{' '.join(map(str, values))}]"


def _header(x: Tensor) -> str:
    shape = array_of(x).shape
    name = {1: "Vector", 2: "Matrix"}.get(len(shape), f"Tensor: Dim={len(shape)}, ")
    return f"{name}Shape={go_list(shape)}, Strides={go_list(strides_of(x))}\n"


def _info(array: Array) -> str:
    return (
        f"\nTENSOR INFO:\n\tShape:\t\t{go_list(array.shape)}\n\tDType:\t\t{dtype_for(array.dtype)}\n"
        f"\tDevice:\t\t{CPU}\n\tDefined:\ttrue\n"
    )


def formatted(x: Tensor, spec: str) -> str:
    """What `fmt.Sprintf("%" + spec, x)` gives."""
    match = _SPEC.fullmatch(spec)
    if match is None:
        raise ArgumentError("{spec!r} is not of the form [+-#][width][.precision][verb]", spec=spec)
    array, flags, verb = array_of(x), match["flags"], match["verb"] or "v"
    if verb in "iH":
        return _info(array) if verb == "i" else _header(x)
    precision = None if match["precision"] is None else int(match["precision"] or 0)
    if not spec and dtypes.is_inexact(array.dtype) and current_display().precision is not None:
        verb, precision = "f", current_display().precision
    element, width = _element_format(array, verb, precision), int(match["width"] or 0)
    if not array.size:
        body = "\n"
    elif not array.ndim:
        body = element(array[()]).rjust(width)
    else:
        body = _Layout(array.reshape(-1) if "-" in flags else array, element, width, "#" in flags).text()
    return _header(x) + body if "+" in flags else body
