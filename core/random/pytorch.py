"""PyTorch's CPU distributions. Seeded alike, they give its numbers; normals to within 1e-6.

Each function draws from `generator`, or from `default_generator` if that is None.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from .. import dtypes
from ..checks import as_int, as_shape
from ..dtypes import DType
from ..errors import ArgumentError, DTypeError
from ..kernels import twister
from ..kernels.pointwise import as_contiguous
from ..planning import Layout, planned, result_layout
from ..storage import Array, Shape, check_fits
from ..tensor import T, from_array
from .twister import Twister, remainders

default_generator = Twister()
"""The stream that the three libtorch dialects share."""

_BLOCK = 16


@planned
def _reals(shape: Shape, dtype: DType) -> tuple[Layout, int, Callable[..., object], float]:
    """What to draw into, its count of real components, the kernel for uniform ones, and their limit."""
    if not dtypes.is_inexact(dtype):
        raise DTypeError("cannot draw real numbers into {dtype}", dtype=dtype)
    layout = result_layout(shape, dtypes.working(dtype))
    largest = float(np.finfo(dtype if dtype == dtypes.float16 else layout.dtype).max)
    count = layout.size * (2 if dtypes.is_complex(dtype) else 1)
    return layout, count, twister.words_to_uniform(dtypes.real_of(layout.dtype)), largest


def uniform(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    low: float = 0,
    high: float = 1,
    generator: Twister | None = None,
) -> T:
    """Uniform draws on [low, high)."""
    layout, count, convert, largest = _reals[as_shape(shape), dtype]
    if not -largest <= low <= high <= largest or high - low > largest:
        raise ArgumentError(
            "cannot draw {dtype} values uniformly from {low} to {high}", dtype=dtype, low=low, high=high
        )
    array = (generator or default_generator).fill(layout.new())
    convert(count, 1, array, array, low, high)
    if dtype.itemsize > 2:
        return from_array(cls, array, layout)
    result = as_contiguous(array, dtype)
    bits = result.view(np.int16)  # rounding must not reach the open end; bits compare far sooner
    result[bits == dtype.type(high).view(np.int16) if high else result == 0] = low
    return from_array(cls, result)


def fill_normal_singly(values: Array, mean: float, std: float, generator: Twister | None = None) -> None:
    """Fill an array as PyTorch draws normals one by one: in pairs, with an odd one kept for next time."""
    generator = generator or default_generator
    with generator.lock:
        generator.spare_normal = twister.normals_singly(
            generator.state, values, generator.spare_normal, mean, std
        )


def normal(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    mean: float = 0,
    std: float = 1,
    generator: Twister | None = None,
) -> T:
    """Normal draws. A complex draw has the same variance in all, half in each part."""
    if not std >= 0:
        raise ArgumentError("the standard deviation cannot be {std}", std=std)
    layout, count, convert, _ = _reals[as_shape(shape), dtype]
    values = array = layout.new()
    if count != layout.size:
        values, std = array.reshape(-1).view(dtypes.real_of(dtype)), std / math.sqrt(2)
    if count < _BLOCK:
        fill_normal_singly(values, mean, std, generator)
    else:
        # A last, partial block is drawn afresh. Only the 16-bit floats skip its first draws.
        generator, values, extra = generator or default_generator, values.ravel(), count % _BLOCK
        body = values[: count - extra] if dtype.itemsize == 2 else values
        with generator.lock:
            for part in (body, values[-_BLOCK:]) if extra else (body,):
                convert(len(part), 1, generator.fill(part), part, 0, 1)
                twister.uniform_to_normal(part, mean, std)
    return (
        from_array(cls, array, layout) if dtype.itemsize > 2 else from_array(cls, as_contiguous(array, dtype))
    )


@planned
def _last_exact(dtype: DType) -> int:
    """The largest integer below which a dtype skips none."""
    if not dtypes.is_inexact(dtype):
        return 1 if dtype == dtypes.bool_ else min(int(np.iinfo(dtype).max), 2**63 - 1)
    return 2**8 if dtype.name == "bfloat16" else 2 ** (np.finfo(dtype).nmant + 1)


@planned
def _integer_limits(dtype: DType) -> tuple[int, int]:
    held = dtypes.int64 if dtypes.is_inexact(dtype) else dtype
    return (0, 1) if held == dtypes.bool_ else (np.iinfo(held).min, np.iinfo(held).max)


def integers(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    low: int,
    high: int | None,
    generator: Twister | None = None,
) -> T:
    """Uniform integers from `low` to `high - 1`; with no `high`, to the last that `dtype` counts to."""
    low, high = as_int(low), _last_exact[dtype] + 1 if high is None else as_int(high)
    lowest, highest = _integer_limits[dtype]
    if not lowest <= low < high <= highest + 1 or high - low >= 2**64:
        raise ArgumentError(
            "cannot draw {dtype} values from {low} up to {high}", dtype=dtype, low=low, high=high
        )
    word = dtypes.int64 if high - low >= 2**28 else twister.WORD
    return remainders(cls, shape, dtype, word, low, high - low, generator or default_generator)


def any_integers(cls: type[T], shape: Sequence[int], dtype: DType, generator: Twister | None = None) -> T:
    """Uniform integers from 0 to the last that `dtype` counts to."""
    if dtype != dtypes.int32:
        return integers(cls, shape, dtype, 0, None, generator)
    return remainders(
        cls, shape, dtype, twister.WORD, 0, 2**31, generator or default_generator
    )  # one word will do


def permutation(cls: type[T], count: int, dtype: DType, generator: Twister | None = None) -> T:
    """The integers from 0 to `count - 1`, shuffled."""
    if as_int(count) < 0:
        raise ArgumentError("cannot shuffle {count} elements", count=count)
    check_fits((count,), dtypes.complex128)
    generator, swaps = generator or default_generator, max(count - 1, 0)
    return from_array(cls, as_contiguous(twister.shuffled(count, generator.words(swaps)), dtype))
