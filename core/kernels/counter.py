"""Fills from libnd4j's counter generator. Draw i depends on i alone, so any thread may compute it.

Only the low 32 bits of the two state words reach a draw, so `root` and `node` are those. Each value is
computed in float64 and rounded once, which makes a float32 fill the rounding of the float64 one.
"""

import math
from typing import Any

import numpy as np

from ..runtime.context import Context, interrupted
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, like, write_result
from .scalars import clamp, log
from .twister import cosine_and_sine

_LEAST_DRAW = 1e-5  # keeps the logarithm finite
_TRIALS_AT_ONCE = 2**16
_MOST_REDRAWS = 64  # a few states give a constant stream, which would never land inside


def _draw(root: int, node: int, index: int) -> Any:
    step = like(np.uint32, index + 2)
    a = like(step, root) | like(step, step * like(step, node + 24243287))
    b = like(step, node) ^ like(step, step * like(step, a + like(step, 723829)))
    mixed = like(step, (a ^ b) * like(step, 0x9E3779BB))
    bits = like(step, (like(step, mixed << 5) | like(step, mixed >> 27)) * like(step, 5))
    return like(np.float64, like(np.int32, bits >> 9)) * 2.0**-23


def _normal_pair(root: int, node: int, first: int, second: int) -> tuple[Any, Any]:
    radius = math.sqrt(-2.0 * log(_LEAST_DRAW + _draw(root, node, first) * (1 - _LEAST_DRAW)))
    cosine, sine = cosine_and_sine(_LEAST_DRAW + _draw(root, node, second) * (1 - _LEAST_DRAW))
    return radius * cosine, radius * sine


@kernel
def uniform(
    start: int,
    stop: int,
    out: Pointer,
    root: int,
    node: int,
    low: float,
    width: float,
    least: float,
    most: float,
) -> None:
    """`low + u(i) * width`, kept from `least` to `most`."""
    for i in range(start, stop):
        out[i] = like(out, clamp(low + _draw(root, node, i) * width, least, most))


@kernel
def normal(
    start: int, stop: int, out: Pointer, root: int, node: int, count: int, mean: float, deviation: float
) -> None:
    """Box-Muller. Item i fills position i of each half of `count` elements."""
    half, pairs = (count + 1) // 2, count // 2
    second_half = out + half
    for i in range(start, min(stop, pairs)):
        first, second = _normal_pair(root, node, i, i + half)
        out[i], second_half[i] = like(out, mean + deviation * first), like(out, mean + deviation * second)
    if stop > pairs:
        out[pairs] = like(out, mean + deviation * _normal_pair(root, node, pairs, count)[0])


@kernel
def truncate(
    start: int, stop: int, x: Pointer, root: int, node: int, count: int, mean: float, deviation: float
) -> None:
    """Redraw the standard normals that lie beyond 2, from draws past `count`. Then scale them all."""
    for i in range(start, stop):
        value, redraws = like(np.float64, x[i]), 0
        while abs(value) > 2 and redraws < _MOST_REDRAWS:
            redraws += 1
            first = 2 * (redraws * (count | 1) + i)
            value = _normal_pair(root, node, first, first + 1)[0]
        x[i] = like(x, mean + deviation * clamp(value, -2.0, 2.0))


@kernel
def bernoulli(start: int, stop: int, out: Pointer, root: int, node: int, chance: float) -> None:
    """Whether `u(i) < chance`."""
    for i in range(start, stop):
        write_result(out, i, like(out, _draw(root, node, i) < chance))


@kernel
def binomial(
    start: int,
    stop: int,
    out: Pointer,
    root: int,
    node: int,
    trials: int,
    chances: Pointer,
    element_step: int,
    by_trial: int,
    context: Context,
) -> None:
    """Successes in `trials` draws each. The chance is the trial's, or the one at `i * element_step`."""
    for i in range(start, stop):
        first, successes = i * trials, 0
        for done in range(0, trials, _TRIALS_AT_ONCE):
            end = min(done + _TRIALS_AT_ONCE, trials)
            if done and interrupted(context, _TRIALS_AT_ONCE):
                return
            if by_trial:
                for k in range(done, end):
                    successes += _draw(root, node, first + k) < chances[k]
            else:
                chance = chances[i * element_step]
                for k in range(done, end):
                    successes += _draw(root, node, first + k) < chance
        out[i] = like(out, successes)
