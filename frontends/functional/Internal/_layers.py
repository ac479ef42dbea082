"""Activations, convolution, pooling, padding, resizing and normalisation."""

from collections.abc import Callable, Sequence
from typing import Any, Literal

from ....core.checks import require_rank
from ....core.nn import interpolation
from ..._aten import activations, copies, layers, models, windows
from .._dialect import typed
from .._tensor import Tensor
from .._types import Pair, Triple
from .._values import MutableTensor
from ._binding import binds, like

__all__ = [
    "adaptive_avg_pool1d", "adaptive_avg_pool2d", "adaptive_avg_pool3d", "adaptive_max_pool1d",
    "adaptive_max_pool2d", "adaptive_max_pool3d", "affine_grid_generator", "alpha_dropout", "avg_pool1d",
    "avg_pool2d", "avg_pool3d", "batch_norm", "bilinear", "celu", "channel_shuffle", "col2im",
    "constant_pad_nd", "conv1d_tttllll", "conv1d_tttlsll", "conv2d", "conv2d_tttlsll", "conv3d_tttllll",
    "conv3d_tttlsll", "conv_transpose1d", "conv_transpose2d", "conv_transpose3d", "convolution", "dropout",
    "elu", "embedding", "embedding_bag_tttblbtb", "embedding_bag_tttblbtbl", "embedding_renorm",
    "feature_alpha_dropout", "feature_dropout", "gelu", "glu", "grid_sampler", "grid_sampler_2d",
    "grid_sampler_3d", "group_norm", "hardshrink", "hardsigmoid", "hardswish", "hardtanh", "im2col",
    "instance_norm", "layer_norm", "leaky_relu", "linear", "log_sigmoid", "max_pool1d",
    "max_pool1d_with_indices", "max_pool2d", "max_pool2d_with_indices", "max_pool3d",
    "max_pool3d_with_indices", "max_unpool2d", "max_unpool3d", "mish", "native_channel_shuffle", "pad",
    "pad_sequence", "pixel_shuffle", "pixel_unshuffle", "prelu", "reflection_pad1d", "reflection_pad2d",
    "reflection_pad3d", "relu6", "replication_pad1d", "replication_pad2d", "replication_pad3d",
    "scaled_dot_product_attention", "selu", "silu", "softplus", "softshrink", "threshold",
    "upsample_bicubic2d_tlba", "upsample_bicubic2d_tlbdd", "upsample_bilinear2d_tlba",
    "upsample_bilinear2d_tlbdd", "upsample_linear1d_tlba", "upsample_nearest1d_tla", "upsample_nearest2d_tla",
    "upsample_nearest2d_tldd", "upsample_nearest3d_tla", "upsample_nearest3d_tlddd",
    "upsample_trilinear3d_tlba", "upsample_trilinear3d_tlbddd",
]  # fmt: skip


@binds(layers.dropout)
def dropout(input: Tensor, p: float, train: bool) -> Tensor: ...


feature_dropout = like(dropout, "feature_dropout", layers.feature_dropout)
alpha_dropout = like(dropout, "alpha_dropout", layers.alpha_dropout)
feature_alpha_dropout = like(dropout, "feature_alpha_dropout", layers.feature_alpha_dropout)


@binds(layers.grid_sampler)
def grid_sampler(
    input: Tensor,
    grid: Tensor,
    interpolation_mode: Literal[0, 1, 2],
    padding_mode: Literal[0, 1, 2],
    align_corners: bool,
) -> Tensor: ...


grid_sampler_2d = like(grid_sampler, "grid_sampler_2d", layers.grid_sampler_2d)
grid_sampler_3d = like(grid_sampler, "grid_sampler_3d", layers.grid_sampler_3d)


@binds(layers.channel_shuffle)
def channel_shuffle(input: Tensor, groups: int) -> Tensor: ...


native_channel_shuffle = like(channel_shuffle, "native_channel_shuffle", layers.channel_shuffle)


@binds(activations.relu6)
def relu6(input: Tensor) -> Tensor: ...


selu = like(relu6, "selu", layers.selu)
silu = like(relu6, "silu", activations.silu)
mish = like(relu6, "mish", activations.mish)
hardsigmoid = like(relu6, "hardsigmoid", activations.hardsigmoid)
hardswish = like(relu6, "hardswish", activations.hardswish)
log_sigmoid = like(relu6, "log_sigmoid", activations.log_sigmoid)


@binds(layers.hardshrink)
def hardshrink(input: Tensor, lambd: float) -> Tensor: ...


softshrink = like(hardshrink, "softshrink", activations.softshrink)


@binds(windows.reflection_pad1d)
def reflection_pad1d(input: Tensor, padding: Pair) -> Tensor: ...


