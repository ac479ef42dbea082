"""Turning the recording of gradients on and off, for the current thread."""

from contextlib import AbstractContextManager

from ...core.autograd import graph
from ._native import native


class _Restoring(AbstractContextManager[None]):
    def __init__(self, previous: bool) -> None:
        self._previous = previous

    def __exit__(self, *failure: object) -> None:
        graph.set_grad_enabled(self._previous)


@native
def no_grad() -> AbstractContextManager[None]:
    """A `with` block in which nothing is recorded for `backward`."""
    return graph.grad_mode(False)


@native
def enable_grad() -> AbstractContextManager[None]:
    """A `with` block in which ops are recorded, even inside `no_grad`."""
    return graph.grad_mode(True)


@native
def set_grad_enabled(mode: bool) -> AbstractContextManager[None]:
    """Turn recording on or off from now on; or, in a `with` statement, until the block ends."""
    return _Restoring(graph.set_grad_enabled(mode))


@native
def is_grad_enabled() -> bool:
    """Whether ops are being recorded."""
    return graph.is_grad_enabled()


@native
def grad_enabled(value: bool) -> AbstractContextManager[None]:
    """A `with` block in which recording is on or off."""
    return graph.grad_mode(value)
