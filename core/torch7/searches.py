"""Torch7's minimisers that need no gradient, or only part of one. They draw from its generator as it does."""

import math
from collections.abc import Callable, Iterator
from typing import Any, Generic, NamedTuple

import numpy as np

from .. import dtypes, ops
from ..checks import quiet
from ..optim.line_searches import inner
from ..random.twister import Twister
from ..storage import Array
from ..tensor import T, Tensor, array_of, count_of, dtype_of, from_array, shape_of
from . import random


def _like(x: T, values: Array) -> T:
    return from_array(x._dialect, values.astype(dtype_of(x)).reshape(shape_of(x)))


def central_differences(loss: Callable[[T], float], x: T, step: float) -> T:
    """An estimate of the gradient. Each element of `x` is moved in turn, and put back."""
    slopes = np.empty(shape_of(x))
    for place in np.ndindex(slopes.shape):
        element, centre, sides = ops.sliced(x, (*place, ...)), float(array_of(x)[place]), []
        try:
            for value in (centre + step, centre - step):
                ops.fill(element, value)
                sides.append(loss(x))
        finally:
            ops.fill(element, centre)
        slopes[place] = (sides[0] - sides[1]) / (2 * step)
    return _like(x, slopes)


def polynomial_minimum(points: Tensor, low: float | None, high: float | None) -> tuple[float, float]:
    """The place and value of the lowest point, in a range, of a polynomial fit to (place, value, slope)."""
    places, values, slopes = array_of(points).astype(dtypes.float64).T
    low, high = float(places.min() if low is None else low), float(places.max() if high is None else high)
    if not np.isfinite(array_of(points)).all():
        return (low + high) / 2, math.inf
    powers = np.vander(places, 2 * len(places), increasing=True)
    derivatives = np.roll(powers, 1, 1) * np.arange(2 * len(places))
    fitted = np.linalg.lstsq(np.vstack([powers, derivatives]), np.hstack([values, slopes]))[0]
    curve: Any = np.polynomial.Polynomial(fitted).trim(1e-12)
    turns = [root.real for root in curve.deriv().roots() if not root.imag and low <= root.real <= high]
    best = min([low, high, *turns], key=curve)
    return float(best), float(curve(best))


def evolve(
    loss: Callable[[T], float],
    x: T,
    size: int,
    scale: float,
    crossover: float,
    region: tuple[float, float],
    most_evaluations: int,
    generator: Twister,
) -> tuple[T, list[float]]:
    """Differential evolution, from a uniform population in a region: the best point, and every loss."""
    count = count_of(x)

    def draw(limit: int, *excluded: int) -> int:
        drawn = int(array_of(random.integers(Tensor, (1,), dtypes.int64, (0, limit - 1), generator))[0])
        return draw(limit, *excluded) if drawn in excluded else drawn

    population = array_of(random.uniform(Tensor, (size, count), dtypes.float64, *region, generator))
    history = [loss(_like(x, each)) for each in population]
    fitness = np.array(history)
    leader, lead = population[fitness.argmax()].copy(), fitness.max()  # Torch7's first leader is the worst
    while len(history) < most_evaluations:
        base, parents = leader, population.copy()
        for index in range(min(size, most_evaluations - len(history))):
            first = draw(size, index)
            mutant = base + scale * (parents[first] - parents[draw(size, index, first)])
            is_whole = draw(count) == index
            chances = array_of(random.uniform(Tensor, (count,), dtypes.float64, 0, 1, generator))
            child = np.where(is_whole | (chances < crossover), mutant, parents[index])
            history.append(found := loss(_like(x, child)))
            if found <= fitness[index]:
                population[index], fitness[index] = child, found
                leader, lead = (child, found) if found < lead else (leader, lead)
    return _like(x, population[fitness.argmin()]), history


