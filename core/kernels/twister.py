"""The Mersenne Twister MT19937, and the transforms that turn its words into floats."""

import math
from array import array
from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np

from ..dtypes import DType, float64, int64
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    by_precision,
    fma,
    like,
    load,
    modular,
    polynomial,
    read_each,
    select,
    stack,
    store,
    write_result,
)
from ..storage import Array
from .scalars import log

WORDS = 624
"""A state is this many uint32 words, then one more: how many of them have been used."""

WORD: DType = np.dtype("uint32")

_SHIFT = 397
_BLOCKS = 64
_PAIRS = 8 * _BLOCKS
_SINE_32 = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(1, 5))
_COSINE_32 = tuple((-1) ** k / math.factorial(2 * k) for k in range(6))
_SINE_64 = tuple((-1) ** k / math.factorial(2 * k + 1) for k in range(1, 9))
_COSINE_64 = tuple((-1) ** k / math.factorial(2 * k) for k in range(10))


def seeded_state(seed: int) -> Array:
    """The standard initial state for the low 32 bits of a seed."""
    words = [seed & 0xFFFFFFFF]
    for i in range(1, WORDS):
        words.append((1812433253 * (words[-1] ^ (words[-1] >> 30)) + i) & 0xFFFFFFFF)
    return np.array([*words, WORDS], np.uint32)


def _twisted(word: Any, following: Any, distant: Any) -> Any:
    mixed = like(word, (word & 0x80000000) | (following & 0x7FFFFFFF))
    return distant ^ (mixed >> 1) ^ select((mixed & 1) != 0, like(word, 0x9908B0DF), 0)


@kernel
def _generate(start: int, stop: int, state: Pointer, out: Pointer, count: int) -> None:
    done = 0
    while done < count:
        if state[WORDS] >= WORDS:
            for i in range(WORDS - _SHIFT):
                state[i] = _twisted(state[i], state[i + 1], state[i + _SHIFT])
            for i in range(WORDS - _SHIFT, WORDS - 1):
                state[i] = _twisted(state[i], state[i + 1], state[i - (WORDS - _SHIFT)])
            state[WORDS - 1] = _twisted(state[WORDS - 1], state[0], state[_SHIFT - 1])
            state[WORDS] = 0
        used = int(state[WORDS])
        batch = min(WORDS - used, count - done)
        source, target = state + used, out + done
        for i in range(batch):
            word = source[i]
            word = like(state, word ^ (word >> 11))
            word = like(state, word ^ ((word << 7) & 0x9D2C5680))
            word = like(state, word ^ ((word << 15) & 0xEFC60000))
            target[i] = word ^ (word >> 18)
        state[WORDS] = used + batch
        done += batch


@cache
def generating() -> Callable[..., object]:
    """The launch `(1, count, state, out, count)` that fills any contiguous array with the next words."""
    return _generate[WORD, WORD]


def unit(words: Any) -> Any:
    """PyTorch's float64 on [0, 1) from two words, high half first. Read as one integer they are swapped."""
    return like(np.float64, ((words & 0x1FFFFF) << 32) | ((words >> 32) & 0xFFFFFFFF)) * 2.0**-53


@cache
def transformer(draw: Callable[..., Any]) -> Kernel:
    """The kernel that sets each element to `draw(word, a, b)`, where a word may be a pair of them."""

    def transform(start: int, stop: int, words: Pointer, out: Pointer, a: float, b: float) -> None:
        for i in range(start, stop):
            out[i] = like(out, draw(words[i], a, b))

    return kernel(transform)


def exponential(words: Any, rate: float, _: float) -> Any:
    """PyTorch's draw from a pair of words, as are the next three."""
    return (0.0 - log(1.0 - unit(words))) / rate


def cauchy(words: Any, median: float, scale: float) -> Any:
    """A Cauchy draw."""
    return median + scale * math.tan(math.pi * (unit(words) - 0.5))


def geometric(words: Any, log_failure: float, _: float) -> Any:
    """A count of trials."""
    return np.ceil(log(unit(words)) / log_failure)


def coin(words: Any, chance: float, heads: float) -> Any:
    """`heads` with some chance, and otherwise 0."""
    return select(unit(words) < chance, heads, 0.0)


@kernel
def integers(start: int, stop: int, words: Pointer, out: Pointer, low: int, span: int) -> None:
    """`low` plus the remainder of each word, or pair of words, by a `span` that is read as unsigned."""
    for i in range(start, stop):
        bits = modular(np.int64(words[i]))
        bits = by_precision(words, bits, (bits << modular(32)) | (bits >> modular(32)))
        out[i] = np.int64(bits % modular(span) + modular(low))


