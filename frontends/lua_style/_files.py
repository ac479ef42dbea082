"""Torch7's `File`: numbers, storages, strings and objects, read and written in turn."""

from __future__ import annotations

import os
from collections.abc import Callable
from typing import Any, Self

import numpy as np

from ...core import dtypes
from ...core import storage as core
from ...core.dtypes import DType
from ...core.errors import ArgumentError, EngineError
from ...core.formats.t7.codec import Codec
from ...core.tensor import array_of, begin_write, dtype_of
from ...core.torch7.ops import as_element
from ._base import Tensor, is_number, unexpected, whole
from ._dialect import Error, file_guard
from ._layout import repoint
from ._serialising import Reader, Writer
from ._storage import Storage, as_vector, element_type, wrapped
from ._types import NAMES


def _named(method: Callable[..., Any], name: str, doc: str) -> Callable[..., Any]:
    method.__name__, method.__qualname__, method.__doc__ = name, f"File.{name}", doc
    return file_guard(method)


def _reader_of(dtype: DType) -> Callable[..., Any]:
    def read(self: File, into: float | Storage | None = None) -> Any:
        if into is None:
            one = np.zeros(1, dtype)
            self._read_into(one)
            return one.item()
        if isinstance(into, Storage) and element_type(into) == dtype:
            return self._read_into(begin_write(as_vector(into)))
        if not is_number(into):
            raise unexpected(into, f"nothing, a count or a {NAMES[dtype]}Storage")
        # One element more than the file can hold is enough to run into its end.
        array = core.allocate((min(whole(into), self._readable().remaining() + 1),), dtype)
        return wrapped(core.Storage(array[: self._read_into(array, whole(into))]))

    doc = f"Read a number, or that many as a {NAMES[dtype]}Storage, or fill one and return the count."
    return _named(read, f"read{NAMES[dtype]}", doc)


def _writer_of(dtype: DType) -> Callable[..., Any]:
    def write(self: File, value: float | Storage) -> int:
        if isinstance(value, Storage) and element_type(value) == dtype:
            array = array_of(as_vector(value))
        elif is_number(value):
            array = np.array([as_element(value, dtype)], dtype)
        else:
            raise unexpected(value, f"a number or a {NAMES[dtype]}Storage")
        return len(array) if self._write(lambda: self._codec.write_array(array)) else 0

    doc = f"Write a number or a {NAMES[dtype]}Storage, and return the count."
    return _named(write, f"write{NAMES[dtype]}", doc)


