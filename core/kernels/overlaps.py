"""Arrays in which several elements are one place in memory, as `unfold` and `expand` make them."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from ..dtypes import int64
from ..storage import Array, Shape, check_fits


@lru_cache(maxsize=1024)
def may_overlap(shape: Shape, strides: Shape) -> bool:
    """False if each stride steps over all that the smaller ones reach, so that no two elements can meet."""
    reach = 0
    for step, size in sorted((abs(step), size) for step, size in zip(strides, shape) if size > 1):
        if step <= reach:
            return 0 not in shape
        reach += step * (size - 1)
    return False


class Places(NamedTuple):
    """An array's distinct places in memory. Each is visited by `counts` elements, in row-major order."""

    shape: Shape
    elements: Array  # flat positions, place by place
    starts: Array
    counts: Array

    @staticmethod
    def of(array: Array) -> "Places":
        """The places of an array that is not empty."""
        check_fits(array.shape, int64)
        steps = [np.arange(size) * step for size, step in zip(array.shape, array.strides)]
        offsets = np.ravel(sum(np.ix_(*steps)))
        elements = offsets.argsort(kind="stable")
        _, starts, counts = np.unique(offsets[elements], return_index=True, return_counts=True)
        return Places(array.shape, elements, starts, counts)

    def visitors(self, turn: int | Array, among: slice | Array = slice(None)) -> tuple[Array, ...]:
        """The index of the element that comes in this turn, from 0, to each of some places."""
        return np.unravel_index(self.elements[self.starts[among] + turn], self.shape)
