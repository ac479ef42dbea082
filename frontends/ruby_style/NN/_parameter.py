"""The tensor that a module registers and an optimizer trains."""

from __future__ import annotations

from typing import Any

from ....core import dtypes, ops
from ....core.autograd.graph import set_requires_grad
from .._tensor import Tensor
from ._settings import constructor

__all__ = ["Parameter"]


class Parameter(Tensor):
    """A leaf on the memory of `data`. Assigning it to an attribute of a module registers it there."""

    __slots__ = ()

    @constructor
    def __new__(cls, data: Tensor | None = None, *, requires_grad: bool = True) -> Parameter:
        source: Any = ops.zeros(Tensor, (0,), dtypes.float32) if data is None else data
        return set_requires_grad(ops.detach(source, cls), requires_grad)

    def __eq__(self, other: object) -> bool:
        """As in Ruby, a parameter of any size equals itself."""
        return self is other or super().__eq__(other)

    def __ne__(self, other: object) -> bool:
        return self is not other and super().__ne__(other)

    __hash__ = Tensor.__hash__

    def inspect(self) -> str:
        """The tensor, under a line that says what it is."""
        return f"Parameter containing:\n{super().inspect()}"


def blank_parameter(*shape: int, dtype: dtypes.DType = dtypes.float32) -> Parameter:
    """A parameter of zeros, for `reset_parameters` to fill."""
    return set_requires_grad(ops.zeros(Parameter, shape, dtype), True)


def overwrite(tensor: Tensor, values: Tensor) -> Tensor:
    """Copy values into a tensor, unrecorded, and return it."""
    ops.copy(ops.detach(tensor), ops.detach(values))
    return tensor


def zero_gradient(tensor: Tensor) -> None:
    """Fill a tensor's gradient, if it has one, with zeros that have no history."""
    if (gradient := tensor.grad) is not None:
        ops.fill(ops.detach_in_place(gradient), 0)
