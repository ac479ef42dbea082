"""Pooling layers."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY
from typing import Any, ClassVar

from ..._aten.types import Ints
from .._tensor import Tensor
from . import F
from ._layer import Layer, layer
from .F._windows import OutputSize

__all__ = [
    "AdaptiveAvgPool1d", "AdaptiveAvgPool2d", "AdaptiveAvgPool3d", "AdaptiveAvgPoolNd", "AdaptiveMaxPool1d",
    "AdaptiveMaxPool2d", "AdaptiveMaxPool3d", "AdaptiveMaxPoolNd", "AvgPool1d", "AvgPool2d", "AvgPool3d",
    "AvgPoolNd", "LPPool1d", "LPPool2d", "LPPool3d", "LPPoolNd", "MaxPool1d", "MaxPool2d", "MaxPool3d",
    "MaxPoolNd", "MaxUnpool1d", "MaxUnpool2d", "MaxUnpool3d", "MaxUnpoolNd",
]  # fmt: skip


class _Pooling(Layer):
    """A layer whose fields are the keywords of its function."""

    _function: ClassVar[Callable[..., Any]]

    def forward(self, input: Tensor) -> Any:
        """The pooled input; `[maxima, indices]` for a layer made with `return_indices`."""
        return type(self)._function(input, **self._settings())


@layer
class _Windowed(_Pooling):
    kernel_size: Ints
    _: KW_ONLY
    stride: Ints | None = None
    padding: Ints = 0

    def __post_init__(self) -> None:
        self.stride = self.kernel_size if self.stride is None else self.stride


@layer
class MaxPoolNd(_Windowed):
    """The base of the `MaxPool` layers."""

    _: KW_ONLY
    dilation: Ints = 1
    return_indices: bool = False
    ceil_mode: bool = False


@layer
class MaxUnpoolNd(_Windowed):
    """The base of the `MaxUnpool` layers."""

    def forward(self, input: Tensor, indices: Tensor, output_size: Sequence[int] | None = None) -> Tensor:  # type: ignore[override]
        """Each maximum at its index, among zeros."""
        return type(self)._function(input, indices, output_size=output_size, **self._settings())


@layer
class AvgPoolNd(_Windowed):
    """The base of the `AvgPool` layers."""

    _: KW_ONLY
    ceil_mode: bool = False
    count_include_pad: bool = True
    divisor_override: int | None = None


@layer
class LPPoolNd(_Pooling):
    """The base of the `LPPool` layers."""

    norm_type: float
    kernel_size: Ints
    stride: Ints | None = None
    ceil_mode: bool = False


@layer
class AdaptiveAvgPoolNd(_Pooling):
    """The base of the `AdaptiveAvgPool` layers."""

    output_size: OutputSize


@layer
class AdaptiveMaxPoolNd(_Pooling):
    """The base of the `AdaptiveMaxPool` layers."""

    output_size: OutputSize
    _: KW_ONLY
    return_indices: bool = False


@layer
class MaxPool1d(MaxPoolNd):
    """The maximum of each window of sequences."""

    _function = F.max_pool1d


@layer
class MaxPool2d(MaxPoolNd):
    """The maximum of each window of images."""

    _function = F.max_pool2d


@layer
class MaxPool3d(MaxPoolNd):
    """The maximum of each window of volumes."""

    _function = F.max_pool3d


@layer
class MaxUnpool1d(MaxUnpoolNd):
    """Puts the maxima of sequences back where pooling found them."""

    _function = F.max_unpool1d


@layer
class MaxUnpool2d(MaxUnpoolNd):
    """Puts the maxima of images back where pooling found them."""

    _function = F.max_unpool2d


@layer
class MaxUnpool3d(MaxUnpoolNd):
    """Puts the maxima of volumes back where pooling found them."""

    _function = F.max_unpool3d


@layer
class AvgPool1d(AvgPoolNd):
    """The mean of each window of sequences."""

    _function = F.avg_pool1d


@layer
class AvgPool2d(AvgPoolNd):
    """The mean of each window of images."""

    _function = F.avg_pool2d


@layer
class AvgPool3d(AvgPoolNd):
    """The mean of each window of volumes."""

    _function = F.avg_pool3d


@layer
class LPPool1d(LPPoolNd):
    """The p-norm of each window of sequences."""

    _function = F.lp_pool1d


@layer
class LPPool2d(LPPoolNd):
    """The p-norm of each window of images."""

    _function = F.lp_pool2d


@layer
class LPPool3d(LPPoolNd):
    """The p-norm of each window of volumes."""

    _function = F.lp_pool3d


@layer
class AdaptiveAvgPool1d(AdaptiveAvgPoolNd):
    """Averages sequences down to a given size."""

    _function = F.adaptive_avg_pool1d


@layer
class AdaptiveAvgPool2d(AdaptiveAvgPoolNd):
    """Averages images down to a given size."""

    _function = F.adaptive_avg_pool2d


@layer
class AdaptiveAvgPool3d(AdaptiveAvgPoolNd):
    """Averages volumes down to a given size."""

    _function = F.adaptive_avg_pool3d


@layer
class AdaptiveMaxPool1d(AdaptiveMaxPoolNd):
    """Max-pools sequences down to a given size."""

    _function = F.adaptive_max_pool1d


@layer
class AdaptiveMaxPool2d(AdaptiveMaxPoolNd):
    """Max-pools images down to a given size."""

    _function = F.adaptive_max_pool2d


@layer
class AdaptiveMaxPool3d(AdaptiveMaxPoolNd):
    """Max-pools volumes down to a given size."""

    _function = F.adaptive_max_pool3d
