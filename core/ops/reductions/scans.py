"""Running sums, products and extrema."""

from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import check_floating, wrap_dim
from ...dtypes import DType
from ...kernels import scans as loops
from ...planning import Layout, Plans, planned
from ...storage import Array
from ...tensor import T, Tensor, array_of, dtype_of, rank_of, shape_of
from .extrema import at_positions, picked
from .folding import Fold, Loop, Plan, accumulated, apply, check_ordered, widened


def _scans(step: Callable[..., Any], ufunc: np.ufunc) -> Plans[Plan]:
    """The plans of a running total, by layout, dimension, direction and result dtype."""

    def by_numpy(x: Array, direction: int) -> Array:
        wide = widened(x)[:, ::direction]
        if ufunc is np.add:
            wide[:, :1] += 0  # a sum starts from +0, as in the kernel
        return ufunc.accumulate(wide, 1)[:, ::direction]

    loop = Loop(partial(loops.scanning, step), by_numpy, exact=ufunc is not np.logaddexp)

    def plan(x: Layout, dim: int, direction: int, dtype: DType | None) -> Plan:
        fold = Fold(x, wrap_dim(dim, x.ndim), in_order=True)
        results = fold.resized(fold.length, accumulated(x.dtype) if dtype is None else dtype)
        return loop.plan(fold, results, direction)

    return planned(plan)


_sums, _products = _scans(loops.add, np.add), _scans(loops.multiply, np.multiply)
_log_sums = _scans(loops.add_exponential, np.logaddexp)


def _running_sums(x: T, dim: int, direction: int, dtype: DType | None = None) -> T:
    result = apply(_sums, x, dim, direction, dtype)
    return result if x._node is None else record(result, "cumsum", (x, _running_sums, dim, -direction))


def cumsum(x: T, dim: int, dtype: DType | None = None) -> T:
    """Running sums, accumulated in 64 bits. Integers and bools give int64, unless `dtype` is given."""
    return _running_sums(x if dtype is None else ops.cast(x, dtype), dim, 1, dtype)


def _cumprod_gradient(gradient: Tensor, x: Tensor, y: Tensor, dim: int) -> Tensor:
    if not shape_of(x) or not array_of(x).size:
        return gradient
    x, y = ops.conj(x), ops.conj(y)
    if ops.item(ops.all(x)):
        return ops.div(_running_sums(ops.mul(gradient, y), dim, -1), x)
    # With a zero there is no dividing: run the recurrence after[i] = g[i] + x[i + 1] * after[i + 1].
    factors, incoming = ops.unbind(x, dim), ops.unbind(gradient, dim)
    after = [incoming.pop()]
    while incoming:
        after.append(ops.addcmul(incoming.pop(), factors.pop(), after[-1]))
    first = ops.ones(Tensor, shape_of(ops.narrow(y, dim, 0, 1)), dtype_of(y))
    return ops.mul(ops.cat([first, ops.slice_along(y, dim, None, -1)], dim), ops.stack(after[::-1], dim))


def cumprod(x: T, dim: int, dtype: DType | None = None) -> T:
    """Running products, accumulated in 64 bits. Integers and bools give int64, unless `dtype` is given."""
    x = x if dtype is None else ops.cast(x, dtype)
    result = apply(_products, x, dim, 1, dtype)
    return result if x._node is None else record(result, "cumprod", (x, _cumprod_gradient, x, result, dim))


def _log_sums_gradient(incoming: Tensor, x: Tensor, y: Tensor, dim: int, direction: int) -> Tensor:
    """Each sign of the gradient is summed apart, as logarithms, so that nothing overflows."""
    if not rank_of(x):
        return incoming
    lowest = float(np.finfo(dtype_of(x)).min)

    def positive_part(signed: Tensor) -> Tensor:
        counts = ops.gt(signed, 0)
        terms = ops.where(counts, ops.sub(ops.log(ops.where(counts, signed, 1)), y), lowest)
        return ops.exp(ops.add(x, _running_log_sums(terms, dim, -direction)))

    return ops.sub(positive_part(incoming), positive_part(ops.neg(incoming)))


def _running_log_sums(x: T, dim: int, direction: int) -> T:
    y = apply(_log_sums, x, dim, direction, None)
    return y if x._node is None else record(y, "logcumsumexp", (x, _log_sums_gradient, x, y, dim, direction))


def logcumsumexp(x: T, dim: int) -> T:
    """`log(cumsum(exp(x)))`, without overflow."""
    check_floating(array_of(x).dtype)
    return _running_log_sums(x, dim, 1)


def _array_records(x: Array, largest: bool) -> tuple[Array, Array]:
    is_record = (x == (np.maximum if largest else np.minimum).accumulate(x, 1)) | (x != x)
    return at_positions(x, np.maximum.accumulate(is_record * np.arange(x.shape[1])[:, None], 1))


_RECORDS = Loop(loops.records, _array_records)


@planned
def _records(x: Layout, dim: int, largest: bool, _: Any) -> Plan:
    check_ordered(x.dtype)
    fold = Fold(x, wrap_dim(dim, x.ndim), as_rows=True)
    return _RECORDS.plan(fold, fold.resized(fold.length, x.dtype, dtypes.int64), largest)


def cummax(x: T, dim: int) -> tuple[T, T]:
    """The running maxima along `dim`, and where each was last seen. NaN wins."""
    return picked("cummax", _records, x, dim, True, None)


def cummin(x: T, dim: int) -> tuple[T, T]:
    """The running minima along `dim`, and where each was last seen. NaN wins."""
    return picked("cummin", _records, x, dim, False, None)
