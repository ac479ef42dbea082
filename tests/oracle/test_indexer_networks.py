"""gotch's layers, losses, optimizers, schedules and archives against PyTorch's."""

import numpy as np
import pytest
import torch
from tensorglot.frontends import convert
from tensorglot.frontends import indexer as ts
from tensorglot.frontends.indexer import nn
from torch.optim import lr_scheduler

pytestmark = pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::UserWarning")


def ours(x):
    return convert(x.detach().numpy().copy(), ts)


def assert_close(actual, expected):
    np.testing.assert_allclose(
        np.asarray(actual.MustDetach()), expected.detach().numpy(), rtol=2e-4, atol=2e-5, strict=True
    )


def built(make, module):
    """A store and its layer, with the module's weights. The names and shapes must be PyTorch's."""
    vs = nn.NewVarStore(ts.CPU)
    layer = make(vs.Root())
    state = {name: x for name, x in module.state_dict().items() if "num_batches" not in name}
    assert list(vs.Variables()) == list(state)
    vs.MustLoadWeights([ts.NamedTensor(name, ours(x)) for name, x in state.items()])
    return vs, layer


def assert_same_gradients(vs, module, actual, expected):
    assert_close(actual, expected)
    weights = torch.randn_like(expected)
    (actual * ours(weights)).MustSum().MustBackward()
    (expected * weights).sum().backward()
    for name, parameter in module.named_parameters():
        assert_close(vs.Root().MustGet(name).MustGrad(), parameter.grad)


LAYERS = {
    "Linear": (
        lambda p: nn.NewLinear(p, 4, 3, nn.DefaultLinearConfig()),
        lambda: torch.nn.Linear(4, 3),
        [2, 5, 4],
    ),
    "Conv1D": (
        lambda p: nn.NewConv1D(p, 2, 4, 3, nn.NewConv1DConfig(nn.WithDilation1D(2), nn.WithGroup1D(2))),
        lambda: torch.nn.Conv1d(2, 4, 3, dilation=2, groups=2),
        [2, 2, 9],
    ),
    "Conv2D": (
        lambda p: nn.NewConv2D(p, 2, 3, 3, nn.Conv2DConfig(Stride=[2, 1], Padding=[0, 1])),
        lambda: torch.nn.Conv2d(2, 3, 3, (2, 1), (0, 1)),
        [2, 2, 7, 6],
    ),
    "Conv3D": (
        lambda p: nn.NewConv3D(p, 1, 2, 2, nn.NewConv3DConfig(nn.WithBias3D(False))),
        lambda: torch.nn.Conv3d(1, 2, 2, bias=False),
        [1, 1, 3, 3, 3],
    ),
    "ConvTranspose2D": (
        lambda p: nn.NewConvTranspose2D(
            p, 2, 3, [3, 2], nn.ConvTranspose2DConfig([2, 2], OutputPadding=[1, 0])
        ),
        lambda: torch.nn.ConvTranspose2d(2, 3, (3, 2), 2, output_padding=(1, 0)),
        [2, 2, 3, 3],
    ),
    "LayerNorm": (
        lambda p: nn.NewLayerNorm(p, [3, 4], nn.LayerNormConfig(Eps=0.1)),
        lambda: torch.nn.LayerNorm([3, 4], 0.1),
        [2, 3, 4],
    ),
    "Embedding": (
        lambda p: nn.NewEmbedding(p, 5, 3, nn.DefaultEmbeddingConfig()),
        lambda: torch.nn.Embedding(5, 3),
        None,
    ),
    "BatchNorm1D": (
        lambda p: nn.BatchNorm1D(p, 3, nn.DefaultBatchNormConfig()),
        lambda: torch.nn.BatchNorm1d(3),
        [6, 3],
    ),
    "BatchNorm2D": (
        lambda p: nn.BatchNorm2D(p, 3, nn.BatchNormConfig(Eps=0.1, Momentum=0.3)),
        lambda: torch.nn.BatchNorm2d(3, 0.1, 0.3),
        [2, 3, 4, 4],
    ),
}


