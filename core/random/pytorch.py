"""PyTorch's CPU distributions. Seeded alike, they give its numbers; normals to within 1e-6.

Each function draws from `generator`, or from `default_generator` if that is None.
"""

import functools
import math
from collections.abc import Sequence

import numpy as np

from .. import dtypes
from ..checks import as_int, as_shape, quiet
from ..dtypes import DType
from ..errors import ArgumentError, DTypeError
from ..kernels import twister
from ..kernels.pointwise import as_contiguous
from ..storage import Array, allocate, check_fits
from ..tensor import T, from_array
from .twister import Twister

default_generator = Twister()
"""The stream that the three libtorch dialects share."""

_BLOCK = 16


def _reals(shape: Sequence[int], dtype: DType) -> tuple[Array, Array]:
    """A new array to draw into, and its float32 or float64 components as a vector."""
    if not dtypes.is_inexact(dtype):
        raise DTypeError("cannot draw real numbers into {dtype}", dtype=dtype)
    array = allocate(as_shape(shape), dtypes.working(dtype))
    return array, array.reshape(-1).view(dtypes.real_of(array.dtype))


@functools.cache
def _largest(dtype: DType) -> float:
    return float(np.finfo(dtype if dtype == dtypes.float16 else dtypes.working(dtype)).max)


def _fill_uniform(values: Array, low: float, high: float, generator: Twister) -> Array:
    twister.words_to_uniform(generator.fill(values), low, high)
    return values


def uniform_doubles(count: int, generator: Twister | None = None) -> Array:
    """`count` float64 draws on [0, 1), for distributions that transform them."""
    return _fill_uniform(allocate((count,), dtypes.float64), 0, 1, generator or default_generator)


def uniform(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    low: float = 0,
    high: float = 1,
    generator: Twister | None = None,
) -> T:
    """Uniform draws on [low, high)."""
    array, values = _reals(shape, dtype)
    largest = _largest(dtype)
    if not -largest <= low <= high <= largest or high - low > largest:
        raise ArgumentError(
            "cannot draw {dtype} values uniformly from {low} to {high}", dtype=dtype, low=low, high=high
        )
    _fill_uniform(values, low, high, generator or default_generator)
    result = as_contiguous(array, dtype)
    if dtypes.is_half(dtype):
        result[result == dtype.type(high)] = low  # rounding must not reach the open end
    return from_array(cls, result)


def normal_doubles(count: int, mean: float, std: float, generator: Twister | None = None) -> Array:
    """`count` float64 normals as PyTorch draws them singly: in pairs, with an odd one kept for next time."""
    generator = generator or default_generator
    with generator.lock:
        kept = [] if generator.spare_normal is None else [generator.spare_normal]
        turns, shares = uniform_doubles((count - len(kept) + 1) // 2 * 2, generator).reshape(-1, 2).T
        pairs = np.sqrt(-2 * np.log1p(-shares)) * np.exp(2j * math.pi * turns)
        draws = np.concatenate([kept, pairs.view(np.float64)])
        generator.spare_normal = float(draws[-1]) if len(draws) > count else None
    return quiet().run(lambda: draws[:count] * std + mean)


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
    generator = generator or default_generator
    array, values = _reals(shape, dtype)
    std = std / math.sqrt(2) if dtypes.is_complex(dtype) else std
    with generator.lock:
        if values.size < _BLOCK:
            values[:] = as_contiguous(normal_doubles(values.size, mean, std, generator), values.dtype)
        else:
            # A last, partial block is drawn afresh. Only the 16-bit floats skip its first draws.
            body = values[: values.size - values.size % _BLOCK] if dtypes.is_half(dtype) else values
            twister.uniform_to_normal(_fill_uniform(body, 0, 1, generator), mean, std)
            if values.size % _BLOCK:
                twister.uniform_to_normal(_fill_uniform(values[-_BLOCK:], 0, 1, generator), mean, std)
    return from_array(cls, as_contiguous(array, dtype))


def _long_words(count: int, generator: Twister) -> Array:
    pairs = generator.words(2 * count).astype(np.uint64)
    return (pairs[0::2] << np.uint64(32)) | pairs[1::2]


def _last_exact(dtype: DType) -> int:
    """The largest integer below which a dtype skips none."""
    if not dtypes.is_inexact(dtype):
        return 1 if dtype == dtypes.bool_ else int(np.iinfo(dtype).max)
    return 2**8 if dtype.name == "bfloat16" else 2 ** (np.finfo(dtype).nmant + 1)


def integers(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    low: int,
    high: int | None,
    generator: Twister | None = None,
) -> T:
    """Uniform integers from `low` to `high - 1`; with no `high`, to the last that `dtype` counts to."""
    low, high, shape = as_int(low), _last_exact(dtype) + 1 if high is None else as_int(high), as_shape(shape)
    held = dtypes.int64 if dtypes.is_inexact(dtype) else dtype
    lowest, highest = (0, 1) if held == dtypes.bool_ else (np.iinfo(held).min, np.iinfo(held).max)
    if not lowest <= low < high <= highest + 1 or high - low >= 2**64:
        raise ArgumentError(
            "cannot draw {dtype} values from {low} up to {high}", dtype=dtype, low=low, high=high
        )
    generator, array = generator or default_generator, allocate(shape, dtypes.int64)
    words = _long_words(array.size, generator) if high - low >= 2**28 else generator.words(array.size)
    array.reshape(-1)[:] = words % words.dtype.type(high - low)
    array += low
    return from_array(cls, as_contiguous(array, dtype))


def any_integers(cls: type[T], shape: Sequence[int], dtype: DType, generator: Twister | None = None) -> T:
    """Uniform integers from 0 to the last that `dtype` counts to."""
    if dtype != dtypes.int32:
        return integers(cls, shape, dtype, 0, None, generator)
    array = (generator or default_generator).fill(allocate(as_shape(shape), dtype))  # one word is enough
    return from_array(cls, np.bitwise_and(array, _last_exact(dtype), out=array))


def permutation(cls: type[T], count: int, dtype: DType, generator: Twister | None = None) -> T:
    """The integers from 0 to `count - 1`, shuffled."""
    if as_int(count) < 0:
        raise ArgumentError("cannot shuffle {count} elements", count=count)
    check_fits((count,), dtypes.complex128)
    generator, swaps = generator or default_generator, max(count - 1, 0)
    return from_array(cls, as_contiguous(twister.shuffled(count, generator.words(swaps)), dtype))
