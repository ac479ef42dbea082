"""Reductions and products, as functions."""

from __future__ import annotations

import functools
from collections.abc import Sequence
from typing import Any, Protocol, overload

from ....core import dtypes, nd4j, ops
from ....core.errors import ArgumentError
from ....core.tensor import dtype_of
from .._array import INDArray
from .._dialect import Ints, checked, listed, overloaded
from .._families import WHOLE, Method, Op, check_matrix, stored
from .._methods.arithmetic import product
from .._methods.reductions import position
from .arranging import Arrays


class _Reduction(Protocol):
    def __call__(self, x: INDArray, dimension: int = WHOLE) -> INDArray: ...


def _reduction(method: Op) -> Method[_Reduction]:
    def function(x: INDArray, dimension: int = WHOLE) -> INDArray:
        return method(x, dimension)

    return Method(function, f"`x.{method.__name__}`, along one dimension or over all elements.")


def _product(a: INDArray, b: INDArray, transposeA: bool, transposeB: bool, transposeResult: bool) -> INDArray:
    a, b = [ops.transpose(x, -2, -1) if flag else x for x, flag in ((a, transposeA), (b, transposeB))]
    return ops.clone(ops.transpose(product(a, b), -2, -1)) if transposeResult else product(a, b)


def _gemm(a: INDArray, b: INDArray, transposeA: bool, transposeB: bool) -> INDArray:
    check_matrix(a)
    check_matrix(b)
    return _product(a, b, transposeA, transposeB, False)


def _contracted(a: INDArray, b: INDArray, axes: Sequence[Sequence[int]]) -> INDArray:
    if len(axes) != 2:
        raise ArgumentError("expected two lists of axes, one for each array")
    dtype = dtypes.promote(dtype_of(a), dtype_of(b))
    return ops.tensordot(ops.cast(a, dtype), ops.cast(b, dtype), (axes[0], axes[1]))


def _total(arrays: Sequence[INDArray]) -> INDArray:
    if not arrays:
        raise ArgumentError("expected at least one array")
    return functools.reduce(ops.add, arrays[1:], ops.clone(arrays[0]))


class Computing:
    """The functions that compute."""

    sum = _reduction(INDArray.sum)
    prod = _reduction(INDArray.prod)
    mean = _reduction(INDArray.mean)
    var = _reduction(INDArray.var)
    std = _reduction(INDArray.std)
    max = _reduction(INDArray.max)
    min = _reduction(INDArray.min)
    norm1 = _reduction(INDArray.norm1)
    norm2 = _reduction(INDArray.norm2)
    normmax = _reduction(INDArray.normmax)
    cumsum = _reduction(INDArray.cumsum)

    @staticmethod
    @checked
    def argMax(x: INDArray, *dimensions: Ints) -> INDArray:
        """Where the first largest element is: along some dimensions, or as a row-major position."""
        return position(ops.argmax, x, dimensions)

    @staticmethod
    @checked
    def argMin(x: INDArray, *dimensions: Ints) -> INDArray:
        """`argMax`, for the smallest."""
        return position(ops.argmin, x, dimensions)

    @staticmethod
    @overload
    def matmul(
        a: INDArray,
        b: INDArray,
        transposeA: bool = False,
        transposeB: bool = False,
        transposeResult: bool = False,
    ) -> INDArray:
        return _product(a, b, transposeA, transposeB, transposeResult)

    @staticmethod
    @overload
    def matmul(
        a: INDArray,
        b: INDArray,
        result: INDArray | None,
        transposeA: bool = False,
        transposeB: bool = False,
        transposeResult: bool = False,
    ) -> INDArray:
        return stored(result, _product(a, b, transposeA, transposeB, transposeResult))

    @staticmethod
    @overloaded
    def matmul(*arguments: Any, **options: Any) -> Any:
        """The product of matrices, or of stacks of them."""

    @staticmethod
    @overload
    def gemm(a: INDArray, b: INDArray, transposeA: bool, transposeB: bool) -> INDArray:
        return _gemm(a, b, transposeA, transposeB)

    @staticmethod
    @overload
    def gemm(
        a: INDArray, b: INDArray, c: INDArray, transposeA: bool, transposeB: bool, alpha: float, beta: float
    ) -> INDArray:
        return stored(
            c, ops.add_product(c, ops.cast(_gemm(a, b, transposeA, transposeB), dtype_of(c)), beta, alpha)
        )

    @staticmethod
    @overloaded
    def gemm(*arguments: Any, **options: Any) -> Any:
        """The matrix product. Given `c`, it overwrites that with `alpha * a @ b + beta * c`."""

    @staticmethod
    @overload
    def tensorMmul(a: INDArray, b: INDArray, axes: Sequence[Sequence[int]]) -> INDArray:
        return _contracted(a, b, axes)

    @staticmethod
    @overload
    def tensorMmul(a: INDArray, b: INDArray, result: INDArray, axes: Sequence[Sequence[int]]) -> INDArray:
        return stored(result, _contracted(a, b, axes))

    @staticmethod
    @overloaded
    def tensorMmul(*arguments: Any, **options: Any) -> Any:
        """The sum of products over a list of `a`'s dimensions and a list of `b`'s."""

    @staticmethod
    @overload
    def accumulate(target: INDArray, arrays: Sequence[INDArray]) -> INDArray:
        return stored(target, _total([target, *arrays]))

    @staticmethod
    @overload
    def accumulate(*arrays: Arrays) -> INDArray:
        return _total(listed(arrays))

    @staticmethod
    @overloaded
    def accumulate(*arguments: Any, **options: Any) -> Any:
        """The elementwise sum of some arrays, which is added to `target` if there is one."""

    @staticmethod
    @checked
    def clearNans(x: INDArray) -> None:
        """Overwrite each NaN with 1e-5."""
        ops.copy(x, ops.masked_fill(x, ops.isnan(x), nd4j.EPSILON))
