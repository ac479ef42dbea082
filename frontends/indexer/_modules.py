"""What it takes to be a module: one method."""

from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from ._dialect import checked

__all__ = ["Module", "ModuleOption", "ModuleT", "ModuleTOption", "WithModule", "WithModuleT"]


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


@dataclass(frozen=True)
class ModuleOption:
    """The module that `ApplyOpt` applies."""

    _module: Module


@dataclass(frozen=True)
class ModuleTOption:
    """The module that `ApplyOptT` applies."""

    _module: ModuleT


@checked
def WithModule(m: Module) -> ModuleOption:
    """A module for `ApplyOpt`."""
    return ModuleOption(m)


@checked
def WithModuleT(m: ModuleT) -> ModuleTOption:
    """A module for `ApplyOptT`."""
    return ModuleTOption(m)
