"""Losses. Each is a mean, or a sum once its `sizeAverage` is False. Classes count from 1."""

import math
from collections.abc import Sequence
from typing import Any, Self

from ....core import dtypes, ops
from ....core.nn import activations, losses, margins
from ....core.tensor import count_of, dtype_of, rank_of, shape_of
from ....core.torch7 import nn as torch7
from ....core.torch7 import passes as torch7_passes
from .._base import Tensor, check_rank, is_number, paired, tensor_class, unexpected, whole
from .._storage import Storage, construct
from ._activations import LogSoftMax, Sigmoid
from ._arguments import checked, require
from ._buffers import (
    add_to,
    as_list,
    as_tensor,
    mapped,
    new_tensor,
    one_each,
    shared,
    sized,
    spare,
    stored,
    taken,
    zeroed,
)
from ._layer import gradient_of, operand, tensors_in
from ._linear import from_one
from ._module import Criterion, Module
from ._reporting import reported


def _like(x: Tensor, target: Any) -> Tensor:
    """A target in `x`'s type and shape. A number stands for every element."""
    if not isinstance(target, Tensor) and is_number(target):
        return ops.full_like(ops.detach(x), target)
    return ops.cast(paired(x, operand(target)), x._array.dtype)


class _Loss(Criterion):
    """A criterion that states its loss with core ops in `_compute`, for the core to differentiate."""

    sizeAverage = True
    weights: Any = None
    _takes_pair = False

    def __init__(self, sizeAverage: bool = True) -> None:
        super().__init__()
        self.sizeAverage = sizeAverage
        if self._takes_pair:
            self.gradInput = [new_tensor(1), new_tensor(1)]

    def _compute(self, *arguments: Any, **keywords: Any) -> Tensor:
        raise NotImplementedError

    def _reduction(self) -> str:
        return "mean" if self.sizeAverage else "sum"

    def _class_weights(self, x: Tensor) -> Any:
        return None if self.weights is None else ops.cast(self.weights, dtype_of(x))

    def _read_input(self, input: Any) -> Any:
        return as_list(input, 2) if self._takes_pair else as_tensor(input)

    def _forward(self, input: Any, target: Any) -> Any:
        """The new `output`."""
        if self._takes_pair:
            tensors_in(input := self._read_input(input))
        else:
            operand(input)
        return ops.item(self._compute(input, target))

    def _backward(self, input: Any, target: Any) -> Any:
        """The new `gradInput`."""
        gradient = gradient_of(lambda x: self._compute(x, target), self._read_input(input))
        return mapped(stored, gradient, self.gradInput)

    @reported
    def updateOutput(self, input: Any, target: Any) -> Any:
        """Compute the loss, keep it in `output`, and return it."""
        self.output = self._forward(input, target)
        return self.output

    @reported
    def updateGradInput(self, input: Any, target: Any) -> Any:
        """Compute `gradInput`, the gradient of the loss with respect to the input, and return it."""
        self.gradInput = self._backward(input, target)
        return self.gradInput


class _Weighted(_Loss):
    def __init__(self, weights: Tensor | None = None, sizeAverage: bool = True) -> None:
        super().__init__(sizeAverage)
        if weights is not None:
            check_rank(weights, 1)
            self.weights = weights

    def _weighted(self, terms: Tensor) -> Tensor:
        """The reduction of terms whose last dimension has a weight for each place."""
        if self.weights is not None:
            terms = ops.mul(terms, torch7.fitted(self._class_weights(terms), terms))
        return losses.reduced(terms, self._reduction())


class MSECriterion(_Loss):
    """The squared error."""

    def _wanted(self, x: Tensor, target: Any) -> Tensor:
        return _like(x, target)

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        return losses.mse_loss(x, self._wanted(x, target), self._reduction())

    def _backward(self, input: Any, target: Any) -> Any:
        x = operand(input)
        target = self._wanted(x, target)
        errors = ops.sub(x, target, spare(self.gradInput, shape_of(x), x, target))
        return taken(ops.mul(errors, 2 / count_of(x) if self.sizeAverage else 2.0, errors), self.gradInput)


