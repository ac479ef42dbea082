"""Stable sorting along the last dimension. NaN is the largest value, and -0 equals 0."""

import numpy as np

from ..dtypes import float32, int64
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, like, select, to_bits
from ..storage import Array, allocate
from .pointwise import SMALL

_POSITION_MASK = 2**32 - 1
_NAN_KEY = 2**31 - 1


@kernel
def _pack_keys(start: int, stop: int, x: Pointer, keys: Pointer, length: int, flip: int) -> None:
    for row in range(start, stop):
        line, target = x + row * length, keys + row * length
        for j in range(length):
            bits = to_bits(line[j] + like(x, 0))
            key = select(line[j] != line[j], like(keys, _NAN_KEY), bits ^ ((bits >> 31) & _NAN_KEY))
            target[j] = ((key ^ flip) << 32) | j


@kernel
def _unpack_keys(start: int, stop: int, x: Pointer, keys: Pointer, values: Pointer, length: int) -> None:
    for row in range(start, stop):
        line, positions, target = x + row * length, keys + row * length, values + row * length
        for j in range(length):
            positions[j] &= _POSITION_MASK
            target[j] = line[positions[j]]


def sort(x: Array, descending: bool) -> tuple[Array, Array]:
    """Sorted values and their positions, for a contiguous array with at least one dimension."""
    length = x.shape[-1]
    if x.dtype == float32 and x.size >= SMALL and length <= _POSITION_MASK:
        # With its position in the low half, each key is unique, so NumPy's fast unstable sort is stable.
        keys, values = allocate(x.shape, int64), allocate(x.shape, float32)
        _pack_keys(x.size // length, length, x, keys, length, -1 if descending else 0)
        keys.sort()
        _unpack_keys(x.size // length, 2 * length, x, keys, values, length)
        return values, keys
    if descending:
        positions = length - 1 - np.argsort(x[..., ::-1], kind="stable")[..., ::-1]
    else:
        positions = np.argsort(x, kind="stable")
    positions = np.ascontiguousarray(positions, int64)
    return np.ascontiguousarray(np.take_along_axis(x, positions, -1)), positions
