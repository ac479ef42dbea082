"""What it takes to be a module: one method."""

from typing import Any, Protocol, runtime_checkable

__all__ = ["Module", "ModuleT"]


@runtime_checkable
class Module(Protocol):
    """Anything that maps a tensor to a tensor."""

    def Forward(self, xs: Any, /) -> Any:
        """The output for `xs`."""
        ...


@runtime_checkable
class ModuleT(Protocol):
    """A module that may act differently in training."""

    def ForwardT(self, xs: Any, train: bool, /) -> Any:
        """The output for `xs`."""
        ...
