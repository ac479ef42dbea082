"""Values and old-style files for the tests of the file formats."""

import io
import pickle
import struct
import tarfile
import zipfile

import numpy as np
from hostile import tensor
from tensorglot.core import dtypes, ops

DTYPES = [
    *("bool", "uint8", "int8", "int16", "int32", "int64"),
    *("float16", "bfloat16", "float32", "float64", "complex64", "complex128"),
]


def layouts(dtype):
    """Tensors of one dtype in every awkward layout. The first four share a storage."""
    whole = tensor(np.arange(12).reshape(3, 4) % 5, dtypes.named(dtype))
    return {
        "whole": whole,
        "layer.0.transposed": ops.t(whole),
        'a "column"\\é': ops.select(whole, 1, 2),
        "expanded": ops.expand(ops.select(whole, 0, 1), (2, 4)),
        "0": tensor(3, dtypes.named(dtype)),
        "empty": tensor(np.zeros((2, 0)), dtypes.named(dtype)),
    }


def assert_same_tensors(got, expected):
    assert list(got) == list(expected)
    for name in expected:
        a, b = np.asarray(got[name]), np.asarray(expected[name])
        assert (a.dtype, a.shape, a.tolist()) == (b.dtype, b.shape, b.tolist())


class Raw(bytes):
    """Pickle instructions, to be spliced in as they are."""


def fragment(value):
    """Instructions that push a value. Strings are written as Python 2 wrote them."""
    match value:
        case Raw():
            return value
        case str():
            return pickle.SHORT_BINSTRING + bytes([len(value.encode())]) + value.encode()
        case tuple():
            return pickle.MARK + b"".join(map(fragment, value)) + pickle.TUPLE
        case list():
            return pickle.EMPTY_LIST + pickle.MARK + b"".join(map(fragment, value)) + pickle.APPENDS
        case dict():
            items = b"".join(fragment(part) for item in value.items() for part in item)
            return pickle.EMPTY_DICT + pickle.MARK + items + pickle.SETITEMS
    return pickle.dumps(value, 2)[2:-1]


def pickled(*values):
    return b"".join(b"\x80\x02" + fragment(value) + pickle.STOP for value in values)


def named(name):
    return Raw(pickle.GLOBAL + "\n".join(name.rsplit(".", 1)).encode() + b"\n")


def called(name, *arguments):
    return Raw(named(name) + fragment(arguments) + pickle.REDUCE)


def persistent(identity):
    return Raw(fragment(identity) + pickle.BINPERSID)


def old_parameter(data):
    created = named("torch.nn.parameter.Parameter") + pickle.EMPTY_TUPLE + pickle.NEWOBJ
    return Raw(created + fragment((data, None, None, True, False)) + pickle.BUILD)


_STORAGE = struct.pack("<q6f", 6, *range(6))
OLD_VALUES = {"weight": [[0, 1, 2], [3, 4, 5]], "biàs": [3, 5]}
"""What both old files hold: a parameter, and a tensor on a view of its storage, saved on a GPU."""


def sequential_checkpoint(count=6):
    def rebuilt(view, *layout):
        storage = persistent(("storage", named("torch.FloatStorage"), "94", "cuda:0", count, view))
        return called("torch._utils._rebuild_tensor", storage, *layout)

    pairs = [
        ["weight", old_parameter(rebuilt(None, 0, (2, 3), (3, 1)))],
        ["biàs", rebuilt(("95", 2, 4), 1, (2,), (2,))],
    ]
    value = called("collections.OrderedDict", pairs)
    return pickled(0x1950A86A20F9469CFC6C, 1001, {"little_endian": True}, value, ["94"]) + _STORAGE


def tar_checkpoint():
    kind = named("torch.FloatTensor")
    members = {
        "sys_info": pickled({"little_endian": True}),
        "pickle": pickled({"weight": old_parameter(persistent("1")), "biàs": persistent("2")}),
        "tensors": pickled(2, (1, 94, kind))
        + struct.pack("<6q", 2, 2, 3, 3, 1, 0)
        + pickled((2, 95, kind))
        + struct.pack("<4q", 1, 2, 2, 1),
        "storages": pickled(1, (94, "cuda:0", named("torch.FloatStorage")))
        + _STORAGE
        + pickled([(95, 94, 2, 4)]),
    }
    file = io.BytesIO()
    with tarfile.open(fileobj=file, mode="w", format=tarfile.PAX_FORMAT) as container:
        for name, data in members.items():
            entry = tarfile.TarInfo(name)
            entry.size, entry.mtime = len(data), 0.5  # a fractional time gets an extended header
            container.addfile(entry, io.BytesIO(data))
    return file.getvalue()


def zipped(records):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as container:
        for name, data in records.items():
            container.writestr(name, data)
    return file.getvalue()


def unzipped(contents):
    with zipfile.ZipFile(io.BytesIO(contents)) as container:
        return {name: container.read(name) for name in container.namelist()}


def mutated(contents, generator):
    data = bytearray(contents)
    for _ in range(generator.choice([1, 1, 2, 5])):
        at, other = generator.randrange(len(data) + 1), generator.randrange(len(data) + 1)
        edits = [
            (1, generator.randbytes(1)),
            (1, data[other : other + 1]),
            (4, generator.choice([b"\xff\xff\xff\x7f", b"\xff" * 4, bytes(4)])),
            (generator.randrange(12), b""),
            (0, data[other : other + 12]),
        ]
        removed, added = generator.choice(edits)
        data[at : at + removed] = added
    return bytes(data)
