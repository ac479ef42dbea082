"""Other layouts of a tensor's own memory."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from ...core import ops
from ...core.errors import ShapeError
from ...core.tensor import rank_of, shape_of
from .forms import copying, named, restriding
from .types import Gathered, Ints, ScalarType, Tensor


def view(input: Tensor, *size: Gathered) -> Tensor:
    """The same elements in another shape, where one size may be -1. Fails if that needs a copy."""
    return ops.view(input, size)


def view_dtype(input: Tensor, dtype: ScalarType) -> Tensor:
    """The same bytes read as another dtype, outside the graph."""
    return ops.view_dtype(input, dtype)


def view_as(input: Tensor, other: Tensor) -> Tensor:
    """`view` with another tensor's shape."""
    return ops.view(input, shape_of(other))


def reshape(input: Tensor, *shape: Gathered) -> Tensor:
    """A view in another shape if there is one, else a copy."""
    return ops.reshape(input, shape)


def reshape_as(input: Tensor, other: Tensor) -> Tensor:
    """`reshape` to another tensor's shape."""
    return ops.reshape(input, shape_of(other))


def flatten(input: Tensor, start_dim: int = 0, end_dim: int = -1) -> Tensor:
    """A run of dimensions, both ends included, merged into one."""
    return ops.flatten(input, start_dim, end_dim)


def unflatten(input: Tensor, dim: int, sizes: Sequence[int]) -> Tensor:
    """One dimension split into several, where one size may be -1."""
    return ops.unflatten(input, dim, sizes)


def ravel(input: Tensor) -> Tensor:
    """All the elements as a contiguous vector."""
    return ops.flatten(ops.contiguous(input))


def expand(input: Tensor, *size: Gathered) -> Tensor:
    """Dimensions of size 1 repeated, and new ones in front, with no copy. -1 keeps a size."""
    return ops.expand(input, size)


broadcast_to = expand


def expand_as(input: Tensor, other: Tensor) -> Tensor:
    """`expand` to another tensor's shape."""
    return ops.expand(input, shape_of(other))


def broadcast_tensors(tensors: Sequence[Tensor]) -> list[Tensor]:
    """Each tensor expanded to their common shape."""
    return ops.broadcast_tensors(tensors)


def permute(input: Tensor, *dims: Gathered) -> Tensor:
    """The dimensions in another order."""
    return ops.permute(input, dims)


def transpose(input: Tensor, dim0: int, dim1: int) -> Tensor:
    """Two dimensions swapped."""
    return ops.transpose(input, dim0, dim1)


swapdims = transpose


def swapaxes(input: Tensor, axis0: int, axis1: int) -> Tensor:
    """Two dimensions swapped."""
    return ops.transpose(input, axis0, axis1)


def t(input: Tensor) -> Tensor:
    """A matrix transposed; a vector or 0-d tensor as it is."""
    return ops.t(input)


def mT(input: Tensor) -> Tensor:
    """Each matrix of a batch transposed."""
    if rank_of(input) == 1:
        raise ShapeError("expected a matrix or a batch of them, but got a vector")
    return ops.transpose(input, -2 if rank_of(input) else 0, -1)


def adjoint(input: Tensor) -> Tensor:
    """Each matrix of a batch transposed and conjugated."""
    return ops.conj(mT(input))


mH = adjoint


def matrix_H(input: Tensor) -> Tensor:
    """A matrix transposed and conjugated: PyTorch's `x.H`."""
    if rank_of(input) not in (0, 2):
        raise ShapeError("expected a matrix, but the shape is {shape}", shape=shape_of(input))
    return adjoint(input)


def numpy_T(input: Tensor) -> Tensor:
    """The dimensions in reverse order: PyTorch's `x.T`."""
    return ops.permute(input, range(rank_of(input))[::-1])


def alias(input: Tensor) -> Tensor:
    """A view of the whole tensor."""
    return ops.alias(input, input._dialect)


def movedim(input: Tensor, source: Ints, destination: Ints) -> Tensor:
    """Dimensions moved to new positions, the others keeping their order."""
    return ops.movedim(input, source, destination)


moveaxis = movedim


def squeeze(input: Tensor, dim: Ints | None = None) -> Tensor:
    """Without the dimensions of size 1, or without those of `dim` that have size 1."""
    return ops.squeeze(input, dim)


def unsqueeze(input: Tensor, dim: int) -> Tensor:
    """With a new dimension of size 1."""
    return ops.unsqueeze(input, dim)


