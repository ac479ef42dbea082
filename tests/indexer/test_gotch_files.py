"""Archives and NumPy's files: round trips, bad files and failed saves."""

import os
import pickle
import zipfile

import numpy as np
import pytest
from tensorglot.frontends import indexer as ts
from tensorglot.frontends import ruby_style as Torch
from tensorglot.frontends.indexer import nn


def store():
    vs = nn.NewVarStore(ts.CPU)
    vs.Root().MustOnes("0", [3])
    return vs


READERS = [ts.Load, ts.LoadMulti, ts.ReadNpy, ts.ReadNpz, lambda path: (None, store().Load(path))]
WRITERS = {
    "Save": ts.MustOnes([3]).Save,
    "SaveMultiNew": lambda path: ts.SaveMultiNew([ts.NamedTensor("a", ts.MustOnes([3]))], path),
    "VarStore.Save": store().Save,
}


@pytest.fixture
def path(tmp_path):
    return tmp_path / "tensors.ot"


def replace_record(path, name, change):
    with zipfile.ZipFile(path) as container:
        records = {each: container.read(each) for each in container.namelist()}
    with zipfile.ZipFile(path, "w") as container:
        for each, data in records.items():
            container.writestr(each, change(data) if each.partition("/")[2] == name else data)


@pytest.mark.parametrize("dtype", ts.DType)
def test_round_trip(path, dtype):
    x = ts.MustArange(6).MustView([2, 3]).MustTotype(dtype)
    for each in (x, x.MustT(), x[1, 2], x[:0]):
        assert each.Save(str(path)) is None
        loaded = ts.MustLoad(path)
        assert (loaded.DType(), loaded.MustSize(), loaded.Vals()) == (dtype, each.MustSize(), each.Vals())


def test_names_keep_their_order(path):
    names = ["z", "layer.0.weight", 'a "b"\\é']
    ts.MustSaveMultiNew([ts.NamedTensor(name, ts.MustFull([1], i)) for i, name in enumerate(names)], path)
    assert [(each.Name, float(each.Tensor)) for each in ts.MustLoadMulti(path)] == list(zip(names, range(3)))
    assert "use LoadMulti" in str(ts.Load(path)[1])


def test_the_layout_is_libtorchs(path):
    ts.MustOnes([1]).MustSave(path)
    with zipfile.ZipFile(path) as container:
        folders, names = zip(*[each.split("/", 1) for each in container.namelist()])
        assert pickle.loads(container.read(f"{folders[0]}/constants.pkl")) == ()
    assert len(set(folders)) == 1 and {"data.pkl", "data/0", "code/__torch__.py", "version"} <= set(names)


def test_numpys_files(tmp_path):
    array = np.arange(6, dtype=">i4").reshape(2, 3).T
    np.save(tmp_path / "a.npy", array)
    np.savez_compressed(tmp_path / "a.npz", first=array, second=np.float32(2))
    x = ts.MustReadNpy(tmp_path / "a.npy")
    assert (x.DType(), x.MustSize(), x.Vals()) == (ts.Int, [3, 2], [0, 3, 1, 4, 2, 5])
    loaded = [(each.Name, each.Tensor.Vals()) for each in ts.MustReadNpz(tmp_path / "a.npz")]
    assert loaded == [("first", x.Vals()), ("second", [2])]
    np.save(tmp_path / "a.npy", np.array([2**32 - 1], np.uint32))
    assert ts.MustReadNpy(tmp_path / "a.npy").Vals() == [2**32 - 1]
    np.save(tmp_path / "a.npy", np.array([2**63], np.uint64))
    assert "uint64 with values past int64's" in str(ts.ReadNpy(tmp_path / "a.npy")[1])


@pytest.mark.parametrize("read", READERS)
def test_a_missing_or_foreign_file_is_a_returned_error(read, path):
    for name, message in [
        (path, "No such file"),
        (path.parent, "directory"),
        ("a\0b", "path|null"),
        (3, "int"),
    ]:
        with pytest.raises(ts.Error, match=message):
            raise read(name)[1]
    for contents, message in [(b"", "empty"), (b"<html>Sign in</html>", "HTML")]:
        path.write_bytes(contents)
        assert message in str(read(path)[1])
    Torch.save([Torch.ones(3)], path)
    assert "PyTorch checkpoint" in str(read(path)[1])


