"""Reductions, running totals, sorting and counting."""

from collections.abc import Sequence
from typing import Literal

from ....core import ops
from ..._aten import ordering, reductions
from ..._aten.types import Ints
from .._dialect import typed
from .._reductions import as_asked
from .._tensor import Tensor
from .._types import DType, Pair
from ._binding import binds, like

__all__ = [
    "all", "allDim", "amax", "amin", "aminmax", "any", "anyDim", "argmax", "argmin", "argsort",
    "argsort_tblb", "bincount", "bucketize_stbb", "bucketize_ttbb", "corrcoef", "count_nonzero_tl", "cov",
    "cummax_tl", "cummin_tl", "cumprod", "cumsum", "frobenius_norm", "histc", "histogram_tlatb",
    "histogram_tttb", "isin_stbb", "isin_tsbb", "isin_ttbb", "kthvalue", "logSoftmax", "logsumexp", "max",
    "maxAll", "maxDim", "meanAll", "meanDim", "medianAll", "medianDim", "min", "minAll", "minDim", "mode",
    "msort", "nanmean", "nanmedian_t", "nanmedian_tlb", "nanquantile_tdlbs", "nanquantile_ttlbs", "nansum",
    "normAll", "normCastAll", "normCastDim", "normDim", "nuclearNormAll", "nuclearNormDim", "prodAll",
    "prodDim", "quantile_tdlbs", "quantile_ttlbs", "searchsorted_tsbbst", "searchsorted_ttbbst", "softmax",
    "sort", "sort_tblb", "stdAll", "stdDim", "stdMeanAll", "stdMeanDim", "std_mean_tllb", "std_tllb",
    "sumAll", "sumDim", "topk", "unique_consecutive", "unique_dim", "unique_dim_consecutive", "var", "varDim",
    "varMean", "varMeanDim", "var_mean_tllb", "var_tllb",
]  # fmt: skip


@binds(reductions.all)
def allDim(input: Tensor, dim: Ints | None, keepdim: bool) -> Tensor: ...


anyDim = like(allDim, "anyDim", reductions.any)
amax = like(allDim, "amax", reductions.amax)
amin = like(allDim, "amin", reductions.amin)


@binds(reductions.argmax)
def argmax(input: Tensor, dim: int | None, keepdim: bool) -> Tensor: ...


argmin = like(argmax, "argmin", reductions.argmin)


@binds(reductions.corrcoef)
def corrcoef(input: Tensor) -> Tensor: ...


medianAll = like(corrcoef, "medianAll", ordering.median)
nanmedian_t = like(corrcoef, "nanmedian_t", ordering.nanmedian)
minAll = like(corrcoef, "minAll", reductions.min)
maxAll = like(corrcoef, "maxAll", reductions.max)
msort = like(corrcoef, "msort", ordering.msort)
all = like(corrcoef, "all", reductions.all)
any = like(corrcoef, "any", reductions.any)


@binds(reductions.cummax)
def cummax_tl(input: Tensor, dim: int) -> tuple[Tensor, Tensor]: ...


cummin_tl = like(cummax_tl, "cummin_tl", reductions.cummin)


@binds(reductions.cumprod)
def cumprod(input: Tensor, dim: int, dtype: DType) -> Tensor: ...


cumsum = like(cumprod, "cumsum", reductions.cumsum)
logSoftmax = like(cumprod, "logSoftmax", reductions.log_softmax)
softmax = like(cumprod, "softmax", reductions.softmax)


@binds(reductions.logsumexp)
def logsumexp(input: Tensor, dim: Ints, keepdim: bool) -> Tensor: ...


frobenius_norm = like(logsumexp, "frobenius_norm", reductions.frobenius_norm)


@binds(reductions.max)
def maxDim(input: Tensor, dim: int, keepdim: bool) -> tuple[Tensor, Tensor]: ...


