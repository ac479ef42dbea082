"""Padding, folding, resizing and normalisation."""

from collections.abc import Sequence
from typing import Literal

from .....core.nn import folding, grids, interpolation, normalisation, padding
from ...._aten.types import Ints, Ints1, Scalar
from ..._native import native
from ..._tensor import Tensor

__all__ = [
    "affine_grid", "batch_norm", "fold", "grid_sample", "group_norm", "instance_norm", "interpolate",
    "layer_norm", "local_response_norm", "pad", "rms_norm", "unfold",
]  # fmt: skip


@native
def pad(
    input: Tensor,
    pad: Sequence[int],
    *,
    mode: Literal["constant", "reflect", "replicate", "circular"] = "constant",
    value: Scalar | None = 0,
) -> Tensor:
    """Padded by a `before, after` pair for each dimension, from the last. A negative width crops."""
    return padding.pad(input, pad, mode, value or None)


@native
def unfold(
    input: Tensor, kernel_size: Ints, dilation: Ints = 1, padding: Ints = 0, stride: Ints = 1
) -> Tensor:
    """Each window of some images as a column: [batch, channels * kernel area, windows]."""
    return folding.unfold(input, kernel_size, dilation, padding, stride)


@native
def fold(
    input: Tensor,
    output_size: Ints,
    kernel_size: Ints,
    dilation: Ints = 1,
    padding: Ints = 0,
    stride: Ints = 1,
) -> Tensor:
    """Columns added back into the windows of some images: the adjoint of `unfold`."""
    return folding.fold(input, output_size, kernel_size, dilation, padding, stride)


@native
def interpolate(
    input: Tensor,
    *,
    size: Ints | None = None,
    scale_factor: float | Sequence[float] | None = None,
    mode: str = "nearest",
    align_corners: bool | None = None,
    recompute_scale_factor: bool | None = None,
    antialias: bool = False,
) -> Tensor:
    """Resized to a size or by a factor: "nearest", "area", "linear", "bilinear", "bicubic" or "trilinear"."""
    return interpolation.interpolate(
        input, size, scale_factor, mode, align_corners, recompute_scale_factor, antialias
    )


@native
def affine_grid(theta: Tensor, size: Sequence[int], align_corners: bool | None = None) -> Tensor:
    """The grid at which `grid_sample` applies a batch of affine maps, for a result of shape `size`."""
    return grids.affine_grid(theta, size, bool(align_corners))


@native
def grid_sample(
    input: Tensor,
    grid: Tensor,
    mode: Literal["bilinear", "nearest", "bicubic"] = "bilinear",
    padding_mode: Literal["zeros", "border", "reflection"] = "zeros",
    align_corners: bool | None = None,
) -> Tensor:
    """Images or volumes read at a grid's (x, y) or (x, y, z) positions, which run from -1 to 1."""
    return grids.grid_sample(input, grid, mode, padding_mode, bool(align_corners))


@native
def batch_norm(
    input: Tensor,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    *,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    training: bool = False,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Each channel standardised: in training by the batch's statistics, which move the running ones."""
    return normalisation.batch_norm(input, running_mean, running_var, weight, bias, training, momentum, eps)


@native
def instance_norm(
    input: Tensor,
    running_mean: Tensor | None = None,
    running_var: Tensor | None = None,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    use_input_stats: bool = True,
    momentum: float = 0.1,
    eps: float = 1e-5,
) -> Tensor:
    """Each channel of each sample standardised."""
    return normalisation.instance_norm(
        input, running_mean, running_var, weight, bias, use_input_stats, momentum, eps
    )


@native
def layer_norm(
    input: Tensor,
    normalized_shape: Ints1,
    *,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
) -> Tensor:
    """The trailing dimensions standardised together."""
    return normalisation.layer_norm(input, normalized_shape, weight, bias, eps)


@native
def rms_norm(
    input: Tensor, normalized_shape: Ints1, weight: Tensor | None = None, eps: float | None = None
) -> Tensor:
    """The trailing dimensions divided by their root mean square."""
    return normalisation.rms_norm(input, normalized_shape, weight, eps)


@native
def group_norm(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None = None,
    bias: Tensor | None = None,
    eps: float = 1e-5,
) -> Tensor:
    """Each group of channels of each sample standardised."""
    return normalisation.group_norm(input, num_groups, weight, bias, eps)


@native
def local_response_norm(
    input: Tensor, size: int, alpha: float = 1e-4, beta: float = 0.75, k: float = 1.0
) -> Tensor:
    """Each element divided by `(k + alpha * mean square of `size` neighbouring channels) ** beta`."""
    return normalisation.local_response_norm(input, size, alpha, beta, k)