replication_pad1d = like(reflection_pad1d, "replication_pad1d", windows.replication_pad1d)


@binds(windows.reflection_pad2d)
def reflection_pad2d(input: Tensor, padding: tuple[int, int, int, int]) -> Tensor: ...


replication_pad2d = like(reflection_pad2d, "replication_pad2d", windows.replication_pad2d)


@binds(windows.reflection_pad3d)
def reflection_pad3d(input: Tensor, padding: tuple[int, int, int, int, int, int]) -> Tensor: ...


replication_pad3d = like(reflection_pad3d, "replication_pad3d", windows.replication_pad3d)


@binds(activations.upsample_bilinear2d)
def upsample_bilinear2d_tlbdd(
    input: Tensor, output_size: Pair, align_corners: bool, scales_h: float | None, scales_w: float | None
) -> Tensor: ...


upsample_bicubic2d_tlbdd = like(
    upsample_bilinear2d_tlbdd, "upsample_bicubic2d_tlbdd", activations.upsample_bicubic2d
)


@binds(layers.avg_pool1d)
def avg_pool1d(
    input: Tensor,
    kernel_size: int,
    stride: int | None,
    padding: int,
    ceil_mode: bool,
    count_include_pad: bool,
) -> Tensor: ...
@binds(layers.adaptive_avg_pool1d)
def adaptive_avg_pool1d(input: Tensor, output_size: int) -> Tensor: ...
@binds(layers.adaptive_max_pool1d)
def adaptive_max_pool1d(input: Tensor, output_size: int) -> tuple[Tensor, Tensor]: ...
@binds(layers.affine_grid_generator)
def affine_grid_generator(theta: Tensor, size: Sequence[int], align_corners: bool) -> Tensor: ...
@binds(layers.bilinear)
def bilinear(input1: Tensor, input2: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor: ...
@binds(layers.constant_pad_nd)
def constant_pad_nd(input: Tensor, pad: Sequence[int], value: float) -> Tensor: ...
@binds(layers.convolution)
def convolution(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    transposed: bool,
    output_padding: Sequence[int],
    groups: int,
) -> Tensor: ...
@binds(layers.conv1d)
def conv1d_tttllll(
    input: Tensor, weight: Tensor, bias: Tensor | None, stride: int, padding: int, dilation: int, groups: int
) -> Tensor: ...
@binds(layers.conv2d)
def conv2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Pair,
    padding: Pair,
    dilation: Pair,
    groups: int,
) -> Tensor: ...
@binds(layers.conv3d)
def conv3d_tttllll(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Triple,
    padding: Triple,
    dilation: Triple,
    groups: int,
) -> Tensor: ...
@binds(layers.conv1d)
def conv1d_tttlsll(
    input: Tensor, weight: Tensor, bias: Tensor | None, stride: int, padding: str, dilation: int, groups: int
) -> Tensor: ...
@binds(layers.conv2d)
def conv2d_tttlsll(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Pair,
    padding: str,
    dilation: Pair,
    groups: int,
) -> Tensor: ...
@binds(layers.conv3d)
def conv3d_tttlsll(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Triple,
    padding: str,
    dilation: Triple,
    groups: int,
) -> Tensor: ...
@binds(layers.conv_transpose1d)
def conv_transpose1d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: int,
    padding: int,
    output_padding: int,
    groups: int,
    dilation: int,
) -> Tensor: ...
@binds(layers.conv_transpose2d)
def conv_transpose2d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Pair,
    padding: Pair,
    output_padding: Pair,
    groups: int,
    dilation: Pair,
) -> Tensor: ...
@binds(layers.conv_transpose3d)
def conv_transpose3d(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Triple,
    padding: Triple,
    output_padding: Triple,
    groups: int,
    dilation: Triple,
) -> Tensor: ...
@binds(layers.embedding)
def embedding(
    weight: Tensor, indices: Tensor, padding_idx: int, scale_grad_by_freq: bool, sparse: Literal[False]
) -> Tensor: ...
@binds(layers.embedding_bag)
def embedding_bag_tttblbtb(
    weight: Tensor,
    indices: Tensor,
    offsets: Tensor,
    scale_grad_by_freq: bool,
    mode: Literal[0, 1, 2],
    sparse: Literal[False],
    per_sample_weights: Tensor | None,
    include_last_offset: bool,
) -> tuple[Tensor, None, None, None]: ...
@binds(layers.embedding_bag)
def embedding_bag_tttblbtbl(
    weight: Tensor,
    indices: Tensor,
    offsets: Tensor,
    scale_grad_by_freq: bool,
    mode: Literal[0, 1, 2],
    sparse: Literal[False],
    per_sample_weights: Tensor | None,
    include_last_offset: bool,
    padding_idx: int | None,
) -> tuple[Tensor, None, None, None]: ...
@binds(layers.group_norm)
def group_norm(
    input: Tensor,
    num_groups: int,
    weight: Tensor | None,
    bias: Tensor | None,
    eps: float,
    cudnn_enabled: bool,
) -> Tensor: ...
@binds(layers.layer_norm)
def layer_norm(
    input: Tensor,
    normalized_shape: Sequence[int],
    weight: Tensor | None,
    bias: Tensor | None,
    eps: float,
    cudnn_enable: bool,
) -> Tensor: ...
@binds(activations.linear)
def linear(input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor: ...
@binds(layers.max_pool1d_with_indices)
def max_pool1d_with_indices(
    input: Tensor, kernel_size: int, stride: int | None, padding: int, dilation: int, ceil_mode: bool
) -> tuple[Tensor, Tensor]: ...
@binds(layers.max_pool1d)
def max_pool1d(
    input: Tensor, kernel_size: int, stride: int | None, padding: int, dilation: int, ceil_mode: bool
) -> Tensor: ...
@binds(layers.max_pool2d)
def max_pool2d(
    input: Tensor, kernel_size: Pair, stride: Pair | None, padding: Pair, dilation: Pair, ceil_mode: bool
) -> Tensor: ...
@binds(layers.max_pool3d)
def max_pool3d(
    input: Tensor,
    kernel_size: Triple,
    stride: Triple | None,
    padding: Triple,
    dilation: Triple,
    ceil_mode: bool,
) -> Tensor: ...
@binds(layers.pixel_shuffle)
def pixel_shuffle(input: Tensor, upscale_factor: int) -> Tensor: ...
@binds(layers.pixel_unshuffle)
def pixel_unshuffle(input: Tensor, downscale_factor: int) -> Tensor: ...
@binds(layers.prelu)
def prelu(input: Tensor, weight: Tensor) -> Tensor: ...
@binds(activations.gelu)
def gelu(input: Tensor, approximate: Literal["none", "tanh"]) -> Tensor: ...
@binds(layers.celu)
def celu(input: Tensor, alpha: float) -> Tensor: ...
@binds(layers.threshold)
def threshold(input: Tensor, threshold: float, value: float) -> Tensor: ...
@binds(activations.elu)
def elu(input: Tensor, alpha: float, scale: float, input_scale: float) -> Tensor: ...
@binds(activations.glu)
def glu(input: Tensor, dim: int) -> Tensor: ...
@binds(activations.hardtanh)
def hardtanh(input: Tensor, min_val: float, max_val: float) -> Tensor: ...
@binds(activations.leaky_relu)
def leaky_relu(input: Tensor, negative_slope: float) -> Tensor: ...
@binds(activations.softplus)
def softplus(input: Tensor, beta: float, threshold: float) -> Tensor: ...
@binds(windows.adaptive_avg_pool2d)
def adaptive_avg_pool2d(input: Tensor, output_size: Pair) -> Tensor: ...
@binds(windows.adaptive_avg_pool3d)
def adaptive_avg_pool3d(input: Tensor, output_size: Triple) -> Tensor: ...
@binds(windows.adaptive_max_pool2d)
def adaptive_max_pool2d(input: Tensor, output_size: Pair) -> tuple[Tensor, Tensor]: ...
@binds(windows.adaptive_max_pool3d)
def adaptive_max_pool3d(input: Tensor, output_size: Triple) -> tuple[Tensor, Tensor]: ...
@binds(windows.avg_pool2d)
def avg_pool2d(
    input: Tensor,
    kernel_size: Pair,
    stride: Pair,
    padding: Pair,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor_override: int | None,
) -> Tensor: ...
@binds(windows.avg_pool3d)
def avg_pool3d(
    input: Tensor,
    kernel_size: Triple,
    stride: Triple,
    padding: Triple,
    ceil_mode: bool,
    count_include_pad: bool,
    divisor_override: int | None,
) -> Tensor: ...
@binds(windows.max_pool2d_with_indices)
def max_pool2d_with_indices(
    input: Tensor, kernel_size: Pair, stride: Pair, padding: Pair, dilation: Pair, ceil_mode: bool
) -> tuple[Tensor, Tensor]: ...
@binds(windows.max_pool3d_with_indices)
def max_pool3d_with_indices(
    input: Tensor, kernel_size: Triple, stride: Triple, padding: Triple, dilation: Triple, ceil_mode: bool
) -> tuple[Tensor, Tensor]: ...
@binds(windows.max_unpool2d)
def max_unpool2d(input: Tensor, indices: Tensor, output_size: Pair) -> Tensor: ...
@binds(windows.max_unpool3d)
def max_unpool3d(
    input: Tensor, indices: Tensor, output_size: Triple, stride: Triple, padding: Triple
) -> Tensor: ...
@binds(windows.pad)
def pad(
    input: Tensor,
    pad: Sequence[int],
    mode: Literal["constant", "reflect", "replicate", "circular"],
    value: float | None,
) -> Tensor: ...
@binds(activations.upsample_trilinear3d)
def upsample_trilinear3d_tlbddd(
    input: Tensor,
    output_size: Triple,
    align_corners: bool,
    scales_d: float | None,
    scales_h: float | None,
    scales_w: float | None,
) -> Tensor: ...
@binds(activations.upsample_nearest2d)
def upsample_nearest2d_tldd(
    input: Tensor, output_size: Pair, scales_h: float | None, scales_w: float | None
) -> Tensor: ...
@binds(activations.upsample_nearest3d)
def upsample_nearest3d_tlddd(
    input: Tensor, output_size: Triple, scales_d: float | None, scales_h: float | None, scales_w: float | None
) -> Tensor: ...
@binds(windows.col2im)
def col2im(
    input: Tensor, output_size: Pair, kernel_size: Pair, dilation: Pair, padding: Pair, stride: Pair
) -> Tensor: ...
@binds(windows.im2col)
def im2col(input: Tensor, kernel_size: Pair, dilation: Pair, padding: Pair, stride: Pair) -> Tensor: ...
@binds(layers.pad_sequence)
def pad_sequence(sequences: Sequence[Tensor], batch_first: bool, padding_value: float) -> Tensor: ...
@binds(models.scaled_dot_product_attention)
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None,
    dropout_p: float,
    is_causal: bool,
    scale: float | None,
    enable_gqa: bool,
) -> Tensor: ...


