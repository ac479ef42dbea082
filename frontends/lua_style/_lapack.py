"""Torch7's LAPACK functions. As there, a matrix result is column-major, and `b` may be a vector."""

from __future__ import annotations

from typing import Literal

from ...core import ops
from ...core.errors import ArgumentError
from ...core.tensor import count_of, dtype_of, is_contiguous, resize, shape_of, strides_of
from ...core.torch7.ops import column_major
from ._base import Tensor, blank, check_rank, store
from ._forms import with_result, with_results
from ._kinds import Real
from ._types import FLOATING

__all__ = [
    "eig", "gels", "geqrf", "gesv", "inverse", "orgqr", "ormqr", "potrf", "potri", "potrs", "pstrf", "qr",
    "svd", "symeig", "trtrs",
]  # fmt: skip

Triangle = Literal["U", "L"]
Transposition = Literal["N", "T"]
Vectors = Literal["N", "V"]


def _matrix(a: Tensor) -> Tensor:
    check_rank(a, 2)
    return a


def _columns(b: Tensor) -> Tensor:
    check_rank(b, 1, 2)
    return b if len(shape_of(b)) == 2 else ops.reshape(b, (shape_of(b)[0], 1))


def _laid_out(res: Tensor, value: Tensor) -> Tensor:
    """A contiguous result tensor takes the value's strides."""
    return store(resize(res, shape_of(value), strides_of(value)) if is_contiguous(res) else res, value)


@with_results("res res2", FLOATING, _laid_out)
def gesv(b: Tensor, a: Tensor) -> tuple[Tensor, Tensor]:
    """The x of `a * x = b`, and `a`'s LU factors in one matrix."""
    factors, pivots = ops.lu_factor(_matrix(a))
    return column_major(ops.lu_solve(factors, pivots, _columns(b))), column_major(factors)


@with_results("res res2", FLOATING, _laid_out)
def gels(b: Tensor, a: Tensor) -> tuple[Tensor, Tensor]:
    """The least-squares or least-norm x of `a * x = b`, and `a`'s packed QR or LQ factors."""
    solution, factors = ops.gels(_matrix(a), _columns(b))
    return column_major(solution), column_major(factors)


@with_results("res res2", FLOATING, _laid_out)
def trtrs(
    b: Tensor, a: Tensor, uplo: Triangle = "U", trans: Transposition = "N", diag: Literal["N", "U"] = "N"
) -> tuple[Tensor, Tensor]:
    """The x of `a * x = b` for one triangle of `a`, and a copy of `a`. `diag` "U" takes its diagonal as 1."""
    if diag == "N" and 0 in ops.to_list(ops.diagonal(_matrix(a))):
        raise ArgumentError("the matrix is singular: its diagonal has a zero")
    system = ops.t(_matrix(a)) if trans == "T" else _matrix(a)
    is_upper = (uplo == "U") == (trans == "N")
    solution = ops.solve_triangular(system, _columns(b), is_upper, unit_diagonal=diag == "U")
    return column_major(solution), column_major(a)


@with_result(FLOATING, _laid_out)
def inverse(a: Tensor) -> Tensor:
    """The inverse of a square matrix."""
    return column_major(ops.inv(_matrix(a)))


@with_result(FLOATING, _laid_out)
def potrf(a: Tensor, uplo: Triangle = "U") -> Tensor:
    """The Cholesky factor of a positive definite matrix: upper triangular, or lower for "L"."""
    return column_major(ops.cholesky(_matrix(a), uplo == "U"))


@with_result(FLOATING, _laid_out)
def potrs(b: Tensor, factor: Tensor, uplo: Triangle = "U") -> Tensor:
    """The x of `a * x = b`, from `potrf(a, uplo)`."""
    return column_major(ops.cholesky_solve(_columns(b), _matrix(factor), uplo == "U"))


@with_result(FLOATING, _laid_out)
def potri(factor: Tensor, uplo: Triangle = "U") -> Tensor:
    """The inverse of `a`, from `potrf(a, uplo)`."""
    return column_major(ops.cholesky_inverse(_matrix(factor), uplo == "U"))


