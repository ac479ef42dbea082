"""Sums, means, variances and extrema over any dimensions. `dims=None` means all of them."""

import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..dtypes import DType, float32, float64
from ..errors import DTypeError, ShapeError
from ..kernels import reductions as loops
from ..kernels.pointwise import MEDIUM, SMALL, dense, scattered_total
from ..kernels.reductions import ROW_PIECE, sum_run
from ..storage import Array, Shape, contiguous_strides
from ..tensor import T, Tensor, array_of, current_trace, dtype_of, result_like, shape_of, traces
from .checks import Dims, quiet, wrap_dim, wrap_dims

_new = object.__new__
_empty = np.empty


class _Fold(NamedTuple):
    """How to see an array as contiguous (outer, length, inner), where `length` spans the reduced dimensions.

    A permuted array is read in memory order, with no copy, if the reduced dimensions stay together.
    """

    extents: Shape
    order: Shape | None  # of the array's dimensions, unless they stay as they are
    kept: Shape  # the result's sizes in that order
    shape: Shape  # the result's

    def folded(self, array: Array, dtype: DType) -> Array:
        return dense(array.transpose(self.order) if self.order else array, dtype).reshape(self.extents)

    def unfolded(self, reduced: Array, dtype: DType) -> Array:
        """A result of shape (outer, 1, inner) with its dimensions back in order."""
        if order := self.order:
            reduced = reduced.reshape(self.kept).transpose(sorted(range(len(order)), key=order.__getitem__))
        return dense(reduced, dtype).reshape(self.shape)


@lru_cache(maxsize=1024)
def _fold(shape: Shape, strides: Shape, dims: tuple[int, ...], keepdim: bool) -> _Fold:
    order = as_given = list(range(len(shape)))
    steps = [stride for size, stride in zip(shape, strides) if size > 1]
    if steps != sorted(steps, reverse=True) and 0 not in steps:
        order = sorted(order, key=lambda dim: -strides[dim])
    places = [place for place, dim in enumerate(order) if dim in dims] or [len(order)]
    if places[-1] - places[0] >= len(places):
        order = [dim for dim in as_given if dim not in dims] + sorted(dims)
        places = [len(shape) - len(dims)]
    sizes, first, stop = [shape[dim] for dim in order], places[0], places[0] + len(dims)
    extents = math.prod(sizes[:first]), math.prod(sizes[first:stop]), math.prod(sizes[stop:])
    kept = (*sizes[:first], *[1] * len(dims), *sizes[stop:])
    return _Fold(
        extents, None if order == as_given else tuple(order), kept, reduced_shape(shape, dims, keepdim)
    )


def kept_shape(shape: Shape, dims: Sequence[int]) -> Shape:
    """A shape with 1 for each reduced dimension."""
    return tuple([1 if dim in dims else size for dim, size in enumerate(shape)])


def reduced_shape(shape: Shape, dims: Sequence[int], keepdim: bool) -> Shape:
    """The shape of a reduction's result."""
    return (
        kept_shape(shape, dims) if keepdim else tuple([n for dim, n in enumerate(shape) if dim not in dims])
    )


def with_numpy(function: Callable[..., Any], x: T, dims: Sequence[int], keepdim: bool, dtype: DType) -> T:
    """A reduction by a NumPy function that takes `axis` and `keepdims`, with no gradient."""
    array = array_of(x)
    reduced = quiet().run(
        function, array.astype(dtypes.working(array.dtype), copy=False), axis=dims, keepdims=keepdim
    )
    return result_like(x, dense(np.asarray(reduced), dtype))


def _spread(gradient: Tensor, shape: Shape, dims: Sequence[int], divisor: int) -> Tensor:
    share = gradient if divisor == 1 else ops.div(gradient, divisor)
    return ops.expand(ops.reshape(share, kept_shape(shape, dims)), shape)


@lru_cache(maxsize=1024)
def _summing(
    shape: Shape, strides: Shape, source: DType, dims: Shape, keepdim: bool, dtype: DType, is_mean: bool
) -> tuple[Callable[[Array], Array], int]:
    """The function that sums arrays of one layout, and what it divides by."""
    fold, working, count = _fold(shape, strides, dims, keepdim), dtypes.working(source), math.prod(shape)
    divisor = fold.extents[1] if is_mean else 1

    def by_numpy(array: Array) -> Array:
        totals = array.astype(working, copy=False).sum(dims, np.complex128 if working.kind == "c" else None)
        return dense(np.asarray(np.divide(totals, divisor) if is_mean else totals), dtype).reshape(fold.shape)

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