class WeightedMSECriterion(MSECriterion):
    """The squared error from the target times a weight for each element of a sample."""

    def __init__(self, w: Tensor) -> None:
        super().__init__()
        self.weight = w.clone()

    def _wanted(self, x: Tensor, target: Any) -> Tensor:
        return ops.mul(_like(x, target), torch7.fitted(self.weight, x))


class SpatialAutoCropMSECriterion(MSECriterion):
    """The squared error from the middle of a target image, which may be larger than the input."""

    def _wanted(self, x: Tensor, target: Any) -> Tensor:
        check_rank(x, 3, 4)
        own, given = shape_of(x), shape_of(operand(target))
        fits = own[:-2] == given[:-2] and own[-2] <= given[-2] and own[-1] <= given[-1]
        require(fits, "a target of size {given} does not cover an input of {shape}", given=given, shape=own)
        return _like(x, torch7.centre(operand(target), own))


class ClassSimplexCriterion(MSECriterion):
    """The squared error from the target class's corner of a regular simplex, which is a row of `simplex`."""

    def __init__(self, nClasses: int) -> None:
        require(nClasses > 1, "there must be at least 2 classes")
        super().__init__()
        self.nClasses, self._target = nClasses, new_tensor(nClasses)  # Torch7 needs that in a saved criterion
        self.simplex = torch7.simplex(tensor_class(), nClasses, dtype_of(self._target))

    def _wanted(self, x: Tensor, target: Any) -> Tensor:
        return _like(x, ops.index_select(self.simplex, 0, ops.flatten(from_one(target))))

    @reported
    def getPredictions(self, input: Tensor) -> Tensor:
        """For a sample or each of a batch, a row of its dot products with the corners."""
        return ops.mm(ops.reshape(operand(input), (-1, shape_of(input)[-1])), ops.t(self.simplex))

    def getTopPrediction(self, input: Tensor) -> Tensor:
        """Each sample's nearest class."""
        return self.getPredictions(input).max(2)[1].view(-1)


class L1Cost(_Loss):
    """The sum of the input's magnitudes. The target is not used, and may be None."""

    def __init__(self) -> None:
        super().__init__(sizeAverage=False)

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        return losses.reduced(ops.abs(x), self._reduction())


class AbsCriterion(_Loss):
    """The absolute error."""

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        return losses.reduced(torch7.absolute(ops.sub(x, _like(x, target))), self._reduction())


class SmoothL1Criterion(_Loss):
    """The absolute error, rounded into a parabola within 1 of zero."""

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        return losses.smooth_l1_loss(x, _like(x, target), self._reduction())


class DistKLDivCriterion(_Loss):
    """The Kullback-Leibler divergence of log probabilities from target probabilities."""

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        return losses.reduced(torch7.divergence(x, _like(x, target)), self._reduction())


class BCECriterion(_Weighted):
    """The binary cross entropy of probabilities."""

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        is_outside = ops.item(ops.amin(x)) < 0 or ops.item(ops.amax(x)) > 1
        require(not is_outside, "the input must hold probabilities, from 0 to 1")
        return self._weighted(torch7.binary_cross_entropy(x, _like(x, target)))


class MultiLabelSoftMarginCriterion(_Weighted):
    """The binary cross entropy of the sigmoid of scores."""

    def __init__(self, weights: Tensor | None = None, sizeAverage: bool = True) -> None:
        super().__init__(weights, sizeAverage)
        self.sigmoid = Sigmoid()  # Torch7 needs it in a saved criterion

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        return self._weighted(losses.binary_cross_entropy_with_logits(x, _like(x, target), reduction="none"))


class SoftMarginCriterion(_Loss):
    """`log(1 + exp(-target * x))`, for targets of 1 and -1."""

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        return losses.soft_margin_loss(x, _like(x, target), self._reduction())