class CMAES(Generic[T]):
    """The covariance matrix adaptation evolution strategy, with the constants of Hansen's plain version."""

    def __init__(self, x: T, sigma: float, size: int) -> None:
        self._model, self._mean = x, array_of(x).astype(dtypes.float64).ravel()
        self.sigma, self.size, self.evaluations = sigma, size, 0
        n, weights = len(self._mean), math.log(size / 2 + 0.5) - np.log(np.arange(size // 2) + 1)
        self._weights = weights / weights.sum()
        self._mass = mass = 1 / float(self._weights @ self._weights)
        self._path_rate, self._sigma_rate = (
            (4 + mass / n) / (n + 4 + 2 * mass / n),
            (mass + 2) / (n + mass + 5),
        )
        self._rank_one = 2 / ((n + 1.3) ** 2 + mass)
        self._rank_many = min(1 - self._rank_one, 2 * (mass - 2 + 1 / mass) / ((n + 2) ** 2 + mass))
        self._path, self._sigma_path = np.zeros(n), np.zeros(n)
        self._covariance, self._axes, self._decomposed_at = np.eye(n), np.eye(n), 0
        self.deviations = np.ones(n)
        """Along the principal axes, in units of `sigma`."""

    def generation(self, loss: Callable[[T], float]) -> tuple[T, list[float]]:
        """Try some candidates, and move toward the better ones. Returns the best, and the sorted losses."""
        n, learnt = len(self._mean), self._rank_one + self._rank_many
        if (self.evaluations - self._decomposed_at) * learnt * n * 10 > self.size:
            variances, self._axes = np.linalg.eigh(self._covariance)
            self.deviations, self._decomposed_at = np.sqrt(np.maximum(variances, 1e-300)), self.evaluations
        noise = [
            random.normal(Tensor, (n,), dtypes.float64, 0, 1, random.defaults.generator)
            for _ in range(self.size)
        ]
        steps = np.array([array_of(each) for each in noise]) * self.deviations @ self._axes.T
        candidates = self._mean + self.sigma * steps
        losses = np.array([loss(_like(self._model, each)) for each in candidates])
        order = losses.argsort(kind="stable")
        self.evaluations += self.size
        quiet().run(self._adapt, steps[order[: len(self._weights)]])
        return _like(self._model, candidates[order[0]]), losses[order].tolist()

    def _adapt(self, steps: Array) -> None:
        n, move, slow, quick = len(self._mean), self._weights @ steps, self._path_rate, self._sigma_rate
        self._mean = self._mean + self.sigma * move
        whitened = self._axes @ (move @ self._axes / self.deviations)
        self._sigma_path = (1 - quick) * self._sigma_path + math.sqrt(
            quick * (2 - quick) * self._mass
        ) * whitened
        travel = float(self._sigma_path @ self._sigma_path) / n
        is_steady = travel / (1 - (1 - quick) ** (2 * self.evaluations / self.size)) < 2 + 4 / (n + 1)
        self._path = (1 - slow) * self._path + is_steady * math.sqrt(slow * (2 - slow) * self._mass) * move
        forgotten = self._rank_one * (1 - (not is_steady) * slow * (2 - slow)) + self._rank_many
        self._covariance = (
            (1 - forgotten) * self._covariance
            + self._rank_one * np.outer(self._path, self._path)
            + self._rank_many * (steps.T * self._weights) @ steps
        )
        damping = 2 * self._mass / self.size + 0.3 + quick
        self.sigma *= math.exp(min(0.6, quick / damping * (travel - 1) / 2))


class Shrinkage(NamedTuple):
    """One iteration of `shrink`."""

    point: Any
    ahead: Any
    """Where the next iteration starts."""
    curvature: float
    bound: float
    probes: int


def shrink(
    smooth: Callable[[T], float],
    differentiated: Callable[[T], tuple[float, T]],
    project: Callable[[T, float], object],
    start: T,
    curvature: float,
    growth: float,
    most_probes: int,
    has_momentum: bool,
) -> Iterator[Shrinkage]:
    """Iterative shrinkage, without end. The estimated curvature grows until it bounds the smooth part."""
    ahead, point, pace = start, start, 1.0
    while True:
        (loss, gradient), previous, probes = differentiated(ahead), point, 0
        gradient = ops.clone(gradient)
        while True:
            probes += 1
            project(point := ops.add_scaled(ahead, gradient, -1 / curvature), curvature)
            move = ops.sub(point, ahead)
            bound = loss + inner(gradient, move) + curvature / 2 * inner(move, move)
            if smooth(point) <= bound:
                break
            if probes > most_probes:
                point = previous
                break
            curvature *= growth
        last, pace = pace, (1 + math.sqrt(1 + 4 * pace * pace)) / 2
        ahead = ops.add_scaled(point, ops.sub(point, previous), has_momentum * (last - 1) / pace)
        yield Shrinkage(point, ahead, curvature, bound, probes)
