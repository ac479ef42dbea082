"""Torch7's first-order updates, where they are not those of `core.optim` under other names."""

import math
from dataclasses import dataclass, replace

from .. import ops
from ..errors import ArgumentError
from ..optim import rules
from ..optim.rules import State
from ..tensor import Tensor


def decay_weights(gradient: Tensor, x: Tensor, decay: float | Tensor) -> None:
    """Add weight decay, which may differ by element, to the gradient itself, as Torch7 does."""
    if isinstance(decay, Tensor):
        ops.addcmul(gradient, decay, x, 1, gradient)
    elif decay:
        ops.add_scaled(gradient, x, decay, gradient)


def annealed(rate: float, decay: float, steps: int) -> float:
    """A learning rate after some steps."""
    if not 1 + steps * decay:
        raise ArgumentError("a decay of {decay} makes the learning rate infinite", decay=decay)
    return rate / (1 + steps * decay)


@dataclass(frozen=True)
class SGD(rules.SGD):
    """PyTorch's rule, but each element's step may have a factor of its own."""

    def update_scaled(self, x: Tensor, gradient: Tensor, state: State, factors: Tensor) -> None:
        """Take one step, with each element's multiplied by its factor."""
        step = ops.zeros_like(x)
        self.update(step, gradient, state)
        ops.addcmul(x, step, factors, 1, x)


@dataclass(frozen=True)
class Adam(rules.Adam):
    """PyTorch's rule, but `eps` is added before the bias is corrected."""

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        correction = math.sqrt(1 - self.betas[1] ** state["step"])
        replace(self, eps=self.eps / correction)._descend(x, gradient, state)


@dataclass(frozen=True)
class Nesterov(rules.Rule):
    """Momentum whose gradient is taken after `coast`. State: the "velocity"."""

    momentum: float = 0.9

    def __post_init__(self) -> None:
        super().__post_init__()
        if not self.momentum:
            raise ArgumentError("the momentum must be positive")

    def coast(self, x: Tensor, velocity: Tensor) -> None:
        """Move as the momentum alone would."""
        ops.add_scaled(x, velocity, self.momentum, x)

    def _apply(self, x: Tensor, gradient: Tensor, state: State) -> None:
        velocity = ops.mul(state["velocity"], self.momentum, state["velocity"])
        for moved in (x, velocity):
            ops.add_scaled(moved, gradient, -self.lr, moved)
