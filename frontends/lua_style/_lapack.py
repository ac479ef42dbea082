"""Torch7's LAPACK functions. As there, a matrix result is column-major, and `b` may be a vector."""

from functools import partial
from typing import Literal

from ...core import ops
from ...core.errors import ArgumentError
from ...core.tensor import count_of, dtype_of, shape_of
from ._base import Tensor, blank, check_rank
from ._forms import forms
from ._kinds import Real
from ._types import FLOATING

_forms = partial(forms, types=FLOATING, lays_out_results=True)

_Pair = tuple[Tensor, Tensor]
_Triangle = Literal["U", "L"]
_Transposition = Literal["N", "T"]
_Vectors = Literal["N", "V"]


def _matrix(a: Tensor) -> Tensor:
    check_rank(a, 2)
    return a


def _columns(b: Tensor) -> Tensor:
    check_rank(b, 1, 2)
    return ops.reshape(b, (shape_of(b)[0], -1))


def _column_major(matrix: Tensor) -> Tensor:
    return ops.t(ops.clone(ops.t(matrix)))


@_forms("b a", "res res2 b a")
def gesv(b: Tensor, a: Tensor) -> _Pair:
    """The x of `a * x = b`, and `a`'s LU factors in one matrix."""
    factors, pivots = ops.lu_factor(_matrix(a))
    return _column_major(ops.lu_solve(factors, pivots, _columns(b))), _column_major(factors)


@_forms("b a", "res res2 b a")
def gels(b: Tensor, a: Tensor) -> _Pair:
    """The least-squares or least-norm x of `a * x = b`, and `a`'s packed QR or LQ factors."""
    solution, factors = ops.gels(_matrix(a), _columns(b))
    return _column_major(solution), _column_major(factors)


@_forms("b a [uplo] [trans] [diag]", "res res2 b a [uplo] [trans] [diag]")
def trtrs(
    b: Tensor, a: Tensor, uplo: _Triangle = "U", trans: _Transposition = "N", diag: Literal["N", "U"] = "N"
) -> _Pair:
    """The x of `a * x = b` for one triangle of `a`, and a copy of `a`. `diag` "U" takes its diagonal as 1."""
    if diag == "N" and not ops.item(ops.all(ops.diagonal(_matrix(a)))):
        raise ArgumentError("the matrix is singular: its diagonal has a zero")
    system = ops.t(_matrix(a)) if trans == "T" else _matrix(a)
    is_upper = (uplo == "U") == (trans == "N")
    solution = ops.solve_triangular(system, _columns(b), is_upper, unit_diagonal=diag == "U")
    return _column_major(solution), _column_major(a)


@_forms("[res] a")
def inverse(a: Tensor) -> Tensor:
    """The inverse of a square matrix."""
    return _column_major(ops.inv(_matrix(a)))


@_forms("[res] a [uplo]")
def potrf(a: Tensor, uplo: _Triangle = "U") -> Tensor:
    """The Cholesky factor of a positive definite matrix: upper triangular, or lower for "L"."""
    return _column_major(ops.cholesky(_matrix(a), uplo == "U"))


@_forms("[res] b factor [uplo]")
def potrs(b: Tensor, factor: Tensor, uplo: _Triangle = "U") -> Tensor:
    """The x of `a * x = b`, from `potrf(a, uplo)`."""
    return _column_major(ops.cholesky_solve(_columns(b), _matrix(factor), uplo == "U"))


@_forms("[res] factor [uplo]")
def potri(factor: Tensor, uplo: _Triangle = "U") -> Tensor:
    """The inverse of `a`, from `potrf(a, uplo)`."""
    return _column_major(ops.cholesky_inverse(_matrix(factor), uplo == "U"))


@_forms("a [uplo] [tolerance]", "res pivots a [uplo] [tolerance]")
def pstrf(a: Tensor, uplo: _Triangle = "U", tolerance: Real = -1) -> _Pair:
    """The Cholesky factor of `a` with its rows and columns reordered, and that order as an IntTensor."""
    factor, order, rank = ops.pivoted_cholesky(_matrix(a), uplo == "U", tolerance)
    if ops.item(rank) < count_of(order):
        raise ArgumentError("the matrix is rank deficient, or not positive semidefinite")
    return _column_major(factor), order


@_forms("a [vectors] [uplo]", "res res2 a [vectors] [uplo]")
def symeig(a: Tensor, vectors: _Vectors = "N", uplo: _Triangle = "U") -> _Pair:
    """The rising eigenvalues of a symmetric matrix, from one triangle; and for "V" its eigenvectors."""
    if vectors == "N":
        return ops.eigvalsh(_matrix(a), uplo == "U"), blank(dtype_of(a))
    values, columns = ops.eigh(_matrix(a), uplo == "U")
    return values, _column_major(columns)


@_forms("a [vectors]", "res res2 a [vectors]")
def eig(a: Tensor, vectors: _Vectors = "N") -> _Pair:
    """The eigenvalues as rows of real and imaginary parts, and for "V" the eigenvectors as columns.

    The two columns of a conjugate pair hold the real and the imaginary part of its first vector.
    """
    if vectors == "N":
        values, packed = ops.eigvals(_matrix(a)), blank(dtype_of(a))
    else:
        values, columns = ops.eig(_matrix(a))
        is_second = ops.lt(ops.imag(values), 0)
        packed = _column_major(ops.where(is_second, ops.neg(ops.imag(columns)), ops.real(columns)))
    return ops.stack([ops.real(values), ops.imag(values)], 1), packed


@_forms("a [extent]", "res res2 res3 a [extent]")
def svd(a: Tensor, extent: Literal["S", "A"] = "S") -> tuple[Tensor, Tensor, Tensor]:
    """The U, S and V of `a = U * diag(S) * V.t()`. For "A", U and V are square."""
    left, values, right = ops.svd(_matrix(a), extent == "A")
    return _column_major(left), values, ops.clone(ops.t(right))


@_forms("a", "res res2 a")
def qr(a: Tensor) -> _Pair:
    """The orthonormal Q and the upper triangular R of `a = Q * R`."""
    orthonormal, triangular = ops.qr(_matrix(a))
    return _column_major(orthonormal), triangular


@_forms("a", "res res2 a")
def geqrf(a: Tensor) -> _Pair:
    """LAPACK's packed QR: R with the reflectors below its diagonal, and the reflectors' scales."""
    packed, scales = ops.geqrf(_matrix(a))
    return _column_major(packed), scales


@_forms("[res] packed scales")
def orgqr(packed: Tensor, scales: Tensor) -> Tensor:
    """`packed`, from `geqrf`, with a column of Q in place of each reflector."""
    check_rank(scales, 1)
    reflectors = ops.narrow(_matrix(packed), 1, 0, count_of(scales))
    others = ops.slice_along(packed, 1, count_of(scales), None)
    return _column_major(ops.cat([ops.householder_product(reflectors, scales), others], 1))


@_forms("[res] packed scales b [side] [trans]")
def ormqr(
    packed: Tensor, scales: Tensor, b: Tensor, side: Literal["L", "R"] = "L", trans: _Transposition = "N"
) -> Tensor:
    """`Q * b`, or for "R" `b * Q`, from the results of `geqrf`. "T" transposes Q."""
    return _column_major(ops.ormqr(_matrix(packed), scales, _matrix(b), side == "L", trans == "T"))
