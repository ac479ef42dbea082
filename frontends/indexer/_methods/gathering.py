"""Reading and writing elements by position."""

from collections.abc import Sequence
from typing import Annotated, Any, Self

from ....core import dtypes, ops
from ....core.checks import require_choice
from ....core.errors import ArgumentError
from ....core.nn import embedding
from ....core.tensor import T, dtype_of, shape_of
from ..._aten import forms as aten_forms
from ..._aten import ordering as aten_ordering
from ..._aten import selection as aten_selection
from .._dialect import TensorBase, checked, given
from .._generating import OptionalInt, Tensor, generated, in_place, on_copy, unary
from .._kinds import ScalarLike, unsupported
from .._results import twin


def _one_hot(self: Any, numClasses: int, del_: bool = False) -> Tensor: ...
def _take(self: Any, other: Annotated[Tensor, "index"], del_: bool = False) -> Tensor: ...
def _masked_select(self: Any, other: Annotated[Tensor, "mask"], del_: bool = False) -> Tensor: ...
def _index_select(self: Any, dim: int, index: Tensor, del_: bool = False) -> Tensor: ...
def _index_add(self: Any, dim: int, index: Tensor, source: Tensor, del_: bool = False) -> Tensor: ...
def _index_add_(self: Any, dim: int, index: Tensor, source: Tensor) -> None: ...
def _index_fill(self: Any, dim: int, index: Tensor, value: ScalarLike, del_: bool = False) -> Tensor: ...
def _index_fill_(self: Any, dim: int, index: Tensor, value: ScalarLike) -> None: ...
def _index_fill_int_tensor(
    self: Any, dim: int, index: Tensor, value: Tensor, del_: bool = False
) -> Tensor: ...
def _index_fill_int_tensor_(self: Any, dim: int, index: Tensor, value: Tensor) -> None: ...
def _scatter(self: Any, dim: int, index: Tensor, src: Tensor, del_: bool = False) -> Tensor: ...
def _scatter_(self: Any, dim: int, index: Tensor, src: Tensor) -> None: ...
def _scatter_reduce(
    self: Any, dim: int, index: Tensor, src: Tensor, reduce: str, del_: bool = False
) -> Tensor: ...
def _scatter_reduce_(self: Any, dim: int, index: Tensor, src: Tensor, reduce: str) -> None: ...
def _masked_scatter(self: Any, mask: Tensor, source: Tensor, del_: bool = False) -> Tensor: ...
def _masked_scatter_(self: Any, mask: Tensor, source: Tensor) -> None: ...
def _index_reduce(
    self: Any, dim: int, index: Tensor, source: Tensor, reduce: str, includeSelf: bool, del_: bool = False
) -> Tensor: ...
def _index_reduce_(
    self: Any, dim: int, index: Tensor, source: Tensor, reduce: str, includeSelf: bool
) -> None: ...
def _take_along_dim(self: Any, indices: Tensor, dim: OptionalInt, del_: bool = False) -> Tensor: ...
def _put(self: Any, index: Tensor, source: Tensor, accumulate: bool, del_: bool = False) -> Tensor: ...
def _put_(self: Any, index: Tensor, source: Tensor, accumulate: bool) -> None: ...
def _select_scatter(self: Any, src: Tensor, dim: int, index: int, del_: bool = False) -> Tensor: ...
def _slice_scatter(
    self: Any, src: Tensor, dim: int, start: OptionalInt, end: OptionalInt, step: int, del_: bool = False
) -> Tensor: ...
def _diagonal_scatter(
    self: Any, src: Tensor, offset: int, dim1: int, dim2: int, del_: bool = False
) -> Tensor: ...
def _sort(self: Any, dim: int, descending: bool, del_: bool = False) -> tuple[Tensor, Tensor]: ...
def _argsort(self: Any, dim: int, descending: bool, del_: bool = False) -> Tensor: ...
def _top_k(
    self: Any, k: int, dim: int, largest: bool, sorted: bool, del_: bool = False
) -> tuple[Tensor, Tensor]: ...
def _scatter_value_reduce(
    self: Any, dim: int, index: Tensor, value: ScalarLike, reduce: str, del_: bool = False
) -> Tensor: ...
def _scatter_value_reduce_(self: Any, dim: int, index: Tensor, value: ScalarLike, reduce: str) -> None: ...
def _embedding_renorm(
    self: Any, indices: Tensor, maxNorm: float, normType: float, del_: bool = False
) -> Tensor: ...
def _embedding_renorm_(self: Any, indices: Tensor, maxNorm: float, normType: float) -> None: ...


