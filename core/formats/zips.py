"""The zip container that checkpoints, archives and .npz files share."""

import struct
import zipfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import IO

from ..runtime.cpu_count import usable_memory
from .files import PathOrFile, replacing
from .streams import MOST_INFLATION, FormatError, Stream, check_limit, damaged

_INFLATION = {zipfile.ZIP_STORED: 1, zipfile.ZIP_DEFLATED: MOST_INFLATION}
# A record that is parsed takes many times its size as objects, so it may inflate less than elements may.
_PARSED_BYTES, _PARSED_PER_FILE_BYTE = 16 << 10, 32
_ENCRYPTED = 0x41
_ALIGNMENT = 64  # PyTorch maps records into memory and computes on them where they lie
_HEADER, _ZIP64_FIELD, _FIELD_HEADER = 30, 20, 4
_PADDING_FIELD = b"FB"


class ZipReader:
    """A zip file whose records, taken together, declare no more than the file can hold."""

    def __init__(self, stream: Stream) -> None:
        self._zip, self._length = zipfile.ZipFile(stream.file), stream.remaining
        self.names = self._zip.namelist()
        stream.require(sum(entry.compress_size for entry in self._zip.infolist()))
        if len(set(self.names)) < len(self.names):
            raise damaged("two records have one name")
        inflated = sum(entry.file_size for entry in self._zip.infolist() if entry.compress_type)
        check_limit("unpacking it into memory", inflated, usable_memory())

    def open(self, name: str) -> Stream:
        """One record. Its checksum is verified when its last byte is read."""
        try:
            entry = self._zip.getinfo(name)
        except KeyError:
            raise damaged(f"record {name!r} is missing") from None
        if entry.flag_bits & _ENCRYPTED or entry.compress_type not in _INFLATION:
            raise FormatError(
                "record {name!r} is encrypted, or compressed by a method other than deflate", name=name
            )
        if entry.file_size > entry.compress_size * _INFLATION[entry.compress_type]:
            raise damaged(f"record {name!r} declares more than it can hold")
        if not 0 <= entry.header_offset < self._length:
            raise damaged(f"record {name!r} lies outside the file")
        if getattr(entry, "CRC", None) == 0:
            del entry.CRC  # PyTorch can be told to leave checksums out; zipfile then skips its check
        return Stream(self._zip.open(entry), entry.file_size)

    def read(self, name: str) -> bytes:
        """All of one record that is to be parsed."""
        record, limit = self.open(name), _PARSED_BYTES + _PARSED_PER_FILE_BYTE * self._length
        check_limit(f"the compressed record {name!r}", record.remaining, limit)
        return record.take(record.remaining)


class ZipWriter:
    """Writes uncompressed, aligned records with no timestamps, so equal contents give equal files."""

    def __init__(self, container: zipfile.ZipFile, file: IO[bytes]) -> None:
        self._zip, self._file = container, file

    def write(self, name: str, *parts: bytes | memoryview) -> None:
        """Add a record made of these bytes."""
        self.stream(name, sum(map(len, parts)), parts)

    def stream(self, name: str, size: int, parts: Iterable[bytes | memoryview]) -> None:
        """`write`, for bytes that are made as they are needed."""
        entry, is_large = zipfile.ZipInfo(name), size >= 2**30
        header = _HEADER + len(name.encode()) + _FIELD_HEADER + _ZIP64_FIELD * is_large
        padding = -(self._file.tell() + header) % _ALIGNMENT
        entry.extra = _PADDING_FIELD + struct.pack("<H", padding) + bytes(padding)
        with self._zip.open(entry, "w", force_zip64=is_large) as record:
            for part in parts:
                record.write(part)


@contextmanager
def writing_zip(path: PathOrFile) -> Iterator[ZipWriter]:
    """A zip file that takes the place of `path` only if the block succeeds."""
    with replacing(path) as file, zipfile.ZipFile(file, "w") as container:
        yield ZipWriter(container, file)
