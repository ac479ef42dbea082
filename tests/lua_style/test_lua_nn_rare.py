"""The values of nn's rarer layers, and `graph`."""

import pickle

import numpy as np
import pytest
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends.lua_style import graph, nn, nngraph, nnx


@pytest.fixture(autouse=True)
def seeded():
    torch.manualSeed(1)


def reloaded(value):
    return torch.deserialize(torch.serialize(value))


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Kmeans(2,4)", (1, 2.44948974, 0, 3.21677931)),
        ("WeightNorm(Linear(4,2))", (2.13228341, 3.31540299, 4.50787856, 9.78562202)),
        ("LinearWeightNorm(4,2)", (-0.510058596, 1.6973956, 1.4401684, 4.45107641)),
        ("WeightedEuclidean(4,2)", (1.22433867, 4.94364013, 2.10782824, 4.2181056)),
        ("PartialLinear(4,2)", (1.16442046, 11.700209, 6.4199864, 4.41608682)),
        ("LayerNormalization(4,1)", (1.20970357, 5.08590337, 2.70847428, 6.13439645)),
        ("Maxout(4,2,3)", (1.66055589, 2.70845808, 1.06649372, 7.51246544)),
        ("CReLU(1)", (1.70695106, 5.73234202, 4.09535947, 0)),
        ("Convert('bf','fb')", (0.523657349, 5.73234202, 3.8295167, 0)),
        ("TemporalDynamicKMaxPooling(2)", (1.70695106, 4.16786075, 3.52513551, 0)),
    ],
)
def test_first_weights_outputs_and_gradients_are_torch7s(text, expected):
    """The figures are those of torch/nn's Lua code, run on our tensors."""
    layer, x = eval(text, vars(nn)), torch.randn(3, 4)
    y = layer.forward(x).clone()
    gradient = layer.backward(x, torch.randn(y.size()))
    learnt = sum(each.norm() for each in (layer.parameters() or ([], []))[1])
    assert (y.view(-1)[2], y.norm(), gradient.norm(), learnt) == pytest.approx(expected, rel=1e-6)
    for copy in (reloaded(layer), layer.clone().clearState(), pickle.loads(pickle.dumps(layer))):
        np.testing.assert_allclose(copy.float().forward(x.float()), y, 1e-4)


def test_kmeans_starts_where_torch7s_does_and_moves_to_the_means():
    layer, x = nn.Kmeans(3, 4), torch.randn(40, 4)
    layer.initKmeansPlus(x)
    assert layer.weight.sum() == pytest.approx(-0.480603364)
    layer.initRandom(x)
    assert layer.weight.sum() == pytest.approx(0.387749486)
    nearest = np.asarray(layer.forward(x))
    layer.backward(x, None)
    layer.updateParameters(1)
    np.testing.assert_allclose(layer.weight, [np.asarray(x)[nearest == k].mean(0) for k in (1, 2, 3)], 1e-5)


def test_weight_norm_accumulates_and_is_restored_without_its_weight():
    layer, x, seed = nn.WeightNorm(nn.Linear(3, 2)), torch.randn(3), torch.randn(2)
    y = layer.forward(x).clone()
    layer.backward(x, seed)
    once = layer.gradV.clone()
    layer.backward(x, seed)
    np.testing.assert_allclose(layer.gradV, once * 2)
    layer.weight = layer.gradWeight = layer.get(1).weight = layer.get(1).gradWeight = (
        None  # as Torch7 saves it
    )
    np.testing.assert_allclose(reloaded(layer).forward(x), y)
    linear = nn.Linear(3, 2)
    np.testing.assert_allclose(nn.LinearWeightNorm.fromLinear(linear).toLinear().weight, linear.weight)


KEYS, VALUES = [[2, 5, 2], [1]], [[0.5, -1, 2], [3]]
DENSE = [[0, 2.5, 0, 0, -1], [3, 0, 0, 0, 0]]


