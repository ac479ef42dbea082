"""Functions that rearrange elements into a new tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

from ...core import ops
from .forms import of_promised_size, overloaded
from .types import Gathered, Ints, Out, Tensor


def cat(tensors: Sequence[Tensor], dim: int = 0, *, out: Out = None) -> Tensor:
    """Tensors joined along a dimension."""
    return ops.cat(tensors, dim)


concat = cat
concatenate = cat


def stack(tensors: Sequence[Tensor], dim: int = 0, *, out: Out = None) -> Tensor:
    """Tensors of one shape joined along a new dimension."""
    return ops.stack(tensors, dim)


def repeat(input: Tensor, *repeats: Gathered) -> Tensor:
    """The tensor tiled along each dimension. Extra counts add dimensions in front."""
    return ops.repeat(input, repeats)


def flip(input: Tensor, *dims: Gathered) -> Tensor:
    """A copy with the order reversed along some dimensions."""
    return ops.flip(input, dims)


def tril(input: Tensor, diagonal: int = 0, *, out: Out = None) -> Tensor:
    """Each matrix with zeros above a diagonal."""
    return ops.tril(input, diagonal)


def triu(input: Tensor, diagonal: int = 0, *, out: Out = None) -> Tensor:
    """Each matrix with zeros below a diagonal."""
    return ops.triu(input, diagonal)


def diag(input: Tensor, diagonal: int = 0, *, out: Out = None) -> Tensor:
    """A matrix with a vector on one diagonal, or a copy of one diagonal of a matrix."""
    return ops.diag(input, diagonal)


def diagflat(input: Tensor, offset: int = 0) -> Tensor:
    """A matrix with all the elements on one diagonal."""
    return ops.diag(ops.flatten(input), offset)


def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """Matrices that have the last dimension on a diagonal."""
    return ops.diag_embed(input, offset, dim1, dim2)


def fliplr(input: Tensor) -> Tensor:
    """A copy with the columns reversed."""
    return ops.fliplr(input)


def flipud(input: Tensor) -> Tensor:
    """A copy with the rows reversed."""
    return ops.flipud(input)


def tile(input: Tensor, *dims: Gathered) -> Tensor:
    """`repeat`, where missing counts in front are 1."""
    return ops.tile(input, dims)


@overload
def repeat_interleave(
    input: Tensor, repeats: Tensor | int, dim: int | None = None, *, output_size: int | None = None
) -> Tensor:
    return of_promised_size(ops.repeat_interleave(input, repeats, dim), dim or 0, output_size)


@overload
def repeat_interleave(repeats: Tensor, *, output_size: int | None = None) -> Tensor:
    return of_promised_size(ops.repeated_positions(repeats), 0, output_size)


@overloaded
def repeat_interleave(*arguments: Any, **options: Any) -> Any:
    """Each slice repeated where it stands; or, given only the repeats, each position that many times."""


def roll(input: Tensor, shifts: Ints, dims: Ints | None = None) -> Tensor:
    """The elements moved on along dimensions, wrapping round. With no `dims`, as if flattened."""
    return ops.roll(input, shifts, None if dims == [] else dims)


def rot90(input: Tensor, k: int = 1, dims: Sequence[int] = (0, 1)) -> Tensor:
    """`k` quarter turns, from the first of two dimensions towards the second."""
    return ops.rot90(input, k, dims)


def meshgrid(tensors: Sequence[Tensor], *, indexing: str = "ij") -> list[Tensor]:
    """Each vector expanded along the others' dimensions. "xy" swaps the first two."""
    return ops.meshgrid(tensors, indexing)


def cartesian_prod(tensors: Sequence[Tensor]) -> Tensor:
    """Every way to take one element from each vector, a row each."""
    return ops.cartesian_prod(tensors)


def combinations(input: Tensor, r: int = 2, with_replacement: bool = False) -> Tensor:
    """Every way to choose `r` elements of a vector, a row each."""
    return ops.combinations(input, r, with_replacement)


def hstack(tensors: Sequence[Tensor], *, out: Out = None) -> Tensor:
    """Tensors side by side, or end to end if they are vectors."""
    return ops.hstack(tensors)


def vstack(tensors: Sequence[Tensor], *, out: Out = None) -> Tensor:
    """Tensors one above another. A vector is a row."""
    return ops.vstack(tensors)


row_stack = vstack


def dstack(tensors: Sequence[Tensor], *, out: Out = None) -> Tensor:
    """Tensors joined along dimension 2."""
    return ops.dstack(tensors)


def column_stack(tensors: Sequence[Tensor], *, out: Out = None) -> Tensor:
    """Tensors side by side. A vector is a column."""
    return ops.column_stack(tensors)


def block_diag(tensors: Sequence[Tensor]) -> Tensor:
    """Matrices along the diagonal of a larger one."""
    return ops.block_diag(tensors)