class _Likelihood(_Weighted):
    ignoreIndex = -100
    _ranks: tuple[int, ...] = (1, 2)

    def __init__(self, weights: Tensor | None = None, sizeAverage: bool = True) -> None:
        super().__init__(weights, sizeAverage)
        # Torch7 needs these in a saved criterion.
        self.output_tensor, self.total_weight_tensor = new_tensor(1), new_tensor(1).fill(1)
        self.target = new_tensor(1).long()

    def _read(self, input: Any, target: Any) -> tuple[Tensor, Any, Any, int, bool]:
        x = operand(input)
        if rank_of(x) not in self._ranks:
            check_rank(x, *self._ranks)
        if not isinstance(target, Tensor) and is_number(target):
            target = ops.full(tensor_class(), (1,), whole(target), dtypes.float64)
        return x, operand(target), self.weights, self.ignoreIndex, self.sizeAverage

    def _forward(self, input: Any, target: Any) -> Any:
        return torch7_passes.class_loss(*self._read(input, target))

    def _backward(self, input: Any, target: Any) -> Any:
        operands = self._read(input, target)
        torch7_passes.class_loss(
            *operands, gradient := ops.fill(sized(operands[0], self.gradInput, operands[1]), 0)
        )
        return gradient


class ClassNLLCriterion(_Likelihood):
    """Minus the log probability of the target class. A sample whose class is `ignoreIndex` is left out."""

    def __init__(
        self, weights: Tensor | None = None, sizeAverage: bool = True, ignoreIndex: int = -100
    ) -> None:
        super().__init__(weights, sizeAverage)
        self.ignoreIndex = ignoreIndex


class SpatialClassNLLCriterion(_Likelihood):
    """ClassNLLCriterion for every pixel of a batch of images."""

    _ranks = (4,)


class CrossEntropyCriterion(Criterion):
    """LogSoftMax followed by ClassNLLCriterion."""

    sizeAverage: bool | None = None
    oldSizeAverage: bool | None = None

    def __init__(self, weights: Tensor | None = None, sizeAverage: bool = True) -> None:
        super().__init__()
        self.lsm, self.nll = LogSoftMax(), ClassNLLCriterion(weights, sizeAverage)
        self.sizeAverage = self.oldSizeAverage = sizeAverage

    def _squeezed(self, input: Any, target: Any) -> tuple[Tensor, Any]:
        if self.sizeAverage != self.oldSizeAverage:  # programs set either this one or `nll.sizeAverage`
            self.nll.sizeAverage = self.oldSizeAverage = bool(self.sizeAverage)
        x = as_tensor(input)
        return ops.atleast_1d(ops.squeeze(x)) if 1 in shape_of(x) else x, target

    @reported
    def updateOutput(self, input: Any, target: Any) -> Any:
        """Compute the loss, keep it in `output`, and return it."""
        scores, labels = self._squeezed(input, target)
        self.nll.updateOutput(self.lsm.updateOutput(scores), labels)
        self.output = self.nll.output
        return self.output

    @reported
    def updateGradInput(self, input: Any, target: Any) -> Any:
        """After `forward`, compute `gradInput` and return it."""
        scores, labels = self._squeezed(input, target)
        gradient = self.lsm.updateGradInput(scores, self.nll.updateGradInput(self.lsm.output, labels))
        self.gradInput = shared(paired(input, gradient), self.gradInput)
        return self.gradInput


class _WithMargin(_Loss):
    margin: float = 1

    def __init__(self, margin: float = 1) -> None:
        super().__init__()
        self.margin = margin


class MarginCriterion(_WithMargin):
    """The hinge loss `max(0, margin - target * x)`, for targets of 1 and -1."""

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        return losses.reduced(torch7.hinge(x, _like(x, target), self.margin), self._reduction())


class HingeEmbeddingCriterion(_WithMargin):
    """A distance itself where the target is 1, and its shortfall from the margin where it is -1."""

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        return margins.hinge_embedding_loss(x, _like(x, target), self.margin, self._reduction())


