"""The distances and losses that ATen has at the top level, with its parameters."""

from __future__ import annotations

from collections.abc import Sequence

from ...core.nn import ctc, distances, losses, margins
from .types import (
    Reduction,
    Tensor,
)


def cosine_similarity(x1: Tensor, x2: Tensor, dim: int = 1, eps: float = 1e-8) -> Tensor:
    """The cosine of the angle between vectors along `dim`."""
    return distances.cosine_similarity(x1, x2, dim, eps)


def pairwise_distance(
    x1: Tensor, x2: Tensor, p: float = 2, eps: float = 1e-6, keepdim: bool = False
) -> Tensor:
    """The p-norm of `x1 - x2 + eps` along the last dimension."""
    return distances.pairwise_distance(x1, x2, p, eps, keepdim)


def binary_cross_entropy_with_logits(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None = None,
    pos_weight: Tensor | None = None,
    reduction: Reduction = "mean",
) -> Tensor:
    """The cross entropy of `sigmoid(input)`."""
    return losses.binary_cross_entropy_with_logits(input, target, weight, pos_weight, reduction)


def kl_div(
    input: Tensor, target: Tensor, reduction: Reduction = "mean", *, log_target: bool = False
) -> Tensor:
    """The divergence of log probabilities from a target distribution."""
    return losses.kl_div(input, target, reduction, log_target)


def poisson_nll_loss(
    input: Tensor, target: Tensor, log_input: bool, full: bool, eps: float, reduction: Reduction
) -> Tensor:
    """The negative log likelihood of counts."""
    return losses.poisson_nll_loss(input, target, log_input, full, eps, reduction)


def ctc_loss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Tensor | Sequence[int],
    target_lengths: Tensor | Sequence[int],
    blank: int = 0,
    reduction: Reduction = "mean",
    zero_infinity: bool = False,
) -> Tensor:
    """Minus the log probability of each label sequence, over all its alignments."""
    return ctc.ctc_loss(log_probs, targets, input_lengths, target_lengths, blank, reduction, zero_infinity)


def cosine_embedding_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0.0, reduction: Reduction = "mean"
) -> Tensor:
    """`1 - cosine` where the target is 1, and the cosine's excess over the margin where it is -1."""
    return margins.cosine_embedding_loss(input1, input2, target, margin, reduction)


def hinge_embedding_loss(
    input: Tensor, target: Tensor, margin: float = 1.0, reduction: Reduction = "mean"
) -> Tensor:
    """A distance itself where the target is 1, and its shortfall from the margin where it is -1."""
    return margins.hinge_embedding_loss(input, target, margin, reduction)


def margin_ranking_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float = 0.0, reduction: Reduction = "mean"
) -> Tensor:
    """How far `input1` falls short of beating `input2` by the margin; the reverse for a target of -1."""
    return margins.margin_ranking_loss(input1, input2, target, margin, reduction)


def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float = 1.0,
    p: float = 2,
    eps: float = 1e-6,
    swap: bool = False,
    reduction: Reduction = "mean",
) -> Tensor:
    """How far the negative falls short of being `margin` further from the anchor than the positive is."""
    return margins.triplet_margin_loss(anchor, positive, negative, margin, p, eps, swap, reduction)
