"""Torch7's `gnuplot`, drawn by matplotlib. A figure that would be a window is a PNG, and stderr says where.

A series is `[legend,] [x,] y[, style]`. Several are given as one list each.
"""

import re
import sys
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from ...core.errors import ArgumentError
from ...core.formats.files import FilePath, as_path
from ...core.tensor import array_of
from ...core.torch7.gnuplot import alike, curve
from ...core.vision.charts import Chart, Series
from ...core.vision.showing import new_path
from ._base import Tensor, check_not_blank, is_number, unexpected
from ._dialect import file_guard
from ._ordering import histc as _count

__all__ = [
    "axis",
    "bar",
    "close",
    "closeall",
    "epsfigure",
    "figprint",
    "figure",
    "grid",
    "hist",
    "histc",
    "imagesc",
    "logscale",
    "movelegend",
    "pdffigure",
    "plot",
    "plotflush",
    "pngfigure",
    "raw",
    "scatter3",
    "setgnuplotexe",
    "setterm",
    "splot",
    "svgfigure",
    "title",
    "xlabel",
    "ylabel",
    "zlabel",
]


class _Figures:
    """The open figures by number, and the one that commands go to."""

    open: dict[int, Chart] = {}  # noqa: RUF012
    current: int | None = None
    warned: set[str] = set()  # noqa: RUF012


def _select(n: int | None, path: FilePath | None = None, format: str = "png") -> int:
    n = max(_Figures.open, default=0) + 1 if n is None else n
    if path is not None:
        file = as_path(path).absolute()
        if not file.parent.is_dir():
            raise ArgumentError("cannot save to {path}: directory does not exist", path=path)
        close(n)
        _Figures.open[n] = Chart(str(file), "gnuplot", format)
    elif n not in _Figures.open:
        _Figures.open[n] = Chart(new_path("figure"), "gnuplot")
    _Figures.current = n
    return n


def _chart() -> Chart:
    return _Figures.open[_select(_Figures.current)]


@file_guard
def figure(n: int | None = None) -> int:
    """Send commands to the figure with this number, or to a new one. Returns its number."""
    return _select(n)


@file_guard
def pngfigure(fname: FilePath, n: int | None = None) -> int:
    """`figure`, kept in a PNG file."""
    return _select(n, fname, "png")


@file_guard
def epsfigure(fname: FilePath, n: int | None = None) -> int:
    """`figure`, kept in an EPS file."""
    return _select(n, fname, "eps")


@file_guard
def pdffigure(fname: FilePath, n: int | None = None) -> int:
    """`figure`, kept in a PDF file."""
    return _select(n, fname, "pdf")


@file_guard
def svgfigure(fname: FilePath, n: int | None = None) -> int:
    """`figure`, kept in an SVG file."""
    return _select(n, fname, "svg")


@file_guard
def figprint(fname: FilePath) -> None:
    """Write the current figure to a .png, .eps, .pdf or .svg."""
    format = as_path(fname).suffix[1:].lower()
    if format not in ("png", "eps", "pdf", "svg"):
        raise ArgumentError("{path} is not a .png, .eps, .pdf or .svg", path=fname)
    _chart().save(str(as_path(fname).absolute()), format)


@file_guard
def plotflush(n: int | None = None) -> None:
    """Bring a figure's file up to date."""
    if chart := _Figures.open.get(n or _Figures.current or 0):
        chart.flush()


def close(n: int | None = None) -> None:
    """Finish a figure, by default the current one."""
    plotflush(n)
    if _Figures.open.pop(n or _Figures.current or 0, None):
        _Figures.current = None


def closeall() -> None:
    """Finish every figure."""
    for n in list(_Figures.open):
        close(n)


def _parts(arguments: Sequence[Any]) -> Iterator[tuple[str, list[np.ndarray], str]]:
    """The legend, the arrays and the style of each series."""
    groups = list(arguments) if arguments and isinstance(arguments[0], list | tuple) else [arguments]
    if len(groups[0]) and isinstance(groups[0][0], list | tuple):
        groups = list(groups[0])
    for group in map(list, groups):
        legend = group.pop(0) if group and isinstance(group[0], str) else ""
        style = group.pop() if group and isinstance(group[-1], str) else ""
        for each in group or [None]:
            if not isinstance(each, Tensor):
                raise unexpected(each, "[legend,] tensors [, style]")
            check_not_blank(each)
        yield legend, [array_of(each).astype(float) for each in group], style


def _show(series: list[Series]) -> None:
    chart = _chart()
    chart.series = series
    chart.changed()


@file_guard
def plot(*series: Any) -> None:
    """Draw curves. The styles are "-", "+", ".", "+-", "|" for boxes and "v" for arrows."""
    _show([curve(*each) for each in _parts(series)])


@file_guard
def bar(*series: Any) -> None:
    """`plot` as boxes."""
    _show([curve(legend, arrays, "|") for legend, arrays, _ in _parts(series)])


