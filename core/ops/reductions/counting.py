"""Histograms, distinct values, and searches in sorted sequences."""

import math
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...checks import (
    Dims,
    as_int,
    as_real,
    check_floating,
    check_same_dtype,
    ordered_array,
    quiet,
    shape_with_rank,
    wrap_dim,
)
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels.pointwise import as_contiguous, copied
from ...kernels.reductions import count_nonzero as count_step
from ...storage import Array, allocate, check_fits
from ...tensor import T, Tensor, array_of, dtype_of, result_like, shape_of
from ..precision import promoted
from .folding import apply
from .sums import totals


def _checked_bins(bins: int, rows: int = 1) -> int:
    if as_int(bins) < 1:
        raise ArgumentError("the number of bins must be positive, not {bins}", bins=bins)
    check_fits((rows, bins), dtypes.complex128)
    return as_int(bins)


def _span(values: Array, bounds: tuple[float, float] | None, margin: float) -> tuple[float, float]:
    """A histogram's range: by default that of the values, and widened by `margin` if it is a point."""
    if bounds is None:
        bounds = (values.min(), values.max()) if values.size else (0, 1)
    low, high = map(as_real, bounds)
    if not -math.inf < low <= high < math.inf:
        raise ArgumentError("cannot make bins from {low} to {high}", low=low, high=high)
    return (low - margin, high + margin) if low == high else (low, high)


def histc_rows(x: T, bins: int = 100, low: float = 0, high: float = 0) -> T:
    """`histc` of each row of a matrix. All rows share one range."""
    count = shape_with_rank(x, 2, 2)[0]
    check_floating(dtype_of(x))
    values, bins = ordered_array(x), _checked_bins(bins, count)
    low, high = _span(values, None if as_real(low) == as_real(high) else (low, high), 1)
    with np.errstate(all="ignore"):
        rows, columns = np.nonzero((values >= low) & (values <= high))
        places = (values[rows, columns] - low) * bins / (values.dtype.type(high) - low)
        chosen = places.astype(np.int64).clip(0, bins - 1)
    counts = np.bincount(rows * bins + chosen, minlength=count * bins)
    return result_like(x, as_contiguous(counts.reshape(count, bins), dtype_of(x)))


def histc(x: T, bins: int = 100, low: float = 0, high: float = 0) -> T:
    """Counts in equal bins from `low` to `high`. If those are equal, the range is that of the values."""
    return ops.squeeze(histc_rows(ops.reshape(x, (1, array_of(x).size)), bins, low, high), 0)


def histogram(
    x: T,
    bins: T | int = 100,
    bounds: tuple[float, float] | None = None,
    weights: T | None = None,
    density: bool = False,
) -> tuple[T, T]:
    """The weight in each bin, and the bins' edges. `bins` is a number of equal bins, or the edges."""
    check_floating(array_of(x).dtype)
    values = ordered_array(x).ravel()
    if not isinstance(bins, Tensor):
        span = _span(values, bounds, 0.5)
        edges: Any = ops.linspace(x._dialect, *span, _checked_bins(bins) + 1, dtype_of(x))
    elif bounds is not None:
        raise ArgumentError("give the edges of the bins or their range, not both")
    else:
        _checked_bins(shape_with_rank(bins, 1, 1)[0] - 1)
        edges = ops.clone(ops.detach(bins))
    weights = ops.full_like(x, 1) if weights is None else weights
    check_same_dtype(x, edges, weights)
    if shape_of(weights) != shape_of(x):
        raise ShapeError(
            "weights of shape {given} do not fit shape {shape}", given=shape_of(weights), shape=shape_of(x)
        )
    limits, count = ordered_array(edges), shape_of(edges)[0] - 1
    inside = (values >= limits[0]) & (values <= limits[-1])
    chosen = (np.searchsorted(limits, values[inside], side="right") - 1).clip(0, count - 1)
    totals = np.bincount(chosen, ordered_array(weights).ravel()[inside], count)
    if density:
        totals = quiet().run(lambda: totals / totals.sum() / np.diff(limits))
    return result_like(x, as_contiguous(totals, dtype_of(x))), edges


