"""The record of one variable, and the options that it is made with."""

from dataclasses import dataclass

from ....core import dtypes, ops
from ....core.checks import require_choice
from ....core.tensor import dtype_of
from .._dialect import checked
from .._kinds import DType, require_floating
from .._tensor import Tensor
from ._options import Option

__all__ = ["AddOpt", "WithPersistent", "WithVarType"]


@dataclass(eq=False)
class Variable:
    """A tensor in a store. Freezing changes whether the tensor requires a gradient, not `trainable`."""

    tensor: Tensor
    trainable: bool
    kind: str = "parameter"
    persistent: bool = True
    group: int = 0

    @property
    def is_saved(self) -> bool:
        """Whether files hold this variable."""
        return self.kind == "parameter" or self.persistent

    def convert(self, dtype: DType) -> None:
        """Give a floating variable another floating dtype. It stays the object that layers hold."""
        wanted = require_floating(dtype)
        if dtypes.is_floating(dtype_of(self.tensor)):
            ops.set_data(self.tensor, ops.cast(ops.detach(self.tensor), wanted))


class AddOpt(Option):
    """An option for a new variable."""


@checked
def WithPersistent(v: bool) -> AddOpt:
    """Whether a buffer is saved and loaded; by default it is."""
    return AddOpt("persistent", v)


@checked
def WithVarType(v: str) -> AddOpt:
    """Make a "parameter", the default, or a "buffer"."""
    require_choice(v, "the type", ("parameter", "buffer"))
    return AddOpt("kind", v)
