"""Cropping, shifting and resizing. A new pixel is a weighted sum of a run of old ones, one axis at a time."""

from collections.abc import Callable, Sequence
from typing import TypeAlias

import numpy as np

from .. import dtypes, ops
from ..dtypes import DType
from ..errors import ShapeError
from ..kernels.resampling import weighted_sums
from ..nn.padding import pad
from ..nn.resampling import AxisMap, resample
from ..planning import planned
from ..storage import Array
from ..tensor import T, dtype_of
from .pixels import constant, extent, rounded_to, with_fractions

Filter: TypeAlias = Callable[[int, int], tuple[Array, Array]]
"""For an old and a new size, gives each new pixel's first old one, and a row of weights from there."""

_LONGEST_SIDE, _LARGEST_AREA = 2**24, 2**32


def _check_size(height: int, width: int) -> None:
    if not 0 < min(height, width) <= max(height, width) < _LONGEST_SIDE or height * width > _LARGEST_AREA:
        raise ShapeError("{width}x{height} is empty or too large", width=width, height=height)


def window(x: T, top: int, left: int, height: int, width: int) -> T:
    """A view of a rectangle."""
    rows, columns = extent(x)
    if min(top, left) < 0 or min(height, width) < 1 or top + height > rows or left + width > columns:
        raise ShapeError(
            "({left}, {top}) to ({right}, {bottom}) is not inside a {columns}x{rows} image",
            **{"left": left, "top": top, "right": left + width, "bottom": top + height},
            **{"columns": columns, "rows": rows},
        )
    return ops.narrow(ops.narrow(x, -2, top, height), -1, left, width)


def cropped(x: T, top: int, left: int, height: int, width: int) -> T:
    """A copy of a rectangle, with zeros where it lies outside the picture."""
    _check_size(height, width)
    rows, columns = extent(x)
    return pad(x, (-left, left + width - columns, -top, top + height - rows))


