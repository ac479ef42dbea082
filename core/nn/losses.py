"""Losses for regression and classification. The prediction comes first, and the target second.

`reduction` is "none", "mean" or "sum". The losses with a margin are in `margins`, and CTC in `ctc`.
"""

import math
from collections.abc import Callable

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import is_grad_enabled, record
from ..checks import (
    check_indices,
    floating_dtype,
    require_choice,
    require_dtype,
    require_probability,
    require_shape,
)
from ..errors import ArgumentError, BoundsError, ShapeError
from ..kernels import softmax
from ..kernels.pointwise import as_contiguous
from ..ops.precision import rounds_once, rounds_once_whatever
from ..storage import allocate
from ..tensor import T, Tensor, array_of, count_of, dtype_of, rank_of, result_like, shape_of
from .activations import log_sigmoid, softplus

REDUCTIONS = ("none", "mean", "sum")


def reduced(losses: T, reduction: str) -> T:
    """Elementwise losses as they are, or their mean or sum."""
    require_choice(reduction, "reduction", REDUCTIONS)
    return losses if reduction == "none" else ops.mean(losses) if reduction == "mean" else ops.sum(losses)


def _weighted(losses: T, weight: T | None) -> T:
    if weight is None:
        return losses
    return ops.cast(ops.mul(losses, ops.expand(weight, shape_of(losses))), dtype_of(losses))


def _errors(x: T, target: T) -> T:
    errors = ops.sub(x, target)
    floating_dtype(errors)
    return errors


@rounds_once
def mse_loss(x: T, target: T, reduction: str = "mean") -> T:
    """The squared error."""
    return reduced(ops.square(_errors(x, target)), reduction)


@rounds_once
def l1_loss(x: T, target: T, reduction: str = "mean") -> T:
    """The absolute error."""
    return reduced(ops.abs(ops.sub(x, target)), reduction)


def _huber(errors: T, delta: float) -> T:
    slopes = ops.clamp(errors, -delta, delta)  # a large error is never squared, so it cannot overflow
    return ops.mul(slopes, ops.add_scaled(errors, slopes, -0.5))


@rounds_once
def huber_loss(x: T, target: T, reduction: str = "mean", delta: float = 1) -> T:
    """Half the squared error up to an error of `delta`, and a straight line beyond."""
    if not delta > 0:
        raise ArgumentError("delta must be positive, not {delta}", delta=delta)
    return reduced(_huber(_errors(x, target), delta), reduction)


@rounds_once
def smooth_l1_loss(x: T, target: T, reduction: str = "mean", beta: float = 1) -> T:
    """The absolute error, rounded into a parabola within `beta` of zero."""
    if not beta >= 0:
        raise ArgumentError("beta cannot be negative, but is {beta}", beta=beta)
    if beta == 0:
        return l1_loss(x, target, reduction)
    return reduced(ops.div(_huber(_errors(x, target), beta), beta), reduction)


def _probability_gradient(gradient: Tensor, x: Tensor, target: Tensor) -> Tensor:
    return ops.mul(gradient, ops.div(ops.sub(x, target), ops.clamp(ops.mul(ops.sub(1, x), x), low=1e-12)))


def _label_gradient(gradient: Tensor, x: Tensor) -> Tensor:
    return ops.mul(gradient, ops.sub(ops.log1p(ops.neg(x)), ops.log(x)))


@rounds_once_whatever("weight", "pos_weight")
def binary_cross_entropy(x: T, target: T, weight: T | None = None, reduction: str = "mean") -> T:
    """The cross entropy of probabilities. No logarithm counts as less than -100."""
    require_dtype(target, "the target", floating_dtype(x))
    require_shape(target, "the target", shape_of(x))
    for name, values in (("input", array_of(x)), ("target", array_of(target))):
        if values.size and not (values.min() >= 0 and values.max() <= 1):
            raise ArgumentError("all elements of {name} should be between 0 and 1", name=name)
    p, label = ops.detach(x), ops.detach(target)
    if_false, if_true = (ops.clamp(each, low=-100) for each in (ops.log1p(ops.neg(p)), ops.log(p)))
    losses = ops.sub(ops.mul(if_false, ops.sub(label, 1)), ops.mul(if_true, label))
    record(
        losses, "binary_cross_entropy", (x, _probability_gradient, x, target), (target, _label_gradient, x)
    )
    return reduced(_weighted(losses, weight), reduction)


