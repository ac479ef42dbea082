"""Matrix products and decompositions."""

from ...core import ops
from ...core.tensor import rank_of
from .._boundary import FAILURES
from ._checking import expect, typed
from ._errors import translated
from ._tensor import Tensor


def matmul(a: Tensor, b: Tensor) -> Tensor:
    """The matrix product. Vectors act as a row and a column, and leading dimensions broadcast."""
    if type(a) is not Tensor or type(b) is not Tensor:  # not `typed`, which is as slow as a small product
        a, b = expect("matmul", "a", Tensor, a), expect("matmul", "b", Tensor, b)
    try:
        return ops.mm(a, b) if rank_of(a) == 2 == rank_of(b) else ops.matmul(a, b)
    except FAILURES as failure:
        raise translated("matmul", failure) from None


@typed
def dot(a: Tensor, b: Tensor) -> Tensor:
    """The inner product of two vectors."""
    return ops.dot(a, b)


@typed
def mv(matrix: Tensor, vector: Tensor) -> Tensor:
    """A matrix times a vector."""
    return ops.mv(matrix, vector)


@typed
def bmm(a: Tensor, b: Tensor) -> Tensor:
    """The products of two equally long stacks of matrices."""
    return ops.bmm(a, b)


@typed
def ger(a: Tensor, b: Tensor) -> Tensor:
    """The outer product of two vectors."""
    return ops.outer(a, b)


@typed
def addmv(t: Tensor, matrix: Tensor, vector: Tensor, beta: float, alpha: float) -> Tensor:
    """`beta * t + alpha * mv(matrix, vector)`."""
    return ops.add_product(t, ops.mv(matrix, vector), beta, alpha)


@typed
def addr(t: Tensor, a: Tensor, b: Tensor, beta: float, alpha: float) -> Tensor:
    """`beta * t + alpha * ger(a, b)`."""
    return ops.add_product(t, ops.outer(a, b), beta, alpha)


@typed
def baddbmm(t: Tensor, a: Tensor, b: Tensor, beta: float, alpha: float) -> Tensor:
    """`beta * t + alpha * bmm(a, b)`."""
    return ops.add_product(t, ops.bmm(a, b), beta, alpha)
