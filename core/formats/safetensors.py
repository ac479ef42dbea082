"""The safetensors format: a JSON header that names each tensor, then their bytes back to back."""

import json
import math
import struct
from collections.abc import Mapping
from typing import Any, NamedTuple

from ..errors import ArgumentError
from ..storage import Shape, check_shape
from ..tensor import T, Tensor
from .files import PathOrFile, check_named_tensors, read_with, reading, replacing
from .identify import Kind
from .stored import Maker, Run, Stored, Unreadable, element_type, header_of, raw_pieces, readable
from .streams import FormatError, Stream, as_counts, check_limit, damaged

_CODES = {
    "bool": "BOOL",
    "uint8": "U8",
    "uint16": "U16",
    "uint32": "U32",
    "uint64": "U64",
    "int8": "I8",
    "int16": "I16",
    "int32": "I32",
    "int64": "I64",
    "float16": "F16",
    "bfloat16": "BF16",
    "float32": "F32",
    "float64": "F64",
    "complex64": "C64",
}
_DTYPES = {code: name for name, code in _CODES.items()} | {
    "F8_E4M3": "float8_e4m3fn",
    "F8_E4M3FNUZ": "float8_e4m3fnuz",
    "F8_E5M2": "float8_e5m2",
    "F8_E5M2FNUZ": "float8_e5m2fnuz",
    "F8_E8M0": "float8_e8m0fnu",
}
_METADATA = "__metadata__"
_LONGEST_HEADER = 100_000_000  # the format's own limit


class _Entry(NamedTuple):
    extent: tuple[int, ...]
    name: str
    shape: Shape
    code: str


def save(
    tensors: Mapping[str, Tensor | Stored], path: PathOrFile, metadata: Mapping[str, str] | None = None
) -> None:
    """Save tensors by name. Each is written whole, so views stop sharing memory."""
    check_named_tensors(tensors)
    if _METADATA in tensors:
        raise ArgumentError("the name {name} is reserved", name=_METADATA)
    header: dict[str, Any] = {} if metadata is None else {_METADATA: _checked_metadata(metadata)}
    header |= dict.fromkeys(tensors)
    # The widest elements go first, so that every tensor is aligned.
    arrays = sorted(
        [(name, header_of(x)) for name, x in tensors.items()], key=lambda pair: -pair[1].dtype.itemsize
    )
    end = 0
    for name, array in arrays:
        if array.dtype.name not in _CODES:
            raise FormatError(
                "safetensors has no {dtype}, the dtype of {name!r}", dtype=array.dtype, name=name
            )
        start, end = end, end + array.nbytes
        header[name] = {"dtype": _CODES[array.dtype.name], "shape": array.shape, "data_offsets": [start, end]}
    text = json.dumps(header, separators=(",", ":")).encode()
    text += b" " * (-len(text) % 8)
    check_limit("the header", len(text), _LONGEST_HEADER)
    with replacing(path) as file:
        file.write(struct.pack("<Q", len(text)) + text)
        for name, _ in arrays:
            for piece in raw_pieces(tensors[name]):
                file.write(piece)


def _checked_metadata(metadata: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(metadata, Mapping) or not all(
        isinstance(x, str) for x in (*metadata, *metadata.values())
    ):
        raise ArgumentError("metadata must map strings to strings")
    return dict(metadata)


def load(cls: type[T], path: PathOrFile) -> dict[str, T]:
    """The tensors by name, in the header's order."""
    return readable(read_with(read, cls, path, Kind.SAFETENSORS))


def read(maker: Maker, stream: Stream) -> dict[str, Any]:
    """`load`, for an open file. The maker is given its metadata."""
    header, places, position = _header(stream), {}, 0
    if type(metadata := header.pop(_METADATA, None)) is dict:
        maker.metadata.update(metadata)
    entries = [_entry(name, fields) for name, fields in header.items()]
    for extent, name, shape, code in sorted(entries):
        dtype, count = element_type(_DTYPES.get(code, "")), math.prod(shape)
        size = max(extent[-1] - position, 0) if dtype is None else count * dtype.itemsize
        if extent != (position, position + size):
            raise damaged(f"the offsets of {name!r} do not suit its shape or its neighbours")
        places[name] = None if dtype is None else Run(stream.bookmark(), dtype, count)
        stream.skip(size)
        position += size
    if stream.remaining:
        raise damaged("it holds more data than its header declares")
    return {
        name: maker.array(run, shape) if (run := places[name]) else Unreadable(f"a tensor of {code[:100]}")
        for _, name, shape, code in entries
    }


def metadata_of(path: PathOrFile) -> Any:
    """The metadata that was saved beside the tensors; None if there is none."""
    with reading(path, Kind.SAFETENSORS) as (stream, _):
        return _header(stream).get(_METADATA)


def _header(stream: Stream) -> dict[str, Any]:
    (size,) = stream.unpack("<Q")
    stream.require(size)
    check_limit("its header", size, _LONGEST_HEADER)
    text = stream.take(size)
    try:
        return json.loads(text.decode())
    except (ValueError, RecursionError):
        raise damaged("its header is not JSON") from None


def _entry(name: str, fields: Any) -> _Entry:
    match fields:
        case {"dtype": str(code), "shape": sizes, "data_offsets": [_, _] as extent}:
            shape = as_counts(sizes)
            check_shape(shape)
            return _Entry(as_counts(extent), name, shape, code)
    raise damaged(f"the entry for {name!r} is incomplete")