class MarginRankingCriterion(_WithMargin):
    """How far the first of two scores falls short of beating the second; the reverse for a target of -1."""

    _takes_pair = True

    def _compute(self, pair: Sequence[Tensor], target: Any) -> Tensor:
        first, second = pair[0], paired(pair[0], pair[1])
        return margins.margin_ranking_loss(
            first, second, _like(first, target), self.margin, self._reduction()
        )


class L1HingeEmbeddingCriterion(_WithMargin):
    """The L1 distance of two inputs if the target is 1, and its shortfall from the margin if it is -1."""

    _takes_pair = True

    def _compute(self, pair: Sequence[Tensor], target: Any) -> Tensor:
        if not is_number(target):
            raise unexpected(target, "1 or -1 as the target")
        return torch7.l1_hinge(pair[0], paired(*pair), target == -1, self.margin)


class DistanceRatioCriterion(_Loss):
    """`log(1 + exp(near - far))`, of the distances of similar and of dissimilar pairs. It has no target."""

    _takes_pair = True

    def _compute(self, pair: Sequence[Tensor], target: Any) -> Tensor:
        total = ops.sum(activations.softplus(ops.sub(pair[0], paired(*pair)), threshold=math.inf))
        return ops.div(total, shape_of(pair[0])[0]) if self.sizeAverage else total


class CosineEmbeddingCriterion(_WithMargin):
    """`1 - cosine` of two inputs where the target is 1, and the excess over the margin where it is -1."""

    _takes_pair = True

    def __init__(self, margin: float = 0) -> None:
        super().__init__(margin)

    def _compute(self, pair: Sequence[Tensor], target: Any) -> Tensor:
        check_rank(pair[0], 1, 2)
        first = ops.reshape(pair[0], (-1, shape_of(pair[0])[-1]))
        signs = _like(ops.select(first, 1, 0), target)
        return margins.cosine_embedding_loss(
            first, paired(first, pair[1]), signs, self.margin, self._reduction()
        )


class MultiMarginCriterion(_Weighted):
    """How far the target's score falls short of beating each other one by the margin, to the power `p`."""

    p = 1
    margin: float = 1

    def __init__(self, p: int = 1, weights: Tensor | None = None, margin: float = 1) -> None:
        require(p in (1, 2), "p must be 1 or 2, not {p}", p=p)
        super().__init__(weights)
        self.p, self.margin = p, margin

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        labels = ops.atleast_1d(from_one(target))
        return margins.multi_margin_loss(
            x, labels, self.p, self.margin, self._class_weights(x), self._reduction()
        )


class MultiLabelMarginCriterion(_Loss):
    """MultiMarginCriterion for several classes a sample. Each row of the target lists them, up to a 0."""

    def __init__(self) -> None:
        super().__init__()
        self.isTarget = new_tensor()

    def _compute(self, x: Tensor, target: Any) -> Tensor:
        return margins.multilabel_margin_loss(x, from_one(target), self._reduction())


class _Combining(Criterion):
    weights: Any

    def __init__(self) -> None:
        super().__init__()
        self.criterions: list[Any] = []

    def _terms(self, input: Any, target: Any) -> list[tuple[Any, Any]]:
        """Each criterion's input and target."""
        raise NotImplementedError

    def _places(self, gradInput: Any) -> list[Any]:
        """Where each criterion's gradient goes."""
        raise NotImplementedError

    @reported
    def updateOutput(self, input: Any, target: Any) -> Any:
        """The weighted sum of the losses."""
        total = 0
        for criterion, weight, term in zip(self.criterions, self.weights, self._terms(input, target)):
            loss = criterion.updateOutput(*term)
            total += weight * (loss[0] if isinstance(loss, tuple) else loss)
        self.output = total
        return self.output

    @reported
    def updateGradInput(self, input: Any, target: Any) -> Any:
        """The weighted sum of the gradients."""
        total, terms = zeroed(input, self.gradInput), self._terms(input, target)
        for criterion, weight, term, place in zip(self.criterions, self.weights, terms, self._places(total)):
            add_to(place, criterion.updateGradInput(*term), weight)
        self.gradInput = total
        return self.gradInput


