"""The linear algebra that gotch does not spell as methods."""

from collections.abc import Sequence

from ...core import ops
from ...core.errors import ArgumentError
from ...core.tensor import dtype_of
from ._dialect import checked
from ._kinds import OptionalInts, one, some, unsupported
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "Cdist",
    "ChainMatmul",
    "Einsum",
    "LinalgDet",
    "LinalgDiagonal",
    "LinalgHouseholderProduct",
    "LinalgInv",
    "LinalgLu",
    "LinalgLuFactor",
    "LinalgLuSolve",
    "LinalgMultiDot",
    "LinalgQr",
    "LinalgSlogdet",
    "LinalgSolve",
    "LinalgSvd",
    "LinalgSvdvals",
    "LinalgVander",
    "LinalgVecdot",
    "LuUnpack",
    "MustCdist",
    "MustChainMatmul",
    "MustEinsum",
    "MustLinalgDet",
    "MustLinalgDiagonal",
    "MustLinalgHouseholderProduct",
    "MustLinalgInv",
    "MustLinalgLu",
    "MustLinalgLuFactor",
    "MustLinalgLuSolve",
    "MustLinalgMultiDot",
    "MustLinalgQr",
    "MustLinalgSlogdet",
    "MustLinalgSolve",
    "MustLinalgSvd",
    "MustLinalgSvdvals",
    "MustLinalgVander",
    "MustLinalgVecdot",
    "MustLuUnpack",
    "MustVander",
    "Vander",
]


def _require_pivoting(pivot: bool) -> None:
    if not pivot:
        raise ArgumentError("LU without pivoting is not supported on the CPU")


@checked
def MustEinsum(equation: str, tensors: Sequence[Tensor], path: OptionalInts) -> Tensor:
    """The sum of products that an equation such as "ij,jk->ik" describes. `path` must be empty."""
    unsupported(path=some(path))
    return ops.einsum(equation, tensors)


Einsum = twin(MustEinsum)


@checked
def MustLinalgDet(a: Tensor) -> Tensor:
    """The determinant."""
    return ops.det(a)


LinalgDet = twin(MustLinalgDet)


@checked
def MustLinalgSlogdet(a: Tensor) -> tuple[Tensor, Tensor]:
    """The determinant's sign, and the logarithm of its magnitude."""
    return ops.slogdet(a)


LinalgSlogdet = twin(MustLinalgSlogdet)


@checked
def MustLinalgInv(a: Tensor) -> Tensor:
    """The inverse. A singular matrix is an error."""
    return ops.inv(a)


LinalgInv = twin(MustLinalgInv)


@checked
def MustLinalgSolve(a: Tensor, b: Tensor, left: bool) -> Tensor:
    """The x of `a @ x = b`, or of `x @ a = b`."""
    return ops.solve(a, b, left)


LinalgSolve = twin(MustLinalgSolve)


@checked
def MustLinalgDiagonal(a: Tensor, offset: int, dim1: int, dim2: int) -> Tensor:
    """View a diagonal of two dimensions."""
    return ops.diagonal(a, offset, dim1, dim2)


LinalgDiagonal = twin(MustLinalgDiagonal)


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


@checked
def MustLinalgLuSolve(lu: Tensor, pivots: Tensor, b: Tensor, left: bool, adjoint: bool) -> Tensor:
    """`LinalgSolve`, from the results of `LinalgLuFactor`."""
    return ops.lu_solve(lu, pivots, b, left, adjoint)


LinalgLuSolve = twin(MustLinalgLuSolve)


@checked
def MustLuUnpack(
    luData: Tensor, luPivots: Tensor, unpackData: bool, unpackPivots: bool
) -> tuple[Tensor, Tensor, Tensor]:
    """P, L and U, from the results of `LinalgLuFactor`. Those not asked for are empty."""
    (p, lower, upper), empty = ops.lu_unpack(luData, luPivots), ops.zeros(Tensor, (0,), dtype_of(luData))
    return p if unpackPivots else empty, lower if unpackData else empty, upper if unpackData else empty


LuUnpack = twin(MustLuUnpack)


@checked
def MustLinalgQr(a: Tensor, mode: str) -> tuple[Tensor, Tensor]:
    """Q and R, in the mode "reduced", "complete" or "r"."""
    return ops.qr(a, mode)


LinalgQr = twin(MustLinalgQr)


@checked
def MustLinalgHouseholderProduct(input: Tensor, tau: Tensor) -> Tensor:
    """Q, from the results of `Geqrf`."""
    return ops.householder_product(input, tau)


LinalgHouseholderProduct = twin(MustLinalgHouseholderProduct)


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


@checked
def MustLinalgMultiDot(tensors: Sequence[Tensor]) -> Tensor:
    """The product of several matrices, in the cheapest order."""
    return ops.multi_dot(tensors)


LinalgMultiDot = twin(MustLinalgMultiDot)


@checked
def MustChainMatmul(matrices: Sequence[Tensor]) -> Tensor:
    """The product of several matrices, in the cheapest order."""
    return ops.multi_dot(matrices)


ChainMatmul = twin(MustChainMatmul)


@checked
def MustLinalgVecdot(x: Tensor, y: Tensor, dim: int) -> Tensor:
    """The inner products along one dimension."""
    return ops.vecdot(x, y, dim)


LinalgVecdot = twin(MustLinalgVecdot)


@checked
def MustLinalgVander(x: Tensor, n: OptionalInts) -> Tensor:
    """The matrix whose columns are a vector's powers from 0 up."""
    return ops.vander(x, one(n))


LinalgVander = twin(MustLinalgVander)


@checked
def MustVander(x: Tensor, n: OptionalInts, increasing: bool) -> Tensor:
    """`LinalgVander`, with the powers falling unless `increasing` is set."""
    powers = ops.vander(x, one(n))
    return powers if increasing else ops.flip(powers, -1)


Vander = twin(MustVander)


@checked
def MustCdist(x1: Tensor, x2: Tensor, p: float, computeMode: OptionalInts) -> Tensor:
    """The p-norm distance from each row of `x1` to each row of `x2`. Every `computeMode` is exact."""
    one(computeMode)
    return ops.cdist(x1, x2, p)


Cdist = twin(MustCdist)
