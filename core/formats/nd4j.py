"""ND4J's files of one array: its binary form, its text form, and tables of numbers."""

import io
import json
import math
import re
import struct
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, Any

import numpy as np

from .. import dtypes, ops
from ..dtypes import DType
from ..errors import ArgumentError
from ..storage import MAX_RANK, Array, check_shape, contiguous_strides
from ..tensor import T, Tensor, array_of, from_array
from .files import PathOrFile, explaining, name_of, opened
from .identify import Kind, identify
from .streams import FormatError, Stream, as_counts, damaged

_UNSIGNED, _EMPTY = 1 << 23, 1 << 3
_TYPES = {  # ND4J's name for each dtype, and its bits in a header
    "bfloat16": ("BFLOAT16", 1 << 11),
    "float16": ("HALF", 1 << 12),
    "float32": ("FLOAT", 1 << 13),
    "float64": ("DOUBLE", 1 << 14),
    "int8": ("BYTE", 1 << 15),
    "int16": ("SHORT", 1 << 16),
    "int32": ("INT", 1 << 17),
    "int64": ("LONG", 1 << 18),
    "bool": ("BOOL", 1 << 19),
    "uint8": ("UBYTE", 1 << 15 | _UNSIGNED),
    "uint16": ("UINT16", 1 << 16 | _UNSIGNED),
    "uint32": ("UINT32", 1 << 17 | _UNSIGNED),
    "uint64": ("UINT64", 1 << 18 | _UNSIGNED),
}
_DTYPE_NAMES = {own: name for name, (own, _) in _TYPES.items()}
_LENGTH_FIELDS = {"DIRECT": ">i", "HEAP": ">i", "JAVACPP": ">i", "LONG_SHAPE": ">q", "MIXED_DATA_TYPES": ">q"}
_TEXT_HEADER = re.compile(
    r'\s*\{\s*"filefrom"\s*:\s*"dl4j"\s*,\s*"ordering"\s*:\s*"([acf])"\s*,'
    r'\s*"shape"\s*:\s*\[([\d\s,]{0,1000})\]\s*,\s*"data"\s*:'
)
_JAVA_NUMBERS = {"∞": "inf", "-∞": "-inf", "\ufffd": "nan"}


def big_endian(array: Array) -> bytes:
    """The elements in row-major order, as Java writes them."""
    return array.view(f"u{array.itemsize}").astype(f">u{array.itemsize}").tobytes()


def write_text(file: IO[bytes], text: str) -> None:
    """Java's `writeUTF`, for ASCII."""
    file.write(struct.pack(">H", len(text)) + text.encode())


def read_text(stream: Stream) -> str:
    """Java's `readUTF`, for ASCII."""
    return stream.take(*stream.unpack(">H")).decode("latin-1")


def _write_buffer(file: IO[bytes], array: Array) -> None:
    write_text(file, "MIXED_DATA_TYPES")
    file.write(struct.pack(">q", array.size))
    write_text(file, _TYPES[array.dtype.name][0])
    file.write(big_endian(array))


def write(file: IO[bytes], x: Tensor, column_major: bool) -> None:
    """One array, as two buffers: its header, and then its elements."""
    array = array_of(x)
    strides = contiguous_strides(array.shape[::-1])[::-1] if column_major else contiguous_strides(array.shape)
    bits = _TYPES[array.dtype.name][1] | _EMPTY * (not array.size)
    header = [array.ndim, *array.shape, *strides, bits, 1, ord("f" if column_major else "c")]
    _write_buffer(file, np.array(header, np.int64))
    _write_buffer(file, array.T if column_major else array)


def _read_buffer(stream: Stream) -> Array:
    (size,) = stream.unpack(">H")
    field = _LENGTH_FIELDS.get(stream.take(size).decode("latin-1")) if size <= 16 else None
    if field is None:
        raise FormatError("it has no ND4J buffer where one should start")
    (count,), name = as_counts(stream.unpack(field)), read_text(stream)
    if name not in _DTYPE_NAMES:
        raise FormatError("its element type, {name!r}, is not supported", name=name[:20])
    dtype = dtypes.named(_DTYPE_NAMES[name])
    bits = np.frombuffer(stream.take(count * dtype.itemsize), f">u{dtype.itemsize}")
    return bits != 0 if dtype == dtypes.bool_ else bits.astype(f"=u{dtype.itemsize}").view(dtype)


def read(cls: type[T], stream: Stream) -> T:
    """The next array, in the order in which it was saved."""
    header = _read_buffer(stream)
    rank = int(header[0]) if header.size and header.dtype.kind == "i" else -1
    if not 0 <= rank <= MAX_RANK or header.size < 2 * rank + 4:
        raise damaged("an array's header is garbled")
    shape, strides = [as_counts(header[start : start + rank].tolist()) for start in (1, rank + 1)]
    check_shape(shape)
    elements = _read_buffer(stream)
    if math.prod(shape) > elements.size:
        raise damaged("it has fewer elements than its shape needs")
    return ops.as_strided(from_array(cls, elements), shape, strides)


