"""Weights wherever they are kept: safetensors, shards, folders and open files, in each dialect."""

import argparse
import collections
import io
import json
import pickle
import random
import struct
import tempfile
import time
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from click.testing import CliRunner
from format_samples import Raw, called, mutated, named, pickled, unzipped, zipped
from tensorglot.core.formats import FormatError, archive, checkpoint, npy, safetensors, stored, streams
from tensorglot.core.formats.stored import LeftOutWarning
from tensorglot.frontends import functional as F
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch
from tensorglot.repl.cli import main

INDEX = "model/model.safetensors.index.json"
VALUES = {"b.weight": [[1, 2]], "a.bias": [3]}
ATTEMPTS = 80


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("model").mkdir()


def invoked(*arguments):
    return CliRunner().invoke(main, arguments, catch_exceptions=False)


def run(*arguments, status=0):
    result = invoked(*arguments)
    assert result.exit_code == status, result.output
    return result.output


def state():
    return {name: Torch.tensor(value, dtype="float32") for name, value in VALUES.items()}


def lists(tensors):
    return {name: np.asarray(x).tolist() for name, x in dict(tensors).items()}


def write_index(places):
    Path(INDEX).write_text(json.dumps({"metadata": {"total_size": 12}, "weight_map": places}))


def write_shards(save=lambda tensors, path: safetensors.save(tensors, path, {"format": "pt"})):
    for name, x in state().items():
        save({name: x}, f"model/{name[0]}")
    write_index({name: name[0] for name in VALUES})


LOADERS = {
    "ruby_style": Torch.load,
    "functional": F.pickleLoad,
    "indexer": lambda path: {each.Name: each.Tensor for each in ts.MustLoadMulti(path)},
    "lua_style": torch.load,
}


@pytest.mark.parametrize("dialect", LOADERS)
def test_each_dialect_reads_safetensors_shards_and_folders(dialect):
    load = LOADERS[dialect]
    safetensors.save(state(), "one")
    write_shards(checkpoint.save)
    assert lists(load(INDEX)) == VALUES
    write_shards()
    with open("one", "rb") as file:
        for source in ("one", INDEX, Path("model"), file):
            assert lists(load(source)) == VALUES


def test_models_load_from_a_folder():
    safetensors.save({"weight": Torch.ones(1, 2), "bias": Torch.zeros(1)}, "model/model.safetensors")
    checkpoint.save({"other": 1}, "model/optimizer.pt")
    store = ts.nn.NewVarStore(ts.CPU)
    ts.nn.NewLinear(store.Root(), 2, 1, ts.nn.DefaultLinearConfig())
    store.MustLoad("model")
    assert store.Variables()["weight"].Float64Values() == [1, 1]


def test_a_folder_without_one_model():
    with pytest.raises(OSError, match="no model's weights"):
        Torch.load("model")
    safetensors.save(state(), "model/model-00001-of-00002.safetensors")
    with pytest.raises(Torch.Error, match="not the index"):
        Torch.load("model")
    safetensors.save(state(), "model/other.safetensors")
    with pytest.raises(Torch.Error, match=r"several.*other\.safetensors"):
        Torch.load("model")


def test_an_index_cannot_leave_its_folder():
    safetensors.save(state(), "outside")
    Path("model/link").symlink_to("../outside")
    for name in ("../outside", str(Path("outside").resolve()), "link", "x/../../outside", "a\0b"):
        write_index(dict.fromkeys(VALUES, name))
        with pytest.raises(Torch.Error, match="outside its folder"):
            Torch.load("model")


def test_a_cached_model_is_links_into_another_folder():
    write_shards()
    Path("snapshot").mkdir()
    for path in Path("model").iterdir():
        Path("snapshot", path.name).symlink_to(Path("..", path))
    assert lists(Torch.load("snapshot")) == VALUES


