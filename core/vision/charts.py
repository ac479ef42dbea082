"""Charts that are kept in a file, drawn by matplotlib."""

import atexit
import time
import warnings
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, NamedTuple

import numpy as np

from ..formats.files import replacing
from .extra import needing
from .showing import announce

_MARKS = {"lines": "-", "points": "+", "dots": ",", "linespoints": "+-"}
_ALLOWANCE, _SHARE = 5.0, 0.05  # the seconds, and then the share of the time, that redrawing may take


class Series(NamedTuple):
    """Data and how to draw it. A surface or a cloud has three arrays, arrows four, and a map one."""

    kind: Literal["lines", "points", "dots", "linespoints", "boxes", "arrows", "surface", "cloud", "map"]
    data: tuple[np.ndarray, ...]
    label: str = ""
    palette: str = "gray"


@dataclass(eq=False)
class Chart:
    """What one picture shows. `settings` are matplotlib's properties of axes, such as "xlabel"."""

    path: str
    source: str
    format: str = "png"
    series: list[Series] = field(default_factory=list)
    settings: dict[str, Any] = field(default_factory=dict)
    has_grid: bool = False
    legend_place: str = "upper right"

    def changed(self) -> None:
        """Redraw. If a program keeps doing so, some changes wait for `flush` or for its exit."""
        _Budget.waiting.add(self)
        if _Budget.spent < _ALLOWANCE + _SHARE * (time.monotonic() - _Budget.started):
            self.flush()

    def flush(self) -> None:
        """Bring the file up to date."""
        if self in _Budget.waiting and self.series:
            _Budget.waiting.discard(self)
            started = time.monotonic()
            self.save(self.path, self.format)
            _Budget.spent += time.monotonic() - started

    def save(self, path: str, format: str) -> None:
        """Write a "png", "eps", "pdf" or "svg"."""
        with needing("a plot"):
            from matplotlib.figure import Figure
        figure = Figure(layout="tight")
        is_solid = any(each.kind in ("surface", "cloud") for each in self.series)
        axes: Any = figure.add_subplot(projection="3d" if is_solid else None)
        with warnings.catch_warnings(action="ignore"), replacing(path) as file:
            for each in self.series:
                _draw(axes, each)
            axes.set(
                **{name: _plain(value) for name, value in self.settings.items() if is_solid or name[0] != "z"}
            )
            axes.grid(self.has_grid)
            if any(each.label for each in self.series):
                axes.legend(loc=self.legend_place, framealpha=1)
            figure.savefig(file, format=format)
        announce(self.source, path)


class _Budget:
    started, spent = time.monotonic(), 0.0
    waiting: set[Chart] = set()  # noqa: RUF012


@atexit.register
def _flush_all() -> None:
    for chart in list(_Budget.waiting):
        if Path(chart.path).parent.is_dir():
            chart.flush()


def _plain(value: Any) -> Any:
    """Text that matplotlib will not read as a formula."""
    return value.encode(errors="replace").decode().replace("$", r"\$") if isinstance(value, str) else value


def _draw(axes: Any, series: Series) -> None:
    kind, data, label = series.kind, series.data, _plain(series.label)
    if kind == "map":
        axes.figure.colorbar(axes.imshow(*data, cmap=series.palette, aspect="auto"))
    elif kind == "boxes":
        gaps = np.diff(np.unique(data[0]))
        axes.bar(*data, width=gaps.min() if len(gaps) else 1, label=label, edgecolor="white", linewidth=0.5)
    elif kind == "arrows":
        axes.quiver(*data, angles="xy", scale_units="xy", scale=1, label=label)
    elif kind == "surface":
        axes.plot_wireframe(*data, label=label, linewidth=0.5)
    else:
        axes.plot(*data, _MARKS.get(kind, "+"), label=label)