@contextmanager
def reading(source: Any, kind: Kind = Kind.ND4J) -> Iterator[Stream]:
    """A stream on a file. An open one that can seek is left just after what the block has read."""
    if (
        isinstance(source, io.BufferedIOBase)
        and not source.closed
        and source.seekable()
        and source.readable()
    ):
        start = source.tell()
        size = source.seek(0, io.SEEK_END) - start
        source.seek(start)
        with explaining(name_of(source), kind):
            yield Stream(source, size)
        return
    with opened(source) as file, explaining(name_of(source), kind):
        size = file.seek(0, io.SEEK_END)
        _refuse_foreign(file)
        yield Stream(file, size)


def _refuse_foreign(file: IO[bytes], *accepted: Kind) -> None:
    if (found := identify(file)) not in (Kind.UNKNOWN, *accepted):
        raise FormatError("it is {kind}", kind=found.value)
    file.seek(0)


# Text


def _scientific(value: float) -> str:
    if not math.isfinite(value):
        return "NaN" if math.isnan(value) else "∞" if value > 0 else "-∞"
    digits, exponent = f"{value:.18e}".split("e")
    return f"{digits}E{int(exponent)}"


def _nested(values: Any, depth: int = 1) -> str:
    """ND4J reads one row from each line."""
    if not isinstance(values, list):
        return _scientific(values) if isinstance(values, float) else str(int(values))
    has_rows = values and isinstance(values[0], list)
    return "[" + (",\n" + " " * depth if has_rows else ", ").join(_nested(x, depth + 1) for x in values) + "]"


def as_text(x: Tensor, column_major: bool) -> bytes:
    """The text form: a header like JSON's, and then the elements in nested brackets."""
    order, shape = "f" if column_major else "c", json.dumps(array_of(x).shape)
    header = f'{{\n"filefrom": "dl4j",\n"ordering": "{order}",\n"shape":\t{shape},\n"data":\n'
    return f"{header}{_nested(ops.to_list(x))}\n}}\n".encode()


@contextmanager
def _reading_text(source: PathOrFile, kind: Kind) -> Iterator[str]:
    with opened(source) as file, explaining(name_of(source), kind):
        _refuse_foreign(file, Kind.TEXT, Kind.JSON, Kind.TORCH7_ASCII, Kind.ALTERED_TORCH7)
        data = file.read()
        try:
            text = data.decode("utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
        except UnicodeDecodeError:
            raise FormatError("it is not text") from None
        yield text


def _number(word: str, place: str) -> float:
    try:
        return float(_JAVA_NUMBERS.get(word, word))
    except ValueError:
        raise FormatError("{place} has {word!r} for a number", place=place, word=word[:40]) from None


def load_text(cls: type[T], source: PathOrFile, dtype: DType) -> tuple[T, bool]:
    """The array in a file of the text form, and whether it was column-major."""
    with _reading_text(source, Kind.ND4J_TEXT) as text:
        if not (header := _TEXT_HEADER.match(text)):
            raise FormatError("it does not start with ND4J's header")
        shape = as_counts([int(size) for size in re.findall(r"\d+", header[2])])
        check_shape(shape)
        values = [_number(word, "it") for word in re.findall(r"[^\s\[\],}]+", text[header.end() :])]
        if len(values) != math.prod(shape) or not text.rstrip().endswith("}"):
            raise damaged(f"it has {len(values)} numbers for the shape {list(shape)}, or no closing brace")
        return ops.reshape(ops.from_data(cls, values, dtype), shape), header[1] == "f"


def load_table(cls: type[T], source: PathOrFile, separator: str, dtype: DType) -> T:
    """A matrix with a row for each line. `separator` is a regular expression; a space is any white space."""
    try:
        split = re.compile(r"\s+" if separator == " " else separator).split
    except re.error:
        raise ArgumentError("the separator {text!r} is not a regular expression", text=separator) from None
    with _reading_text(source, Kind.TABLE) as text:
        rows: list[list[float]] = []
        for number, line in enumerate(text.splitlines(), 1):
            words = split(line.strip())
            while words and not words[-1]:  # as Java's `split` does
                words.pop()
            if words:
                rows.append([_number(word or "", f"line {number}") for word in words])
                if len(words) != len(rows[0]):
                    raise damaged(f"line {number} has {len(words)} numbers, and the first {len(rows[0])}")
        if not rows:
            raise FormatError("it has no numbers")
        return ops.from_data(cls, rows, dtype)
