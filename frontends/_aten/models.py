"""The ops that PyTorch's own modules are lowered to, as a saved model calls them. Many are internal to it."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, overload

from ...core import dtypes, ops
from ...core.checks import shape_with_rank, wrap_dim
from ...core.errors import ArgumentError
from ...core.nn import activations, attention, interpolation, normalisation, packing
from ...core.nn.convolution import convolve
from ...core.nn.linear import linear
from ...core.tensor import dtype_of, rank_of, shape_of
from . import layers, views
from .forms import named, overloaded
from .types import Device, Layout, ScalarType, Several, Tensor

__all__ = [
    "_convolution", "_convolution_mode", "_log_softmax", "_native_multi_head_attention",
    "_pack_padded_sequence", "_pad_packed_sequence", "_shape_as_tensor", "_softmax",
    "_transformer_encoder_layer_fwd", "_unique2", "_upsample_bicubic2d_aa", "_upsample_bilinear2d_aa",
    "_upsample_nearest_exact1d", "_upsample_nearest_exact2d", "_upsample_nearest_exact3d", "_weight_norm",
]  # fmt: skip


def _converted(input: Tensor, dtype: Any, copy: bool) -> Tensor:
    result = input if dtype is None else ops.cast(input, dtype)
    return ops.clone(input) if copy and result is input else result


@overload
def to(input: Tensor, other: Tensor, non_blocking: bool = False, copy: bool = False) -> Tensor:
    return _converted(input, dtype_of(other), copy)


@overload
def to(
    input: Tensor,
    dtype: ScalarType | None = None,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: int | None = None,
    *,
    layout: Layout | None = None,
    device: Device | None = None,
) -> Tensor:
    return _converted(input, dtype, copy)


@overload
def to(
    input: Tensor,
    device: Device | None,
    dtype: ScalarType | None = None,
    non_blocking: bool = False,
    copy: bool = False,
    memory_format: int | None = None,
) -> Tensor:
    return _converted(input, dtype, copy)


@overloaded
def to(*arguments: Any, **options: Any) -> Any:
    """The tensor in a dtype, or in another tensor's. It is itself if that changes nothing, unless `copy`."""


def index(input: Tensor, indices: Sequence[Tensor | None]) -> Tensor:
    """`input[*indices]`. None stands for a whole dimension."""
    return ops.index(input, tuple([slice(None) if each is None else each for each in indices]))


def one_hot(input: Tensor, num_classes: int = -1) -> Tensor:
    """A new last dimension with a 1 at each label."""
    return ops.one_hot(input, num_classes)


def unsafe_chunk(input: Tensor, chunks: int, dim: int = 0) -> list[Tensor]:
    """`chunk`, for a caller that writes to the pieces."""
    return [ops.clone(piece) for piece in views.chunk(input, chunks, dim)]


def unsafe_split(input: Tensor, split_size: int, dim: int = 0) -> list[Tensor]:
    """`split`, for a caller that writes to the pieces."""
    return [ops.clone(piece) for piece in views.split(input, split_size, dim)]


def _shape_as_tensor(input: Tensor) -> Tensor:
    """The sizes, as a vector."""
    return ops.from_data(input._dialect, [*shape_of(input)], dtypes.int64)


def _unique2(
    input: Tensor, sorted: bool = True, return_inverse: bool = False, return_counts: bool = False
) -> Several[Tensor]:
    """The distinct elements, which one each input is, and their counts, whichever are asked for."""
    return ops.unique(input)


def _softmax(input: Tensor, dim: int, half_to_float: Literal[False]) -> Tensor:
    """`softmax`."""
    return ops.softmax(input, dim)


def _log_softmax(input: Tensor, dim: int, half_to_float: Literal[False]) -> Tensor:
    """`log_softmax`."""
    return ops.log_softmax(input, dim)


def _convolution(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: Sequence[int],
    dilation: Sequence[int],
    transposed: bool,
    output_padding: Sequence[int],
    groups: int,
    benchmark: bool,
    deterministic: bool,
    cudnn_enabled: bool,
    allow_tf32: bool = False,
) -> Tensor:
    """`convolution`. The last four arguments choose among a GPU's kernels."""
    return layers.convolution(
        input, weight, bias, stride, padding, dilation, transposed, output_padding, groups
    )


def _convolution_mode(
    input: Tensor,
    weight: Tensor,
    bias: Tensor | None,
    stride: Sequence[int],
    padding: str,
    dilation: Sequence[int],
    groups: int,
) -> Tensor:
    """A convolution whose padding is "valid" or "same"."""
    rank = len(shape_with_rank(weight, 3, 5)) - 2
    return convolve(rank, input, weight, bias, stride, padding, dilation, groups)


def _weight_norm(v: Tensor, g: Tensor, dim: int = 0) -> Tensor:
    """The directions `v`, one for each position along `dim`, with the lengths `g`. -1 means one in all."""
    if dim == -1:
        return ops.mul(v, ops.div(g, ops.norm(v)))
    others = [each for each in range(rank_of(v)) if each != wrap_dim(dim, rank_of(v))]
    return ops.mul(v, ops.div(g, ops.norm(v, 2, others, True) if others else ops.abs(v)))