def total(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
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


def sum_to_shape(x: T, shape: Sequence[int]) -> T:
    """The sum over the dimensions along which `shape` would have been broadcast to `x`'s."""
    own, shape = array_of(x).shape, tuple(shape)
    extra = len(own) - len(shape)
    if extra < 0 or any(size not in (1, old) for size, old in zip(shape, own[extra:])):
        raise ShapeError("shape {shape} cannot be expanded to {own}", shape=shape, own=own)
    if shape == own:
        return x
    dims = [dim for dim, size in enumerate(own) if dim < extra or size != shape[dim - extra]]
    result = total(x, dims, keepdim=len(dims) > extra)
    return result if shape_of(result) == shape else ops.reshape(result, shape)


def _check_inexact(dtype: DType) -> None:
    if not dtypes.is_inexact(dtype):
        raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=dtype)


def mean(x: T, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None) -> T:
    """The mean; NaN over no elements."""
    if traces and (fused := _fused_total(x, dims, keepdim, dtype, True)) is not None:
        return fused
    dtype = array_of(x).dtype if dtype is None else dtype
    _check_inexact(dtype)
    return _summed(ops.cast(x, dtype), dims, keepdim, dtype, True)


def _squares_gradient(
    gradient: Tensor, x: Tensor, root: Tensor | None, dims: Shape, divisor: float, centred: bool
) -> Tensor:
    kept = kept_shape(shape_of(x), dims)
    gradient, distances = ops.reshape(gradient, kept), ops.sub(x, mean(x, dims, True)) if centred else x
    if root is None:
        return ops.mul(ops.div(gradient, divisor / 2), distances)
    root = ops.reshape(root, kept)
    is_zero = ops.eq(root, 0)
    # Dividing the distances first keeps both factors in range.
    ratios = ops.div(distances, ops.where(is_zero, 1, root))
    return ops.mul(ops.where(is_zero, 0, ops.div(gradient, divisor)), ratios)


def _squares(x: T, dims: Dims, keepdim: bool, correction: float | None, rooted: bool, name: str) -> T:
    """A variance or, with no correction, a plain sum of squares; or its root. All is in float64."""
    array = array_of(x)
    _check_inexact(array.dtype)
    dims, centred = wrap_dims(dims, array.ndim), correction is not None
    fold = _fold(array.shape, array.strides, dims, bool(keepdim))
    outer, length, inner = fold.extents
    divisor = 1 if correction is None else max(length - correction, 0)
    if array.size:
        folded = fold.folded(array, dtypes.working(array.dtype))
        centres = loops.total(folded, float64, length) if centred else np.zeros((outer, 1, inner))
        sums = loops.squared_deviations(folded, centres, float64, divisor)
    else:
        sums = np.full((outer, 1, inner), math.nan if centred else 0.0)
    if rooted:
        sums = np.sqrt(sums)
    result = result_like(x, fold.unfolded(quiet().run(sums.astype, array.dtype, copy=False), array.dtype))
    return record(result, name, (x, _squares_gradient, x, result if rooted else None, dims, divisor, centred))


