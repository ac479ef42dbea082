"""Sorting, and picking elements by rank. NaN is the largest value, and ties keep their order."""

import math
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import (
    as_int,
    as_real,
    check_choice,
    check_floating,
    check_same_dtype,
    number_array,
    shape_with_rank,
    wrap_dim,
)
from ...errors import ArgumentError, ShapeError
from ...kernels import sorting
from ...kernels.sorting import MEDIAN, MEDIAN_OF_NUMBERS
from ...planning import Layout, planned
from ...storage import Array
from ...tensor import T, Tensor, array_of, count_of, dtype_of, rank_of, result_like, shape_of
from ..precision import rounds_once
from .extrema import at_positions, picked, shared_among_ties
from .folding import Fold, Loop, Plan, apply, apply_pair, check_ordered


def _order(x: Array, descending: bool = False) -> Array:
    return sorting.order(x[..., 0], descending)[..., None]


def _ranks(x: Array, rank: int) -> Array:
    length, numbers = x.shape[1], (x == x).sum(1, keepdims=True)
    if rank == MEDIAN_OF_NUMBERS:
        return (np.where(numbers, numbers, length) - 1) // 2
    return np.where(numbers < length, numbers, (length - 1) // 2) if rank == MEDIAN else 0 * numbers + rank


def _array_ranked(x: Array, rank: int) -> tuple[Array, Array]:
    return at_positions(x, np.take_along_axis(_order(x), _ranks(x, rank), 1))


def _array_median(x: Array, rank: int) -> Array:
    """NumPy's selection is quicker than its sort, but of two zeros it may give either."""
    if not x.size:
        return np.array(math.nan)
    place = _ranks(x, rank).item()
    value = np.partition(x.ravel(), place)[place : place + 1]
    return x[x == 0][place - np.count_nonzero(x < 0), None] if value[0] == 0 else value


def _array_commonest(x: Array) -> tuple[Array, Array]:
    ordered, order = at_positions(x, _order(x))
    places = np.arange(x.shape[1])[:, None]
    run_lengths = places - np.maximum.accumulate((ordered != np.roll(ordered, 1, 1)) * places, 1)
    return at_positions(x, np.take_along_axis(order, run_lengths.argmax(1, keepdims=True), 1))


_LEADING = Loop(
    sorting.leading, lambda x, count, descending: at_positions(x, _order(x, descending)[:, :count])
)
_RANKED, _COMMONEST = Loop(sorting.selecting, _array_ranked), Loop(sorting.commonest, _array_commonest)
_MEDIAN = Loop(sorting.selecting_values, _array_median)


def _rows(x: Layout, dim: int, may_be_empty: bool = False) -> Fold:
    dim = wrap_dim(dim, x.ndim)
    check_ordered(x.dtype)
    fold = Fold(x, dim, as_rows=True)
    if not (fold.length or may_be_empty):
        raise ShapeError("dimension {dim} of shape {shape} has no elements", dim=dim, shape=x.shape)
    return fold


@planned
def _leading(x: Layout, dim: int, descending: bool, count: int | None) -> Plan:
    fold = _rows(x, dim, may_be_empty=True)
    if count is not None and not 0 <= as_int(count) <= fold.length:
        raise ArgumentError(
            "cannot take {count} elements from dimension {dim} of size {size}",
            count=count,
            dim=wrap_dim(dim, x.ndim),
            size=fold.length,
        )
    count = fold.length if count is None or not x.ndim else as_int(count)
    return _LEADING.plan(fold, fold.resized(count, x.dtype, dtypes.int64), count, bool(descending))


def sort(x: T, dim: int = -1, descending: bool = False) -> tuple[T, T]:
    """The values in order along `dim`, and where each came from."""
    return picked("sort", _leading, x, dim, descending, None)


def argsort(x: T, dim: int = -1, descending: bool = False) -> T:
    """The positions that put `x` in order along `dim`."""
    return apply_pair(_leading, x, dim, descending, None)[1]


def topk(x: T, count: int, dim: int = -1, largest: bool = True) -> tuple[T, T]:
    """The `count` largest or smallest values along `dim`, in order, and where each came from."""
    return picked("topk", _leading, x, dim, largest, count)


@planned
def _kth(x: Layout, dim: int, keepdim: bool, k: int) -> Plan:
    fold = _rows(x, dim)
    if not 1 <= as_int(k) <= fold.length:
        raise ArgumentError("k must be from 1 to {size}, not {k}", size=fold.length, k=k)
    return _RANKED.plan(fold, fold.reduced(keepdim, x.dtype, dtypes.int64), as_int(k) - 1)


def kthvalue(x: T, k: int, dim: int = -1, keepdim: bool = False) -> tuple[T, T]:
    """The k-th smallest values along `dim`, counting from 1, and where they are. NaN is the largest."""
    return picked("kthvalue", _kth, x, dim, keepdim, k)


@planned
def _typical(x: Layout, dim: int, keepdim: bool, rank: int | None) -> Plan:
    """Medians or, with no rank, modes."""
    fold = _rows(x, dim)
    results = fold.reduced(keepdim, x.dtype, dtypes.int64)
    return _COMMONEST.plan(fold, results) if rank is None else _RANKED.plan(fold, results, rank)


def median_along(x: T, dim: int = -1, keepdim: bool = False, skip_nan: bool = False) -> tuple[T, T]:
    """The medians along `dim`, the lower of two, and where they are. NaN wins, unless it is skipped."""
    return picked("median", _typical, x, dim, keepdim, MEDIAN_OF_NUMBERS if skip_nan else MEDIAN)


def mode(x: T, dim: int = -1, keepdim: bool = False) -> tuple[T, T]:
    """The commonest values along `dim`, the smallest of several, and where the last of each is."""
    return picked("mode", _typical, x, dim, keepdim, None)


@planned
def _medians(x: Layout, dims: None, keepdim: bool, rank: int) -> Plan:
    check_ordered(x.dtype)
    fold = Fold(x, dims, in_order=True)
    return _MEDIAN.plan(fold, fold.reduced(keepdim, x.dtype), rank)


def median(x: T, skip_nan: bool = False) -> T:
    """The median of all elements, the lower of two; NaN if there are none. Ties share its gradient."""
    y = apply(_medians, x, None, False, MEDIAN_OF_NUMBERS if skip_nan else MEDIAN)
    return y if x._node is None else record(y, "median", (x, shared_among_ties, x, y, None))


_ROUNDINGS = {"lower": np.floor, "higher": np.ceil, "nearest": np.rint}


def _checked_levels(x: T, given: T | float) -> T:
    check_floating(array_of(x).dtype)
    levels: Any = (
        given if isinstance(given, Tensor) else result_like(x, number_array(as_real(given), dtype_of(x)))
    )
    shape_with_rank(levels, 0, 1)
    check_same_dtype(x, levels)
    if not all(0 <= each <= 1 for each in array_of(levels).ravel().tolist()):
        raise ArgumentError("a quantile must be from 0 to 1")
    if not count_of(x):
        raise ShapeError("there is no quantile of no elements, as in shape {shape}", shape=shape_of(x))
    return levels


@rounds_once
def quantile(
    x: T,
    levels: T | float,
    dim: int | None = None,
    keepdim: bool = False,
    interpolation: str = "linear",
    skip_nan: bool = False,
) -> T:
    """Quantiles along `dim`, or of all elements. A vector of levels adds a first dimension."""
    check_choice(interpolation, "interpolation", ("linear", "midpoint", *_ROUNDINGS))
    levels = _checked_levels(x, levels)
    if dim is None:
        rows = ops.reshape(x, (*[1] * (rank_of(x) if keepdim else 0), -1))
    else:
        dim = wrap_dim(dim, rank_of(x))
        rows = ops.atleast_1d(x)
        rows = (
            ops.transpose(ops.unsqueeze(rows, -1), dim, -1)
            if keepdim and rank_of(x)
            else ops.movedim(rows, dim, -1)
        )
    ordered, last = sort(rows)[0], shape_of(rows)[-1] - 1
    fractions, has_nan = array_of(levels), np.isnan(ordered._array[..., -1:])
    spans = (
        np.maximum(last - np.isnan(ordered._array).sum(-1, keepdims=True), 0) if skip_nan else last * ~has_nan
    )
    spans = spans.astype(fractions.dtype)
    ranks = fractions * spans if skip_nan else np.where(has_nan, last, fractions * spans)

    def at(whole_ranks: Array) -> T:
        return ops.gather(ordered, -1, result_like(x, np.minimum(whole_ranks.astype(np.int64, "C"), last)))

    if interpolation in _ROUNDINGS:
        values = at(_ROUNDINGS[interpolation](ranks))
    else:
        weight = 0.5 if interpolation == "midpoint" else ops.frac(ops.mul(levels, result_like(x, spans)))
        values = ops.lerp(at(ranks), at(np.ceil(ranks)), weight)
    return ops.movedim(values, -1, 0) if rank_of(levels) else ops.squeeze(values, -1)