def _statistics(t: Tensor | None) -> Tensor | None:
    return t if t is None or isinstance(t, MutableTensor) else copies.clone(t)


@typed
def batch_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    training: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> Tensor:
    """Each channel standardised over the batch. Training updates statistics that are `MutableTensor`s."""
    mean, variance = _statistics(running_mean), _statistics(running_var)
    return layers.batch_norm(input, weight, bias, mean, variance, training, momentum, eps, cudnn_enabled)


@typed
def instance_norm(
    input: Tensor,
    weight: Tensor | None,
    bias: Tensor | None,
    running_mean: Tensor | None,
    running_var: Tensor | None,
    use_input_stats: bool,
    momentum: float,
    eps: float,
    cudnn_enabled: bool,
) -> Tensor:
    """`batch_norm` of each sample alone."""
    mean, variance = _statistics(running_mean), _statistics(running_var)
    return layers.instance_norm(
        input, weight, bias, mean, variance, use_input_stats, momentum, eps, cudnn_enabled
    )


@typed
def embedding_renorm(input: Tensor, indices: Tensor, max_norm: float, norm_type: float) -> Tensor:
    """A copy in which those of the indexed rows whose norm is above `max_norm` are scaled down."""
    return layers.embedding_renorm_(copies.clone(input), indices, max_norm, norm_type)


