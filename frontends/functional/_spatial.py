"""Convolution, pooling, resizing and normalisation. Sizes are an int, a pair or a triple, as the rank is."""

from ...core.nn import convolution, geometry, interpolation, normalisation, pooling
from ._dialect import primed, typed
from ._tensor import Tensor
from ._types import CeilMode, Floor, Pair, Triple
from ._values import MutableTensor

__all__ = [
    "adaptiveAvgPool1d", "adaptiveAvgPool2d", "adaptiveAvgPool3d", "adaptiveMaxPool1d", "adaptiveMaxPool2d",
    "adaptiveMaxPool3d", "avgPool1d", "batchNormIO", "conv1d", "conv2d", "conv3d", "convTranspose1d",
    "convTranspose2d", "convTranspose3d", "instanceNormIO", "maxPool1d", "maxPool1dWithIndices", "maxPool2d",
    "maxPool2dDim", "maxPool3d", "upsampleBilinear2d", "upsampleNearest2d",
]  # fmt: skip


def _conv1d(weight: Tensor, bias: Tensor, stride: int, padding: int, t: Tensor) -> Tensor:
    return conv1d(weight, bias, stride, padding, 1, 1, t)


@primed(_conv1d)
def conv1d(
    weight: Tensor, bias: Tensor, stride: int, padding: int, dilation: int, groups: int, t: Tensor
) -> Tensor:
    """Convolve `[batch, channels, length]`. `dilation` and `groups` may both be left out."""
    return convolution.convolve(1, t, weight, bias, stride, padding, dilation, groups)


def _conv2d(weight: Tensor, bias: Tensor, stride: Pair, padding: Pair, t: Tensor) -> Tensor:
    return conv2d(weight, bias, stride, padding, (1, 1), 1, t)


@primed(_conv2d)
def conv2d(
    weight: Tensor, bias: Tensor, stride: Pair, padding: Pair, dilation: Pair, groups: int, t: Tensor
) -> Tensor:
    """Convolve `[batch, channels, height, width]`. `dilation` and `groups` may both be left out."""
    return convolution.convolve(2, t, weight, bias, stride, padding, dilation, groups)


def _conv3d(weight: Tensor, bias: Tensor, stride: Triple, padding: Triple, t: Tensor) -> Tensor:
    return conv3d(weight, bias, stride, padding, (1, 1, 1), 1, t)


@primed(_conv3d)
def conv3d(
    weight: Tensor, bias: Tensor, stride: Triple, padding: Triple, dilation: Triple, groups: int, t: Tensor
) -> Tensor:
    """Convolve `[batch, channels, depth, height, width]`. `dilation` and `groups` may both be left out."""
    return convolution.convolve(3, t, weight, bias, stride, padding, dilation, groups)


def _convTranspose1d(weight: Tensor, bias: Tensor, stride: int, padding: int, t: Tensor) -> Tensor:
    return convTranspose1d(weight, bias, stride, padding, 0, 1, t)


@primed(_convTranspose1d)
def convTranspose1d(
    weight: Tensor, bias: Tensor, stride: int, padding: int, outPadding: int, groups: int, t: Tensor
) -> Tensor:
    """The transpose of `conv1d`. `outPadding` and `groups` may both be left out."""
    return convolution.convolve_transposed(1, t, weight, bias, stride, padding, outPadding, groups)


def _convTranspose2d(weight: Tensor, bias: Tensor, stride: Pair, padding: Pair, t: Tensor) -> Tensor:
    return convTranspose2d(weight, bias, stride, padding, (0, 0), 1, t)


@primed(_convTranspose2d)
def convTranspose2d(
    weight: Tensor, bias: Tensor, stride: Pair, padding: Pair, outPadding: Pair, groups: int, t: Tensor
) -> Tensor:
    """The transpose of `conv2d`. `outPadding` and `groups` may both be left out."""
    return convolution.convolve_transposed(2, t, weight, bias, stride, padding, outPadding, groups)


def _convTranspose3d(weight: Tensor, bias: Tensor, stride: Triple, padding: Triple, t: Tensor) -> Tensor:
    return convTranspose3d(weight, bias, stride, padding, (0, 0, 0), 1, t)


@primed(_convTranspose3d)
def convTranspose3d(
    weight: Tensor, bias: Tensor, stride: Triple, padding: Triple, outPadding: Triple, groups: int, t: Tensor
) -> Tensor:
    """The transpose of `conv3d`. `outPadding` and `groups` may both be left out."""
    return convolution.convolve_transposed(3, t, weight, bias, stride, padding, outPadding, groups)


@typed
def maxPool1d(
    kernelSize: int, stride: int, padding: int, dilation: int, ceilMode: CeilMode, t: Tensor
) -> Tensor:
    """The maximum of each window over the last dimension."""
    return pooling.max_pool(1, t, kernelSize, stride, padding, dilation, ceilMode._value_)


