"""Reading bytes of a known length, so that no size in a file is believed before it has been checked."""

import io
import math
import re
import struct
from collections.abc import Callable, Sequence
from typing import IO, Any, TypeAlias

import numpy as np

from ..dtypes import DType
from ..errors import EngineError
from ..storage import MAX_RANK, Array, allocate, check_shape

MOST_INFLATION = 1032
"""How many bytes one deflated byte can stand for."""

_CHUNK = 1 << 22  # decompressors copy what they are asked for, so they are asked for little


BinaryFile: TypeAlias = IO[bytes]
"""An open file, or anything like one, such as an `io.BytesIO`."""


class FormatError(EngineError):
    """A file that is foreign, truncated or damaged, or a value that a format cannot hold."""


class Truncated(FormatError):
    """A file that declares more than it holds."""


def damaged(detail: str) -> FormatError:
    """The error for a file that breaks its format's rules."""
    return FormatError("it is damaged ({detail})", detail=detail)


def check_limit(what: str, size: int, limit: int) -> None:
    """Refuse a part of a file that is larger than any real one."""
    if size > limit:
        raise FormatError(
            "{what} takes {size:,} bytes, and the limit is {limit:,}", what=what, size=size, limit=limit
        )


def as_literal(text: bytes) -> bytes:
    """Text for one of Python's parsers, which would quote an unknown escape, raw, in a warning."""
    if re.search(rb"\\[^ -~]", text):
        raise ValueError("a backslash is followed by a control character")
    return text


def as_counts(values: object) -> tuple[int, ...]:
    """Sizes or offsets that came from a file, checked."""
    if not isinstance(values, list | tuple) or len(values) > MAX_RANK:
        raise damaged(f"a shape is not a list of at most {MAX_RANK} sizes")
    if not all(type(n) is int and 0 <= n < 2**63 for n in values):
        raise damaged("a size or offset is not a count")
    return tuple(values)


def bytes_of(array: Array) -> Array:
    """The memory of a C-contiguous array, as a vector of bytes."""
    return array.reshape(-1).view(np.uint8)


class Stream:
    """A binary file that has at most `remaining` bytes left."""

    def __init__(self, file: IO[bytes] | io.BufferedIOBase, remaining: int) -> None:
        self.file: Any = file
        self.remaining = remaining

    @staticmethod
    def of(data: bytes) -> "Stream":
        """A stream of these bytes."""
        return Stream(io.BytesIO(data), len(data))

    def bookmark(self) -> Callable[[], "Stream"]:
        """A way back to this place, for a file that can seek."""
        file, position, remaining = self.file, self.file.tell(), self.remaining

        def reopened() -> Stream:
            file.seek(position)
            return Stream(file, remaining)

        return reopened

    def read(self, size: int) -> bytes:
        """Up to `size` bytes."""
        data = self.file.read(min(size, self.remaining))
        self.remaining -= len(data)
        return data

    def readline(self) -> bytes:
        """The bytes up to and including the next newline. They are a literal in a pickle."""
        line = self.file.readline(self.remaining)
        self.remaining -= len(line)
        return as_literal(line)

    def require(self, size: int) -> None:
        """Refuse a size that the rest of the file cannot hold."""
        if size > self.remaining:
            raise Truncated(
                "it is truncated or damaged: it declares {size} bytes where at most {remaining} remain",
                size=size,
                remaining=self.remaining,
            )

    def take(self, size: int) -> bytes:
        """Exactly `size` bytes."""
        self.require(size)
        data = self.read(size)
        if len(data) < size:
            raise EOFError
        return data

    def skip(self, size: int) -> None:
        """Pass over `size` bytes."""
        self.require(size)
        self.file.seek(size, io.SEEK_CUR)
        self.remaining -= size

    def unpack(self, layout: str) -> tuple[Any, ...]:
        """The next fields, in `struct`'s notation."""
        return struct.unpack(layout, self.take(struct.calcsize(layout)))

    def fill(self, array: Array) -> Array:
        """Read the elements of a C-contiguous array, and return it."""
        self.require(array.nbytes)
        raw = bytes_of(array)
        for start in range(0, len(raw), _CHUNK):
            part = raw[start : start + _CHUNK]
            if self.file.readinto(part.data) < len(part):
                raise EOFError
        self.remaining -= len(raw)
        if array.dtype.kind == "b":
            np.minimum(raw, 1, out=raw)  # kernels count on a bool being 0 or 1
        return array

    def array(self, shape: Sequence[int], dtype: DType) -> Array:
        """The next elements, as a new array."""
        check_shape(shape)
        self.require(math.prod(shape) * dtype.itemsize)
        return self.fill(allocate(shape, dtype))
