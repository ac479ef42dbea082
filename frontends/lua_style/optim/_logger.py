"""`optim.Logger`."""

import math
import time
from collections.abc import Mapping, Sequence
from typing import Any, Self

import numpy as np

from ....core.errors import ArgumentError
from ....core.formats.files import FilePath, as_path
from ....core.torch7.gnuplot import curve
from ....core.vision.charts import Chart
from ....core.vision.showing import new_path
from .._base import is_number, unexpected
from .._classes import Object
from .._dialect import file_guard

_CHARTS: dict[str, Chart] = {}
"""By path. A logger's own fields have to be such as Lua and a file can hold."""


def _is_list(value: object) -> bool:
    return isinstance(value, Sequence) and not isinstance(value, str | bytes)


def _cell(value: Any) -> str:
    if not isinstance(value, str) and not is_number(value):
        raise unexpected(value, "numbers and strings")
    return value if isinstance(value, str) else f"{value:11.4e}"


class Logger(Object):
    """Writes rows of numbers, parted by tabs, to a new file or else to stdout, and keeps them in `symbols`.

    `symbols` has a list for each column: by name, or after `setNames` in the order of the names.
    """

    path: str | None = None
    picture: str | None = None
    warned = False  # that it cannot plot; released programs may read it

    @file_guard
    def __init__(self, filename: FilePath | None = None, timestamp: bool | None = False) -> None:
        if filename is None:
            self.name = "stdout"
            print("<Logger> warning: no path provided, logging to std out")
        else:
            self.name = str(as_path(filename))
            path = as_path(self.name + (time.strftime("-%Y_%m_%d_%X") if timestamp else "")).absolute()
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(b"")
            self.path = str(path)
        self.empty, self.showPlot, self.logscale = True, True, False
        self.names: Any = []
        self.symbols: Any = {}
        self.styles: Any = {}

    def _write(self, cells: Sequence[str]) -> None:
        line = "".join(f"{cell}\t" for cell in cells)
        if self.path is None:
            print(line)
        else:
            with open(self.path, "a", encoding="utf-8", errors="surrogateescape") as file:
                print(line, file=file)

    def _start(self, names: list[Any], symbols: Any) -> None:
        self._write([str(name) for name in names])
        self.names, self.symbols, self.empty = names, symbols, False

    @file_guard
    def setNames(self, names: Sequence[str]) -> Self:
        """Write the columns' names. `add` then takes a list."""
        if not _is_list(names):
            raise unexpected(names, "a list of names")
        self._start(list(names), [[] for _ in names])
        return self

    @file_guard
    def add(self, symbols: Mapping[str, Any] | Sequence[Any]) -> None:
        """Write a row: a dict by column name, or a list. The first names the columns, if nothing has."""
        if isinstance(symbols, Mapping):
            row = dict(symbols.items())
        elif _is_list(symbols):
            names = list(self.names)
            row = {names[n] if n < len(names) else n + 1: value for n, value in enumerate(symbols)}
        else:
            raise unexpected(symbols, "a dict or a list")
        cells = {name: _cell(value) for name, value in row.items()}
        if self.empty:
            self._start(
                list(row), {name: [] for name in row} if isinstance(symbols, Mapping) else [[] for _ in row]
            )
        names = list(self.names)
        if strays := [name for name in row if name not in names]:
            raise ArgumentError(
                "there is no column {name!r}; the columns are {names}", name=strays[0], names=names
            )
        self._write([cells.get(name, "") for name in names])
        for name, value in row.items():
            self.symbols[name if isinstance(self.symbols, Mapping) else names.index(name)].append(value)

    @file_guard
    def style(self, symbols: Mapping[str, Any] | Sequence[Any]) -> Self:
        """Keep gnuplot styles for the columns in `styles`."""
        if not isinstance(symbols, Mapping) and not _is_list(symbols):
            raise unexpected(symbols, "a dict or a list")
        self.styles = symbols
        return self

    def setlogscale(self, state: bool) -> None:
        """Keep in `logscale` whether a plot should have a logarithmic scale."""
        self.logscale = state

    def display(self, state: bool) -> None:
        """Keep in `showPlot` whether a plot should be shown."""
        self.showPlot = state

    @file_guard
    def plot(self, *names: str) -> None:
        """Draw the columns, or those named, in a PNG beside the log, and say where."""
        lists = self.symbols if isinstance(self.symbols, Mapping) else dict(zip(self.names, self.symbols))
        styles = self.styles if isinstance(self.styles, Mapping) else dict(zip(self.names, self.styles))
        self.picture = self.picture or (f"{self.path}.png" if self.path else new_path("logger"))
        chart = _CHARTS.setdefault(self.picture, Chart(self.picture, "Logger", has_grid=True))
        chart.settings = {"title": self.name, "yscale": "log" if self.logscale else "linear"}
        chart.series = []
        for name in names or self.names:
            if name not in lists:
                raise ArgumentError("there is no column {name!r}", name=name)
            values, style = (
                [each if is_number(each) else math.nan for each in lists[name]],
                styles.get(name, "+"),
            )
            for each in [style] if isinstance(style, str) else style:
                chart.series.append(curve(str(name), [np.array(values, float)], each))
        chart.changed()
