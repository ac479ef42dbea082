"""Comparisons, masks and bits."""

from typing import Self

from ....core import ops
from .._dialect import TensorBase, checked
from .._kinds import ScalarLike, number
from .._results import twin
from .families import unary, unary_, with_scalar, with_scalar_, with_tensor, with_tensor_


class Logic(TensorBase):
    """Here the plain name takes a number: `Eq` a scalar, and `EqTensor` a tensor."""

    __slots__ = ()

    MustEq, Eq = with_scalar(ops.eq, "Where `self == other`.")
    MustEq_, Eq_ = with_scalar_(ops.eq, "`Eq`, in place.")
    MustEqTensor, EqTensor = with_tensor(ops.eq, "Where `self == other`.")
    MustEqTensor_, EqTensor_ = with_tensor_(ops.eq, "`EqTensor`, in place.")
    MustNe, Ne = with_scalar(ops.ne, "Where `self != other`.")
    MustNe_, Ne_ = with_scalar_(ops.ne, "`Ne`, in place.")
    MustNeTensor, NeTensor = with_tensor(ops.ne, "Where `self != other`.")
    MustNeTensor_, NeTensor_ = with_tensor_(ops.ne, "`NeTensor`, in place.")
    MustNotEqual, NotEqual = with_scalar(ops.ne, "Where `self != other`.")
    MustNotEqual_, NotEqual_ = with_scalar_(ops.ne, "`NotEqual`, in place.")
    MustNotEqualTensor, NotEqualTensor = with_tensor(ops.ne, "Where `self != other`.")
    MustNotEqualTensor_, NotEqualTensor_ = with_tensor_(ops.ne, "`NotEqualTensor`, in place.")
    MustLt, Lt = with_scalar(ops.lt, "Where `self < other`.")
    MustLt_, Lt_ = with_scalar_(ops.lt, "`Lt`, in place.")
    MustLtTensor, LtTensor = with_tensor(ops.lt, "Where `self < other`.")
    MustLtTensor_, LtTensor_ = with_tensor_(ops.lt, "`LtTensor`, in place.")
    MustLess, Less = with_scalar(ops.lt, "Where `self < other`.")
    MustLess_, Less_ = with_scalar_(ops.lt, "`Less`, in place.")
    MustLessTensor, LessTensor = with_tensor(ops.lt, "Where `self < other`.")
    MustLessTensor_, LessTensor_ = with_tensor_(ops.lt, "`LessTensor`, in place.")
    MustLe, Le = with_scalar(ops.le, "Where `self <= other`.")
    MustLe_, Le_ = with_scalar_(ops.le, "`Le`, in place.")
    MustLeTensor, LeTensor = with_tensor(ops.le, "Where `self <= other`.")
    MustLeTensor_, LeTensor_ = with_tensor_(ops.le, "`LeTensor`, in place.")
    MustLessEqual, LessEqual = with_scalar(ops.le, "Where `self <= other`.")
    MustLessEqual_, LessEqual_ = with_scalar_(ops.le, "`LessEqual`, in place.")
    MustLessEqualTensor, LessEqualTensor = with_tensor(ops.le, "Where `self <= other`.")
    MustLessEqualTensor_, LessEqualTensor_ = with_tensor_(ops.le, "`LessEqualTensor`, in place.")
    MustGt, Gt = with_scalar(ops.gt, "Where `self > other`.")
    MustGt_, Gt_ = with_scalar_(ops.gt, "`Gt`, in place.")
    MustGtTensor, GtTensor = with_tensor(ops.gt, "Where `self > other`.")
    MustGtTensor_, GtTensor_ = with_tensor_(ops.gt, "`GtTensor`, in place.")
    MustGreater, Greater = with_scalar(ops.gt, "Where `self > other`.")
    MustGreater_, Greater_ = with_scalar_(ops.gt, "`Greater`, in place.")
    MustGreaterTensor, GreaterTensor = with_tensor(ops.gt, "Where `self > other`.")
    MustGreaterTensor_, GreaterTensor_ = with_tensor_(ops.gt, "`GreaterTensor`, in place.")
    MustGe, Ge = with_scalar(ops.ge, "Where `self >= other`.")
    MustGe_, Ge_ = with_scalar_(ops.ge, "`Ge`, in place.")
    MustGeTensor, GeTensor = with_tensor(ops.ge, "Where `self >= other`.")
    MustGeTensor_, GeTensor_ = with_tensor_(ops.ge, "`GeTensor`, in place.")
    MustGreaterEqual, GreaterEqual = with_scalar(ops.ge, "Where `self >= other`.")
    MustGreaterEqual_, GreaterEqual_ = with_scalar_(ops.ge, "`GreaterEqual`, in place.")
    MustGreaterEqualTensor, GreaterEqualTensor = with_tensor(ops.ge, "Where `self >= other`.")
    MustGreaterEqualTensor_, GreaterEqualTensor_ = with_tensor_(ops.ge, "`GreaterEqualTensor`, in place.")
    MustIsnan, Isnan = unary(ops.isnan, "Where an element is NaN.")
    MustIsinf, Isinf = unary(ops.isinf, "Where an element is infinite.")
    MustIsfinite, Isfinite = unary(ops.isfinite, "Where an element is finite.")
    MustIsposinf, Isposinf = unary(ops.isposinf, "Where an element is plus infinity.")
    MustIsneginf, Isneginf = unary(ops.isneginf, "Where an element is minus infinity.")
    MustIsreal, Isreal = unary(ops.isreal, "Where an element has no imaginary part.")
    MustSignbit, Signbit = unary(ops.signbit, "Where the sign bit is set.")
    MustLogicalNot, LogicalNot = unary(ops.logical_not, "Where an element is zero.")
    MustLogicalNot_, LogicalNot_ = unary_(ops.logical_not, "`LogicalNot`, in place.")
    MustLogicalAnd, LogicalAnd = with_tensor(ops.logical_and, "Where both are nonzero.")
    MustLogicalAnd_, LogicalAnd_ = with_tensor_(ops.logical_and, "`LogicalAnd`, in place.")
    MustLogicalOr, LogicalOr = with_tensor(ops.logical_or, "Where either is nonzero.")
    MustLogicalOr_, LogicalOr_ = with_tensor_(ops.logical_or, "`LogicalOr`, in place.")
    MustLogicalXor, LogicalXor = with_tensor(ops.logical_xor, "Where just one is nonzero.")
    MustLogicalXor_, LogicalXor_ = with_tensor_(ops.logical_xor, "`LogicalXor`, in place.")
    MustBitwiseNot, BitwiseNot = unary(ops.bitwise_not, "`~self`.")
    MustBitwiseNot_, BitwiseNot_ = unary_(ops.bitwise_not, "`BitwiseNot`, in place.")
    MustBitwiseAnd, BitwiseAnd = with_scalar(ops.bitwise_and, "`self & other`.")
    MustBitwiseAnd_, BitwiseAnd_ = with_scalar_(ops.bitwise_and, "`BitwiseAnd`, in place.")
    MustBitwiseAndTensor, BitwiseAndTensor = with_tensor(ops.bitwise_and, "`self & other`.")
    MustBitwiseAndTensor_, BitwiseAndTensor_ = with_tensor_(ops.bitwise_and, "`BitwiseAndTensor`, in place.")
    MustBitwiseOr, BitwiseOr = with_scalar(ops.bitwise_or, "The bits set in either.")
    MustBitwiseOr_, BitwiseOr_ = with_scalar_(ops.bitwise_or, "`BitwiseOr`, in place.")
    MustBitwiseOrTensor, BitwiseOrTensor = with_tensor(ops.bitwise_or, "The bits set in either.")
    MustBitwiseOrTensor_, BitwiseOrTensor_ = with_tensor_(ops.bitwise_or, "`BitwiseOrTensor`, in place.")
    MustBitwiseXor, BitwiseXor = with_scalar(ops.bitwise_xor, "`self ^ other`.")
    MustBitwiseXor_, BitwiseXor_ = with_scalar_(ops.bitwise_xor, "`BitwiseXor`, in place.")
    MustBitwiseXorTensor, BitwiseXorTensor = with_tensor(ops.bitwise_xor, "`self ^ other`.")
    MustBitwiseXorTensor_, BitwiseXorTensor_ = with_tensor_(ops.bitwise_xor, "`BitwiseXorTensor`, in place.")
    MustBitwiseLeftShift, BitwiseLeftShift = with_tensor(ops.bitwise_left_shift, "`self << other`.")
    MustBitwiseLeftShift_, BitwiseLeftShift_ = with_tensor_(
        ops.bitwise_left_shift, "`BitwiseLeftShift`, in place."
    )
    MustBitwiseLeftShiftTensorScalar, BitwiseLeftShiftTensorScalar = with_scalar(
        ops.bitwise_left_shift, "`self << other`."
    )
    MustBitwiseLeftShiftTensorScalar_, BitwiseLeftShiftTensorScalar_ = with_scalar_(
        ops.bitwise_left_shift, "`BitwiseLeftShiftTensorScalar`, in place."
    )
    MustBitwiseRightShift, BitwiseRightShift = with_tensor(ops.bitwise_right_shift, "`self >> other`.")
    MustBitwiseRightShift_, BitwiseRightShift_ = with_tensor_(
        ops.bitwise_right_shift, "`BitwiseRightShift`, in place."
    )
    MustBitwiseRightShiftTensorScalar, BitwiseRightShiftTensorScalar = with_scalar(
        ops.bitwise_right_shift, "`self >> other`."
    )
    MustBitwiseRightShiftTensorScalar_, BitwiseRightShiftTensorScalar_ = with_scalar_(
        ops.bitwise_right_shift, "`BitwiseRightShiftTensorScalar`, in place."
    )

    @checked
    def MustEqual(self, other: Self, del_: bool = False) -> bool:
        """Whether the sizes and all the elements are equal."""
        return ops.equal(self, other)

    Equal = twin(MustEqual)

    @checked
    def MustIsclose(self, other: Self, rtol: float, atol: float, equalNan: bool, del_: bool = False) -> Self:
        """Where the difference is at most `atol + rtol * abs(other)`."""
        return ops.isclose(self, other, rtol, atol, equalNan)

    Isclose = twin(MustIsclose)

    @checked
    def MustAllclose(self, other: Self, rtol: float, atol: float, equalNan: bool, del_: bool = False) -> bool:
        """Whether `Isclose` holds everywhere."""
        return ops.allclose(self, other, rtol, atol, equalNan)

    Allclose = twin(MustAllclose)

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

    @checked
    def MustMaskedFill(self, mask: Self, value: ScalarLike, del_: bool = False) -> Self:
        """This tensor with `value` where `mask` holds."""
        return ops.masked_fill(self, mask, number(value))

    MaskedFill = twin(MustMaskedFill)

    @checked
    def MustMaskedFill_(self, mask: Self, value: ScalarLike) -> None:
        """`MaskedFill`, in place."""
        ops.in_place(ops.masked_fill, self, mask, number(value))

    MaskedFill_ = twin(MustMaskedFill_)

    @checked
    def MustMaskedFillTensor(self, mask: Self, value: Self, del_: bool = False) -> Self:
        """This tensor with `value` where `mask` holds."""
        return ops.masked_fill(self, mask, value)

    MaskedFillTensor = twin(MustMaskedFillTensor)

    @checked
    def MustMaskedFillTensor_(self, mask: Self, value: Self) -> None:
        """`MaskedFillTensor`, in place."""
        ops.in_place(ops.masked_fill, self, mask, value)

    MaskedFillTensor_ = twin(MustMaskedFillTensor_)
