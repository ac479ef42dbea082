"""Losses and distances as modules. A loss takes the prediction first."""

from dataclasses import KW_ONLY
from typing import Any

from ..._aten.types import Reduction
from .._tensor import Tensor
from . import F
from ._layer import Layer, layer
from ._module import Module
from ._settings import constructor
from .F._losses import BatchReduction, Lengths

__all__ = [
    "BCELoss", "BCEWithLogitsLoss", "CTCLoss", "CosineEmbeddingLoss", "CosineSimilarity", "CrossEntropyLoss",
    "GaussianNLLLoss", "HingeEmbeddingLoss", "HuberLoss", "KLDivLoss", "L1Loss", "Loss", "MSELoss",
    "MarginRankingLoss", "MultiLabelMarginLoss", "MultiLabelSoftMarginLoss", "MultiMarginLoss", "NLLLoss",
    "PairwiseDistance", "PoissonNLLLoss", "SmoothL1Loss", "SoftMarginLoss", "TripletMarginLoss",
    "WeightedLoss",
]  # fmt: skip


class Loss(Module):
    """A base for losses, which keeps their `reduction`."""

    @constructor
    def __init__(self, reduction: str) -> None:
        super().__init__()
        self.reduction: Any = reduction


class WeightedLoss(Loss):
    """A base for losses with a `weight`, which is a buffer."""

    @constructor
    def __init__(self, weight: Tensor | None, reduction: str) -> None:
        super().__init__(reduction)
        self.register_buffer("weight", weight)


class _Weighted(Layer, WeightedLoss):
    """A loss whose weights are buffers, and so are saved and converted with it."""

    def __post_init__(self) -> None:
        for name, weight in self._own(Tensor).items():
            self.register_buffer(name, weight)


@layer
class CosineSimilarity(Layer):
    """The cosine of the angle between vectors."""

    _: KW_ONLY
    dim: int = 1
    eps: float = 1e-8

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        """See `F.cosine_similarity`."""
        return F.cosine_similarity(x1, x2, dim=self.dim, eps=self.eps)


@layer
class PairwiseDistance(Layer):
    """The p-norm of the difference of vectors."""

    _: KW_ONLY
    p: float = 2.0
    eps: float = 1e-6
    keepdim: bool = False

    def forward(self, x1: Tensor, x2: Tensor) -> Tensor:
        """See `F.pairwise_distance`."""
        return F.pairwise_distance(x1, x2, p=self.p, eps=self.eps, keepdim=self.keepdim)


@layer
class MSELoss(Layer, Loss):
    """The squared error."""

    _: KW_ONLY
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.mse_loss`."""
        return F.mse_loss(input, target, reduction=self.reduction)


@layer
class L1Loss(Layer, Loss):
    """The absolute error."""

    _: KW_ONLY
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.l1_loss`."""
        return F.l1_loss(input, target, reduction=self.reduction)


@layer
class SmoothL1Loss(Layer, Loss):
    """The absolute error, rounded into a parabola within `beta` of zero."""

    _: KW_ONLY
    reduction: Reduction = "mean"
    beta: float = 1.0

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.smooth_l1_loss`."""
        return F.smooth_l1_loss(input, target, reduction=self.reduction, beta=self.beta)


@layer
class HuberLoss(Layer, Loss):
    """Half the squared error up to an error of `delta`, and a straight line beyond."""

    reduction: Reduction = "mean"
    delta: float = 1.0

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.huber_loss`."""
        return F.huber_loss(input, target, reduction=self.reduction, delta=self.delta)


@layer
class CrossEntropyLoss(_Weighted):
    """The cross entropy of logits with labels, or with probabilities."""

    _: KW_ONLY
    weight: Tensor | None = None
    ignore_index: int = -100
    reduction: Reduction = "mean"
    label_smoothing: float = 0.0

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.cross_entropy`."""
        return F.cross_entropy(
            input,
            target,
            weight=self.weight,
            ignore_index=self.ignore_index,
            reduction=self.reduction,
            label_smoothing=self.label_smoothing,
        )


@layer
class NLLLoss(_Weighted):
    """Minus the log probability of each label."""

    _: KW_ONLY
    weight: Tensor | None = None
    ignore_index: int = -100
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.nll_loss`."""
        return F.nll_loss(
            input, target, weight=self.weight, ignore_index=self.ignore_index, reduction=self.reduction
        )


@layer
class BCELoss(_Weighted):
    """The binary cross entropy of probabilities."""

    _: KW_ONLY
    weight: Tensor | None = None
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.binary_cross_entropy`."""
        return F.binary_cross_entropy(input, target, weight=self.weight, reduction=self.reduction)


@layer
class BCEWithLogitsLoss(_Weighted):
    """The binary cross entropy of logits."""

    _: KW_ONLY
    weight: Tensor | None = None
    reduction: Reduction = "mean"
    pos_weight: Tensor | None = None

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.binary_cross_entropy_with_logits`."""
        return F.binary_cross_entropy_with_logits(
            input, target, weight=self.weight, reduction=self.reduction, pos_weight=self.pos_weight
        )


@layer
class KLDivLoss(Layer, Loss):
    """The divergence of log probabilities from a target distribution."""

    _: KW_ONLY
    reduction: BatchReduction = "mean"
    log_target: bool = False

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.kl_div`."""
        return F.kl_div(input, target, reduction=self.reduction, log_target=self.log_target)


