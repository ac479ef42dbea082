"""Linear algebra. Dimensions before the last two are a batch."""

from collections.abc import Sequence
from typing import Any, Self

from ....core import ops
from ....core.checks import require_choice
from ..._aten import matrices as aten_matrices
from .._dialect import TensorBase, checked
from .._generating import OptionalFloat, Tensor, generated, in_place, unary, with_tensor
from .._kinds import DType, OptionalFloats, OptionalInts, ScalarLike, one
from .._results import twin


# fmt: off
def _svd(self: Any, some: bool, computeUv: bool, del_: bool = False) -> tuple[Tensor, Tensor, Tensor]: ...
def _slogdet(self: Any, del_: bool = False) -> tuple[Tensor, Tensor]: ...
def _matrix_power(self: Any, n: int, del_: bool = False) -> Tensor: ...
def _pinverse(self: Any, rcond: float, del_: bool = False) -> Tensor: ...
def _linalg_pinv_atol_rtol_float(
    self: Any, atol: OptionalFloat, rtol: OptionalFloat, hermitian: bool, del_: bool = False
) -> Tensor: ...
def _linalg_pinv_atol_rtol_tensor(
    self: Any, atol: Tensor | None, rtol: Tensor | None, hermitian: bool, del_: bool = False
) -> Tensor: ...
def _cholesky(self: Any, upper: bool, del_: bool = False) -> Tensor: ...
def _cholesky_solve(self: Any, input2: Tensor, upper: bool, del_: bool = False) -> Tensor: ...
def _lu_solve(self: Any, luData: Tensor, luPivots: Tensor, del_: bool = False) -> Tensor: ...
def _linalg_solve_triangular(
    self: Any, b: Tensor, upper: bool, left: bool, unitriangular: bool, del_: bool = False
) -> Tensor: ...
def _qr(self: Any, some: bool, del_: bool = False) -> tuple[Tensor, Tensor]: ...
def _ormqr(
    self: Any, input2: Tensor, input3: Tensor, left: bool, transpose: bool, del_: bool = False
) -> Tensor: ...
def _linalg_tensorinv(self: Any, ind: int, del_: bool = False) -> Tensor: ...
def _linalg_tensorsolve(self: Any, other: Tensor, dims: OptionalInts, del_: bool = False) -> Tensor: ...
def _linalg_cond(self: Any, p: ScalarLike | None, del_: bool = False) -> Tensor: ...
def _linalg_cond_pstr(self: Any, p: str, del_: bool = False) -> Tensor: ...
def _linalg_norm(
    self: Any, ord: ScalarLike | None, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float,
    del_: bool = False,
) -> Tensor: ...
def _linalg_norm_ord_str(
    self: Any, ord: str, dim: OptionalInts, keepdim: bool, dtype: DType = DType.Float, del_: bool = False
) -> Tensor: ...
def _pdist(self: Any, p: float, del_: bool = False) -> Tensor: ...
def _renorm(self: Any, p: ScalarLike, dim: int, maxnorm: ScalarLike, del_: bool = False) -> Tensor: ...
def _renorm_(self: Any, p: ScalarLike, dim: int, maxnorm: ScalarLike) -> None: ...
def _triangular_solve(
    self: Any, a: Tensor, upper: bool, transpose: bool, unitriangular: bool, del_: bool = False
) -> tuple[Tensor, Tensor]: ...
# fmt: on


def _is_upper(triangle: str) -> bool:
    require_choice(triangle.upper(), "the triangle", ("L", "U"))
    return triangle.upper() == "U"


