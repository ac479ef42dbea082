"""Ops that join tensors into a new one."""

import functools
import itertools
from collections.abc import Sequence

from ... import dtypes, ops
from ...autograd.graph import record, tracked
from ...checks import shape_with_rank, wrap_dim
from ...errors import ArgumentError, ShapeError
from ...kernels import pointwise
from ...storage import allocate
from ...tensor import T, array_of, dtype_of, rank_of, result_like, shape_of
from ..precision import promoted
from .views import narrow, unsqueeze


def cat(tensors: Sequence[T], dim: int = 0) -> T:
    """Tensors joined along a dimension. As in PyTorch, any of shape [0] is passed over."""
    arrays = [array_of(x) for x in tensors]
    if not arrays:
        raise ArgumentError("expected at least one tensor")
    dtype = functools.reduce(dtypes.promote, [array.dtype for array in arrays])
    parts = [x for x, array in zip(tensors, arrays) if array.shape != (0,)] or list(tensors)
    model = shape_of(parts[0])
    dim = 0 if model == (0,) else wrap_dim(dim, len(model))
    before, after, ends = model[:dim], model[dim + 1 :], [0]
    for x in parts:
        shape = x._array.shape
        if not shape or len(shape) != len(model) or shape[:dim] != before or shape[dim + 1 :] != after:
            raise ShapeError(
                "shapes {shape} and {other} cannot be joined along dimension {dim}",
                shape=model,
                other=shape,
                dim=dim,
            )
        ends.append(ends[-1] + shape[dim])
    joined, leading = allocate((*before, ends[-1], *after), dtype), (slice(None),) * dim
    edges = []
    for x, start, stop in zip(parts, ends, ends[1:]):
        pointwise.copy(joined[(*leading, slice(start, stop))], x._array)
        edges.append((x, narrow, dim, start, stop - start))
    result = result_like(tensors[0], joined)
    return record(result, "cat", *edges) if tracked(*parts) else result


def stack(tensors: Sequence[T], dim: int = 0) -> T:
    """Tensors of one shape joined along a new dimension."""
    arrays = [array_of(x) for x in tensors]
    if not arrays:
        raise ArgumentError("expected at least one tensor")
    for array in arrays:
        if array.shape != arrays[0].shape:
            raise ShapeError(
                "shapes {shape} and {other} cannot be stacked", shape=arrays[0].shape, other=array.shape
            )
    shape = list(shape_of(unsqueeze(tensors[0], dim)))
    dim = wrap_dim(dim, len(shape))
    shape[dim], leading = len(arrays), (slice(None),) * dim
    joined = allocate(shape, functools.reduce(dtypes.promote, [array.dtype for array in arrays]))
    for index, array in enumerate(arrays):
        pointwise.copy(joined[(*leading, index, ...)], array)
    edges = [(x, ops.select, dim, index) for index, x in enumerate(tensors) if x._node is not None]
    return record(result_like(tensors[0], joined), "stack", *edges)


def hstack(tensors: Sequence[T]) -> T:
    """Tensors side by side: joined along dimension 1, or end to end if they are vectors."""
    parts = [ops.atleast_1d(x) for x in promoted(tensors)]
    return ops.cat(parts, 0 if rank_of(parts[0]) == 1 else 1)


def vstack(tensors: Sequence[T]) -> T:
    """Tensors one above another. A vector is a row."""
    return ops.cat([ops.atleast_2d(x) for x in tensors], 0)


def dstack(tensors: Sequence[T]) -> T:
    """Tensors joined along dimension 2."""
    return ops.cat([ops.atleast_3d(x) for x in tensors], 2)


def column_stack(tensors: Sequence[T]) -> T:
    """Tensors side by side. A vector is a column."""
    return ops.cat([x if array_of(x).ndim > 1 else ops.t(ops.atleast_2d(x)) for x in tensors], 1)


def block_diag(tensors: Sequence[T]) -> T:
    """One or more matrices along the diagonal of a larger one. A vector is a row."""
    blocks = [ops.atleast_2d(x) for x in promoted(tensors)]
    heights, widths = zip(*[shape_with_rank(x, 2, 2) for x in blocks])
    strips = []
    for x, height, width, end in zip(blocks, heights, widths, itertools.accumulate(widths)):
        before, after = (
            ops.zeros(x._dialect, (height, size), dtype_of(x)) for size in (end - width, sum(widths) - end)
        )
        strips.append(ops.cat([before, x, after], 1))
    return ops.cat(strips)
