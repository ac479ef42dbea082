"""nn's protocol: buffers, sharing, casts, graphs, old files and errors."""

import copy
import gc
import json
import pickle
import weakref
from pathlib import Path

import numpy as np
import pytest
from tensorglot.core.formats.t7.values import Function
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style
from tensorglot.frontends.lua_style import cudnn, nn

DATA = Path(__file__).parent.parent / "data"
MANIFEST = json.loads((DATA / "t7" / "manifest.json").read_text())
PARAMETERS = ("weight", "bias", "gradWeight", "gradBias")


@pytest.fixture(autouse=True)
def seeded():
    torch.manualSeed(1)


def mlp():
    return nn.Sequential().add(nn.Linear(4, 3)).add(nn.Tanh()).add(nn.Linear(3, 2))


def saved(name):
    return torch.load(str(DATA / "t7" / name))


def reloaded(value):
    return torch.deserialize(torch.serialize(value))


def assert_close(got, wanted, tolerance=1e-12):
    assert got.size() == wanted.size()
    np.testing.assert_allclose(got, wanted, tolerance, tolerance)


def test_every_listed_class_exists_under_its_name():
    for name in (DATA / "torch7" / "nn_names.txt").read_text().split():
        assert torch.typename(object.__new__(getattr(nn, name.removeprefix("nn.")))) == name


def test_results_are_buffers_that_the_next_call_overwrites():
    net, x, seed = mlp(), torch.randn(5, 4), torch.randn(5, 2)
    output, gradient = net.forward(x), net.backward(x, seed)
    row, first = output[1], output.clone()
    assert net.forward(x.mul(2)) is output and net.backward(x, seed) is gradient
    assert row.equal(output[1]) and not output.equal(first)
    assert net.forward(torch.randn(4)) is output and output.size() == [2]


def test_views_and_in_place_layers_share_memory():
    x = torch.Tensor([[-1, 2], [3, -4]])
    nn.View(4).forward(x)[1] = -5
    layer, seed = nn.ReLU(True), torch.ones(2, 2)
    assert layer.forward(x).isSetTo(x) and x.totable() == [[0, 2], [3, 0]]
    assert layer.backward(x, seed).isSetTo(seed) and seed.totable() == [[0, 1], [1, 0]]
    scaling = nn.MulConstant(2, True)
    scaling.forward(x)
    scaling.backward(x, seed)
    assert x.totable() == [[0, 2], [3, 0]]


def test_backward_uses_the_given_input_and_the_present_weights():
    layer, first, second, seed = nn.Linear(3, 2), torch.randn(3), torch.randn(3), torch.randn(2)
    layer.forward(first)
    layer.weight.mul(3)
    assert_close(layer.backward(first, seed), layer.weight.t() * seed)
    layer.zeroGradParameters()
    layer.backward(second, seed, 0.5)
    assert_close(layer.gradWeight, torch.ger(seed, second) * 0.5)


@pytest.mark.parametrize("text", ["Tanh()", "LogSoftMax()", "Exp()", "Linear(3,3)", "BatchNormalization(3)"])
def test_backward_needs_neither_forward_nor_an_untouched_output(text):
    layer, x, other, seed = eval(text, vars(nn)), *(torch.randn(2, 3) for _ in range(3))
    fresh = layer.clone()
    wanted = fresh.backward(x, seed).clone()
    layer.forward(other)
    assert_close(layer.updateGradInput(x, seed), wanted)
    layer.forward(x).mul(5)
    assert_close(layer.updateGradInput(x, seed), wanted)
    seed.mul(2)
    layer.accGradParameters(x, seed, 0.5)
    for got, expected in zip(*[(each.parameters() or ([], []))[1] for each in (layer, fresh)]):
        assert_close(got, expected)


@pytest.mark.parametrize("text", ["Linear(3,3)", "Tanh()", "Transpose([1,2])", "SpatialConvolution(3,3,1,1)"])
def test_a_layer_may_be_given_its_own_buffers(text):
    layer, x = eval(text, vars(nn)), torch.randn(*[3] * (2 + text.startswith("Spatial")))
    twin = layer.clone()
    assert_close(layer.forward(layer.forward(x)), twin.forward(twin.forward(x).clone()))
    assert_close(layer.backward(x, layer.backward(x, x)), twin.backward(x, twin.backward(x, x).clone()))


