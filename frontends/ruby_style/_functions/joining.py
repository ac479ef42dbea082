"""Functions that rearrange elements into a new tensor."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from ....core import ops
from ....core.tensor import rank_of
from .._errors import Error
from .._native import native, renamed
from .._types import Gathered, Out

if TYPE_CHECKING:
    from .._tensor import Tensor


@native
def cat(tensors: Sequence[Tensor], dim: int = 0, *, out: Out = None) -> Tensor:
    """Tensors joined along a dimension."""
    return ops.cat(tensors, dim)


concat = renamed("concat", cat)
concatenate = renamed("concatenate", cat)


@native
def stack(tensors: Sequence[Tensor], dim: int = 0, *, out: Out = None) -> Tensor:
    """Tensors of one shape joined along a new dimension."""
    return ops.stack(tensors, dim)


@native
def repeat(input: Tensor, *repeats: Gathered) -> Tensor:
    """The tensor tiled along each dimension. Extra counts add dimensions in front."""
    return ops.repeat(input, repeats)


@native
def flip(input: Tensor, *dims: Gathered) -> Tensor:
    """A copy with the order reversed along some dimensions."""
    return ops.flip(input, dims)


@native
def fliplr(input: Tensor) -> Tensor:
    """A copy with the columns reversed."""
    return ops.flip(input, 1)


@native
def flipud(input: Tensor) -> Tensor:
    """A copy with the rows reversed."""
    if not rank_of(input):
        raise Error("flipud(): a 0-D tensor has no rows")
    return ops.flip(input, 0)


@native
def tril(input: Tensor, diagonal: int = 0, *, out: Out = None) -> Tensor:
    """Each matrix with zeros above a diagonal."""
    return ops.tril(input, diagonal)


@native
def triu(input: Tensor, diagonal: int = 0, *, out: Out = None) -> Tensor:
    """Each matrix with zeros below a diagonal."""
    return ops.triu(input, diagonal)


@native
def diag(input: Tensor, diagonal: int = 0, *, out: Out = None) -> Tensor:
    """A matrix with a vector on one diagonal, or a copy of one diagonal of a matrix."""
    return ops.diag(input, diagonal)


@native
def diagflat(input: Tensor, offset: int = 0) -> Tensor:
    """A matrix with all the elements on one diagonal."""
    return ops.diag(ops.flatten(input), offset)


@native
def diag_embed(input: Tensor, offset: int = 0, dim1: int = -2, dim2: int = -1) -> Tensor:
    """Matrices that have the last dimension on a diagonal."""
    return ops.diag_embed(input, offset, dim1, dim2)
