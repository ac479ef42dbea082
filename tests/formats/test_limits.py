"""How far a small file may inflate: past a limit it is refused at once, and real files stay within them."""

import gzip
import pickle
import struct
import tracemalloc
import zipfile

import pytest
from click.testing import CliRunner
from tensorglot.core.datasets import mnist
from tensorglot.core.formats import FormatError, archive, checkpoint, npy, safetensors, t7, zips
from tensorglot.core.formats.t7.values import Record
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends import ruby_style as Torch
from tensorglot.repl.cli import main


def deflated(path, records):
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as container:
        for name, data in records.items():
            container.writestr(name, data)
    return path


def repacked(path):
    with zipfile.ZipFile(path) as container:
        records = {name: container.read(name) for name in container.namelist()}
    return deflated(path, records)


def doubling_modules(depth):
    """Each module has the one before as both of its attributes."""
    level = b"h\x00)\x81}(X\x01\0\0\0ah\x01X\x01\0\0\0bh\x01ubq\x01"
    return b"\x80\x02c__torch__\nM\nq\x00)\x81q\x01" + level * depth + b"."


MANY = 3_000_000
INFLATING = {
    "lists": (checkpoint.load, {"a/data.pkl": b"\x80\x02" + b"]" * MANY + b"."}),
    "one string": (checkpoint.load, {"a/data.pkl": pickle.dumps("x" * MANY, 2)}),
    "byte order": (checkpoint.load, {"a/data.pkl": b"N.", "a/byteorder": bytes(MANY)}),
    "an archive's pickle": (archive.load, {"a/data.pkl": b"(" * MANY, "a/constants.pkl": b""}),
    "an archive's names": (archive.load, {"a/data.pkl": doubling_modules(40), "a/constants.pkl": b""}),
    "a header": (npy.load_npz, {"a.npy": b"\x93NUMPY\x02\x00" + struct.pack("<I", MANY) + b" " * MANY}),
}


@pytest.mark.parametrize("name", INFLATING)
def test_a_tiny_file_is_refused_before_it_inflates(name, tmp_path):
    load, records = INFLATING[name]
    path = deflated(tmp_path / "file", records)
    tracemalloc.start()
    try:
        with pytest.raises(FormatError, match=r"the limit is|contain each other"):
            load(Torch.Tensor, path)
        assert tracemalloc.get_traced_memory()[1] < 2**20
    finally:
        tracemalloc.stop()


def test_records_that_would_not_fit_in_memory_together(tmp_path, monkeypatch):
    npy.save_npz({name: Torch.zeros(1000) for name in "abc"}, tmp_path / "file")
    monkeypatch.setattr(zips, "usable_memory", lambda: 10_000)
    with pytest.raises(FormatError, match="into memory"):
        npy.load_npz(Torch.Tensor, repacked(tmp_path / "file"))


def test_a_safetensors_header_past_the_formats_limit(tmp_path):
    with (tmp_path / "file").open("wb") as file:
        file.write(struct.pack("<Q", 100_000_008) + b"{}")
        file.truncate(100_000_016)
    with pytest.raises(FormatError, match="the limit is 100,000,000"):
        safetensors.load(Torch.Tensor, tmp_path / "file")


def test_a_gzipped_idx_file_that_declares_more_than_deflate_can_give(tmp_path):
    header = b"\0\0\x08\x03" + struct.pack(">3I", 10**6, 28, 28)
    (tmp_path / "train-images-idx3-ubyte.gz").write_bytes(gzip.compress(header + bytes(MANY)))
    with pytest.raises(FormatError, match="declares 784000000 bytes"):
        mnist(tmp_path)


@pytest.mark.parametrize(
    ("name", "field"), [("nn.BatchNormalization", "running_std"), ("nn.VolumetricFullConvolution", "weight")]
)
def test_an_old_torch7_layer_is_not_converted_from_an_expanded_tensor(name, field, tmp_path):
    t7.save(Record(name, 1, {field: Torch.ones(1).expand([50] * 5), "eps": 0.5}), tmp_path / "file")
    with pytest.raises(torch.Error, match="more elements than its storage"):
        torch.load(tmp_path / "file")


@pytest.mark.parametrize("module", [checkpoint, archive])
def test_the_most_repetitive_real_contents_load_when_compressed(module, tmp_path):
    rows = Torch.zeros(1500, 2)
    tensors = {f"encoder.layers.{n}.self_attention.query.weight": rows[n] for n in range(1500)}
    module.save(tensors, tmp_path / "file")
    assert list(module.load(Torch.Tensor, repacked(tmp_path / "file"))) == list(tensors)


def test_show_abridges_very_long_integers_and_names(tmp_path):
    with zipfile.ZipFile(tmp_path / "file", "w") as container:
        value = {"n": -(1 << 4_000_000), 10**5000: 1, "k" * 10**5: [2**64]}
        container.writestr("a/data.pkl", pickle.dumps(value, 2))
    output = CliRunner().invoke(main, ["show", str(tmp_path / "file")], catch_exceptions=False).output
    assert "n: <an integer of about 1,204,120 digits>" in output and str(2**64) in output
    assert len(output) < 1000


def test_convert_refuses_lists_that_repeat_without_end(tmp_path):
    value = [Torch.zeros(1)]
    for _ in range(40):
        value = [value, value]
    checkpoint.save(value, tmp_path / "file")
    result = CliRunner().invoke(main, ["convert", str(tmp_path / "file"), str(tmp_path / "out.npz")])
    assert result.exit_code == 1 and "repeat so much" in result.output
