"""Variances, covariance and correlation."""

import math

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import Dims, as_real, quiet, shape_with_rank, wrap_dims
from ...dtypes import float64
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels import reductions as loops
from ...storage import Shape
from ...tensor import T, Tensor, array_of, count_of, dtype_of, rank_of, result_like, shape_of
from ..precision import in_doubles, is_mid_range, rounds_once
from .folding import check_inexact, fold_for, kept_shape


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
    weight = ops.sum(weights)
    centred = ops.sub(rows, ops.div(ops.sum(ops.mul(rows, weights), 1, keepdim=True), weight))
    lost = 1 if reliabilities is None else ops.div(ops.sum(ops.mul(weights, reliabilities)), weight)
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


def _squares_gradient(
    gradient: Tensor, x: Tensor, root: Tensor | None, dims: Shape, divisor: float, centred: bool
) -> Tensor:
    kept = kept_shape(shape_of(x), dims)
    gradient, distances = ops.reshape(gradient, kept), ops.sub(x, ops.mean(x, dims, True)) if centred else x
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
    check_inexact(array.dtype)
    dims, centred = wrap_dims(dims, array.ndim), correction is not None
    fold = fold_for(array.shape, array.strides, dims, bool(keepdim))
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
