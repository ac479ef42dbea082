"""What only the array API standard needs: ops that it defines otherwise than PyTorch, or asks less of."""

import functools
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..checks import wrap_dim
from ..kernels.from_scipy import from_scipy
from ..kernels.pointwise import copied
from ..storage import Array
from ..tensor import T, Tensor, array_of, count_of, dtype_of, result_like, shape_of
from .elementwise.arithmetic import flat
from .elementwise.functions import floating, sign_gradient
from .elementwise.pointwise import Unary, binary, composed, unary

_real_sign = unary(composed("sign", lambda x: ops.where(ops.isnan(x), x, ops.sign(x)), [sign_gradient]))


def sign(x: T) -> T:
    """`ops.sign`, but NaN for NaN."""
    return _real_sign(x) if dtype_of(x).kind in "fV" else ops.sign(x)


def round(x: T) -> T:
    """`ops.round`, of both parts of a complex number."""
    if dtype_of(x).kind != "c":
        return ops.round(x)
    return ops.complex_from_parts(ops.round(ops.real(x)), ops.round(ops.imag(x)))


def _floored_quotient(a: Any, b: Any) -> Any:
    return ops.where(ops.logical_or(ops.isinf(a), ops.isinf(b)), ops.div(a, b), ops.floor_divide(a, b))


_real_floor_divide = binary(composed("floor_divide", _floored_quotient, [flat, flat]))


def floor_divide(a: Any, b: Any, out: Any = None) -> Any:
    """`ops.floor_divide`, but the plain quotient where an operand is infinite. Python has NaN or -1 there."""
    is_real = any(isinstance(x, Tensor) and dtype_of(x).kind in "fV" for x in (a, b))
    return (_real_floor_divide if is_real else ops.floor_divide)(a, b, out)


@functools.cache
def of_complex(name: str) -> Unary:
    """SciPy's special function of complex numbers, which PyTorch's do not take. It has no gradient."""
    from .elementwise.special import no_gradient

    return floating(name, None, from_scipy(name), no_gradient, accepts="c")


def unique(x: T) -> tuple[T, T, T]:
    """`ops.unique`, which puts complex numbers in order of their real and then their imaginary parts."""
    if dtype_of(x).kind != "c":
        return ops.unique(x)
    pairs, inverse, counts = ops.unique(ops.view_as_real(ops.flatten(x)), 0)
    return ops.view_as_complex(pairs), ops.reshape(inverse, shape_of(x)), counts


def _sorted_by_numpy(x: Tensor, dim: int) -> Array | None:
    """NumPy sorts far faster with no indices. Only the signs of zeros show that it is unstable."""
    array = array_of(x)
    if x._node is not None or not array.ndim or array.dtype.kind not in "iuf":
        return None
    if array.dtype.kind == "f" and np.signbit(array[array == 0]).any():
        return None
    (values := copied(array)).sort(wrap_dim(dim, array.ndim))
    return values


def sorted_values(x: T, dim: int, descending: bool) -> T:
    """The first result of `ops.sort`."""
    if (values := _sorted_by_numpy(x, dim)) is None:
        return ops.sort(x, dim, descending)[0]
    return ops.flip(result_like(x, values), dim) if descending else result_like(x, values)


def unique_values(x: T) -> T:
    """The first result of `unique`."""
    if (values := _sorted_by_numpy(ops.flatten(x), 0)) is None:
        return unique(x)[0]
    is_first = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], is_first[1:])
    return result_like(x, values[is_first])


def first_positions(labels: T, count: int) -> T:
    """Where each of the integers below `count` first is in the flattened tensor."""
    size, cls = count_of(labels), labels._dialect
    places, unseen = ops.arange(cls, 0, size, 1, dtypes.int64), ops.full(cls, (count,), size, dtypes.int64)
    return ops.scatter_reduce(unseen, 0, ops.flatten(labels), places, "amin")
