"""The p-norms over any dimensions, which are composed of other reductions."""

import math

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import Dims
from ...kernels import reductions as loops
from ...planning import frozen
from ...tensor import T, Tensor, array_of, dtype_of, shape_of
from ..precision import in_doubles, is_mid_range, rounds_once, working
from .folding import apply, check_inexact
from .statistics import euclidean_norm
from .sums import kept, totals


def _power_or_zero(x: T, exponent: float) -> T:
    """`x ** exponent` for a positive exponent, with the subgradient 0 at 0."""
    if x._node is None:
        return ops.pow(x, exponent)
    is_zero = ops.eq(x, 0)
    return ops.where(is_zero, 0, ops.pow(ops.where(is_zero, 1, x), exponent))


@rounds_once
def _any_norm(magnitudes: T, p: float, dims: Dims, keepdim: bool) -> T:
    if p < 0:
        is_zero = ops.eq(magnitudes, 0)  # one zero makes the norm 0, with the subgradient 0
        powers = ops.pow(ops.where(is_zero, 1, magnitudes), p)
    else:
        is_zero, powers = None, _power_or_zero(magnitudes, p) if p < 1 else ops.pow(magnitudes, p)
    sums = ops.sum(powers, dims, keepdim)
    if dtype_of(sums) == dtypes.float32 and not is_mid_range(array_of(sums)):
        return in_doubles(_any_norm)(magnitudes, p, dims, keepdim)
    if is_zero is None:
        return _power_or_zero(sums, 1 / p)
    return ops.where(ops.any(is_zero, dims, keepdim), 0, ops.pow(sums, 1 / p))


_sums_of_magnitudes = totals(loops.add_magnitudes, lambda x: abs(x).sum(1))


def _signs_gradient(gradient: Tensor, x: Tensor, dims: Dims) -> Tensor:
    return ops.mul(kept(gradient, shape_of(x), dims), ops.sign(x))


def norm(x: T, p: float = 2, dims: Dims = None, keepdim: bool = False) -> T:
    """The vector p-norm. `p` may be 0 (a count of nonzeros), negative or infinite."""
    kind = array_of(x).dtype.kind
    if kind != "f":
        check_inexact(dtype_of(x))
        x = ops.abs(x) if kind == "c" else x
    if p == 2:
        return euclidean_norm(x, dims, keepdim)
    if p == 1:
        result = apply(_sums_of_magnitudes, x, dims, keepdim, None)
        return result if x._node is None else record(result, "norm", (x, _signs_gradient, x, frozen(dims)))
    magnitudes = ops.abs(x)
    if p == 0:
        return ops.sum(ops.sign(magnitudes), dims, keepdim)
    if math.isinf(p):
        return (ops.amax if p > 0 else ops.amin)(magnitudes, dims, keepdim)
    return _any_norm(magnitudes, p, dims, keepdim)


def wide_norm(x: T, p: float, dims: Dims, keepdim: bool) -> T:
    """`norm`, which 16-bit floats give in float32."""
    if array_of(x).itemsize == 2 == p and dtypes.is_half(dtype_of(x)):
        return euclidean_norm(x, dims, keepdim, is_wide=True)
    return norm(working(x), p, dims, keepdim)


@rounds_once
def within_norm(x: T, p: float, dims: Dims, limit: float) -> T:
    """`x`, scaled down to `limit` wherever its p-norm over `dims` exceeds that."""
    norms = norm(x, p, dims, keepdim=True)
    if dtype_of(x) == dtypes.float32 and not is_mid_range(array_of(ops.add(norms, limit)), 1e10):
        return in_doubles(within_norm)(x, p, dims, limit)
    return ops.mul(x, ops.where(ops.gt(norms, limit), ops.div(limit, ops.add(norms, 1e-7)), 1))