def select(input: Tensor, dim: int, index: int) -> Tensor:
    """The slice at `index`, without that dimension."""
    return ops.select(input, dim, index)


def narrow(input: Tensor, dim: int, start: int, length: int) -> Tensor:
    """`length` slices from `start`."""
    return ops.narrow(input, dim, start, length)


def slice(
    input: Tensor, dim: int = 0, start: int | None = None, end: int | None = None, step: int = 1
) -> Tensor:
    """Every `step`th slice from `start` up to but not including `end`. The ends clamp."""
    return ops.slice_along(input, dim, start, end, step)


def diagonal(input: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """The diagonal of two dimensions, as a new last dimension."""
    return ops.diagonal(input, offset, dim1, dim2)


def unfold(input: Tensor, dimension: int, size: int, step: int) -> Tensor:
    """Windows of `size`, `step` apart, each along a new last dimension."""
    return ops.unfold(input, dimension, size, step)


def as_strided(
    input: Tensor, size: Sequence[int], stride: Sequence[int], storage_offset: int | None = None
) -> Tensor:
    """Any window on the tensor's storage."""
    return ops.as_strided(input, size, stride, storage_offset)


def split(input: Tensor, split_size: Ints, dim: int = 0) -> list[Tensor]:
    """Consecutive views of the given sizes, or all of one size but the last."""
    return ops.split(input, split_size, dim)


def split_with_sizes(input: Tensor, split_sizes: Sequence[int], dim: int = 0) -> list[Tensor]:
    """Consecutive views of the given sizes."""
    return ops.split(input, split_sizes, dim)


def chunk(input: Tensor, chunks: int, dim: int = 0) -> list[Tensor]:
    """At most `chunks` consecutive views, all of one size but the last."""
    return ops.chunk(input, chunks, dim)


def unbind(input: Tensor, dim: int = 0) -> list[Tensor]:
    """Every slice along a dimension."""
    return ops.unbind(input, dim)


def tensor_split(input: Tensor, indices_or_sections: Tensor | Ints, dim: int = 0) -> list[Tensor]:
    """Views between the given positions, or a number of views whose sizes differ by at most 1."""
    cuts = indices_or_sections
    return ops.tensor_split(input, cuts if isinstance(cuts, (int, Sequence)) else ops.to_list(cuts), dim)


def hsplit(input: Tensor, indices_or_sections: Ints) -> list[Tensor]:
    """The reverse of `hstack`."""
    return ops.hsplit(input, indices_or_sections)


def vsplit(input: Tensor, indices_or_sections: Ints) -> list[Tensor]:
    """The reverse of `vstack`."""
    return ops.vsplit(input, indices_or_sections)


def dsplit(input: Tensor, indices_or_sections: Ints) -> list[Tensor]:
    """The reverse of `dstack`."""
    return ops.dsplit(input, indices_or_sections)


def _at_least(rank: int, op: Callable[..., Any]):  # noqa: ANN202 (inferred, so that editors see the signature)
    def function(input: Tensor | Sequence[Tensor]) -> Any:
        return [op(x) for x in input] if isinstance(input, Sequence) else op(input)

    return named(
        function, f"atleast_{rank}d", f"A tensor, or each of a list, with at least {rank} dimensions."
    )


atleast_1d = _at_least(1, ops.atleast_1d)
atleast_2d = _at_least(2, ops.atleast_2d)
atleast_3d = _at_least(3, ops.atleast_3d)

t_ = restriding(t)
transpose_ = restriding(transpose)
swapdims_ = restriding(swapdims)
swapaxes_ = restriding(swapaxes)
squeeze_ = restriding(squeeze)
unsqueeze_ = restriding(unsqueeze)
as_strided_ = restriding(as_strided)

alias_copy = copying(alias)
narrow_copy = copying(narrow)
view_copy = copying(view)
expand_copy = copying(expand)
permute_copy = copying(permute)
transpose_copy = copying(transpose)
t_copy = copying(t)
squeeze_copy = copying(squeeze)
unsqueeze_copy = copying(unsqueeze)
select_copy = copying(select)
slice_copy = copying(slice)
diagonal_copy = copying(diagonal)
unfold_copy = copying(unfold)
split_copy = copying(split)
split_with_sizes_copy = copying(split_with_sizes)
unbind_copy = copying(unbind)
as_strided_copy = copying(as_strided)
