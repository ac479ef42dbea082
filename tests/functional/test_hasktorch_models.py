"""Gradients, models as plain values, optimizers and files."""

import collections
import dataclasses
import functools
import math
import types
from typing import Any, NamedTuple

import numpy as np
import pytest
from tensorglot.core import TensorError
from tensorglot.frontends import functional as F


def parameter(*values):
    return F.makeIndependent(F.asTensor(list(values), F.Double))


def values_of(model):
    return [F.asValue(F.toDependent(p)) for p in F.flattenParameters(model)]


def shapes_of(model):
    return [F.shape(F.toDependent(p)) for p in F.flattenParameters(model)]


def squares(model):
    return sum(F.sumAll(F.toDependent(p) ** 2) for p in F.flattenParameters(model))


def test_grad_keeps_the_graph_and_accumulates_nothing():
    used, unused = parameter(1, 2), parameter(5)
    y = squares(used)
    for _ in range(2):
        assert [F.asValue(g) for g in F.grad(y, [used, unused])] == [[2, 4], [0]]
    assert not F.requiresGrad(F.grad(y, [used])[0])


def test_make_independent_cuts_history_and_leaves_its_argument():
    p, constant = parameter(3), F.ones([1])
    q = F.makeIndependent(F.toDependent(p) * 2)
    assert [F.asValue(g) for g in F.grad(squares(q), [p, q])] == [[0], [12]]
    assert F.requiresGrad(F.makeIndependent(constant).toDependent) and not F.requiresGrad(constant)
    assert not F.requiresGrad(F.makeIndependentWithRequiresGrad(constant, False).toDependent)


def test_grad_needs_one_element_that_requires_a_gradient():
    p = parameter(1, 2)
    for y in (F.toDependent(p) * 2, F.detach(squares(p))):
        with pytest.raises(RuntimeError, match="grad: "):
            F.grad(y, [p])


def test_grad_options():
    p = parameter(2)
    y = F.toDependent(p) ** 3
    (slope,) = F.gradWithOptions(F.GradOptions(True, True, True), y, [p])
    assert F.grad(slope, [p])[0] == 12
    assert (
        F.gradWithOptions(F.GradOptions(keepGraph=False, createGraph=False, accumulateGrad=False), y, [p])[0]
        == 12
    )
    with pytest.raises(RuntimeError, match="second time"):
        F.grad(y, [p])


class Pair(NamedTuple):
    first: Any
    second: Any


@dataclasses.dataclass(frozen=True, slots=True)
class Net:
    layers: Any
    extra: Any = None


def nested():
    table = collections.OrderedDict(z=parameter(3), a=(parameter(4), "label"))
    return Net([Pair(parameter(1), F.ones([1])), parameter(2), F.relu], table)


def test_parameters_are_found_in_order_and_replaced_in_the_same_types():
    model = nested()
    replaced = F.replaceParameters(model, F.flattenParameters(model)[::-1])
    assert values_of(model) == [[1], [2], [3], [4]]
    assert values_of(replaced) == [[4], [3], [2], [1]]
    parts = replaced, replaced.layers, replaced.layers[0], replaced.extra, replaced.extra["a"]
    assert [type(part) for part in parts] == [Net, list, Pair, collections.OrderedDict, tuple]
    assert replaced.layers[2] is F.relu and replaced.extra["a"][1] == "label"


@pytest.mark.parametrize("count", [3, 5])
def test_the_replacements_must_be_exactly_enough(count):
    with pytest.raises(RuntimeError, match=f"4 parameters, but {count}"):
        F.replaceParameters(nested(), [parameter(0)] * count)


@pytest.mark.parametrize(
    "hide",
    [
        lambda p: types.SimpleNamespace(weight=p),
        lambda p: types.SimpleNamespace(inner=[{"layer": F.Linear(p, p)}]),
        lambda p: collections.deque([p]),
        lambda p: functools.partial(F.linear, F.Linear(p, p)),
    ],
)
def test_parameters_that_could_not_be_replaced_are_refused(hide):
    with pytest.raises(TypeError, match="holds parameters"):
        F.flattenParameters(Net(hide(parameter(1))))
    assert F.flattenParameters(Net(types.SimpleNamespace(rate=F.ones([1])))) == []


def test_a_model_that_contains_itself_is_refused():
    loop = []
    loop.append(loop)
    with pytest.raises(F.RunFailure, match="contains itself"):
        F.flattenParameters(loop)


def test_to_type_converts_every_tensor():
    model = F.toDevice(F.Device(F.CPU, 0), F.toType(F.Half, nested()))
    assert F.dtype(model.layers[0].second) == F.dtype(F.toType(F.Half, F.ones([1]))) == F.Half
    gradients = F.grad(squares(model), F.flattenParameters(model))
    assert [(F.dtype(g), F.asValue(g)) for g in gradients] == [(F.Half, [2 * n]) for n in (1, 2, 3, 4)]