@pytest.mark.parametrize("name", LAYERS)
def test_layers(name):
    make, make_module, shape = LAYERS[name]
    torch.manual_seed(0)
    module = make_module()
    vs, layer = built(make, module)
    for train in (True, False):
        x = torch.randn(shape) if shape else torch.tensor([[0, 4], [4, 2]])
        assert_same_gradients(vs, module, layer.ForwardT(ours(x), train), module.train(train)(x))


@pytest.mark.parametrize("name", [name for name in LAYERS if "BatchNorm" not in name])
def test_a_seed_gives_pytorchs_starting_values(name):
    vs = nn.NewVarStore(ts.CPU)
    ts.ManualSeed(1)
    torch.manual_seed(1)
    LAYERS[name][0](vs.Root())
    for key, x in LAYERS[name][1]().state_dict().items():
        assert_close(vs.Root().MustGet(key), x)


def test_the_padding_row_gets_no_gradient():
    module, x = torch.nn.Embedding(4, 2, padding_idx=1), torch.tensor([1, 2, 1])
    vs, layer = built(lambda p: nn.NewEmbedding(p, 4, 2, nn.EmbeddingConfig(PaddingIdx=1)), module)
    assert_same_gradients(vs, module, layer.Forward(ours(x)), module(x))


@pytest.mark.parametrize("kind", ["LSTM", "GRU"])
@pytest.mark.parametrize(
    "c", [nn.DefaultRNNConfig(), nn.RNNConfig(False, 2, 0.5, False, Bidirectional=True, BatchFirst=False)]
)
def test_recurrent_layers(kind, c):
    torch.manual_seed(0)
    module = getattr(torch.nn, kind)(3, 4, c.NumLayers, c.HasBiases, c.BatchFirst, c.Dropout, c.Bidirectional)
    vs, rnn = built(lambda p: getattr(nn, f"New{kind}")(p, 3, 4, c), module.train(c.Train))
    x = torch.randn(2, 5, 3)
    output, state = rnn.SeqInit(ours(x), rnn.Seq(ours(x))[1])
    expected, expected_state = module(x, module(x)[1])
    for pair in (
        zip((state.H(), state.C()), expected_state) if kind == "LSTM" else [(state.Value(), expected_state)]
    ):
        assert_close(*pair)
    assert_same_gradients(vs, module, output, expected)


def test_losses():
    torch.manual_seed(0)
    F, x, labels, chances = torch.nn.functional, torch.randn(4, 3), torch.tensor([0, 2, 1, 2]), torch.rand(4)
    assert_close(nn.CrossEntropyLoss(ours(x), ours(labels)), F.cross_entropy(x, labels))
    assert_close(ours(x).CrossEntropyForLogits(ours(labels)), F.cross_entropy(x, labels))
    options = (
        nn.WithLossFnWeights([1, 2, 3]),
        nn.WithLossFnIgnoreIndex(1),
        nn.WithLossFnReduction(ts.ReductionSum),
    )
    assert_close(
        nn.CrossEntropyLoss(ours(x), ours(labels), *options),
        F.cross_entropy(x, labels, torch.tensor([1.0, 2, 3]), ignore_index=1, reduction="sum"),
    )
    assert_close(
        nn.BCELoss(ours(x[:, :1]), ours(chances), nn.WithLossFnPosWeight(2)),
        F.binary_cross_entropy_with_logits(x[:, 0], chances, pos_weight=torch.tensor(2.0)),
    )
    assert_close(nn.MSELoss(ours(x[:, 0]), ours(chances)), F.mse_loss(x[:, 0], chances))


def linear_pair():
    torch.manual_seed(0)
    module = torch.nn.Linear(4, 3)
    return *built(lambda p: nn.NewLinear(p, 4, 3, nn.DefaultLinearConfig()), module), module


