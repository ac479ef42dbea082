"""Recurrent cells, and stacks of them run over sequences. Gates lie in PyTorch's order."""

import functools
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, TypeAlias

from .. import dtypes, ops
from ..autograd.engine import gradients_through
from ..autograd.graph import grad_mode, is_grad_enabled, record_jointly, tracked
from ..checks import floating_dtype, require_dtype, require_rank, require_shape
from ..errors import ShapeError
from ..kernels import lstm
from ..kernels.pointwise import as_contiguous
from ..ops.precision import rounds_once
from ..planning import Layout, planned
from ..storage import Shape
from ..tensor import T, Tensor, array_of, dtype_of, from_array, layout_of, rank_of, result_like, shape_of
from .dropout import dropout
from .linear import linear, weight_gradient

State: TypeAlias = tuple[Tensor, ...]


class Weights(NamedTuple):
    """One cell's parameters: for the input and for the hidden state, [gates * hidden, features] each."""

    weight_ih: Tensor
    weight_hh: Tensor
    bias_ih: Tensor | None = None
    bias_hh: Tensor | None = None
    weight_hr: Tensor | None = None  # projects an LSTM's `h` to fewer features


class Cell(NamedTuple):
    """A kind of cell. `advance(projected input, projected hidden state, state)` gives the next state."""

    gates: int
    state_parts: int
    advance: Callable[[Tensor, Tensor, State], State]


def _advance_rnn_tanh(from_input: Tensor, from_hidden: Tensor, state: State) -> State:
    return (ops.tanh(ops.add(from_input, from_hidden)),)


def _advance_rnn_relu(from_input: Tensor, from_hidden: Tensor, state: State) -> State:
    return (ops.relu(ops.add(from_input, from_hidden)),)


def _advance_lstm(from_input: Tensor, from_hidden: Tensor, state: State) -> State:
    size, gates = shape_of(state[1])[-1], ops.add(from_input, from_hidden)
    opened = ops.sigmoid(gates)  # one pass over all four is quicker than three over strided parts
    admit, keep, emit = (ops.narrow(opened, -1, gate * size, size) for gate in (0, 1, 3))
    memory = ops.addcmul(ops.mul(keep, state[1]), admit, ops.tanh(ops.narrow(gates, -1, 2 * size, size)))
    return ops.mul(emit, ops.tanh(memory)), memory


def _advance_gru(from_input: Tensor, from_hidden: Tensor, state: State) -> State:
    size = shape_of(state[0])[-1]
    input_gates, input_new = ops.split(from_input, (2 * size, size), -1)
    hidden_gates, hidden_new = ops.split(from_hidden, (2 * size, size), -1)
    reset, keep = ops.split(ops.sigmoid(ops.add(input_gates, hidden_gates)), (size, size), -1)
    return (ops.lerp(ops.tanh(ops.addcmul(input_new, reset, hidden_new)), state[0], keep),)


RNN_TANH = Cell(1, 1, _advance_rnn_tanh)
RNN_RELU = Cell(1, 1, _advance_rnn_relu)
LSTM = Cell(4, 2, _advance_lstm)
GRU = Cell(3, 1, _advance_gru)


@planned
def _state_sizes(cell: Cell, features: int, *given: Any) -> tuple[int, ...]:
    """How many features each part of the state has, once the weights' layouts have been checked."""
    for_input, for_hidden, *biases, projection = given
    size = output = require_rank(for_hidden, "the hidden weights", 2)[1]
    if projection is not None:
        output, size = require_rank(projection, "the projection", 2)
    require_shape(for_hidden, "the hidden weights", (cell.gates * size, output))
    expected = require_rank(for_input, "the input weights", 2)[1]
    if features != expected:
        raise ShapeError(
            "the input must have {expected} features, not {given}", expected=expected, given=features
        )
    require_shape(for_input, "the input weights", (cell.gates * size, features))
    for bias in filter(None, biases):
        require_shape(bias, "a bias", (cell.gates * size,))
    return (output, size)[: cell.state_parts]


