"""What reductions share: the result's shape, and the layout that a kernel folds."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from ... import dtypes
from ...checks import quiet
from ...dtypes import DType
from ...errors import DTypeError
from ...kernels.pointwise import as_contiguous
from ...storage import Array, Shape
from ...tensor import T, array_of, result_like


class Fold(NamedTuple):
    """How to see an array as contiguous (outer, length, inner), where `length` spans the reduced dimensions.

    A permuted array is read in memory order, with no copy, if the reduced dimensions stay together.
    """

    extents: Shape
    order: Shape | None  # of the array's dimensions, unless they stay as they are
    kept: Shape  # the result's sizes in that order
    shape: Shape  # the result's

    def folded(self, array: Array, dtype: DType) -> Array:
        return as_contiguous(array.transpose(self.order) if self.order else array, dtype).reshape(
            self.extents
        )

    def unfolded(self, reduced: Array, dtype: DType) -> Array:
        """A result of shape (outer, 1, inner) with its dimensions back in order."""
        if order := self.order:
            reduced = reduced.reshape(self.kept).transpose(sorted(range(len(order)), key=order.__getitem__))
        return as_contiguous(reduced, dtype).reshape(self.shape)


@lru_cache(maxsize=1024)
def fold_for(shape: Shape, strides: Shape, dims: tuple[int, ...], keepdim: bool) -> Fold:
    """The fold of an array of this layout over `dims`."""
    order = as_given = list(range(len(shape)))
    steps = [stride for size, stride in zip(shape, strides) if size > 1]
    if steps != sorted(steps, reverse=True) and 0 not in steps:
        order = sorted(order, key=lambda dim: -strides[dim])
    places = [place for place, dim in enumerate(order) if dim in dims] or [len(order)]
    if places[-1] - places[0] >= len(places):
        order = [dim for dim in as_given if dim not in dims] + sorted(dims)
        places = [len(shape) - len(dims)]
    sizes, first, stop = [shape[dim] for dim in order], places[0], places[0] + len(dims)
    extents = math.prod(sizes[:first]), math.prod(sizes[first:stop]), math.prod(sizes[stop:])
    kept = (*sizes[:first], *[1] * len(dims), *sizes[stop:])
    return Fold(
        extents, None if order == as_given else tuple(order), kept, reduced_shape(shape, dims, keepdim)
    )


def kept_shape(shape: Shape, dims: Sequence[int]) -> Shape:
    """A shape with 1 for each reduced dimension."""
    return tuple([1 if dim in dims else size for dim, size in enumerate(shape)])


def reduced_shape(shape: Shape, dims: Sequence[int], keepdim: bool) -> Shape:
    """The shape of a reduction's result."""
    return (
        kept_shape(shape, dims) if keepdim else tuple([n for dim, n in enumerate(shape) if dim not in dims])
    )


def with_numpy(function: Callable[..., Any], x: T, dims: Sequence[int], keepdim: bool, dtype: DType) -> T:
    """A reduction by a NumPy function that takes `axis` and `keepdims`, with no gradient."""
    array = array_of(x)
    reduced = quiet().run(
        function, array.astype(dtypes.working(array.dtype), copy=False), axis=dims, keepdims=keepdim
    )
    return result_like(x, as_contiguous(np.asarray(reduced), dtype))


def check_inexact(dtype: DType) -> None:
    """Refuse a dtype that is neither floating nor complex."""
    if not dtypes.is_inexact(dtype):
        raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=dtype)
