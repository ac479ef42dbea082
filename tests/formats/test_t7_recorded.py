"""Files that real Torch7 wrote: what they hold, what their models compute, and writing them again."""

import json
import math
from pathlib import Path

import numpy as np
import pytest
from tensorglot.core.formats import t7
from tensorglot.core.tensor import Tensor
from tensorglot.frontends import lua_style as torch

DATA = Path(__file__).parent.parent / "data" / "t7"
ENTRIES = json.loads((DATA / "manifest.json").read_text(encoding="utf-8"))
GOOD = [entry for entry in ENTRIES if not entry.get("refuse")]


def each(entries):
    return pytest.mark.parametrize("entry", entries, ids=lambda entry: entry["file"])


def plain(spec):
    is_bytes = isinstance(spec, dict)
    return bytes.fromhex(spec["bytes"]).decode("utf-8", "surrogateescape") if is_bytes else spec


def assert_elements(value, spec, tolerance):
    array = np.asarray(value)
    assert list(array.shape) == spec["size"]
    tolerance = tolerance if array.dtype.kind == "f" else 0
    elements = array.ravel().astype(float)
    sizes = np.abs(elements[np.isfinite(elements)])
    np.testing.assert_allclose(
        elements[:: spec["step"]], spec["samples"], 0, tolerance * sizes.max(initial=0)
    )
    np.testing.assert_allclose(sum(elements.tolist()), spec["sum"], 0, tolerance * sizes.sum())


def assert_matches(root, expected, tolerance=1e-6):
    waiting, known = [(root, expected)], {}
    while waiting:
        value, spec = waiting.pop()
        if not isinstance(spec, dict) or "bytes" in spec:
            np.testing.assert_equal(value, plain(spec))
            assert isinstance(value, bool) == isinstance(spec, bool)
            continue
        assert known.setdefault(spec.get("id", object()), value) is value
        for kind in spec.keys() & {"tensor", "storage", "object"}:
            assert torch.typename(value) in spec[kind]
        if "function" in spec:
            assert torch.type(value) == "function" or callable(value)
        if "tensor" in spec:
            assert value.size() == spec["size"]
        if "sum" in spec:
            assert_elements(value, spec, tolerance)
        if "length" in spec:
            assert len(value) == spec["length"]
            assert not value or isinstance(value, list if "list" in spec else dict)
        waiting += [(value[plain(key)], item) for key, item in spec.get("list", spec.get("dict", []))]
        waiting += [(getattr(value, name), field) for name, field in spec.get("fields", {}).items()]


def found(value, keys):
    for key in keys:
        value = getattr(value, key)
    return value


def input_of(spec):
    if isinstance(spec, list):
        return [input_of(item) for item in spec]
    values = spec.get("values") or [math.sin(spec["wave"] * (i + 1)) for i in range(math.prod(spec["size"]))]
    return torch.Tensor(values).view(*spec["size"]).type(spec["tensor"])


def assert_as_recorded(root, entry):
    assert_matches(root, entry["content"])
    if fill := entry.get("fill"):
        found(root, fill["tensor"]).fill(fill["value"])
        assert_matches(root, fill["content"])
    if run := entry.get("forward"):
        model = found(root, run["model"])
        model.evaluate()
        assert_matches(model.forward(input_of(run["input"])), run["output"], run["tol"])


@each(GOOD)
def test_a_file_holds_and_computes_what_it_did_in_torch7(entry):
    assert_as_recorded(torch.load(DATA / entry["file"]), entry)


@each(GOOD)
@pytest.mark.parametrize("mode", ["binary", "ascii"])
def test_a_file_survives_saving(entry, mode, tmp_path):
    torch.save(tmp_path / "again.t7", torch.load(DATA / entry["file"]), mode)
    assert_as_recorded(torch.load(tmp_path / "again.t7"), entry)


def is_rewritten(entry):
    """Whether we write the same values in other bytes: without GPU names, or in today's layout."""
    others = ("two_objects.t7", "unversioned_header.t7", "function_tag6.t7")
    return "Cuda" in str(entry["needs"]) or entry["format"] != "binary" or entry["file"] in others


@each([entry for entry in GOOD if not is_rewritten(entry)])
def test_we_write_the_bytes_that_torch7_wrote(entry, tmp_path):
    t7.save(t7.load(Tensor, DATA / entry["file"]), tmp_path / "again.t7")
    assert (tmp_path / "again.t7").read_bytes() == (DATA / entry["file"]).read_bytes()


@pytest.mark.parametrize("name", ["tensors_ascii.t7", "ascii_whitespace_bytes.t7", "function_ascii.t7"])
def test_we_write_the_text_that_torch7_wrote(name):
    assert torch.serialize(torch.load(DATA / name), "ascii") == (DATA / name).read_bytes()


@pytest.mark.parametrize("name", ["custom_class.t7", "function.t7"])
def test_unknown_classes_and_functions_are_written_back_unchanged(name):
    assert torch.serialize(torch.load(DATA / name)) == (DATA / name).read_bytes()


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("bad_truncated.t7", "truncated"),
        ("bad_empty.t7", "empty"),
        ("bad_lfs_pointer.t7", "Git LFS pointer"),
        ("bad_pickle.t7", "PyTorch checkpoint"),
        ("bad_zip.t7", "PyTorch checkpoint"),
        ("bad_text.t7", "plain text"),
    ],
)
def test_another_kind_of_file_is_named(name, reason):
    with pytest.raises(torch.Error, match=f"load: cannot read .*{name} as a Torch7 file: it is .*{reason}"):
        torch.load(DATA / name)
