"""`:plot` and `:hist`: pictures made of characters. Each works without colour too."""

import os
import shutil
from collections.abc import Callable
from itertools import pairwise
from typing import Any

import click
import numpy as np

from ...core.storage import Array
from ..formatting import mark_not_finite
from ..names import alias_of
from ..session import CommandError, Session
from ..settings import Settings
from .operands import Statistics, chunks, number, operand, statistics

_LINE_ROWS = 10
_WIDEST_PLOT = 120
_MOST_BINS = 12
_MOST_ZOOM = 8
_BRAILLE = 0x2800
_DOT_BITS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])
_EIGHTHS = " ▏▎▍▌▋▊▉"
_SHADES = " .:-=+*#%@"
# Dark violet through teal to yellow. Lightness rises steadily, so it reads without colour vision.
_HEAT = np.array([[60, 10, 90], [55, 85, 140], [35, 145, 140], [100, 200, 95], [250, 230, 40]])
_NOT_FINITE_COLOUR = (255, 0, 0)


def _drawable(session: Session, expression: str) -> tuple[Array, Statistics, int]:
    """The numbers, their statistics, and the index that their dialect counts from."""
    x, array = operand(session, expression)
    if array.dtype.kind == "c":
        raise CommandError("complex numbers cannot be drawn; take their real part or their modulus")
    found = statistics(array)
    if not found.finite:
        raise CommandError("there is no finite element to draw")
    return array, found, int(alias_of(x) == "torch")


def _fractions(values: Any, least: float, most: float) -> Array:
    """Where values lie from `least` (0) to `most` (1). Halving first keeps the widest range finite."""
    values, span = np.asarray(values, np.float64), most / 2 - least / 2
    return (values / 2 - least / 2) / span if span else values * 0 + 0.5


def _labels(values: list[Any]) -> list[str]:
    """Numbers with as few digits as tell them apart."""
    digits = next(
        (n for n in range(3, 17) if len({number(each, n) for each in values}) == len(set(values))), 17
    )
    return [number(each, digits) for each in values]


def _left_out(found: Statistics) -> list[str]:
    counts = {"NaN": found.nans, "Inf": found.infinities}
    return [f"{count:,} {name}" for name, count in counts.items() if count]


