"""Stable sorting along the last dimension. NaN is the largest value, and -0 equals 0."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from ..dtypes import float32, float64, int64
from ..runtime import pool
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, by_precision, like, select, to_bits, write_result
from ..storage import Array, allocate
from .pointwise import MEDIUM, as_contiguous

_NAN_KEY = 2**63 - 1
_LEAST_KEYS_PER_THREAD = 2**16
_LONG_SORT = 2**21  # elements that NumPy's stable sort needs a good part of a second for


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


def _aside(function: Callable[[Array], Any], part: Array) -> Callable[[], Any]:
    """Start a call of NumPy's on a new thread, and return the function that waits for its result.

    Ctrl-C cannot stop NumPy, but it ends the wait. The call then runs on, so `part` must be private.
    """
    outcome: list[Any] = []

    def run() -> None:
        try:
            outcome.append(function(part))
        except MemoryError as error:
            outcome.append(error)

    def result() -> Any:
        while not outcome:
            thread.join(0.1)  # on Windows, Ctrl-C does not end a wait that has no limit
        if isinstance(outcome[0], MemoryError):
            raise outcome.pop()
        return outcome[0]

    thread = threading.Thread(target=run, daemon=True)
    thread.start()
    return result


def _sort_with_numpy(x: Array, descending: bool) -> tuple[Array, Array]:
    def ordered(x: Array) -> tuple[Array, Array]:
        if descending:
            positions = x.shape[-1] - 1 - np.argsort(x[..., ::-1], kind="stable")[..., ::-1]
        else:
            positions = np.argsort(x, kind="stable")
        positions = np.ascontiguousarray(positions, int64)
        return np.ascontiguousarray(np.take_along_axis(x, positions, -1)), positions

    return ordered(x) if x.size < _LONG_SORT else _aside(ordered, x.copy())()


def stable_order(x: Array) -> Array:
    """The positions alone, for an array of any layout."""
    return np.argsort(x, kind="stable") if x.size < _LONG_SORT else sort(as_contiguous(x), False)[1]


def _sort_rows(keys: Array) -> None:
    """NumPy's vectorised sort cannot be called from the pool, but it does release the interpreter lock."""
    threads = min(pool.get_num_threads(), len(keys), keys.size // _LEAST_KEYS_PER_THREAD)
    parts = np.array_split(keys, threads) if threads > 1 else [keys]
    own = [parts.pop(0)] if parts[0].size < _LONG_SORT else []
    waits = [_aside(np.ndarray.sort, part) for part in parts]
    for part in own:
        part.sort()
    for wait in waits:
        wait()


def sort(x: Array, descending: bool) -> tuple[Array, Array]:
    """Sorted values and their positions, for a contiguous array with at least one dimension."""
    x = x != 0 if x.dtype.kind == "b" else x  # NumPy would sort the bytes, which may be any but 0 for true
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
