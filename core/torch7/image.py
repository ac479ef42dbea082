"""The conventions of Torch7's `image`: its edges, its rounding of places, and what only it has."""

import math
import re
from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from .. import dtypes, ops
from ..dtypes import DType
from ..errors import ArgumentError
from ..storage import Array
from ..tensor import T, Tensor, array_of, dtype_of, shape_of
from ..vision import colours, drawing, filters, font, resizing, warping
from ..vision.pixels import extent, full_intensity, rounded_to, with_fractions

Mode: TypeAlias = Literal["simple", "bilinear", "bicubic", "lanczos"]

_PLACES = {"c": (0.5, 0.5), "tl": (0, 0), "tr": (0, 1), "bl": (1, 0), "br": (1, 1)}


def _bilinear(old: int, new: int) -> tuple[Array, Array]:
    return (resizing.linear if new > old else resizing.area)(old, new)


_FILTERS = {"simple": resizing.nearest, "bilinear": _bilinear, "bicubic": resizing.cubic}


def _cut(value: float) -> int:
    """A coordinate or a size, without its fraction."""
    if not abs(value) < 2**53:
        raise ArgumentError("{value} is too large, or no number", value=value)
    return int(value)


def scale(x: T, height: float, width: float, mode: Mode) -> T:
    """`x` resized. "bilinear" averages areas when it shrinks."""
    return resizing.resize(x, max(_cut(height), 1), max(_cut(width), 1), _FILTERS[mode])


def scaled_extent(x: Tensor, size: float | str) -> tuple[float, float]:
    """The height and width for the longer side, "WxH", "^shorter side", "*factor" or "*fraction/of"."""
    height, width = extent(x)
    text = size.strip() if isinstance(size, str) else repr(float(size))
    if both := re.fullmatch(r"(\d+)x(\d+)", text):
        return int(both[2]), int(both[1])
    found = re.fullmatch(r"([*^]?)((?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?)(?:/([1-9]\d*))?", text)
    if not found or (found[3] and found[1] != "*"):
        raise ArgumentError("cannot read the size {size}", size=size)
    divisor = {"*": int(found[3] or 1), "^": min(height, width), "": max(height, width)}[found[1]]
    return height * float(found[2]) / divisor, width * float(found[2]) / divisor


def crop(x: T, top: float, left: float, height: float, width: float) -> T:
    """A copy of a rectangle."""
    return ops.clone(resizing.window(x, *map(_cut, (top, left, height, width))))


def crop_at(x: T, place: str, height: float, width: float) -> T:
    """A copy of a rectangle at the centre or in a corner."""
    top, left = (
        (old - new) * part // 1 for old, new, part in zip(extent(x), (height, width), _PLACES[place])
    )
    return crop(x, top, left, height, width)


def translate(x: T, down: float, right: float) -> T:
    """`x` moved by whole pixels."""
    return resizing.shift(x, _cut(down), _cut(right))


def _sampled(x: T, places: Array, mode: Mode, beyond: float | None = None) -> T:
    return warping.sample(x, places, "nearest" if mode == "simple" else mode, beyond)


def _as_precise_as(x: Tensor, places: Array) -> Array:
    """Places rounded as Torch7 rounds them, which decides those on the very edge."""
    return places.astype(np.float64 if dtype_of(x) == dtypes.float64 else np.float32).astype(np.float64)


def rotate(x: T, angle: float, mode: Mode) -> T:
    """`x` turned anticlockwise, with black corners. The angle has single precision."""
    number = np.float32 if mode == "simple" else np.float64
    with np.errstate(all="ignore"):
        sine, cosine = np.sin(float(np.float32(angle))), np.cos(float(np.float32(angle)))
    places = warping.affine_places(*extent(x), np.array([[cosine, sine], [-sine, cosine]], number))
    is_inside = warping.is_within(_as_precise_as(x, places), x, 0.5 - 1e-9)
    return warping.filled_outside(_sampled(x, places, mode), is_inside, 0)


def polar(x: T, rows: int, columns: int, mode: Mode, is_full: bool, is_logarithmic: bool) -> T:
    """`x` unrolled, with an angle for each row. The radius reaches the corners, or the nearest edge."""
    height, width = extent(x)
    reach = np.float32(math.hypot(height, width) if is_full else min(height, width)) / 2
    steps = np.arange(columns, dtype=np.float32)
    exponents = steps * np.float32(math.log(reach) / columns)
    radii = np.exp(exponents.astype(float)).astype(np.float32) if is_logarithmic else reach * steps / columns
    angles = (2 * math.pi * np.arange(rows) / rows).astype(np.float32).astype(float)
    places = warping.polar_places((height / 2, width / 2), angles, radii)
    before = np.floor(_as_precise_as(x, places) if mode == "bilinear" else places)
    is_inside = warping.is_within(before, x)
    places = np.where(warping.is_within(before + 1, x), places, before) if mode == "bilinear" else before
    return warping.filled_outside(_sampled(x, places, mode), is_inside, 0)


def _warped(x: T, places: Array, mode: Mode, outside: float | None) -> T:
    with np.errstate(over="ignore"):
        places = places.astype(np.float32)
    result = _sampled(x, places, mode, (outside or 0) if mode == "bicubic" else None)
    return (
        result if outside is None else warping.filled_outside(result, warping.is_within(places, x), outside)
    )