@pytest.mark.parametrize("clip", [None, "value", "norm"])
@pytest.mark.parametrize(
    ("config", "name", "options"),
    [
        (nn.DefaultSGDConfig(), "SGD", {}),
        (
            nn.NewSGDConfig(0.9, 0.2, 0.1, False),
            "SGD",
            {"momentum": 0.9, "dampening": 0.2, "weight_decay": 0.1},
        ),
        (nn.NewSGDConfig(0.9, 0, 0, True), "SGD", {"momentum": 0.9, "nesterov": True}),
        (nn.DefaultAdamConfig(), "Adam", {}),
        (nn.NewAdamConfig(0.5, 0.8, 0.1), "Adam", {"betas": (0.5, 0.8), "weight_decay": 0.1}),
        (nn.DefaultAdamWConfig(), "AdamW", {}),
        (nn.NewAdamWConfig(0.5, 0.8, 0.1), "AdamW", {"betas": (0.5, 0.8), "weight_decay": 0.1}),
        (nn.DefaultRMSPropConfig(), "RMSprop", {}),
        (
            nn.NewRMSPropConfig(0.9, 0.01, 0.1, 0.5, True),
            "RMSprop",
            {"alpha": 0.9, "eps": 0.01, "weight_decay": 0.1, "momentum": 0.5, "centered": True},
        ),
    ],
)
def test_optimizers(config, name, options, clip):
    vs, layer, module = linear_pair()
    opt, reference = (
        config.MustBuild(vs, 0.05),
        getattr(torch.optim, name)(module.parameters(), 0.05, **options),
    )
    for _ in range(8):
        x = torch.randn(6, 4)
        loss = layer.Forward(ours(x)).MustSquare().MustMean()
        reference.zero_grad()
        module(x).square().mean().backward()
        if clip is None:
            opt.MustBackwardStep(loss)
        else:
            (opt.MustBackwardStepClip if clip == "value" else opt.MustBackwardStepClipNorm)(loss, 0.1)
            getattr(torch.nn.utils, f"clip_grad_{clip}_")(module.parameters(), 0.1)
        reference.step()
    assert_close(layer.Ws, module.weight.T)
    assert_close(layer.Bs, module.bias)


FACTORS = [lambda epoch: 1 / (epoch + 2), lambda epoch: 0.9]
SCHEDULES = {
    "StepLR": ((3, 0.5), {"step_size": 3, "gamma": 0.5}),
    "MultiStepLR": (([2, 7, 7], 0.5), {"milestones": [2, 7, 7], "gamma": 0.5}),
    "ExponentialLR": ((0.9,), {"gamma": 0.9}),
    "CosineAnnealingLR": ((6, 0.01), {"T_max": 6, "eta_min": 0.01}),
    "LambdaLR": ((FACTORS,), {"lr_lambda": FACTORS}),
    "MultiplicativeLR": ((FACTORS[:1],), {"lr_lambda": FACTORS[0]}),
    "CosineAnnealingWarmRestarts": (
        (3, nn.WithTMult(2), nn.WithEtaMin(0.01)),
        {"T_0": 3, "T_mult": 2, "eta_min": 0.01},
    ),
    "CyclicLR": (
        (
            [0.01],
            [0.1, 0.3],
            nn.WithCyclicStepSizeUp(3),
            nn.WithCyclicStepSizeDown(2),
            nn.WithCyclicMode("triangular2"),
        ),
        {
            "base_lr": 0.01,
            "max_lr": [0.1, 0.3],
            "step_size_up": 3,
            "step_size_down": 2,
            "mode": "triangular2",
        },
    ),
    "CyclicLR, decaying": (
        ([0.01], [0.1], nn.WithCyclicStepSizeUp(4), nn.WithCyclicMode("exp_range"), nn.WithCyclicGamma(0.9)),
        {"base_lr": 0.01, "max_lr": 0.1, "step_size_up": 4, "mode": "exp_range", "gamma": 0.9},
    ),
    "OneCycleLR": ((0.3, nn.WithOneCycleTotalSteps(21)), {"max_lr": 0.3, "total_steps": 21}),
    "ReduceLROnPlateau": (
        (
            nn.WithReduceOnPlateauPatience(1),
            nn.WithReduceOnPlateauCooldown(2),
            nn.WithReduceOnPlateauMinLRs([0, 0.01]),
        ),
        {"patience": 1, "cooldown": 2, "min_lr": [0, 0.01]},
    ),
}


