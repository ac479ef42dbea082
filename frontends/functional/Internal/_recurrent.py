"""Recurrent cells and stacks."""

from collections.abc import Callable, Sequence
from typing import Any

from ....core.nn import recurrent
from ..._aten import layers
from ..._aten.forms import named, over_packed
from .._dialect import primed, typed
from .._tensor import Tensor
from ._binding import binds, like

__all__ = [
    "gru", "gru_cell", "lstm", "lstm_cell", "rnnRelu", "rnnTanh", "rnn_relu_cell", "rnn_tanh_cell",
]  # fmt: skip


@binds(layers.gru_cell)
def gru_cell(
    input: Tensor, hx: Tensor, w_ih: Tensor, w_hh: Tensor, b_ih: Tensor | None, b_hh: Tensor | None
) -> Tensor: ...


rnn_tanh_cell = like(gru_cell, "rnn_tanh_cell", layers.rnn_tanh_cell)
rnn_relu_cell = like(gru_cell, "rnn_relu_cell", layers.rnn_relu_cell)


@typed
def lstm_cell(
    input: Tensor, hx: Sequence[Tensor], w_ih: Tensor, w_hh: Tensor, b_ih: Tensor | None, b_hh: Tensor | None
) -> tuple[Tensor, Tensor]:
    """An LSTM's `(h, c)` after one input."""
    return tuple(layers.lstm_cell(input, hx, w_ih, w_hh, b_ih, b_hh))


def _stack(name: str, op: Callable[..., Any], cell: recurrent.Cell):  # noqa: ANN202 (inferred, for editors)
    run = over_packed(cell)

    def packed(
        data: Tensor,
        batch_sizes: Tensor,
        hx: Tensor | Sequence[Tensor],
        params: Sequence[Tensor],
        has_biases: bool,
        num_layers: int,
        dropout: float,
        train: bool,
        bidirectional: bool,
    ) -> tuple[Tensor, ...]:
        return run(data, batch_sizes, hx, params, has_biases, num_layers, dropout, train, bidirectional)

    def padded(
        input: Tensor,
        hx: Tensor | Sequence[Tensor],
        params: Sequence[Tensor],
        has_biases: bool,
        num_layers: int,
        dropout: float,
        train: bool,
        bidirectional: bool,
        batch_first: bool,
    ) -> tuple[Tensor, ...]:
        return op(input, hx, params, has_biases, num_layers, dropout, train, bidirectional, batch_first)

    doc = f"{op.__doc__} The primed form takes packed `data, batch_sizes` for `input`, and no `batch_first`."
    return primed(packed)(named(padded, name, doc))


lstm = _stack("lstm", layers.lstm, recurrent.LSTM)
gru = _stack("gru", layers.gru, recurrent.GRU)
rnnTanh = _stack("rnnTanh", layers.rnn_tanh, recurrent.RNN_TANH)
rnnRelu = _stack("rnnRelu", layers.rnn_relu, recurrent.RNN_RELU)
