"""`convert` between every pair of dialects: memory is shared, gradients flow, and operators do not mix."""

import itertools
import operator

import numpy as np
import pytest
from equivalence.dialects import FACADES, LIBTORCH, Torch, dialect_of, evaluate
from equivalence.operands import VALUES
from tensorglot.core import TensorError
from tensorglot.frontends import convert
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends._phrasebook import PHRASES

each_pair = pytest.mark.parametrize(("source", "target"), list(itertools.permutations(FACADES, 2)))


def say(name, facade, **operands):
    """A phrase in one dialect, on any dialect's operands."""
    (phrase,) = [each for each in PHRASES if each.name == name]
    return evaluate(
        getattr(phrase, facade), {key: convert(x, FACADES[facade]) for key, x in operands.items()}
    )


@each_pair
@pytest.mark.parametrize("dtype", ["float16", "float32", "float64", "int32", "int64"])
def test_a_strided_view_keeps_its_memory(source, target, dtype):
    memory = np.arange(24, dtype=dtype).reshape(4, 6)
    x = convert(memory[1:, ::2].T, FACADES[source])
    y = convert(x, FACADES[target])
    assert dialect_of(y) == target
    assert np.asarray(y).__array_interface__ == memory[1:, ::2].T.__array_interface__
    for writer, written, read in ((source, x, y), (target, y, x)):
        if writer != "functional":
            memory[:] = 0
            say("assign, an element", writer, x=written)
            assert np.asarray(read)[1, 2] == memory[3, 2] == 9


# dialect: (the leaf to differentiate by and the tensor to compute with, the gradient)
AUTOGRADS = {
    "ruby_style": (lambda x: (x.requires_grad_(), x), lambda loss, leaf: loss.backward() or leaf.grad),
    "functional": (
        lambda x: (leaf := F.makeIndependent(x), F.toDependent(leaf)),
        lambda loss, leaf: F.grad(loss, [leaf])[0],
    ),
    "indexer": (
        lambda x: (x.MustSetRequiresGrad(True), x),
        lambda loss, leaf: loss.MustBackward() or leaf.MustGrad(),
    ),
}


@each_pair
@pytest.mark.parametrize("home", LIBTORCH)
def test_gradients_flow_through_changes_of_dialect(home, source, target):
    x, a = VALUES["x"], VALUES["a"]
    make_leaf, differentiate = AUTOGRADS[home]
    leaf, start = make_leaf(convert(x.copy(), FACADES[home]))
    hidden = say("tanh", source, x=say("mm", source, x=start, a=a))
    loss = say("sum", home, x=say("mul", target, x=hidden, y=start))
    y = np.tanh(x @ a)
    gradient = differentiate(loss, leaf)
    assert dialect_of(gradient) == home
    np.testing.assert_allclose(np.asarray(gradient), y + ((1 - y * y) * x) @ a.T, rtol=1e-12)


@pytest.mark.parametrize("writer", [each for each in FACADES if each != "functional"])
def test_a_write_in_one_dialect_is_seen_by_the_tape_of_another(writer):
    leaf = Torch.tensor(VALUES["x"], requires_grad=True)
    y = leaf.clone()
    say("mul_, by a number", writer, x=y[1])
    y.sum().backward()
    assert leaf.grad.to_a() == [[1] * 4, [2] * 4, [1] * 4]

    saved = leaf.exp()
    say("fill_", writer, x=saved.detach())
    with pytest.raises(ts.Error, match=r"in.place|overwritten"):
        convert(saved.sum(), ts).MustBackward()


@each_pair
def test_an_operator_between_two_dialects_names_convert(source, target):
    x, y = (convert(VALUES["a"], FACADES[each]) for each in (source, target))
    for symbol in (operator.add, operator.sub, operator.mul):
        with pytest.raises(TensorError, match="convert") as caught:
            symbol(x, y)
        assert dialect_of(caught.value) == source