class File:
    """The base of `DiskFile`, `MemoryFile` and `PipeFile`. It starts in ASCII mode, and `with` closes it."""

    _codec: Codec
    _reader: Any
    _writer: Any
    _mode: str
    _is_quiet = False
    _has_error = False
    _is_buffered = True

    def __init__(self) -> None:
        raise Error("File: make a DiskFile, a MemoryFile or a PipeFile")

    def _attach(self, stream: Any, mode: str) -> None:
        self._codec, self._mode = Codec(stream, is_binary=False), mode
        self._reader, self._writer = Reader(self._codec), Writer(self._codec)

    @classmethod
    def _over(cls, reader: Reader | None = None, writer: Writer | None = None) -> File:
        """The file that a class's own `read` or `write` is given, in the middle of a value."""
        file = object.__new__(cls)
        file._attach((reader or writer).codec.file, "r" if reader else "w")  # pyright: ignore[reportOptionalMemberAccess]
        file._reader, file._writer = reader or file._reader, writer or file._writer
        file._codec = (file._reader if reader else file._writer).codec
        return file

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *failure: object) -> None:
        if not self._codec.file.closed:
            self.close()

    def __repr__(self) -> str:
        status = "closed" if self._codec.file.closed else "open"
        mode = ("r" if self.isReadable() else " ") + ("w" if self.isWritable() else " ")
        return f"torch.{type(self).__name__}{self._place()} [status: {status} -- mode: {mode}]"

    def _place(self) -> str:
        return ""

    def _stream(self) -> Any:
        if self._codec.file.closed:
            raise EngineError("attempt to use a closed file")
        return self._codec.file

    def _readable(self) -> Codec:
        self._stream()
        if not self.isReadable():
            raise EngineError("attempt to read in a write-only file")
        return self._codec

    def _fail(self, error: Exception) -> None:
        self._has_error = True
        if not self._is_quiet:
            raise error

    def _read_into(self, array: core.Array, wanted: int | None = None) -> int:
        count, wanted = self._readable().read_into(array), len(array) if wanted is None else wanted
        if count < wanted:
            self._fail(EngineError("read {count} blocks instead of {wanted}", count=count, wanted=wanted))
        return count

    def _write(self, action: Callable[[], object]) -> bool:
        stream = self._stream()
        if not self.isWritable():
            raise EngineError("attempt to write in a read-only file")
        try:
            action()
            if not self._is_buffered:
                stream.flush()
        except OSError as error:
            self._fail(error)
            return False
        return True

    readByte = _reader_of(dtypes.uint8)
    readChar = _reader_of(dtypes.int8)
    readShort = _reader_of(dtypes.int16)
    readInt = _reader_of(dtypes.int32)
    readLong = _reader_of(dtypes.int64)
    readFloat = _reader_of(dtypes.float32)
    readDouble = _reader_of(dtypes.float64)
    writeByte = _writer_of(dtypes.uint8)
    writeChar = _writer_of(dtypes.int8)
    writeShort = _writer_of(dtypes.int16)
    writeInt = _writer_of(dtypes.int32)
    writeLong = _writer_of(dtypes.int64)
    writeFloat = _writer_of(dtypes.float32)
    writeDouble = _writer_of(dtypes.float64)

    def readBool(self) -> bool:
        """Read an int, and say whether it is 1."""
        return self.readInt() == 1

    def writeBool(self, value: object) -> None:
        """Write the int 0 for None and False, and 1 for anything else."""
        self.writeInt(int(value is not None and value is not False and value is not np.False_))

    @file_guard
    def readString(self, format: str) -> str:
        """Read a line, without its newline, for "*l"; or the rest of the file for "*a"."""
        if not isinstance(format, str) or format[:2] not in ("*a", "*l"):
            raise ArgumentError("the format must be '*a' or '*l', not {format!r}", format=format)
        stream = self._readable().file
        raw = stream.read() if format[1] == "a" else stream.readline()
        if not raw:
            self._fail(EngineError("read 0 blocks instead of 1"))
        return self._reader.text(raw if format[1] == "a" else raw.removesuffix(b"\n"))

    @file_guard
    def writeString(self, text: str | bytes) -> int:
        """Write a string as UTF-8, with nothing around it, and return the number of bytes."""
        if not isinstance(text, str | bytes):
            raise unexpected(text, "a string")
        raw = self._writer.raw(text) if isinstance(text, str) else text
        return len(raw) if self._write(lambda: self._codec.file.write(raw)) else 0

    @file_guard
    def readObject(self) -> Any:
        """Read a value of any kind. What it shares with earlier ones in the file is shared again."""
        self._readable()
        try:
            return self._reader.read()
        except EOFError:
            return self._fail(EngineError("the file ends before the object does"))
        except EngineError as error:
            return self._fail(EngineError("cannot read the file: {reason}", reason=error.describe(1)))

    @file_guard
    def writeObject(self, object: Any) -> None:
        """Write a value of any kind. A part written before is only referred to, even if it changed."""
        self._write(lambda: self._writer.write(object))

    @file_guard
    def referenced(self, ref: bool) -> Self:
        """Choose whether objects are remembered, so that each is written and read only once."""
        if not isinstance(ref, bool | np.bool_):
            raise unexpected(ref, "a boolean")
        self._reader.is_referenced = self._writer.is_referenced = bool(ref)
        return self

    def ascii(self) -> Self:
        """Read and write numbers as text."""
        self._codec.is_binary = False
        return self

    def binary(self) -> Self:
        """Read and write numbers as they are in memory."""
        self._codec.is_binary = True
        return self

    def autoSpacing(self) -> Self:
        """In ASCII mode, put spaces between numbers and a newline after each call. This is the default."""
        self._codec.is_spaced = True
        return self

    def noAutoSpacing(self) -> Self:
        """In ASCII mode, put nothing between numbers."""
        self._codec.is_spaced = False
        return self

    @file_guard
    def longSize(self, size: int) -> Self:
        """Give a long 4 or 8 bytes in binary mode; 0 stands for the default, which is 8."""
        if whole(size) not in (0, 4, 8):
            raise ArgumentError("a long has 4 or 8 bytes, not {size}", size=size)
        self._codec.long_size = whole(size) or 8
        return self

    def quiet(self) -> Self:
        """Let a failed read, write or seek only set the flag that `hasError` reports."""
        self._is_quiet = True
        return self

    def pedantic(self) -> Self:
        """Let a failed read, write or seek raise. This is the default."""
        self._is_quiet = False
        return self

    def clearError(self) -> Self:
        """Clear the flag that `hasError` reports."""
        self._has_error = False
        return self

    def hasError(self) -> bool:
        """Whether anything has failed since the file was opened or the flag was cleared."""
        return self._has_error

    def isQuiet(self) -> bool:
        """Whether failures only set a flag."""
        return self._is_quiet

    def isReadable(self) -> bool:
        """Whether the file was opened for reading."""
        return "r" in self._mode

    def isWritable(self) -> bool:
        """Whether the file was opened for writing."""
        return "w" in self._mode

    def isBinary(self) -> bool:
        """Whether the file is in binary mode."""
        return self._codec.is_binary

    def isAutoSpacing(self) -> bool:
        """Whether ASCII numbers are spaced."""
        return self._codec.is_spaced

    def isReferenced(self) -> bool:
        """Whether objects are remembered."""
        return self._reader.is_referenced and self._writer.is_referenced

    @file_guard
    def position(self) -> int:
        """The place of the next byte, counting from 1."""
        return self._stream().tell() + 1

    @file_guard
    def seek(self, position: int) -> Self:
        """Go to a byte, counting from 1."""
        if whole(position) < 1:
            raise ArgumentError("positions start at 1, got {given}", given=position)
        return self._seek(whole(position) - 1, os.SEEK_SET)

    @file_guard
    def seekEnd(self) -> Self:
        """Go to the end of the file."""
        return self._seek(0, os.SEEK_END)

    def _seek(self, offset: int, origin: int) -> Self:
        try:
            self._stream().seek(offset, origin)
        except OSError:
            self._fail(EngineError("unable to seek to {place}", place="the end" if origin else offset + 1))
        return self

    @file_guard
    def synchronize(self) -> Self:
        """Pass on what has been written and is still buffered."""
        self._stream().flush()
        return self

    @file_guard
    def close(self) -> Self:
        """Close the file. Any further use is an error."""
        self._stream().close()
        return self


def _checked(file: File) -> File:
    if not isinstance(file, File):
        raise unexpected(file, "a File")
    return file


@file_guard
def write(value: Tensor | Storage, file: File) -> None:
    """Write a tensor's or storage's contents, with no class name."""
    codec = _checked(file)._codec
    if isinstance(value, Storage):
        file._write(lambda: (codec.write_long(len(value)), codec.write_array(value._core.buffer)))
    else:
        file._write(lambda: file._writer.write_tensor(value))


@file_guard
def read(value: Tensor | Storage, file: File) -> None:
    """Become the tensor or storage of the same type that `write` wrote."""
    codec = _checked(file)._readable()
    try:
        if isinstance(value, Storage):
            array = codec.read_array(codec.read_long(), element_type(value))
            value.resize(len(array)).copy(wrapped(core.Storage(array)))
        else:
            repoint(value, file._reader.read_tensor(dtype_of(value)))
    except EOFError:
        file._fail(EngineError("the file ends before the object does"))
