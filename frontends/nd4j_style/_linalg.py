"""`BlasWrapper`, `InvertMatrix` and `Broadcast`."""

from __future__ import annotations

from typing import Protocol

from ...core import nd4j, ops
from ...core.checks import wrap_dim
from ...core.errors import ShapeError
from ...core.tensor import count_of, rank_of, shape_of
from ._array import INDArray
from ._conditions import fitted
from ._dialect import Ints, checked
from ._families import Method, Op, check_matrix, dimensions_in, java_division, long_sizes, reversed_op, stored


def _as_long_as(y: INDArray, x: INDArray) -> INDArray:
    if count_of(x) != count_of(y):
        raise ShapeError("shapes {shape} and {other} differ in length", shape=shape_of(x), other=shape_of(y))
    return fitted(y, x)


class BlasWrapper:
    """BLAS's level 1, on arrays of any shape. `Nd4j.getBlasWrapper` gives one."""

    @checked
    def axpy(self, alpha: float, x: INDArray, y: INDArray) -> INDArray:
        """Add `alpha * x` to `y`. Returns `y`."""
        return ops.add_scaled(y, _as_long_as(y, x), alpha, y)

    @checked
    def scal(self, alpha: float, x: INDArray) -> INDArray:
        """Multiply `x` by `alpha`, in place. Returns `x`."""
        return ops.mul(x, alpha, x)

    @checked
    def copy(self, x: INDArray, y: INDArray) -> INDArray:
        """Overwrite `y` with `x`. Returns `y`."""
        return ops.copy(y, _as_long_as(y, x))

    @checked
    def dot(self, x: INDArray, y: INDArray) -> float:
        """The sum of the products."""
        return ops.item(ops.dot(*nd4j.paired(x, y)))

    @checked
    def nrm2(self, x: INDArray) -> float:
        """The Euclidean norm."""
        return x.norm2Number()

    @checked
    def asum(self, x: INDArray) -> float:
        """The sum of the magnitudes."""
        return x.norm1Number()

    @checked
    def iamax(self, x: INDArray) -> int:
        """The row-major position of the first largest magnitude."""
        return ops.item(ops.argmax(ops.abs(x)))


class InvertMatrix:
    """Inverts matrices."""

    @staticmethod
    @checked
    def invert(x: INDArray, inPlace: bool) -> INDArray:
        """The inverse of a square matrix. A singular one is refused."""
        check_matrix(x)
        return ops.in_place(ops.inv, x) if inPlace else ops.inv(nd4j.floating(x))

    @staticmethod
    @checked
    def pinvert(x: INDArray, inPlace: bool) -> INDArray:
        """The pseudo-inverse. In place, the matrix must be square."""
        check_matrix(x)
        return ops.in_place(ops.pinv, x) if inPlace else ops.pinv(nd4j.floating(x))


class _Along(Protocol):
    def __call__(self, x: INDArray, y: INDArray, z: INDArray, *dimensions: Ints) -> INDArray: ...


def _along(op: Op, doc: str) -> Method[_Along]:
    def function(x: INDArray, y: INDArray, z: INDArray, *dimensions: Ints) -> INDArray:
        dims = [wrap_dim(dim, rank_of(x)) for dim in dimensions_in(dimensions) or range(rank_of(x))]
        shape = [size if dim in dims else 1 for dim, size in enumerate(shape_of(x))]
        if long_sizes(y) != [size for size in shape if size != 1]:
            raise ShapeError(
                "y must have shape {shape}, but has {other}", shape=tuple(shape), other=shape_of(y)
            )
        return stored(z, op(x, ops.reshape(y, shape)))

    return Method(function, doc)


class Broadcast:
    """Ops between `x` and a `y` that has only some of its dimensions. Each writes to `z`, and returns it."""

    add = _along(ops.add, "`x + y`.")
    sub = _along(ops.sub, "`x - y`.")
    mul = _along(ops.mul, "`x * y`.")
    div = _along(java_division, "`x.div(y)`.")
    rsub = _along(reversed_op(ops.sub), "`y - x`.")
    rdiv = _along(reversed_op(java_division), "`y.div(x)`.")
    max = _along(ops.maximum, "The larger of each pair.")
    min = _along(ops.minimum, "The smaller of each pair.")
    eq = _along(ops.eq, "Where `x == y`.")
    neq = _along(ops.ne, "Where `x != y`.")
    lt = _along(ops.lt, "Where `x < y`.")
    lte = _along(ops.le, "Where `x <= y`.")
    gt = _along(ops.gt, "Where `x > y`.")
    gte = _along(ops.ge, "Where `x >= y`.")
    copy = _along(lambda x, y: ops.expand(y, shape_of(x)), "`y`, repeated to fill `x`'s shape.")
