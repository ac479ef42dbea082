"""Reductions, running totals and rankings. A name without `Dim` reduces the whole tensor."""

from ...core import dtypes, ops
from .._aten import reductions as aten_reductions
from ._dialect import typed
from ._tensor import Tensor
from ._types import Dim, DType, KeepMode, core_dtype

__all__ = [
    "all", "allDim", "any", "anyDim", "argmax", "argmin", "cummax", "cummin", "cumprod", "cumsum",
    "logsumexp", "max", "maxDim", "mean", "meanDim", "median", "medianDim", "min", "minDim", "std", "stdMean",
    "stdMeanDim", "sumAll", "sumDim", "topK", "uniqueConsecutive", "uniqueDim", "uniqueDimConsecutive", "var",
]  # fmt: skip


@typed
def sumAll(t: Tensor) -> Tensor:
    """The sum of all elements. Integers and bools give `Int64`."""
    return ops.sum(t)


@typed
def sumDim(dim: Dim, keep: KeepMode, dtype: DType, t: Tensor) -> Tensor:
    """The sum along a dimension, in `dtype`."""
    return ops.sum(t, dim.value, keep._value_, core_dtype(dtype))


@typed
def mean(t: Tensor) -> Tensor:
    """The mean of all elements."""
    return ops.mean(t)


@typed
def meanDim(dim: Dim, keep: KeepMode, dtype: DType, t: Tensor) -> Tensor:
    """The mean along a dimension, in `dtype`."""
    return ops.mean(t, dim.value, keep._value_, core_dtype(dtype))


@typed
def var(t: Tensor) -> Tensor:
    """The unbiased variance of all elements."""
    return ops.var(t)


@typed
def std(t: Tensor) -> Tensor:
    """The square root of `var`."""
    return ops.std(t)


@typed
def stdMean(unbiased: bool, t: Tensor) -> tuple[Tensor, Tensor]:
    """The standard deviation and the mean of all elements."""
    return ops.std_mean(t, None, int(unbiased))


@typed
def stdMeanDim(dim: Dim, unbiased: bool, keep: KeepMode, t: Tensor) -> tuple[Tensor, Tensor]:
    """The standard deviation and the mean along a dimension."""
    return ops.std_mean(t, dim.value, int(unbiased), keep._value_)


@typed
def max(t: Tensor) -> Tensor:
    """The largest element."""
    return ops.amax(t)


@typed
def min(t: Tensor) -> Tensor:
    """The smallest element."""
    return ops.amin(t)


@typed
def maxDim(dim: Dim, keep: KeepMode, t: Tensor) -> tuple[Tensor, Tensor]:
    """The maxima along a dimension, and their indices."""
    return ops.max_along(t, dim.value, keep._value_)


@typed
def minDim(dim: Dim, keep: KeepMode, t: Tensor) -> tuple[Tensor, Tensor]:
    """The minima along a dimension, and their indices."""
    return ops.min_along(t, dim.value, keep._value_)


@typed
def argmax(dim: Dim, keep: KeepMode, t: Tensor) -> Tensor:
    """The index of the first maximum along a dimension."""
    return ops.argmax(t, dim.value, keep._value_)


@typed
def argmin(t: Tensor, dim: int, keepdim: bool) -> Tensor:
    """The index of the first minimum. Unlike `argmax`, it takes the tensor first, an int and a bool."""
    return ops.argmin(t, dim, keepdim)


@typed
def all(t: Tensor) -> bool:
    """Whether every element is nonzero."""
    return ops.item(ops.all(t))


@typed
def any(t: Tensor) -> bool:
    """Whether some element is nonzero."""
    return ops.item(ops.any(t))


@typed
def allDim(dim: Dim, keepdim: bool, t: Tensor) -> Tensor:
    """Whether every element along a dimension is nonzero."""
    return aten_reductions.all(t, dim.value, keepdim)


@typed
def anyDim(dim: Dim, keepdim: bool, t: Tensor) -> Tensor:
    """Whether some element along a dimension is nonzero."""
    return aten_reductions.any(t, dim.value, keepdim)


@typed
def logsumexp(keepdim: bool, dim: int, t: Tensor) -> Tensor:
    """`log(sum(exp(t)))` along a dimension, without overflow."""
    return ops.logsumexp(t, dim, keepdim)


@typed
def cumsum(dim: int, dtype: DType, t: Tensor) -> Tensor:
    """Running sums along a dimension, in `dtype`."""
    return ops.cumsum(t, dim, core_dtype(dtype))


@typed
def cumprod(dim: int, dtype: DType, t: Tensor) -> Tensor:
    """Running products along a dimension, in `dtype`."""
    return ops.cumprod(t, dim, core_dtype(dtype))


@typed
def topK(k: int, dim: Dim, largest: bool, sorted: bool, t: Tensor) -> tuple[Tensor, Tensor]:
    """The `k` largest or smallest values and their indices, in order even if `sorted` does not ask it."""
    return ops.topk(t, k, dim.value, largest)


@typed
def median(t: Tensor) -> Tensor:
    """The median of all elements; the lower of the middle two."""
    return ops.median(t)


@typed
def medianDim(dim: Dim, keep: KeepMode, t: Tensor) -> tuple[Tensor, Tensor]:
    """The medians along a dimension, and their indices."""
    return ops.median_along(t, dim.value, keep._value_)


@typed
def cummax(dim: int, t: Tensor) -> tuple[Tensor, Tensor]:
    """Running maxima along a dimension, and their indices."""
    return ops.cummax(t, dim)


@typed
def cummin(dim: int, t: Tensor) -> tuple[Tensor, Tensor]:
    """Running minima along a dimension, and their indices."""
    return ops.cummin(t, dim)


def as_asked(
    found: tuple[Tensor, Tensor, Tensor], inverse: bool, counts: bool
) -> tuple[Tensor, Tensor, Tensor]:
    """The results of a `unique`, with an empty tensor for each that was not asked for."""
    nothing = ops.zeros(Tensor, (0,), dtypes.int64)
    return found[0], found[1] if inverse else nothing, found[2] if counts else nothing


@typed
def uniqueDim(
    dim: int, sorted: bool, returnInverse: bool, returnCounts: bool, t: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """The distinct slices, always in order; if asked, which each input is, and their counts."""
    return as_asked(ops.unique(t, dim), returnInverse, returnCounts)


@typed
def uniqueDimConsecutive(
    dim: int, returnInverse: bool, returnCounts: bool, t: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """`uniqueDim`, merging only runs of neighbours."""
    return as_asked(ops.unique_consecutive(t, dim), returnInverse, returnCounts)


@typed
def uniqueConsecutive(
    returnInverse: bool, returnCounts: bool, dim: int, t: Tensor
) -> tuple[Tensor, Tensor, Tensor]:
    """`uniqueDimConsecutive`, with the dimension after the flags."""
    return as_asked(ops.unique_consecutive(t, dim), returnInverse, returnCounts)
