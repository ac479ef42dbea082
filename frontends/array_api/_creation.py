"""Making arrays. Python's floats give float64, and its ints int64."""

from itertools import chain
from typing import Any, Literal

import numpy as np

from ...core import dtypes, ops
from ...core.checks import quiet
from ...core.dlpack import shared_array
from ...core.errors import ArgumentError, ArgumentTypeError, DTypeError, StorageError
from ...core.storage import MAX_RANK
from ...core.tensor import Tensor
from ._array import Array
from ._data_types import converted
from ._dialect import Device, DType, Ints, Scalar, checked, listed
from ._promotion import DEFAULTS, common_dtype, fitted

__all__ = [
    "arange", "asarray", "empty", "empty_like", "eye", "from_dlpack", "full", "full_like", "linspace",
    "meshgrid", "ones", "ones_like", "tril", "triu", "zeros", "zeros_like",
]  # fmt: skip


def _or(dtype: DType | None, default: DType = dtypes.float64) -> DType:
    return default if dtype is None else dtype


def _sharing(memory: np.ndarray, dtype: DType | None, copy: bool | None) -> Array:
    """An array on another library's memory, or a copy if that is asked for or cannot be helped."""
    if not copy:
        try:
            return _as_array(ops.borrow(Array, memory), dtype, copy)
        except StorageError:
            if copy is False:
                raise
    return _as_array(ops.from_data(Array, memory), dtype, None)


def _holds_arrays(given: Any) -> bool:
    level = [given]
    for _ in range(MAX_RANK):  # a list may hold itself
        lists = {id(each): each for each in level if isinstance(each, list | tuple)}
        kinds = {*map(type, level := [*chain.from_iterable(lists.values())])}
        if Array in kinds or kinds.isdisjoint((list, tuple)):
            return Array in kinds
    return False


def _as_array(given: Any, dtype: DType | None, copy: bool | None) -> Array:
    if isinstance(given, Tensor):
        x = given if isinstance(given, Array) else ops.alias(given, Array)
        if copy is False and _or(dtype, x.dtype) != x.dtype:
            raise ArgumentError("{own} cannot become {dtype} without a copy", own=x.dtype, dtype=dtype)
        return converted(x, _or(dtype, x.dtype), bool(copy))
    if isinstance(given, np.ndarray):
        return _sharing(given, dtype, copy)
    if not isinstance(given, list | tuple | range | int | float | complex | str | np.generic):
        memory = np.asarray(memoryview(given) if isinstance(given, bytes) else given)
        if memory.dtype.kind != "O":
            return _sharing(memory, dtype, copy)
    if copy is False:
        raise ArgumentError("a {kind} cannot become an array without a copy", kind=type(given).__name__)
    if isinstance(given, list | tuple) and _holds_arrays(given):  # so that gradients flow
        dtype = common_dtype([_as_array(each, None, None) for each in given]) if dtype is None else dtype
        return ops.stack([_as_array(each, dtype, None) for each in given])
    if isinstance(given, np.generic):
        return _sharing(np.asarray(given), dtype, True)
    if dtype is None:
        return ops.from_data(Array, given, None, dtypes.float64)
    x = ops.from_data(Array, fitted(given, dtype), dtype)
    try:  # the core would drop imaginary parts, and let negative numbers wrap around
        quiet().run(np.array, given, dtype)
    except (TypeError, OverflowError):
        raise DTypeError("the data hold a number that {dtype} cannot", dtype=dtype) from None
    return x


@checked
def asarray(
    obj: object, /, *, dtype: DType | None = None, device: Device | None = None, copy: bool | None = None
) -> Array:
    """An array of a number, nested lists, a buffer or any library's array, whose memory it shares if it can.

    `copy=True` always copies, and `copy=False` refuses to.
    """
    return _as_array(obj, dtype, copy)


@checked
def from_dlpack(x: object, /, *, device: Device | None = None, copy: bool | None = None) -> Array:
    """An array on the memory of any object that has `__dlpack__`. `copy` is as in `asarray`."""
    if not hasattr(x, "__dlpack__"):
        raise ArgumentTypeError("a {kind} has no __dlpack__", kind=type(x).__name__)
    try:
        return _as_array(x, None, copy) if isinstance(x, Tensor) else _sharing(shared_array(x), None, copy)
    except StorageError as error:
        raise BufferError(f"from_dlpack: {error.describe()}") from None


