"""The linear algebra that the main namespace has too."""

from collections.abc import Sequence

from ...core import ops
from ...core.checks import shape_with_rank
from ...core.errors import ShapeError
from . import _operators as shared
from ._array import Array
from ._dialect import checked
from ._promotion import promoted

__all__ = ["matmul", "matrix_transpose", "tensordot", "vecdot"]


def vectors_last(x1: Array, x2: Array, axis: int) -> list[Array]:
    """Two promoted arrays with their own `axis` moved to the end. That one may not broadcast."""
    pair = [x if axis == -1 else ops.movedim(x, axis, -1) for x in promoted((x1, x2))]
    if shape_with_rank(pair[0], 1)[-1] != shape_with_rank(pair[1], 1)[-1]:
        raise ShapeError("shapes {a} and {b} differ along axis {dim}", a=x1.shape, b=x2.shape, dim=axis)
    return pair


@checked
def matmul(x1: Array, x2: Array, /) -> Array:
    """`x1 @ x2`. Leading axes broadcast, and a vector is a row on the left or a column on the right."""
    return shared.matmul(x1, x2)


@checked
def matrix_transpose(x: Array, /) -> Array:
    """A view with the last two axes swapped."""
    shape_with_rank(x, 2)
    return ops.transpose(x, -2, -1)


@checked
def tensordot(x1: Array, x2: Array, /, *, axes: int | tuple[Sequence[int], Sequence[int]] = 2) -> Array:
    """The sum of products over the last `axes` axes of `x1` and the first of `x2`, or over two lists."""
    x1, x2 = promoted((x1, x2))
    return ops.tensordot(x1, x2, axes)


@checked
def vecdot(x1: Array, x2: Array, /, *, axis: int = -1) -> Array:
    """The dot products of the vectors along an axis, those of `x1` conjugated."""
    x1, x2 = vectors_last(x1, x2, axis)
    return ops.vecdot(x1, x2) if x1.dtype.kind in "fVc" else ops.sum(ops.mul(x1, x2), -1, False, x1.dtype)
