"""Losses that vanish once a margin is met. `reduction` is "none", "mean" or "sum"."""

import math
from collections.abc import Callable
from functools import partial
from typing import Any

from .. import dtypes, ops
from ..autograd.graph import record, tracked
from ..checks import as_real, check_indices, floating_dtype, require_dtype, require_rank, require_shape
from ..errors import ArgumentError, ShapeError
from ..kernels.losses import margin_shortfalls
from ..kernels.pointwise import as_contiguous
from ..ops import maximum, mul, ne, sub, where
from ..ops.precision import inexact, rounds_once
from ..ops.reductions.sums import sum_of_products
from ..planning import Layout, planned, result_layout
from ..tensor import T, Tensor, array_of, count_of, dtype_of, layout_of, rank_of, result_like, shape_of
from .distances import pairwise_distance
from .losses import ElementwiseLoss, reduced

_FEW = 64  # losses that Python looks through sooner than NumPy starts


def _hinge(x: T) -> T:
    return ops.clamp(x, low=0)


def _require_one_rank(a: Tensor, b: Tensor, c: Tensor) -> None:
    if not array_of(a).ndim == array_of(b).ndim == array_of(c).ndim:
        shapes = [list(shape_of(x)) for x in (a, b, c)]
        raise ShapeError(
            "the inputs must have the same number of dimensions, not shapes {shapes}", shapes=shapes
        )


def _if_short(gradient: Any, first: Any, second: Any, target: Any, margin: Any) -> Any:
    return where(ops.ge(sub(margin, mul(sub(first, second), target)), 0), gradient, 0)


_ranking = ElementwiseLoss(
    "margin_ranking_loss",
    lambda a, b, c, d: maximum(sub(d, mul(sub(a, b), c)), 0),
    lambda g, a, b, c, d: mul(_if_short(g, a, b, c, d), ops.neg(c)),
    lambda g, a, b, c, d: mul(_if_short(g, a, b, c, d), c),
    lambda g, a, b, c, d: mul(_if_short(g, a, b, c, d), sub(b, a)),
    to_float=True,
    parameters=1,
)
_embedding = ElementwiseLoss(
    "hinge_embedding_loss",
    lambda a, b, c: ops.add(where(ne(b, -1), a, 0), where(ne(b, 1), maximum(sub(c, a), 0), 0)),
    lambda g, a, b, c: sub(where(ne(b, -1), g, 0), where(ne(b, 1), where(ops.le(a, c), g, 0), 0)),
    parameters=1,
)


def margin_ranking_loss(first: T, second: T, target: T, margin: float = 0, reduction: str = "mean") -> T:
    """How far `first` falls short of beating `second` by the margin; the reverse where the target is -1."""
    _require_one_rank(first, second, target)
    return _ranking(reduction, first, second, target, float(as_real(margin)))


def hinge_embedding_loss(x: T, target: T, margin: float = 1, reduction: str = "mean") -> T:
    """A distance itself where the target is 1, and its shortfall from the margin where it is -1."""
    x = inexact(x)
    return _embedding(reduction, x, ops.cast(target, dtype_of(x)), float(as_real(margin)))


@rounds_once
def cosine_embedding_loss(first: T, second: T, target: T, margin: float = 0, reduction: str = "mean") -> T:
    """`1 - cosine` where the target is 1, and the cosine's excess over the margin where it is -1."""
    dim = len(require_rank(target, "the target", 0, 1))
    require_rank(first, "the first input", dim + 1)
    require_rank(second, "the second input", dim + 1)
    first_square, second_square = (ops.add(sum_of_products(x, x, dim), 1e-12) for x in (first, second))
    cosine = ops.div(sum_of_products(first, second, dim), ops.sqrt(ops.mul(first_square, second_square)))
    apart = ops.where(ops.eq(target, -1), _hinge(ops.sub(cosine, margin)), 0)
    losses = ops.where(ops.eq(target, 1), ops.sub(1, cosine), apart)
    return reduced(losses, reduction)


@rounds_once
def _shortfall(near: T, far: T, margin: float, reduction: str) -> T:
    return reduced(_hinge(ops.sub(ops.add(near, margin), far)), reduction)


