"""Modules made of functions and of other modules."""

from collections.abc import Callable
from itertools import accumulate
from typing import Generic, TypeVar

from ....core.errors import ArgumentError
from .._dialect import checked
from .._modules import Module, ModuleT
from .._tensor import Tensor
from ._layer import Layer

__all__ = [
    "ForwardTWith", "ForwardWith", "Func", "FuncT", "NewFunc", "NewFuncT", "Seq", "SeqT", "Sequential",
    "SequentialT",
]  # fmt: skip

_M = TypeVar("_M")


class Func(Layer):
    """A function of one tensor, as a module."""

    def __init__(self, fn: Callable[[Tensor], Tensor]) -> None:
        self._fn = fn

    def Forward(self, xs: Tensor) -> Tensor:
        """`fn(xs)`."""
        return self._fn(xs)


class FuncT:
    """A function of a tensor and the training flag, as a module."""

    def __init__(self, fn: Callable[[Tensor, bool], Tensor]) -> None:
        self._fn = fn

    def ForwardT(self, xs: Tensor, train: bool) -> Tensor:
        """`fn(xs, train)`."""
        return self._fn(xs, train)


class ForwardWith(Func):
    """Go's conversion of a function to a module, which is `NewFunc`."""


class ForwardTWith(FuncT):
    """Go's conversion of a function to a module, which is `NewFuncT`."""


@checked
def NewFunc(fn: Callable[[Tensor], Tensor]) -> Func:
    """A module that calls `fn(xs)`."""
    return Func(fn)


@checked
def NewFuncT(fn: Callable[[Tensor, bool], Tensor]) -> FuncT:
    """A module that calls `fn(xs, train)`."""
    return FuncT(fn)


class _Chain(Generic[_M]):
    def __init__(self) -> None:
        self._layers: list[_M] = []

    def Len(self) -> int:
        """How many modules there are."""
        return len(self._layers)

    def IsEmpty(self) -> bool:
        """Whether there are no modules."""
        return not self._layers

    def _outputs(self, xs: Tensor, apply: Callable[[Tensor, _M], Tensor], count: int | None) -> list[Tensor]:
        if count is not None and not 0 <= count <= self.Len():
            raise ArgumentError("cannot run {count} of {total} modules", count=count, total=self.Len())
        return list(accumulate(self._layers[:count], apply, initial=xs))[1:] if self._layers else [xs]


class Sequential(_Chain[Module], Layer):
    """Modules applied one after another. An empty chain is the identity."""

    @checked
    def Add(self, layer: Module) -> None:
        """Append a module."""
        self._layers.append(layer)

    @checked
    def AddFn(self, fn: Module) -> None:
        """Append a function that `NewFunc` has wrapped."""
        self._layers.append(fn)

    @checked
    def Forward(self, xs: Tensor) -> Tensor:
        """The last module's output."""
        for layer in self._layers:
            xs = layer.Forward(xs)
        return xs

    @checked
    def ForwardAll(self, xs: Tensor, n: int | None = None) -> list[Tensor]:
        """The output of each module, or of the first `n`."""
        return self._outputs(xs, lambda x, layer: layer.Forward(x), n)


class SequentialT(_Chain[ModuleT]):
    """Modules applied one after another, each told whether this is training."""

    @checked
    def Add(self, layer: ModuleT) -> None:
        """Append a module."""
        self._layers.append(layer)

    @checked
    def AddFn(self, fn: ModuleT) -> None:
        """Append a function that `NewFunc` has wrapped."""
        self._layers.append(fn)

    @checked
    def AddFnT(self, fn: ModuleT) -> None:
        """Append a function that `NewFuncT` has wrapped."""
        self._layers.append(fn)

    @checked
    def ForwardT(self, xs: Tensor, train: bool) -> Tensor:
        """The last module's output."""
        for layer in self._layers:
            xs = layer.ForwardT(xs, train)
        return xs

    @checked
    def ForwardAllT(self, xs: Tensor, train: bool, n: int | None = None) -> list[Tensor]:
        """The output of each module, or of the first `n`."""
        return self._outputs(xs, lambda x, layer: layer.ForwardT(x, train), n)


def Seq() -> Sequential:
    """An empty chain of modules that have `Forward`."""
    return Sequential()


def SeqT() -> SequentialT:
    """An empty chain of modules that have `ForwardT`."""
    return SequentialT()
