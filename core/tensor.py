"""The tensor: a mutable header over a shared storage. Each facade's tensor is a subclass.

Facades give `*`, `==`, `[]`, `len` and truth their own meanings, so the core uses none of them.
"""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, ClassVar, Self, TypeVar, cast

import numpy as np

from .dlpack import capsule_for
from .dtypes import DType
from .errors import ArgumentTypeError, AutogradError, DTypeError, StorageError, TensorError
from .planning import Layout, layouts, planned
from .storage import (
    Array,
    Shape,
    Storage,
    byte_offset,
    contiguous_strides,
    exposed_readers,
    release,
    span,
    window,
)

if TYPE_CHECKING:
    from .autograd.graph import Leaf, Node
    from .fusion.trace import Trace
    from .ops.aliasing import Family

_new = object.__new__

traces: dict[int, Trace] = {}
"""By thread, the fused call in progress. Empty almost always, so testing it is nearly free."""


def current_trace() -> Trace | None:
    """This thread's fused call, if it is in one."""
    return traces.get(threading.get_ident())


def _no_operator(x: Tensor, other: object) -> Any:
    """Declines, but does not leave it to NumPy, which would read the tensor as an array."""
    if isinstance(other, np.ndarray | np.generic):
        raise TypeError(f"unsupported operand types: {type(x).__name__!r} and {type(other).__name__!r}")
    return NotImplemented


class Tensor:
    """What all dialects' tensors are made of. It has no public methods and no operators."""

    __slots__ = ("__weakref__", "_array", "_buffer", "_family", "_layout", "_leaf", "_node", "_storage")

    _array: Array  # shape, strides, dtype and data; read it through `array_of`
    _layout: Layout | None  # of `_array`, or None until `layout_of` is asked; whatever sets one sets both
    _node: Node | None  # how it was computed; None unless it requires a gradient
    _storage: Storage | None  # None until needed: `_array` is then contiguous and this tensor's alone
    _buffer: Array  # with a storage: the buffer that `_array` was cut from
    _family: Family | None  # with a storage: the history that it shares with its views
    _leaf: Leaf  # set once it has, or may have, a `grad`

    _dialect: ClassVar[type[Any]]
    """The class of results computed from this tensor: the direct subclass of `Tensor`."""

    _reduces_to_numbers: ClassVar[bool] = False
    """Whether the dialect has no 0-d tensors, so that even a fused function has to read values."""

    _writes_when_expanded: ClassVar[bool] = False
    """Whether the dialect lets an op write to an expanded tensor, each place as often as it appears."""

    _first_index: ClassVar[int] = 0
    """What the dialect counts from."""

    __array_priority__ = 1000  # `ndarray * tensor` defers to the facade; a ufunc reads `__array__`

    if not TYPE_CHECKING:  # a facade replaces those that its dialect has
        __add__ = __sub__ = __mul__ = __truediv__ = __floordiv__ = __mod__ = __divmod__ = _no_operator
        __pow__ = __matmul__ = __and__ = __or__ = __xor__ = __lshift__ = __rshift__ = _no_operator
        __lt__ = __le__ = __gt__ = __ge__ = _no_operator

    def __init_subclass__(cls) -> None:
        if Tensor in cls.__bases__:
            cls._dialect = cls

    def __array__(self, dtype: Any = None, copy: bool | None = None) -> Array:
        view = array_of(self).view()
        array = np.array(view, dtype, copy=copy)
        if array is view or array.base is not None:
            expose(storage_of(self))
        return array

    def __array_function__(self, function: Any, types: Any, arguments: Any, options: Any) -> Any:
        """Give NumPy's functions arrays, or they would take the dialect's `size` and `sum` for theirs."""
        others = tuple(kind for kind in types if not issubclass(kind, Tensor))
        options = {name: _exported(value) for name, value in options.items()}
        return self.__array__().__array_function__(function, others, _exported(arguments), options)

    def __dlpack__(self, **options: Any) -> Any:
        expose(storage_of(self))
        return capsule_for(array_of(self), **options)

    def __dlpack_device__(self) -> tuple[int, int]:
        return self._array.__dlpack_device__()

    def __reduce__(self) -> tuple[Any, ...]:
        from .pickling import reduce_tensor

        return reduce_tensor(self)

    def __copy__(self) -> Self:
        duplicate = _new(type(self))
        become(duplicate, self)
        if hasattr(self, "_leaf"):
            duplicate._leaf = self._leaf
        for name, value in added_attributes(self).items():
            object.__setattr__(duplicate, name, value)
        return duplicate

    def _dtype_name(self) -> str:
        """What the dialect calls the element type."""
        return self._array.dtype.name

    def _repr_html_(self) -> str | None:
        from .notebook import table

        try:
            array = array_of(self)
        except TensorError:  # sparse or undefined: Jupyter shows the text instead
            return None
        caption = f"{type(self).__name__} {self._dtype_name()} {list(array.shape)}"
        return table(array, caption + ", requires a gradient" * (self._node is not None), self._first_index)


