"""Gradients of one tensor."""

import copy
from typing import Self

from ....core import ops
from ....core.autograd import engine, graph
from .._dialect import TensorBase, checked
from .._results import twin
from .families import unary


class Gradients(TensorBase):
    """The methods that deal with the graph. `Grad` is on `Tensor`, since it can give an undefined one."""

    __slots__ = ()

    @checked
    def MustRequiresGrad(self) -> bool:
        """Whether gradients flow to or through this tensor."""
        return graph.requires_grad(self)

    RequiresGrad = twin(MustRequiresGrad)

    @checked
    def MustIsLeaf(self, del_: bool = False) -> bool:
        """Whether no recorded op produced this tensor."""
        return graph.is_leaf(self)

    IsLeaf = twin(MustIsLeaf)

    @checked
    def MustSetRequiresGrad(self, r: bool, del_: bool = False) -> Self:
        """Start or stop accumulating gradients for this tensor, and return it."""
        return graph.set_requires_grad(self, r)

    SetRequiresGrad = twin(MustSetRequiresGrad)

    @checked
    def MustRequiresGrad_(self, requiresGrad: bool) -> None:
        """Start or stop accumulating gradients for this tensor."""
        graph.set_requires_grad(self, requiresGrad)

    RequiresGrad_ = twin(MustRequiresGrad_)
    MustDetach, Detach = unary(ops.detach, "The same memory with no history.")
    MustData, Data = unary(ops.detach, "The same memory with no history.")

    @checked
    def MustDetach_(self) -> None:
        """Cut this tensor off from its history."""
        ops.detach_in_place(self)

    Detach_ = twin(MustDetach_)

    @checked
    def MustShallowClone(self) -> Self:
        """A new handle on the same data and graph."""
        return copy.copy(self)

    ShallowClone = twin(MustShallowClone)

    @checked
    def MustBackward(self) -> None:
        """Add the gradient of this one-element tensor to the `Grad` of every leaf."""
        engine.backward([self])

    Backward = twin(MustBackward)

    @checked
    def ZeroGrad(self) -> None:
        """Fill the gradient with zeros, if there is one."""
        gradient = graph.grad_of(self)
        if gradient is not None:
            ops.fill(ops.detach_in_place(gradient), 0)
