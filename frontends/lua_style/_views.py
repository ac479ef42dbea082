"""Other layouts of a tensor's own memory."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

from ...core import ops
from ...core.errors import ArgumentError, ShapeError
from ...core.planning import Layout, planned
from ...core.storage import Shape, contiguous_strides
from ...core.tensor import dtype_of, layout_of, shape_of
from ._base import Tensor, axis, blank, check_rank, place, shape_for, sizes_of, span_of
from ._forms import overloaded, plain, with_result
from ._kinds import AnyTensor, Size
from ._layout import repoint
from ._types import ALL

__all__ = ["chunk", "expand", "expandAs", "permute", "split", "squeeze", "view", "viewAs"]


def _check_positive(name: str, number: int) -> None:
    if number < 1:
        raise ArgumentError("{name} must be at least 1, not {number}", name=name, number=number)


@plain(ALL)
def narrow(x: Tensor, dim: int, index: int, size: int) -> Tensor:
    """View `size` slices along `dim`, starting at `index`."""
    dim = axis(x, dim)
    _check_positive("size", size)
    return ops.narrow(x, dim, place(index, x._array.shape[dim], dim), size)


@plain(ALL)
def sub(x: Tensor, *bounds: Size) -> Tensor:
    """View a block: a first and a last index for each leading dimension. -1 is the last index."""
    if len(bounds) % 2 or not bounds:
        raise ArgumentError("expected a first and a last index for each dimension")
    axis(x, len(bounds) // 2)
    shape, where = x._array.shape, ()
    for dim in range(len(bounds) // 2):
        where += (span_of(bounds[2 * dim : 2 * dim + 2], shape[dim], dim),)
    return ops.sliced(x, (*where, ...))


@plain(ALL)
def select(x: Tensor, dim: int, index: int) -> Any:
    """View the slice at `index` along `dim`, without that dimension. A vector gives a number."""
    shape = sizes_of(x)
    dim = 0 if len(shape) == 1 and dim > 1 else axis(x, dim)  # Torch7's own tests rely on this
    part = ops.select(x, dim, place(index, shape[dim], dim))
    return ops.item(part) if len(shape) == 1 else part


@plain(ALL)
def transpose(x: Tensor, dim1: int, dim2: int) -> Tensor:
    """View with two dimensions swapped."""
    return ops.transpose(x, axis(x, dim1), axis(x, dim2))


@plain(ALL)
def t(x: Tensor) -> Tensor:
    """View a matrix transposed."""
    check_rank(x, 2)
    return ops.t(x)


@plain(ALL)
def permute(x: Tensor, *dims: Size) -> Tensor:
    """View with the dimensions in the order given."""
    order = _permutation[len(sizes_of(x)), dims]
    return x if order is None else ops.permute(x, order)


@planned
def _permutation(rank: int, dims: Shape) -> Shape | None:
    """The core's numbers for the dimensions, or None if they stay as they are."""
    order = tuple([dim - 1 for dim in dims])
    if sorted(order) != [*range(rank)]:
        raise ArgumentError("invalid permutation {dims} of {rank} dimensions", dims=list(dims), rank=rank)
    return None if order == (*range(rank),) else order


@plain(ALL)
def unfold(x: Tensor, dim: int, size: int, step: int) -> Tensor:
    """View windows of `size` along `dim`, `step` apart. Each lies along a new last dimension."""
    _check_positive("size", size)
    _check_positive("step", step)
    return ops.unfold(x, axis(x, dim), size, step)


def _viewed(x: Tensor, sizes: Sequence[Any]) -> Tensor:
    array = x._array
    if not array.flags.c_contiguous:
        raise ShapeError("expecting a contiguous tensor")
    if not array.size and shape_for(sizes) == array.shape:
        return blank(array.dtype)
    if not sizes:
        raise ShapeError("a tensor of size {shape} cannot be viewed with no dimension", shape=array.shape)
    viewed = ops.view(x, sizes)
    shape = viewed._array.shape
    if 1 not in shape or (shape != array.shape and array.size):
        return viewed
    # NumPy has kept the stride of a dimension of size 1, which may be any. Torch7 works each out afresh.
    return ops.as_strided(viewed, shape_for(shape), contiguous_strides(shape_for(shape)))


