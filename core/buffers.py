"""Large arrays: aligned to cache lines, and reused, because fresh pages cost more than most ops do."""

import ctypes
import weakref
from collections.abc import Sequence
from typing import Any

import numpy as np

LARGE_BYTES = 1 << 16
MAX_IDLE_BYTES = 256 << 20
_MAX_IDLE_BLOCKS = 32
_ALIGNMENT = 64

# Each is touched by single dict operations only, so threads and finalisers need no lock.
_idle: dict[int, Any] = {}  # oldest first
_lent: dict[int, tuple[Any, Any]] = {}


def _new_block(size: int) -> Any:
    raw = np.empty(size + _ALIGNMENT, np.uint8)
    # Behind a ctypes object, so that every view keeps the lent array alive, rather than `raw`.
    return (ctypes.c_char * size).from_buffer(raw.data, -raw.ctypes.data % _ALIGNMENT)


def _take_back(reference: Any) -> None:
    block = _lent.pop(id(reference))[1]
    _idle[id(block)] = block
    blocks = _idle.copy()
    total = sum(map(len, blocks.values()))
    for key, oldest in blocks.items():
        if total <= MAX_IDLE_BYTES and len(_idle) <= _MAX_IDLE_BLOCKS:
            break
        _idle.pop(key, None)
        total -= len(oldest)


def lend(shape: Sequence[int], dtype: np.dtype[Any], size: int) -> np.ndarray[Any, Any]:
    """An uninitialised array of `size` bytes, whose memory is kept for reuse when its last view dies."""
    size += -size % (1 << size.bit_length() - 6)  # up to 3% more, so that similar sizes share blocks
    for key, candidate in reversed(_idle.copy().items()):
        if len(candidate) == size and (block := _idle.pop(key, None)) is not None:
            break
    else:
        block = _new_block(size)
    array = np.ndarray(shape, dtype, block)
    if size <= MAX_IDLE_BYTES:
        reference = weakref.ref(array, _take_back)
        _lent[id(reference)] = reference, block
    return array