def _resizing(name: str, mode: str):  # noqa: ANN202 (inferred, so that editors see the signature)
    def nearest(
        input: Tensor, output_size: Sequence[int] | None, scale_factors: Sequence[float] | None = None
    ) -> Tensor:
        return interpolation.interpolate(input, output_size, scale_factors, mode)

    def antialiased(
        input: Tensor,
        output_size: Sequence[int] | None,
        align_corners: bool,
        scale_factors: Sequence[float] | None = None,
    ) -> Tensor:
        return interpolation.interpolate(input, output_size, scale_factors, mode, align_corners, False, True)

    function = nearest if mode == "nearest-exact" else antialiased
    return named(function, name, f'Resized to a size, or by factors, in mode "{mode}".')


_upsample_nearest_exact1d = _resizing("_upsample_nearest_exact1d", "nearest-exact")
_upsample_nearest_exact2d = _resizing("_upsample_nearest_exact2d", "nearest-exact")
_upsample_nearest_exact3d = _resizing("_upsample_nearest_exact3d", "nearest-exact")
_upsample_bilinear2d_aa = _resizing("_upsample_bilinear2d_aa", "bilinear")
_upsample_bicubic2d_aa = _resizing("_upsample_bicubic2d_aa", "bicubic")


def _pack_padded_sequence(input: Tensor, lengths: Tensor, batch_first: bool) -> Several[Tensor]:
    """Sequences without their padding, step by step, and how many reach each step."""
    return packing.pack(ops.transpose(input, 0, 1) if batch_first else input, lengths)


def _pad_packed_sequence(
    data: Tensor, batch_sizes: Tensor, batch_first: bool, padding_value: float, total_length: int
) -> Several[Tensor]:
    """The inverse of `_pack_padded_sequence`."""
    padded, lengths = packing.unpack(data, batch_sizes, padding_value, total_length)
    return ops.transpose(padded, 0, 1) if batch_first else padded, lengths


def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    attn_mask: Tensor | None = None,
    dropout_p: float = 0.0,
    is_causal: bool = False,
    *,
    scale: float | None = None,
    enable_gqa: bool = False,
) -> Tensor:
    """`softmax(query @ key.T * scale + attn_mask) @ value`."""
    return attention.scaled_dot_product_attention(
        query, key, value, attn_mask, dropout_p, is_causal, scale, enable_gqa
    )


def _native_multi_head_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    embed_dim: int,
    num_head: int,
    qkv_weight: Tensor,
    qkv_bias: Tensor,
    proj_weight: Tensor,
    proj_bias: Tensor,
    mask: Tensor | None = None,
    need_weights: bool = True,
    average_attn_weights: bool = True,
    mask_type: int | None = None,
) -> tuple[Tensor, Tensor | None]:
    """Attention over [batch, time, features]. A mask forbids where it is not 0. Type 1 is by key."""
    if shape_with_rank(query, 3, 3)[2] != embed_dim:
        raise ArgumentError("the query's last size is not embed_dim, which is {size}", size=embed_dim)
    weights, biases = [ops.split(each, [embed_dim] * 3) for each in (qkv_weight, qkv_bias)]
    projections = attention.Projections(weights, biases, proj_weight, proj_bias)
    if mask is not None:
        mask = ops.ne(ops.flatten(mask, 0, 1) if rank_of(mask) == 4 else mask, 0)
    masks = (None, mask) if mask_type == 1 else (mask, None)
    output, shares = attention.multi_head_attention(
        query, key, value, num_head, projections, *masks, batch_first=True, need_weights=need_weights
    )
    return output, ops.mean(shares, 1) if shares is not None and average_attn_weights else shares


def _transformer_encoder_layer_fwd(
    src: Tensor,
    embed_dim: int,
    num_heads: int,
    qkv_weight: Tensor,
    qkv_bias: Tensor,
    proj_weight: Tensor,
    proj_bias: Tensor,
    use_gelu: bool,
    norm_first: bool,
    eps: float,
    norm_weight_1: Tensor,
    norm_bias_1: Tensor,
    norm_weight_2: Tensor,
    norm_bias_2: Tensor,
    ffn_weight_1: Tensor,
    ffn_bias_1: Tensor,
    ffn_weight_2: Tensor,
    ffn_bias_2: Tensor,
    mask: Tensor | None = None,
    mask_type: int | None = None,
) -> Tensor:
    """A transformer's encoder layer over [batch, time, features], with no dropout."""

    def attend(x: Tensor) -> Tensor:
        weights = qkv_weight, qkv_bias, proj_weight, proj_bias
        options = mask, False, False, mask_type
        return _native_multi_head_attention(x, x, x, embed_dim, num_heads, *weights, *options)[0]

    def feed(x: Tensor) -> Tensor:
        activation = activations.gelu if use_gelu else ops.relu
        return linear(activation(linear(x, ffn_weight_1, ffn_bias_1)), ffn_weight_2, ffn_bias_2)

    for block, weight, bias in ((attend, norm_weight_1, norm_bias_1), (feed, norm_weight_2, norm_bias_2)):
        if norm_first:
            src = ops.add(src, block(normalisation.layer_norm(src, embed_dim, weight, bias, eps)))
        else:
            src = normalisation.layer_norm(ops.add(src, block(src)), embed_dim, weight, bias, eps)
    return src
