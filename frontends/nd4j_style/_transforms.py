"""`Transforms`: ND4J's elementwise functions, and its distances."""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Protocol, overload

from ...core import dtypes, nd4j, ops
from ...core.nn import activations
from ...core.tensor import dtype_of, rank_of
from ._array import INDArray
from ._data_type import DataType, core_dtype
from ._dialect import Ints, checked, overloaded
from ._families import Method, Op, check_matrix, dimensions_in, stored


def _applied(op: Op, x: INDArray, dup: bool, *operands: object) -> INDArray:
    return op(x, *operands) if dup else ops.in_place(op, x, *operands)


class _Unary(Protocol):
    def __call__(self, x: INDArray, dup: bool = True) -> INDArray: ...


def _unary(op: Op, doc: str) -> Method[_Unary]:
    def transform(x: INDArray, dup: bool = True) -> INDArray:
        return op(x) if dup else ops.in_place(op, x)

    return Method(transform, doc, op)


class _Binary(Protocol):
    def __call__(self, x: INDArray, other: float | INDArray, dup: bool = True) -> INDArray: ...


def _binary(op: Op, doc: str) -> Method[_Binary]:
    def transform(x: INDArray, other: float | INDArray, dup: bool = True) -> INDArray:
        return _applied(op, x, dup, other)

    return Method(transform, doc, op)


def _pair(op: Op, doc: str) -> Method[Callable[[INDArray, INDArray], INDArray]]:
    def transform(x: INDArray, y: INDArray) -> INDArray:
        return op(x, y)

    return Method(transform, doc, op)


def _distance(op: Op, doc: str) -> Method[Callable[[INDArray, INDArray], float]]:
    def distance(x: INDArray, y: INDArray) -> float:
        return ops.item(op(x, y))

    return Method(distance, doc)


class _AllPairs(Protocol):
    def __call__(self, x: INDArray, y: INDArray, *dimensions: Ints) -> INDArray: ...


def _all_pairs(op: Op, doc: str, *settings: float) -> Method[_AllPairs]:
    def distances(x: INDArray, y: INDArray, *dimensions: Ints) -> INDArray:
        return op(x, y, dimensions_in(dimensions), *settings)

    return Method(distances, doc)


def _dot(x: INDArray, y: INDArray) -> INDArray:
    if rank_of(x) == 1 == rank_of(y) and dtype_of(x) == dtype_of(y) == dtype_of(nd4j.floating(x)):
        return ops.dot(x, y)
    return ops.cast(
        ops.dot(*nd4j.paired(x, y)), dtypes.promote(*[dtype_of(nd4j.floating(i)) for i in (x, y)])
    )


