"""The ops that gotch spells as functions, because their first argument is not one tensor."""

from collections.abc import Sequence

from ...core import dtypes, ops
from ...core.checks import require_rank
from ...core.random import distributions
from .._aten import binary as aten_binary
from .._aten.forms import of_promised_size
from ._dialect import checked, given
from ._generating import generated
from ._kinds import DType, OptionalInts, ScalarLike, number, one
from ._methods.statistics import is_right, positions
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "Binomial", "BitwiseAndScalarTensor", "BitwiseLeftShiftScalarTensor", "BitwiseOrScalarTensor",
    "BitwiseRightShiftScalarTensor", "BitwiseXorScalarTensor", "BlockDiag", "BroadcastTensors",
    "BucketizeScalar", "CanCast", "CartesianProd", "Cat", "ColumnStack", "Complex", "Concat", "Concatenate",
    "Copy_", "CumulativeTrapezoid", "CumulativeTrapezoidX", "Dstack", "FloatPowerScalar", "Hstack", "Isin",
    "IsinScalarTensor", "IsinTensorScalar", "Meshgrid", "MustBinomial", "MustBitwiseAndScalarTensor",
    "MustBitwiseLeftShiftScalarTensor", "MustBitwiseOrScalarTensor", "MustBitwiseRightShiftScalarTensor",
    "MustBitwiseXorScalarTensor", "MustBlockDiag", "MustBroadcastTensors", "MustBucketizeScalar",
    "MustCanCast", "MustCartesianProd", "MustCat", "MustColumnStack", "MustComplex", "MustConcat",
    "MustConcatenate", "MustCumulativeTrapezoid", "MustCumulativeTrapezoidX", "MustDstack",
    "MustFloatPowerScalar", "MustHstack", "MustIsin", "MustIsinScalarTensor", "MustIsinTensorScalar",
    "MustMeshgrid", "MustPolar", "MustPowScalar", "MustRemainderScalarTensor", "MustRepeatInterleave",
    "MustRowStack", "MustSearchsortedScalar", "MustSpecialXlog1pySelfScalar", "MustSpecialXlogySelfScalar",
    "MustSpecialZetaSelfScalar", "MustStack", "MustTrapezoid", "MustTrapezoidX", "MustTrapz", "MustTrapzDx",
    "MustVstack", "MustWhere", "MustWhereScalar", "MustWhereScalarself", "MustXlogyScalarSelf", "Polar",
    "PowScalar", "RemainderScalarTensor", "RepeatInterleave", "RowStack", "SearchsortedScalar",
    "SpecialXlog1pySelfScalar", "SpecialXlogySelfScalar", "SpecialZetaSelfScalar", "Stack", "Trapezoid",
    "TrapezoidX", "Trapz", "TrapzDx", "Vstack", "Where", "WhereScalar", "WhereScalarself", "XlogyScalarSelf",
]  # fmt: skip


def _cat(tensors: Sequence[Tensor], dim: int) -> Tensor: ...
def _broadcast_tensors(tensors: Sequence[Tensor], del_: bool = False) -> list[Tensor]: ...
def _where_scalarself(condition: Tensor, selfScalar: ScalarLike, other: Tensor) -> Tensor: ...
def _where_scalar(condition: Tensor, selfScalar: ScalarLike, other: ScalarLike) -> Tensor: ...
def _pow_scalar(selfScalar: ScalarLike, exponent: Tensor) -> Tensor: ...
def _remainder_scalar_tensor(selfScalar: ScalarLike, other: Tensor) -> Tensor: ...
def _can_cast(from_: DType, to: DType) -> bool: ...
def _hstack(tensors: Sequence[Tensor]) -> Tensor: ...
def _meshgrid(tensors: Sequence[Tensor]) -> list[Tensor]: ...
def _complex(real: Tensor, imag: Tensor) -> Tensor: ...
def _polar(abs: Tensor, angle: Tensor) -> Tensor: ...
def _binomial(count: Tensor, prob: Tensor) -> Tensor: ...
def _trapezoid_x(y: Tensor, x: Tensor, dim: int) -> Tensor: ...
def _trapz_dx(y: Tensor, dx: float, dim: int) -> Tensor: ...


@checked
def Copy_(self: Tensor, src: Tensor) -> None:
    """Overwrite `self` with `src`, which broadcasts and converts."""
    ops.copy(self, src)


MustCat, Cat = generated(ops.cat, _cat, "Tensors joined along a dimension.")
MustConcat, Concat = generated(ops.cat, _cat, "Tensors joined along a dimension.")
MustConcatenate, Concatenate = generated(ops.cat, _cat, "Tensors joined along a dimension.")
MustStack, Stack = generated(ops.stack, _cat, "Tensors of one shape joined along a new dimension.")
MustBroadcastTensors, BroadcastTensors = generated(
    ops.broadcast_tensors, _broadcast_tensors, "A view of each tensor in their common shape."
)


@checked
def MustWhere(condition: Tensor, del_: bool = False) -> list[Tensor]:
    """The positions where `condition` holds, a vector for each dimension."""
    return condition.MustNonzeroNumpy()


Where = twin(MustWhere)


