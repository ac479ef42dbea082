"""Sorting, searching and counting. NaN is the largest value."""

# pyright: reportInvalidTypeVarUse=false
from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, overload

from ...core import dtypes, ops
from ...core.checks import shape_with_rank
from ...core.errors import ArgumentError
from .forms import overloaded
from .types import Out, Several, Tensor


def sort(
    input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool | None = None, out: Out = None
) -> Several[Tensor]:
    """The values in order, and where each came from. Ties always keep their order, as `stable` asks."""
    return ops.sort(input, dim, descending)


def argsort(
    input: Tensor, dim: int = -1, descending: bool = False, *, stable: bool = False, out: Out = None
) -> Tensor:
    """The indices that `sort` gives."""
    return ops.argsort(input, dim, descending)


def msort(input: Tensor, *, out: Out = None) -> Tensor:
    """The values in order along dimension 0."""
    return ops.sort(input, 0)[0]


def topk(
    input: Tensor, k: int, dim: int = -1, largest: bool = True, sorted: bool = True, *, out: Out = None
) -> Several[Tensor]:
    """The `k` largest or smallest values and their indices. They come in order even if that is not asked."""
    return ops.topk(input, k, dim, largest)


def kthvalue(
    input: Tensor, k: int, dim: int = -1, keepdim: bool = False, *, out: Out = None
) -> Several[Tensor]:
    """The k-th smallest values, counting from 1, and their indices."""
    return ops.kthvalue(input, k, dim, keepdim)


@overload
def median(input: Tensor) -> Tensor:
    return ops.median(input)


@overload
def median(input: Tensor, dim: int, keepdim: bool = False, *, out: Out = None) -> Several[Tensor]:
    return ops.median_along(input, dim, keepdim)


@overloaded
def median(*arguments: Any, **options: Any) -> Any:
    """The median, the lower of two; or the medians along `dim` and their indices."""


@overload
def nanmedian(input: Tensor) -> Tensor:
    return ops.median(input, skip_nan=True)


@overload
def nanmedian(input: Tensor, dim: int, keepdim: bool = False, *, out: Out = None) -> Several[Tensor]:
    return ops.median_along(input, dim, keepdim, skip_nan=True)


@overloaded
def nanmedian(*arguments: Any, **options: Any) -> Any:
    """`median` of the elements that are not NaN."""


def mode(input: Tensor, dim: int = -1, keepdim: bool = False, *, out: Out = None) -> Several[Tensor]:
    """The commonest values, the smallest of several, and their indices."""
    return ops.mode(input, dim, keepdim)


def quantile(
    input: Tensor,
    q: Tensor | float,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
    out: Out = None,
) -> Tensor:
    """Quantiles at the levels `q`. A vector of levels adds a first dimension."""
    return ops.quantile(input, q, dim, keepdim, interpolation)


def nanquantile(
    input: Tensor,
    q: Tensor | float,
    dim: int | None = None,
    keepdim: bool = False,
    *,
    interpolation: str = "linear",
    out: Out = None,
) -> Tensor:
    """`quantile` of the elements that are not NaN."""
    return ops.quantile(input, q, dim, keepdim, interpolation, skip_nan=True)


def _asked_for(results: Sequence[Tensor], inverse: bool, counts: bool) -> Any:
    wanted = [x for x, is_wanted in zip(results, (True, inverse, counts)) if is_wanted]
    return wanted if inverse or counts else wanted[0]


def unique(
    input: Tensor,
    sorted: bool = True,
    return_inverse: bool = False,
    return_counts: bool = False,
    dim: int | None = None,
) -> Any:
    """The distinct elements or slices, in order; on request, which one each input is, and their counts."""
    return _asked_for(ops.unique(input, dim), return_inverse, return_counts)


def unique_consecutive(
    input: Tensor, return_inverse: bool = False, return_counts: bool = False, dim: int | None = None
) -> Any:
    """`unique`, merging only runs of neighbours."""
    return _asked_for(ops.unique_consecutive(input, dim), return_inverse, return_counts)


def unique_dim(
    input: Tensor, dim: int, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False
) -> Several[Tensor]:
    """`unique` of slices. As in ATen on the CPU, all three results come, asked for or not."""
    return ops.unique(input, dim)


def unique_dim_consecutive(
    input: Tensor, dim: int, return_inverse: bool = False, return_counts: bool = False
) -> Several[Tensor]:
    """`unique_dim`, merging only runs of neighbours."""
    return ops.unique_consecutive(input, dim)


def searchsorted(
    sorted_sequence: Tensor,
    input: Tensor | float,
    *,
    out_int32: bool = False,
    right: bool = False,
    side: Literal["left", "right"] | None = None,
    sorter: Tensor | None = None,
    out: Out = None,
) -> Tensor:
    """Where each value would go in a sorted vector: before its equals, or on the right, after them."""
    if right and side == "left":
        raise ArgumentError("side and right contradict each other")
    places = ops.searchsorted(sorted_sequence, input, right or side == "right", sorter)
    return ops.cast(places, dtypes.int32) if out_int32 else places


def bucketize(
    input: Tensor | float,
    boundaries: Tensor,
    *,
    out_int32: bool = False,
    right: bool = False,
    out: Out = None,
) -> Tensor:
    """The bucket of each value, given a vector of the buckets' boundaries."""
    shape_with_rank(boundaries, 1, 1)
    return searchsorted(boundaries, input, out_int32=out_int32, right=right)


def isin(
    elements: Tensor | float,
    test_elements: Tensor | float,
    *,
    assume_unique: bool = False,
    invert: bool = False,
    out: Out = None,
) -> Tensor:
    """A mask of the elements that are among `test_elements`. `assume_unique` is only a promise."""
    return ops.isin(elements, test_elements, invert)


def bincount(input: Tensor, weights: Tensor | None = None, minlength: int = 0) -> Tensor:
    """How often each integer from 0 up occurs in a vector, or the total of its weights."""
    return ops.bincount(input, weights, minlength)


def histc(input: Tensor, bins: int = 100, min: float = 0, max: float = 0, *, out: Out = None) -> Tensor:
    """Counts in equal bins from `min` to `max`. If those are equal, the range is that of the values."""
    return ops.histc(input, bins, min, max)


def histogram(
    input: Tensor,
    bins: Tensor | int = 100,
    *,
    range: Sequence[float] | None = None,
    weight: Tensor | None = None,
    density: bool = False,
    out: Out = None,
) -> Several[Tensor]:
    """The weight in each bin, and the bins' edges. `bins` is a number of equal bins, or the edges."""
    if range is not None and len(range) != 2:
        raise ArgumentError(f"range must have 2 elements, not {len(range)}")
    return ops.histogram(input, bins, None if range is None else (range[0], range[1]), weight, density)