@file_guard
def splot(*series: Any) -> None:
    """Draw surfaces, each from a matrix of heights, or from matrices of x, y and z."""
    found = [
        (legend, [*np.indices(z[0].shape) + 1, *z] if len(z) == 1 else z) for legend, z, _ in _parts(series)
    ]
    _show([Series("surface", alike(arrays, 3, 2), legend) for legend, arrays in found])


@file_guard
def scatter3(*series: Any) -> None:
    """Draw points, from vectors of x, y and z."""
    _show([Series("cloud", alike(arrays, 3, 1), legend) for legend, arrays, _ in _parts(series)])


@file_guard
def imagesc(z: Tensor, palette: str = "gray") -> None:
    """Draw a matrix in shades of "gray", or else in colour."""
    colours = "gray" if palette in ("gray", "grey") else "gnuplot"
    _show([Series("map", alike(arrays, 1, 2), palette=colours) for _, arrays, _ in _parts([z])])


@file_guard
def histc(
    tensor: Tensor, bins: int = 72, min: float | None = None, max: float | None = None, raw: bool = False
) -> Any:
    """A histogram: each bin's centre `val` and count `nb` by its number, and all the counts as `raw`."""
    if not isinstance(tensor, Tensor):
        raise unexpected(tensor, "a tensor")
    low, high = tensor.min() if min is None else min, tensor.max() if max is None else max
    counts = _count(tensor.double(), bins, low, high)
    numbers, width = array_of(counts), (high - low) / bins
    each = {
        at: {"val": low + (at - 0.5) * width, "nb": count} for at, count in enumerate(numbers.tolist(), 1)
    }
    extremes = {"min": int(numbers.argmin()) + 1, "max": int(numbers.argmax()) + 1}
    return counts if raw else each | extremes | {"raw": counts, "bins": bins, "binwidth": width}


@file_guard
def hist(tensor: Tensor, bins: int = 72, min: float | None = None, max: float | None = None) -> Any:
    """Draw `histc`, and return it."""
    found = histc(tensor, bins, min, max)
    centres = np.array([found[at + 1]["val"] for at in range(found["raw"].nElement())])
    _show([Series("boxes", (centres, array_of(found["raw"]).copy()))])
    return found


@file_guard
def _set(**settings: Any) -> None:
    _chart().settings |= settings
    _chart().changed()


def title(label: str) -> None:
    """Set the title."""
    _set(title=str(label))


def xlabel(label: str) -> None:
    """Name the x axis."""
    _set(xlabel=str(label))


def ylabel(label: str) -> None:
    """Name the y axis."""
    _set(ylabel=str(label))


def zlabel(label: str) -> None:
    """Name the z axis."""
    _set(zlabel=str(label))


def logscale(toggle: bool) -> None:
    """Make the y axis logarithmic, or not."""
    _set(yscale="log" if toggle else "linear")


def grid(toggle: bool) -> None:
    """Show or hide the grid."""
    _chart().has_grid = bool(toggle)
    _set()


@file_guard
def movelegend(hloc: str, vloc: str) -> None:
    """Put the legend "left", "center" or "right", and "top", "middle" or "bottom"."""
    heights = {"top": "upper", "middle": "center", "bottom": "lower"}
    if hloc not in ("left", "center", "right") or vloc not in heights:
        raise ArgumentError("the place is left, center or right, and then top, middle or bottom")
    _chart().legend_place = f"{heights[vloc]} {hloc}".replace("center center", "center")
    _set()


@file_guard
def axis(axis: str | Sequence[float | str]) -> None:
    """Set the ranges to [xmin, xmax, ymin, ymax], where "" is automatic, or to "auto", "equal" or "fill"."""
    if isinstance(axis, list | tuple) and len(axis) == 4:
        ends = [each if is_number(each) else None if each in ("", "*") else float(each) for each in axis]
        _set(xlim=tuple(ends[:2]), ylim=tuple(ends[2:]))
    elif axis in ("auto", "equal", "image", "fill"):
        if axis == "auto":
            _chart().settings = {key: each for key, each in _chart().settings.items() if key[1:] != "lim"}
        _set(aspect="equal" if axis in ("equal", "image") else "auto")
    else:
        raise ArgumentError("the axis is 'auto', 'equal', 'image', 'fill' or four numbers")


def _pass_over(what: str) -> None:
    if what not in _Figures.warned:
        _Figures.warned.add(what)
        print(f"gnuplot: {what} has no effect, since matplotlib draws the figures", file=sys.stderr)


def raw(command: str) -> None:
    """Carry out "set logscale" with its axes. Any other of gnuplot's commands is reported and passed over."""
    if found := re.fullmatch(r"\s*set logscale\s*([xy]*)\s*", str(command)):
        _set(**{f"{name}scale": "log" for name in found[1] or "xy"})
    else:
        _pass_over(repr(command))


def setterm(term: str) -> None:
    """Report that there are no terminals to choose from."""
    _pass_over("setterm")


def setgnuplotexe(exe: str) -> None:
    """Report that gnuplot's program is not used."""
    _pass_over("setgnuplotexe")


def __dir__() -> list[str]:
    return __all__
