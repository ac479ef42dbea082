"""Comparisons, masks and bits."""

from typing import Any, Self

from ....core import ops
from .._dialect import TensorBase, checked
from .._generating import (
    Tensor,
    generated,
    in_place,
    unary,
    unary_,
    with_scalar,
    with_scalar_,
    with_tensor,
    with_tensor_,
)
from .._kinds import ScalarLike, number
from .._results import twin


def _equal(self: Any, other: Tensor, del_: bool = False) -> bool: ...
def _isclose(
    self: Any, other: Tensor, rtol: float, atol: float, equalNan: bool, del_: bool = False
) -> Tensor: ...
def _allclose(
    self: Any, other: Tensor, rtol: float, atol: float, equalNan: bool, del_: bool = False
) -> bool: ...
def _masked_fill(self: Any, mask: Tensor, value: ScalarLike, del_: bool = False) -> Tensor: ...
def _masked_fill_(self: Any, mask: Tensor, value: ScalarLike) -> None: ...
def _masked_fill_tensor(self: Any, mask: Tensor, value: Tensor, del_: bool = False) -> Tensor: ...
def _masked_fill_tensor_(self: Any, mask: Tensor, value: Tensor) -> None: ...


class Logic(TensorBase):
    """Here the plain name takes a number: `Eq` a scalar, and `EqTensor` a tensor."""

    __slots__ = ()

    MustEq, Eq = generated(ops.eq, with_scalar, "Where `self == other`.")
    MustEq_, Eq_ = in_place(ops.eq, with_scalar_)
    MustEqTensor, EqTensor = generated(ops.eq, with_tensor, "Where `self == other`.")
    MustEqTensor_, EqTensor_ = in_place(ops.eq, with_tensor_)
    MustNe, Ne = generated(ops.ne, with_scalar, "Where `self != other`.")
    MustNe_, Ne_ = in_place(ops.ne, with_scalar_)
    MustNeTensor, NeTensor = generated(ops.ne, with_tensor, "Where `self != other`.")
    MustNeTensor_, NeTensor_ = in_place(ops.ne, with_tensor_)
    MustNotEqual, NotEqual = generated(ops.ne, with_scalar, "Where `self != other`.")
    MustNotEqual_, NotEqual_ = in_place(ops.ne, with_scalar_)
    MustNotEqualTensor, NotEqualTensor = generated(ops.ne, with_tensor, "Where `self != other`.")
    MustNotEqualTensor_, NotEqualTensor_ = in_place(ops.ne, with_tensor_)
    MustLt, Lt = generated(ops.lt, with_scalar, "Where `self < other`.")
    MustLt_, Lt_ = in_place(ops.lt, with_scalar_)
    MustLtTensor, LtTensor = generated(ops.lt, with_tensor, "Where `self < other`.")
    MustLtTensor_, LtTensor_ = in_place(ops.lt, with_tensor_)
    MustLess, Less = generated(ops.lt, with_scalar, "Where `self < other`.")
    MustLess_, Less_ = in_place(ops.lt, with_scalar_)
    MustLessTensor, LessTensor = generated(ops.lt, with_tensor, "Where `self < other`.")
    MustLessTensor_, LessTensor_ = in_place(ops.lt, with_tensor_)
    MustLe, Le = generated(ops.le, with_scalar, "Where `self <= other`.")
    MustLe_, Le_ = in_place(ops.le, with_scalar_)
    MustLeTensor, LeTensor = generated(ops.le, with_tensor, "Where `self <= other`.")
    MustLeTensor_, LeTensor_ = in_place(ops.le, with_tensor_)
    MustLessEqual, LessEqual = generated(ops.le, with_scalar, "Where `self <= other`.")
    MustLessEqual_, LessEqual_ = in_place(ops.le, with_scalar_)
    MustLessEqualTensor, LessEqualTensor = generated(ops.le, with_tensor, "Where `self <= other`.")
    MustLessEqualTensor_, LessEqualTensor_ = in_place(ops.le, with_tensor_)
    MustGt, Gt = generated(ops.gt, with_scalar, "Where `self > other`.")
    MustGt_, Gt_ = in_place(ops.gt, with_scalar_)
    MustGtTensor, GtTensor = generated(ops.gt, with_tensor, "Where `self > other`.")
    MustGtTensor_, GtTensor_ = in_place(ops.gt, with_tensor_)
    MustGreater, Greater = generated(ops.gt, with_scalar, "Where `self > other`.")
    MustGreater_, Greater_ = in_place(ops.gt, with_scalar_)
    MustGreaterTensor, GreaterTensor = generated(ops.gt, with_tensor, "Where `self > other`.")
    MustGreaterTensor_, GreaterTensor_ = in_place(ops.gt, with_tensor_)
    MustGe, Ge = generated(ops.ge, with_scalar, "Where `self >= other`.")
    MustGe_, Ge_ = in_place(ops.ge, with_scalar_)
    MustGeTensor, GeTensor = generated(ops.ge, with_tensor, "Where `self >= other`.")
    MustGeTensor_, GeTensor_ = in_place(ops.ge, with_tensor_)
    MustGreaterEqual, GreaterEqual = generated(ops.ge, with_scalar, "Where `self >= other`.")
    MustGreaterEqual_, GreaterEqual_ = in_place(ops.ge, with_scalar_)
    MustGreaterEqualTensor, GreaterEqualTensor = generated(ops.ge, with_tensor, "Where `self >= other`.")
    MustGreaterEqualTensor_, GreaterEqualTensor_ = in_place(ops.ge, with_tensor_)
    MustIsnan, Isnan = generated(ops.isnan, unary, "Where an element is NaN.")
    MustIsinf, Isinf = generated(ops.isinf, unary, "Where an element is infinite.")
    MustIsfinite, Isfinite = generated(ops.isfinite, unary, "Where an element is finite.")
    MustIsposinf, Isposinf = generated(ops.isposinf, unary, "Where an element is plus infinity.")
    MustIsneginf, Isneginf = generated(ops.isneginf, unary, "Where an element is minus infinity.")
    MustIsreal, Isreal = generated(ops.isreal, unary, "Where an element has no imaginary part.")
    MustSignbit, Signbit = generated(ops.signbit, unary, "Where the sign bit is set.")
    MustLogicalNot, LogicalNot = generated(ops.logical_not, unary, "Where an element is zero.")
    MustLogicalNot_, LogicalNot_ = in_place(ops.logical_not, unary_)
    MustLogicalAnd, LogicalAnd = generated(ops.logical_and, with_tensor, "Where both are nonzero.")
    MustLogicalAnd_, LogicalAnd_ = in_place(ops.logical_and, with_tensor_)
    MustLogicalOr, LogicalOr = generated(ops.logical_or, with_tensor, "Where either is nonzero.")
    MustLogicalOr_, LogicalOr_ = in_place(ops.logical_or, with_tensor_)
    MustLogicalXor, LogicalXor = generated(ops.logical_xor, with_tensor, "Where just one is nonzero.")
    MustLogicalXor_, LogicalXor_ = in_place(ops.logical_xor, with_tensor_)
    MustBitwiseNot, BitwiseNot = generated(ops.bitwise_not, unary, "`~self`.")
    MustBitwiseNot_, BitwiseNot_ = in_place(ops.bitwise_not, unary_)
    MustBitwiseAnd, BitwiseAnd = generated(ops.bitwise_and, with_scalar, "`self & other`.")
    MustBitwiseAnd_, BitwiseAnd_ = in_place(ops.bitwise_and, with_scalar_)
    MustBitwiseAndTensor, BitwiseAndTensor = generated(ops.bitwise_and, with_tensor, "`self & other`.")
    MustBitwiseAndTensor_, BitwiseAndTensor_ = in_place(ops.bitwise_and, with_tensor_)
    MustBitwiseOr, BitwiseOr = generated(ops.bitwise_or, with_scalar, "The bits set in either.")
    MustBitwiseOr_, BitwiseOr_ = in_place(ops.bitwise_or, with_scalar_)
    MustBitwiseOrTensor, BitwiseOrTensor = generated(ops.bitwise_or, with_tensor, "The bits set in either.")
    MustBitwiseOrTensor_, BitwiseOrTensor_ = in_place(ops.bitwise_or, with_tensor_)
    MustBitwiseXor, BitwiseXor = generated(ops.bitwise_xor, with_scalar, "`self ^ other`.")
    MustBitwiseXor_, BitwiseXor_ = in_place(ops.bitwise_xor, with_scalar_)
    MustBitwiseXorTensor, BitwiseXorTensor = generated(ops.bitwise_xor, with_tensor, "`self ^ other`.")
    MustBitwiseXorTensor_, BitwiseXorTensor_ = in_place(ops.bitwise_xor, with_tensor_)
    MustBitwiseLeftShift, BitwiseLeftShift = generated(
        ops.bitwise_left_shift, with_tensor, "`self << other`."
    )
    MustBitwiseLeftShift_, BitwiseLeftShift_ = in_place(ops.bitwise_left_shift, with_tensor_)
    MustBitwiseLeftShiftTensorScalar, BitwiseLeftShiftTensorScalar = generated(
        ops.bitwise_left_shift, with_scalar, "`self << other`."
    )
    MustBitwiseLeftShiftTensorScalar_, BitwiseLeftShiftTensorScalar_ = in_place(
        ops.bitwise_left_shift, with_scalar_
    )
    MustBitwiseRightShift, BitwiseRightShift = generated(
        ops.bitwise_right_shift, with_tensor, "`self >> other`."
    )
    MustBitwiseRightShift_, BitwiseRightShift_ = in_place(ops.bitwise_right_shift, with_tensor_)
    MustBitwiseRightShiftTensorScalar, BitwiseRightShiftTensorScalar = generated(
        ops.bitwise_right_shift, with_scalar, "`self >> other`."
    )
    MustBitwiseRightShiftTensorScalar_, BitwiseRightShiftTensorScalar_ = in_place(
        ops.bitwise_right_shift, with_scalar_
    )
    MustEqual, Equal = generated(ops.equal, _equal, "Whether the sizes and all the elements are equal.")
    MustIsclose, Isclose = generated(
        ops.isclose, _isclose, "Where the difference is at most `atol + rtol * abs(other)`."
    )
    MustAllclose, Allclose = generated(ops.allclose, _allclose, "Whether `Isclose` holds everywhere.")

    @checked
    def MustWhereSelf(self, condition: Self, other: Self, del_: bool = False) -> Self:
        """This tensor where `condition` holds, and `other` elsewhere."""
        return ops.where(condition, self, other)

    WhereSelf = twin(MustWhereSelf)

    @checked
    def MustWhereScalarother(self, condition: Self, other: ScalarLike, del_: bool = False) -> Self:
        """This tensor where `condition` holds, and `other` elsewhere."""
        return ops.where(condition, self, number(other))

    WhereScalarother = twin(MustWhereScalarother)

    MustMaskedFill, MaskedFill = generated(
        ops.masked_fill, _masked_fill, "This tensor with `value` where `mask` holds."
    )
    MustMaskedFill_, MaskedFill_ = in_place(ops.masked_fill, _masked_fill_)
    MustMaskedFillTensor, MaskedFillTensor = generated(
        ops.masked_fill, _masked_fill_tensor, "This tensor with `value` where `mask` holds."
    )
    MustMaskedFillTensor_, MaskedFillTensor_ = in_place(ops.masked_fill, _masked_fill_tensor_)
