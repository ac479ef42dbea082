"""Products of vectors and matrices."""

from collections.abc import Sequence
from typing import Self

from ....core import ops
from .._dialect import TensorBase, checked
from .._kinds import OptionalInts, ScalarLike, number, one
from .._results import twin
from .families import with_tensor


class Products(TensorBase):
    """Matrix multiplication, alone and added to a tensor."""

    __slots__ = ()

    MustMatmul, Matmul = with_tensor(ops.matmul, "`self @ other`, where leading dimensions broadcast.")
    MustLinalgMatmul, LinalgMatmul = with_tensor(
        ops.matmul, "`self @ other`, where leading dimensions broadcast."
    )
    MustMm, Mm = with_tensor(ops.mm, "The product of two matrices.")
    MustMv, Mv = with_tensor(ops.mv, "A matrix times a vector.")
    MustBmm, Bmm = with_tensor(ops.bmm, "The products of two stacks of matrices.")
    MustDot, Dot = with_tensor(ops.dot, "The inner product of two vectors.")
    MustVdot, Vdot = with_tensor(ops.dot, "The inner product of two vectors.")
    MustInner, Inner = with_tensor(ops.inner, "The sum of products over the last dimension of each.")
    MustKron, Kron = with_tensor(ops.kron, "The Kronecker product.")

    @checked
    def MustTensordot(
        self, other: Self, dimsSelf: Sequence[int], dimsOther: Sequence[int], del_: bool = False
    ) -> Self:
        """The sum of products over two lists of dimensions."""
        return ops.tensordot(self, other, (dimsSelf, dimsOther))

    Tensordot = twin(MustTensordot)

    @checked
    def MustCross(self, other: Self, dim: OptionalInts, del_: bool = False) -> Self:
        """Cross products along an optional dimension, by default the first of size 3."""
        return ops.cross(self, other, one(dim))

    Cross = twin(MustCross)

    @checked
    def MustLinalgCross(self, other: Self, dim: int, del_: bool = False) -> Self:
        """Cross products along `dim`."""
        return ops.cross(self, other, dim)

    LinalgCross = twin(MustLinalgCross)
    MustOuter, Outer = with_tensor(ops.outer, "The outer product of two vectors.")
    MustGer, Ger = with_tensor(ops.outer, "The outer product of two vectors.")

    @checked
    def MustAddmm(self, mat1: Self, mat2: Self, del_: bool = False) -> Self:
        """`self + mat1 @ mat2`."""
        return ops.addmm(self, mat1, mat2)

    Addmm = twin(MustAddmm)

    @checked
    def MustAddmm_(self, mat1: Self, mat2: Self) -> None:
        """`Addmm`, in place."""
        ops.in_place(ops.addmm, self, mat1, mat2)

    Addmm_ = twin(MustAddmm_)

    @checked
    def MustAddmv(self, mat: Self, vec: Self, del_: bool = False) -> Self:
        """`self + mat @ vec`."""
        return ops.addmv(self, mat, vec)

    Addmv = twin(MustAddmv)

    @checked
    def MustAddmv_(self, mat: Self, vec: Self) -> None:
        """`Addmv`, in place."""
        ops.in_place(ops.addmv, self, mat, vec)

    Addmv_ = twin(MustAddmv_)

    @checked
    def MustAddr(self, vec1: Self, vec2: Self, del_: bool = False) -> Self:
        """This tensor plus an outer product."""
        return ops.addr(self, vec1, vec2)

    Addr = twin(MustAddr)

    @checked
    def MustAddr_(self, vec1: Self, vec2: Self) -> None:
        """`Addr`, in place."""
        ops.in_place(ops.addr, self, vec1, vec2)

    Addr_ = twin(MustAddr_)

    @checked
    def MustAddbmm(self, batch1: Self, batch2: Self, del_: bool = False) -> Self:
        """This tensor plus the sum of a stack of products."""
        return ops.addbmm(self, batch1, batch2)

    Addbmm = twin(MustAddbmm)

    @checked
    def MustAddbmm_(self, batch1: Self, batch2: Self) -> None:
        """`Addbmm`, in place."""
        ops.in_place(ops.addbmm, self, batch1, batch2)

    Addbmm_ = twin(MustAddbmm_)

    @checked
    def MustBaddbmm(
        self, batch1: Self, batch2: Self, beta: ScalarLike, alpha: ScalarLike, del_: bool = False
    ) -> Self:
        """`beta * self + alpha * (batch1 @ batch2)`."""
        return ops.baddbmm(self, batch1, batch2, number(beta), number(alpha))

    Baddbmm = twin(MustBaddbmm)

    @checked
    def MustBaddbmm_(self, batch1: Self, batch2: Self) -> None:
        """Add a stack of products, in place."""
        ops.in_place(ops.baddbmm, self, batch1, batch2)

    Baddbmm_ = twin(MustBaddbmm_)
