"""Products of vectors and matrices."""

from collections.abc import Sequence
from typing import Any, Self

from ....core import ops
from ..._aten import forms as aten_forms
from .._dialect import TensorBase, checked
from .._generating import OptionalInt, Tensor, generated, in_place, with_tensor
from .._kinds import ScalarLike
from .._results import twin


def _cross(self: Any, other: Tensor, dim: OptionalInt, del_: bool = False) -> Tensor: ...
def _linalg_cross(self: Any, other: Tensor, dim: int, del_: bool = False) -> Tensor: ...
def _addmm(self: Any, mat1: Tensor, mat2: Tensor, del_: bool = False) -> Tensor: ...
def _addmm_(self: Any, mat1: Tensor, mat2: Tensor) -> None: ...
def _addmv(self: Any, mat: Tensor, vec: Tensor, del_: bool = False) -> Tensor: ...
def _addmv_(self: Any, mat: Tensor, vec: Tensor) -> None: ...
def _addr(self: Any, vec1: Tensor, vec2: Tensor, del_: bool = False) -> Tensor: ...
def _addr_(self: Any, vec1: Tensor, vec2: Tensor) -> None: ...
def _addbmm(self: Any, batch1: Tensor, batch2: Tensor, del_: bool = False) -> Tensor: ...
def _addbmm_(self: Any, batch1: Tensor, batch2: Tensor) -> None: ...
def _baddbmm(
    self: Any, batch1: Tensor, batch2: Tensor, beta: ScalarLike, alpha: ScalarLike, del_: bool = False
) -> Tensor: ...


class Products(TensorBase):
    """Matrix multiplication, alone and added to a tensor."""

    __slots__ = ()

    MustMatmul, Matmul = generated(
        ops.matmul, with_tensor, "`self @ other`, where leading dimensions broadcast."
    )
    MustLinalgMatmul, LinalgMatmul = generated(
        ops.matmul, with_tensor, "`self @ other`, where leading dimensions broadcast."
    )
    MustMm, Mm = generated(ops.mm, with_tensor, "The product of two matrices.")
    MustMv, Mv = generated(ops.mv, with_tensor, "A matrix times a vector.")
    MustBmm, Bmm = generated(ops.bmm, with_tensor, "The products of two stacks of matrices.")
    MustDot, Dot = generated(ops.dot, with_tensor, "The inner product of two vectors.")
    MustVdot, Vdot = generated(ops.vdot, with_tensor, "`Dot`, with this vector conjugated.")
    MustInner, Inner = generated(
        ops.inner, with_tensor, "The sum of products over the last dimension of each."
    )
    MustKron, Kron = generated(ops.kron, with_tensor, "The Kronecker product.")

    @checked
    def MustTensordot(
        self, other: Self, dimsSelf: Sequence[int], dimsOther: Sequence[int], del_: bool = False
    ) -> Self:
        """The sum of products over two lists of dimensions."""
        return ops.tensordot(self, other, (dimsSelf, dimsOther))

    Tensordot = twin(MustTensordot)

    MustCross, Cross = generated(
        ops.cross, _cross, "Cross products along an optional dimension, by default the first of size 3."
    )
    MustLinalgCross, LinalgCross = generated(ops.cross, _linalg_cross, "Cross products along `dim`.")
    MustOuter, Outer = generated(ops.outer, with_tensor, "The outer product of two vectors.")
    MustGer, Ger = generated(ops.outer, with_tensor, "The outer product of two vectors.")
    MustAddmm, Addmm = generated(ops.addmm, _addmm, "`self + mat1 @ mat2`.")
    MustAddmm_, Addmm_ = in_place(ops.addmm, _addmm_)
    MustAddmv, Addmv = generated(ops.addmv, _addmv, "`self + mat @ vec`.")
    MustAddmv_, Addmv_ = in_place(ops.addmv, _addmv_)
    MustAddr, Addr = generated(ops.addr, _addr, "This tensor plus an outer product.")
    MustAddr_, Addr_ = in_place(ops.addr, _addr_)
    MustAddbmm, Addbmm = generated(ops.addbmm, _addbmm, "This tensor plus the sum of a stack of products.")
    MustAddbmm_, Addbmm_ = in_place(ops.addbmm, _addbmm_)
    MustBaddbmm, Baddbmm = generated(ops.baddbmm, _baddbmm, "`beta * self + alpha * (batch1 @ batch2)`.")
    MustBaddbmm_, Baddbmm_ = generated(
        aten_forms.in_place(ops.baddbmm), _addbmm_, "Add a stack of products, in place."
    )

    @checked
    def MustBaddbmmOut(self, out: Self, batch1: Self, batch2: Self, del_: bool = False) -> Self:
        """`self + batch1 @ batch2`, written into `out`."""
        return ops.into(out, ops.baddbmm, self, batch1, batch2)

    BaddbmmOut = twin(MustBaddbmmOut)
