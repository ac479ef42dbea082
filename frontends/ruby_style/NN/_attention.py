"""Multi-head attention."""

from typing import Any

from .._dialect import ArgumentError, check_device
from .._options import Device
from .._tensor import Tensor
from . import F, Init
from ._linear import Linear
from ._module import Module
from ._parameter import blank_parameter
from ._settings import constructor

__all__ = ["MultiheadAttention"]


class MultiheadAttention(Module):
    """Several heads over [time, batch, features], or [batch, time, features] if `batch_first`."""

    @constructor
    def __init__(
        self,
        embed_dim: int,
        num_heads: int,
        *,
        dropout: float = 0.0,
        bias: bool = True,
        add_bias_kv: bool = False,
        add_zero_attn: bool = False,
        kdim: int | None = None,
        vdim: int | None = None,
        batch_first: bool = False,
        device: Device | str | None = None,
        dtype: str | None = None,
    ) -> None:
        super().__init__()
        if min(embed_dim, num_heads) < 1 or embed_dim % num_heads:
            raise ArgumentError(
                f"embed_dim must be divisible by num_heads, but they are {embed_dim} and {num_heads}"
            )
        self.embed_dim, self.num_heads, self.head_dim = embed_dim, num_heads, embed_dim // num_heads
        self.kdim, self.vdim = (embed_dim if size is None else size for size in (kdim, vdim))
        self.dropout, self.add_zero_attn, self.batch_first = dropout, add_zero_attn, batch_first

        is_packed = self.kdim == self.vdim == embed_dim
        self.q_proj_weight, self.k_proj_weight, self.v_proj_weight = (
            None if is_packed else blank_parameter(embed_dim, size)
            for size in (embed_dim, self.kdim, self.vdim)
        )
        self.in_proj_weight = blank_parameter(3 * embed_dim, embed_dim) if is_packed else None
        self.in_proj_bias = blank_parameter(3 * embed_dim) if bias else None
        self.bias_k, self.bias_v = (blank_parameter(1, 1, embed_dim) if add_bias_kv else None for _ in "kv")
        self.out_proj = Linear(embed_dim, embed_dim, bias=bias)
        check_device(device)
        self.to(dtype or "float32")
        self.reset_parameters()

    def is_batch_first(self) -> bool:
        """Whether inputs are [batch, time, features]."""
        return self.batch_first

    def reset_parameters(self) -> None:
        """Draw the input projections with Xavier's rule, and zero their biases and the output's."""
        starts = {
            Init.xavier_uniform_: (
                self.in_proj_weight,
                self.q_proj_weight,
                self.k_proj_weight,
                self.v_proj_weight,
            ),
            Init.zeros_: (self.in_proj_bias, self.out_proj.bias),
            Init.xavier_normal_: (self.bias_k, self.bias_v),
        }
        for initialise, parameters in starts.items():
            for parameter in parameters:
                if parameter is not None:
                    initialise(parameter)

    def forward(
        self,
        query: Tensor,
        key: Tensor,
        value: Tensor,
        key_padding_mask: Tensor | None = None,
        need_weights: bool = True,
        attn_mask: Tensor | None = None,
        average_attn_weights: bool = True,
        is_causal: bool = False,
    ) -> list[Any]:
        """`[output, attention weights or None]`. A true mask forbids attention; a floating one is added."""
        return F.multi_head_attention_forward(
            query,
            key,
            value,
            self.embed_dim,
            self.num_heads,
            self.in_proj_weight,
            self.in_proj_bias,
            self.bias_k,
            self.bias_v,
            self.add_zero_attn,
            self.dropout,
            self.out_proj.weight,
            self.out_proj.bias,
            self.training,
            key_padding_mask,
            need_weights,
            attn_mask,
            self.in_proj_weight is None,
            self.q_proj_weight,
            self.k_proj_weight,
            self.v_proj_weight,
            average_attn_weights=average_attn_weights,
            is_causal=is_causal,
            batch_first=self.batch_first,
        )