@pytest.mark.parametrize("shape", [(7,), (3, 7), (40, 7), (3, 300), (300, 70)])
def test_linear_agrees_with_numpy_at_every_size_and_stride(shape):
    layer = nn.Linear(shape[-1], 9)
    for x in (torch.randn(*shape), torch.randn(*shape, 2).select(len(shape) + 1, 1)):
        seed, weight = torch.randn(*shape[:-1], 9), np.asarray(layer.weight)
        rows, gradients = np.atleast_2d(x), np.atleast_2d(seed)
        layer.zeroGradParameters()
        np.testing.assert_allclose(layer.forward(x), np.asarray(x) @ weight.T + np.asarray(layer.bias))
        np.testing.assert_allclose(layer.backward(x, seed, 2), np.asarray(seed) @ weight)
        np.testing.assert_allclose(layer.gradWeight, 2 * gradients.T @ rows)
        np.testing.assert_allclose(layer.gradBias, 2 * gradients.sum(0))


def test_linears_backward_passes_over_an_input_of_the_wrong_rank():
    layer = nn.Linear(4, 2)
    with pytest.warns(UserWarning, match="does nothing"):
        assert layer.backward(torch.ones(3, 2, 2), torch.ones(3, 2)).norm() == layer.gradWeight.norm() == 0


def test_split_table_gives_new_views():
    layer = nn.SplitTable(1)
    first, second = layer.forward(torch.zeros(2, 3)), layer.forward(torch.ones(2, 1))
    assert (first[0].totable(), second[0].totable()) == ([0, 0, 0], [1])


def test_pooling_routes_gradients_as_in_forward_after_its_input_is_overwritten():
    layer, x = nn.SpatialMaxPooling(2, 1), torch.Tensor([[[1, 2]]])
    layer.forward(x)
    assert layer.backward(x.neg(), torch.ones(1, 1, 1)).totable() == [[[0, 1]]]


def test_a_layer_computes_once_a_step_after_its_first_backward(monkeypatch):
    layer, x, calls, square = nn.Square(), torch.Tensor([3]), [], nn.Square._compute
    monkeypatch.setattr(nn.Square, "_compute", lambda _, x: calls.append(x._node is not None) or square(x))
    for _ in range(2):
        layer.forward(x)
        assert layer.backward(x, torch.ones(1)).totable() == [6]
    assert calls == [False, True, True]


def test_backward_leaves_the_running_statistics_alone():
    layer, x = nn.BatchNormalization(4), torch.randn(5, 4)
    layer.forward(x)
    mean = layer.running_mean.clone()
    layer.backward(x.clone(), x)
    assert layer.running_mean.equal(mean)


def test_gradients_do_not_depend_on_another_dialects_mode():
    layer, x = nn.Square(), torch.Tensor([3])
    with ruby_style.no_grad():
        layer.forward(x)
        assert layer.backward(x, torch.ones(1)).totable() == [6]


def test_nothing_outlives_a_layer_or_clear_state():
    for drop in (lambda layers: layers.pop(), lambda layers: layers[0].clearState()):
        layers, x = [nn.Cosine(3, 2)], torch.randn(3)
        layers[0].backward(x, layers[0].forward(x))
        memory = weakref.ref(x._storage)
        del x
        drop(layers)
        gc.collect()
        assert memory() is None


def test_a_first_layer_can_skip_its_input_gradient():
    net, x = mlp(), torch.randn(4)
    net.get(1).gradInput = None
    assert net.backward(x, net.forward(x)) is None
    assert net.get(1).gradWeight.abs().max() > 0


@pytest.mark.parametrize("as_graph", [False, True])
def test_a_direct_update_is_a_step_of_gradient_descent(as_graph):
    net, x, seed = mlp(), torch.randn(5, 4), torch.randn(5, 2)
    if as_graph:
        net = nn.gModule([node := net()], [node])
    twin = net.clone()
    (flat, _), (wanted, _) = net.getParameters(), twin.getParameters()
    net.forward(x), twin.forward(x)
    net.backwardUpdate(x, seed, 0.1)
    twin.backward(x, seed)
    twin.updateParameters(0.1)
    assert_close(flat, wanted)


def test_sharing_survives_casts_copies_files_and_flattening():
    net = mlp()
    towers = nn.ParallelTable().add(net).add(net.clone(*PARAMETERS)).float()
    for each in (towers.clone(), reloaded(towers), copy.deepcopy(towers), pickle.loads(pickle.dumps(towers))):
        flat, _ = each.getParameters()
        assert flat.fill(7).type() == each.type() == "torch.FloatTensor" and flat.size() == [23]
        assert each.get(2).get(3).bias.totable() == [7, 7]
    assert net.get(3).bias.max() < 1


