"""Losses for regression and classification. The prediction comes first, and the target second.

`reduction` is "none", "mean" or "sum". The losses with a margin are in `margins`, and CTC in `ctc`.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import is_grad_enabled, record, tracked
from ..checks import (
    broadcast_shapes,
    floating_dtype,
    require_choice,
    require_dtype,
    require_probability,
    require_shape,
)
from ..errors import ArgumentError, BoundsError, ShapeError
from ..kernels import softmax
from ..kernels.losses import negative_scores
from ..kernels.pointwise import SMALL, as_contiguous, run_summed
from ..ops import add, div, eq, exp, log, log1p, maximum, minimum, mul, neg, sigmoid, sub, where
from ..ops.elementwise.pointwise import composed
from ..ops.precision import rounds_once, rounds_once_whatever
from ..planning import Layout, planned, result_layout
from ..storage import Shape, allocate
from ..tensor import (
    T,
    Tensor,
    array_of,
    count_of,
    dtype_of,
    layout_of,
    rank_of,
    result_like,
    shape_of,
    traces,
)

REDUCTIONS = ("none", "mean", "sum")


def reduced(losses: T, reduction: str) -> T:
    """Elementwise losses as they are, or their mean or sum."""
    if reduction == "mean":
        return ops.mean(losses)
    require_choice(reduction, "reduction", REDUCTIONS)
    return losses if reduction == "none" else ops.sum(losses)


def _of_total(gradient: Tensor, rule: Callable[..., Any], count: int, shape: Shape, *operands: Any) -> Tensor:
    return rule(ops.expand(div(gradient, count), shape), *operands)


class ElementwiseLoss:
    """A formula in elementwise ops, defined as for `composed`, and then its reduction.

    Each gradient names all the operands. A large mean or sum takes one pass, and stores no terms.
    """

    def __init__(self, name: str, formula: Callable[..., Any], *gradients: Any, **options: Any) -> None:
        self.terms = composed(name, formula, gradients, **options)
        self._widened = rounds_once(lambda reduction, *operands: reduced(self.terms(*operands), reduction))

    def __call__(self, reduction: str, x: T, *others: Any) -> T:
        array = x._array
        if array.size >= SMALL and reduction in ("mean", "sum") and not traces and array.dtype.kind in "fV":
            return self._summed(reduction == "mean", x, *others)
        if array.itemsize == 2:
            return self._widened(reduction, x, *others)
        return reduced(self.terms(x, *others), reduction)

    def _summed(self, is_mean: bool, *operands: Any) -> Any:
        terms, values = self.terms, [array_of(x) if isinstance(x, Tensor) else x for x in operands]
        arrays = [x if type(x) is np.ndarray else None for x in values]
        scalar, (dtype, *read) = terms.signature(
            *[float if x is None else (x.dtype, bool(x.ndim)) for x in arrays]
        )
        shape = broadcast_shapes(*[x.shape for x in arrays if x is not None])
        if scalar is None or 0 in shape:
            return self._widened("mean" if is_mean else "sum", *operands)
        read = [dtype if x is not None and x.dtype == dtype else each for x, each in zip(arrays, read)]
        count = math.prod(shape) if is_mean else 1
        total = run_summed(shape, count, scalar, (dtypes.working(dtype), *read), values, terms.cost)
        edges = [(operands[i], _of_total, rule, count, shape, *operands) for i, rule, _ in terms.rules]
        return record(result_like(operands[0], as_contiguous(total, dtype)), terms.name, *edges)


_squared = ElementwiseLoss(
    "mse_loss",
    lambda a, b: ops.square(sub(a, b)),
    lambda g, a, b: mul(mul(g, 2), sub(a, b)),
    lambda g, a, b: mul(mul(g, 2), sub(b, a)),
)
_absolute = ElementwiseLoss(
    "l1_loss",
    lambda a, b: ops.abs(sub(a, b)),
    lambda g, a, b: mul(g, ops.sign(sub(a, b))),
    lambda g, a, b: mul(g, ops.sign(sub(b, a))),
)


def mse_loss(x: T, target: T, reduction: str = "mean") -> T:
    """The squared error."""
    return _squared(reduction, x, target)


def l1_loss(x: T, target: T, reduction: str = "mean") -> T:
    """The absolute error."""
    if dtypes.is_floating(array_of(x).dtype) and array_of(target).dtype.kind != "c":
        return _absolute(reduction, x, target)
    return reduced(ops.abs(sub(x, target)), reduction)


def _within(x: Any, limit: Any) -> Any:
    return where(ops.gt(x, limit), limit, where(ops.lt(x, neg(limit)), neg(limit), x))


def _huber_terms(x: Any, target: Any, delta: Any, divisor: Any) -> Any:
    slopes = _within(errors := sub(x, target), delta)  # a large error is never squared, so it cannot overflow
    return div(mul(slopes, sub(errors, mul(slopes, 0.5))), divisor)


_huber = ElementwiseLoss(
    "huber_loss",
    _huber_terms,
    lambda g, a, b, c, d: mul(g, div(_within(sub(a, b), c), d)),
    lambda g, a, b, c, d: mul(g, div(_within(sub(b, a), c), d)),
    parameters=2,
)


def huber_loss(x: T, target: T, reduction: str = "mean", delta: float = 1) -> T:
    """Half the squared error up to an error of `delta`, and a straight line beyond."""
    if not delta > 0:
        raise ArgumentError("delta must be positive, not {delta}", delta=delta)
    return _huber(reduction, x, target, float(delta), 1.0)


def smooth_l1_loss(x: T, target: T, reduction: str = "mean", beta: float = 1) -> T:
    """The absolute error, rounded into a parabola within `beta` of zero."""
    if not beta >= 0:
        raise ArgumentError("beta cannot be negative, but is {beta}", beta=beta)
    return _huber(reduction, x, target, float(beta), float(beta)) if beta else l1_loss(x, target, reduction)


def _fitted(factor: T | None, x: T) -> T | float:
    """An optional factor in `x`'s dtype, which may not make the result larger than `x`."""
    if factor is None:
        return 1.0
    factor = ops.cast(factor, dtype_of(x))
    return factor if shape_of(factor) == shape_of(x) else ops.expand(factor, shape_of(x))