MustWhereScalarself, WhereScalarself = generated(
    ops.where, _where_scalarself, "A number where `condition` holds, and `other` elsewhere."
)
MustWhereScalar, WhereScalar = generated(
    ops.where, _where_scalar, "One number where `condition` holds, and another elsewhere."
)
MustPowScalar, PowScalar = generated(ops.pow, _pow_scalar, "A number raised to each element.")
MustRemainderScalarTensor, RemainderScalarTensor = generated(
    ops.remainder, _remainder_scalar_tensor, "The remainder of a number by each element."
)
MustBitwiseAndScalarTensor, BitwiseAndScalarTensor = generated(
    ops.bitwise_and, _remainder_scalar_tensor, "The bits set in both a number and each element."
)
MustBitwiseOrScalarTensor, BitwiseOrScalarTensor = generated(
    ops.bitwise_or, _remainder_scalar_tensor, "The bits set in a number or each element."
)
MustBitwiseXorScalarTensor, BitwiseXorScalarTensor = generated(
    ops.bitwise_xor, _remainder_scalar_tensor, "The bits that differ between a number and each element."
)
MustBitwiseLeftShiftScalarTensor, BitwiseLeftShiftScalarTensor = generated(
    ops.bitwise_left_shift, _remainder_scalar_tensor, "A number shifted left by each element."
)
MustBitwiseRightShiftScalarTensor, BitwiseRightShiftScalarTensor = generated(
    ops.bitwise_right_shift, _remainder_scalar_tensor, "A number shifted right by each element."
)
MustCanCast, CanCast = generated(
    dtypes.can_cast, _can_cast, "Whether a result of one dtype may be written into a tensor of another."
)
MustHstack, Hstack = generated(ops.hstack, _hstack, "Tensors side by side.")
MustVstack, Vstack = generated(ops.vstack, _hstack, "Tensors one above another.")
MustRowStack, RowStack = generated(ops.vstack, _hstack, "Tensors one above another.")
MustDstack, Dstack = generated(ops.dstack, _hstack, "Tensors joined along dimension 2.")
MustColumnStack, ColumnStack = generated(
    ops.column_stack, _hstack, "Tensors side by side, where a vector is a column."
)
MustBlockDiag, BlockDiag = generated(ops.block_diag, _hstack, "Matrices along the diagonal of a larger one.")
MustMeshgrid, Meshgrid = generated(
    ops.meshgrid, _meshgrid, "Each vector expanded along the others' dimensions."
)
MustCartesianProd, CartesianProd = generated(
    ops.cartesian_prod, _hstack, "Every way to take one element from each vector, a row each."
)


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


MustBinomial, Binomial = generated(
    distributions.binomial, _binomial, "The number of successes in each number of trials."
)
MustFloatPowerScalar, FloatPowerScalar = generated(
    ops.float_power, _pow_scalar, "A number raised to each element, as Double."
)
MustXlogyScalarSelf, XlogyScalarSelf = generated(
    ops.xlogy, _remainder_scalar_tensor, "A number times the logarithm of each element."
)
MustSpecialXlogySelfScalar, SpecialXlogySelfScalar = generated(
    ops.xlogy, _remainder_scalar_tensor, "A number times the logarithm of each element."
)
MustSpecialXlog1pySelfScalar, SpecialXlog1pySelfScalar = generated(
    ops.xlog1py, _remainder_scalar_tensor, "A number times `log(1 + other)`."
)
MustSpecialZetaSelfScalar, SpecialZetaSelfScalar = generated(
    ops.zeta, _remainder_scalar_tensor, "Hurwitz's zeta function of a number and each element."
)


@checked
def MustTrapezoid(y: Tensor, dim: int) -> Tensor:
    """The integral by the trapezoidal rule, in steps of 1."""
    return ops.trapezoid(y, 1, dim)


Trapezoid = twin(MustTrapezoid)


MustTrapezoidX, TrapezoidX = generated(
    ops.trapezoid, _trapezoid_x, "The integral by the trapezoidal rule, given the coordinates or the step."
)
MustTrapz, Trapz = generated(
    ops.trapezoid, _trapezoid_x, "The integral by the trapezoidal rule, given the coordinates or the step."
)
MustTrapzDx, TrapzDx = generated(
    ops.trapezoid, _trapz_dx, "The integral by the trapezoidal rule, given the coordinates or the step."
)


@checked
def MustCumulativeTrapezoid(y: Tensor, dim: int) -> Tensor:
    """`Trapezoid` up to each sample after the first."""
    return ops.cumulative_trapezoid(y, 1, dim)


CumulativeTrapezoid = twin(MustCumulativeTrapezoid)


MustCumulativeTrapezoidX, CumulativeTrapezoidX = generated(
    ops.cumulative_trapezoid, _trapezoid_x, "`TrapezoidX` up to each sample after the first."
)
MustComplex, Complex = generated(aten_binary.complex, _complex, "Complex numbers from their two parts.")
MustPolar, Polar = generated(aten_binary.polar, _polar, "Complex numbers from their magnitudes and angles.")


@checked
def MustBucketizeScalar(selfScalar: ScalarLike, boundaries: Tensor, outInt32: bool, right: bool) -> Tensor:
    """`Bucketize` for one number."""
    require_rank(boundaries, "the boundaries", 1)
    return positions(boundaries, number(selfScalar), outInt32, right)


BucketizeScalar = twin(MustBucketizeScalar)


@checked
def MustSearchsortedScalar(
    sortedSequence: Tensor,
    selfScalar: ScalarLike,
    outInt32: bool,
    right: bool,
    side: str,
    sorter: Tensor | None,
) -> Tensor:
    """`Searchsorted` for one number."""
    return positions(sortedSequence, number(selfScalar), outInt32, is_right(right, side), given(sorter))


SearchsortedScalar = twin(MustSearchsortedScalar)
