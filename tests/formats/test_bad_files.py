"""Foreign, truncated and damaged files: each is a FormatError that says what is wrong."""

import gzip
import io
import json
import pickle
import random
import struct

import numpy as np
import pytest
from format_samples import (
    Raw,
    called,
    layouts,
    mutated,
    named,
    persistent,
    pickled,
    sequential_checkpoint,
    tar_checkpoint,
    unzipped,
    zipped,
)
from hostile import Hostile
from tensorglot.core.formats import FormatError, archive, checkpoint, npy, safetensors

LOADERS = {
    "checkpoint": checkpoint.load,
    "sequential": checkpoint.load,
    "tar": checkpoint.load,
    "archive": archive.load,
    "safetensors": safetensors.load,
    "npy": npy.load,
    "npz": npy.load_npz,
}
DESCRIPTIONS = {"archive": "libtorch", "safetensors": "safetensors", "npy": ".npy", "npz": ".npz"}


@pytest.fixture(scope="module")
def samples(tmp_path_factory):
    folder, tensors = tmp_path_factory.mktemp("samples"), layouts("float32")
    checkpoint.save({"model": tensors, "rest": [1, 2.5, None, (True, "a")]}, folder / "checkpoint")
    archive.save(tensors, folder / "archive")
    safetensors.save(tensors, folder / "safetensors", {"format": "pt"})
    npy.save(tensors["whole"], folder / "npy")
    npy.save_npz(tensors, folder / "npz")
    written = {path.name: path.read_bytes() for path in folder.iterdir()}
    return written | {"sequential": sequential_checkpoint(), "tar": tar_checkpoint()[:8192]}


@pytest.fixture
def load(tmp_path):
    def load(name, contents):
        (tmp_path / "file").write_bytes(contents)
        return LOADERS[name](Hostile, tmp_path / "file")

    return load


FOREIGN = {
    "empty": b"",
    "Git LFS pointer": b"version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n",
    "HTML page": b"\xef\xbb\xbf\n<!-- denied -->\n<HTML><body>Sign in</body></HTML>",
    "XML document": b'<?xml version="1.0"?><Error>AccessDenied</Error>',
    "JSON": b'{"error": "not found"}',
    "plain text": b"404: Not Found",
    "Torch7 file$": struct.pack("<3i3si", 4, 1, 3, b"V 1", 17) + b"torch.FloatTensor",
    "Torch7 file in ASCII": b"4\n1\n3\nV 1\n13\nnn.Sequential\n",
    "plain Python pickle": pickle.dumps({"a": 1}),
    "gzip": gzip.compress(b"data"),
    "zip file with other contents": zipped({"model.pt": "x"}),
    "HDF5": b"\x89HDF\r\n\x1a\n\0",
    "no known format": bytes(range(200, 0, -7)),
}


@pytest.mark.parametrize("description", FOREIGN)
def test_every_reader_says_what_a_foreign_file_is(load, description):
    for name in LOADERS:
        with pytest.raises(FormatError, match=f"cannot read .*file as .*: it is .*{description}"):
            load(name, FOREIGN[description])


@pytest.mark.parametrize("name", LOADERS)
def test_each_format_is_foreign_to_the_others(load, samples, name):
    for other in LOADERS:
        if LOADERS[other] is not LOADERS[name]:
            with pytest.raises(FormatError, match=f"it is .*{DESCRIPTIONS.get(name, 'PyTorch checkpoint')}"):
                load(other, samples[name])


@pytest.mark.parametrize("name", LOADERS)
def test_a_file_cut_anywhere_is_called_truncated(load, samples, name):
    contents = samples[name]
    for length in range(1100 if name == "tar" else 16, len(contents), 7):
        with pytest.raises(FormatError, match="truncated"):
            load(name, contents[:length])


@pytest.mark.filterwarnings("ignore::DeprecationWarning", "ignore::SyntaxWarning", "ignore::UserWarning")
@pytest.mark.parametrize("name", LOADERS)
def test_a_mutated_file_loads_or_is_a_format_error(load, samples, name):
    generator, contents, refused = random.Random(name), samples[name], 0
    records = unzipped(contents) if contents.startswith(b"PK") else {}
    for attempt in range(600):
        if records and attempt % 2:  # with a fresh checksum, so that the damage reaches the parser
            first = next(iter(records))
            variant = zipped(records | {first: mutated(records[first], generator)})
        else:
            variant = mutated(contents, generator)
        try:
            load(name, variant)
        except FormatError:
            refused += 1
    assert refused > 200


