"""Reductions, running sums and distances."""

from __future__ import annotations

import math
from collections.abc import Callable
from typing import TYPE_CHECKING, Any, Self

from ....core import dtypes, nd4j, ops
from ....core.nd4j import floating
from ....core.tensor import T, count_of, shape_of
from .._dialect import Ints, Methods, checked
from .._families import WHOLE, Method, Op, dimensions_in, is_vector, leading_flag, reduction, to_number

if TYPE_CHECKING:
    from .._array import INDArray


def _norm(p: float) -> Op:
    return lambda x, dims=None, keepdim=False: ops.norm(floating(x), p, dims, keepdim)


def _mean(x: T, dims: Any = None, keepdim: bool = False) -> T:
    return ops.mean(floating(x) if x._array.dtype.kind != "f" else x, dims, keepdim)


def _of_magnitudes(op: Op) -> Op:
    return lambda x, dims=None, keepdim=False: op(ops.abs(x), dims, keepdim)


def _log_entropy(x: T, dims: Any = None, keepdim: bool = False) -> T:
    return ops.log(nd4j.entropy(x, dims, keepdim))


def _spread(op: Op, x: T, values: tuple[Any, ...], corrected: bool, keep: bool) -> T:
    """Java's `([boolean biasCorrected, [boolean keepDims,]] int... dimensions)`."""
    if not values or (len(values) == 1 and type(values[0]) is int and values[0] != WHOLE):
        return op(floating(x), values or None, int(corrected), keep)
    corrected, values = leading_flag(values, corrected)
    keep, values = leading_flag(values, keep)
    return op(floating(x), dimensions_in(values), int(corrected), keep)


def position(op: Op, x: T, dimensions: Any) -> T:
    """`ops.argmax` or `ops.argmin` in each subtensor that spans some dimensions."""
    dims = dimensions_in(dimensions)
    return (
        op(x) if dims is None else op(x, dims[0]) if len(dims) == 1 else op(nd4j.subtensor_rows(x, dims), -1)
    )


def running_sum(x: T, dimension: int) -> T:
    """Along a dimension, or all elements. For ND4J, a vector of rank 1 also has a dimension 1."""
    if dimension == WHOLE or (dimension == 1 and len(shape_of(x)) == 1):
        sums = ops.cumsum(ops.flatten(x), 0)
        return ops.reshape(sums, shape_of(x)) if is_vector(x) or count_of(x) == 1 else sums
    return ops.cumsum(x, dimension)


def _distance(op: Op, doc: str) -> Method[Callable[[INDArray], float]]:
    def method(self: INDArray, other: INDArray) -> float:
        return ops.item(op(self, other))

    return Method(method, doc)


