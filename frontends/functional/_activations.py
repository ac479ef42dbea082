"""Activation functions and dropout."""

from ...core import ops
from ...core.nn import activations
from ...core.nn import dropout as dropouts
from ._dialect import primed, typed
from ._tensor import Tensor
from ._types import Dim

__all__ = [
    "alphaDropout", "celu", "dropout", "elu", "featureAlphaDropout", "featureDropout", "gelu", "glu",
    "leakyRelu", "logSigmoid", "logSoftmax", "relu", "selu", "sigmoid", "softShrink", "softmax", "threshold",
]  # fmt: skip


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


@typed
def logSigmoid(t: Tensor) -> Tensor:
    """The logarithm of `sigmoid`, computed without underflow."""
    return activations.log_sigmoid(t)


@typed
def leakyRelu(negSlope: float, t: Tensor) -> Tensor:
    """The tensor with its negative elements scaled."""
    return activations.leaky_relu(t, negSlope)


def _elu(t: Tensor) -> Tensor:
    return elu(1, t)


@primed(_elu)
def elu(alpha: float, t: Tensor) -> Tensor:
    """`t` above zero, and `alpha * (exp(t) - 1)` below. `elu(t)` takes alpha to be 1."""
    return activations.elu(t, alpha)


@typed
def selu(t: Tensor) -> Tensor:
    """The scaled `elu` that keeps a standard normal's mean and variance."""
    return activations.selu(t)


@typed
def celu(alpha: float, t: Tensor) -> Tensor:
    """`t` above zero, and `alpha * (exp(t / alpha) - 1)` below."""
    return activations.celu(t, alpha)


@typed
def gelu(t: Tensor) -> Tensor:
    """`t` times the normal distribution function at `t`."""
    return activations.gelu(t)


@typed
def glu(dim: Dim, t: Tensor) -> Tensor:
    """The first half of a dimension times the sigmoid of the second."""
    return activations.glu(t, dim.value)


@typed
def threshold(limit: float, value: float, t: Tensor) -> Tensor:
    """The tensor with `value` wherever it is at most `limit`."""
    return activations.threshold(t, limit, value)


@typed
def softShrink(limit: float, t: Tensor) -> Tensor:
    """Each element moved toward zero by `limit`, and no further than zero."""
    return activations.softshrink(t, limit)


@typed
def dropout(p: float, train: bool, t: Tensor) -> Tensor:
    """In training, each element is zeroed with probability `p` and the others are scaled up."""
    return dropouts.dropout(t, p, train)


@typed
def featureDropout(p: float, train: bool, t: Tensor) -> Tensor:
    """`dropout` of whole channels."""
    return dropouts.feature_dropout(t, p, train)


@typed
def alphaDropout(p: float, train: bool, t: Tensor) -> Tensor:
    """The dropout for `selu` networks, which keeps the mean and the variance."""
    return dropouts.alpha_dropout(t, p, train)


@typed
def featureAlphaDropout(p: float, train: bool, t: Tensor) -> Tensor:
    """`alphaDropout` of whole channels."""
    return dropouts.feature_alpha_dropout(t, p, train)
