"""The distances and losses that gotch does not spell as methods."""

from collections.abc import Sequence

from ...core.nn import ctc, distances, losses, margins
from ._generating import Reduction, generated
from ._tensor import Tensor

__all__ = [
    "CosineEmbeddingLoss", "CosineSimilarity", "CtcLoss", "CtcLossTensor", "MarginRankingLoss",
    "MustCosineEmbeddingLoss", "MustCosineSimilarity", "MustCtcLoss", "MustCtcLossTensor",
    "MustMarginRankingLoss", "MustPairwiseDistance", "MustPoissonNllLoss", "MustTripletMarginLoss",
    "PairwiseDistance", "PoissonNllLoss", "TripletMarginLoss",
]  # fmt: skip


# fmt: off
def _cosine_similarity(x1: Tensor, x2: Tensor, dim: int, eps: float) -> Tensor: ...
def _pairwise_distance(x1: Tensor, x2: Tensor, p: float, eps: float, keepdim: bool) -> Tensor: ...
def _cosine_embedding_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float, reduction: Reduction
) -> Tensor: ...
def _triplet_margin_loss(
    anchor: Tensor, positive: Tensor, negative: Tensor, margin: float, p: float, eps: float, swap: bool,
    reduction: Reduction,
) -> Tensor: ...
def _poisson_nll_loss(
    input: Tensor, target: Tensor, logInput: bool, full: bool, eps: float, reduction: Reduction
) -> Tensor: ...
def _ctc_loss(
    logProbs: Tensor, targets: Tensor, inputLengths: Sequence[int], targetLengths: Sequence[int], blank: int,
    reduction: Reduction, zeroInfinity: bool,
) -> Tensor: ...
def _ctc_loss_tensor(
    logProbs: Tensor, targets: Tensor, inputLengths: Tensor, targetLengths: Tensor, blank: int,
    reduction: Reduction, zeroInfinity: bool,
) -> Tensor: ...
# fmt: on


MustCosineSimilarity, CosineSimilarity = generated(
    distances.cosine_similarity, _cosine_similarity, "The cosine of the angle between vectors along `dim`."
)
MustPairwiseDistance, PairwiseDistance = generated(
    distances.pairwise_distance, _pairwise_distance, "The p-norm of `x1 - x2 + eps` along the last dimension."
)
MustCosineEmbeddingLoss, CosineEmbeddingLoss = generated(
    margins.cosine_embedding_loss,
    _cosine_embedding_loss,
    "`1 - cosine` where the target is 1, and the cosine's excess over `margin` where it is -1.",
)
MustMarginRankingLoss, MarginRankingLoss = generated(
    margins.margin_ranking_loss,
    _cosine_embedding_loss,
    "How far `input1` falls short of beating `input2` by `margin`, or for a target of -1 the reverse.",
)
MustTripletMarginLoss, TripletMarginLoss = generated(
    margins.triplet_margin_loss,
    _triplet_margin_loss,
    "How far the negative falls short of being `margin` further from the anchor than the positive.",
)
MustPoissonNllLoss, PoissonNllLoss = generated(
    losses.poisson_nll_loss, _poisson_nll_loss, "The negative log likelihood of counts."
)
MustCtcLoss, CtcLoss = generated(
    ctc.ctc_loss, _ctc_loss, "Minus the log probability of each label sequence, over all its alignments."
)
MustCtcLossTensor, CtcLossTensor = generated(
    ctc.ctc_loss,
    _ctc_loss_tensor,
    "Minus the log probability of each label sequence, over all its alignments.",
)
