"""Sums, means, products and tests over any dimensions. `dims=None` means all of them."""

import builtins
import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record, tracked
from ...checks import Dims, wrap_dims
from ...dtypes import DType
from ...errors import ShapeError
from ...kernels import reductions as loops
from ...kernels import scans, softmax
from ...kernels.pointwise import SMALL, scattered_total
from ...planning import Layout, Plans, frozen, planned, result_layout
from ...storage import Array, Shape
from ...tensor import T, Tensor, array_of, current_trace, dtype_of, layout_of, result_like, shape_of, traces
from ..precision import inexact, is_mid_range, rounds_once, working
from .folding import (
    Fold,
    Loop,
    Plan,
    accumulated,
    apply,
    check_inexact,
    in_two_passes,
    keeping,
    reduced_shape,
    widened,
)

_new = object.__new__
_LONG_ROW = 32


def totals(step: loops.Step, array: Callable[..., Array], counts: bool = False) -> Plans[Plan]:
    """The plans of a reduction that accumulates in 64 bits, by layout, `dims`, `keepdim` and result dtype."""
    loop = Loop(partial(loops.totalling, step), array, exact=counts)

    def plan(x: Layout, dims: Dims, keepdim: bool, dtype: DType | None) -> Plan:
        fold = Fold(x, dims)
        return loop.plan(fold, fold.reduced(keepdim, accumulated(x.dtype) if dtype is None else dtype))

    return planned(plan)


def _array_sum(x: Array, divisor: int) -> Array:
    sums = widened(x).sum(1)
    return sums if divisor == 1 else sums / divisor


_SUM = Loop(partial(loops.totalling, loops.add), _array_sum, exact=False)


def _plan_sum(
    is_mean: bool, x: Layout, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None
) -> Plan:
    if is_mean:
        check_inexact(x.dtype)
    fold = Fold(x, dims)
    [result] = fold.reduced(keepdim, accumulated(x.dtype) if dtype is None else dtype)
    divisor = fold.length if is_mean else 1
    if x.dtype.char in "fd" and x.size == fold.length >= SMALL and not x.is_contiguous:
        return lambda out, array: np.copyto(out, scattered_total(array, divisor).reshape(())), result

    def of_rows(x: Layout, last: Shape) -> Plan:
        rows = Fold(x, last)
        return _SUM.plan(
            rows, rows.reduced(True, dtypes.float64 if dtypes.is_floating(x.dtype) else dtypes.int64), 1
        )

    def of_all(x: Layout) -> Plan:
        return _SUM.plan(Fold(x, dims), [result], divisor)

    return (x.dtype.kind != "c" and in_two_passes(x, dims, of_rows, of_all)) or _SUM.plan(
        fold, [result], divisor
    )


_sums, _means = planned(partial(_plan_sum, False)), planned(partial(_plan_sum, True))


def kept(gradient: T, shape: Shape, dims: Dims) -> T:
    """A reduction's result or its gradient, shaped so that it broadcasts against the input's `shape`."""
    sizes, own = keeping[shape, frozen(dims)][0], shape_of(gradient)
    return gradient if not own or own == sizes[-len(own) :] else ops.reshape(gradient, sizes)


def _spread(gradient: Tensor, shape: Shape, dims: Dims, is_mean: bool) -> Tensor:
    share = ops.div(gradient, keeping[shape, dims][1]) if is_mean else gradient
    return ops.expand(kept(share, shape, dims), shape)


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
    return record(result, "sum", (x, _spread, shape, dims, is_mean))