@rounds_once_whatever("weight", "pos_weight")
def binary_cross_entropy_with_logits(
    x: T,
    target: T,
    weight: T | None = None,
    pos_weight: T | None = None,
    reduction: str = "mean",
) -> T:
    """The cross entropy of `sigmoid(x)`, without overflow. `pos_weight` scales the positive term."""
    require_shape(target, "the target", array_of(x).shape)
    floating_dtype(target)
    likelihood = log_sigmoid(x)
    if pos_weight is not None:
        likelihood = _weighted(likelihood, ops.add(ops.mul(ops.sub(pos_weight, 1), target), 1))
    losses = ops.sub(ops.mul(x, ops.sub(1, target)), likelihood)
    return reduced(_weighted(losses, weight), reduction)


@rounds_once
def soft_margin_loss(x: T, target: T, reduction: str = "mean") -> T:
    """`log(1 + exp(-target * x))`, for targets of 1 and -1."""
    margins = ops.cast(ops.mul(x, ops.expand(target, array_of(x).shape)), floating_dtype(x))
    return reduced(softplus(ops.neg(margins), threshold=math.inf), reduction)


@rounds_once
def multilabel_soft_margin_loss(x: T, target: T, weight: T | None = None, reduction: str = "mean") -> T:
    """The binary cross entropy of logits, averaged over the classes in the last dimension."""
    losses = ops.sub(ops.mul(x, ops.sub(1, target)), log_sigmoid(x))
    return reduced(ops.mean(losses if weight is None else ops.mul(losses, weight), -1), reduction)


@rounds_once
def kl_div(x: T, target: T, reduction: str = "mean", log_target: bool = False) -> T:
    """The divergence of log probabilities `x` from a target distribution. "batchmean" also reduces."""
    require_choice(reduction, "reduction", (*REDUCTIONS, "batchmean"))
    floating_dtype(x)
    floating_dtype(target)
    if log_target:
        losses = ops.mul(ops.neg(ops.sub(x, target)), ops.exp(target))
    else:
        logarithm = ops.log(ops.masked_fill(target, ops.eq(target, 0), 1))
        losses = ops.add(ops.mul(ops.neg(x), target), ops.mul(target, logarithm))
    if reduction == "batchmean":
        return ops.div(ops.sum(losses), shape_of(x)[0] if rank_of(x) else 1)
    return reduced(losses, reduction)


@rounds_once
def poisson_nll_loss(
    x: T,
    target: T,
    log_input: bool = True,
    full: bool = False,
    eps: float = 1e-8,
    reduction: str = "mean",
) -> T:
    """The negative log likelihood of counts. `full` adds Stirling's approximation of log(target!)."""
    rate, log_rate = (ops.exp(x), x) if log_input else (x, ops.log(ops.add(x, eps)))
    losses = ops.sub(rate, ops.mul(log_rate, target))
    if full:
        is_small = ops.le(target, 1)
        count = ops.where(is_small, 1, target)
        leading = ops.sub(ops.mul(count, ops.log(count)), count)
        stirling = ops.add_scaled(leading, ops.log(ops.mul(count, 2 * math.pi)), 0.5)
        losses = ops.add(losses, ops.masked_fill(stirling, is_small, 0))
    return reduced(losses, reduction)


@rounds_once
def gaussian_nll_loss(
    x: T, target: T, variance: T, full: bool = False, eps: float = 1e-6, reduction: str = "mean"
) -> T:
    """The negative log likelihood of a normal with mean `x`. `full` adds the constant term."""
    if array_of(variance).shape == array_of(x).shape[:-1] != shape_of(x):
        variance = ops.unsqueeze(variance, -1)
    variance = ops.expand(variance, shape_of(x))
    if (array_of(variance) < 0).any():
        raise ArgumentError("a variance cannot be negative")
    given = ops.detach(variance)  # raising it to eps does not stop its gradient
    variance = ops.add(variance, ops.sub(ops.clamp(given, low=eps), given))
    losses = ops.mul(ops.add(ops.div(ops.square(_errors(x, target)), variance), ops.log(variance)), 0.5)
    return reduced(ops.add(losses, math.log(2 * math.pi) / 2) if full else losses, reduction)


def _class_dim(x: Tensor, weight: Tensor | None) -> int:
    dtype = floating_dtype(x)
    if not rank_of(x):
        raise ShapeError("the input needs a dimension of classes, but it is 0-D")
    dim = min(1, rank_of(x) - 1)
    if weight is not None:
        require_shape(weight, "the class weights", (shape_of(x)[dim],))
        require_dtype(weight, "the class weights", dtype)
    return dim


def _weighted_by_class(x: T, dim: int, weight: T | None) -> T:
    if weight is None:
        return x
    return ops.mul(x, ops.reshape(weight, (count_of(weight), *[1] * (rank_of(x) - dim - 1))))


