"""Writing PyTorch's zip layout, with a pickle that both its Python and its C++ readers accept."""

import pickle
import struct
from collections.abc import Iterable, Mapping
from typing import Any

import numpy as np

from ... import dtypes
from ...autograd.graph import requires_grad
from ...storage import Array, Shape, contiguous_strides
from ...tensor import Tensor, array_of, offset_of, storage_of, strides_of
from ..files import PathOrFile
from ..stored import Stored, raw_pieces
from ..streams import FormatError, bytes_of
from ..zips import ZipWriter, writing_zip
from .reader import TYPE_NAMES, UNSIGNED_NAMES
from .unpickler import is_key

_FOLDER = "archive"
_FORMAT_VERSION = b"3\n"
_MOST_DEPTH = 200


def _plain(value: Any) -> Any:
    return value.item() if isinstance(value, np.generic) else value


class TorchWriter:
    """Builds one pickle, and gathers the storages that it refers to. libtorch reads an archive's."""

    def __init__(self, is_archive: bool = True) -> None:
        self._classes = TYPE_NAMES | UNSIGNED_NAMES if is_archive else TYPE_NAMES
        self._pickle = bytearray(pickle.PROTO + b"\x02")
        self._storages: dict[tuple[int, str], tuple[str, Array | Stored]] = {}
        self._memo: dict[int, tuple[int, object]] = {}  # holds each object, so that its id stays its own

    def add(self, value: Any, depth: int = 0) -> None:
        """Append a value. Lists, dicts and tensors that appear twice are one object when loaded."""
        if depth > _MOST_DEPTH:
            raise FormatError("cannot save lists or dicts nested more than {most} deep", most=_MOST_DEPTH)
        if id(value) in self._memo:
            self._pickle += pickle.LONG_BINGET + struct.pack("<I", self._memo[id(value)][0])
        elif isinstance(value, Tensor | Stored):
            self._add_tensor(value)
            self._remember(value)
        elif isinstance(value, Mapping):
            self._pickle += pickle.EMPTY_DICT
            self._remember(value)
            for key in value:
                if not is_key(tuple(map(_plain, key)) if isinstance(key, tuple) else _plain(key)):
                    raise FormatError("cannot save a dict with a {kind} as a key", kind=type(key).__name__)
            self._add_all([part for item in value.items() for part in item], pickle.SETITEMS, depth)
        elif isinstance(value, list):
            self._pickle += pickle.EMPTY_LIST
            self._remember(value)
            self._add_all(value, pickle.APPENDS, depth)
        elif isinstance(value, tuple):
            self._add_all(value, pickle.TUPLE, depth)
        else:
            self._pickle += _atom(_plain(value))

    def add_object(self, module: str, name: str, state: Mapping[str, Any]) -> None:
        """Append an instance of a class, with its attributes."""
        self._pickle += global_name(module, name) + pickle.EMPTY_TUPLE + pickle.NEWOBJ
        self.add(state)
        self._pickle += pickle.BUILD

    def write(self, path: PathOrFile, extra: Mapping[str, bytes] | None = None) -> None:
        """Save the pickle, its storages and any extra records, atomically."""
        with writing_zip(path) as container:
            self.write_records(container, "data")
            container.write(f"{_FOLDER}/byteorder", b"little")
            for name, data in {**(extra or {}), "version": _FORMAT_VERSION}.items():
                container.write(f"{_FOLDER}/{name}", data)

    def write_records(self, container: ZipWriter, name: str) -> None:
        """Add the pickle, and a folder of the same name with its storages."""
        container.write(f"{_FOLDER}/{name}.pkl", bytes(self._pickle), pickle.STOP)
        for key, raw in self._storages.values():
            parts = raw_pieces(raw) if isinstance(raw, Stored) else [raw.data]
            container.stream(f"{_FOLDER}/{name}/{key}", raw.nbytes, parts)

    def _remember(self, value: object) -> None:
        self._pickle += pickle.LONG_BINPUT + struct.pack("<I", len(self._memo))
        self._memo[id(value)] = len(self._memo), value

    def _add_all(self, values: Iterable[Any], closing: bytes, depth: int) -> None:
        self._pickle += pickle.MARK
        for value in values:
            self.add(value, depth + 1)
        self._pickle += closing

    def _add_tensor(self, x: Tensor | Stored) -> None:
        if isinstance(x, Stored):
            key, _ = self._storages.setdefault((id(x), ""), (str(len(self._storages)), x))
            layout = 0, x.shape, contiguous_strides(x.shape), False
            self._add_view(key, x.dtype.name, x.nbytes // x.dtype.itemsize, layout)
            return
        array, storage = array_of(x), storage_of(x)
        count = storage.buffer.nbytes // array.itemsize
        # PyTorch gives a storage one dtype, so a view under another has a record of its own.
        key, _ = self._storages.setdefault(
            (id(storage), array.dtype.name),
            (str(len(self._storages)), bytes_of(storage.buffer)[: count * array.itemsize]),
        )
        layout = offset_of(x) if array.size else 0, array.shape, strides_of(x), requires_grad(x)
        self._add_view(key, array.dtype.name, count, layout)

    def _add_view(self, key: str, dtype: str, count: int, layout: tuple[int, Shape, Shape, bool]) -> None:
        if is_typed := dtype in self._classes:
            rebuild, storage = "_rebuild_tensor_v2", global_name("torch", f"{self._classes[dtype]}Storage")
        else:  # Python has no class of storage for the newer dtypes, so theirs counts bytes
            rebuild, storage = "_rebuild_tensor_v3", global_name("torch.storage", "UntypedStorage")
            count *= dtypes.named(dtype).itemsize
        self._pickle += global_name("torch._utils", rebuild) + pickle.MARK + pickle.MARK
        self._pickle += _atom("storage") + storage
        self._pickle += _atom(key) + _atom("cpu") + _atom(count) + pickle.TUPLE + pickle.BINPERSID
        for field in layout:
            self.add(field)
        self._pickle += global_name("collections", "OrderedDict") + pickle.EMPTY_TUPLE + pickle.REDUCE
        self._pickle += (b"" if is_typed else global_name("torch", dtype)) + pickle.TUPLE + pickle.REDUCE


def global_name(module: str, name: str) -> bytes:
    """The instruction that pushes a class or a function."""
    return pickle.GLOBAL + f"{module}\n{name}\n".encode()


def _atom(value: Any) -> bytes:
    match value:
        case None:
            return pickle.NONE
        case bool():
            return pickle.NEWTRUE if value else pickle.NEWFALSE
        case int() if -(2**31) <= value < 2**31:
            return pickle.BININT + struct.pack("<i", value)
        case int():
            size = max(8, value.bit_length() // 8 + 1)  # libtorch reads no length but 8
            if size > 255:
                raise FormatError("cannot save an integer of {bits} bits", bits=value.bit_length())
            return pickle.LONG1 + bytes([size]) + value.to_bytes(size, "little", signed=True)
        case float():
            return pickle.BINFLOAT + struct.pack(">d", value)
        case str():
            text = value.encode(errors="surrogatepass")
            return pickle.BINUNICODE + struct.pack("<I", len(text)) + text
    raise FormatError(
        "cannot save a {kind}: only tensors, None, bools, ints, floats, strings, lists and dicts",
        kind=type(value).__name__,
    )
