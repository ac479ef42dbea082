"""`Nd4j`: the factories, and the functions that join arrays."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.errors import ArgumentError
from ...core.random import counter
from ...core.storage import Shape
from ...core.tensor import Tensor, rank_of
from .._boundary import foreign_operand
from . import _arguments as arguments
from ._arguments import Ints, integer, integers, number
from ._array import INDArray
from ._data_type import DataType, core_dtype, supported
from ._dialect import boundary
from ._generator import GlobalRandom, RandomGenerator

_random = GlobalRandom()


def _layout(values: Sequence[Any]) -> tuple[Shape, DType]:
    """Java's `([DataType type,] long... shape)`."""
    if values and isinstance(values[0], DataType):
        return integers(values[1:]), core_dtype(values[0])
    return integers(values), dtypes.float32


def _arrays(values: Sequence[Any]) -> list[INDArray]:
    return [arguments.array(INDArray, each) for each in arguments.listed(values)]


class Nd4j:
    """Makes arrays. A shape is ints or one list, and may follow a `DataType`; the default is FLOAT."""

    @staticmethod
    def getRandom() -> RandomGenerator:
        """The generator that `rand` and `randn` use. Its `setSeed` sets both states."""
        return _random

    @staticmethod
    @boundary
    def rand(*shape: DataType | Ints) -> INDArray:
        """Uniform draws on [0, 1)."""
        return counter.uniform(INDArray, *_layout(shape), 0, 1, _random._state)

    @staticmethod
    @boundary
    def randn(*shape: DataType | Ints) -> INDArray:
        """Standard normal draws."""
        return counter.normal(INDArray, *_layout(shape), 0, 1, _random._state)

    @staticmethod
    @boundary
    def zeros(*shape: DataType | Ints) -> INDArray:
        """An array of zeros."""
        return ops.zeros(INDArray, *_layout(shape))

    @staticmethod
    @boundary
    def ones(*shape: DataType | Ints) -> INDArray:
        """An array of ones."""
        return ops.ones(INDArray, *_layout(shape))

    @staticmethod
    @boundary
    def zerosLike(x: INDArray) -> INDArray:
        """Zeros with an array's shape and type."""
        return ops.zeros_like(arguments.array(INDArray, x))

    @staticmethod
    @boundary
    def onesLike(x: INDArray) -> INDArray:
        """Ones with an array's shape and type."""
        return ops.full_like(arguments.array(INDArray, x), 1)

    @staticmethod
    @boundary
    def valueArrayOf(shape: Ints, value: float, dataType: DataType = DataType.FLOAT) -> INDArray:
        """An array with one value in every element."""
        return ops.full(INDArray, integers((shape,)), number(value), core_dtype(dataType))

    @staticmethod
    @boundary
    def eye(n: int) -> INDArray:
        """The identity matrix."""
        return ops.eye(INDArray, integer(n), n, dtypes.float32)

    @staticmethod
    @boundary
    def arange(begin: float, end: float | None = None, step: float = 1) -> INDArray:
        """Values from `begin` up to but not including `end`. One argument is the end, counted from 0."""
        bounds = (0, begin) if end is None else (begin, end)
        return ops.arange(INDArray, number(bounds[0]), number(bounds[1]), number(step), dtypes.float32)

    @staticmethod
    @boundary
    def linspace(lower: float, upper: float, num: int, dtype: DataType = DataType.FLOAT) -> INDArray:
        """`num` evenly spaced values, both ends included."""
        if integer(num) < 1:
            raise ArgumentError("num must be at least 1, not {num}", num=num)
        return ops.linspace(INDArray, number(lower), number(upper), num, core_dtype(dtype))

    @staticmethod
    @boundary
    def scalar(value: float) -> INDArray:
        """An array of rank 0. A float gives DOUBLE, an int INT64 and a bool BOOL."""
        number(value)
        return supported(ops.from_data(INDArray, value, floats=dtypes.float64))

    @staticmethod
    @boundary
    def createFromArray(*values: Any) -> INDArray:
        """A copy of numbers, nested lists or a NumPy array. Python values take types as in `scalar`."""
        is_whole = len(values) == 1 and not np.isscalar(values[0])
        data = values[0] if is_whole else values
        if isinstance(data, Tensor) and not isinstance(data, INDArray):
            raise foreign_operand(data)
        return supported(ops.from_data(INDArray, data, floats=dtypes.float64))

    @staticmethod
    @boundary
    def concat(dimension: int, *arrays: INDArray | Sequence[INDArray]) -> INDArray:
        """Arrays joined along a dimension."""
        return ops.cat(_arrays(arrays), integer(dimension))

    @staticmethod
    @boundary
    def stack(axis: int, *arrays: INDArray | Sequence[INDArray]) -> INDArray:
        """Arrays of one shape, joined along a new dimension."""
        return ops.stack(_arrays(arrays), integer(axis))

    @staticmethod
    @boundary
    def vstack(*arrays: INDArray | Sequence[INDArray]) -> INDArray:
        """Arrays one below another. Each of rank 1 is a row."""
        return ops.cat([ops.unsqueeze(x, 0) if rank_of(x) == 1 else x for x in _arrays(arrays)], 0)

    @staticmethod
    @boundary
    def hstack(*arrays: INDArray | Sequence[INDArray]) -> INDArray:
        """Arrays side by side. Those of rank 1 are joined end to end."""
        parts = _arrays(arrays)
        return ops.cat(parts, 0 if all(rank_of(x) == 1 for x in parts) else 1)
