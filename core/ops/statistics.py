"""Order statistics, reductions that skip NaN, and covariance."""

import math
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..dtypes import DType
from ..errors import ArgumentError, DTypeError, ShapeError
from ..kernels.pointwise import dense
from ..kernels.sorting import stable_order
from ..storage import Array
from ..tensor import T, Tensor, array_of, count_of, dtype_of, rank_of, result_like, shape_of
from .checks import Dims, as_int, wrap_dim
from .operands import as_real, check_choice, check_floating, check_same_dtype, ordered_array, shape_with_rank
from .precision import in_doubles, is_mid_range, rounds_once


def _rows(x: Tensor, dim: int) -> Array:
    """The values with `dim`, which may not be empty, swapped to the end."""
    array = ordered_array(x)
    dim = wrap_dim(dim, array.ndim)
    rows = np.atleast_1d(array).swapaxes(dim, -1)
    if not rows.shape[-1]:
        raise ShapeError("dimension {dim} of shape {shape} has no elements", dim=dim, shape=array.shape)
    return rows


def _picked(x: T, dim: int, keepdim: bool, positions: Array) -> tuple[T, T]:
    """The values at positions that are laid out as `_rows` are, and those positions."""
    positions = dense(positions.swapaxes(dim, -1), dtypes.int64)
    indices = result_like(x, positions if rank_of(x) else positions.reshape(()))
    if keepdim:
        return ops.gather(x, dim, indices), indices
    return ops.squeeze(ops.gather(x, dim, indices), dim), ops.squeeze(indices, dim)


def kthvalue(x: T, k: int, dim: int = -1, keepdim: bool = False) -> tuple[T, T]:
    """The k-th smallest values along `dim`, counting from 1, and where they are. NaN is the largest."""
    rows = _rows(x, dim)
    if not 1 <= as_int(k) <= rows.shape[-1]:
        raise ArgumentError("k must be from 1 to {size}, not {k}", size=rows.shape[-1], k=k)
    return _picked(x, dim, keepdim, stable_order(rows)[..., k - 1 : k])


