"""Large arrays: aligned to cache lines, and reused, because fresh pages cost more than most ops do."""

import ctypes
import weakref
from collections import deque
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np

LARGE_BYTES = 1 << 16
MAX_IDLE_BYTES = 256 << 20
_ALIGNMENT = 64
_PLACE_BYTES = 1 << 18


class _Shelves:
    """Idle blocks by size. Threads share it, so each change is one atomic operation."""

    def __init__(self) -> None:
        self._by_size: dict[int, list[Any]] = {}  # the size that was least recently asked for comes first
        self._bytes = 0  # a race can miscount it, so `trim` counts afresh

    def take(self, size: int) -> Any:
        """A block of this size, or else the smallest of up to twice the size, or None."""
        shelf = self._by_size[size] = self._by_size.pop(size, None) or []
        if not shelf:
            larger = [each for each in self._by_size.copy().items() if each[1] and size < each[0] <= 2 * size]
            size, shelf = min(larger, key=lambda each: each[0], default=(size, shelf))
        try:
            block = shelf.pop()
        except IndexError:
            return None
        self._bytes -= size
        return block

    def put(self, block: Any) -> None:
        self._by_size.setdefault(len(block), []).append(block)
        self._bytes += len(block)
        if self._bytes > MAX_IDLE_BYTES:
            self.trim(MAX_IDLE_BYTES)

    def trim(self, limit: int) -> None:
        shelves = self._by_size.copy()
        total = sum(size * len(shelf) for size, shelf in shelves.items())
        for size, shelf in shelves.items():
            dropped = min(len(shelf), max(-((limit - total) // size), 0))
            del shelf[:dropped]
            total -= dropped * size
        self._bytes = total


_idle = _Shelves()
# Blocks freed since the last `lend`. Each is followed by enough of None to take one place for every
# `_PLACE_BYTES`, so that the queue's limit on length is a limit on bytes.
_freed: deque[Any] = deque(maxlen=MAX_IDLE_BYTES // _PLACE_BYTES)


def _new_block(size: int) -> Any:
    raw = np.empty(size + _ALIGNMENT, np.uint8)
    # Behind a ctypes object, so that every view keeps the lent array alive, rather than `raw`.
    return (ctypes.c_char * size).from_buffer(raw.data, -raw.ctypes.data % _ALIGNMENT)


def _shelve_freed() -> None:
    while _freed:
        try:
            block = _freed.popleft()
        except IndexError:  # another thread took the last one
            return
        if block is not None:
            _idle.put(block)


def release() -> None:
    """Give every idle block back to the system."""
    _freed.clear()
    _idle.trim(0)


def lend(shape: Sequence[int], dtype: np.dtype[Any], size: int) -> np.ndarray[Any, Any]:
    """An uninitialised array of `size` bytes, whose memory is kept for reuse when its last view dies."""
    size += -size % (1 << size.bit_length() - 6)  # up to 3% more, so that similar sizes share blocks
    _shelve_freed()
    block = _idle.take(size) or _new_block(size)
    array = np.ndarray(shape, dtype, block)
    if size <= MAX_IDLE_BYTES:
        places = [block] + [None] * ((size - 1) // _PLACE_BYTES)
        # This calls `_freed.extend(places)` from C alone: a callback in Python can swallow a Ctrl-C.
        block.watch = weakref.ref(array, partial(next, map(_freed.extend, [places])))
    return array
