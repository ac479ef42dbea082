"""Schedules that rise and fall, with PyTorch's numbers. Each is a `Curve`, for the rate or the momentum."""

import math
from collections.abc import Callable
from typing import TypeAlias

from ..checks import require_choice, require_probability
from ..errors import ArgumentError

Curve: TypeAlias = Callable[[int], float]
"""The value at each step."""


def _require_steps(**counts: int) -> None:
    for name, count in counts.items():
        if count < 1:
            raise ArgumentError("{name} must be at least 1, not {count}", name=name, count=count)


def _half_cosine(start: float, end: float, share: float) -> float:
    return end + (start - end) * (1 + math.cos(math.pi * share)) / 2


def _straight(start: float, end: float, share: float) -> float:
    return start + (end - start) * share


def warm_restarts(first: float, lowest: float, period: int, growth: int = 1) -> Curve:
    """Half cosine waves from `first` down to `lowest`, each `growth` times as long as the one before."""
    _require_steps(period=period, growth=growth)

    def curve(step: int) -> float:
        length = period
        while growth > 1 and step >= length:
            step, length = step - length, length * growth
        return _half_cosine(first, lowest, step % length / length)

    return curve


def height_by_mode(mode: str, gamma: float, cycle: int, step: int) -> float:
    """The height for `triangles`: level, halved each cycle ("triangular2"), or decaying ("exp_range")."""
    return gamma**step if mode == "exp_range" else 0.5 ** (cycle - 1) if mode == "triangular2" else 1


def one_cycle_ends(peak: float, first_divisor: float, last_divisor: float) -> tuple[float, float]:
    """The first and last values for `one_cycle`, each a fraction of the one before."""
    if not (first_divisor > 0 and last_divisor > 0):
        raise ArgumentError("the two dividing factors must be positive")
    return peak / first_divisor, peak / first_divisor / last_divisor


def triangles(base: float, peak: float, up: int, down: int, height: Callable[[int, int], float]) -> Curve:
    """From `base` toward `peak` in `up` steps and back in `down`, scaled by `height(cycle from 1, step)`."""
    _require_steps(up=up, down=down)

    def curve(step: int) -> float:
        cycle, position = divmod(step, up + down)
        share = position / up if position <= up else (up + down - position) / down
        return _straight(base, peak, share * height(cycle + 1, step))

    return curve


def one_cycle(first: float, peak: float, last: float, steps: int, rising: float, shape: str = "cos") -> Curve:
    """From `first` to `peak` over the share `rising` of the steps, then to `last`, by "cos" or "linear"."""
    _require_steps(steps=steps)
    require_probability(rising, "the rising share")
    require_choice(shape, "the strategy", ("cos", "linear"))
    between, turn = _half_cosine if shape == "cos" else _straight, rising * steps - 1

    def curve(step: int) -> float:
        if step > steps:
            raise ArgumentError("the cycle has only {steps} steps", steps=steps)
        if step <= turn:
            return between(first, peak, step / turn) if turn else peak
        return between(peak, last, (step - turn) / (steps - 1 - turn)) if rising < 1 else peak

    return curve
