"""Torch7's distributions. Seeded alike, they give its numbers. Every draw is made in float64."""

import math
import secrets
import threading
from collections.abc import Sequence

import numpy as np

from .. import dtypes, ops
from ..checks import all_within, as_shape, check_indices, quiet
from ..dtypes import DType
from ..errors import ArgumentError, ShapeError
from ..kernels.pointwise import as_contiguous
from ..kernels.twister import WORD, WORDS
from ..planning import result_layouts
from ..random.twister import Twister, drawn, remainders
from ..storage import Array, allocate, check_fits
from ..tensor import T, Tensor, array_of, from_array, result_like
from . import kernels as loops


class _Defaults(threading.local):
    generator = Twister(secrets.randbits(32))
    """The stream to draw on when no generator is given. All threads share it, unless one sets its own."""


defaults = _Defaults()

_STATE = np.dtype(
    [
        ("seed", "<u8"),
        ("left", "<i4"),  # one more than the words that remain before the next twist
        ("is_seeded", "<i4"),
        ("next", "<u8"),
        ("words", "<u8", WORDS),
        ("turns", "<f8"),
        ("share", "<f8"),
        ("radius", "<f8"),
        ("has_spare", "<i4"),
    ],
    align=True,
)
_MANTISSA_RANGES = {dtypes.float32: 2**24 + 1, dtypes.float64: 2**53 + 1}


def reseed_from_system(generator: Twister) -> int:
    """Restart the stream unpredictably. Returns the seed, which a Lua number can hold."""
    seed = secrets.randbits(32)
    generator.reseed(seed)
    return seed


def initial_seed(generator: Twister) -> int:
    """The seed, as a signed 64-bit integer."""
    return (generator.seed + 2**63) % 2**64 - 2**63


def get_state(cls: type[T], generator: Twister) -> T:
    """The generator as the bytes of Torch7's own structure on a 64-bit machine."""
    seed, state, spare = generator.__getstate__()
    used, saved = int(state[WORDS]), np.zeros(1, _STATE)
    # The spare normal is the radius times the sine of the angle, and the sine of a quarter turn is 1.
    saved[0] = (seed, WORDS + 1 - used, 1, used, state[:WORDS], 0.25, 0, spare or 0, spare is not None)
    return from_array(cls, saved.view(np.uint8))


def set_state(generator: Twister, state: Tensor) -> None:
    """The inverse of `get_state`. It also takes a state that Torch7 saved."""
    raw = array_of(state)
    if raw.size != _STATE.itemsize or raw.dtype != dtypes.uint8:
        raise ShapeError("an RNG state has {size} bytes, not {given}", size=_STATE.itemsize, given=raw.size)
    saved = raw.flatten().view(_STATE)[0]
    if saved["is_seeded"] != 1 or not 1 <= saved["left"] <= WORDS or not 0 <= saved["turns"] <= 1:
        raise ArgumentError("invalid RNG state")
    spare = float(saved["radius"]) * math.sin(2 * math.pi * saved["turns"]) if saved["has_spare"] else None
    words = np.append(saved["words"].astype(np.uint32), np.uint32(WORDS + 1 - saved["left"]))
    with generator.lock:
        generator.seed, generator.state, generator.spare_normal = int(saved["seed"]), words, spare


def uniform(
    cls: type[T], shape: Sequence[int], dtype: DType, low: float, high: float, generator: Twister
) -> T:
    """Uniform draws on [low, high), of a float32 or float64 `dtype`. Each takes one word."""
    return drawn(cls, shape, dtype, WORD, loops.uniform, low, high, generator)


def _unit_draws(cls: type[T], shape: Sequence[int], generator: Twister) -> T:
    return uniform(cls, shape, dtypes.float64, 0, 1, generator)


