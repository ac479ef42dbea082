"""Gradients as values: nothing accumulates, and there is no mode to switch."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core import ops
from ...core.autograd import engine, graph
from ._dialect import Record, typed
from ._tensor import IndependentTensor, Tensor, stored

__all__ = [
    "GradOptions", "Gradients", "Parameter", "detach", "grad", "gradWithOptions", "makeIndependent",
    "makeIndependentWithRequiresGrad", "requiresGrad", "toDependent",
]  # fmt: skip

Parameter = IndependentTensor


@dataclass(frozen=True)
class Gradients(Record):
    """One gradient for each parameter, in `flattenParameters` order."""

    tensors: list[Tensor]


@dataclass(frozen=True)
class GradOptions(Record):
    """`createGraph` makes gradients differentiable. `accumulateGrad` has no visible effect."""

    keepGraph: bool = True
    createGraph: bool = False
    accumulateGrad: bool = False


def leaf(t: Tensor, requires_grad: bool = True) -> IndependentTensor:
    """A new leaf with the values of `t`."""
    return IndependentTensor(graph.set_requires_grad(ops.detach(t), requires_grad))


@typed
def makeIndependent(t: Tensor) -> IndependentTensor:
    """A leaf with the values of `t` and none of its history."""
    return leaf(t)


@typed
def makeIndependentWithRequiresGrad(t: Tensor, requires_grad: bool) -> IndependentTensor:
    """`makeIndependent`; with False, a frozen parameter."""
    return leaf(t, requires_grad)


@typed
def toDependent(parameter: IndependentTensor) -> Tensor:
    """The tensor to compute with."""
    return parameter.toDependent


@typed
def requiresGrad(t: Tensor) -> bool:
    """Whether gradients flow through the tensor."""
    return graph.requires_grad(stored(t))


@typed
def detach(t: Tensor) -> Tensor:
    """The same values with no history."""
    return ops.detach(t)


def gradients_of(
    y: Tensor, inputs: Sequence[IndependentTensor], keep: bool = True, create: bool = False
) -> list[Tensor]:
    """The gradient of `y` by each input; zeros for one that it does not use."""
    tensors = [parameter.toDependent for parameter in inputs]
    found = engine.grad([y], tensors, retain_graph=keep, create_graph=create)
    return [ops.zeros_like(t) if gradient is None else gradient for t, gradient in zip(tensors, found)]


@typed
def grad(y: Tensor, inputs: Sequence[IndependentTensor]) -> list[Tensor]:
    """The gradient of the one-element `y` by each input. The graph is kept, so it can be asked again."""
    return gradients_of(y, inputs)


@typed
def gradWithOptions(options: GradOptions, y: Tensor, inputs: Sequence[IndependentTensor]) -> list[Tensor]:
    """`grad`, with the choice to free the graph or to make the gradients differentiable."""
    return gradients_of(y, inputs, options.keepGraph, options.createGraph)
