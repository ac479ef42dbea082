"""Optimizers, schedules, iterators and the example."""

import gzip
import re
import runpy
import struct
from pathlib import Path

import pytest
from tensorglot.frontends import indexer as ts
from tensorglot.frontends.indexer import nn

EXAMPLE = Path(__file__).parents[2] / "examples" / "gotch_mlp.py"


@pytest.fixture
def vs():
    vs = nn.NewVarStore(ts.CPU)
    vs.Root().MustZeros("a", [1])
    vs.Root().Sub("head").MustZeros("b", [1])
    return vs


def loss_of(vs):
    """A loss whose gradients are 3 and 4."""
    a, b = vs.Variables().values()
    return 3 * a + 4 * b


def values(vs):
    return pytest.approx([float(x) for x in vs.Variables().values()], rel=1e-5)


def sgd(vs):
    return nn.DefaultSGDConfig().MustBuild(vs, 1)


def test_backward_step_starts_from_zero_gradients(vs):
    opt, err = nn.DefaultSGDConfig().Build(vs, 0.5)
    assert err is None and opt.Step() is None and values(vs) == [0, 0]
    assert opt.BackwardStep(loss_of(vs)) is None and opt.BackwardStep(loss_of(vs)) is None
    assert values(vs) == [-3, -4] and opt.GetLRs() == [0.5]
    assert isinstance(opt.BackwardStep(ts.MustOnes([1])), ts.Error) and values(vs) == [-3, -4]


def test_frozen_variables_are_skipped_even_with_momentum(vs):
    opt = nn.NewSGDConfig(0.5, 0, 0, False).MustBuild(vs, 1)
    opt.MustBackwardStep(loss_of(vs))
    vs.Root().MustGet("a").MustRequiresGrad_(False)
    opt.MustBackwardStep(loss_of(vs))
    assert values(vs) == [-3, -10]


def test_an_optimizer_built_while_frozen_trains_after_unfreezing(vs):
    vs.MustFreeze()
    opt = sgd(vs)
    vs.MustUnfreeze()
    opt.MustBackwardStep(loss_of(vs))
    assert values(vs) == [-3, -4]


def test_clipping(vs):
    opt = sgd(vs)
    opt.MustBackwardStepClip(loss_of(vs), 3.5)
    assert values(vs) == [-3, -3.5]
    opt.MustZeroGrad()
    loss_of(vs).MustBackward()
    assert opt.ClipGradNorm(1) is None
    opt.ClipGradValue(0.7)
    assert [float(x.MustGrad()) for x in vs.TrainableVariables()] == pytest.approx([0.6, 0.7])
    err = opt.BackwardStepClipNorm(loss_of(vs) / 0, 1, nn.WithErrorIfNonFinite(True))
    assert "not finite" in str(err) and values(vs) == [-3, -3.5]


def test_parameter_groups_have_their_own_rates(vs):
    vs.Root().Sub("head").SetGroup(1)
    opt, loose = sgd(vs), ts.MustZeros([1]).MustSetRequiresGrad(True)
    opt.AddParamGroup([loose])
    assert (opt.ParamGroupNum(), opt.GetLRs()) == (3, [1, 1, 0.001])
    opt.SetLRs([1, 10, 100])
    for _ in range(2):
        opt.MustBackwardStep(loss_of(vs) + loose)
    assert values(vs) == [-6, -80] and float(loose) == -200
    with pytest.raises(ts.Error, match="each parameter group"):
        opt.SetLRs([1, 2])
    with pytest.raises(ts.Error, match="leaf"):
        opt.AddParamGroup([loose * 2])
    with pytest.raises(ts.Error, match="a group is from 0"):
        vs.Root().SetGroup(10**9)


@pytest.mark.parametrize(
    ("config", "rate"),
    [
        (nn.DefaultAdamConfig(), -1),
        (nn.DefaultAdamConfig(), float("nan")),
        (nn.NewAdamConfig(1, 0.9, 0), 1),
        (nn.NewSGDConfig(0, 0, 0, True), 1),
        (nn.RMSPropConfig(Centered="yes"), 1),
    ],
)
def test_bad_settings_are_a_returned_error(vs, config, rate):
    opt, err = config.Build(vs, rate)
    assert opt is None and isinstance(err, ts.Error)


def test_schedules(vs):
    opt = sgd(vs)
    scheduler, rates = nn.NewStepLR(opt, 2, 0.5).Build(), []
    for _ in range(4):
        scheduler.Step()
        rates += opt.GetLRs()
    assert rates == [1, 0.5, 0.5, 0.25]
    with pytest.raises(ts.Error, match="at least 1"):
        nn.NewStepLR(opt, 0, 0.5)
    with pytest.raises(ts.Error, match="WithLoss"):
        nn.NewReduceLROnPlateau(opt).Build().Step()
    with pytest.raises(ts.Error, match="steps must be at least 1"):
        nn.NewOneCycleLR(opt, 1)


def batches(size=2):
    return ts.MustNewIter2(ts.MustArange(5), ts.MustArange(5) * 10, size)


