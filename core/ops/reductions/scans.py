"""Running sums, products and extrema."""

import math

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import check_floating, ordered_array, quiet, wrap_dim
from ...dtypes import DType
from ...kernels import scans as loops
from ...kernels.pointwise import MEDIUM, as_contiguous
from ...storage import Array, allocate
from ...tensor import T, Tensor, array_of, dtype_of, rank_of, result_like, shape_of
from .extrema import picked_at

_WIDE = {dtypes.INTEGRAL: np.int64, dtypes.FLOATING: np.float64, dtypes.COMPLEX: np.complex128}


def around(array: Array, dim: int) -> Array:
    """An array as contiguous (outer, length, inner), where `length` is dimension `dim`."""
    shape = array.shape or (1,)
    return as_contiguous(array).reshape(math.prod(shape[:dim]), shape[dim], math.prod(shape[dim + 1 :]))


def _prepared(x: T, dim: int, dtype: DType | None) -> tuple[T, int]:
    array = array_of(x)
    if dtype is None:
        dtype = array.dtype if dtypes.is_inexact(array.dtype) else dtypes.int64
    return ops.cast(x, dtype), wrap_dim(dim, array.ndim)


def _accumulated(ufunc: np.ufunc, array: Array, dim: int) -> Array:
    wide = around(array, dim).astype(_WIDE.get(dtypes.category(array.dtype), np.int64))
    if ufunc is np.add:
        wide[:, :1] += 0  # a sum starts from +0, as in the kernel
    return as_contiguous(quiet().run(ufunc.accumulate, wide, 1), array.dtype).reshape(array.shape)


def _reverse_cumsum(gradient: Tensor, dim: int) -> Tensor:
    return ops.flip(cumsum(ops.flip(gradient, dim), dim), dim)


def cumsum(x: T, dim: int, dtype: DType | None = None) -> T:
    """Running sums, accumulated in 64 bits. Integers and bools give int64, unless `dtype` is given."""
    x, dim = _prepared(x, dim, dtype)
    array = x._array
    if array.size >= MEDIUM and array.dtype in dtypes.COMPILED and array.dtype != dtypes.bool_:
        sums = allocate(array.shape, array.dtype)
        loops.cumsum(around(array, dim), sums)
    else:
        sums = _accumulated(np.add, array, dim)
    return record(result_like(x, sums), "cumsum", (x, _reverse_cumsum, dim))


def _cumprod_gradient(gradient: Tensor, x: Tensor, y: Tensor, dim: int) -> Tensor:
    if not shape_of(x) or not array_of(x).size:
        return gradient
    x, y = ops.conj(x), ops.conj(y)
    if array_of(x).all():
        return ops.div(_reverse_cumsum(ops.mul(gradient, y), dim), x)
    # With a zero there is no dividing: run the recurrence after[i] = g[i] + x[i + 1] * after[i + 1].
    factors, incoming = ops.unbind(x, dim), ops.unbind(gradient, dim)
    after = [incoming.pop()]
    while incoming:
        after.append(ops.addcmul(incoming.pop(), factors.pop(), after[-1]))
    first = ops.ones(Tensor, shape_of(ops.narrow(y, dim, 0, 1)), dtype_of(y))
    return ops.mul(ops.cat([first, ops.slice_along(y, dim, None, -1)], dim), ops.stack(after[::-1], dim))


def cumprod(x: T, dim: int, dtype: DType | None = None) -> T:
    """Running products, accumulated in 64 bits. Integers and bools give int64, unless `dtype` is given."""
    x, dim = _prepared(x, dim, dtype)
    result = result_like(x, _accumulated(np.multiply, x._array, dim))
    return record(result, "cumprod", (x, _cumprod_gradient, x, result, dim))


def _logcumsumexp_gradient(incoming: Tensor, x: Tensor, y: Tensor, dim: int) -> Tensor:
    """Each sign of the gradient is summed apart, as logarithms, so that nothing overflows."""
    if not rank_of(x):
        return incoming
    lowest = float(np.finfo(dtype_of(x)).min)

    def positive_part(signed: Tensor) -> Tensor:
        counts = ops.gt(signed, 0)
        terms = ops.where(counts, ops.sub(ops.log(ops.where(counts, signed, 1)), y), lowest)
        return ops.exp(ops.add(x, ops.flip(logcumsumexp(ops.flip(terms, dim), dim), dim)))

    return ops.sub(positive_part(incoming), positive_part(ops.neg(incoming)))


def logcumsumexp(x: T, dim: int) -> T:
    """`log(cumsum(exp(x)))`, without overflow."""
    check_floating(array_of(x).dtype)
    dim = wrap_dim(dim, rank_of(x))
    sums = quiet().run(np.logaddexp.accumulate, np.atleast_1d(ordered_array(x)), dim, np.float64)
    result = result_like(x, as_contiguous(sums, dtype_of(x)).reshape(shape_of(x)))
    return record(result, "logcumsumexp", (x, _logcumsumexp_gradient, x, result, dim))


def _running_extreme(x: T, dim: int, extreme: np.ufunc) -> tuple[T, T]:
    array = ordered_array(x)
    dim = wrap_dim(dim, array.ndim)
    rows = np.atleast_1d(array).swapaxes(dim, -1)
    is_record = (rows == extreme.accumulate(rows, -1)) | (rows != rows)
    return picked_at(
        x, dim, True, np.maximum.accumulate(np.where(is_record, np.arange(rows.shape[-1]), 0), -1)
    )


def cummax(x: T, dim: int) -> tuple[T, T]:
    """The running maxima along `dim`, and where each was last seen. NaN wins."""
    return _running_extreme(x, dim, np.maximum)


def cummin(x: T, dim: int) -> tuple[T, T]:
    """The running minima along `dim`, and where each was last seen. NaN wins."""
    return _running_extreme(x, dim, np.minimum)
