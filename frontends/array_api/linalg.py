"""The standard's linear algebra extension. Axes before the last two are a batch."""

from typing import Literal, NamedTuple

from ...core import ops
from ...core.checks import shape_with_rank
from ._array import Array
from ._dialect import DType, Ints, checked
from ._products import matmul, matrix_transpose, tensordot, vecdot, vectors_last
from ._promotion import inexact, promoted
from ._statistics import total_dtype

__all__ = [
    "EigResult", "QRResult", "SVDResult", "SlogdetResult", "cholesky", "cross", "det", "diagonal", "eig",
    "eigh", "eigvals", "eigvalsh", "inv", "matmul", "matrix_norm", "matrix_power", "matrix_rank",
    "matrix_transpose", "outer", "pinv", "qr", "slogdet", "solve", "svd", "svdvals", "tensordot", "trace",
    "vecdot", "vector_norm",
]  # fmt: skip


def __dir__() -> list[str]:
    return __all__


class EigResult(NamedTuple):
    """Eigenvalues, and their eigenvectors as columns of unit length."""

    eigenvalues: Array
    eigenvectors: Array


class QRResult(NamedTuple):
    """Orthonormal columns, and an upper triangular matrix."""

    Q: Array
    R: Array


class SlogdetResult(NamedTuple):
    """A determinant's sign, and the logarithm of its magnitude."""

    sign: Array
    logabsdet: Array


class SVDResult(NamedTuple):
    """Left singular vectors as columns, singular values from the largest down, and right vectors as rows."""

    U: Array
    S: Array
    Vh: Array


@checked
def cholesky(x: Array, /, *, upper: bool = False) -> Array:
    """The triangular factor of a positive-definite matrix."""
    return ops.cholesky(inexact(x), upper)


@checked
def qr(x: Array, /, *, mode: Literal["reduced", "complete"] = "reduced") -> QRResult:
    """The factors of `x = Q @ R`. "complete" makes Q square."""
    return QRResult(*ops.qr(inexact(x), mode))


@checked
def svd(x: Array, /, *, full_matrices: bool = True) -> SVDResult:
    """The singular value decomposition. With `full_matrices`, U and Vh are square."""
    return SVDResult(*ops.svd(inexact(x), full_matrices))


@checked
def svdvals(x: Array, /) -> Array:
    """The singular values, from the largest down."""
    return ops.svdvals(inexact(x))


@checked
def eig(x: Array, /) -> EigResult:
    """The eigenvalues and eigenvectors, which are both complex."""
    return EigResult(*ops.eig(inexact(x)))


@checked
def eigvals(x: Array, /) -> Array:
    """The eigenvalues, as complex numbers."""
    return ops.eigvals(inexact(x))


@checked
def eigh(x: Array, /) -> EigResult:
    """The rising eigenvalues and the eigenvectors of a Hermitian matrix, from its lower triangle."""
    return EigResult(*ops.eigh(inexact(x)))


@checked
def eigvalsh(x: Array, /) -> Array:
    """The rising eigenvalues of a Hermitian matrix, from its lower triangle."""
    return ops.eigvalsh(inexact(x))


@checked
def det(x: Array, /) -> Array:
    """The determinant."""
    return ops.det(inexact(x))


@checked
def slogdet(x: Array, /) -> SlogdetResult:
    """The determinant in two parts, which do not overflow."""
    return SlogdetResult(*ops.slogdet(inexact(x)))


@checked
def inv(x: Array, /) -> Array:
    """The inverse. A singular matrix is refused."""
    return ops.inv(inexact(x))


@checked
def pinv(x: Array, /, *, rtol: float | Array | None = None) -> Array:
    """The pseudo-inverse, without the singular values that `matrix_rank` would not count."""
    return ops.pinv(inexact(x), rtol=rtol)


@checked
def matrix_rank(x: Array, /, *, rtol: float | Array | None = None) -> Array:
    """How many singular values exceed `rtol` times the largest. The default is the longer side times eps."""
    return ops.matrix_rank(inexact(x), rtol=rtol)


@checked
def solve(x1: Array, x2: Array, /) -> Array:
    """The x of `x1 @ x = x2`. The right side is a vector only if it has one axis."""
    x1, x2 = promoted((inexact(x1), inexact(x2)))
    return ops.solve(x1, ops.unsqueeze(x2, 0) if 1 < x2.ndim == x1.ndim - 1 else x2)


@checked
def matrix_power(x: Array, n: int, /) -> Array:
    """A square matrix multiplied by itself; for a negative `n`, its inverse."""
    return ops.matrix_power(inexact(x) if n < 0 else x, n)


@checked
def cross(x1: Array, x2: Array, /, *, axis: int = -1) -> Array:
    """The cross products of the vectors of 3 along an axis."""
    x1, x2 = ops.broadcast_tensors(vectors_last(x1, x2, axis))
    return ops.movedim(ops.cross(x1, x2), -1, axis)


@checked
def outer(x1: Array, x2: Array, /) -> Array:
    """The matrix of products of two vectors' elements."""
    return ops.outer(*promoted((x1, x2)))


@checked
def diagonal(x: Array, /, *, offset: int = 0) -> Array:
    """A view of each matrix's diagonal. A positive offset is above the main one."""
    return ops.diagonal(x, offset, -2, -1)


@checked
def trace(x: Array, /, *, offset: int = 0, dtype: DType | None = None) -> Array:
    """The sum of each matrix's diagonal."""
    return ops.sum(ops.diagonal(x, offset, -2, -1), -1, False, total_dtype(x, dtype))


@checked
def matrix_norm(
    x: Array, /, *, keepdims: bool = False, ord: float | Literal["fro", "nuc"] | None = "fro"
) -> Array:
    """The norm of each matrix: "fro", "nuc", or plus or minus 1, 2 or infinity."""
    shape_with_rank(x, 2)
    return ops.matrix_norm(inexact(x), "fro" if ord is None else ord, keepdim=keepdims)


@checked
def vector_norm(x: Array, /, *, axis: Ints | None = None, keepdims: bool = False, ord: float = 2) -> Array:
    """The norm of the vectors in some axes, or of all the elements."""
    return ops.vector_norm(inexact(x), ord, axis, keepdims)
