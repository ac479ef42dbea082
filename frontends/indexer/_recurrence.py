"""Recurrent cells and stacks of them, as functions of their parameters."""

from collections.abc import Sequence

from ...core.nn import recurrent
from .._aten import layers as aten_layers
from ._dialect import checked, given
from ._generating import generated
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "Gru", "GruCell", "Lstm", "LstmCell", "MustGru", "MustGruCell", "MustLstm", "MustLstmCell", "MustRnnRelu",
    "MustRnnReluCell", "MustRnnTanh", "MustRnnTanhCell", "RnnRelu", "RnnReluCell", "RnnTanh", "RnnTanhCell",
]  # fmt: skip


# fmt: off
def _lstm(
    input: Tensor, hx: Sequence[Tensor], params: Sequence[Tensor], hasBiases: bool, numLayers: int,
    dropout: float, train: bool, bidirectional: bool, batchFirst: bool,
) -> tuple[Tensor, Tensor, Tensor]: ...
def _gru(
    input: Tensor, hx: Tensor, params: Sequence[Tensor], hasBiases: bool, numLayers: int, dropout: float,
    train: bool, bidirectional: bool, batchFirst: bool,
) -> tuple[Tensor, Tensor]: ...
def _gru_cell(
    input: Tensor, hx: Tensor, wIh: Tensor, wHh: Tensor, bIh: Tensor | None, bHh: Tensor | None
) -> Tensor: ...
# fmt: on


MustLstm, Lstm = generated(aten_layers.lstm, _lstm, "An LSTM's outputs for a sequence, and its last state.")


@checked
def MustLstmCell(
    input: Tensor, hx: Sequence[Tensor], wIh: Tensor, wHh: Tensor, bIh: Tensor | None, bHh: Tensor | None
) -> tuple[Tensor, Tensor]:
    """An LSTM's state after one input."""
    hidden, memory = recurrent.step(
        recurrent.LSTM, input, hx, recurrent.Weights(wIh, wHh, given(bIh), given(bHh))
    )
    return hidden, memory


LstmCell = twin(MustLstmCell)


MustGru, Gru = generated(aten_layers.gru, _gru, "A GRU's outputs for a sequence, and its last state.")
MustGruCell, GruCell = generated(aten_layers.gru_cell, _gru_cell, "A GRU's state after one input.")
MustRnnTanh, RnnTanh = generated(
    aten_layers.rnn_tanh, _gru, "A tanh network's outputs for a sequence, and its last state."
)
MustRnnTanhCell, RnnTanhCell = generated(
    aten_layers.rnn_tanh_cell, _gru_cell, "A tanh network's state after one input."
)
MustRnnRelu, RnnRelu = generated(
    aten_layers.rnn_relu, _gru, "A ReLU network's outputs for a sequence, and its last state."
)
MustRnnReluCell, RnnReluCell = generated(
    aten_layers.rnn_relu_cell, _gru_cell, "A ReLU network's state after one input."
)
