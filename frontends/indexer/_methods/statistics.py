"""Order statistics, counts and covariance."""

from typing import Any, Self

from ....core import dtypes, ops
from ....core.checks import require_choice, require_rank
from ....core.tensor import T
from .._dialect import TensorBase, checked, given
from .._generating import OptionalInt, Tensor, generated, unary
from .._kinds import DType, OptionalInts, one
from .._results import twin


def _median_dim(self: Any, dim: int, keepdim: bool, del_: bool = False) -> tuple[Tensor, Tensor]: ...
def _kthvalue(self: Any, k: int, dim: int, keepdim: bool, del_: bool = False) -> tuple[Tensor, Tensor]: ...
def _quantile(
    self: Any, q: Tensor, dim: OptionalInt, keepdim: bool, interpolation: str, del_: bool = False
) -> Tensor: ...
def _quantile_scalar(
    self: Any, q: float, dim: OptionalInt, keepdim: bool, interpolation: str, del_: bool = False
) -> Tensor: ...
def _nansum(
    self: Any, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
) -> Tensor: ...
def _cummax(self: Any, dim: int, del_: bool = False) -> tuple[Tensor, Tensor]: ...
def _count_nonzero(self: Any, dim: OptionalInt, del_: bool = False) -> Tensor: ...
def _count_nonzero_dim_intlist(self: Any, dim: OptionalInts, del_: bool = False) -> Tensor: ...
def _cov(
    self: Any, correction: int, fweights: Tensor | None, aweights: Tensor | None, del_: bool = False
) -> Tensor: ...
def _histc(self: Any, bins: int, del_: bool = False) -> Tensor: ...
def _bincount(self: Any, weights: Tensor | None, minlength: int, del_: bool = False) -> Tensor: ...


def positions(sequence: T, values: T | float, as_int32: bool, right: bool, order: T | None = None) -> T:
    """Where values would go in a sorted sequence."""
    found = ops.searchsorted(sequence, values, right, order)
    return ops.cast(found, dtypes.int32) if as_int32 else found


def is_right(right: bool, side: str) -> bool:
    """Whether a value goes after its equals, which two arguments can say."""
    require_choice(side, "side", ("", "right") if right else ("", "left", "right"))
    return right or side == "right"


def _wanted(results: tuple[T, T, T], has_inverse: bool, has_counts: bool) -> tuple[T, T, T]:
    """As in libtorch, a result that was not asked for is empty."""
    values, inverse, counts = results
    empty = ops.zeros(type(values), (0,), dtypes.int64)
    return values, inverse if has_inverse else empty, counts if has_counts else empty


