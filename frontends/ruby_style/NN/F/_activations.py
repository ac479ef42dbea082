"""Activations and dropouts. With `inplace`, each overwrites its input."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any

from .....core import ops
from .....core.nn import activations
from .....core.nn import dropout as dropouts
from ...._aten.types import ScalarType
from ..._native import native
from ..._tensor import Tensor

__all__ = [
    "alpha_dropout", "celu", "dropout", "dropout1d", "dropout2d", "dropout3d", "elu", "feature_alpha_dropout",
    "gumbel_softmax", "hardsigmoid", "hardswish", "hardtanh", "leaky_relu", "log_softmax", "mish", "relu",
    "relu6", "rrelu", "selu", "silu", "softmax", "softmin", "softplus", "softsign", "tanhshrink", "threshold",
]  # fmt: skip


def _applied(op: Callable[..., Any], input: Tensor, inplace: bool, *arguments: Any) -> Tensor:
    return ops.in_place(op, input, *arguments) if inplace else op(input, *arguments)


@native
def relu(input: Tensor, *, inplace: bool = False) -> Tensor:
    """Each element, or 0 if it is negative."""
    return _applied(ops.relu, input, inplace)


@native
def relu6(input: Tensor, inplace: bool = False) -> Tensor:
    """Each element clamped between 0 and 6."""
    return _applied(activations.relu6, input, inplace)


@native
def leaky_relu(input: Tensor, negative_slope: float = 0.01, *, inplace: bool = False) -> Tensor:
    """The input with its negative elements scaled."""
    return _applied(activations.leaky_relu, input, inplace, negative_slope)


@native
def rrelu(
    input: Tensor, lower: float = 1 / 8, upper: float = 1 / 3, training: bool = False, inplace: bool = False
) -> Tensor:
    """`leaky_relu` with the mean of two slopes or, in training, a draw between them for each element."""
    return _applied(activations.rrelu, input, inplace, lower, upper, training)


@native
def elu(input: Tensor, *, alpha: float = 1, inplace: bool = False) -> Tensor:
    """`x` above zero, and `alpha * (exp(x) - 1)` below."""
    return _applied(activations.elu, input, inplace, alpha)


@native
def celu(input: Tensor, alpha: float = 1.0, inplace: bool = False) -> Tensor:
    """`x` above zero, and `alpha * (exp(x / alpha) - 1)` below."""
    return _applied(activations.celu, input, inplace, alpha)


@native
def selu(input: Tensor, inplace: bool = False) -> Tensor:
    """The scaled `elu` that keeps a standard normal's mean and variance."""
    return _applied(activations.selu, input, inplace)


@native
def silu(input: Tensor, inplace: bool = False) -> Tensor:
    """`x * sigmoid(x)`."""
    return _applied(activations.silu, input, inplace)


@native
def mish(input: Tensor, inplace: bool = False) -> Tensor:
    """`x * tanh(softplus(x))`."""
    return _applied(activations.mish, input, inplace)


@native
def hardsigmoid(input: Tensor, inplace: bool = False) -> Tensor:
    """The ramp from 0 at -3 to 1 at 3."""
    return _applied(activations.hardsigmoid, input, inplace)


@native
def hardswish(input: Tensor, inplace: bool = False) -> Tensor:
    """`x * hardsigmoid(x)`."""
    return _applied(activations.hardswish, input, inplace)


@native
def hardtanh(input: Tensor, min_val: float = -1.0, max_val: float = 1.0, inplace: bool = False) -> Tensor:
    """Each element clamped."""
    return _applied(activations.hardtanh, input, inplace, min_val, max_val)


@native
def threshold(input: Tensor, threshold: float, value: float, inplace: bool = False) -> Tensor:
    """The input with `value` wherever it is at most the threshold."""
    return _applied(activations.threshold, input, inplace, threshold, value)


@native
def softplus(input: Tensor, *, beta: float = 1, threshold: float = 20) -> Tensor:
    """`log(1 + exp(beta * x)) / beta`, or `x` itself where `beta * x` passes the threshold."""
    return activations.softplus(input, beta, threshold)


@native
def softsign(input: Tensor) -> Tensor:
    """`x / (1 + |x|)`."""
    return activations.softsign(input)


@native
def tanhshrink(input: Tensor) -> Tensor:
    """`x - tanh(x)`."""
    return activations.tanhshrink(input)


def _class_dim(input: Tensor, dim: int | None) -> int:
    return int(input.dim() not in (0, 1, 3)) if dim is None else dim


@native
def softmax(input: Tensor, *, dim: int | None = None, dtype: ScalarType | None = None) -> Tensor:
    """`exp(x)` scaled to add up to 1 along `dim`: by default 0 for 1-D and 3-D input, and otherwise 1."""
    return ops.softmax(input, _class_dim(input, dim), dtype)


@native
def softmin(input: Tensor, dim: int | None = None, *, dtype: ScalarType | None = None) -> Tensor:
    """The `softmax` of `-x`."""
    return activations.softmin(input, _class_dim(input, dim), dtype)


@native
def log_softmax(input: Tensor, dim: int | None = None, *, dtype: ScalarType | None = None) -> Tensor:
    """The logarithm of `softmax`, without underflow."""
    return ops.log_softmax(input, _class_dim(input, dim), dtype)


@native
def gumbel_softmax(logits: Tensor, tau: float = 1, hard: bool = False, *, dim: int = -1) -> Tensor:
    """A differentiable draw from the softmax of `logits`; one-hot if `hard`."""
    return activations.gumbel_softmax(logits, tau, hard, dim)


def _dropped(
    op: Callable[..., Any], input: Tensor, p: float, training: bool, inplace: bool, *rest: int
) -> Tensor:
    return _applied(op, input, inplace and training and p != 0, p, training, *rest)


@native
def dropout(input: Tensor, *, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """In training, zero each element with probability `p`, and scale the others by `1 / (1 - p)`."""
    return _dropped(dropouts.dropout, input, p, training, inplace)


@native
def dropout1d(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """`dropout` of whole channels of [batch, channel, length] or [channel, length]."""
    return _dropped(dropouts.feature_dropout, input, p, training, inplace, 1)


@native
def dropout2d(input: Tensor, *, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """`dropout` of whole channels of [batch, channel, ...]."""
    return _dropped(dropouts.feature_dropout, input, p, training, inplace)


@native
def dropout3d(input: Tensor, p: float = 0.5, training: bool = True, inplace: bool = False) -> Tensor:
    """`dropout` of whole channels of volumes, with or without a batch."""
    return _dropped(dropouts.feature_dropout, input, p, training, inplace, 3)


@native
def alpha_dropout(input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False) -> Tensor:
    """The dropout for `selu` networks, which keeps a standard normal's mean and variance."""
    return _dropped(dropouts.alpha_dropout, input, p, training, inplace)


@native
def feature_alpha_dropout(
    input: Tensor, p: float = 0.5, training: bool = False, inplace: bool = False
) -> Tensor:
    """`alpha_dropout` of whole channels."""
    return _dropped(dropouts.feature_alpha_dropout, input, p, training, inplace)