@pytest.mark.parametrize(
    ("places", "message"),
    [
        ({"a.bias": "c"}, "'c' is missing"),
        ({"a.bias": "b"}, "lacks 'a.bias'"),
        ({"a.bias": 1}, "a file for each tensor"),
        ({"a.bias": Path(INDEX).name}, "it is an index"),
    ],
)
def test_a_wrong_index(places, message):
    write_shards()
    write_index(places)
    with pytest.raises(Torch.Error, match=message):
        Torch.load(INDEX)


def test_shards_convert_with_their_metadata():
    write_shards()
    assert 'metadata format: "pt"' in run("show", "model")
    assert "metadata" not in run("convert", "model", "whole.safetensors")
    assert lists(Torch.load("whole.safetensors")) == VALUES
    assert safetensors.metadata_of("whole.safetensors") == {"format": "pt"}


SAVERS = {
    "ruby_style": (Torch.save, Torch.load, lambda: Torch.ones(2)),
    "pickle": (F.pickleSave, F.pickleLoad, lambda: F.asTensor([1.0, 1.0])),
    "list": (lambda x, file: F.save([x], file), lambda file: F.load(file)[0], lambda: F.asTensor([1.0, 1.0])),
    "indexer": (ts.Tensor.MustSave, ts.MustLoad, lambda: ts.MustOnes([2], ts.Float, ts.CPU)),
    "lua_style": (lambda x, file: torch.save(file, x), torch.load, lambda: torch.ones(2)),
    "npy": (npy.save, ts.MustReadNpy, lambda: Torch.ones(2)),
}


@pytest.mark.parametrize("name", SAVERS)
@pytest.mark.parametrize("opener", [io.BytesIO, tempfile.NamedTemporaryFile])
def test_saving_and_loading_take_open_files(name, opener):
    save, load, make = SAVERS[name]
    with opener() as file:
        file.write(b"a prefix")
        save(make(), file)
        file.seek(8)
        assert np.asarray(load(file)).tolist() == [1, 1] and not file.closed


def test_wrong_open_files():
    file = io.BytesIO()
    with pytest.raises(Torch.Error, match="cannot save"):
        Torch.save([Torch.ones(1), object()], file)
    with pytest.raises(Torch.Error, match=r"the data .* it is empty"):
        Torch.load(file)
    with pytest.raises(Torch.Error, match="open to write bytes"):
        Torch.save(1, io.StringIO())
    with open("a", "wb") as file, pytest.raises(Torch.Error, match="open to read bytes"):
        Torch.load(file)
    with pytest.raises(Torch.Error, match="closed"):
        Torch.load(file)


def test_one_foreign_array_does_not_lock_up_the_others():
    np.savez("a.npz", words=np.array(["a"]), things=np.array([None]), ids=np.array([65535], ">u2"), w=[0.5])
    with pytest.warns(LeftOutWarning, match="words|things"):
        assert lists(npy.load_npz(Torch.Tensor, "a.npz")) == {"ids": [65535], "w": [0.5]}
    report = run("convert", "a.npz", "a.pt")
    assert "words (an array of str32), things (" in report and Torch.load("a.pt")["ids"].dtype == "uint16"
    assert "no tensor holds" in run("convert", "a.npz", "b.pt", "--only", "words", status=1)


def test_unsigned_arrays_do_not_lock_up_a_dialect_that_lacks_them():
    arrays = {"ids": np.array([65535], "u2"), "few": np.array([7], "u8"), "hash": np.array([2**63], "u8")}
    np.savez("a.npz", **arrays)
    run("convert", "a.npz", "a.safetensors")
    expected = {"ids": [65535], "few": [7]}
    with pytest.warns(LeftOutWarning, match="hash"):
        assert lists(torch.load("a.safetensors")) == expected
    with pytest.warns(LeftOutWarning, match="hash"):
        assert {
            each.Name: each.Tensor.Int64Values() for each in ts.MustLoadMulti("a.safetensors")
        } == expected
    assert "Left out, as t7 has no uint64: hash" in run("convert", "a.npz", "a.t7")
    assert lists(torch.load("a.t7")) == expected


