"""Ops that repeat and reorder elements."""

import itertools
import math
from collections.abc import Callable, Sequence
from typing import Any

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
from ...kernels.pointwise import copied
from ...planning import Layout, frozen, planned, result_layout
from ...storage import Shape, check_fits, check_shape
from ...tensor import T, Tensor, array_of, dtype_of, layout_of, result_like, shape_of
from .placing import pieces_of, writer

_MOST_ROLLED = 4  # dimensions in one pass; each doubles the pieces


def _unrepeated(gradient: Tensor, wide: Shape, spaced: Shape, shape: Shape) -> Tensor:
    return ops.reshape(ops.sum_to_size(ops.reshape(gradient, wide), spaced), shape)


def _repeating(x: Layout, counts: Shape, is_interleaved: bool) -> Callable[[Any], Any]:
    """A broadcast copy, in which each dimension that repeats has a twin to count the repeats."""
    sizes, wide, spaced = (1,) * (len(counts) - x.ndim) + x.shape, (), ()
    for size, count in zip(sizes, counts):
        twins = [(size, size), (count, 1)] if is_interleaved else [(count, 1), (size, size)]
        for length, own in twins:
            wide, spaced = (wide, spaced) if length == 1 else ((*wide, length), (*spaced, own))
    layout = result_layout(tuple([size * count for size, count in zip(sizes, counts)]), x.dtype)
    check_shape(wide)
    write = writer(layout)

    def launch(tensor: T) -> T:
        write((out := layout.new()).reshape(wide), ..., tensor._array.reshape(spaced))
        result = result_like(tensor, out, layout)
        return (
            record(result, "repeat", (tensor, _unrepeated, wide, spaced, x.shape)) if tensor._node else result
        )

    return launch


@planned
def _tiling(x: Layout, counts: Shape) -> Callable[[Any], Any]:
    if len(counts) < x.ndim or min(counts, default=0) < 0:
        raise ShapeError("shape {shape} cannot be repeated {counts} times", shape=x.shape, counts=counts)
    return _repeating(x, counts, is_interleaved=False)


def repeat(x: T, counts: Sequence[int]) -> T:
    """`x` tiled `counts[i]` times along each dimension. Extra counts add dimensions in front."""
    return _tiling[layout_of(x), as_shape(counts)](x)


def tile(x: T, counts: Sequence[int]) -> T:
    """`repeat`, where missing counts in front are 1."""
    layout, counts = layout_of(x), as_shape(counts)
    return _tiling[layout, (1,) * (layout.ndim - len(counts)) + counts](x)


def _check_count(count: int) -> None:
    if count < 0:
        raise ArgumentError("a count of repeats cannot be negative")


def repeated_positions(counts: T) -> T:
    """Each position of a vector, as many times as the count that is there."""
    shape_with_rank(counts, 1, 1)
    if dtype_of(counts) not in (dtypes.int64, dtypes.int32):
        raise DTypeError("counts must be int64 or int32, not {dtype}", dtype=dtype_of(counts))
    array = copied(array_of(counts))
    _check_count(array.min(initial=0))
    check_fits((int(array.sum(dtype=np.float64)),), dtypes.int64)
    return result_like(counts, np.repeat(np.arange(len(array), dtype=array.dtype), array))


@planned
def _interleaving(x: Layout, count: int, dim: int) -> Callable[[Any], Any]:
    dim = wrap_dim(dim, len(shape_with_rank(x, 1)))
    _check_count(count)
    return _repeating(x, tuple([count if each == dim else 1 for each in range(x.ndim)]), is_interleaved=True)


def repeat_interleave(x: T, counts: Tensor | int, dim: int | None = None) -> T:
    """Each slice along `dim` repeated where it stands. With no `dim`, the tensor is flattened first."""
    x, dim = (ops.flatten(x), 0) if dim is None else (x, dim)
    if not isinstance(counts, Tensor):
        return _interleaving[layout_of(x), as_int(counts), dim](x)
    dim = wrap_dim(dim, len(shape_with_rank(x, 1)))
    return ops.index_select(x, dim, repeated_positions(ops.expand(counts, (shape_of(x)[dim],))))


def _listed(values: int | Sequence[int]) -> tuple[int, ...]:
    return as_shape(values) if isinstance(values, Sequence) else (as_int(values),)


