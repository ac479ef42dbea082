"""Ops whose rules are C's, as Torch7's are, and not PyTorch's. Operands have one dtype, which is kept."""

import ctypes
import dataclasses
import math
from collections.abc import Callable
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..checks import quiet
from ..dtypes import DType, Number
from ..errors import ArgumentError, ShapeError
from ..kernels import reductions
from ..kernels.pointwise import SMALL, as_contiguous, copied
from ..kernels.ramps import ramp
from ..ops.elementwise.pointwise import Binary, Pointwise, binary, composed
from ..ops.reductions.counting import histc_rows
from ..storage import Array
from ..tensor import T, Tensor, array_of, begin_write, dtype_of, result_like, shape_of
from . import kernels as loops

_C_TYPES: dict[DType, Any] = {
    dtypes.uint8: ctypes.c_uint8,
    dtypes.int8: ctypes.c_int8,
    dtypes.int16: ctypes.c_int16,
    dtypes.int32: ctypes.c_int32,
    dtypes.int64: ctypes.c_int64,
}
_FEW = 64  # elements that Python adds up sooner than anything else starts
_BLOCK = 2**18  # elements in one temporary of `squared_distances`


def as_element(value: Any, dtype: DType) -> Any:
    """A real number as C casts it: rounded to a float type, or cut toward zero and wrapped."""
    try:
        if dtype.kind != "f":
            return _C_TYPES[dtype](int(value)).value
        if dtype.itemsize == 8:
            return float(value)
        single = ctypes.c_float(float(value)).value
        return single if dtype.itemsize == 4 else float(quiet().run(np.float16, single))
    except (OverflowError, ValueError):
        shown = "so large a number" if isinstance(value, int) else value
        raise ArgumentError("{value} cannot be converted to {dtype}", value=shown, dtype=dtype) from None


def set_element(x: Tensor, position: tuple[int, ...], value: Any) -> None:
    """Write a number, cast as C would, at a position that has been checked."""
    dtype = array_of(x).dtype
    number = value if dtype is dtypes.float64 and type(value) is float else as_element(value, dtype)
    if x._node is None:
        begin_write(x)[position] = number
    else:
        ops.assign(x, position, number)


def wide_total(x: Tensor) -> Any:
    """The sum of all the elements as a Python number, accumulated and returned in 64 bits."""
    array = x._array if x._storage is None else array_of(x)
    if array.dtype in _C_TYPES:
        return ops.item(ops.sum(x))
    if array.size <= _FEW:
        return sum((array if array.ndim == 1 else array.ravel()).tolist(), 0.0)
    if array.size < SMALL:
        return float(quiet().run(np.add.reduce, array, None, np.float64))
    return reductions.total(as_contiguous(array).reshape(1, -1, 1), dtypes.float64, 1).item()


def integer_range(x: Tensor) -> tuple[int, int]:
    """The least and the greatest of an integer tensor's elements, of which it has at least one."""
    array = array_of(x)
    if array.size > _FEW:
        return ops.item(ops.amin(x)), ops.item(ops.amax(x))
    values = sorted(array.ravel().tolist())
    return values[0], values[-1]


def column_major(matrix: T) -> T:
    """A copy of a matrix that lies column by column, as LAPACK's results do."""
    array = array_of(matrix)
    return ops.t(result_like(matrix, copied(array.T)) if matrix._node is None else ops.clone(ops.t(matrix)))


def _is_float(x: Tensor) -> bool:
    return x._array.dtype.kind == "f"


def divide(x: T, divisor: T | Number, out: T | None = None) -> T:
    """`x / divisor`. Integers round toward zero."""
    return (ops.div if x._array.dtype.kind == "f" else ops.trunc_divide)(x, divisor, out)


def addcdiv(x: T, a: T, b: T, scale: Number = 1, out: T | None = None) -> T:
    """`x + scale * a / b`. Integers narrower than int32 are widened first, and round toward zero."""
    if _is_float(x):
        return ops.addcdiv(x, a, b, scale, out)
    scaled = ops.mul(ops.cast(a, dtypes.promote(dtype_of(a), dtypes.int32)), scale)
    return ops.add(x, ops.cast(ops.trunc_divide(scaled, b), dtype_of(x)), out)


_floored_remainder = binary(
    Pointwise(
        "remainder",
        loops.floored_remainder,
        lambda a, b: a - b * np.floor(a / b),
        (lambda g: g, lambda g, a, b: ops.neg(ops.mul(g, ops.floor(ops.div(a, b))))),
        accepts="f",
        exact=True,
    )
)


def remainder(x: T, divisor: T | Number, out: T | None = None) -> T:
    """`x - divisor * floor(x / divisor)`, rounded at each step: 1 by 0.1 leaves 0."""
    return (_floored_remainder if _is_float(x) else ops.remainder)(x, divisor, out)


def _choice(name: str, scalar: Callable[..., Any], wins: np.ufunc, op: Callable[..., Any]) -> Pointwise:
    def share(g: Tensor, a: Any, b: Any, won: Tensor) -> Tensor:
        return ops.where(ops.eq(a, b), ops.mul(g, 0.5), won)  # as in `maximum`, a tie splits the gradient

    gradients = (
        lambda g, a, b: share(g, a, b, ops.where(op(a, b), g, 0)),
        lambda g, a, b: share(g, a, b, ops.where(op(a, b), 0, g)),
    )
    return Pointwise(name, scalar, lambda a, b: np.where(wins(a, b), a, b), gradients, "if", exact=True)


