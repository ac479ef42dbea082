"""Losses and distances. A `reduction` is 0 for none, 1 for the mean and 2 for the sum."""

from collections.abc import Sequence
from typing import Literal

from ..._aten import criteria, losses
from .._tensor import Tensor
from ._binding import Reduction, binds, like

__all__ = [
    "binary_cross_entropy", "binary_cross_entropy_with_logits", "cosine_embedding_loss", "cosine_similarity",
    "cross_entropy_loss", "ctcLoss", "hinge_embedding_loss", "huber_loss", "kl_div", "l1_loss",
    "margin_ranking_loss", "mse_loss", "multi_margin_loss", "multilabel_margin_loss", "nll_loss",
    "nll_loss2d", "nll_loss_nd", "pairwise_distance", "poisson_nll_loss", "smooth_l1_loss",
    "soft_margin_loss", "triplet_margin_loss",
]  # fmt: skip


@binds(criteria.cosine_embedding_loss)
def cosine_embedding_loss(
    input1: Tensor, input2: Tensor, target: Tensor, margin: float, reduction: Reduction
) -> Tensor: ...


margin_ranking_loss = like(cosine_embedding_loss, "margin_ranking_loss", criteria.margin_ranking_loss)


@binds(losses.mse_loss)
def mse_loss(input: Tensor, target: Tensor, reduction: Reduction) -> Tensor: ...


l1_loss = like(mse_loss, "l1_loss", losses.l1_loss)
multilabel_margin_loss = like(mse_loss, "multilabel_margin_loss", losses.multilabel_margin_loss)
soft_margin_loss = like(mse_loss, "soft_margin_loss", losses.soft_margin_loss)


@binds(losses.nll_loss_nd)
def nll_loss_nd(
    input: Tensor, target: Tensor, weight: Tensor | None, reduction: Reduction, ignore_index: int
) -> Tensor: ...


nll_loss = like(nll_loss_nd, "nll_loss", losses.nll_loss)
nll_loss2d = like(nll_loss_nd, "nll_loss2d", losses.nll_loss2d)


@binds(losses.binary_cross_entropy)
def binary_cross_entropy(
    input: Tensor, target: Tensor, weight: Tensor | None, reduction: Reduction
) -> Tensor: ...
@binds(criteria.binary_cross_entropy_with_logits)
def binary_cross_entropy_with_logits(
    input: Tensor, target: Tensor, weight: Tensor | None, pos_weight: Tensor | None, reduction: Reduction
) -> Tensor: ...
@binds(criteria.hinge_embedding_loss)
def hinge_embedding_loss(input: Tensor, target: Tensor, margin: float, reduction: Reduction) -> Tensor: ...
@binds(criteria.kl_div)
def kl_div(input: Tensor, target: Tensor, reduction: Reduction, log_target: bool) -> Tensor: ...
@binds(criteria.pairwise_distance)
def pairwise_distance(x1: Tensor, x2: Tensor, p: float, eps: float, keepdim: bool) -> Tensor: ...
@binds(criteria.cosine_similarity)
def cosine_similarity(x1: Tensor, x2: Tensor, dim: int, eps: float) -> Tensor: ...
@binds(criteria.poisson_nll_loss)
def poisson_nll_loss(
    input: Tensor, target: Tensor, log_input: bool, full: bool, eps: float, reduction: Reduction
) -> Tensor: ...
@binds(criteria.triplet_margin_loss)
def triplet_margin_loss(
    anchor: Tensor,
    positive: Tensor,
    negative: Tensor,
    margin: float,
    p: float,
    eps: float,
    swap: bool,
    reduction: Reduction,
) -> Tensor: ...
@binds(losses.cross_entropy_loss)
def cross_entropy_loss(
    input: Tensor,
    target: Tensor,
    weight: Tensor | None,
    reduction: Reduction,
    ignore_index: int,
    label_smoothing: float,
) -> Tensor: ...
@binds(losses.multi_margin_loss)
def multi_margin_loss(
    input: Tensor,
    target: Tensor,
    p: Literal[1, 2],
    margin: float,
    weight: Tensor | None,
    reduction: Reduction,
) -> Tensor: ...
@binds(losses.smooth_l1_loss)
def smooth_l1_loss(input: Tensor, target: Tensor, reduction: Reduction, beta: float) -> Tensor: ...
@binds(losses.huber_loss)
def huber_loss(input: Tensor, target: Tensor, reduction: Reduction, delta: float) -> Tensor: ...


@binds(criteria.ctc_loss)
def ctcLoss(
    log_probs: Tensor,
    targets: Tensor,
    input_lengths: Tensor | Sequence[int],
    target_lengths: Tensor | Sequence[int],
    blank: int,
    reduction: Reduction,
    zero_infinity: bool,
) -> Tensor: ...