class Linalg(TensorBase):
    """Inverses, factorisations and norms."""

    __slots__ = ()

    MustSvd, Svd = generated(
        aten_matrices.svd,
        _svd,
        "U, the singular values and V. `some` drops spare columns; without `computeUv`, U and V are 0.",
    )
    MustTrace, Trace = generated(ops.trace, unary, "The sum of a matrix's diagonal.")
    MustInverse, Inverse = generated(ops.inv, unary, "The inverse. A singular matrix is an error.")
    MustDet, Det = generated(ops.det, unary, "The determinant.")
    MustLogdet, Logdet = generated(ops.logdet, unary, "The logarithm of the determinant.")
    MustMatrixExp, MatrixExp = generated(ops.matrix_exp, unary, "The matrix exponential.")
    MustLinalgMatrixExp, LinalgMatrixExp = generated(ops.matrix_exp, unary, "The matrix exponential.")
    MustSlogdet, Slogdet = generated(
        ops.slogdet, _slogdet, "The determinant's sign, and the logarithm of its magnitude."
    )
    MustMatrixPower, MatrixPower = generated(
        ops.matrix_power, _matrix_power, "A square matrix raised to an integer power."
    )
    MustLinalgMatrixPower, LinalgMatrixPower = generated(
        ops.matrix_power, _matrix_power, "A square matrix raised to an integer power."
    )
    MustPinverse, Pinverse = generated(
        aten_matrices.pinverse,
        _pinverse,
        "The pseudo-inverse, without singular values below `rcond` times the largest.",
    )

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

    MustLinalgPinvAtolRtolFloat, LinalgPinvAtolRtolFloat = generated(
        ops.pinv,
        _linalg_pinv_atol_rtol_float,
        "The pseudo-inverse, with optional absolute and relative tolerances.",
    )

    @checked
    def MustLinalgMatrixRank(self, tol: float, hermitian: bool, del_: bool = False) -> Self:
        """How many singular values exceed `tol`."""
        return ops.matrix_rank(self, tol, 0, hermitian)

    LinalgMatrixRank = twin(MustLinalgMatrixRank)

    MustLinalgMatrixRankAtolRtolFloat, LinalgMatrixRankAtolRtolFloat = generated(
        ops.matrix_rank,
        _linalg_pinv_atol_rtol_float,
        "The rank, with optional absolute and relative tolerances.",
    )
    MustCholesky, Cholesky = generated(
        ops.cholesky, _cholesky, "The triangular factor of a positive definite matrix."
    )
    MustLinalgCholesky, LinalgCholesky = generated(
        ops.cholesky, _cholesky, "The triangular factor of a positive definite matrix."
    )
    MustCholeskyInverse, CholeskyInverse = generated(
        ops.cholesky_inverse, _cholesky, "A matrix's inverse, from its `Cholesky` factor."
    )
    MustCholeskySolve, CholeskySolve = generated(
        ops.cholesky_solve, _cholesky_solve, "The x of `a @ x = self`, from a's `Cholesky` factor."
    )
    MustLuSolve, LuSolve = generated(
        aten_matrices.lu_solve, _lu_solve, "The x of `a @ x = self`, from `LinalgLuFactor(a)`."
    )
    MustLinalgSolveTriangular, LinalgSolveTriangular = generated(
        ops.solve_triangular,
        _linalg_solve_triangular,
        "The x of `self @ x = b`, or of `x @ self = b`, reading one triangle.",
    )
    MustQr, Qr = generated(
        aten_matrices.qr,
        _qr,
        "An orthonormal Q, which is square unless `some` is set, and an upper triangular R.",
    )
    MustGeqrf, Geqrf = generated(
        ops.geqrf, _slogdet, "LAPACK's QR: R with the reflectors below its diagonal, and their scales."
    )
    MustOrgqr, Orgqr = generated(ops.householder_product, with_tensor, "Q, from the results of `Geqrf`.")
    MustOrmqr, Ormqr = generated(ops.ormqr, _ormqr, "A matrix multiplied by Q, from the results of `Geqrf`.")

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

    MustLinalgTensorinv, LinalgTensorinv = generated(
        ops.tensorinv, _linalg_tensorinv, "The inverse under `Tensordot` over `ind` dimensions."
    )
    MustLinalgTensorsolve, LinalgTensorsolve = generated(
        ops.tensorsolve, _linalg_tensorsolve, "The x whose `Tensordot` with this tensor is `other`."
    )
    MustLinalgCond, LinalgCond = generated(ops.cond, _linalg_cond, "The condition number in a p-norm.")
    MustLinalgCondPStr, LinalgCondPStr = generated(
        ops.cond, _linalg_cond_pstr, 'The condition number in the norm "fro" or "nuc".'
    )
    MustLinalgNorm, LinalgNorm = generated(
        ops.linalg_norm, _linalg_norm, "A vector norm over one dimension, or a matrix norm over two."
    )
    MustLinalgNormOrdStr, LinalgNormOrdStr = generated(
        ops.linalg_norm, _linalg_norm_ord_str, 'The matrix norm "fro" or "nuc".'
    )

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
    MustDist, Dist = generated(ops.dist, with_tensor, "The 2-norm of `self - other`.")
    MustPdist, Pdist = generated(ops.pdist, _pdist, "The p-norm distance between each pair of rows.")
    MustRenorm, Renorm = generated(
        ops.renorm, _renorm, "Each slice along `dim` whose p-norm exceeds `maxnorm`, scaled down to it."
    )
    MustRenorm_, Renorm_ = in_place(ops.renorm, _renorm_)
    MustTriangularSolve, TriangularSolve = generated(
        aten_matrices.triangular_solve,
        _triangular_solve,
        "The x of `a @ x = self`, reading one triangle, and a copy of `a` for each system.",
    )
    MustLinalgEig, LinalgEig = generated(ops.eig, _slogdet, "The complex eigenvalues and eigenvectors.")
    MustLinalgEigvals, LinalgEigvals = generated(ops.eigvals, unary, "The complex eigenvalues.")
    MustLinalgPinvAtolRtolTensor, LinalgPinvAtolRtolTensor = generated(
        ops.pinv, _linalg_pinv_atol_rtol_tensor, "The pseudo-inverse, with tolerances for each matrix."
    )

    @checked
    def MustLinalgCholeskyEx(self, upper: bool, checkErrors: bool, del_: bool = False) -> tuple[Self, Self]:
        """`LinalgCholesky`, and a status for each matrix: 0 if it is positive definite."""
        from ..._aten.linalg import linalg_cholesky_ex

        factor, status = linalg_cholesky_ex(self, upper=upper, check_errors=checkErrors)
        return factor, status

    LinalgCholeskyEx = twin(MustLinalgCholeskyEx)
