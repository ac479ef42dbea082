"""Sorting, picking by rank, and histograms. A dimension that is left out is the last."""

from __future__ import annotations

from ...core import ops
from ...core.errors import ArgumentError
from ...core.torch7 import ops as torch7
from ._base import Tensor, axis, check_not_blank, check_rank
from ._forms import with_result, with_results
from ._kinds import Real
from ._selection import from_one
from ._types import FLOATING

__all__ = ["bhistc", "histc", "kthvalue", "median", "mode", "sort", "topk"]


def _numbered(picked: tuple[Tensor, Tensor]) -> tuple[Tensor, Tensor]:
    return picked[0], from_one(picked[1])


@with_results("[res] [indices]")
def sort(x: Tensor, dim: int | None = None, descending: bool = False) -> tuple[Tensor, Tensor]:
    """The values in order along `dim`, and the index that each came from."""
    return _numbered(ops.sort(x, axis(x, dim), descending))


@with_results("[res] [indices]")
def topk(
    x: Tensor, k: int = 1, dim: int | None = None, largest: bool = False, sorted: bool = False
) -> tuple[Tensor, Tensor]:
    """The `k` smallest values along `dim`, or the largest, and their indices. They are always sorted."""
    if k < 1:
        raise ArgumentError("k must be at least 1, not {k}", k=k)
    return _numbered(ops.topk(x, k, axis(x, dim), largest))


@with_results("[res] [indices]")
def kthvalue(x: Tensor, k: int, dim: int | None = None) -> tuple[Tensor, Tensor]:
    """The `k`-th smallest values along `dim`, and their indices."""
    return _numbered(ops.kthvalue(x, k, axis(x, dim), True))


@with_results("[res] [indices]")
def median(x: Tensor, dim: int | None = None) -> tuple[Tensor, Tensor]:
    """The medians along `dim`, the lower of two, and their indices."""
    return _numbered(ops.median_along(x, axis(x, dim), True))


@with_results("[res] [indices]")
def mode(x: Tensor, dim: int | None = None) -> tuple[Tensor, Tensor]:
    """The commonest values along `dim`, the smallest of several, and their indices."""
    return _numbered(ops.mode(x, axis(x, dim), True))


@with_result(FLOATING)
def histc(x: Tensor, bins: int = 100, low: Real = 0, high: Real = 0) -> Tensor:
    """Counts in equal bins from `low` to `high`: by default 100, over the range of the elements."""
    if low == high:
        check_not_blank(x)
    return ops.squeeze(torch7.histogram_rows(ops.reshape(x, (1, -1)), bins, low, high), 0)


@with_result(FLOATING)
def bhistc(x: Tensor, bins: int = 100, low: Real = 0, high: Real = 0) -> Tensor:
    """`histc` of each row of a matrix. All the rows share one range."""
    check_rank(x, 2)
    return torch7.histogram_rows(x, bins, low, high)


class Methods:
    __slots__ = ()

    sort = sort
    topk = topk
    kthvalue = kthvalue
    median = median
    mode = mode
    histc = histc
    bhistc = bhistc
