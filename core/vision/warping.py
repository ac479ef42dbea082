"""Reading a picture between its pixels, and the places that rotate it or unroll it."""

import itertools
from collections.abc import Sequence
from typing import Literal, TypeAlias

import numpy as np

from .. import dtypes, ops
from ..errors import ArgumentError
from ..storage import Array
from ..tensor import T, Tensor, dtype_of, shape_of
from .normalising import per_channel
from .pixels import constant, extent, rounded_to, with_fractions
from .resizing import cubic_weights

Interpolation: TypeAlias = Literal["nearest", "bilinear", "bicubic", "lanczos"]

_LOBES = 3


def _taps(places: Array, size: int, mode: Interpolation) -> tuple[Array, Array]:
    """The pixels that each place reads along one axis, and their weights."""
    places = np.nan_to_num(places).astype(np.float64).clip(0, size - 1)
    before = np.floor(places + 0.5 * (mode == "nearest"))
    part = places - before
    if mode == "lanczos":
        distances = part[..., None] - np.arange(1 - _LOBES, _LOBES + 1)
        weights = np.sinc(distances) * np.sinc(distances / _LOBES)
        weights /= weights.sum(-1, keepdims=True)
    elif mode == "bicubic":
        weights = cubic_weights(part)
    else:
        weights = np.stack([1 - part, part] if mode == "bilinear" else [np.ones_like(part)], -1)
    count = weights.shape[-1]
    offsets = (np.arange(count) - (count - 1) // 2)[:, None]
    return before.astype(np.int64).ravel() + offsets, weights.reshape(-1, count).T


def sample(x: T, places: Array, mode: Interpolation, beyond: float | None = None) -> T:
    """The picture at `places`, which are a matrix of rows and one of columns.

    A place outside moves to the edge. A filter that reaches past it reads `beyond`, or else the edge.
    """
    height, width = extent(x)
    shape = (*shape_of(x)[:-2], *places.shape[1:])
    flat = ops.flatten(x if mode == "nearest" else with_fractions(x), -2)
    down, across = zip(*_taps(places[0], height, mode)), zip(*_taps(places[1], width, mode))
    total = None
    for (rows, row_weights), (columns, column_weights) in itertools.product(down, across):
        read = rows.clip(0, height - 1) * width + columns.clip(0, width - 1)
        values = ops.index_select(flat, -1, constant(read, x, dtypes.int64))
        if mode == "nearest":
            return ops.reshape(values, shape)
        if beyond is not None:
            values = ops.masked_fill(
                values, constant(~is_within(np.stack([rows, columns]), x), x, dtypes.bool_), beyond
            )
        weights = constant(row_weights * column_weights, flat)
        total = ops.mul(values, weights) if total is None else ops.addcmul(total, values, weights)
    assert total is not None
    return rounded_to(ops.reshape(total, shape), dtype_of(x))


def is_within(places: Array, x: Tensor, margin: float = 0) -> Array:
    """Whether each place lies between the centres of a picture's outer pixels, or `margin` past them."""
    height, width = extent(x)
    return (places >= -margin).all(0) & (places[0] <= height - 1 + margin) & (places[1] <= width - 1 + margin)


def filled_outside(x: T, is_inside: Array, value: float) -> T:
    """A sampled picture, with a value where its places were outside their source."""
    return ops.masked_fill(x, constant(~is_inside, x, dtypes.bool_), value)


def affine_places(height: int, width: int, matrix: Array) -> Array:
    """Where a 2 x 2 matrix takes each pixel's (row, column) about the centre, in the matrix's precision."""
    centre = (np.array([height - 1, width - 1], matrix.dtype) / 2)[:, None, None]
    down, across = np.indices((height, width), matrix.dtype) - centre
    return matrix[:, :1, None] * down + matrix[:, 1:, None] * across + centre


def polar_places(centre: tuple[float, float], angles: Array, radii: Array) -> Array:
    """A row of places for each angle, which turns from straight down towards the left."""
    directions = np.stack([np.cos(angles), -np.sin(angles)])
    return directions[:, :, None] * radii + np.array(centre)[:, None, None]


def projected(x: T, matrix: Array, mode: Interpolation, fill: Sequence[float]) -> T:
    """Each pixel read from where a 3 x 3 matrix takes its (column, row, 1), or `fill` if that is outside."""
    rows, columns = np.indices(extent(x))
    across, down, depth = np.tensordot(matrix, [columns, rows, np.ones_like(rows)], 1)
    with np.errstate(all="ignore"):
        places = np.stack([down, across]) / depth
    is_inside = constant(is_within(places, x, 0.5), x, dtypes.bool_)
    return ops.where(is_inside, sample(x, places, mode), per_channel(fill, x, "the fill"))


def affine_matrix(
    x: Tensor, degrees: float, shift: Sequence[float], scale: float, shears: Sequence[float]
) -> Array:
    """For `projected`: shear, scale and turn clockwise about the centre, and shift. Pairs are (x, y)."""
    turn, (across, down) = np.radians(degrees), np.tan(np.radians(shears))
    rotation = np.array([[np.cos(turn), -np.sin(turn)], [np.sin(turn), np.cos(turn)]])
    inverse = np.array([[1 + across * down, across], [down, 1]]) @ rotation.T / scale
    centre = (np.array(extent(x)[::-1]) - 1) / 2
    return np.vstack([np.column_stack([inverse, centre - inverse @ (centre + shift)]), [0, 0, 1]])


def perspective_matrix(starts: Sequence[Sequence[float]], ends: Sequence[Sequence[float]]) -> Array:
    """For `projected`: move four points, each a column and a row, to four others."""
    equations = []
    for (u, v), (x, y) in zip(starts, ends):
        equations += [[x, y, 1, 0, 0, 0, -u * x, -u * y], [0, 0, 0, x, y, 1, -v * x, -v * y]]
    return np.append(np.linalg.lstsq(np.array(equations), np.ravel(starts))[0], 1).reshape(3, 3)


def turned_as_square(x: T, degrees: float) -> T:
    """Turned anticlockwise as if its sides were equal, from the nearest pixels. Edges fill the corners."""
    if not abs(degrees) <= 360:
        raise ArgumentError("the angle must be from -360 to 360, not {degrees}", degrees=degrees)
    (height, width), turn = extent(x), np.radians(degrees)
    ratio = max(height - 1, 1) / max(width - 1, 1)
    matrix = np.array([[np.cos(turn), np.sin(turn) * ratio], [-np.sin(turn) / ratio, np.cos(turn)]])
    return sample(x, affine_places(height, width, matrix), "nearest")
