"""Matrix products and decompositions."""

from collections.abc import Sequence

from ...core import ops
from ...core.errors import ArgumentError
from ...core.tensor import dtype_of
from .._aten import matrices as aten_matrices
from .._aten import products as aten_products
from ._dialect import typed
from ._tensor import Tensor
from ._types import Tri

__all__ = [
    "addmv", "addr", "baddbmm", "bmm", "chainMatmul", "cholesky", "choleskyInverse", "choleskySolve", "det",
    "dist", "dot", "eig", "einsum", "geqrf", "ger", "inverse", "logdet", "lstsq", "luSolve", "matmul", "mv",
    "orgqr", "ormqr", "solve", "svd", "symeig", "triangularSolve",
]  # fmt: skip


@typed
def matmul(a: Tensor, b: Tensor) -> Tensor:
    """The matrix product. Vectors act as a row and a column, and leading dimensions broadcast."""
    return ops.matmul(a, b)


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
    return ops.addmv(t, matrix, vector, beta, alpha)


@typed
def addr(t: Tensor, a: Tensor, b: Tensor, beta: float, alpha: float) -> Tensor:
    """`beta * t + alpha * ger(a, b)`."""
    return ops.addr(t, a, b, beta, alpha)


@typed
def baddbmm(t: Tensor, a: Tensor, b: Tensor, beta: float, alpha: float) -> Tensor:
    """`beta * t + alpha * bmm(a, b)`."""
    return ops.baddbmm(t, a, b, beta, alpha)


@typed
def chainMatmul(matrices: Sequence[Tensor]) -> Tensor:
    """The product of several matrices, in the cheapest order."""
    return aten_products.chain_matmul(matrices)


@typed
def einsum(equation: str, tensors: Sequence[Tensor], path: Sequence[int] = ()) -> Tensor:
    """The sum of products that an equation such as `"ij,jk->ik"` describes.

    `path` is empty, or a pair of positions for each product. It is a hint, and does not change the result.
    """
    if path and (len(path) != 2 * len(tensors) - 2 or not set(path) <= set(range(len(tensors)))):
        raise ArgumentError("{path} is not a path for {count} tensors", path=path, count=len(tensors))
    return ops.einsum(equation, tensors)


@typed
def dist(p: float, other: Tensor, t: Tensor) -> Tensor:
    """The p-norm of `t - other`."""
    return ops.dist(t, other, p)


@typed
def det(a: Tensor) -> Tensor:
    """The determinant."""
    return ops.det(a)


@typed
def logdet(a: Tensor) -> Tensor:
    """The logarithm of the determinant."""
    return ops.logdet(a)


@typed
def inverse(a: Tensor) -> Tensor:
    """The inverse matrix."""
    return ops.inv(a)


@typed
def solve(b: Tensor, a: Tensor) -> Tensor:
    """The x of `a x = b`. The right side comes first."""
    return ops.solve(a, b)


@typed
def lstsq(b: Tensor, a: Tensor) -> Tensor:
    """The least-squares x of `a x = b`."""
    return ops.lstsq(a, b)[0]


@typed
def triangularSolve(
    a: Tensor, upper: bool, transpose: bool, unitriangular: bool, b: Tensor
) -> tuple[Tensor, Tensor]:
    """The x of `a x = b`, reading one triangle of `a` and perhaps transposing it; and a copy of `a`."""
    solution, copy = aten_matrices.triangular_solve(b, a, upper, transpose, unitriangular)
    return solution, copy


@typed
def luSolve(factors: Tensor, pivots: Tensor, b: Tensor) -> Tensor:
    """The x of `a x = b`, from LAPACK's LU factors and pivots of `a`."""
    return ops.lu_solve(factors, pivots, b)


@typed
def cholesky(triangle: Tri, a: Tensor) -> Tensor:
    """The triangular factor of a positive definite matrix."""
    return ops.cholesky(a, triangle._value_)


@typed
def choleskySolve(triangle: Tri, b: Tensor, factor: Tensor) -> Tensor:
    """The x of `a x = b`, from `cholesky(triangle, a)`."""
    return ops.cholesky_solve(b, factor, triangle._value_)


@typed
def choleskyInverse(triangle: Tri, factor: Tensor) -> Tensor:
    """The inverse of `a`, from `cholesky(triangle, a)`."""
    return ops.cholesky_inverse(factor, triangle._value_)


@typed
def geqrf(a: Tensor) -> tuple[Tensor, Tensor]:
    """LAPACK's QR: R with the reflectors below its diagonal, and their scales."""
    return ops.geqrf(a)


@typed
def orgqr(packed: Tensor, scales: Tensor) -> Tensor:
    """Q, from the results of `geqrf`."""
    return ops.householder_product(packed, scales)


@typed
def ormqr(scales: Tensor, b: Tensor, left: bool, transpose: bool, packed: Tensor) -> Tensor:
    """`Q b` or `b Q`, perhaps with Q transposed, from the results of `geqrf`."""
    return ops.ormqr(packed, scales, b, left, transpose)


@typed
def eig(a: Tensor) -> tuple[Tensor, Tensor]:
    """The complex eigenvalues, and the eigenvectors as columns."""
    return ops.eig(a)


@typed
def symeig(eigenvectors: bool, triangle: Tri, a: Tensor) -> tuple[Tensor, Tensor]:
    """A symmetric matrix's rising eigenvalues, and its eigenvectors if asked for, else an empty tensor."""
    if eigenvectors:
        return ops.eigh(a, triangle._value_)
    return ops.eigvalsh(a, triangle._value_), ops.zeros(Tensor, (0,), dtype_of(a))


@typed
def svd(some: bool, compute_uv: bool, a: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """U, the singular values and V (not its transpose). `some` trims U and V; if not computed, they are 0."""
    u, values, v = aten_matrices.svd(a, some, compute_uv)
    return u, values, v
