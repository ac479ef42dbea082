"""Linear algebra. Dimensions before the last two are a batch."""

from collections.abc import Sequence
from typing import Self

from ....core import ops
from ....core.checks import require_choice
from ....core.tensor import shape_of
from .._dialect import TensorBase, checked
from .._kinds import DType, OptionalFloats, OptionalInts, ScalarLike, number, number_or_none, one, some
from .._results import twin
from .families import unary, with_tensor


def _is_upper(triangle: str) -> bool:
    require_choice(triangle.upper(), "the triangle", ("L", "U"))
    return triangle.upper() == "U"


class Linalg(TensorBase):
    """Inverses, factorisations and norms."""

    __slots__ = ()

    @checked
    def MustSvd(self, some: bool, computeUv: bool, del_: bool = False) -> tuple[Self, Self, Self]:
        """U, the singular values and V. `some` drops spare columns; without `computeUv`, U and V are 0."""
        u, values, vh = ops.svd(self, not (some and computeUv))
        v = ops.adjoint(vh)
        return (u, values, v) if computeUv else (ops.zeros_like(u), values, ops.zeros_like(v))

    Svd = twin(MustSvd)

    MustTrace, Trace = unary(ops.trace, "The sum of a matrix's diagonal.")
    MustInverse, Inverse = unary(ops.inv, "The inverse. A singular matrix is an error.")
    MustDet, Det = unary(ops.det, "The determinant.")
    MustLogdet, Logdet = unary(ops.logdet, "The logarithm of the determinant.")
    MustMatrixExp, MatrixExp = unary(ops.matrix_exp, "The matrix exponential.")
    MustLinalgMatrixExp, LinalgMatrixExp = unary(ops.matrix_exp, "The matrix exponential.")

    @checked
    def MustSlogdet(self, del_: bool = False) -> tuple[Self, Self]:
        """The determinant's sign, and the logarithm of its magnitude."""
        return ops.slogdet(self)

    Slogdet = twin(MustSlogdet)

    @checked
    def MustMatrixPower(self, n: int, del_: bool = False) -> Self:
        """A square matrix raised to an integer power."""
        return ops.matrix_power(self, n)

    MatrixPower = twin(MustMatrixPower)

    @checked
    def MustLinalgMatrixPower(self, n: int, del_: bool = False) -> Self:
        """A square matrix raised to an integer power."""
        return ops.matrix_power(self, n)

    LinalgMatrixPower = twin(MustLinalgMatrixPower)

    @checked
    def MustPinverse(self, rcond: float, del_: bool = False) -> Self:
        """The pseudo-inverse, without singular values below `rcond` times the largest."""
        return ops.pinv(self, 0, rcond)

    Pinverse = twin(MustPinverse)

    @checked
    def MustLinalgPinv(self, rcond: float, hermitian: bool, del_: bool = False) -> Self:
        """`Pinverse`, of a matrix that may be declared symmetric."""
        return ops.pinv(self, 0, rcond, hermitian)

    LinalgPinv = twin(MustLinalgPinv)

    @checked
    def MustLinalgPinvRcondTensor(self, rcond: Self, hermitian: bool, del_: bool = False) -> Self:
        """`Pinverse`, of a matrix that may be declared symmetric."""
        return ops.pinv(self, 0, rcond, hermitian)

    LinalgPinvRcondTensor = twin(MustLinalgPinvRcondTensor)

    @checked
    def MustLinalgPinvAtolRtolFloat(
        self, atol: OptionalFloats, rtol: OptionalFloats, hermitian: bool, del_: bool = False
    ) -> Self:
        """The pseudo-inverse, with optional absolute and relative tolerances."""
        return ops.pinv(self, one(atol), one(rtol), hermitian)

    LinalgPinvAtolRtolFloat = twin(MustLinalgPinvAtolRtolFloat)

    @checked
    def MustLinalgMatrixRank(self, tol: float, hermitian: bool, del_: bool = False) -> Self:
        """How many singular values exceed `tol`."""
        return ops.matrix_rank(self, tol, 0, hermitian)

    LinalgMatrixRank = twin(MustLinalgMatrixRank)

    @checked
    def MustLinalgMatrixRankAtolRtolFloat(
        self, atol: OptionalFloats, rtol: OptionalFloats, hermitian: bool, del_: bool = False
    ) -> Self:
        """The rank, with optional absolute and relative tolerances."""
        return ops.matrix_rank(self, one(atol), one(rtol), hermitian)

    LinalgMatrixRankAtolRtolFloat = twin(MustLinalgMatrixRankAtolRtolFloat)

    @checked
    def MustCholesky(self, upper: bool, del_: bool = False) -> Self:
        """The triangular factor of a positive definite matrix."""
        return ops.cholesky(self, upper)

    Cholesky = twin(MustCholesky)

    @checked
    def MustLinalgCholesky(self, upper: bool, del_: bool = False) -> Self:
        """The triangular factor of a positive definite matrix."""
        return ops.cholesky(self, upper)

    LinalgCholesky = twin(MustLinalgCholesky)

    @checked
    def MustCholeskyInverse(self, upper: bool, del_: bool = False) -> Self:
        """A matrix's inverse, from its `Cholesky` factor."""
        return ops.cholesky_inverse(self, upper)

    CholeskyInverse = twin(MustCholeskyInverse)

    @checked
    def MustCholeskySolve(self, input2: Self, upper: bool, del_: bool = False) -> Self:
        """The x of `a @ x = self`, from a's `Cholesky` factor."""
        return ops.cholesky_solve(self, input2, upper)

    CholeskySolve = twin(MustCholeskySolve)

    @checked
    def MustLuSolve(self, luData: Self, luPivots: Self, del_: bool = False) -> Self:
        """The x of `a @ x = self`, from `LinalgLuFactor(a)`."""
        return ops.lu_solve(luData, luPivots, self)

    LuSolve = twin(MustLuSolve)

    @checked
    def MustLinalgSolveTriangular(
        self, b: Self, upper: bool, left: bool, unitriangular: bool, del_: bool = False
    ) -> Self:
        """The x of `self @ x = b`, or of `x @ self = b`, reading one triangle."""
        return ops.solve_triangular(self, b, upper, left, unitriangular)

    LinalgSolveTriangular = twin(MustLinalgSolveTriangular)

    @checked
    def MustQr(self, some: bool, del_: bool = False) -> tuple[Self, Self]:
        """An orthonormal Q, which is square unless `some` is set, and an upper triangular R."""
        return ops.qr(self, "reduced" if some else "complete")

    Qr = twin(MustQr)

    @checked
    def MustGeqrf(self, del_: bool = False) -> tuple[Self, Self]:
        """LAPACK's QR: R with the reflectors below its diagonal, and their scales."""
        return ops.geqrf(self)

    Geqrf = twin(MustGeqrf)
    MustOrgqr, Orgqr = with_tensor(ops.householder_product, "Q, from the results of `Geqrf`.")

    @checked
    def MustOrmqr(self, input2: Self, input3: Self, left: bool, transpose: bool, del_: bool = False) -> Self:
        """A matrix multiplied by Q, from the results of `Geqrf`."""
        return ops.ormqr(self, input2, input3, left, transpose)

    Ormqr = twin(MustOrmqr)

    @checked
    def MustLinalgEigh(self, uplo: str, del_: bool = False) -> tuple[Self, Self]:
        """A symmetric matrix's rising eigenvalues and its eigenvectors, from triangle "L" or "U"."""
        return ops.eigh(self, _is_upper(uplo))

    LinalgEigh = twin(MustLinalgEigh)

    @checked
    def MustLinalgEigvalsh(self, uplo: str, del_: bool = False) -> Self:
        """The eigenvalues of `LinalgEigh`."""
        return ops.eigvalsh(self, _is_upper(uplo))

    LinalgEigvalsh = twin(MustLinalgEigvalsh)

    @checked
    def MustLinalgLstsq(
        self, b: Self, rcond: OptionalFloats, driver: str, del_: bool = False
    ) -> tuple[Self, Self, Self, Self]:
        """The least-squares x of `self @ x = b`, its residuals, the rank and the singular values."""
        return ops.lstsq(self, b, one(rcond), driver or "gelsy")

    LinalgLstsq = twin(MustLinalgLstsq)

    @checked
    def MustLinalgTensorinv(self, ind: int, del_: bool = False) -> Self:
        """The inverse under `Tensordot` over `ind` dimensions."""
        return ops.tensorinv(self, ind)

    LinalgTensorinv = twin(MustLinalgTensorinv)

    @checked
    def MustLinalgTensorsolve(self, other: Self, dims: OptionalInts, del_: bool = False) -> Self:
        """The x whose `Tensordot` with this tensor is `other`."""
        return ops.tensorsolve(self, other, some(dims))

    LinalgTensorsolve = twin(MustLinalgTensorsolve)

    @checked
    def MustLinalgCond(self, p: ScalarLike | None, del_: bool = False) -> Self:
        """The condition number in a p-norm."""
        return ops.cond(self, number_or_none(p))

    LinalgCond = twin(MustLinalgCond)

    @checked
    def MustLinalgCondPStr(self, p: str, del_: bool = False) -> Self:
        """The condition number in the norm "fro" or "nuc"."""
        return ops.cond(self, p)

    LinalgCondPStr = twin(MustLinalgCondPStr)

    @checked
    def MustLinalgNorm(
        self,
        ord: ScalarLike | None,
        dim: OptionalInts,
        keepdim: bool,
        dtype: DType = DType.Float,
        del_: bool = False,
    ) -> Self:
        """A vector norm over one dimension, or a matrix norm over two."""
        return ops.linalg_norm(self, number_or_none(ord), some(dim), keepdim, dtype.value)

    LinalgNorm = twin(MustLinalgNorm)

    @checked
    def MustLinalgNormOrdStr(
        self, ord: str, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
    ) -> Self:
        """The matrix norm "fro" or "nuc"."""
        return ops.linalg_norm(self, ord, some(dim), keepdim, dtype.value)

    LinalgNormOrdStr = twin(MustLinalgNormOrdStr)

    @checked
    def MustNuclearNorm(self, keepdim: bool, del_: bool = False) -> Self:
        """The sum of a matrix's singular values."""
        return ops.linalg_norm(self, "nuc", None, keepdim)

    NuclearNorm = twin(MustNuclearNorm)

    @checked
    def MustNuclearNormDim(self, dim: Sequence[int], keepdim: bool, del_: bool = False) -> Self:
        """`NuclearNorm` of the matrices in two dimensions."""
        return ops.matrix_norm(self, "nuc", dim, keepdim)

    NuclearNormDim = twin(MustNuclearNormDim)
    MustDist, Dist = with_tensor(ops.dist, "The 2-norm of `self - other`.")

    @checked
    def MustPdist(self, p: float, del_: bool = False) -> Self:
        """The p-norm distance between each pair of rows."""
        return ops.pdist(self, p)

    Pdist = twin(MustPdist)

    @checked
    def MustRenorm(self, p: ScalarLike, dim: int, maxnorm: ScalarLike, del_: bool = False) -> Self:
        """Each slice along `dim` whose p-norm exceeds `maxnorm`, scaled down to it."""
        return ops.renorm(self, number(p), dim, number(maxnorm))

    Renorm = twin(MustRenorm)

    @checked
    def MustRenorm_(self, p: ScalarLike, dim: int, maxnorm: ScalarLike) -> None:
        """`Renorm`, in place."""
        ops.in_place(ops.renorm, self, number(p), dim, number(maxnorm))

    Renorm_ = twin(MustRenorm_)

    @checked
    def MustTriangularSolve(
        self, a: Self, upper: bool, transpose: bool, unitriangular: bool, del_: bool = False
    ) -> tuple[Self, Self]:
        """The x of `a @ x = self`, reading one triangle, and a copy of `a` for each system."""
        matrix = ops.transpose(a, -2, -1) if transpose else a
        solution = ops.solve_triangular(matrix, self, upper != transpose, True, unitriangular)
        return solution, ops.clone(ops.expand(a, (*shape_of(solution)[:-2], -1, -1)))

    TriangularSolve = twin(MustTriangularSolve)
