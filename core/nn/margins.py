"""Losses that vanish once a margin is met. `reduction` is "none", "mean" or "sum"."""

from collections.abc import Callable

import numpy as np

from .. import dtypes, ops
from ..checks import as_real, check_indices, floating_dtype, require_dtype, require_rank, require_shape
from ..errors import ArgumentError, ShapeError
from ..ops.precision import rounds_once
from ..tensor import T, Tensor, array_of, from_array, rank_of, shape_of
from .distances import pairwise_distance
from .losses import reduced


def _hinge(x: T) -> T:
    return ops.clamp(x, low=0)


def _require_one_rank(*tensors: Tensor) -> None:
    shapes = [list(array_of(x).shape) for x in tensors]
    if len(set(map(len, shapes))) > 1:
        raise ShapeError(
            "the inputs must have the same number of dimensions, not shapes {shapes}", shapes=shapes
        )


@rounds_once
def margin_ranking_loss(first: T, second: T, target: T, margin: float = 0, reduction: str = "mean") -> T:
    """How far `first` falls short of beating `second` by the margin; the reverse where the target is -1."""
    _require_one_rank(first, second, target)
    return reduced(
        _hinge(ops.sub(float(as_real(margin)), ops.mul(ops.sub(first, second), target))), reduction
    )


@rounds_once
def hinge_embedding_loss(x: T, target: T, margin: float = 1, reduction: str = "mean") -> T:
    """A distance itself where the target is 1, and its shortfall from the margin where it is -1."""
    apart = ops.where(ops.ne(target, 1), _hinge(ops.sub(float(as_real(margin)), x)), 0)
    losses = ops.add(ops.where(ops.ne(target, -1), x, 0), apart)
    return reduced(losses, reduction)


@rounds_once
def cosine_embedding_loss(first: T, second: T, target: T, margin: float = 0, reduction: str = "mean") -> T:
    """`1 - cosine` where the target is 1, and the cosine's excess over the margin where it is -1."""
    dim = len(require_rank(target, "the target", 0, 1))
    require_rank(first, "the first input", dim + 1)
    require_rank(second, "the second input", dim + 1)
    first_square, second_square = (ops.add(ops.sum(ops.square(x), dim), 1e-12) for x in (first, second))
    cosine = ops.div(ops.sum(ops.mul(first, second), dim), ops.sqrt(ops.mul(first_square, second_square)))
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


def _score_rows(x: T, target: T) -> T:
    floating_dtype(x)
    require_dtype(target, "the target", dtypes.int64)
    shape = require_rank(x, "the input", 0, 1, 2)
    if shape[-1:] == (0,):
        raise ShapeError("the input has no classes: its shape is {shape}", shape=shape)
    return x if len(shape) == 2 else ops.reshape(x, (1, -1))


@rounds_once
def multi_margin_loss(
    x: T, target: T, p: int = 1, margin: float = 1, weight: T | None = None, reduction: str = "mean"
) -> T:
    """The mean over classes of how far the label's score falls short of beating theirs, to the power `p`."""
    if p not in (1, 2):
        raise ArgumentError("only p == 1 and p == 2 are supported, not {p}", p=p)
    scores = _score_rows(x, target)
    batch, classes = shape_of(scores)
    require_shape(target, "the target", (batch,), () if batch == 1 else (batch,))
    labels = ops.reshape(target, (batch, 1))
    shortfalls = ops.relu(ops.add(ops.sub(scores, ops.gather(scores, 1, labels)), margin))
    losses = ops.mean(ops.scatter(shortfalls if p == 1 else ops.square(shortfalls), 1, labels, 0), 1)
    if weight is not None:
        require_shape(weight, "the class weights", (classes,))
        losses = ops.mul(losses, ops.index_select(weight, 0, ops.flatten(labels)))
    return reduced(ops.reshape(losses, shape_of(target)), reduction)


@rounds_once
def multilabel_margin_loss(x: T, target: T, reduction: str = "mean") -> T:
    """`multi_margin_loss` for several labels a sample. Each row of `target` lists them, up to a -1."""
    scores = _score_rows(x, target)
    require_shape(target, "the target", shape_of(x), shape_of(x) or (1,))
    labels, classes = array_of(target).reshape(shape_of(scores)), shape_of(scores)[1]
    check_indices(labels, rank_of(x) // 2, classes, lowest=-1)
    samples, places = np.nonzero(np.logical_and.accumulate(labels >= 0, axis=1))
    listed = np.zeros(labels.shape, np.int64)
    np.add.at(listed, (samples, labels[samples, places]), 1)
    pairs = from_array(x._dialect, listed[:, :, None] * (listed == 0)[:, None, :])
    shortfalls = ops.relu(ops.add(ops.sub(ops.unsqueeze(scores, 1), ops.unsqueeze(scores, 2)), 1))
    losses = ops.div(ops.sum(ops.mul(shortfalls, pairs), (1, 2)), classes)
    return reduced(ops.reshape(losses, shape_of(x)[:-1]), reduction)
