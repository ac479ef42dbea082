"""Views: other shapes and parts of the same memory."""

import math
from collections.abc import Sequence
from typing import Self

from ....core import ops
from ....core.checks import wrap_dim
from ....core.errors import DimensionError
from ....core.tensor import T, rank_of, shape_of
from .._dialect import TensorBase, checked
from .._kinds import OptionalInts, one
from .._results import twin
from .families import unary


def _whole(x: T) -> T:
    return ops.alias(x, type(x))


def _matrices_transposed(x: T) -> T:
    """As in libtorch, a 0-d tensor passes for its own transpose, but a vector does not."""
    return ops.transpose(x, -2 if rank_of(x) else 0, -1)


class Views(TensorBase):
    """Methods whose results share memory with the tensor, unless they say otherwise."""

    __slots__ = ()

    @checked
    def MustGet(self, index: int) -> Self:
        """View row `index`."""
        return ops.select(self, 0, index)

    Get = twin(MustGet)

    @checked
    def FlatView(self) -> Self:
        """View as a matrix: dimension 0 stays, and the others are flattened."""
        if not rank_of(self):
            raise DimensionError("a 0-d tensor has no dimension 0 to keep")
        return ops.view(self, (shape_of(self)[0], math.prod(shape_of(self)[1:])))

    @checked
    def MustAlias(self, del_: bool = False) -> Self:
        """View the whole tensor."""
        return _whole(self)

    Alias = twin(MustAlias)

    @checked
    def MustSelect(self, dim: int, index: int, del_: bool = False) -> Self:
        """View the slice at `index`, without that dimension."""
        return ops.select(self, dim, index)

    Select = twin(MustSelect)

    @checked
    def MustNarrow(self, dim: int, start: int, length: int, del_: bool = False) -> Self:
        """View `length` slices from `start`. Nothing is clamped."""
        return ops.narrow(self, dim, start, length)

    Narrow = twin(MustNarrow)

    @checked
    def MustSlice(
        self, dim: int, start: OptionalInts, end: OptionalInts, step: int, del_: bool = False
    ) -> Self:
        """View every `step`th slice from `start` up to `end`, which are optional and clamp."""
        return ops.slice_along(self, dim, one(start), one(end), step)

    Slice = twin(MustSlice)

    @checked
    def MustView(self, size: Sequence[int], del_: bool = False) -> Self:
        """View in another shape, where one size may be -1."""
        return ops.view(self, size)

    View = twin(MustView)

    @checked
    def MustViewAs(self, other: Self, del_: bool = False) -> Self:
        """View in `other`'s shape."""
        return ops.view(self, shape_of(other))

    ViewAs = twin(MustViewAs)

    @checked
    def MustReshape(self, shape: Sequence[int], del_: bool = False) -> Self:
        """View in another shape if that is possible, and otherwise copy."""
        return ops.reshape(self, shape)

    Reshape = twin(MustReshape)

    @checked
    def MustReshapeAs(self, other: Self, del_: bool = False) -> Self:
        """`Reshape` to `other`'s shape."""
        return ops.reshape(self, shape_of(other))

    ReshapeAs = twin(MustReshapeAs)

    @checked
    def MustFlatten(self, startDim: int, endDim: int, del_: bool = False) -> Self:
        """`Reshape` so that dimensions `startDim` to `endDim`, inclusive, are one."""
        return ops.flatten(self, startDim, endDim)

    Flatten = twin(MustFlatten)

    @checked
    def MustRavel(self, del_: bool = False) -> Self:
        """The elements as a contiguous vector."""
        return ops.flatten(ops.contiguous(self))

    Ravel = twin(MustRavel)

    @checked
    def MustPermute(self, dims: Sequence[int], del_: bool = False) -> Self:
        """View with the dimensions in another order."""
        return ops.permute(self, dims)

    Permute = twin(MustPermute)

    @checked
    def MustMovedim(self, source: Sequence[int], destination: Sequence[int], del_: bool = False) -> Self:
        """View with dimensions moved, the others keeping their order."""
        return ops.movedim(self, source, destination)

    Movedim = twin(MustMovedim)

    @checked
    def MustMoveaxis(self, source: Sequence[int], destination: Sequence[int], del_: bool = False) -> Self:
        """View with dimensions moved, the others keeping their order."""
        return ops.movedim(self, source, destination)

    Moveaxis = twin(MustMoveaxis)

    @checked
    def MustMovedimInt(self, source: int, destination: int, del_: bool = False) -> Self:
        """View with dimensions moved, the others keeping their order."""
        return ops.movedim(self, source, destination)

    MovedimInt = twin(MustMovedimInt)

    @checked
    def MustMoveaxisInt(self, source: int, destination: int, del_: bool = False) -> Self:
        """View with dimensions moved, the others keeping their order."""
        return ops.movedim(self, source, destination)

    MoveaxisInt = twin(MustMoveaxisInt)

    @checked
    def MustMt(self, del_: bool = False) -> Self:
        """View with the last two dimensions swapped."""
        return _matrices_transposed(self)

    Mt = twin(MustMt)

    @checked
    def MustMh(self, del_: bool = False) -> Self:
        """View with the last two dimensions swapped."""
        return _matrices_transposed(self)

    Mh = twin(MustMh)

    @checked
    def MustAdjoint(self, del_: bool = False) -> Self:
        """View with the last two dimensions swapped."""
        return _matrices_transposed(self)

    Adjoint = twin(MustAdjoint)

    @checked
    def MustNumpyT(self, del_: bool = False) -> Self:
        """View with the dimensions reversed."""
        return ops.permute(self, range(rank_of(self))[::-1])

    NumpyT = twin(MustNumpyT)

    @checked
    def MustExpand(self, size: Sequence[int], implicit: bool, del_: bool = False) -> Self:
        """View with dimensions of size 1 repeated; -1 keeps a size. `implicit` has no effect in libtorch."""
        return ops.expand(self, size)

    Expand = twin(MustExpand)

    @checked
    def MustBroadcastTo(self, size: Sequence[int], del_: bool = False) -> Self:
        """View with dimensions of size 1 repeated."""
        return ops.expand(self, size)

    BroadcastTo = twin(MustBroadcastTo)

    @checked
    def MustExpandAs(self, other: Self, del_: bool = False) -> Self:
        """`Expand` to `other`'s shape."""
        return ops.expand(self, shape_of(other))

    ExpandAs = twin(MustExpandAs)

    @checked
    def MustUnfold(self, dimension: int, size: int, step: int, del_: bool = False) -> Self:
        """View windows of `size`, `step` apart, along a new last dimension."""
        return ops.unfold(self, dimension, size, step)

    Unfold = twin(MustUnfold)

    @checked
    def MustDiagonal(self, offset: int, dim1: int, dim2: int, del_: bool = False) -> Self:
        """View a diagonal of two dimensions, as a new last dimension."""
        return ops.diagonal(self, offset, dim1, dim2)

    Diagonal = twin(MustDiagonal)

    @checked
    def MustSplit(self, splitSize: int, dim: int, del_: bool = False) -> list[Self]:
        """Consecutive views along `dim`, by size."""
        return ops.split(self, splitSize, dim)

    Split = twin(MustSplit)

    @checked
    def MustSplitWithSizes(self, splitSizes: Sequence[int], dim: int, del_: bool = False) -> list[Self]:
        """Consecutive views along `dim`, by size."""
        return ops.split(self, splitSizes, dim)

    SplitWithSizes = twin(MustSplitWithSizes)

    @checked
    def MustChunk(self, chunks: int, dim: int, del_: bool = False) -> list[Self]:
        """At most `chunks` consecutive views along `dim`."""
        return ops.chunk(self, chunks, dim)

    Chunk = twin(MustChunk)

    @checked
    def MustUnbind(self, dim: int, del_: bool = False) -> list[Self]:
        """A view of every slice along `dim`."""
        return ops.unbind(self, dim)

    Unbind = twin(MustUnbind)
    MustAtleast1d, Atleast1d = unary(ops.atleast_1d, "View a 0-d tensor as a vector.")
    MustAtleast2d, Atleast2d = unary(ops.atleast_2d, "View a 0-d tensor or a vector as a matrix of one row.")
    MustAtleast3d, Atleast3d = unary(ops.atleast_3d, "View with at least three dimensions.")

    @checked
    def MustUnflatten(self, dim: int, sizes: Sequence[int], del_: bool = False) -> Self:
        """View with one dimension split into several."""
        dim, shape = wrap_dim(dim, rank_of(self)), shape_of(self)
        return ops.view(self, (*shape[:dim], *sizes, *shape[dim + 1 :]))

    Unflatten = twin(MustUnflatten)

    @checked
    def MustT(self, del_: bool = False) -> Self:
        """View a matrix transposed."""
        return ops.t(self)

    T = twin(MustT)

    @checked
    def MustT_(self) -> None:
        """`T`, in place."""
        ops.restride_in_place(self, ops.t(self))

    T_ = twin(MustT_)

    @checked
    def MustTranspose(self, dim0: int, dim1: int, del_: bool = False) -> Self:
        """View with two dimensions swapped."""
        return ops.transpose(self, dim0, dim1)

    Transpose = twin(MustTranspose)

    @checked
    def MustTranspose_(self, dim0: int, dim1: int) -> None:
        """`Transpose`, in place."""
        ops.restride_in_place(self, ops.transpose(self, dim0, dim1))

    Transpose_ = twin(MustTranspose_)

    @checked
    def MustSwapaxes(self, axis0: int, axis1: int, del_: bool = False) -> Self:
        """View with two dimensions swapped."""
        return ops.transpose(self, axis0, axis1)

    Swapaxes = twin(MustSwapaxes)

    @checked
    def MustSwapdims(self, dim0: int, dim1: int, del_: bool = False) -> Self:
        """View with two dimensions swapped."""
        return ops.transpose(self, dim0, dim1)

    Swapdims = twin(MustSwapdims)

    @checked
    def MustSqueeze(self, del_: bool = False) -> Self:
        """View without the dimensions of size 1."""
        return ops.squeeze(self)

    Squeeze = twin(MustSqueeze)

    @checked
    def MustSqueeze_(self) -> None:
        """`Squeeze`, in place."""
        ops.restride_in_place(self, ops.squeeze(self))

    Squeeze_ = twin(MustSqueeze_)

    @checked
    def MustSqueezeDim(self, dim: int, del_: bool = False) -> Self:
        """View without `dim`, where its size is 1."""
        return ops.squeeze(self, dim)

    SqueezeDim = twin(MustSqueezeDim)

    @checked
    def MustSqueezeDim_(self, dim: int) -> None:
        """`SqueezeDim`, in place."""
        ops.restride_in_place(self, ops.squeeze(self, dim))

    SqueezeDim_ = twin(MustSqueezeDim_)

    @checked
    def MustSqueezeDims(self, dim: Sequence[int], del_: bool = False) -> Self:
        """View without `dim`, where its size is 1."""
        return ops.squeeze(self, dim)

    SqueezeDims = twin(MustSqueezeDims)

    @checked
    def MustSqueezeDims_(self, dim: Sequence[int]) -> None:
        """`SqueezeDims`, in place."""
        ops.restride_in_place(self, ops.squeeze(self, dim))

    SqueezeDims_ = twin(MustSqueezeDims_)

    @checked
    def MustUnsqueeze(self, dim: int, del_: bool = False) -> Self:
        """View with a new dimension of size 1."""
        return ops.unsqueeze(self, dim)

    Unsqueeze = twin(MustUnsqueeze)

    @checked
    def MustUnsqueeze_(self, dim: int) -> None:
        """`Unsqueeze`, in place."""
        ops.restride_in_place(self, ops.unsqueeze(self, dim))

    Unsqueeze_ = twin(MustUnsqueeze_)

    @checked
    def MustAsStrided(
        self, size: Sequence[int], stride: Sequence[int], storageOffset: OptionalInts, del_: bool = False
    ) -> Self:
        """View any window on the storage."""
        return ops.as_strided(self, size, stride, one(storageOffset))

    AsStrided = twin(MustAsStrided)

    @checked
    def MustAsStrided_(self, size: Sequence[int], stride: Sequence[int], storageOffset: OptionalInts) -> None:
        """`AsStrided`, in place."""
        ops.restride_in_place(self, ops.as_strided(self, size, stride, one(storageOffset)))

    AsStrided_ = twin(MustAsStrided_)

    @checked
    def MustSwapaxes_(self, axis0: int, axis1: int) -> None:
        """`Swapaxes`, in place."""
        ops.restride_in_place(self, ops.transpose(self, axis0, axis1))

    Swapaxes_ = twin(MustSwapaxes_)

    @checked
    def MustSwapdims_(self, dim0: int, dim1: int) -> None:
        """`Swapdims`, in place."""
        ops.restride_in_place(self, ops.transpose(self, dim0, dim1))

    Swapdims_ = twin(MustSwapdims_)

    @checked
    def MustNarrowTensor(self, dim: int, start: Self, length: int, del_: bool = False) -> Self:
        """`Narrow`, from the position in a 0-d tensor."""
        return ops.narrow(self, dim, ops.item(start), length)

    NarrowTensor = twin(MustNarrowTensor)
    MustPositive, Positive = unary(_whole, "View the whole tensor.")
    MustReal, Real = unary(_whole, "View the whole tensor, since every dtype here is real.")
    MustConj, Conj = unary(_whole, "View the whole tensor, since every dtype here is real.")
