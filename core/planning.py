"""The one way to plan an op: check once for a layout of its arguments, then only allocate and launch.

    @planned
    def _flipping(x: Layout, dims: Dims) -> Callable[[Array], Array]: ...   # checks, and returns the plan

    plan = _flipping[layout_of(x), dims]

A key holds layouts, dtypes, ints, flags and names, and tuples of them. Equal keys share a plan, and 1 equals
1.0 and 0.0 equals -0.0, so a number that is computed with goes to the launch. A check that depends on
values, such as an index's range, belongs there too. A plan holds no tensor, and an array
above `PLAN_BYTES` only through `held`.
"""

import functools
import math
from collections.abc import Callable
from typing import Any, TypeVar

import numpy as np

from .buffers import LARGE_BYTES
from .dtypes import DType
from .storage import Array, Shape, allocate, check_fits, check_shape, contiguous_strides

_P = TypeVar("_P")

MOST_PLANS = 8192
"""How many plans all ops keep between them. At that count they are all forgotten, and made again on use."""

PLAN_BYTES = 4096

_HOT_CALLS = 200


class Plans(dict[Any, _P]):
    """An op's plans, by the arguments of the function that makes one. A failed check leaves none."""

    __slots__ = ("_make",)

    def __init__(self, make: Callable[..., _P]) -> None:
        self._make = make

    def __missing__(self, key: Any) -> _P:
        plan = self._make(*key) if type(key) is tuple else self._make(key)
        if len(_made) >= MOST_PLANS:
            forget_plans()
        self[key] = plan
        _made.append(self)
        return plan


_made: list[Plans[Any]] = []  # an entry for each plan
_NO_PLANS = Plans(int)


def planned(make: Callable[..., _P]) -> Plans[_P]:
    """Remember what a function gives: `planned(make)[a, b]` is `make(a, b)`."""
    return Plans(make)


def held(table: Array) -> Array:
    """An array for a plan to keep. It counts as one more plan for each `PLAN_BYTES`."""
    _made.extend([_NO_PLANS] * min(table.nbytes // PLAN_BYTES, MOST_PLANS))
    return table


def forget_plans() -> None:
    """Drop every plan, as when what they were made from has changed."""
    forgotten, _made[:] = _made[:], []
    for plans in forgotten:
        plans.clear()


class Warmth:
    """Keeps an op's small calls on NumPy, so that nothing compiles, until they have been worth a kernel.

    A plan is `warmth.counting(with_numpy)` until `warmth.is_hot`. The two must give the same bits.
    """

    __slots__ = ("_calls",)

    def __init__(self) -> None:
        self._calls = 0

    @property
    def is_hot(self) -> bool:
        """Whether the op has been called often enough."""
        return self._calls >= _HOT_CALLS

    def counting(self, compute: Callable[..., _P], steps: int = 1) -> Callable[..., _P]:
        """`compute`, which drops the plans that hold it once the op is hot. Each of its steps is a call."""

        def counted(*arguments: Any) -> _P:
            self._calls += steps
            if self._calls >= _HOT_CALLS:
                forget_plans()
            return compute(*arguments)

        return counted


def frozen(value: Any) -> Any:
    """An argument as part of a key: a list or a range becomes a tuple."""
    return tuple(value) if type(value) is list or type(value) is range else value


class Layout:
    """An array's header without its memory. Layouts are shared, so a key hashes only their identity."""

    __slots__ = ("dtype", "is_contiguous", "ndim", "new", "shape", "size", "strides")

    def __init__(self, shape: Shape, strides: Shape, dtype: DType) -> None:
        self.shape, self.dtype, self.ndim, self.size = shape, dtype, len(shape), math.prod(shape)
        self.strides = strides  # in bytes
        self.is_contiguous, packed = True, dtype.itemsize
        for dim in range(self.ndim - 1, -1, -1) if self.size else ():
            if strides[dim] != packed and shape[dim] != 1:
                self.is_contiguous = False
            packed *= shape[dim]
        is_large = self.size * dtype.itemsize >= LARGE_BYTES
        self.new: Callable[[], Array] = functools.partial(allocate if is_large else np.empty, shape, dtype)
        """Allocates a contiguous array of this shape and dtype, uninitialised."""

    def zeros(self) -> Array:
        """A contiguous array of zeros, of this shape and dtype."""
        if self.size < 4096:
            return np.zeros(self.shape, self.dtype)
        from .kernels.pointwise import zeroed  # which needs this module

        return zeroed(self.shape, self.dtype)


layouts = planned(Layout)
"""`layouts[shape, strides, dtype]`."""


def result_layout(shape: Shape, dtype: DType) -> Layout:
    """The layout of a new array, which is refused if it would not fit in memory."""
    check_shape(shape)
    check_fits(shape, dtype)
    return layouts[shape, contiguous_strides(shape, dtype.itemsize), dtype]


result_layouts = planned(result_layout)
"""`result_layouts[shape, dtype]`, for an op that has nothing else to plan."""
