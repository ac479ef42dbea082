"""Configs, layers and chains. Their numbers are checked against PyTorch among the oracle tests."""

import pickle

import pytest
from tensorglot.frontends import indexer as ts
from tensorglot.frontends.indexer import nn


@pytest.fixture
def vs():
    ts.ManualSeed(0)
    return nn.NewVarStore(ts.CPU)


@pytest.mark.parametrize(
    ("config", "fields"),
    [
        (nn.DefaultLinearConfig(), {"Bias": True, "BsInit": None}),
        (nn.DefaultConv1DConfig(), {"Stride": [1], "Padding": [0], "Dilation": [1], "Groups": 1}),
        (nn.DefaultConv2DConfig(), {"Stride": [1, 1], "Padding": [0, 0], "Bias": True}),
        (
            nn.NewConv2DConfig(nn.WithStride2D(2), nn.WithPadding2D(1), nn.WithBias2D(False)),
            {"Stride": [2, 2], "Padding": [1, 1], "Dilation": [1, 1], "Bias": False},
        ),
        (nn.DefaultBatchNormConfig(), {"Eps": 1e-5, "Momentum": 0.1, "WsInit": nn.NewUniformInit(0, 1)}),
        (nn.DefaultLayerNormConfig(), {"Eps": 1e-5, "ElementwiseAffine": True}),
        (nn.DefaultEmbeddingConfig(), {"PaddingIdx": -1, "WsInit": nn.NewRandnInit(0, 1)}),
        (nn.DefaultRNNConfig(), {"HasBiases": True, "NumLayers": 1, "Dropout": 0, "Train": True}),
        (nn.DefaultRNNConfig(), {"Bidirectional": False, "BatchFirst": True}),
    ],
)
def test_defaults(config, fields):
    assert {name: getattr(config, name) for name in fields} == fields
    with pytest.raises(AttributeError):
        config.Misspelt = 1


def test_configs_share_nothing():
    nn.DefaultConv2DConfig().Stride[0] = 9
    assert nn.DefaultConv2DConfig().Stride == [1, 1]


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda p: nn.NewLinear(p, 2, 2, nn.LinearConfig(Bias="no")), "LinearConfig.Bias must be bool"),
        (lambda p: nn.NewLinear(p, 2, 2, None), "must be LinearConfig"),
        (lambda p: nn.NewLinear(p, -1, 2, nn.DefaultLinearConfig()), "NewLinear: a size cannot be negative"),
        (lambda p: nn.NewConv2D(p, 2, 2, 3, nn.DefaultConv1DConfig()), "must be Conv2DConfig"),
        (lambda p: nn.NewConv2D(p, 3, 2, 3, nn.Conv2DConfig(Groups=2)), "do not form 2 groups"),
        (lambda p: nn.NewConv2D(p, 2, 2, 0, nn.DefaultConv2DConfig()), "positive kernel"),
        (lambda p: nn.NewConv2DConfig(nn.WithStride1D(2)), "must be Conv2DConfigOpt"),
        (lambda p: nn.NewEmbedding(p, 2, 2, nn.EmbeddingConfig(Sparse=True)), "not supported"),
        (lambda p: nn.NewLSTM(p, 2, 2, nn.RNNConfig(NumLayers=0)), "at least one layer"),
        (lambda p: nn.NewDropout(1.5), "1.5"),
        (lambda p: nn.Seq().Add(lambda x: x), "a method Forward"),
        (lambda p: nn.Seq().Add(nn.NewDropout(0.5)), "a method Forward"),
        (lambda p: nn.SeqT().Add(nn.Identity), "a method ForwardT"),
    ],
)
def test_a_bad_layer_is_refused_and_leaves_no_variable(vs, make, message):
    with pytest.raises(ts.Error, match=message):
        make(vs.Root())
    assert vs.IsEmpty()


def test_ws_is_a_transposed_view_that_follows_the_variable(vs):
    layer, other = nn.NewLinear(vs.Root(), 3, 2, nn.DefaultLinearConfig()), nn.NewVarStore()
    twin = nn.NewLinear(other.Root(), 3, 2, nn.DefaultLinearConfig())
    assert (layer.Ws.MustSize(), vs.Root().MustGet("weight").MustSize()) == ([3, 2], [2, 3])
    vs.MustCopy(other)
    assert layer.Ws.MustEqual(twin.Ws)
    vs.MustFreeze()
    assert not layer.Ws.MustRequiresGrad()
    vs.MustUnfreeze()
    assert layer.Ws.MustRequiresGrad()
    ts.NoGrad(lambda: layer.Ws[:, 0].MustFill_(4))
    assert vs.Root().MustGet("weight")[0].Vals() == [4, 4, 4]


