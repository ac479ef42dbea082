"""Variances, covariance and correlation."""

import math
from functools import partial

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import Dims, as_real, shape_with_rank
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels import reductions as loops
from ...planning import Layout, frozen, planned
from ...tensor import T, Tensor, array_of, count_of, dtype_of, rank_of, shape_of
from ..precision import in_doubles, inexact, is_mid_range, rounds_once
from .folding import Fold, Loop, Plan, apply, check_inexact, keeping
from .sums import kept

_SQUARES = Loop(partial(loops.totalling, loops.add_squares), lambda x, *_: x.sum(1), exact=False)
_DEVIATIONS = Loop(loops.deviating, lambda x, *_: x.sum(1) * math.nan, exact=False)


def _plan(
    rooted: bool, is_wide: bool, x: Layout, dims: Dims, keepdim: bool, correction: float | None
) -> Plan:
    """A variance or, with no correction, a plain sum of squares; or its root. All is in float64."""
    check_inexact(x.dtype)
    fold = Fold(x, dims)
    loop, divisor = (_SQUARES, 1) if correction is None else (_DEVIATIONS, max(fold.length - correction, 0))
    return loop.plan(
        fold, fold.reduced(keepdim, dtypes.working(x.dtype) if is_wide else x.dtype), divisor, rooted
    )


_squares, _roots = planned(partial(_plan, False, False)), planned(partial(_plan, True, False))
_wide_roots = planned(partial(_plan, True, True))


def _gradient(
    gradient: Tensor, x: Tensor, root: Tensor | None, dims: Dims, correction: float | None
) -> Tensor:
    shape = shape_of(x)
    gradient, distances = kept(gradient, shape, dims), x
    if correction is not None:
        gradient = ops.div(
            gradient, max(keeping[shape, dims][1] - correction, 0) / (2 if root is None else 1)
        )
        distances = ops.sub(x, ops.mean(x, dims, True))
    if root is None:
        return ops.mul(gradient, distances)
    root = kept(root, shape, dims)
    if is_mid_range(array_of(root), 1e10):
        return ops.mul(ops.div(gradient, root), distances)
    is_zero = ops.eq(root, 0)  # and dividing the distances first keeps both factors in range
    return ops.mul(ops.where(is_zero, 0, gradient), ops.div(distances, ops.where(is_zero, 1, root)))


def euclidean_norm(x: T, dims: Dims = None, keepdim: bool = False, is_wide: bool = False) -> T:
    """The 2-norm of real numbers, in the working dtype if `is_wide`. Where it is 0, so is its gradient."""
    y = apply(_wide_roots if is_wide else _roots, x, dims, keepdim, None)
    return y if x._node is None else record(y, "norm", (x, _gradient, x, y, frozen(dims), None))


def var(x: T, dims: Dims = None, correction: float = 1, keepdim: bool = False) -> T:
    """The variance, with `count - correction` degrees of freedom."""
    if array_of(x).dtype.kind == "c":
        return ops.add(*[var(part(x), dims, correction, keepdim) for part in (ops.real, ops.imag)])
    y = apply(_squares, x, dims, keepdim, correction)
    return y if x._node is None else record(y, "var", (x, _gradient, x, None, frozen(dims), correction))


def std(x: T, dims: Dims = None, correction: float = 1, keepdim: bool = False) -> T:
    """The standard deviation. Where it is 0, so is its gradient."""
    if array_of(x).dtype.kind == "c":
        parts = [std(part(x), dims, correction, keepdim) for part in (ops.real, ops.imag)]
        return euclidean_norm(ops.stack(parts), 0)
    y = apply(_roots, x, dims, keepdim, correction)
    return y if x._node is None else record(y, "std", (x, _gradient, x, y, frozen(dims), correction))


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
    if frequencies is None and reliabilities is None:
        centred = ops.sub(rows := inexact(rows), ops.mean(rows, 1, keepdim=True))
        products = ops.matmul(centred, ops.conj(ops.t(centred)))
        return ops.squeeze(ops.div(products, max(count - as_real(correction), 0)))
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
