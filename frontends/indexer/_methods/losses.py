"""Losses of a prediction against its target."""

from typing import Any, Self

from ....core import dtypes, ops
from ....core.errors import ShapeError
from ....core.nn import losses, margins
from ....core.tensor import T, shape_of
from ..._aten import losses as aten_losses
from .._dialect import TensorBase, checked
from .._generating import Reduction, Tensor, generated, with_tensor


# fmt: off
def _mse_loss(self: Any, target: Tensor, reduction: Reduction, del_: bool = False) -> Tensor: ...
def _huber_loss(
    self: Any, target: Tensor, reduction: Reduction, delta: float, del_: bool = False
) -> Tensor: ...
def _smooth_l1_loss(
    self: Any, target: Tensor, reduction: Reduction, beta: float, del_: bool = False
) -> Tensor: ...
def _nll_loss(
    self: Any, target: Tensor, weight: Tensor | None, reduction: Reduction, ignoreIndex: int,
    del_: bool = False,
) -> Tensor: ...
def _cross_entropy_loss(
    self: Any, target: Tensor, weight: Tensor | None, reduction: Reduction, ignoreIndex: int,
    labelSmoothing: float, del_: bool = False,
) -> Tensor: ...
def _binary_cross_entropy(
    self: Any, target: Tensor, weight: Tensor | None, reduction: Reduction, del_: bool = False
) -> Tensor: ...
def _binary_cross_entropy_with_logits(
    self: Any, target: Tensor, weight: Tensor | None, posWeight: Tensor | None, reduction: Reduction,
    del_: bool = False,
) -> Tensor: ...
def _kl_div(
    self: Any, target: Tensor, reduction: Reduction, logTarget: bool, del_: bool = False
) -> Tensor: ...
def _hinge_embedding_loss(
    self: Any, target: Tensor, margin: float, reduction: Reduction, del_: bool = False
) -> Tensor: ...
# fmt: on


def hits(logits: T, targets: T) -> T:
    """Where the largest logit is the target's."""
    guesses = ops.argmax(logits, -1)
    if shape_of(guesses) != shape_of(targets):
        raise ShapeError(
            "targets of shape {shape} do not fit logits of shape {other}",
            shape=shape_of(targets),
            other=shape_of(logits),
        )
    return ops.eq(guesses, targets)


class Losses(TensorBase):
    """A reduction is 0 (none), 1 (mean) or 2 (sum). A weight may be `NewTensor()`."""

    __slots__ = ()

    @checked
    def CrossEntropyForLogits(self, targets: Self) -> Self:
        """The mean cross entropy of these logits against labels."""
        return losses.nll_loss(ops.log_softmax(self, -1), targets)

    @checked
    def AccuracyForLogits(self, targets: Self) -> Self:
        """The share of rows whose largest logit is the label's, as a 0-d Float tensor."""
        return ops.mean(hits(self, targets), None, False, dtypes.float32)

    MustMseLoss, MseLoss = generated(losses.mse_loss, _mse_loss, "The squared error.")
    MustL1Loss, L1Loss = generated(losses.l1_loss, _mse_loss, "The absolute error.")
    MustHuberLoss, HuberLoss = generated(
        losses.huber_loss, _huber_loss, "Half the squared error up to `delta`, and a straight line beyond."
    )
    MustSmoothL1Loss, SmoothL1Loss = generated(
        losses.smooth_l1_loss,
        _smooth_l1_loss,
        "The absolute error, rounded into a parabola within `beta` of zero.",
    )
    MustNllLoss, NllLoss = generated(
        aten_losses.nll_loss, _nll_loss, "Minus the log probability of each label."
    )
    MustNllLoss2d, NllLoss2d = generated(
        aten_losses.nll_loss2d, _nll_loss, "Minus the log probability of each label."
    )
    MustNllLossNd, NllLossNd = generated(
        aten_losses.nll_loss_nd, _nll_loss, "Minus the log probability of each label."
    )
    MustNLLLoss, NLLLoss = generated(losses.nll_loss, with_tensor, "The mean `NllLoss`, with no weights.")
    MustCrossEntropyLoss, CrossEntropyLoss = generated(
        aten_losses.cross_entropy_loss, _cross_entropy_loss, "`NllLoss` of the `LogSoftmax` of these logits."
    )
    MustBinaryCrossEntropy, BinaryCrossEntropy = generated(
        losses.binary_cross_entropy, _binary_cross_entropy, "The cross entropy of probabilities."
    )
    MustBinaryCrossEntropyWithLogits, BinaryCrossEntropyWithLogits = generated(
        losses.binary_cross_entropy_with_logits,
        _binary_cross_entropy_with_logits,
        "The cross entropy of the `Sigmoid` of these logits.",
    )
    MustKlDiv, KlDiv = generated(
        losses.kl_div, _kl_div, "The divergence of these log probabilities from a target distribution."
    )
    MustSoftMarginLoss, SoftMarginLoss = generated(
        losses.soft_margin_loss, _mse_loss, "`log(1 + exp(-target * self))`, for targets of 1 and -1."
    )
    MustHingeEmbeddingLoss, HingeEmbeddingLoss = generated(
        margins.hinge_embedding_loss,
        _hinge_embedding_loss,
        "A distance where the target is 1, and its shortfall from `margin` where it is -1.",
    )
    MustMultilabelMarginLoss, MultilabelMarginLoss = generated(
        margins.multilabel_margin_loss,
        _mse_loss,
        "The hinge loss for several labels a row, listed up to a -1.",
    )