def euclidean_norm(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """The 2-norm of real numbers. Where it is 0, so is its gradient."""
    return _squares(x, dims, keepdim, None, True, "norm")


def var(x: T, dims: Dims = None, correction: float = 1, keepdim: bool = False) -> T:
    """The variance, with `count - correction` degrees of freedom."""
    if dtypes.is_complex(array_of(x).dtype):
        return ops.add(*[var(part(x), dims, correction, keepdim) for part in (ops.real, ops.imag)])
    return _squares(x, dims, keepdim, correction, False, "var")


def std(x: T, dims: Dims = None, correction: float = 1, keepdim: bool = False) -> T:
    """The standard deviation. Where it is 0, so is its gradient."""
    if dtypes.is_complex(array_of(x).dtype):
        parts = [std(part(x), dims, correction, keepdim) for part in (ops.real, ops.imag)]
        return euclidean_norm(ops.stack(parts), 0)
    return _squares(x, dims, keepdim, correction, True, "std")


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


def all_of(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """Whether every element is nonzero, as a bool tensor."""
    return with_numpy(np.all, x, wrap_dims(dims, array_of(x).ndim), keepdim, dtypes.bool_)


def any_of(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """Whether some element is nonzero, as a bool tensor."""
    return with_numpy(np.any, x, wrap_dims(dims, array_of(x).ndim), keepdim, dtypes.bool_)


def _extreme_arrays(x: Tensor, dims: Sequence[int], keepdim: bool, largest: bool) -> tuple[Array, Array]:
    array = array_of(x)
    if dtypes.is_complex(array.dtype):
        raise DTypeError("complex numbers have no order")
    fold = _fold(array.shape, array.strides, tuple(dims), bool(keepdim))
    if not fold.extents[1]:
        raise ShapeError(
            "there is no maximum or minimum of no elements, as in shape {shape}", shape=array.shape
        )
    folded = fold.folded(array, dtypes.working(array.dtype))
    if folded.dtype.kind == "f" and array.size >= MEDIUM:
        values, indices = loops.extreme(folded, largest)
    else:
        indices = (folded.argmax if largest else folded.argmin)(1, keepdims=True)
        values = np.take_along_axis(folded, indices, 1)
    return fold.unfolded(values, array.dtype), fold.unfolded(indices, dtypes.int64)


def gradient_at_indices(gradient: Tensor, indices: Tensor, shape: Shape, dim: int) -> Tensor:
    """The gradient of values that were picked at `indices` along `dim`, whether or not that was kept."""
    if len(shape_of(indices)) < len(shape):
        gradient, indices = ops.unsqueeze(gradient, dim), ops.unsqueeze(indices, dim)
    return ops.scatter_add(ops.zeros(Tensor, shape, dtype_of(gradient)), dim, indices, gradient)


def _extreme_along(x: T, dim: int, keepdim: bool, largest: bool) -> tuple[T, T]:
    shape = array_of(x).shape
    dim = wrap_dim(dim, len(shape))
    values, indices = (
        result_like(x, each) for each in _extreme_arrays(x, wrap_dims(dim, len(shape)), keepdim, largest)
    )
    return record(values, "max" if largest else "min", (x, gradient_at_indices, indices, shape, dim)), indices


def max_along(x: T, dim: int, keepdim: bool = False) -> tuple[T, T]:
    """The maxima along one dimension, and where the first of each is. NaN wins."""
    return _extreme_along(x, dim, keepdim, largest=True)


def min_along(x: T, dim: int, keepdim: bool = False) -> tuple[T, T]:
    """The minima along one dimension, and where the first of each is. NaN wins."""
    return _extreme_along(x, dim, keepdim, largest=False)


def _shared_among_ties(gradient: Tensor, x: Tensor, best: Tensor, dims: Sequence[int]) -> Tensor:
    kept = kept_shape(shape_of(x), dims)
    ties = ops.logical_or(ops.eq(x, ops.reshape(best, kept)), ops.isnan(x))
    return ops.mul(ops.div(ops.reshape(gradient, kept), total(ties, dims, keepdim=True)), ties)


def _extreme(x: T, dims: Dims, keepdim: bool, largest: bool) -> T:
    dims = wrap_dims(dims, array_of(x).ndim)
    result = result_like(x, _extreme_arrays(x, dims, keepdim, largest)[0])
    return record(result, "max" if largest else "min", (x, _shared_among_ties, x, result, dims))


def amax(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """The maximum. Ties share its gradient."""
    return _extreme(x, dims, keepdim, largest=True)


def amin(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """The minimum. Ties share its gradient."""
    return _extreme(x, dims, keepdim, largest=False)


def _position_of_extreme(x: T, dim: int | None, keepdim: bool, largest: bool) -> T:
    source = ops.contiguous(ops.detach(x)) if dim is None else x
    return result_like(x, _extreme_arrays(source, wrap_dims(dim, array_of(x).ndim), keepdim, largest)[1])


def argmax(x: T, dim: int | None = None, keepdim: bool = False) -> T:
    """Where the first maximum is: along `dim`, or in the flattened tensor."""
    return _position_of_extreme(x, dim, keepdim, largest=True)


def argmin(x: T, dim: int | None = None, keepdim: bool = False) -> T:
    """Where the first minimum is: along `dim`, or in the flattened tensor."""
    return _position_of_extreme(x, dim, keepdim, largest=False)
