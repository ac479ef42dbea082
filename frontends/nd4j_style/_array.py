"""`INDArray`: ND4J's array, under its Java method names."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from typing import Any

from ...core import dtypes, ops
from ...core.checks import wrap_dim
from ...core.errors import ArgumentError
from ...core.tensor import Tensor, count_of, dtype_of, rank_of, shape_of, strides_of
from .._boundary import FAILURES
from ._data_type import DataType, core_dtype
from ._dialect import Ints, ND4JTypeException, checked, listed, read, translate
from ._families import (
    as_vector,
    binary,
    check_matrix,
    floating,
    in_place,
    is_vector,
    java_division,
    leading_flag,
    reduction,
    refused_comparison,
    reversed_op,
    to_number,
    with_vector,
)
from ._indexing import INDArrayIndex, element, java_key, python_key
from ._printing import formatted
from ._shape_attribute import also_as_attribute


def _norm(p: float) -> Any:
    return lambda x, dims=None, keepdim=False: ops.norm(floating(x), p, dims, keepdim)


def _mean(x: INDArray, dims: Any, keepdim: bool) -> INDArray:
    return ops.mean(floating(x), dims, keepdim)


def _line(x: INDArray, dim: int, index: int) -> INDArray:
    check_matrix(x)
    return ops.select(x, dim, index)


def _lines(x: INDArray, dim: int, indexes: Sequence[Ints]) -> INDArray:
    check_matrix(x)
    return ops.index(x, python_key(x, (*[slice(None)] * dim, list(listed(indexes)))))


def _put_line(x: INDArray, dim: int, index: int, vector: INDArray) -> INDArray:
    line = _line(x, dim, index)
    ops.copy(line, as_vector(vector, count_of(line)))
    return x


class INDArray(Tensor):
    """An array. `Nd4j` makes them. Indexes count from 0, and a name that ends in `i` works in place."""

    __slots__ = ()

    def __init__(self) -> None:
        raise ND4JTypeException("an INDArray comes from a factory, such as Nd4j.createFromArray")

    # Description

    @also_as_attribute
    def shape(self) -> list[int]:
        """The size of each dimension."""
        return list(shape_of(self))

    def stride(self) -> list[int]:
        """The step of each dimension, in elements."""
        return list(strides_of(self))

    def rank(self) -> int:
        """How many dimensions there are."""
        return rank_of(self)

    def length(self) -> int:
        """How many elements there are."""
        return count_of(self)

    @checked
    def size(self, dimension: int) -> int:
        """The size of one dimension."""
        return (shape_of(self) or (1,))[wrap_dim(dimension, rank_of(self))]

    @checked
    def rows(self) -> int:
        """How many rows a matrix has."""
        check_matrix(self)
        return shape_of(self)[0]

    @checked
    def columns(self) -> int:
        """How many columns a matrix has."""
        check_matrix(self)
        return shape_of(self)[1]

    def dataType(self) -> DataType:
        """The element type."""
        return DataType(dtype_of(self).name)

    def isScalar(self) -> bool:
        """Whether there is exactly one element."""
        return count_of(self) == 1

    def isVector(self) -> bool:
        """Whether the rank is 1, or is 2 with a dimension of size 1."""
        return is_vector(self)

    def isMatrix(self) -> bool:
        """Whether the rank is 2."""
        return rank_of(self) == 2

    def isEmpty(self) -> bool:
        """Whether there are no elements."""
        return count_of(self) == 0

    # Elements

    @checked
    def getDouble(self, *index: Ints) -> float:
        """One element. A single index is a row-major position."""
        return float(ops.item(element(self, index)))

    @checked
    def getLong(self, *index: Ints) -> int:
        """`getDouble` as an integer, with any fraction cut off."""
        return ops.item(ops.cast(element(self, index), dtypes.int64))

    @checked
    def getInt(self, *index: Ints) -> int:
        """`getLong`, as a 32-bit integer."""
        return ops.item(ops.cast(element(self, index), dtypes.int32))

    @checked
    def putScalar(self, *index_and_value: Ints | float) -> INDArray:
        """Set the element that `getDouble` would read to the last argument. Returns this array."""
        if not index_and_value:
            raise ArgumentError("expected an index and a value")
        *index, value = index_and_value
        ops.fill(element(self, [read("index", Ints, each) for each in index]), read("value", float, value))
        return self

    @checked
    def toDoubleVector(self) -> list[float]:
        """All elements in row-major order, as a flat list."""
        return ops.to_list(ops.flatten(ops.cast(self, dtypes.float64)))

    @checked
    def toLongVector(self) -> list[int]:
        """`toDoubleVector` as integers."""
        return ops.to_list(ops.flatten(ops.cast(self, dtypes.int64)))

    @checked
    def toDoubleMatrix(self) -> list[list[float]]:
        """A matrix as a list of rows."""
        check_matrix(self)
        return ops.to_list(ops.cast(self, dtypes.float64))

    # Copies and views

    @checked
    def dup(self) -> INDArray:
        """A copy."""
        return ops.clone(self)

    @checked
    def castTo(self, dataType: DataType) -> INDArray:
        """This array if it has that type, else a converted copy."""
        return ops.cast(self, core_dtype(dataType))

    @checked
    def reshape(self, *shape: Ints) -> INDArray:
        """The same elements in another shape, where one size may be -1. A view if possible."""
        return ops.reshape(self, listed(shape))

    @checked
    def ravel(self) -> INDArray:
        """All elements as a vector. A view if possible."""
        return ops.flatten(self)

    @checked
    def transpose(self) -> INDArray:
        """A view with the dimensions in reverse order."""
        return ops.permute(self, range(rank_of(self))[::-1])

    @checked
    def permute(self, *dimensions: Ints) -> INDArray:
        """A view with the dimensions in another order."""
        return ops.permute(self, listed(dimensions))

    @checked
    def swapAxes(self, dimension: int, other: int) -> INDArray:
        """A view with two dimensions swapped."""
        return ops.transpose(self, dimension, other)

    @checked
    def broadcast(self, *shape: Ints) -> INDArray:
        """A copy that is repeated to fill a larger shape."""
        return ops.clone(ops.expand(self, listed(shape)))

    @checked
    def slice(self, index: int, dimension: int = 0) -> INDArray:
        """The view at one position of a dimension, without that dimension."""
        return ops.select(self, dimension, index)

    @checked
    def getRow(self, row: int) -> INDArray:
        """A view of one row of a matrix."""
        return _line(self, 0, row)

    @checked
    def getColumn(self, column: int) -> INDArray:
        """A view of one column of a matrix."""
        return _line(self, 1, column)

    @checked
    def getRows(self, *rows: Ints) -> INDArray:
        """A copy of some rows of a matrix."""
        return _lines(self, 0, rows)

    @checked
    def getColumns(self, *columns: Ints) -> INDArray:
        """A copy of some columns of a matrix."""
        return _lines(self, 1, columns)

    @checked
    def get(self, *indexes: INDArrayIndex | Sequence[INDArrayIndex]) -> INDArray:
        """The part that indexes from `NDArrayIndex` pick: a view, unless one of them is `indices`."""
        return ops.index(self, java_key(self, indexes))

    # Writing

    @checked
    def put(self, indexes: INDArrayIndex | Sequence[INDArrayIndex], value: float | INDArray) -> INDArray:
        """Write an array that broadcasts, or a number, to the part that `get` picks. Returns this array."""
        return ops.assign(self, java_key(self, [indexes]), value)

    @checked
    def putRow(self, row: int, vector: INDArray) -> INDArray:
        """Overwrite one row of a matrix. Returns this array."""
        return _put_line(self, 0, row, vector)

    @checked
    def putColumn(self, column: int, vector: INDArray) -> INDArray:
        """Overwrite one column of a matrix. Returns this array."""
        return _put_line(self, 1, column, vector)

    assign = binary(lambda x, value: ops.assign(x, ..., value), "Overwrite all elements. Returns this array.")

    # Arithmetic

    add = binary(ops.add, "`self + other`.")
    sub = binary(ops.sub, "`self - other`.")
    mul = binary(ops.mul, "`self * other`, elementwise.")
    div = binary(java_division, "`self / other`. Integers round toward zero, as in Java.")
    rsub = binary(reversed_op(ops.sub), "`other - self`.")
    rdiv = binary(reversed_op(java_division), "`other.div(self)`.")
    fmod = binary(ops.fmod, "The remainder with this array's sign, as Java's `%` gives it.")
    addi = binary(in_place(ops.add), "`add`, in place.")
    subi = binary(in_place(ops.sub), "`sub`, in place.")
    muli = binary(in_place(ops.mul), "`mul`, in place.")
    divi = binary(in_place(java_division), "`div`, in place.")
    rsubi = binary(in_place(reversed_op(ops.sub)), "`rsub`, in place.")
    rdivi = binary(in_place(reversed_op(java_division)), "`rdiv`, in place.")
    fmodi = binary(in_place(ops.fmod), "`fmod`, in place.")

    addRowVector = with_vector(ops.add, 1, "A vector added to each row.")
    subRowVector = with_vector(ops.sub, 1, "A vector taken from each row.")
    mulRowVector = with_vector(ops.mul, 1, "Each row times a vector.")
    divRowVector = with_vector(java_division, 1, "Each row divided by a vector.")
    addColumnVector = with_vector(ops.add, 0, "A vector added to each column.")
    subColumnVector = with_vector(ops.sub, 0, "A vector taken from each column.")
    mulColumnVector = with_vector(ops.mul, 0, "Each column times a vector.")
    divColumnVector = with_vector(java_division, 0, "Each column divided by a vector.")
    addiRowVector = with_vector(in_place(ops.add), 1, "`addRowVector`, in place.")
    subiRowVector = with_vector(in_place(ops.sub), 1, "`subRowVector`, in place.")
    muliRowVector = with_vector(in_place(ops.mul), 1, "`mulRowVector`, in place.")
    diviRowVector = with_vector(in_place(java_division), 1, "`divRowVector`, in place.")
    addiColumnVector = with_vector(in_place(ops.add), 0, "`addColumnVector`, in place.")
    subiColumnVector = with_vector(in_place(ops.sub), 0, "`subColumnVector`, in place.")
    muliColumnVector = with_vector(in_place(ops.mul), 0, "`mulColumnVector`, in place.")
    diviColumnVector = with_vector(in_place(java_division), 0, "`divColumnVector`, in place.")

    @checked
    def neg(self) -> INDArray:
        """`-self`."""
        return ops.neg(self)

    @checked
    def negi(self) -> INDArray:
        """`neg`, in place."""
        return ops.in_place(ops.neg, self)

    @checked
    def mmul(self, other: INDArray) -> INDArray:
        """The matrix product. Either operand may be a vector of rank 1."""
        return ops.mm(self, other) if rank_of(self) == 2 == rank_of(other) else ops.matmul(self, other)

    # Comparison

    eq = binary(ops.eq, "Where the elements are equal, as BOOL.")
    neq = binary(ops.ne, "Where the elements differ, as BOOL.")
    lt = binary(ops.lt, "Where `self < other`, as BOOL.")
    lte = binary(ops.le, "Where `self <= other`, as BOOL.")
    gt = binary(ops.gt, "Where `self > other`, as BOOL.")
    gte = binary(ops.ge, "Where `self >= other`, as BOOL.")

    @checked
    def equalsWithEps(self, other: INDArray, eps: float) -> bool:
        """Whether type and shape are the same, and no two elements differ by more than `eps`."""
        if (dtype_of(self), shape_of(self)) != (dtype_of(other), shape_of(other)):
            return False
        is_exact = not dtypes.is_floating(dtype_of(self)) and 0 <= eps < 1
        return ops.equal(self, other) if is_exact else ops.allclose(self, other, 0, eps)

    def equals(self, other: INDArray) -> bool:
        """`equalsWithEps` with ND4J's tolerance, 1e-5."""
        return self.equalsWithEps(other, 1e-5)

    # Reductions

    sum = reduction(ops.sum, "The sum over some dimensions, or over all. A leading bool is `keepDims`.")
    prod = reduction(ops.prod, "The product. Arguments are as for `sum`.")
    mean = reduction(_mean, "The mean. Arguments are as for `sum`.")
    max = reduction(ops.amax, "The largest element. Arguments are as for `sum`.")
    min = reduction(ops.amin, "The smallest element. Arguments are as for `sum`.")
    norm1 = reduction(_norm(1), "The sum of magnitudes. Arguments are as for `sum`.")
    norm2 = reduction(_norm(2), "The Euclidean norm. Arguments are as for `sum`.")
    normmax = reduction(_norm(math.inf), "The largest magnitude. Arguments are as for `sum`.")

    sumNumber = to_number(ops.sum, "The sum of all elements.")
    prodNumber = to_number(ops.prod, "The product of all elements.")
    meanNumber = to_number(ops.mean, "The mean of all elements.")
    varNumber = to_number(ops.var, "The unbiased variance of all elements.")
    stdNumber = to_number(ops.std, "The unbiased standard deviation of all elements.")
    maxNumber = to_number(ops.amax, "The largest element.")
    minNumber = to_number(ops.amin, "The smallest element.")
    norm1Number = to_number(_norm(1), "The sum of all magnitudes.")
    norm2Number = to_number(_norm(2), "The Euclidean norm of all elements.")
    normmaxNumber = to_number(_norm(math.inf), "The largest magnitude.")

    @checked
    def var(self, *dimensions: Ints | bool, biasCorrected: bool = True) -> INDArray:
        """The variance over some dimensions, or over all. A leading bool is `biasCorrected`."""
        corrected, dims = leading_flag(dimensions, biasCorrected)
        return ops.var(floating(self), dims, 1 if corrected else 0)

    @checked
    def std(self, *dimensions: Ints | bool, biasCorrected: bool = True) -> INDArray:
        """The standard deviation. Arguments are as for `var`."""
        corrected, dims = leading_flag(dimensions, biasCorrected)
        return ops.std(floating(self), dims, 1 if corrected else 0)

    @checked
    def argMax(self, dimension: int | None = None) -> INDArray:
        """Where the first largest element is: along a dimension, or as a row-major position."""
        return ops.argmax(self, dimension)

    @checked
    def cumsum(self, dimension: int) -> INDArray:
        """Running sums along a dimension."""
        return ops.cumsum(self, dimension)

    # Python's protocols

    __add__ = binary(ops.add, "`add`.")
    __radd__ = binary(ops.add, "`add`.")
    __sub__ = binary(ops.sub, "`sub`.")
    __rsub__ = binary(reversed_op(ops.sub), "`rsub`.")
    __mul__ = binary(ops.mul, "`mul`.")
    __rmul__ = binary(ops.mul, "`mul`.")
    __truediv__ = binary(ops.div, "True division: integers give FLOAT.")
    __rtruediv__ = binary(reversed_op(ops.div), "True division: integers give FLOAT.")
    __pow__ = binary(ops.pow, "`Transforms.pow`.")
    __rpow__ = binary(reversed_op(ops.pow), "`other` raised to each element.")
    __iadd__ = binary(in_place(ops.add), "`addi`.")
    __isub__ = binary(in_place(ops.sub), "`subi`.")
    __imul__ = binary(in_place(ops.mul), "`muli`.")
    __itruediv__ = binary(in_place(ops.div), "True division, in place.")
    __ipow__ = binary(in_place(ops.pow), "`**`, in place.")
    __rmatmul__ = binary(reversed_op(ops.matmul), "`other.mmul(self)`.")
    __matmul__ = mmul
    __neg__ = neg

    __eq__ = refused_comparison("==", "equals() for one answer, or eq() for a mask")
    __ne__ = refused_comparison("!=", "equals() for one answer, or neq() for a mask")
    __lt__ = refused_comparison("<", "lt()")
    __le__ = refused_comparison("<=", "lte()")
    __gt__ = refused_comparison(">", "gt()")
    __ge__ = refused_comparison(">=", "gte()")
    __hash__ = object.__hash__

    def __getitem__(self, key: Any) -> INDArray:
        try:
            return ops.select(self, 0, key) if type(key) is int else ops.index(self, python_key(self, key))
        except FAILURES as failure:
            raise translate("[]", failure) from None

    @checked
    def __setitem__(self, key: Any, value: float | INDArray) -> None:
        ops.assign(self, python_key(self, key), value)

    def __len__(self) -> int:
        if not rank_of(self):
            raise ND4JTypeException("an array of rank 0 has no len() and cannot be iterated; see length()")
        return shape_of(self)[0]

    def __iter__(self) -> Iterator[INDArray]:
        return map(self.__getitem__, range(len(self)))

    @checked
    def __bool__(self) -> bool:
        return bool(ops.item(self))

    @checked
    def __float__(self) -> float:
        return float(ops.item(self))

    @checked
    def __int__(self) -> int:
        return int(ops.item(self))

    @checked
    def toString(self) -> str:
        """The printed form, which `str` and `repr` also give."""
        return formatted(self)

    __repr__ = toString

    def _dtype_name(self) -> str:
        return self.dataType().name
