"""Other layouts of a tensor's own memory."""

from typing import Any

from ...core import ops
from ...core.errors import ArgumentError, ShapeError
from ...core.storage import contiguous_strides
from ...core.tensor import count_of, dtype_of, is_contiguous, shape_of, strides_of
from ._base import Tensor, axis, blank, check_rank, place, shape_for, sizes_of
from ._forms import forms
from ._kinds import AnyTensor, Sizes
from ._layout import repoint
from ._types import ALL


def _check_positive(**numbers: int) -> None:
    for name, number in numbers.items():
        if number < 1:
            raise ArgumentError("{name} must be at least 1, not {number}", name=name, number=number)


def between(x: Tensor, dim: int, first: int, last: int) -> Tensor:
    """The slices from `first` to `last` of the core's dimension `dim`. Either may count from the end."""
    start, end = (place(each, shape_of(x)[dim], dim, from_end=True) for each in (first, last))
    if end < start:
        raise ArgumentError("the range from {first} to {last} ends before it starts", first=first, last=last)
    return ops.narrow(x, dim, start, end - start + 1)


def slice_at(x: Tensor, dim: int, position: int) -> Any:
    """The slice at a checked position, both as the core counts: a number if `x` is a vector."""
    part = ops.select(x, dim, position)
    return part if shape_of(part) else ops.item(part)


@forms(types=ALL)
def narrow(x: Tensor, dim: int, index: int, size: int) -> Tensor:
    """View `size` slices along `dim`, starting at `index`."""
    dim = axis(x, dim)
    _check_positive(size=size)
    return ops.narrow(x, dim, place(index, shape_of(x)[dim], dim), size)


@forms(types=ALL)
def sub(x: Tensor, bounds: Sizes) -> Tensor:
    """View a block: a first and a last index for each leading dimension. -1 is the last index."""
    if len(bounds) % 2 or not bounds:
        raise ArgumentError("expected a first and a last index for each dimension")
    for dim, (first, last) in enumerate(zip(bounds[::2], bounds[1::2]), 1):
        x = between(x, axis(x, dim), first, last)
    return x


@forms(types=ALL)
def select(x: Tensor, dim: int, index: int) -> Any:
    """View the slice at `index` along `dim`, without that dimension. A vector gives a number."""
    dim = 0 if len(sizes_of(x)) == 1 and dim > 1 else axis(x, dim)  # Torch7's own tests rely on this
    return slice_at(x, dim, place(index, shape_of(x)[dim], dim))


@forms(types=ALL)
def transpose(x: Tensor, dim1: int, dim2: int) -> Tensor:
    """View with two dimensions swapped."""
    return ops.transpose(x, axis(x, dim1), axis(x, dim2))


@forms(types=ALL)
def t(x: Tensor) -> Tensor:
    """View a matrix transposed."""
    check_rank(x, 2)
    return ops.t(x)


@forms(types=ALL)
def permute(x: Tensor, dims: Sizes) -> Tensor:
    """View with the dimensions in the order given."""
    order = list(range(1, len(sizes_of(x)) + 1))
    if sorted(dims) != order:
        raise ArgumentError("invalid permutation {dims} of {rank} dimensions", dims=dims, rank=len(order))
    return x if dims == order else ops.permute(x, [dim - 1 for dim in dims])


@forms(types=ALL)
def unfold(x: Tensor, dim: int, size: int, step: int) -> Tensor:
    """View windows of `size` along `dim`, `step` apart. Each lies along a new last dimension."""
    _check_positive(size=size, step=step)
    return ops.unfold(x, axis(x, dim), size, step)


def _viewed(x: Tensor, sizes: list[int]) -> Tensor:
    if not is_contiguous(x):
        raise ShapeError("expecting a contiguous tensor")
    if not count_of(x) and shape_for(sizes) == shape_of(x):
        return blank(dtype_of(x))
    if not sizes:
        raise ShapeError("a tensor of size {shape} cannot be viewed with no dimension", shape=shape_of(x))
    viewed = ops.view(x, sizes)
    shape = shape_for(shape_of(viewed))
    # A dimension of size 1 may have had any stride, and Torch7 works each out afresh.
    return ops.as_strided(x, shape, contiguous_strides(shape)) if 1 in shape else viewed


@forms("[res] x sizes", types=ALL)
def view(x: Tensor, sizes: Sizes, res: Tensor | None = None) -> Tensor:
    """View a contiguous tensor in other sizes, one of which may be -1."""
    return repoint(res, _viewed(x, sizes))


@forms("[res] x template", types=ALL)
def viewAs(x: Tensor, template: AnyTensor, res: Tensor | None = None) -> Tensor:
    """View a contiguous tensor in another's sizes."""
    return repoint(res, _viewed(x, list(sizes_of(template))))


def _expanded(x: Tensor, sizes: list[int]) -> Tensor:
    own = sizes_of(x)
    if len(sizes) != len(own):
        raise ShapeError(
            "expected {rank} sizes, one for each dimension, got {given}", rank=len(own), given=sizes
        )
    if any(new < 1 or old not in (1, new) for old, new in zip(own, sizes)):
        raise ShapeError(
            "only a dimension of size 1 expands, so {own} cannot become {sizes}", own=own, sizes=tuple(sizes)
        )
    strides = [0 if size == 1 else stride for size, stride in zip(own, strides_of(x))]
    return ops.as_strided(x, sizes, strides) if own else blank(dtype_of(x))


@forms("[res] x sizes", types=ALL)
def expand(x: Tensor, sizes: Sizes, res: Tensor | None = None) -> Tensor:
    """View with dimensions of size 1 repeated, by a stride of 0."""
    return repoint(res, _expanded(x, sizes))


@forms("[res] x template", types=ALL)
def expandAs(x: Tensor, template: AnyTensor, res: Tensor | None = None) -> Tensor:
    """View with dimensions of size 1 repeated, to another tensor's sizes."""
    return repoint(res, _expanded(x, list(sizes_of(template))))


@forms("[res] x [dim]")
def squeeze(x: Tensor, dim: int | None = None, res: Tensor | None = None) -> Any:
    """View without the dimensions of size 1, or without `dim` if its size is 1.

    When no dimension would be left, the result is the element itself.
    """
    squeezed = (
        ops.squeeze(x, None if dim is None else axis(x, dim)) if count_of(x) or dim else blank(dtype_of(x))
    )
    result = repoint(res, ops.atleast_1d(squeezed))
    return result if shape_of(squeezed) else ops.item(result)


def _pieces(x: Tensor, size: int, dim: int, res: list[Any] | None) -> list[Tensor]:
    pieces = [] if res is None else res
    pieces[:] = ops.split(x, size, dim)
    return pieces


@forms("[res] x size [dim]", types=ALL)
def split(x: Tensor, size: int, dim: int = 1, res: list[Any] | None = None) -> list[Tensor]:
    """A list of views along `dim`, each of `size` slices but perhaps the last. `res` is a list to reuse."""
    _check_positive(size=size)
    return _pieces(x, size, axis(x, dim), res)


@forms("[res] x count [dim]", types=ALL)
def chunk(x: Tensor, count: int, dim: int = 1, res: list[Any] | None = None) -> list[Tensor]:
    """A list of at most `count` views along `dim`, all of one size but perhaps the last."""
    _check_positive(count=count)
    dim = axis(x, dim)
    return _pieces(x, -(-shape_of(x)[dim] // count), dim, res)