def _negative_scores(scores: T, labels: Tensor, dim: int) -> T:
    return ops.neg(ops.squeeze(ops.gather(scores, dim, ops.unsqueeze(labels, dim)), dim))


def _surprise_gradient(gradient: Tensor, scores: Tensor, labels: Tensor) -> Tensor:
    if is_grad_enabled():
        is_label = ops.eq(ops.unsqueeze(labels, 1), result_like(labels, np.arange(shape_of(scores)[1])))
        return ops.mul(
            ops.sub(ops.exp(scores), ops.cast(is_label, dtype_of(scores))), ops.unsqueeze(gradient, 1)
        )
    out = allocate(shape_of(scores), dtype_of(scores))
    softmax.cross_entropy_gradient(as_contiguous(array_of(gradient)), array_of(scores), array_of(labels), out)
    return result_like(scores, out)


def _surprises(x: T, labels: Tensor, dim: int) -> T:
    """Minus each label's log softmax. For a matrix it is one node, whose gradient takes one pass."""
    if rank_of(x) != 2 or not count_of(x):
        return _negative_scores(ops.log_softmax(x, dim), labels, dim)
    classes = array_of(labels).copy()  # what was checked must be what the kernel later reads
    check_indices(classes, dim, shape_of(x)[dim])
    scores = ops.log_softmax(x, dim)
    losses = result_like(x, -array_of(scores)[np.arange(len(classes)), classes])
    return record(losses, "cross entropy", (x, _surprise_gradient, scores, result_like(x, classes)))


def _labelled_loss(
    x: T,
    target: T,
    weight: T | None,
    ignore_index: int,
    reduction: str,
    smoothing: float = 0,
    loss_of: Callable[[T, Tensor, int], T] = _negative_scores,
) -> T:
    dim, shape = _class_dim(x, weight), shape_of(x)
    require_dtype(target, "the target", dtypes.int64, dtypes.uint8)
    batch = shape[:dim] + shape[dim + 1 :]
    require_shape(target, "the target", batch, batch or (1,))
    labels = ops.cast(target if batch else ops.reshape(target, ()), dtypes.int64)
    ignored = ops.eq(labels, ignore_index)
    skipped = int(np.count_nonzero(array_of(ignored)))
    if skipped:
        labels = ops.masked_fill(labels, ignored, 0)
    try:
        losses = loss_of(x, labels, dim)
    except BoundsError as error:
        raise BoundsError(
            "Target {index} is out of bounds for {size} classes", index=error.facts["index"], size=shape[dim]
        ) from None
    total_weight: T | int = count_of(labels) - skipped
    if weight is not None:
        weights = ops.masked_fill(
            ops.reshape(ops.index_select(weight, 0, ops.flatten(labels)), batch), ignored, 0
        )
        losses, total_weight = ops.mul(losses, weights), ops.sum(weights)
    if smoothing:
        uniform = ops.mean(_weighted_by_class(x, dim, weight), dim)
        losses = ops.add_scaled(ops.mul(losses, 1 - smoothing), uniform, -smoothing)
    if skipped:
        losses = ops.masked_fill(losses, ignored, 0)
    return ops.div(ops.sum(losses), total_weight) if reduction == "mean" else reduced(losses, reduction)


@rounds_once
def nll_loss(
    x: T, target: T, weight: T | None = None, ignore_index: int = -100, reduction: str = "mean"
) -> T:
    """Minus the log probability of each label. Classes lie along dimension 1, and the mean is weighted."""
    return _labelled_loss(x, target, weight, ignore_index, reduction)


@rounds_once
def cross_entropy(
    x: T,
    target: T,
    weight: T | None = None,
    ignore_index: int = -100,
    reduction: str = "mean",
    label_smoothing: float = 0,
) -> T:
    """`nll_loss` of the log softmax of `x`. A target of `x`'s shape holds probabilities instead of labels."""
    require_probability(label_smoothing, "label_smoothing")
    dim = _class_dim(x, weight)
    has_labels = array_of(target).shape != shape_of(x)
    if has_labels and not label_smoothing:
        return _labelled_loss(x, target, weight, ignore_index, reduction, loss_of=_surprises)
    scores = ops.log_softmax(x, dim)
    if has_labels:
        return _labelled_loss(scores, target, weight, ignore_index, reduction, label_smoothing)
    floating_dtype(target)
    if ignore_index >= 0:
        raise ArgumentError("ignore_index needs a target of labels, not of probabilities")
    if label_smoothing:
        target = ops.add(ops.mul(target, 1 - label_smoothing), label_smoothing / max(shape_of(x)[dim], 1))
    return reduced(ops.neg(ops.sum(_weighted_by_class(ops.mul(scores, target), dim, weight), dim)), reduction)