def median_along(x: T, dim: int = -1, keepdim: bool = False, skip_nan: bool = False) -> tuple[T, T]:
    """The medians along `dim`, the lower of two, and where they are. NaN wins, unless it is skipped."""
    rows = _rows(x, dim)
    length, numbers = rows.shape[-1], np.sum(rows == rows, -1, keepdims=True)
    if skip_nan:
        rank = (np.where(numbers, numbers, length) - 1) // 2
    else:
        rank = np.where(numbers < length, numbers, (length - 1) // 2)
    return _picked(x, dim, keepdim, np.take_along_axis(stable_order(rows), rank, -1))


def _shared_among_equals(gradient: Tensor, x: Tensor, value: Tensor) -> Tensor:
    ties = ops.isnan(x) if math.isnan(ops.item(value)) else ops.eq(x, value)
    return ops.where(ties, ops.div(gradient, ops.total(ties)), 0)


def median(x: T, skip_nan: bool = False) -> T:
    """The median of all elements, the lower of two; NaN if there are none. Ties share its gradient."""
    values = ordered_array(x).ravel()
    numbers = values[values == values]
    if numbers.size and (skip_nan or numbers.size == values.size):
        middle = (numbers.size - 1) // 2
        value = np.partition(numbers, middle)[middle]
    else:
        value = math.nan
    result = result_like(x, dense(np.array(value), dtype_of(x)))
    return record(result, "median", (x, _shared_among_equals, x, result))


def mode(x: T, dim: int = -1, keepdim: bool = False) -> tuple[T, T]:
    """The commonest values along `dim`, the smallest of several, and where the last of each is."""
    rows = _rows(x, dim)
    order, places = stable_order(rows), np.arange(rows.shape[-1])
    ordered = np.take_along_axis(rows, order, -1)
    starts_run = ordered != np.roll(ordered, 1, -1)
    run_lengths = places - np.maximum.accumulate(np.where(starts_run, places, 0), -1)
    return _picked(x, dim, keepdim, np.take_along_axis(order, run_lengths.argmax(-1, keepdims=True), -1))


_ROUNDINGS = {"lower": ops.floor, "higher": ops.ceil, "nearest": ops.round_half_even}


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
        rows = ops.at_least_1d(x)
        rows = (
            ops.transpose(ops.unsqueeze(rows, -1), dim, -1)
            if keepdim and rank_of(x)
            else ops.movedim(rows, dim, -1)
        )
    ordered, missing = ops.sort(rows)[0], ops.total(ops.isnan(rows), -1, keepdim=True)
    last, row_of_levels = shape_of(rows)[-1] - 1, ops.at_least_1d(levels)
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


def count_nonzero(x: T, dims: Dims = None) -> T:
    """How many elements are not zero, as int64."""
    return ops.total(ops.ne(x, 0), dims)


def nansum(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The sum of the elements that are not NaN."""
    return ops.total(ops.masked_fill(x, ops.isnan(x), 0), dims, keepdim, dtype)


@rounds_once
def _mean_of_numbers(x: T, dims: Dims, keepdim: bool) -> T:
    return ops.div(nansum(x, dims, keepdim), ops.total(ops.logical_not(ops.isnan(x)), dims, keepdim))


def nanmean(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The mean of the elements that are not NaN."""
    for each in (array_of(x).dtype, dtype_of(x) if dtype is None else dtype):
        if not dtypes.is_inexact(each):
            raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=each)
    return _mean_of_numbers(x if dtype is None else ops.cast(x, dtype), dims, keepdim)


def aminmax(x: T, dims: Dims = None, keepdim: bool = False) -> tuple[T, T]:
    """The minimum and the maximum."""
    return ops.amin(x, dims, keepdim), ops.amax(x, dims, keepdim)


def var_mean(x: T, dims: Dims = None, correction: float = 1, keepdim: bool = False) -> tuple[T, T]:
    """The variance and the mean."""
    return ops.var(x, dims, correction, keepdim), ops.mean(x, dims, keepdim)


def std_mean(x: T, dims: Dims = None, correction: float = 1, keepdim: bool = False) -> tuple[T, T]:
    """The standard deviation and the mean."""
    return ops.std(x, dims, correction, keepdim), ops.mean(x, dims, keepdim)


def _check_weights(weights: Tensor, count: int, name: str, category: int) -> None:
    if array_of(weights).shape != (count,):
        raise ShapeError(
            "expected {count} {name} weights, but their shape is {shape}",
            count=count,
            name=name,
            shape=shape_of(weights),
        )
    if dtypes.category(dtype_of(weights)) != category:
        raise DTypeError("{name} weights cannot be {dtype}", name=name, dtype=dtype_of(weights))
    if (array_of(weights) < 0).any() or (count and not array_of(weights).any()):
        raise ArgumentError("{name} weights cannot be negative, or all 0", name=name)


@rounds_once
def cov(x: T, correction: float = 1, frequencies: T | None = None, reliabilities: T | None = None) -> T:
    """The covariance of the rows of `x`. Each column is an observation, and may be weighted in two ways."""
    shape = shape_with_rank(x, 0, 2)
    if dtype_of(x) == dtypes.bool_:
        raise DTypeError("{dtype} tensors are not supported", dtype=dtype_of(x))
    rows = x if len(shape) == 2 else ops.reshape(x, (1, count_of(x)))
    count = shape_of(rows)[1]
    weights = ops.ones(x._dialect, (count,), dtypes.int64)
    for given, name, category in (
        (frequencies, "frequency", dtypes.INTEGRAL),
        (reliabilities, "reliability", dtypes.FLOATING),
    ):
        if given is not None:
            _check_weights(given, count, name, category)
            weights = ops.mul(weights, given)
    weight = ops.total(weights)
    centred = ops.sub(rows, ops.div(ops.total(ops.mul(rows, weights), 1, keepdim=True), weight))
    lost = 1 if reliabilities is None else ops.div(ops.total(ops.mul(weights, reliabilities)), weight)
    lost = ops.mul(lost, as_real(correction)) if isinstance(lost, Tensor) else as_real(correction)
    products = ops.matmul(centred, ops.conj(ops.t(ops.mul(centred, weights))))
    return ops.squeeze(ops.div(products, ops.clamp(ops.sub(weight, lost), 0)))


@rounds_once
def corrcoef(x: T) -> T:
    """Pearson's correlation of the rows of `x`."""
    covariance = cov(x)
    if dtype_of(x) == dtypes.float32 and not is_mid_range(np.atleast_2d(array_of(covariance)).diagonal()):
        return in_doubles(corrcoef)(x)
    if not rank_of(covariance):
        return ops.div(covariance, covariance)
    spreads = ops.sqrt(ops.real(ops.diagonal(covariance)))
    ratios = ops.div(ops.div(covariance, ops.unsqueeze(spreads, 1)), spreads)
    clipped = ops.clamp(ops.real(ratios), -1, 1)
    if dtypes.is_complex(dtype_of(ratios)):
        return ops.add(clipped, ops.mul(ops.clamp(ops.imag(ratios), -1, 1), 1j))
    return clipped


def _running_extreme(x: T, dim: int, extreme: np.ufunc) -> tuple[T, T]:
    array = ordered_array(x)
    dim = wrap_dim(dim, array.ndim)
    rows = np.atleast_1d(array).swapaxes(dim, -1)
    is_record = (rows == extreme.accumulate(rows, -1)) | (rows != rows)
    return _picked(x, dim, True, np.maximum.accumulate(np.where(is_record, np.arange(rows.shape[-1]), 0), -1))


def cummax(x: T, dim: int) -> tuple[T, T]:
    """The running maxima along `dim`, and where each was last seen. NaN wins."""
    return _running_extreme(x, dim, np.maximum)


def cummin(x: T, dim: int) -> tuple[T, T]:
    """The running minima along `dim`, and where each was last seen. NaN wins."""
    return _running_extreme(x, dim, np.minimum)
