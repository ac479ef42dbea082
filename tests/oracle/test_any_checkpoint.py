"""Whatever PyTorch saves gives up its tensors. PyTorch writes each file, and gives the expected values."""

import argparse
import collections
import enum
import pathlib
import pickle
import random

import numpy as np
import pytest
import safetensors.torch
import torch
from click.testing import CliRunner
from format_samples import mutated, unzipped, zipped
from tensorglot.core.formats import archive
from tensorglot.core.formats.stored import LeftOutWarning, Unreadable
from tensorglot.frontends import ruby_style as Torch
from tensorglot.repl.cli import main
from torch import nn

pytestmark = pytest.mark.filterwarnings("ignore")

OLD = {"_use_new_zipfile_serialization": False}
LAYOUTS = pytest.mark.parametrize(
    "options", [{}, OLD, {"pickle_protocol": 5}, OLD | {"pickle_protocol": 1}], ids=["zip", "old", "5", "1"]
)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    torch.manual_seed(0)


def run(*arguments):
    result = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def converted(source, *options):
    run("show", source)
    report = run("convert", source, "out.pt", "--force", *options)
    return torch.load("out.pt", weights_only=True), report


def assert_same(given, expected):
    assert list(given) == list(expected)
    torch.testing.assert_close(dict(given), dict(expected), rtol=0, atol=0)


class Tagger(nn.Module):
    def __init__(self):
        super().__init__()
        self.words, self.head, self.lstm = nn.Embedding(5, 3), nn.Linear(3, 5, bias=False), nn.LSTM(3, 2)
        self.head.weight, self.act = self.words.weight, torch.relu
        self.twice = nn.ModuleList([nn.BatchNorm1d(2)] * 2)
        self.scales = nn.ParameterDict(
            {"a": nn.Parameter(torch.rand(2)), "none": nn.Parameter(torch.ones(0))}
        )
        self.normed = nn.utils.weight_norm(nn.Conv1d(1, 2, 3))
        self.register_buffer("cache", torch.rand(2), persistent=False)
        self.loose = [nn.Linear(1, 1)]


class Mode(enum.Enum):
    FAST = 1


class Settings(dict):
    pass


Point = collections.namedtuple("Point", "x y")


@LAYOUTS
def test_a_whole_model_gives_its_state_dict(options):
    models = [nn.TransformerDecoderLayer(4, 2, 8), torch.fx.symbolic_trace(nn.Sequential(nn.Linear(2, 2)))]
    for model in [*models[: 1 if options else 2], Tagger()]:
        torch.save(model, "whole.pt", **options)
        tensors, report = converted("whole.pt")
        assert_same(tensors, model.state_dict())
        assert list(Torch.load("whole.pt").state_dict()) == list(tensors)
    assert "in no module's state dict: normed.weight, loose, cache" in report
    assert tensors["head.weight"].data_ptr() == tensors["words.weight"].data_ptr()
    assert "loose.0.weight" in converted("whole.pt", "--all")[0]
    assert Torch.load("whole.pt").words.weight.to_a() == model.words.weight.tolist()


@LAYOUTS
def test_foreign_objects_keep_their_fields(options):
    layer, x = nn.Linear(2, 2), torch.rand(2)
    optimizer = torch.optim.Adam(layer.parameters())
    layer(x).sum().backward()
    optimizer.step()
    extras = {
        "callbacks": {Tagger: 0.5, Mode.FAST: pathlib.PurePosixPath("a")},
        "arguments": argparse.Namespace(rate=0.1, mean=x),
        "settings": Settings(depth=3),
        "point": Point(1, x),
        "queue": collections.deque([x]),
        "groups": collections.defaultdict(list, a=[x]),
        "optimizer": optimizer,
    }
    torch.save({**extras, "state_dict": layer.state_dict()}, "run.ckpt", **options)
    assert_same(converted("run.ckpt", "--only", "state_dict")[0], layer.state_dict())
    names = converted("run.ckpt")[0]
    assert {"arguments.mean", "queue.0", "groups.a.0", "optimizer.state.<key 0>.exp_avg"} < set(names)
    assert sum(name.startswith("point.") for name in names) == 1
    saved = Torch.load("run.ckpt")
    assert (saved["arguments"].rate, saved["settings"]["depth"]) == (0.1, 3)
    assert saved["arguments"].class_name == "argparse.Namespace" and "mean" in vars(saved["arguments"])