class Reductions(Methods):
    """The methods that work along dimensions."""

    __slots__ = ()

    sum = reduction(
        ops.sum, "The sum over some dimensions, or all. A result, then `keepDims`, may come first."
    )
    prod = reduction(ops.prod, "The product. Arguments are as for `sum`.")
    mean = reduction(_mean, "The mean. Arguments are as for `sum`.")
    max = reduction(ops.amax, "The largest element. Arguments are as for `sum`.")
    min = reduction(ops.amin, "The smallest element. Arguments are as for `sum`.")
    amax = reduction(_of_magnitudes(ops.amax), "The largest magnitude. Arguments are as for `sum`.")
    amin = reduction(_of_magnitudes(ops.amin), "The smallest magnitude. Arguments are as for `sum`.")
    amean = reduction(_of_magnitudes(_mean), "The mean magnitude. Arguments are as for `sum`.")
    norm1 = reduction(_norm(1), "The sum of magnitudes. Arguments are as for `sum`.")
    norm2 = reduction(_norm(2), "The Euclidean norm. Arguments are as for `sum`.")
    normmax = reduction(_norm(math.inf), "The largest magnitude. Arguments are as for `sum`.")
    entropy = reduction(nd4j.entropy, "`-sum(x * log(x))`. Arguments are as for `sum`.")
    logEntropy = reduction(_log_entropy, "The logarithm of `entropy`.")

    sumNumber = to_number(ops.sum, "The sum of all elements.")
    prodNumber = to_number(ops.prod, "The product of all elements.")
    meanNumber = to_number(ops.mean, "The mean of all elements.")
    varNumber = to_number(ops.var, "The unbiased variance of all elements.")
    maxNumber = to_number(ops.amax, "The largest element.")
    minNumber = to_number(ops.amin, "The smallest element.")
    amaxNumber = to_number(_of_magnitudes(ops.amax), "The largest magnitude.")
    aminNumber = to_number(_of_magnitudes(ops.amin), "The smallest magnitude.")
    ameanNumber = to_number(_of_magnitudes(ops.mean), "The mean magnitude.")
    norm1Number = to_number(_norm(1), "The sum of all magnitudes.")
    norm2Number = to_number(_norm(2), "The Euclidean norm of all elements.")
    normmaxNumber = to_number(_norm(math.inf), "The largest magnitude.")
    entropyNumber = to_number(nd4j.entropy, "The entropy of all elements.")
    logEntropyNumber = to_number(_log_entropy, "The logarithm of `entropyNumber`.")
    medianNumber = to_number(lambda x: nd4j.percentile(x, 50), "The median of all elements.")

    @checked
    def stdNumber(self, biasCorrected: bool = True) -> float:
        """The standard deviation of all elements."""
        return ops.item(ops.std(ops.cast(self, dtypes.float64), None, int(biasCorrected)))

    @checked
    def percentileNumber(self, percentile: float) -> float:
        """`percentile` of all elements."""
        return ops.item(nd4j.percentile(ops.cast(self, dtypes.float64), percentile))

    @checked
    def var(self, *dimensions: Ints | bool, biasCorrected: bool = True, keepDims: bool = False) -> Self:
        """The variance over some dimensions, or all. Leading bools are `biasCorrected` and `keepDims`."""
        return _spread(ops.var, self, dimensions, biasCorrected, keepDims)

    @checked
    def std(self, *dimensions: Ints | bool, biasCorrected: bool = True, keepDims: bool = False) -> Self:
        """The standard deviation. Arguments are as for `var`."""
        return _spread(ops.std, self, dimensions, biasCorrected, keepDims)

    @checked
    def median(self, *dimensions: Ints) -> Self:
        """The middle element, or the mean of the two in the middle."""
        return nd4j.percentile(self, 50, dimensions_in(dimensions))

    @checked
    def percentile(self, percentile: float, *dimensions: Ints) -> Self:
        """The value at rank `percentile / 100 * (count + 1)`, between the elements on either side of it."""
        return nd4j.percentile(self, percentile, dimensions_in(dimensions))

    @checked
    def argMax(self, dimension: Ints | None = None, *others: int) -> Self:
        """Where the first largest element is: along some dimensions, or as a row-major position."""
        if type(dimension) is int and dimension != WHOLE and not others:
            return ops.argmax(self, dimension)
        return position(ops.argmax, self, others if dimension is None else (dimension, *others))

    @checked
    def cumsum(self, dimension: int) -> Self:
        """Running sums along a dimension."""
        return running_sum(self, dimension)

    @checked
    def cumsumi(self, dimension: int) -> Self:
        """`cumsum`, in place."""
        return ops.copy(self, ops.reshape(running_sum(self, dimension), shape_of(self)))

    @checked
    def all(self) -> bool:
        """Whether no element is 0 or false."""
        return ops.item(ops.all(self))

    @checked
    def any(self) -> bool:
        """Whether some element is not 0 or false."""
        return ops.item(ops.any(self))

    @checked
    def none(self) -> bool:
        """Whether every element is 0 or false."""
        return not ops.item(ops.any(self))

    distance1 = _distance(lambda a, b: nd4j.distance(a, b, 1), "The Manhattan distance to an array as long.")
    distance2 = _distance(lambda a, b: nd4j.distance(a, b, 2), "The Euclidean distance to an array as long.")
    squaredDistance = _distance(nd4j.squared_distance, "The square of `distance2`.")
