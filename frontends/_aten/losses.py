"""The losses of ATen's `nn` namespace."""

from __future__ import annotations

from ...core.nn import losses, margins
from .types import (
    Out,
    Reduction,
    Tensor,
)


def mse_loss(input: Tensor, target: Tensor, reduction: Reduction = "mean", *, out: Out = None) -> Tensor:
    """The squared error."""
    return losses.mse_loss(input, target, reduction)


def l1_loss(input: Tensor, target: Tensor, reduction: Reduction = "mean") -> Tensor:
    """The absolute error."""
    return losses.l1_loss(input, target, reduction)


def smooth_l1_loss(
    input: Tensor, target: Tensor, reduction: Reduction = "mean", beta: float = 1.0, *, out: Out = None
) -> Tensor:
    """The absolute error, rounded into a parabola within `beta` of zero."""
    return losses.smooth_l1_loss(input, target, reduction, beta)


def huber_loss(
    input: Tensor, target: Tensor, reduction: Reduction = "mean", delta: float = 1.0, *, out: Out = None
) -> Tensor:
    """Half the squared error up to an error of `delta`, and a straight line beyond."""
    return losses.huber_loss(input, target, reduction, delta)


def soft_margin_loss(
    input: Tensor, target: Tensor, reduction: Reduction = "mean", *, out: Out = None
) -> Tensor:
    """`log(1 + exp(-target * input))`, for targets of 1 and -1."""
    return losses.soft_margin_loss(input, target, reduction)


def binary_cross_entropy(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    reduction: Reduction = "mean",
    *,
    out: Out = None,
) -> Tensor:
    """The cross entropy of probabilities."""
    return losses.binary_cross_entropy(input, target, weight, reduction)


def nll_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    reduction: Reduction = "mean",
    ignore_index: int = -100,
    *,
    out: Out = None,
) -> Tensor:
    """Minus the log probability of each label. Classes lie along dimension 1."""
    return losses.nll_loss(input, target, weight, ignore_index, reduction)


nll_loss2d, nll_loss_nd = nll_loss, nll_loss


def cross_entropy_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    reduction: Reduction = "mean",
    ignore_index: int = -100,
    label_smoothing: float = 0.0,
) -> Tensor:
    """`nll_loss` of the log softmax. A target of the input's shape holds probabilities instead of labels."""
    return losses.cross_entropy(input, target, weight, ignore_index, reduction, label_smoothing)


def multi_margin_loss(
    input: Tensor,
    target: Tensor,
    p: int = 1,
    margin: float = 1,
    weight: Tensor | None = None,
    reduction: Reduction = "mean",
    *,
    out: Out = None,
) -> Tensor:
    """The mean over classes of how far the label's score falls short of beating theirs, to the power `p`."""
    return margins.multi_margin_loss(input, target, p, margin, weight, reduction)


def multilabel_margin_loss(
    input: Tensor, target: Tensor, reduction: Reduction = "mean", *, out: Out = None
) -> Tensor:
    """`multi_margin_loss` for several labels a sample. Each row of the target lists them, up to a -1."""
    return margins.multilabel_margin_loss(input, target, reduction)
