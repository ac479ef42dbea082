"""Pooling over one to three spatial dimensions."""

from collections.abc import Sequence
from typing import Any, Self

from ....core.nn import pooling
from ..._aten import layers as aten_layers
from ..._aten import windows as aten_windows
from .._dialect import TensorBase, checked
from .._generating import OptionalInt, Tensor, generated
from .._kinds import OptionalInts


# fmt: off
def _max_pool1d(
    self: Any, kernelSize: Sequence[int], stride: OptionalInts, padding: Sequence[int],
    dilation: Sequence[int], ceilMode: bool, del_: bool = False,
) -> Tensor: ...
def _max_pool1d_with_indices(
    self: Any, kernelSize: Sequence[int], stride: OptionalInts, padding: Sequence[int],
    dilation: Sequence[int], ceilMode: bool, del_: bool = False,
) -> tuple[Tensor, Tensor]: ...
def _avg_pool1d(
    self: Any, kernelSize: Sequence[int], stride: OptionalInts, padding: Sequence[int], ceilMode: bool,
    countIncludePad: bool, del_: bool = False,
) -> Tensor: ...
def _adaptive_avg_pool1d(self: Any, outputSize: Sequence[int], del_: bool = False) -> Tensor: ...
def _adaptive_max_pool1d(
    self: Any, outputSize: Sequence[int], del_: bool = False
) -> tuple[Tensor, Tensor]: ...
def _avg_pool2d(
    self: Any, kernelSize: Sequence[int], stride: OptionalInts, padding: Sequence[int], ceilMode: bool,
    countIncludePad: bool, divisorOverride: OptionalInt, del_: bool = False,
) -> Tensor: ...
def _max_unpool2d(self: Any, indices: Tensor, outputSize: Sequence[int], del_: bool = False) -> Tensor: ...
def _max_unpool3d(
    self: Any, indices: Tensor, outputSize: Sequence[int], stride: Sequence[int], padding: Sequence[int],
    del_: bool = False,
) -> Tensor: ...
# fmt: on


class Pooling(TensorBase):
    """An empty stride means the kernel's size."""

    __slots__ = ()

    @checked
    def MaxPool2DDefault(self, ksize: int, del_: bool = False) -> Self:
        """The maximum of each square window, `ksize` apart."""
        return pooling.max_pool(2, self, ksize)

    @checked
    def AvgPool2DDefault(self, ksize: int, del_: bool = False) -> Self:
        """The mean of each square window, `ksize` apart."""
        return pooling.avg_pool(2, self, ksize)

    MustMaxPool1d, MaxPool1d = generated(aten_layers.max_pool1d, _max_pool1d, "The maximum of each window.")
    MustMaxPool1dWithIndices, MaxPool1dWithIndices = generated(
        aten_layers.max_pool1d_with_indices,
        _max_pool1d_with_indices,
        "The maximum of each window, and where it is.",
    )
    MustAvgPool1d, AvgPool1d = generated(aten_layers.avg_pool1d, _avg_pool1d, "The mean of each window.")
    MustAdaptiveAvgPool1d, AdaptiveAvgPool1d = generated(
        aten_layers.adaptive_avg_pool1d,
        _adaptive_avg_pool1d,
        "The means of as many windows as give `outputSize`.",
    )
    MustAdaptiveMaxPool1d, AdaptiveMaxPool1d = generated(
        aten_layers.adaptive_max_pool1d,
        _adaptive_max_pool1d,
        "The maxima of as many windows as give `outputSize`, and where they are.",
    )
    MustMaxPool2d, MaxPool2d = generated(aten_layers.max_pool2d, _max_pool1d, "The maximum of each window.")
    MustMaxPool2dWithIndices, MaxPool2dWithIndices = generated(
        aten_windows.max_pool2d_with_indices,
        _max_pool1d_with_indices,
        "The maximum of each window, and where it is.",
    )
    MustAvgPool2d, AvgPool2d = generated(aten_windows.avg_pool2d, _avg_pool2d, "The mean of each window.")
    MustAdaptiveAvgPool2d, AdaptiveAvgPool2d = generated(
        aten_windows.adaptive_avg_pool2d,
        _adaptive_avg_pool1d,
        "The means of as many windows as give `outputSize`.",
    )
    MustAdaptiveMaxPool2d, AdaptiveMaxPool2d = generated(
        aten_windows.adaptive_max_pool2d,
        _adaptive_max_pool1d,
        "The maxima of as many windows as give `outputSize`, and where they are.",
    )
    MustMaxPool3d, MaxPool3d = generated(aten_layers.max_pool3d, _max_pool1d, "The maximum of each window.")
    MustMaxPool3dWithIndices, MaxPool3dWithIndices = generated(
        aten_windows.max_pool3d_with_indices,
        _max_pool1d_with_indices,
        "The maximum of each window, and where it is.",
    )
    MustAvgPool3d, AvgPool3d = generated(aten_windows.avg_pool3d, _avg_pool2d, "The mean of each window.")
    MustAdaptiveAvgPool3d, AdaptiveAvgPool3d = generated(
        aten_windows.adaptive_avg_pool3d,
        _adaptive_avg_pool1d,
        "The means of as many windows as give `outputSize`.",
    )
    MustAdaptiveMaxPool3d, AdaptiveMaxPool3d = generated(
        aten_windows.adaptive_max_pool3d,
        _adaptive_max_pool1d,
        "The maxima of as many windows as give `outputSize`, and where they are.",
    )
    MustMaxUnpool2d, MaxUnpool2d = generated(
        aten_windows.max_unpool2d,
        _max_unpool2d,
        "Zeros of `outputSize`, with these values at the positions that pooling gave.",
    )
    MustMaxUnpool3d, MaxUnpool3d = generated(
        aten_windows.max_unpool3d,
        _max_unpool3d,
        "Zeros of `outputSize`, with these values at the positions that pooling gave.",
    )
