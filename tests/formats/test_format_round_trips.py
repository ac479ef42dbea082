import errno
import os
import zipfile

import numpy as np
import pytest
from format_samples import (
    DTYPES,
    OLD_VALUES,
    assert_same_tensors,
    layouts,
    sequential_checkpoint,
    tar_checkpoint,
)
from hostile import Hostile, tensor
from tensorglot.core import TensorError, ops
from tensorglot.core.autograd.graph import requires_grad, set_requires_grad
from tensorglot.core.formats import archive, checkpoint, npy, safetensors
from tensorglot.core.tensor import shares_storage, strides_of

FORMATS = {
    "checkpoint": (checkpoint.save, checkpoint.load),
    "archive": (archive.save, archive.load),
    "safetensors": (safetensors.save, safetensors.load),
    "npz": (npy.save_npz, npy.load_npz),
    "npy": (lambda tensors, path: npy.save(tensors["x"], path), lambda cls, path: {"x": npy.load(cls, path)}),
}
NAMED = [name for name in FORMATS if name != "npy"]


@pytest.fixture
def path(tmp_path):
    return tmp_path / "file"


@pytest.mark.parametrize("dtype", DTYPES)
@pytest.mark.parametrize("name", NAMED)
def test_every_dtype_and_layout(path, name, dtype):
    (save, load), tensors = FORMATS[name], layouts(dtype)
    if (name, dtype) in {("safetensors", "complex128"), ("npz", "bfloat16")}:
        with pytest.raises(TensorError, match=dtype):
            save(tensors, path)
        assert not list(path.parent.iterdir())
        return
    save(tensors, path)
    loaded = load(Hostile, path)
    assert_same_tensors(loaded, tensors)
    assert all(type(x) is Hostile and np.asarray(x).flags.writeable for x in loaded.values())
    assert shares_storage(loaded["whole"], loaded["expanded"]) == (name in ("checkpoint", "archive"))


@pytest.mark.parametrize("name", NAMED)
def test_no_tensors(path, name):
    save, load = FORMATS[name]
    save({}, path)
    assert load(Hostile, path) == {}


def test_plain_values(path):
    plain = [
        None,
        True,
        0,
        -(2**31) - 1,
        2**63,
        -(2**99),
        0.1,
        float("inf"),
        "",
        "é\udc80",
        [],
        {},
        {1: {None: 2}},
    ]
    checkpoint.save([plain, (1, (2,)), {(1, "a"): np.float32(0.5), np.int64(2): np.True_}], path)
    assert repr(checkpoint.load(Hostile, path)) == repr([plain, [1, [2]], {(1, "a"): 0.5, 2: True}])


def test_identity_cycles_strides_and_requires_grad_survive(path):
    x = set_requires_grad(tensor([[1.0, 2.0]]), True)
    value = [x, x, ops.t(x)]
    value.append(value)
    checkpoint.save(value, path)
    first, second, transposed, inner = loaded = checkpoint.load(Hostile, path)
    assert first is second
    assert inner is loaded
    assert requires_grad(first)
    assert strides_of(transposed) == (1, 2)


def test_a_view_under_another_dtype_keeps_its_values(path):
    z = tensor([1 + 2j, 3 + 4j])
    tensors = {"z": z, "imaginary": ops.imag(z)}
    checkpoint.save(tensors, path)
    assert_same_tensors(checkpoint.load(Hostile, path), tensors)


@pytest.mark.parametrize("contents", [sequential_checkpoint, tar_checkpoint])
def test_old_checkpoints(path, contents):
    path.write_bytes(contents())
    loaded = checkpoint.load(Hostile, path)
    assert {name: ops.to_list(x) for name, x in loaded.items()} == OLD_VALUES
    assert shares_storage(*loaded.values())
    assert [requires_grad(x) for x in loaded.values()] == [True, False]


@pytest.mark.parametrize("dtype", ["float32", "bfloat16", "complex64"])
def test_a_big_endian_checkpoint_that_was_zipped_again(path, dtype):
    tensors = {"x": layouts(dtype)["whole"]}
    checkpoint.save(tensors, path)
    with zipfile.ZipFile(path) as source:
        pickle, data = source.read("archive/data.pkl"), source.read("archive/data/0")
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as target:
        target.writestr("model/data.pkl", pickle)
        target.writestr("model/byteorder", "big")
        target.writestr(
            "model/data/0", np.frombuffer(data, "u2" if dtype == "bfloat16" else "u4").byteswap().data
        )
    assert_same_tensors(checkpoint.load(Hostile, path), tensors)


@pytest.mark.parametrize("dtype", ["?", ">i2", "<f8", ">c8"])
@pytest.mark.parametrize("version", [(1, 0), (2, 0), (3, 0)])
def test_numpy_files_both_ways(tmp_path, dtype, version):
    array = np.asfortranarray(np.arange(24).reshape(2, 3, 4), dtype)
    with open(tmp_path / "a.npy", "wb") as file:
        np.lib.format.write_array(file, array, version)
    np.savez_compressed(tmp_path / "a.npz", b=array, a=array[0, 0, 1])
    x, several = npy.load(Hostile, tmp_path / "a.npy"), npy.load_npz(Hostile, tmp_path / "a.npz")
    expected = {"b": array.astype(array.dtype.name), "a": array[0, 0, 1]}
    assert_same_tensors(several, expected)
    npy.save(ops.transpose(x, 0, 1), tmp_path / "b.npy")
    npy.save_npz(several, tmp_path / "b.npz")
    np.testing.assert_array_equal(np.load(tmp_path / "b.npy"), expected["b"].swapaxes(0, 1), strict=True)
    with np.load(tmp_path / "b.npz") as arrays:
        assert_same_tensors(arrays, expected)


@pytest.mark.parametrize("name", FORMATS)
def test_a_failed_save_leaves_the_old_file_whole(path, name, monkeypatch):
    def fail(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    save, _ = FORMATS[name]
    path.write_bytes(b"old")
    with pytest.raises(TensorError):
        save({"first": tensor([1]), "x": object()}, path)
    monkeypatch.setattr(os, "fsync", fail)
    with pytest.raises(OSError, match="No space"):
        save({"x": tensor([1])}, path)
    assert [(each, each.read_bytes()) for each in path.parent.iterdir()] == [(path, b"old")]


def test_saving_follows_links_and_keeps_permissions(path):
    path.touch(0o600)
    link = path.with_name("link")
    link.symlink_to(path)
    checkpoint.save(1, link)
    assert (link.is_symlink(), path.stat().st_mode & 0o777, checkpoint.load(Hostile, path)) == (
        True,
        0o600,
        1,
    )


def test_bad_paths(path):
    with pytest.raises(FileNotFoundError):
        checkpoint.load(Hostile, path)
    with pytest.raises(FileNotFoundError, match="model"):
        checkpoint.save(1, path / "model")
    with pytest.raises(IsADirectoryError):
        checkpoint.save(1, path.parent)
    for wrong in (None, 1, "", "a\0"):
        with pytest.raises(TensorError, match="path"):
            checkpoint.load(Hostile, wrong)


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    "value",
    [{1}, b"", 1j, np.ones(2), {frozenset(): 1}, 1 << 3000, nested(5000)],
    ids=lambda x: type(x).__name__,
)
def test_what_a_checkpoint_cannot_hold(path, value):
    with pytest.raises(TensorError, match="cannot save"):
        checkpoint.save(value, path)
