"""Tensors to and from Python data and other libraries' arrays."""

from array import array as TypedList
from typing import Any

import numpy as np

from .. import dtypes
from ..checks import number_array
from ..dtypes import DType
from ..errors import ArgumentError, ArgumentTypeError, ShapeError, StorageError
from ..kernels import pointwise
from ..planning import planned
from ..storage import Array, Storage, check_fits, span, window
from ..tensor import T, Tensor, array_of, current_trace, from_array, on_storage, traces


@planned
def _own_dtype(dtype: DType) -> DType:
    """The tensor dtype for one of NumPy's, whose name is slow to get."""
    return dtypes.named(dtype.name)


def _parsed(data: Any) -> Array:
    try:
        array = np.array(data)
    except ValueError:
        raise ShapeError("Inconsistent dimensions: the nested lists are ragged, or too deep") from None
    except TypeError:
        raise ArgumentTypeError("cannot make a tensor of this {kind}", kind=type(data).__name__) from None
    array = array if array.dtype.isnative else _native(array)
    if array.dtype.char in "ld?":
        return array
    if array.dtype in dtypes.WIDE_UNSIGNED and (isinstance(data, np.generic) or not _is_typed(data)):
        return array.astype(np.int64) if array.max(initial=0) < 2**63 else array  # scalars are plain integers
    if array.dtype == np.longdouble:
        return array.astype(np.float64)
    if array.dtype.kind == "O" and all(isinstance(each, int | float) for each in array.flat):
        raise ArgumentError("an integer in the data does not fit in int64")
    if array.dtype.kind not in "biufc" and array.dtype.name != "bfloat16":
        raise ArgumentTypeError(
            "cannot make a tensor of a {kind} that holds anything but numbers", kind=type(data).__name__
        )
    return array


def _unmasked(array: Any) -> Array:
    if type(array) is not np.ndarray and isinstance(array, np.ndarray) and np.ma.is_masked(array):
        raise ArgumentError("a tensor has no mask; choose values for the masked elements with filled() first")
    return np.asarray(array)


def _has_whole_steps(array: Array) -> bool:
    """Whether the elements are aligned, and a whole number of elements apart, as kernels need them."""
    return array.flags.aligned and not any(
        size > 1 and step % array.itemsize for size, step in zip(array.shape, array.strides)
    )


def _native(array: Array) -> Array:
    """A copy in the machine's byte order, which is all that kernels read."""
    return array.astype(array.dtype.newbyteorder("="))


def _is_typed(data: Any) -> bool:
    """Whether this is another library's array or a buffer, whose numbers have a type of their own."""
    return type(data) is not list and (
        isinstance(data, memoryview | TypedList)
        or any(hasattr(data, name) for name in ("__array__", "__array_interface__", "__array_struct__"))
    )


def from_data(cls: type[T], data: Any, dtype: DType | None = None, floats: DType = dtypes.float32) -> T:
    """A copy of a number, nested lists, an array of any library, or a tensor.

    With no `dtype`, an array keeps its own; Python floats (and an empty list) give `floats`, ints
    int64 and bools bool. Ragged lists are a `ShapeError`.
    """
    if isinstance(data, Tensor | np.ndarray | np.generic):
        array = _parsed(data) if isinstance(data, np.unsignedinteger) else _unmasked(data)
        own = _own_dtype[array.dtype] if dtype is None or array.dtype.kind not in "biufc" else dtype
        dtype = own if dtype is None else dtype
        readable = array if array.dtype.isnative and _has_whole_steps(array) else _native(array)
        return from_array(cls, pointwise.copied(readable, dtype).view(dtype))
    array = _parsed(data)
    if dtype == dtypes.uint64 and array.dtype.kind == "f" and array.size and not _is_typed(data):
        # NumPy reads a list with integers on both sides of 2**63 as floats, which rounds them.
        exact = [number_array(each, dtypes.uint64) for each in np.array(data, object).flat]
        array = np.array(exact, dtype).reshape(array.shape)
    if dtype is None:
        if array.dtype == dtypes.uint64 and not _is_typed(data):
            raise ArgumentError("an integer in the data does not fit in int64")
        dtype = _own_dtype[array.dtype]
        if dtype in (dtypes.float64, dtypes.complex128) and not _is_typed(data):
            dtype = floats if dtype.kind == "f" else dtypes.complex_of(floats)
    elif (
        dtype.kind in "iu"
        and array.dtype != dtype
        and (array.dtype.kind in "if" or array.dtype == dtypes.uint64)
        and array.size
        and not _is_typed(data)
    ):
        for extreme in (array.min(), array.max()):
            number_array(extreme, dtype)  # refuses NaN, and what is out of range
    array = pointwise.as_contiguous(array, dtype)
    return from_array(cls, array if array.dtype is dtype else array.view(dtype))