def test_bars_in_an_archives_names_are_dots():
    archive.save({name: Torch.ones(1) for name in ("head|fc|bias", "a|b", "a.b")}, "net.ot")
    assert [each.Name for each in ts.MustLoadMulti("net.ot")] == ["head.fc.bias", "a|b", "a.b"]


OLD_LISTING = {
    "mainModule": {"submodules": [{"name": "fc", "parameters": [{"name": "weight", "tensorId": "1"}]}]},
    "tensors": [
        {"dataType": "FLOAT", "data": {"key": "tensors/0"}},
        {"dims": ["2"], "offset": "1", "strides": ["1"], "dataType": "FLOAT", "data": {"key": "tensors/0"}},
    ],
}


def old_archive(listing):
    return zipped({"m/version": "1", "m/tensors/0": struct.pack("<3f", 1, 2, 3), "m/model.json": listing})


def test_an_archive_from_before_pickles():
    file = io.BytesIO(old_archive(json.dumps(OLD_LISTING)))
    assert lists(archive.load(Torch.Tensor, file)) == {"fc.weight": [2, 3], "CONSTANTS.c0": 1}


def test_an_expanded_view_converts_as_a_view():
    checkpoint.save({"w": Torch.ones(1).expand([2**40])}, "a.pt")
    run("convert", "a.pt", "b.ot")
    assert Path("b.ot").stat().st_size < 2000


def test_an_old_batch_norm_needs_no_counter():
    model = Torch.NN.Sequential(Torch.NN.BatchNorm1d(1))
    saved = {name: x + 2 for name, x in model.state_dict().items() if x.dim()}
    model.load_state_dict(saved)
    assert lists(model.state_dict()) == lists(saved) | {"0.num_batches_tracked": 0}


def test_a_temporal_convolution_becomes_a_conv1d():
    layer = torch.nn.TemporalConvolution(2, 1, 3)
    layer.weight.copy(torch.range(1, 6))
    torch.save("speech.t7", layer)
    run("convert", "speech.t7", "speech.pt")
    assert Torch.load("speech.pt")["weight"].to_a() == [[[1, 3, 5], [2, 4, 6]]]


def test_a_cast_leaves_integers_and_reports_overflow():
    checkpoint.save({"big": Torch.tensor([1e6]), "w": Torch.tensor([0.5]), "n": Torch.tensor([7])}, "a.pt")
    assert "Overflowed float16: big\n" in run("convert", "a.pt", "b.t7", "--dtype", "float16")
    run("convert", "a.pt", "b.npz", "--dtype", "float16")
    assert [x.dtype.name for x in np.load("b.npz").values()] == ["float16", "float16", "int64"]
    assert "npz has no bfloat16" in run("convert", "a.pt", "c.npz", "--dtype", "bfloat16", status=1)


def peak_of(*arguments):
    tracemalloc.start()
    try:
        return invoked(*arguments), tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


@pytest.mark.parametrize("suffix", ["pt", "ot", "safetensors", "npz"])
def test_the_commands_do_not_hold_a_whole_file(suffix, monkeypatch):
    npy.save_npz({"w": Torch.arange(10_000)}, "start.npz")
    sizes, fill = [], streams.Stream.fill
    monkeypatch.setattr(streams.Stream, "fill", lambda self, x: sizes.append(x.nbytes) or fill(self, x))
    monkeypatch.setattr(stored, "_PIECE_BYTES", 3000)
    run("convert", "start.npz", f"a.{suffix}")
    run("convert", f"a.{suffix}", "b.npy")
    assert (max(sizes), sum(sizes)) == (3000, 160_000)
    assert "w: int64 [10000]" in run("show", f"a.{suffix}") and sum(sizes) == 160_000
    assert np.load("b.npy").tolist() == list(range(10_000))