def _surprise(p: Any, target: Any) -> Any:
    return sub(mul(maximum(log1p(neg(p)), -100), sub(target, 1)), mul(maximum(log(p), -100), target))


_binary = ElementwiseLoss(
    "binary_cross_entropy",
    lambda a, b, c: mul(_surprise(a, b), c),
    lambda g, a, b, c: mul(mul(g, c), div(sub(a, b), maximum(mul(sub(1, a), a), 1e-12))),
    lambda g, a, b, c: mul(mul(g, c), sub(log1p(neg(a)), log(a))),
    lambda g, a, b, c: mul(g, _surprise(a, b)),
)
_improbable = composed(
    "binary_cross_entropy", lambda a, b: add(minimum(minimum(a, b), 0), minimum(sub(1, maximum(a, b)), 0))
)


@rounds_once_whatever("weight")
def binary_cross_entropy(x: T, target: T, weight: T | None = None, reduction: str = "mean") -> T:
    """The cross entropy of probabilities. No logarithm counts as less than -100."""
    require_dtype(target, "the target", floating_dtype(x))
    require_shape(target, "the target", shape_of(x))
    if array_of(ops.any(_improbable(x, target))):
        name = "target" if ((array_of(x) >= 0) & (array_of(x) <= 1)).all() else "input"
        raise ArgumentError("all elements of {name} should be between 0 and 1", name=name)
    return _binary(reduction, x, target, _fitted(weight, x))


def _softplus(x: Any) -> Any:
    return add(maximum(x, 0), log1p(exp(neg(ops.abs(x)))))


def _positive_weight(target: Any, pos_weight: Any) -> Any:
    return add(mul(sub(pos_weight, 1), target), 1)


def _surprise_of_logits(x: Any, target: Any, pos_weight: Any) -> Any:
    return add(mul(x, sub(1, target)), mul(_softplus(neg(x)), _positive_weight(target, pos_weight)))


_logits = ElementwiseLoss(
    "binary_cross_entropy_with_logits",
    lambda a, b, c, d: mul(_surprise_of_logits(a, b, d), c),
    lambda g, a, b, c, d: mul(mul(g, c), sub(sub(1, b), mul(sigmoid(neg(a)), _positive_weight(b, d)))),
    lambda g, a, b, c, d: mul(mul(g, c), sub(mul(_softplus(neg(a)), sub(d, 1)), a)),
    lambda g, a, b, c, d: mul(g, _surprise_of_logits(a, b, d)),
    lambda g, a, b, c, d: mul(mul(g, c), mul(_softplus(neg(a)), b)),
)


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
    floating_dtype(x)
    return _logits(reduction, x, target, _fitted(weight, x), _fitted(pos_weight, x))