@layer
class PoissonNLLLoss(Layer, Loss):
    """The negative log likelihood of counts."""

    _: KW_ONLY
    log_input: bool = True
    full: bool = False
    eps: float = 1e-8
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.poisson_nll_loss`."""
        return F.poisson_nll_loss(
            input, target, log_input=self.log_input, full=self.full, eps=self.eps, reduction=self.reduction
        )


@layer
class GaussianNLLLoss(Layer, Loss):
    """The negative log likelihood of a normal with a predicted mean and variance."""

    _: KW_ONLY
    full: bool = False
    eps: float = 1e-6
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor, var: Tensor | float) -> Tensor:
        """See `F.gaussian_nll_loss`."""
        return F.gaussian_nll_loss(input, target, var, full=self.full, eps=self.eps, reduction=self.reduction)


@layer
class CTCLoss(Layer, Loss):
    """Minus the log probability of a label sequence, over all its alignments."""

    _: KW_ONLY
    blank: int = 0
    reduction: Reduction = "mean"
    zero_infinity: bool = False

    def forward(
        self, log_probs: Tensor, targets: Tensor, input_lengths: Lengths, target_lengths: Lengths
    ) -> Tensor:
        """See `F.ctc_loss`."""
        return F.ctc_loss(
            log_probs,
            targets,
            input_lengths,
            target_lengths,
            blank=self.blank,
            reduction=self.reduction,
            zero_infinity=self.zero_infinity,
        )


@layer
class SoftMarginLoss(Layer, Loss):
    """The logistic loss, for targets of 1 and -1."""

    _: KW_ONLY
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.soft_margin_loss`."""
        return F.soft_margin_loss(input, target, reduction=self.reduction)


@layer
class MultiLabelSoftMarginLoss(_Weighted):
    """The binary cross entropy of logits, averaged over the classes."""

    _: KW_ONLY
    weight: Tensor | None = None
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.multilabel_soft_margin_loss`."""
        return F.multilabel_soft_margin_loss(input, target, weight=self.weight, reduction=self.reduction)


@layer
class MarginRankingLoss(Layer, Loss):
    """The hinge loss on which of two scores is higher. Its margin is 1 by default; PyTorch's is 0."""

    _: KW_ONLY
    margin: float = 1.0
    reduction: Reduction = "mean"

    def forward(self, input1: Tensor, input2: Tensor, target: Tensor) -> Tensor:
        """See `F.margin_ranking_loss`."""
        return F.margin_ranking_loss(input1, input2, target, margin=self.margin, reduction=self.reduction)


@layer
class HingeEmbeddingLoss(Layer, Loss):
    """Draws distances with target 1 to zero, and pushes those with -1 past a margin."""

    _: KW_ONLY
    margin: float = 1.0
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.hinge_embedding_loss`."""
        return F.hinge_embedding_loss(input, target, margin=self.margin, reduction=self.reduction)


@layer
class CosineEmbeddingLoss(Layer, Loss):
    """Aligns pairs of vectors with target 1, and turns those with -1 apart."""

    _: KW_ONLY
    margin: float = 0
    reduction: Reduction = "mean"

    def forward(self, input1: Tensor, input2: Tensor, target: Tensor) -> Tensor:
        """See `F.cosine_embedding_loss`."""
        return F.cosine_embedding_loss(input1, input2, target, margin=self.margin, reduction=self.reduction)


@layer
class MultiMarginLoss(_Weighted):
    """The hinge loss over several classes."""

    _: KW_ONLY
    p: int = 1
    margin: float = 1.0
    weight: Tensor | None = None
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.multi_margin_loss`."""
        return F.multi_margin_loss(
            input, target, p=self.p, margin=self.margin, weight=self.weight, reduction=self.reduction
        )


@layer
class MultiLabelMarginLoss(Layer, Loss):
    """The hinge loss for several labels a sample."""

    _: KW_ONLY
    reduction: Reduction = "mean"

    def forward(self, input: Tensor, target: Tensor) -> Tensor:
        """See `F.multilabel_margin_loss`."""
        return F.multilabel_margin_loss(input, target, reduction=self.reduction)


@layer
class TripletMarginLoss(Layer, Loss):
    """Keeps an anchor nearer to a positive than to a negative, by a margin."""

    _: KW_ONLY
    margin: float = 1.0
    p: float = 2.0
    eps: float = 1e-6
    swap: bool = False
    reduction: Reduction = "mean"

    def forward(self, anchor: Tensor, positive: Tensor, negative: Tensor) -> Tensor:
        """See `F.triplet_margin_loss`."""
        return F.triplet_margin_loss(
            anchor,
            positive,
            negative,
            margin=self.margin,
            p=self.p,
            eps=self.eps,
            swap=self.swap,
            reduction=self.reduction,
        )
