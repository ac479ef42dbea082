"""The raw ATen losses that torch.rb keeps directly under `NN`. Their options may be given by position."""

from ..._aten import losses as aten
from .._native import native

__all__ = [
    "binary_cross_entropy", "cross_entropy_loss", "huber_loss", "l1_loss", "mse_loss", "multi_margin_loss",
    "multilabel_margin_loss", "nll_loss", "nll_loss2d", "nll_loss_nd", "smooth_l1_loss", "soft_margin_loss",
]  # fmt: skip

mse_loss = native(aten.mse_loss)
l1_loss = native(aten.l1_loss)
smooth_l1_loss = native(aten.smooth_l1_loss)
huber_loss = native(aten.huber_loss)
soft_margin_loss = native(aten.soft_margin_loss)
binary_cross_entropy = native(aten.binary_cross_entropy)
nll_loss = native(aten.nll_loss)
nll_loss2d = native(aten.nll_loss2d, "nll_loss2d")
nll_loss_nd = native(aten.nll_loss_nd, "nll_loss_nd")
cross_entropy_loss = native(aten.cross_entropy_loss)
multi_margin_loss = native(aten.multi_margin_loss)
multilabel_margin_loss = native(aten.multilabel_margin_loss)
