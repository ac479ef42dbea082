"""Dropout layers. They do nothing outside training."""

from collections.abc import Callable
from dataclasses import KW_ONLY
from typing import ClassVar

from ....core.checks import require_probability
from .._tensor import Tensor
from . import F
from ._layer import Layer, layer

__all__ = [
    "AlphaDropout", "Dropout", "Dropout1d", "Dropout2d", "Dropout3d", "DropoutNd", "FeatureAlphaDropout",
]  # fmt: skip


@layer
class DropoutNd(Layer):
    """The base of the dropout layers."""

    _function: ClassVar[Callable[..., Tensor]]

    _: KW_ONLY
    p: float = 0.5
    inplace: bool = False

    def __post_init__(self) -> None:
        require_probability(self.p, "dropout probability")

    def forward(self, input: Tensor) -> Tensor:
        """The input, with parts dropped if the layer is training."""
        return type(self)._function(input, p=self.p, training=self.training, inplace=self.inplace)


@layer
class Dropout(DropoutNd):
    """Zeroes each element with probability `p`, and scales the others by `1 / (1 - p)`."""

    _function = F.dropout


@layer
class Dropout1d(DropoutNd):
    """Drops whole channels of sequences."""

    _function = F.dropout1d


@layer
class Dropout2d(DropoutNd):
    """Drops whole channels of images."""

    _function = F.dropout2d


@layer
class Dropout3d(DropoutNd):
    """Drops whole channels of volumes."""

    _function = F.dropout3d


@layer
class AlphaDropout(DropoutNd):
    """The dropout for `SELU` networks, which keeps a standard normal's mean and variance."""

    _function = F.alpha_dropout


@layer
class FeatureAlphaDropout(DropoutNd):
    """`AlphaDropout` of whole channels."""

    _function = F.feature_alpha_dropout