@LAYOUTS
def test_plain_values(options):
    values = [
        *(collections.Counter([4, 9, 9]), {1, (2, "a")}, frozenset([3]), b"\xff\0", b"", bytearray(b"\x80a")),
        *(
            1 - 2j,
            {(1, (2, 3)): None, b"k": 2**70},
            np.float32(0.5),
            np.int64(3),
            np.bool_(True),
            np.str_("é"),
        ),
    ]
    torch.save([values, torch.device("cuda", 1), torch.float16, torch.ones(2).storage()], "a.pt", **options)
    loaded, device, dtype, storage = Torch.load("a.pt")
    assert (loaded, device, dtype.name, storage.to_a()) == (values, "cuda:1", "torch.float16", [1, 1])


@LAYOUTS
def test_numpy_arrays(options):
    grid = np.arange(24).reshape(2, 3, 4)
    numbers = {"c": grid / 2, "f": grid.T, "mixed": grid.transpose(1, 0, 2), "swapped": grid.astype(">i2")}
    numbers |= {"wide": grid.astype("u4"), "mask": grid > 3, "none": grid[:0], "one": np.array(1j)}
    arrays = numbers | {"words": np.array(["a", "bé"]), "objects": np.array([None, {"a": 1}])}
    torch.save({**arrays, "again": numbers["c"], "dates": np.array([1], "M8[D]")}, "a.pt", **options)
    loaded, (tensors, report) = Torch.load("a.pt"), converted("a.pt")
    assert all(loaded[name].tolist() == x.tolist() for name, x in arrays.items())
    assert all(tensors[name].tolist() == x.tolist() for name, x in numbers.items())
    assert loaded["again"] is loaded["c"] and "words (an array of str" in report and "dates" in report


def unusual_tensors():
    x = torch.rand(4, 6) * (torch.rand(4, 6) > 0.5)
    scales, zeros = torch.rand(6) / 50 + 0.01, torch.arange(6)
    sparse = {
        "coo": x.to_sparse(),
        "hybrid": x.to_sparse(1),
        "repeats": torch.sparse_coo_tensor([[0, 0]], [1.0, 2.0], (2,)),
        "csr": x.to_sparse_csr(),
        "csc": torch.stack([x, 2 * x]).to_sparse_csc(),
        "bsr": x.to_sparse_bsr((2, 3)),
        "bsc": x.to_sparse_bsc((2, 3)),
    }
    quantized = {
        "affine": torch.quantize_per_tensor(x, 0.01, 3, torch.quint8),
        "channels": torch.quantize_per_channel(x, scales, zeros, 1, torch.qint8),
    }
    floats = {str(each): x.to(each).t() for each in (torch.float8_e4m3fn, torch.float8_e5m2)}
    counts = {str(each): (x * 60000).to(each) for each in (torch.uint16, torch.uint32, torch.uint64)}
    expected = {name: x.to_dense() for name, x in sparse.items()}
    expected |= {name: x.dequantize() for name, x in quantized.items()}
    expected |= {name: x.float() for name, x in floats.items()}
    expected |= counts
    return sparse | quantized | floats | counts, expected


@pytest.mark.parametrize("options", [{}, OLD])
def test_sparse_quantized_and_newer_dtypes(options):
    saved, expected = unusual_tensors()
    if options:  # PyTorch cannot read its newer dtypes back from the old layout
        expected = {name: x for name, x in expected.items() if "torch." not in name}
    torch.save({name: saved[name] for name in expected}, "a.pt", **options)
    tensors, report = converted("a.pt")
    assert_same(tensors, expected)
    assert {name: x.to_a() for name, x in Torch.load("a.pt").items()} == {
        name: x.tolist() for name, x in expected.items()
    }
    assert "from sparse: coo" in report and "from quantized: affine" in report


def test_what_no_tensor_holds_is_named():
    odd = {"meta": torch.ones(2, device="meta"), "bits": torch.zeros(2, dtype=torch.uint8).view(torch.bits8)}
    vast = torch.sparse_coo_tensor([[1], [2]], [3.0], (10**6, 10**6))
    nested = torch.nested.nested_tensor([torch.ones(1), torch.zeros(2)])
    torch.save({**odd, "vast": vast, "nested": nested}, "a.pt")
    tensors, report = converted("a.pt")
    assert list(tensors) == ["vast.indices", "vast.values", "nested.0", "nested.1"]
    assert tensors["nested.1"].tolist() == [0, 0]
    assert all(f"{name} (" in report and isinstance(Torch.load("a.pt")[name], Unreadable) for name in odd)
    tagged = torch.ones(1)
    tagged.scale = torch.ones(1)
    torch.save(tagged, "b.pt")
    with pytest.warns(LeftOutWarning, match="scale"):
        Torch.load("b.pt")
    assert "'scale'" in converted("b.pt")[1]


