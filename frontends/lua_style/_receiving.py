"""Taking in another dialect's tensor, for `convert`."""

from ...core import dtypes, ops
from ...core import tensor as core
from ...core.ops.aliasing import view_of
from ._base import NO_DIMENSION
from ._dialect import Error
from ._tensor import Tensor
from ._types import ALL


def receive(x: core.Tensor) -> Tensor:
    """A view of `x`. A 0-d tensor has one element, and bool is Byte."""
    array = core.array_of(x)
    if array.dtype == dtypes.bool_:
        x = view_of(x, array.view(dtypes.uint8), "view", lambda gradient: None)
    elif array.dtype not in ALL:
        raise Error(f"convert: Torch7 has no {array.dtype} tensor")
    if not array.size and array.shape != NO_DIMENSION:
        raise Error(f"convert: Torch7 has no tensor of size {'x'.join(map(str, array.shape))}")
    return ops.alias(ops.atleast_1d(x), Tensor)