def test_type_classes_are_methods_and_their_errors_pass_untouched():
    class Doubling:
        def sample(self):
            raise KeyError("mine")

        def forward(self, x):
            return 2 * x

    assert F.forward(Doubling(), 4) == F.forwardStoch(Doubling(), 4) == 8
    with pytest.raises(KeyError, match="mine"):
        F.sample(Doubling())
    for not_a_spec in (3, F.LinearSpec):
        with pytest.raises(F.TypeMismatch):
            F.sample(not_a_spec)


@pytest.mark.parametrize(
    ("spec", "shapes", "fan"),
    [
        (F.LinearSpec(in_features=20, out_features=30), [[30, 20], [30]], 20),
        (F.Conv1dSpec(4, 30, 3), [[30, 4, 3], [30]], 12),
        (F.Conv2dSpec(3, 30, 5, 2), [[30, 3, 5, 2], [30]], 30),
        (F.Conv3dSpec(3, 30, 1, 2, 3), [[30, 3, 1, 2, 3], [30]], 18),
        (F.ConvTranspose1dSpec(4, 30, 3), [[4, 30, 3], [30]], 90),
        (F.ConvTranspose2dSpec(3, 30, 1, 2), [[3, 30, 1, 2], [30]], 60),
        (F.ConvTranspose3dSpec(3, 30, 1, 2, 1), [[3, 30, 1, 2, 1], [30]], 60),
        (F.LSTMSpec(2, 9), [[36, 2], [36, 9], [36], [36]], 9),
        (F.GRUSpec(inputSize=2, hiddenSize=9), [[27, 2], [27, 9], [27], [27]], 9),
    ],
)
def test_specs_sample_uniformly_within_their_bound(spec, shapes, fan):
    F.manual_seed_L(0)
    layer = F.sample(spec)
    assert shapes_of(layer) == shapes
    assert all(0.8 < np.abs(values).max() * math.sqrt(fan) <= 1 for values in values_of(layer))


def test_the_elman_cell_is_standard_normal_and_adds_each_bias_once():
    F.manual_seed_L(0)
    assert np.std(values_of(F.sample(F.ElmanSpec(40, 50)))[0]) == pytest.approx(1, abs=0.05)
    one = F.makeIndependent(F.ones([1, 1], F.double_opts))
    cell = F.ElmanCell(one, one, parameter(10), parameter(100))
    x, h = F.asTensor([[1], [-500]], F.Double), F.asTensor([[2], [2]], F.Double)
    assert F.asValue(F.elmanCellForward(cell, x, h)) == [[113], [0]]


def test_fans_and_gains():
    assert F.calculateFan([8, 3, 5, 5]) == (75, 200)
    assert [F.calculateGain(each) for each in (F.Identity, F.Tanh, F.LeakyRelu(1))] == [1, 5 / 3, 1]
    assert [F.shape(t) for t in F.kaimingFC([4, 2])] == [[4, 2], [4]]


def test_batch_norm_updates_its_statistics_only_in_training():
    layer, x = F.sample(F.BatchNormSpec(1)), F.asTensor([[1.0], [3.0]])
    before = F.toImmutable(layer.runningMean)
    assert F.batchNormForwardIO(layer, False, 0.5, 0, x) == x and layer.runningMean == 0
    assert F.asValue(F.batchNormForwardIO(layer, True, 0.5, 1e-12, x)) == [[-1], [1]]
    assert layer.runningMean == 1 and layer.runningVar == 1.5 and before == 0
    assert len(F.flattenParameters(layer)) == 2
    F.batchNormForwardIO(F.toType(F.Double, layer), True, 1, 1e-5, F.toDType(F.Double, x))
    F.batchNormForwardIO(dataclasses.replace(layer, runningMean=before), True, 1, 1e-5, x)
    assert layer.runningMean == 1 and before == 0
    with pytest.raises(TypeError, match="newMutableTensor"):
        F.batchNormIO(F.ones([1]), before, before, before, True, 0.1, 1e-5, x)


def test_upsample_repeats_pixels():
    layer = F.sample(F.UpSampleSpec(1, 2))
    assert F.asValue(F.forward(layer, F.asTensor([[[[1.0, 2.0]]]]))) == [[[[1, 1, 2, 2]] * 2]]


def test_pipe_and_fold_loop():
    assert F.pipe(2, str, list) == ["2"]
    assert F.foldLoop([], 3, lambda seen, i: [*seen, i]) == [1, 2, 3]
    assert F.foldLoop("start", 0, print) == "start"


def descent(p, g, state, i):
    return g


def momentum(p, g, state, i):
    state["z"] = 0.9 * state["z"] + g
    return state["z"]


def adam(p, g, state, i, eps=1e-37):
    state["m"], state["v"] = 0.9 * state["m"] + 0.1 * g, 0.99 * state["v"] + 0.01 * g * g
    return state["m"] / (1 - 0.9**i) / (np.sqrt(state["v"] / (1 - 0.99**i)) + eps)


