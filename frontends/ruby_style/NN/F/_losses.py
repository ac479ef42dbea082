"""Losses and distances. A loss takes the prediction first."""

import warnings
from collections.abc import Callable, Sequence
from typing import Literal, TypeAlias

from .....core import ops
from .....core.nn import ctc, distances, losses, margins
from .....core.tensor import dtype_of, shape_of
from ...._aten.types import Ints, Reduction
from ..._functions.criteria import pairwise_distance
from ..._native import native
from ..._tensor import Tensor

__all__ = [
    "binary_cross_entropy", "binary_cross_entropy_with_logits", "cosine_embedding_loss", "cosine_similarity",
    "cross_entropy", "ctc_loss", "gaussian_nll_loss", "hinge_embedding_loss", "huber_loss", "kl_div",
    "l1_loss", "margin_ranking_loss", "mse_loss", "multi_margin_loss", "multilabel_margin_loss",
    "multilabel_soft_margin_loss", "nll_loss", "normalize", "poisson_nll_loss", "smooth_l1_loss",
    "soft_margin_loss", "triplet_margin_with_distance_loss",
]  # fmt: skip

BatchReduction: TypeAlias = Literal["none", "mean", "sum", "batchmean"]
Lengths: TypeAlias = Tensor | Sequence[int] | int


def _warn_of_broadcasting(input: Tensor, target: Tensor) -> None:
    if shape_of(input) != shape_of(target):
        warnings.warn(
            f"a target of shape {target.shape} is broadcast against an input of shape {input.shape}, "
            "which is likely to give incorrect results",
            stacklevel=4,
        )


@native
def normalize(
    input: Tensor, *, p: float = 2.0, dim: Ints = 1, eps: float = 1e-12, out: Tensor | None = None
) -> Tensor:
    """The input divided by its p-norm along `dim`, or by `eps` if that is larger."""
    return distances.normalize(input, p, dim, eps)


@native
def cosine_similarity(x1: Tensor, x2: Tensor, *, dim: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between vectors along `dim`."""
    return distances.cosine_similarity(x1, x2, dim, eps)


@native
def mse_loss(input: Tensor, target: Tensor, *, reduction: Reduction = "mean") -> Tensor:
    """The squared error."""
    _warn_of_broadcasting(input, target)
    return losses.mse_loss(input, target, reduction)


@native
def l1_loss(input: Tensor, target: Tensor, *, reduction: Reduction = "mean") -> Tensor:
    """The absolute error."""
    _warn_of_broadcasting(input, target)
    return losses.l1_loss(input, target, reduction)


@native
def smooth_l1_loss(
    input: Tensor, target: Tensor, *, reduction: Reduction = "mean", beta: float = 1.0
) -> Tensor:
    """The absolute error, rounded into a parabola within `beta` of zero."""
    _warn_of_broadcasting(input, target)
    return losses.smooth_l1_loss(input, target, reduction, beta)


@native
def huber_loss(input: Tensor, target: Tensor, reduction: Reduction = "mean", delta: float = 1.0) -> Tensor:
    """Half the squared error up to an error of `delta`, and a straight line beyond."""
    _warn_of_broadcasting(input, target)
    return losses.huber_loss(input, target, reduction, delta)


@native
def binary_cross_entropy(
    input: Tensor, target: Tensor, *, weight: Tensor | None = None, reduction: Reduction = "mean"
) -> Tensor:
    """The cross entropy of probabilities."""
    return losses.binary_cross_entropy(input, target, weight, reduction)


@native
def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    *,
    weight: Tensor | None = None,
    reduction: Reduction = "mean",
    pos_weight: Tensor | None = None,
) -> Tensor:
    """The cross entropy of `sigmoid(input)`, without overflow. `pos_weight` scales the positive term."""
    return losses.binary_cross_entropy_with_logits(input, target, weight, pos_weight, reduction)


@native
def nll_loss(
    input: Tensor,
    target: Tensor,
    *,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: Reduction = "mean",
) -> Tensor:
    """Minus the log probability of each label. Classes lie along dimension 1."""
    return losses.nll_loss(input, target, weight, ignore_index, reduction)


@native
def cross_entropy(
    input: Tensor,
    target: Tensor,
    *,
    weight: Tensor | None = None,
    ignore_index: int = -100,
    reduction: Reduction = "mean",
    label_smoothing: float = 0.0,
) -> Tensor:
    """`nll_loss` of the log softmax. A target of the input's shape holds probabilities instead of labels."""
    return losses.cross_entropy(input, target, weight, ignore_index, reduction, label_smoothing)


@native
def kl_div(
    input: Tensor, target: Tensor, *, reduction: BatchReduction = "mean", log_target: bool = False
) -> Tensor:
    """The divergence of log probabilities from a target distribution."""
    return losses.kl_div(input, target, reduction, log_target)


@native
def poisson_nll_loss(
    input: Tensor,
    target: Tensor,
    log_input: bool = True,
    full: bool = False,
    *,
    eps: float = 1e-8,
    reduction: Reduction = "mean",
) -> Tensor:
    """The negative log likelihood of counts. `full` adds Stirling's approximation of log(target!)."""
    return losses.poisson_nll_loss(input, target, log_input, full, eps, reduction)


@native
def gaussian_nll_loss(
    input: Tensor,
    target: Tensor,
    var: Tensor | float,
    full: bool = False,
    eps: float = 1e-6,
    reduction: Reduction = "mean",
) -> Tensor:
    """The negative log likelihood of a normal with mean `input`. `full` adds the constant term."""
    variance = var if isinstance(var, Tensor) else ops.full(Tensor, (), var, dtype_of(input))
    return losses.gaussian_nll_loss(input, target, variance, full, eps, reduction)


@native
def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Lengths,
    target_lengths: Lengths,
    blank: int = 0,
    reduction: Reduction = "mean",
    zero_infinity: bool = False,
) -> Tensor:
    """Minus the log probability of each label sequence over all alignments to [time, batch, class] frames."""
    return ctc.ctc_loss(log_probs, targets, input_lengths, target_lengths, blank, reduction, zero_infinity)


