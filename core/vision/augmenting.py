"""Random changes to pictures. They draw from PyTorch's default generator, so a seed repeats them."""

import math
from collections.abc import Iterator, Sequence

from .. import dtypes, ops
from ..checks import require_rank
from ..errors import ArgumentError, ShapeError
from ..nn.padding import pad
from ..random import pytorch as random
from ..tensor import T, Tensor, array_of, shape_of
from . import warping
from .normalising import per_channel
from .pixels import extent
from .resizing import window

Box = tuple[int, int, int, int]
"""Top, left, height and width."""

_ATTEMPTS = 10


def between(low: float, high: float) -> float:
    """A uniform draw."""
    return array_of(random.uniform(Tensor, [1], dtypes.float32, low, high)).item()


def below(count: int) -> int:
    """One of 0 to `count - 1`."""
    return array_of(random.integers(Tensor, [1], dtypes.int64, 0, count)).item()


def happens(probability: float) -> bool:
    """True, with this probability."""
    return between(0, 1) < probability


def placed(x: Tensor, height: int, width: int) -> Box:
    """A box of this size, anywhere in the picture."""
    rows, columns = extent(x)
    if not (0 < height <= rows and 0 < width <= columns):
        raise ShapeError(
            "{size} does not fit in a picture of {shape}", size=(height, width), shape=shape_of(x)
        )
    return below(rows - height + 1), below(columns - width + 1), height, width


def _sides(x: Tensor, scale: Sequence[float], ratio: Sequence[float]) -> Iterator[tuple[int, int]]:
    """A few tries at two sides, from ranges for their share of the area and the second over the first."""
    if len(scale) != 2 or len(ratio) != 2 or min(scale) < 0 or min(ratio) <= 0:
        raise ArgumentError(
            "{scale} and {ratio} must be ranges of positive numbers", scale=scale, ratio=ratio
        )
    for _ in range(_ATTEMPTS):
        area = math.prod(extent(x)) * between(*scale)
        aspect = math.exp(between(*map(math.log, ratio)))
        yield round(math.sqrt(area / aspect)), round(math.sqrt(area * aspect))


def box_to_keep(x: Tensor, scale: Sequence[float], ratio: Sequence[float]) -> Box:
    """A box with a share of the area, and a width over height, in these ranges; or else the middle."""
    rows, columns = extent(x)
    for height, width in _sides(x, scale, ratio):
        if 0 < height <= rows and 0 < width <= columns:
            return placed(x, height, width)
    height = max(min(rows, round(columns / min(ratio))), 1)
    width = max(min(columns, round(rows * max(ratio))), 1)
    return (rows - height) // 2, (columns - width) // 2, height, width


def erased(x: T, scale: Sequence[float], ratio: Sequence[float], colour: Sequence[float]) -> T:
    """A copy with a box painted over, if one fits. Here `ratio` is a range of height over width."""
    (rows, columns), result, paint = extent(x), ops.clone(x), per_channel(colour, x, "the colour")
    for width, height in _sides(x, scale, ratio):
        if 0 < height < rows and 0 < width < columns:
            ops.copy(window(result, *placed(x, height, width)), paint)
            break
    return result


def distorted(x: T, amount: float, mode: warping.Interpolation, fill: Sequence[float]) -> T:
    """Seen in perspective: each corner moves inward by up to this share of half of each side."""
    height, width = extent(x)
    corners = [(0, 0), (width - 1, 0), (width - 1, height - 1), (0, height - 1)]
    reaches = int(amount * (width // 2)), int(amount * (height // 2))
    moved = [[abs(at - below(reach + 1)) for at, reach in zip(corner, reaches)] for corner in corners]
    return warping.projected(x, warping.perspective_matrix(corners, moved), mode, fill)


def cropped_anywhere(x: T, height: int, width: int, pads_with: str | None = None) -> T:
    """A part of this size. A side that is too short is first padded at both ends, if a mode is given."""
    if pads_with:
        down, across = (max(new - old, 0) for old, new in zip(extent(x), (height, width)))
        x = pad(x, [across, across, down, down], pads_with)
    return window(x, *placed(x, height, width))


def each_flipped(batch: T) -> T:
    """A batch in which each picture may be mirrored."""
    require_rank(batch, "a batch of pictures", 4)
    draws = random.uniform(batch._dialect, [shape_of(batch)[0], 1, 1, 1], dtypes.float32)
    return ops.where(ops.lt(draws, 0.5), ops.flip(batch, (-1,)), batch)


def each_shifted(batch: T, most: int) -> T:
    """A batch in which each picture has moved by up to `most` pixels each way, reflected at its edges."""
    require_rank(batch, "a batch of pictures", 4)
    size, padded = extent(batch), ops.unbind(pad(batch, [most] * 4, "reflect"), 0)
    return ops.stack([cropped_anywhere(each, *size) for each in padded], 0)


def each_cut_out(batch: T, side: int) -> T:
    """A batch in which each picture has a square of zeros."""
    require_rank(batch, "a batch of pictures", 4)
    holes = ops.zeros(batch._dialect, (shape_of(batch)[0], 1, *extent(batch)), dtypes.bool_)
    for each in array_of(holes):
        top, left, _, _ = placed(batch, side, side)
        each[:, top : top + side, left : left + side] = True
    return ops.masked_fill(batch, holes, 0)
