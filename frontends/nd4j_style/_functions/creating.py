"""The factories that draw nothing."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import Annotated, Any, TypeAlias, overload

import numpy as np

from ....core import dtypes, ops
from ....core.dtypes import DType
from ....core.errors import ArgumentError, ArgumentTypeError, ShapeError
from ....core.tensor import Tensor, count_of, dtype_of, rank_of, shape_of
from ..._boundary import foreign_operand, instance_of
from .._array import INDArray
from .._buffer import DataBuffer
from .._data_type import DataType, core_dtype, defaults, supported
from .._dialect import Ints, Order, checked, listed, overloaded
from .._families import is_vector
from .._order import laid_out, layout, reshaped

Number: TypeAlias = Annotated[
    float, instance_of("a real number", int, float, np.bool_, np.integer, np.floating)
]
"""A number that keeps its NumPy type."""

Data: TypeAlias = Annotated[
    Sequence[Any] | np.ndarray | DataBuffer,
    instance_of("a list, a NumPy array or a DataBuffer", list, tuple, range, np.ndarray, DataBuffer),
]
"""Java's arrays of numbers, of any depth."""


def _filled(value: int, shape: Any, dtype: DType, order: str) -> INDArray:
    sizes = shape if order == "c" else shape[::-1]
    new = ops.ones(INDArray, sizes, dtype) if value else ops.zeros(INDArray, sizes, dtype)
    return new if order == "c" else new.transpose()


def _is_shape(data: Any) -> bool:
    if type(data) not in (list, tuple) or (data and type(data[0]) is float):
        return False
    return all(type(each) is int or isinstance(each, np.integer) for each in data)


def _values(data: Any, dataType: DataType | None = None) -> INDArray:
    """Java's source writes 1 for 1f, so Python's ints take the default type. Its floats are DOUBLE."""
    dtype = dataType and core_dtype(dataType)
    if isinstance(data, DataBuffer):
        return data._flat if dtype is None else ops.cast(data._flat, dtype)
    if isinstance(data, np.ndarray):
        return supported(ops.from_data(INDArray, data, dtype))
    if data and isinstance(data[0], Tensor):
        if foreign := [each for each in data if not isinstance(each, INDArray)]:
            raise foreign_operand(foreign[0])
        joined = ops.cat([ops.flatten(each) for each in data])
        return joined if dtype is None else ops.cast(joined, dtype)
    x = supported(ops.from_data(INDArray, data, dtype, dtypes.float64))
    return ops.cast(x, defaults.dtype) if dtype is None and dtype_of(x) == dtypes.int64 else x


def _shaped(flat: INDArray, shape: Sequence[int], order: str = "c", offset: int = 0) -> INDArray:
    """The elements from `offset` on, which fill the shape in this order."""
    flat, count = ops.flatten(flat), math.prod(shape)
    if (
        min(offset, 0, *shape) < 0
        or count > count_of(flat) - offset
        or (count < count_of(flat) and not offset)
    ):
        raise ShapeError(
            "{count} numbers do not fill the shape {shape}", count=count_of(flat), shape=tuple(shape)
        )
    return reshaped(ops.narrow(flat, 0, offset, count) if offset else flat, shape, order)


def _strided(flat: INDArray, shape: Sequence[int], strides: Sequence[int], offset: int = 0) -> INDArray:
    return ops.as_strided(ops.flatten(flat), shape, strides, flat.offset() + offset)


def _steps(lower: float, step: float, num: int, dataType: DataType) -> INDArray:
    return _linspace(lower, lower + step * (num - 1), num, dataType)


def _linspace(lower: float, upper: float, num: int, dataType: DataType | None) -> INDArray:
    if num < 1:
        raise ArgumentError("num must be at least 1, not {num}", num=num)
    return ops.linspace(INDArray, lower, upper, num, core_dtype(dataType))