def bincount(x: T, weights: T | None = None, least_length: int = 0) -> T:
    """How often each integer from 0 up occurs in a vector, or the total of its weights."""
    shape, labels = shape_with_rank(x, 1, 1), array_of(x)
    if labels.size and labels.dtype.kind not in "iu":
        raise DTypeError("only integers can be counted, not {dtype}", dtype=labels.dtype)
    labels = copied(labels, dtypes.int64)
    if min(labels.min(initial=0), as_int(least_length)) < 0:
        raise ArgumentError("the values and the least length cannot be negative")
    length = max(int(labels.max(initial=-1)) + 1, least_length)
    check_fits((length,), dtypes.int64)
    if weights is None or not labels.size:
        return result_like(x, as_contiguous(np.bincount(labels, minlength=length), dtypes.int64))
    if array_of(weights).shape != shape:
        raise ShapeError(
            "weights of shape {given} do not fit shape {shape}", given=shape_of(weights), shape=shape
        )
    dtype = dtypes.float32 if dtype_of(weights) == dtypes.float32 else dtypes.float64
    return result_like(x, as_contiguous(np.bincount(labels, ordered_array(weights), length), dtype))


def _distinct(x: T, dim: int | None, consecutive: bool) -> tuple[T, T, T]:
    array = ordered_array(x)
    if dim is None:
        source, axis, slices = ops.flatten(x), 0, array.reshape(-1, 1)
    else:
        source, axis = x, wrap_dim(dim, len(shape_with_rank(x, 1)))
        moved = np.moveaxis(array, axis, 0)
        slices = moved.reshape(len(moved), math.prod(moved.shape[1:]))
    order = np.arange(len(slices)) if consecutive or not slices.size else np.lexsort(slices.T[::-1])
    ordered = slices[order]
    is_first = np.ones(len(slices), np.bool_)
    is_first[1:] = (ordered[1:] != ordered[:-1]).any(1)
    starts, groups = np.flatnonzero(is_first), np.empty(len(slices), np.int64)
    groups[order] = is_first.cumsum() - 1
    return (
        ops.index_select(source, axis, result_like(x, order[starts])),
        result_like(x, groups.reshape(array.shape) if dim is None else groups),
        result_like(x, np.diff(starts, append=len(slices))),
    )


def unique(x: T, dim: int | None = None) -> tuple[T, T, T]:
    """The distinct elements, or slices along `dim`, in order; which one each input is; and their counts."""
    return _distinct(x, dim, consecutive=False)


def unique_consecutive(x: T, dim: int | None = None) -> tuple[T, T, T]:
    """`unique`, merging only runs of neighbours."""
    return _distinct(x, dim, consecutive=True)


def _as_tensor(value: T | float, model: T) -> T:
    """A tensor itself, or a number as the 0-d tensor that it would be in arithmetic with `model`."""
    if isinstance(value, Tensor):
        return value
    number = as_real(value)
    dtype = dtypes.result_type([(array_of(model).dtype, True), type(number)])
    return ops.full(model._dialect, (), number, dtypes.int64 if dtype.kind in "iu" else dtype)


def searchsorted(sequence: T, values: T | float, right: bool = False, order: Tensor | None = None) -> T:
    """Where each value would go in a sorted vector, or in the matching row of a stack of them.

    A value goes before its equals, or with `right` after them. `order` sorts an unsorted sequence.
    """
    shape = shape_with_rank(sequence, 1)
    if order is not None:
        if array_of(order).shape != shape:
            raise ShapeError(
                "an order of shape {given} does not fit {shape}", given=shape_of(order), shape=shape
            )
        sequence = ops.gather(sequence, -1, order)
    rows, sought = map(ordered_array, promoted([sequence, _as_tensor(values, sequence)]))
    if rows.ndim > 1 and (rows.ndim != sought.ndim or shape[:-1] != sought.shape[:-1]):
        raise ShapeError(
            "shapes {shape} and {other} may differ only in the last dimension",
            shape=shape,
            other=sought.shape,
        )
    places = allocate(sought.shape, dtypes.int64)
    for row in np.ndindex(shape[:-1]):
        places[row] = np.searchsorted(rows[row], sought[row], side="right" if right else "left")
    return result_like(sequence, places)


def isin(x: T | float, members: T | float, invert: bool = False) -> T:
    """Whether each element is among the members. One of the two may be a number."""
    model = x if isinstance(x, Tensor) else members
    if not isinstance(model, Tensor):
        raise ArgumentError("the elements or the members must be a tensor")
    elements, pool = map(ordered_array, promoted([_as_tensor(x, model), _as_tensor(members, model)]))
    return result_like(model, as_contiguous(np.isin(elements, pool, invert=invert)))


_counts = totals(count_step, lambda x: (x != 0).sum(1), counts=True)


def count_nonzero(x: T, dims: Dims = None) -> T:
    """How many elements are not zero, as int64."""
    return apply(_counts, x, dims, False, dtypes.int64)
