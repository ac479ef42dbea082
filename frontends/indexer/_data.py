"""Tensors from Go slices and bytes."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ...core import dtypes, ops
from ...core.errors import ArgumentTypeError, ShapeError
from ...core.tensor import count_of, dtype_of, rank_of
from ._dialect import checked
from ._idx import IndexSelect, listed
from ._kinds import DType, dtype_for
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "DTypeFromData", "ElementCount", "FlattenData", "FlattenDim", "MustDTypeFromData", "MustFlattenData",
    "MustNewTensorFromData", "MustOfDataSize", "MustOfSlice", "NewSliceIndex", "NewTensorFromData",
    "OfDataSize", "OfSlice", "TensorFrom", "TensorOpt", "WithDType", "WithName",
]  # fmt: skip


@dataclass(frozen=True)
class TensorOpt:
    """An option of `OfSlice` and its relatives."""

    _dtype: DType | None = None


@checked
def WithDType(v: DType) -> TensorOpt:
    """The option that converts the data to a dtype."""
    return TensorOpt(v)


@checked
def WithName(v: str) -> TensorOpt:
    """The option that labels a tensor in Go's leak reports. Nothing leaks here, so it has no effect."""
    return TensorOpt()


def _vector(data: Any, options: Sequence[TensorOpt]) -> Tensor:
    if isinstance(data, bytes | bytearray):
        data = np.frombuffer(data, dtypes.uint8)
    if not isinstance(data, list | tuple | range | np.ndarray):
        raise ArgumentTypeError("expected a flat list, but got {kind}", kind=type(data).__name__)
    dtype = next((each._dtype._dtype for each in reversed(options) if each._dtype), None)
    x = ops.from_data(Tensor, data, dtype, floats=dtypes.float64)
    if rank_of(x) != 1:
        raise ShapeError("expected a flat list, but the data has {rank} dimensions", rank=rank_of(x))
    dtype_for(dtype_of(x))
    return x


def _shaped(x: Tensor, shape: Sequence[int]) -> Tensor:
    if min(shape, default=0) < 0 or math.prod(shape) != count_of(x):
        raise ShapeError("{count} elements do not fill shape {shape}", count=count_of(x), shape=shape)
    return ops.detach(ops.view(x, shape))


@checked
def MustOfSlice(data: Any, *opts: TensorOpt) -> Tensor:
    """A 1-D copy of a flat list. Floats give Double, ints Int64 and bools Bool; an array keeps its dtype."""
    return _vector(data, opts)


OfSlice = twin(MustOfSlice)


@checked
def TensorFrom(data: Any, *opts: TensorOpt) -> Tensor:
    """Another name for `MustOfSlice`."""
    return _vector(data, opts)


@checked
def MustNewTensorFromData(data: Any, shape: Sequence[int], *opts: TensorOpt) -> Tensor:
    """`OfSlice`, in a shape that has as many elements."""
    return _shaped(_vector(data, opts), shape)


NewTensorFromData = twin(MustNewTensorFromData)


@checked
def MustOfDataSize(data: bytes | bytearray, shape: Sequence[int], dtype: DType, *opts: TensorOpt) -> Tensor:
    """A copy of raw bytes, read as elements of `dtype` in this machine's byte order."""
    if len(data) % dtype.Size():
        raise ShapeError("{count} bytes are not a whole number of {dtype}", count=len(data), dtype=dtype)
    values = (
        np.frombuffer(data, dtypes.uint8).astype(bool)
        if dtype is DType.Bool
        else np.frombuffer(data, dtype._dtype)
    )
    return _shaped(_vector(values, opts), shape)


OfDataSize = twin(MustOfDataSize)


@checked
def NewSliceIndex(sl: Sequence[int]) -> IndexSelect:
    """An indexer that takes the positions in a list."""
    return listed(Tensor, sl)


@checked
def ElementCount(shape: Sequence[int]) -> int:
    """How many elements a tensor of this shape has."""
    return math.prod(shape)


@checked
def FlattenDim(shape: Sequence[int]) -> int:
    """Another name for `ElementCount`."""
    return math.prod(shape)


@checked
def MustFlattenData(data: Any) -> list[Any]:
    """The numbers in nested lists, in a flat row-major one."""
    return ops.to_list(ops.flatten(ops.from_data(Tensor, data, floats=dtypes.float64)))


FlattenData = twin(MustFlattenData)


@checked
def MustDTypeFromData(data: Any) -> DType:
    """The dtype that `OfSlice` gives these numbers."""
    return dtype_for(dtype_of(ops.from_data(Tensor, data, floats=dtypes.float64)))


DTypeFromData = twin(MustDTypeFromData)
