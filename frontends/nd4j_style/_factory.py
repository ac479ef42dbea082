"""`Nd4j`: the factories, and the functions that join arrays."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.errors import ArgumentError, ArgumentTypeError
from ...core.random import counter
from ...core.storage import Shape
from ...core.tensor import Tensor, rank_of
from .._boundary import foreign_operand, instance_of
from ._array import INDArray
from ._data_type import DataType, core_dtype, supported
from ._dialect import Ints, checked, listed
from ._generator import GlobalRandom, RandomGenerator

_random = GlobalRandom()
_Typed = Annotated[float, instance_of("a real number", int, float, np.bool_, np.integer, np.floating)]
"""A number that keeps its NumPy type."""


def _layout(values: Sequence[Any]) -> tuple[Shape, DType]:
    """Java's `([DataType type,] long... shape)`."""
    dtype = dtypes.float32
    if values and type(values[0]) is DataType:
        dtype, values = core_dtype(values[0]), values[1:]
    if DataType in map(type, values):
        raise ArgumentTypeError("expected an integer, but got a DataType, which has to come first")
    return tuple(listed(values)), dtype


class Nd4j:
    """Makes arrays. A shape is ints or one list, and may follow a `DataType`; the default is FLOAT."""

    @staticmethod
    def getRandom() -> RandomGenerator:
        """The generator that `rand` and `randn` use. Its `setSeed` sets both states."""
        return _random

    @staticmethod
    @checked
    def rand(*shape: Ints | DataType) -> INDArray:
        """Uniform draws on [0, 1)."""
        return counter.uniform(INDArray, *_layout(shape), 0, 1, _random._state)

    @staticmethod
    @checked
    def randn(*shape: Ints | DataType) -> INDArray:
        """Standard normal draws."""
        return counter.normal(INDArray, *_layout(shape), 0, 1, _random._state)

    @staticmethod
    @checked
    def zeros(*shape: Ints | DataType) -> INDArray:
        """An array of zeros."""
        return ops.zeros(INDArray, *_layout(shape))

    @staticmethod
    @checked
    def ones(*shape: Ints | DataType) -> INDArray:
        """An array of ones."""
        return ops.ones(INDArray, *_layout(shape))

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
    @checked
    def valueArrayOf(shape: Ints, value: float, dataType: DataType = DataType.FLOAT) -> INDArray:
        """An array with one value in every element."""
        return ops.full(INDArray, tuple(listed([shape])), value, core_dtype(dataType))

    @staticmethod
    @checked
    def eye(n: int) -> INDArray:
        """The identity matrix."""
        return ops.eye(INDArray, n, n, dtypes.float32)

    @staticmethod
    @checked
    def arange(begin: float, end: float | None = None, step: float = 1) -> INDArray:
        """Values from `begin` up to but not including `end`. One argument is the end, counted from 0."""
        bounds = (0, begin) if end is None else (begin, end)
        return ops.arange(INDArray, bounds[0], bounds[1], step, dtypes.float32)

    @staticmethod
    @checked
    def linspace(lower: float, upper: float, num: int, dtype: DataType = DataType.FLOAT) -> INDArray:
        """`num` evenly spaced values, both ends included."""
        if num < 1:
            raise ArgumentError("num must be at least 1, not {num}", num=num)
        return ops.linspace(INDArray, lower, upper, num, core_dtype(dtype))

    @staticmethod
    @checked
    def scalar(value: _Typed) -> INDArray:
        """An array of rank 0. A float gives DOUBLE, an int INT64 and a bool BOOL."""
        return supported(ops.from_data(INDArray, value, floats=dtypes.float64))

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
    def concat(dimension: int, *arrays: INDArray | Sequence[INDArray]) -> INDArray:
        """Arrays joined along a dimension."""
        return ops.cat(listed(arrays), dimension)

    @staticmethod
    @checked
    def stack(axis: int, *arrays: INDArray | Sequence[INDArray]) -> INDArray:
        """Arrays of one shape, joined along a new dimension."""
        return ops.stack(listed(arrays), axis)

    @staticmethod
    @checked
    def vstack(*arrays: INDArray | Sequence[INDArray]) -> INDArray:
        """Arrays one below another. Each of rank 1 is a row."""
        return ops.cat([ops.unsqueeze(x, 0) if rank_of(x) == 1 else x for x in listed(arrays)], 0)

    @staticmethod
    @checked
    def hstack(*arrays: INDArray | Sequence[INDArray]) -> INDArray:
        """Arrays side by side. Those of rank 1 are joined end to end."""
        parts = listed(arrays)
        return ops.cat(parts, 0 if all(rank_of(x) == 1 for x in parts) else 1)
