"""NumPy's .npy files of one array, and .npz files of several."""

import io
import itertools
import math
import tokenize
from collections.abc import Callable, Iterator, Mapping
from functools import partial
from typing import Any

import numpy as np

from .. import dtypes
from ..storage import check_shape
from ..tensor import T, Tensor
from .files import PathOrFile, check_named_tensors, read_with, reading, replacing
from .identify import Kind
from .stored import Maker, Run, Stored, Unreadable, element_type, header_of, raw_pieces, readable
from .streams import FormatError, Stream, as_counts, as_literal, check_limit, damaged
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


def save(x: Tensor | Stored, path: PathOrFile) -> None:
    """Save one tensor as a .npy file."""
    parts = _encoded(x)
    with replacing(path) as file:
        for part in parts:
            file.write(part)


def load(cls: type[T], path: PathOrFile) -> T:
    """The array in a .npy file, in either order and either byte order."""
    with reading(path, Kind.NPY) as (stream, _):
        start = stream.bookmark()
        stored = _header(stream)[2]
        if stored.hasobject:
            raise FormatError("it holds pickled Python objects, which are never loaded")
        dtypes.named(stored.name)
        return read(Maker(cls, stream.remaining), start())


def read(maker: Maker, stream: Stream) -> Any:
    """`load`, for an open file and an array of any dtype."""
    return _decoded(maker, stream.bookmark())


def save_npz(tensors: Mapping[str, Tensor | Stored], path: PathOrFile) -> None:
    """Save tensors by name as an uncompressed .npz file."""
    check_named_tensors(tensors)
    with writing_zip(path) as container:
        for name, x in tensors.items():
            container.stream(f"{name}.npy", header_of(x).nbytes, _encoded(x))


def load_npz(cls: type[T], path: PathOrFile) -> dict[str, T]:
    """The arrays in a .npz file, compressed or not, by name and in the file's order."""
    return readable(read_with(read_npz, cls, path, Kind.NPZ))


def read_npz(maker: Maker, stream: Stream) -> dict[str, Any]:
    """`load_npz`, for an open file."""
    records = ZipReader(stream)
    return {name.removesuffix(".npy"): _decoded(maker, partial(records.open, name)) for name in records.names}


def _encoded(x: Tensor | Stored) -> Iterator[bytes | memoryview]:
    array, header = header_of(x), io.BytesIO()
    if array.dtype.name == "bfloat16":
        raise FormatError("NumPy's files have no bfloat16; cast to float32 first")
    fields = {"descr": array.dtype.str, "fortran_order": False, "shape": array.shape}
    np.lib.format.write_array_header_1_0(header, fields)
    return itertools.chain([header.getvalue()], raw_pieces(x))


def _header(stream: Any) -> tuple[Any, bool, np.dtype]:
    try:
        size = int.from_bytes(stream.take(_LENGTH_BYTES[np.lib.format.read_magic(stream)]), "little")
        stream.require(size)
        check_limit("an array's header", size, _LONGEST_HEADER)
        text = as_literal(stream.take(size))
        return np.lib.format.read_array_header_1_0(io.BytesIO(size.to_bytes(2, "little") + text))
    except _HEADER_FAILURES:
        raise damaged("an array's header is garbled") if stream.remaining else EOFError from None


def _decoded(maker: Maker, start: Callable[[], Stream]) -> Any:
    stream = start()
    size = stream.remaining
    shape, is_column_major, stored = _header(stream)
    header_size = size - stream.remaining
    if (dtype := element_type(stored.name)) is None:
        return Unreadable(f"an array of {'pickled Python objects' if stored.hasobject else stored.name}")
    check_shape(shape := as_counts(shape))
    stream.require(math.prod(shape) * dtype.itemsize)

    def elements() -> Stream:
        stream = start()
        stream.take(header_size)
        return stream

    return maker.array(Run(elements, dtype, math.prod(shape), not stored.isnative), shape, is_column_major)
