"""Sums, means and products over any dimensions. `dims=None` means all of them."""

import builtins
import math
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import Dims, quiet, wrap_dims
from ...dtypes import DType, float32, float64
from ...errors import DTypeError, ShapeError
from ...kernels import reductions as loops
from ...kernels.pointwise import SMALL, as_contiguous, scattered_total
from ...kernels.reductions import ROW_PIECE, sum_run
from ...storage import Array, Shape, contiguous_strides
from ...tensor import T, Tensor, array_of, current_trace, dtype_of, result_like, shape_of, traces
from ..precision import rounds_once
from .folding import check_inexact, fold_for, kept_shape, reduced_shape, with_numpy

_new = object.__new__
_empty = np.empty


def _spread(gradient: Tensor, shape: Shape, dims: Sequence[int], divisor: int) -> Tensor:
    share = gradient if divisor == 1 else ops.div(gradient, divisor)
    return ops.expand(ops.reshape(share, kept_shape(shape, dims)), shape)


@lru_cache(maxsize=1024)
def _summing(
    shape: Shape, strides: Shape, source: DType, dims: Shape, keepdim: bool, dtype: DType, is_mean: bool
) -> tuple[Callable[[Array], Array], int]:
    """The function that sums arrays of one layout, and what it divides by."""
    fold, working, count = fold_for(shape, strides, dims, keepdim), dtypes.working(source), math.prod(shape)
    divisor = fold.extents[1] if is_mean else 1

    def by_numpy(array: Array) -> Array:
        totals = array.astype(working, copy=False).sum(dims, np.complex128 if working.kind == "c" else None)
        return as_contiguous(np.asarray(np.divide(totals, divisor) if is_mean else totals), dtype).reshape(
            fold.shape
        )

    if not count or working.kind == "c" or (working.kind != "f" and count < SMALL):
        return lambda array: quiet().run(by_numpy, array), divisor
    is_dense = strides == tuple([step * source.itemsize for step in contiguous_strides(shape)])
    if is_dense and not fold.order and source == working == dtype and dtype in (float32, float64):
        return loops.summing(fold.extents, source, dtype, divisor, fold.shape), divisor
    held = working if working.kind == "f" else dtypes.int64
    if working.kind == "f" and source == working and count == fold.extents[1] >= SMALL:
        return lambda array: fold.unfolded(scattered_total(array, divisor), dtype), divisor
    return lambda array: fold.unfolded(
        loops.total(fold.folded(array, working), held, divisor), dtype
    ), divisor


def _summed(x: T, dims: Dims, keepdim: bool, dtype: DType, is_mean: bool) -> T:
    array = array_of(x)
    shape, dims = array.shape, wrap_dims(dims, array.ndim)
    add_up, divisor = _summing(shape, array.strides, array.dtype, dims, bool(keepdim), dtype, is_mean)
    result = result_like(x, add_up(array))
    return result if x._node is None else record(result, "sum", (x, _spread, shape, dims, divisor))


def _fused_total(x: T, dims: Dims, keepdim: bool, dtype: DType | None, is_mean: bool) -> T | None:
    """Inside `fuse`, the whole sum or mean of a tensor that then never has to be computed."""
    trace = current_trace()
    if trace is None or not isinstance(x, Tensor) or (dtype is not None and dtype != dtype_of(x)):
        return None
    shape = shape_of(x)
    dims, divisor = wrap_dims(dims, len(shape)), math.prod(shape) if is_mean else 1
    summed = trace.total(x, divisor) if len(dims) == len(shape) else None
    if summed is None:
        return None
    result = result_like(x, summed.reshape(reduced_shape(shape, dims, keepdim)))
    return record(result, "sum", (x, _spread, shape, dims, divisor))


