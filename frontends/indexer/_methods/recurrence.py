"""Stacks of recurrent cells, from flat lists of parameters."""

from collections.abc import Sequence
from typing import Any, Self

from ....core.errors import ArgumentError
from ....core.nn import recurrent
from ....core.tensor import T
from .._dialect import TensorBase, checked
from .._results import twin


def run_stack(
    cell: recurrent.Cell,
    x: T,
    state: Sequence[T],
    params: Sequence[T],
    has_biases: bool,
    layers: int,
    dropout_p: float,
    train: bool,
    bidirectional: bool,
    batch_first: bool,
) -> Any:
    """The outputs, and then each part of the last state. The arguments are in libtorch's order."""
    each = 4 if has_biases else 2
    if layers < 1 or len(params) != each * layers * (1 + bidirectional):
        raise ArgumentError(
            "{count} parameters do not make {layers} layers", count=len(params), layers=layers
        )
    weights = [recurrent.Weights(*params[start : start + each]) for start in range(0, len(params), each)]
    output, last = recurrent.run(cell, x, state, weights, bidirectional, dropout_p, train, batch_first)
    return output, *last


class Recurrence(TensorBase):
    """The parameters go layer by layer, in the order of PyTorch's."""

    __slots__ = ()

    @checked
    def MustLstm(
        self,
        hxData: Sequence[Self],
        paramsData: Sequence[Self],
        hasBiases: bool,
        numLayers: int,
        dropout: float,
        train: bool,
        bidirectional: bool,
        batchFirst: bool,
        del_: bool = False,
    ) -> tuple[Self, Self, Self]:
        """An LSTM's outputs for this sequence, and its last hidden and cell states."""
        return run_stack(
            recurrent.LSTM,
            self,
            hxData,
            paramsData,
            hasBiases,
            numLayers,
            dropout,
            train,
            bidirectional,
            batchFirst,
        )

    Lstm = twin(MustLstm)

    @checked
    def MustGru(
        self,
        hx: Self,
        paramsData: Sequence[Self],
        hasBiases: bool,
        numLayers: int,
        dropout: float,
        train: bool,
        bidirectional: bool,
        batchFirst: bool,
        del_: bool = False,
    ) -> tuple[Self, Self]:
        """A GRU's outputs for this sequence, and its last state."""
        return run_stack(
            recurrent.GRU,
            self,
            [hx],
            paramsData,
            hasBiases,
            numLayers,
            dropout,
            train,
            bidirectional,
            batchFirst,
        )

    Gru = twin(MustGru)
