"""What a tensor is and holds: sizes, dtype, values and text."""

from collections.abc import Sequence
from typing import Annotated, Any

import numpy as np

from ....core import dtypes, ops
from ....core.checks import require_dtype
from ....core.errors import ArgumentTypeError, DTypeError, ShapeError
from ....core.tensor import count_of, dtype_of, is_contiguous, rank_of, shape_of, strides_of
from ..._aten import attributes as aten_attributes
from ..._boundary import as_is
from .. import _kinds
from .._dialect import TensorBase, checked
from .._fmt import formatted
from .._generating import Tensor, generated, predicate
from .._kinds import CPU, dtype_for
from .._libtorch_layout import libtorch_text
from .._results import twin
from .._scalar import Scalar
from .._stepping import Elements


def _is_contiguous(self: Any) -> bool: ...
def _rank(self: Any, del_: bool = False) -> int: ...
def _is_same_size(self: Any, other: Tensor, del_: bool = False) -> bool: ...
def _is_set_to(self: Any, tensor: Tensor, del_: bool = False) -> bool: ...


_PRINT_WIDTH = 80


def _sizes(x: TensorBase, rank: int) -> list[int]:
    if rank_of(x) != rank:
        raise ShapeError(
            "expected a {rank}-D tensor, but its sizes are {shape}", rank=rank, shape=shape_of(x)
        )
    return list(shape_of(x))


def _element(x: TensorBase, position: Sequence[int]) -> float:
    for index in position:
        x = ops.select(x, 0, index)
    return ops.item(ops.real(x))


def _flat(x: TensorBase, dtype: dtypes.DType) -> list[Any]:
    return ops.to_list(ops.flatten(ops.cast(ops.detach(x), dtype)))


def _never(x: TensorBase) -> bool:
    return False


def _copy_out(x: TensorBase, dst: Any, count: int) -> None:
    if isinstance(dst, bytearray):
        dst = np.frombuffer(dst, dtypes.uint8)
    if isinstance(dst, np.ndarray) and (dst.ndim != 1 or not dst.flags.writeable):
        raise ArgumentTypeError("dst must be a flat array that can be written")
    if isinstance(dst, np.ndarray) and dst.dtype != dtype_of(x):
        raise DTypeError("dst holds {given}, but the tensor {dtype}", given=dst.dtype, dtype=dtype_of(x))
    if not 0 <= count <= (most := min(len(dst), count_of(x))):
        raise ShapeError("cannot copy {count} elements, but at most {most}", count=count, most=most)
    values = ops.narrow(ops.flatten(ops.detach(x)), 0, 0, count)
    dst[:count] = np.asarray(values) if isinstance(dst, np.ndarray) else ops.to_list(values)


