"""What the dialects' printers share: which elements to show, and the REPL's say in width and precision."""

import math
from bisect import bisect_left
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from typing import NamedTuple, TypeAlias

import numpy as np

from ..core.storage import Array, Shape, check_fits

MOST_IN_FULL = 1000

Positions: TypeAlias = Sequence[int | None]
"""The indices to print along one dimension, with None where the rest are left out."""


class Display(NamedTuple):
    """How tensors are shown. The defaults give each original's own text."""

    at_prompt: bool = False  # abridge anything large, even where the original would not
    width: int | None = None
    precision: int | None = None
    most_in_full: float | None = None
    edge: int = 3
    column_edge: int | None = None  # for the last dimension, when `edge` is too wide

    @property
    def decimals(self) -> int:
        """The digits after the point, for the dialects that fix them."""
        return 4 if self.precision is None else self.precision

    def positions(self, shape: Shape, original_abridges: bool) -> list[Positions]:
        """What to print along each dimension."""
        sizes = [size or 1 for size in shape]
        if self.most_in_full is not None:
            abridges = math.prod(sizes) > self.most_in_full
        else:
            abridges = original_abridges or (self.at_prompt and math.prod(sizes) > MOST_IN_FULL)
        if not abridges:
            check_fits(sizes, np.dtype(np.complex128))
            return [range(size) for size in shape]
        counts = [min(size, 2 * self.edge) for size in shape]
        if counts and self.column_edge:
            counts[-1] = min(shape[-1], 2 * self.column_edge)
        # The ends of many dimensions multiply up to millions of elements, so the matrices are limited too.
        while self.at_prompt and math.prod(sizes) > MOST_IN_FULL and math.prod(counts[:-2]) > 2 * self.edge:
            dim = max(reversed(range(len(shape) - 2)), key=counts.__getitem__)
            counts[dim] = (counts[dim] - 1) // 2 * 2 or 1
        return [_ends(size, count) for size, count in zip(shape, counts)]

    def fits(self, text: str) -> bool:
        """Whether no line is too long."""
        return self.width is None or max(map(len, text.split("\n"))) <= self.width

    def fitted(self, write: Callable[[int], str], most: int) -> str:
        """`write(cells per line)`, with `most` cells or as many as fit."""
        text = write(max(most, 1))
        if self.width is None or self.fits(text):
            return text
        counts = range(1, min(most, self.width))
        return write(bisect_left(counts, True, key=lambda count: not self.fits(write(count))) or 1)


_current = ContextVar("display", default=Display())  # noqa: B039  (a tuple cannot change)
current_display = _current.get


@contextmanager
def displaying(display: Display) -> Iterator[None]:
    """A block in which every tensor's text follows `display`, however deep in a `repr` it is asked for."""
    token = _current.set(display)
    try:
        yield
    finally:
        _current.reset(token)


def _ends(size: int, count: int) -> Positions:
    if size <= count:
        return range(size)
    return [*range(count - count // 2), None, *range(size - count // 2, size)]


def visible(array: Array, positions: Sequence[Positions]) -> Array:
    """The elements at these positions."""
    if all(isinstance(shown, range) for shown in positions):
        return array
    return array[np.ix_(*[np.array([i for i in shown if i is not None], int) for shown in positions])]


def in_lines(cells: Sequence[str], per_line: int, separator: str) -> list[str]:
    """Cells joined into lines."""
    return [separator.join(cells[start : start + per_line]) for start in range(0, len(cells), per_line)]


class Brackets(NamedTuple):
    """A layout of nested square brackets, with one row to a line."""

    separator: str
    gap: str  # stands for the elements left out of a row
    spaces_matrices: bool

    def write(self, cells: Sequence[str], positions: Sequence[Positions], column: int, per_line: int) -> str:
        """The visible cells, in row-major order, for text that starts at `column`."""
        supply = iter(cells)

        def part(depth: int) -> str:
            rank = len(positions) - depth
            if not rank:
                return next(supply)
            gap = self.gap if rank == 1 else "..."
            parts = [gap if position is None else part(depth + 1) for position in positions[depth]]
            if rank == 1:
                parts = in_lines(parts, per_line, self.separator)
            breaks = "\n" * (max(rank - 1, 1) if self.spaces_matrices else 1)
            return "[" + f",{breaks}{' ' * (column + depth + 1)}".join(parts) + "]"

        return part(0)


def row_length(positions: Sequence[Positions]) -> int:
    """How many cells a row has, its gap included."""
    return len(positions[-1]) if positions else 1