@planned
def _state_shapes(x: Layout, leading: Shape, sizes: Shape, *state: Layout) -> list[Shape]:
    shapes, dtype = [(*leading, size) for size in sizes], floating_dtype(x)
    for part, shape in zip(state, shapes):
        require_shape(part, "the hidden state", shape)
        require_dtype(part, "the hidden state", dtype)
    return shapes


def _first_state(
    cell: Cell, x: Tensor, state: Sequence[Tensor] | None, leading: Shape, weights: Weights
) -> State:
    given = layout_of(x)
    sizes = _state_sizes[
        cell, given.shape[-1], *[None if each is None else layout_of(each) for each in weights]
    ]
    if state is None:
        return tuple(
            [ops.zeros(x._dialect, shape, given.dtype) for shape in _state_shapes[given, leading, sizes]]
        )
    if len(state) != len(sizes):
        raise ShapeError("the state must be {count} tensors, not {given}", count=len(sizes), given=len(state))
    _state_shapes[given, leading, sizes, *map(layout_of, state)]
    return tuple(state)


def _in_dialect_of(x: T, result: Any) -> T:
    return result if type(result) is x._dialect else ops.alias(result, x._dialect)


def _next_state(cell: Cell, from_input: Tensor, state: State, weights: Weights) -> State:
    from_hidden = linear(state[0], weights.weight_hh, weights.bias_hh)
    operands = from_input, from_hidden, state[-1]
    arrays = [as_contiguous(array_of(each)) for each in operands] if cell.gates > 1 else None
    if arrays and arrays[2].size and arrays[0].dtype.char in "fd" and not tracked(*operands):
        state = tuple([result_like(from_input, each) for each in lstm.step(cell == LSTM, *arrays)])
    else:
        state = cell.advance(from_input, from_hidden, state)
    return state if weights.weight_hr is None else (linear(state[0], weights.weight_hr), *state[1:])


@rounds_once
def step(cell: Cell, x: T, state: Sequence[Tensor] | None, weights: Weights) -> tuple[T, ...]:
    """The state after one input of shape [batch, features] or [features]: `(h,)`, or `(h, c)` for an LSTM.

    A state of None is zeros.
    """
    current = _first_state(cell, x, state, require_rank(x, "the input", 1, 2)[:-1], weights)
    advanced = _next_state(cell, linear(x, weights.weight_ih, weights.bias_ih), current, weights)
    return tuple([_in_dialect_of(x, part) for part in advanced])


def _lstm_by_steps(inputs: Tensor, hidden: Tensor, memory: Tensor, weight: Tensor) -> Tensor:
    state, outputs = (hidden, memory), []
    for from_input in ops.unbind(inputs):
        state = _advance_lstm(from_input, linear(state[0], weight), state)
        outputs.append(state[0])
    return ops.stack([*outputs, state[1]])


def _lstm_gradients(
    gradient: Tensor, states: Tensor, gates: Tensor, memories: Tensor, *operands: Tensor
) -> Sequence[Tensor | None]:
    x, input_weight, bias, hidden, _, weight = operands
    if is_grad_enabled():
        return gradients_through(
            lambda x, projection, bias, *rest: _lstm_by_steps(linear(x, projection, bias), *rest),
            gradient,
            operands,
        )
    arrays = as_contiguous(array_of(gradient)), array_of(gates), array_of(memories), array_of(weight)
    for_gates, for_hidden, for_memory = [from_array(Tensor, each) for each in lstm.sweep_back(*arrays)]
    earlier = ops.cat([ops.unsqueeze(hidden, 0), ops.slice_along(states, 0, None, -2)])
    return (
        None if x._node is None else ops.matmul(for_gates, input_weight),
        None if input_weight._node is None else weight_gradient(for_gates, x),
        for_gates if bias is not None else None,
        for_hidden,
        for_memory,
        None if weight._node is None else weight_gradient(for_gates, earlier),
    )


