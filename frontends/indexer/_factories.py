"""New tensors from sizes, ranges and random draws."""

from collections.abc import Sequence

from ...core import ops
from ...core.random import pytorch as random
from ...core.torch7 import ops as torch7
from ._dialect import checked
from ._kinds import CPU, Device, DType, ScalarLike, number, placed
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "Arange", "ArangeStart", "ArangeStartStep", "Empty", "EmptyStrided", "Eye", "EyeM", "Full", "Linspace",
    "Logspace", "ManualSeed", "MustArange", "MustArangeStart", "MustArangeStartStep", "MustEmpty",
    "MustEmptyStrided", "MustEye", "MustEyeM", "MustFull", "MustLinspace", "MustLogspace", "MustOnes",
    "MustRand", "MustRandint", "MustRandintLow", "MustRandn", "MustRandperm", "MustRange", "MustRangeStep",
    "MustScalarTensor", "MustTrilIndices", "MustTriuIndices", "MustZeros", "Ones", "Rand", "Randint",
    "RandintLow", "Randn", "Randperm", "Range", "RangeStep", "ScalarTensor", "TrilIndices", "TriuIndices",
    "Zeros",
]  # fmt: skip


@checked
def ManualSeed(seed: int) -> None:
    """Make the random results that follow repeatable, and equal to PyTorch's for this seed."""
    random.default_generator.reseed(seed)


@checked
def MustZeros(size: Sequence[int], dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """A tensor of zeros."""
    return ops.zeros(Tensor, size, placed(dtype, device))


Zeros = twin(MustZeros)


@checked
def MustOnes(size: Sequence[int], dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """A tensor of ones."""
    return ops.ones(Tensor, size, placed(dtype, device))


Ones = twin(MustOnes)


@checked
def MustEmpty(size: Sequence[int], dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """A tensor whose elements are not initialised."""
    return ops.empty(Tensor, size, placed(dtype, device))


Empty = twin(MustEmpty)


@checked
def MustFull(
    size: Sequence[int], fillValue: ScalarLike, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """A tensor of one value."""
    return ops.full(Tensor, size, number(fillValue), placed(dtype, device))


Full = twin(MustFull)


@checked
def MustScalarTensor(s: ScalarLike, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """A 0-d tensor."""
    return ops.full(Tensor, (), number(s), placed(dtype, device))


ScalarTensor = twin(MustScalarTensor)


@checked
def MustEye(n: int, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """The identity matrix."""
    return ops.eye(Tensor, n, n, placed(dtype, device))


Eye = twin(MustEye)


@checked
def MustEyeM(n: int, m: int, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """An n by m matrix with ones on its diagonal."""
    return ops.eye(Tensor, n, m, placed(dtype, device))


EyeM = twin(MustEyeM)


@checked
def MustArange(end: ScalarLike, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """0, 1 and so on, up to but not including `end`."""
    return ops.arange(Tensor, 0, number(end), 1, placed(dtype, device))


Arange = twin(MustArange)


@checked
def MustArangeStart(
    start: ScalarLike, end: ScalarLike, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """`Arange` from `start`."""
    return ops.arange(Tensor, number(start), number(end), 1, placed(dtype, device))


ArangeStart = twin(MustArangeStart)


@checked
def MustArangeStartStep(
    start: ScalarLike, end: ScalarLike, step: ScalarLike, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """`Arange` from `start`, in steps of `step`."""
    return ops.arange(Tensor, number(start), number(end), number(step), placed(dtype, device))


ArangeStartStep = twin(MustArangeStartStep)


@checked
def MustLinspace(
    start: ScalarLike, end: ScalarLike, steps: int, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """`steps` evenly spaced values from `start` to `end`, both included."""
    return ops.linspace(Tensor, number(start), number(end), steps, placed(dtype, device))


Linspace = twin(MustLinspace)


@checked
def MustLogspace(
    start: ScalarLike,
    end: ScalarLike,
    steps: int,
    base: float,
    dtype: DType = DType.Float,
    device: Device = CPU,
) -> Tensor:
    """`base` raised to each value of `Linspace`."""
    return ops.logspace(Tensor, number(start), number(end), steps, base, placed(dtype, device))


Logspace = twin(MustLogspace)


@checked
def MustRand(size: Sequence[int], dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """Uniform draws on [0, 1)."""
    return random.uniform(Tensor, size, placed(dtype, device))


Rand = twin(MustRand)


@checked
def MustRandn(size: Sequence[int], dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """Standard normal draws."""
    return random.normal(Tensor, size, placed(dtype, device))


Randn = twin(MustRandn)


@checked
def MustRandint(high: int, size: Sequence[int], dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """Uniform integers from 0 to `high - 1`."""
    return random.integers(Tensor, size, placed(dtype, device), 0, high)


Randint = twin(MustRandint)


@checked
def MustRandintLow(
    low: int, high: int, size: Sequence[int], dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """Uniform integers from `low` to `high - 1`."""
    return random.integers(Tensor, size, placed(dtype, device), low, high)


RandintLow = twin(MustRandintLow)


@checked
def MustRandperm(n: int, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """The integers from 0 to `n - 1`, shuffled."""
    return random.permutation(Tensor, n, placed(dtype, device))


Randperm = twin(MustRandperm)


@checked
def MustTrilIndices(
    row: int, col: int, offset: int, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """The rows, above the columns, of the elements that `Tril` keeps."""
    return ops.triangle_indices(Tensor, row, col, offset, True, placed(dtype, device))


TrilIndices = twin(MustTrilIndices)


@checked
def MustTriuIndices(
    row: int, col: int, offset: int, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """The rows, above the columns, of the elements that `Triu` keeps."""
    return ops.triangle_indices(Tensor, row, col, offset, False, placed(dtype, device))


TriuIndices = twin(MustTriuIndices)


@checked
def MustRange(start: ScalarLike, end: ScalarLike, dtype: DType = DType.Float, device: Device = CPU) -> Tensor:
    """`ArangeStart`, with `end` included."""
    return torch7.inclusive_range(Tensor, number(start), number(end), 1, placed(dtype, device))


Range = twin(MustRange)


@checked
def MustRangeStep(
    start: ScalarLike, end: ScalarLike, dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """Another name for `Range`: gotch passes no step."""
    return torch7.inclusive_range(Tensor, number(start), number(end), 1, placed(dtype, device))


RangeStep = twin(MustRangeStep)


@checked
def MustEmptyStrided(
    size: Sequence[int], stride: Sequence[int], dtype: DType = DType.Float, device: Device = CPU
) -> Tensor:
    """`Empty`, with these strides."""
    from .._aten.factories import empty_strided

    return empty_strided(Tensor, size, stride, dtype=placed(dtype, device))


EmptyStrided = twin(MustEmptyStrided)
