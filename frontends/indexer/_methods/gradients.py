"""Gradients of one tensor."""

import copy
from typing import Any

from ....core import ops
from ....core.autograd import engine, graph
from .._dialect import TensorBase, checked
from .._generating import Tensor, generated, unary, unary_
from .._results import twin


def _requires_grad(self: Any) -> bool: ...
def _is_leaf(self: Any, del_: bool = False) -> bool: ...
def _set_requires_grad(self: Any, r: bool, del_: bool = False) -> Tensor: ...
def _requires_grad_(self: Any, requiresGrad: bool) -> None: ...
def _shallow_clone(self: Any) -> Tensor: ...


class Gradients(TensorBase):
    """The methods that deal with the graph. `Grad` is on `Tensor`, since it can give an undefined one."""

    __slots__ = ()

    MustRequiresGrad, RequiresGrad = generated(
        graph.requires_grad, _requires_grad, "Whether gradients flow to or through this tensor."
    )
    MustIsLeaf, IsLeaf = generated(graph.is_leaf, _is_leaf, "Whether no recorded op produced this tensor.")
    MustSetRequiresGrad, SetRequiresGrad = generated(
        graph.set_requires_grad,
        _set_requires_grad,
        "Start or stop accumulating gradients for this tensor, and return it.",
    )
    MustRequiresGrad_, RequiresGrad_ = generated(
        graph.set_requires_grad, _requires_grad_, "Start or stop accumulating gradients for this tensor."
    )
    MustDetach, Detach = generated(ops.detach, unary, "The same memory with no history.")
    MustData, Data = generated(ops.detach, unary, "The same memory with no history.")
    MustDetach_, Detach_ = generated(ops.detach_in_place, unary_, "Cut this tensor off from its history.")
    MustShallowClone, ShallowClone = generated(
        copy.copy, _shallow_clone, "A new handle on the same data and graph."
    )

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
