"""A stream of MT19937 words, which Torch7's and PyTorch's generators both draw on."""

import os
import secrets
import sys
import threading
import weakref
from typing import Any

import numpy as np

from ..errors import ArgumentError
from ..kernels import twister
from ..storage import Array, allocate
from ..weak import living, watch

_twisters: "dict[int, weakref.ref[Twister]]" = {}


def _renew_locks() -> None:
    """A forked child may inherit a lock from a thread that it does not have."""
    for each in living(_twisters):
        each.lock = threading.RLock()


if sys.platform != "win32":
    os.register_at_fork(after_in_child=_renew_locks)


class Twister:
    """The generator's state, and the spare normal that Box-Muller leaves. Draws are atomic under `lock`."""

    def __init__(self, seed: int | None = None) -> None:
        self.lock = threading.RLock()
        _twisters[id(self)] = watch(self, _twisters)
        self.reseed(secrets.randbits(63) if seed is None else seed)

    def reseed(self, seed: int) -> None:
        """Restart the stream. Only the low 32 bits of the seed count."""
        if not isinstance(seed, int | np.integer) or not -(2**63) <= seed < 2**64:
            raise ArgumentError("a seed must be an integer of at most 64 bits, not {seed!r}", seed=seed)
        with self.lock:
            self.seed = int(seed) % 2**64
            self.state = twister.seeded_state(self.seed)
            self.spare_normal: Any = None

    def fill(self, out: Array) -> Array:
        """Fill a contiguous array with the next words, as raw bytes, and return it."""
        with self.lock:
            twister.generate(self.state, out.reshape(-1).view(np.uint32))
        return out

    def words(self, count: int) -> Array:
        """The next `count` uint32 words."""
        return self.fill(allocate((count,), np.dtype(np.uint32)))

    def __getstate__(self) -> tuple[int, Array, Any]:
        with self.lock:
            return self.seed, self.state.copy(), self.spare_normal

    def __setstate__(self, saved: tuple[int, Array, Any]) -> None:
        self.lock = threading.RLock()
        _twisters[id(self)] = watch(self, _twisters)
        self.seed, self.state, self.spare_normal = saved[0], saved[1].copy(), saved[2]
