"""Learning-rate schedules, with PyTorch's numbers.

A schedule is a function `(epoch, rate, initial)`: the rate for an epoch, given the rate before it and the
very first. Most build on the rate before, so that schedules chain and a rate set by hand is respected.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from ..checks import as_int, as_shape, require_choice
from ..errors import ArgumentError

Schedule: TypeAlias = Callable[[int, float, float], float]


def _period(epochs: int, what: str) -> int:
    if as_int(epochs) < 1:
        raise ArgumentError("{what} must be at least 1, not {epochs}", what=what, epochs=epochs)
    return epochs


def _check_factor(gamma: float) -> None:
    if not gamma >= 0:
        raise ArgumentError("gamma cannot be {gamma}", gamma=gamma)


def multiplicative(factor: Callable[[int], float]) -> Schedule:
    """Multiply the rate by `factor(epoch)` at every epoch but the first."""
    return lambda epoch, rate, initial: rate * factor(epoch) if epoch else rate


def scaled(factor: Callable[[int], float]) -> Schedule:
    """The initial rate times `factor(epoch)`."""
    return lambda epoch, rate, initial: initial * factor(epoch)


def exponential(gamma: float) -> Schedule:
    """Multiply the rate by `gamma` every epoch."""
    return step(1, gamma)


def step(step_size: int, gamma: float = 0.1) -> Schedule:
    """Multiply the rate by `gamma` every `step_size` epochs."""
    _check_factor(gamma)
    period = _period(step_size, "step_size")
    return multiplicative(lambda epoch: 1 if epoch % period else gamma)


def multi_step(milestones: Sequence[int], gamma: float = 0.1) -> Schedule:
    """Multiply the rate by `gamma` at each of some epochs, as often as it is listed."""
    _check_factor(gamma)
    epochs = as_shape(milestones)
    return lambda epoch, rate, initial: rate * gamma ** epochs.count(epoch)


def cosine_annealing(t_max: float, eta_min: float = 0) -> Schedule:
    """Half a cosine wave from the initial rate down to `eta_min` at epoch `t_max`, then up again."""
    if isinstance(t_max, float) and not t_max > 0:
        raise ArgumentError("t_max must be positive, not {t_max}", t_max=t_max)
    period = t_max if isinstance(t_max, float) else _period(t_max, "t_max")

    def height(epoch: int) -> float:
        return (1 + math.cos(math.pi * epoch / period)) / 2

    def schedule(epoch: int, rate: float, initial: float) -> float:
        if epoch == 0:
            return rate
        if height(epoch - 1) == 0:  # leaving the bottom, where the ratio would be to zero
            return rate + (initial - eta_min) * height(epoch)
        return eta_min + (rate - eta_min) * height(epoch) / height(epoch - 1)

    return schedule


@dataclass
class Plateau:
    """Cuts the rate once a metric has not improved for more than `patience` epochs."""

    mode: str = "min"
    factor: float = 0.1
    patience: int = 10
    threshold: float = 1e-4
    threshold_mode: str = "rel"
    cooldown: int = 0
    min_lr: float = 0
    eps: float = 1e-8

    def __post_init__(self) -> None:
        require_choice(self.mode, "mode", ("min", "max"))
        require_choice(self.threshold_mode, "threshold_mode", ("rel", "abs"))
        if not 0 <= self.factor < 1:
            raise ArgumentError("the factor must be from 0 up to 1, not {factor}", factor=self.factor)
        self.best = math.inf if self.mode == "min" else -math.inf
        self.bad_epochs = self.cooling = 0

    def _improves(self, metric: float) -> bool:
        margin = -self.threshold if self.mode == "min" else self.threshold
        bar = self.best * (1 + margin) if self.threshold_mode == "rel" else self.best + margin
        return metric < bar if self.mode == "min" else metric > bar

    def observe(self, metric: float, rates: Sequence[float]) -> list[float]:
        """Note an epoch's metric, and return the rates for the next."""
        self.best, self.bad_epochs = (
            (metric, 0) if self._improves(metric) else (self.best, self.bad_epochs + 1)
        )
        if self.cooling:
            self.cooling, self.bad_epochs = self.cooling - 1, 0
        if self.bad_epochs <= self.patience:
            return list(rates)
        self.cooling, self.bad_epochs = self.cooldown, 0
        cut = [max(rate * self.factor, self.min_lr) for rate in rates]
        return [new if old - new > self.eps else old for old, new in zip(rates, cut)]
