"""SciPy's special functions, on as many threads as the pool has. They release the interpreter lock."""

import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from typing import Any

import numpy as np

from ..runtime.pool import get_num_threads
from ..storage import Array, allocate

_PIECE = 16384  # elements: a few tenths of a millisecond, or more


@cache
def _function(name: str) -> Any:
    import scipy.special

    return getattr(scipy.special, name)


def from_scipy(name: str) -> Callable[..., Array]:
    """A function of `scipy.special`, which is imported on first use."""

    def call(*arrays: Array) -> Array:
        if max(arrays[0].size, arrays[-1].size) < 2 * _PIECE:
            return _function(name)(*arrays)
        return _in_pieces(_function(name), np.broadcast_arrays(*arrays))

    return call


def _in_pieces(function: Callable[..., Array], arrays: tuple[Array, ...]) -> Array:
    """The pool's own threads cannot run Python, so others are started."""
    result = allocate(arrays[0].shape, np.result_type(*arrays))
    target, *sources = [each.reshape(-1) for each in (result, *arrays)]
    starts, failures = iter(range(0, result.size, _PIECE)), []

    def work() -> None:
        try:
            for start in starts:
                target[start : start + _PIECE] = function(*[each[start : start + _PIECE] for each in sources])
        except BaseException as error:
            failures.append(error)
            deque(starts, 0)  # which leaves nothing for the other threads

    helpers = [
        threading.Thread(target=work) for _ in range(min(get_num_threads(), result.size // _PIECE) - 1)
    ]
    with suppress(RuntimeError):  # the process is exiting, or may have no more threads
        for helper in helpers:
            helper.start()
    work()
    for helper in helpers:
        if helper.ident is not None:
            helper.join()
    if failures:
        raise failures[0]
    return result
