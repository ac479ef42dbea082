"""The ops that gotch spells as functions, because their first argument is not one tensor."""

from collections.abc import Sequence

from ...core import dtypes, ops
from ...core.random import distributions
from ._dialect import checked
from ._kinds import DType, OptionalInts, ScalarLike, number, one
from ._methods.copies import of_promised_size
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "Binomial",
    "BitwiseAndScalarTensor",
    "BitwiseLeftShiftScalarTensor",
    "BitwiseOrScalarTensor",
    "BitwiseRightShiftScalarTensor",
    "BitwiseXorScalarTensor",
    "BlockDiag",
    "BroadcastTensors",
    "CanCast",
    "CartesianProd",
    "Cat",
    "ColumnStack",
    "Concat",
    "Concatenate",
    "Copy_",
    "CumulativeTrapezoid",
    "CumulativeTrapezoidX",
    "Dstack",
    "FloatPowerScalar",
    "Hstack",
    "Isin",
    "IsinScalarTensor",
    "IsinTensorScalar",
    "Meshgrid",
    "MustBinomial",
    "MustBitwiseAndScalarTensor",
    "MustBitwiseLeftShiftScalarTensor",
    "MustBitwiseOrScalarTensor",
    "MustBitwiseRightShiftScalarTensor",
    "MustBitwiseXorScalarTensor",
    "MustBlockDiag",
    "MustBroadcastTensors",
    "MustCanCast",
    "MustCartesianProd",
    "MustCat",
    "MustColumnStack",
    "MustConcat",
    "MustConcatenate",
    "MustCumulativeTrapezoid",
    "MustCumulativeTrapezoidX",
    "MustDstack",
    "MustFloatPowerScalar",
    "MustHstack",
    "MustIsin",
    "MustIsinScalarTensor",
    "MustIsinTensorScalar",
    "MustMeshgrid",
    "MustPowScalar",
    "MustRemainderScalarTensor",
    "MustRepeatInterleave",
    "MustRowStack",
    "MustSpecialXlog1pySelfScalar",
    "MustSpecialXlogySelfScalar",
    "MustSpecialZetaSelfScalar",
    "MustStack",
    "MustTrapezoid",
    "MustTrapezoidX",
    "MustTrapz",
    "MustTrapzDx",
    "MustVstack",
    "MustWhere",
    "MustWhereScalar",
    "MustWhereScalarself",
    "MustXlogyScalarSelf",
    "PowScalar",
    "RemainderScalarTensor",
    "RepeatInterleave",
    "RowStack",
    "SpecialXlog1pySelfScalar",
    "SpecialXlogySelfScalar",
    "SpecialZetaSelfScalar",
    "Stack",
    "Trapezoid",
    "TrapezoidX",
    "Trapz",
    "TrapzDx",
    "Vstack",
    "Where",
    "WhereScalar",
    "WhereScalarself",
    "XlogyScalarSelf",
]


@checked
def Copy_(self: Tensor, src: Tensor) -> None:
    """Overwrite `self` with `src`, which broadcasts and converts."""
    ops.copy(self, src)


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
def MustBroadcastTensors(tensors: Sequence[Tensor], del_: bool = False) -> list[Tensor]:
    """A view of each tensor in their common shape."""
    return ops.broadcast_tensors(tensors)


BroadcastTensors = twin(MustBroadcastTensors)


@checked
def MustWhere(condition: Tensor, del_: bool = False) -> list[Tensor]:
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
    return ops.pow(number(selfScalar), exponent)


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
    return ops.bitwise_left_shift(number(selfScalar), other)


BitwiseLeftShiftScalarTensor = twin(MustBitwiseLeftShiftScalarTensor)