def test_a_linear_layer_from_its_fields(vs):
    weight = vs.Root().MustOnes("tied", [3, 2])
    layer = ts.NoGrad1(lambda: nn.Linear(Ws=weight))
    layer.Forward(ts.MustOfSlice([1, 2, 3], ts.WithDType(ts.Float))).MustSum().MustBackward()
    assert weight.MustGrad().Vals() == [1, 1, 2, 2, 3, 3]


def test_no_bias(vs):
    layer = nn.NewLinear(vs.Root(), 2, 1, nn.LinearConfig(WsInit=nn.NewConstInit(2), Bias=False))
    assert list(vs.Variables()) == ["weight"] and not layer.Bs.MustDefined()
    assert layer.ForwardT(ts.MustOnes([2]), True).Vals() == [4]


def test_batch_norm_has_no_stored_mode(vs):
    norm, x = nn.BatchNorm1D(vs.Root(), 2, nn.DefaultBatchNormConfig()), ts.MustOnes([4, 2])
    assert list(vs.Variables()) == ["weight", "bias", "running_mean", "running_var"]
    assert len(vs.TrainableVariables()) == 2 and all(0 <= scale < 1 for scale in norm.Ws.Vals())
    norm.ForwardT(x, False)
    assert norm.RunningMean.Vals() == [0, 0]
    norm.Forward(x)
    assert norm.RunningMean.Vals() == pytest.approx([0.1, 0.1])
    with pytest.raises(ts.Error, match="the input"):
        norm.Forward(ts.MustOnes([4, 2, 1, 1]))


def test_chains(vs):
    class Doubling:
        def Forward(self, xs):
            return xs * 2

    x, chain, training = ts.MustOnes([50]), nn.Seq(), nn.SeqT()
    assert x.Apply(chain).MustEqual(x) and x.ApplyT(training, True).MustEqual(x)
    chain.Add(Doubling())
    chain.AddFn(nn.NewFunc(lambda xs: xs + 1))
    assert (chain.Len(), [each.Vals()[0] for each in chain.ForwardAll(x)]) == (2, [2, 3])
    training.Add(chain)
    training.AddFnT(nn.NewFuncT(lambda xs, train: xs + int(train)))
    training.Add(nn.NewDropout(0.5))
    assert set(training.ForwardT(x, False).Vals()) == {3} and set(training.ForwardT(x, True).Vals()) == {0, 8}
    assert (x.ApplyOpt().Vals()[0], x.ApplyOpt(ts.WithModule(chain)).Vals()[0]) == (1, 3)
    assert x.ApplyOptT(False, ts.WithModuleT(nn.ForwardWith(lambda xs: -xs))).Vals()[0] == -1


def test_a_users_own_exception_passes_through():
    with pytest.raises(KeyError):
        ts.MustOnes([1]).Apply(nn.NewFunc(lambda _: {}["missing"]))


@pytest.mark.parametrize("make", [nn.NewLSTM, nn.NewGRU])
def test_stepping_is_the_same_as_a_sequence(vs, make):
    rnn, x = make(vs.Root(), 3, 4, nn.RNNConfig(NumLayers=2)), ts.MustRandn([2, 5, 3])
    assert not any(vs.Root().MustGet("bias_ih_l1").Vals())
    output, last = rnn.Seq(x)
    state = rnn.ZeroState(2)
    for step in x.MustUnbind(1):
        state = rnn.Step(step, state)
    assert output.MustSize() == [2, 5, 4] and {tuple(part.MustSize()) for part in state} == {(2, 2, 4)}
    assert all(a.MustAllclose(b, 1e-5, 1e-6, False) for a, b in zip(state, last))
    with pytest.raises(ts.Error, match="inState"):
        rnn.SeqInit(x, nn.GRUState(x) if make is nn.NewLSTM else nn.LSTMState(x, x))


def test_a_model_pickles_with_its_store(vs):
    layer = nn.NewConv1D(vs.Root(), 1, 1, 1, nn.DefaultConv1DConfig())
    copied_store, copied = pickle.loads(pickle.dumps((vs, layer)))
    assert copied.Ws is copied_store.Root().MustGet("weight") and copied.Ws.MustEqual(layer.Ws)


def test_batch_accuracy_counts_every_row_without_gradients(vs):
    scale, seen = vs.Root().MustOnes("scale", [1]), []

    def model(xs, train):
        seen.append((train, (xs * scale).MustRequiresGrad()))
        return xs

    labels = ts.MustOfSlice([0, 1, 2, 0, 0])
    assert nn.BatchAccuracyForLogits(vs, nn.NewFuncT(model), ts.MustEye(5), labels, ts.CPU, 2) == 0.6
    assert seen == [(False, False)] * 3 and scale.MustRequiresGrad()
