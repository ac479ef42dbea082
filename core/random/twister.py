"""A stream of MT19937 words, which Torch7's and PyTorch's generators both draw on."""

import os
import secrets
import sys
import threading
import weakref
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import dtypes
from ..checks import as_shape
from ..dtypes import DType
from ..errors import ArgumentError
from ..kernels import twister
from ..kernels.pointwise import as_contiguous
from ..planning import planned, result_layout, result_layouts
from ..storage import Array, Shape
from ..tensor import T, from_array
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
        count = out.nbytes >> 2
        with self.lock:
            twister.generating()(1, count, self.state, out, count)
        return out

    def words(self, count: int) -> Array:
        """The next `count` uint32 words."""
        return self.fill(result_layouts[(count,), twister.WORD].new())

    def __getstate__(self) -> tuple[int, Array, Any]:
        with self.lock:
            return self.seed, self.state.copy(), self.spare_normal

    def __setstate__(self, saved: tuple[int, Array, Any]) -> None:
        self.lock = threading.RLock()
        _twisters[id(self)] = watch(self, _twisters)
        self.seed, self.state, self.spare_normal = saved[0], saved[1].copy(), saved[2]


@planned
def _drawing(shape: Shape, dtype: DType, word: DType, draw: Callable[..., Any] | None) -> Callable[..., Any]:
    loop, working = twister.integers, dtypes.int64
    if draw is not None:
        loop = twister.transformer(draw)
        working = dtypes.float32 if dtypes.working(dtype) == dtypes.float32 else dtypes.float64
    words, layout, result = (result_layout(shape, each) for each in (word, working, dtype))
    transform, generate, count = loop[word, working], twister.generating(), words.size * word.itemsize // 4

    def launch(cls: type[T], a: float, b: float, generator: Twister) -> T:
        with generator.lock:
            generate(1, count, generator.state, raw := words.new(), count)
        transform(layout.size, 8, raw, out := layout.new(), a, b)
        return from_array(cls, out if working is dtype else as_contiguous(out, dtype), result)

    return launch


def drawn(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    word: DType,
    draw: Callable[..., Any],
    a: float,
    b: float,
    generator: Twister,
) -> T:
    """`draw(word, a, b)` for each element, compiled, in float64. A `word` of int64 is two from the stream."""
    return _drawing[as_shape(shape), dtype, word, draw](cls, a, b, generator)


def remainders(
    cls: type[T], shape: Sequence[int], dtype: DType, word: DType, low: int, span: int, generator: Twister
) -> T:
    """`low + word % span` for each element."""
    low, span = low - 2**64 if low >= 2**63 else low, span - 2**64 if span >= 2**63 else span
    return _drawing[as_shape(shape), dtype, word, None](cls, low, span, generator)
