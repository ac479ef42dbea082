"""Torch7's storages: flat, 1-based arrays that tensors view."""

from __future__ import annotations

import numbers
import os
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, ParamSpec, Self, TypeVar

import numpy as np

from ...core import dtypes, mapped_files, ops
from ...core import storage as core
from ...core.dtypes import DType
from ...core.errors import ArgumentError, ArgumentTypeError, BoundsError, DTypeError, StorageError
from ...core.tensor import array_of, dtype_of, expose, on_storage, storage_of
from ...core.torch7.ops import as_element
from ._base import (
    Tensor,
    check_rank,
    converted,
    described,
    is_number,
    or_blank,
    place,
    tensor_class,
    unexpected,
    whole,
)
from ._dialect import guarded
from ._printing import format_storage
from ._types import Default, storage_name

if TYPE_CHECKING:
    from ._files import File

_P = ParamSpec("_P")
_R = TypeVar("_R")


def _guarded(method: Callable[_P, _R]) -> Callable[_P, _R]:
    return guarded(method, "Storage" if "__" in method.__name__ else "")


class Storage:
    """A flat array of one element type, indexed from 1. `torch.Storage` makes the default type.

    Storage([size])
    Storage(list)
    Storage(storage [, offset [, size]]) shares part of another storage
    Storage(filename [, shared [, size [, sharedMem]]]) maps a file, and writes to it only if `shared`
    """

    __slots__ = ("__weakref__", "_core")
    __array_ufunc__ = None

    _core: core.Storage

    @_guarded
    def __new__(cls, *arguments: Any) -> Storage:
        return construct(Default.dtype, arguments)

    def __reduce__(self) -> tuple[Any, ...]:
        return wrapped, (self._core,)

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> core.Array:
        return np.array(expose(self._core).view(), dtype, copy=copy)

    def __len__(self) -> int:
        return len(self._core.buffer)

    def __iter__(self) -> Iterator[Any]:
        return iter(self.totable())

    def __reversed__(self) -> Iterator[Any]:
        return reversed(self.totable())

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Storage | list | tuple):
            return self.totable() == list(other)
        return NotImplemented

    __hash__ = object.__hash__  # a storage can be a table's key

    @_guarded
    def __getitem__(self, index: float) -> Any:
        return self._core.buffer.item(place(whole(index), len(self), 0))

    @_guarded
    def __setitem__(self, index: float, value: float) -> None:
        fill(ops.select(as_vector(self), 0, place(whole(index), len(self), 0)), value)

    def __str__(self) -> str:
        return format_storage(self._core.buffer)

    def __repr__(self) -> str:
        return str(self).rstrip()

    @_guarded
    def new(self, *arguments: Any) -> Storage:
        """A new storage of this one's type, from any of the constructor's arguments."""
        return construct(element_type(self), arguments)

    def size(self) -> int:
        """The number of elements."""
        return len(self)

    def elementSize(self) -> int:
        """The bytes in one element."""
        return element_type(self).itemsize

    def totable(self) -> list[Any]:
        """The elements, as a list."""
        return self._core.buffer.tolist()

    @_guarded
    def resize(self, size: float) -> Self:
        """Hold `size` elements, keeping the leading ones. Every tensor on this storage follows."""
        if self._core.borrowed and whole(size) != len(self):
            raise StorageError("a storage that views other memory or maps a file is not resizable")
        self._core.resize(whole(size))
        return self

    @_guarded
    def fill(self, value: float) -> Self:
        """Set every element to `value`."""
        fill(as_vector(self), value)
        return self

    @_guarded
    def copy(self, source: Storage) -> Self:
        """Take the elements of an equally long storage of any type."""
        if not isinstance(source, Storage):
            raise unexpected(source, "a storage")
        if len(source) != len(self):
            raise ArgumentError("size mismatch: {size} and {other}", size=len(self), other=len(source))
        ops.copy(as_vector(self), converted(as_vector(source), element_type(self)))
        return self

    @_guarded
    def string(self, text: str | bytes | None = None) -> Any:
        """A Byte or Char storage's contents as a string, one character a byte; or become `text`."""
        if element_type(self).itemsize != 1:
            raise DTypeError("{name} holds no string", name=storage_name(element_type(self)))
        if text is None:
            return self._core.buffer.tobytes().decode("latin-1")
        raw = ops.from_data(tensor_class(), np.frombuffer(as_bytes(text), element_type(self)))
        ops.copy(as_vector(self.resize(len(text))), raw)
        return self

    def write(self, file: File) -> None:
        """Write the size and the elements to a `File`."""
        from ._files import write

        write(self, file)

    def read(self, file: File) -> None:
        """Take the size and the elements that `write` wrote."""
        from ._files import read

        read(self, file)

    def retain(self) -> None:
        """Do nothing: Python counts the references."""

    def free(self) -> None:
        """Do nothing: the memory goes when the last reference does."""


