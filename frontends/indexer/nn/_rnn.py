"""Recurrent layers. Their state is a value that the caller passes along."""

from dataclasses import dataclass
from typing import Any, ClassVar, Generic, NamedTuple, TypeAlias, TypeVar

from ....core import ops
from ....core.checks import require_probability, require_rank
from ....core.errors import ArgumentError
from ....core.nn import recurrent
from ....core.tensor import dtype_of
from .. import _tensor
from .._dialect import check_fields, checked, refusal
from .._tensor import Tensor
from ._init import NewConstInit, NewKaimingUniformInit
from ._path import Path

__all__ = [
    "GRU", "LSTM", "RNN", "DefaultRNNConfig", "GRUState", "LSTMState", "NewGRU", "NewLSTM", "RNNConfig",
    "State",
]  # fmt: skip


@dataclass(slots=True)
class RNNConfig:
    """The shape of a stack of cells. Unlike PyTorch's, inputs are `[batch, time, features]` by default."""

    HasBiases: bool = True
    NumLayers: int = 1
    Dropout: float = 0.0
    Train: bool = True
    Bidirectional: bool = False
    BatchFirst: bool = True


def DefaultRNNConfig() -> RNNConfig:
    """One layer in one direction, with biases."""
    return RNNConfig()


class LSTMState(NamedTuple):
    """An LSTM's two tensors, each `[layers * directions, batch, hidden]`."""

    Tensor1: Tensor
    Tensor2: Tensor

    def H(self) -> Tensor:
        """The hidden state."""
        return self.Tensor1

    def C(self) -> Tensor:
        """The cell state."""
        return self.Tensor2


class GRUState(NamedTuple):
    """A GRU's one tensor, `[layers * directions, batch, hidden]`."""

    Tensor: _tensor.Tensor

    def Value(self) -> _tensor.Tensor:
        """The hidden state."""
        return self.Tensor


State: TypeAlias = LSTMState | GRUState
_State = TypeVar("_State", LSTMState, GRUState)


class RNN(Generic[_State]):
    """What `LSTM` and `GRU` can do."""

    _cell: ClassVar[recurrent.Cell]
    _state: type[_State]

    def __init__(self, vs: Path, inDim: int, hiddenDim: int, config: RNNConfig) -> None:
        check_fields(config)
        require_probability(config.Dropout, "Dropout")
        if min(config.NumLayers, hiddenDim) < 1:
            raise ArgumentError("there must be at least one layer and one hidden unit")
        self._config, self._hidden = config, hiddenDim
        directions = ("", "_reverse") if config.Bidirectional else ("",)
        self._weights = [
            self._new_weights(vs, f"l{layer}{direction}", hiddenDim * len(directions) if layer else inDim)
            for layer in range(config.NumLayers)
            for direction in directions
        ]

    def _new_weights(self, vs: Path, suffix: str, inputs: int) -> recurrent.Weights:
        rows, kaiming, zero = self._cell.gates * self._hidden, NewKaimingUniformInit(), NewConstInit(0)
        parts = [("weight_ih", [rows, inputs], kaiming), ("weight_hh", [rows, self._hidden], kaiming)]
        if self._config.HasBiases:
            parts += [("bias_ih", [rows], zero), ("bias_hh", [rows], zero)]
        return recurrent.Weights(
            *[vs._made(f"{name}_{suffix}", dims, ini, True) for name, dims, ini in parts]
        )

    def _run(self, xs: Tensor, state: Any) -> tuple[Tensor, _State]:
        if state is not None:
            if not isinstance(state, self._state):
                raise refusal("inState", self._state.__name__, state)
            check_fields(state)
        require_rank(xs, "the input", 3)
        c = self._config
        output, parts = recurrent.run(
            self._cell, xs, state, self._weights, c.Bidirectional, c.Dropout, c.Train, c.BatchFirst
        )
        return output, self._state(*parts)

    @checked
    def ZeroState(self, batchDim: int) -> _State:
        """The state that a sequence starts from."""
        shape, dtype = (len(self._weights), batchDim, self._hidden), dtype_of(self._weights[0].weight_ih)
        return self._state(*[ops.zeros(Tensor, shape, dtype) for _ in range(self._cell.state_parts)])

    @checked
    def Seq(self, input: Tensor) -> tuple[Tensor, _State]:
        """The output at every step of a sequence, and the last state, from `ZeroState`."""
        return self._run(input, None)

    @checked
    def SeqInit(self, input: Tensor, inState: State) -> tuple[Tensor, _State]:
        """`Seq`, from a given state."""
        return self._run(input, inState)

    @checked
    def Step(self, input: Tensor, inState: State) -> _State:
        """The state after one more input, of shape `[batch, features]`."""
        require_rank(input, "the input", 2)
        return self._run(ops.unsqueeze(input, int(self._config.BatchFirst)), inState)[1]


class LSTM(RNN[LSTMState]):
    """Long short-term memory."""

    _cell, _state = recurrent.LSTM, LSTMState


class GRU(RNN[GRUState]):
    """Gated recurrent units."""

    _cell, _state = recurrent.GRU, GRUState


@checked
def NewLSTM(vs: Path, inDim: int, hiddenDim: int, cfg: RNNConfig) -> LSTM:
    """An LSTM, whose variables have PyTorch's names."""
    return LSTM(vs, inDim, hiddenDim, cfg)


@checked
def NewGRU(vs: Path, inDim: int, hiddenDim: int, cfg: RNNConfig) -> GRU:
    """A GRU, whose variables have PyTorch's names."""
    return GRU(vs, inDim, hiddenDim, cfg)