def _resizing(mode: str, rank: int) -> Callable[..., Tensor]:
    def resize(input: Tensor, output_size: Any, scale_factors: Any, align_corners: Any = None) -> Tensor:
        require_rank(input, "the input", rank + 2)
        return interpolation.interpolate(
            input, output_size or None, scale_factors or None, mode, align_corners
        )

    resize.__doc__ = f'Resized in mode "{mode}", to a size or by factors. The other is empty or None.'
    return resize


@binds(_resizing("nearest", 1))
def upsample_nearest1d_tla(
    input: Tensor, output_size: Sequence[int] | None, scale_factors: Sequence[float] | None
) -> Tensor: ...
@binds(_resizing("linear", 1))
def upsample_linear1d_tlba(
    input: Tensor,
    output_size: Sequence[int] | None,
    align_corners: bool,
    scale_factors: Sequence[float] | None,
) -> Tensor: ...


upsample_nearest2d_tla = like(upsample_nearest1d_tla, "upsample_nearest2d_tla", _resizing("nearest", 2))
upsample_nearest3d_tla = like(upsample_nearest1d_tla, "upsample_nearest3d_tla", _resizing("nearest", 3))
upsample_bilinear2d_tlba = like(upsample_linear1d_tlba, "upsample_bilinear2d_tlba", _resizing("bilinear", 2))
upsample_bicubic2d_tlba = like(upsample_linear1d_tlba, "upsample_bicubic2d_tlba", _resizing("bicubic", 2))
upsample_trilinear3d_tlba = like(
    upsample_linear1d_tlba, "upsample_trilinear3d_tlba", _resizing("trilinear", 3)
)