class Transforms:
    """Functions of each element. With `dup` false, each overwrites its array and returns it."""

    identity = _unary(ops.clone, "The same elements.")
    neg = _unary(ops.neg, "`-x`.")
    abs = _unary(ops.abs, "The magnitude.")
    sign = _unary(ops.sign, "-1, 0 or 1.")
    floor = _unary(ops.floor, "Rounded down.")
    ceil = _unary(ops.ceil, "Rounded up.")
    ceiling = _unary(ops.ceil, "`ceil`.")
    round = _unary(ops.round_half_away, "Rounded to the nearest integer, and halves away from zero.")
    sqrt = _unary(ops.sqrt, "The square root.")
    exp = _unary(ops.exp, "The exponential.")
    expm1 = _unary(ops.expm1, "`exp(x) - 1`, exact near 0.")
    log1p = _unary(ops.log1p, "`log(1 + x)`, exact near 0.")
    sin = _unary(ops.sin, "The sine.")
    cos = _unary(ops.cos, "The cosine.")
    tan = _unary(ops.tan, "The tangent.")
    asin = _unary(ops.asin, "The inverse sine.")
    acos = _unary(ops.acos, "The inverse cosine.")
    atan = _unary(ops.atan, "The inverse tangent.")
    sinh = _unary(ops.sinh, "The hyperbolic sine.")
    cosh = _unary(ops.cosh, "The hyperbolic cosine.")
    tanh = _unary(ops.tanh, "The hyperbolic tangent.")
    atanh = _unary(ops.atanh, "The inverse hyperbolic tangent.")
    sigmoid = _unary(ops.sigmoid, "The logistic function.")
    hardSigmoid = _unary(nd4j.hard_sigmoid, "The ramp from 0 at -2.5 to 1 at 2.5.")
    hardTanh = _unary(activations.hardtanh, "Clamped between -1 and 1.")
    relu = _unary(ops.relu, "0 in place of negative elements.")
    relu6 = _unary(activations.relu6, "Clamped between 0 and 6.")
    elu = _unary(activations.elu, "`exp(x) - 1` in place of negative elements.")
    softPlus = _unary(activations.softplus, "`log(1 + exp(x))`.")
    softsign = _unary(activations.softsign, "`x / (1 + |x|)`.")
    softmax = _unary(lambda x: ops.softmax(x, -1), "The softmax along the last dimension.")
    step = _unary(nd4j.step, "1 above zero, and otherwise 0.")
    timesOneMinus = _unary(nd4j.times_one_minus, "`x * (1 - x)`.")
    sigmoidDerivative = _unary(nd4j.sigmoid_slope, "The derivative of `sigmoid`.")
    hardTanhDerivative = _unary(nd4j.hard_tanh_slope, "The derivative of `hardTanh`.")
    softsignDerivative = _unary(nd4j.softsign_slope, "The derivative of `softsign`.")
    reverse = _unary(lambda x: ops.flip(x, range(rank_of(x))), "Every dimension reversed.")
    not_ = _unary(ops.logical_not, "Java's `not`: where an element is 0 or false, as BOOL.")

    max = _binary(ops.maximum, "The larger of each pair.")
    min = _binary(ops.minimum, "The smaller of each pair.")
    greaterThanOrEqual = _binary(ops.ge, "Where `x >= other`, as BOOL.")
    lessThanOrEqual = _binary(ops.le, "Where `x <= other`, as BOOL.")
    and_ = _pair(ops.logical_and, "Java's `and`: where both hold, as BOOL.")
    or_ = _pair(ops.logical_or, "Java's `or`: where either holds, as BOOL.")
    xor = _pair(ops.logical_xor, "Where exactly one holds, as BOOL.")
    atan2 = _pair(
        lambda x, y: ops.atan2(y, x), "The angle of each point (x, y). `x` comes first, unlike C's."
    )
    dot = _pair(_dot, "The sum of the products of two arrays of one length, with rank 0.")
    cross = _pair(lambda x, y: ops.cross(x, y), "Cross products along a last dimension of size 3.")

    euclideanDistance = _distance(lambda x, y: nd4j.distance(x, y, 2), "Between two arrays of one length.")
    manhattanDistance = _distance(lambda x, y: nd4j.distance(x, y, 1), "The sum of the differences' sizes.")
    cosineSim = _distance(nd4j.cosine_similarity, "The cosine of the angle between two arrays.")
    cosineDistance = _distance(nd4j.cosine_distance, "1 less `cosineSim`.")
    hammingDistance = _distance(nd4j.hamming_distance, "The share of places where two arrays differ.")
    jaccardDistance = _distance(nd4j.jaccard_distance, "`1 - sum(min(x, y)) / sum(max(x, y))`.")
    allEuclideanDistances = _all_pairs(nd4j.all_distances, "From each subtensor of `x` to each of `y`.", 2)
    allManhattanDistances = _all_pairs(nd4j.all_distances, "From each subtensor of `x` to each of `y`.", 1)
    allCosineSimilarities = _all_pairs(nd4j.all_cosine_similarities, "Of each subtensor with each of `y`.")
    allCosineDistances = _all_pairs(nd4j.all_cosine_distances, "1 less `allCosineSimilarities`.")

    @staticmethod
    @checked
    def pow(x: INDArray, exponent: float | INDArray, dup: bool = True) -> INDArray:
        """`x` raised to a power."""
        return ops.pow(x, exponent) if dup else ops.in_place(ops.pow, x, exponent)

    @staticmethod
    @overload
    def log(x: INDArray, dup: bool = True) -> INDArray:
        return ops.log(x) if dup else ops.in_place(ops.log, x)

    @staticmethod
    @overload
    def log(x: INDArray, base: float, dup: bool = True) -> INDArray:
        return _applied(nd4j.log_to_base, x, dup, base)

    @staticmethod
    @overloaded
    def log(*arguments: Any, **options: Any) -> Any:
        """The logarithm: the natural one, or to a base."""

    @staticmethod
    @overload
    def leakyRelu(x: INDArray, dup: bool = True) -> INDArray:
        return _applied(activations.leaky_relu, x, dup)

    @staticmethod
    @overload
    def leakyRelu(x: INDArray, cutoff: float, dup: bool = True) -> INDArray:
        return _applied(activations.leaky_relu, x, dup, cutoff)

    @staticmethod
    @overloaded
    def leakyRelu(*arguments: Any, **options: Any) -> Any:
        """`x`, with its negative elements times `cutoff`, or else 0.01."""

    @staticmethod
    @checked
    def leakyReluDerivative(x: INDArray, cutoff: float, dup: bool = True) -> INDArray:
        """The derivative of `leakyRelu`."""
        return _applied(nd4j.leaky_relu_slope, x, dup, cutoff)

    @staticmethod
    @checked
    def eluDerivative(x: INDArray, gradient: INDArray, dup: bool = True) -> INDArray:
        """`gradient` times the derivative of `elu`."""
        return _applied(nd4j.elu_gradient, x, dup, gradient)

    @staticmethod
    @checked
    def stabilize(x: INDArray, k: float, dup: bool = True) -> INDArray:
        """`x`, clamped so that `k * x` is within about 3.79 of 0."""
        return _applied(nd4j.stabilized, x, dup, k)

    @staticmethod
    @checked
    def mpow(x: INDArray, n: int, dup: bool = True) -> INDArray:
        """A square matrix multiplied by itself; for a negative `n`, its inverse."""
        check_matrix(x)
        return _applied(ops.matrix_power, x, dup, n)

    @staticmethod
    @checked
    def isMax(x: INDArray, result: DataType | INDArray | None = None) -> INDArray:
        """1 at the first maximum and 0 elsewhere: in a new array of a type, in `result`, or in `x`."""
        mask = nd4j.marked_maximum(x)
        if isinstance(result, DataType):
            return ops.cast(mask, core_dtype(result))
        return stored(x if result is None else result, mask)

    @staticmethod
    @checked
    def unitVec(x: INDArray) -> INDArray:
        """Divide `x` by its Euclidean norm, in place, unless that is 0."""
        return ops.in_place(nd4j.unit_vector, x)

    @staticmethod
    @checked
    def normalizeZeroMeanAndUnitVariance(x: INDArray) -> INDArray:
        """Give each column a mean of 0 and a standard deviation of 1, in place."""
        return ops.in_place(nd4j.standardized_columns, x)
