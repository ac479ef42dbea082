"""Losses and similarities. As in hasktorch, some take the target before the prediction and some after."""

from collections.abc import Sequence

from ...core.checks import require_rank
from ...core.errors import ArgumentError
from ...core.nn import ctc, distances, losses, margins
from ._dialect import primed, typed
from ._tensor import Tensor
from ._types import Dim, Reduction

__all__ = [
    "binaryCrossEntropyLoss", "binaryCrossEntropyWithLogits", "cosineSimilarity", "ctcLoss",
    "hingeEmbeddingLoss", "klDiv", "l1Loss", "marginRankingLoss", "mseLoss", "multiLabelMarginLoss",
    "multiMarginLoss", "nllLoss", "nllLoss2D", "smoothL1Loss", "softMarginLoss",
]  # fmt: skip


@typed
def mseLoss(target: Tensor, t: Tensor) -> Tensor:
    """The mean squared error."""
    return losses.mse_loss(t, target)


@typed
def l1Loss(reduction: Reduction, t: Tensor, target: Tensor) -> Tensor:
    """The absolute error."""
    return losses.l1_loss(t, target, reduction._value_)


@typed
def smoothL1Loss(reduction: Reduction, t: Tensor, target: Tensor) -> Tensor:
    """The absolute error, rounded into a parabola within 1 of zero."""
    return losses.smooth_l1_loss(t, target, reduction._value_)


@typed
def softMarginLoss(reduction: Reduction, t: Tensor, target: Tensor) -> Tensor:
    """`log(1 + exp(-target * t))`, for targets of 1 and -1."""
    return losses.soft_margin_loss(t, target, reduction._value_)


@typed
def klDiv(reduction: Reduction, t: Tensor, target: Tensor) -> Tensor:
    """The divergence of the log probabilities `t` from the probabilities `target`."""
    return losses.kl_div(t, target, reduction._value_)


@typed
def nllLoss(target: Tensor, t: Tensor) -> Tensor:
    """The mean of minus the log probability that each row of `t` gives its label."""
    return losses.nll_loss(t, target)


@typed
def nllLoss2D(reduction: Reduction, ignoreIndex: int, t: Tensor, target: Tensor, weight: Tensor) -> Tensor:
    """`nllLoss` for each pixel of `[batch, classes, height, width]`, with a weight for each class."""
    require_rank(t, "the input", 4)
    return losses.nll_loss(t, target, weight, ignoreIndex, reduction._value_)


def _binaryCrossEntropyLoss(target: Tensor, t: Tensor) -> Tensor:
    return losses.binary_cross_entropy(t, target)


@primed(_binaryCrossEntropyLoss)
def binaryCrossEntropyLoss(reduction: Reduction, target: Tensor, weight: Tensor, t: Tensor) -> Tensor:
    """The cross entropy of the probabilities `t`. `(target, t)` alone gives the unweighted mean."""
    return losses.binary_cross_entropy(t, target, weight, reduction._value_)


@typed
def binaryCrossEntropyWithLogits(
    reduction: Reduction, target: Tensor, weight: Tensor, pos_weight: Tensor, t: Tensor
) -> Tensor:
    """The cross entropy of `sigmoid(t)`, without overflow. `pos_weight` scales the positive term."""
    return losses.binary_cross_entropy_with_logits(t, target, weight, pos_weight, reduction._value_)


@typed
def hingeEmbeddingLoss(margin: float, reduction: Reduction, target: Tensor, t: Tensor) -> Tensor:
    """A distance itself where the target is 1, and its shortfall from the margin where it is -1."""
    return margins.hinge_embedding_loss(t, target, margin, reduction._value_)


@typed
def marginRankingLoss(
    first: Tensor, second: Tensor, target: Tensor, margin: float, reduction: Reduction
) -> Tensor:
    """`max(0, margin - target * (first - second))`."""
    return margins.margin_ranking_loss(first, second, target, margin, reduction._value_)


@typed
def multiMarginLoss(
    reduction: Reduction, p: float, margin: float, t: Tensor, target: Tensor, weight: Tensor
) -> Tensor:
    """The hinge loss of each label's score against the other classes', to the power 1 or 2."""
    if p not in (1, 2):
        raise ArgumentError("p must be 1 or 2, not {p}", p=p)
    return margins.multi_margin_loss(t, target, int(p), margin, weight, reduction._value_)


@typed
def multiLabelMarginLoss(reduction: Reduction, t: Tensor, target: Tensor) -> Tensor:
    """`multiMarginLoss` for several labels a sample, listed in each row of `target` up to a -1."""
    return margins.multilabel_margin_loss(t, target, reduction._value_)


def _ctcLoss(
    reduction: Reduction,
    inputLengths: Sequence[int],
    targetLengths: Sequence[int],
    logProbs: Tensor,
    targets: Tensor,
) -> Tensor:
    return ctcLoss(False, 0, reduction, inputLengths, targetLengths, logProbs, targets)


@primed(_ctcLoss)
def ctcLoss(
    zeroInfinity: bool,
    blank: int,
    reduction: Reduction,
    inputLengths: Sequence[int],
    targetLengths: Sequence[int],
    logProbs: Tensor,
    targets: Tensor,
) -> Tensor:
    """The connectionist temporal classification loss. Without the first two arguments, the blank is 0."""
    return ctc.ctc_loss(
        logProbs, targets, inputLengths, targetLengths, blank, reduction._value_, zeroInfinity
    )


def _cosineSimilarity(a: Tensor, b: Tensor) -> Tensor:
    return cosineSimilarity(Dim(1), 1e-8, a, b)


@primed(_cosineSimilarity)
def cosineSimilarity(dim: Dim, eps: float, a: Tensor, b: Tensor) -> Tensor:
    """The cosine of the angle between vectors. `(a, b)` alone takes `Dim(1)` and 1e-8."""
    return distances.cosine_similarity(a, b, dim.value, eps)
