"""Torch7's files, which hold one Lua value: numbers, strings, tables, tensors and objects of any class."""

import codecs
import io
from collections.abc import Callable
from typing import IO, Any, Literal, TypeAlias

from ...tensor import Tensor
from ..files import PathOrFile, examining, name_of, opened, replacing
from ..identify import Kind
from ..streams import FormatError, Truncated
from .codec import Codec
from .reader import Reader
from .writer import Writer

Mode: TypeAlias = Literal["binary", "ascii", "b32", "b64"]
"""The last two are binary, with longs of that many bits."""

_MakeReader: TypeAlias = Callable[[Codec], Reader]


def save(value: Any, path: PathOrFile) -> None:
    """Save tensors, numbers, strings and the classes of `values`, in any lists, tuples and dicts."""
    with replacing(path) as file:
        Writer(Codec(file)).write(value)


def load(cls: type[Tensor], path: PathOrFile) -> Any:
    """The first value in a file. Objects load as `Record`s, and tensors from a GPU as ordinary ones."""
    with opened(path) as file:
        return read(file, name_of(path), lambda codec: Reader(cls, codec))


def read(file: IO[bytes], name: object, make_reader: _MakeReader, mode: Mode | None = None) -> Any:
    """The first value in a buffered file. What `mode` leaves open is told from the bytes."""
    kinds = {None: (Kind.TORCH7, Kind.TORCH7_ASCII), "ascii": (Kind.TORCH7_ASCII,)}.get(mode, (Kind.TORCH7,))
    with examining(file, name, *kinds) as (_, kind):
        if kind is Kind.TORCH7_ASCII:
            return _read_ascii(file, make_reader)
        if mode in ("b32", "b64"):
            return make_reader(Codec(file, long_size=4 if mode == "b32" else 8)).read()
        return _read_binary(file, make_reader)


def _read_ascii(file: Any, make_reader: _MakeReader) -> Any:
    if file.peek().startswith(codecs.BOM_UTF8):
        file.read(len(codecs.BOM_UTF8))
    if file.peek()[1:2] == b"\r":  # checked out or copied as text, which changed the strings in it too
        file = io.BufferedReader(io.BytesIO(file.read().replace(b"\r\n", b"\n")))
    codec = Codec(file, is_binary=False)
    value = make_reader(codec).read()
    if codec.lacks_newline:
        raise FormatError("it is truncated, or has lost its final newline")
    return value


def _read_binary(file: Any, make_reader: _MakeReader) -> Any:
    """Nothing states the size of a long. It is 4 only if the file cannot even be the start of one with 8."""
    wide = make_reader(Codec(file))
    try:
        return wide.read()
    except (FormatError, EOFError) as error:
        if wide.largest_long < 0 and not isinstance(error, EOFError):
            raise
        failure, reached = error.with_traceback(None), file.tell()
    may_be_cut = isinstance(failure, Truncated | EOFError) and wide.largest_long < 2**32
    file.seek(0)
    narrow = make_reader(Codec(file, long_size=4))
    try:
        value = narrow.read()
    except (FormatError, EOFError) as error:
        raise error if file.tell() > reached and not may_be_cut else failure from None
    if not _has_only_values_left(narrow):
        raise failure
    if may_be_cut:
        raise FormatError('it is truncated, unless it has 4-byte longs; the mode "b32" says that it has')
    return value


def _has_only_values_left(reader: Reader) -> bool:
    try:
        while reader.codec.file.peek():
            if reader.read() is None:
                return False
    except (FormatError, EOFError):
        return False
    return True
