"""Recurrent cells and stacks on bare tensors, and attention. Gates lie in PyTorch's order."""

from collections.abc import Sequence

from ...core.nn import attention
from .._aten import layers as aten_layers
from ._dialect import typed
from ._tensor import Tensor

__all__ = [
    "gru", "gruCell", "lstm", "lstmCell", "rnnRelu", "rnnReluCell", "rnnTanh", "rnnTanhCell",
    "scaled_dot_product_attention",
]  # fmt: skip


@typed
def lstmCell(
    w_ih: Tensor, w_hh: Tensor, b_ih: Tensor, b_hh: Tensor, hidden: tuple[Tensor, Tensor], t: Tensor
) -> tuple[Tensor, Tensor]:
    """An LSTM's `(h, c)` after one input."""
    h, c = aten_layers.lstm_cell(t, hidden, w_ih, w_hh, b_ih, b_hh)
    return h, c


@typed
def gruCell(w_ih: Tensor, w_hh: Tensor, b_ih: Tensor, b_hh: Tensor, hidden: Tensor, t: Tensor) -> Tensor:
    """A GRU's state after one input."""
    return aten_layers.gru_cell(t, hidden, w_ih, w_hh, b_ih, b_hh)


@typed
def rnnTanhCell(w_ih: Tensor, w_hh: Tensor, b_ih: Tensor, b_hh: Tensor, hidden: Tensor, t: Tensor) -> Tensor:
    """The state of an Elman cell with tanh after one input."""
    return aten_layers.rnn_tanh_cell(t, hidden, w_ih, w_hh, b_ih, b_hh)


@typed
def rnnReluCell(w_ih: Tensor, w_hh: Tensor, b_ih: Tensor, b_hh: Tensor, hidden: Tensor, t: Tensor) -> Tensor:
    """The state of an Elman cell with ReLU after one input."""
    return aten_layers.rnn_relu_cell(t, hidden, w_ih, w_hh, b_ih, b_hh)


@typed
def lstm(
    t: Tensor,
    hidden: tuple[Tensor, Tensor],
    params: Sequence[Tensor],
    hasBiases: bool,
    numLayers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batchFirst: bool,
) -> tuple[Tensor, Tensor, Tensor]:
    """A stack of LSTMs over a sequence: the outputs, `h` and `c`. `params` are in PyTorch's order."""
    outputs, h, c = aten_layers.lstm(
        t, hidden, params, hasBiases, numLayers, dropout, train, bidirectional, batchFirst
    )
    return outputs, h, c


@typed
def gru(
    hidden: Tensor,
    params: Sequence[Tensor],
    hasBiases: bool,
    numLayers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batchFirst: bool,
    t: Tensor,
) -> tuple[Tensor, Tensor]:
    """A stack of GRUs over a sequence: the outputs and the last state."""
    outputs, h = aten_layers.gru(
        t, hidden, params, hasBiases, numLayers, dropout, train, bidirectional, batchFirst
    )
    return outputs, h


@typed
def rnnTanh(
    hidden: Tensor,
    params: Sequence[Tensor],
    hasBiases: bool,
    numLayers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batchFirst: bool,
    t: Tensor,
) -> tuple[Tensor, Tensor]:
    """A stack of Elman cells with tanh over a sequence: the outputs and the last state."""
    outputs, h = aten_layers.rnn_tanh(
        t, hidden, params, hasBiases, numLayers, dropout, train, bidirectional, batchFirst
    )
    return outputs, h


@typed
def rnnRelu(
    hidden: Tensor,
    params: Sequence[Tensor],
    hasBiases: bool,
    numLayers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batchFirst: bool,
    t: Tensor,
) -> tuple[Tensor, Tensor]:
    """A stack of Elman cells with ReLU over a sequence: the outputs and the last state."""
    outputs, h = aten_layers.rnn_relu(
        t, hidden, params, hasBiases, numLayers, dropout, train, bidirectional, batchFirst
    )
    return outputs, h


@typed
def scaled_dot_product_attention(
    query: Tensor,
    key: Tensor,
    value: Tensor,
    mask: Tensor | None,
    dropout_p: float,
    is_causal: bool,
    scale: float,
    enable_gqa: bool,
) -> Tensor:
    """`softmax(scale * query key^T + mask) value`. A `Bool` mask is true where attention is allowed."""
    return attention.scaled_dot_product_attention(
        query, key, value, mask, dropout_p, is_causal, scale, enable_gqa
    )