def centre_cropped(x: T, height: int, width: int, rounds_up: bool = False) -> T:
    """The middle of a picture. Of an odd margin, the larger half comes last unless this `rounds_up`."""
    spare = [old - new for old, new in zip(extent(x), (height, width))]
    top, left = ((each + rounds_up) // 2 if each > 0 else -(-each // 2) for each in spare)
    return cropped(x, top, left, height, width)


def shift(x: T, down: int, right: int) -> T:
    """`x` moved by whole pixels, with zeros where it was."""
    height, width = extent(x)
    if abs(down) >= height or abs(right) >= width:
        return ops.zeros_like(x)
    return pad(x, (right, -right, down, -down))


def cubic_weights(part: Array) -> Array:
    """Catmull-Rom's weights for four pixels, at a place `part` of the way between the middle two."""
    t, s = part, 1 - part
    return np.stack(
        [-t * s * s / 2, s * (1 + t - 1.5 * t * t), t * (1 + s - 1.5 * s * s), -s * t * t / 2], -1
    )


def nearest(old: int, new: int) -> tuple[Array, Array]:
    """The pixel under each new one's leading edge, which is found in single precision."""
    places = np.arange(new, dtype=np.float32) * (np.float32(old) / np.float32(new))
    return np.minimum(places.astype(np.int64), old - 1), np.ones((new, 1))


def area(old: int, new: int) -> tuple[Array, Array]:
    """The average of what each new pixel covers."""
    edges = np.arange(new + 1)[:, None] * old  # in parts of 1 / new, so that they are exact
    first = edges[:-1] // new
    starts = (first + np.arange(old // new + 2)) * new
    return first[:, 0], (np.minimum(edges[1:], starts + new) - np.maximum(edges[:-1], starts)).clip(0) / old


def _between_corners(old: int, new: int) -> tuple[Array, Array]:
    places = np.arange(new) * (old - 1) / (new - 1) if new > 1 else np.array([old - 1.0])
    before = np.minimum(places.astype(np.int64), old - 2)
    return before, places - before


def linear(old: int, new: int) -> tuple[Array, Array]:
    """Linear interpolation. The first and last pixels keep their places."""
    before, part = _between_corners(old, new)
    return before, np.stack([1 - part, part], -1)


def cubic(old: int, new: int) -> tuple[Array, Array]:
    """A spline through the pixels, which continue in a straight line past either end."""
    before, part = _between_corners(old, new)
    weights, at_start, at_end = cubic_weights(part), before == 0, before == old - 2
    weights[at_end] += weights[at_end, 3:] * [0, -1, 2, -1]
    weights[at_start] = np.roll(weights[at_start] + weights[at_start, :1] * [-1, 2, -1, 0], -1, 1)
    return np.maximum(before - 1, 0), weights


def _windowed(
    old: int, new: int, reach: int, curve: Callable[[Array], Array], within: float = 0.5
) -> tuple[Array, Array]:
    """A curve about a point `within` each new pixel, widened when shrinking. The edges go on for ever."""
    centres, spread = (np.arange(new)[:, None] + within) * old / new - 0.5, max(old / new, 1)
    taps = np.ceil(centres - reach * spread).astype(np.int64) + np.arange(int(2 * reach * spread) + 1)
    distances = np.abs(taps - centres) / spread
    shares, sources = np.where(distances < reach, curve(distances), 0), taps.clip(0, old - 1)
    weights = np.zeros_like(shares)
    np.add.at(weights, (np.arange(new)[:, None], sources - sources[:, :1]), shares)
    return sources[:, 0], weights / weights.sum(1, keepdims=True)


def _spline(near: Sequence[int], far: Sequence[int]) -> Callable[[Array], Array]:
    """From polynomials for distances below 1, and from 1 to 2. A common factor does not matter."""
    return lambda distances: np.where(distances < 1, np.polyval(near, distances), np.polyval(far, distances))


_CATMULL_ROM = _spline((3, -5, 0, 2), (-1, 5, -8, 4))
_MITCHELL = _spline((21, -36, 0, 16), (-7, 36, -60, 32))


def mitchell(old: int, new: int) -> tuple[Array, Array]:
    """Mitchell and Netravali's cubic, or Catmull-Rom's to enlarge, as in stb_image_resize."""
    return _windowed(old, new, 2, _CATMULL_ROM if new > old else _MITCHELL)


def lanczos(old: int, new: int) -> tuple[Array, Array]:
    """Lanczos's three lobes, or to enlarge, Catmull-Rom's cubic at pixels' leading edges, as in libvips."""
    if new > old:
        return _windowed(old, new, 2, _CATMULL_ROM, within=0)
    return _windowed(old, new, 3, lambda distances: np.sinc(distances) * np.sinc(distances / 3))


@planned
def _axis_map(rule: Filter, old: int, new: int, kept: int, dtype: DType) -> AxisMap:
    """The map to the middle `kept` of the new pixels."""
    first, weights = (each[(new - kept) // 2 :][:kept] for each in rule(old, new))
    reach = weights.shape[1] - (weights[:, ::-1] != 0).argmax(1)
    return weighted_sums(old, first, np.maximum.accumulate(first + reach), weights, dtype)


def _resized_along(x: T, dim: int, new: int, rule: Filter) -> T:
    old = extent(x)[dim]
    if rule is nearest or old in (1, new):
        return ops.index_select(x, dim, constant(nearest(old, new)[0], x, dtypes.int64))
    real = with_fractions(x)
    maps = [_axis_map[rule, old, new, new, dtype_of(real)], None][:-dim]
    return rounded_to(resample(real, maps, "resize"), dtype_of(x))


def resize(x: T, height: int, width: int, rule: Filter) -> T:
    """A new picture of this size. Bytes are rounded after resizing the rows, and again after the columns."""
    _check_size(height, width)
    return _resized_along(_resized_along(x, -1, width, rule), -2, height, rule)


def filtered(x: T, height: int, width: int, rule: Filter, keeps_ratio: bool = False) -> T:
    """`resize`, but bytes are rounded once, and a side that keeps its length is filtered too.

    To keep its ratio, the picture is resized until it covers this size, and only its middle is computed.
    """
    _check_size(height, width)
    old, real = extent(x), with_fractions(x)
    scale = max(height / old[0], width / old[1]) if keeps_ratio else 0
    maps = []
    for side, kept in zip(old, (height, width)):
        _check_size(new := max(int(scale * side), kept), 1)
        maps.append(_axis_map[rule, side, new, kept, dtype_of(real)])
    return rounded_to(resample(real, maps, "resize"), dtype_of(x))


def zoomed(x: T, share: float, rule: Filter) -> T:
    """At its own size, after this share of each side is cut off, or if negative is added by reflection."""
    height, width = extent(x)
    down, across = (int(-share * side / 2) for side in (height, width))
    return filtered(pad(x, [across, across, down, down], "reflect"), height, width, rule)


def letterboxed(x: T, height: int, width: int, keeps_ratio: bool) -> T:
    """The nearest pixels at this size, found in whole numbers. To keep its ratio, it gets bars of zeros."""
    _check_size(height, width)
    rows, columns = extent(x)
    steps = [(rows, height), (columns, width)]
    if keeps_ratio:
        steps = [steps[columns * height // rows > width]] * 2
    bars = []
    for dim, old, new, (long, short) in zip((-2, -1), (rows, columns), (height, width), steps):
        bars.append(max(new - old * short // long, 0) // 2)
        places = np.arange(max(new - 2 * bars[-1], 1)) * long // short
        x = ops.index_select(x, dim, constant(places[places < old], x, dtypes.int64))
    return cropped(x, -bars[0], -bars[1], height, width)