def test_damage_that_is_met_while_writing_leaves_no_file():
    checkpoint.save({"w": Torch.ones(3)}, "a.pt")
    Path("a.pt").write_bytes(Path("a.pt").read_bytes().replace(struct.pack("<f", 1), bytes(4), 1))
    assert "cannot read a.pt" in run("convert", "a.pt", "b.npz", status=1)
    assert sorted(path.name for path in Path().iterdir()) == ["a.pt", "model"]


@pytest.mark.parametrize("name", ["collections.Counter", "_codecs.encode"])
def test_one_argument_cannot_be_copied_without_end(name):
    is_text = name == "_codecs.encode"
    argument = ("a" * 200_000, "latin1") if is_text else (dict.fromkeys(range(20_000)),)
    shared = named(name) + b"r\0\1\0\0" + pickle.dumps(argument, 2)[2:-1] + b"r\1\1\0\0"
    calls = b"j\0\1\0\0j\1\1\0\0R0" * 5000
    with pytest.raises(FormatError, match="expand too far"):
        checkpoint.load(Torch.Tensor, io.BytesIO(zipped({"a/data.pkl": pickled(Raw(shared + calls))})))


def test_a_pickled_module_that_contains_itself():
    fields = {"_parameters": {}, "_buffers": {}, "_modules": {"a": Raw(b"h\0")}}
    module = Raw(called("models.Net") + b"q\0" + pickled(fields)[2:-1] + b"b")
    Path("a.pt").write_bytes(zipped({"a/data.pkl": pickled(module)}))
    assert "the same as" in run("show", "a.pt")
    with pytest.raises(FormatError, match="contain each other"):
        Torch.load("a.pt").state_dict()


def foreign_values():
    array = np.arange(6, dtype="f").reshape(2, 3)
    fields = {"_parameters": {"w": array}, "_buffers": {"b": array.T}, "_modules": {}, "size": np.int64(3)}
    return {
        "model": argparse.Namespace(**fields),
        argparse.Namespace: [{1, (2, 3)}, frozenset("a"), b"\xff", bytearray(2), 1j, collections.deque([1])],
        "arrays": [
            np.array(["é"]),
            np.array([None, array], object),
            np.uint64(2),
            collections.Counter("aab"),
        ],
    }


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("kind", ["1", "2", "5", "index", "safetensors", "npz", "archive"])
def test_mutated_files_give_the_commands_only_clear_errors(kind):
    write_shards()
    np.savez("a.npz", ids=np.arange(3, dtype="u8"), words=np.array(["a"]))
    records = unzipped(Path("a.npz").read_bytes())
    entries = {"a": ("U16", [2], [0, 4]), "b": ("F4", [2], [4, 5])}
    fields = {name: dict(zip(("dtype", "shape", "data_offsets"), each)) for name, each in entries.items()}
    header = json.dumps(fields).encode()
    path, original, pack = {
        "archive": ("a", json.dumps(OLD_LISTING).encode(), old_archive),
        "index": (INDEX, Path(INDEX).read_bytes(), bytes),
        "safetensors": ("a", header, lambda data: struct.pack("<Q", len(data)) + data + bytes(5)),
        "npz": ("a", records["ids.npy"], lambda data: zipped(records | {"ids.npy": data})),
    }.get(kind) or ("a", pickle.dumps(foreign_values(), int(kind)), lambda data: zipped({"a/data.pkl": data}))
    generator, started = random.Random(kind), time.process_time()
    Path(path).write_bytes(pack(original))
    run("show", path), run("convert", path, "out.pt")
    for attempt in range(ATTEMPTS):
        Path(path).write_bytes(pack(mutated(original, generator)))
        result, peak = peak_of(
            *(["show", "--all", path] if attempt % 2 else ["convert", "-f", path, "out.pt"])
        )
        assert result.exit_code == 0 or result.output.startswith("Error: ")
        assert peak < 2**25
    assert time.process_time() - started < 60  # against a hang, not a measure of speed
