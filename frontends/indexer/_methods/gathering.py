"""Reading and writing elements by position."""

from typing import Self

from ....core import dtypes, ops
from ....core.checks import require_choice
from ....core.errors import ArgumentError
from ....core.nn import embedding
from ....core.tensor import T, dtype_of, shape_of
from .._dialect import TensorBase, checked
from .._kinds import OptionalInts, ScalarLike, number, one, unsupported
from .._results import twin
from .families import unary, with_tensor


def _combined(x: T, dim: int, index: T, source: T, how: str) -> T:
    require_choice(how, "reduce", ("add", "multiply"))
    return ops.scatter_reduce(x, dim, index, source, "sum" if how == "add" else "prod")


def _combined_with_number(x: T, dim: int, index: T, value: float, how: str) -> T:
    return _combined(x, dim, index, ops.full(type(x), shape_of(index), value, dtype_of(x)), how)


class Gathering(TensorBase):
    """Methods that take or give tensors of positions."""

    __slots__ = ()

    @checked
    def Onehot(self, labels: int) -> Self:
        """A new last dimension of size `labels`, with a 1 at each element's value, as Float."""
        if labels < 1:
            raise ArgumentError("there must be at least one label, not {labels}", labels=labels)
        return ops.cast(ops.one_hot(ops.cast(self, dtypes.int64), labels), dtypes.float32)

    @checked
    def MustOneHot(self, numClasses: int, del_: bool = False) -> Self:
        """`Onehot` from Int64 to Int64. -1 classes means one more than the largest value."""
        return ops.one_hot(self, numClasses)

    OneHot = twin(MustOneHot)

    @checked
    def MustIndexSelect(self, dim: int, index: Self, del_: bool = False) -> Self:
        """The slices at a vector of positions along `dim`."""
        return ops.index_select(self, dim, index)

    IndexSelect = twin(MustIndexSelect)

    @checked
    def MustIndexAdd(self, dim: int, index: Self, source: Self, del_: bool = False) -> Self:
        """This tensor with slice i of `source` added to slice `index[i]`."""
        return ops.index_add(self, dim, index, source)

    IndexAdd = twin(MustIndexAdd)

    @checked
    def MustIndexAdd_(self, dim: int, index: Self, source: Self) -> None:
        """`IndexAdd`, in place."""
        ops.in_place(ops.index_add, self, dim, index, source)

    IndexAdd_ = twin(MustIndexAdd_)

    @checked
    def MustIndexCopy(self, dim: int, index: Self, source: Self, del_: bool = False) -> Self:
        """Slice `index[i]` replaced by slice i of `source`."""
        return ops.index_copy(self, dim, index, source)

    IndexCopy = twin(MustIndexCopy)

    @checked
    def MustIndexCopy_(self, dim: int, index: Self, source: Self) -> None:
        """Slice `index[i]` replaced by slice i of `source`."""
        ops.in_place(ops.index_copy, self, dim, index, source)

    IndexCopy_ = twin(MustIndexCopy_)

    @checked
    def MustIndexFill(self, dim: int, index: Self, value: ScalarLike, del_: bool = False) -> Self:
        """This tensor with the slices at `index` set to `value`."""
        return ops.index_fill(self, dim, index, number(value))

    IndexFill = twin(MustIndexFill)

    @checked
    def MustIndexFill_(self, dim: int, index: Self, value: ScalarLike) -> None:
        """`IndexFill`, in place."""
        ops.in_place(ops.index_fill, self, dim, index, number(value))

    IndexFill_ = twin(MustIndexFill_)

    @checked
    def MustIndexFillIntTensor(self, dim: int, index: Self, value: Self, del_: bool = False) -> Self:
        """This tensor with the slices at `index` set to `value`."""
        return ops.index_fill(self, dim, index, value)

    IndexFillIntTensor = twin(MustIndexFillIntTensor)

    @checked
    def MustIndexFillIntTensor_(self, dim: int, index: Self, value: Self) -> None:
        """`IndexFillIntTensor`, in place."""
        ops.in_place(ops.index_fill, self, dim, index, value)

    IndexFillIntTensor_ = twin(MustIndexFillIntTensor_)

    @checked
    def MustGather(self, dim: int, index: Self, sparseGrad: bool, del_: bool = False) -> Self:
        """The element at each `index` along `dim`."""
        unsupported(sparseGrad=sparseGrad)
        return ops.gather(self, dim, index)

    Gather = twin(MustGather)

    @checked
    def MustScatter(self, dim: int, index: Self, src: Self, del_: bool = False) -> Self:
        """This tensor with values written at each `index` along `dim`."""
        return ops.scatter(self, dim, index, src)

    Scatter = twin(MustScatter)

    @checked
    def MustScatter_(self, dim: int, index: Self, src: Self) -> None:
        """`Scatter`, in place."""
        ops.in_place(ops.scatter, self, dim, index, src)

    Scatter_ = twin(MustScatter_)

    @checked
    def MustScatterValue(self, dim: int, index: Self, value: ScalarLike, del_: bool = False) -> Self:
        """This tensor with values written at each `index` along `dim`."""
        return ops.scatter(self, dim, index, number(value))

    ScatterValue = twin(MustScatterValue)

    @checked
    def MustScatterValue_(self, dim: int, index: Self, value: ScalarLike) -> None:
        """`ScatterValue`, in place."""
        ops.in_place(ops.scatter, self, dim, index, number(value))

    ScatterValue_ = twin(MustScatterValue_)

    @checked
    def MustScatterAdd(self, dim: int, index: Self, src: Self, del_: bool = False) -> Self:
        """`Scatter`, adding instead of replacing."""
        return ops.scatter_add(self, dim, index, src)

    ScatterAdd = twin(MustScatterAdd)

    @checked
    def MustScatterAdd_(self, dim: int, index: Self, src: Self) -> None:
        """`ScatterAdd`, in place."""
        ops.in_place(ops.scatter_add, self, dim, index, src)

    ScatterAdd_ = twin(MustScatterAdd_)

    @checked
    def MustScatterReduce(self, dim: int, index: Self, src: Self, reduce: str, del_: bool = False) -> Self:
        """`Scatter`, combining by "add" or "multiply"."""
        return _combined(self, dim, index, src, reduce)

    ScatterReduce = twin(MustScatterReduce)

    @checked
    def MustScatterReduce_(self, dim: int, index: Self, src: Self, reduce: str) -> None:
        """`ScatterReduce`, in place."""
        ops.in_place(_combined, self, dim, index, src, reduce)

    ScatterReduce_ = twin(MustScatterReduce_)

    @checked
    def MustMaskedScatter(self, mask: Self, source: Self, del_: bool = False) -> Self:
        """This tensor with the first elements of `source`, in order, where `mask` holds."""
        return ops.masked_scatter(self, mask, source)

    MaskedScatter = twin(MustMaskedScatter)

    @checked
    def MustMaskedScatter_(self, mask: Self, source: Self) -> None:
        """`MaskedScatter`, in place."""
        ops.in_place(ops.masked_scatter, self, mask, source)

    MaskedScatter_ = twin(MustMaskedScatter_)

    @checked
    def MustIndexReduce(
        self, dim: int, index: Self, source: Self, reduce: str, includeSelf: bool, del_: bool = False
    ) -> Self:
        """`IndexAdd`, combining by "prod", "mean", "amax" or "amin"."""
        return ops.index_reduce(self, dim, index, source, reduce, includeSelf)

    IndexReduce = twin(MustIndexReduce)

    @checked
    def MustIndexReduce_(self, dim: int, index: Self, source: Self, reduce: str, includeSelf: bool) -> None:
        """`IndexReduce`, in place."""
        ops.in_place(ops.index_reduce, self, dim, index, source, reduce, includeSelf)

    IndexReduce_ = twin(MustIndexReduce_)
    MustTake, Take = with_tensor(ops.take, "The elements at positions in the flattened tensor.")

    @checked
    def MustTakeAlongDim(self, indices: Self, dim: OptionalInts, del_: bool = False) -> Self:
        """`Gather` with broadcasting, along an optional dimension."""
        return ops.take_along_dim(self, indices, one(dim))

    TakeAlongDim = twin(MustTakeAlongDim)

    @checked
    def MustPut(self, index: Self, source: Self, accumulate: bool, del_: bool = False) -> Self:
        """This tensor with `source` written, or added, at positions in the flattened tensor."""
        return ops.put(self, index, source, accumulate)

    Put = twin(MustPut)

    @checked
    def MustPut_(self, index: Self, source: Self, accumulate: bool) -> None:
        """`Put`, in place."""
        ops.in_place(ops.put, self, index, source, accumulate)

    Put_ = twin(MustPut_)

    @checked
    def MustSelectScatter(self, src: Self, dim: int, index: int, del_: bool = False) -> Self:
        """A copy whose `Select` holds `src`."""
        return ops.with_view_replaced(self, src, lambda x: ops.select(x, dim, index))

    SelectScatter = twin(MustSelectScatter)

    @checked
    def MustSliceScatter(
        self, src: Self, dim: int, start: OptionalInts, end: OptionalInts, step: int, del_: bool = False
    ) -> Self:
        """A copy whose `Slice` holds `src`."""
        return ops.with_view_replaced(
            self, src, lambda x: ops.slice_along(x, dim, one(start), one(end), step)
        )

    SliceScatter = twin(MustSliceScatter)

    @checked
    def MustDiagonalScatter(self, src: Self, offset: int, dim1: int, dim2: int, del_: bool = False) -> Self:
        """A copy whose `Diagonal` holds `src`."""
        return ops.with_view_replaced(self, src, lambda x: ops.diagonal(x, offset, dim1, dim2))

    DiagonalScatter = twin(MustDiagonalScatter)
    MustMaskedSelect, MaskedSelect = with_tensor(
        ops.masked_select, "The elements where `mask` holds, as a vector."
    )
    MustNonzero, Nonzero = unary(ops.nonzero, "The position of each nonzero element, a row each.")
    MustArgwhere, Argwhere = unary(ops.nonzero, "The position of each nonzero element, a row each.")

    @checked
    def MustNonzeroNumpy(self, del_: bool = False) -> list[Self]:
        """The positions of the nonzero elements, a vector for each dimension."""
        return ops.unbind(ops.nonzero(ops.atleast_1d(self)), 1)

    NonzeroNumpy = twin(MustNonzeroNumpy)

    @checked
    def MustSort(self, dim: int, descending: bool, del_: bool = False) -> tuple[Self, Self]:
        """The values in order along `dim`, and where each came from."""
        return ops.sort(self, dim, descending)

    Sort = twin(MustSort)

    @checked
    def MustSortStable(
        self, stable: bool, dim: int, descending: bool, del_: bool = False
    ) -> tuple[Self, Self]:
        """`Sort`, which is always stable."""
        return ops.sort(self, dim, descending)

    SortStable = twin(MustSortStable)

    @checked
    def MustMsort(self, del_: bool = False) -> Self:
        """The values in order along dimension 0."""
        return ops.sort(self, 0)[0]

    Msort = twin(MustMsort)

    @checked
    def MustArgsort(self, dim: int, descending: bool, del_: bool = False) -> Self:
        """The positions that put the values in order along `dim`."""
        return ops.argsort(self, dim, descending)

    Argsort = twin(MustArgsort)

    @checked
    def MustArgsortStable(self, stable: bool, dim: int, descending: bool, del_: bool = False) -> Self:
        """`Argsort`, which is always stable."""
        return ops.argsort(self, dim, descending)

    ArgsortStable = twin(MustArgsortStable)

    @checked
    def MustTopK(
        self, k: int, dim: int, largest: bool, sorted: bool, del_: bool = False
    ) -> tuple[Self, Self]:
        """The `k` largest or smallest values along `dim`, always sorted, and their positions."""
        return ops.topk(self, k, dim, largest)

    TopK = twin(MustTopK)

    @checked
    def MustTopk(
        self, k: int, dim: int, largest: bool, sorted: bool, del_: bool = False
    ) -> tuple[Self, Self]:
        """The `k` largest or smallest values along `dim`, always sorted, and their positions."""
        return ops.topk(self, k, dim, largest)

    Topk = twin(MustTopk)

    @checked
    def MustScatterValueReduce(
        self, dim: int, index: Self, value: ScalarLike, reduce: str, del_: bool = False
    ) -> Self:
        """`ScatterValue`, combining by "add" or "multiply"."""
        return _combined_with_number(self, dim, index, number(value), reduce)

    ScatterValueReduce = twin(MustScatterValueReduce)

    @checked
    def MustScatterValueReduce_(self, dim: int, index: Self, value: ScalarLike, reduce: str) -> None:
        """`ScatterValueReduce`, in place."""
        ops.in_place(_combined_with_number, self, dim, index, number(value), reduce)

    ScatterValueReduce_ = twin(MustScatterValueReduce_)

    @checked
    def MustEmbeddingRenorm_(self, indices: Self, maxNorm: float, normType: float) -> None:
        """Scale down each indexed row whose norm exceeds `maxNorm`."""
        embedding.limit_norms(self, indices, maxNorm, normType)

    EmbeddingRenorm_ = twin(MustEmbeddingRenorm_)