@typed
def maxPool2d(
    kernelSize: Pair, stride: Pair, padding: Pair, dilation: Pair, ceilMode: CeilMode, t: Tensor
) -> Tensor:
    """The maximum of each window over the last two dimensions."""
    return pooling.max_pool(2, t, kernelSize, stride, padding, dilation, ceilMode._value_)


@typed
def maxPool3d(
    kernelSize: Triple, stride: Triple, padding: Triple, dilation: Triple, ceilMode: CeilMode, t: Tensor
) -> Tensor:
    """The maximum of each window over the last three dimensions."""
    return pooling.max_pool(3, t, kernelSize, stride, padding, dilation, ceilMode._value_)


@typed
def maxPool1dWithIndices(
    kernelSize: int, stride: int, padding: int, dilation: int, ceilMode: CeilMode, t: Tensor
) -> tuple[Tensor, Tensor]:
    """`maxPool1d`, and the index of each maximum."""
    return pooling.max_pool_with_indices(1, t, kernelSize, stride, padding, dilation, ceilMode._value_)


@typed
def maxPool2dDim(
    kernelSize: Pair, stride: Pair, padding: Pair, dilation: Pair, ceilMode: CeilMode, imageSize: Pair
) -> Pair:
    """The height and width that `maxPool2d` leaves of an image."""
    kernel = geometry.per_dimension("kernel size", kernelSize, 2)
    windows = geometry.sliding_windows(imageSize, kernel, stride, padding, dilation, ceilMode._value_)
    height, width = geometry.window_counts(windows)
    return height, width


def _avgPool1d(kernelSize: int, stride: int, padding: int, t: Tensor) -> Tensor:
    return avgPool1d(kernelSize, stride, padding, Floor, True, t)


@primed(_avgPool1d)
def avgPool1d(
    kernelSize: int, stride: int, padding: int, ceilMode: CeilMode, countIncludePad: bool, t: Tensor
) -> Tensor:
    """The mean of each window. Without `ceilMode` and `countIncludePad`: `Floor`, and padding counts."""
    return pooling.avg_pool(1, t, kernelSize, stride, padding, ceilMode._value_, countIncludePad)


@typed
def adaptiveAvgPool1d(outputSize: int, t: Tensor) -> Tensor:
    """The means of `outputSize` windows that cover the last dimension."""
    return pooling.adaptive_avg_pool(1, t, outputSize)


@typed
def adaptiveAvgPool2d(outputSize: Pair, t: Tensor) -> Tensor:
    """The means of `outputSize` windows that cover the last two dimensions."""
    return pooling.adaptive_avg_pool(2, t, outputSize)


@typed
def adaptiveAvgPool3d(outputSize: Triple, t: Tensor) -> Tensor:
    """The means of `outputSize` windows that cover the last three dimensions."""
    return pooling.adaptive_avg_pool(3, t, outputSize)


@typed
def adaptiveMaxPool1d(outputSize: int, t: Tensor) -> tuple[Tensor, Tensor]:
    """The maxima of `outputSize` windows that cover the last dimension, and their indices."""
    return pooling.adaptive_max_pool(1, t, outputSize)


@typed
def adaptiveMaxPool2d(outputSize: Pair, t: Tensor) -> tuple[Tensor, Tensor]:
    """The maxima of `outputSize` windows that cover the last two dimensions, and their indices."""
    return pooling.adaptive_max_pool(2, t, outputSize)


@typed
def adaptiveMaxPool3d(outputSize: Triple, t: Tensor) -> tuple[Tensor, Tensor]:
    """The maxima of `outputSize` windows that cover the last three dimensions, and their indices."""
    return pooling.adaptive_max_pool(3, t, outputSize)


@typed
def upsampleBilinear2d(outputSize: Pair, alignCorners: bool, t: Tensor) -> Tensor:
    """Images resized by bilinear interpolation."""
    return interpolation.upsample(2, t, outputSize, "bilinear", alignCorners)


@typed
def upsampleNearest2d(outputSize: Pair, scales_h: float, scales_w: float, t: Tensor) -> Tensor:
    """Images resized by repeating pixels. A scale that is not positive follows from the sizes."""
    return interpolation.upsample(2, t, outputSize, "nearest", scales=(scales_h, scales_w))


@typed
def batchNormIO(
    weight: Tensor,
    bias: Tensor,
    runningMean: MutableTensor,
    runningVar: MutableTensor,
    training: bool,
    momentum: float,
    eps: float,
    t: Tensor,
) -> Tensor:
    """Normalise each channel over the batch. Training updates the running statistics in place."""
    return normalisation.batch_norm(t, runningMean, runningVar, weight, bias, training, momentum, eps)


@typed
def instanceNormIO(
    weight: Tensor,
    bias: Tensor,
    runningMean: MutableTensor,
    runningVar: MutableTensor,
    training: bool,
    momentum: float,
    eps: float,
    t: Tensor,
) -> Tensor:
    """`batchNormIO`, but training normalises each sample by its own statistics."""
    return normalisation.instance_norm(t, runningMean, runningVar, weight, bias, training, momentum, eps)
