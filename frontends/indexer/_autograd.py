"""Turning recording off and on, and gradients that do not accumulate."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager
from typing import Any, TypeVar, overload

from ...core.autograd import engine, graph
from ...core.errors import AutogradError
from ._dialect import checked
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "GradSetEnabled", "MustGradSetEnabled", "MustRunBackward", "NewNoGradGuard", "NoGrad", "NoGrad1",
    "NoGradGuard", "RunBackward",
]  # fmt: skip

_R = TypeVar("_R")


@checked
def MustGradSetEnabled(b: bool) -> bool:
    """Turn recording on or off in this thread, and return what it was."""
    return graph.set_grad_enabled(bool(b))


GradSetEnabled = twin(MustGradSetEnabled)


@overload
def NoGrad() -> AbstractContextManager[None]: ...
@overload
def NoGrad(fn: Callable[[], Any]) -> None: ...
@checked
def NoGrad(fn: Callable[[], Any] | None = None) -> AbstractContextManager[None] | None:
    """Call `fn` with recording off, or with no `fn`, turn it off for a `with` block."""
    if fn is None:
        return graph.grad_mode(False)
    with graph.grad_mode(False):
        fn()
    return None


@checked
def NoGrad1(fn: Callable[[], _R]) -> _R:
    """Call `fn` with recording off, and return its result."""
    with graph.grad_mode(False):
        return fn()


class NoGradGuard:
    """Keeps recording off in this thread until it is dropped."""

    def __init__(self) -> None:
        self._was_enabled = graph.set_grad_enabled(False)

    def Drop(self) -> None:
        """Put recording back as it was."""
        graph.set_grad_enabled(self._was_enabled)

    def Enable(self) -> None:
        """Turn recording on."""
        graph.set_grad_enabled(True)


def NewNoGradGuard() -> NoGradGuard:
    """Turn recording off until the guard's `Drop`."""
    return NoGradGuard()


@checked
def MustRunBackward(
    tensors: Sequence[Tensor], inputs: Sequence[Tensor], keepGraphB: bool, createGraphB: bool
) -> list[Tensor]:
    """The gradient of the outputs' sum for each input. It leaves `Grad` alone."""
    seeds = [x.MustOnesLike() for x in tensors]
    gradients = engine.grad(tensors, inputs, seeds, keepGraphB, createGraphB)
    for position, gradient in enumerate(gradients):
        if gradient is None:
            raise AutogradError("the outputs were not computed from input {position}", position=position)
    return [gradient for gradient in gradients if gradient is not None]


RunBackward = twin(MustRunBackward)