larger = binary(_choice("larger", loops.larger, np.greater, ops.gt))
"""`a if a > b else b`, so a NaN counts only as the second operand."""
smaller = binary(_choice("smaller", loops.smaller, np.less, ops.lt))
"""`a if a < b else b`, so a NaN counts only as the second operand."""


def _in_bytes(comparison: Any) -> Binary:
    return binary(dataclasses.replace(comparison.definition, result=lambda _: dtypes.uint8))


eq, ne, lt, le, gt, ge = map(_in_bytes, (ops.eq, ops.ne, ops.lt, ops.le, ops.gt, ops.ge))
"""The comparisons, whose answers are bytes."""


def clamp(x: T, low: float, high: float, out: T | None = None) -> T:
    """`low` where `x < low`, else `high` where `x > high`, else `x`; even if the bounds cross or are NaN."""
    if low <= high:
        return ops.clamp(x, low, high, out)
    return ops.where(ops.lt(x, low), low, ops.where(ops.gt(x, high), high, x), out)


def _unsigned_shift(a: Array, b: Array) -> Array:
    unsigned = np.dtype(f"u{a.itemsize}")
    return np.right_shift(a.astype(unsigned), b.astype(unsigned))


_logical_right_shift = Pointwise("right_shift", loops.unsigned_shift, _unsigned_shift, accepts="i")


def _power_of_two(exponent: Any) -> Any:
    return ops.pow(2.0, exponent) if isinstance(exponent, Tensor) else float(quiet().run(np.exp2, exponent))


def shift_left(x: T, places: T | Number, out: T | None = None) -> T:
    """`x` times 2 to the power `places`. An integer's top bits are lost."""
    return ops.mul(x, _power_of_two(places), out) if _is_float(x) else ops.bitwise_left_shift(x, places, out)


def shift_right(x: T, places: T | Number, out: T | None = None) -> T:
    """A float over 2 to the power `places`; an integer's bits moved down, with zeros coming in."""
    return (
        ops.div(x, _power_of_two(places), out) if _is_float(x) else _logical_right_shift(x, places, out=out)
    )


def inclusive_range(cls: type[T], first: float, last: float, step: float, dtype: DType) -> T:
    """`first`, `first + step` and so on, up to and including `last`."""
    if not (step > 0 and last >= first) and not (step < 0 and last <= first):
        raise ArgumentError(
            "steps of {step} do not lead from {first} to {last}", step=step, first=first, last=last
        )
    is_whole = dtype.kind != "f"
    steps = (last - first) // step if is_whole else (last - first) / step
    if not math.isfinite(steps + step):
        raise ArgumentError("cannot count from {first} to {last}", first=first, last=last)
    if is_whole:
        return ops.cast(
            ops.add(ops.mul(ops.arange(cls, 0, int(steps + 1), 1, dtypes.int64), step), first), dtype
        )
    result = ops.empty(cls, (count := int(steps + 1),), dtype)
    ramp[result._layout, True](result._array, first, step, count, 0, 0)
    return result


_spaced = composed("linspace", lambda a, b, c, d: ops.add(ops.div(ops.mul(a, b), c), d))


def linspace(cls: type[T], first: float, last: float, count: int, dtype: DType) -> T:
    """`first + i * (last - first) / (count - 1)` for each i, rounded to the float `dtype` at each step."""
    if count < 1 or (count == 1 and first != last):
        raise ArgumentError("invalid number of points: {count}", count=count)
    return _spaced(ops.arange(cls, 0, count, 1, dtype), last - first, max(count - 1, 1), first)


def squared_distances(a: T, b: T) -> T:
    """The matrix of squared distances between two matrices' rows, from their exact differences."""
    if array_of(a).ndim != 2 or array_of(b).ndim != 2 or shape_of(a)[1] != shape_of(b)[1]:
        raise ShapeError(
            "the rows of {shape} and {other} differ in length", shape=shape_of(a), other=shape_of(b)
        )
    if shape_of(a)[0] > (rows := max(_BLOCK // max(array_of(b).size, 1), 1)):
        return ops.cat([squared_distances(block, b) for block in ops.split(a, rows)])
    return ops.sum(ops.square(ops.sub(ops.unsqueeze(a, 1), b)), 2, dtype=dtype_of(a))


_share_of_range = Pointwise(
    "histc",
    loops.share_of_range,
    lambda a, low, high, width: np.where((a >= low) & (a <= high), (a - low) / width, -1),
    exact=True,
)


def histogram_rows(x: T, bins: int, low: float, high: float) -> T:
    """`histc_rows`, dividing by the range before multiplying by `bins`, which decides values on an edge."""
    if low == high and array_of(x).size:
        low, high = ops.item(ops.amin(x)), ops.item(ops.amax(x))
    if not 0 < high - low < math.inf:
        return histc_rows(x, bins, low, high)
    return histc_rows(_share_of_range(x, low, high, high - low), bins, 0, 1)
