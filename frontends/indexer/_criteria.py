"""The distances and losses that gotch does not spell as methods."""

from collections.abc import Sequence

from ...core.nn import ctc, distances, losses, margins
from ._dialect import checked
from ._kinds import reduction_name
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "CosineEmbeddingLoss",
    "CosineSimilarity",
    "CtcLoss",
    "CtcLossTensor",
    "MarginRankingLoss",
    "MustCosineEmbeddingLoss",
    "MustCosineSimilarity",
    "MustCtcLoss",
    "MustCtcLossTensor",
    "MustMarginRankingLoss",
    "MustPairwiseDistance",
    "MustPoissonNllLoss",
    "MustTripletMarginLoss",
    "PairwiseDistance",
    "PoissonNllLoss",
    "TripletMarginLoss",
]


@checked
def MustCosineSimilarity(x1: Tensor, x2: Tensor, dim: int, eps: float) -> Tensor:
    """The cosine of the angle between vectors along `dim`."""
    return distances.cosine_similarity(x1, x2, dim, eps)


CosineSimilarity = twin(MustCosineSimilarity)


@checked
def MustPairwiseDistance(x1: Tensor, x2: Tensor, p: float, eps: float, keepdim: bool) -> Tensor:
    """The p-norm of `x1 - x2 + eps` along the last dimension."""
    return distances.pairwise_distance(x1, x2, p, eps, keepdim)


PairwiseDistance = twin(MustPairwiseDistance)


@checked
def MustCosineEmbeddingLoss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float, reduction: int
) -> Tensor:
    """`1 - cosine` where the target is 1, and the cosine's excess over `margin` where it is -1."""
    return margins.cosine_embedding_loss(input1, input2, target, margin, reduction_name(reduction))


CosineEmbeddingLoss = twin(MustCosineEmbeddingLoss)


@checked
def MustMarginRankingLoss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float, reduction: int
) -> Tensor:
    """How far `input1` falls short of beating `input2` by `margin`, or for a target of -1 the reverse."""
    return margins.margin_ranking_loss(input1, input2, target, margin, reduction_name(reduction))


MarginRankingLoss = twin(MustMarginRankingLoss)


@checked
def MustTripletMarginLoss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float,
    p: float,
    eps: float,
    swap: bool,
    reduction: int,
) -> Tensor:
    """How far the negative falls short of being `margin` further from the anchor than the positive."""
    return margins.triplet_margin_loss(
        anchor, positive, negative, margin, p, eps, swap, reduction_name(reduction)
    )


TripletMarginLoss = twin(MustTripletMarginLoss)


@checked
def MustPoissonNllLoss(
    input: Tensor, target: Tensor, logInput: bool, full: bool, eps: float, reduction: int
) -> Tensor:
    """The negative log likelihood of counts."""
    return losses.poisson_nll_loss(input, target, logInput, full, eps, reduction_name(reduction))


PoissonNllLoss = twin(MustPoissonNllLoss)


@checked
def MustCtcLoss(
    logProbs: Tensor,
    targets: Tensor,
    inputLengths: Sequence[int],
    targetLengths: Sequence[int],
    blank: int,
    reduction: int,
    zeroInfinity: bool,
) -> Tensor:
    """Minus the log probability of each label sequence, over all its alignments."""
    return ctc.ctc_loss(
        logProbs, targets, inputLengths, targetLengths, blank, reduction_name(reduction), zeroInfinity
    )


CtcLoss = twin(MustCtcLoss)


@checked
def MustCtcLossTensor(
    logProbs: Tensor,
    targets: Tensor,
    inputLengths: Tensor,
    targetLengths: Tensor,
    blank: int,
    reduction: int,
    zeroInfinity: bool,
) -> Tensor:
    """Minus the log probability of each label sequence, over all its alignments."""
    return ctc.ctc_loss(
        logProbs, targets, inputLengths, targetLengths, blank, reduction_name(reduction), zeroInfinity
    )


CtcLossTensor = twin(MustCtcLossTensor)
