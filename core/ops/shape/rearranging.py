"""Ops that repeat and reorder elements."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import (
    Dims,
    as_int,
    as_shape,
    check_choice,
    check_same_dtype,
    shape_with_rank,
    wrap_dim,
    wrap_dims,
)
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels import pointwise
from ...kernels.pointwise import copied
from ...storage import check_fits, check_shape
from ...tensor import T, Tensor, array_of, dtype_of, rank_of, result_like, shape_of
from .views import expand, reshape


def repeated_positions(counts: T) -> T:
    """Each position of a vector, as many times as the count that is there."""
    shape_with_rank(counts, 1, 1)
    if dtype_of(counts) not in (dtypes.int64, dtypes.int32):
        raise DTypeError("counts must be int64 or int32, not {dtype}", dtype=dtype_of(counts))
    array = copied(array_of(counts))
    if (array < 0).any():
        raise ArgumentError("a count of repeats cannot be negative")
    check_fits((int(array.sum(dtype=np.float64)),), dtypes.int64)
    return result_like(counts, np.repeat(np.arange(len(array), dtype=array.dtype), array))


def repeat_interleave(x: T, counts: Tensor | int, dim: int | None = None) -> T:
    """Each slice along `dim` repeated where it stands. With no `dim`, the tensor is flattened first."""
    x, dim = (ops.flatten(x), 0) if dim is None else (x, wrap_dim(dim, len(shape_with_rank(x, 1))))
    if not isinstance(counts, Tensor):
        counts = ops.full(Tensor, (), as_int(counts), dtypes.int64)
    return ops.index_select(x, dim, repeated_positions(ops.expand(counts, (shape_of(x)[dim],))))


def tile(x: T, counts: Sequence[int]) -> T:
    """`repeat`, where missing counts in front are 1."""
    counts = as_shape(counts)
    return ops.repeat(x, (1,) * (array_of(x).ndim - len(counts)) + counts)


def _listed(values: int | Sequence[int]) -> tuple[int, ...]:
    return as_shape(values) if isinstance(values, Sequence) else (as_int(values),)


def roll(x: T, shifts: int | Sequence[int], dims: int | Sequence[int] | None = None) -> T:
    """The elements moved on along each dimension, wrapping round. With no `dims`, as if flattened."""
    shifts, dims = _listed(shifts), () if dims is None else _listed(dims)
    if not dims and len(shifts) == 1:
        return ops.reshape(roll(ops.flatten(x), shifts, 0), shape_of(x))
    if not shifts or len(shifts) != len(dims):
        raise ArgumentError("got {count} shifts for {given} dimensions", count=len(shifts), given=len(dims))
    for shift, dim in zip(shifts, dims):
        size = shape_with_rank(x, 1)[wrap_dim(dim, rank_of(x))]
        cut = -shift % max(size, 1)
        x = ops.cat([ops.slice_along(x, dim, cut, None), ops.slice_along(x, dim, None, cut)], dim)
    return x


def rot90(x: T, turns: int = 1, dims: Sequence[int] = (0, 1)) -> T:
    """Quarter turns, from the first of two dimensions towards the second."""
    if len(as_shape(dims)) != 2:
        raise ArgumentError("a rotation takes two dimensions, not {dims}", dims=dims)
    first, second = wrap_dims(dims, len(shape_with_rank(x, 2)))
    flipped = ops.flip(x, [(), (second,), (first, second), (first,)][as_int(turns) % 4])
    return ops.transpose(flipped, first, second) if turns % 2 else flipped


def fliplr(x: T) -> T:
    """The order of the columns reversed."""
    shape_with_rank(x, 2)
    return ops.flip(x, 1)


def flipud(x: T) -> T:
    """The order of the rows reversed."""
    shape_with_rank(x, 1)
    return ops.flip(x, 0)


def meshgrid(vectors: Sequence[T], indexing: str = "ij") -> list[T]:
    """Each vector expanded along the others' dimensions. `"xy"` swaps the first two."""
    check_choice(indexing, "indexing", ("ij", "xy"))
    if not vectors:
        raise ArgumentError("expected at least one tensor")
    check_same_dtype(*vectors)
    sizes = [math.prod(shape_with_rank(x, 0, 1)) for x in vectors]
    grids = [
        ops.expand(ops.reshape(x, [size if other == dim else 1 for other, size in enumerate(sizes)]), sizes)
        for dim, x in enumerate(vectors)
    ]
    return [ops.transpose(grid, 0, 1) for grid in grids] if indexing == "xy" and len(grids) > 1 else grids


def cartesian_prod(vectors: Sequence[T]) -> T:
    """Every way to take one element from each vector, a row each. One vector stays as it is."""
    for x in vectors:
        shape_with_rank(x, 1, 1)
    columns = [ops.flatten(grid) for grid in meshgrid(vectors)]
    return columns[0] if len(columns) == 1 else ops.stack(columns, 1)


def combinations(x: T, length: int = 2, replacement: bool = False) -> T:
    """Every way to choose `length` elements of a vector, a row each."""
    (size,) = shape_with_rank(x, 1, 1)
    if as_int(length) < 0:
        raise ArgumentError("cannot choose {length} elements", length=length)
    if not length:
        return ops.empty(x._dialect, (0,), dtype_of(x))
    pool = size + length - 1 if replacement else size
    # The count is at least 2 ** min(length, pool - length), and a huge one is slow to work out.
    count = math.comb(pool, length) if min(length, pool - length) < 62 else 2**62
    check_fits((count, length), dtypes.int64)
    check_shape((count, length))
    chosen = itertools.combinations_with_replacement if replacement else itertools.combinations
    positions = np.fromiter(
        itertools.chain.from_iterable(chosen(range(size), length) if count else ()), np.int64
    )
    return ops.take(x, result_like(x, positions.reshape(count, length)))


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