def test_a_flipped_bit_in_a_zip_is_noticed(load, samples):
    one = struct.pack("<f", 1)
    for name in ("checkpoint", "archive", "npz"):
        with pytest.raises(FormatError, match=r"damaged.*CRC"):
            load(name, samples[name].replace(one, struct.pack("<f", -1), 1))


@pytest.mark.parametrize("name", ["checkpoint", "archive"])
def test_nothing_in_a_pickle_is_run(load, tmp_path, name):
    marker = tmp_path / "ran"

    class Payload:
        def __reduce__(self):
            return open, (str(marker), "w")

    for protocol in (2, 5):
        records = {"a/data.pkl": pickle.dumps(Payload(), protocol)}
        if name == "archive":
            with pytest.raises(FormatError, match=r"io\.open.*refused"):
                load(name, zipped(records | {"a/constants.pkl": ""}))
        else:
            record = load(name, zipped(records))
            assert record.class_name.endswith("io.open") and record.arguments == [str(marker), "w"]
    file = io.BytesIO()
    np.save(file, np.array([Payload()]))
    with pytest.raises(FormatError, match="pickled Python objects"):
        load("npy", file.getvalue())
    assert not marker.exists()


def test_sizes_that_the_file_cannot_hold(load, samples):
    size = 2**28
    records = unzipped(samples["checkpoint"])
    records["archive/data.pkl"] = records["archive/data.pkl"].replace(
        b"J\x0c\0\0\0", struct.pack("<ci", b"J", size)
    )
    header = json.dumps({"x": {"dtype": "U8", "shape": [size], "data_offsets": [0, size]}}).encode()
    for name, contents in {
        "checkpoint": zipped(records),
        "sequential": sequential_checkpoint(size),
        "tar": samples["tar"].replace(struct.pack("<q2f", 6, 0, 1), struct.pack("<q2f", size, 0, 1)),
        "safetensors": struct.pack("<Q", len(header)) + header,
        "npy": samples["npy"].replace(b"(3, 4), }      ", b"(268435456,), }"),
    }.items():
        with pytest.raises(FormatError, match=r"declares \d{9,} bytes"):
            load(name, contents)


@pytest.mark.parametrize(
    ("value", "message"),
    [
        (Raw(b"})" + pickle.TUPLE1 * 50_000 + b"Ns"), "key"),
        (Raw(pickle.BINUNICODE8 + struct.pack("<Q", 2**60)), "truncated"),
        (persistent(("storage", named("os.system"), "0", "cpu", 1)), "no known class"),
        (called("torch._utils._rebuild_tensor_v2", 1, 0, (), ()), "no storage"),
        (Raw(named("torch.Size") + b"}b"), "state"),
    ],
    ids=range(5),
)
def test_pickles_that_are_not_checkpoints(load, value, message):
    with pytest.raises(FormatError, match=message):
        load("checkpoint", zipped({"a/data.pkl": pickled(value)}))


def test_a_large_memo_index_costs_nothing(load):
    assert load("checkpoint", zipped({"a/data.pkl": pickled(Raw(b"K\x07r\xff\xff\xff\x7f"))})) == 7


def test_a_negated_view_costs_only_its_storage(load):
    storage = persistent(("storage", named("torch.FloatStorage"), "0", "cpu", 1))
    view = called("torch._utils._rebuild_tensor_v2", storage, 0, (2**50,), (0,), False, {}, {"neg": True})
    x = load("checkpoint", zipped({"a/data.pkl": pickled(view), "a/data/0": struct.pack("<f", 2)}))
    assert np.asarray(x)[-1] == -2


def test_a_module_that_contains_itself(load):
    module = Raw(named("__torch__.Module") + b")\x81q\0}U\x01ah\0sb")
    with pytest.raises(FormatError, match="contain each other"):
        load("archive", zipped({"a/data.pkl": pickled(module), "a/constants.pkl": ""}))
