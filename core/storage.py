"""Memory: allocating arrays, and the growable storage that a tensor and its views share."""

import math
import operator
import weakref
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, TypeAlias

import numpy as np

from .buffers import LARGE_BYTES, lend
from .dtypes import DType, named
from .errors import BoundsError, ShapeError, StorageError
from .runtime.cpu_count import usable_memory

if TYPE_CHECKING:
    from .fusion.formula import Input
    from .tensor import Tensor

Array: TypeAlias = np.ndarray[Any, np.dtype[Any]]
Shape: TypeAlias = tuple[int, ...]

MAX_RANK = 64

# The system may promise more memory than it has, and kill the process when it is touched.
_MEMORY = usable_memory()


def check_shape(shape: Sequence[int]) -> None:
    """Refuse negative sizes, and more dimensions or elements than an array can have."""
    if len(shape) > MAX_RANK:
        raise ShapeError(f"a tensor has at most {MAX_RANK} dimensions, not {{rank}}", rank=len(shape))
    if shape and min(shape) < 0:
        raise ShapeError("a size cannot be negative, but the shape is {shape}", shape=tuple(shape))
    if math.prod(filter(None, shape)) >= 2**59:
        raise StorageError("shape {shape} has too many elements", shape=tuple(shape))


def check_fits(shape: Sequence[int], dtype: DType) -> None:
    """Refuse an array larger than the usable memory. Call it before NumPy allocates a result."""
    if math.prod(shape) * dtype.itemsize > _MEMORY:
        check_shape(shape)
        raise _out_of_memory(shape, dtype)


def _out_of_memory(shape: Sequence[int], dtype: DType) -> StorageError:
    size = math.prod(shape) * dtype.itemsize / 2**30
    return StorageError("not enough memory for shape {shape} ({size:.1f} GiB)", shape=tuple(shape), size=size)


def allocate(shape: Sequence[int], dtype: DType, zeroed: bool = False) -> Array:
    """A new C-contiguous array, uninitialised unless `zeroed`."""
    try:
        size = math.prod(shape) * dtype.itemsize
        if size <= _MEMORY:
            if zeroed:
                return np.zeros(shape, dtype)
            return np.empty(shape, dtype) if size < LARGE_BYTES else lend(shape, dtype, int(size))
    except (ValueError, MemoryError):
        pass
    check_shape(shape)
    raise _out_of_memory(shape, dtype)


def contiguous_strides(shape: Sequence[int], step: int = 1) -> Shape:
    """Row-major strides: in elements, or in bytes if the first `step` is an element's size."""
    strides = ()
    for size in reversed(shape):
        strides = (step, *strides)
        step *= size or 1
    return strides


def element_strides(array: Array) -> Shape:
    """An array's strides, in elements."""
    return tuple([stride // array.itemsize for stride in array.strides])


def span(shape: Sequence[int], strides: Sequence[int]) -> int:
    """How many elements lie from a layout's first to its last."""
    return 0 if 0 in shape else 1 + sum(map(operator.mul, shape, strides)) - sum(strides[: len(shape)])


def byte_offset(array: Array, buffer: Array) -> int:
    """Where a view starts in the buffer that it was made from."""
    if array.nbytes == buffer.nbytes and array.flags.c_contiguous:  # addresses are slow to get
        return 0
    return array.ctypes.data - buffer.ctypes.data


def window(buffer: Array, dtype: DType, offset: int, shape: Sequence[int], strides: Sequence[int]) -> Array:
    """A checked view of a flat buffer. `offset` and `strides` count elements of `dtype`."""
    check_shape(shape)
    if len(strides) != len(shape):
        raise ShapeError("shape {shape} and strides {strides} differ in length", shape=shape, strides=strides)
    if offset < 0 or (strides and not 0 <= min(strides) <= max(strides) < 2**59):
        raise BoundsError(
            "offset {position} or strides {strides} out of range", position=offset, strides=strides
        )
    size, needed = dtype.itemsize, span(shape, strides)
    available = buffer.nbytes // size
    if needed and offset + needed > available:
        raise BoundsError(
            "the tensor needs {needed} elements of storage, but the storage has {available}",
            needed=offset + needed,
            available=available,
        )
    return np.ndarray(shape, dtype, buffer, min(offset, available) * size, [step * size for step in strides])


Readers: TypeAlias = "dict[weakref.ref[Input], None]"
"""What `fuse` has put off reading some memory, and must be given a copy before that memory changes.

It is an ordered set. Threads share it, so each change is one atomic operation.
"""

exposed_readers: Readers = {}
"""The readers of every exposed storage: one whose memory NumPy or another storage can reach too."""


def release(readers: Readers, memory: Array | None = None) -> None:
    """Give copies to some readers, or to those of them that read `memory`."""
    for reference in readers.copy():
        reader = reference()
        if reader is not None:
            if memory is not None and not np.may_share_memory(reader.array, memory):
                continue
            reader.keep_copy()
        readers.pop(reference, None)


class Storage:
    """A flat buffer, and the count of writes that lets autograd notice an overwritten tensor.

    Replacing `buffer` with another object tells every tensor on this storage to refresh itself.
    """

    __slots__ = ("__weakref__", "borrowed", "buffer", "readers", "version")

    def __init__(self, buffer: Array, borrowed: bool = False) -> None:
        self.buffer = buffer
        self.borrowed = borrowed
        self.version = 0
        self.readers: Readers | None = exposed_readers if borrowed else None

    def note_write(self) -> None:
        """Call this before changing any element."""
        self.version += 1
        if self.readers:
            release(self.readers, self.buffer)

    def refresh(self, x: "Tensor") -> None:
        """Rebuild a tensor's view, which was cut from an earlier buffer, and its history."""
        stale = x._array
        offset = byte_offset(stale, x._buffer) // stale.itemsize
        x._array = window(self.buffer, stale.dtype, offset, stale.shape, element_strides(stale))
        x._buffer = self.buffer
        if x._family is not None:
            x._family.update_history(x)

    def resize(self, size: int) -> None:
        """Hold `size` elements, keeping the leading ones. New elements are zero."""
        old = self.buffer
        if 0 <= size <= len(old):
            self.buffer = old[:size]
        elif self.borrowed:
            raise StorageError("this storage borrows its memory, so it cannot grow")
        else:
            grown = allocate((size,), old.dtype, zeroed=True)
            grown[: len(old)] = old
            self.buffer = grown
        self.version += 1

    def __reduce__(self) -> tuple[Any, ...]:
        return rebuild_storage, (self.buffer.view(np.uint8), self.buffer.dtype.name)


def rebuild_storage(raw: Array, dtype: str) -> Storage:
    """A storage from its bytes. Stored pickles name this function, so it must not move."""
    return Storage(np.require(raw.view(named(dtype)), requirements=["A", "W"]))