@pytest.mark.parametrize("passes", [1, 2])
@pytest.mark.parametrize("kind", ["pairs", "lists", "flat"])
def test_sparse_layers_learn_as_a_linear_does(kind, passes):
    linear, x, seed = nn.Linear(5, 3), torch.Tensor(DENSE), torch.randn(2, 3)
    keys, values = [torch.LongTensor(each) for each in KEYS], [torch.Tensor(each) for each in VALUES]
    if kind == "pairs":
        layer, input = nn.SparseLinear(5, 3, True), [torch.Tensor(each).t() for each in zip(KEYS, VALUES)]
        weight = layer.weight
    else:
        layer, flat = (
            nn.IndexLinear(5, 3, True),
            [torch.cat(keys), torch.cat(values), torch.LongTensor([3, 1])],
        )
        weight, input = layer.weight.t(), flat if kind == "flat" else [keys, values]
    weight.copy(linear.weight), layer.bias.copy(linear.bias)
    for _ in range(2):
        layer.zeroGradParameters(), linear.zeroGradParameters()
        for _ in range(passes):
            np.testing.assert_allclose(layer.forward(input), linear.forward(x))
            gradients, wanted = layer.backward(input, seed), linear.backward(x, seed)
        rows = [each.select(2, 2) for each in gradients] if kind == "pairs" else gradients[1]
        np.testing.assert_allclose([np.asarray(row) for row in rows], wanted)
        layer.updateParameters(0.1), linear.updateParameters(0.1)
    np.testing.assert_allclose(weight, linear.weight)
    np.testing.assert_allclose(layer.bias, linear.bias)


def test_a_partition_picks_outputs():
    layer, x = nn.PartialLinear(3, 4), torch.randn(2, 3)
    layer.bias.normal()
    whole = layer.forward(x).clone()
    layer.setPartition(torch.Tensor([4, 1]))
    np.testing.assert_allclose(layer.forward(x), np.asarray(whole)[:, [3, 0]])
    layer.backward(x, torch.ones(2, 2))
    assert layer.gradBias.totable() == [[2, 0, 0, 2]]


def test_local_convolutions_with_equal_kernels_are_a_convolution():
    local, plain = (
        nn.SpatialConvolutionLocal(2, 3, 6, 5, 3, 2, 2, 1, 1),
        nn.SpatialConvolution(2, 3, 3, 2, 2, 1, 1),
    )
    local.weight.copy(plain.weight.view(1, 1, 3, 2, 2, 3).expandAs(local.weight))
    local.bias.copy(plain.bias.view(3, 1, 1).expandAs(local.bias))
    for x in (torch.randn(2, 5, 6), torch.randn(4, 2, 5, 6)):
        np.testing.assert_allclose(local.forward(x), plain.forward(x))


def test_the_simplex_is_regular():
    criterion = nn.ClassSimplexCriterion(4)
    np.testing.assert_allclose(criterion.getPredictions(criterion.simplex), np.eye(4) * 4 / 3 - 1 / 3)
    assert criterion.simplex[1].totable() == [1, 0, 0, 0]
    assert criterion.getTopPrediction(criterion.simplex[3]).totable() == [3]


def test_criterions_of_pairs():
    pair = [torch.Tensor([1, 2]), torch.Tensor([2, 0])]
    assert nn.DistanceRatioCriterion().forward(pair) == pytest.approx(np.log1p(np.exp([-1, 2])).mean())
    assert [nn.L1HingeEmbeddingCriterion(5).forward(pair, y) for y in (1, -1)] == [3, 2]
    table = nn.CriterionTable(nn.MSECriterion())
    assert table.forward(pair) == 2.5 and table.backward(pair, None)[0].totable() == [-1, 2]


def test_dont_cast_keeps_its_modules_type():
    net = nn.Sequential().add(nn.DontCast(nn.Linear(2, 2).float(), True)).double()
    x = torch.ones(2)
    assert net.forward(x).type() == net.backward(x, x).type() == "torch.DoubleTensor"
    assert net.get(1).get(1).weight.type() == "torch.FloatTensor"


