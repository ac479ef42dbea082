"""Ops that rearrange elements into a new tensor."""

import functools
from collections.abc import Sequence

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record, tracked
from ..errors import ArgumentError, ShapeError
from ..kernels import pointwise
from ..storage import allocate
from ..tensor import T, array_of, result_like, shape_of
from .checks import Dims, as_int, as_shape, wrap_dim, wrap_dims
from .views import diagonal, expand, narrow, reshape, unsqueeze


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


def repeat(x: T, counts: Sequence[int]) -> T:
    """`x` tiled `counts[i]` times along each dimension. Extra counts add dimensions in front."""
    shape, counts = array_of(x).shape, as_shape(counts)
    if len(counts) < len(shape) or min(counts, default=0) < 0:
        raise ShapeError("shape {shape} cannot be repeated {counts} times", shape=shape, counts=counts)
    shape = (1,) * (len(counts) - len(shape)) + shape
    spaced = reshape(x, [size for each in shape for size in (1, each)])
    tiled = ops.clone(expand(spaced, [size for pair in zip(counts, shape) for size in pair]))
    return reshape(tiled, [count * size for count, size in zip(counts, shape)])


def flip(x: T, dims: Dims) -> T:
    """A copy with the order reversed along some dimensions."""
    array = array_of(x)
    dims = wrap_dims(dims, array.ndim)
    reversed_ = array[(*[slice(None, None, -1 if dim in dims else 1) for dim in range(array.ndim)], ...)]
    return record(result_like(x, pointwise.copied(reversed_)), "flip", (x, flip, dims))


def _triangle(x: T, offset: int, lower: bool) -> T:
    shape = array_of(x).shape
    if len(shape) < 2:
        raise ShapeError("expected at least 2 dimensions, but the shape is {shape}", shape=shape)
    offset = max(-shape[-2], min(as_int(offset), shape[-1]))
    below = np.tri(shape[-2], shape[-1], offset if lower else offset - 1, np.bool_)
    dropped = ~below if lower else below
    return ops.masked_fill(x, result_like(x, dropped), 0)


def tril(x: T, offset: int = 0) -> T:
    """Each matrix with zeros above diagonal `offset`."""
    return _triangle(x, offset, lower=True)


def triu(x: T, offset: int = 0) -> T:
    """Each matrix with zeros below diagonal `offset`."""
    return _triangle(x, offset, lower=False)


def diag_embed(x: T, offset: int = 0, first: int = -2, second: int = -1) -> T:
    """Matrices, in dimensions `first` and `second`, that have `x`'s last dimension on a diagonal."""
    shape = array_of(x).shape
    if not shape:
        raise ShapeError("expected at least 1 dimension, but the shape is {shape}", shape=shape)
    sizes = list(shape[:-1])
    for dim in sorted(wrap_dims((first, second), len(shape) + 1)):
        sizes.insert(dim, shape[-1] + abs(as_int(offset)))
    result = ops.zeros(x._dialect, sizes, x._array.dtype)
    ops.copy(diagonal(result, offset, first, second), x)
    return result


def diag(x: T, offset: int = 0) -> T:
    """A matrix with a vector on one diagonal, or a copy of one diagonal of a matrix."""
    rank = array_of(x).ndim
    if rank not in (1, 2):
        raise ShapeError("expected a vector or a matrix, but the shape is {shape}", shape=shape_of(x))
    return diag_embed(x, offset) if rank == 1 else ops.clone(diagonal(x, offset))