def test_flattening_drops_what_no_parameter_uses():
    net = mlp()
    net.getParameters()
    last = net.get(3)
    wanted = torch.cat(last.weight.view(-1), last.bias)
    assert last.getParameters()[0].equal(wanted)


def test_sharing_weights_without_their_gradients_cannot_be_flattened():
    net = mlp()
    with pytest.raises(torch.Error, match="must share gradWeight"):
        nn.ParallelTable().add(net).add(net.clone("weight")).getParameters()


def test_buffers_that_layers_share_in_a_file_are_ignored():
    net, x = nn.ConcatTable().add(nn.Tanh()).add(nn.Sigmoid()), torch.zeros(1)
    net.get(1).output = net.get(2).output = torch.ones(3)
    for loaded in (reloaded(net), reloaded(net).clone(), reloaded(net).float().double()):
        assert [y.totable() for y in loaded.forward(x)] == [[0], [0.5]]


def test_a_subclass_trains_and_is_saved_under_its_name():
    class Scale(nn.Module, typename="lab.Scale"):
        def __init__(self):
            super().__init__()
            self.weight, self.gradWeight = torch.ones(1), torch.zeros(1)

        def updateOutput(self, input):
            return self.output.mul(input, self.weight[1])

        def updateGradInput(self, input, gradOutput):
            return self.gradInput.mul(gradOutput, self.weight[1])

        def accGradParameters(self, input, gradOutput, scale):
            self.gradWeight.add(scale * input.dot(gradOutput))

    net = nn.Sequential().add(Scale())
    trainer = nn.StochasticGradient(net, nn.MSECriterion())
    trainer.learningRate = 0.1
    trainer.train([(torch.Tensor([x]), torch.Tensor([3 * x])) for x in (1, -2)])
    assert reloaded(net).float().forward(torch.FloatTensor([2]))[1] == pytest.approx(6)
    assert str(net.get(1)) == "lab.Scale"


def test_the_trainer_takes_a_data_set_that_counts_from_one(capsys):
    class Examples:
        def size(self):
            return 3

        def __getitem__(self, index):
            return torch.Tensor([index]), torch.zeros(1)

    seen, trainer = [], nn.StochasticGradient(nn.Identity(), nn.MSECriterion())
    trainer.maxIteration, trainer.shuffleIndices = 1, False
    trainer.hookExample = lambda _, example: seen.append(example[0][1])
    trainer.train(Examples())
    assert seen == [1, 2, 3]
    assert "# current error = 4.6666666666667\n" in capsys.readouterr().out


def test_a_deep_graph_needs_no_stack():
    start = node = nn.Identity()()
    for _ in range(1500):
        node = node - nn.AddConstant(1)
    graph, x = reloaded(nn.gModule([start], [node]).clone().float()), torch.FloatTensor([1])
    assert graph.forward(x).totable() == [1501] and graph.backward(x, x).totable() == [1]


