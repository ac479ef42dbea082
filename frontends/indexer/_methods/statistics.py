"""Order statistics, counts and covariance."""

from typing import Self

from ....core import dtypes, ops
from ....core.checks import require_choice, require_rank
from ....core.tensor import T
from .._dialect import TensorBase, checked, given
from .._kinds import DType, OptionalInts, one, some
from .._results import twin
from .families import unary


def _positions(sequence: T, values: T, as_int32: bool, right: bool, order: T | None = None) -> T:
    found = ops.searchsorted(sequence, values, right, order)
    return ops.cast(found, dtypes.int32) if as_int32 else found


def _is_right(right: bool, side: str) -> bool:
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

    MustMedian, Median = unary(ops.median, "The median of all the elements, the lower of two.")

    @checked
    def MustMedianDim(self, dim: int, keepdim: bool, del_: bool = False) -> tuple[Self, Self]:
        """The medians along `dim`, and where they are."""
        return ops.median_along(self, dim, keepdim)

    MedianDim = twin(MustMedianDim)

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

    @checked
    def MustKthvalue(self, k: int, dim: int, keepdim: bool, del_: bool = False) -> tuple[Self, Self]:
        """The `k`th smallest values along `dim`, counting from 1, and where they are."""
        return ops.kthvalue(self, k, dim, keepdim)

    Kthvalue = twin(MustKthvalue)

    @checked
    def MustMode(self, dim: int, keepdim: bool, del_: bool = False) -> tuple[Self, Self]:
        """The commonest values along `dim`, and where they are."""
        return ops.mode(self, dim, keepdim)

    Mode = twin(MustMode)

    @checked
    def MustQuantile(
        self, q: Self, dim: OptionalInts, keepdim: bool, interpolation: str, del_: bool = False
    ) -> Self:
        """Quantiles along an optional dimension."""
        return ops.quantile(self, q, one(dim), keepdim, interpolation)

    Quantile = twin(MustQuantile)

    @checked
    def MustQuantileScalar(
        self, q: float, dim: OptionalInts, keepdim: bool, interpolation: str, del_: bool = False
    ) -> Self:
        """Quantiles along an optional dimension."""
        return ops.quantile(self, q, one(dim), keepdim, interpolation)

    QuantileScalar = twin(MustQuantileScalar)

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

    @checked
    def MustNansum(
        self, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
    ) -> Self:
        """The sums of the elements that are not NaN."""
        return ops.nansum(self, some(dim), keepdim, dtype.value)

    Nansum = twin(MustNansum)

    @checked
    def MustNanmean(
        self, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
    ) -> Self:
        """The means of the elements that are not NaN."""
        return ops.nanmean(self, some(dim), keepdim, dtype.value)

    Nanmean = twin(MustNanmean)

    @checked
    def MustCummax(self, dim: int, del_: bool = False) -> tuple[Self, Self]:
        """The running maxima along `dim`, and where each is."""
        return ops.cummax(self, dim)

    Cummax = twin(MustCummax)

    @checked
    def MustCummin(self, dim: int, del_: bool = False) -> tuple[Self, Self]:
        """The running minima along `dim`, and where each is."""
        return ops.cummin(self, dim)

    Cummin = twin(MustCummin)

    @checked
    def MustCountNonzero(self, dim: OptionalInts, del_: bool = False) -> Self:
        """How many elements are not zero, along an optional dimension."""
        return ops.count_nonzero(self, one(dim))

    CountNonzero = twin(MustCountNonzero)

    @checked
    def MustCountNonzeroDimIntlist(self, dim: OptionalInts, del_: bool = False) -> Self:
        """How many elements are not zero, over some dimensions."""
        return ops.count_nonzero(self, some(dim))

    CountNonzeroDimIntlist = twin(MustCountNonzeroDimIntlist)

    @checked
    def MustCov(
        self, correction: int, fweights: Self | None, aweights: Self | None, del_: bool = False
    ) -> Self:
        """The covariance of the rows, with optional weights for the columns."""
        return ops.cov(self, correction, given(fweights), given(aweights))

    Cov = twin(MustCov)
    MustCorrcoef, Corrcoef = unary(ops.corrcoef, "Pearson's correlation of the rows.")

    @checked
    def MustHistc(self, bins: int, del_: bool = False) -> Self:
        """Counts in equal bins over the range of the values."""
        return ops.histc(self, bins)

    Histc = twin(MustHistc)

    @checked
    def MustBincount(self, weights: Self | None, minlength: int, del_: bool = False) -> Self:
        """How often each integer from 0 up occurs, or the total of its weights."""
        return ops.bincount(self, given(weights), minlength)

    Bincount = twin(MustBincount)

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
        return _positions(boundaries, self, outInt32, right)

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
        return _positions(sortedSequence, self, outInt32, _is_right(right, side), given(sorter))

    Searchsorted = twin(MustSearchsorted)
