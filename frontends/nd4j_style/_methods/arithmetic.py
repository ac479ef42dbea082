"""Arithmetic, products and comparisons."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any, Self, overload

from ....core import dtypes, nd4j, ops
from ....core.errors import DTypeError
from ....core.tensor import T, Tensor, dtype_of
from .._dialect import Methods, Order, checked, overloaded
from .._families import arithmetic, binary, in_place, java_division, nullary, reversed_op, stored, with_vector
from .._order import laid_out

if TYPE_CHECKING:
    from .._array import INDArray

_rsub, _rdiv = reversed_op(ops.sub), reversed_op(java_division)


def product(a: T, b: Any) -> T:
    """The matrix product. Mixed types are promoted, because Python's floats cannot say FLOAT or DOUBLE."""
    try:
        return ops.matmul(a, b) if a._array.ndim != 2 or b._array.ndim != 2 else ops.mm(a, b)
    except DTypeError:
        dtype = dtypes.promote(dtype_of(a), dtype_of(b))
    return ops.matmul(ops.cast(a, dtype), ops.cast(b, dtype))


def _are_close(a: Tensor, b: Tensor, eps: float) -> bool:
    own, other = a._array, b._array
    if own.dtype != other.dtype:
        return False
    if own.dtype.kind in "biu" and 0 <= eps < 1:
        return ops.equal(a, b)
    return own.shape == other.shape and ops.allclose(a, b, 0, eps)


class Arithmetic(Methods):
    """The methods that compute with each element."""

    __slots__ = ()

    add = arithmetic(ops.add, "`self + other`. Like its relatives, it may be given an array for the result.")
    sub = arithmetic(ops.sub, "`self - other`.")
    mul = arithmetic(ops.mul, "`self * other`, elementwise.")
    div = arithmetic(java_division, "`self / other`. Integers round toward zero, as in Java.")
    rsub = arithmetic(_rsub, "`other - self`.")
    rdiv = arithmetic(_rdiv, "`other.div(self)`.")
    fmod = arithmetic(ops.fmod, "The remainder with this array's sign, as Java's `%` gives it.")
    remainder = arithmetic(nd4j.nearest_remainder, "What is left from the nearest multiple, as in IEEE 754.")
    addi = arithmetic(ops.add, "`add`, in place.", overwrites=True)
    subi = arithmetic(ops.sub, "`sub`, in place.", overwrites=True)
    muli = arithmetic(ops.mul, "`mul`, in place.", overwrites=True)
    divi = arithmetic(java_division, "`div`, in place.", overwrites=True)
    rsubi = arithmetic(_rsub, "`rsub`, in place.", overwrites=True)
    rdivi = arithmetic(_rdiv, "`rdiv`, in place.", overwrites=True)
    fmodi = arithmetic(ops.fmod, "`fmod`, in place.", overwrites=True)
    remainderi = arithmetic(nd4j.nearest_remainder, "`remainder`, in place.", overwrites=True)
    neg = nullary(ops.neg, "`-self`.")
    negi = nullary(lambda x: ops.neg(x, x), "`neg`, in place.")

    addRowVector = with_vector(ops.add, 1, "A vector added to each row.")
    subRowVector = with_vector(ops.sub, 1, "A vector taken from each row.")
    mulRowVector = with_vector(ops.mul, 1, "Each row times a vector.")
    divRowVector = with_vector(java_division, 1, "Each row divided by a vector.")
    rsubRowVector = with_vector(_rsub, 1, "Each row taken from a vector.")
    rdivRowVector = with_vector(_rdiv, 1, "A vector divided by each row.")
    addColumnVector = with_vector(ops.add, 0, "A vector added to each column.")
    subColumnVector = with_vector(ops.sub, 0, "A vector taken from each column.")
    mulColumnVector = with_vector(ops.mul, 0, "Each column times a vector.")
    divColumnVector = with_vector(java_division, 0, "Each column divided by a vector.")
    rsubColumnVector = with_vector(_rsub, 0, "Each column taken from a vector.")
    rdivColumnVector = with_vector(_rdiv, 0, "A vector divided by each column.")
    addiRowVector = with_vector(in_place(ops.add), 1, "`addRowVector`, in place.")
    subiRowVector = with_vector(in_place(ops.sub), 1, "`subRowVector`, in place.")
    muliRowVector = with_vector(in_place(ops.mul), 1, "`mulRowVector`, in place.")
    diviRowVector = with_vector(in_place(java_division), 1, "`divRowVector`, in place.")
    rsubiRowVector = with_vector(in_place(_rsub), 1, "`rsubRowVector`, in place.")
    rdiviRowVector = with_vector(in_place(_rdiv), 1, "`rdivRowVector`, in place.")
    addiColumnVector = with_vector(in_place(ops.add), 0, "`addColumnVector`, in place.")
    subiColumnVector = with_vector(in_place(ops.sub), 0, "`subColumnVector`, in place.")
    muliColumnVector = with_vector(in_place(ops.mul), 0, "`mulColumnVector`, in place.")
    diviColumnVector = with_vector(in_place(java_division), 0, "`divColumnVector`, in place.")
    rsubiColumnVector = with_vector(in_place(_rsub), 0, "`rsubColumnVector`, in place.")
    rdiviColumnVector = with_vector(in_place(_rdiv), 0, "`rdivColumnVector`, in place.")

    @overload
    def mmul(self, other: INDArray) -> Self:
        return product(self, other)

    @overload
    def mmul(self, other: INDArray, result: INDArray) -> INDArray:
        return stored(result, product(self, other))

    @overload
    def mmul(self, other: INDArray, resultOrder: Order) -> Self:
        return laid_out(product(self, other), resultOrder)

    @overloaded
    def mmul(self, *arguments: Any, **options: Any) -> Any:
        """The matrix product. Either operand may be a vector of rank 1."""

    @checked
    def mmuli(self, other: INDArray, result: INDArray | None = None) -> INDArray:
        """`mmul`, written into `result` or else this array."""
        return stored(self if result is None else result, product(self, other))

    eq = binary(ops.eq, "Where the elements are equal, as BOOL.")
    neq = binary(ops.ne, "Where the elements differ, as BOOL.")
    lt = binary(ops.lt, "Where `self < other`, as BOOL.")
    lte = binary(ops.le, "Where `self <= other`, as BOOL.")
    gt = binary(ops.gt, "Where `self > other`, as BOOL.")
    gte = binary(ops.ge, "Where `self >= other`, as BOOL.")
    eps = binary(nd4j.is_near, "Where the elements are at most 1e-5 apart, as BOOL.")
    isNaN = nullary(ops.isnan, "Where the elements are NaN, as BOOL.")
    isInfinite = nullary(ops.isinf, "Where the elements are infinite, as BOOL.")

    @checked
    def equalsWithEps(self, other: INDArray, eps: float) -> bool:
        """Whether type and shape are the same, and no two elements differ by more than `eps`."""
        return _are_close(self, other, eps)

    @checked
    def equals(self, other: INDArray) -> bool:
        """`equalsWithEps` with ND4J's tolerance, 1e-5."""
        return _are_close(self, other, nd4j.EPSILON)
