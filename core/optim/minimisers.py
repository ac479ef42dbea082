"""Methods that evaluate an objective many times in one call: conjugate gradients and L-BFGS, as in Torch7."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple, TypeAlias

from .. import ops
from ..tensor import Tensor
from .line_searches import Line, Objective, PowellSearch, inner, quotient

Search: TypeAlias = Callable[[float, Tensor, float, Tensor, float], tuple[float, Tensor, float, int]]
"""From a first step, a direction, and the loss, gradient and slope: moves `x`, and gives the new loss and
gradient, the step, and the number of evaluations."""

_LEAST_CURVATURE = 1e-10


class Outcome(NamedTuple):
    """The losses on the way, the first included; how many evaluations that took; and why it ended."""

    losses: list[float]
    evaluations: int
    reason: str = ""


def conjugate_gradients(
    objective: Objective,
    x: Tensor,
    search: PowellSearch,
    most_evaluations: float,
    most_probes: float,
    ratio: float,
) -> Outcome:
    """Minimise in place along Polak-Ribière directions, until a search fails or the evaluations run out.

    `ratio` is the most that one search's first step may be of the last one's.
    """
    loss, gradient = objective(x)
    line = Line(objective, x, ops.neg(gradient))
    start, losses, evaluations = line.described(0, loss, gradient), [loss], 1
    step = 1 / (1 - start.slope)
    while evaluations < abs(most_evaluations):
        found = search.run(line, start, step, min(most_probes, most_evaluations - evaluations - 1))
        evaluations += line.evaluations
        if found is None:
            line.move(0)
            break
        losses.append(found.loss)
        old, new = start.gradient, found.gradient
        share = quotient(inner(new, new) - inner(new, old), inner(old, old))
        direction = ops.sub(ops.mul(line.direction, share), new)
        line = Line(objective, x, ops.neg(new) if inner(new, direction) > 0 else direction)
        start, last_slope = line.described(0, found.loss, new), start.slope
        step = found.step * (min(ratio, last_slope / start.slope) if start.slope else ratio)
    return Outcome(losses, evaluations)


@dataclass
class Memory:
    """What L-BFGS carries from one iteration, and one call, to the next."""

    iterations: int = 0
    moves: list[Tensor] = field(default_factory=list)
    changes: list[Tensor] = field(default_factory=list)
    """The change in the gradient over each move."""
    scale: float = 1
    gradient: Tensor | None = None
    loss: float | None = None
    direction: Tensor | None = None
    step: float = 0

    def learn(self, gradient: Tensor, capacity: int) -> None:
        """Note how the last move changed the gradient, if that shows any curvature."""
        if self.gradient is None or self.direction is None:
            return
        move, change = ops.mul(self.direction, self.step), ops.sub(gradient, self.gradient)
        if (curvature := inner(change, move)) > _LEAST_CURVATURE:
            self.moves, self.changes = [*self.moves, move][-capacity:], [*self.changes, change][-capacity:]
            self.scale = quotient(curvature, inner(change, change))

    def descent(self, gradient: Tensor) -> Tensor:
        """Minus the gradient, times the inverse Hessian that the moves imply: the two-loop recursion."""
        direction, shares = ops.neg(gradient), []
        pairs = [(move, change, inner(change, move)) for move, change in zip(self.moves, self.changes)]
        for move, change, curvature in reversed(pairs):
            shares.append(quotient(inner(move, direction), curvature))
            ops.add_scaled(direction, change, -shares[-1], direction)
        ops.mul(direction, self.scale, direction)
        for move, change, curvature in pairs:
            ops.add_scaled(
                direction, move, shares.pop() - quotient(inner(change, direction), curvature), direction
            )
        return direction


def _size(x: Tensor) -> float:
    return ops.item(ops.sum(ops.abs(x)))


@dataclass(frozen=True)
class LBFGS:
    """Limited-memory BFGS. Without a `search`, every step but the very first is `rate`."""

    rate: float
    capacity: int
    most_iterations: int
    most_evaluations: float
    gradient_tolerance: float
    change_tolerance: float
    search: Search | None = None

    def minimise(self, objective: Objective, x: Tensor, memory: Memory) -> Outcome:
        """Move `x` in place, and bring `memory` up to date."""
        loss, gradient = objective(x)
        losses, evaluations = [loss], 1
        reason = self._flatness(gradient)
        for remaining in reversed(range(0 if reason else self.most_iterations)):
            memory.iterations += 1
            memory.learn(gradient, self.capacity)
            direction = memory.direction = memory.descent(gradient)
            memory.gradient, memory.loss = ops.clone(gradient), loss
            if (slope := inner(gradient, direction)) > -self.change_tolerance:
                return Outcome(losses, evaluations, "no descent along the direction")
            step = self.rate * (min(1, quotient(1, _size(gradient))) if memory.iterations == 1 else 1)
            if self.search:
                loss, gradient, step, spent = self.search(step, direction, loss, gradient, slope)
            else:
                ops.add_scaled(x, direction, step, x)
                spent = 1 if remaining else 0  # after the last move, the next call evaluates
                loss, gradient = objective(x) if spent else (loss, gradient)
            losses += [loss] if spent or self.search else []
            memory.step, evaluations = step, evaluations + spent
            if remaining and (
                reason := self._reason_to_stop(evaluations, gradient, direction, step, loss - memory.loss)
            ):
                break
        return Outcome(losses, evaluations, reason or "reached max number of iterations")

    def _flatness(self, gradient: Tensor) -> str:
        return "optimality condition below tolFun" if _size(gradient) <= self.gradient_tolerance else ""

    def _reason_to_stop(
        self, evaluations: int, gradient: Tensor, direction: Tensor, step: float, gain: float
    ) -> str:
        if evaluations >= self.most_evaluations:
            return "max nb of function evals"
        if reason := self._flatness(gradient):
            return reason
        if abs(step) * _size(direction) <= self.change_tolerance:
            return "step size below tolX"
        return "function value changing less than tolX" if abs(gain) < self.change_tolerance else ""
