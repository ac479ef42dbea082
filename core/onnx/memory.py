"""What a storage holds, as graph values. Views and writes in place are followed by where they lie.

So no view op needs a rule, and nor does a layer that resizes, re-points or reuses its buffers.
"""

import math
from typing import NamedTuple

import numpy as np

from .. import dtypes
from ..storage import Array, Shape, contiguous_strides, span, window
from ..tensor import Tensor, offset_of, shape_of, strides_of
from .graph import Value, box, constant, expand, node, permute, reshape, shaped, sizes, take


class Place(NamedTuple):
    """Where a tensor lies in its storage, in elements."""

    offset: int
    shape: Shape
    strides: Shape

    @staticmethod
    def of(x: Tensor) -> "Place":
        return Place(offset_of(x), shape_of(x), strides_of(x))

    @property
    def end(self) -> int:
        return self.offset + span(self.shape, self.strides)

    def covers(self, other: "Place") -> bool:
        """Whether this is contiguous, and the other lies inside it."""
        steps = zip(self.shape, self.strides, contiguous_strides(self.shape))
        is_contiguous = all(size == 1 or own == packed for size, own, packed in steps)
        return is_contiguous and self.offset <= other.offset and other.end <= self.end


def _viewed(whole: Value, offset: int, shape: Shape, strides: Shape) -> Value:
    """A strided view of a contiguous value."""
    dims = sorted([d for d, size in enumerate(shape) if size > 1 and strides[d]], key=lambda d: -strides[d])
    lengths, steps = [shape[d] for d in dims], [strides[d] for d in dims]
    room, grid, corner = math.prod(whole.shape), [], []
    if offset or room != math.prod(lengths) or tuple(steps) != contiguous_strides(lengths):
        # Dimensions that nest are a box in some shape of the whole. The others, such as windows, are picked.
        for at, step in enumerate(steps):
            if room % step or offset % step + span(lengths[at + 1 :], steps[at + 1 :]) > step:
                break
            grid.append(room // step)
            corner.append(offset // step)
            room, offset = step, offset % step
        nested = len(grid)
        if nested < len(dims):
            rows = box(reshape(whole, [*grid, room]), [*corner, 0], [*lengths[:nested], room])
            picks = offset + np.tensordot(steps[nested:], np.indices(lengths[nested:]), 1)
            whole = shaped(take(rows, picks, nested), lengths)
        elif room > 1:
            whole = box(reshape(whole, [*grid, room]), [*corner, offset], [*lengths, 1])
        else:
            whole = box(reshape(whole, grid), corner, lengths)
    whole = permute(reshape(whole, lengths), [dims.index(d) for d in sorted(dims)])
    return expand(reshape(whole, [size if d in dims else 1 for d, size in enumerate(shape)]), shape)


class Memory:
    """The writes to one storage that still matter, oldest first."""

    def __init__(self) -> None:
        self._writes: list[tuple[Place, Value]] = []

    def write(self, place: Place, value: Value) -> None:
        """Note that a place now holds a value of its shape."""
        self._writes = [each for each in self._writes if each[0] != place and not place.covers(each[0])]
        self._writes.append((place, value))

    def read(self, place: Place, buffer: Array) -> Value:
        """What a place holds. The buffer gives the elements that nothing has written."""
        for written, value in reversed(self._writes):
            if written == place:
                return value
            if written.covers(place):
                return _viewed(value, place.offset - written.offset, place.shape, place.strides)
            if written.offset < place.end and place.offset < written.end:
                break
        return _viewed(self._merged(place.end, buffer), *place)

    def _merged(self, least: int, buffer: Array) -> Value:
        count = max(least, *[place.end for place, _ in self._writes])
        everything, writes = Place(0, (count,), (1,)), self._writes
        if writes[0][0].covers(everything):
            flat, writes = reshape(writes[0][1], [count]), writes[1:]
        else:
            untouched = np.zeros(count, buffer.dtype)
            untouched[: len(buffer)] = buffer[:count]
            for place, _ in writes:
                window(untouched, buffer.dtype, *place)[...] = 0
            flat = constant(untouched)
        positions = shaped(node("Range", constant(0, dtypes.int64), sizes(count), 1), [count])
        for place, value in writes:
            row = [math.prod(place.shape)]
            targets = reshape(_viewed(positions, *place), row)
            flat = shaped(node("ScatterElements", flat, targets, reshape(value, row)), [count])
        self._writes = [(everything, flat)]
        return flat
