"""The transformer, its encoder and decoder, and their layers.

An `is_causal` argument only promises that the mask beside it is the causal one, as in PyTorch.
"""

from collections.abc import Callable
from typing import Any, ClassVar, Literal, TypeAlias

from ....core import dtypes
from ....core.nn.attention import causal_mask
from .._dialect import ArgumentError
from .._native import method, native
from .._tensor import Tensor
from . import F, Init
from ._attention import MultiheadAttention
from ._containers import ModuleList
from ._dropout import Dropout
from ._linear import Linear
from ._module import Module
from ._normalisation import LayerNorm
from ._settings import constructor

__all__ = [
    "Transformer", "TransformerDecoder", "TransformerDecoderLayer", "TransformerEncoder",
    "TransformerEncoderLayer",
]  # fmt: skip

_Block: TypeAlias = Callable[[Tensor], Tensor]
_Activation: TypeAlias = Literal["relu", "gelu"] | _Block
_Mask: TypeAlias = Tensor | None


class TransformerLayer(Module):
    """Residual blocks: each attention, then a feed-forward net. Block n has `norm<n>` and `dropout<n>`."""

    _attentions: ClassVar[tuple[str, ...]]
    self_attn: MultiheadAttention

    @constructor
    def __init__(
        self,
        d_model: int,
        n_head: int,
        *,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: _Activation = "relu",
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        bias: bool = True,
    ) -> None:
        super().__init__()
        self.d_model, self.n_head, self.dim_feedforward = d_model, n_head, dim_feedforward
        self.layer_norm_eps, self.batch_first, self.norm_first = layer_norm_eps, batch_first, norm_first
        for name in self._attentions:
            self.add_module(
                name, MultiheadAttention(d_model, n_head, dropout=dropout, bias=bias, batch_first=batch_first)
            )
        self.linear1 = Linear(d_model, dim_feedforward, bias=bias)
        self.dropout = Dropout(p=dropout)
        self.linear2 = Linear(dim_feedforward, d_model, bias=bias)
        blocks = range(1, len(self._attentions) + 2)
        for block in blocks:
            self.add_module(f"norm{block}", LayerNorm(d_model, eps=layer_norm_eps, bias=bias))
        for block in blocks:
            self.add_module(f"dropout{block}", Dropout(p=dropout))
        self.activation: _Block = getattr(F, activation) if isinstance(activation, str) else activation

    def _feed_forward(self, x: Tensor) -> Tensor:
        return self.linear2(self.dropout(self.activation(self.linear1(x))))

    def _through(self, x: Tensor, *attentions: _Block) -> Tensor:
        for number, block in enumerate((*attentions, self._feed_forward), 1):
            norm, dropout = getattr(self, f"norm{number}"), getattr(self, f"dropout{number}")
            x = x + dropout(block(norm(x))) if self.norm_first else norm(x + dropout(block(x)))
        return x


def _attending(
    attention: Module, memory: Tensor | None, mask: _Mask, padding: _Mask, is_causal: bool
) -> _Block:
    """The block that attends to `memory` or, with none, to its own input."""

    def block(x: Tensor) -> Tensor:
        source = x if memory is None else memory
        return attention(x, source, source, padding, need_weights=False, attn_mask=mask, is_causal=is_causal)[
            0
        ]

    return block


class TransformerEncoderLayer(TransformerLayer):
    """Self-attention, then a feed-forward net."""

    _attentions = ("self_attn",)

    def forward(
        self, src: Tensor, src_mask: _Mask = None, src_key_padding_mask: _Mask = None, is_causal: bool = False
    ) -> Tensor:
        """The encoded sequence."""
        return self._through(src, _attending(self.self_attn, None, src_mask, src_key_padding_mask, is_causal))


class TransformerDecoderLayer(TransformerLayer):
    """Self-attention, attention to the encoder's output, then a feed-forward net."""

    _attentions = ("self_attn", "multihead_attn")
    multihead_attn: MultiheadAttention

    def forward(
        self,
        tgt: Tensor,
        memory: Tensor,
        tgt_mask: _Mask = None,
        memory_mask: _Mask = None,
        tgt_key_padding_mask: _Mask = None,
        memory_key_padding_mask: _Mask = None,
        tgt_is_causal: bool = False,
        memory_is_causal: bool = False,
    ) -> Tensor:
        """The decoded sequence."""
        return self._through(
            tgt,
            _attending(self.self_attn, None, tgt_mask, tgt_key_padding_mask, tgt_is_causal),
            _attending(self.multihead_attn, memory, memory_mask, memory_key_padding_mask, memory_is_causal),
        )


