"""Recurrent cells and stacks of them, as functions of their parameters."""

from collections.abc import Sequence

from ...core.nn import recurrent
from ._dialect import checked, given
from ._methods.recurrence import run_stack
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "Gru",
    "GruCell",
    "Lstm",
    "LstmCell",
    "MustGru",
    "MustGruCell",
    "MustLstm",
    "MustLstmCell",
    "MustRnnRelu",
    "MustRnnReluCell",
    "MustRnnTanh",
    "MustRnnTanhCell",
    "RnnRelu",
    "RnnReluCell",
    "RnnTanh",
    "RnnTanhCell",
]


@checked
def MustLstm(
    input: Tensor,
    hx: Sequence[Tensor],
    params: Sequence[Tensor],
    hasBiases: bool,
    numLayers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batchFirst: bool,
) -> tuple[Tensor, Tensor, Tensor]:
    """An LSTM's outputs for a sequence, and its last state."""
    return run_stack(
        recurrent.LSTM, input, hx, params, hasBiases, numLayers, dropout, train, bidirectional, batchFirst
    )


Lstm = twin(MustLstm)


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


@checked
def MustGru(
    input: Tensor,
    hx: Tensor,
    params: Sequence[Tensor],
    hasBiases: bool,
    numLayers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batchFirst: bool,
) -> tuple[Tensor, Tensor]:
    """A GRU's outputs for a sequence, and its last state."""
    return run_stack(
        recurrent.GRU, input, [hx], params, hasBiases, numLayers, dropout, train, bidirectional, batchFirst
    )


Gru = twin(MustGru)


@checked
def MustGruCell(
    input: Tensor, hx: Tensor, wIh: Tensor, wHh: Tensor, bIh: Tensor | None, bHh: Tensor | None
) -> Tensor:
    """A GRU's state after one input."""
    return recurrent.step(recurrent.GRU, input, [hx], recurrent.Weights(wIh, wHh, given(bIh), given(bHh)))[0]


GruCell = twin(MustGruCell)


@checked
def MustRnnTanh(
    input: Tensor,
    hx: Tensor,
    params: Sequence[Tensor],
    hasBiases: bool,
    numLayers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batchFirst: bool,
) -> tuple[Tensor, Tensor]:
    """A tanh network's outputs for a sequence, and its last state."""
    return run_stack(
        recurrent.RNN_TANH,
        input,
        [hx],
        params,
        hasBiases,
        numLayers,
        dropout,
        train,
        bidirectional,
        batchFirst,
    )


RnnTanh = twin(MustRnnTanh)


@checked
def MustRnnTanhCell(
    input: Tensor, hx: Tensor, wIh: Tensor, wHh: Tensor, bIh: Tensor | None, bHh: Tensor | None
) -> Tensor:
    """A tanh network's state after one input."""
    return recurrent.step(
        recurrent.RNN_TANH, input, [hx], recurrent.Weights(wIh, wHh, given(bIh), given(bHh))
    )[0]


RnnTanhCell = twin(MustRnnTanhCell)


@checked
def MustRnnRelu(
    input: Tensor,
    hx: Tensor,
    params: Sequence[Tensor],
    hasBiases: bool,
    numLayers: int,
    dropout: float,
    train: bool,
    bidirectional: bool,
    batchFirst: bool,
) -> tuple[Tensor, Tensor]:
    """A ReLU network's outputs for a sequence, and its last state."""
    return run_stack(
        recurrent.RNN_RELU,
        input,
        [hx],
        params,
        hasBiases,
        numLayers,
        dropout,
        train,
        bidirectional,
        batchFirst,
    )


RnnRelu = twin(MustRnnRelu)


@checked
def MustRnnReluCell(
    input: Tensor, hx: Tensor, wIh: Tensor, wHh: Tensor, bIh: Tensor | None, bHh: Tensor | None
) -> Tensor:
    """A ReLU network's state after one input."""
    return recurrent.step(
        recurrent.RNN_RELU, input, [hx], recurrent.Weights(wIh, wHh, given(bIh), given(bHh))
    )[0]


RnnReluCell = twin(MustRnnReluCell)
