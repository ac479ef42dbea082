"""Ops that give another layout of the same memory."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

import numpy as np

from ... import ops
from ...checks import Dims, as_int, as_shape, broadcast_shapes, out_of_bounds, wrap_dim, wrap_dims
from ...dtypes import DType
from ...errors import ArgumentError, BoundsError, DimensionError, ShapeError
from ...storage import MAX_RANK, Array, Shape, check_shape, contiguous_strides, window
from ...tensor import (
    T,
    Tensor,
    array_of,
    count_of,
    dtype_of,
    offset_of,
    rank_of,
    shape_of,
    storage_of,
    strides_of,
)
from ..aliasing import view_of
from ..regions import Patch, Region

_WHOLE = slice(None)
LEADING = [(_WHOLE,) * dim for dim in range(MAX_RANK)]  # an index that passes over so many dimensions


def sliced(x: T, where: tuple[Any, ...]) -> T:
    """The view for a checked NumPy basic index that has an Ellipsis and no negative step."""
    array = array_of(x)
    return view_of(x, array[where], "slice", Patch, array.shape, where)


def select(x: T, dim: int, index: int) -> T:
    """The slice at `index`, without that dimension. A negative index counts from the end."""
    array = x._array if x._storage is None else array_of(x)
    if type(index) is not int:
        index = as_int(index)
    if dim == 0 and type(dim) is int:
        where: tuple[Any, ...] = (index, ...)
    else:
        dim = wrap_dim(dim, array.ndim)
        where = (*LEADING[dim], index, ...)
    try:
        part = array[where]
    except (IndexError, OverflowError):
        if not array.ndim:
            raise DimensionError("a 0-D tensor cannot be indexed") from None
        raise out_of_bounds(index, dim, array.shape[dim]) from None
    return view_of(x, part, "select", Patch, array.shape, where)


def axis_of(x: Tensor, dim: int) -> tuple[int, int]:
    """A dimension counted from the front, and its size."""
    shape = array_of(x).shape
    if not shape:
        raise DimensionError("a 0-D tensor cannot be sliced")
    dim = wrap_dim(dim, len(shape))
    return dim, shape[dim]


def narrow(x: T, dim: int, start: int, length: int) -> T:
    """`length` slices from `start`, which may count from the end. Nothing is clamped."""
    array = array_of(x)
    if not (type(dim) is type(start) is type(length) is int and 0 <= dim < array.ndim):
        dim, start, length = axis_of(x, dim)[0], as_int(start), as_int(length)
    shape = array.shape
    size = shape[dim]
    first = start + size if start < 0 else start
    if first < 0 or length < 0 or first + length > size:
        raise BoundsError(
            "{length} slices from index {index} do not fit dimension {dim} of size {size}",
            length=length,
            index=start,
            dim=dim,
            size=size,
        )
    where = LEADING[dim] + (slice(first, first + length),)
    return view_of(x, array[where], "slice", Patch, shape, where)


def checked_slice(start: Any, stop: Any, step: Any) -> slice:
    """A slice of ints or None, with a positive step."""
    start, stop = None if start is None else as_int(start), None if stop is None else as_int(stop)
    step = None if step is None else as_int(step)
    if step is not None and step < 1:
        raise ArgumentError("a slice's step must be greater than zero, not {step}", step=step)
    return slice(start, stop, step and min(step, 2**40))


def slice_along(x: T, dim: int, start: int | None, stop: int | None, step: int = 1) -> T:
    """Python's `start:stop:step` along one dimension: the ends clamp."""
    return sliced(x, (*LEADING[axis_of(x, dim)[0]], checked_slice(start, stop, step), ...))


