"""Ops that cut a tensor into views."""

import itertools
from collections.abc import Sequence

from ... import ops
from ...checks import as_int, as_shape, shape_with_rank, wrap_dim
from ...errors import ArgumentError, ShapeError
from ...tensor import T, array_of, rank_of
from ..aliasing import view_of
from ..regions import Patch
from .views import LEADING, axis_of

_MOST_PARTS = 2**24  # each part is a Python object


def tensor_split(x: T, cuts: int | Sequence[int], dim: int = 0) -> list[T]:
    """Views between the given positions, or a number of views whose sizes differ by at most 1."""
    size = shape_with_rank(x, 1)[wrap_dim(dim, rank_of(x))]
    if isinstance(cuts, Sequence):
        return [ops.slice_along(x, dim, *ends) for ends in itertools.pairwise((0, *as_shape(cuts), size))]
    if not 0 < as_int(cuts) <= _MOST_PARTS:
        raise ArgumentError(
            "the number of parts must be from 1 to {limit}, not {count}", limit=_MOST_PARTS, count=cuts
        )
    least, longer = divmod(size, cuts)
    return ops.split(x, [least + 1] * longer + [least] * (cuts - longer), dim)


def _split_evenly(x: T, cuts: int | Sequence[int], dim: int) -> list[T]:
    size = shape_with_rank(x, dim + 1)[dim]
    if not isinstance(cuts, Sequence) and as_int(cuts) > 0 and size % cuts:
        raise ShapeError(
            "dimension {dim} of size {size} does not divide into {count} parts",
            dim=dim,
            size=size,
            count=cuts,
        )
    return tensor_split(x, cuts, dim)


def hsplit(x: T, cuts: int | Sequence[int]) -> list[T]:
    """The reverse of `hstack`: `tensor_split`, where a number of parts must divide the size."""
    return _split_evenly(x, cuts, int(array_of(x).ndim > 1))


def vsplit(x: T, cuts: int | Sequence[int]) -> list[T]:
    """The reverse of `vstack`: `tensor_split`, where a number of parts must divide the size."""
    shape_with_rank(x, 2)
    return _split_evenly(x, cuts, 0)


def dsplit(x: T, cuts: int | Sequence[int]) -> list[T]:
    """The reverse of `dstack`: `tensor_split`, where a number of parts must divide the size."""
    return _split_evenly(x, cuts, 2)


def split(x: T, sizes: int | Sequence[int], dim: int = 0) -> list[T]:
    """Consecutive views of the given sizes, or all of one size but the last."""
    array = array_of(x)
    shape = array.shape
    dim, length = axis_of(shape, dim)
    if type(sizes) is int or not isinstance(sizes, Sequence):
        size = as_int(sizes)
        if size < 0 or (size == 0 and length):
            raise ArgumentError("the split size must be positive, not {size}", size=size)
        ends = [*range(size, length, size or 1), length]
    else:
        sizes = as_shape(sizes)
        if sum(sizes) != length or min(sizes, default=0) < 0:
            raise ShapeError(
                "sizes {sizes} do not add up to {length}, the size of dimension {dim}",
                sizes=sizes,
                length=length,
                dim=dim,
            )
        ends = itertools.accumulate(sizes)
    parts, leading, start = [], LEADING[dim], 0
    for stop in ends:
        where, start = (*leading, slice(start, stop)), stop
        parts.append(view_of(x, array[where], "slice", Patch, (shape, where)))
    return parts


def chunk(x: T, count: int, dim: int = 0) -> list[T]:
    """At most `count` consecutive views, all of one size but the last."""
    length = axis_of(array_of(x).shape, dim)[1]
    if as_int(count) < 1:
        raise ArgumentError("the number of chunks must be positive, not {count}", count=count)
    return split(x, -(-length // count) if length else [0] * count, dim)


def unbind(x: T, dim: int = 0) -> list[T]:
    """Every slice along a dimension."""
    array = array_of(x)
    shape = array.shape
    dim, size = axis_of(shape, dim)
    parts, leading = [], LEADING[dim]
    for index in range(size):
        where = (*leading, index, ...)
        parts.append(view_of(x, array[where], "select", Patch, (shape, where)))
    return parts