@native
def soft_margin_loss(input: Tensor, target: Tensor, *, reduction: Reduction = "mean") -> Tensor:
    """`log(1 + exp(-target * input))`, for targets of 1 and -1."""
    return losses.soft_margin_loss(input, target, reduction)


@native
def multilabel_soft_margin_loss(
    input: Tensor, target: Tensor, weight: Tensor | None = None, *, reduction: Reduction = "mean"
) -> Tensor:
    """The binary cross entropy of logits, averaged over the classes."""
    return losses.multilabel_soft_margin_loss(input, target, weight, reduction)


@native
def margin_ranking_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0, *, reduction: Reduction = "mean"
) -> Tensor:
    """How far `input1` falls short of beating `input2` by the margin; the reverse where the target is -1."""
    return margins.margin_ranking_loss(input1, input2, target, margin, reduction)


@native
def hinge_embedding_loss(
    input: Tensor, target: Tensor, margin: float = 1.0, *, reduction: Reduction = "mean"
) -> Tensor:
    """A distance itself where the target is 1, and its shortfall from the margin where it is -1."""
    return margins.hinge_embedding_loss(input, target, margin, reduction)


@native
def cosine_embedding_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0, *, reduction: Reduction = "mean"
) -> Tensor:
    """`1 - cosine` where the target is 1, and the cosine's excess over the margin where it is -1."""
    return margins.cosine_embedding_loss(input1, input2, target, margin, reduction)


@native
def multi_margin_loss(
    input: Tensor,
    target: Tensor,
    p: int = 1,
    margin: float = 1.0,
    weight: Tensor | None = None,
    *,
    reduction: Reduction = "mean",
) -> Tensor:
    """The mean over classes of how far the label's score falls short of beating theirs, to the power `p`."""
    return margins.multi_margin_loss(input, target, p, margin, weight, reduction)


@native
def multilabel_margin_loss(input: Tensor, target: Tensor, *, reduction: Reduction = "mean") -> Tensor:
    """`multi_margin_loss` for several labels a sample. Each row of the target lists them, up to a -1."""
    return margins.multilabel_margin_loss(input, target, reduction)


@native
def triplet_margin_with_distance_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    *,
    distance_function: Callable[[Tensor, Tensor], Tensor] | None = None,
    margin: float = 1.0,
    swap: bool = False,
    reduction: Reduction = "mean",
) -> Tensor:
    """`triplet_margin_loss` with any distance; by default, `pairwise_distance`."""
    distance = distance_function or pairwise_distance
    return margins.triplet_loss(anchor, positive, negative, distance, margin, swap, reduction)
