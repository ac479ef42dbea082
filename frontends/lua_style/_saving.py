"""Saving a value to a file, to bytes or to a storage, and loading it back."""

import io
import os
from collections.abc import Callable
from typing import Any, Literal

import numpy as np

from ...core import dtypes, ops
from ...core import storage as core
from ...core.errors import ArgumentError
from ...core.formats import t7
from ...core.formats.files import PathOrFile, name_of, opened, replacing
from ...core.formats.identify import Kind, identify
from ...core.formats.t7.codec import Codec
from ...core.tensor import Tensor, dtype_of
from ._base import unexpected
from ._dialect import file_guard
from ._serialising import Reader, Writer
from ._storage import Storage, as_bytes, element_type, wrapped

__all__ = [
    "deserialize", "deserializeFromStorage", "load", "loadobj", "save", "saveobj", "serialize",
    "serializeToStorage",
]  # fmt: skip

_WRITE_MODES = ("binary", "ascii")
_READ_MODES = (*_WRITE_MODES, "b32", "b64")
_STAND_INS = {"bool": dtypes.uint8, "bfloat16": dtypes.float32}


def _check(mode: object, modes: tuple[str, ...], referenced: object = None) -> None:
    if mode is not None and not (isinstance(mode, str) and mode in modes):
        wanted = " or ".join(map(repr, modes))
        raise ArgumentError("expected the mode {wanted}, got {mode!r}", wanted=wanted, mode=mode)
    if not isinstance(referenced, bool | np.bool_ | None):
        raise unexpected(referenced, "a boolean for `referenced`")


@file_guard
def save(
    filename: PathOrFile,
    object: Any,
    mode: Literal["binary", "ascii"] | None = None,
    referenced: bool | None = None,
) -> None:
    """Save a value in Torch7's format, binary by default. The old file stays until the new one is whole.

    With `referenced=False`, a part that is met twice is written twice.
    """
    save_with(Writer, filename, object, mode, referenced)


@file_guard
def load(filename: PathOrFile, mode: t7.Mode | None = None, referenced: bool | None = None) -> Any:
    """The value in a Torch7 file. Without a `mode`, the encoding is told from the bytes.

    Tables load as lists and dicts. Nothing in the file is run: functions and unknown classes are inert.
    A safetensors file, an index of shards or a model's folder gives a table of its tensors.
    """
    return load_with(Reader, filename, mode, referenced)


# The Lua bridge calls these four with a writer and a reader of its own.


def save_with(
    writer: Callable[..., Writer], filename: PathOrFile, value: Any, mode: str | None, referenced: bool | None
) -> None:
    _check(mode, _WRITE_MODES, referenced)
    with replacing(filename) as file:
        writer(Codec(file, mode != "ascii"), referenced in (None, True)).write(value)


def load_with(
    reader: Callable[..., Reader], filename: PathOrFile, mode: t7.Mode | None, referenced: bool | None
) -> Any:
    _check(mode, _READ_MODES, referenced)
    if isinstance(filename, str | os.PathLike) and os.path.isdir(filename):
        return deserialized(reader, _as_torch7(filename), None)
    with opened(filename) as file:
        if mode in (None, "binary") and identify(file) in (Kind.SAFETENSORS, Kind.INDEX):
            source = filename if isinstance(filename, str | os.PathLike) else file
            return deserialized(reader, _as_torch7(source), None)
        return t7.read(file, name_of(filename), lambda codec: reader(codec, referenced in (None, True)), mode)


def _as_torch7(source: PathOrFile) -> bytes:
    """A model's weights as a Torch7 file, so that each reader makes its own kind of table of them."""
    from ...core.formats import stored, weights

    named, file = stored.all_signed(weights.load(Tensor, source)), io.BytesIO()
    for name, x in named.items():
        if stand_in := _STAND_INS.get(dtype_of(x).name):
            named[name] = ops.cast(x, stand_in)
    t7.save(named, file)
    return file.getvalue()


def serialized(writer: Callable[..., Writer], value: Any, mode: str | None) -> io.BytesIO:
    _check(mode, _WRITE_MODES)
    file = io.BytesIO()
    writer(Codec(file, mode != "ascii")).write(value)
    return file


def deserialized(reader: Callable[..., Reader], raw: bytes, mode: t7.Mode | None) -> Any:
    _check(mode, _READ_MODES)
    return t7.read(io.BufferedReader(io.BytesIO(raw)), "the data", reader, mode)


@file_guard
def serialize(object: Any, mode: Literal["binary", "ascii"] | None = None) -> bytes:
    """The bytes that `save` would write."""
    return serialized(Writer, object, mode).getvalue()


@file_guard
def serializeToStorage(object: Any, mode: Literal["binary", "ascii"] | None = None) -> Storage:
    """The bytes that `save` would write, as a CharStorage."""
    return wrapped(core.Storage(np.frombuffer(serialized(Writer, object, mode).getbuffer(), dtypes.int8)))


@file_guard
def deserialize(data: bytes | bytearray | memoryview | str, mode: t7.Mode | None = None) -> Any:
    """The value in the bytes of a Torch7 file. A str has one character for each byte."""
    raw = bytes(data) if isinstance(data, bytearray | memoryview) else as_bytes(data)
    return deserialized(Reader, raw, mode)


@file_guard
def deserializeFromStorage(storage: Storage, mode: t7.Mode | None = None) -> Any:
    """The value in a CharStorage or ByteStorage that holds the bytes of a Torch7 file."""
    if not isinstance(storage, Storage) or element_type(storage).itemsize != 1:
        raise unexpected(storage, "a CharStorage")
    return deserialized(Reader, storage._core.buffer.tobytes(), mode)


saveobj = save
loadobj = load