def adagrad(p, g, state, i):
    state["s"] = state["s"] + g * g
    return g / np.sqrt(state["s"] + 1e-37)


@pytest.mark.parametrize(
    ("start", "direction"),
    [
        (lambda p: F.GD, descent),
        (lambda p: F.GDM(0.9, [F.zerosLike(F.toDependent(p))]), momentum),
        (lambda p: F.GDM(0.9, [0]), momentum),
        (lambda p: F.mkAdam(0, 0.9, 0.99, [p]), adam),
        (lambda p: F.mkAdamW(0, 0.9, 0.99, 0.3, [p]), lambda p, *rest: adam(p, *rest, eps=1e-8) + 0.3 * p),
        (lambda p: F.Adagrad([F.zerosLike(F.toDependent(p))]), adagrad),
    ],
)
def test_optimizers_follow_their_formulas_and_change_nothing(start, direction):
    expected, memory = np.array([1, -2, 1e-12, 0]), collections.defaultdict(float)
    model = Net(parameter(*expected))
    state = start(model.layers)
    for i in (1, 2, 3):
        loss, before = squares(model), (values_of(model), repr(state))
        gradients = F.Gradients(F.grad(loss, F.flattenParameters(model)))
        stepped, following = F.runStep(model, state, loss, 0.125)
        assert F.runStep(model, state, gradients, F.asTensor(0.125)) == (stepped, following)
        assert (values_of(model), repr(state)) == before
        assert F.grad(squares(stepped), [model.layers])[0] == 0
        expected = expected - 0.125 * direction(expected, 2 * expected, memory, i)
        np.testing.assert_allclose(values_of(stepped)[0], expected, rtol=1e-9)
        model, state = stepped, following


def test_the_bare_steps():
    p, g = parameter(1, 2), F.asTensor([10, 20], F.Double)
    tensors = [F.toDependent(p)]
    assert (
        F.asValue(F.sgd(0.5, [p], [g])[0]) == F.asValue(F.gd(0.5, F.Gradients([g]), tensors)[0]) == [-4, -8]
    )
    assert F.step(0.5, F.Gradients([g]), tensors, F.GDM(0, [g * 7]))[1].momentum == [g]
    assert F.adam(0.5, F.Gradients([g]), tensors, F.mkAdam(4, 0.9, 0.99, [p]))[1].iter == 5


def test_a_shared_parameter_stays_shared():
    p = parameter(1)
    (first, second), _ = F.runStep((p, p), F.GD, squares(p), 0.25)
    assert first is second and values_of(first) == [[0.5]]


def test_a_users_own_optimizer():
    class Signs:
        def step(self, lr, gradients, parameters):
            return [p - lr * F.sign(g) for p, g in zip(parameters, gradients.tensors)], self

    p = parameter(3, -3)
    assert values_of(F.runStep(p, Signs(), squares(p), 1)[0]) == [[2, -2]]


@pytest.mark.parametrize("state", [F.Adagrad([]), F.Adagrad([F.zeros([3])]), F.Adam(0.9, 0.9, [0], [0], -1)])
def test_a_state_that_does_not_fit_is_refused(state):
    p = parameter(1, 2)
    with pytest.raises(F.RunFailure):
        F.runStep(p, state, squares(p), 0.1)


def test_lists_of_tensors_keep_their_order_in_a_file(tmp_path):
    tensors = [F.full([1, n], n, F.int64_opts) for n in range(12)]
    F.save(tensors, tmp_path / "list.pt")
    assert list(map(str, F.load(str(tmp_path / "list.pt")))) == list(map(str, tensors))


def test_loaded_parameters_are_trainable(tmp_path):
    path, saved = tmp_path / "model.pt", F.sample(F.LinearSpec(2, 3))
    F.saveParams(saved, path)
    loaded = F.loadParams(F.sample(F.LinearSpec(2, 3)), path)
    assert loaded == saved
    assert F.runStep(loaded, F.GD, squares(loaded), 0.5)[0].weight.toDependent == 0
    for other in (F.sample(F.LinearSpec(3, 2)), [saved, saved]):
        with pytest.raises(RuntimeError, match="in the file"):
            F.loadParams(other, path)


def test_checkpoints_hold_plain_values(tmp_path):
    value = {"step": 3, "weights": [F.ones([2])], "note": None}
    F.pickleSave(value, tmp_path / "state.pth")
    with pytest.raises(TensorError):
        F.pickleSave({"bad": object()}, tmp_path / "state.pth")
    assert F.pickleLoad(tmp_path / "state.pth") == value


@pytest.mark.parametrize("load", [F.load, F.pickleLoad])
def test_bad_files(tmp_path, load):
    with pytest.raises(FileNotFoundError, match="absent") as caught:
        load(tmp_path / "absent.pt")
    assert isinstance(caught.value, F.RunFailure)
    (tmp_path / "text.pt").write_text("hello")
    with pytest.raises(RuntimeError, match="cannot read"):
        load(tmp_path / "text.pt")