def warp(x: T, field: Tensor, mode: Mode, is_offset: bool, outside: float | None) -> T:
    """`x` at a field of (row, column), or of offsets. Places off the picture give `outside`, or its edge."""
    if len(shape_of(field)) != 3 or shape_of(field)[0] != 2:
        raise ArgumentError("a field is 2 x height x width, not {shape}", shape=shape_of(field))
    return _warped(x, array_of(field) + (np.indices(extent(field)) if is_offset else 0.0), mode, outside)


def transform(x: T, matrix: Tensor, shift: Tensor, mode: Mode, outside: float | None) -> T:
    """`x` at the places that a matrix takes each pixel to about the centre, less a shift of (y, x)."""
    if (shape_of(matrix), shape_of(shift)) != ((2, 2), (2,)):
        raise ArgumentError("expected a 2x2 matrix and a translation of 2 numbers")
    places = warping.affine_places(*extent(x), array_of(matrix).astype(float))
    return _warped(x, places - array_of(shift)[:, None, None], mode, outside)


def kernel(
    cls: type[T],
    axes: Sequence[tuple[int, float, float]],
    amplitude: float,
    is_normalised: bool,
    dtype: DType,
    is_laplacian: bool = False,
) -> T:
    """A Gaussian or its Laplacian. Each axis is a size, then a mean and a deviation as fractions of that."""
    if min(size for size, _, _ in axes) < 1:
        raise ArgumentError("a kernel's sizes must be positive")
    spreads = filters.spread(cls, [(n, mean * n - 0.5, sigma * n) for n, mean, sigma in axes], dtypes.float64)
    values = ops.mul((filters.laplacian if is_laplacian else filters.gaussian)(spreads), amplitude)
    return rounded_to(ops.div(values, ops.sum(values)) if is_normalised else values, dtype)


def pyramid(x: T, scales: Sequence[float]) -> list[T]:
    """A picture for each scale of `x`, each sampled from the one before it, blurred."""
    height, width = extent(x)
    blur, levels = kernel(x._dialect, [(3, 0.5, 0.25)] * 2, 1, True, dtypes.float64), []
    for factor in scales:
        levels.append(scale(x, height * factor, width * factor, "simple"))
        x = rounded_to(filters.convolved(with_fractions(levels[-1]), blur, "same"), dtype_of(x))
    return levels


def local_contrast(x: T, weights: Tensor) -> T:
    """A standardised matrix less its local mean, divided by its local deviation where that is over 1."""
    x = ops.div(ops.sub(x, ops.mean(x)), ops.std(x))
    means = filters.convolved(x, weights)
    variances = ops.sub(filters.convolved(ops.square(x), weights), ops.square(means))
    rows, columns = extent(weights)
    centres = resizing.window(x, rows // 2, columns // 2, *extent(means))
    return ops.div(ops.sub(centres, means), ops.sqrt(ops.clamp(variances, 1, None)))


def jet_of_levels(levels: T, count: float) -> T:
    """Jet's colours for whole levels from 1 to `count`."""
    if count < 1 or ops.item(ops.amin(levels)) <= 0:  # pyright: ignore[reportOperatorIssue]
        raise ArgumentError("the levels must be 1 or more")
    whole = ops.clamp(ops.floor(ops.cast(levels, dtypes.float64)), 1, _cut(count))
    dtype = dtype_of(levels)
    return rounded_to(ops.mul(colours.jet(ops.div(whole, count)), full_intensity(dtype)), dtype)


def distinct_colours(cls: type[T], count: int, dtype: DType) -> T:
    """Count x 3 colours, each 39 degrees of hue from the last."""
    steps = np.arange(count)[None]
    hsl = np.stack([steps * 39 % 360 / 360, steps / 9 % 0.7 + 0.3, np.full(steps.shape, 0.5)])
    return ops.clone(ops.t(ops.squeeze(colours.hsl_to_rgb(ops.from_data(cls, hsl, dtype)), 1)))


def draw_rectangle(x: Tensor, corners: Sequence[float], thickness: int, colour: Sequence[float]) -> None:
    """Lines centred on the corners (x1, y1, x2, y2), which here count from 1."""
    left, top, right, bottom = (_cut(each) - thickness // 2 - 1 for each in corners)
    drawing.draw_frame(x, (top, left, bottom + thickness, right + thickness), thickness, colour)


def draw_text(
    x: Tensor,
    text: str,
    corner: tuple[float, float],
    size: int,
    colour: Sequence[float],
    paper: Sequence[float] | None,
    wraps: bool,
) -> None:
    """Text from a corner (x, y). A line that reaches the right edge goes on from the left one."""
    if size < 1:
        raise ArgumentError("the size must be 1 or more, not {size}", size=size)
    top, step, width = _cut(corner[1]), font.WIDTH * size, extent(x)[1]
    for line in text.replace("\r", "").split("\n"):
        left = _cut(corner[0])
        count = max((width - 1 - left) // step, 0) if wraps else len(line)
        while True:
            drawing.draw_line_of_text(x, line[:count], top, left, size, colour, paper)
            line, top, left, count = line[count:], top + font.HEIGHT * size, 0, max((width - 1) // step, 1)
            if not line:
                break
