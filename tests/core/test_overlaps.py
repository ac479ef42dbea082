"""Writes to tensors in which several elements are one place in memory."""

import numpy as np
import pytest
from hostile import tensor
from tensorglot.core import ops
from tensorglot.core.autograd.graph import set_requires_grad
from tensorglot.core.errors import ArgumentError, StorageError
from tensorglot.frontends import lua_style as torch


@pytest.mark.parametrize("count", [40, 40_000])
def test_adding_to_windows_adds_them_all_up(count):
    x, frames = torch.zeros(count), torch.range(1, 3).view(1, 3).expand(count - 2, 3)
    x.unfold(1, 3, 1).add(1).add(frames)
    assert np.asarray(x).tolist() == [2, 5, *[9] * (count - 4), 7, 4]


@pytest.mark.parametrize("seed", range(20))
def test_a_write_is_what_a_loop_in_row_major_order_gives(seed):
    rng = np.random.default_rng(seed)
    shape, strides = rng.integers(2, 5, 3).tolist(), rng.integers(1, 5, 3).tolist()
    memory, source = rng.integers(-9, 9, 40), rng.integers(-9, 9, shape[1:])
    x, other = tensor(memory), tensor(source)
    windows = ops.as_strided(x, shape, strides)
    for write, rule in [
        (lambda: ops.sub(other, windows, windows), lambda old, new: new - old),
        (lambda: ops.copy(windows, other), lambda old, new: new),
        (lambda: ops.mul(other, 3, ops.select(windows, 0, 0)), None),
    ]:
        write()
        for index in np.ndindex(*shape) if rule else np.ndindex(1, *shape[1:]):
            place, new = np.dot(index, strides), source[index[1:]]
            memory[place] = rule(memory[place], new) if rule else 3 * new
        np.testing.assert_array_equal(np.asarray(x), memory)


def test_torch7_writes_to_an_expanded_tensor_once_for_each_appearance():
    sums = torch.ones(2, 1)
    sums.expand(2, 3).add(0.5)
    assert np.asarray(sums).tolist() == [[2.5], [2.5]]


def test_an_error_in_a_later_turn_leaves_the_tensor_as_it_was():
    x = tensor([8, 8, 8])
    with pytest.raises(ArgumentError, match="division by zero"):
        ops.in_place(ops.floor_divide, ops.unfold(x, 0, 2, 1), tensor([[2, 2], [0, 2]]))
    assert np.asarray(x).tolist() == [8, 8, 8]


def test_windows_cannot_be_updated_while_recording():
    x = ops.clone(set_requires_grad(tensor([1.0, 2.0, 3.0]), True))
    with pytest.raises(StorageError, match="share one memory location"):
        ops.in_place(ops.mul, ops.unfold(x, 0, 2, 1), 2)
