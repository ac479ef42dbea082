"""Large arrays: aligned to cache lines, and reused, because fresh pages cost more than most ops do."""

import ctypes
import weakref
from collections import deque
from collections.abc import Sequence
from functools import partial
from operator import methodcaller
from typing import Any

import numpy as np

from .runtime.cpu_count import usable_memory

LARGE_BYTES = 1 << 16
MAX_IDLE_BYTES = min(256 << 20, usable_memory() // 8)
_ALIGNMENT = 64
_PLACE_BYTES = 1 << 18
_RECENT = 8  # sizes


class _Shelves:
    """Idle blocks by size. Threads share it, so each change is one atomic operation."""

    def __init__(self) -> None:
        self._by_size: dict[int, list[Any]] = {}  # the size that was least recently asked for comes first
        self._bytes = 0  # a race can miscount it, so `trim` counts afresh

    def take(self, size: int) -> Any:
        """A block of this size, or else the smallest of up to twice the size, or None."""
        if not self._by_size.get(size):
            shelves = self._by_size.copy().items()
            size = min([each for each, shelf in shelves if shelf and size < each <= 2 * size], default=0)
            if not size:
                return None
        shelf = self._by_size[size] = self._by_size.pop(size, None) or []
        try:
            block = shelf.pop()
        except IndexError:
            return None
        self._bytes -= size
        return block

    def is_outgrown(self, size: int) -> bool:
        """Whether a slightly smaller size was in use lately, as when a sequence grows step by step."""
        return any(size - size // 8 <= each < size for each in list(self._by_size)[-_RECENT:])

    def put(self, block: Any) -> None:
        self._by_size.setdefault(len(block), []).append(block)
        self._bytes += len(block)

    def make_way(self, size: int) -> None:
        """If the shelves are crowded, drop as much as a new block takes, so that unused sizes leave."""
        self.trim(max(self._bytes - size, (MAX_IDLE_BYTES - size) // 2))

    def room(self) -> int:
        """How many more bytes may lie idle."""
        return max(MAX_IDLE_BYTES - self._bytes, 0)

    def trim(self, limit: int) -> None:
        shelves = self._by_size.copy()
        total = sum(size * len(shelf) for size, shelf in shelves.items())
        for size, shelf in shelves.items():
            if total <= limit:
                break
            dropped = min(len(shelf), -((limit - total) // size))
            del shelf[:dropped]
            total -= dropped * size
        for size in [size for size, shelf in shelves.items() if not shelf][:-_RECENT]:
            self._by_size.pop(size, None)
        self._bytes = total


_idle = _Shelves()
# Holds one queue, of the blocks freed since the last `lend`. Each is followed by enough of None to take one
# place for every `_PLACE_BYTES`, so that the queue's length is held to the room that the shelves leave.
_freed: list[deque[Any]] = [deque(maxlen=0)]


def _new_block(size: int) -> Any:
    raw = np.empty(size + _ALIGNMENT, np.uint8)
    # Behind a ctypes object, so that every view keeps the lent array alive, rather than `raw`.
    return (ctypes.c_char * size).from_buffer(raw.data, -raw.ctypes.data % _ALIGNMENT)


def _shelve_freed() -> None:
    queue = _freed[0]
    while queue:
        try:
            block = queue.popleft()
        except IndexError:  # another thread took the last one
            return
        if block is not None:
            _idle.put(block)


def release() -> None:
    """Give every idle block back to the system."""
    _freed[0].clear()
    _idle.trim(0)


def _rounded(size: int) -> int:
    return size + -size % (1 << size.bit_length() - 6)  # up to 3% more, so that similar sizes share blocks


def lend(shape: Sequence[int], dtype: np.dtype[Any], size: int) -> np.ndarray[Any, Any]:
    """An uninitialised array of `size` bytes, whose memory is kept for reuse when its last view dies."""
    size = _rounded(size)
    _shelve_freed()
    block = _idle.take(size)
    if block is None:
        if size <= MAX_IDLE_BYTES // 8 and _idle.is_outgrown(size):
            size = _rounded(size + size // 4)  # fresh pages at every step would cost more than the op
        _idle.make_way(size)
        block = _new_block(size)
    _freed[0] = deque(maxlen=_idle.room() // _PLACE_BYTES)
    array = np.ndarray(shape, dtype, block)
    if size <= MAX_IDLE_BYTES:
        places = [block] + [None] * ((size - 1) // _PLACE_BYTES)
        # This calls `_freed[0].extend(places)` from C alone: a callback in Python can swallow a Ctrl-C.
        block.watch = weakref.ref(array, partial(next, map(methodcaller("extend", places), _freed)))
    return array