def sum(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The sum, accumulated in 64 bits. Integers and bools give int64, unless `dtype` is given."""
    if traces and (fused := _fused_total(x, dims, keepdim, dtype, False)) is not None:
        return fused
    array = array_of(x)
    own = array.dtype
    if (own is float32 or own is float64) and (dtype is None or dtype is own):
        if dims is None and not keepdim and x._node is None and (length := array.size) <= ROW_PIECE:
            result = _new(x._dialect)
            result._storage = result._node = result._layout = None
            result._array = out = _empty((), own)
            try:
                (sum_run.singles if own is float32 else sum_run.doubles)(1, length, array, out, length)
                return result
            except ValueError:  # not contiguous
                pass
        return _summed(x, dims, keepdim, own, False)
    if dtype is not None:
        return _summed(ops.cast(x, dtype), dims, keepdim, dtype, False)
    return _summed(x, dims, keepdim, own if dtypes.is_inexact(own) else dtypes.int64, False)


def sum_to_size(x: T, shape: Sequence[int]) -> T:
    """The sum over the dimensions along which `shape` would have been broadcast to `x`'s."""
    own, shape = array_of(x).shape, tuple(shape)
    extra = len(own) - len(shape)
    if extra < 0 or builtins.any(size not in (1, old) for size, old in zip(shape, own[extra:])):
        raise ShapeError("shape {shape} cannot be expanded to {own}", shape=shape, own=own)
    if shape == own:
        return x
    dims = [dim for dim, size in enumerate(own) if dim < extra or size != shape[dim - extra]]
    result = sum(x, dims, keepdim=len(dims) > extra)
    return result if shape_of(result) == shape else ops.reshape(result, shape)


def mean(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The mean; NaN over no elements."""
    if traces and (fused := _fused_total(x, dims, keepdim, dtype, True)) is not None:
        return fused
    dtype = array_of(x).dtype if dtype is None else dtype
    check_inexact(dtype)
    return _summed(ops.cast(x, dtype), dims, keepdim, dtype, True)


def _product_gradient(gradient: Tensor, x: Tensor, dims: Sequence[int]) -> Tensor:
    """Each element's gradient is the product of those before it and those after it, so zeros are safe."""
    last = range(-len(dims), 0)
    moved = ops.movedim(x, dims, last)
    rows = ops.flatten(moved, -len(dims)) if dims else ops.unsqueeze(x, -1)
    if not array_of(x).size:
        return ops.zeros_like(x)

    def before(values: Tensor) -> Tensor:
        first = ops.full_like(ops.narrow(values, -1, 0, 1), 1)
        return ops.cumprod(ops.cat([first, ops.slice_along(values, -1, None, -1)], -1), -1)

    others = ops.mul(before(rows), ops.flip(before(ops.flip(rows, -1)), -1))
    others = ops.movedim(ops.reshape(others, shape_of(moved)), last, dims)
    return ops.mul(ops.reshape(gradient, kept_shape(shape_of(x), dims)), ops.conj(others))


def prod(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The product. Integers and bools give int64, unless `dtype` is given."""
    if dtype is None:
        dtype = dtype_of(x) if dtypes.is_inexact(array_of(x).dtype) else dtypes.int64
    x = ops.cast(x, dtype)
    dims = wrap_dims(dims, array_of(x).ndim)
    return record(with_numpy(np.prod, x, dims, keepdim, dtype), "prod", (x, _product_gradient, x, dims))


def all(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """Whether every element is nonzero, as a bool tensor."""
    return with_numpy(np.all, x, wrap_dims(dims, array_of(x).ndim), keepdim, dtypes.bool_)


def any(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """Whether some element is nonzero, as a bool tensor."""
    return with_numpy(np.any, x, wrap_dims(dims, array_of(x).ndim), keepdim, dtypes.bool_)


@rounds_once
def logsumexp(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """`log(sum(exp(x)))`, without overflow."""
    if not dtypes.is_inexact(array_of(x).dtype):
        x = ops.cast(x, dtypes.float32)
    if not array_of(x).size:
        return ops.log(ops.sum(x, dims, keepdim))
    largest = ops.amax(ops.real(ops.detach(x)), dims, keepdim=True)
    shift = ops.where(ops.isinf(largest), 0, largest)
    sums = ops.sum(ops.exp(ops.sub(x, shift)), dims, keepdim)
    return ops.add(ops.log(sums), ops.reshape(shift, array_of(sums).shape))


def nansum(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The sum of the elements that are not NaN."""
    return ops.sum(ops.masked_fill(x, ops.isnan(x), 0), dims, keepdim, dtype)


@rounds_once
def _mean_of_numbers(x: T, dims: Dims, keepdim: bool) -> T:
    return ops.div(nansum(x, dims, keepdim), ops.sum(ops.logical_not(ops.isnan(x)), dims, keepdim))


def nanmean(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The mean of the elements that are not NaN."""
    for each in (array_of(x).dtype, dtype_of(x) if dtype is None else dtype):
        if not dtypes.is_inexact(each):
            raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=each)
    return _mean_of_numbers(x if dtype is None else ops.cast(x, dtype), dims, keepdim)