def test_newer_dtypes_in_safetensors():
    saved, expected = unusual_tensors()
    saved = {name: x.contiguous() for name, x in saved.items() if "torch." in name}
    packed = torch.zeros(2, dtype=torch.uint8).view(torch.float4_e2m1fn_x2)
    safetensors.torch.save_file({**saved, "packed": packed}, "a.safetensors")
    tensors, report = converted("a.safetensors")
    assert_same({name: tensors[name] for name in saved}, {name: expected[name] for name in saved})
    assert "packed (a tensor of F4)" in report


def test_a_plain_pickle():
    state = nn.Linear(2, 3).state_dict()
    pathlib.Path("a.pkl").write_bytes(pickle.dumps(state))
    assert_same(converted("a.pkl")[0], state)


class Listed(nn.Module):
    def __init__(self):
        super().__init__()
        self.tables, self.by_name = [torch.rand(2), torch.rand(2)], {"a": torch.rand(2)}

    def forward(self, x):
        return x + self.tables[0] + self.by_name["a"]


def test_archives_keep_tensors_in_lists_and_constants():
    model = Listed()
    torch.jit.script(model).save("listed.pt")
    expected = {"tables.0": model.tables[0], "tables.1": model.tables[1], "by_name.a": model.by_name["a"]}
    assert_same(converted("listed.pt")[0], expected)
    model = nn.Sequential(nn.Conv2d(1, 2, 3), nn.ReLU()).eval()
    frozen = torch.jit.freeze(torch.jit.script(model))
    frozen.save("frozen.pt")
    frozen._save_for_lite_interpreter("mobile.ptl")
    for name in ("frozen.pt", "mobile.ptl"):
        tensors = sorted(converted(name)[0].values(), key=torch.numel)
        torch.testing.assert_close(tensors, [model[0].bias.data, model[0].weight.data], rtol=0, atol=0)


def test_newer_dtypes_in_archives_and_back():
    x, module = torch.tensor([1.0, 448]), torch.nn.Module()
    for dtype in (torch.uint16, torch.uint32, torch.uint64, torch.float8_e4m3fn, torch.complex32):
        module.register_buffer(str(dtype)[6:], x.to(dtype))
    torch.jit.script(module).save("a.pt")
    expected = {name: x.to(getattr(torch, name)) for name in ("uint16", "uint32", "uint64")}
    tensors, report = converted("a.pt")
    assert_same(tensors, expected | {"float8_e4m3fn": x})
    assert "complex32 (" in report
    Torch.save(Torch.load("out.pt"), "again.pt")
    archive.save(Torch.load("again.pt"), "again.ot")
    assert_same(torch.load("again.pt", weights_only=True), tensors)
    assert_same(dict(torch.jit.load("again.ot").state_dict()), tensors)


def test_a_quantized_archive():
    model = torch.ao.quantization.quantize_dynamic(nn.Sequential(nn.Linear(3, 2)))
    torch.jit.script(model).save("a.pt")
    weight = model[0].weight().dequantize()
    assert any(torch.equal(x, weight) for x in converted("a.pt")[0].values())


@pytest.mark.parametrize("dtype", ["float16", "bfloat16", "float64"])
def test_a_cast_rounds_as_pytorch_does(dtype):
    state = {"w": torch.randn(50, 3).t(), "b": torch.randn(9), "n": torch.tensor(3)}
    torch.save(state, "a.pt")
    expected = {name: x.to(getattr(torch, dtype)) if name != "n" else x for name, x in state.items()}
    assert_same(converted("a.pt", "--dtype", dtype)[0], expected)


@pytest.mark.parametrize("seed", range(2))
def test_a_mutated_file_of_unusual_tensors_gives_a_clear_error(seed):
    nested = torch.nested.nested_tensor([torch.ones(1), torch.zeros(2)])
    torch.save([nn.Linear(1, 1), nested] if seed else unusual_tensors()[0], "a.pt")
    records, generator = unzipped(pathlib.Path("a.pt").read_bytes()), random.Random(seed)
    names = [name for name in records if "/data" in name]
    for _ in range(300):
        name = generator.choice([names[0], generator.choice(names)])
        pathlib.Path("b.pt").write_bytes(zipped(records | {name: mutated(records[name], generator)}))
        result = CliRunner().invoke(main, ["convert", "-f", "b.pt", "c.npz"], catch_exceptions=False)
        assert result.exit_code == 0 or result.output.startswith("Error: ")
