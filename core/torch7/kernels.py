"""Torch7's elementwise rules, and its ways of turning MT19937 words into draws."""

import math
from typing import Any

import numpy as np

from ..kernels.scalars import log
from ..kernels.twister import cosine_and_sine
from ..runtime.context import Context, interrupted
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, like, modular, select


def floored_remainder(a: Any, b: Any) -> Any:
    return a - b * np.floor(a / b)


def larger(a: Any, b: Any) -> Any:
    return select(a > b, a, b)


def smaller(a: Any, b: Any) -> Any:
    return select(a < b, a, b)


def share_of_range(a: Any, low: Any, high: Any, width: Any) -> Any:
    return select(a >= low, select(a <= high, (a - low) / width, like(a, -1)), like(a, -1))


def unsigned_shift(a: Any, b: Any) -> Any:
    """Zeros come in from the top of `a`'s own type."""
    sign_bit = modular(0)
    for width in (8, 16, 32, 64):
        bit = modular(1) << modular(width - 1)
        sign_bit = select(like(a, bit) != 0, bit, sign_bit)
    bits = modular(a) & (sign_bit - modular(1) + sign_bit)
    return select(modular(b) < modular(64), bits >> modular(b), 0)


def _unit(word: Any) -> Any:
    return like(np.float64, word) * 2.0**-32


def uniform(word: Any, low: float, high: float) -> Any:
    """The draw that one word gives, as do the next four."""
    return _unit(word) * (high - low) + low


def cauchy(word: Any, median: float, scale: float) -> Any:
    """A Cauchy draw."""
    return math.tan((_unit(word) - 0.5) * math.pi) * scale + median


def exponential(word: Any, factor: float, _: float) -> Any:
    """An exponential draw with mean `-factor`."""
    return log(1.0 - _unit(word)) * factor


def geometric(word: Any, log_p: float, _: float) -> Any:
    """A count of trials."""
    return np.floor(log(1.0 - _unit(word)) / log_p) + 1.0


def coin(word: Any, chance: float, _: float) -> Any:
    """1 with some chance, and otherwise 0."""
    return 1.0 if _unit(word) <= chance else 0.0


@kernel
def normal(start: int, stop: int, words: Pointer, out: Pointer, mean: float, deviation: float) -> None:
    """Box-Muller in float64. Each item is a pair: an angle and a radius in, a cosine and a sine out."""
    for i in range(start, stop):
        cosine, sine = cosine_and_sine(_unit(words[2 * i]))
        radius = math.sqrt(-2.0 * log(1.0 - _unit(words[2 * i + 1])))
        out[2 * i] = like(out, radius * cosine * deviation + mean)
        out[2 * i + 1] = like(out, radius * sine * deviation + mean)


def _first_reaching(cumulative: Any, size: int, level: float) -> int:
    """The first position whose value is not below `level`, or else the last."""
    first, remaining = 0, size
    while remaining > 0:
        half = remaining // 2
        if first + half < size - 1 and cumulative[first + half] < level:
            first, remaining = first + half + 1, remaining - half - 1
        else:
            remaining = half
    return first


@kernel
def multinomial(
    start: int,
    stop: int,
    cumulative: Pointer,
    size: int,
    words: Pointer,
    out: Pointer,
    count: int,
    removes: int,
    context: Context,
) -> None:
    """`count` draws from each row of cumulative probabilities, which `removes` updates after each."""
    for row in range(start, stop):
        sums = cumulative + row * size
        for draw in range(row * count, (row + 1) * count):
            if interrupted(context, size if removes else 32):
                return
            sums[size - 1] = 1.0
            chosen = out[draw] = _first_reaching(sums, size, _unit(words[draw]))
            if removes:
                share = sums[chosen] - (sums[chosen - 1] if chosen else 0.0)
                for i in range(size):
                    sums[i] = (sums[i] - select(i >= chosen, share, 0.0)) / (1.0 - share)
