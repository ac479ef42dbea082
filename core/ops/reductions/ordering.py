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
    ordered_array,
    shape_with_rank,
    wrap_dim,
)
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels import sorting
from ...kernels.pointwise import as_contiguous
from ...kernels.sorting import stable_order
from ...storage import Array
from ...tensor import T, Tensor, array_of, count_of, dtype_of, rank_of, result_like, shape_of
from ..elementwise.functions import ceil, floor, round
from ..precision import rounds_once
from .extrema import gradient_at_indices, picked_at


def sort(x: T, dim: int = -1, descending: bool = False) -> tuple[T, T]:
    """The values in order along `dim`, and where each came from."""
    array = array_of(x)
    dim = wrap_dim(dim, array.ndim)
    if dtypes.is_complex(array.dtype):
        raise DTypeError("complex numbers have no order")
    rows = as_contiguous(array.reshape(array.shape or (1,)).swapaxes(dim, -1), dtypes.working(array.dtype))
    values, indices = (
        result_like(x, as_contiguous(each.swapaxes(dim, -1), dtype).reshape(array.shape))
        for each, dtype in zip(sorting.sort(rows, descending), (array.dtype, dtypes.int64))
    )
    return record(values, "sort", (x, gradient_at_indices, indices, array.shape, dim)), indices


def argsort(x: T, dim: int = -1, descending: bool = False) -> T:
    """The positions that put `x` in order along `dim`."""
    return sort(ops.detach(x), dim, descending)[1]


def topk(x: T, count: int, dim: int = -1, largest: bool = True) -> tuple[T, T]:
    """The `count` largest or smallest values along `dim`, in order, and where each came from."""
    shape = array_of(x).shape
    dim = wrap_dim(dim, len(shape))
    size = shape[dim] if shape else 1
    if not 0 <= as_int(count) <= size:
        raise ArgumentError(
            "cannot take {count} elements from dimension {dim} of size {size}",
            count=count,
            dim=dim,
            size=size,
        )
    indices = argsort(x, dim, largest)
    indices = ops.clone(ops.narrow(indices, dim, 0, count)) if shape else indices
    return ops.gather(x, dim, indices), indices


def _rows(x: Tensor, dim: int) -> Array:
    """The values with `dim`, which may not be empty, swapped to the end."""
    array = ordered_array(x)
    dim = wrap_dim(dim, array.ndim)
    rows = np.atleast_1d(array).swapaxes(dim, -1)
    if not rows.shape[-1]:
        raise ShapeError("dimension {dim} of shape {shape} has no elements", dim=dim, shape=array.shape)
    return rows


def kthvalue(x: T, k: int, dim: int = -1, keepdim: bool = False) -> tuple[T, T]:
    """The k-th smallest values along `dim`, counting from 1, and where they are. NaN is the largest."""
    rows = _rows(x, dim)
    if not 1 <= as_int(k) <= rows.shape[-1]:
        raise ArgumentError("k must be from 1 to {size}, not {k}", size=rows.shape[-1], k=k)
    return picked_at(x, dim, keepdim, stable_order(rows)[..., k - 1 : k])


def median_along(x: T, dim: int = -1, keepdim: bool = False, skip_nan: bool = False) -> tuple[T, T]:
    """The medians along `dim`, the lower of two, and where they are. NaN wins, unless it is skipped."""
    rows = _rows(x, dim)
    length, numbers = rows.shape[-1], np.sum(rows == rows, -1, keepdims=True)
    if skip_nan:
        rank = (np.where(numbers, numbers, length) - 1) // 2
    else:
        rank = np.where(numbers < length, numbers, (length - 1) // 2)
    return picked_at(x, dim, keepdim, np.take_along_axis(stable_order(rows), rank, -1))


def _shared_among_equals(gradient: Tensor, x: Tensor, value: Tensor) -> Tensor:
    ties = ops.isnan(x) if math.isnan(ops.item(value)) else ops.eq(x, value)
    return ops.where(ties, ops.div(gradient, ops.sum(ties)), 0)


def median(x: T, skip_nan: bool = False) -> T:
    """The median of all elements, the lower of two; NaN if there are none. Ties share its gradient."""
    values = ordered_array(x).ravel()
    numbers = values[values == values]
    if numbers.size and (skip_nan or numbers.size == values.size):
        middle = (numbers.size - 1) // 2
        value = np.partition(numbers, middle)[middle]
    else:
        value = math.nan
    result = result_like(x, as_contiguous(np.array(value), dtype_of(x)))
    return record(result, "median", (x, _shared_among_equals, x, result))


def mode(x: T, dim: int = -1, keepdim: bool = False) -> tuple[T, T]:
    """The commonest values along `dim`, the smallest of several, and where the last of each is."""
    rows = _rows(x, dim)
    order, places = stable_order(rows), np.arange(rows.shape[-1])
    ordered = np.take_along_axis(rows, order, -1)
    starts_run = ordered != np.roll(ordered, 1, -1)
    run_lengths = places - np.maximum.accumulate(np.where(starts_run, places, 0), -1)
    return picked_at(x, dim, keepdim, np.take_along_axis(order, run_lengths.argmax(-1, keepdims=True), -1))


_ROUNDINGS = {"lower": floor, "higher": ceil, "nearest": round}


def _checked_levels(x: T, given: T | float) -> T:
    check_floating(array_of(x).dtype)
    levels: Any = (
        given if isinstance(given, Tensor) else ops.full(x._dialect, (), as_real(given), dtype_of(x))
    )
    shape_with_rank(levels, 0, 1)
    check_same_dtype(x, levels)
    if not ((array_of(levels) >= 0) & (array_of(levels) <= 1)).all():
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
    ordered, missing = ops.sort(rows)[0], ops.sum(ops.isnan(rows), -1, keepdim=True)
    last, row_of_levels = shape_of(rows)[-1] - 1, ops.atleast_1d(levels)
    if skip_nan:
        ranks = ops.mul(row_of_levels, ops.clamp(ops.sub(last, missing), 0))
    else:
        ranks = ops.where(ops.gt(missing, 0), last, ops.mul(row_of_levels, last))

    def at(whole_ranks: Tensor) -> T:
        return ops.gather(ordered, -1, ops.clamp(ops.cast(whole_ranks, dtypes.int64), 0, last))

    if interpolation in _ROUNDINGS:
        values = at(_ROUNDINGS[interpolation](ranks))
    else:
        weight = 0.5 if interpolation == "midpoint" else ops.frac(ranks)
        values = ops.lerp(at(ranks), at(ops.ceil(ranks)), weight)
    return ops.movedim(values, -1, 0) if rank_of(levels) else ops.squeeze(values, -1)
