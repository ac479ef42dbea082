"""The p-norms over any dimensions, which are composed of other reductions."""

import math

from ... import dtypes, ops
from ...checks import Dims
from ...errors import DTypeError
from ...tensor import T, array_of, dtype_of
from ..precision import in_doubles, is_mid_range, rounds_once
from .statistics import euclidean_norm


def _power_or_zero(x: T, exponent: float) -> T:
    """`x ** exponent` for a positive exponent, with the subgradient 0 at 0."""
    is_zero = ops.eq(x, 0)
    return ops.where(is_zero, 0, ops.pow(ops.where(is_zero, 1, x), exponent))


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


@rounds_once
def norm(x: T, p: float = 2, dims: Dims = None, keepdim: bool = False) -> T:
    """The vector p-norm. `p` may be 0 (a count of nonzeros), negative or infinite."""
    dtype = array_of(x).dtype
    if not dtypes.is_inexact(dtype):
        raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=dtype)
    if p == 2:
        return euclidean_norm(ops.abs(x) if dtypes.is_complex(dtype) else x, dims, keepdim)
    magnitudes = ops.abs(x)
    if p == 0:
        return ops.sum(ops.sign(magnitudes), dims, keepdim)
    if p == 1:
        return ops.sum(magnitudes, dims, keepdim)
    if math.isinf(p):
        return (ops.amax if p > 0 else ops.amin)(magnitudes, dims, keepdim)
    return _any_norm(magnitudes, p, dims, keepdim)


@in_doubles
def within_norm(x: T, p: float, dims: Dims, limit: float) -> T:
    """`x`, scaled down to `limit` wherever its p-norm over `dims` exceeds that."""
    norms = norm(x, p, dims, keepdim=True)
    return ops.mul(x, ops.where(ops.gt(norms, limit), ops.div(limit, ops.add(norms, 1e-7)), 1))