class Statistics(TensorBase):
    """Reductions that sort or count."""

    __slots__ = ()

    MustMedian, Median = generated(ops.median, unary, "The median of all the elements, the lower of two.")
    MustMedianDim, MedianDim = generated(
        ops.median_along, _median_dim, "The medians along `dim`, and where they are."
    )

    @checked
    def MustNanmedian(self, del_: bool = False) -> Self:
        """`Median`, passing over NaN."""
        return ops.median(self, True)

    Nanmedian = twin(MustNanmedian)

    @checked
    def MustNanmedianDim(self, dim: int, keepdim: bool, del_: bool = False) -> tuple[Self, Self]:
        """`MedianDim`, passing over NaN."""
        return ops.median_along(self, dim, keepdim, True)

    NanmedianDim = twin(MustNanmedianDim)

    MustKthvalue, Kthvalue = generated(
        ops.kthvalue, _kthvalue, "The `k`th smallest values along `dim`, counting from 1, and where they are."
    )
    MustMode, Mode = generated(ops.mode, _median_dim, "The commonest values along `dim`, and where they are.")
    MustQuantile, Quantile = generated(ops.quantile, _quantile, "Quantiles along an optional dimension.")
    MustQuantileScalar, QuantileScalar = generated(
        ops.quantile, _quantile_scalar, "Quantiles along an optional dimension."
    )

    @checked
    def MustNanquantile(
        self, q: Self, dim: OptionalInts, keepdim: bool, interpolation: str, del_: bool = False
    ) -> Self:
        """Quantiles, passing over NaN."""
        return ops.quantile(self, q, one(dim), keepdim, interpolation, True)

    Nanquantile = twin(MustNanquantile)

    @checked
    def MustNanquantileScalar(
        self, q: float, dim: OptionalInts, keepdim: bool, interpolation: str, del_: bool = False
    ) -> Self:
        """Quantiles, passing over NaN."""
        return ops.quantile(self, q, one(dim), keepdim, interpolation, True)

    NanquantileScalar = twin(MustNanquantileScalar)

    MustNansum, Nansum = generated(ops.nansum, _nansum, "The sums of the elements that are not NaN.")
    MustNanmean, Nanmean = generated(ops.nanmean, _nansum, "The means of the elements that are not NaN.")
    MustCummax, Cummax = generated(ops.cummax, _cummax, "The running maxima along `dim`, and where each is.")
    MustCummin, Cummin = generated(ops.cummin, _cummax, "The running minima along `dim`, and where each is.")
    MustCountNonzero, CountNonzero = generated(
        ops.count_nonzero, _count_nonzero, "How many elements are not zero, along an optional dimension."
    )
    MustCountNonzeroDimIntlist, CountNonzeroDimIntlist = generated(
        ops.count_nonzero, _count_nonzero_dim_intlist, "How many elements are not zero, over some dimensions."
    )
    MustCov, Cov = generated(
        ops.cov, _cov, "The covariance of the rows, with optional weights for the columns."
    )
    MustCorrcoef, Corrcoef = generated(ops.corrcoef, unary, "Pearson's correlation of the rows.")
    MustHistc, Histc = generated(ops.histc, _histc, "Counts in equal bins over the range of the values.")
    MustBincount, Bincount = generated(
        ops.bincount, _bincount, "How often each integer from 0 up occurs, or the total of its weights."
    )

    @checked
    def MustUniqueDim(
        self, dim: int, sorted: bool, returnInverse: bool, returnCounts: bool, del_: bool = False
    ) -> tuple[Self, Self, Self]:
        """The distinct slices along `dim`, always sorted; which one each input is; and their counts."""
        return _wanted(ops.unique(self, dim), returnInverse, returnCounts)

    UniqueDim = twin(MustUniqueDim)

    @checked
    def MustUniqueDimConsecutive(
        self, dim: int, returnInverse: bool, returnCounts: bool, del_: bool = False
    ) -> tuple[Self, Self, Self]:
        """`UniqueDim`, merging only runs of neighbours."""
        return _wanted(ops.unique_consecutive(self, dim), returnInverse, returnCounts)

    UniqueDimConsecutive = twin(MustUniqueDimConsecutive)

    @checked
    def MustUniqueConsecutive(
        self, returnInverse: bool, returnCounts: bool, dim: OptionalInts, del_: bool = False
    ) -> tuple[Self, Self, Self]:
        """`UniqueDimConsecutive` along an optional dimension."""
        return _wanted(ops.unique_consecutive(self, one(dim)), returnInverse, returnCounts)

    UniqueConsecutive = twin(MustUniqueConsecutive)

    @checked
    def MustBucketize(self, boundaries: Self, outInt32: bool, right: bool, del_: bool = False) -> Self:
        """Where each element would go among sorted boundaries."""
        require_rank(boundaries, "the boundaries", 1)
        return positions(boundaries, self, outInt32, right)

    Bucketize = twin(MustBucketize)

    @checked
    def MustSearchsorted(
        self,
        sortedSequence: Self,
        outInt32: bool,
        right: bool,
        side: str,
        sorter: Self | None,
        del_: bool = False,
    ) -> Self:
        """Where each element would go in a sorted sequence. `side` may be empty."""
        return positions(sortedSequence, self, outInt32, is_right(right, side), given(sorter))

    Searchsorted = twin(MustSearchsorted)
