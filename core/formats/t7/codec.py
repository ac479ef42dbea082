"""The numbers and bytes that Torch7's files are made of, in binary or ASCII."""

import io
import re
import struct
import sys
from typing import Any

import numpy as np

from ... import dtypes
from ...dtypes import DType
from ...storage import Array, allocate
from ..streams import FormatError, Stream, bytes_of, damaged

# Each also matches every start of a number, so a match that stops short of the buffer's end is whole.
_INTEGER = re.compile(rb"\s*[-+]?\d*")
_REAL = re.compile(rb"\s*[-+]?(?:[nNiI][a-zA-Z]{0,7}|\d*\.?\d*(?:[eE][-+]?\d*)?)")
_LONGEST_NUMBER = 4096
_SMALL = 1 << 16  # bytes that are not worth checking against the file's size, or writing in parts


class Codec:
    """Reads and writes a buffered binary file. Its settings may change between calls.

    In ASCII, a call's numbers are parted by spaces and end with a newline, and bytes stay raw.
    """

    def __init__(self, file: Any, is_binary: bool = True, long_size: int = 8) -> None:
        self.file = file
        self.is_binary = is_binary
        self.long_size = long_size
        self.byte_order = "<"
        self.is_spaced = True
        self.lacks_newline = False
        """Whether the file ended where a newline was due, so that the last number may be cut short."""

    def require(self, count: int, dtype: DType) -> None:
        """Refuse a number of elements that the rest of the file cannot hold."""
        if count < 0:
            raise damaged("a size is negative")
        size = 2 * count - 1 if self._is_text(dtype) else count * self._stored(dtype).itemsize
        if size > _SMALL:
            Stream(self.file, self.remaining()).require(size)

    def remaining(self) -> int:
        """The bytes up to the end of the file. A pipe may have any number."""
        if not self.file.seekable():
            return sys.maxsize
        position = self.file.tell()
        end = self.file.seek(0, io.SEEK_END)
        self.file.seek(position)
        return max(end - position, 0)

    def read_int(self) -> int:
        """The next 32-bit integer."""
        return self._read_scalar("i", 4, int)

    def read_long(self) -> int:
        """The next C long."""
        return self._read_scalar("q" if self.long_size == 8 else "i", self.long_size, int)

    def read_double(self) -> float:
        """The next double."""
        return self._read_scalar("d", 8, float)

    def read_string(self) -> bytes:
        """A length, and that many bytes."""
        size = self.read_int()
        self.require(size, dtypes.uint8)
        raw = self.file.read(size)
        if len(raw) < size:
            raise EOFError
        if size and not self.is_binary:
            self._pass_newline()
        return raw

    def read_array(self, count: int, dtype: DType) -> Array:
        """Exactly `count` elements, as a new vector."""
        self.require(count, dtype)
        array = allocate((count,), dtype)
        if self.read_into(array) < count:
            raise self._no_number() if self._is_text(dtype) else EOFError
        return array

    def read_into(self, array: Array) -> int:
        """Fill as much of a contiguous vector as the file allows. Returns the number of elements read."""
        if not len(array):
            return 0
        if self._is_text(array.dtype):
            count = self._scan_into(array)
        else:
            stored = self._stored(array.dtype)
            raw = array if stored == array.dtype else np.empty(len(array), stored)
            count = self.file.readinto(bytes_of(raw).data) // stored.itemsize
            if raw is not array:
                array[:count] = raw[:count]
        if not self.is_binary:
            self._pass_newline()
        return count

    def write_int(self, value: int) -> None:
        """Write a 32-bit integer."""
        self._write_scalar("i", b"%d", value)

    def write_long(self, value: int) -> None:
        """Write a C long."""
        self._write_scalar("q" if self.long_size == 8 else "i", b"%d", value)

    def write_double(self, value: float) -> None:
        """Write a double."""
        self._write_scalar("d", b"%.17g", value)

    def write_string(self, raw: bytes) -> None:
        """Write a length, and that many bytes."""
        self.write_int(len(raw))
        self.file.write(raw)
        if raw:
            self._end_line()

    def write_array(self, array: Array) -> None:
        """Write the elements of a contiguous vector."""
        if not len(array):
            return
        if self._is_text(array.dtype):
            form = b"%d" if array.dtype.kind != "f" else b"%.17g" if array.itemsize == 8 else b"%.9g"
            gap = b" " if self.is_spaced else b""
            for start in range(0, len(array), _SMALL):
                words = map(form.__mod__, array[start : start + _SMALL].tolist())
                self.file.write((gap if start else b"") + gap.join(words))
        else:
            stored = array.astype(self._stored(array.dtype), copy=False)
            if stored.itemsize < array.itemsize and not np.array_equal(stored, array):
                raise FormatError("a number does not fit in a long of 4 bytes")
            self.file.write(bytes_of(stored).data)
        self._end_line()

    def _is_text(self, dtype: DType) -> bool:
        return not self.is_binary and dtype.itemsize > 1

    def _stored(self, dtype: DType) -> DType:
        narrowed = dtypes.int32 if dtype == dtypes.int64 and self.long_size == 4 else dtype
        return narrowed.newbyteorder("<" if self.byte_order == "<" else ">")

    def _read_scalar(self, code: str, size: int, kind: type) -> Any:
        if self.is_binary:
            raw = self.file.read(size)
            if len(raw) < size:
                raise EOFError
            return struct.unpack(self.byte_order + code, raw)[0]
        try:
            value = self._scan(kind)
        except ValueError:
            raise self._no_number() from None
        self._pass_newline()
        return value

    def _write_scalar(self, code: str, form: bytes, value: float) -> None:
        if code == "i" and not -(2**31) <= value < 2**31:
            raise FormatError("{value} does not fit in the 4 bytes that the format gives it", value=value)
        self.file.write(struct.pack(self.byte_order + code, value) if self.is_binary else form % value)
        self._end_line()

    def _scan(self, kind: type) -> Any:
        """The next number in the text. It may straddle the end of the file's buffer."""
        pattern, word = _INTEGER if kind is int else _REAL, b""
        while (ahead := self.file.peek()) and len(word) < _LONGEST_NUMBER:
            size = pattern.match(word + ahead).end() - len(word)  # pyright: ignore[reportOptionalMemberAccess]
            word = (word + self.file.read(size)).lstrip()
            if size < len(ahead):
                break
        return kind(word)

    def _scan_into(self, array: Array) -> int:
        kind = float if array.dtype.kind == "f" else int
        count, is_regular = 0, True
        with np.errstate(over="ignore"):
            while count < len(array):
                # The buffer's last word may be cut, and what follows the array's last may be raw bytes.
                ahead = self.file.peek() if is_regular else b""
                *words, rest = ahead.split(None, len(array) - count - 1) or [b""]
                try:
                    values = list(map(kind, words)) or [self._scan(kind)]
                    array[count : count + len(values)] = values
                except (ValueError, OverflowError):
                    if not words:
                        break
                    is_regular = False
                else:
                    count += len(values)
                    self.file.read(ahead.rindex(rest) if words else 0)
        return count

    def _no_number(self) -> Exception:
        return damaged("a number is garbled or out of range") if self.file.peek() else EOFError()

    def _pass_newline(self) -> None:
        if self.is_spaced:
            ahead = self.file.peek()
            self.lacks_newline = not ahead
            if ahead.startswith(b"\n"):
                self.file.read(1)

    def _end_line(self) -> None:
        if self.is_spaced and not self.is_binary:
            self.file.write(b"\n")