_soft_margin = ElementwiseLoss(
    "soft_margin_loss",
    lambda a, b: _softplus(neg(mul(a, b))),
    lambda g, a, b: mul(mul(g, neg(b)), sigmoid(neg(mul(a, b)))),
    lambda g, a, b: mul(mul(g, neg(a)), sigmoid(neg(mul(a, b)))),
)


def soft_margin_loss(x: T, target: T, reduction: str = "mean") -> T:
    """`log(1 + exp(-target * x))`, for targets of 1 and -1."""
    floating_dtype(x)
    return _soft_margin(reduction, x, _fitted(target, x))


@rounds_once
def multilabel_soft_margin_loss(x: T, target: T, weight: T | None = None, reduction: str = "mean") -> T:
    """The binary cross entropy of logits, averaged over the classes in the last dimension."""
    floating_dtype(x)
    return reduced(ops.mean(_logits.terms(x, target, 1.0 if weight is None else weight, 1.0), -1), reduction)


def _log_or_zero(x: Any) -> Any:
    return log(where(eq(x, 0), 1, x))


_divergence = ElementwiseLoss(
    "kl_div",
    lambda a, b: sub(mul(b, _log_or_zero(b)), mul(a, b)),
    lambda g, a, b: mul(g, neg(b)),
    lambda g, a, b: mul(g, sub(where(eq(b, 0), 0, add(_log_or_zero(b), 1)), a)),
)
_log_divergence = ElementwiseLoss(
    "kl_div",
    lambda a, b: mul(sub(b, a), exp(b)),
    lambda g, a, b: mul(g, neg(exp(b))),
    lambda g, a, b: mul(g, mul(add(sub(b, a), 1), exp(b))),
)


@rounds_once
def kl_div(x: T, target: T, reduction: str = "mean", log_target: bool = False) -> T:
    """The divergence of log probabilities `x` from a target distribution. "batchmean" also reduces."""
    require_choice(reduction, "reduction", (*REDUCTIONS, "batchmean"))
    floating_dtype(x)
    floating_dtype(target)
    loss = _log_divergence if log_target else _divergence
    if reduction == "batchmean":
        return div(loss("sum", x, target), shape_of(x)[0] if rank_of(x) else 1)
    return loss(reduction, x, target)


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
    losses = ops.mul(ops.add(ops.div(mse_loss(x, target, "none"), variance), ops.log(variance)), 0.5)
    return reduced(ops.add(losses, math.log(2 * math.pi) / 2) if full else losses, reduction)


@planned
def _class_dims(x: Layout, weight: Layout | None) -> int:
    dtype = floating_dtype(x)
    if not x.ndim:
        raise ShapeError("the input needs a dimension of classes, but it is 0-D")
    dim = min(1, x.ndim - 1)
    if weight is not None:
        require_shape(weight, "the class weights", (x.shape[dim],))
        require_dtype(weight, "the class weights", dtype)
    return dim


def _weighted_by_class(x: T, dim: int, weight: T | None) -> T:
    if weight is None:
        return x
    return ops.mul(x, ops.reshape(weight, (count_of(weight), *[1] * (rank_of(x) - dim - 1))))


@planned
def _labelling(x: Layout, target: Layout, weight: Layout | None, reduction: str) -> tuple[Any, ...]:
    """The launch; the layouts of the result, the places and the shares; and whether operands need copies."""
    dim = _class_dims[x, weight]
    require_dtype(target, "the target", dtypes.int64, dtypes.uint8)
    batch = x.shape[:dim] + x.shape[dim + 1 :]
    require_shape(target, "the target", batch, batch or (1,))
    require_choice(reduction, "reduction", REDUCTIONS)
    working, count = dtypes.working(x.dtype), math.prod(batch)
    loop = negative_scores[x.dtype, dtypes.int64, working, x.dtype, target.dtype, x.dtype]
    extents = math.prod(x.shape[:dim]), x.shape[dim], math.prod(x.shape[dim + 1 :])
    return (
        partial(loop, 1, 4 * count, *extents, REDUCTIONS.index(reduction), weight is not None),
        result_layout(batch if reduction == "none" else (), x.dtype),
        result_layout(batch, dtypes.int64),
        result_layout(batch, working),
        not (x.is_contiguous and target.is_contiguous and (weight is None or weight.is_contiguous)),
    )


