"""The `kernel` decorator: the one door from Python to compiled, threaded loops."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from .context import Context
from .primitives import Pointer, Strided


class Kernel(dict[Any, Callable[..., object]]):
    """A loop `(start, stop, *arguments)` over independent items, compiled on first use per dtype.

    `loop(count, cost, *arguments)` runs items 0 to `count`, on the pool when `count * cost` simple
    operations are worth it. Each parameter is annotated `Pointer`, `Strided`, `int` or `float`,
    and the last may be a `Context`, which is not passed. Ctrl-C can end it half way if it `may_stop`.
    `loop[dtypes]` is the same call without the search for the arrays' dtypes, for hot paths.
    Plain functions that the loop calls are compiled into it. It may not raise or allocate.
    """

    def __init__(self, loop: Callable[..., None], may_stop: bool = True) -> None:
        code = loop.__code__
        self._loop, self._may_stop = loop, may_stop
        self._annotations = [loop.__annotations__[name] for name in code.co_varnames[2 : code.co_argcount]]
        self._arrays = [i for i, kind in enumerate(self._annotations) if kind in (Pointer, Strided)]
        self.__doc__ = loop.__doc__

    def __call__(self, count: int, cost: int, *arguments: Any) -> None:
        self[tuple([arguments[i].dtype for i in self._arrays])](count, cost, *arguments)

    @cached_property
    def singles(self) -> Callable[..., object]:
        """The call for float32 arrays only. Hashing dtypes would cost a small op a tenth of its time."""
        return self[(np.dtype("float32"),) * len(self._arrays)]

    @cached_property
    def doubles(self) -> Callable[..., object]:
        """The call for float64 arrays only."""
        return self[(np.dtype("float64"),) * len(self._arrays)]

    def __missing__(self, dtypes: tuple[np.dtype, ...]) -> Callable[..., object]:
        from . import launcher, native

        remaining = iter(dtypes)
        numbers = {int: "int64", float: "float64", Context: "int64*"}
        names = tuple(numbers.get(kind) or f"{next(remaining).name}*" for kind in self._annotations)
        passing = {
            Pointer: launcher.CONTIGUOUS,
            Strided: launcher.STRIDED,
            int: launcher.INTEGER,
            float: launcher.REAL,
            Context: launcher.CONTEXT,
        }
        kinds = tuple(passing[kind] for kind in self._annotations)
        self[dtypes] = launcher.bind(native.kernel_address(self._loop, names), kinds, self._may_stop)
        return self[dtypes]


def kernel(loop: Callable[..., None]) -> Kernel:
    """Make a `Kernel` of a loop."""
    return Kernel(loop)


def updating_kernel(loop: Callable[..., None]) -> Kernel:
    """Make a `Kernel` of a loop that changes a user's tensors in place, and so always runs to its end."""
    return Kernel(loop, may_stop=False)
