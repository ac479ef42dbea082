"""Reductions that are composed of others: p-norms and log-sum-exp."""

import math

from .. import dtypes, ops
from ..errors import DTypeError
from ..tensor import T, array_of, dtype_of
from .checks import Dims
from .precision import in_doubles, is_mid_range, rounds_once
from .reductions import euclidean_norm


def _power_or_zero(x: T, exponent: float) -> T:
    """`x ** exponent` for a positive exponent, with the subgradient 0 at 0."""
    is_zero = ops.eq(x, 0)
    return ops.where(is_zero, 0, ops.power(ops.where(is_zero, 1, x), exponent))


def _any_norm(magnitudes: T, p: float, dims: Dims, keepdim: bool) -> T:
    if p < 0:
        is_zero = ops.eq(magnitudes, 0)  # one zero makes the norm 0, with the subgradient 0
        powers = ops.power(ops.where(is_zero, 1, magnitudes), p)
    else:
        is_zero, powers = None, _power_or_zero(magnitudes, p) if p < 1 else ops.power(magnitudes, p)
    sums = ops.total(powers, dims, keepdim)
    if dtype_of(sums) == dtypes.float32 and not is_mid_range(array_of(sums)):
        return in_doubles(_any_norm)(magnitudes, p, dims, keepdim)
    if is_zero is None:
        return _power_or_zero(sums, 1 / p)
    return ops.where(ops.any_of(is_zero, dims, keepdim), 0, ops.power(sums, 1 / p))


@rounds_once
def norm(x: T, p: float = 2, dims: Dims = None, keepdim: bool = False) -> T:
    """The vector p-norm. `p` may be 0 (a count of nonzeros), negative or infinite."""
    dtype = array_of(x).dtype
    if not dtypes.is_inexact(dtype):
        raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=dtype)
    if p == 2:
        return euclidean_norm(ops.absolute(x) if dtypes.is_complex(dtype) else x, dims, keepdim)
    magnitudes = ops.absolute(x)
    if p == 0:
        return ops.total(ops.sign(magnitudes), dims, keepdim)
    if p == 1:
        return ops.total(magnitudes, dims, keepdim)
    if math.isinf(p):
        return (ops.amax if p > 0 else ops.amin)(magnitudes, dims, keepdim)
    return _any_norm(magnitudes, p, dims, keepdim)


@in_doubles
def within_norm(x: T, p: float, dims: Dims, limit: float) -> T:
    """`x`, scaled down to `limit` wherever its p-norm over `dims` exceeds that."""
    norms = norm(x, p, dims, keepdim=True)
    return ops.mul(x, ops.where(ops.gt(norms, limit), ops.div(limit, ops.add(norms, 1e-7)), 1))


@rounds_once
def logsumexp(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """`log(sum(exp(x)))`, without overflow."""
    if not dtypes.is_inexact(array_of(x).dtype):
        x = ops.cast(x, dtypes.float32)
    if not array_of(x).size:
        return ops.log(ops.total(x, dims, keepdim))
    largest = ops.amax(ops.real(ops.detach(x)), dims, keepdim=True)
    shift = ops.where(ops.isinf(largest), 0, largest)
    sums = ops.total(ops.exp(ops.sub(x, shift)), dims, keepdim)
    return ops.add(ops.log(sums), ops.reshape(shift, array_of(sums).shape))