class Creating:
    """The functions that make arrays."""

    @staticmethod
    @overload
    def create(*shape: int) -> INDArray:
        return ops.zeros(INDArray, shape, defaults.dtype)

    @staticmethod
    @overload
    def create(data: Data, form: DataType | Order = "c", /) -> INDArray:
        dataType, order = (form, "c") if isinstance(form, DataType) else (None, form)
        if _is_shape(data):
            return _filled(0, data, core_dtype(dataType), order)
        return laid_out(_values(data, dataType), order)

    @staticmethod
    @overload
    def create(data: Data, shape: Sequence[int], form: DataType | Order = "c", /) -> INDArray:
        dataType, order = (form, "c") if isinstance(form, DataType) else (None, form)
        return _shaped(_values(data, dataType), shape, order)

    @staticmethod
    @overload
    def create(data: Data, size: int, /, *sizes: int) -> INDArray:
        return _shaped(_values(data), (size, *sizes))

    @staticmethod
    @overload
    def create(data: Data, shape: Sequence[int], offset: int, order: Order, /) -> INDArray:
        return _shaped(_values(data), shape, order, offset)

    @staticmethod
    @overload
    def create(data: Data, shape: Sequence[int], strides: Sequence[int], offset: int, /) -> INDArray:
        return _strided(_values(data), shape, strides, offset)

    @staticmethod
    @overload
    def create(
        data: Data, shape: Sequence[int], strides: Sequence[int], order: Order, dataType: DataType, /
    ) -> INDArray:
        return _strided(_values(data, dataType), shape, strides)  # the strides imply the order

    @staticmethod
    @overload
    def create(first: int | DataType, /, *shape: Ints | Order) -> INDArray:
        return _filled(0, *layout((first, *shape), defaults.dtype))

    @staticmethod
    @overloaded
    def create(*arguments: Any, **options: Any) -> Any:
        """Zeros of a shape, or an array of data, which fills a shape in its order.

        As in Java, a flat list of ints with no shape after it is itself a shape.
        """

    @staticmethod
    @checked
    def zeros(*shape: Ints | DataType | Order) -> INDArray:
        """An array of zeros."""
        return _filled(0, *layout(shape, defaults.dtype))

    @staticmethod
    @checked
    def ones(*shape: Ints | DataType | Order) -> INDArray:
        """An array of ones."""
        return _filled(1, *layout(shape, defaults.dtype))

    @staticmethod
    @checked
    def createUninitialized(*shape: Ints | DataType | Order) -> INDArray:
        """`zeros`, for elements that are about to be overwritten."""
        return _filled(0, *layout(shape, defaults.dtype))

    @staticmethod
    @checked
    def empty(dataType: DataType | None = None) -> INDArray:
        """An array with no elements. Its shape is [0]."""
        return ops.zeros(INDArray, (0,), core_dtype(dataType))

    @staticmethod
    @checked
    def zerosLike(x: INDArray) -> INDArray:
        """Zeros with an array's shape and type."""
        return ops.zeros_like(x)

    @staticmethod
    @checked
    def onesLike(x: INDArray) -> INDArray:
        """Ones with an array's shape and type."""
        return ops.full_like(x, 1)

    @staticmethod
    @overload
    def valueArrayOf(shape: Ints, value: float, dataType: DataType | None = None) -> INDArray:
        return ops.full(INDArray, tuple(listed([shape])), value, core_dtype(dataType))

    @staticmethod
    @overload
    def valueArrayOf(rows: int, columns: int, value: float) -> INDArray:
        return ops.full(INDArray, (rows, columns), value, defaults.dtype)

    @staticmethod
    @overloaded
    def valueArrayOf(*arguments: Any, **options: Any) -> Any:
        """An array with one value in every element."""

    @staticmethod
    @overload
    def scalar(value: Number) -> INDArray:
        return ops.from_data(INDArray, value, floats=dtypes.float64)

    @staticmethod
    @overload
    def scalar(dataType: DataType, value: float) -> INDArray:
        return ops.full(INDArray, (), value, core_dtype(dataType))

    @staticmethod
    @overloaded
    def scalar(*arguments: Any, **options: Any) -> Any:
        """An array of rank 0. With no type, a float gives DOUBLE, an int INT64 and a bool BOOL."""

    @staticmethod
    @checked
    def createFromArray(*values: Any) -> INDArray:
        """A copy of numbers, nested lists or a NumPy array. Python values take types as in `scalar`."""
        is_whole = len(values) == 1 and not np.isscalar(values[0])
        data = values[0] if is_whole else values
        if isinstance(data, Tensor) and not isinstance(data, INDArray):
            raise foreign_operand(data)
        return supported(ops.from_data(INDArray, data, floats=dtypes.float64))

    @staticmethod
    @checked
    def createBuffer(data: Data | int) -> DataBuffer:
        """A buffer with a copy of some numbers, typed as by `createFromArray`, or with so many zeros."""
        if isinstance(data, DataBuffer):
            raise ArgumentTypeError("expected numbers, but got a DataBuffer; see its dup()")
        return DataBuffer(Creating.zeros(data) if isinstance(data, int) else Creating.createFromArray(data))

    @staticmethod
    @checked
    def createTypedBuffer(data: Data, dataType: DataType) -> DataBuffer:
        """A buffer with some numbers in this type."""
        return DataBuffer(_values(data, dataType))

    @staticmethod
    @checked
    def eye(n: int) -> INDArray:
        """The identity matrix."""
        return ops.eye(INDArray, n, n, defaults.dtype)

    @staticmethod
    @checked
    def arange(begin: float, end: float | None = None, step: float = 1) -> INDArray:
        """Values from `begin` up to but not including `end`. One argument is the end, counted from 0."""
        bounds = (0, begin) if end is None else (begin, end)
        return ops.arange(INDArray, bounds[0], bounds[1], step, defaults.dtype)

    @staticmethod
    @overload
    def linspace(lower: float, upper: float, num: int, dtype: DataType | None = None) -> INDArray:
        return _linspace(lower, upper, num, dtype)

    @staticmethod
    @overload
    def linspace(dataType: DataType, lower: int, num: int, step: int) -> INDArray:
        return _steps(lower, step, num, dataType)

    @staticmethod
    @overload
    def linspace(dataType: DataType, lower: float, step: float, num: int) -> INDArray:
        return _steps(lower, step, num, dataType)

    @staticmethod
    @overloaded
    def linspace(*arguments: Any, **options: Any) -> Any:
        """`num` evenly spaced values, with both ends. As in Java, `num` precedes `step` if all are ints."""

    @staticmethod
    @overload
    def tri(n: int, k: int = 0) -> INDArray:
        return ops.tril(ops.ones(INDArray, (n, n), defaults.dtype), k)

    @staticmethod
    @overload
    def tri(n: int, m: int, k: int) -> INDArray:
        return ops.tril(ops.ones(INDArray, (n, m), defaults.dtype), k)

    @staticmethod
    @overloaded
    def tri(*arguments: Any, **options: Any) -> Any:
        """A matrix of `n` rows, with ones on and below diagonal `k`."""

    @staticmethod
    @checked
    def triu(x: INDArray, k: int = 0) -> INDArray:
        """A copy with zeros below diagonal `k`."""
        return ops.triu(x, k)

    @staticmethod
    @checked
    def diag(x: INDArray) -> INDArray:
        """A matrix with a vector on its diagonal, or else a copy of a matrix's diagonal."""
        return ops.diag(ops.flatten(x) if is_vector(x) or not rank_of(x) else x)

    @staticmethod
    @checked
    def meshgrid(x: INDArray, y: INDArray) -> list[INDArray]:
        """Two matrices of `x`'s type: one with `x` in each row, and one with `y` in each column."""
        if not all(is_vector(each) or not rank_of(each) for each in (x, y)):
            raise ShapeError(
                "expected vectors, but got {shape} and {other}", shape=shape_of(x), other=shape_of(y)
            )
        vectors = [ops.flatten(x), ops.flatten(ops.cast(y, dtype_of(x)))]
        return [ops.clone(grid) for grid in ops.meshgrid(vectors, "xy")]

    @staticmethod
    @checked
    def shape(x: INDArray) -> list[int]:
        """An array's shape."""
        return x.shape()
