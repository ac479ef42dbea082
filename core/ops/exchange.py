"""Tensors to and from Python data and other libraries' arrays."""

from typing import Any

import numpy as np

from .. import dtypes
from ..dtypes import DType
from ..errors import ArgumentError, ArgumentTypeError, ShapeError, StorageError
from ..kernels import pointwise
from ..storage import Array, Storage, check_fits, span, window
from ..tensor import T, Tensor, adopt, array_of, current_trace, on_storage, traces


def _parsed(data: Any) -> Array:
    try:
        array = np.array(data)
    except ValueError:
        raise ShapeError("Inconsistent dimensions: the nested lists are ragged, or too deep") from None
    except TypeError:
        raise ArgumentTypeError("cannot make a tensor of this {kind}", kind=type(data).__name__) from None
    if array.dtype.kind == "O" and all(isinstance(each, int | float) for each in array.flat):
        raise ArgumentError("an integer in the data does not fit in int64")
    if array.dtype.kind not in "biufc" and array.dtype.name != "bfloat16":
        raise ArgumentTypeError(
            "cannot make a tensor of a {kind} that holds anything but numbers", kind=type(data).__name__
        )
    return array


def from_data(cls: type[T], data: Any, dtype: DType | None = None, floats: DType = dtypes.float32) -> T:
    """A copy of a number, nested lists, a NumPy array or a tensor.

    With no `dtype`, an array keeps its own; Python floats (and an empty list) give `floats`, ints
    int64 and bools bool. Ragged lists are a `ShapeError`.
    """
    if isinstance(data, Tensor | np.ndarray | np.generic):
        array = np.asarray(data)
        own = dtypes.named(array.dtype.name) if dtype is None or array.dtype.kind not in "biufc" else dtype
        return adopt(
            cls, pointwise.copied(np.require(array, requirements="A"), own if dtype is None else dtype)
        )
    array = _parsed(data)
    if dtype is None:
        if array.dtype == np.uint64:
            raise ArgumentError("an integer in the data does not fit in int64")
        inferred = {"float64": floats, "complex128": dtypes.complex_of(floats)}
        dtype = inferred.get(array.dtype.name) or dtypes.named(array.dtype.name)
    return adopt(cls, pointwise.dense(array, dtype).view(dtype))


def borrow(cls: type[T], array: Array) -> T:
    """A tensor on a NumPy array's own memory. It cannot grow, and is read-only if the array is."""
    dtype = dtypes.named(array.dtype.name)
    steps = [step if size > 1 else 0 for size, step in zip(array.shape, array.strides)]
    if (
        not array.dtype.isnative
        or not array.flags.aligned
        or any(step < 0 or step % dtype.itemsize for step in steps)
    ):
        raise StorageError(
            "a tensor cannot share reversed, unaligned or byte-swapped memory; copy the array first"
        )
    strides = [abs(step) // dtype.itemsize for step in array.strides]
    bits = np.asarray(array).view(
        np.int16 if dtypes.is_half(dtype) else dtype
    )  # as_strided cannot take bfloat16
    flat = np.lib.stride_tricks.as_strided(bits, (span(array.shape, strides),), (dtype.itemsize,))
    storage = Storage(flat.view(dtype), borrowed=True)
    return on_storage(cls, storage, window(storage.buffer, dtype, 0, array.shape, strides))


def _check_not_fusing(x: Tensor) -> None:
    if current_trace() is not None and not x._reduces_to_numbers:
        raise ArgumentError(
            "a fused function cannot read a tensor's value, so its control flow cannot depend on one; "
            "choose with `where`, or read the value outside"
        )


def to_list(x: Tensor) -> Any:
    """The values as nested lists of Python numbers; a bare number for a 0-d tensor."""
    array = array_of(x)
    _check_not_fusing(x)
    check_fits(array.shape, dtypes.int64)
    return array.tolist()


def item(x: Tensor) -> Any:
    """The value of a tensor with one element, as a Python number."""
    array = array_of(x)
    if traces:
        _check_not_fusing(x)
    if array.size != 1:
        raise ShapeError(
            "only one element tensors can be converted to a number, but this has {count}", count=array.size
        )
    return array.item()
