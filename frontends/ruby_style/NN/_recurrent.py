"""Recurrent layers, and their single cells."""

from collections.abc import Sequence
from typing import Any, Literal, TypeAlias

from ....core.checks import require_probability
from ....core.nn import recurrent
from ....core.nn.recurrent import Cell, Weights
from .._dialect import ArgumentError
from .._native import method
from .._tensor import Tensor
from ._layer import reset_by_fan_in
from ._module import Module
from ._parameter import blank_parameter
from ._settings import constructor, described

__all__ = ["GRU", "LSTM", "RNN", "GRUCell", "LSTMCell", "RNNBase", "RNNCell"]

_State: TypeAlias = Tensor | Sequence[Tensor] | None
_Nonlinearity: TypeAlias = Literal["tanh", "relu"]
_PLAIN_CELLS = {"tanh": recurrent.RNN_TANH, "relu": recurrent.RNN_RELU}


class _Recurrent(Module):
    """The weights of one cell or several. A cell's parameters are named with a suffix, such as "_l0"."""

    def __init__(self, cell: Cell, input_size: int, hidden_size: int, bias: bool) -> None:
        super().__init__()
        if hidden_size < 1:
            raise ArgumentError(f"hidden_size must be greater than zero, not {hidden_size}")
        self._cell, self.input_size, self.hidden_size, self.bias = cell, input_size, hidden_size, bias

    def _add_cell(self, suffix: str, features: int, projected: int = 0) -> None:
        rows = self._cell.gates * self.hidden_size
        shapes = {"weight_ih": [rows, features], "weight_hh": [rows, projected or self.hidden_size]}
        if self.bias:
            shapes |= {"bias_ih": [rows], "bias_hh": [rows]}
        if projected:
            shapes["weight_hr"] = [projected, self.hidden_size]
        for name, shape in shapes.items():
            setattr(self, name + suffix, blank_parameter(*shape))

    def _weights(self, suffix: str) -> Weights:
        return Weights._make(getattr(self, name + suffix, None) for name in Weights._fields)

    def reset_parameters(self) -> None:
        """Draw every parameter uniformly within `1 / sqrt(hidden_size)`."""
        reset_by_fan_in(self.hidden_size, *self.parameters(recurse=False))

    def extra_inspect(self) -> str:
        """The sizes, and the settings that differ from their defaults."""
        usual = {
            "proj_size": 0,
            "num_layers": 1,
            "bias": True,
            "batch_first": False,
            "dropout": 0,
            "bidirectional": False,
        }
        settings = {
            name: value
            for name, default in usual.items()
            if (value := getattr(self, name, default)) != default
        }
        return described(self.input_size, self.hidden_size, **settings)


def _parts(state: _State) -> Sequence[Tensor] | None:
    return [state] if isinstance(state, Tensor) else state


def _whole(parts: Sequence[Tensor]) -> Any:
    return parts[0] if len(parts) == 1 else list(parts)


class RNNBase(_Recurrent):
    """The base of `RNN`, `GRU` and `LSTM`: stacked cells of the kind that `mode` names."""

    @constructor
    def __init__(
        self,
        mode: Literal["RNN_TANH", "RNN_RELU", "GRU", "LSTM"],
        input_size: int,
        hidden_size: int,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        proj_size: int = 0,
    ) -> None:
        super().__init__(getattr(recurrent, mode), input_size, hidden_size, bias)
        if proj_size and mode != "LSTM":
            raise ArgumentError(f"only an LSTM takes proj_size, but the mode is {mode}")
        self.mode, self.proj_size = mode, proj_size
        require_probability(dropout, "dropout")
        if num_layers < 1:
            raise ArgumentError(f"num_layers must be greater than zero, not {num_layers}")
        if not 0 <= self.proj_size < hidden_size:
            raise ArgumentError(f"proj_size must be from 0 up to hidden_size, not {self.proj_size}")
        self.num_layers, self.batch_first = num_layers, batch_first
        self.dropout, self.bidirectional = dropout, bidirectional
        directions = ("", "_reverse")[: 1 + bidirectional]
        self._suffixes = [f"_l{layer}{direction}" for layer in range(num_layers) for direction in directions]
        between = (self.proj_size or hidden_size) * len(directions)
        for position, suffix in enumerate(self._suffixes):
            self._add_cell(suffix, input_size if position < len(directions) else between, self.proj_size)
        self.reset_parameters()

    def flatten_parameters(self) -> None:
        """Nothing: only cuDNN needs the weights packed together."""

    @method
    def forward(self, input: Tensor, hx: _State = None) -> list[Any]:
        """`[output, state]` for [time, batch, features], starting from the state `hx` or from zeros.

        The state is `h`, or `[h, c]` for an LSTM, each [layers * directions, batch, hidden].
        """
        weights = [self._weights(suffix) for suffix in self._suffixes]
        options = (self.bidirectional, self.dropout, self.training, self.batch_first)
        output, state = recurrent.run(self._cell, input, _parts(hx), weights, *options)
        return [output, _whole(state)]


class RNN(RNNBase):
    """Stacked Elman cells, run over sequences."""

    @constructor
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        *,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        nonlinearity: _Nonlinearity = "tanh",
    ) -> None:
        self.nonlinearity = nonlinearity
        mode = "RNN_TANH" if nonlinearity == "tanh" else "RNN_RELU"
        super().__init__(mode, input_size, hidden_size, num_layers, bias, batch_first, dropout, bidirectional)


class GRU(RNNBase):
    """Stacked gated recurrent units, run over sequences."""

    @constructor
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        *,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
    ) -> None:
        super().__init__(
            "GRU", input_size, hidden_size, num_layers, bias, batch_first, dropout, bidirectional
        )


class LSTM(RNNBase):
    """Stacked long short-term memory cells, run over sequences. `proj_size` narrows `h`."""

    @constructor
    def __init__(
        self,
        input_size: int,
        hidden_size: int,
        *,
        num_layers: int = 1,
        bias: bool = True,
        batch_first: bool = False,
        dropout: float = 0.0,
        bidirectional: bool = False,
        proj_size: int = 0,
    ) -> None:
        super().__init__(
            "LSTM", input_size, hidden_size, num_layers, bias, batch_first, dropout, bidirectional, proj_size
        )


class _Single(_Recurrent):
    def __init__(self, cell: Cell, input_size: int, hidden_size: int, bias: bool) -> None:
        super().__init__(cell, input_size, hidden_size, bias)
        self._add_cell("", input_size)
        self.reset_parameters()

    @method
    def forward(self, input: Tensor, hx: _State = None) -> Any:
        """The state after one input of [batch, features]: `h`, or `[h, c]` for an LSTM."""
        return _whole(recurrent.step(self._cell, input, _parts(hx), self._weights("")))


class RNNCell(_Single):
    """One step of an `RNN`."""

    @constructor
    def __init__(
        self, input_size: int, hidden_size: int, bias: bool = True, nonlinearity: _Nonlinearity = "tanh"
    ) -> None:
        self.nonlinearity = nonlinearity
        super().__init__(_PLAIN_CELLS[nonlinearity], input_size, hidden_size, bias)


class GRUCell(_Single):
    """One step of a `GRU`."""

    @constructor
    def __init__(self, input_size: int, hidden_size: int, bias: bool = True) -> None:
        super().__init__(recurrent.GRU, input_size, hidden_size, bias)


class LSTMCell(_Single):
    """One step of an `LSTM`."""

    @constructor
    def __init__(self, input_size: int, hidden_size: int, bias: bool = True) -> None:
        super().__init__(recurrent.LSTM, input_size, hidden_size, bias)
