"""Tests of a tensor's elements, as masks. As in hasktorch, those for integers test only the bounds.

The tensor comes last, so `functools.partial(interval, 0, 1)` is a `Constraint`.
"""

from typing import Protocol

from ....core import ops
from .._dialect import RunFailure, typed
from .._tensor import Tensor

__all__ = [
    "Constraint", "boolean", "dependent", "greaterThan", "greaterThanEq", "halfOpenInterval",
    "integerGreaterThan", "integerGreaterThanEq", "integerInterval", "integerLessThan", "integerLessThanEq",
    "interval", "lessThan", "lessThanEq", "nonNegativeInteger", "positive", "positiveInteger", "real",
    "simplex", "unitInterval",
]  # fmt: skip


class Constraint(Protocol):
    """Any function from a tensor to the mask of its valid elements."""

    def __call__(self, t: Tensor, /) -> Tensor: ...


def __dir__() -> list[str]:
    return __all__


@typed
def greaterThan(low: float, t: Tensor) -> Tensor:
    """Where `t > low`."""
    return ops.gt(t, low)


@typed
def greaterThanEq(low: float, t: Tensor) -> Tensor:
    """Where `t >= low`."""
    return ops.ge(t, low)


@typed
def lessThan(high: float, t: Tensor) -> Tensor:
    """Where `t < high`."""
    return ops.lt(t, high)


@typed
def lessThanEq(high: float, t: Tensor) -> Tensor:
    """Where `t <= high`."""
    return ops.le(t, high)


@typed
def interval(low: float, high: float, t: Tensor) -> Tensor:
    """Where `low <= t <= high`."""
    return ops.logical_and(ops.ge(t, low), ops.le(t, high))


@typed
def halfOpenInterval(low: float, high: float, t: Tensor) -> Tensor:
    """Where `low <= t < high`."""
    return ops.logical_and(ops.ge(t, low), ops.lt(t, high))


integerGreaterThan, integerGreaterThanEq = greaterThan, greaterThanEq
integerLessThan, integerLessThanEq, integerInterval = lessThan, lessThanEq, interval


@typed
def boolean(t: Tensor) -> Tensor:
    """Where an element is 0 or 1."""
    return ops.logical_or(ops.eq(t, 0), ops.eq(t, 1))


@typed
def real(t: Tensor) -> Tensor:
    """Where an element is finite."""
    return ops.isfinite(t)


@typed
def positive(t: Tensor) -> Tensor:
    """Where `t > 0`."""
    return ops.gt(t, 0)


@typed
def nonNegativeInteger(t: Tensor) -> Tensor:
    """Where `t >= 0`."""
    return ops.ge(t, 0)


@typed
def positiveInteger(t: Tensor) -> Tensor:
    """Where `t >= 1`."""
    return ops.ge(t, 1)


@typed
def unitInterval(t: Tensor) -> Tensor:
    """Where `0 <= t <= 1`."""
    return interval(0, 1, t)


@typed
def simplex(t: Tensor) -> Tensor:
    """Where a vector along the last dimension is not negative, and adds up to 1 within 1e-6."""
    return ops.logical_and(ops.all(ops.ge(t, 0), -1), ops.lt(ops.abs(ops.sub(ops.sum(t, -1), 1)), 1e-6))


@typed
def dependent(t: Tensor) -> Tensor:
    """Stands for a constraint that depends on other values. It always fails."""
    raise RunFailure("dependent: this constraint cannot be tested")
