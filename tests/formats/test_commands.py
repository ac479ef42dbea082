"""`tensorglot show` and `tensorglot convert`."""

import itertools
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from tensorglot.core.formats import checkpoint, safetensors
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch
from tensorglot.repl.cli import main
from tensorglot.repl.subcommands import _common
from tensorglot.repl.subcommands._any_file import load_file, save_file

DATA = Path(__file__).parent.parent / "data" / "t7"
SUFFIXES = ["t7", "pt", "ot", "safetensors", "npz"]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(*arguments, status=0):
    result = CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)
    assert result.exit_code == status, result.output
    return result.output


def arrays(path):
    return {name: (np.asarray(x).dtype.name, np.asarray(x).tolist()) for name, x in load_file(path).items()}


def test_show_a_model():
    lines = run("show", DATA / "lenet.net").splitlines()
    assert lines[0].endswith("lenet.net: a Torch7 file, 8.4 KiB")
    assert lines[1:5] == [
        "nn.Sequential",
        "  0: nn.SpatialConvolutionMM dH=1 dW=1 kH=5 kW=5 nInputPlane=1 nOutputPlane=3 padH=0 padW=0",
        "    weight: float32 [3, 1, 5, 5], 300 B",
        "    bias: float32 [3], 12 B",
    ]
    assert lines[-1] == "6 tensors, 515 elements, 2.0 KiB"
    assert "gradWeight" in run("show", "--all", DATA / "lenet.net")


@pytest.mark.parametrize("path", sorted(DATA.glob("*.t7")), ids=lambda path: path.name)
def test_every_recorded_file_is_shown_and_converted_or_refused(path):
    if path.name.startswith("bad_") and path.name != "bad_zip.t7":  # which is a sound checkpoint
        assert run("show", path, status=1).startswith("Error: cannot read")
        return
    has_tensors = not run("show", path).splitlines()[-1].startswith("0 tensors")
    assert ("Wrote" if has_tensors else "no tensor") in run(
        "convert", path, "out.pt", status=int(not has_tensors)
    )


def test_control_characters_are_escaped():
    torch.save("a.t7", {"\x1b[2J": ["\x07\n\u202e\udc9b", torch.ones(1)]})
    shown = run("show", "a.t7")
    assert r"\x1b[2J: list of 2" in shown and r'"\x07\n\u202e\x9b"' in shown
    assert (shown + run("convert", "a.t7", "a.npz")).replace("\n", "").isprintable()


def test_long_tables_are_cut_short():
    torch.save("a.t7", list(range(1000)))
    assert "... and 960 more values" in run("show", "a.t7")
    assert "999: 999" in run("show", "--all", "a.t7")


@pytest.mark.parametrize(("first", "second"), list(itertools.permutations(SUFFIXES, 2)))
def test_names_and_values_pass_between_formats(first, second):
    torch.save("start.t7", {"a": [torch.IntTensor([[1, 2], [3, 4]]).t(), {"b": torch.FloatTensor([0.5])}]})
    run("convert", "start.t7", f"first.{first}")
    run("convert", f"first.{first}", f"second.{second}")
    assert arrays(f"second.{second}") == {"a.0": ("int32", [[1, 3], [2, 4]]), "a.1.b": ("float32", [0.5])}
    assert "a.1.b: float32 [1], 4 B" in run("show", f"second.{second}")


def test_a_model_gives_its_weights_and_statistics():
    report = run("convert", DATA / "legacy_running_std.t7", "a.pt")
    assert {name.partition(".")[2] for name in arrays("a.pt")} == {
        "weight",
        "bias",
        "running_mean",
        "running_var",
    }
    assert "gradients" in report and "0.gradWeight" in report
    run("convert", "--all", DATA / "legacy_running_std.t7", "b.pt")
    assert "0.gradWeight" in arrays("b.pt")


def test_a_graph_names_each_tensor_once():
    run("convert", "--all", DATA / "char_rnn_lstm.t7", "a.pt")
    assert sum(name.endswith(".weight") for name in arrays("a.pt")) == 3