def _fused_lstm(x: Tensor, state: State, weights: Weights) -> tuple[Tensor, State]:
    """One node for a whole sequence. Its result is every hidden state, and then the last memory."""
    biases = [each for each in (weights.bias_ih, weights.bias_hh) if each is not None]
    bias = functools.reduce(ops.add, biases) if biases else None
    with grad_mode(False):
        inputs = array_of(linear(x, weights.weight_ih, bias))
    hidden, memory = [as_contiguous(array_of(part)) for part in state]
    swept = lstm.sweep(inputs, hidden, memory, array_of(weights.weight_hh))
    gates, memories, states = [result_like(x, each) for each in swept]
    operands = x, weights.weight_ih, bias, *state, weights.weight_hh
    record_jointly(states, "lstm", operands, _lstm_gradients, states, gates, memories, *operands)
    outputs = ops.clone(ops.slice_along(states, 0, None, -1))  # the caller may write to these
    return outputs, (ops.select(states, 0, -2), ops.select(states, 0, -1))


def _is_fusable(cell: Cell, x: Tensor, state: State, weights: Weights) -> bool:
    tensors = [x, *state, *[each for each in weights if each is not None]]
    return (
        cell == LSTM
        and weights.weight_hr is None
        and rank_of(x) == 3
        and dtype_of(x) in (dtypes.float32, dtypes.float64)
        and all(array_of(each).size and dtype_of(each) == dtype_of(x) for each in tensors)
    )


def _sweep(cell: Cell, x: Tensor, state: State, weights: Weights, backward: bool) -> tuple[Tensor, State]:
    state = _first_state(cell, x, state, shape_of(x)[1:-1], weights)
    if _is_fusable(cell, x, state, weights):
        output, state = _fused_lstm(ops.flip(x, 0) if backward else x, state, weights)
        return ops.flip(output, 0) if backward else output, state
    inputs = ops.unbind(linear(x, weights.weight_ih, weights.bias_ih))
    outputs = []
    for from_input in reversed(inputs) if backward else inputs:
        state = _next_state(cell, from_input, state, weights)
        outputs.append(state[0])
    return ops.stack(outputs[::-1] if backward else outputs), state


@rounds_once
def run(
    cell: Cell,
    x: T,
    state: Sequence[Tensor] | None,
    weights: Sequence[Weights],
    bidirectional: bool = False,
    dropout_p: float = 0,
    training: bool = False,
    batch_first: bool = False,
) -> tuple[T, tuple[T, ...]]:
    """A stack of cells over [time, batch, features] or [time, features]: its outputs, and the state.

    `weights` go layer by layer, forward before backward, as does the first dimension of each part of
    the state, which is [layers * directions, batch, hidden]. Dropout acts between layers.
    """
    batch_first = len(require_rank(x, "the input", 2, 3)) == 3 and batch_first
    flow: Tensor = ops.transpose(x, 0, 1) if batch_first else x
    length, *batch, _ = array_of(flow).shape
    directions = 1 + bidirectional
    if not length:
        raise ShapeError("the sequence is empty: the input has shape {shape}", shape=shape_of(x))
    if not weights or len(weights) % directions:
        raise ShapeError("{count} cells do not make whole layers", count=len(weights))
    first = _first_state(cell, x, state, (len(weights), *batch), weights[0])
    finals: list[State] = []
    for layer in range(0, len(weights), directions):
        if layer:
            flow = dropout(flow, dropout_p, training)
        outputs = []
        for position in range(layer, layer + directions):
            own = tuple([ops.select(part, 0, position) for part in first])
            output, final = _sweep(cell, flow, own, weights[position], backward=position > layer)
            outputs.append(output)
            finals.append(final)
        flow = ops.cat(outputs, -1) if bidirectional else outputs[0]
    last = tuple([_in_dialect_of(x, ops.stack(parts)) for parts in zip(*finals)])
    return _in_dialect_of(x, ops.transpose(flow, 0, 1) if batch_first else flow), last
