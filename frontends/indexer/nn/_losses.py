"""Losses with options, and evaluation."""

from collections.abc import Sequence
from dataclasses import dataclass

from ....core import ops
from ....core.autograd import graph
from ....core.errors import ShapeError
from ....core.nn import losses
from ....core.tensor import count_of, dtype_of
from .._dialect import checked
from .._iterators import Iter2
from .._kinds import Device, ReductionMean, reduction_name, require_cpu, unsupported
from .._methods.losses import hits
from .._modules import ModuleT
from .._tensor import Tensor
from ._options import Option, applied
from ._store import VarStore

__all__ = [
    "BCELoss", "BatchAccuracyForLogits", "CrossEntropyLoss", "LossFnOption", "MSELoss",
    "WithLossFnIgnoreIndex", "WithLossFnPosWeight", "WithLossFnReduction", "WithLossFnWeights",
]  # fmt: skip


@dataclass
class _LossSettings:
    class_weights: Sequence[float] = ()
    reduction: int = ReductionMean
    ignore_index: int | None = None
    positive_weight: float | None = None

    def weights_for(self, logits: Tensor) -> Tensor | None:
        return ops.from_data(Tensor, self.class_weights, dtype_of(logits)) if self.class_weights else None


class LossFnOption(Option):
    """An option of `CrossEntropyLoss` or `BCELoss`."""


@checked
def WithLossFnWeights(v: Sequence[float]) -> LossFnOption:
    """A weight for each class."""
    return LossFnOption("class_weights", v)


@checked
def WithLossFnReduction(v: int) -> LossFnOption:
    """0 (none), 1 (the mean, by default) or 2 (the sum)."""
    return LossFnOption("reduction", v)


@checked
def WithLossFnIgnoreIndex(v: int) -> LossFnOption:
    """The label that `CrossEntropyLoss` leaves out; by default -100."""
    return LossFnOption("ignore_index", v)


@checked
def WithLossFnPosWeight(v: float) -> LossFnOption:
    """How much more `BCELoss` counts the positive class. A negative weight means none."""
    return LossFnOption("positive_weight", v if v >= 0 else None)


@checked
def CrossEntropyLoss(logits: Tensor, target: Tensor, *opts: LossFnOption) -> Tensor:
    """The cross entropy of logits against labels; by default its mean."""
    settings = applied(_LossSettings(), opts)
    unsupported(WithLossFnPosWeight=settings.positive_weight is not None)
    ignored = -100 if settings.ignore_index is None else settings.ignore_index
    return losses.cross_entropy(
        logits, target, settings.weights_for(logits), ignored, reduction_name(settings.reduction)
    )


@checked
def BCELoss(logits: Tensor, target: Tensor, *opts: LossFnOption) -> Tensor:
    """The binary cross entropy of logits, which are squeezed first; by default its mean."""
    settings = applied(_LossSettings(), opts)
    unsupported(WithLossFnIgnoreIndex=settings.ignore_index is not None)
    scale = settings.positive_weight
    positive = None if scale is None else ops.full(Tensor, (), scale, dtype_of(logits))
    return losses.binary_cross_entropy_with_logits(
        ops.squeeze(logits),
        target,
        settings.weights_for(logits),
        positive,
        reduction_name(settings.reduction),
    )


@checked
def MSELoss(logits: Tensor, labels: Tensor, reduction: int = ReductionMean) -> Tensor:
    """The squared error; by default its mean."""
    return losses.mse_loss(logits, labels, reduction_name(reduction))


@checked
def BatchAccuracyForLogits(
    vs: VarStore, m: ModuleT, xs: Tensor, ys: Tensor, d: Device, batchSize: int
) -> float:
    """The share of all rows that a model labels rightly, evaluated in batches and without gradients."""
    require_cpu(d)
    batches = Iter2(xs, ys, batchSize).ReturnSmallLastBatch()
    if not count_of(ys):
        raise ShapeError("there are no rows to evaluate")
    with graph.grad_mode(False):
        right = sum(ops.item(ops.sum(hits(data.ApplyT(m, False), labels))) for data, labels in batches)
    return right / count_of(ys)