class MultiCriterion(_Combining):
    """A weighted sum of criterions of the same input and target."""

    def __init__(self) -> None:
        super().__init__()
        self.weights = construct(dtypes.float64, ())

    @checked
    def add(self, criterion: Criterion, weight: float = 1) -> Self:
        """Append a criterion."""
        weights: Storage = self.weights
        self.criterions, self.weights = [*self.criterions, criterion], weights.new([*weights, weight])
        return self

    def _terms(self, input: Any, target: Any) -> list[tuple[Any, Any]]:
        return [(input, target)] * len(self.criterions)

    def _places(self, gradInput: Any) -> list[Any]:
        return [gradInput] * len(self.criterions)


class ParallelCriterion(_Combining):
    """A weighted sum of criterions. Each has its own item of the input and, unless repeated, the target."""

    repeatTarget = False

    def __init__(self, repeatTarget: bool = False) -> None:
        super().__init__()
        self.weights, self.gradInput, self.repeatTarget = [], [], repeatTarget

    @checked
    def add(self, criterion: Criterion, weight: float = 1) -> Self:
        """Append a criterion."""
        self.criterions, self.weights = [*self.criterions, criterion], [*self.weights, weight]
        return self

    def _terms(self, input: Any, target: Any) -> list[tuple[Any, Any]]:
        count = len(self.criterions)
        return list(
            zip(one_each(input, count), [target] * count if self.repeatTarget else one_each(target, count))
        )

    def _places(self, gradInput: Any) -> list[Any]:
        return one_each(gradInput, len(self.criterions))


class ModuleCriterion(Criterion):
    """A criterion whose input and target first go through modules, which do not learn."""

    inputModule: Any = None
    targetModule: Any = None
    castTarget = True

    def __init__(
        self,
        criterion: Criterion,
        inputModule: Module | None = None,
        targetModule: Module | None = None,
        castTarget: bool = True,
    ) -> None:
        super().__init__()
        self.criterion, self.inputModule, self.targetModule = criterion, inputModule, targetModule
        self.castTarget = castTarget

    def updateOutput(self, input: Any, target: Any) -> Any:
        """The criterion's loss."""
        pairs = (self.inputModule, input), (self.targetModule, target)
        loss = self.criterion.forward(*[x if module is None else module.forward(x) for module, x in pairs])
        self.output = loss[0] if isinstance(loss, tuple) else loss
        return self.output

    def updateGradInput(self, input: Any, target: Any) -> Any:
        """After `forward`, the gradient with respect to the input."""
        pairs = (first := self.inputModule, input), (self.targetModule, target)
        gradient = self.criterion.backward(*[x if module is None else module.output for module, x in pairs])
        self.gradInput = gradient if first is None else first.backward(input, gradient)
        return self.gradInput

    def type(self, type: str | None = None, tensorCache: Any = None) -> Any:
        """Cast every tensor, but the target's module only with `castTarget`."""
        kept = self.targetModule
        self.targetModule = kept if self.castTarget else None
        try:
            return super().type(type, tensorCache)
        finally:
            self.targetModule = kept


class CriterionTable(Module):
    """A criterion as a module, from a list of an input and a target to a number."""

    def __init__(self, criterion: Criterion) -> None:
        super().__init__()
        self.criterion, self.gradInput = criterion, [criterion.gradInput]

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The loss."""
        loss = self.criterion.updateOutput(*as_list(input, 2))
        self.output = loss[0] if isinstance(loss, tuple) else loss
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any = None) -> Any:
        """A list of just the criterion's gradient. `gradOutput` is not used."""
        self.gradInput = [self.criterion.updateGradInput(*as_list(input, 2))]
        return self.gradInput
