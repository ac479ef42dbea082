"""Tensors to and from Python values, what can be asked of one, and changes of dtype and layout."""

import math
from typing import Any

from ...core import dtypes, ops, sparse
from ...core.checks import wrap_dim
from ...core.errors import DimensionError
from ...core.tensor import Tensor as CoreTensor
from ...core.tensor import dtype_of, is_contiguous
from ._dialect import typed
from ._options import THE_CPU, Device, TensorOptions, check_available, strided_type
from ._tensor import IndependentTensor, SparseTensor, Tensor, as_tensor, item_as, sizes_of, stored
from ._types import DType, core_dtype, own_dtype

__all__ = [
    "MutableTensor", "asTensor", "asValue", "clone", "contiguous", "device", "dim", "dtype", "isContiguous",
    "isNonzero", "isSameSize", "isSigned", "newMutableTensor", "numel", "shape", "size", "toCPU", "toComplex",
    "toDType", "toDense", "toDouble", "toImmutable", "toInt", "toSparse", "withTensorOptions",
]  # fmt: skip


def tensor_from(value: Any, dtype: dtypes.DType | None) -> Tensor:
    """A tensor of whatever `asTensor` takes."""
    if not isinstance(value, (CoreTensor, IndependentTensor)):
        return ops.from_data(Tensor, value, dtype)
    t = as_tensor(value)
    return t if dtype is None else converted(t, dtype)


def converted(t: Tensor, dtype: dtypes.DType) -> Tensor:
    """A tensor of either layout in another dtype."""
    if isinstance(t, SparseTensor):
        return SparseTensor.holding(sparse.cast(t.entries, dtype))
    return ops.cast(t, dtype)


@typed
def asTensor(value: Any, opts: TensorOptions | DType | Device | None = None) -> Tensor:
    """A copy of a number, nested lists or a NumPy array. Floats give `Float` and ints `Int64`.

    With options or a dtype, the values go straight to that dtype.
    """
    if isinstance(opts, TensorOptions):
        return tensor_from(value, strided_type(opts))
    if isinstance(opts, Device):
        check_available(opts)
    return tensor_from(value, core_dtype(opts) if isinstance(opts, DType) else None)


@typed
def asValue(t: Tensor) -> Any:
    """The elements as nested lists; a bare number for a 0-d tensor."""
    return ops.to_list(t)


@typed
def toDouble(t: Tensor) -> float:
    """The only element, as a float."""
    return item_as(dtypes.float64, t)


@typed
def toInt(t: Tensor) -> int:
    """The only element, cut to an int."""
    return item_as(dtypes.int64, t)


@typed
def toComplex(t: Tensor) -> complex:
    """The only element, as a complex number."""
    return item_as(dtypes.complex128, t)


@typed
def isNonzero(t: Tensor) -> bool:
    """Whether the only element is not zero."""
    return item_as(dtypes.bool_, t)


@typed
def shape(t: Tensor) -> list[int]:
    """The size of each dimension."""
    return list(sizes_of(t))


@typed
def size(dim: int, t: Tensor) -> int:
    """The size of one dimension."""
    sizes = sizes_of(t)
    if not sizes:
        raise DimensionError("a 0-D tensor has no dimensions")
    return sizes[wrap_dim(dim, len(sizes))]


@typed
def dim(t: Tensor) -> int:
    """The number of dimensions."""
    return len(sizes_of(t))


@typed
def numel(t: Tensor) -> int:
    """The number of elements."""
    return math.prod(sizes_of(t))


@typed
def dtype(t: Tensor) -> DType:
    """The element type."""
    return own_dtype(dtype_of(stored(t)))


@typed
def device(t: Tensor) -> Device:
    """Where the tensor lives: `Device(CPU, 0)`."""
    return THE_CPU


@typed
def isSameSize(a: Tensor, b: Tensor) -> bool:
    """Whether two tensors have one shape."""
    return sizes_of(a) == sizes_of(b)


@typed
def isSigned(t: Tensor) -> bool:
    """Whether the dtype has negative values."""
    return dtype_of(stored(t)) not in (dtypes.bool_, dtypes.uint8)


@typed
def isContiguous(t: Tensor) -> bool:
    """Whether the elements lie in row-major order with no gaps."""
    return is_contiguous(t)


@typed
def contiguous(t: Tensor) -> Tensor:
    """The tensor itself if it is contiguous, else a copy that is."""
    return ops.contiguous(t)


@typed
def clone(t: Tensor) -> Tensor:
    """A copy that gradients flow through."""
    return ops.clone(t)


@typed
def toDType(dtype: DType, t: Tensor) -> Tensor:
    """The tensor in another dtype. `toType` converts a whole model."""
    return converted(t, core_dtype(dtype))


@typed
def withTensorOptions(t: Tensor, opts: TensorOptions | Tensor) -> Tensor:
    """The tensor in the dtype of some options, or of another tensor."""
    return converted(t, dtype_of(stored(opts)) if isinstance(opts, Tensor) else strided_type(opts))


@typed
def toCPU(t: Tensor) -> Tensor:
    """The tensor itself, since every tensor is on the CPU."""
    return t


@typed
def toSparse(t: Tensor) -> Tensor:
    """The tensor in the `Sparse` layout, which stores only its nonzero elements."""
    return t if isinstance(t, SparseTensor) else SparseTensor.holding(sparse.from_dense(t))


@typed
def toDense(t: Tensor) -> Tensor:
    """The tensor in the `Strided` layout."""
    return sparse.to_dense(t.entries) if isinstance(t, SparseTensor) else t


class MutableTensor(Tensor):
    """Running statistics, which the normalisations that end in `IO` update. Read it like any tensor."""

    __slots__ = ()

    def __copy__(self) -> "MutableTensor":
        return newMutableTensor(self)


@typed
def newMutableTensor(t: Tensor) -> MutableTensor:
    """A copy that `batchNormIO` and `instanceNormIO` may update."""
    return ops.alias(ops.clone(ops.detach(t)), MutableTensor)


@typed
def toImmutable(t: MutableTensor) -> Tensor:
    """A copy of the present values, which later updates leave alone."""
    return ops.clone(t)
