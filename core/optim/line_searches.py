"""Choosing how far to move along a direction of descent. Both searches take the steps that Torch7's do."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeAlias

import numpy as np

from .. import ops
from ..tensor import Tensor

Objective: TypeAlias = Callable[[Any], tuple[float, Tensor]]
"""The loss and its gradient at a point. The gradient's memory may be used again by the next call."""


def inner(a: Tensor, b: Tensor) -> float:
    """The dot product of two tensors of any one shape."""
    return ops.item(ops.dot(ops.flatten(a), ops.flatten(b)))


def quotient(a: float, b: float) -> float:
    """`a / b`, which is infinite or NaN where Python would raise."""
    return a / b if b else a * math.copysign(math.inf, b)


def _root(value: float) -> float:
    return math.sqrt(value) if value >= 0 else math.nan


class Probe(NamedTuple):
    """What was found at some step along the line."""

    step: float
    loss: float
    slope: float
    gradient: Any


class Line:
    """The objective along a direction. Probing it moves `x`, in place."""

    def __init__(self, objective: Objective, x: Tensor, direction: Tensor) -> None:
        self.objective, self.x, self.direction = objective, x, direction
        self.origin = ops.clone(x)
        self.evaluations = 0

    def move(self, step: float) -> None:
        """Put `x` this far from where it started."""
        if step:
            ops.add_scaled(self.origin, self.direction, step, self.x)
        else:
            ops.copy(self.x, self.origin)

    def probe(self, step: float) -> Probe:
        """Move, and evaluate."""
        self.move(step)
        self.evaluations += 1
        return self.described(step, *self.objective(self.x))

    def described(self, step: float, loss: float, gradient: Tensor) -> Probe:
        """A probe that has its own copy of the gradient."""
        return Probe(step, loss, inner(gradient, self.direction), ops.clone(gradient))


def _cubic(a: Probe, b: Probe) -> tuple[float, float, float]:
    """The cubic that fits both probes, with `a` at 0 and `b` at 1: its coefficients from the first up."""
    width, rise = b.step - a.step, b.loss - a.loss
    near, far = a.slope * width, b.slope * width
    return near, 3 * rise - 2 * near - far, near + far - 2 * rise


def _cubic_minimum(a: Probe, b: Probe) -> float:
    """The step at that cubic's local minimum. It is not finite if there is none."""
    first, second, third = _cubic(a, b)
    root = _root(second * second - 3 * first * third)
    # Two forms of one root of the derivative: each is exact where the other cancels.
    share = quotient(-first, second + root) if second > 0 else quotient(root - second, 3 * third)
    return a.step + share * (b.step - a.step)


def _cubic_lowest(a: Probe, b: Probe, low: float, high: float) -> float:
    """The step from `low` to `high` at which that cubic is lowest."""
    coefficients = [*reversed(_cubic(a, b)), 0]
    steps = [step for step in (low, high, _cubic_minimum(a, b)) if low <= step <= high]
    with np.errstate(all="ignore"):
        heights = np.polyval(coefficients, (np.array(steps) - a.step) / (b.step - a.step))
    return steps[heights.argmin()] if steps and np.isfinite(heights).all() else (low + high) / 2


