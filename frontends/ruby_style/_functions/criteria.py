"""The distances and losses that ATen has at the top level, with its parameters."""

from ..._aten import criteria as aten
from .._native import native

__all__ = [
    "binary_cross_entropy_with_logits", "cosine_embedding_loss", "cosine_similarity", "ctc_loss",
    "hinge_embedding_loss", "kl_div", "margin_ranking_loss", "pairwise_distance", "poisson_nll_loss",
    "triplet_margin_loss",
]  # fmt: skip

cosine_similarity = native(aten.cosine_similarity)
pairwise_distance = native(aten.pairwise_distance)
binary_cross_entropy_with_logits = native(aten.binary_cross_entropy_with_logits)
kl_div = native(aten.kl_div)
poisson_nll_loss = native(aten.poisson_nll_loss)
ctc_loss = native(aten.ctc_loss)
cosine_embedding_loss = native(aten.cosine_embedding_loss)
hinge_embedding_loss = native(aten.hinge_embedding_loss)
margin_ranking_loss = native(aten.margin_ranking_loss)
triplet_margin_loss = native(aten.triplet_margin_loss)
