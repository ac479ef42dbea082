"""Sampling contiguous (batch, channels, *sides) at (batch, points, rank) positions, and its gradients.

A block of points goes through each step together, so that the arithmetic vectorises.
"""

from functools import cache
from typing import Any

import numpy as np

from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import Pointer, intrinsic, like, select, stack

BLOCK = 128
_TAPS = {"nearest": 1, "bilinear": 2, "bicubic": 4}
_TABLE = 8 * BLOCK  # a row for each tap along each dimension
_OUTSIDE = -(2**60)  # an offset that stays negative when the others are added


def _unpadded(place: Any, size: int, aligns: int) -> tuple[Any, Any]:
    """A place in pixels, and its slope. The next two bring it inside."""
    return place, like(place, 1)


def _clamped(place: Any, size: int, aligns: int) -> tuple[Any, Any]:
    last = like(place, size - 1)
    inside = select(place < 0, like(place, 0), select(place > last, last, place))
    return inside, like(place, (place > 0) & (place < last))


def _reflected(place: Any, size: int, aligns: int) -> tuple[Any, Any]:
    low, span = like(place, 0 if aligns else -0.5), like(place, max(size - aligns, 1))
    distance, period = abs(place - low), span + span
    folded = distance - period * intrinsic("floor", distance / period)
    inside, slope = _clamped(select(folded < span, folded, period - folded) + low, size, aligns)
    return inside, select((folded < span) == (place > low), slope, -slope)


def _cubic(share: Any, tap: int) -> tuple[Any, Any]:
    """Keys' weight with a = -0.75 for one of four pixels, and its slope."""
    one, is_near = like(share, 1), (tap == 1) | (tap == 2)
    t = select(tap < 2, share, one - share)
    near, far = (
        (t * like(t, 1.25) - like(t, 2.25)) * (t * t) + one,
        t * like(t, -0.75) * ((one - t) * (one - t)),
    )
    slope = select(
        is_near, t * (t * like(t, 3.75) - like(t, 4.5)), (one - t) * (t * like(t, 2.25) - like(t, 0.75))
    )
    return select(is_near, near, far), select(tap < 2, slope, -slope)


@cache
def sampler(mode: str, padding: str, is_backward: bool) -> Kernel:
    """The kernel that adds the samples to `y`; or, given their gradient there, adds to the other two.

    An item is `per_item` points of one image. `sides` is innermost first, as a position is.
    """
    taps, pad = _TAPS[mode], {"zeros": _unpadded, "border": _clamped, "reflection": _reflected}[padding]

    def neighbour(position: Any, tap: int, size: int, aligns: int) -> tuple[Any, Any, Any]:
        """Along one dimension: a pixel that a position reads, its weight, and that weight's slope."""
        one, scale = like(position, 1), like(position, (size - aligns) / 2)
        place = (position + one) * scale - like(position, 0 if aligns else 0.5)
        if taps == 4:
            below = intrinsic("floor", place)
            weight, slope = _cubic(place - below, tap)
            return pad(below + like(place, tap - 1), size, aligns)[0], weight, slope * scale
        place, slope = pad(place, size, aligns)
        below = intrinsic("floor", place)
        if taps == 1:
            return intrinsic("rint", place), place - place + one, like(place, 0)
        share, slope = place - below, slope * scale
        return below + like(place, tap), select(tap == 1, share, one - share), select(tap == 1, slope, -slope)

    @kernel
    def sample(
        start: int, stop: int, rank: int, channels: int, points: int, per_item: int, aligns: int, area: int,
        sides: Pointer, x: Pointer, grid: Pointer, y: Pointer, of_x: Pointer, of_grid: Pointer,
    ) -> None:  # fmt: skip
        offsets, weights, slopes = stack(np.int64, _TABLE), stack(x, _TABLE), stack(x, _TABLE)
        places, shares, run = stack(np.int64, BLOCK), stack(x, BLOCK), stack(x, BLOCK)
        parts, bits = -(-points // per_item), taps // 2
        for item in range(start, stop):
            image, begin = item // parts, item % parts * per_item
            for block in range(-(-min(per_item, points - begin) // BLOCK)):
                first, stride = begin + block * BLOCK, 1
                count, own = min(BLOCK, points - first), (image * points + first) * rank
                for dim in range(rank):
                    size = sides[dim]
                    for p in range(count):
                        run[p] = grid[own + p * rank + dim]
                    for tap in range(taps):
                        row = (dim * taps + tap) * BLOCK
                        for p in range(count):
                            pixel, weights[row + p], slopes[row + p] = neighbour(run[p], tap, size, aligns)
                            index = like(np.int64, pixel)
                            offsets[row + p] = select((index >= 0) & (index < size), index * stride, _OUTSIDE)
                    stride *= size
                for corner in range(1 << bits * rank):
                    for p in range(count):
                        places[p], shares[p], run[p] = 0, 1, 0
                    for dim in range(rank):
                        row = (dim * taps + (corner >> bits * dim) % taps) * BLOCK
                        for p in range(count):
                            places[p], shares[p] = places[p] + offsets[row + p], shares[p] * weights[row + p]
                    for plane in range(image * channels, (image + 1) * channels):
                        source, line = x + plane * area, y + (plane * points + first)
                        for p in range(count):
                            value = select(places[p] >= 0, source[max(places[p], 0)], 0)
                            if not is_backward:
                                line[p] += value * shares[p]
                            elif places[p] >= 0:
                                of_x[plane * area + places[p]] += line[p] * shares[p]
                                run[p] += line[p] * value
                    for moved in range(rank if is_backward else 0):
                        for p in range(count):
                            shares[p] = run[p]
                        for dim in range(rank):
                            row = (dim * taps + (corner >> bits * dim) % taps) * BLOCK
                            factors = slopes + row if dim == moved else weights + row
                            for p in range(count):
                                shares[p] *= factors[p]
                        for p in range(count):
                            of_grid[own + p * rank + moved] += shares[p]

    return sample
