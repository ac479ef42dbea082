"""Views, and functions that join, split or repeat tensors."""

from collections.abc import Sequence

from ...core import ops
from ...core.nn import padding
from .._aten import joining as aten_joining
from ._dialect import typed
from ._tensor import Tensor
from ._types import Diag, Dim

__all__ = [
    "cat", "chunk", "constantPadNd1d", "diag", "diagEmbed", "diagflat", "diagonal", "expand", "flatten",
    "flattenAll", "permute", "repeat", "repeatInterleave", "repeatInterleaveRange", "repeatInterleaveScalar",
    "reshape", "split", "squeezeAll", "squeezeDim", "stack", "transpose", "transpose2D", "tril", "triu",
    "unsqueeze", "view",
]  # fmt: skip


@typed
def reshape(shape: Sequence[int], t: Tensor) -> Tensor:
    """The elements in another shape, of which one size may be -1."""
    return ops.reshape(t, shape)


@typed
def view(shape: Sequence[int], t: Tensor) -> Tensor:
    """`reshape`, but it fails if that needs a copy."""
    return ops.view(t, shape)


@typed
def flatten(start: Dim, end: Dim, t: Tensor) -> Tensor:
    """The dimensions from `start` to `end`, inclusive, merged into one."""
    return ops.flatten(t, start.value, end.value)


@typed
def flattenAll(t: Tensor) -> Tensor:
    """The elements as a vector."""
    return ops.flatten(t)


@typed
def squeezeAll(t: Tensor) -> Tensor:
    """Without any dimension of size 1."""
    return ops.squeeze(t)


@typed
def squeezeDim(dim: int, t: Tensor) -> Tensor:
    """Without that dimension, if its size is 1."""
    return ops.squeeze(t, dim)


@typed
def unsqueeze(dim: Dim, t: Tensor) -> Tensor:
    """With a new dimension of size 1."""
    return ops.unsqueeze(t, dim.value)


@typed
def permute(dims: Sequence[int], t: Tensor) -> Tensor:
    """The dimensions in another order."""
    return ops.permute(t, dims)


@typed
def transpose(first: Dim, second: Dim, t: Tensor) -> Tensor:
    """With two dimensions swapped."""
    return ops.transpose(t, first.value, second.value)


@typed
def transpose2D(t: Tensor) -> Tensor:
    """With the first two dimensions swapped."""
    return ops.transpose(t, 0, 1)


@typed
def expand(t: Tensor, implicit: bool, shape: Sequence[int]) -> Tensor:
    """A broadcast view; -1 keeps a size. `implicit` only labels traces in libtorch, and changes nothing."""
    return ops.expand(t, shape)


@typed
def repeat(counts: Sequence[int], t: Tensor) -> Tensor:
    """The tensor tiled `counts[i]` times along each dimension."""
    return ops.repeat(t, counts)


@typed
def cat(dim: Dim, tensors: Sequence[Tensor]) -> Tensor:
    """The tensors joined along a dimension."""
    return ops.cat(tensors, dim.value)


@typed
def stack(dim: Dim, tensors: Sequence[Tensor]) -> Tensor:
    """Tensors of one shape joined along a new dimension."""
    return ops.stack(tensors, dim.value)


@typed
def split(size: int, dim: Dim, t: Tensor) -> list[Tensor]:
    """Pieces of `size` along a dimension; the last may be smaller."""
    return ops.split(t, size, dim.value)


@typed
def chunk(count: int, dim: Dim, t: Tensor) -> list[Tensor]:
    """At most `count` pieces of one size along a dimension; the last may be smaller."""
    return ops.chunk(t, count, dim.value)


@typed
def diag(offset: Diag, t: Tensor) -> Tensor:
    """A matrix with a vector on one diagonal, or that diagonal of a matrix."""
    return ops.diag(t, offset.value)


@typed
def diagflat(offset: Diag, t: Tensor) -> Tensor:
    """A matrix with all the elements of `t` on one diagonal."""
    return aten_joining.diagflat(t, offset.value)


@typed
def diagEmbed(offset: Diag, first: Dim, second: Dim, t: Tensor) -> Tensor:
    """Matrices, in the two dimensions, with the last dimension of `t` on a diagonal."""
    return ops.diag_embed(t, offset.value, first.value, second.value)


@typed
def diagonal(offset: Diag, first: Dim, second: Dim, t: Tensor) -> Tensor:
    """A diagonal of two dimensions, as a new last dimension."""
    return ops.diagonal(t, offset.value, first.value, second.value)


@typed
def tril(offset: Diag, t: Tensor) -> Tensor:
    """Each matrix with zeros above a diagonal."""
    return ops.tril(t, offset.value)


@typed
def triu(offset: Diag, t: Tensor) -> Tensor:
    """Each matrix with zeros below a diagonal."""
    return ops.triu(t, offset.value)


@typed
def repeatInterleave(t: Tensor, repeats: Tensor, dim: int) -> Tensor:
    """Slice i along a dimension repeated `repeats[i]` times where it stands."""
    return ops.repeat_interleave(t, repeats, dim)


@typed
def repeatInterleaveScalar(t: Tensor, repeats: int, dim: int) -> Tensor:
    """Each slice along a dimension repeated where it stands."""
    return ops.repeat_interleave(t, repeats, dim)


@typed
def repeatInterleaveRange(repeats: Tensor) -> Tensor:
    """Each index i, `repeats[i]` times."""
    return ops.repeated_positions(repeats)


@typed
def constantPadNd1d(widths: Sequence[int], value: float, t: Tensor) -> Tensor:
    """The tensor padded with a value: a width before and after each dimension, starting from the last."""
    return padding.pad(t, widths, "constant", value)
