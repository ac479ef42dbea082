"""Ops that give another layout of the same memory.

Those that take a position, and `transpose`, leave their checks to NumPy, which is quicker than a plan.
"""

import math
from collections.abc import Callable, Sequence
from operator import methodcaller
from typing import Any, TypeAlias

import numpy as np

from ... import ops
from ...autograd.graph import Rule
from ...checks import Dims, as_int, as_shape, broadcast_shapes, out_of_bounds, wrap_dim, wrap_dims
from ...errors import ArgumentError, BoundsError, DimensionError, ShapeError
from ...planning import Layout, frozen, layouts, planned
from ...storage import MAX_RANK, Array, Shape, byte_offset, check_shape, contiguous_strides
from ...tensor import T, array_of, layout_of, rank_of, shape_of, storage_of, strides_of
from ..aliasing import view_of
from ..regions import Patch, Region

_WHOLE = slice(None)
LEADING = [(_WHOLE,) * dim for dim in range(MAX_RANK)]  # an index that passes over so many dimensions

_View: TypeAlias = Callable[[Any], Any]


def _viewing(cut: Callable[[Array], Array], name: str, rule: Rule, *saved: Any) -> _View:
    """The plan for a view that NumPy can cut. The first result's layout serves the later ones."""
    layout = None

    def launch(x: T) -> T:
        nonlocal layout
        view = view_of(x, cut(x._array), name, rule, saved)
        view._layout = layout = layout or layout_of(view)
        return view

    return launch


def _restriding(source: Layout, region: Region, name: str, rule: Rule, *saved: Any) -> _View:
    """The plan for a view of any region, whose offset counts from the tensor's first element."""
    offset, shape, strides, dtype = region
    check_shape(shape)
    layout, is_own_buffer = layouts[shape, strides, dtype], source.is_contiguous and source.size

    def launch(x: T) -> T:
        memory, start = x._array, offset
        if not is_own_buffer:
            memory = storage_of(x).buffer
            start = min(start + byte_offset(x._array, memory), memory.nbytes)
        view = view_of(x, np.ndarray(shape, dtype, memory, start, strides), name, rule, saved)
        view._layout = layout
        return view

    return launch


def sliced(x: T, where: tuple[Any, ...]) -> T:
    """The view for a checked NumPy basic index that has an Ellipsis and no negative step."""
    array = array_of(x)
    return view_of(x, array[where], "slice", Patch, (array.shape, where))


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
    return view_of(x, part, "select", Patch, (array.shape, where))


def axis_of(shape: Shape, dim: int) -> tuple[int, int]:
    """A dimension counted from the front, and its size."""
    if not shape:
        raise DimensionError("a 0-D tensor cannot be sliced")
    dim = wrap_dim(dim, len(shape))
    return dim, shape[dim]


def narrow(x: T, dim: int, start: int, length: int) -> T:
    """`length` slices from `start`, which may count from the end. Nothing is clamped."""
    array = array_of(x)
    if not (type(dim) is type(start) is type(length) is int and 0 <= dim < array.ndim):
        dim, start, length = axis_of(array.shape, dim)[0], as_int(start), as_int(length)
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
    return view_of(x, array[where], "slice", Patch, (shape, where))


def checked_slice(start: Any, stop: Any, step: Any) -> slice:
    """A slice of ints or None, with a positive step."""
    start, stop = None if start is None else as_int(start), None if stop is None else as_int(stop)
    step = None if step is None else as_int(step)
    if step is not None and step < 1:
        raise ArgumentError("a slice's step must be greater than zero, not {step}", step=step)
    return slice(start, stop, step and min(step, 2**40))


def slice_along(x: T, dim: int, start: int | None, stop: int | None, step: int = 1) -> T:
    """Python's `start:stop:step` along one dimension: the ends clamp."""
    return sliced(x, (*LEADING[axis_of(array_of(x).shape, dim)[0]], checked_slice(start, stop, step), ...))