@dataclass(frozen=True)
class WolfeSearch:
    """Looks for a step that meets the strong Wolfe conditions: first for a bracket, and then within it."""

    decrease: float
    curvature: float
    tolerance: float
    most_probes: float

    def run(self, line: Line, step: float, loss: float, gradient: Tensor, slope: float) -> Probe:
        """The best probe, starting from `step`. It leaves `x` there. The rest describe the line's origin."""
        latest = line.probe(step)
        # As in Torch7, the origin's gradient is read only now, although the objective may have reused it.
        origin = line.described(0, loss, gradient)
        start = origin._replace(slope=slope)
        earlier = start
        while line.evaluations <= self.most_probes:
            has_risen = self._is_too_high(latest, start) or (
                line.evaluations > 2 and latest.loss >= earlier.loss
            )
            if not has_risen and self._is_flat(latest, start):
                return latest
            if has_risen or latest.slope >= 0:
                best = self._narrowed(line, start, origin if earlier is start else earlier, latest)
                break
            nearest = latest.step + (latest.step - earlier.step) / 100
            earlier, latest = latest, line.probe(_cubic_lowest(earlier, latest, nearest, latest.step * 10))
        else:
            best = latest if latest.loss < loss else origin
        line.move(best.step)
        return best

    def _is_too_high(self, probe: Probe, start: Probe) -> bool:
        return probe.loss > start.loss + self.decrease * probe.step * start.slope

    def _is_flat(self, probe: Probe, start: Probe) -> bool:
        return abs(probe.slope) <= -self.curvature * start.slope

    def _narrowed(self, line: Line, start: Probe, *ends: Probe) -> Probe:
        """The best probe between two that have an acceptable step between them."""
        best, worst = sorted(ends, key=lambda probe: probe.loss)
        was_near_an_end = False
        while line.evaluations <= self.most_probes:
            left, right = sorted((best, worst), key=lambda probe: probe.step)
            step, margin = _cubic_minimum(left, right), (right.step - left.step) / 10
            step = (left.step + right.step) / 2 if math.isnan(step) else step
            room = min(right.step - step, step - left.step)
            if room < margin and (was_near_an_end or room <= 0):
                step, was_near_an_end = min(max(step, left.step + margin), right.step - margin), False
            else:
                was_near_an_end = room < margin
            probe = line.probe(step)
            if self._is_too_high(probe, start) or probe.loss >= best.loss:
                best, worst = (probe, best) if probe.loss < best.loss else (best, probe)
            elif self._is_flat(probe, start):
                return probe
            else:
                best, worst = probe, best if probe.slope * (worst.step - best.step) >= 0 else worst
            if abs((best.step - worst.step) * probe.slope) < self.tolerance:
                break
        return best


@dataclass(frozen=True)
class PowellSearch:
    """Looks for a step that meets the Wolfe-Powell conditions, by the scheme of Rasmussen's `minimize`."""

    decrease: float
    curvature: float
    margin: float
    """The share of an interval, at either end, that is not probed."""
    growth: float
    """The most that the step is multiplied by at once."""

    def run(self, line: Line, start: Probe, step: float, spare_probes: float) -> Probe | None:
        """An acceptable probe, with `x` left there; None if there is none within the budget."""
        behind, latest, ceiling = start, line.probe(step), math.inf
        while math.isfinite(latest.step):
            spent = line.evaluations - 1
            too_high = latest.loss > start.loss + latest.step * self.decrease * start.slope
            if too_high or latest.slope > -self.curvature * start.slope:
                if spent >= spare_probes:
                    break
                ceiling, step = latest.step, self._back(behind, latest, latest.loss > start.loss)
            elif latest.slope > self.curvature * start.slope:
                return latest
            elif spent == spare_probes:  # as in Torch7, a fractional budget does not stop a growing step
                break
            else:
                behind, step = latest, self._onward(behind, latest, ceiling)
            if not behind.step < step < ceiling:
                break
            latest = line.probe(step)
        return None

    def _back(self, behind: Probe, latest: Probe, has_risen: bool) -> float:
        width = latest.step - behind.step
        if has_risen:  # the parabola that has the slope and loss behind, and the latest loss
            bend = latest.loss - behind.loss - behind.slope * width
            step = behind.step - quotient(behind.slope * width * width, 2 * bend)
        else:
            step = _cubic_minimum(behind, latest)
        step = step if math.isfinite(step) else behind.step + width / 2
        return max(min(step, latest.step - self.margin * width), behind.step + self.margin * width)

    def _onward(self, behind: Probe, latest: Probe, ceiling: float) -> float:
        here, step, is_open = latest.step, _cubic_minimum(behind, latest), ceiling == math.inf
        if not math.isfinite(step) or not here <= step <= (here * self.growth if is_open else ceiling):
            return here * self.growth if is_open else (here + ceiling) / 2
        if step < (nearest := here + self.margin * (here - behind.step)):
            return nearest
        return step if is_open else max(step, ceiling - self.margin * (ceiling - here))
