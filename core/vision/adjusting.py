"""Changes to the tones of a picture of bytes, which is channels x height x width."""

import math
from collections.abc import Sequence

import numpy as np

from .. import dtypes, ops
from ..errors import ArgumentError
from ..nn.padding import pad
from ..tensor import T, Tensor, array_of, shape_of
from . import colours, filters
from .normalising import as_bytes, from_bytes, to_bytes
from .pixels import constant, extent, rounded_to, with_fractions
from .resizing import window


def grey(x: T, channels: int = 1) -> T:
    """The luma, in each of this many channels."""
    return ops.repeat(x if shape_of(x)[0] == 1 else colours.rgb_to_grey(x), (channels, 1, 1))


def _away_from(dull: Tensor | float, x: T, factor: float) -> T:
    """`dull` at 0, and `x` at 1."""
    real = with_fractions(x)
    return rounded_to(ops.add(ops.mul(ops.sub(real, dull), factor), dull), dtypes.uint8)  # pyright: ignore[reportReturnType]


def brightness(x: T, factor: float) -> T:
    """Black at 0, unchanged at 1."""
    return _away_from(0, x, factor)


def contrast(x: T, factor: float) -> T:
    """An even grey at 0, unchanged at 1."""
    return _away_from(ops.mean(with_fractions(grey(x))), x, factor)


def saturation(x: T, factor: float) -> T:
    """Without colour at 0, unchanged at 1."""
    return _away_from(grey(x), x, factor)


def sharpness(x: T, factor: float) -> T:
    """Smoothed at 0, unchanged at 1. The outermost pixels stay."""
    (height, width), smooth = extent(x), with_fractions(x)
    if min(height, width) > 2:
        kernel = constant(np.array([[1, 1, 1], [1, 5, 1], [1, 1, 1]]) / 13, smooth)
        ops.copy(window(smooth, 1, 1, height - 2, width - 2), filters.convolved(smooth, kernel))
    return _away_from(smooth, x, factor)


def hue(x: T, turns: float) -> T:
    """Each colour moved around the circle of hues."""
    if shape_of(x)[0] == 1:
        return x
    hsv = colours.rgb_to_hsv(from_bytes(x))
    return to_bytes(colours.hsv_to_rgb(ops.add(hsv, constant([[[turns]], [[0]], [[0]]], hsv))), rounds=True)


def blurred(x: T, sizes: Sequence[int], deviation: float) -> T:
    """Convolved with a bell of this odd height and width. The picture is reflected at its edges."""
    real, (height, width) = with_fractions(x), sizes
    bell = filters.gaussian(
        filters.spread(x._dialect, [(n, n // 2, deviation) for n in sizes], dtypes.float32)
    )
    padded = pad(real, [width // 2] * 2 + [height // 2] * 2, "reflect")
    return rounded_to(filters.convolved(padded, ops.div(bell, ops.sum(bell))), dtypes.uint8)


def solarised(x: T, threshold: float = -math.inf) -> T:
    """The levels from `threshold` up inverted."""
    return ops.where(ops.ge(with_fractions(x), threshold), ops.bitwise_not(x), x)


def posterised(x: T, bits: int) -> T:
    """Only the highest bits of each level."""
    if not 0 <= bits <= 8:
        raise ArgumentError("a level has 0 to 8 bits, not {bits}", bits=bits)
    return ops.bitwise_and(x, 256 - 2 ** (8 - bits))


def autocontrasted(x: T) -> T:
    """Each channel stretched from black to white, unless it is even."""
    real = with_fractions(x)
    low, high = (extreme(real, (-2, -1), True) for extreme in (ops.amin, ops.amax))
    stretched = ops.div(ops.mul(ops.sub(real, low), 255), ops.sub(high, low))
    return as_bytes(ops.where(ops.eq(low, high), real, stretched))


def equalised(x: T) -> T:
    """Each channel with its levels spread so that all are about as common, as Pillow does it."""
    planes = []
    for plane in array_of(x):
        counts = np.bincount(plane.ravel(), minlength=256)
        step = (plane.size - counts[plane.max()]) // 255
        planes.append(
            ((np.cumsum(counts) - counts + step // 2) // step).clip(0, 255)[plane] if step else plane
        )
    return constant(np.stack(planes), x)
