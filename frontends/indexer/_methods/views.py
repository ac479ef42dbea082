"""Views: other shapes and parts of the same memory."""

import math
from collections.abc import Sequence
from typing import Any, Self

from ....core import ops
from ....core.errors import DimensionError
from ....core.tensor import T, rank_of, shape_of
from ..._aten import views as aten_views
from ..._aten.forms import restriding
from .._dialect import TensorBase, checked
from .._generating import OptionalInt, Tensor, copy_form, generated, unary, unary_, with_tensor
from .._kinds import DType
from .._results import twin


def _select(self: Any, dim: int, index: int, del_: bool = False) -> Tensor: ...
def _narrow(self: Any, dim: int, start: int, length: int, del_: bool = False) -> Tensor: ...
def _slice(
    self: Any, dim: int, start: OptionalInt, end: OptionalInt, step: int, del_: bool = False
) -> Tensor: ...
def _view(self: Any, size: Sequence[int], del_: bool = False) -> Tensor: ...
def _view_dtype(self: Any, dtype: DType, del_: bool = False) -> Tensor: ...
def _reshape(self: Any, shape: Sequence[int], del_: bool = False) -> Tensor: ...
def _flatten(self: Any, startDim: int, endDim: int, del_: bool = False) -> Tensor: ...
def _permute(self: Any, dims: Sequence[int], del_: bool = False) -> Tensor: ...
def _movedim(self: Any, source: Sequence[int], destination: Sequence[int], del_: bool = False) -> Tensor: ...
def _movedim_int(self: Any, source: int, destination: int, del_: bool = False) -> Tensor: ...
def _expand(self: Any, size: Sequence[int], implicit: bool, del_: bool = False) -> Tensor: ...
def _unfold(self: Any, dimension: int, size: int, step: int, del_: bool = False) -> Tensor: ...
def _diagonal(self: Any, offset: int, dim1: int, dim2: int, del_: bool = False) -> Tensor: ...
def _split(self: Any, splitSize: int, dim: int, del_: bool = False) -> list[Tensor]: ...
def _split_with_sizes(self: Any, splitSizes: Sequence[int], dim: int, del_: bool = False) -> list[Tensor]: ...
def _chunk(self: Any, chunks: int, dim: int, del_: bool = False) -> list[Tensor]: ...
def _unbind(self: Any, dim: int, del_: bool = False) -> list[Tensor]: ...
def _unflatten(self: Any, dim: int, sizes: Sequence[int], del_: bool = False) -> Tensor: ...
def _transpose(self: Any, dim0: int, dim1: int, del_: bool = False) -> Tensor: ...
def _transpose_(self: Any, dim0: int, dim1: int) -> None: ...
def _swapaxes(self: Any, axis0: int, axis1: int, del_: bool = False) -> Tensor: ...
def _squeeze_dim(self: Any, dim: int, del_: bool = False) -> Tensor: ...
def _squeeze_dim_(self: Any, dim: int) -> None: ...
def _squeeze_dims(self: Any, dim: Sequence[int], del_: bool = False) -> Tensor: ...
def _squeeze_dims_(self: Any, dim: Sequence[int]) -> None: ...
def _as_strided(
    self: Any, size: Sequence[int], stride: Sequence[int], storageOffset: OptionalInt, del_: bool = False
) -> Tensor: ...
def _as_strided_(
    self: Any, size: Sequence[int], stride: Sequence[int], storageOffset: OptionalInt
) -> None: ...
def _swapaxes_(self: Any, axis0: int, axis1: int) -> None: ...


def _whole(x: T) -> T:
    return ops.alias(x, type(x))


