"""The safetensors format: a JSON header that names each tensor, then their bytes back to back."""

import json
import math
import struct
from collections.abc import Mapping
from typing import Any, NamedTuple

from .. import dtypes
from ..dtypes import DType
from ..errors import ArgumentError
from ..kernels.pointwise import as_contiguous
from ..storage import Shape, check_shape
from ..tensor import T, Tensor, array_of, from_array
from .files import FilePath, check_named_tensors, reading, replacing
from .identify import Kind
from .streams import FormatError, Stream, as_counts, bytes_of, check_limit, damaged

_CODES = {
    "bool": "BOOL",
    "uint8": "U8",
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
_DTYPES = {code: name for name, code in _CODES.items()}
_METADATA = "__metadata__"
_LONGEST_HEADER = 100_000_000  # the format's own limit


class _Entry(NamedTuple):
    extent: tuple[int, ...]
    name: str
    shape: Shape
    dtype: DType


def save(tensors: Mapping[str, Tensor], path: FilePath, metadata: Mapping[str, str] | None = None) -> None:
    """Save tensors by name. Each is written whole, so views stop sharing memory."""
    check_named_tensors(tensors)
    if _METADATA in tensors:
        raise ArgumentError("the name {name} is reserved", name=_METADATA)
    header: dict[str, Any] = {} if metadata is None else {_METADATA: _checked_metadata(metadata)}
    header |= dict.fromkeys(tensors)
    # The widest elements go first, so that every tensor is aligned.
    arrays = sorted([(name, array_of(x)) for name, x in tensors.items()], key=lambda pair: -pair[1].itemsize)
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
        for _, array in arrays:
            file.write(bytes_of(as_contiguous(array)).data)


def _checked_metadata(metadata: Mapping[str, str]) -> dict[str, str]:
    if not isinstance(metadata, Mapping) or not all(
        isinstance(x, str) for x in (*metadata, *metadata.values())
    ):
        raise ArgumentError("metadata must map strings to strings")
    return dict(metadata)


def load(cls: type[T], path: FilePath) -> dict[str, T]:
    """The tensors by name, in the header's order."""
    with reading(path, Kind.SAFETENSORS) as (stream, _):
        entries = [_entry(name, fields) for name, fields in _header(stream).items() if name != _METADATA]
        arrays, position = {}, 0
        for extent, name, shape, dtype in sorted(entries):
            if extent != (position, position + math.prod(shape) * dtype.itemsize):
                raise damaged(f"the offsets of {name!r} do not suit its shape or its neighbours")
            arrays[name], position = stream.array(shape, dtype), extent[1]
        if stream.remaining:
            raise damaged("it holds more data than its header declares")
        return {entry.name: from_array(cls, arrays[entry.name]) for entry in entries}


def metadata_of(path: FilePath) -> Any:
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
        case {"dtype": str(code), "shape": sizes, "data_offsets": extent}:
            if code not in _DTYPES:
                raise FormatError(
                    "{name!r} has the dtype {code}, which is not supported", name=name, code=code
                )
            shape = as_counts(sizes)
            check_shape(shape)
            return _Entry(as_counts(extent), name, shape, dtypes.named(_DTYPES[code]))
    raise damaged(f"the entry for {name!r} is incomplete")
