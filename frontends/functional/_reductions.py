"""Reductions, running totals and rankings. A name without `Dim` reduces the whole tensor."""

from ...core import ops
from .._boundary import FAILURES
from ._checking import expect, typed
from ._errors import translated
from ._tensor import Tensor
from ._types import Dim, DType, KeepMode, core_dtype


def sumAll(t: Tensor) -> Tensor:
    """The sum of all elements. Integers and bools give `Int64`."""
    try:  # not `typed`, which would take as long as a small sum does
        return ops.total(t if type(t) is Tensor else expect("sumAll", "t", Tensor, t))
    except FAILURES as failure:
        raise translated("sumAll", failure) from None


@typed
def sumDim(dim: Dim, keep: KeepMode, dtype: DType, t: Tensor) -> Tensor:
    """The sum along a dimension, in `dtype`."""
    return ops.total(t, dim.value, keep.value, core_dtype(dtype))


@typed
def mean(t: Tensor) -> Tensor:
    """The mean of all elements."""
    return ops.mean(t)


@typed
def meanDim(dim: Dim, keep: KeepMode, dtype: DType, t: Tensor) -> Tensor:
    """The mean along a dimension, in `dtype`."""
    return ops.mean(t, dim.value, keep.value, core_dtype(dtype))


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
    return ops.std(t, correction=int(unbiased)), ops.mean(t)


@typed
def stdMeanDim(dim: Dim, unbiased: bool, keep: KeepMode, t: Tensor) -> tuple[Tensor, Tensor]:
    """The standard deviation and the mean along a dimension."""
    return ops.std(t, dim.value, int(unbiased), keep.value), ops.mean(t, dim.value, keep.value)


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
    return ops.max_along(t, dim.value, keep.value)


@typed
def minDim(dim: Dim, keep: KeepMode, t: Tensor) -> tuple[Tensor, Tensor]:
    """The minima along a dimension, and their indices."""
    return ops.min_along(t, dim.value, keep.value)


@typed
def argmax(dim: Dim, keep: KeepMode, t: Tensor) -> Tensor:
    """The index of the first maximum along a dimension."""
    return ops.argmax(t, dim.value, keep.value)


@typed
def argmin(t: Tensor, dim: int, keepdim: bool) -> Tensor:
    """The index of the first minimum. Unlike `argmax`, it takes the tensor first, an int and a bool."""
    return ops.argmin(t, dim, keepdim)


@typed
def all(t: Tensor) -> bool:
    """Whether every element is nonzero."""
    return ops.item(ops.all_of(t))


@typed
def any(t: Tensor) -> bool:
    """Whether some element is nonzero."""
    return ops.item(ops.any_of(t))


@typed
def allDim(dim: Dim, keepdim: bool, t: Tensor) -> Tensor:
    """Whether every element along a dimension is nonzero."""
    return ops.all_of(t, dim.value, keepdim)


@typed
def anyDim(dim: Dim, keepdim: bool, t: Tensor) -> Tensor:
    """Whether some element along a dimension is nonzero."""
    return ops.any_of(t, dim.value, keepdim)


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