class _Repeated(Module):
    def __init__(self, model: Module, num_layers: int, norm: Module | None) -> None:
        super().__init__()
        self.layers = ModuleList([model.deep_dup() for _ in range(num_layers)])
        self.num_layers, self.norm = num_layers, norm

    def _through(self, x: Tensor, *arguments: Any, **options: Any) -> Tensor:
        for each in self.layers:
            x = each(x, *arguments, **options)
        return x if self.norm is None else self.norm(x)


class TransformerEncoder(_Repeated):
    """Copies of an encoder layer, then an optional norm."""

    @constructor
    def __init__(self, encoder_layer: Module, num_layers: int, *, norm: Module | None = None) -> None:
        super().__init__(encoder_layer, num_layers, norm)

    def forward(
        self, src: Tensor, mask: _Mask = None, src_key_padding_mask: _Mask = None, **options: Any
    ) -> Tensor:
        """The encoded sequence. Further keywords go to each layer."""
        return self._through(src, src_mask=mask, src_key_padding_mask=src_key_padding_mask, **options)


class TransformerDecoder(_Repeated):
    """Copies of a decoder layer, then an optional norm."""

    @constructor
    def __init__(self, decoder_layer: Module, num_layers: int, *, norm: Module | None = None) -> None:
        super().__init__(decoder_layer, num_layers, norm)

    def forward(self, tgt: Tensor, memory: Tensor, *masks: _Mask, **options: Any) -> Tensor:
        """The decoded sequence. The masks are those of `TransformerDecoderLayer.forward`."""
        return self._through(tgt, memory, *masks, **options)


class Transformer(Module):
    """An encoder and a decoder, over [time, batch, d_model], or [batch, time, d_model] if `batch_first`."""

    @constructor
    def __init__(
        self,
        *,
        d_model: int = 512,
        nhead: int = 8,
        num_encoder_layers: int = 6,
        num_decoder_layers: int = 6,
        dim_feedforward: int = 2048,
        dropout: float = 0.1,
        activation: _Activation = "relu",
        custom_encoder: Module | None = None,
        custom_decoder: Module | None = None,
        layer_norm_eps: float = 1e-5,
        batch_first: bool = False,
        norm_first: bool = False,
        bias: bool = True,
    ) -> None:
        super().__init__()
        self.d_model, self.nhead, self.batch_first = d_model, nhead, batch_first

        def half(stack: Callable[..., Module], kind: type[TransformerLayer], count: int) -> Module:
            model = kind(
                d_model,
                nhead,
                dim_feedforward=dim_feedforward,
                dropout=dropout,
                activation=activation,
                layer_norm_eps=layer_norm_eps,
                batch_first=batch_first,
                norm_first=norm_first,
                bias=bias,
            )
            return stack(model, count, norm=LayerNorm(d_model, eps=layer_norm_eps, bias=bias))

        self.encoder = custom_encoder or half(TransformerEncoder, TransformerEncoderLayer, num_encoder_layers)
        self.decoder = custom_decoder or half(TransformerDecoder, TransformerDecoderLayer, num_decoder_layers)
        self.reset_parameters()

    def is_batch_first(self) -> bool:
        """Whether inputs are [batch, time, features]."""
        return self.batch_first

    def reset_parameters(self) -> None:
        """Draw every matrix with Xavier's rule."""
        for module in self.modules():  # parents first, which is the order of PyTorch's draws
            for parameter in module.parameters(recurse=False):
                if len(parameter.shape) > 1:
                    Init.xavier_uniform_(parameter)

    @method
    def forward(
        self,
        src: Tensor,
        tgt: Tensor,
        src_mask: _Mask = None,
        tgt_mask: _Mask = None,
        memory_mask: _Mask = None,
        src_key_padding_mask: _Mask = None,
        tgt_key_padding_mask: _Mask = None,
        memory_key_padding_mask: _Mask = None,
    ) -> Tensor:
        """The target sequence, decoded against the encoded source."""
        batch = 0 if self.batch_first else 1
        if len(src.shape) == len(tgt.shape) == 3 and src.shape[batch] != tgt.shape[batch]:
            raise ArgumentError(
                f"the batch number of src and tgt must be equal: got {src.shape} and {tgt.shape}"
            )
        if src.shape[-1:] != [self.d_model] or tgt.shape[-1:] != [self.d_model]:
            raise ArgumentError(f"the feature number of src and tgt must be equal to d_model, {self.d_model}")
        return self.decoder(
            tgt,
            self.encoder(src, mask=src_mask, src_key_padding_mask=src_key_padding_mask),
            tgt_mask=tgt_mask,
            memory_mask=memory_mask,
            tgt_key_padding_mask=tgt_key_padding_mask,
            memory_key_padding_mask=memory_key_padding_mask,
        )

    @staticmethod
    @native
    def generate_square_subsequent_mask(sz: int) -> Tensor:
        """The mask under which no position attends to a later one."""
        return causal_mask(Tensor, sz, sz, dtypes.float32)
