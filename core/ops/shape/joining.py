"""Ops that join tensors into a new one."""

import functools
import itertools
from collections.abc import Callable, Sequence
from typing import Any, TypeAlias

from ... import dtypes
from ...autograd.graph import record
from ...checks import wrap_dim
from ...errors import ArgumentError, ShapeError
from ...planning import Layout, planned, result_layout
from ...storage import Shape
from ...tensor import T, layout_of, result_like
from .placing import Index, writer
from .views import LEADING, new_dim, sliced

_MOST_PLANNED = 32  # a longer list is planned anew each time, as a growing one would fill the memory

_Places: TypeAlias = tuple[Shape, Sequence[Index | None]]
"""The result's shape, and where each tensor goes in it, if anywhere."""


def _planning(arrange: Callable[..., _Places], name: str, dim: int, *parts: Layout) -> Callable[..., Any]:
    if not parts:
        raise ArgumentError("expected at least one tensor")
    shape, places = arrange([part.shape for part in parts], dim)
    layout = result_layout(shape, functools.reduce(dtypes.promote, {part.dtype: 0 for part in parts}))
    new = layout.zeros if arrange is _AS_BLOCKS else layout.new
    write = writer(layout, *parts)

    def launch(tensors: Sequence[T]) -> T:
        joined, edges = new(), []
        for x, where in zip(tensors, places):
            if where is not None:
                write(joined, where, x._array)
                if x._node is not None:
                    edges.append((x, sliced, where))
        result = result_like(tensors[0], joined, layout)
        return record(result, name, *edges) if edges else result

    return launch


_plans = planned(_planning)


def _joined(arrange: Callable[..., _Places], name: str, tensors: Sequence[T], dim: int = 0) -> T:
    key = (arrange, name, dim, *map(layout_of, tensors))
    return (_plans[key] if len(tensors) <= _MOST_PLANNED else _planning(*key))(tensors)


def _end_to_end(shapes: Sequence[Shape], dim: int) -> _Places:
    model = next((shape for shape in shapes if shape != (0,)), (0,))
    dim = 0 if model == (0,) else wrap_dim(dim, len(model))
    before, after, end, places = model[:dim], model[dim + 1 :], 0, []
    for shape in shapes:
        if shape == (0,) != model:
            places.append(None)
            continue
        if not shape or len(shape) != len(model) or shape[:dim] != before or shape[dim + 1 :] != after:
            raise ShapeError(
                "shapes {shape} and {other} cannot be joined along dimension {dim}",
                shape=model,
                other=shape,
                dim=dim,
            )
        places.append((*LEADING[dim], slice(end, end := end + shape[dim])))
    return (*before, end, *after), places


def cat(tensors: Sequence[T], dim: int = 0) -> T:
    """Tensors joined along a dimension. As in PyTorch, any of shape [0] is passed over."""
    return _joined(_end_to_end, "cat", tensors, dim)


def _stacked(shapes: Sequence[Shape], dim: int) -> _Places:
    model = shapes[0]
    for shape in shapes:
        if shape != model:
            raise ShapeError("shapes {shape} and {other} cannot be stacked", shape=model, other=shape)
    dim = new_dim(dim, len(model))
    leading = (slice(None),) * dim
    return (*model[:dim], len(shapes), *model[dim:]), [(*leading, i, ...) for i in range(len(shapes))]


def stack(tensors: Sequence[T], dim: int = 0) -> T:
    """Tensors of one shape joined along a new dimension."""
    return _joined(_stacked, "stack", tensors, dim)


def _at_least(
    *inserted: Sequence[int], arrange: Callable[..., _Places] = _end_to_end
) -> Callable[..., _Places]:
    """An arrangement in which a tensor of rank r first gains dimensions of size 1 at `inserted[r]`."""

    def arranged(shapes: Sequence[Shape], dim: int) -> _Places:
        gains = [inserted[len(shape)] if len(shape) < len(inserted) else () for shape in shapes]
        grown = [list(shape) for shape in shapes]
        for sizes, gained in zip(grown, gains):
            for place in gained:
                sizes.insert(place, 1)
        shape, places = arrange([tuple(sizes) for sizes in grown], dim)
        return shape, [where and _without(where, gained) for where, gained in zip(places, gains)]

    return arranged


def _without(where: Index, dims: Sequence[int]) -> Index:
    """An index that drops some dimensions in which it picks one slice."""
    items = [*where, *LEADING[max(dims, default=0) + 1][len(where) :]]
    return (*[(item.start or 0) if dim in dims else item for dim, item in enumerate(items)], ...)


def _on_diagonal(shapes: Sequence[Shape], dim: int) -> _Places:
    for shape in shapes:
        if len(shape) != 2:
            raise ShapeError("expected 2 dimension(s), but the shape is {shape}", shape=shape)
    tops, lefts = ([*itertools.accumulate(sizes, initial=0)] for sizes in zip(*shapes))
    return (tops[-1], lefts[-1]), [*zip(map(slice, tops, tops[1:]), map(slice, lefts, lefts[1:]))]


_AS_VECTORS, _AS_ROWS, _AS_COLUMNS = _at_least((0,)), _at_least((0, 1), (0,)), _at_least((0, 1), (1,))
_AS_VOLUMES, _AS_BLOCKS = _at_least((0, 1, 2), (0, 2), (2,)), _at_least((0, 1), (0,), arrange=_on_diagonal)


def hstack(tensors: Sequence[T]) -> T:
    """Tensors side by side: joined along dimension 1, or end to end if they are vectors."""
    return _joined(_AS_VECTORS, "cat", tensors, 1 if tensors and layout_of(tensors[0]).ndim > 1 else 0)


def vstack(tensors: Sequence[T]) -> T:
    """Tensors one above another. A vector is a row."""
    return _joined(_AS_ROWS, "cat", tensors, 0)


def dstack(tensors: Sequence[T]) -> T:
    """Tensors joined along dimension 2."""
    return _joined(_AS_VOLUMES, "cat", tensors, 2)


def column_stack(tensors: Sequence[T]) -> T:
    """Tensors side by side. A vector is a column."""
    return _joined(_AS_COLUMNS, "cat", tensors, 1)


def block_diag(tensors: Sequence[T]) -> T:
    """One or more matrices along the diagonal of a larger one. A vector is a row."""
    return _joined(_AS_BLOCKS, "block_diag", tensors)
