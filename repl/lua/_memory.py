"""The Python objects that Lua holds, and when they are freed.

An object crosses as a number, its handle, and never as lupa's userdata. lupa numbers those with `luaL_ref`
in a weak table, where a slot that the collector has cleared is given out again while its old owner still
names it. One object then comes back as another.
"""

import gc
import weakref
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np

from ...core.storage import Array
from ...core.weak import watch

FIRST_HANDLE = 2**52
"""Handles lie between this and twice this. A script's own number in that range crosses as a handle too."""

_LEAST_INTERVAL = 64 << 20
_COUNTED_ONCE = 4096  # for smaller arrays, remembering costs more than the extra collections
SMALL_BYTES = 512
"""An array under this size need not be counted, since Lua counts the handles themselves."""
_YOUNG_OBJECTS = 50_000


@contextmanager
def patient_collector() -> Iterator[None]:
    """Dead tensors wait in thousands for Lua to release them. Python need not search them for cycles."""
    young, *older = gc.get_threshold()
    if not 0 < young < _YOUNG_OBJECTS:
        yield
        return
    gc.set_threshold(_YOUNG_OBJECTS, *older)
    try:
        yield
    finally:
        gc.set_threshold(young, *older)


class Handles(dict[int, Any]):
    """Objects by their handles. `get(value, value)` reads any value that Lua has sent."""

    def hold(self, value: Any) -> int:
        """Keep an object until Lua, which must be given the handle next, releases it."""
        self[handle := FIRST_HANDLE + id(value)] = value
        return handle

    def release(self, *handles: int) -> None:
        """Drop the objects that Lua can no longer reach."""
        deque(map(self.pop, handles, handles), maxlen=0)


class Pressure:
    """Lua's collector sees a tensor as a few bytes, so it is also run by the bytes that it is handed."""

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
        self._room -= size

    def relieve(self) -> None:
        """Collect if it is time. No handle may be on its way to or from Lua, which would not count it."""
        if self._room < 0:
            # A collection takes time in proportion to Lua's own heap.
            self._room = max(_LEAST_INTERVAL, 4 * int(self._collect()))
