"""Sampling images and volumes at a grid of positions, which run from -1 to 1 along each dimension."""

import functools
import itertools
from collections.abc import Sequence

from .. import dtypes, ops
from ..checks import floating_dtype, require_choice, require_dtype, require_rank, require_shape
from ..errors import ArgumentError, ShapeError
from ..ops.precision import rounds_once
from ..tensor import T, shape_of


@rounds_once
def affine_grid(theta: T, size: Sequence[int], align_corners: bool) -> T:
    """Where each matrix of `theta` sends every position of a batch whose shape is `size`."""
    dtype, sides = floating_dtype(theta), size[2:]
    if len(sides) not in (2, 3) or min(size) < 1:
        raise ArgumentError("the size must be 4 or 5 positive numbers, not {size}", size=size)
    require_shape(theta, "theta", (size[0], len(sides), len(sides) + 1))
    ends = [(n - 1) / (max(n - 1, 1) if align_corners else n) for n in sides]
    axes = ops.meshgrid([ops.linspace(theta._dialect, -end, end, n, dtype) for n, end in zip(sides, ends)])
    points = ops.stack([*axes[::-1], ops.ones(theta._dialect, sides, dtype)], -1)
    moved = ops.matmul(ops.flatten(points, 0, -2), ops.transpose(theta, 1, 2))
    return ops.reshape(moved, (size[0], *sides, len(sides)))


def _neighbours(position: T, size: int, mode: str, padding: str, align_corners: bool) -> list[tuple[T, T]]:
    """Along one dimension, the indices that each position reads, and their weights."""
    low, span = (0, size - 1) if align_corners else (-0.5, size)
    offset = ops.mul(ops.add(position, 1), span / 2)
    if padding == "reflection" and span:
        offset = ops.sub(span, ops.abs(ops.sub(ops.remainder(offset, 2 * span), span)))
    place = ops.add(offset, low)
    if padding != "zeros":
        place = ops.clamp(place, 0, size - 1)
    if mode == "nearest":
        taps = [(ops.round(place), 1)]
    else:
        below = ops.floor(ops.detach(place))
        share = ops.sub(place, below)
        taps = [(below, ops.sub(1, share)), (ops.add(below, 1), share)]
    neighbours = []
    for index, weight in taps:
        is_inside = ops.logical_and(ops.ge(index, 0), ops.lt(index, size))
        index = ops.cast(ops.where(is_inside, index, 0), dtypes.int64)
        neighbours.append((index, ops.mul(ops.cast(is_inside, floating_dtype(place)), weight)))
    return neighbours


@rounds_once
def grid_sample(x: T, grid: T, mode: str, padding: str, align_corners: bool) -> T:
    """`x` at the positions in `grid`, whose last dimension holds coordinates, the innermost first."""
    require_choice(mode, "the mode", ("bilinear", "nearest"))
    require_choice(padding, "the padding", ("zeros", "border", "reflection"))
    batch, channels, *sides = require_rank(x, "the input", 4, 5)
    outline = require_rank(grid, "the grid", len(sides) + 2)[1:-1]
    require_shape(grid, "the grid", (batch, *outline, len(sides)))
    require_dtype(grid, "the grid", floating_dtype(x))
    if 0 in sides:
        raise ShapeError("cannot sample an input of shape {shape}", shape=shape_of(x))
    positions = ops.unbind(ops.unsqueeze(ops.flatten(grid, 1, -2), 1), -1)[::-1]
    axes = [_neighbours(each, side, mode, padding, align_corners) for each, side in zip(positions, sides)]
    flat, terms = ops.flatten(x, 2), []
    for (index, weight), *others in itertools.product(*axes):
        for side, (inner, factor) in zip(sides[1:], others):
            index, weight = ops.add(ops.mul(index, side), inner), ops.mul(weight, factor)
        terms.append(ops.mul(ops.gather(flat, 2, ops.expand(index, (batch, channels, -1))), weight))
    return ops.reshape(functools.reduce(ops.add, terms), (batch, channels, *outline))
