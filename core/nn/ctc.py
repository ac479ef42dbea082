"""The connectionist temporal classification loss."""

from collections.abc import Sequence
from itertools import accumulate
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record, tracked
from ..checks import check_indices, floating_dtype, require_rank
from ..errors import ArgumentError, AutogradError, BoundsError, ShapeError
from ..kernels import ctc as loops
from ..kernels.pointwise import as_contiguous
from ..ops.precision import rounds_once
from ..storage import Shape, allocate
from ..tensor import T, Tensor, array_of, from_array, result_like, shape_of
from .losses import reduced

_COST = 60


def _lengths(given: Tensor | Sequence[int] | int, what: str, batch: int, longest: int) -> list[int]:
    is_plain = isinstance(given, list | tuple) and all(type(each) is int for each in given)
    lengths: Any = given if is_plain else array_of(ops.from_data(Tensor, given)).ravel().tolist()
    if len(lengths) != batch or (batch and type(lengths[0]) is not int):
        raise ShapeError("{what} must hold one integer for each of {batch} sequences", what=what, batch=batch)
    if batch and not 0 <= min(lengths) <= max(lengths) <= longest:
        raise ArgumentError("{what} must lie between 0 and {longest}", what=what, longest=longest)
    return lengths


def _starts(shape: Shape, lengths: list[int]) -> list[int]:
    """Where each sequence's labels start, in padded rows or in one concatenated vector."""
    if len(shape) == 1 and shape[0] != sum(lengths):
        raise ShapeError(
            "the target lengths add up to {total}, not {count}", total=sum(lengths), count=shape[0]
        )
    if len(shape) == 2 and shape[0] != len(lengths):
        raise ShapeError(
            "{count} rows of targets do not fit {batch} sequences", count=shape[0], batch=len(lengths)
        )
    return [*accumulate(lengths if len(shape) == 1 else [shape[1]] * shape[0], initial=0)][:-1]


def _no_second_gradient(gradient: Tensor) -> None:
    raise AutogradError("the gradient of the CTC loss cannot be differentiated")


def _gradient(gradient: Tensor, slopes: Tensor, log_probs: Tensor) -> Tensor:
    slopes = record(ops.detach(slopes), "ctc_loss", (log_probs, _no_second_gradient))
    return ops.mul(slopes, ops.unsqueeze(gradient, 1))


@rounds_once
def ctc_loss(
    log_probs: T,
    targets: Tensor,
    input_lengths: Tensor | Sequence[int] | int,
    target_lengths: Tensor | Sequence[int] | int,
    blank: int = 0,
    reduction: str = "mean",
    zero_infinity: bool = False,
) -> T:
    """Minus the log probability of each label sequence over all alignments to [time, batch, class] frames.

    The mean is of the losses divided by their target lengths. As in PyTorch, the gradient takes it
    that `log_probs` came from a log softmax.
    """
    dtype, shape = floating_dtype(log_probs), require_rank(log_probs, "log_probs", 2, 3)
    batched = log_probs if len(shape) == 3 else ops.unsqueeze(log_probs, 1)
    frames, batch, classes = array_of(batched).shape
    if not 0 <= blank < classes:
        raise BoundsError("blank {index} is not one of the {classes} classes", index=blank, classes=classes)
    steps = _lengths(input_lengths, "input_lengths", batch, frames)
    lengths = _lengths(
        target_lengths, "target_lengths", batch, require_rank(targets, "the targets", 1, 2)[-1]
    )
    starts, labels = _starts(shape_of(targets), lengths), as_contiguous(array_of(targets), dtypes.int64)
    sizes, width = np.array([steps, lengths, starts], np.int64), 2 * max(lengths, default=0) + 1
    scores, is_tracked = as_contiguous(batched._array, dtypes.float64), tracked(batched)
    states, scratch = (
        allocate((batch, width), dtypes.int64),
        allocate((batch, 2, frames, width), dtypes.float64),
    )
    values = allocate((batch,), dtypes.float64)
    slopes = allocate(scores.shape, dtypes.float64, zeroed=True) if is_tracked else values
    arrays, counts = (scores, labels, sizes, states, scratch, values, slopes), (batch, frames, classes, width)
    loops.align(batch, _COST * frames * width, *arrays, *counts, blank, is_tracked, zero_infinity)
    if batch and (first := min(states[:, 0].tolist())) < 0:
        check_indices(labels.ravel()[starts[~first] :][: lengths[~first]], 2, classes)
    losses = result_like(batched, as_contiguous(values, dtype))
    if is_tracked:
        record(
            losses,
            "ctc_loss",
            (batched, _gradient, from_array(Tensor, as_contiguous(slopes, dtype)), batched),
        )
    if reduction == "mean":
        losses = ops.div(losses, result_like(losses, np.array([each or 1 for each in lengths], dtype)))
    return reduced(losses if len(shape) == 3 else ops.squeeze(losses, 0), reduction)