def triplet_loss(
    anchor: T,
    positive: T,
    negative: T,
    distance: Callable[[T, T], T],
    margin: float,
    swap: bool,
    reduction: str,
) -> T:
    """How far the negative falls short of being `margin` further from the anchor than the positive is.

    With `swap`, its distance to the positive counts instead if that is smaller.
    """
    if not margin > 0:
        raise ArgumentError("margin must be greater than 0, not {margin}", margin=margin)
    _require_one_rank(anchor, positive, negative)
    near, far = distance(anchor, positive), distance(anchor, negative)
    if swap:
        far = ops.minimum(far, distance(positive, negative))
    return _shortfall(near, far, margin, reduction)


@rounds_once
def triplet_margin_loss(
    anchor: T,
    positive: T,
    negative: T,
    margin: float = 1,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    reduction: str = "mean",
) -> T:
    """`triplet_loss` with the p-norm as the distance."""
    return triplet_loss(
        anchor, positive, negative, lambda a, b: pairwise_distance(a, b, p, eps), margin, swap, reduction
    )


@planned
def _shortfall_plans(x: Layout, target: Layout, weight: Layout | None, is_list: bool) -> tuple[Any, ...]:
    """The launch, and the layouts of the losses and of their gradient."""
    dtype = floating_dtype(x)
    require_dtype(target, "the target", dtypes.int64)
    shape = require_rank(x, "the input", 0, 1, 2)
    if shape[-1:] == (0,):
        raise ShapeError("the input has no classes: its shape is {shape}", shape=shape)
    batch, classes = (1, 1, *shape)[-2:]
    if is_list:
        require_shape(target, "the target", shape, shape or (1,))
    else:
        require_shape(target, "the target", (batch,), () if batch == 1 else (batch,))
    if weight is not None:
        require_shape(weight, "the class weights", (classes,))
    loop, width = margin_shortfalls[dtype, dtype, dtype, dtypes.int64, dtype], classes if is_list else 1
    launch = partial(loop, batch, classes * (width + 2), classes, width, -is_list, weight is not None)
    return launch, result_layout(shape[:-1] if is_list else target.shape, dtype), result_layout(shape, dtype)


def _shortfalls_gradient(gradient: Tensor, slopes: Tensor) -> Tensor:
    return mul(slopes, ops.reshape(gradient, (*shape_of(slopes)[:-1], 1)[: rank_of(slopes)]))


def _shortfalls(x: T, target: T, weight: T | None, margin: float, is_list: bool) -> T:
    weights = None if weight is None else layout_of(weight)
    launch, layout, own = _shortfall_plans[layout_of(x), layout_of(target), weights, is_list]
    scores, labels = as_contiguous(x._array), as_contiguous(target._array)
    factors = scores if weight is None else as_contiguous(weight._array, own.dtype)
    launch(margin, losses := layout.new(), slopes := own.new(), scores, labels, factors)
    if math.isnan(losses.max(initial=0) if layout.size > _FEW else sum(losses.ravel().tolist())):
        check_indices(labels, own.ndim // 2 if is_list else 1, (1, *own.shape)[-1], -is_list)
    result = result_like(x, losses, layout)
    return (
        result
        if x._node is None
        else record(result, "margin", (x, _shortfalls_gradient, result_like(x, slopes)))
    )


@rounds_once
def multi_margin_loss(
    x: T, target: T, p: int = 1, margin: float = 1, weight: T | None = None, reduction: str = "mean"
) -> T:
    """The mean over classes of how far the label's score falls short of beating theirs, to the power `p`."""
    if p not in (1, 2):
        raise ArgumentError("only p == 1 and p == 2 are supported, not {p}", p=p)
    losses = _shortfalls(x, target, weight, margin, False)
    if p == 2 or tracked(weight):  # these have second derivatives
        scores, labels = ops.atleast_2d(x), ops.reshape(target, (count_of(target), 1))
        shortfalls = ops.relu(ops.add(sub(scores, ops.gather(scores, 1, labels)), margin))
        losses = ops.reshape(ops.mean(ops.scatter(ops.pow(shortfalls, p), 1, labels, 0), 1), shape_of(target))
        losses = losses if weight is None else mul(losses, ops.take(weight, target))
    return reduced(losses, reduction)


@rounds_once
def multilabel_margin_loss(x: T, target: T, reduction: str = "mean") -> T:
    """`multi_margin_loss` for several labels a sample. Each row of `target` lists them, up to a -1."""
    return reduced(_shortfalls(x, target, None, 1, True), reduction)
