"""New tensors from sizes and ranges. Each factory takes the class to make."""

import math
from collections.abc import Sequence

import numpy as np

from .. import dtypes
from ..checks import as_int, as_shape, number_array, quiet
from ..dtypes import DType, Number
from ..errors import ArgumentError, DTypeError
from ..kernels import pointwise
from ..storage import Array, allocate, check_fits
from ..tensor import T, array_of, from_array


def empty(cls: type[T], shape: Sequence[int], dtype: DType) -> T:
    """A tensor whose elements are not initialised."""
    return from_array(cls, allocate(as_shape(shape), dtype))


def zeros(cls: type[T], shape: Sequence[int], dtype: DType) -> T:
    """A tensor of zeros."""
    return from_array(cls, allocate(as_shape(shape), dtype, zeroed=True))


def full(cls: type[T], shape: Sequence[int], value: Number, dtype: DType) -> T:
    """A tensor with `value` in every element."""
    array = allocate(as_shape(shape), dtype)
    pointwise.copy(array, number_array(value, dtype))
    return from_array(cls, array)


def ones(cls: type[T], shape: Sequence[int], dtype: DType) -> T:
    """A tensor of ones."""
    return full(cls, shape, 1, dtype)


def zeros_like(x: T) -> T:
    """Zeros with `x`'s shape and dtype."""
    return zeros(x._dialect, array_of(x).shape, x._array.dtype)


def full_like(x: T, value: Number) -> T:
    """`value` in every element, with `x`'s shape and dtype."""
    return full(x._dialect, array_of(x).shape, value, x._array.dtype)


def eye(cls: type[T], rows: int, columns: int, dtype: DType) -> T:
    """A matrix with ones on its diagonal."""
    array = allocate(as_shape((rows, columns)), dtype, zeroed=True)
    np.fill_diagonal(array, 1)
    return from_array(cls, array)


def _counting(count: int) -> Array:
    check_fits((count,), dtypes.int64)
    return np.arange(count)


def arange(cls: type[T], start: float, end: float, step: float, dtype: DType) -> T:
    """`start`, `start + step` and so on, up to but not including `end`."""
    bounds = [dtypes.as_number(each) for each in (start, end, step)]
    if dtype.kind in "bc":
        raise DTypeError("cannot make a range of {dtype}", dtype=dtype)
    is_finite = not any(isinstance(each, complex) or not math.isfinite(each) for each in bounds)
    if is_finite and dtype == dtypes.int64:
        bounds = start, end, step = int(start), int(end), int(step)
    if not is_finite or not step:
        raise ArgumentError(
            "cannot count from {start} to {end} in steps of {step}", start=start, end=end, step=step
        )
    if (end > start and step < 0) or (end < start and step > 0):
        raise ArgumentError(
            "steps of {step} lead from {start} away from {end}", start=start, end=end, step=step
        )
    if all(isinstance(each, int) for each in bounds):
        count = len(range(int(start), int(end), int(step))) if abs(int(end) - int(start)) < 2**62 else 2**62
    else:
        count = math.ceil(min((end - start) / step, 2**62))
    first, stride = (int(start), int(step)) if dtype.kind in "iu" else (float(start), float(step))
    return from_array(cls, pointwise.as_contiguous(first + stride * _counting(count), dtype))


def _cut_for(bound: Number, dtype: DType) -> Number:
    """An integer dtype drops the fraction of a range's ends."""
    return number_array(bound, dtype).item() if dtype.kind in "iu" else dtypes.as_number(bound)


def _evenly_spaced(start: Number, end: Number, steps: int, dtype: DType) -> Array:
    start, end, steps = _cut_for(start, dtype), _cut_for(end, dtype), as_int(steps)
    if steps < 0:
        raise ArgumentError("the number of steps cannot be negative, but is {steps}", steps=steps)
    position, stride = _counting(steps), (end - start) / max(steps - 1, 1)
    # Each half counts from its own end, so that both ends are exact.
    from_start = position < max(steps // 2, 1)
    return np.where(from_start, start + stride * position, end - stride * (steps - 1 - position))


def linspace(cls: type[T], start: Number, end: Number, steps: int, dtype: DType) -> T:
    """`steps` evenly spaced values from `start` to `end`, both included."""
    return from_array(
        cls, pointwise.as_contiguous(quiet().run(_evenly_spaced, start, end, steps, dtype), dtype)
    )


def logspace(cls: type[T], start: Number, end: Number, steps: int, base: float, dtype: DType) -> T:
    """`base` raised to each value of `linspace`."""
    exponents = quiet().run(_evenly_spaced, start, end, steps, dtype)
    return from_array(
        cls, pointwise.as_contiguous(quiet().run(np.power, dtypes.as_number(base), exponents), dtype)
    )
