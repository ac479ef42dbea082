"""What `torch.save` and `torch.load` keep, and how they meet a file that is cut, damaged or hostile."""

import copy
import math
import pickle
import random
import struct
import tracemalloc
from pathlib import Path

import numpy as np
import pytest
from tensorglot.frontends import lua_style as torch
from tensorglot.frontends.lua_style._classes import Object

DATA = Path(__file__).parent.parent / "data" / "t7"
both_modes = pytest.mark.parametrize("mode", ["binary", "ascii"])


def again(value, mode=None):
    return torch.deserialize(torch.serialize(value, mode))


def ints(*values):
    return struct.pack(f"<{len(values)}i", *values)


def longs(*values):
    return struct.pack(f"<{len(values)}q", *values)


def number(value):
    return ints(1) + struct.pack("<d", value)


def string(text):
    return ints(2, len(text)) + text.encode()


def header(index, name, version=1):
    return ints(4, index) + string(f"V {version}")[4:] + string(name)[4:]


def table(index, *items):
    return ints(3, index, len(items) // 2) + b"".join(items)


def written(value, long_size):
    file = torch.MemoryFile().binary().longSize(long_size)
    file.writeObject(value)
    return file.storage().string().encode("latin-1")[:-1]


@both_modes
def test_plain_values(mode):
    value = [1, -2.5, 2**53, 1e300, True, "", "é\n ", "\udcff", {"a": [False], 0: 1, 2.5: "x"}, math.inf]
    loaded = again(value, mode)
    assert loaded == value and [type(each) for each in loaded[:5]] == [int, float, int, float, bool]
    assert math.copysign(1, again(-0.0, mode)) == -1
    assert again((np.float32(0.5), np.int8(3), np.True_, b"raw", range(2)), mode) == [
        0.5,
        3,
        True,
        "raw",
        [0, 1],
    ]
    assert again([1, None, 3], mode) == {1: 1, 3: 3}


def test_a_table_answers_to_its_keys():
    loaded = again({"opt": {"lr": 0.1}, "items": 1, "__array__": 2})
    loaded.opt.decay = 3
    del loaded.opt.lr
    assert loaded["opt"] == {"decay": 3} and "opt" in dir(loaded) and callable(loaded.items)
    assert not hasattr(loaded, "missing") and not hasattr(loaded, "__array__")
    assert pickle.loads(pickle.dumps(loaded)).opt.decay == copy.deepcopy(loaded).opt.decay == 3


def test_true_and_one_are_different_keys():
    raw = table(1, number(1), string("one"), ints(5, 1), string("yes"), ints(5, 0), string("no"))
    loaded = torch.deserialize(raw)
    assert (len(loaded), loaded[1], loaded[False]) == (3, "one", "no")
    assert torch.serialize(loaded) == raw
    assert isinstance(again({True: "yes"}), dict)


@both_modes
def test_sharing_and_unusual_keys(mode):
    x = torch.range(1, 6)
    storage, key = x.storage(), again([1])
    loaded = again([x, x, x.view(2, 3).t(), storage, {x: 1, storage: 2, key: 3}, key], mode)
    loaded[3][2] = 9
    assert loaded[0] is loaded[1] and loaded[2].totable() == [[1, 4], [9, 5], [3, 6]]
    assert [loaded[4][loaded[place]] for place in (0, 3, 5)] == [1, 2, 3]


def test_nesting_has_no_limit():
    value = []
    for _ in range(20_000):
        value = [value]
    value, depth = again(value), 0
    while value:
        value, depth = value[0], depth + 1
    assert depth == 20_000


def test_without_references(tmp_path):
    shared, ring = [1], []
    ring.append(ring)
    torch.save(tmp_path / "a.t7", [shared, shared], referenced=False)
    first, second = torch.load(tmp_path / "a.t7", referenced=False)
    assert first == second and first is not second
    with pytest.raises(torch.Error, match="contains itself"):
        torch.save(tmp_path / "a.t7", ring, referenced=False)


def test_tds_containers():
    hash_ = header(2, "tds.Hash", 0) + longs(1) + number(1) + string("one")
    raw = header(1, "tds.Vec", 0) + longs(3) + hash_ + ints(0) + header(3, "tds.AtomicCounter", 0) + longs(7)
    loaded = torch.deserialize(raw)
    assert loaded[:2] == [{1: "one"}, None] and loaded[2].value == 7
    assert torch.serialize(loaded) == raw


@pytest.mark.parametrize(
    ("name", "version"), [("nn.DataParallelTable", 1), ("nn.DataParallelTable", 2), ("nn.GPU", 1)]
)
def test_a_list_of_devices_may_precede_the_fields(name, version):
    fields = table(4, string("modules"), table(5), string("dimension"), number(2))
    layer = header(2, name, version) + table(3, number(1), number(1)) + fields
    loaded = torch.deserialize(table(1, number(1), layer, number(2), string("after")))
    for value in (loaded, again(loaded)):
        assert (value[0].dimension, value[0].modules, value[1]) == (2, [], "after")


def test_an_unknown_class_may_hold_something_other_than_fields():
    raw = header(1, "lab.Odd", 4) + string("content")
    assert torch.serialize(torch.deserialize(raw)) == raw


@both_modes
def test_a_generator_carries_on(mode):
    generator = torch.Generator()
    torch.normal(generator)
    copied = again(generator, mode)
    assert torch.randn(copied, 3).totable() == torch.randn(generator, 3).totable()


class Packed(Object, typename="tests.Packed"):
    def write(self, file):
        file.writeInt(self.count)
        self.x.write(file)
        file.writeObject(self.extra)

    def read(self, file, version):
        self.count, self.x = file.readInt(), torch.Tensor()
        self.x.read(file)
        self.extra = file.readObject()


@both_modes
def test_a_class_may_have_a_layout_of_its_own(mode):
    packed, shared = Packed(), [1, 2]
    packed.count, packed.x, packed.extra = 3, torch.eye(2), {"self": packed, "shared": shared}
    first, loaded = again([shared, packed], mode)
    assert (loaded.count, loaded.x.totable()) == (3, [[1, 0], [0, 1]])
    assert loaded.extra.self is loaded and loaded.extra.shared is first and first == [1, 2]


def test_storage_forms_and_strings():
    storage = torch.serializeToStorage({"a": 1})
    assert torch.typename(storage) == "torch.CharStorage"
    assert torch.deserializeFromStorage(storage) == torch.deserialize(storage.string()) == {"a": 1}


def test_long_ascii_storages_are_exact():
    torch.manualSeed(1)
    values = [torch.randn(70_000), torch.randn(3000).float(), torch.range(1, 3000).long().mul(2**50)]
    assert [x.totable() for x in again(values, "ascii")] == [x.totable() for x in values]


@pytest.mark.parametrize(
    ("value", "reason"),
    [
        ({"a": [1, print]}, "at 'a.2': a Torch7 file cannot hold a Python builtin"),
        ([np.zeros(2)], "convert"),
        (2**53 + 1, "exactly"),
        ({math.nan: 1}, "nan as a key"),
        ("\ud800", "surrogate"),
    ],
)
def test_a_failed_save_leaves_the_old_file(value, reason, tmp_path):
    torch.save(tmp_path / "a.t7", "old")
    with pytest.raises(torch.Error, match=reason):
        torch.save(tmp_path / "a.t7", value)
    assert [torch.load(path) for path in tmp_path.iterdir()] == ["old"]


def test_a_missing_file_is_both_kinds_of_error(tmp_path):
    with pytest.raises(FileNotFoundError, match=r"load: cannot open <.*none.t7>") as caught:
        torch.load(tmp_path / "none.t7")
    assert isinstance(caught.value, torch.Error)


@pytest.mark.parametrize(
    ("name", "mode", "reason"),
    [
        ("lenet.net", "ascii", "it is a Torch7 file$"),
        ("lenet_ascii.net", "binary", "ASCII"),
        ("tensors_long4.t7", "b64", "damaged"),
        ("nil.t7", "text", "expected the mode"),
    ],
)
def test_a_stated_mode_is_not_overruled(name, mode, reason):
    with pytest.raises(torch.Error, match=reason):
        torch.load(DATA / name, mode)


def test_an_ascii_file_may_have_been_copied_as_text():
    raw = torch.serialize({"text": "two\nlines", "x": torch.ones(2)}, "ascii")
    loaded = torch.deserialize(b"\xef\xbb\xbf" + raw.replace(b"\n", b"\r\n"))
    assert (loaded.text, loaded.x.totable()) == ("two\nlines", [1, 1])
    with pytest.raises(torch.Error, match="line ends have been changed"):
        torch.deserialize(raw.replace(b"\n", b"\r"))


def test_contents_do_not_pass_for_another_formats_signature():
    for value in ("-" * 249 + "ustar", struct.unpack("<d", b'\0\0\0\0{"\x10\x41')[0]):
        assert again(value) == value
    with pytest.raises(torch.Error, match="HTML page"):
        torch.deserialize(b"<!DOCTYPE html><title>Sign in</title>")


SMALL = [
    torch.ByteStorage([0, 0, 0, 0, 5, 6]),
    torch.LongStorage([3, 1]),
    torch.FloatTensor(),
    torch.IntTensor([0, 1]),
    {"x": torch.ones(2, 1), "name": "a\n", "rate": 0.125},
]


@pytest.mark.parametrize("value", SMALL, ids=torch.type)
def test_no_part_of_a_file_passes_for_a_whole_one(value):
    for raw in (written(value, 8), written(value, 4), torch.serialize(value, "ascii")):
        for length in range(len(raw)):
            with pytest.raises(torch.Error):
                torch.deserialize(raw[:length])


def test_four_byte_longs_are_assumed_only_when_certain():
    assert torch.deserialize(written(torch.LongStorage([3, 1]), 4)) == [3, 1]
    doubtful = written(torch.LongStorage([0, 1]), 4)
    with pytest.raises(torch.Error, match=r"truncated, unless.*b32"):
        torch.deserialize(doubtful)
    assert torch.deserialize(doubtful, "b32") == [0, 1]


def tensor(size, stride, offset, kind="Float"):
    storage = header(2, f"torch.{kind}Storage") + longs(2) + bytes(8)
    return header(1, "torch.FloatTensor") + ints(1) + longs(size, stride, offset) + storage


@pytest.mark.parametrize(
    "raw",
    [
        header(1, "torch.DoubleStorage") + longs(2**27),
        header(1, "torch.DoubleStorage") + longs(2**40),
        header(1, "torch.ByteStorage") + longs(-1),
        header(1, "tds.Vec") + longs(2**62),
        header(1, "torch.FloatTensor") + ints(2**30),
        ints(2, 2**31 - 1),
        ints(3, 1, 2**31 - 1),
        b"4\n1\n3\nV 1\n19\ntorch.DoubleStorage\n200000000\n1 2\n",
        tensor(3, 1, 1),
        tensor(2, -1, 2),
        tensor(1, 1, 0),
        tensor(2**62, 0, 1),
        tensor(1, 1, 1, "Int"),
        table(1, ints(0), number(1)),
        table(1, number(1), ints(4, 1)),
    ],
    ids=range(15),
)
def test_an_impossible_file_is_refused_before_memory_is_taken(raw):
    tracemalloc.start()
    try:
        with pytest.raises(torch.Error, match=r"damaged|truncated"):
            torch.deserialize(raw)
        assert tracemalloc.get_traced_memory()[1] < 1 << 20
    finally:
        tracemalloc.stop()


def test_a_tensor_is_read_straight_into_its_storage(tmp_path):
    torch.save(tmp_path / "large.t7", torch.ByteTensor(20_000_003))
    tracemalloc.start()
    try:
        assert torch.load(tmp_path / "large.t7").nElement() == 20_000_003
        assert tracemalloc.get_traced_memory()[1] < 22_000_000
    finally:
        tracemalloc.stop()


def mutated(raw, rng):
    raw = bytearray(raw)
    for _ in range(rng.choice([1, 1, 2, 5])):
        place, size = rng.randrange(len(raw)), rng.choice([1, 4, 8])
        other = rng.randrange(len(raw))
        pieces = [rng.randbytes(size), bytes([rng.randrange(10)]), b"\xff" * size, raw[other : other + size]]
        piece = rng.choice([*pieces, b"%d" % rng.randrange(-9, 99)])
        raw[place : place + (len(piece) if rng.random() < 0.9 else size)] = piece
    return bytes(raw)


FUZZED = [
    "cyclic.t7",
    "table_keys.t7",
    "views.t7",
    "tensors_ascii.t7",
    "tensors_long4.t7",
    "function.t7",
    "function_tag6.t7",
    "custom_class.t7",
    "legacy_running_std.t7",
    "legacy_padding.t7",
    "data_parallel_v3.t7",
]


@pytest.mark.parametrize("name", FUZZED)
def test_a_mutated_file_loads_and_saves_or_is_refused(name):
    rng, raw, refused = random.Random(name), (DATA / name).read_bytes(), 0
    for _ in range(200):
        try:
            loaded = torch.deserialize(mutated(raw, rng))
        except torch.Error:
            refused += 1
        else:
            again(loaded)
    assert 0 < refused < 200
