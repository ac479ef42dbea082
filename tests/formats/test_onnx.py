"""Export to ONNX, run by ONNX Runtime against recorded Torch7 results and against the models themselves."""

import json
import math
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
import pytest
import script_samples
from click.testing import CliRunner
from tensorglot.core import fuse
from tensorglot.core.errors import TensorError
from tensorglot.frontends import export_onnx
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends.lua_style import nn
from tensorglot.repl.cli import main

DATA = Path(__file__).parent.parent / "data" / "t7"
MODELS = [each for each in json.loads((DATA / "manifest.json").read_text("utf-8")) if "forward" in each]
FIXED = {"lenet_ascii.net", "legacy_padding.t7", "adain_encoder.t7", "openface.t7"}
NN = Torch.NN


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Torch.manual_seed(0)


def run(*inputs):
    session = onnxruntime.InferenceSession("m.onnx")
    arrays = [x.astype("float32") if x.dtype.kind == "f" else x for x in map(np.array, inputs)]
    return session.run(None, {spec.name: x for spec, x in zip(session.get_inputs(), arrays, strict=True)})


def assert_gives(expected, *inputs):
    np.testing.assert_allclose(run(*inputs)[0], np.asarray(expected), rtol=1e-4, atol=1e-5)


def convert(*arguments, status=0):
    result = CliRunner().invoke(main, ["convert", *map(str, arguments)], catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def recorded_input(spec):
    values = spec.get("values") or np.sin(spec["wave"] * np.arange(1, math.prod(spec["size"]) + 1)).tolist()
    return torch.Tensor(values).view(*spec["size"]).type(spec["tensor"])


@pytest.mark.parametrize("entry", MODELS, ids=lambda entry: entry["file"])
def test_a_file_computes_under_onnx_runtime_what_it_did_in_torch7(entry):
    model, recorded = torch.load(DATA / entry["file"]), entry["forward"]
    for key in recorded["model"]:
        model = getattr(model, key)
    specs, output = recorded["input"], recorded["output"]
    inputs = [recorded_input(spec) for spec in (specs if isinstance(specs, list) else [specs])]
    assert bool(export_onnx(model, "m.onnx", *inputs).fixed_batch) == (entry["file"] in FIXED)
    results = run(*inputs)
    for position, spec in output.get("list", [(0, output)]):
        y = results[position]
        assert list(y.shape) == spec["size"]
        np.testing.assert_allclose(y.ravel()[:: spec["step"]], spec["samples"], 0, 1e-4 * abs(y).max())


def test_the_command_writes_a_model_for_any_batch():
    layer = nn.Linear(2, 2)
    layer.weight.copy(torch.Tensor([[1, 2], [-3, 1]]))
    layer.bias.fill(0.5)
    torch.save("mlp.t7", nn.Sequential().add(layer).add(nn.Dropout()).add(nn.ReLU(True)))
    said = convert("mlp.t7", "m.onnx", "--input", "1x2")
    assert "for any batch size" in said and "Largest difference" in said
    assert run([[2.0, 1], [0, 1], [0, 0]])[0].tolist() == [[4.5, 0], [2.5, 1.5], [0.5, 0.5]]
    assert [node.op_type for node in onnx.load("m.onnx").graph.node] == ["Gemm", "Relu"]


def test_the_command_takes_several_inputs_and_indices():
    sizes = "--input", "1", "--input", "1x4", "--input", "1x4"
    assert "any batch" in convert(DATA / "char_rnn_lstm.t7", "m.onnx", "--only", "protos.rnn", *sizes)
    convert(DATA / "text_cnn.t7", "m.onnx", "--input", "2x5:int64", "--force")
    assert onnxruntime.InferenceSession("m.onnx").get_inputs()[0].type == "tensor(int64)"


def test_the_command_takes_torchscript():
    script_samples.linear_model("model.pt")
    convert("model.pt", "m.onnx", "--input", "1x3")
    assert_gives([[6.5, 14.5]] * 2, np.ones((2, 3)))


def test_the_command_finds_a_model_in_a_table_that_holds_itself():
    table = {"net": nn.Tanh()}
    table[""] = table
    torch.save("loop.t7", table)
    convert("loop.t7", "m.onnx", "--input", "1x3", "--only", "net")
    convert("loop.t7", "m.onnx", "--input", "1x3", "--force")
    assert_gives([[0, 0, 0]], np.zeros((1, 3)))


def test_the_command_says_when_the_batch_is_fixed():
    assert "fixed at 3" in convert(DATA / "adain_encoder.t7", "m.out", "--to", "onnx", "--input", "3x9x11")


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        (["two.t7", "--input", "1x2"], 1, "--only: a, b"),
        (["two.t7", "--input", "1x2", "--only", "c"], 1, "no model is named c"),
        (["two.t7", "--input", "1x9", "--only", "a"], 1, "expected 2 features"),
        (["two.t7", "--input", "1x2", "--only", "b"], 1, "SpatialMaxUnpooling"),
        (["two.t7", "--input", "99999x99999x99999", "--only", "a"], 1, "memory"),
        (["two.t7", "--input", "1x0"], 2, "not a size"),
        (["two.t7"], 2, "--input 1x3x224x224"),
        ([DATA / "dataset.t7", "--input", "1x2"], 1, "no Torch7 or TorchScript model"),
    ],
)
def test_a_refused_command_leaves_no_file(arguments, status, words):
    torch.save("two.t7", {"a": nn.Linear(2, 2), "b": nn.SpatialMaxUnpooling(nn.SpatialMaxPooling(2, 2))})
    said = convert(arguments[0], "m.onnx", *arguments[1:], status=status)
    assert words in said
    assert [path.name for path in Path().iterdir()] == ["two.t7"]