def test_what_the_target_cannot_hold_is_reported():
    kinds = {"mask": Torch.tensor([True]), "one": Torch.tensor(2.0), "z": Torch.tensor([1j])}
    checkpoint.save({**kinds, "epoch": 3}, "a.pt")
    assert run("convert", "a.pt", "a.t7").splitlines()[:-1] == [
        "Left out, as they are not tensors: epoch",
        "Written as uint8, as t7 has no bool: mask",
        "Written with one dimension, as t7 has no 0-d tensors: one",
        "Left out, as t7 has no complex64: z",
    ]
    assert arrays("a.t7") == {"mask": ("uint8", [1]), "one": ("float32", [2])}
    safetensors.save(kinds, "a.safetensors", {"licence": "MIT"})
    assert "metadata" in run("convert", "a.safetensors", "b.pt")


def test_shared_repeated_and_clashing_names():
    inner = {"b": torch.ones(1)}
    inner["ring"] = inner
    torch.save("a.t7", {"a": inner, "c": inner, "a.b": torch.zeros(1)})
    report = run("convert", "a.t7", "a.npz")
    assert {name: value for name, (_, value) in arrays("a.npz").items()} == {
        "a.b": [1],
        "c.b": [1],
        "a.b_2": [0],
    }
    assert "name was taken: a.b_2" in report and "cannot share memory: a.b, c.b" in report


def test_endless_names_are_refused():
    value = torch.ones(1)
    for _ in range(60):
        value = {"a" * 100: value, "b" * 100: value}
    torch.save("a.t7", value)
    assert "the same as" in run("show", "a.t7")
    assert "cannot be named" in run("convert", "a.t7", "a.pt", status=1)


def test_choosing_tensors():
    torch.save("a.t7", {"model": {"w": torch.ones(2), "b": torch.zeros(1)}, "other": torch.ones(1)})
    assert "holds one tensor" in run("convert", "a.t7", "a.npy", status=1)
    assert "no tensor is named" in run("convert", "a.t7", "a.npy", "--only", "mod", status=1)
    run("convert", "a.t7", "a.npy", "--only", "model.w")
    run("convert", "a.npy", "bare.t7")
    assert np.load("a.npy").tolist() == torch.load("bare.t7").totable() == [1, 1]
    run("convert", "a.t7", "part", "--only", "model", "--to", "safetensors")
    assert set(arrays("part")) == {"w", "b"}


def test_nothing_is_overwritten_unasked():
    Path("a.pt").write_text("mine")
    assert "--force" in run("convert", DATA / "mlp.t7", "a.pt", status=1)
    assert "LFS" in run("convert", "--force", DATA / "bad_lfs_pointer.t7", "a.pt", status=1)
    assert Path("a.pt").read_text() == "mine"
    run("convert", "--force", DATA / "mlp.t7", "a.pt")
    assert "0.weight" in arrays("a.pt")


def test_bad_paths():
    assert "No such file" in run("show", "none.t7", status=1)
    assert "No such file" in run("convert", DATA / "mlp.t7", "none/a.pt", status=1)
    assert "suffix" in run("convert", DATA / "mlp.t7", "a.tflite", status=1)


@pytest.mark.parametrize("suffix", SUFFIXES)
def test_large_files_show_progress_on_a_terminal(suffix, monkeypatch):
    torch.save("a.t7", {"x": torch.range(1, 1_100_000)})
    assert "%" not in run("convert", "a.t7", "quiet.npz")
    monkeypatch.setattr(_common, "_LARGE", 1000)
    assert "%" not in run("convert", "a.t7", "piped.npz")
    monkeypatch.setattr(_common, "_is_terminal", lambda: True)
    report = run("convert", "a.t7", f"b.{suffix}")
    assert "Reading: 100%" in report and "Writing: 100%" in report
    run("convert", f"b.{suffix}", "b.npy")
    assert np.array_equal(np.load("b.npy"), np.arange(1, 1_100_001))


def test_saving_keeps_the_whole_value_where_it_can():
    model = torch.load(DATA / "mlp.t7")
    assert save_file({"model": model, "epoch": 2}, "a.t7") == save_file({"epoch": 2}, "a.pt") == []
    assert torch.typename(load_file("a.t7").model) == "nn.Sequential"
    assert save_file(model, "b.pt") and "0.weight" in arrays("b.pt")
