"""Recurrent cells and stacks on bare tensors, and attention. Gates lie in PyTorch's order."""

from collections.abc import Sequence

from ...core.errors import ArgumentError
from ...core.nn import attention, recurrent
from ...core.nn.recurrent import Weights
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
    h, c = recurrent.step(recurrent.LSTM, t, hidden, Weights(w_ih, w_hh, b_ih, b_hh))
    return h, c


@typed
def gruCell(w_ih: Tensor, w_hh: Tensor, b_ih: Tensor, b_hh: Tensor, hidden: Tensor, t: Tensor) -> Tensor:
    """A GRU's state after one input."""
    return recurrent.step(recurrent.GRU, t, [hidden], Weights(w_ih, w_hh, b_ih, b_hh))[0]


@typed
def rnnTanhCell(w_ih: Tensor, w_hh: Tensor, b_ih: Tensor, b_hh: Tensor, hidden: Tensor, t: Tensor) -> Tensor:
    """The state of an Elman cell with tanh after one input."""
    return recurrent.step(recurrent.RNN_TANH, t, [hidden], Weights(w_ih, w_hh, b_ih, b_hh))[0]


@typed
def rnnReluCell(w_ih: Tensor, w_hh: Tensor, b_ih: Tensor, b_hh: Tensor, hidden: Tensor, t: Tensor) -> Tensor:
    """The state of an Elman cell with ReLU after one input."""
    return recurrent.step(recurrent.RNN_RELU, t, [hidden], Weights(w_ih, w_hh, b_ih, b_hh))[0]


def _cells(params: Sequence[Tensor], hasBiases: bool, numLayers: int, bidirectional: bool) -> list[Weights]:
    each = 4 if hasBiases else 2
    count = each * numLayers * (2 if bidirectional else 1)
    if len(params) != count:
        raise ArgumentError(
            "these layers take {count} parameters, not {given}", count=count, given=len(params)
        )
    return [Weights(*params[start : start + each]) for start in range(0, count, each)]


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
    cells = _cells(params, hasBiases, numLayers, bidirectional)
    outputs, (h, c) = recurrent.run(
        recurrent.LSTM, t, hidden, cells, bidirectional, dropout, train, batchFirst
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
    cells = _cells(params, hasBiases, numLayers, bidirectional)
    outputs, (h,) = recurrent.run(
        recurrent.GRU, t, [hidden], cells, bidirectional, dropout, train, batchFirst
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
    cells = _cells(params, hasBiases, numLayers, bidirectional)
    outputs, (h,) = recurrent.run(
        recurrent.RNN_TANH, t, [hidden], cells, bidirectional, dropout, train, batchFirst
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
    cells = _cells(params, hasBiases, numLayers, bidirectional)
    outputs, (h,) = recurrent.run(
        recurrent.RNN_RELU, t, [hidden], cells, bidirectional, dropout, train, batchFirst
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
