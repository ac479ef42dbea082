"""The ops that gotch spells as functions, because their first argument is not one tensor."""

from collections.abc import Sequence

from ...core import dtypes, ops
from ._checking import checked
from ._kinds import DType, ScalarLike, number
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "BitwiseAndScalarTensor",
    "BitwiseLeftShiftScalarTensor",
    "BitwiseOrScalarTensor",
    "BitwiseRightShiftScalarTensor",
    "BitwiseXorScalarTensor",
    "BroadcastTensors",
    "CanCast",
    "Cat",
    "Concat",
    "Concatenate",
    "MustBitwiseAndScalarTensor",
    "MustBitwiseLeftShiftScalarTensor",
    "MustBitwiseOrScalarTensor",
    "MustBitwiseRightShiftScalarTensor",
    "MustBitwiseXorScalarTensor",
    "MustBroadcastTensors",
    "MustCanCast",
    "MustCat",
    "MustConcat",
    "MustConcatenate",
    "MustPowScalar",
    "MustRemainderScalarTensor",
    "MustStack",
    "MustWhere",
    "MustWhereScalar",
    "MustWhereScalarself",
    "PowScalar",
    "RemainderScalarTensor",
    "Stack",
    "Where",
    "WhereScalar",
    "WhereScalarself",
]


@checked
def MustCat(tensors: Sequence[Tensor], dim: int) -> Tensor:
    """Tensors joined along a dimension."""
    return ops.cat(tensors, dim)


Cat = twin(MustCat)


@checked
def MustConcat(tensors: Sequence[Tensor], dim: int) -> Tensor:
    """Tensors joined along a dimension."""
    return ops.cat(tensors, dim)


Concat = twin(MustConcat)


@checked
def MustConcatenate(tensors: Sequence[Tensor], dim: int) -> Tensor:
    """Tensors joined along a dimension."""
    return ops.cat(tensors, dim)


Concatenate = twin(MustConcatenate)


@checked
def MustStack(tensors: Sequence[Tensor], dim: int) -> Tensor:
    """Tensors of one shape joined along a new dimension."""
    return ops.stack(tensors, dim)


Stack = twin(MustStack)


@checked
def MustBroadcastTensors(tensors: Sequence[Tensor]) -> list[Tensor]:
    """A view of each tensor in their common shape."""
    return ops.broadcast_tensors(tensors)


BroadcastTensors = twin(MustBroadcastTensors)


@checked
def MustWhere(condition: Tensor) -> list[Tensor]:
    """The positions where `condition` holds, a vector for each dimension."""
    return condition.MustNonzeroNumpy()


Where = twin(MustWhere)


@checked
def MustWhereScalarself(condition: Tensor, selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """A number where `condition` holds, and `other` elsewhere."""
    return ops.where(condition, number(selfScalar), other)


WhereScalarself = twin(MustWhereScalarself)


@checked
def MustWhereScalar(condition: Tensor, selfScalar: ScalarLike, other: ScalarLike) -> Tensor:
    """One number where `condition` holds, and another elsewhere."""
    return ops.where(condition, number(selfScalar), number(other))


WhereScalar = twin(MustWhereScalar)


@checked
def MustPowScalar(selfScalar: ScalarLike, exponent: Tensor) -> Tensor:
    """A number raised to each element."""
    return ops.power(number(selfScalar), exponent)


PowScalar = twin(MustPowScalar)


@checked
def MustRemainderScalarTensor(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """The remainder of a number by each element."""
    return ops.remainder(number(selfScalar), other)


RemainderScalarTensor = twin(MustRemainderScalarTensor)


@checked
def MustBitwiseAndScalarTensor(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """The bits set in both a number and each element."""
    return ops.bitwise_and(number(selfScalar), other)


BitwiseAndScalarTensor = twin(MustBitwiseAndScalarTensor)


@checked
def MustBitwiseOrScalarTensor(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """The bits set in a number or each element."""
    return ops.bitwise_or(number(selfScalar), other)


BitwiseOrScalarTensor = twin(MustBitwiseOrScalarTensor)


@checked
def MustBitwiseXorScalarTensor(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """The bits that differ between a number and each element."""
    return ops.bitwise_xor(number(selfScalar), other)


BitwiseXorScalarTensor = twin(MustBitwiseXorScalarTensor)


@checked
def MustBitwiseLeftShiftScalarTensor(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """A number shifted left by each element."""
    return ops.left_shift(number(selfScalar), other)


BitwiseLeftShiftScalarTensor = twin(MustBitwiseLeftShiftScalarTensor)


@checked
def MustBitwiseRightShiftScalarTensor(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """A number shifted right by each element."""
    return ops.right_shift(number(selfScalar), other)


BitwiseRightShiftScalarTensor = twin(MustBitwiseRightShiftScalarTensor)


@checked
def MustCanCast(from_: DType, to: DType) -> bool:
    """Whether a result of one dtype may be written into a tensor of another."""
    return dtypes.can_cast(from_.value, to.value)


CanCast = twin(MustCanCast)