@planned
def _rolling(x: Layout, given_shifts: Any, given_dims: Any) -> Callable[[Any], Any]:
    shifts, dims = _listed(given_shifts), () if given_dims is None else _listed(given_dims)
    if not dims and len(shifts) == 1:
        return lambda tensor: ops.reshape(roll(ops.flatten(tensor), shifts, 0), x.shape)
    if not shifts or len(shifts) != len(dims):
        raise ArgumentError("got {count} shifts for {given} dimensions", count=len(shifts), given=len(dims))
    if len(dims) > (most := _MOST_ROLLED):
        return lambda tensor: roll(roll(tensor, shifts[:most], dims[:most]), shifts[most:], dims[most:])
    totals, runs = [0] * len(shape_with_rank(x, 1)), []
    for shift, dim in zip(shifts, dims):
        totals[wrap_dim(dim, x.ndim)] += shift
    for total, size in zip(totals, x.shape):
        cut = total % max(size, 1)
        runs.append(
            [(slice(cut, None), slice(size - cut)), *[(slice(cut), slice(size - cut, None))] * (cut > 0)]
        )
    layout, pieces, back = result_layout(x.shape, x.dtype), pieces_of(runs), [-shift for shift in shifts]
    write = writer(layout)

    def launch(tensor: T) -> T:
        out, array = layout.new(), tensor._array
        for where, source in pieces:
            write(out, where, array[source])
        result = result_like(tensor, out, layout)
        return record(result, "roll", (tensor, roll, back, dims)) if tensor._node else result

    return launch


def roll(x: T, shifts: int | Sequence[int], dims: int | Sequence[int] | None = None) -> T:
    """The elements moved on along each dimension, wrapping round. With no `dims`, as if flattened."""
    return _rolling[layout_of(x), frozen(shifts), frozen(dims)](x)


@planned
def _flipping(x: Layout, dims: Dims) -> tuple[Layout, tuple[Any, ...]]:
    dims = wrap_dims(dims, x.ndim)
    steps = [slice(None, None, -1 if dim in dims else 1) for dim in range(x.ndim)]
    return result_layout(x.shape, x.dtype), (*steps, ...)


def flip(x: T, dims: Dims) -> T:
    """A copy with the order reversed along some dimensions."""
    layout, backwards = _flipping[layout_of(x), dims := frozen(dims)]
    result = result_like(x, copied(x._array[backwards]), layout)
    return record(result, "flip", (x, flip, dims)) if x._node else result


@planned
def _turning(x: Layout, dims: Shape) -> list[tuple[int, ...]]:
    """The dimensions to flip for each number of turns."""
    if len(dims) != 2:
        raise ArgumentError("a rotation takes two dimensions, not {dims}", dims=dims)
    first, second = wrap_dims(dims, len(shape_with_rank(x, 2)))
    return [(), (second,), (first, second), (first,)]


def rot90(x: T, turns: int = 1, dims: Sequence[int] = (0, 1)) -> T:
    """Quarter turns, from the first of two dimensions towards the second."""
    flipped = flip(x, _turning[layout_of(x), as_shape(dims)][as_int(turns) % 4])
    return ops.transpose(flipped, *dims) if turns % 2 else flipped


def fliplr(x: T) -> T:
    """The order of the columns reversed."""
    shape_with_rank(x, 2)
    return flip(x, 1)


def flipud(x: T) -> T:
    """The order of the rows reversed."""
    shape_with_rank(x, 1)
    return flip(x, 0)


@planned
def _gridding(is_swapped: bool, *vectors: Layout) -> tuple[Shape, list[Shape]]:
    """The grids' shape, and each vector's in that rank."""
    sizes = [math.prod(shape_with_rank(x, 0, 1)) for x in vectors]
    order = [1, 0, *range(2, len(sizes))] if is_swapped and len(sizes) > 1 else range(len(sizes))
    shapes = [tuple([size if dim == own else 1 for dim in order]) for own, size in enumerate(sizes)]
    return tuple([sizes[dim] for dim in order]), shapes


def meshgrid(vectors: Sequence[T], indexing: str = "ij") -> list[T]:
    """Each vector expanded along the others' dimensions. `"xy"` swaps the first two."""
    check_choice(indexing, "indexing", ("ij", "xy"))
    if not vectors:
        raise ArgumentError("expected at least one tensor")
    check_same_dtype(*vectors)
    whole, shapes = _gridding[indexing == "xy", *map(layout_of, vectors)]
    return [ops.expand(ops.reshape(x, shape), whole) for x, shape in zip(vectors, shapes)]


def cartesian_prod(vectors: Sequence[T]) -> T:
    """Every way to take one element from each vector, a row each. One vector stays as it is."""
    for x in vectors:
        shape_with_rank(x, 1, 1)
    grids = meshgrid(vectors)
    return grids[0] if len(grids) == 1 else ops.flatten(ops.stack(grids, -1), 0, -2)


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
    if length == 2:  # the places in a triangle
        return ops.take(
            x, ops.t(ops.triangle_indices(Tensor, size, size, int(not replacement), False, dtypes.int64))
        )
    chosen = itertools.combinations_with_replacement if replacement else itertools.combinations
    positions = np.fromiter(
        itertools.chain.from_iterable(chosen(range(size), length) if count else ()), np.int64
    )
    return ops.take(x, result_like(x, positions.reshape(count, length)))