def _index_of(indices: Sequence[T | None]) -> tuple[T | slice, ...]:
    return tuple([slice(None) if (index := given(each)) is None else index for each in indices])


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

    MustOneHot, OneHot = generated(
        ops.one_hot,
        _one_hot,
        "`Onehot` from Int64 to Int64. -1 classes means one more than the largest value.",
    )
    MustIndexSelect, IndexSelect = generated(
        ops.index_select, _index_select, "The slices at a vector of positions along `dim`."
    )
    MustIndexAdd, IndexAdd = generated(
        ops.index_add, _index_add, "This tensor with slice i of `source` added to slice `index[i]`."
    )
    MustIndexAdd_, IndexAdd_ = in_place(ops.index_add, _index_add_)
    MustIndexCopy, IndexCopy = generated(
        ops.index_copy, _index_add, "Slice `index[i]` replaced by slice i of `source`."
    )
    MustIndexCopy_, IndexCopy_ = generated(
        aten_forms.in_place(ops.index_copy), _index_add_, "Slice `index[i]` replaced by slice i of `source`."
    )
    MustIndexFill, IndexFill = generated(
        ops.index_fill, _index_fill, "This tensor with the slices at `index` set to `value`."
    )
    MustIndexFill_, IndexFill_ = in_place(ops.index_fill, _index_fill_)
    MustIndexFillIntTensor, IndexFillIntTensor = generated(
        ops.index_fill, _index_fill_int_tensor, "This tensor with the slices at `index` set to `value`."
    )
    MustIndexFillIntTensor_, IndexFillIntTensor_ = in_place(ops.index_fill, _index_fill_int_tensor_)

    @checked
    def MustGather(self, dim: int, index: Self, sparseGrad: bool, del_: bool = False) -> Self:
        """The element at each `index` along `dim`."""
        unsupported(sparseGrad=sparseGrad)
        return ops.gather(self, dim, index)

    Gather = twin(MustGather)

    MustScatter, Scatter = generated(
        ops.scatter, _scatter, "This tensor with values written at each `index` along `dim`."
    )
    MustScatter_, Scatter_ = in_place(ops.scatter, _scatter_)
    MustScatterValue, ScatterValue = generated(
        ops.scatter, _index_fill, "This tensor with values written at each `index` along `dim`."
    )
    MustScatterValue_, ScatterValue_ = in_place(ops.scatter, _index_fill_)
    MustScatterAdd, ScatterAdd = generated(
        ops.scatter_add, _scatter, "`Scatter`, adding instead of replacing."
    )
    MustScatterAdd_, ScatterAdd_ = in_place(ops.scatter_add, _scatter_)
    MustScatterReduce, ScatterReduce = generated(
        _combined, _scatter_reduce, '`Scatter`, combining by "add" or "multiply".'
    )
    MustScatterReduce_, ScatterReduce_ = in_place(_combined, _scatter_reduce_)
    MustMaskedScatter, MaskedScatter = generated(
        ops.masked_scatter,
        _masked_scatter,
        "This tensor with the first elements of `source`, in order, where `mask` holds.",
    )
    MustMaskedScatter_, MaskedScatter_ = in_place(ops.masked_scatter, _masked_scatter_)
    MustIndexReduce, IndexReduce = generated(
        ops.index_reduce, _index_reduce, '`IndexAdd`, combining by "prod", "mean", "amax" or "amin".'
    )
    MustIndexReduce_, IndexReduce_ = in_place(ops.index_reduce, _index_reduce_)
    MustTake, Take = generated(ops.take, _take, "The elements at positions in the flattened tensor.")
    MustTakeAlongDim, TakeAlongDim = generated(
        ops.take_along_dim, _take_along_dim, "`Gather` with broadcasting, along an optional dimension."
    )
    MustPut, Put = generated(
        ops.put, _put, "This tensor with `source` written, or added, at positions in the flattened tensor."
    )
    MustPut_, Put_ = in_place(ops.put, _put_)
    MustSelectScatter, SelectScatter = generated(
        aten_selection.select_scatter, _select_scatter, "A copy whose `Select` holds `src`."
    )
    MustSliceScatter, SliceScatter = generated(
        aten_selection.slice_scatter, _slice_scatter, "A copy whose `Slice` holds `src`."
    )
    MustDiagonalScatter, DiagonalScatter = generated(
        aten_selection.diagonal_scatter, _diagonal_scatter, "A copy whose `Diagonal` holds `src`."
    )
    MustMaskedSelect, MaskedSelect = generated(
        ops.masked_select, _masked_select, "The elements where `mask` holds, as a vector."
    )
    MustNonzero, Nonzero = generated(ops.nonzero, unary, "The position of each nonzero element, a row each.")
    MustArgwhere, Argwhere = generated(
        ops.nonzero, unary, "The position of each nonzero element, a row each."
    )

    @checked
    def MustNonzeroNumpy(self, del_: bool = False) -> list[Self]:
        """The positions of the nonzero elements, a vector for each dimension."""
        return ops.unbind(ops.nonzero(ops.atleast_1d(self)), 1)

    NonzeroNumpy = twin(MustNonzeroNumpy)

    MustSort, Sort = generated(ops.sort, _sort, "The values in order along `dim`, and where each came from.")

    @checked
    def MustSortStable(
        self, stable: bool, dim: int, descending: bool, del_: bool = False
    ) -> tuple[Self, Self]:
        """`Sort`, which is always stable."""
        return ops.sort(self, dim, descending)

    SortStable = twin(MustSortStable)

    MustMsort, Msort = generated(aten_ordering.msort, unary, "The values in order along dimension 0.")
    MustArgsort, Argsort = generated(
        ops.argsort, _argsort, "The positions that put the values in order along `dim`."
    )

    @checked
    def MustArgsortStable(self, stable: bool, dim: int, descending: bool, del_: bool = False) -> Self:
        """`Argsort`, which is always stable."""
        return ops.argsort(self, dim, descending)

    ArgsortStable = twin(MustArgsortStable)

    MustTopK, TopK = generated(
        aten_ordering.topk,
        _top_k,
        "The `k` largest or smallest values along `dim`, always sorted, and their positions.",
    )
    MustTopk, Topk = generated(
        aten_ordering.topk,
        _top_k,
        "The `k` largest or smallest values along `dim`, always sorted, and their positions.",
    )
    MustScatterValueReduce, ScatterValueReduce = generated(
        _combined_with_number, _scatter_value_reduce, '`ScatterValue`, combining by "add" or "multiply".'
    )
    MustScatterValueReduce_, ScatterValueReduce_ = in_place(_combined_with_number, _scatter_value_reduce_)
    MustEmbeddingRenorm_, EmbeddingRenorm_ = generated(
        embedding.limit_norms, _embedding_renorm_, "Scale down each indexed row whose norm exceeds `maxNorm`."
    )
    MustEmbeddingRenorm, EmbeddingRenorm = generated(
        on_copy(embedding.limit_norms), _embedding_renorm, "A copy, after `EmbeddingRenorm_`."
    )

    @checked
    def MustIndexTensorOut(self, out: Self, indices: Sequence[Self | None], del_: bool = False) -> Self:
        """NumPy's `self[*indices]`, written into `out`. An absent index is a whole dimension."""
        return ops.into(out, ops.index, self, _index_of(indices))

    IndexTensorOut = twin(MustIndexTensorOut)

    @checked
    def MustIndexPutOut(
        self, out: Self, indices: Sequence[Self], values: Self, accumulate: bool, del_: bool = False
    ) -> Self:
        """This tensor with `values` set, or added, at NumPy's `self[*indices]`, written into `out`."""
        return ops.into(out, aten_selection.index_put, self, indices, values, accumulate)

    IndexPutOut = twin(MustIndexPutOut)
