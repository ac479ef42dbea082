"""Activation functions and dropout."""

from ...core import ops
from ._checking import typed
from ._tensor import Tensor
from ._types import Dim


@typed
def relu(t: Tensor) -> Tensor:
    """`max(t, 0)`."""
    return ops.relu(t)


@typed
def sigmoid(t: Tensor) -> Tensor:
    """`1 / (1 + exp(-t))`."""
    return ops.sigmoid(t)


@typed
def softmax(dim: Dim, t: Tensor) -> Tensor:
    """`exp(t)`, scaled to add up to 1 along a dimension."""
    return ops.softmax(t, dim.value)


@typed
def logSoftmax(dim: Dim, t: Tensor) -> Tensor:
    """The logarithm of `softmax`, computed without underflow."""
    return ops.log_softmax(t, dim.value)
