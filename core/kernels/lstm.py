"""Recurrent cells, and an LSTM's sweep over time and back, where a step is one product and one cell kernel.

Arrays are contiguous. Gates are (time, batch, 4 * size), in the order input, forget, cell, output.
"""

import numpy as np

from ..checks import quiet
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, fma, read_each, write_result
from ..storage import Array, allocate
from .matmul import Packed
from .scalars import lerp, sigmoid, sigmoid_gradient, tanh, tanh_gradient

_COST = 24


@kernel
def _advance(
    start: int, stop: int, gates: Pointer, last: Pointer, hidden: Pointer, memory: Pointer, size: int
) -> None:
    """Open the gates in place, and write the next state."""
    for row in range(start, stop):
        at, admit = row * size, gates + 4 * row * size
        keep, new, emit = admit + size, admit + 2 * size, admit + 3 * size
        for j in range(2 * size):
            admit[j] = sigmoid(admit[j])
        for j in range(size):
            new[j] = tanh(new[j])
        for j in range(size):
            emit[j] = sigmoid(emit[j])
        for j in range(size):
            i, f, g, o, c = read_each((admit, keep, new, emit, last + at), j)
            c = fma(i, g, f * c)
            write_result(memory + at, j, c)
            write_result(hidden + at, j, o * tanh(c))


@kernel
def _advance_gru(
    start: int, stop: int, from_input: Pointer, from_hidden: Pointer, last: Pointer, out: Pointer, size: int
) -> None:
    for row in range(start, stop):
        a, b = from_input + 3 * row * size, from_hidden + 3 * row * size
        for j in range(size):
            reset, keep, new, h = read_each((a, a + size, a + 2 * size, last + row * size), j)
            more_reset, more_keep, more_new = read_each((b, b + size, b + 2 * size), j)
            new = tanh(fma(sigmoid(reset + more_reset), more_new, new))
            write_result(out + row * size, j, lerp(new, h, sigmoid(keep + more_keep)))


def step(is_lstm: bool, from_input: Array, from_hidden: Array, last: Array) -> list[Array]:
    """A GRU's next state, from its last; or an LSTM's, from its last memory."""
    size, state = last.shape[-1], [allocate(last.shape, last.dtype) for _ in range(1 + is_lstm)]
    if is_lstm:
        _advance(
            last.size // size, _COST * size, quiet().run(np.add, from_input, from_hidden), last, *state, size
        )
    else:
        _advance_gru(last.size // size, _COST * size, from_input, from_hidden, last, *state, size)
    return state


@kernel
def _retreat(
    start: int, stop: int, gates: Pointer, last: Pointer, memory: Pointer,
    for_hidden: Pointer, for_memory: Pointer, for_gates: Pointer, size: int,
) -> None:  # fmt: skip
    """Write the gradient of the gates' inputs, and carry the memory's back a step, in place."""
    for row in range(start, stop):
        at, admit, out = row * size, gates + 4 * row * size, for_gates + 4 * row * size
        for j in range(size):
            o, c, dh, dc = read_each((admit + 3 * size, memory + at, for_hidden + at, for_memory + at), j)
            shown = tanh(c)
            write_result(out + 3 * size, j, sigmoid_gradient(dh * shown, o))
            write_result(for_memory + at, j, dc + tanh_gradient(dh * o, shown))
        for j in range(size):
            i, g, dc = read_each((admit, admit + 2 * size, for_memory + at), j)
            write_result(out, j, sigmoid_gradient(dc * g, i))
            write_result(out + 2 * size, j, tanh_gradient(dc * i, g))
        for j in range(size):
            f, c, dc = read_each((admit + size, last + at, for_memory + at), j)
            write_result(out + size, j, sigmoid_gradient(dc * c, f))
            write_result(for_memory + at, j, dc * f)


def sweep(inputs: Array, hidden: Array, memory: Array, weight: Array) -> tuple[Array, Array, Array]:
    """The opened gates, every memory, and every hidden state followed by the last memory.

    `inputs` are the projected inputs with both biases, and `weight` is (4 * size, size).
    """
    (length, batch, _), size, dtype = inputs.shape, weight.shape[1], inputs.dtype
    gates = allocate(inputs.shape, dtype)
    memories, states = allocate((length + 1, batch, size), dtype), allocate((length + 1, batch, size), dtype)
    project, advance = Packed.of(weight.T).adder(batch), _advance[(dtype,) * 4]
    memories[0] = memory
    for step_input, step_gates, next_hidden, next_memory in zip(inputs, gates, states, memories[1:]):
        project(hidden, step_input, step_gates)
        advance(batch, _COST * size, step_gates, memory, next_hidden, next_memory, size)
        hidden, memory = next_hidden, next_memory
    states[length] = memory
    return gates, memories, states


def sweep_back(gradient: Array, gates: Array, memories: Array, weight: Array) -> tuple[Array, Array, Array]:
    """The gradients of the inputs and of the first hidden state and memory, given that of the states."""
    (length, batch, _), size, dtype = gates.shape, weight.shape[1], gates.dtype
    for_gates, for_hidden, for_memory = allocate(gates.shape, dtype), gradient[-2].copy(), gradient[-1].copy()
    project, retreat = Packed.of(weight).adder(batch), _retreat[(dtype,) * 6]
    for t in reversed(range(length)):
        state = memories[t], memories[t + 1], for_hidden, for_memory
        retreat(batch, _COST * size // 2, gates[t], *state, for_gates[t], size)
        project(for_gates[t], gradient[t - 1] if t else np.zeros_like(for_hidden), for_hidden)
    return for_gates, for_hidden, for_memory
