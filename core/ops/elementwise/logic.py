"""Comparisons, logical and bitwise ops, and choosing by a mask."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import dtypes
from ...checks import as_real, check_integers_fit, number_array
from ...dtypes import DType, Number
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels import scalars
from ...kernels.pointwise import Scalar
from ...storage import Array
from ...tensor import T, Tensor, array_of, dtype_of, result_like
from ..writing import cast, writes_directly
from .pointwise import Binary, Pointwise, Unary, binary, unary


def _boolean(dtype: DType) -> DType:
    return dtypes.bool_


def _predicate(name: str, scalar: Scalar | None, array: Callable[..., Any], accepts: str = "bifc") -> Binary:
    return binary(Pointwise(name, scalar, array, accepts=accepts, compiled="if", result=_boolean, exact=True))


eq = _predicate("eq", scalars.eq, np.equal)
ne = _predicate("ne", scalars.ne, np.not_equal)
lt = _predicate("lt", scalars.lt, np.less, "bif")
le = _predicate("le", scalars.le, np.less_equal, "bif")
gt = _predicate("gt", scalars.gt, np.greater, "bif")
ge = _predicate("ge", scalars.ge, np.greater_equal, "bif")

logical_and = _predicate("logical_and", None, np.logical_and)
logical_or = _predicate("logical_or", None, np.logical_or)
logical_xor = _predicate("logical_xor", None, np.logical_xor)
logical_not = unary(Pointwise("logical_not", None, np.logical_not, result=_boolean))

isnan = unary(Pointwise("isnan", None, np.isnan, result=_boolean))
isinf = unary(Pointwise("isinf", None, np.isinf, result=_boolean))
isfinite = unary(Pointwise("isfinite", None, np.isfinite, result=_boolean))

bitwise_and = binary(Pointwise("bitwise_and", None, np.bitwise_and, accepts="bi"))
bitwise_or = binary(Pointwise("bitwise_or", None, np.bitwise_or, accepts="bi"))
bitwise_xor = binary(Pointwise("bitwise_xor", None, np.bitwise_xor, accepts="bi"))
bitwise_not = unary(Pointwise("bitwise_not", None, np.invert, accepts="bi"))
bitwise_left_shift = binary(Pointwise("left_shift", None, np.left_shift, accepts="i"))
bitwise_right_shift = binary(Pointwise("right_shift", None, np.right_shift, accepts="i"))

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
    return _where(condition, chosen, otherwise, out=out)


@writes_directly
def masked_fill(x: T, mask: T, value: T | Number, out: T | None = None) -> T:
    """`x` with a number or 0-d tensor, converted to its dtype, where the bool `mask` holds."""
    if array_of(mask).dtype != dtypes.bool_:
        raise DTypeError("the mask must be a bool tensor, not {dtype}", dtype=dtype_of(mask))
    dtype = array_of(x).dtype
    if not isinstance(value, Tensor):
        value = result_like(x, number_array(value, dtype))
    elif array_of(value).ndim:
        raise ShapeError(
            "the value to fill with must be 0-D, not of shape {shape}", shape=array_of(value).shape
        )
    return _where(mask, cast(value, dtype), x, out=out)


def equal(a: Tensor, b: Tensor) -> bool:
    """Whether two tensors have the same shape and equal elements."""
    return array_of(a).shape == array_of(b).shape and bool(array_of(eq(a, b)).all())


def isclose(a: T, b: T, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False) -> T:
    """Where `|a - b| <= atol + rtol * |b|`, for tensors of one dtype."""
    if array_of(a).dtype != array_of(b).dtype:
        raise DTypeError("cannot compare {dtype} with {other}", dtype=dtype_of(a), other=dtype_of(b))
    rtol, atol = as_real(rtol), as_real(atol)
    if not (rtol >= 0 and atol >= 0):
        raise ArgumentError("tolerances cannot be negative, but are {rtol} and {atol}", rtol=rtol, atol=atol)

    def close(x: Array, y: Array) -> Array:
        working = dtypes.working(x.dtype)
        return np.isclose(x.astype(working), y.astype(working), rtol, atol, equal_nan)

    return Pointwise("isclose", None, close, result=_boolean)(a, b)


def allclose(a: Tensor, b: Tensor, rtol: float = 1e-5, atol: float = 1e-8, equal_nan: bool = False) -> bool:
    """Whether `isclose` holds everywhere."""
    return bool(array_of(isclose(a, b, rtol, atol, equal_nan)).all())


def _test(name: str, array: Callable[..., Any], accepts: str = "bif") -> Unary:
    return unary(Pointwise(name, None, array, accepts=accepts, result=lambda _: dtypes.bool_))


signbit = _test("signbit", np.signbit)
isposinf = _test("isposinf", lambda x: x == math.inf)
isneginf = _test("isneginf", lambda x: x == -math.inf)
isreal = _test("isreal", np.isreal, "bifc")
