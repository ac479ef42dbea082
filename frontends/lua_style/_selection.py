"""Reading and writing by a LongTensor of indices, or by a ByteTensor mask."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import Any, overload

from ...core import ops
from ...core.errors import ArgumentError, BoundsError, ShapeError
from ...core.tensor import count_of, is_contiguous, shape_of
from ...core.torch7.ops import integer_range
from ._base import Tensor, axis, check_rank, or_blank, paired, place, sizes_of
from ._forms import overloaded, plain, with_result, with_results
from ._kinds import Mask, Positions, Real

__all__ = ["gather", "nonzero", "scatter"]


def from_one(indices: Tensor) -> Tensor:
    """The core's newly computed indices, counting from 1."""
    return ops.add(indices, 1)


def _check_range(x: Tensor, dim: int, index: Tensor) -> None:
    for end in integer_range(index) if count_of(index) else ():
        place(end, x._array.shape[dim], dim)


def _at(op: Callable[..., Tensor], x: Tensor, dim: int, index: Tensor, source: Any = None) -> Tensor:
    """Read `x`, or write a source to it, by a core op that refuses a negative index."""
    try:
        positions = ops.sub(index, 1)
        return op(x, dim, positions) if source is None else ops.in_place(op, x, dim, positions, source)
    except BoundsError:
        _check_range(x, dim, index)
        raise


def _at_slices(op: Callable[..., Tensor], x: Tensor, dim: int, index: Tensor, source: Any) -> Tensor:
    if is_contiguous(x):
        return _at(op, x, dim, index, source)
    _check_range(x, dim, index)  # slices may be one place in memory, which only a subscript allows for
    return ops.assign(x, (*[slice(None)] * dim, ops.sub(index, 1)), source, op is ops.index_add)


def _put_slices(op: Callable[..., Tensor], x: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor:
    check_rank(index, 1)
    dim, _ = axis(x, dim), axis(source, dim)
    sizes, given, count = x._array.shape, source._array.shape, index._array.size
    before, after = sizes[:dim], sizes[dim + 1 :]
    if given != (*before, count, *after):
        if given[dim] != count or count_of(source) != count * math.prod(before + after):
            raise ShapeError(
                "a source of size {given} does not hold {count} slices of {shape} along dimension {dim}",
                given=given,
                count=count,
                shape=sizes,
                dim=dim,
            )
        source = ops.movedim(ops.reshape(ops.movedim(source, dim, 0), (count, *before, *after)), 0, dim)
    return _at_slices(op, x, dim, index, source)


@with_result()
def index(x: Tensor, dim: int, index: Positions) -> Tensor:
    """A copy of the slices along `dim` at a vector of indices."""
    check_rank(index, 1)
    return _at(ops.index_select, x, axis(x, dim), index)


@plain()
def indexCopy(x: Tensor, dim: int, index: Positions, source: Tensor) -> Tensor:
    """Copy slice i of `source` along `dim` to slice `index[i]`."""
    return _put_slices(ops.index_copy, x, dim, index, source)


@plain()
def indexAdd(x: Tensor, dim: int, index: Positions, source: Tensor) -> Tensor:
    """Add slice i of `source` along `dim` to slice `index[i]`. Repeated indices add up."""
    return _put_slices(ops.index_add, x, dim, index, source)


@plain()
def indexFill(x: Tensor, dim: int, index: Positions, value: Real) -> Tensor:
    """Set the slices along `dim` at a vector of indices to `value`."""
    check_rank(index, 1)
    return _at_slices(ops.index_fill, x, axis(x, dim), index, value)


def _check_aligned(index: Tensor, dim: int, x: Tensor) -> None:
    sizes, shape = sizes_of(index), x._array.shape
    if len(shape) != len(sizes) or shape[:dim] != sizes[:dim] or shape[dim + 1 :] != sizes[dim + 1 :]:
        raise ShapeError(
            "the index, of size {given}, must match size {shape} apart from dimension {dim}",
            given=shape_of(index),
            shape=shape,
            dim=dim,
        )


@with_result()
def gather(x: Tensor, dim: int, index: Positions) -> Tensor:
    """For each element of `index`, the element of `x` at that index along `dim`."""
    dim = axis(x, dim)
    _check_aligned(index, dim, x)
    return _at(ops.gather, x, dim, index)


@overload
def scatter(x: Tensor, dim: int, index: Positions, source: Tensor) -> Tensor: ...
@overload
def scatter(x: Tensor, dim: int, index: Positions, value: Real) -> Tensor: ...
@overloaded()
def scatter(x: Tensor, dim: int, index: Positions, source: Tensor | None = None, value: Real = 0) -> Tensor:
    """Write `value`, or each element of `source`, at its `index` along `dim`: the reverse of `gather`."""
    dim = axis(x, dim)
    _check_aligned(index, dim, x)
    if source is not None:
        _check_aligned(index, dim, source)
    return _at(ops.scatter, x, dim, index, value if source is None else source)


def _chosen(x: Tensor, mask: Tensor) -> Tensor:
    """A mask as bools in `x`'s shape."""
    if mask._array.size and integer_range(mask)[1] > 1:
        raise ArgumentError("a mask can hold only 0 and 1")
    return ops.ne(paired(x, mask), 0)


def read_masked(x: Tensor, mask: Tensor) -> Tensor:
    return ops.masked_select(x, _chosen(x, mask))


def write_masked(x: Tensor, mask: Tensor, source: Any) -> Tensor:
    chosen = _chosen(x, mask)
    if not isinstance(source, Tensor):
        return ops.masked_fill(x, chosen, source, out=x)
    needed = ops.item(ops.sum(chosen))
    if count_of(source) < needed:
        raise ShapeError(
            "the mask has {needed} ones, but the source has {count} elements",
            needed=needed,
            count=count_of(source),
        )
    return ops.assign(x, chosen, ops.narrow(ops.flatten(source), 0, 0, needed))


@with_result()
def maskedSelect(x: Tensor, mask: Mask) -> Tensor:
    """A vector of the elements where the mask is 1."""
    return read_masked(x, mask)


@plain()
def maskedCopy(x: Tensor, mask: Mask, source: Tensor) -> Tensor:
    """Write the leading elements of `source`, in order, where the mask is 1."""
    return write_masked(x, mask, source)


@plain()
def maskedFill(x: Tensor, mask: Mask, value: Real) -> Tensor:
    """Write `value` where the mask is 1."""
    return write_masked(x, mask, value)


@with_results("[indices]")
def nonzero(x: Tensor) -> Tensor:
    """A LongTensor with a row of subscripts for each element that is not zero."""
    return or_blank(from_one(ops.nonzero(x)))


class Methods:
    __slots__ = ()

    index = index
    indexCopy = indexCopy
    indexAdd = indexAdd
    indexFill = indexFill
    gather = gather
    scatter = scatter
    maskedSelect = maskedSelect
    maskedCopy = maskedCopy
    maskedFill = maskedFill
    nonzero = nonzero
