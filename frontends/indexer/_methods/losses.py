"""Losses of a prediction against its target."""

from typing import Self

from ....core import dtypes, ops
from ....core.errors import ShapeError
from ....core.nn import losses, margins
from ....core.tensor import T, shape_of
from .._dialect import TensorBase, checked, given
from .._kinds import reduction_name
from .._results import twin
from .families import with_tensor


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

    @checked
    def MustMseLoss(self, target: Self, reduction: int, del_: bool = False) -> Self:
        """The squared error."""
        return losses.mse_loss(self, target, reduction_name(reduction))

    MseLoss = twin(MustMseLoss)

    @checked
    def MustL1Loss(self, target: Self, reduction: int, del_: bool = False) -> Self:
        """The absolute error."""
        return losses.l1_loss(self, target, reduction_name(reduction))

    L1Loss = twin(MustL1Loss)

    @checked
    def MustHuberLoss(self, target: Self, reduction: int, delta: float, del_: bool = False) -> Self:
        """Half the squared error up to `delta`, and a straight line beyond."""
        return losses.huber_loss(self, target, reduction_name(reduction), delta)

    HuberLoss = twin(MustHuberLoss)

    @checked
    def MustSmoothL1Loss(self, target: Self, reduction: int, beta: float, del_: bool = False) -> Self:
        """The absolute error, rounded into a parabola within `beta` of zero."""
        return losses.smooth_l1_loss(self, target, reduction_name(reduction), beta)

    SmoothL1Loss = twin(MustSmoothL1Loss)

    @checked
    def MustNllLoss(
        self, target: Self, weight: Self | None, reduction: int, ignoreIndex: int, del_: bool = False
    ) -> Self:
        """Minus the log probability of each label."""
        return losses.nll_loss(self, target, given(weight), ignoreIndex, reduction_name(reduction))

    NllLoss = twin(MustNllLoss)

    @checked
    def MustNllLoss2d(
        self, target: Self, weight: Self | None, reduction: int, ignoreIndex: int, del_: bool = False
    ) -> Self:
        """Minus the log probability of each label."""
        return losses.nll_loss(self, target, given(weight), ignoreIndex, reduction_name(reduction))

    NllLoss2d = twin(MustNllLoss2d)

    @checked
    def MustNllLossNd(
        self, target: Self, weight: Self | None, reduction: int, ignoreIndex: int, del_: bool = False
    ) -> Self:
        """Minus the log probability of each label."""
        return losses.nll_loss(self, target, given(weight), ignoreIndex, reduction_name(reduction))

    NllLossNd = twin(MustNllLossNd)
    MustNLLLoss, NLLLoss = with_tensor(losses.nll_loss, "The mean `NllLoss`, with no weights.")

    @checked
    def MustCrossEntropyLoss(
        self,
        target: Self,
        weight: Self | None,
        reduction: int,
        ignoreIndex: int,
        labelSmoothing: float,
        del_: bool = False,
    ) -> Self:
        """`NllLoss` of the `LogSoftmax` of these logits."""
        return losses.cross_entropy(
            self, target, given(weight), ignoreIndex, reduction_name(reduction), labelSmoothing
        )

    CrossEntropyLoss = twin(MustCrossEntropyLoss)

    @checked
    def MustBinaryCrossEntropy(
        self, target: Self, weight: Self | None, reduction: int, del_: bool = False
    ) -> Self:
        """The cross entropy of probabilities."""
        return losses.binary_cross_entropy(self, target, given(weight), reduction_name(reduction))

    BinaryCrossEntropy = twin(MustBinaryCrossEntropy)

    @checked
    def MustBinaryCrossEntropyWithLogits(
        self, target: Self, weight: Self | None, posWeight: Self | None, reduction: int, del_: bool = False
    ) -> Self:
        """The cross entropy of the `Sigmoid` of these logits."""
        return losses.binary_cross_entropy_with_logits(
            self, target, given(weight), given(posWeight), reduction_name(reduction)
        )

    BinaryCrossEntropyWithLogits = twin(MustBinaryCrossEntropyWithLogits)

    @checked
    def MustKlDiv(self, target: Self, reduction: int, logTarget: bool, del_: bool = False) -> Self:
        """The divergence of these log probabilities from a target distribution."""
        return losses.kl_div(self, target, reduction_name(reduction), logTarget)

    KlDiv = twin(MustKlDiv)

    @checked
    def MustSoftMarginLoss(self, target: Self, reduction: int, del_: bool = False) -> Self:
        """`log(1 + exp(-target * self))`, for targets of 1 and -1."""
        return losses.soft_margin_loss(self, target, reduction_name(reduction))

    SoftMarginLoss = twin(MustSoftMarginLoss)

    @checked
    def MustHingeEmbeddingLoss(self, target: Self, margin: float, reduction: int, del_: bool = False) -> Self:
        """A distance where the target is 1, and its shortfall from `margin` where it is -1."""
        return margins.hinge_embedding_loss(self, target, margin, reduction_name(reduction))

    HingeEmbeddingLoss = twin(MustHingeEmbeddingLoss)

    @checked
    def MustMultilabelMarginLoss(self, target: Self, reduction: int, del_: bool = False) -> Self:
        """The hinge loss for several labels a row, listed up to a -1."""
        return margins.multilabel_margin_loss(self, target, reduction_name(reduction))

    MultilabelMarginLoss = twin(MustMultilabelMarginLoss)