def _expanded(x: T, size: Sequence[int], implicit: bool) -> T:
    return ops.expand(x, size)  # libtorch does not read `implicit` either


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

    MustAlias, Alias = generated(_whole, unary, "View the whole tensor.")
    MustSelect, Select = generated(ops.select, _select, "View the slice at `index`, without that dimension.")
    MustNarrow, Narrow = generated(
        ops.narrow, _narrow, "View `length` slices from `start`. Nothing is clamped."
    )
    MustSlice, Slice = generated(
        ops.slice_along,
        _slice,
        "View every `step`th slice from `start` up to `end`, which are optional and clamp.",
    )
    MustView, View = generated(ops.view, _view, "View in another shape, where one size may be -1.")
    MustViewDtype, ViewDtype = generated(ops.view_dtype, _view_dtype, "View the same bytes as another dtype.")
    MustViewAs, ViewAs = generated(aten_views.view_as, with_tensor, "View in `other`'s shape.")
    MustReshape, Reshape = generated(
        ops.reshape, _reshape, "View in another shape if that is possible, and otherwise copy."
    )
    MustReshapeAs, ReshapeAs = generated(aten_views.reshape_as, with_tensor, "`Reshape` to `other`'s shape.")
    MustFlatten, Flatten = generated(
        ops.flatten, _flatten, "`Reshape` so that dimensions `startDim` to `endDim`, inclusive, are one."
    )
    MustRavel, Ravel = generated(aten_views.ravel, unary, "The elements as a contiguous vector.")
    MustPermute, Permute = generated(ops.permute, _permute, "View with the dimensions in another order.")
    MustMovedim, Movedim = generated(
        ops.movedim, _movedim, "View with dimensions moved, the others keeping their order."
    )
    MustMoveaxis, Moveaxis = generated(
        ops.movedim, _movedim, "View with dimensions moved, the others keeping their order."
    )
    MustMovedimInt, MovedimInt = generated(
        ops.movedim, _movedim_int, "View with dimensions moved, the others keeping their order."
    )
    MustMoveaxisInt, MoveaxisInt = generated(
        ops.movedim, _movedim_int, "View with dimensions moved, the others keeping their order."
    )
    MustMt, Mt = generated(aten_views.mT, unary, "View with the last two dimensions swapped.")
    MustMh, Mh = generated(aten_views.mH, unary, "`Mt`, conjugated.")
    MustAdjoint, Adjoint = generated(aten_views.adjoint, unary, "`Mt`, conjugated.")
    MustNumpyT, NumpyT = generated(aten_views.numpy_T, unary, "View with the dimensions reversed.")

    MustExpand, Expand = generated(
        _expanded,
        _expand,
        "View with dimensions of size 1 repeated; -1 keeps a size. `implicit` has no effect.",
    )
    MustBroadcastTo, BroadcastTo = generated(ops.expand, _view, "View with dimensions of size 1 repeated.")
    MustExpandAs, ExpandAs = generated(aten_views.expand_as, with_tensor, "`Expand` to `other`'s shape.")
    MustUnfold, Unfold = generated(
        ops.unfold, _unfold, "View windows of `size`, `step` apart, along a new last dimension."
    )
    MustDiagonal, Diagonal = generated(
        ops.diagonal, _diagonal, "View a diagonal of two dimensions, as a new last dimension."
    )
    MustSplit, Split = generated(ops.split, _split, "Consecutive views along `dim`, by size.")
    MustSplitWithSizes, SplitWithSizes = generated(
        ops.split, _split_with_sizes, "Consecutive views along `dim`, by size."
    )
    MustChunk, Chunk = generated(ops.chunk, _chunk, "At most `chunks` consecutive views along `dim`.")
    MustUnbind, Unbind = generated(ops.unbind, _unbind, "A view of every slice along `dim`.")
    MustAtleast1d, Atleast1d = generated(ops.atleast_1d, unary, "View a 0-d tensor as a vector.")
    MustAtleast2d, Atleast2d = generated(
        ops.atleast_2d, unary, "View a 0-d tensor or a vector as a matrix of one row."
    )
    MustAtleast3d, Atleast3d = generated(ops.atleast_3d, unary, "View with at least three dimensions.")
    MustUnflatten, Unflatten = generated(
        aten_views.unflatten, _unflatten, "View with one dimension split into several."
    )
    MustT, T = generated(ops.t, unary, "View a matrix transposed.")
    MustT_, T_ = generated(restriding(ops.t), unary_, "`T`, in place.")
    MustTranspose, Transpose = generated(ops.transpose, _transpose, "View with two dimensions swapped.")
    MustTranspose_, Transpose_ = generated(restriding(ops.transpose), _transpose_, "`Transpose`, in place.")
    MustSwapaxes, Swapaxes = generated(ops.transpose, _swapaxes, "View with two dimensions swapped.")
    MustSwapdims, Swapdims = generated(ops.transpose, _transpose, "View with two dimensions swapped.")
    MustSqueeze, Squeeze = generated(ops.squeeze, unary, "View without the dimensions of size 1.")
    MustSqueeze_, Squeeze_ = generated(restriding(ops.squeeze), unary_, "`Squeeze`, in place.")
    MustSqueezeDim, SqueezeDim = generated(
        ops.squeeze, _squeeze_dim, "View without `dim`, where its size is 1."
    )
    MustSqueezeDim_, SqueezeDim_ = generated(
        restriding(ops.squeeze), _squeeze_dim_, "`SqueezeDim`, in place."
    )
    MustSqueezeDims, SqueezeDims = generated(
        ops.squeeze, _squeeze_dims, "View without `dim`, where its size is 1."
    )
    MustSqueezeDims_, SqueezeDims_ = generated(
        restriding(ops.squeeze), _squeeze_dims_, "`SqueezeDims`, in place."
    )
    MustUnsqueeze, Unsqueeze = generated(ops.unsqueeze, _squeeze_dim, "View with a new dimension of size 1.")
    MustUnsqueeze_, Unsqueeze_ = generated(restriding(ops.unsqueeze), _squeeze_dim_, "`Unsqueeze`, in place.")
    MustAsStrided, AsStrided = generated(ops.as_strided, _as_strided, "View any window on the storage.")
    MustAsStrided_, AsStrided_ = generated(restriding(ops.as_strided), _as_strided_, "`AsStrided`, in place.")
    MustSwapaxes_, Swapaxes_ = generated(restriding(ops.transpose), _swapaxes_, "`Swapaxes`, in place.")
    MustSwapdims_, Swapdims_ = generated(restriding(ops.transpose), _transpose_, "`Swapdims`, in place.")

    @checked
    def MustNarrowTensor(self, dim: int, start: Self, length: int, del_: bool = False) -> Self:
        """`Narrow`, from the position in a 0-d tensor."""
        return ops.narrow(self, dim, ops.item(start), length)

    NarrowTensor = twin(MustNarrowTensor)
    MustPositive, Positive = generated(_whole, unary, "View the whole tensor.")
    MustLift, Lift = generated(_whole, unary, "View the whole tensor.")
    MustLiftFresh, LiftFresh = generated(_whole, unary, "View the whole tensor.")
    MustMatrixH, MatrixH = generated(aten_views.matrix_H, unary, "A matrix's conjugate transpose.")

    MustAliasCopy, AliasCopy = generated(ops.clone, unary, "A copy.")
    MustLiftFreshCopy, LiftFreshCopy = generated(ops.clone, unary, "A copy.")
    MustDetachCopy, DetachCopy = copy_form(ops.detach, unary)
    MustSelectCopy, SelectCopy = copy_form(ops.select, _select)
    MustNarrowCopy, NarrowCopy = copy_form(ops.narrow, _narrow)
    MustSliceCopy, SliceCopy = copy_form(ops.slice_along, _slice)
    MustViewCopy, ViewCopy = copy_form(ops.reshape, _view)
    MustViewCopyDtype, ViewCopyDtype = copy_form(ops.view_dtype, _view_dtype)
    MustPermuteCopy, PermuteCopy = copy_form(ops.permute, _permute)
    MustExpandCopy, ExpandCopy = copy_form(_expanded, _expand)
    MustUnfoldCopy, UnfoldCopy = copy_form(ops.unfold, _unfold)
    MustDiagonalCopy, DiagonalCopy = copy_form(ops.diagonal, _diagonal)
    MustTCopy, TCopy = copy_form(ops.t, unary)
    MustTransposeCopy, TransposeCopy = copy_form(ops.transpose, _transpose)
    MustSqueezeCopy, SqueezeCopy = copy_form(ops.squeeze, unary)
    MustSqueezeCopyDim, SqueezeCopyDim = copy_form(ops.squeeze, _squeeze_dim)
    MustSqueezeCopyDims, SqueezeCopyDims = copy_form(ops.squeeze, _squeeze_dims)
    MustUnsqueezeCopy, UnsqueezeCopy = copy_form(ops.unsqueeze, _squeeze_dim)
    MustAsStridedCopy, AsStridedCopy = copy_form(ops.as_strided, _as_strided)
