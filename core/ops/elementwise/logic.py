"""Comparisons, logical and bitwise ops, and choosing by a mask."""

import math
import operator
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import dtypes
from ...checks import as_real, check_integers_fit, number_array
from ...dtypes import DType, Number
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels import bits, scalars
from ...kernels.pointwise import Scalar
from ...storage import Array
from ...tensor import T, Tensor, array_of, dtype_of, is_contiguous, result_like
from ..writing import cast, writes_directly
from .pointwise import Pointwise, binary, unary


def _boolean(dtype: DType) -> DType:
    return dtypes.bool_


def _predicate(
    name: str, scalar: Scalar, array: Callable[..., Any], accepts: str = "bifc", **options: Any
) -> Pointwise:
    return Pointwise(name, scalar, array, accepts=accepts, result=_boolean, exact=True, **options)


eq = binary(_predicate("eq", operator.eq, np.equal))
ne = binary(_predicate("ne", operator.ne, np.not_equal))
lt = binary(_predicate("lt", operator.lt, np.less, "bif"))
le = binary(_predicate("le", operator.le, np.less_equal, "bif"))
gt = binary(_predicate("gt", operator.gt, np.greater, "bif"))
ge = binary(_predicate("ge", operator.ge, np.greater_equal, "bif"))

logical_and = binary(_predicate("logical_and", lambda a, b: (a != 0) & (b != 0), np.logical_and))
logical_or = binary(_predicate("logical_or", lambda a, b: (a != 0) | (b != 0), np.logical_or))
logical_xor = binary(_predicate("logical_xor", lambda a, b: (a != 0) != (b != 0), np.logical_xor))
logical_not = unary(_predicate("logical_not", lambda x: x == 0, np.logical_not))

isnan = unary(_predicate("isnan", lambda x: x != x, np.isnan))
isinf = unary(_predicate("isinf", lambda x: abs(x) == math.inf, np.isinf))
isfinite = unary(_predicate("isfinite", lambda x: abs(x) < math.inf, np.isfinite))
isposinf = unary(_predicate("isposinf", lambda x: x == math.inf, lambda x: x == math.inf, "bif"))
isneginf = unary(_predicate("isneginf", lambda x: x == -math.inf, lambda x: x == -math.inf, "bif"))
isreal = unary(_predicate("isreal", lambda x: True, np.isreal))
signbit = unary(_predicate("signbit", bits.signbit, np.signbit, "bif", whole=lambda x: x < 0))

bitwise_and = binary(Pointwise("bitwise_and", operator.and_, np.bitwise_and, accepts="bi"))
bitwise_or = binary(Pointwise("bitwise_or", operator.or_, np.bitwise_or, accepts="bi"))
bitwise_xor = binary(Pointwise("bitwise_xor", operator.xor, np.bitwise_xor, accepts="bi"))
bitwise_not = unary(Pointwise("bitwise_not", operator.invert, np.invert, accepts="bi"))
bitwise_left_shift = binary(Pointwise("left_shift", bits.left_shift, np.left_shift, accepts="i"))
bitwise_right_shift = binary(Pointwise("right_shift", bits.right_shift, np.right_shift, accepts="i"))

_where = Pointwise(
    "where",
    scalars.where,
    np.where,
    (None, lambda g, a: where(a, g, 0), lambda g, a: where(a, 0, g)),
    exact=True,
    masks=1,
)


@writes_directly
def where(condition: T, chosen: T | Number, otherwise: T | Number, out: T | None = None) -> T:
    """`chosen` where the bool `condition` holds, and `otherwise` elsewhere."""
    if type(chosen) is int or type(otherwise) is int:
        check_integers_fit(chosen, otherwise, wraps=True)
    return _where.apply(condition, chosen, otherwise, out=out)


@writes_directly
def masked_fill(x: T, mask: T, value: T | Number, out: T | None = None) -> T:
    """`x` with a number or 0-d tensor, converted to its dtype, where the bool `mask` holds."""
    if array_of(mask).dtype != dtypes.bool_:
        raise DTypeError("the mask must be a bool tensor, not {dtype}", dtype=dtype_of(mask))
    dtype = array_of(x).dtype
    if type(value) in (float, int) and dtype.kind in "fV":
        return _where.apply(mask, value, x, out=out)
    if not isinstance(value, Tensor):
        value = result_like(x, number_array(value, dtype))
    elif array_of(value).ndim:
        raise ShapeError(
            "the value to fill with must be 0-D, not of shape {shape}", shape=array_of(value).shape
        )
    return _where.apply(mask, cast(value, dtype), x, out=out)


_FIRST_BLOCK = 32768
_FEW = 32  # elements that Python compares sooner than a kernel starts


def _holds_everywhere(test: Callable[..., Tensor], a: Tensor, b: Tensor, *options: Any) -> bool:
    """Large tensors are tested in growing blocks, since those that differ mostly do so from the start."""
    first, second = array_of(a), array_of(b)
    if (
        first.size <= _FIRST_BLOCK
        or first.shape != second.shape
        or not (is_contiguous(a) and is_contiguous(b))
    ):
        mask = array_of(test(a, b, *options))
        return int(np.count_nonzero(mask)) == mask.size
    start, stop = 0, _FIRST_BLOCK
    while start < first.size:
        if not array_of(
            test(*[result_like(a, x.ravel()[start:stop]) for x in (first, second)], *options)
        ).all():
            return False
        start, stop = stop, 8 * stop
    return True


def equal(a: Tensor, b: Tensor) -> bool:
    """Whether two tensors have the same shape and equal elements."""
    first, second = array_of(a), array_of(b)
    if first.shape != second.shape:
        return False
    if first.dtype is second.dtype:
        if first.size <= _FEW:
            is_whole = first.dtype.kind in "iu"
            return first.tobytes() == second.tobytes() if is_whole else first.tolist() == second.tolist()
        if first.item(0) != second.item(0):
            return False
    return _holds_everywhere(eq, a, b)


def _close_arrays(a: Array, b: Array, rtol: Array, atol: Array, equal_nan: Array) -> Array:
    a, b = a.astype(rtol.dtype, copy=False), b.astype(rtol.dtype, copy=False)
    is_near = (abs(a - b) <= np.real(atol) + np.real(rtol) * abs(b)) & np.isfinite(b)
    return is_near | (a == b) | ((a != a) & (b != b) if equal_nan else False)


_isclose = _predicate("isclose", scalars.isclose, _close_arrays, parameters=3, cost=8)


def isclose(a: T, b: T, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False) -> T:
    """Where `|a - b| <= atol + rtol * |b|`, for tensors of one dtype."""
    if array_of(a).dtype != array_of(b).dtype:
        raise DTypeError("cannot compare {dtype} with {other}", dtype=dtype_of(a), other=dtype_of(b))
    if type(rtol) is not float or type(atol) is not float:
        rtol, atol = float(as_real(rtol)), float(as_real(atol))
    if not (rtol >= 0 and atol >= 0):
        raise ArgumentError("tolerances cannot be negative, but are {rtol} and {atol}", rtol=rtol, atol=atol)
    if a._array.dtype.kind in "biu":
        a = cast(a, dtypes.float64)
    return _isclose.apply(a, b, rtol, atol, 1.0 if equal_nan else 0.0)


def allclose(a: Tensor, b: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False) -> bool:
    """Whether `isclose` holds everywhere."""
    return _holds_everywhere(isclose, a, b, rtol, atol, equal_nan)