class Inspection(TensorBase):
    """Methods that give plain Go values."""

    __slots__ = ()

    def MustDefined(self) -> bool:
        """Whether this is a real tensor, and not `NewTensor()`."""
        return self._defined

    Defined = twin(MustDefined)

    @checked
    def Dim(self) -> int:
        """How many dimensions there are."""
        return rank_of(self)

    @checked
    def Numel(self) -> int:
        """How many elements there are. An undefined tensor has none."""
        return count_of(self) if self._defined else 0

    @checked
    def DType(self) -> _kinds.DType:
        """The element type."""
        return dtype_for(dtype_of(self))

    def MustDevice(self) -> _kinds.Device:
        """`CPU`."""
        return CPU

    Device = twin(MustDevice)

    @checked
    def MustSize(self) -> list[int]:
        """The size of each dimension."""
        return list(shape_of(self))

    Size = twin(MustSize)

    @checked
    def MustSize1(self) -> int:
        """The length of a 1-D tensor."""
        return _sizes(self, 1)[0]

    Size1 = twin(MustSize1)

    @checked
    def MustSize2(self) -> list[int]:
        """The sizes of a 2-D tensor."""
        return _sizes(self, 2)

    Size2 = twin(MustSize2)

    @checked
    def MustSize3(self) -> list[int]:
        """The sizes of a 3-D tensor."""
        return _sizes(self, 3)

    Size3 = twin(MustSize3)

    @checked
    def MustSize4(self) -> list[int]:
        """The sizes of a 4-D tensor."""
        return _sizes(self, 4)

    Size4 = twin(MustSize4)

    @checked
    def MustStride(self) -> list[int]:
        """How many elements apart neighbours lie, in each dimension."""
        return list(strides_of(self))

    Stride = twin(MustStride)

    MustIsContiguous, IsContiguous = generated(
        is_contiguous, _is_contiguous, "Whether the elements lie in row-major order with no gaps."
    )
    MustIsFloatingPoint, IsFloatingPoint = generated(
        aten_attributes.is_floating_point, predicate, "Whether the dtype is real and floating."
    )
    MustIsSigned, IsSigned = generated(
        aten_attributes.is_signed, predicate, "Whether the dtype has negative values."
    )
    MustIsSameSize, IsSameSize = generated(
        aten_attributes.is_same_size, _is_same_size, "Whether the two tensors have the same sizes."
    )
    MustIsSetTo, IsSetTo = generated(
        aten_attributes.is_set_to, _is_set_to, "Whether the two tensors are the same view of the same memory."
    )
    MustIsNonzero, IsNonzero = generated(
        aten_attributes.is_nonzero, predicate, "Whether the only element is not zero."
    )

    MustIsComplex, IsComplex = generated(
        aten_attributes.is_complex, predicate, "Whether the dtype is complex."
    )
    MustIsConj, IsConj = generated(_never, predicate, "False: a conjugate is computed at once.")
    MustIsNeg, IsNeg = generated(_never, predicate, "False: a negation is computed at once.")
    MustIsSparse, IsSparse = generated(_never, _is_contiguous, "False: every tensor is dense.")
    MustIsMkldnn, IsMkldnn = generated(_never, _is_contiguous, "False: every tensor is strided.")
    MustIsDistributed, IsDistributed = generated(_never, predicate, "False.")
    MustIsInference, IsInference = generated(_never, predicate, "False: there is no inference mode.")
    MustDenseDim, DenseDim = generated(rank_of, _rank, "`Dim`, since every tensor is dense.")

    @checked
    def MustCopyData(self, dst: Annotated[list[Any], as_is] | bytearray | np.ndarray, numel: int) -> None:
        """Write the first `numel` elements over those of a list, or of an array of this dtype."""
        _copy_out(self, dst, numel)

    CopyData = twin(MustCopyData)

    @checked
    def MustCopyDataUint8(
        self, dst: Annotated[list[Any], as_is] | bytearray | np.ndarray, numel: int
    ) -> None:
        """`CopyData`, of a Uint8 tensor."""
        require_dtype(self, "the tensor", dtypes.uint8)
        _copy_out(self, dst, numel)

    CopyDataUint8 = twin(MustCopyDataUint8)

    @checked
    def MustFloat64Value(self, idx: Sequence[int]) -> float:
        """The element at a position, as a float."""
        return float(_element(self, idx))

    Float64Value = twin(MustFloat64Value)

    @checked
    def MustInt64Value(self, idx: Sequence[int]) -> int:
        """The element at a position, without its fraction."""
        return Scalar(_element(self, idx)).MustToInt()

    Int64Value = twin(MustInt64Value)

    @checked
    def Vals(self) -> list[Any]:
        """Every element, in a flat row-major list."""
        return _flat(self, dtype_of(self))

    @checked
    def ValueGo(self) -> list[Any]:
        """Another name for `Vals`."""
        return _flat(self, dtype_of(self))

    @checked
    def Float64Values(self, del_: bool = False) -> list[float]:
        """Every element as a float, in a flat row-major list."""
        return _flat(self, dtypes.float64)

    @checked
    def Int64Values(self, del_: bool = False) -> list[int]:
        """Every element as an int, in a flat row-major list."""
        return _flat(self, dtypes.int64)

    def MustDrop(self) -> None:
        """Nothing: Python frees the tensor, which stays usable."""

    Drop = twin(MustDrop)

    @checked
    def MustIter(self, dtype: _kinds.DType) -> Elements:
        """An iterator over a vector's elements, as Python numbers of `dtype`'s kind."""
        _sizes(self, 1)
        return Elements(_flat(self, dtype._dtype))

    Iter = twin(MustIter)

    @checked
    def MustToString(self, lw: int) -> str:
        """The tensor in libtorch's layout, for lines of `lw` characters."""
        return libtorch_text(self, lw) if self._defined else "[ Tensor (undefined) ]"

    ToString = twin(MustToString)

    def Print(self) -> None:
        """Write the tensor to standard output in libtorch's layout."""
        print(self.MustToString(_PRINT_WIDTH))

    def Info(self) -> None:
        """Write the sizes, dtype and device to standard output."""
        print(format(self, "i"), end="")

    @checked
    def __format__(self, spec: str) -> str:
        return formatted(self, spec) if self._defined else "<undefined tensor>"

    def __str__(self) -> str:
        return format(self)

    def __repr__(self) -> str:
        return format(self, "H" if self._defined and not count_of(self) else "")