medianDim = like(maxDim, "medianDim", ordering.median)
nanmedian_tlb = like(maxDim, "nanmedian_tlb", ordering.nanmedian)
minDim = like(maxDim, "minDim", reductions.min)
mode = like(maxDim, "mode", ordering.mode)


@binds(reductions.mean)
def meanAll(input: Tensor, dtype: DType) -> Tensor: ...


sumAll = like(meanAll, "sumAll", reductions.sum)
prodAll = like(meanAll, "prodAll", reductions.prod)


@binds(reductions.mean)
def meanDim(input: Tensor, dim: Ints | None, keepdim: bool, dtype: DType) -> Tensor: ...


nanmean = like(meanDim, "nanmean", reductions.nanmean)
sumDim = like(meanDim, "sumDim", reductions.sum)
nansum = like(meanDim, "nansum", reductions.nansum)


@binds(reductions.std)
def stdAll(input: Tensor, unbiased: bool) -> Tensor: ...


var = like(stdAll, "var", reductions.var)


@binds(reductions.std)
def stdDim(input: Tensor, dim: Ints | None, unbiased: bool, keepdim: bool) -> Tensor: ...


varDim = like(stdDim, "varDim", reductions.var)


@binds(reductions.std)
def std_tllb(input: Tensor, dim: Ints | None, correction: int, keepdim: bool) -> Tensor: ...


var_tllb = like(std_tllb, "var_tllb", reductions.var)


@binds(reductions.std_mean)
def stdMeanAll(input: Tensor, unbiased: bool) -> tuple[Tensor, Tensor]: ...


varMean = like(stdMeanAll, "varMean", reductions.var_mean)


@binds(reductions.std_mean)
def stdMeanDim(input: Tensor, dim: Ints | None, unbiased: bool, keepdim: bool) -> tuple[Tensor, Tensor]: ...


varMeanDim = like(stdMeanDim, "varMeanDim", reductions.var_mean)


@binds(reductions.std_mean)
def std_mean_tllb(
    input: Tensor, dim: Ints | None, correction: int, keepdim: bool
) -> tuple[Tensor, Tensor]: ...


var_mean_tllb = like(std_mean_tllb, "var_mean_tllb", reductions.var_mean)


@binds(reductions.max)
def max(input: Tensor, other: Tensor) -> Tensor: ...


min = like(max, "min", reductions.min)


@binds(ordering.quantile)
def quantile_ttlbs(
    input: Tensor, q: Tensor, dim: int | None, keepdim: bool, interpolation: str
) -> Tensor: ...


nanquantile_ttlbs = like(quantile_ttlbs, "nanquantile_ttlbs", ordering.nanquantile)


@binds(ordering.quantile)
def quantile_tdlbs(input: Tensor, q: float, dim: int | None, keepdim: bool, interpolation: str) -> Tensor: ...


nanquantile_tdlbs = like(quantile_tdlbs, "nanquantile_tdlbs", ordering.nanquantile)


@binds(ordering.bincount)
def bincount(input: Tensor, weights: Tensor | None, minlength: int) -> Tensor: ...
@binds(reductions.count_nonzero)
def count_nonzero_tl(input: Tensor, dim: Ints | None) -> Tensor: ...
@binds(reductions.cov)
def cov(input: Tensor, correction: int, fweights: Tensor | None, aweights: Tensor | None) -> Tensor: ...
@binds(ordering.isin)
def isin_ttbb(elements: Tensor, test_elements: Tensor, assume_unique: bool, invert: bool) -> Tensor: ...
@binds(ordering.isin)
def isin_tsbb(elements: Tensor, test_elements: float, assume_unique: bool, invert: bool) -> Tensor: ...
@binds(ordering.isin)
def isin_stbb(elements: float, test_elements: Tensor, assume_unique: bool, invert: bool) -> Tensor: ...
@binds(ordering.kthvalue)
def kthvalue(input: Tensor, k: int, dim: int, keepdim: bool) -> tuple[Tensor, Tensor]: ...
@binds(reductions.aminmax)
def aminmax(input: Tensor, dim: int | None, keepdim: bool) -> tuple[Tensor, Tensor]: ...
@binds(reductions.prod)
def prodDim(input: Tensor, dim: int | None, keepdim: bool, dtype: DType) -> Tensor: ...
@binds(ordering.unique_dim)
def unique_dim(
    input: Tensor, dim: int, sorted: bool, return_inverse: bool, return_counts: bool
) -> tuple[Tensor, Tensor, Tensor]: ...
@typed
def unique_consecutive(
    input: Tensor, return_inverse: bool, return_counts: bool, dim: int | None
) -> tuple[Tensor, Tensor, Tensor]:
    """Runs of equal neighbours merged; if asked, which run each input is in, and the runs' lengths."""
    return as_asked(ops.unique_consecutive(input, dim), return_inverse, return_counts)


