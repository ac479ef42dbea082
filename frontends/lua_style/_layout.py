"""A tensor's header: constructing, re-pointing and resizing it, and what it says."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, overload

from ...core import ops
from ...core import storage as core
from ...core.dtypes import DType
from ...core.errors import ArgumentError, ArgumentTypeError
from ...core.tensor import (
    become,
    count_of,
    dtype_of,
    expose,
    is_contiguous,
    offset_of,
    set_storage,
    shape_of,
    shares_storage,
    storage_of,
    strides_of,
)
from ...core.tensor import resize as resize_to
from ...core.weak import watch
from . import _types
from ._base import (
    Tensor,
    axis,
    blank,
    converted,
    is_number,
    paired,
    shape_for,
    sizes_of,
    tensor_class,
    unexpected,
    whole,
)
from ._forms import family, like, member, overloaded, plain
from ._kinds import AnyTensor, Size
from ._storage import Storage, element_type, from_table, long_storage, read_longs, wrapped
from ._types import ALL

__all__ = ["numel", "totable"]

_Layout = tuple[core.Shape, core.Shape | None]

_given_empty: dict[int, Any] = {}
"""The empty storages that tensors were made over. Any other tensor with an empty one has none, to Torch7."""


def _layout(sizes: Sequence[int], strides: Sequence[int] | None = None) -> _Layout:
    """Shape and strides. A negative stride stands for the one that leaves no gap."""
    shape = shape_for(sizes)
    if strides is None or 0 in shape:
        return shape, None
    steps, gapless = [], 1
    for size, stride in reversed(list(zip(shape, strides))):
        steps.append(gapless if stride < 0 else stride)
        gapless = size * steps[-1]
    return shape, tuple(reversed(steps))


def _read_layout(arguments: Sequence[Any], interleaved: bool) -> _Layout:
    """From one or two LongStorages, or from numbers: sizes, each followed by its stride if `interleaved`."""
    match arguments:
        case (Storage() as sizes,) | (Storage() as sizes, None):
            return _layout(read_longs(sizes))
        case (Storage() as sizes, Storage() as strides):
            if len(sizes) != len(strides):
                raise ArgumentError("the sizes and the strides differ in length")
            return _layout(read_longs(sizes), read_longs(strides))
    numbers = [whole(each) for each in arguments]
    return _layout(numbers[::2], [*numbers[1::2], -1]) if interleaved else _layout(numbers)


def _has_storage(x: Tensor) -> bool:
    return bool(x._array.size or len(storage_of(x).buffer) or id(storage_of(x)) in _given_empty)


def _alias(x: Tensor) -> Tensor:
    return ops.alias(x, x._dialect) if x._array.size or _has_storage(x) else blank(dtype_of(x))


def _viewing(storage: Storage, arguments: Sequence[Any]) -> Tensor:
    offset, layout = 1, _layout([len(storage)])
    if arguments:
        offset, layout = whole(arguments[0]), _read_layout(arguments[1:], interleaved=True)
    if offset < 1:
        raise ArgumentError("invalid storage offset {offset}; indices start at 1", offset=offset)
    if not len(storage):
        _given_empty[id(storage._core)] = watch(storage._core, _given_empty)
    return set_storage(blank(element_type(storage)), storage._core, offset - 1, *layout)


def construct(dtype: DType, arguments: Sequence[Any]) -> Tensor:
    """A tensor from the constructor's arguments."""
    if arguments and isinstance(arguments[0], int):
        return ops.zeros(Tensor._dialect, shape_for([*map(whole, arguments)]), dtype)
    match arguments:
        case ():
            return blank(dtype)
        case (list() | tuple() | range() as table,):
            return from_table(table, dtype)
        case (Tensor() as source,) if dtype_of(source) == dtype:
            return _alias(source)
        case (Storage() as storage, *rest) if element_type(storage) == dtype:
            return _viewing(storage, rest)
    if not is_number(arguments[0]) and not isinstance(arguments[0], Storage):
        raise unexpected(arguments[0], f"sizes, a list, or a {_types.NAMES[dtype]} tensor or storage")
    shape, strides = _read_layout(arguments, interleaved=False)
    return (
        ops.zeros(tensor_class(), shape, dtype)
        if strides is None
        else resize_to(blank(dtype), shape, strides)
    )


def repoint(x: Tensor | None, view: Tensor) -> Tensor:
    """`view`, or the tensor `x` made into it."""
    if x is None:
        return view
    become(x, view)
    return x


def set_to(x: Tensor, arguments: Sequence[Any]) -> Tensor:
    if arguments and isinstance(arguments[0], list | tuple | range):
        raise ArgumentTypeError("expected a tensor, a storage or sizes, got a list")
    return repoint(x, construct(dtype_of(x), arguments))


@overload
def resize(x: Tensor, *sizes: Size) -> Tensor: ...
@overload
def resize(x: Tensor, shape: Storage, strides: Storage) -> Tensor: ...
@overload
def resize(x: Tensor) -> Tensor: ...  # pyright: ignore[reportOverlappingOverload] (a `*` takes at least one)
@overloaded(ALL)
def resize(x: Tensor, shape: Storage | None = None, strides: Storage | None = None, *sizes: int) -> Tensor:
    """Take new sizes, contiguously from the same offset. The storage grows if need be, and never shrinks."""
    if shape is None:
        return resize_to(x, shape_for(sizes))
    return resize_to(x, *_read_layout((shape, strides), interleaved=False))