def test_a_rebuilt_graph_has_the_order_and_the_results_of_torch7s():
    original = saved("char_rnn_lstm.t7").protos.rnn
    nodes = {}
    for node in original.forwardnodes:
        data = node.data
        if "module" in data:
            sources = [nodes.get(data.mapindex[index + 1]) for index in range(len(data.mapindex) // 2)]
            nodes[data] = data.module() if sources == [None] else data.module(sources)
        elif "nSplitOutputs" in data and data.mapindex[1] in nodes:
            nodes[data] = nodes[data.mapindex[1]].split(data.nSplitOutputs)
        elif "selectindex" in data and data.mapindex[1] in nodes:
            nodes[data] = nodes[data.mapindex[1]][data.selectindex - 1]
    entries = {
        data.mapindex[1].selectindex: node
        for data, node in nodes.items()
        if "module" in data and not node.children
    }
    ends = original.outnode.data.mapindex
    graph = nn.gModule(
        [entries[index] for index in sorted(entries)], [nodes[ends[i + 1]] for i in range(len(ends) // 2)]
    )
    assert graph.modules == original.modules
    for order in ("forwardnodes", "backwardnodes"):
        ours, theirs = ([(n.id, n.data.get("module")) for n in getattr(g, order)] for g in (graph, original))
        assert ours == theirs


def test_graphs_name_their_faults():
    x = nn.Identity()()
    used, _ = nn.SplitTable(1)(x).split(2)
    with pytest.raises(torch.Error, match=r"1 of split\(2\) outputs .* are unused"):
        nn.gModule([x], [used])
    with pytest.raises(torch.Error, match=r"inputs\[1\] is an nn\.Module, specifically a nn\.Tanh"):
        nn.Tanh()(nn.Tanh())
    with pytest.raises(torch.Error, match="same input twice"):
        nn.CAddTable()([x, x])
    x = nn.Identity()()
    graph = nn.gModule([x], [nn.Linear(3, 2)(x).annotate(name="decoder")])
    with pytest.raises(torch.Error, match=r"In node decoder of nn\.gModule:\nnn\.Linear"):
        graph.forward(torch.ones(4))


@pytest.mark.parametrize(
    "name",
    [
        "stripped_buffers.t7",
        "data_parallel_v1.t7",
        "openface.t7",
        "pix2pix_unet.t7",
        "nngraph_legacy.t7",
        "alexnet_cudnn_groups.t7",
        "enet_unpooling.t7",
        "fast_neural_style_instance_norm.t7",
    ],
)
def test_a_saved_model_can_be_fine_tuned(name):
    [run] = [each["forward"] for each in MANIFEST if each["file"] == name]
    model = saved(name)
    for key in run["model"]:
        model = model[key]
    model.double().evaluate()
    sizes = run["input"]
    x = (
        [torch.randn(*each["size"]) for each in sizes]
        if isinstance(sizes, list)
        else torch.randn(*sizes["size"])
    )
    for layer in model.findModules("nn.TotalVariation")[0]:
        layer.strength = 0  # its penalty is no part of the output
    flat, gradient = model.getParameters()
    seed, direction = torch.randn(model.forward(x).size()), torch.randn(flat.size())
    model.zeroGradParameters()
    model.backward(x, seed.clone())
    losses = [flat.add(step, direction) is flat and model.forward(x).dot(seed) for step in (1e-7, -2e-7)]
    assert gradient.dot(direction) == pytest.approx((losses[0] - losses[1]) / 2e-7, rel=1e-4)


def test_instance_normalisation_follows_how_it_was_trained():
    [layer, *_], _ = saved("fast_neural_style_instance_norm.t7").model.findModules("nn.InstanceNormalization")
    x = torch.randn(2, 3, 4, 4).add(5).float()
    weight, bias = (np.asarray(each)[:, None, None] for each in (layer.weight, layer.bias))
    np.testing.assert_allclose(layer.forward(x), np.asarray(x) * weight + bias, 1e-4)
    layer.bn.running_mean.fill(0.3)
    values = np.asarray(x)
    standard = (values - values.mean((2, 3), keepdims=True)) / values.std((2, 3), keepdims=True)
    np.testing.assert_allclose(layer.forward(x), standard * weight + bias, atol=1e-4)


def test_total_variation_adds_the_gradient_of_its_penalty():
    [layer], _ = saved("fast_neural_style_eccv16.t7").model.findModules("nn.TotalVariation")
    layer.strength, x = 2, torch.Tensor([[[[1, 3], [6, 0]]]])
    assert layer.forward(x) is x
    assert layer.backward(x, torch.ones(1, 1, 2, 2)).totable() == [[[[-13, 5], [11, 1]]]]


def test_cudnn_layers_convert_to_nns_unless_nn_has_no_match():
    model = saved("alexnet_cudnn_groups.t7")
    [run] = [each["forward"] for each in MANIFEST if each["file"] == "alexnet_cudnn_groups.t7"]
    x = torch.randn(*run["input"]["size"]).float()
    model.evaluate()
    wanted = model.forward(x).clone()
    left = [
        each for each in cudnn.convert(model, nn).listModules() if torch.typename(each).startswith("cudnn.")
    ]
    assert left and all(each.groups == 2 for each in left)
    assert model.forward(x).equal(wanted)


def test_an_unknown_layer_fails_only_when_run_and_can_be_registered():
    class Known(nn.Sequential, typename="nn.Mystery1"):
        pass

    data = torch.serialize(nn.Sequential().add(Known().add(nn.Linear(2, 2)).add(nn.Dropout())))
    data = data.replace(*(["nn.Mystery1", "nn.Mystery2"] if isinstance(data, str) else [b"y1", b"y2"]))
    net = torch.deserialize(data).float().clone()
    net.evaluate()
    assert "(1): nn.Mystery2" in str(net) and net.getParameters()[0].size() == [6]
    assert net.get(1).modules[1].train is False
    with pytest.raises(torch.Error, match=r"class Mystery2\(nn.Module, typename='nn.Mystery2'\)"):
        net.forward(torch.FloatTensor(2))

    class Mystery2(nn.Module, typename="nn.Mystery2"):
        def updateOutput(self, input):
            return self.modules[0].forward(input)

    assert reloaded(net).forward(torch.FloatTensor(2)).size() == [2]


def test_a_saved_function_hides_no_method_and_is_written_back():
    layer = nn.Tanh()
    layer.updateOutput, layer._compute = Function(b"\x1bLJ"), 3
    with pytest.warns(UserWarning, match="it is not used"):
        loaded = reloaded(layer)
    assert loaded.forward(torch.zeros(1)).totable() == [0]
    assert len(torch.serialize(loaded.clone().clearState())) == len(torch.serialize(layer))


def test_the_nesting_helpers():
    target, source = [torch.Tensor()], [torch.ones(2), [torch.ones(1)]]
    assert nn.utils.recursiveCopy(target, source)[0] is target
    nn.utils.recursiveAdd(target, 2, source)
    assert target[0].totable() == [3, 3] and target[1][0].totable() == [3]
    assert nn.utils.recursiveType(target, "torch.IntTensor")[1][0].type() == "torch.IntTensor"
    resized, _ = nn.utils.recursiveResizeAs(None, {"a": torch.ones(2, 1)})
    assert nn.utils.recursiveFill(resized, 4)["a"].totable() == [[4], [4]]
    assert nn.utils.addSingletonDimension(source[0], 2).size() == [2, 1]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("nn.Linear(3)", "nn.Linear: missing a required argument: 'outputSize'"),
        ("nn.Linear(3, 2.5)", "expected a whole number"),
        ("nn.Linear(0, 2)", "sizes must be positive"),
        ("nn.Tanh(True)", "too many"),
        ("nn.ReLU(1)", "expected a bool for inplace"),
        ("nn.Dropout(1)", "0 <= p < 1"),
        ("nn.SpatialConvolution(1, 1, 3, 3, 0)", "dW must be positive"),
        ("nn.Sequential().add(nn.Tanh)", "expected a Module"),
        ("nn.Sequential().remove()", "out of range"),
        ("nn.Linear(3, 2).cuda()", "use float()"),
        ("nn.Linear(3, 2).type('torch.CudaTensor')", "is not a tensor type"),
        (
            "nn.Linear(3, 2).forward(torch.FloatTensor(3))",
            "the input is Float, but the parameters are Double",
        ),
        ("nn.Linear(3, 2).forward([1, 2, 3])", "expected a tensor, got list"),
        ("nn.Linear(3, 2).forward(np.ones(3))", "convert"),
        ("nn.Linear(3, 2).backward(torch.ones(3), torch.ones(4))", "gradOutput of size 4 does not fit"),
        ("nn.Tanh().forward(torch.Tensor())", "no dimension"),
        ("mlp().forward(torch.ones(5))", "In 1 module of nn.Sequential:\nnn.Linear: size mismatch"),
        ("nn.CAddTable().forward(torch.ones(2))", "expected a list"),
        ("nn.CSubTable().forward([torch.ones(2)])", "expected a list of 2"),
        ("nn.Concat(1).forward(torch.ones(2))", "no modules"),
        ("nn.SelectTable(3).forward([torch.ones(2)])", "no item 3"),
        ("nn.Select(3, 1).forward(torch.ones(2, 2))", "dimension 3 out of range"),
        ("nn.View(5).forward(torch.ones(2, 2))", "2x2 cannot be viewed as 5"),
        ("nn.LookupTable(3, 2).forward(torch.Tensor([0]))", "index 0"),
        ("nn.LookupTable(3, 2).forward(torch.Tensor([4]))", "index 4"),
        ("nn.OneHot(3).forward(torch.Tensor([0]))", "index 0"),
        ("nn.ClassNLLCriterion().forward(torch.ones(3), 0)", "index 0"),
        ("nn.ClassNLLCriterion().forward(torch.ones(3), 4)", "Target 4"),
        ("nn.MultiMarginCriterion().forward(torch.ones(3), 0)", "index 0"),
        ("nn.MSECriterion().forward(torch.ones(3), torch.ones(2))", "inconsistent tensor size"),
        ("nn.BCECriterion().forward(torch.Tensor([2]), torch.ones(1))", "probabilities"),
        ("nn.SpatialBatchNormalization(2).forward(torch.ones(2, 3, 3))", "expected a 4D batch"),
        ("nn.Dropout().backward(torch.ones(2), torch.ones(2))", "call forward first"),
    ],
)
def test_bad_input_is_refused_in_torch7s_terms(call, message):
    with pytest.raises(torch.Error) as caught:
        eval(call)
    assert message in str(caught.value)