@checked
def arange(
    start: float,
    /,
    stop: float | None = None,
    step: float = 1,
    *,
    dtype: DType | None = None,
    device: Device | None = None,
) -> Array:
    """`start`, `start + step` and so on, short of `stop`. A single bound is the stop."""
    start, stop = (0, start) if stop is None else (start, stop)
    dtype = _or(dtype, DEFAULTS[int if type(start) is type(stop) is type(step) is int else float])
    leads_away = (step > 0 and stop < start) or (step < 0 and stop > start)
    counted = ops.arange(Array, start, start if leads_away else stop, step, dtypes.real_of(dtype))
    return ops.cast(counted, dtype)


@checked
def linspace(
    start: complex,
    stop: complex,
    /,
    num: int,
    *,
    dtype: DType | None = None,
    device: Device | None = None,
    endpoint: bool = True,
) -> Array:
    """`num` evenly spaced values from `start` to `stop`, or without `endpoint` to one step short of it."""
    wide = DEFAULTS[complex if complex in (type(start), type(stop)) else float]
    count = num if endpoint or num < 0 else num + 1
    values = ops.linspace(Array, fitted(start, wide), fitted(stop, wide), count, wide)
    values, dtype = values if endpoint else ops.narrow(values, 0, 0, num), _or(dtype, wide)
    return converted(ops.floor(values) if dtype.kind in "iu" else values, dtype, False)


@checked
def empty(shape: Ints, *, dtype: DType | None = None, device: Device | None = None) -> Array:
    """An array whose elements are not initialised."""
    return ops.empty(Array, listed(shape), _or(dtype))


@checked
def zeros(shape: Ints, *, dtype: DType | None = None, device: Device | None = None) -> Array:
    """An array of zeros."""
    return ops.zeros(Array, listed(shape), _or(dtype))


@checked
def ones(shape: Ints, *, dtype: DType | None = None, device: Device | None = None) -> Array:
    """An array of ones."""
    return ops.ones(Array, listed(shape), _or(dtype))


def _full(shape: Any, value: Any, dtype: DType | None) -> Array:
    if isinstance(value, Array):
        return ops.clone(ops.expand(_as_array(value, dtype, None), shape))
    dtype = _or(dtype, DEFAULTS[type(value)])
    return ops.full(Array, shape, fitted(value, dtype), dtype)


@checked
def full(
    shape: Ints, fill_value: Scalar | Array, *, dtype: DType | None = None, device: Device | None = None
) -> Array:
    """An array with one value in every element."""
    return _full(listed(shape), fill_value, dtype)


@checked
def empty_like(x: Array, /, *, dtype: DType | None = None, device: Device | None = None) -> Array:
    """`empty`, with the shape of `x` and by default its type."""
    return ops.empty(Array, x.shape, _or(dtype, x.dtype))


@checked
def zeros_like(x: Array, /, *, dtype: DType | None = None, device: Device | None = None) -> Array:
    """`zeros`, with the shape of `x` and by default its type."""
    return ops.zeros(Array, x.shape, _or(dtype, x.dtype))


@checked
def ones_like(x: Array, /, *, dtype: DType | None = None, device: Device | None = None) -> Array:
    """`ones`, with the shape of `x` and by default its type."""
    return ops.ones(Array, x.shape, _or(dtype, x.dtype))


@checked
def full_like(
    x: Array, /, fill_value: Scalar | Array, *, dtype: DType | None = None, device: Device | None = None
) -> Array:
    """`full`, with the shape of `x` and by default its type."""
    return _full(x.shape, fill_value, _or(dtype, x.dtype))


@checked
def eye(
    n_rows: int,
    n_cols: int | None = None,
    /,
    *,
    k: int = 0,
    dtype: DType | None = None,
    device: Device | None = None,
) -> Array:
    """A matrix with ones on diagonal `k`, which is above the main one if positive."""
    shape = n_rows, n_rows if n_cols is None else n_cols
    if not k:
        return ops.eye(Array, *shape, _or(dtype))
    matrix = ops.zeros(Array, shape, _or(dtype))
    ops.fill(ops.diagonal(matrix, k), 1)
    return matrix


@checked
def meshgrid(*arrays: Array, indexing: Literal["xy", "ij"] = "xy") -> tuple[Array, ...]:
    """Views of vectors, each broadcast along the others' axes. "xy" swaps the first two axes."""
    return tuple(ops.meshgrid(arrays, indexing)) if arrays else ()


@checked
def tril(x: Array, /, *, k: int = 0) -> Array:
    """Each matrix with zeros above diagonal `k`."""
    return ops.tril(x, k)


@checked
def triu(x: Array, /, *, k: int = 0) -> Array:
    """Each matrix with zeros below diagonal `k`."""
    return ops.triu(x, k)
