"""Tensors that are still in their file, so that it can be listed from its headers and read in pieces."""

import math
import warnings
from collections.abc import Callable, Iterator, Mapping
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass, field
from typing import Any, TypeAlias

import numpy as np

from .. import dtypes
from ..dtypes import DType
from ..errors import DTypeError, escaped
from ..kernels.pointwise import as_contiguous
from ..storage import Array, Shape, check_shape
from ..tensor import T, Tensor, array_of, from_array, result_like
from .streams import FormatError, Stream, bytes_of

_PIECE_BYTES = 1 << 22
_ALLOWANCE, _ALLOWANCE_PER_FILE_BYTE = 64 << 20, 32
_FLOAT8 = ("e4m3fn", "e4m3fnuz", "e5m2", "e5m2fnuz", "e8m0fnu")

WIDER = {f"float8_{name}": dtypes.float32 for name in _FLOAT8}
"""For a dtype that tensors lack, the one that holds its values exactly."""

Pieces: TypeAlias = Callable[[], Iterator[Array]]


class LeftOutWarning(UserWarning):
    """A file holds a tensor or an array that what was loaded from it does not."""


@dataclass(frozen=True, eq=False)
class Unreadable:
    """Stands where a file has an array that no tensor can hold."""

    description: str


@dataclass(eq=False)
class Stored:
    """A tensor whose elements have not been read. Its file must stay open."""

    dtype: DType
    shape: Shape
    read: Callable[[], Tensor]
    pieces: Pieces | None = None  # its elements in order, a few megabytes at a time
    origin: str | None = None  # what the file has, if that is not a dense tensor of this dtype
    memory: object = None  # the same for views of one storage

    @property
    def nbytes(self) -> int:
        """The size of its elements."""
        return math.prod(self.shape) * self.dtype.itemsize


def header_of(x: Tensor | Stored) -> Array | Stored:
    """Something with the tensor's `dtype`, `shape` and `nbytes`."""
    return x if isinstance(x, Stored) else array_of(x)


def loaded(x: Tensor | Stored) -> Tensor:
    """The tensor, read if need be."""
    return x.read() if isinstance(x, Stored) else x


def pieces_of(x: Tensor | Stored) -> Iterator[Array]:
    """The elements in row-major order, as contiguous arrays."""
    if isinstance(x, Stored) and x.pieces:
        yield from x.pieces()
    else:
        yield as_contiguous(array_of(loaded(x)))


def raw_pieces(x: Tensor | Stored) -> Iterator[memoryview]:
    """`pieces_of`, as bytes."""
    return (bytes_of(piece).data for piece in pieces_of(x))


def warn_left_out(what: str) -> None:
    """Say that a loader drops something."""
    warnings.warn(escaped(f"Left out: {what}"), LeftOutWarning, stacklevel=2)


def readable(named: Mapping[str, Any]) -> dict[str, Any]:
    """Those of some arrays that became tensors. Each other one gets a warning, or if all do, an error."""
    if named and all(isinstance(x, Unreadable) for x in named.values()):
        name, x = next(iter(named.items()))
        raise FormatError("{name} is {what}, which is not supported", name=name[:200], what=x.description)
    for name, x in named.items():
        if isinstance(x, Unreadable):
            warn_left_out(f"{name}, which is {x.description}")
    return {name: x for name, x in named.items() if not isinstance(x, Unreadable)}


def as_signed(x: T) -> T | Unreadable:
    """For a dialect or a format whose only unsigned type is uint8: the same values in a signed type."""
    array = array_of(x)
    if array.dtype == dtypes.uint64 and int(array.max(initial=0)) >> 63:
        return Unreadable("an array of uint64 with values past int64's")
    if array.dtype not in dtypes.WIDE_UNSIGNED:
        return x
    return result_like(x, array.astype(dtypes.int32 if array.dtype == dtypes.uint16 else dtypes.int64, "C"))


def all_signed(named: Mapping[str, T]) -> dict[str, T]:
    """`as_signed` of each tensor. One that no signed type holds is left out, as by `readable`."""
    return readable({name: as_signed(x) for name, x in named.items()})


def element_type(name: str) -> DType | None:
    """The NumPy dtype of this name, if tensors have it or can hold its values."""
    if name not in WIDER:
        try:
            return dtypes.named(name)
        except DTypeError:
            return None
    import ml_dtypes

    return np.dtype(getattr(ml_dtypes, name)) if hasattr(ml_dtypes, name) else None


def widened(array: Array) -> Array:
    """An array in the dtype that a tensor gives it."""
    return array.astype(WIDER[array.dtype.name]) if array.dtype.name in WIDER else array


@dataclass(frozen=True)
class Run:
    """Elements that lie one after another in a file. `open` gives a stream that starts with them."""

    open: Callable[[], Stream]
    dtype: DType
    count: int
    is_swapped: bool = False

    def whole(self) -> Array:
        """All of them."""
        return self._next(self.open(), self.count)

    def pieces(self) -> Iterator[Array]:
        """A few megabytes of them at a time. Nothing else may read the file meanwhile."""
        stream, step = self.open(), _PIECE_BYTES // self.dtype.itemsize
        return (self._next(stream, min(step, self.count - start)) for start in range(0, self.count, step))

    def _next(self, stream: Stream, count: int) -> Array:
        array = stream.array((count,), self.dtype)
        return array.byteswap(inplace=True) if self.is_swapped else array


@dataclass
class Maker:
    """Makes one file's tensors: at once, or if `is_lazy`, as `Stored` ones."""

    cls: type[Tensor]
    file_size: int
    is_lazy: bool = False
    explaining: Callable[[], AbstractContextManager[None]] = nullcontext  # names the file in a later error
    metadata: dict[str, Any] = field(default_factory=dict)
    _spent: int = 0

    def can_spend(self, size: int) -> bool:
        """Take bytes from the allowance for what a file describes but does not hold, if enough is left."""
        fits = self._spent + size <= _ALLOWANCE + _ALLOWANCE_PER_FILE_BYTE * self.file_size
        self._spent += size * fits
        return fits

    def spend(self, size: int) -> None:
        """`can_spend`, or an error."""
        if not self.can_spend(size):
            raise FormatError("its values expand too far: the limit is 64 MiB plus 32 times its size")

    def tensor(self, x: Stored) -> Any:
        """The tensor, or a promise of it."""
        check_shape(x.shape)
        if not self.is_lazy:
            return x.read()
        read, pieces = x.read, x.pieces

        def explained_read() -> Tensor:
            with self.explaining():
                return read()

        def explained_pieces() -> Iterator[Array]:
            with self.explaining():
                yield from pieces() if pieces else ()

        x.read, x.pieces = explained_read, pieces and explained_pieces
        return x

    def array(self, run: Run, shape: Shape, is_column_major: bool = False) -> Any:
        """`tensor`, for elements that no other tensor shares."""

        def read() -> Tensor:
            array = widened(run.whole()).reshape(shape[::-1] if is_column_major else shape)
            return from_array(self.cls, as_contiguous(array.T) if is_column_major else array)

        name = run.dtype.name
        pieces = None if is_column_major else lambda: map(widened, run.pieces())
        origin = name if name in WIDER else None
        return self.tensor(Stored(WIDER.get(name, run.dtype), shape, read, pieces, origin))