Tensor._dialect = Tensor
T = TypeVar("T", bound=Tensor)


def _exported(value: Any) -> Any:
    if type(value) in (list, tuple):
        return type(value)(map(_exported, value))
    return np.asarray(value) if isinstance(value, Tensor) else value


def added_attributes(x: Tensor) -> dict[str, Any]:
    """What a subclass keeps on a tensor, in slots or in a dict."""
    attributes, slots = cast(Any, object.__getstate__(x))
    return (attributes or {}) | {name: value for name, value in slots.items() if name not in Tensor.__slots__}


def from_array(cls: type[T], array: Array, layout: Layout | None = None) -> T:
    """A tensor that owns `array`, which must be new and C-contiguous."""
    x = _new(cls)
    x._array = array
    x._layout = layout
    x._storage = x._node = None
    return x


def result_like(x: T, array: Array, layout: Layout | None = None) -> T:
    """`from_array` in `x`'s dialect. A plan that knows the array's layout saves the next op finding it."""
    result = _new(x._dialect)
    result._array = array
    result._layout = layout
    result._storage = result._node = None
    return result


def on_storage(cls: type[T], storage: Storage, array: Array) -> T:
    """A tensor with no history whose `array` is a view of the storage's current buffer."""
    x = _new(cls)
    x._array, x._storage, x._buffer = array, storage, storage.buffer
    x._node = x._family = x._layout = None
    return x


def array_of(x: Tensor) -> Array:
    """The tensor's NumPy view, brought up to date with its storage. So is `x._node`, afterwards."""
    try:
        storage = x._storage
    except AttributeError:
        raise ArgumentTypeError("expected a tensor, but got {kind}", kind=type(x).__name__) from None
    if storage is not None and storage.buffer is not x._buffer:
        storage.refresh(x)
    return x._array


def layout_of(x: Tensor) -> Layout:
    """The tensor's layout, as a key to plans. Afterwards `x._array` and `x._node` are up to date."""
    try:
        storage = x._storage
    except AttributeError:
        raise ArgumentTypeError("expected a tensor, but got {kind}", kind=type(x).__name__) from None
    if storage is not None and storage.buffer is not x._buffer:
        storage.refresh(x)
    layout = x._layout
    if layout is None:
        array = x._array
        layout = x._layout = layouts[array.shape, array.strides, array.dtype]
    return layout


def storage_of(x: Tensor) -> Storage:
    """The tensor's storage."""
    if x._storage is not None and x._buffer is None:  # deferred by `fuse`
        array_of(x)
    if x._storage is None:
        storage = Storage(x._array.ravel())
        if x._storage is None:  # another thread may have run during the call above
            x._buffer, x._family, x._storage = storage.buffer, None, storage
    return x._storage


def expose(storage: Storage) -> Array:
    """A storage's buffer, for NumPy or another storage, whose writes this one will not hear of."""
    readers, storage.readers = storage.readers, exposed_readers
    if readers:
        release(readers, storage.buffer)
    if traces and (trace := current_trace()):
        trace.is_sealed = False
    return storage.buffer


