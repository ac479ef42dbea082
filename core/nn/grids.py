"""Sampling images and volumes at a grid of positions, which run from -1 to 1 along each dimension."""

import functools
import itertools
import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.engine import gradients_through
from ..autograd.graph import is_grad_enabled, record_jointly
from ..checks import floating_dtype, require_choice, require_dtype, require_rank, require_shape
from ..errors import ArgumentError, ShapeError
from ..kernels import grids as loops
from ..kernels.pointwise import as_contiguous, zeroed
from ..ops.precision import rounds_once
from ..storage import Array
from ..tensor import T, Tensor, array_of, dtype_of, result_like, shape_of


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


def _padded(place: T, size: int, padding: str, align_corners: bool) -> T:
    """A place in pixels, brought inside unless the padding is zeros."""
    if padding == "zeros":
        return place
    low, span = (0, size - 1) if align_corners else (-0.5, size)
    if padding == "reflection" and span:
        folded = ops.fmod(ops.abs(ops.sub(place, low)), 2 * span)
        place = ops.add(ops.where(ops.lt(folded, span), folded, ops.sub(2 * span, folded)), low)
    is_free = ops.logical_and(ops.gt(place, 0), ops.lt(place, size - 1))  # the edge itself has no slope
    return ops.where(is_free, place, ops.clamp(ops.detach(place), 0, size - 1))


def _cubic_weights(share: T) -> list[T]:
    """Keys' kernel with a = -0.75, for four pixels, at `share` of the way between the middle two."""
    sides = (share, ops.sub(1, share))
    near = [ops.add(ops.mul(ops.sub(ops.mul(t, 1.25), 2.25), ops.square(t)), 1) for t in sides]
    far = [ops.mul(ops.mul(t, -0.75), ops.square(rest)) for t, rest in (sides, sides[::-1])]
    return [far[0], *near, far[1]]


def _neighbours(position: T, size: int, mode: str, padding: str, align_corners: bool) -> list[tuple[T, T, T]]:
    """Along one dimension: the indices that each position reads, if they are inside, and their weights."""
    place = ops.sub(ops.mul(ops.add(position, 1), (size - align_corners) / 2), 0 if align_corners else 0.5)
    if mode != "bicubic":
        place = _padded(place, size, padding, align_corners)
    below = ops.floor(ops.detach(place))
    share = ops.sub(place, below)
    if mode == "nearest":
        taps = [(ops.round(place), ops.add(ops.mul(share, 0), 1))]  # the grid's gradient is zeros, not absent
    elif mode == "bilinear":
        taps = [(below, ops.sub(1, share)), (ops.add(below, 1), share)]
    else:
        indices = [_padded(ops.add(below, step), size, padding, align_corners) for step in range(-1, 3)]
        taps = zip(indices, _cubic_weights(share))
    neighbours = []
    for index, weight in taps:
        is_inside = ops.logical_and(ops.ge(index, 0), ops.lt(index, size))
        neighbours.append((ops.cast(ops.where(is_inside, index, 0), dtypes.int64), is_inside, weight))
    return neighbours


@rounds_once
def grid_sample(x: T, grid: T, mode: str, padding: str, align_corners: bool) -> T:
    """`x` at the positions in `grid`, whose last dimension holds coordinates, the innermost first."""
    require_choice(mode, "the mode", ("bilinear", "nearest", "bicubic"))
    require_choice(padding, "the padding", ("zeros", "border", "reflection"))
    batch, channels, *sides = require_rank(x, "the input", *((4,) if mode == "bicubic" else (4, 5)))
    outline = require_rank(grid, "the grid", len(sides) + 2)[1:-1]
    require_shape(grid, "the grid", (batch, *outline, len(sides)))
    require_dtype(grid, "the grid", floating_dtype(x))
    if 0 in sides:
        raise ShapeError("cannot sample an input of shape {shape}", shape=shape_of(x))
    y = result_like(x, zeroed((batch, channels, *outline), dtype_of(x)))
    _sample(x, grid, [y._array] * 3, mode, padding, align_corners, is_backward=False)
    return record_jointly(y, "grid_sample", (x, grid), _gradients, x, grid, mode, padding, align_corners)


def _sample(
    x: Tensor, grid: Tensor, arrays: list[Array], mode: str, padding: str, aligns: bool, is_backward: bool
) -> None:
    (batch, channels, *sides), points = shape_of(x), math.prod(shape_of(grid)[1:-1])
    per_item = max(points, 1) if is_backward else loops.BLOCK  # points of one image add to the same pixels
    sizes = len(sides), channels, points, per_item, bool(aligns), math.prod(sides), np.array(sides[::-1])
    count, cost = batch * -(-points // per_item), 8 * per_item * (channels + 4)
    loop = loops.sampler(mode, padding, is_backward)
    loop(count, cost, *sizes, as_contiguous(x._array), as_contiguous(grid._array), *arrays)


def _gradients(gradient: Tensor, x: Tensor, grid: Tensor, *options: Any) -> Sequence[Tensor | None]:
    if is_grad_enabled():
        return gradients_through(lambda *both: _composed(*both, *options), gradient, (x, grid))
    found = [zeroed(shape_of(each), dtype_of(x)) for each in (x, grid)]
    _sample(x, grid, [as_contiguous(array_of(gradient)), *found], *options, is_backward=True)
    return [result_like(x, each) for each in found]


def _composed(x: T, grid: T, mode: str, padding: str, align_corners: bool) -> T:
    """`grid_sample` in other ops, for its second derivative."""
    (batch, channels, *sides), outline = shape_of(x), shape_of(grid)[1:-1]
    positions = ops.unbind(ops.unsqueeze(ops.flatten(grid, 1, -2), 1), -1)[::-1]
    axes = [_neighbours(each, side, mode, padding, align_corners) for each, side in zip(positions, sides)]
    flat, terms = ops.flatten(x, 2), []
    for (index, is_inside, weight), *others in itertools.product(*axes):
        for side, (inner, also_inside, factor) in zip(sides[1:], others):
            index, weight = ops.add(ops.mul(index, side), inner), ops.mul(weight, factor)
            is_inside = ops.logical_and(is_inside, also_inside)
        values = ops.gather(flat, 2, ops.expand(index, (batch, channels, -1)))
        terms.append(ops.mul(ops.where(is_inside, values, 0), weight))
    return ops.reshape(functools.reduce(ops.add, terms), (batch, channels, *outline))
