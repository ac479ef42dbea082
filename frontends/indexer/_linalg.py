"""The linear algebra that gotch does not spell as methods."""

from collections.abc import Sequence

from ...core import ops
from ...core.errors import ArgumentError
from .._aten import linalg as aten_linalg
from .._aten import matrices as aten_matrices
from ._dialect import checked
from ._generating import OptionalInt, generated
from ._kinds import OptionalInts, some, unsupported
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "Cdist", "ChainMatmul", "Einsum", "LinalgDet", "LinalgDiagonal", "LinalgHouseholderProduct", "LinalgInv",
    "LinalgInvEx", "LinalgLu", "LinalgLuFactor", "LinalgLuFactorEx", "LinalgLuSolve",
    "LinalgMatrixRankAtolRtolTensor", "LinalgMatrixRankTolTensor", "LinalgMultiDot", "LinalgQr",
    "LinalgSlogdet", "LinalgSolve", "LinalgSolveEx", "LinalgSvd", "LinalgSvdvals", "LinalgVander",
    "LinalgVecdot", "LuUnpack", "MustCdist", "MustChainMatmul", "MustEinsum", "MustLinalgDet",
    "MustLinalgDiagonal", "MustLinalgHouseholderProduct", "MustLinalgInv", "MustLinalgInvEx", "MustLinalgLu",
    "MustLinalgLuFactor", "MustLinalgLuFactorEx", "MustLinalgLuSolve", "MustLinalgMatrixRankAtolRtolTensor",
    "MustLinalgMatrixRankTolTensor", "MustLinalgMultiDot", "MustLinalgQr", "MustLinalgSlogdet",
    "MustLinalgSolve", "MustLinalgSolveEx", "MustLinalgSvd", "MustLinalgSvdvals", "MustLinalgVander",
    "MustLinalgVecdot", "MustLuUnpack", "MustVander", "Vander",
]  # fmt: skip


def _linalg_det(a: Tensor) -> Tensor: ...
def _linalg_slogdet(a: Tensor) -> tuple[Tensor, Tensor]: ...
def _linalg_solve(a: Tensor, b: Tensor, left: bool) -> Tensor: ...
def _linalg_diagonal(a: Tensor, offset: int, dim1: int, dim2: int) -> Tensor: ...
def _linalg_lu_solve(lu: Tensor, pivots: Tensor, b: Tensor, left: bool, adjoint: bool) -> Tensor: ...
def _lu_unpack(
    luData: Tensor, luPivots: Tensor, unpackData: bool, unpackPivots: bool
) -> tuple[Tensor, Tensor, Tensor]: ...
def _linalg_qr(a: Tensor, mode: str) -> tuple[Tensor, Tensor]: ...
def _linalg_householder_product(input: Tensor, tau: Tensor) -> Tensor: ...
def _linalg_multi_dot(tensors: Sequence[Tensor]) -> Tensor: ...
def _chain_matmul(matrices: Sequence[Tensor]) -> Tensor: ...
def _linalg_vecdot(x: Tensor, y: Tensor, dim: int) -> Tensor: ...
def _linalg_vander(x: Tensor, n: OptionalInt) -> Tensor: ...
def _linalg_matrix_rank(
    input: Tensor, atol: Tensor | None, rtol: Tensor | None, hermitian: bool
) -> Tensor: ...
def _vander(x: Tensor, n: OptionalInt, increasing: bool) -> Tensor: ...
def _cdist(x1: Tensor, x2: Tensor, p: float, computeMode: OptionalInt) -> Tensor: ...


def _require_pivoting(pivot: bool) -> None:
    if not pivot:
        raise ArgumentError("LU without pivoting is not supported on the CPU")


@checked
def MustEinsum(equation: str, tensors: Sequence[Tensor], path: OptionalInts) -> Tensor:
    """The sum of products that an equation such as "ij,jk->ik" describes. `path` must be empty."""
    unsupported(path=some(path))
    return ops.einsum(equation, tensors)


Einsum = twin(MustEinsum)


MustLinalgDet, LinalgDet = generated(ops.det, _linalg_det, "The determinant.")
MustLinalgSlogdet, LinalgSlogdet = generated(
    ops.slogdet, _linalg_slogdet, "The determinant's sign, and the logarithm of its magnitude."
)
MustLinalgInv, LinalgInv = generated(ops.inv, _linalg_det, "The inverse. A singular matrix is an error.")
MustLinalgSolve, LinalgSolve = generated(ops.solve, _linalg_solve, "The x of `a @ x = b`, or of `x @ a = b`.")
MustLinalgDiagonal, LinalgDiagonal = generated(
    ops.diagonal, _linalg_diagonal, "View a diagonal of two dimensions."
)