def _spans(size: int, count: int) -> list[slice]:
    """`count` runs that cover `size` items. An item is repeated if there are too few."""
    return [
        slice(i * size // count, max((i + 1) * size // count, i * size // count + 1)) for i in range(count)
    ]


def _envelope(vector: Array, count: int) -> tuple[Array, Array]:
    """The least and greatest value under each of `count` columns, so that no spike is lost."""
    if len(vector) > count:
        found = [statistics(vector[span]) for span in _spans(len(vector), count)]
        return np.array([each.least for each in found], float), np.array([each.most for each in found], float)
    values = vector.astype(np.float64)
    values[~np.isfinite(values)] = np.nan
    places = np.round(np.linspace(0, count - 1, len(values)))
    line = np.interp(np.arange(count), places, values)
    return line, line


def _line(vector: Array, found: Statistics, origin: int, settings: Settings) -> list[str]:
    top, bottom = _labels([found.most, found.least])
    margin = max(len(top), len(bottom))
    columns, height = max(min(settings.room(), _WIDEST_PLOT) - margin - 2, 4), 4 * _LINE_ROWS
    lows, highs = (
        np.round(_fractions(side, found.least, found.most) * (height - 1))
        for side in _envelope(vector, 2 * columns)
    )
    # Each column reaches for the one before it, which joins a steep line up.
    lows, highs = (
        np.where(np.r_[False, lows[1:] > highs[:-1] + 1], np.r_[0, highs[:-1] + 1], lows),
        np.where(np.r_[False, highs[1:] < lows[:-1] - 1], np.r_[0, lows[:-1] - 1], highs),
    )
    levels = np.arange(height)[::-1, None]
    dots = ((lows <= levels) & (levels <= highs)).reshape(_LINE_ROWS, 4, columns, 2)
    lines = []
    for row, cells in enumerate((dots * _DOT_BITS[:, None]).sum((1, 3)).tolist()):
        label = {0: top, _LINE_ROWS - 1: bottom}.get(row, "")
        curve = "".join(chr(_BRAILLE + cell) if cell else " " for cell in cells).rstrip()
        lines.append(f"{label:>{margin}} {'┤' if label else '│'}{settings.paint(curve, fg='cyan')}")
    ends = f"{origin}{len(vector) - 1 + origin:>{columns - 1}}"
    return [*lines, f"{'':{margin}} └{'─' * columns}", " " * (margin + 2) + ends]


def _resampled(matrix: Array, rows: int, columns: int) -> Array:
    """Block means, a band at a time. One NaN or infinity spoils its block, and so shows."""
    across = _spans(matrix.shape[1], columns)
    starts, counts = [span.start for span in across], np.array([span.stop - span.start for span in across])
    with np.errstate(all="ignore"):
        bands = [matrix[span].mean(0, dtype=np.float64) for span in _spans(len(matrix), rows)]
        return np.array([np.add.reduceat(band, starts) / counts for band in bands])


def _canvas(shape: tuple[int, ...], settings: Settings) -> tuple[int, int]:
    """The rows and columns of square pixels, two to a character, that a matrix gets."""
    height, width = shape[-2:]
    tallest = 2 * max(shutil.get_terminal_size().lines - 4, 4)
    zoom = min(settings.room() / width, tallest / height, _MOST_ZOOM)
    zoom = int(zoom) or zoom  # whole pixels, so that every element is the same size
    return max(round(height * zoom), min(height, 4), 2), max(round(width * zoom), min(width, 8))


def _terminal_colour(rgb: list[int]) -> Any:
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return tuple(rgb)
    if max(rgb) - min(rgb) < 8 and 4 < rgb[0] < 243:
        return 232 + min(max(round((rgb[0] - 8) / 10), 0), 23)
    red, green, blue = (0 if level < 48 else max(round((level - 55) / 40), 1) for level in rgb)
    return 16 + 36 * red + 6 * green + blue


def _heat(fractions: Array) -> Array:
    stops = np.linspace(0, 1, len(_HEAT))
    return np.stack([np.interp(fractions, stops, channel) for channel in _HEAT.T], -1)


def _blocks(fractions: Array, colours: Callable[[Array], Array]) -> list[str]:
    """Pixels as half blocks: the upper one is a character's foreground, the lower its background."""
    is_finite = np.expand_dims(np.isfinite(fractions).all(0), -1)
    pixels = np.where(is_finite, colours(np.nan_to_num(fractions).clip(0, 1)), _NOT_FINITE_COLOUR)
    rows = [[_terminal_colour(rgb) for rgb in row] for row in pixels.round().astype(int).tolist()]
    rows.append([None] * len(rows[0]))
    return [
        "".join(click.style("▀", fg=fg, bg=bg, reset=False) for fg, bg in zip(upper, lower)) + click.style("")
        for upper, lower in zip(rows[::2], rows[1::2])
    ]


def _shaded(fractions: Array) -> list[str]:
    return [
        "".join(
            _SHADES[min(int(max(each, 0) * len(_SHADES)), len(_SHADES) - 1)] if np.isfinite(each) else "!"
            for each in row
        ).rstrip()
        for row in fractions.tolist()
    ]


def _pixels(planes: Array, least: float, most: float, settings: Settings) -> list[str]:
    """One plane as a heat map, or three as a picture."""
    rows, columns = _canvas(planes.shape, settings)
    rows = rows if settings.is_coloured() else (rows + 1) // 2
    with np.errstate(invalid="ignore"):
        fractions = _fractions([_resampled(plane, rows, columns) for plane in planes], least, most)
        if not settings.is_coloured():
            return _shaded(fractions.mean(0))
    if len(planes) == 1:
        return _blocks(fractions, lambda each: _heat(each[0]))
    return _blocks(fractions, lambda each: np.moveaxis(each, 0, -1) * 255)


def _heat_map(matrix: Array, found: Statistics, settings: Settings) -> list[str]:
    scale = np.linspace(0, 1, len(_SHADES))[None, None].repeat(2, 1)
    key = _blocks(scale, lambda each: _heat(each[0]))[0] if settings.is_coloured() else f"[{_SHADES}]"
    least, most = _labels([found.least, found.most])
    legend = f"{len(matrix)} x {matrix.shape[1]}   {least} {key} {most}"
    return [*_pixels(matrix[None], found.least, found.most, settings), legend]


def _picture(image: Array, found: Statistics, settings: Settings) -> list[str]:
    """Floats from 0 to 1 and integers from 0 to 255 are shown as they are. Other ranges are stretched."""
    white = 255 if image.dtype.kind in "iu" and found.most > 1 else 1
    least, most = (0, white) if found.least >= 0 and found.most <= white else (found.least, found.most)
    legend = f"{' x '.join(map(str, image.shape))}   black is {number(least)}, white is {number(most)}"
    return [*_pixels(image, least, most, settings), legend]


def _finished(lines: list[str], found: Statistics, settings: Settings, verb: str) -> str:
    note = [mark_not_finite(f"{verb}: {', '.join(_left_out(found))}", settings)] if _left_out(found) else []
    return "\n".join(lines + note)


def plot(session: Session, expression: str) -> str:
    """A line, a heat map or a picture, by the tensor's shape less any leading ones."""
    array, found, origin = _drawable(session, expression)
    settings, shape = session.settings, array.shape
    while array.ndim > 2 and len(array) == 1:
        array = array[0]
    if array.ndim == 1 or (array.ndim == 2 and 1 in array.shape):
        return _finished(_line(array.reshape(-1), found, origin, settings), found, settings, "Not drawn")
    if array.ndim == 2:
        lines = _heat_map(array, found, settings)
    elif array.ndim == 3 and len(array) == 3:
        lines = _picture(array, found, settings)
    else:
        raise CommandError(f"expected 1-D, 2-D or 3 x H x W, but the shape is {list(shape)}; :hist takes any")
    return _finished(lines, found, settings, "In red" if settings.is_coloured() else "Marked with !")


def _bins(array: Array, found: Statistics) -> tuple[list[str], Array]:
    """A label and a count for each bin. Integers in a narrow range get a bin each."""
    least, most = found.least, found.most
    is_whole = array.dtype.kind in "biu" and most - least < 2 * _MOST_BINS
    if least == most:
        return [number(least)], np.array([found.finite])
    count = int(most - least) + 1 if is_whole else _MOST_BINS
    counts = np.zeros(count, np.int64)
    for chunk in chunks(array):
        chunk = chunk[np.isfinite(chunk)]
        places = chunk - least if is_whole else _fractions(chunk, least, most) * count
        counts += np.bincount(places.astype(np.int64).clip(0, count - 1), minlength=count)
    if is_whole:
        return [str(int(least) + i) for i in range(count)], counts
    edges = _labels([least * (1 - i / count) + most * (i / count) for i in range(count + 1)])
    width = max(map(len, edges))
    return [f"{low:>{width}} to {high:>{width}}" for low, high in pairwise(edges)], counts


def histogram(session: Session, expression: str) -> str:
    """A bar for each bin of values."""
    array, found, _ = _drawable(session, expression)
    settings, (labels, counts) = session.settings, _bins(array, found)
    margin, tallest = max(map(len, labels)), int(counts.max())
    room = max(min(settings.room(), _WIDEST_PLOT) - margin - len(f"{tallest:,}") - 3, 1)
    lines = []
    for label, count in zip(labels, counts.tolist()):
        whole, part = divmod(max(count * room * 8 // tallest, count > 0), 8)
        bar = settings.paint("█" * whole + _EIGHTHS[part].strip(), fg="cyan")
        lines.append(f"{label:>{margin}} │{bar} {count:,}")
    return _finished(lines, found, settings, "Not counted")