@binds(ordering.unique_dim_consecutive)
def unique_dim_consecutive(
    input: Tensor, dim: int, return_inverse: bool, return_counts: bool
) -> tuple[Tensor, Tensor, Tensor]: ...
@binds(reductions.norm)
def normCastAll(input: Tensor, p: float | None, dtype: DType) -> Tensor: ...
@binds(reductions.norm)
def normAll(input: Tensor, p: float | None) -> Tensor: ...
@binds(reductions.norm)
def normCastDim(input: Tensor, p: float | None, dim: Ints | None, keepdim: bool, dtype: DType) -> Tensor: ...
@binds(reductions.norm)
def normDim(input: Tensor, p: float | None, dim: Ints | None, keepdim: bool) -> Tensor: ...
@binds(reductions.nuclear_norm)
def nuclearNormAll(input: Tensor, keepdim: bool) -> Tensor: ...
@binds(reductions.nuclear_norm)
def nuclearNormDim(input: Tensor, dim: Pair, keepdim: bool) -> Tensor: ...
@binds(ordering.histc)
def histc(input: Tensor, bins: int, min: float, max: float) -> Tensor: ...
@binds(ordering.histogram)
def histogram_tttb(
    input: Tensor, bins: Tensor, weight: Tensor | None, density: bool
) -> tuple[Tensor, Tensor]: ...
@binds(ordering.histogram)
def histogram_tlatb(
    input: Tensor, bins: int, range: Sequence[float] | None, weight: Tensor | None, density: bool
) -> tuple[Tensor, Tensor]: ...
@binds(ordering.sort)
def sort(input: Tensor, dim: int, descending: bool) -> tuple[Tensor, Tensor]: ...
@binds(ordering.sort)
def sort_tblb(input: Tensor, stable: bool, dim: int, descending: bool) -> tuple[Tensor, Tensor]: ...
@binds(ordering.argsort)
def argsort(input: Tensor, dim: int, descending: bool) -> Tensor: ...
@binds(ordering.argsort)
def argsort_tblb(input: Tensor, stable: bool, dim: int, descending: bool) -> Tensor: ...
@binds(ordering.topk)
def topk(input: Tensor, k: int, dim: int, largest: bool, sorted: bool) -> tuple[Tensor, Tensor]: ...
@binds(ordering.bucketize)
def bucketize_ttbb(input: Tensor, boundaries: Tensor, out_int32: bool, right: bool) -> Tensor: ...
@binds(ordering.bucketize)
def bucketize_stbb(input: float, boundaries: Tensor, out_int32: bool, right: bool) -> Tensor: ...
@binds(ordering.searchsorted)
def searchsorted_ttbbst(
    sorted_sequence: Tensor,
    input: Tensor,
    out_int32: bool,
    right: bool,
    side: Literal["left", "right"] | None,
    sorter: Tensor | None,
) -> Tensor: ...
@binds(ordering.searchsorted)
def searchsorted_tsbbst(
    sorted_sequence: Tensor,
    input: float,
    out_int32: bool,
    right: bool,
    side: Literal["left", "right"] | None,
    sorter: Tensor | None,
) -> Tensor: ...