def _resolved_shape(shape: Sequence[int], old: Shape) -> Shape:
    given, count = as_shape(shape), math.prod(old)
    resolved = given
    if given.count(-1) == 1 and (known := -math.prod(given)) > 0:
        resolved = tuple([count // known if size == -1 else size for size in given])
    if math.prod(resolved) != count or min(resolved, default=0) < 0:
        raise ShapeError("shape {shape} is invalid for {count} elements", shape=given, count=count)
    if not count or len(resolved) > MAX_RANK:
        check_shape(resolved)
    return resolved


def _plainly_reshaped(array: Array, shape: Sequence[int]) -> Array | None:
    """NumPy's view in a shape, or None if anything is out of the ordinary, so that checks cost nothing."""
    try:
        return array.reshape(shape, copy=False) if array.size and min(shape) >= -1 else None
    except (TypeError, ValueError, OverflowError):
        return None


def view(x: T, shape: Sequence[int]) -> T:
    """The same elements in another shape, where one size may be -1. Fails if that needs a copy."""
    array = array_of(x)
    if (reshaped := _plainly_reshaped(array, shape)) is not None:
        return view_of(x, reshaped, "view", reshape, array.shape)
    shape = _resolved_shape(shape, array.shape)
    try:
        reshaped = array.reshape(shape, copy=False)
    except ValueError:
        raise ShapeError(
            "a tensor of shape {old} and strides {strides} must be made contiguous to view as {shape}",
            old=array.shape,
            strides=strides_of(x),
            shape=shape,
        ) from None
    return view_of(x, reshaped, "view", reshape, array.shape)


def reshape(x: T, shape: Sequence[int]) -> T:
    """A view in another shape if there is one, else a copy."""
    array = array_of(x)
    if (reshaped := _plainly_reshaped(array, shape)) is not None:
        return view_of(x, reshaped, "view", reshape, array.shape)
    shape = _resolved_shape(shape, array.shape)
    try:
        return view_of(x, array.reshape(shape, copy=False), "view", reshape, array.shape)
    except ValueError:
        return view(ops.clone(x), shape)


def flatten(x: T, start: int = 0, end: int = -1) -> T:
    """Dimensions `start` to `end`, inclusive, merged into one."""
    shape = array_of(x).shape
    start, end = wrap_dim(start, len(shape)), wrap_dim(end, len(shape))
    if start > end:
        raise DimensionError(
            "start dimension {dim} comes after end dimension {other_dim}", dim=start, other_dim=end
        )
    return reshape(x, (*shape[:start], math.prod(shape[start : end + 1]), *shape[end + 1 :]))


def unflatten(x: T, dim: int, sizes: Sequence[int]) -> T:
    """One dimension split into several, where one size may be -1."""
    (dim, size), shape = axis_of(x, dim), shape_of(x)
    if not as_shape(sizes):
        raise ArgumentError("expected at least one size")
    return view(x, (*shape[:dim], *_resolved_shape(sizes, (size,)), *shape[dim + 1 :]))


def _unpermute(gradient: Tensor, order: Sequence[int]) -> Tensor:
    return permute(gradient, sorted(range(len(order)), key=order.__getitem__))


def permute(x: T, dims: Sequence[int]) -> T:
    """The dimensions in another order."""
    array, order = array_of(x), as_shape(dims)
    if len(order) != array.ndim:
        raise DimensionError(
            "{given} dimensions were given for a {rank}-D tensor", given=len(dims), rank=array.ndim
        )
    if sorted(order) != list(range(len(order))):
        order = wrap_dims(order, array.ndim)
    return view_of(x, array.transpose(order), "permute", _unpermute, order)


def transpose(x: T, first: int, second: int) -> T:
    """Two dimensions swapped."""
    array = array_of(x)
    try:
        swapped = array.swapaxes(first, second)
    except (TypeError, ValueError, OverflowError):  # NumPy's checks are quicker, and ours then say why
        first, second = wrap_dim(first, array.ndim), wrap_dim(second, array.ndim)
        swapped = array.swapaxes(first, second) if array.ndim else array
    return view_of(x, swapped, "transpose", transpose, first, second)


def t(x: T) -> T:
    """A matrix transposed; a vector or 0-d tensor as it is."""
    if array_of(x).ndim > 2:
        raise ShapeError("expected at most 2 dimensions, but the shape is {shape}", shape=shape_of(x))
    return transpose(x, 0, -1)


def movedim(x: T, source: int | Sequence[int], target: int | Sequence[int]) -> T:
    """Dimensions moved to new positions, the others keeping their order."""
    rank = array_of(x).ndim
    sources, targets = wrap_dims(source, rank), wrap_dims(target, rank)
    if len(sources) != len(targets):
        raise DimensionError(
            "cannot move {given} dimensions to {count} places", given=len(sources), count=len(targets)
        )
    moved = dict(zip(targets, sources))
    others = (dim for dim in range(rank) if dim not in sources)
    return permute(x, [moved[place] if place in moved else next(others) for place in range(rank)])


def squeeze(x: T, dims: Dims = None) -> T:
    """Without those of `dims` that have size 1."""
    array = array_of(x)
    dropped = tuple([dim for dim in wrap_dims(dims, array.ndim) if array.shape[dim] == 1])
    return view_of(x, array.squeeze(dropped), "squeeze", reshape, array.shape)


def unsqueeze(x: T, dim: int) -> T:
    """With a new dimension of size 1."""
    shape = array_of(x).shape
    dim = as_int(dim)
    if not -len(shape) - 1 <= dim <= len(shape):
        raise DimensionError("cannot insert dimension {dim} into a {rank}-D tensor", dim=dim, rank=len(shape))
    dim %= len(shape) + 1
    sizes = (*shape[:dim], 1, *shape[dim:])
    if len(sizes) > MAX_RANK:
        check_shape(sizes)
    return view_of(x, x._array.reshape(sizes), "view", reshape, shape)


@lru_cache(maxsize=1024)
def _expansion(shape: Shape, strides: Shape, given: Shape) -> tuple[Shape, Shape]:
    extra = len(given) - len(shape)
    kept = [old if new == -1 else new for old, new in zip(shape, given[max(extra, 0) :])]
    if extra < 0 or any(old not in (1, new) for old, new in zip(shape, kept)):
        raise ShapeError("shape {old} cannot be expanded to {shape}", old=shape, shape=given)
    target = (*given[:extra], *kept)
    check_shape(target)
    return target, (*[0] * extra, *[0 if size == 1 else step for size, step in zip(shape, strides)])


def expand(x: T, shape: Sequence[int]) -> T:
    """Dimensions of size 1 repeated, and new ones in front, with no copy. -1 keeps a size."""
    array = array_of(x)
    target, strides = _expansion(array.shape, array.strides, as_shape(shape))
    if array.size and array.flags.c_contiguous:
        expanded = np.ndarray(target, array.dtype, array, 0, strides)
    else:
        expanded = np.broadcast_to(array, target)
        expanded.flags.writeable = array.flags.writeable
    return view_of(x, expanded, "expand", lambda gradient: gradient)


def broadcast_tensors(tensors: Sequence[T]) -> list[T]:
    """Each tensor expanded to their common shape."""
    shape = broadcast_shapes(*[array_of(x).shape for x in tensors])
    return [expand(x, shape) for x in tensors]


def _byte_strides(shape: Shape, dtype: DType) -> Shape:
    return tuple([step * dtype.itemsize for step in contiguous_strides(shape)])


def _window_strides(strides: Shape, dim: int, step: int) -> Shape:
    return (*strides[:dim], strides[dim] * step, *strides[dim + 1 :], strides[dim])


def _unfold_gradient(gradient: Tensor, shape: Shape, dim: int, step: int) -> Patch:
    dtype = dtype_of(gradient)
    strides = _window_strides(_byte_strides(shape, dtype), dim, step)
    return Patch(gradient, shape, Region(0, shape_of(gradient), strides, dtype))


def unfold(x: T, dim: int, size: int, step: int) -> T:
    """Windows of `size` along `dim`, `step` apart. Each window lies along a new last dimension."""
    shape = array_of(x).shape
    dim, size, step = wrap_dim(dim, len(shape)), as_int(size), as_int(step)
    length = shape[dim] if shape else 1
    if not 0 <= size <= length or step < 1:
        raise ArgumentError(
            "windows of size {size} and step {step} do not fit dimension {dim} of size {length}",
            size=size,
            step=step,
            dim=dim,
            length=length,
        )
    if not shape:
        return narrow(view(x, (1,)), 0, 0, size)
    sizes = (*shape[:dim], (length - size) // step + 1, *shape[dim + 1 :], size)
    strides = _window_strides(strides_of(x), dim, step)
    windows = window(storage_of(x).buffer, dtype_of(x), offset_of(x), sizes, strides)
    return view_of(x, windows, "unfold", _unfold_gradient, shape, dim, step)


def _diagonal_gradient(gradient: Tensor, shape: Shape, offset: int, first: int, second: int) -> Patch:
    dtype = dtype_of(gradient)
    steps = _byte_strides(shape, dtype)
    corner = abs(offset) * steps[second if offset > 0 else first] if count_of(gradient) else 0
    others = [step for dim, step in enumerate(steps) if dim not in (first, second)]
    strides = (*others, steps[first] + steps[second])
    return Patch(gradient, shape, Region(corner, shape_of(gradient), strides, dtype))


def diagonal(x: T, offset: int = 0, first: int = 0, second: int = 1) -> T:
    """The diagonal of two dimensions, as a new last dimension. A positive offset is above the main one."""
    array, offset = array_of(x), as_int(offset)
    shape = array.shape
    if len(shape) < 2:
        raise ShapeError("expected at least 2 dimensions, but the shape is {shape}", shape=shape)
    first, second = wrap_dims((first, second), len(shape))
    beyond = (*LEADING[second if offset > 0 else first], slice(abs(offset), None))
    along = array[beyond].diagonal(0, first, second)  # NumPy's own offset has to fit a C int
    along.setflags(write=array.flags.writeable)
    return view_of(x, along, "diagonal", _diagonal_gradient, shape, offset, first, second)


def atleast_1d(x: T) -> T:
    """A 0-d tensor as a vector of one element; any other as it is."""
    return x if rank_of(x) else view(x, (1,))


def atleast_2d(x: T) -> T:
    """A 0-d tensor or a vector as a matrix of one row; any other as it is."""
    return x if array_of(x).ndim >= 2 else ops.unsqueeze(ops.atleast_1d(x), 0)


def atleast_3d(x: T) -> T:
    """`at_least_2d`, and then a matrix with a last dimension of size 1."""
    return x if array_of(x).ndim >= 3 else ops.unsqueeze(atleast_2d(x), -1)