@with_results("res pivots", FLOATING, _laid_out)
def pstrf(a: Tensor, uplo: Triangle = "U", tolerance: Real = -1) -> tuple[Tensor, Tensor]:
    """The Cholesky factor of `a` with its rows and columns reordered, and that order as an IntTensor."""
    factor, order, rank = ops.pivoted_cholesky(_matrix(a), uplo == "U", tolerance)
    if ops.item(rank) < count_of(order):
        raise ArgumentError("the matrix is rank deficient, or not positive semidefinite")
    return column_major(factor), order


@with_results("res res2", FLOATING, _laid_out)
def symeig(a: Tensor, vectors: Vectors = "N", uplo: Triangle = "U") -> tuple[Tensor, Tensor]:
    """The rising eigenvalues of a symmetric matrix, from one triangle; and for "V" its eigenvectors."""
    if vectors == "N":
        return ops.eigvalsh(_matrix(a), uplo == "U"), blank(dtype_of(a))
    values, columns = ops.eigh(_matrix(a), uplo == "U")
    return values, column_major(columns)


@with_results("res res2", FLOATING, _laid_out)
def eig(a: Tensor, vectors: Vectors = "N") -> tuple[Tensor, Tensor]:
    """The eigenvalues as rows of real and imaginary parts, and for "V" the eigenvectors as columns.

    The two columns of a conjugate pair hold the real and the imaginary part of its first vector.
    """
    if vectors == "N":
        values, packed = ops.eigvals(_matrix(a)), blank(dtype_of(a))
    else:
        values, columns = ops.eig(_matrix(a))
        is_second = ops.lt(ops.imag(values), 0)
        packed = column_major(ops.where(is_second, ops.neg(ops.imag(columns)), ops.real(columns)))
    return ops.stack([ops.real(values), ops.imag(values)], 1), packed


@with_results("res res2 res3", FLOATING, _laid_out)
def svd(a: Tensor, extent: Literal["S", "A"] = "S") -> tuple[Tensor, Tensor, Tensor]:
    """The U, S and V of `a = U * diag(S) * V.t()`. For "A", U and V are square."""
    left, values, right = ops.svd(_matrix(a), extent == "A")
    return column_major(left), values, ops.clone(ops.t(right))


@with_results("res res2", FLOATING, _laid_out)
def qr(a: Tensor) -> tuple[Tensor, Tensor]:
    """The orthonormal Q and the upper triangular R of `a = Q * R`."""
    orthonormal, triangular = ops.qr(_matrix(a))
    return column_major(orthonormal), triangular


@with_results("res res2", FLOATING, _laid_out)
def geqrf(a: Tensor) -> tuple[Tensor, Tensor]:
    """LAPACK's packed QR: R with the reflectors below its diagonal, and the reflectors' scales."""
    packed, scales = ops.geqrf(_matrix(a))
    return column_major(packed), scales


@with_result(FLOATING, _laid_out)
def orgqr(packed: Tensor, scales: Tensor) -> Tensor:
    """`packed`, from `geqrf`, with a column of Q in place of each reflector."""
    check_rank(scales, 1)
    count, columns = count_of(scales), shape_of(_matrix(packed))[1]
    if count == columns:
        return column_major(ops.householder_product(packed, scales))
    reflectors, others = ops.narrow(packed, 1, 0, count), ops.narrow(packed, 1, count, columns - count)
    return column_major(ops.cat([ops.householder_product(reflectors, scales), others], 1))


@with_result(FLOATING, _laid_out)
def ormqr(
    packed: Tensor, scales: Tensor, b: Tensor, side: Literal["L", "R"] = "L", trans: Transposition = "N"
) -> Tensor:
    """`Q * b`, or for "R" `b * Q`, from the results of `geqrf`. "T" transposes Q."""
    return column_major(ops.ormqr(_matrix(packed), scales, _matrix(b), side == "L", trans == "T"))
