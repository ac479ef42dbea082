"""More distributions on PyTorch's stream. None of the draws has a gradient.

Each function draws from `generator`, or from the default one if that is None.
"""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..checks import all_within, as_int, as_real, as_shape, broadcast_shapes, check_floating, quiet
from ..dtypes import DType
from ..errors import ArgumentError, DTypeError, ShapeError
from ..kernels import twister
from ..kernels.pointwise import as_contiguous
from ..storage import Array, allocate, check_fits
from ..tensor import T, Tensor, array_of, dtype_of, result_like, shape_of
from . import pytorch
from .twister import Twister, drawn

_LARGEST_RATE = 2.0**62  # counts are drawn as int64


def _transformed(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    draw: Callable[..., Any],
    a: float,
    b: float,
    generator: Twister | None,
) -> T:
    return drawn(cls, shape, dtype, dtypes.int64, draw, a, b, generator or pytorch.default_generator)


def _positive(value: float, name: str) -> float:
    if not as_real(value) > 0:
        raise ArgumentError("the {name} must be positive, not {value}", name=name, value=value)
    return float(value)


def _parameters(x: Tensor, name: str, highest: float) -> Array:
    """A tensor of parameters, all of them from 0 to `highest`."""
    check_floating(array_of(x).dtype)
    array = as_contiguous(array_of(x), dtypes.working(dtype_of(x)))
    if not all_within(array, 0.0, highest):
        raise ArgumentError("every {name} must be from 0 to {highest:g}", name=name, highest=highest)
    return array


def bernoulli(probabilities: T, generator: Twister | None = None) -> T:
    """1 with each element's probability, and otherwise 0."""
    chances = _parameters(probabilities, "probability", 1)
    uniform = array_of(pytorch.uniform(Tensor, chances.shape, chances.dtype, generator=generator))
    return result_like(
        probabilities, as_contiguous(np.less(uniform, chances, uniform), dtype_of(probabilities))
    )


def coin_flips(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    probability: float = 0.5,
    generator: Twister | None = None,
    heads: float = 1,
) -> T:
    """`heads` with one probability for every element, and otherwise 0, in any dtype."""
    if not 0 <= as_real(probability) <= 1:
        raise ArgumentError("the probability must be from 0 to 1, not {value}", value=probability)
    return _transformed(cls, shape, dtype, twister.coin, probability, heads, generator)


def exponential(
    cls: type[T], shape: Sequence[int], dtype: DType, rate: float = 1, generator: Twister | None = None
) -> T:
    """Exponential draws, of mean `1 / rate`."""
    check_floating(dtype)
    rate = _positive(rate, "rate")
    return _transformed(cls, shape, dtype, twister.exponential, rate, 0, generator)


def cauchy(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    median: float = 0,
    scale: float = 1,
    generator: Twister | None = None,
) -> T:
    """Cauchy draws."""
    check_floating(dtype)
    median, scale = as_real(median), _positive(scale, "scale")
    return _transformed(cls, shape, dtype, twister.cauchy, median, scale, generator)


def geometric(
    cls: type[T], shape: Sequence[int], dtype: DType, probability: float, generator: Twister | None = None
) -> T:
    """How many trials it takes to succeed once, counting from 1."""
    if dtype.kind in "bc":
        raise DTypeError("cannot draw counts into {dtype}", dtype=dtype)
    if not 0 < as_real(probability) < 1:
        raise ArgumentError("the probability must be between 0 and 1, not {value}", value=probability)
    return _transformed(cls, shape, dtype, twister.geometric, math.log1p(-probability), 0, generator)


def log_normal(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    mean: float = 1,
    std: float = 2,
    generator: Twister | None = None,
) -> T:
    """Draws whose logarithm is normal, with this mean and standard deviation."""
    check_floating(dtype)
    mean, std = as_real(mean), _positive(std, "standard deviation")
    logarithms = ops.empty(cls, shape, dtypes.float64)
    pytorch.fill_normal_singly(logarithms._array, mean, std, generator)
    return ops.cast(ops.exp(logarithms), dtype)


def normal(mean: T | float, std: T | float = 1, generator: Twister | None = None) -> T:
    """Normal draws with a tensor of means, of standard deviations, or of both. The two broadcast."""
    mean, std = (ops.detach(each) if isinstance(each, Tensor) else as_real(each) for each in (mean, std))
    tensors = [each for each in (mean, std) if isinstance(each, Tensor)]
    if not tensors:
        raise ArgumentError("the mean or the standard deviation must be a tensor")
    first, shape = tensors[0], broadcast_shapes(*map(shape_of, tensors))
    if isinstance(std, Tensor):
        _parameters(std, "standard deviation", math.inf)
        spread = pytorch.normal(first._dialect, shape, dtype_of(first), generator=generator)
        ops.mul(spread, std, spread)
    else:
        spread = pytorch.normal(first._dialect, shape, dtype_of(first), 0, std, generator)
    return ops.add(spread, mean, spread)


def _seeded_numpy(generator: Twister | None) -> np.random.Generator:
    """NumPy's rejection samplers take any number of words, so they get a stream seeded from ours."""
    return np.random.Generator(np.random.PCG64((generator or pytorch.default_generator).words(4)))


def poisson(rates: T, generator: Twister | None = None) -> T:
    """A Poisson count for each rate, in the rates' dtype."""
    means = _parameters(rates, "rate", _LARGEST_RATE)
    return result_like(
        rates, as_contiguous(np.asarray(_seeded_numpy(generator).poisson(means)), dtype_of(rates))
    )


def binomial(trials: T, probabilities: T, generator: Twister | None = None) -> T:
    """The number of successes in each number of trials. The two broadcast."""
    counts = _parameters(trials, "number of trials", _LARGEST_RATE)
    chances = _parameters(probabilities, "probability", 1)
    check_fits(broadcast_shapes(counts.shape, chances.shape), dtypes.int64)
    successes = _seeded_numpy(generator).binomial(as_contiguous(counts, dtypes.int64), chances)
    return result_like(trials, as_contiguous(np.asarray(successes), dtype_of(trials)))


def multinomial(weights: T, count: int, replacement: bool = False, generator: Twister | None = None) -> T:
    """`count` int64 positions from a vector of weights, or from each row of a matrix of them."""
    array, count = _parameters(weights, "weight", np.finfo(np.float64).max), as_int(count)
    if array.ndim not in (1, 2) or not array.shape[-1]:
        raise ShapeError("the weights must be a vector or a matrix, not of shape {shape}", shape=array.shape)
    if count < 1 or (count > array.shape[-1] and not replacement):
        raise ArgumentError(
            "cannot draw {count} samples from {size} categories {manner} replacement",
            count=count,
            size=array.shape[-1],
            manner="with" if replacement else "without",
        )
    if not array.any(-1).all():
        raise ArgumentError("the weights of a distribution cannot all be 0")
    shares = array / array.max(-1, keepdims=True).astype(np.float64)  # so that their sum cannot overflow
    if count == 1 or not replacement:
        # A race: category i finishes after an exponential time of rate shares[i].
        times = array_of(exponential(Tensor, array.shape, dtypes.float64, generator=generator))
        return ops.topk(result_like(weights, quiet().run(np.divide, shares, times)), count)[1]
    picked = allocate(as_shape((*array.shape[:-1], count)), dtypes.int64)
    levels = array_of(pytorch.uniform(Tensor, picked.shape, dtypes.float64, generator=generator))
    for row, level, target in zip(*np.atleast_2d(shares.cumsum(-1), levels, picked)):
        target[:] = np.searchsorted(row / row[-1], level, side="right")
    return result_like(weights, picked)
