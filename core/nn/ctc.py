"""The connectionist temporal classification loss."""

from collections.abc import Sequence

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record, tracked
from ..checks import check_indices, floating_dtype, require_rank
from ..errors import ArgumentError, AutogradError, BoundsError, ShapeError
from ..kernels import ctc as loops
from ..kernels.pointwise import as_contiguous
from ..ops.precision import rounds_once
from ..storage import Array, allocate
from ..tensor import T, Tensor, array_of, from_array, result_like
from .losses import reduced

_COST = 60


def _lengths(given: Tensor | Sequence[int] | int, what: str, batch: int, longest: int) -> Array:
    lengths = array_of(ops.from_data(Tensor, given)).reshape(-1)
    if len(lengths) != batch or (batch and lengths.dtype.kind not in "iu"):
        raise ShapeError("{what} must hold one integer for each of {batch} sequences", what=what, batch=batch)
    if batch and not 0 <= lengths.min() <= lengths.max() <= longest:
        raise ArgumentError("{what} must lie between 0 and {longest}", what=what, longest=longest)
    return lengths.astype(np.int64)


def _states(targets: Array, lengths: Array, blank: int, classes: int) -> Array:
    """Each sequence's labels with a blank around each, from padded rows or from one concatenated vector."""
    in_use = np.arange(lengths.max(initial=0)) < lengths[:, None]
    if targets.ndim == 1 and len(targets) != lengths.sum():
        raise ShapeError(
            "the target lengths add up to {total}, not {count}", total=lengths.sum(), count=len(targets)
        )
    if targets.ndim == 2 and len(targets) != len(lengths):
        raise ShapeError(
            "{count} rows of targets do not fit {batch} sequences", count=len(targets), batch=len(lengths)
        )
    labels = as_contiguous(
        targets if targets.ndim == 1 else targets[:, : in_use.shape[1]][in_use], dtypes.int64
    )
    check_indices(labels, 2, classes)
    states = np.full((len(lengths), 2 * in_use.shape[1] + 1), blank, np.int64)
    states[:, 1::2][in_use] = labels
    return states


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
    states = _states(array_of(targets), lengths, blank, classes)

    scores, width = as_contiguous(array_of(batched).swapaxes(0, 1), dtypes.float64), states.shape[1]
    is_tracked = tracked(batched)
    sizes, scratch = (
        np.stack([steps, 2 * lengths + 1], 1),
        allocate((batch, 2, frames, width), dtypes.float64),
    )
    values = allocate((batch,), dtypes.float64)
    slopes = allocate(scores.shape if is_tracked else (0, 0, 0), dtypes.float64, zeroed=True)
    cost = _COST * frames * width
    loops.align(
        batch, cost, scores, states, sizes, scratch, values, slopes, frames, classes, width, is_tracked
    )
    if zero_infinity:
        if is_tracked:
            slopes[values == np.inf] = 0
        values[values == np.inf] = 0
    by_frame = from_array(Tensor, as_contiguous(slopes.swapaxes(0, 1), dtype))
    losses = record(
        result_like(batched, as_contiguous(values, dtype)),
        "ctc_loss",
        (batched, _gradient, by_frame, batched),
    )
    if reduction == "mean":
        losses = ops.div(losses, result_like(losses, np.maximum(lengths, 1)))
    return reduced(losses if len(shape) == 3 else ops.squeeze(losses, 0), reduction)
