"""Stacks of recurrent cells, from flat lists of parameters."""

from collections.abc import Sequence
from typing import Any

from ..._aten import layers as aten_layers
from .._dialect import TensorBase
from .._generating import Tensor, generated


# fmt: off
def _lstm(
    self: Any, hxData: Sequence[Tensor], paramsData: Sequence[Tensor], hasBiases: bool, numLayers: int,
    dropout: float, train: bool, bidirectional: bool, batchFirst: bool, del_: bool = False,
) -> tuple[Tensor, Tensor, Tensor]: ...
def _gru(
    self: Any, hx: Tensor, paramsData: Sequence[Tensor], hasBiases: bool, numLayers: int, dropout: float,
    train: bool, bidirectional: bool, batchFirst: bool, del_: bool = False,
) -> tuple[Tensor, Tensor]: ...
# fmt: on


class Recurrence(TensorBase):
    """The parameters go layer by layer, in the order of PyTorch's."""

    __slots__ = ()

    MustLstm, Lstm = generated(
        aten_layers.lstm, _lstm, "An LSTM's outputs for this sequence, and its last hidden and cell states."
    )
    MustGru, Gru = generated(aten_layers.gru, _gru, "A GRU's outputs for this sequence, and its last state.")