def _labelled(scores: T, target: T, weight: T | None, ignored: int, reduction: str) -> tuple[T, Any, Any]:
    """`nll_loss` with no gradient, and the arrays of the labels and of their scores' factors in it."""
    weights = None if weight is None else layout_of(weight)
    launch, layout, labels, factors, copies = _labelling[
        layout_of(scores), layout_of(target), weights, reduction
    ]
    arrays = scores._array, target._array, (scores if weight is None else weight)._array
    launch(
        ignored,
        out := layout.new(),
        places := labels.new(),
        shares := factors.new(),
        *(map(as_contiguous, arrays) if copies else arrays),
    )
    if labels.size and places.item(0) < 0:
        given, classes = target._array, shape_of(scores)[min(1, rank_of(scores) - 1)]
        wrong = given[(given != ignored) & ((given < 0) | (given >= classes))]
        raise BoundsError(
            "Target {index} is out of bounds for {size} classes", index=wrong.item(0), size=classes
        )
    return result_like(scores, out, layout), places, shares


def _score_gradient(gradient: Tensor, places: Tensor, shares: Tensor, shape: Shape) -> Tensor:
    dim, slopes = min(1, len(shape) - 1), mul(neg(gradient), shares)
    zeros = ops.zeros(Tensor, shape, dtype_of(slopes))
    places, slopes = ops.unsqueeze(places, dim), ops.unsqueeze(slopes, dim)
    if shape[dim] and slopes._node is None:  # `scatter` would copy the zeros
        np.put_along_axis(zeros._array, array_of(places), array_of(slopes), dim)
        return zeros
    return ops.scatter(zeros, dim, places, slopes) if shape[dim] else zeros


def _logit_gradient(gradient: Tensor, places: Tensor, shares: Tensor, scores: Tensor) -> Tensor:
    """Of a matrix of logits, from their log softmax, in one pass."""
    factors = mul(gradient, shares)
    if is_grad_enabled():
        direct = _score_gradient(gradient, places, shares, shape_of(scores))
        return add(direct, mul(exp(scores), ops.unsqueeze(factors, 1)))
    out = allocate(shape_of(scores), dtype_of(scores))
    softmax.cross_entropy_gradient(array_of(factors), array_of(scores), array_of(places), out)
    return result_like(scores, out)


def nll_loss(
    x: T, target: T, weight: T | None = None, ignore_index: int = -100, reduction: str = "mean"
) -> T:
    """Minus the log probability of each label. Classes lie along dimension 1, and the mean is weighted."""
    loss, places, shares = _labelled(x, target, weight, ignore_index, reduction)
    if weight is not None and weight._node is not None:
        return _smoothed_loss(x, target, weight, ignore_index, reduction, 0)
    if x._node is None:
        return loss
    return record(
        loss, "nll_loss", (x, _score_gradient, result_like(x, places), result_like(x, shares), shape_of(x))
    )


@rounds_once
def _smoothed_loss(x: T, target: T, weight: T | None, ignored: int, reduction: str, smoothing: float) -> T:
    """`nll_loss` mixed with the mean over classes, and with a gradient for the weights."""
    dim, losses = min(1, rank_of(x) - 1), nll_loss(x, target, None, ignored, "none")
    labels = ops.reshape(ops.cast(target, dtypes.int64), shape_of(losses))
    weights = counts = ops.ne(labels, ignored)
    if weight is not None:
        weights = where(counts, ops.take(weight, mul(labels, counts)), 0)
        losses = mul(losses, weights)
    if smoothing:
        uniform = where(counts, ops.mean(_weighted_by_class(x, dim, weight), dim), 0)
        losses = ops.add_scaled(mul(losses, 1 - smoothing), uniform, -smoothing)
    return div(ops.sum(losses), ops.sum(weights)) if reduction == "mean" else reduced(losses, reduction)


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
    own = layout_of(x)
    scores = ops.log_softmax(x, dim := _class_dims[own, None if weight is None else layout_of(weight)])
    if array_of(target).shape != own.shape:
        if label_smoothing:
            return _smoothed_loss(scores, target, weight, ignore_index, reduction, label_smoothing)
        if scores._node is None or own.ndim != 2 or not own.size or tracked(weight):
            return nll_loss(scores, target, weight, ignore_index, reduction)
        loss, *notes = _labelled(scores, target, weight, ignore_index, reduction)
        return record(
            loss, "cross entropy", (x, _logit_gradient, *[result_like(x, each) for each in notes], scores)
        )
    floating_dtype(target)
    if ignore_index >= 0:
        raise ArgumentError("ignore_index needs a target of labels, not of probabilities")
    if label_smoothing:
        target = add(mul(target, 1 - label_smoothing), label_smoothing / max(own.shape[dim], 1))
    return reduced(neg(ops.sum(_weighted_by_class(mul(scores, target), dim, weight), dim)), reduction)