@kernel
def _uniform_from_words(start: int, stop: int, words: Pointer, out: Pointer, low: float, high: float) -> None:
    bottom, top = like(out, low), like(out, high)
    for i in range(start, stop):
        (word,) = read_each((words,), i)
        single = like(out, like(np.int32, word & 0xFFFFFF)) * like(out, 2.0**-24)
        value = fma(by_precision(out, single, like(out, unit(word))), top - bottom, bottom)
        write_result(out, i, select(value == top, bottom, value))


def words_to_uniform(dtype: DType) -> Callable[..., object]:
    """The launch `(count, 1, x, x, low, high)` that turns raw words into uniform draws, in place."""
    return _uniform_from_words[np.dtype(f"i{dtype.itemsize}"), dtype]


def cosine_and_sine(turns: Any) -> tuple[Any, Any]:
    """cos and sin of `2 pi turns`, for turns in [0, 1]. For use inside kernels."""
    quadrant = like(np.int32, np.rint(like(turns, 4) * turns))
    angle = fma(like(turns, quadrant), -0.25, turns) * like(turns, 2 * math.pi)
    square = angle * angle
    sine = fma(angle * square, polynomial(square, by_precision(turns, _SINE_32, _SINE_64)), angle)
    cosine = polynomial(square, by_precision(turns, _COSINE_32, _COSINE_64))
    odd = (quadrant & 1) != 0
    cosine, sine = select(odd, -sine, cosine), select(odd, cosine, sine)
    opposite = (quadrant & 2) != 0
    return select(opposite, -cosine, cosine), select(opposite, -sine, sine)


@kernel
def _box_muller(start: int, stop: int, x: Pointer, mean: float, deviation: float) -> None:
    radii, angles = stack(x, _PAIRS), stack(x, _PAIRS)
    for first in range(start, stop, _BLOCKS):
        blocks, run = min(_BLOCKS, stop - first), x + 16 * first
        for i in range(blocks):
            store(radii + 8 * i, load(run + 16 * i, 8))
            store(angles + 8 * i, load(run + (16 * i + 8), 8))
        for j in range(8 * blocks):
            radius = math.sqrt(like(x, -2) * log(like(x, 1) - radii[j]))
            cosine, sine = cosine_and_sine(angles[j])
            radii[j], angles[j] = fma(radius * cosine, deviation, mean), fma(radius * sine, deviation, mean)
        for i in range(blocks):
            store(run + 16 * i, load(radii + 8 * i, 8))
            store(run + (16 * i + 8), load(angles + 8 * i, 8))


def uniform_to_normal(x: Array, mean: float, deviation: float) -> None:
    """PyTorch's Box-Muller, in place, on each whole block of 16 uniforms: draw j pairs with draw j + 8."""
    _box_muller[x.dtype,](x.size // 16, 128, x, mean, deviation)


@kernel
def _normals_singly(
    start: int,
    stop: int,
    words: Pointer,
    out: Pointer,
    spare: Pointer,
    count: int,
    taken: int,
    mean: float,
    deviation: float,
) -> None:
    if start == 0 and taken:
        out[0] = like(out, spare[0] * deviation + mean)
    for i in range(start, min(stop, (count - taken + 1) // 2)):
        # The C library's functions, as in PyTorch, so that float64 draws have its bits.
        angle, radius = 2 * math.pi * unit(words[2 * i]), math.sqrt(-2 * math.log1p(-unit(words[2 * i + 1])))
        place, second = taken + 2 * i, radius * math.sin(angle)
        out[place] = like(out, radius * math.cos(angle) * deviation + mean)
        if place + 1 < count:
            out[place + 1] = like(out, second * deviation + mean)
        else:
            spare[1] = second


def normals_singly(
    state: Array, out: Array, spare: float | None, mean: float, deviation: float
) -> float | None:
    """Fill a vector with a spare normal, if there is one, and then with pairs. Returns the new spare."""
    count, taken, spares = out.size, spare is not None, array("d", (spare or 0, 0))
    if not count:
        return spare
    pairs = (count - taken + 1) // 2
    generating()(1, 4 * pairs, state, words := np.empty(2 * pairs, int64), 4 * pairs)
    _normals_singly[int64, out.dtype, float64](
        pairs or 1, 200, words, out, spares, count, taken, mean, deviation
    )
    return spares[1] if (count - taken) % 2 else None


@kernel
def _shuffle(start: int, stop: int, values: Pointer, words: Pointer, count: int) -> None:
    for i in range(count - 1):
        other = i + int(words[i]) % (count - i)
        values[i], values[other] = values[other], values[i]


def shuffled(count: int, words: Array) -> Array:
    """0 to `count - 1` after a Fisher-Yates shuffle from the front, which uses `count - 1` words."""
    values = np.arange(count)
    _shuffle[int64, WORD](1, count, values, words, count)
    return values