def test_nan_says_where_it_came_from():
    layer, bad = nn.NaN(nn.Linear(1, 1)), torch.Tensor([np.nan])
    with pytest.raises(torch.Error, match="NaN found in input"):
        layer.forward(bad)
    with pytest.raises(torch.Error, match="NaN found in gradOutput"):
        layer.backward(torch.ones(1), bad)


def test_a_gpu_container_has_torch7s_file_layout():
    file = torch.MemoryFile()
    nn.GPU(nn.Tanh(), 2).write(file)
    assert file.seek(1).readObject() == ["torch.DoubleTensor", 2]
    assert str(reloaded(nn.GPU(nn.Tanh(), 2))) == "nn.GPU(2) @ nn.Tanh"


def test_nnxs_resamplings():
    x = torch.Tensor([[[1, 3], [5, 7]]])
    assert nnx.SpatialReSampling({"owidth": 3, "oheight": 2}).forward(x).totable() == [[[1, 2, 3], [5, 6, 7]]]
    assert nnx.SpatialUpSampling(2, 1).forward(x).totable() == [[[1, 1, 3, 3], [5, 5, 7, 7]]]
    assert nnx.SpatialDownSampling(1, 2).forward(x).totable() == [[[3, 5]]]
    assert nnx.SpatialPadding(1, -1, 0, 0, 2, 3, 9).forward(x).totable() == [[[9, 1], [9, 5]]]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        ("SparseLinear(3,2).forward(torch.Tensor([[4,1]]))", "index 4"),
        ("IndexLinear(3,2,normalize=True)", "not supported"),
        ("IndexLinear(3,2).forward([torch.LongTensor([1]),torch.ones(2)])", "1 keys and 2 values"),
        ("SpatialFractionalMaxPooling(2,2,4,4).forward(torch.ones(1,4,4))", "do not fit"),
        ("SpatialConvolutionLocal(1,1,4,4,2,2).forward(torch.ones(1,5,4))", "expected images of 1x4x4"),
        ("SpatialConvolution(2,1,2,2).forward(torch.ones(1,5,4))", "of 2 planes"),
        ("Convert('chw','bt')", "cannot convert"),
        ("UpSampling(2,'cubic')", "unknown mode"),
        ("WeightNorm(Tanh())", "no weight"),
        ("ClassNLLCriterion().forward(torch.ones(2,3),torch.Tensor([1,float('nan')]))", "out of bounds"),
    ],
)
def test_bad_input_is_refused(call, message):
    with pytest.raises(torch.Error, match=message):
        eval(call, {**vars(nn), "torch": torch})


def test_a_graph_is_sorted_walked_and_written(tmp_path):
    a, b, c, d = nodes = [graph.Node(name) for name in "abcd"]
    diamond, seen = graph.Graph(), []
    diamond.add([graph.Edge(*pair) for pair in [(a, b), (a, c), (b, d), (c, d)]])
    assert diamond.topsort()[0] == nodes and (diamond.roots(), diamond.leaves()) == ([a], [d])
    a.dfs(lambda node: seen.append(node.data))
    a.bfs(lambda node: seen.append(node.data))
    assert "".join(seen) == "dbcaabcd"
    assert [node.data for node in diamond.reverse()[0].roots()] == ["d"]
    graph.dot(diamond.clone(), 'a "title"', str(tmp_path / "diamond"))
    text = (tmp_path / "diamond.dot").read_text()
    assert 'label="a \\"title\\"";' in text and 'n4[label="Node4\\nd"];' in text and "n3 -> n4;" in text
    diamond.add(graph.Edge(d, b))
    with pytest.raises(torch.Error, match="has cycles"):
        diamond.topsort()


def test_nest_and_labels():
    x, y = nn.Identity()(), nn.Tanh()().annotate(name="y", description="squashed")
    net = nn.gModule([x, y], [nngraph.nest([x, [y]])])
    first, [second] = net.forward([torch.ones(2), torch.zeros(3)])
    assert (first.totable(), second.totable()) == ([1, 1], [0, 0, 0])
    assert "squashed" in y.label() and "DoubleTensor[3]" in y.label() and 'label="y (' in net.fg.todot()