@checked
def MustLinalgLu(a: Tensor, pivot: bool) -> tuple[Tensor, Tensor, Tensor]:
    """The P, L and U of `a = P @ L @ U`."""
    _require_pivoting(pivot)
    return ops.lu(a)


LinalgLu = twin(MustLinalgLu)


@checked
def MustLinalgLuFactor(a: Tensor, pivot: bool) -> tuple[Tensor, Tensor]:
    """L and U packed in one matrix, and the pivots."""
    _require_pivoting(pivot)
    return ops.lu_factor(a)


LinalgLuFactor = twin(MustLinalgLuFactor)


MustLinalgLuSolve, LinalgLuSolve = generated(
    ops.lu_solve, _linalg_lu_solve, "`LinalgSolve`, from the results of `LinalgLuFactor`."
)
MustLuUnpack, LuUnpack = generated(
    aten_matrices.lu_unpack,
    _lu_unpack,
    "P, L and U, from the results of `LinalgLuFactor`. Those not asked for are empty.",
)
MustLinalgQr, LinalgQr = generated(ops.qr, _linalg_qr, 'Q and R, in the mode "reduced", "complete" or "r".')
MustLinalgHouseholderProduct, LinalgHouseholderProduct = generated(
    ops.householder_product, _linalg_householder_product, "Q, from the results of `Geqrf`."
)


@checked
def MustLinalgSvd(a: Tensor, fullMatrices: bool, driver: str) -> tuple[Tensor, Tensor, Tensor]:
    """U, the singular values and V transposed. `driver` must be empty."""
    unsupported(driver=driver)
    return ops.svd(a, fullMatrices)


LinalgSvd = twin(MustLinalgSvd)


@checked
def MustLinalgSvdvals(a: Tensor, driver: str) -> Tensor:
    """The singular values, from the largest down. `driver` must be empty."""
    unsupported(driver=driver)
    return ops.svdvals(a)


LinalgSvdvals = twin(MustLinalgSvdvals)


MustLinalgMultiDot, LinalgMultiDot = generated(
    ops.multi_dot, _linalg_multi_dot, "The product of several matrices, in the cheapest order."
)
MustChainMatmul, ChainMatmul = generated(
    ops.multi_dot, _chain_matmul, "The product of several matrices, in the cheapest order."
)
MustLinalgVecdot, LinalgVecdot = generated(
    ops.vecdot, _linalg_vecdot, "The inner products along one dimension."
)
MustLinalgVander, LinalgVander = generated(
    ops.vander, _linalg_vander, "The matrix whose columns are a vector's powers from 0 up."
)
MustVander, Vander = generated(
    aten_matrices.vander, _vander, "`LinalgVander`, with the powers falling unless `increasing` is set."
)
MustCdist, Cdist = generated(
    aten_matrices.cdist,
    _cdist,
    "The p-norm distance from each row of `x1` to each row of `x2`. Every `computeMode` is exact.",
)
MustLinalgMatrixRankAtolRtolTensor, LinalgMatrixRankAtolRtolTensor = generated(
    ops.matrix_rank, _linalg_matrix_rank, "The rank, with optional tolerances for each matrix."
)


@checked
def MustLinalgMatrixRankTolTensor(input: Tensor, tol: Tensor, hermitian: bool) -> Tensor:
    """How many singular values exceed each matrix's `tol`."""
    return ops.matrix_rank(input, tol, 0, hermitian)


LinalgMatrixRankTolTensor = twin(MustLinalgMatrixRankTolTensor)


@checked
def MustLinalgInvEx(a: Tensor, checkErrors: bool) -> tuple[Tensor, Tensor]:
    """`LinalgInv`, and a status for each matrix: 0 unless it is singular."""
    inverse, status = aten_linalg.linalg_inv_ex(a, check_errors=checkErrors)
    return inverse, status


LinalgInvEx = twin(MustLinalgInvEx)


@checked
def MustLinalgSolveEx(a: Tensor, b: Tensor, left: bool, checkErrors: bool) -> tuple[Tensor, Tensor]:
    """`LinalgSolve`, and a status for each matrix: 0 unless it is singular."""
    solution, status = aten_linalg.linalg_solve_ex(a, b, left=left, check_errors=checkErrors)
    return solution, status


LinalgSolveEx = twin(MustLinalgSolveEx)


@checked
def MustLinalgLuFactorEx(a: Tensor, pivot: bool, checkErrors: bool) -> tuple[Tensor, Tensor, Tensor]:
    """`LinalgLuFactor`, and a status for each matrix: 0 unless it is singular."""
    factors, pivots, status = aten_linalg.linalg_lu_factor_ex(a, pivot=pivot, check_errors=checkErrors)
    return factors, pivots, status


LinalgLuFactorEx = twin(MustLinalgLuFactorEx)