def sum(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The sum, accumulated in 64 bits. Integers and bools give int64, unless `dtype` is given."""
    if traces and (fused := _fused_total(x, dims, keepdim, dtype, False)) is not None:
        return fused
    if dtype is not None and dtype is not x._array.dtype:
        x = ops.cast(x, dtype)
    # This is `apply`, written out for the commonest reduction. Its defaults need no place in the key.
    is_current = isinstance(x, Tensor) and (x._storage is None or x._storage.buffer is x._buffer)
    own = (is_current and x._layout) or layout_of(x)
    if dims is None and not keepdim and (dtype is None or dtype is dtypes.float32):
        launch, layout = _sums[own]
    else:
        launch, layout = _sums[own, frozen(dims), keepdim, dtype]
    result = _new(x._dialect)
    result._storage = result._node = None
    result._layout = layout
    result._array = array = layout.new()
    launch(array, x._array)
    return (
        result if x._node is None else record(result, "sum", (x, _spread, shape_of(x), frozen(dims), False))
    )


def mean(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The mean; NaN over no elements."""
    if traces and (fused := _fused_total(x, dims, keepdim, dtype, True)) is not None:
        return fused
    x = x if dtype is None else ops.cast(x, dtype)
    result = apply(_means, x, dims, keepdim, None)
    return result if x._node is None else record(result, "sum", (x, _spread, shape_of(x), frozen(dims), True))


@planned
def _broadcast_dims(own: Shape, shape: Shape) -> tuple[Shape, bool]:
    extra = len(own) - len(shape)
    if extra < 0 or builtins.any(size not in (1, old) for size, old in zip(shape, own[extra:])):
        raise ShapeError("shape {shape} cannot be expanded to {own}", shape=shape, own=own)
    dims = tuple([dim for dim, size in enumerate(own) if dim < extra or size != shape[dim - extra]])
    return dims, len(dims) > extra


def sum_to_size(x: T, shape: Sequence[int]) -> T:
    """The sum over the dimensions along which `shape` would have been broadcast to `x`'s."""
    dims, keepdim = _broadcast_dims[array_of(x).shape, shape := tuple(shape)]
    result = sum(x, dims, keepdim) if dims else x
    return result if result._array.shape == shape else ops.reshape(result, shape)


@planned
def _row_products(a: Layout, b: Layout, dim: int) -> Plan | None:
    is_plain = (a.shape, a.dtype) == (b.shape, b.dtype) and a.is_contiguous and b.is_contiguous
    if not (
        is_plain and dtypes.is_floating(a.dtype) and dim in (-1, a.ndim - 1) and a.shape[-1] >= _LONG_ROW
    ):
        return None
    result = result_layout(a.shape[:-1], dtypes.working(a.dtype))
    return loops.multiplying_rows(result.size, a.shape[-1], a.dtype, result.dtype), result


def _factor_gradient(gradient: Tensor, other: Tensor) -> Tensor:
    return ops.mul(ops.unsqueeze(gradient, -1), other)


def sum_of_products(a: T, b: T, dim: int) -> T:
    """`sum(a * b, dim)`, which 16-bit floats give in float32. Long rows store no products."""
    if a._array.size < SMALL or not (plan := _row_products[layout_of(a), layout_of(b), dim]):
        return sum(ops.mul(working(a), working(b)), dim)
    plan[0](out := plan[1].new(), a._array, b._array)
    return record(result_like(a, out), "sum_of_products", (a, _factor_gradient, b), (b, _factor_gradient, a))


_products = totals(loops.multiply, lambda x: widened(x).prod(1))


_OTHERS = Loop(scans.products_of_others, exact=False)


@planned
def _others(x: Layout, dims: Dims, *_: None) -> Plan:
    return _OTHERS.plan(Fold(x, dims, as_rows=True), [result_layout(x.shape, x.dtype)])


def _product_gradient(gradient: Tensor, x: Tensor, y: Tensor, dims: Dims) -> Tensor:
    """Each element's gradient is the product of the others: a quotient, unless the product has lost them."""
    shape = shape_of(x)
    if not array_of(x).size:
        return ops.zeros_like(x)
    if not tracked(x) and is_mid_range(abs(array_of(y))):
        others = ops.div(kept(y, shape, dims), x)
    elif not tracked(x) and x._array.size >= SMALL and x._array.dtype.kind == "f":
        others = apply(_others, x, dims, None, None)
    else:
        others = _products_of_others(x, wrap_dims(dims, len(shape)))
    return ops.mul(kept(gradient, shape, dims), ops.conj(others))


def _products_of_others(x: Tensor, dims: Shape) -> Tensor:
    last = range(-len(dims), 0)
    moved = ops.movedim(x, dims, last)
    rows = ops.flatten(moved, -len(dims)) if dims else ops.unsqueeze(x, -1)

    def before(values: Tensor) -> Tensor:
        first = ops.full_like(ops.narrow(values, -1, 0, 1), 1)
        return ops.cumprod(ops.cat([first, ops.slice_along(values, -1, None, -1)], -1), -1)

    others = ops.mul(before(rows), ops.flip(before(ops.flip(rows, -1)), -1))
    return ops.movedim(ops.reshape(others, shape_of(moved)), last, dims)


def prod(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The product, accumulated in 64 bits. Integers and bools give int64, unless `dtype` is given."""
    x = x if dtype is None else ops.cast(x, dtype)
    result = apply(_products, x, dims, keepdim, dtype)
    return (
        result if x._node is None else record(result, "prod", (x, _product_gradient, x, result, frozen(dims)))
    )


_SEARCH = Loop(loops.searching, lambda x, sought: x.any(1) if sought else x.all(1))


@planned
def _searches(x: Layout, dims: Dims, keepdim: bool, sought: bool) -> Plan:
    fold = Fold(x, dims)
    return _SEARCH.plan(fold, fold.reduced(keepdim, dtypes.bool_), sought)


def all(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """Whether every element is nonzero, as a bool tensor."""
    return apply(_searches, x, dims, keepdim, False)


def any(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """Whether some element is nonzero, as a bool tensor."""
    return apply(_searches, x, dims, keepdim, True)


def _array_logsumexp(x: Array) -> Array:
    largest = np.real(x).max(1, keepdims=True, initial=-math.inf)
    shift = np.where(np.isinf(largest), 0, largest)
    return np.log(np.exp(x - shift).sum(1, keepdims=True)) + shift


_LOGSUMEXP = Loop(softmax.log_summing, _array_logsumexp, exact=False)


@planned
def _log_sums(x: Layout, dims: Dims, keepdim: bool, _: Any) -> Plan:
    fold = Fold(x, dims, as_rows=True)
    return _LOGSUMEXP.plan(fold, fold.reduced(keepdim, x.dtype))


def _logsumexp_gradient(gradient: Tensor, x: Tensor, y: Tensor | None, dims: Dims) -> Tensor:
    y = logsumexp(x, dims, True) if y is None else kept(y, shape_of(x), dims)
    return ops.mul(kept(gradient, shape_of(x), dims), ops.conj(ops.exp(ops.sub(x, y))))


def logsumexp(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """`log(sum(exp(x)))`, without overflow."""
    result = apply(_log_sums, x := inexact(x), dims, keepdim, None)
    precise = None if x._array.itemsize == 2 else result
    return record(result, "logsumexp", (x, _logsumexp_gradient, x, precise, frozen(dims)))


_sums_of_numbers = totals(loops.add_numbers, lambda x: np.nansum(widened(x), 1))
_counts_of_numbers = totals(loops.count_numbers, lambda x: (x == x).sum(1), counts=True)


def _nansum_gradient(gradient: Tensor, x: Tensor, dims: Dims) -> Tensor:
    return ops.where(ops.eq(x, x), kept(gradient, shape_of(x), dims), 0)


def nansum(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The sum of the elements that are not NaN."""
    if dtype is not None or not dtypes.is_inexact(array_of(x).dtype):
        return sum(ops.masked_fill(x, ops.isnan(x), 0), dims, keepdim, dtype)
    result = apply(_sums_of_numbers, x, dims, keepdim, None)
    return result if x._node is None else record(result, "nansum", (x, _nansum_gradient, x, frozen(dims)))


@rounds_once
def _mean_of_numbers(x: T, dims: Dims, keepdim: bool) -> T:
    return ops.div(nansum(x, dims, keepdim), apply(_counts_of_numbers, x, dims, keepdim, dtype_of(x)))


def nanmean(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The mean of the elements that are not NaN."""
    check_inexact(array_of(x).dtype)
    if dtype is not None:
        check_inexact(dtype)
    return _mean_of_numbers(x if dtype is None else ops.cast(x, dtype), dims, keepdim)