def as_bytes(text: object) -> bytes:
    if isinstance(text, bytes):
        return text
    if not isinstance(text, str):
        raise unexpected(text, "a string")
    try:
        return text.encode("latin-1")
    except UnicodeEncodeError:
        raise ArgumentError(
            "a Lua string holds bytes; pass text.encode() for characters past U+00FF"
        ) from None


def wrapped(storage: core.Storage) -> Storage:
    """The dialect's handle on a storage. Stored pickles name this function, so it must not move."""
    handle = object.__new__(Storage)
    handle._core = storage
    return handle


def element_type(storage: Storage) -> DType:
    return storage._core.buffer.dtype


def as_vector(storage: Storage) -> Tensor:
    """The tensor that views all of a storage."""
    return on_storage(tensor_class(), storage._core, storage._core.buffer.view())


def long_storage(values: core.Shape) -> Storage:
    return wrapped(core.Storage(np.array(values, dtypes.int64)))


def read_longs(storage: Storage) -> list[int]:
    """The sizes, strides or indices that a LongStorage holds."""
    if element_type(storage) != dtypes.int64:
        raise ArgumentTypeError(
            "expected a LongStorage, got {name}", name=storage_name(element_type(storage))
        )
    return storage.totable()


def fill(x: Tensor, value: Any) -> Tensor:
    """Set every element to an argument that should be a number."""
    if not is_number(value):
        raise unexpected(value, "a number")
    return ops.fill(x, as_element(value, dtype_of(x)))


def _as_doubles(table: Any) -> Any:
    return (
        as_element(table, dtypes.float64)
        if isinstance(table, numbers.Real)
        else list(map(_as_doubles, table))
    )


def from_table(table: Any, dtype: DType) -> Tensor:
    """A tensor of the numbers in nested lists."""
    try:
        parsed = ops.from_data(tensor_class(), table, floats=dtypes.float64)
    except ArgumentTypeError:
        raise ArgumentTypeError("invalid element (not a number)") from None
    except ArgumentError:  # an integer past int64, which to Lua is a number like any other
        parsed = ops.from_data(tensor_class(), _as_doubles(table), dtypes.float64)
    array = array_of(parsed)
    if array.dtype.kind not in "iuf" or (not array.size and array.ndim > 1):
        raise ArgumentTypeError("invalid element (not a number)")
    return converted(parsed, dtype)


def _part_of(source: Storage, offset: Any = 1, size: Any = None) -> core.Storage:
    start = place(whole(offset), len(source), 0)
    room = len(source) - start
    size = room if size is None else whole(size)
    if not 1 <= size <= room:
        raise BoundsError("size {size} is out of bounds: {room} elements are left", size=size, room=room)
    return core.Storage(expose(source._core)[start : start + size], borrowed=True)


def _mapped(
    dtype: DType, name: Any, shared: Any = False, size: Any = 0, in_memory: Any = False
) -> core.Storage:
    for flag in (shared, in_memory):
        if not isinstance(flag, bool | np.bool_ | None):
            raise unexpected(flag, "a boolean")
    path = mapped_files.shared_memory_path(os.fspath(name)) if shared and in_memory else name
    return mapped_files.map_file(path, dtype, whole(size or 0) or None, bool(shared))


def construct(dtype: DType, arguments: tuple[Any, ...]) -> Storage:
    """A storage from the constructor's arguments."""
    match arguments:
        case ():
            return construct(dtype, (0,))
        case (size,) if is_number(size):
            return wrapped(core.Storage(core.allocate((whole(size),), dtype, zeroed=True)))
        case (list() | tuple() | range() as table,):
            vector = or_blank(from_table(table, dtype))
            check_rank(vector, 0, 1)
            return wrapped(storage_of(vector))
        case (Storage() as source, *rest) if element_type(source) == dtype and len(rest) <= 2:
            return wrapped(_part_of(source, *rest))
        case (str() | os.PathLike() as name, *rest) if len(rest) <= 3:
            return wrapped(_mapped(dtype, name, *rest))
    raise ArgumentTypeError(
        "expected a size, a list, a file name or a {name}, got {given}",
        name=storage_name(dtype),
        given=" ".join(map(described, arguments)),
    )