def index_list(cls: type[T], items: list[Any] | Array) -> T:
    """A list or an array of indices as a tensor. Integers of any type are positions, never a mask."""
    if type(items) is list and (array := _parsed(items)).dtype is dtypes.int64:
        return from_array(cls, array)
    listed = from_data(cls, items)
    array = listed._array
    if array.dtype == dtypes.uint64:
        number_array(array.max(initial=0), dtypes.int64)  # or it would wrap, and count from the end
    is_whole = array.dtype.kind in "iu" or (not array.size and isinstance(items, list))
    return from_data(cls, array, dtypes.int64) if is_whole and array.dtype != dtypes.int64 else listed


def borrow(cls: type[T], array: Array) -> T:
    """A tensor on a NumPy array's own memory. It cannot grow, and is read-only if the array is."""
    array = _unmasked(array)
    dtype = _own_dtype[array.dtype]
    if not array.dtype.isnative:
        raise StorageError(
            "a tensor cannot share byte-swapped memory; pass array.astype({name!r}) instead", name=dtype.name
        )
    is_reversed = any(size > 1 and step < 0 for size, step in zip(array.shape, array.strides))
    if array.size and (is_reversed or not _has_whole_steps(array)):
        raise StorageError(
            "a tensor cannot share {kind} memory; pass array.copy() instead",
            kind="reversed (negatively strided)" if is_reversed else "unaligned",
        )
    strides = [abs(step) // dtype.itemsize for step in array.strides]
    bits = array.view(np.int16 if dtypes.is_half(dtype) else dtype)  # as_strided cannot take bfloat16
    flat = np.lib.stride_tricks.as_strided(bits, (span(array.shape, strides),), (dtype.itemsize,))
    storage = Storage(flat.view(dtype), borrowed=True)
    return on_storage(cls, storage, window(storage.buffer, dtype, 0, array.shape, strides))


def plain_numbers(value: Any) -> Any:
    """A value, or a list or tuple of them, with Python's numbers for NumPy's, which wrap around and round."""
    if type(value) in (list, tuple):
        return type(value)(map(plain_numbers, value))
    if isinstance(value, np.floating):
        return float(value)
    return value.item() if isinstance(value, np.number | np.bool_) else value


def _check_not_fusing(x: Tensor) -> None:
    if current_trace() is not None and not x._reduces_to_numbers:
        raise ArgumentError(
            "a fused function cannot read a tensor's value, so its control flow cannot depend on one; "
            "choose with `where`, or read the value outside"
        )


def to_list(x: Tensor) -> Any:
    """The values as nested lists of Python numbers; a bare number for a 0-d tensor."""
    array = array_of(x)
    if traces:
        _check_not_fusing(x)
    if array.size > 1024:
        check_fits(array.shape, dtypes.int64)
    return array.tolist()


def item(x: Tensor, position: tuple[int, ...] = ()) -> Any:
    """A tensor's one element as a Python number; or that at a position, which NumPy reads and checks."""
    array = array_of(x)
    if traces:
        _check_not_fusing(x)
    if position:
        return array.item(position)
    if array.size != 1:
        raise ShapeError(
            "only one element tensors can be converted to a number, but this has {count}", count=array.size
        )
    return array.item()
