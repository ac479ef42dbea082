"""Sorting, searching and counting. NaN is the largest value."""

from ..._aten import ordering as aten
from .._native import method, native

__all__ = [
    "argsort", "bincount", "bucketize", "histc", "histogram", "isin", "kthvalue", "median", "mode", "msort",
    "nanmedian", "nanquantile", "quantile", "searchsorted", "sort", "topk", "unique", "unique_consecutive",
    "unique_dim", "unique_dim_consecutive",
]  # fmt: skip

sort = native(aten.sort)
argsort = native(aten.argsort)
msort = native(aten.msort)
topk = native(aten.topk)
kthvalue = native(aten.kthvalue)
median = native(aten.median)
nanmedian = native(aten.nanmedian)
mode = native(aten.mode)
quantile = native(aten.quantile)
nanquantile = native(aten.nanquantile)
unique = native(aten.unique)
unique_consecutive = native(aten.unique_consecutive)
unique_dim = native(aten.unique_dim)
unique_dim_consecutive = native(aten.unique_dim_consecutive)
searchsorted = native(aten.searchsorted)
bucketize = native(aten.bucketize)
isin = native(aten.isin)
bincount = native(aten.bincount)
histc = native(aten.histc)
histogram = native(aten.histogram)


class Ordering:
    """The methods, and the in-place ones."""

    __slots__ = ()

    sort = method(aten.sort)
    argsort = method(aten.argsort)
    msort = method(aten.msort)
    topk = method(aten.topk)
    kthvalue = method(aten.kthvalue)
    median = method(aten.median)
    nanmedian = method(aten.nanmedian)
    mode = method(aten.mode)
    quantile = method(aten.quantile)
    nanquantile = method(aten.nanquantile)
    unique = method(aten.unique)
    unique_consecutive = method(aten.unique_consecutive)
    bincount = method(aten.bincount)
    histc = method(aten.histc)
    histogram = method(aten.histogram)