def _resolved_shape(given: Shape, count: int) -> Shape:
    resolved = given
    if given.count(-1) == 1 and (known := -math.prod(given)) > 0:
        resolved = tuple([count // known if size == -1 else size for size in given])
    if math.prod(resolved) != count or min(resolved, default=0) < 0:
        raise ShapeError("shape {shape} is invalid for {count} elements", shape=given, count=count)
    if not count or len(resolved) > MAX_RANK:
        check_shape(resolved)
    return resolved


def _reshaping(x: Layout, given: Shape, may_copy: bool = True, name: str = "view") -> _View:
    shape = _resolved_shape(given, x.size)
    if x.is_contiguous:
        return _viewing(methodcaller("reshape", shape), name, reshape, x.shape)
    in_place: _View | None = _viewing(methodcaller("reshape", shape, copy=False), name, reshape, x.shape)

    def launch(tensor: T) -> T:
        nonlocal in_place
        try:
            if in_place is not None:
                return in_place(tensor)
        except ValueError:
            in_place = None
        if may_copy:
            return view(ops.clone(tensor), shape)
        raise ShapeError(
            "a tensor of shape {old} and strides {strides} must be made contiguous to view as {shape}",
            old=x.shape,
            strides=strides_of(tensor),
            shape=shape,
        )

    return launch


_reshapes = planned(_reshaping)


def view(x: T, shape: Sequence[int]) -> T:
    """The same elements in another shape, where one size may be -1. Fails if that needs a copy."""
    return _reshapes[layout_of(x), as_shape(shape), False](x)


def reshape(x: T, shape: Sequence[int]) -> T:
    """A view in another shape if there is one, else a copy."""
    return _reshapes[layout_of(x), as_shape(shape)](x)


@planned
def _flattening(x: Layout, start: int, end: int) -> _View:
    start, end = wrap_dim(start, x.ndim), wrap_dim(end, x.ndim)
    if start > end:
        raise DimensionError(
            "start dimension {dim} comes after end dimension {other_dim}", dim=start, other_dim=end
        )
    return _reshaping(x, (*x.shape[:start], math.prod(x.shape[start : end + 1]), *x.shape[end + 1 :]))


def flatten(x: T, start: int = 0, end: int = -1) -> T:
    """Dimensions `start` to `end`, inclusive, merged into one."""
    return _flattening[layout_of(x), start, end](x)


@planned
def _unflattening(x: Layout, dim: int, sizes: Shape) -> _View:
    dim, size = axis_of(x.shape, dim)
    if not sizes:
        raise ArgumentError("expected at least one size")
    return _reshaping(x, (*x.shape[:dim], *_resolved_shape(sizes, size), *x.shape[dim + 1 :]))


def unflatten(x: T, dim: int, sizes: Sequence[int]) -> T:
    """One dimension split into several, where one size may be -1."""
    return _unflattening[layout_of(x), dim, as_shape(sizes)](x)


@planned
def _permuting(x: Layout, dims: Shape) -> _View:
    if len(dims) != x.ndim:
        raise DimensionError(
            "{given} dimensions were given for a {rank}-D tensor", given=len(dims), rank=x.ndim
        )
    order = wrap_dims(dims, x.ndim)
    inverse = sorted(range(x.ndim), key=order.__getitem__)
    return _viewing(methodcaller("transpose", order), "permute", permute, inverse)


def permute(x: T, dims: Sequence[int]) -> T:
    """The dimensions in another order."""
    return _permuting[layout_of(x), as_shape(dims)](x)


def transpose(x: T, first: int, second: int) -> T:
    """Two dimensions swapped."""
    array = array_of(x)
    try:
        swapped = array.swapaxes(first, second)
    except (TypeError, ValueError, OverflowError):  # NumPy's checks are quicker, and ours then say why
        first, second = wrap_dim(first, array.ndim), wrap_dim(second, array.ndim)
        swapped = array.swapaxes(first, second) if array.ndim else array
    return view_of(x, swapped, "transpose", transpose, (first, second))


def t(x: T) -> T:
    """A matrix transposed; a vector or 0-d tensor as it is."""
    array = array_of(x)
    if array.ndim > 2:
        raise ShapeError("expected at most 2 dimensions, but the shape is {shape}", shape=shape_of(x))
    return view_of(x, array.T, "transpose", t)


@planned
def _moving(x: Layout, source: Dims, target: Dims) -> _View:
    sources, targets = wrap_dims(source, x.ndim), wrap_dims(target, x.ndim)
    if len(sources) != len(targets):
        raise DimensionError(
            "cannot move {given} dimensions to {count} places", given=len(sources), count=len(targets)
        )
    moved = dict(zip(targets, sources))
    others = (dim for dim in range(x.ndim) if dim not in sources)
    return _permuting[x, tuple([moved[place] if place in moved else next(others) for place in range(x.ndim)])]


def movedim(x: T, source: int | Sequence[int], target: int | Sequence[int]) -> T:
    """Dimensions moved to new positions, the others keeping their order."""
    return _moving[layout_of(x), frozen(source), frozen(target)](x)


@planned
def _squeezing(x: Layout, dims: Dims) -> _View:
    dropped = tuple([dim for dim in wrap_dims(dims, x.ndim) if x.shape[dim] == 1])
    return _viewing(methodcaller("squeeze", dropped), "squeeze", reshape, x.shape)


def squeeze(x: T, dims: Dims = None) -> T:
    """Without those of `dims` that have size 1."""
    return _squeezing[layout_of(x), frozen(dims)](x)


def new_dim(dim: int, rank: int) -> int:
    """The place of a dimension to be inserted, counted from the front."""
    dim = as_int(dim)
    if not -rank - 1 <= dim <= rank:
        raise DimensionError("cannot insert dimension {dim} into a {rank}-D tensor", dim=dim, rank=rank)
    return dim % (rank + 1)


@planned
def _unsqueezing(x: Layout, dim: int) -> _View:
    dim = new_dim(dim, x.ndim)
    return _reshaping(x, (*x.shape[:dim], 1, *x.shape[dim:]))


def unsqueeze(x: T, dim: int) -> T:
    """With a new dimension of size 1."""
    return _unsqueezing[layout_of(x), dim](x)


@planned
def _expanding(x: Layout, given: Shape) -> _View:
    extra = len(given) - x.ndim
    kept = [old if new == -1 else new for old, new in zip(x.shape, given[max(extra, 0) :])]
    if extra < 0 or any(old not in (1, new) for old, new in zip(x.shape, kept)):
        raise ShapeError("shape {old} cannot be expanded to {shape}", old=x.shape, shape=given)
    strides = (*[0] * extra, *[0 if size == 1 else step for size, step in zip(x.shape, x.strides)])
    return _restriding(x, Region(0, (*given[:extra], *kept), strides, x.dtype), "expand", lambda g: g)


def expand(x: T, shape: Sequence[int]) -> T:
    """Dimensions of size 1 repeated, and new ones in front, with no copy. -1 keeps a size."""
    return _expanding[layout_of(x), as_shape(shape)](x)


def broadcast_tensors(tensors: Sequence[T]) -> list[T]:
    """Each tensor expanded to their common shape."""
    shape = broadcast_shapes(*[array_of(x).shape for x in tensors])
    return [_expanding[layout_of(x), shape](x) for x in tensors]


@planned
def _unfolding(x: Layout, dim: int, size: int, step: int) -> _View:
    dim, size, step = wrap_dim(dim, x.ndim), as_int(size), as_int(step)
    length = x.shape[dim] if x.ndim else 1
    if not 0 <= size <= length or step < 1:
        raise ArgumentError(
            "windows of size {size} and step {step} do not fit dimension {dim} of size {length}",
            size=size,
            step=step,
            dim=dim,
            length=length,
        )
    if not x.ndim:
        return lambda tensor: narrow(view(tensor, (1,)), 0, 0, size)
    shape = (*x.shape[:dim], (length - size) // step + 1, *x.shape[dim + 1 :], size)
    if step * max(x.strides[dim], x.size * x.dtype.itemsize) >= 2**62:
        raise BoundsError("the step {step} is out of range", step=step)

    def windows(strides: Shape) -> Region:
        return Region(
            0, shape, (*strides[:dim], strides[dim] * step, *strides[dim + 1 :], strides[dim]), x.dtype
        )

    return _restriding(
        x,
        windows(x.strides),
        "unfold",
        Patch,
        x.shape,
        windows(contiguous_strides(x.shape, x.dtype.itemsize)),
    )


def unfold(x: T, dim: int, size: int, step: int) -> T:
    """Windows of `size` along `dim`, `step` apart. Each window lies along a new last dimension."""
    return _unfolding[layout_of(x), dim, size, step](x)


def diagonal_of(x: Layout, offset: int, first: int, second: int, strides: Shape | None = None) -> Region:
    """Where a diagonal lies in a layout, or in its shape with other strides."""
    if x.ndim < 2:
        raise ShapeError("expected at least 2 dimensions, but the shape is {shape}", shape=x.shape)
    (first, second), offset, steps = wrap_dims((first, second), x.ndim), as_int(offset), strides or x.strides
    length = max(min(x.shape[first] + min(offset, 0), x.shape[second] - max(offset, 0)), 0)
    others = [dim for dim in range(x.ndim) if dim not in (first, second)]
    return Region(
        abs(offset) * steps[second if offset > 0 else first] if length and x.size else 0,
        (*[x.shape[dim] for dim in others], length),
        (*[steps[dim] for dim in others], steps[first] + steps[second]),
        x.dtype,
    )


@planned
def _diagonals(x: Layout, offset: int, first: int, second: int) -> _View:
    packed = diagonal_of(x, offset, first, second, contiguous_strides(x.shape, x.dtype.itemsize))
    return _restriding(x, diagonal_of(x, offset, first, second), "diagonal", Patch, x.shape, packed)


def diagonal(x: T, offset: int = 0, first: int = 0, second: int = 1) -> T:
    """The diagonal of two dimensions, as a new last dimension. A positive offset is above the main one."""
    return _diagonals[layout_of(x), offset, first, second](x)


def atleast_1d(x: T) -> T:
    """A 0-d tensor as a vector of one element; any other as it is."""
    return x if rank_of(x) else view(x, (1,))


def atleast_2d(x: T) -> T:
    """A 0-d tensor or a vector as a matrix of one row; any other as it is."""
    return x if array_of(x).ndim >= 2 else unsqueeze(atleast_1d(x), 0)


def atleast_3d(x: T) -> T:
    """`atleast_2d`, and then a matrix with a last dimension of size 1."""
    return x if array_of(x).ndim >= 3 else ops.unsqueeze(atleast_2d(x), -1)
