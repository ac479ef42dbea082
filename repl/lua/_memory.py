"""Lua's collector sees a tensor as a few bytes, so it is also run by the bytes that tensors hold."""

import weakref
from collections.abc import Callable

import numpy as np

from ...core.storage import Array
from ...core.weak import watch

_LEAST_INTERVAL = 64 << 20
_COUNTED_ONCE = 4096  # for smaller arrays, remembering costs more than the extra collections
_HANDLE_BYTES = 600  # the Python objects behind one small tensor


class Pressure:
    """Counts the memory that Lua has been handed since it last collected."""

    def __init__(self, collect: Callable[[], float]) -> None:
        self._collect = collect
        self._room = _LEAST_INTERVAL
        self._counted: dict[int, weakref.ref[Array]] = {}

    def add(self, array: Array) -> None:
        """Count an array. A large one counts once, however many views of it there are."""
        size = array.nbytes
        if size >= _COUNTED_ONCE:
            owner = array.base if isinstance(array.base, np.ndarray) else array
            if id(owner) in self._counted:
                size = 0
            else:
                size, self._counted[id(owner)] = owner.nbytes, watch(owner, self._counted)
        self._room -= size + _HANDLE_BYTES
        if self._room < 0:
            # A collection takes time in proportion to Lua's own heap.
            self._room = max(_LEAST_INTERVAL, 4 * int(self._collect()))
