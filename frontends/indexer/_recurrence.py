"""Recurrent cells and stacks of them, as functions of their parameters."""

from collections.abc import Sequence

from ...core.nn import recurrent
from .._aten import layers as aten_layers
from .._aten.forms import over_packed
from ._dialect import checked, given
from ._generating import generated
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "Gru", "GruCell", "GruData", "Lstm", "LstmCell", "LstmData", "MustGru", "MustGruCell", "MustGruData",
    "MustLstm", "MustLstmCell", "MustLstmData", "MustPadSequence", "MustRnnRelu", "MustRnnReluCell",
    "MustRnnReluData", "MustRnnTanh", "MustRnnTanhCell", "MustRnnTanhData", "PadSequence", "RnnRelu",
    "RnnReluCell", "RnnReluData", "RnnTanh", "RnnTanhCell", "RnnTanhData",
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
def _lstm_data(
    data: Tensor, batchSizes: Tensor, hx: Sequence[Tensor], params: Sequence[Tensor], hasBiases: bool,
    numLayers: int, dropout: float, train: bool, bidirectional: bool,
) -> tuple[Tensor, Tensor, Tensor]: ...
def _gru_data(
    data: Tensor, batchSizes: Tensor, hx: Tensor, params: Sequence[Tensor], hasBiases: bool, numLayers: int,
    dropout: float, train: bool, bidirectional: bool,
) -> tuple[Tensor, Tensor]: ...
def _pad_sequence(sequences: Sequence[Tensor], batchFirst: bool, paddingValue: float) -> Tensor: ...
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


MustLstmData, LstmData = generated(over_packed(recurrent.LSTM), _lstm_data, "`Lstm` over packed sequences.")
MustGruData, GruData = generated(over_packed(recurrent.GRU), _gru_data, "`Gru` over packed sequences.")
MustRnnTanhData, RnnTanhData = generated(
    over_packed(recurrent.RNN_TANH), _gru_data, "`RnnTanh` over packed sequences."
)
MustRnnReluData, RnnReluData = generated(
    over_packed(recurrent.RNN_RELU), _gru_data, "`RnnRelu` over packed sequences."
)
MustPadSequence, PadSequence = generated(
    aten_layers.pad_sequence,
    _pad_sequence,
    "Sequences of several lengths, filled out to the longest and stacked.",
)
