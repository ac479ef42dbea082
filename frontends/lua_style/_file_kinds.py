"""The three kinds of `File`: on disk, in a storage, and through a command."""

from __future__ import annotations

import io
import os
import sys
from typing import Any, Self

import numpy as np

from ...core import dtypes
from ...core import storage as core
from ...core.errors import ArgumentError
from ...core.formats.files import FilePath, as_path
from ._base import unexpected
from ._dialect import file_guard
from ._files import File
from ._storage import Storage, element_type, wrapped


def _checked_mode(mode: object, *modes: str) -> str:
    if not isinstance(mode, str) or mode not in modes:
        wanted = " or ".join(map(repr, modes))
        raise ArgumentError("the file mode should be {wanted}, not {mode!r}", wanted=wanted, mode=mode)
    return mode


def _creating(name: str, flags: int) -> int:
    return os.open(name, flags | os.O_CREAT, 0o666)


class DiskFile(File):
    """A file on disk, opened in mode "r", "w" or "rw". With `quiet`, failing to open it gives None."""

    _name: str

    @file_guard
    def __new__(cls, name: FilePath, mode: str | None = "r", quiet: bool | None = False) -> Self:
        if not isinstance(quiet, bool | np.bool_ | None):
            raise unexpected(quiet, "a boolean for `quiet`")
        file = object.__new__(cls)
        try:
            file._open(name, "r" if mode is None else mode)
        except OSError:
            if quiet:
                return None  # pyright: ignore[reportReturnType]
            raise
        file._name, file._is_quiet = os.fsdecode(name), bool(quiet)
        return file

    def __init__(self, name: FilePath, mode: str | None = "r", quiet: bool | None = False) -> None:
        pass

    def _open(self, name: FilePath, mode: str) -> None:
        if _checked_mode(mode, "r", "w", "rw") == "rw":
            self._attach(open(as_path(name), "r+b", opener=_creating), mode)  # noqa: SIM115
        else:
            self._attach(as_path(name).open(mode + "b"), mode)

    def _place(self) -> str:
        return f" on <{self._name}>"

    @staticmethod
    def isLittleEndianCPU() -> bool:
        """Whether the processor keeps a number's lowest byte first."""
        return sys.byteorder == "little"

    @staticmethod
    def isBigEndianCPU() -> bool:
        """Whether the processor keeps a number's highest byte first."""
        return sys.byteorder == "big"

    def littleEndianEncoding(self) -> Self:
        """In binary mode, keep a number's lowest byte first."""
        self._codec.byte_order = "<"
        return self

    def bigEndianEncoding(self) -> Self:
        """In binary mode, keep a number's highest byte first."""
        self._codec.byte_order = ">"
        return self

    def nativeEndianEncoding(self) -> Self:
        """In binary mode, order a number's bytes as the processor does."""
        return self.littleEndianEncoding() if self.isLittleEndianCPU() else self.bigEndianEncoding()

    def noBuffer(self) -> Self:
        """Pass on each write at once."""
        self._is_buffered = False
        return self.synchronize()


class PipeFile(DiskFile):
    """The output of a shell command, in mode "r", or its input, in mode "w". `close` waits for it to end."""

    _process: Any

    def _open(self, name: FilePath, mode: str) -> None:
        if not isinstance(name, str) or "\0" in name:
            raise unexpected(name, "a command")
        import subprocess  # not at the top: it is slow to import

        end: dict[str, Any] = {"stdout" if _checked_mode(mode, "r", "w") == "r" else "stdin": subprocess.PIPE}
        self._process = subprocess.Popen(name, shell=True, **end)
        self._attach(self._process.stdout or self._process.stdin, mode)

    def close(self) -> Self:
        """Close the pipe, and wait for the command to end."""
        try:
            return super().close()
        finally:
            self._process.wait()


class _StorageIO(io.RawIOBase):
    """A storage as a file. The storage always holds the file's bytes and then a zero, as in Torch7."""

    def __init__(self, storage: core.Storage) -> None:
        self.storage = storage
        self._position = 0
        self._spare = storage.buffer  # the buffer is a prefix of this, so that growing is rarely a copy

    def _size(self) -> int:
        return max(len(self.storage.buffer) - 1, 0)

    def readable(self) -> bool:
        return True

    writable = seekable = readable

    def seek(self, offset: int, origin: int = os.SEEK_SET) -> int:
        position = offset + (0, self._position, self._size())[origin]
        if position > self._size() and origin != os.SEEK_CUR:
            raise OSError("past the end")
        self._position = position
        return position

    def readinto(self, target: Any) -> int:
        part = self.storage.buffer[self._position : self._size()][: len(target)]
        np.frombuffer(target, dtypes.int8)[: len(part)] = part
        self._position += len(part)
        return len(part)

    def write(self, raw: Any) -> int:
        data = np.frombuffer(raw, dtypes.int8)
        end = self._position + len(data)
        self.storage.note_write()
        if end > self._size():
            self._grow(end + 1)
        self.storage.buffer[self._position : end] = data
        self._position = end
        return len(data)

    def _grow(self, size: int) -> None:
        storage = self.storage
        if size > len(self._spare) or not np.may_share_memory(storage.buffer, self._spare):
            storage.resize(size + size // 2)
            self._spare = storage.buffer
        storage.buffer = self._spare[:size]
        storage.buffer[-1] = 0


class MemoryFile(File):
    """A file in memory, opened in mode "r", "w" or, by default, "rw".

    MemoryFile([mode])
    MemoryFile(storage [, mode]) reads and writes a CharStorage, which must end in 0
    """

    _is_buffered = False

    @file_guard
    def __init__(self, storage: Storage | str | None = None, mode: str | None = None) -> None:
        if isinstance(storage, str) and mode is None:
            storage, mode = None, storage
        if storage is None:
            storage = wrapped(core.Storage(np.zeros(1, dtypes.int8)))
        if not isinstance(storage, Storage) or element_type(storage) != dtypes.int8:
            raise unexpected(storage, "a mode or a CharStorage")
        if not len(storage) or storage[len(storage)]:
            raise ArgumentError("the CharStorage must end in 0")
        mode = _checked_mode("rw" if mode is None else mode, "r", "w", "rw")
        self._storage = storage
        self._attach(io.BufferedRandom(_StorageIO(storage._core)), mode)

    @file_guard
    def storage(self) -> Storage:
        """The CharStorage that holds the file's bytes and then a zero. It is not a copy."""
        self._stream().flush()
        return self._storage