def shares_storage(a: Tensor, b: Tensor) -> bool:
    """Whether two tensors are on one storage."""
    return a is b or (a._storage is not None and a._storage is b._storage)


def may_share_memory(a: Tensor, b: Tensor) -> bool:
    """Whether writing one tensor could change the other: they have one storage, or either borrows its own."""
    own, other = a._storage, b._storage
    if own is None or other is None:
        return a is b
    return own is other or own.borrowed or other.borrowed


def shape_of(x: Tensor) -> Shape:
    """The tensor's sizes. Like the other header fields, they can be read even if the storage has shrunk."""
    return x._array.shape


def dtype_of(x: Tensor) -> DType:
    """The tensor's element type."""
    return x._array.dtype


def rank_of(x: Tensor) -> int:
    """How many dimensions the tensor has."""
    return x._array.ndim


def count_of(x: Tensor) -> int:
    """How many elements the tensor has."""
    return x._array.size


@planned
def _steps(shape: Shape, strides: Shape | None, itemsize: int = 1) -> Shape:
    return contiguous_strides(shape) if strides is None else tuple([step // itemsize for step in strides])


def strides_of(x: Tensor) -> Shape:
    """The tensor's strides, in elements."""
    array = x._array
    return _steps[array.shape, None] if x._storage is None else _steps[(), array.strides, array.itemsize]


def offset_of(x: Tensor) -> int:
    """The position of the tensor's first element in its storage."""
    return (
        0
        if x._storage is None or x._buffer is None
        else byte_offset(x._array, x._buffer) // x._array.itemsize
    )


def is_contiguous(x: Tensor) -> bool:
    """Whether the elements lie in row-major order with no gaps."""
    return x._array.flags.c_contiguous


def become(x: Tensor, other: Tensor) -> None:
    """Make `x` another handle on `other`: the same memory, layout and history."""
    array, storage = array_of(other), storage_of(other)
    x._array, x._storage, x._buffer = array, storage, other._buffer
    x._node, x._family, x._layout = other._node, other._family, other._layout


def set_storage(
    x: T, storage: Storage, offset: int, shape: Sequence[int], strides: Sequence[int] | None = None
) -> T:
    """Point `x` at part of a storage of its dtype, which grows if it is too small. Returns `x`."""
    dtype = x._array.dtype
    if x._node is not None:
        raise AutogradError("cannot resize or re-point a tensor that requires a gradient")
    if storage.buffer.dtype != dtype:
        raise DTypeError(
            "a {dtype} tensor cannot view a {other} storage", dtype=dtype, other=storage.buffer.dtype
        )
    strides = contiguous_strides(shape) if strides is None else tuple(strides)
    needed = span(shape, strides)
    is_sound = len(strides) == len(shape) and min(offset, 0, *shape, *strides) == 0
    if is_sound and needed and offset + needed > len(storage.buffer):
        storage.resize(offset + needed)
    x._array = window(storage.buffer, dtype, offset, tuple(shape), strides)
    x._storage, x._buffer, x._family, x._layout = storage, storage.buffer, None, None
    return x


def resize(x: T, shape: Sequence[int], strides: Sequence[int] | None = None) -> T:
    """Give `x` a new layout at the same offset, growing its storage if need be. Returns `x`.

    Asking for the shape that it already has, without strides, leaves it as it is.
    """
    storage = storage_of(x)
    if strides is None and tuple(shape) == x._array.shape:
        if storage.buffer is x._buffer:
            return x
        strides = strides_of(x)
    return set_storage(x, storage, offset_of(x), shape, strides)


def begin_write(x: Tensor) -> Array:
    """The array to write `x`'s new values into, once autograd has been told that it changes."""
    storage = x._storage
    if storage is not None:
        if storage.buffer is not x._buffer:
            storage.refresh(x)
            return begin_write(x)
        if not x._array.flags.writeable:
            raise StorageError("this tensor borrows read-only memory; write to a copy of it")
        storage.note_write()
    return x._array
