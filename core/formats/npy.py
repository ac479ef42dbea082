"""NumPy's .npy files of one array, and .npz files of several."""

import io
import tokenize
from collections.abc import Mapping
from typing import Any

import numpy as np

from .. import dtypes
from ..kernels.pointwise import as_contiguous
from ..storage import Array
from ..tensor import T, Tensor, array_of, from_array
from .files import FilePath, check_named_tensors, reading, replacing
from .identify import Kind
from .streams import FormatError, Stream, as_counts, as_literal, bytes_of, check_limit, damaged
from .zips import ZipReader, writing_zip

_LENGTH_BYTES = {(1, 0): 2, (2, 0): 4, (3, 0): 4}  # the versions differ otherwise only in the names of fields
_LONGEST_HEADER = 10_000  # NumPy's own limit, which it checks only after reading
# A header is a Python literal, and the parser reports deep nesting as a lack of stack or memory.
_HEADER_FAILURES = (
    ValueError,
    LookupError,
    TypeError,
    SyntaxError,
    RecursionError,
    MemoryError,
    tokenize.TokenError,
)


def save(x: Tensor, path: FilePath) -> None:
    """Save one tensor as a .npy file."""
    parts = _encoded(x)
    with replacing(path) as file:
        file.writelines(parts)


def load(cls: type[T], path: FilePath) -> T:
    """The array in a .npy file, in either order and either byte order."""
    with reading(path, Kind.NPY) as (stream, _):
        return from_array(cls, _decoded(stream))


def save_npz(tensors: Mapping[str, Tensor], path: FilePath) -> None:
    """Save tensors by name as an uncompressed .npz file."""
    check_named_tensors(tensors)
    with writing_zip(path) as container:
        for name, x in tensors.items():
            container.write(f"{name}.npy", *_encoded(x))


def load_npz(cls: type[T], path: FilePath) -> dict[str, T]:
    """The arrays in a .npz file, compressed or not, by name and in the file's order."""
    with reading(path, Kind.NPZ) as (stream, _):
        container = ZipReader(stream)
        return {
            name.removesuffix(".npy"): from_array(cls, _decoded(container.open(name)))
            for name in container.names
        }


def _encoded(x: Tensor) -> tuple[bytes, memoryview]:
    array, header = as_contiguous(array_of(x)), io.BytesIO()
    if array.dtype.name == "bfloat16":
        raise FormatError("NumPy's files have no bfloat16; cast to float32 first")
    np.lib.format.write_array_header_1_0(header, np.lib.format.header_data_from_array_1_0(array))
    return header.getvalue(), bytes_of(array).data


def _header(stream: Any) -> tuple[Any, bool, np.dtype]:
    try:
        size = int.from_bytes(stream.take(_LENGTH_BYTES[np.lib.format.read_magic(stream)]), "little")
        stream.require(size)
        check_limit("an array's header", size, _LONGEST_HEADER)
        text = as_literal(stream.take(size))
        return np.lib.format.read_array_header_1_0(io.BytesIO(size.to_bytes(2, "little") + text))
    except _HEADER_FAILURES:
        raise damaged("an array's header is garbled") if stream.remaining else EOFError from None


def _decoded(stream: Stream) -> Array:
    shape, is_column_major, stored = _header(stream)
    if stored.hasobject:
        raise FormatError("it holds pickled Python objects, which are never loaded")
    shape = as_counts(shape)
    array = stream.array(shape[::-1] if is_column_major else shape, dtypes.named(stored.name))
    if not stored.isnative:
        array.byteswap(inplace=True)
    return as_contiguous(array.T) if is_column_major else array
