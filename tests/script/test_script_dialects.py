"""Loading, calling, training and saving a TorchScript model in each dialect."""

import io
from pathlib import Path

import pytest
import script_samples as samples
from click.testing import CliRunner
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import ruby_style as Torch
from tensorglot.repl.cli import main


@pytest.fixture(autouse=True)
def _models(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    samples.stateful_model("stateful.pt")
    samples.linear_model("linear.pt")


def ones():
    return ts.MustOnes([1, 3], ts.Float, ts.CPU)


def test_state_is_kept_between_calls_and_saved():
    model = Torch.JIT.load("stateful.pt")
    y, notes = model(Torch.ones(1, 3))
    assert (y.to_a(), notes, y.requires_grad) == ([[30.0]], ["0", "DOWN"], True)
    assert model(Torch.ones(2, 3), steps=0)[0].to_a() == [[7.5, 18.5]] * 2
    model.save("again.pt")
    for each in (model, Torch.JIT.load(io.BytesIO(Path("again.pt").read_bytes())), model.deep_dup()):
        assert (each.seen, each.pair, each.total.item()) == ({"rows": [1, 2]}, (3, "A"), 156.0)
        assert not each.total.requires_grad


def test_a_script_module_is_a_module():
    model = Torch.JIT.load("stateful.pt")
    outer = Torch.NN.Sequential(model)
    assert list(outer.state_dict()) == ["0.total", "0.0.weight", "0.0.bias"]
    assert list(model.named_parameters()) == ["0.weight", "0.bias"]
    assert repr(model) == "M(\n  (0): Linear()\n)"
    assert not model.is_training() and outer.train() and model.is_training()
    twin = model.deep_dup()
    model.load_state_dict({name: x * 0 for name, x in model.state_dict().items()})
    assert [each(Torch.ones(1, 3))[0].item() for each in (model, twin)] == [0, 30]
    model.pair = [2, "b"]
    assert model.pair == (2, "b")
    with pytest.raises(TypeError, match=r"'pair' must be Optional\[Tuple\[int, str\]\], but got int"):
        model.pair = 1


@pytest.mark.parametrize(
    ("arguments", "options", "message"),
    [
        ([], {}, "needs the argument 'x'"),
        ([1.0], {}, "'x' must be Tensor, but got float"),
        ([F.ones([1, 3])], {}, "convert"),
        ([Torch.ones(1, 3), 1.5], {}, "'steps' must be int"),
        ([Torch.ones(1, 3), 1, 2], {}, r"takes \(x, steps\), but got 3"),
        ([Torch.ones(1, 3)], {"x": 1}, "keyword: x"),
    ],
)
def test_arguments_are_checked(arguments, options, message):
    with pytest.raises(Torch.ArgumentError, match=message):
        Torch.JIT.load("stateful.pt")(*arguments, **options)


def test_gotch_runs_and_returns_its_errors():
    module, err = ts.ModuleLoad("stateful.pt")
    assert err is None
    result = module.MustForwardIs([ts.NewIValue(ones()), ts.NewIValue(1)])
    y, notes = result.Value()
    assert (result.Kind(), y.Kind(), notes.Kind()) == (ts.TupleVal, ts.TensorVal, ts.GenericListVal)
    assert (y.Value().Float64Values(), notes.Value()) == ([15.0], ["0", "DOWN"])
    assert "use ForwardIs" in str(module.Forward(ones())[1])
    assert "raised ValueError: got [3]" in str(module.Forward(ones().MustView([3], False))[1])
    module.SetTrain()
    assert module.MustMethodIs("is_training", []).Value() is True
    assert isinstance(ts.ModuleLoad("absent.pt")[1], FileNotFoundError)
    assert isinstance(ts.ModuleLoadData(io.BytesIO(b"junk"))[1], ts.Error)


@pytest.mark.parametrize(
    ("value", "name"),
    [
        (None, "None"),
        (True, "Bool"),
        ([1, 2], "IntList"),
        ([1.5], "DoubleList"),
        (["a"], "GenericList"),
        ({"a": 1}, "GenericDict"),
    ],
)
def test_ivalues_go_there_and_back(value, name):
    module = ts.MustModuleLoad(samples.forward("same.pt", "return x"))
    result = module.MustForwardIs([ts.NewIValue(value)])
    assert (result.Value(), result.Name()) == (value, name)


def test_gotch_trains_saves_and_converts():
    store = ts.nn.NewVarStore(ts.CPU)
    model = ts.nn.MustTrainableCModuleLoad(store.Root(), "linear.pt")
    optimizer, _ = ts.nn.DefaultSGDConfig().Build(store, 0.5)
    assert optimizer.BackwardStep(ones().ApplyT(model, True).MustSum(ts.Float, False)) is None
    assert model.Save("tuned.pt") is None
    tuned = ts.MustModuleLoad("tuned.pt")
    tuned.To(ts.CPU, ts.Double, False)
    assert ts.MustOnes([3], ts.Double, ts.CPU).ApplyCModule(tuned).Float64Values() == [4.5, 12.5]


def test_hasktorch_steps_to_a_new_model():
    model, x = F.loadScript(F.WithRequiredGrad, "linear.pt"), F.ones([3])
    stepped, _ = F.runStep(model, F.GD, F.sumAll(F.forward(model, [x])), 0.5)
    F.saveScript(stepped, "tuned.pt")
    tuned = F.loadScript(F.WithoutRequiredGrad, "tuned.pt")
    outputs = [F.asValue(F.runMethod1(each, "forward", x)) for each in (model, stepped, tuned)]
    assert outputs == [[6.5, 14.5], [4.5, 12.5], [4.5, 12.5]]


def test_hasktorch_raw_modules_change_in_place():
    raw = F.loadScript("stateful.pt")
    before = F.toScriptModule(raw)
    F.setRuntimeMode(raw, F.Train)
    F.setParameters(raw, [F.zerosLike(t) for t in F.getParametersIO(raw)])
    after = F.toScriptModule(raw)
    assert [F.runMethod(each, "is_training", []) for each in (before, after)] == [False, True]
    assert [F.asValue(F.forward(each, [F.ones([1, 3])])[0]) for each in (before, after)] == [[[30]], [[0]]]
    assert [name for name, _ in F.getNamedModules(after)] == ["", "0"]
    assert [name for name, _ in F.getNamedBuffers(after)] == ["total"]
    assert dict(F.getNamedAttributes(after))["0.training"] is True
    with pytest.raises(F.RunFailure, match="2 parameters, but 0"):
        F.updateParameters(F.WithRequiredGrad, after, [])


def test_show_lists_the_missing_ops():
    samples.forward("odd.pt", "return ops.torchvision.nms(torch.relu(torch.mystery(x)))")
    assert (
        "not supported: aten::mystery, torchvision::nms\n"
        in CliRunner().invoke(main, ["show", "odd.pt"]).output
    )
    assert "Its code" not in CliRunner().invoke(main, ["show", "linear.pt"]).output


def test_each_dialect_saves_to_an_open_file():
    path, files = samples.linear_model("linear.pt"), [io.BytesIO() for _ in range(3)]
    Torch.JIT.load(path).save(files[0])
    ts.MustModuleLoad(path).MustSave(files[1])
    F.saveScript(F.loadScript(path), files[2])
    expected = Torch.JIT.load(path)(Torch.ones(1, 3)).to_a()
    for file in files:
        file.seek(0)
        assert F.asValue(F.forward(F.loadScript(F.WithoutRequiredGrad, file), [F.ones([1, 3])])) == expected