def _normal_pairs(out: Array, mean: float, deviation: float, generator: Twister) -> Array:
    loops.normal[WORD, out.dtype](out.size // 2, 32, generator.words(out.size), out, mean, deviation)
    return out


def normal(
    cls: type[T], shape: Sequence[int], dtype: DType, mean: float, deviation: float, generator: Twister
) -> T:
    """Normal draws. They come in pairs, and the second of an odd pair waits for the next call."""
    if not deviation > 0:
        raise ArgumentError("the standard deviation must be positive, not {given}", given=deviation)
    layout = result_layouts[as_shape(shape), dtype]
    rest = (out := layout.new()).ravel()
    with generator.lock:
        if rest.size and generator.spare_normal is not None:
            quiet().run(rest.__setitem__, 0, generator.spare_normal * deviation + mean)
            rest, generator.spare_normal = rest[1:], None
        if rest.size > 1:
            _normal_pairs(rest[:-1] if rest.size % 2 else rest, mean, deviation, generator)
        if rest.size % 2:
            last, generator.spare_normal = _normal_pairs(np.empty(2), 0, 1, generator).tolist()
            quiet().run(rest.__setitem__, -1, last * deviation + mean)
    return from_array(cls, out, layout)


def log_normal(
    cls: type[T], shape: Sequence[int], dtype: DType, mean: float, deviation: float, generator: Twister
) -> T:
    """The exponentials of normal draws."""
    return ops.cast(ops.exp(normal(cls, shape, dtypes.float64, mean, deviation, generator)), dtype)


def cauchy(
    cls: type[T], shape: Sequence[int], dtype: DType, median: float, scale: float, generator: Twister
) -> T:
    """Cauchy draws."""
    return drawn(cls, shape, dtype, WORD, loops.cauchy, median, scale, generator)


def exponential(cls: type[T], shape: Sequence[int], dtype: DType, rate: float, generator: Twister) -> T:
    """Exponential draws with mean `1 / rate`."""
    factor = -1 / rate if rate else -math.copysign(math.inf, rate)
    return drawn(cls, shape, dtype, WORD, loops.exponential, factor, 0, generator)


def geometric(cls: type[T], shape: Sequence[int], dtype: DType, p: float, generator: Twister) -> T:
    """Each i from 1 up, with probability `(1 - p) * p ** (i - 1)`."""
    if not 0 < p < 1:
        raise ArgumentError("p must be above 0 and below 1, not {p}", p=p)
    return drawn(cls, shape, dtype, WORD, loops.geometric, math.log(p), 0, generator)


def bernoulli(cls: type[T], shape: Sequence[int], dtype: DType, p: T | float, generator: Twister) -> T:
    """1 with probability `p`, a number or a tensor of this shape, else 0."""
    if not isinstance(p, Tensor) and 0 <= p <= 1:
        return drawn(cls, shape, dtype, WORD, loops.coin, p, 0, generator)
    if not isinstance(p, Tensor) or not all_within(array_of(p), 0, 1):
        raise ArgumentError("a probability must be from 0 to 1")
    return ops.le(_unit_draws(cls, shape, generator), p, ops.empty(cls, shape, dtype))


def integers(
    cls: type[T], shape: Sequence[int], dtype: DType, bounds: tuple[int, int] | None, generator: Twister
) -> T:
    """Whole numbers between two bounds, both included; or from 0 up to what a word and `dtype` hold."""
    if bounds is None:
        low, span = 0, _MANTISSA_RANGES.get(dtype) or 2 ** (8 * dtype.itemsize - (dtype.kind == "i"))
    elif bounds[1] < bounds[0]:
        raise ArgumentError("the upper bound {high} is below the lower, {low}", low=bounds[0], high=bounds[1])
    else:
        low, span = bounds[0], bounds[1] - bounds[0] + 1
    return remainders(cls, shape, dtype, WORD, low, min(span, 2**32), generator)


def _cumulative_weights(weights: Tensor) -> Array:
    array = array_of(weights)
    check_fits(array.shape, dtypes.float64)
    sums = quiet().run(np.cumsum, array, -1, np.float64)
    if not (array.size and array.min() >= 0 and 0 < sums[..., -1].min() <= sums[..., -1].max() < math.inf):
        raise ArgumentError("the weights must be finite, none negative, and not all zero")
    return as_contiguous(sums)


def multinomial(weights: T, count: int, replacement: bool, generator: Twister) -> T:
    """`count` int64 positions along the last dimension, drawn in proportion to the weights there."""
    sums = _cumulative_weights(weights)
    size = sums.shape[-1]
    if count < 1 or (count > size and not replacement):
        how = "" if replacement else " without replacement"
        raise ArgumentError("cannot draw {count} of {size} categories" + how, count=count, size=size)
    out = allocate((*sums.shape[:-1], count), dtypes.int64)
    cost = count * (16 if replacement else size)
    words = generator.words(out.size)
    loops.multinomial(
        out.size // count, cost, sums / sums[..., -1:], size, words, out, count, int(not replacement)
    )
    return result_like(weights, out)


def alias_tables(weights: T) -> tuple[T, T]:
    """Walker's tables for a vector of weights: each position's alias, and its chance of being kept."""
    scale = array_of(weights).size / _cumulative_weights(weights)[-1]
    shares = (array_of(weights).astype(np.float64) * scale).tolist()
    aliases, kept = [0] * len(shares), [1.0] * len(shares)
    short = [i for i, share in enumerate(shares) if share < 1 - 1e-12]
    for donor in [i for i, share in enumerate(shares) if share >= 1 - 1e-12]:
        while short and shares[donor] >= 1:
            taker = short.pop()
            aliases[taker], kept[taker] = donor, shares[taker]
            shares[donor] -= 1 - shares[taker]
        if shares[donor] < 1:
            short.append(donor)
    dtype = array_of(weights).dtype
    return result_like(weights, np.array(aliases, np.int64)), result_like(weights, np.array(kept, dtype))


def draw_by_alias(aliases: T, kept: Tensor, count: int, generator: Twister) -> T:
    """`count` int64 positions by the tables from `alias_tables`. Each takes two words."""
    others, chances = array_of(aliases), array_of(kept)
    if others.ndim != 1 or others.shape != chances.shape or others.dtype != dtypes.int64 or not others.size:
        raise ArgumentError("the tables must be a vector of int64 aliases, and one of as many probabilities")
    check_indices(others, 0, others.size)
    draws = array_of(_unit_draws(Tensor, (count, 2), generator))
    positions = (draws[:, 0] * others.size).astype(np.int64)
    return result_like(aliases, np.where(draws[:, 1] <= chances[positions], positions, others[positions]))