def test_a_store_also_loads_a_state_dict(path):
    Torch.save({"0": Torch.zeros(3)}, path)
    vs = store()
    assert vs.Load(path) is None and vs.Root().MustGet("0").Vals() == [0, 0, 0]


def test_an_archive_cut_anywhere_is_an_error_and_loads_nothing(path):
    ts.MustZeros([3]).MustSave(path)
    contents, vs = path.read_bytes(), store()
    for length in range(0, len(contents), 11):
        path.write_bytes(contents[:length])
        assert isinstance(vs.Load(path), ts.Error) and isinstance(ts.LoadMulti(path)[1], ts.Error)
    assert vs.Root().MustGet("0").Vals() == [1, 1, 1]


def test_data_shorter_than_its_tensor(path):
    ts.MustZeros([3]).MustSave(path)
    replace_record(path, "data/0", lambda data: data[:4])
    assert isinstance(ts.Load(path)[1], ts.Error)


def test_nothing_in_an_archive_is_run(path):
    marker = path.parent / "ran"

    class Payload:
        def __reduce__(self):
            return open, (str(marker), "w")

    ts.MustOnes([3]).MustSave(path)
    replace_record(path, "code/__torch__.py", lambda _: f"open({str(marker)!r}, 'w')")
    assert ts.MustLoad(path).Vals() == [1, 1, 1]
    replace_record(path, "data.pkl", lambda _: pickle.dumps(Payload(), 2))
    assert "refused" in str(ts.Load(path)[1]) and "refused" in str(store().Load(path))
    assert not marker.exists()


@pytest.mark.parametrize("write", WRITERS.values(), ids=WRITERS)
def test_a_failed_save_leaves_the_old_file(write, path, monkeypatch):
    def full_disk(*arguments):
        raise OSError(28, "No space left on device")

    assert "No such file" in str(write(path / "missing" / "file"))
    path.write_bytes(b"old")
    monkeypatch.setattr(os, "fsync", full_disk)
    assert "No space" in str(write(path))
    assert path.read_bytes() == b"old" and os.listdir(path.parent) == [path.name]


def test_a_bad_list_writes_nothing(path):
    one = ts.NamedTensor("a", ts.MustOnes([1]))
    for bad in (
        one,
        ts.NamedTensor("b", ts.NewTensor()),
        ts.NamedTensor("b", [1]),
        ts.NamedTensor("\n", one.Tensor),
    ):
        assert isinstance(ts.SaveMultiNew([one, bad], path), ts.Error)
    assert not os.listdir(path.parent)


def test_npy_headers_are_numpys(tmp_path):
    np.save(tmp_path / "a.npy", np.zeros((2, 3), "<f4", order="F"))
    text = (tmp_path / "a.npy").read_bytes()[10:128].decode()
    header = ts.MustParseNpyHeader(text)
    assert header == ts.NewNpyHeader(ts.Float, True, [2, 3])
    assert header.MustToString() == text.strip().replace("2, 3", "2,3")
    assert "is not the header" in str(ts.ParseNpyHeader("{'descr': print(1)}")[1])


def test_pictures_with_channels_last(tmp_path):
    picture = ts.MustArange(24, ts.Uint8).MustView([2, 4, 3])
    ts.MustSaveHwc(picture, tmp_path / "a.png")
    assert ts.MustLoadHwc(tmp_path / "a.png").MustEqual(picture)
    assert ts.vision.MustLoad(tmp_path / "a.png").MustEqual(picture.MustPermute([2, 0, 1]))
    assert ts.MustResizeHwc(picture, 2, 5).MustSize() == [5, 2, 3]
    assert str(ts.LoadHwc(tmp_path / "absent.png")[1]).startswith("LoadHwc: ")
