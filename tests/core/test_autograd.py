import gc
import threading
import weakref

import numpy as np
import pytest
from hostile import Hostile, tensor
from tensorglot.core import ops
from tensorglot.core.autograd.engine import backward, grad
from tensorglot.core.autograd.graph import (
    grad_mode,
    grad_of,
    is_grad_enabled,
    requires_grad,
    retain_grad,
    set_requires_grad,
)
from tensorglot.core.errors import AutogradError
from tensorglot.core.planning import _HOT_CALLS
from tensorglot.core.tensor import resize, shares_storage, storage_of


def leaf(*values):
    return set_requires_grad(tensor(list(values)), True)


def gradient(x):
    return ops.to_list(grad_of(x))


def test_backward_accumulates_and_grad_does_not():
    x = leaf(1.0, 2.0)
    for _ in range(2):
        backward([ops.sum(ops.square(x))])
    assert ops.to_list(grad([ops.sum(x)], [x])[0]) == [1, 1]
    assert gradient(x) == [4, 8]
    assert type(grad_of(x)) is Hostile


def test_a_second_pass_needs_the_graph_retained():
    x = leaf(3.0)
    y = ops.sum(ops.mul(x, x))
    backward([y], retain_graph=True)
    backward([y])
    with pytest.raises(AutogradError, match="second time"):
        backward([y])
    assert gradient(x) == [12]


def test_leaves_get_gradients_of_their_own():
    a, b, seed = leaf(1.0), leaf(2.0), tensor([5.0])
    backward([ops.add(a, b)], [seed])
    assert not shares_storage(grad_of(a), grad_of(b))
    ops.fill(grad_of(a), 0)
    assert (gradient(b), ops.to_list(seed)) == ([5], [5])


@pytest.mark.parametrize(
    "overwrite",
    [
        lambda y: ops.in_place(ops.add, y, 1),
        lambda y: ops.fill(ops.select(ops.detach(y), 0, 0), 0),
        lambda y: ops.assign(ops.detach(y), tensor([0]), 0),
        lambda y: resize(ops.detach(y), (100,)),
    ],
)
def test_an_overwritten_saved_tensor_is_an_error_and_no_grad_changes(overwrite):
    x, other = leaf(1.0, 2.0), leaf(1.0)
    y = ops.exp(x)
    loss = ops.add(ops.sum(y), ops.sum(other))
    overwrite(y)
    with pytest.raises(AutogradError, match="modified in place"):
        backward([loss])
    assert grad_of(other) is None


def test_a_leaf_and_its_views_cannot_change_while_recording():
    x = leaf(1.0, 2.0)
    for target in (x, ops.select(x, 0, 1)):
        with pytest.raises(AutogradError, match="leaf"):
            ops.in_place(ops.mul, target, 2)
    with grad_mode(False):
        ops.in_place(ops.mul, ops.select(x, 0, 1), 2)
    backward([ops.sum(ops.square(x))])
    assert gradient(x) == [2, 8]


def test_a_write_gives_history_to_views_made_before_it():
    x, base = leaf(2.0, 3.0), tensor(np.zeros((2, 2), np.float32))
    column = ops.select(base, 1, 1)
    ops.assign(base, 0, ops.square(x))
    assert requires_grad(column)
    backward([ops.sum(column)])
    assert gradient(x) == [0, 6]


def test_an_operand_that_is_also_the_target():
    x = leaf(3.0)
    y = ops.clone(x)
    backward([ops.in_place(ops.mul, y, y)])
    assert gradient(x) == [6]


def test_a_computed_tensor_can_retain_its_gradient():
    y = ops.mul(leaf(1.0), 2)
    retain_grad(y)
    backward([ops.square(y)])
    assert gradient(y) == [4]


def test_an_unused_input_has_no_gradient():
    x, unused = leaf(1.0), leaf(1.0)
    assert grad([ops.sum(x)], [unused]) == [None]


def test_depth_is_not_limited():
    x = y = leaf(1.0)
    for _ in range(50_000):
        y = ops.add(y, x)
    assert ops.to_list(grad([y], [x], retain_graph=True)[0]) == [50_001]
    backward([y])
    del y
    assert gradient(x) == [50_001]


@pytest.mark.parametrize("run_backward", [False, True])
def test_graphs_are_freed_without_the_collector(run_backward):
    x = leaf(1.0, 2.0)

    def step():
        y = ops.exp(x)
        z = ops.softmax(ops.mul(y, y), 0)
        copy = ops.clone(z)
        ops.in_place(ops.tanh, ops.select(copy, 0, 0))
        loss = ops.std(copy)
        if run_backward:
            backward([loss])
        return [weakref.ref(storage_of(each)) for each in (y, z, copy)]

    gc.disable()
    try:
        for _ in range(_HOT_CALLS + 1):  # until every op has moved from NumPy to its kernel
            assert [storage() for storage in step()] == [None] * 3
        while gc.collect():  # what loading kernels left, and what earlier tests' finalizers let go
            pass
        assert [storage() for storage in step()] == [None] * 3
        assert gc.collect() == 0
    finally:
        gc.enable()


def test_grad_mode_is_per_thread():
    seen = []
    with grad_mode(False):
        thread = threading.Thread(target=lambda: seen.append(is_grad_enabled()))
        thread.start()
        thread.join()
        assert not requires_grad(ops.exp(leaf(1.0)))
    assert seen == [True]