@plain(ALL)
def resizeAs(x: Tensor, template: Tensor) -> Tensor:
    """Take the sizes of another tensor of the same type."""
    return resize_to(x, shape_of(template))


@overload
def size(x: Tensor) -> Storage: ...
@overload
def size(x: Tensor, dim: int) -> int: ...
@overloaded(ALL)
def size(x: Tensor, dim: int | None = None) -> Any:
    """The size of one dimension, or all the sizes as a LongStorage."""
    if dim is None:
        return long_storage(sizes_of(x))
    shape = x._array.shape
    return shape[dim - 1 if 0 < dim <= len(shape) and shape[0] else axis(x, dim)]


@like(size, ALL)
def stride(x: Tensor, dim: int | None = None) -> Any:
    """The step through the storage along one dimension, or all the steps as a LongStorage."""
    return long_storage(strides_of(x)[: len(sizes_of(x))]) if dim is None else strides_of(x)[axis(x, dim)]


@plain(ALL)
def storage(x: Tensor) -> Any:
    """The storage that the tensor views, or None if it has never had one."""
    if not _has_storage(x):
        return None
    own = storage_of(x)
    if own.buffer.dtype != dtype_of(x):  # another dialect's bool or complex memory
        own = core.Storage(expose(own).view(dtype_of(x)), borrowed=True)
    return wrapped(own)


@plain(ALL)
def storageOffset(x: Tensor) -> int:
    """Where the first element is in the storage, counting from 1."""
    return offset_of(x) + 1


@plain(ALL)
def numel(x: Tensor) -> int:
    """The number of elements."""
    return count_of(x)


@plain(ALL)
def isSize(x: Tensor, sizes: Storage) -> bool:
    """Whether the sizes are those in a LongStorage."""
    return list(sizes_of(x)) == read_longs(sizes)


@plain(ALL)
def isSameSizeAs(x: Tensor, y: Tensor) -> bool:
    """Whether two tensors of one type have the same sizes."""
    return x._array.shape == y._array.shape


@plain(ALL)
def isSetTo(x: Tensor, y: Tensor) -> bool:
    """Whether two tensors view one storage with the same offset, sizes and strides."""
    layouts = [(offset_of(each), shape_of(each), strides_of(each)) for each in (x, y)]
    return _has_storage(x) and shares_storage(x, y) and layouts[0] == layouts[1]


@plain(ALL)
def clone(x: Tensor) -> Tensor:
    """A contiguous copy."""
    return ops.clone(x)


@plain(ALL)
def contiguous(x: Tensor) -> Tensor:
    """A tensor on the same memory if this one is contiguous, else a contiguous copy."""
    return _alias(x) if is_contiguous(x) else ops.clone(x)


def assign(x: Tensor, source: Tensor) -> Tensor:
    source = paired(x, source)
    return ops.copy(x, source if x._array.dtype in _types.NUMERIC else converted(source, dtype_of(x)))


@plain(ALL)
def copy(x: Tensor, source: AnyTensor) -> Tensor:
    """Take the elements of a tensor of any type and shape that has as many."""
    return assign(x, source)


@overload
def type(x: Tensor) -> str: ...
@overload
def type(x: Tensor, name: str) -> Tensor: ...
@overloaded(ALL)
def type(x: Tensor, name: str | None = None) -> Any:
    """The type's name. Given a name, the tensor in that type: itself if it already is, else a copy."""
    return _types.tensor_name(dtype_of(x)) if name is None else converted(x, _types.named(name))


@plain(ALL)
def typeAs(x: Tensor, template: AnyTensor) -> Tensor:
    """The tensor in another's type: itself if it already is, else a copy."""
    return converted(x, dtype_of(template))


@plain(ALL)
def real(x: Tensor) -> Tensor:
    """The tensor in the default type: itself if it already is, else a copy."""
    return converted(x, _types.Default.dtype)


@family
def _converted(dtype: DType, x: Tensor) -> Tensor:
    return converted(x, dtype)


def _conversion(name: str) -> Callable[[Tensor], Tensor]:
    doc = f"The tensor as a {name}Tensor: itself if it already is one, else a copy."
    return member(_converted, name.lower(), _types.named(f"torch.{name}Tensor"), doc, ALL)


@overload
def totable(x: Tensor) -> list[Any]: ...
@overload
def totable(storage: Storage) -> list[Any]: ...
@overloaded(ALL)
def totable(x: Tensor | None = None, storage: Storage | None = None) -> list[Any]:
    """The elements of a tensor or a storage, as nested lists."""
    return list(storage or ()) if x is None else ops.to_list(x)


class Methods:
    __slots__ = ()

    size = size
    stride = stride
    storage = storage
    storageOffset = storageOffset
    numel = numel
    isSize = isSize
    isSameSizeAs = isSameSizeAs
    isSetTo = isSetTo
    resize = resize
    resizeAs = resizeAs
    clone = clone
    contiguous = contiguous
    copy = copy
    totable = totable
    type = type
    typeAs = typeAs
    real = real
    byte = _conversion("Byte")
    char = _conversion("Char")
    short = _conversion("Short")
    int = _conversion("Int")
    long = _conversion("Long")
    float = _conversion("Float")
    double = _conversion("Double")
    half = _conversion("Half")