def test_without_onnx_runtime_the_reference_evaluator_checks(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    assert "any batch" in convert(DATA / "resnet_cifar.t7", "m.onnx", "--input", "1x3x8x8")


def test_a_model_keeps_its_mode_and_its_input():
    frozen = NN.Dropout().eval()
    model, x = NN.Sequential(NN.ReLU(inplace=True), NN.BatchNorm1d(3), frozen), Torch.full([2, 3], -1.0)
    export_onnx(model, "m.onnx", x)
    assert model.training and not frozen.training and x.min().item() == -1 and sys.getprofile() is None
    lua = nn.Sequential().add(nn.Dropout()).add(nn.Dropout())
    lua.get(2).evaluate()
    export_onnx(lua, "m.onnx", torch.ones(2, 3))
    assert [lua.get(1).train, lua.get(2).train] == [True, False]


def test_a_transformer_has_its_batch_second():
    model, x = NN.TransformerEncoderLayer(8, 2, dim_feedforward=16), Torch.randn(5, 7, 8)
    assert export_onnx(model, "m.onnx", Torch.zeros(5, 1, 8), batch_dim=1).fixed_batch is None
    assert_gives(model.eval()(x).detach(), x)


def test_a_gotch_model():
    root, model = ts.nn.NewVarStore(ts.CPU).Root(), ts.nn.SeqT()
    model.Add(ts.nn.NewLinear(root.Sub("fc"), 3, 2, ts.nn.DefaultLinearConfig()))
    model.AddFnT(ts.nn.NewFuncT(lambda xs, train: ts.MustDropout(xs, 0.5, train).MustTanh()))
    x = ts.MustRandn([4, 3], ts.Float, ts.CPU)
    export_onnx(model, "m.onnx", ts.MustZeros([1, 3], ts.Float, ts.CPU))
    assert_gives(model.ForwardT(x, False).MustDetach(), x)


def test_a_hasktorch_model():
    model, x = F.sample(F.LinearSpec(3, 2)), F.asTensor([[1.0, 2, 3], [4, 5, 6]])
    export_onnx(model, "m.onnx", F.asTensor([[0.0, 0, 0]]))
    assert_gives(F.detach(F.linear(model, x)), x)


@pytest.mark.parametrize("dialect", [Torch, ts, F])
def test_a_torchscript_model(dialect):
    script_samples.linear_model("model.pt")
    if dialect is Torch:
        export_onnx(Torch.JIT.load("model.pt"), "m.onnx", Torch.zeros(1, 3))
    elif dialect is F:
        export_onnx(F.loadScript(F.WithRequiredGrad, "model.pt"), "m.onnx", F.zeros([1, 3]))
    else:
        export_onnx(ts.ModuleLoad("model.pt")[0], "m.onnx", ts.MustZeros([1, 3], ts.Float, ts.CPU))
    assert_gives([[6.5, 14.5]] * 2, np.ones((2, 3)))


def written_in_parts(x):
    y = Torch.empty(x.shape[0], 2, 4)
    y[:, 0] = x * 2
    y[:, 1, :2], y[:, 1, 2:] = 7, x[:, ::2]
    y.transpose(1, 2)[:, 1].add_(x[:, :2])
    return y.view(x.shape[0], 8)[:, 1:]


def aliased(x):
    y = x + 1
    before, column = y * 1, y[:, 1]
    y.mul_(3)
    return Torch.cat([before, column.unsqueeze(1), Torch.ones(x.shape[0], 1)], 1)


@pytest.mark.parametrize(
    "function",
    [
        written_in_parts,
        aliased,
        lambda x: x,
        lambda x: x.t().reshape(-1),
        lambda x: x.unfold(1, 3, 1).sum(2),
        lambda x: x[:, None].expand(-1, 3, -1)[..., 1::3],
        lambda x: x - x.var(0) + x.mean(),
        fuse(lambda x: (x * 2 + 1) * x),
        lambda x: x[Torch.arange(x.shape[0]), x.argmax(1)],
        lambda x: x.view(-1, 2, 2)[:, [[0], [-1]], [1, 0, 1]],
        lambda x: x.view(-1, 2, 1, 2)[:, [0, 1, 1], :, [1, 0, -1]],
        lambda x: x.view(-1, 2, 2)[1:, None, -1, [1, 0, 1]],
        lambda x: x.view(-1, 2, 2)[..., x.sum(0).argmax() // 2, [1, 0]],
    ],
)
def test_views_and_writes_follow_the_batch(function):
    assert export_onnx(function, "m.onnx", Torch.randn(3, 4)).fixed_batch is None
    assert_gives(function(x := Torch.randn(9, 4)), x)


def test_a_loop_over_the_batch_fixes_it():
    function = lambda x: Torch.stack([row * at for at, row in enumerate(x.unbind(0))])  # noqa: E731
    assert export_onnx(function, "m.onnx", Torch.zeros(4, 2)).fixed_batch
    assert_gives(function(x := Torch.randn(4, 2)), x)


class Counting(NN.Module):
    total = 0

    def forward(self, x):
        self.total = self.total + x
        return self.total


class Special(NN.Module):
    def forward(self, x):
        return x.lgamma() + 1


@pytest.mark.parametrize(
    ("model", "words"),
    [
        (NN.Sequential(NN.ReLU(), Special()), r"lgamma \(in Special\) has no ONNX form"),
        (lambda x: x.clone().lgamma_(), "lgamma has no"),
        (lambda x: Torch.zeros(2, 3).copy_(x.cumprod(0)), "cumprod has no"),
        (lambda x: x[x.gt(0)], "index has no"),
        (lambda x: x if x.abs().sum().item() > 0 else -x, "item takes values"),
        (lambda x: x if x.abs().sum() > 0 else -x, "takes values"),
        (lambda x: Torch.tensor(np.asarray(x) * 2), "takes values"),
        (lambda x: x + Torch.rand(3), "add changes from one run to the next"),
        (Counting(), r"\(in Counting\) changes"),
        (lambda x: x.shape, "must return tensors"),
        (lambda x: (x * 2, x.shape[0]), "must return tensors"),
        (3, "expected a model"),
    ],
)
def test_what_cannot_be_exported_is_named(model, words):
    Path("m.onnx").write_text("old")
    with pytest.raises(TensorError, match=words):
        export_onnx(model, "m.onnx", Torch.ones(2, 3))
    assert Path("m.onnx").read_text() == "old" and sys.getprofile() is None


def test_a_computed_subscript_is_never_frozen():
    def assigning(x):
        y = x.clone()
        y[:, x.max().long() * 0] = 1
        return y

    for function in (lambda x: x[:, x.max().long() * 0], assigning):
        with pytest.raises(TensorError, match="takes values out"):
            export_onnx(function, "m.onnx", Torch.ones(2, 3))


def test_torch7_may_take_a_row_but_not_an_element():
    export_onnx(lambda x: x[2] + 1, "m.onnx", torch.ones(2, 3))
    with pytest.raises(TensorError, match="takes values"):
        export_onnx(lambda x: x if x[1][1] > -99 else -x, "m.onnx", torch.ones(2, 3))


def test_a_result_that_differs_is_not_written():
    with pytest.raises(TensorError, match="differs from the original"):
        export_onnx(lambda x: (x + 1e9) - 1e9, "m.onnx", torch.rand(2, 3))  # float32 loses x
    assert not Path("m.onnx").exists()
