"""Stable sorting along the last dimension. NaN is the largest value, and -0 equals 0."""

import threading
from typing import Any

import numpy as np

from ..dtypes import float32, float64, int64
from ..runtime import pool
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, by_precision, like, select, to_bits, write_result
from ..storage import Array, allocate
from .pointwise import MEDIUM

_NAN_KEY = 2**63 - 1
_LEAST_KEYS_PER_THREAD = 2**16


def _key(value: Any, flip: int) -> Any:
    """An int64 that is ordered as the float is, or the other way if `flip` is -1."""
    bits = like(np.int64, to_bits(value + like(value, 0))) << by_precision(value, 32, 0)
    return select(value != value, like(np.int64, _NAN_KEY), bits ^ ((bits >> 63) & _NAN_KEY)) ^ flip


@kernel
def _pack_keys(start: int, stop: int, x: Pointer, keys: Pointer, length: int, flip: int, mask: int) -> None:
    for row in range(start, stop):
        line, target = x + row * length, keys + row * length
        for j in range(length):
            target[j] = (_key(line[j], flip) & ~mask) | j


@kernel
def _unpack_keys(
    start: int, stop: int, x: Pointer, keys: Pointer, values: Pointer, unsorted: Pointer,
    length: int, flip: int, mask: int,
) -> None:  # fmt: skip
    for row in range(start, stop):
        line, positions, target = x + row * length, keys + row * length, values + row * length
        for j in range(length):
            positions[j] &= mask
            target[j] = line[positions[j]]
        descents = 0
        for j in range(length - 1 if mask >> by_precision(x, 32, 0) else 0):
            descents += _key(target[j], flip) > _key(target[j + 1], flip)
        write_result(unsorted, row, descents > 0)


def _sort_with_numpy(x: Array, descending: bool) -> tuple[Array, Array]:
    if descending:
        positions = x.shape[-1] - 1 - np.argsort(x[..., ::-1], kind="stable")[..., ::-1]
    else:
        positions = np.argsort(x, kind="stable")
    positions = np.ascontiguousarray(positions, int64)
    return np.ascontiguousarray(np.take_along_axis(x, positions, -1)), positions


def _sort_rows(keys: Array) -> None:
    """NumPy's vectorised sort cannot be called from the pool, but it does release the interpreter lock."""
    threads = min(pool.get_num_threads(), len(keys), keys.size // _LEAST_KEYS_PER_THREAD)
    if threads < 2:
        return keys.sort()
    own, *others = np.array_split(keys, threads)
    helpers = [threading.Thread(target=part.sort) for part in others]
    for helper in helpers:
        helper.start()
    own.sort()
    for helper in helpers:
        helper.join()


def sort(x: Array, descending: bool) -> tuple[Array, Array]:
    """Sorted values and their positions, for a contiguous array with at least one dimension."""
    if x.dtype not in (float32, float64) or x.size < MEDIUM:
        return _sort_with_numpy(x, descending)
    # With its position in the low bits each key is unique, so NumPy's fast unstable sort is stable.
    length = x.shape[-1]
    layout = length, -1 if descending else 0, (1 << (length - 1).bit_length()) - 1
    keys, values = allocate(x.shape, int64), allocate(x.shape, x.dtype)
    unsorted = allocate(x.shape[:-1], np.dtype(np.bool_))
    _pack_keys(unsorted.size, length, x, keys, *layout)
    _sort_rows(keys.reshape(-1, length))
    _unpack_keys(unsorted.size, 2 * length, x, keys, values, unsorted, *layout)
    if unsorted.any():  # float64s that differ only in those bits; a merge sort is quick on what is left
        values[unsorted], order = _sort_with_numpy(values[unsorted], descending)
        keys[unsorted] = np.take_along_axis(keys[unsorted], order, -1)
    return values, keys