@with_result(ALL, repoint)
def view(x: Tensor, *sizes: Size) -> Tensor:
    """View a contiguous tensor in other sizes, one of which may be -1."""
    return _viewed(x, sizes)


@with_result(ALL, repoint)
def viewAs(x: Tensor, template: AnyTensor) -> Tensor:
    """View a contiguous tensor in another's sizes."""
    return _viewed(x, sizes_of(template))


@planned
def _has_expansion(x: Layout, sizes: Shape) -> bool:
    """Check that `x` can be repeated to these sizes, and say whether it has any dimension."""
    own = x.shape if x.size else ()
    if len(sizes) != len(own):
        raise ShapeError(
            "expected {rank} sizes, one for each dimension, got {given}", rank=len(own), given=list(sizes)
        )
    if any(new < 1 or old not in (1, new) for old, new in zip(own, sizes)):
        raise ShapeError(
            "only a dimension of size 1 expands, so {own} cannot become {sizes}", own=own, sizes=tuple(sizes)
        )
    return bool(own)


def _expanded(x: Tensor, sizes: Any) -> Tensor:
    return ops.expand(x, sizes) if _has_expansion[layout_of(x), sizes] else blank(dtype_of(x))


@with_result(ALL, repoint)
def expand(x: Tensor, *sizes: Size) -> Tensor:
    """View with dimensions of size 1 repeated, by a stride of 0."""
    return _expanded(x, sizes)


@with_result(ALL, repoint)
def expandAs(x: Tensor, template: AnyTensor) -> Tensor:
    """View with dimensions of size 1 repeated, to another tensor's sizes."""
    return _expanded(x, sizes_of(template))


@with_result()
def squeeze(x: Tensor, dim: int | None = None, res: Tensor | None = None) -> Any:
    """View without the dimensions of size 1, or without `dim` if its size is 1.

    When no dimension would be left, the result is the element itself.
    """
    if dim or x._array.size:
        squeezed = ops.squeeze(x, None if dim is None else axis(x, dim))
    else:
        squeezed = blank(dtype_of(x))
    if squeezed._array.ndim:
        return squeezed if res is None else repoint(res, squeezed)
    return ops.item(repoint(res, ops.atleast_1d(squeezed)))


def _pieces(x: Tensor, size: int, dim: int, res: list[Any] | None) -> list[Tensor]:
    pieces = [] if res is None else res
    pieces[:] = ops.split(x, size, dim)
    return pieces


@overload
def split(x: Tensor, size: int, dim: int = 1) -> list[Tensor]: ...
@overload
def split(res: list[Any], x: Tensor, size: int, dim: int = 1) -> list[Tensor]: ...
@overloaded(ALL)
def split(x: Tensor, size: int, dim: int = 1, res: list[Any] | None = None) -> list[Tensor]:
    """A list of views along `dim`, each of `size` slices but perhaps the last. `res` is a list to reuse."""
    _check_positive("size", size)
    return _pieces(x, size, axis(x, dim), res)


@overload
def chunk(x: Tensor, count: int, dim: int = 1) -> list[Tensor]: ...
@overload
def chunk(res: list[Any], x: Tensor, count: int, dim: int = 1) -> list[Tensor]: ...
@overloaded(ALL)
def chunk(x: Tensor, count: int, dim: int = 1, res: list[Any] | None = None) -> list[Tensor]:
    """A list of at most `count` views along `dim`, all of one size but perhaps the last."""
    _check_positive("count", count)
    dim = axis(x, dim)
    return _pieces(x, -(-shape_of(x)[dim] // count), dim, res)


class Methods:
    __slots__ = ()

    narrow = narrow
    sub = sub
    select = select
    transpose = transpose
    t = t
    permute = permute
    unfold = unfold
    view = view
    viewAs = viewAs
    expand = expand
    expandAs = expandAs
    squeeze = squeeze
    split = split
    chunk = chunk
