"""Linear maps, embeddings and attention."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from .....core import ops
from .....core.errors import ArgumentError, ShapeError
from .....core.nn import attention
from .....core.nn import embedding as tables
from .....core.nn import linear as maps
from ..._native import native
from ..._tensor import Tensor

__all__ = [
    "embedding", "embedding_bag", "linear", "multi_head_attention_forward", "one_hot",
    "scaled_dot_product_attention",
]  # fmt: skip

BagMode: TypeAlias = Literal["sum", "mean", "max"]


@native
def linear(input: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
    """`input @ weight.T + bias`. The bias must be given, if only as None."""
    return maps.linear(input, weight, bias)


@native
def one_hot(input: Tensor, num_classes: int = -1) -> Tensor:
    """A new last dimension with a 1 at each label. -1 classes means one more than the largest label."""
    return ops.one_hot(input, num_classes)


@native
def embedding(
    input: Tensor,
    weight: Tensor,
    *,
    padding_idx: int | None = None,
    max_norm: float | None = None,
    norm_type: float = 2.0,
    scale_grad_by_freq: bool = False,
    sparse: bool = False,
) -> Tensor:
    """The weight's row for each index. `max_norm` first scales those rows down, in place.

    With `sparse` the gradient has the same values, and is stored densely too.
    """
    if max_norm is not None:
        tables.limit_norms(weight, input, max_norm, norm_type)
    return tables.embedding(weight, input, padding_idx, scale_grad_by_freq)


@native
def embedding_bag(
    input: Tensor,
    weight: Tensor,
    offsets: Tensor | None = None,
    max_norm: float | None = None,
    norm_type: float = 2,
    scale_grad_by_freq: bool = False,
    mode: BagMode = "mean",
    sparse: bool = False,
    per_sample_weights: Tensor | None = None,
    include_last_offset: bool = False,
    padding_idx: int | None = None,
) -> Tensor:
    """`embedding`, pooled over each row of 2-D indices, or each run of 1-D ones that starts at an offset."""
    if max_norm is not None:
        tables.limit_norms(weight, input, max_norm, norm_type)
    return tables.embedding_bag(
        weight, input, offsets, mode, per_sample_weights, include_last_offset, padding_idx, scale_grad_by_freq
    )


@native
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
    """`softmax(query @ key.T * scale + attn_mask) @ value`. A true mask allows attention."""
    return attention.scaled_dot_product_attention(
        query, key, value, attn_mask, dropout_p, is_causal, scale, enable_gqa
    )


@native
def multi_head_attention_forward(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    embed_dim_to_check: int,
    num_heads: int,
    in_proj_weight: Tensor | None,
    in_proj_bias: Tensor | None,
    bias_k: Tensor | None,
    bias_v: Tensor | None,
    add_zero_attn: bool,
    dropout_p: float,
    out_proj_weight: Tensor,
    out_proj_bias: Tensor | None,
    training: bool = True,
    key_padding_mask: Tensor | None = None,
    need_weights: bool = True,
    attn_mask: Tensor | None = None,
    use_separate_proj_weight: bool = False,
    q_proj_weight: Tensor | None = None,
    k_proj_weight: Tensor | None = None,
    v_proj_weight: Tensor | None = None,
    *,
    average_attn_weights: bool = True,
    is_causal: bool = False,
    batch_first: bool = False,
) -> list[Any]:
    """What `NN.MultiheadAttention` computes: `[output, weights or None]`. A true mask forbids attention.

    `is_causal` only promises that `attn_mask` is the causal mask.
    """
    if query.shape[-1:] != [embed_dim_to_check]:
        raise ShapeError(
            "the query must have {count} features, not shape {shape}",
            count=embed_dim_to_check,
            shape=query.shape,
        )
    if is_causal and attn_mask is None:
        raise ArgumentError("is_causal is a hint, and needs the causal mask as attn_mask")
    given = (
        [q_proj_weight, k_proj_weight, v_proj_weight] if use_separate_proj_weight else _thirds(in_proj_weight)
    )
    weights = [weight for weight in given if weight is not None]
    if len(weights) != 3:
        raise ArgumentError("the query, key and value each need a projection weight")
    projections = attention.Projections(
        weights, _thirds(in_proj_bias), out_proj_weight, out_proj_bias, bias_k, bias_v
    )
    masks, dropout_p = (attn_mask, key_padding_mask), dropout_p if training else 0
    output, shares = attention.multi_head_attention(
        query, key, value, num_heads, projections, *masks, dropout_p, add_zero_attn, batch_first, need_weights
    )
    if shares is None:
        return [output, None]
    return [output, ops.mean(shares, -3) if average_attn_weights else shares]


def _thirds(packed: Tensor | None) -> Sequence[Tensor | None]:
    return [None] * 3 if packed is None else ops.split(packed, [len(packed) // 3] * 3)