def test_next_gives_items_and_then_false():
    it = batches()
    item, ok = it.Next()
    assert (item.Data.Vals(), item.Label.Vals(), ok) == ([0, 1], [0, 10], True)
    assert it.Next()[1] is True
    assert it.Next() == it.Next() == (None, False)
    with pytest.raises(TypeError, match="no truth value"):
        bool(it.Next())


def test_a_short_last_batch_is_dropped_unless_asked_for():
    assert [len(item.Data) for item in batches()] == [2, 2] and not list(batches(9))
    assert [len(item.Data) for item in batches().ReturnSmallLastBatch()] == [2, 2, 1]


def test_shuffle_permutes_both_alike():
    ts.ManualSeed(0)
    it = batches(5)
    it.Shuffle()
    ((data, labels),) = it
    assert data.Vals() != sorted(data.Vals()) == [0, 1, 2, 3, 4] and labels.MustEqual(data * 10)


def test_iterators_refuse_what_cannot_be_batched():
    x, scalar = ts.MustOnes([4]), ts.MustOnes([])
    for arguments in [(x, ts.MustOnes([5]), 2), (x, x, 0), (scalar, scalar, 1), (x, ts.NewTensor(), 1)]:
        assert isinstance(ts.NewIter2(*arguments)[1], ts.Error)


def test_text_windows(tmp_path):
    (tmp_path / "text").write_bytes(b"banana\r\n\xff")
    text = ts.MustNewTextData(tmp_path / "text")
    assert (text.Labels(), text.Data.Vals()) == (6, [0, 1, 2, 1, 2, 1, 3, 4, 5])
    windows = [
        "".join(map(text.LabelForChar, row.Vals())) for batch in text.IterShuffle(4, 3) for row in batch
    ]
    assert sorted(windows) == sorted("banana\r\n\xff"[i : i + 4] for i in range(6))
    assert text.IterShuffle(4, 4).Next()[0].MustSize() == [4, 4]
    assert text.IterShuffle(10, 1).Next() == (None, False)
    with pytest.raises(ts.Error, match="no label 6"):
        text.LabelForChar(6)
    assert "No such file" in str(ts.NewTextData(tmp_path / "missing")[1])


def test_mnist(tmp_path):
    with pytest.raises(ts.Error, match="train-images"):
        ts.vision.LoadMNISTDir(tmp_path)
    for part, count in (("train", 4), ("t10k", 2)):
        images = struct.pack(">4I", 2051, count, 28, 28) + bytes([0, 255] * 392 * count)
        (tmp_path / f"{part}-images-idx3-ubyte.gz").write_bytes(gzip.compress(images))
        (tmp_path / f"{part}-labels-idx1-ubyte").write_bytes(
            struct.pack(">2I", 2049, count) + bytes(range(count))
        )
    data = ts.vision.LoadMNISTDir(tmp_path)
    assert (data.TrainImages.MustSize(), data.TrainImages.DType()) == ([4, 784], ts.Float)
    assert (data.TestImages[1, :2].Vals(), data.TestLabels.DType()) == ([0, 1], ts.Int64)
    assert [item.Label.Vals() for item in (*data.TrainIter(3), *data.TestIter(2))] == [[0, 1, 2], [0, 1]]


def test_the_example_learns_the_digits(capsys):
    runpy.run_path(str(EXAMPLE), run_name="__main__")
    output = capsys.readouterr().out
    losses = [float(loss) for loss in re.findall(r"loss (\S+)", output)]
    trained, reloaded = re.findall(r"accuracy: (\S+)%", output)
    assert losses[-1] < losses[0] and float(trained) >= 90 and reloaded == trained


@pytest.mark.parametrize(
    ("make", "resuming"),
    [
        (
            lambda opt, *more: nn.NewCosineAnnealingWarmRestarts(opt, 4, *more),
            nn.WithCosineAnnealingLastEpoch,
        ),
        (lambda opt, *more: nn.NewCyclicLR(opt, [0.1], [1], *more), nn.WithCyclicLastEpoch),
        (
            lambda opt, *more: nn.NewOneCycleLR(opt, 1, nn.WithOneCycleTotalSteps(9), *more),
            nn.WithOneCycleLastEpoch,
        ),
    ],
)
def test_a_schedule_goes_on_from_an_epoch(make, resuming):
    stepped, resumed, moved = [nn.DefaultSGDConfig().MustBuild(nn.NewVarStore(), 1) for _ in range(3)]
    scheduler = make(stepped).Build()
    for _ in range(6):
        scheduler.Step()
    make(resumed, resuming(4)).Build().Step()
    make(moved).Build().Step(nn.WithLastEpoch(6))
    assert stepped.GetLRs() == resumed.GetLRs() == moved.GetLRs() != [1]


def test_a_linear_cycle_takes_a_step_after_its_last_batch(vs):
    opt = nn.DefaultSGDConfig().MustBuild(vs, 1)
    options = nn.WithOneCycleTotalSteps(10), nn.WithOneCycleAnnealStrategy("linear")
    scheduler = nn.NewOneCycleLR(opt, 1, *options).Build()
    for _ in range(10):
        scheduler.Step()
    assert opt.GetLRs() == [0]