@pytest.mark.parametrize("title", SCHEDULES)
def test_schedules_over_two_parameter_groups(title):
    (arguments, options), name = SCHEDULES[title], title.partition(",")[0]
    vs, layer, module = linear_pair()
    opt = nn.NewSGDConfig(0.5, 0, 0, False).MustBuild(vs, 0.1)
    opt.AddParamGroup([layer.Bs])
    opt.SetLRs([0.1, 0.2])
    reference = torch.optim.SGD([{"params": [module.weight]}, {"params": [module.bias], "lr": 0.2}], 0.1, 0.5)
    scheduler = getattr(nn, f"New{name}")(opt, *arguments).Build()
    expected = getattr(lr_scheduler, name)(reference, **options)
    for epoch in range(20):
        assert opt.GetLRs() == pytest.approx([group["lr"] for group in reference.param_groups], rel=1e-9)
        x, metric = torch.randn(6, 4), max(5.0 - epoch, 1.0)
        opt.MustBackwardStep(layer.Forward(ours(x)).MustSquare().MustMean())
        reference.zero_grad()
        module(x).square().mean().backward()
        reference.step()
        scheduler.Step(nn.WithLoss(metric))
        expected.step(*[metric] * ("Plateau" in name))
    assert_close(layer.Ws, module.weight.T)  # the cycles also move the momentum


@pytest.mark.parametrize("dtype", ts.DType)
def test_pytorch_opens_our_archives(tmp_path, dtype):
    x = ts.MustArange(6).MustView([2, 3]).MustTotype(dtype)
    named = {"0": x, "fc.weight": x.MustT(), "one": x[1, 1], "none": x[:0]}
    ts.MustSaveMultiNew([ts.NamedTensor(*each) for each in named.items()], tmp_path / "a.ot")
    loaded = dict(torch.jit.load(tmp_path / "a.ot").named_parameters())
    assert list(loaded) == list(named)
    for name, expected in named.items():
        torch.testing.assert_close(loaded[name].detach(), torch.from_dlpack(expected), rtol=0, atol=0)


def test_a_scripted_model_goes_there_and_back(tmp_path):
    torch.manual_seed(0)
    layers = torch.nn.Conv2d(1, 2, 3), torch.nn.BatchNorm2d(2), torch.nn.Flatten(), torch.nn.Linear(8, 3)
    module, x = torch.nn.Sequential(*layers), torch.randn(5, 1, 4, 4)
    module(x)
    torch.jit.script(module.eval()).save(str(tmp_path / "theirs.pt"))

    vs, net = nn.NewVarStore(ts.CPU), nn.SeqT()
    net.Add(nn.NewConv2D(vs.Root().Sub("0"), 1, 2, 3, nn.DefaultConv2DConfig()))
    net.Add(nn.BatchNorm2D(vs.Root().Sub("1"), 2, nn.DefaultBatchNormConfig()))
    net.AddFn(nn.NewFunc(ts.Tensor.FlatView))
    net.Add(nn.NewLinear(vs.Root().Sub("3"), 8, 3, nn.DefaultLinearConfig()))
    vs.MustLoad(tmp_path / "theirs.pt")
    assert_close(net.ForwardT(ours(x), False), module(x))

    nn.DefaultSGDConfig().MustBuild(vs, 0.1).MustBackwardStep(net.ForwardT(ours(x), True).MustSum())
    vs.MustSave(tmp_path / "ours.ot")
    module.load_state_dict(dict(torch.jit.load(tmp_path / "ours.ot").named_parameters()))
    assert_close(net.ForwardT(ours(x), False), module(x))


def test_an_archive_that_libtorch_has_rewritten(tmp_path):
    x = ts.MustRandn([2, 3]).MustT()
    x.MustSave(tmp_path / "ours.pt")
    torch.jit.load(tmp_path / "ours.pt").save(str(tmp_path / "theirs.pt"))
    assert ts.MustLoad(tmp_path / "theirs.pt").MustEqual(x)


@pytest.mark.parametrize("name", ["Poisson", "Binomial"])
def test_draws_with_other_numbers_have_pytorchs_distribution(name):
    torch.manual_seed(0)
    ts.ManualSeed(0)
    counts, chance = torch.full([20000], 12.0), torch.full([20000], 0.3)
    actual = ours(counts).MustPoisson() if name == "Poisson" else ts.MustBinomial(ours(counts), ours(chance))
    expected = torch.poisson(counts) if name == "Poisson" else torch.binomial(counts, chance)
    assert float(actual.MustMean()) == pytest.approx(float(expected.mean()), rel=0.02)
    assert float(actual.MustVar(True)) == pytest.approx(float(expected.var()), rel=0.06)
