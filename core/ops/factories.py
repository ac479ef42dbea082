"""New tensors from sizes and ranges. Each factory takes the class to make."""

import math
from collections.abc import Sequence

import numpy as np

from .. import dtypes
from ..checks import as_int, as_shape, fitted_number, number_array, quiet
from ..dtypes import DType, Number
from ..errors import ArgumentError, DTypeError
from ..kernels import pointwise
from ..kernels.ramps import ramp
from ..planning import Layout, planned, result_layouts
from ..storage import check_fits
from ..tensor import T, Tensor, array_of, from_array


def empty(cls: type[T], shape: Sequence[int], dtype: DType) -> T:
    """A tensor whose elements are not initialised."""
    layout = result_layouts[as_shape(shape), dtype]
    return from_array(cls, layout.new(), layout)


def zeros(cls: type[T], shape: Sequence[int], dtype: DType) -> T:
    """A tensor of zeros."""
    layout = result_layouts[as_shape(shape), dtype]
    return from_array(cls, layout.zeros(), layout)


def full(cls: type[T], shape: Sequence[int], value: Number, dtype: DType) -> T:
    """A tensor with `value` in every element."""
    layout = result_layouts[as_shape(shape), dtype]
    if layout.size < pointwise.SMALL:
        (array := layout.new()).fill(fitted_number(value, dtype))
    else:
        pointwise.copy(array := layout.new(), number_array(value, dtype))
    return from_array(cls, array, layout)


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
    matrix = zeros(cls, (rows, columns), dtype)
    matrix._array.ravel()[: columns * columns : columns + 1] = 1
    return matrix


@planned
def _range_layout(start: float, end: float, step: float, dtype: DType) -> Layout:
    bounds = [dtypes.as_number(each, dtype) for each in (start, end, step)]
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
    if all(each == int(each.real) for each in bounds):
        count = len(range(int(start), int(end), int(step))) if abs(int(end) - int(start)) < 2**62 else 2**62
    else:
        count = math.ceil(min((end - start) / step, 2**62))
    return result_layouts[(count,), dtype]


def arange(cls: type[T], start: float, end: float, step: float, dtype: DType) -> T:
    """`start`, `start + step` and so on, up to but not including `end`."""
    layout = _range_layout[start, end, step, dtype]
    if dtype.kind not in "iu":
        ramp[layout, True](out := layout.new(), float(start), float(step), layout.size, 0, 0)
        return from_array(cls, out, layout)
    check_fits(layout.shape, dtypes.int64)
    counted = np.arange(layout.size)
    if start or step != 1:
        start, step = [(int(each) + 2**63) % 2**64 - 2**63 for each in (start, step)]  # uint64's wrap back
        counted = start + step * counted
    return from_array(cls, pointwise.as_contiguous(counted, dtype), layout)


def _cut_for(bound: Number, dtype: DType) -> Number:
    """An integer dtype drops the fraction of a range's ends."""
    if dtype.kind in "iu":
        return number_array(bound, dtype).item()
    return bound if type(bound) is float else dtypes.as_number(bound)


def linspace(cls: type[T], start: Number, end: Number, steps: int, dtype: DType) -> T:
    """`steps` evenly spaced values from `start` to `end`, both included."""
    start, end, steps = _cut_for(start, dtype), _cut_for(end, dtype), as_int(steps)
    if steps < 0:
        raise ArgumentError("the number of steps cannot be negative, but is {steps}", steps=steps)
    layout, stride = result_layouts[(steps,), dtype], (end - start) / (steps - 1 or 1)
    # Each half counts from its own end, so that both ends are exact.
    ramp[layout, type(stride) is float](out := layout.new(), start, stride, steps // 2 or 1, end, steps - 1)
    return from_array(cls, out, layout)


def logspace(cls: type[T], start: Number, end: Number, steps: int, base: float, dtype: DType) -> T:
    """`base` raised to each value of `linspace`."""
    start, end = _cut_for(start, dtype), _cut_for(end, dtype)
    wide = dtypes.complex128 if complex in (type(start), type(end)) else dtypes.float64
    powers = quiet().run(np.power, dtypes.as_number(base), linspace(Tensor, start, end, steps, wide)._array)
    return from_array(cls, pointwise.as_contiguous(powers, dtype))