@checked
def MustBitwiseRightShiftScalarTensor(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """A number shifted right by each element."""
    return ops.bitwise_right_shift(number(selfScalar), other)


BitwiseRightShiftScalarTensor = twin(MustBitwiseRightShiftScalarTensor)


@checked
def MustCanCast(from_: DType, to: DType) -> bool:
    """Whether a result of one dtype may be written into a tensor of another."""
    return dtypes.can_cast(from_.value, to.value)


CanCast = twin(MustCanCast)


@checked
def MustHstack(tensors: Sequence[Tensor]) -> Tensor:
    """Tensors side by side."""
    return ops.hstack(tensors)


Hstack = twin(MustHstack)


@checked
def MustVstack(tensors: Sequence[Tensor]) -> Tensor:
    """Tensors one above another."""
    return ops.vstack(tensors)


Vstack = twin(MustVstack)


@checked
def MustRowStack(tensors: Sequence[Tensor]) -> Tensor:
    """Tensors one above another."""
    return ops.vstack(tensors)


RowStack = twin(MustRowStack)


@checked
def MustDstack(tensors: Sequence[Tensor]) -> Tensor:
    """Tensors joined along dimension 2."""
    return ops.dstack(tensors)


Dstack = twin(MustDstack)


@checked
def MustColumnStack(tensors: Sequence[Tensor]) -> Tensor:
    """Tensors side by side, where a vector is a column."""
    return ops.column_stack(tensors)


ColumnStack = twin(MustColumnStack)


@checked
def MustBlockDiag(tensors: Sequence[Tensor]) -> Tensor:
    """Matrices along the diagonal of a larger one."""
    return ops.block_diag(tensors)


BlockDiag = twin(MustBlockDiag)


@checked
def MustMeshgrid(tensors: Sequence[Tensor]) -> list[Tensor]:
    """Each vector expanded along the others' dimensions."""
    return ops.meshgrid(tensors)


Meshgrid = twin(MustMeshgrid)


@checked
def MustCartesianProd(tensors: Sequence[Tensor]) -> Tensor:
    """Every way to take one element from each vector, a row each."""
    return ops.cartesian_prod(tensors)


CartesianProd = twin(MustCartesianProd)


@checked
def MustRepeatInterleave(repeats: Tensor, outputSize: OptionalInts) -> Tensor:
    """Each position of a vector, as many times as the count that is there."""
    return of_promised_size(ops.repeated_positions(repeats), 0, one(outputSize))


RepeatInterleave = twin(MustRepeatInterleave)


@checked
def MustIsin(elements: Tensor, testElements: Tensor, assumeUnique: bool, invert: bool) -> Tensor:
    """Whether each element is among the test elements. `assumeUnique` is only a hint."""
    return ops.isin(elements, testElements, invert)


Isin = twin(MustIsin)


@checked
def MustIsinScalarTensor(
    element: ScalarLike, testElements: Tensor, assumeUnique: bool, invert: bool
) -> Tensor:
    """`Isin` for one number."""
    return ops.isin(number(element), testElements, invert)


IsinScalarTensor = twin(MustIsinScalarTensor)


@checked
def MustIsinTensorScalar(
    elements: Tensor, testElement: ScalarLike, assumeUnique: bool, invert: bool
) -> Tensor:
    """`Isin` with one test element."""
    return ops.isin(elements, number(testElement), invert)


IsinTensorScalar = twin(MustIsinTensorScalar)


@checked
def MustBinomial(count: Tensor, prob: Tensor) -> Tensor:
    """The number of successes in each number of trials."""
    return distributions.binomial(count, prob)


Binomial = twin(MustBinomial)


@checked
def MustFloatPowerScalar(selfScalar: ScalarLike, exponent: Tensor) -> Tensor:
    """A number raised to each element, as Double."""
    return ops.float_power(number(selfScalar), exponent)


FloatPowerScalar = twin(MustFloatPowerScalar)


@checked
def MustXlogyScalarSelf(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """A number times the logarithm of each element."""
    return ops.xlogy(number(selfScalar), other)


XlogyScalarSelf = twin(MustXlogyScalarSelf)


@checked
def MustSpecialXlogySelfScalar(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """A number times the logarithm of each element."""
    return ops.xlogy(number(selfScalar), other)


SpecialXlogySelfScalar = twin(MustSpecialXlogySelfScalar)


@checked
def MustSpecialXlog1pySelfScalar(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """A number times `log(1 + other)`."""
    return ops.xlog1py(number(selfScalar), other)


SpecialXlog1pySelfScalar = twin(MustSpecialXlog1pySelfScalar)


@checked
def MustSpecialZetaSelfScalar(selfScalar: ScalarLike, other: Tensor) -> Tensor:
    """Hurwitz's zeta function of a number and each element."""
    return ops.zeta(number(selfScalar), other)


SpecialZetaSelfScalar = twin(MustSpecialZetaSelfScalar)


@checked
def MustTrapezoid(y: Tensor, dim: int) -> Tensor:
    """The integral by the trapezoidal rule, in steps of 1."""
    return ops.trapezoid(y, 1, dim)


Trapezoid = twin(MustTrapezoid)


@checked
def MustTrapezoidX(y: Tensor, x: Tensor, dim: int) -> Tensor:
    """The integral by the trapezoidal rule, given the coordinates or the step."""
    return ops.trapezoid(y, x, dim)


TrapezoidX = twin(MustTrapezoidX)


@checked
def MustTrapz(y: Tensor, x: Tensor, dim: int) -> Tensor:
    """The integral by the trapezoidal rule, given the coordinates or the step."""
    return ops.trapezoid(y, x, dim)


Trapz = twin(MustTrapz)


@checked
def MustTrapzDx(y: Tensor, dx: float, dim: int) -> Tensor:
    """The integral by the trapezoidal rule, given the coordinates or the step."""
    return ops.trapezoid(y, dx, dim)


TrapzDx = twin(MustTrapzDx)


@checked
def MustCumulativeTrapezoid(y: Tensor, dim: int) -> Tensor:
    """`Trapezoid` up to each sample after the first."""
    return ops.cumulative_trapezoid(y, 1, dim)


CumulativeTrapezoid = twin(MustCumulativeTrapezoid)


@checked
def MustCumulativeTrapezoidX(y: Tensor, x: Tensor, dim: int) -> Tensor:
    """`TrapezoidX` up to each sample after the first."""
    return ops.cumulative_trapezoid(y, x, dim)


CumulativeTrapezoidX = twin(MustCumulativeTrapezoidX)
