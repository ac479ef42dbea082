"""Recurrent cells as records of parameters, and their specs."""

from dataclasses import dataclass

from ...core import dtypes
from ...core.nn import recurrent
from ...core.random import pytorch
from ._autograd import Parameter, leaf
from ._dialect import Record, typed
from ._layers import uniform_parameters
from ._tensor import Tensor

__all__ = [
    "ElmanCell", "ElmanSpec", "GRUCell", "GRUSpec", "LSTMCell", "LSTMSpec", "elmanCellForward",
    "gruCellForward", "lstmCellForward",
]  # fmt: skip


@dataclass(frozen=True)
class _Cell(Record):
    weightsIH: Parameter
    weightsHH: Parameter
    biasIH: Parameter
    biasHH: Parameter

    def _weights(self) -> recurrent.Weights:
        parameters = self.weightsIH, self.weightsHH, self.biasIH, self.biasHH
        return recurrent.Weights(*[parameter.toDependent for parameter in parameters])


@dataclass(frozen=True)
class _CellSpec(Record):
    inputSize: int
    hiddenSize: int

    def _shapes(self, kind: recurrent.Cell) -> list[tuple[int, ...]]:
        rows = kind.gates * self.hiddenSize
        return [(rows, self.inputSize), (rows, self.hiddenSize), (rows,), (rows,)]


@dataclass(frozen=True)
class LSTMCell(_Cell):
    """`weightsIH`, `weightsHH`, `biasIH` and `biasHH`. Its gates are input, forget, cell, output."""


@dataclass(frozen=True)
class LSTMSpec(_CellSpec):
    """The `inputSize` and `hiddenSize` of an `LSTMCell`."""

    @typed
    def sample(self) -> LSTMCell:
        """A cell that is uniform within `1 / sqrt(hiddenSize)`."""
        return LSTMCell(*uniform_parameters(self.hiddenSize, *self._shapes(recurrent.LSTM)))


@typed
def lstmCellForward(cell: LSTMCell, hidden: tuple[Tensor, Tensor], t: Tensor) -> tuple[Tensor, Tensor]:
    """The next `(h, c)`. The state comes before the input."""
    h, c = recurrent.step(recurrent.LSTM, t, hidden, cell._weights())
    return h, c


@dataclass(frozen=True)
class GRUCell(_Cell):
    """`weightsIH`, `weightsHH`, `biasIH` and `biasHH`. Its gates are reset, update, new."""


@dataclass(frozen=True)
class GRUSpec(_CellSpec):
    """The `inputSize` and `hiddenSize` of a `GRUCell`."""

    @typed
    def sample(self) -> GRUCell:
        """A cell that is uniform within `1 / sqrt(hiddenSize)`."""
        return GRUCell(*uniform_parameters(self.hiddenSize, *self._shapes(recurrent.GRU)))


@typed
def gruCellForward(cell: GRUCell, t: Tensor, hidden: Tensor) -> Tensor:
    """The next state. The input comes before the state."""
    return recurrent.step(recurrent.GRU, t, [hidden], cell._weights())[0]


@dataclass(frozen=True)
class ElmanCell(_Cell):
    """`weightsIH`, `weightsHH`, `biasIH` and `biasHH`. Its nonlinearity is ReLU."""


@dataclass(frozen=True)
class ElmanSpec(_CellSpec):
    """The `inputSize` and `hiddenSize` of an `ElmanCell`."""

    @typed
    def sample(self) -> ElmanCell:
        """A cell that is standard normal."""
        shapes = self._shapes(recurrent.RNN_RELU)
        return ElmanCell(*[leaf(pytorch.normal(Tensor, shape, dtypes.float32)) for shape in shapes])


@typed
def elmanCellForward(cell: ElmanCell, t: Tensor, hidden: Tensor) -> Tensor:
    """The next state. The input comes before the state."""
    return recurrent.step(recurrent.RNN_RELU, t, [hidden], cell._weights())[0]
