"""What a tensor is: its layout, its dtype, its place in the graph, and its values as Python data."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, overload

import numpy as np

from ....core import dtypes, ops
from ....core import tensor as core
from ....core.autograd import graph
from ....core.checks import wrap_dim
from ....core.tensor import array_of, count_of, dtype_of, rank_of, shape_of
from .._dialect import Error
from .._native import named, native, renamed
from .._options import dtype_named
from .._types import Operand

if TYPE_CHECKING:
    from .._tensor import Tensor


@overload
def size(input: Tensor, dim: int) -> int:
    return _along(shape_of(input), dim)


@overload
def size(input: Tensor, dim: None = None) -> list[int]:
    return list(shape_of(input))


@native
def size(*arguments: Any, **options: Any) -> Any:
    """The size of every dimension, or of one."""


@overload
def stride(input: Tensor, dim: int) -> int:
    return _along(core.strides_of(input), dim)


@overload
def stride(input: Tensor, dim: None = None) -> list[int]:
    return list(core.strides_of(input))


@native
def stride(*arguments: Any, **options: Any) -> Any:
    """The step in elements along every dimension, or along one."""


def _along(values: Sequence[int], dim: int) -> int:
    if not values:
        raise Error(f"dimension {dim} is out of range for a 0-D tensor")
    return values[wrap_dim(dim, len(values))]


@native
def length(input: Tensor) -> int:
    """The size of dimension 0."""
    return len(input)


@native
def dim(input: Tensor) -> int:
    """How many dimensions there are."""
    return rank_of(input)


ndim = renamed("ndim", dim)
ndimension = renamed("ndimension", dim)


@native
def numel(input: Tensor) -> int:
    """How many elements there are."""
    return count_of(input)


@native
def element_size(input: Tensor) -> int:
    """How many bytes one element takes."""
    return dtype_of(input).itemsize


@native
def storage_offset(input: Tensor) -> int:
    """Where the first element is in the storage."""
    return core.offset_of(input)


@native
def layout(input: Tensor) -> str:
    """Always "strided"."""
    return "strided"


def _never(name: str, why: str) -> Callable[[Tensor], bool]:
    def function(input: Tensor) -> bool:
        return False

    return named(function, name, f"Always false: {why}.")


is_cuda = _never("is_cuda", "the only device is the CPU")
is_mps = _never("is_mps", "the only device is the CPU")
is_sparse = _never("is_sparse", "every tensor is strided")
is_quantized = _never("is_quantized", "no dtype is quantized")
is_distributed = _never("is_distributed", "a tensor lives in one process")
is_conj = _never("is_conj", "`conj` makes a copy")
is_neg = _never("is_neg", "no view negates its elements")


@native
def is_tensor(obj: object) -> bool:
    """Whether this is a tensor of the dialect."""
    from .._tensor import Tensor

    return isinstance(obj, Tensor)


@native
def is_contiguous(input: Tensor) -> bool:
    """Whether the elements lie in row-major order with no gaps."""
    return core.is_contiguous(input)


@native
def is_floating_point(input: Tensor) -> bool:
    """Whether the dtype is one of the real floating types."""
    return dtypes.is_floating(dtype_of(input))


@native
def is_complex(input: Tensor) -> bool:
    """Whether the dtype is complex."""
    return dtypes.is_complex(dtype_of(input))


@native
def is_signed(input: Tensor) -> bool:
    """Whether the dtype can hold negative numbers."""
    return dtype_of(input).kind not in "bu"


@native
def is_same_size(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have one shape."""
    return shape_of(input) == shape_of(other)


@native
def is_set_to(input: Tensor, tensor: Tensor) -> bool:
    """Whether two tensors are the same window on one storage."""
    own, other = [(core.offset_of(x), shape_of(x), core.strides_of(x)) for x in (input, tensor)]
    return core.shares_storage(input, tensor) and own == other


@native
def is_nonzero(input: Tensor) -> bool:
    """Whether the only element is not zero."""
    return bool(ops.item(input))


@native
def result_type(tensor: Operand, other: Operand) -> str:
    """The dtype that arithmetic on two operands gives."""
    kinds = [
        (dtype_of(x), rank_of(x) > 0) if isinstance(x, core.Tensor) else type(dtypes.as_number(x))
        for x in (tensor, other)
    ]
    return dtypes.result_type(kinds).name


@native
def promote_types(type1: str, type2: str) -> str:
    """The smallest dtype that holds both of two."""
    return dtypes.promote(dtype_named(type1), dtype_named(type2)).name


@native
def can_cast(from_: str, to: str) -> bool:
    """Whether a result of one dtype may be written into a tensor of another."""
    return dtypes.can_cast(dtype_named(from_), dtype_named(to))


@native
def item(input: Tensor) -> Any:
    """The only element, as a Python number."""
    return ops.item(input)


def _real_item(x: Tensor) -> float:
    value = ops.item(x)
    if isinstance(value, complex):
        raise Error(f"{value} is not a real number")
    return value


@native
def to_i(input: Tensor) -> int:
    """The only element, cut to an int."""
    value = _real_item(input)
    if not math.isfinite(value):
        raise Error(f"to_i(): {value} cannot be made an int")
    return int(value)


@native
def to_f(input: Tensor) -> float:
    """The only element, as a float."""
    return float(_real_item(input))


@native
def to_a(input: Tensor) -> list[Any]:
    """The values as nested lists. A 0-d tensor gives a list of one."""
    return ops.to_list(input) if rank_of(input) else [ops.item(input)]


@native
def numo(input: Tensor) -> np.ndarray:
    """A copy as a NumPy array of the same dtype."""
    return array_of(ops.clone(ops.detach(input)))


@native
def to_numpy(input: Tensor) -> np.ndarray:
    """`numpy.asarray(x)`, which shares the memory. matplotlib looks for a method of this name."""
    return np.asarray(input)


@native
def requires_grad_(input: Tensor, requires_grad: bool = True) -> Tensor:
    """Start or stop accumulating this leaf's gradient."""
    return graph.set_requires_grad(input, requires_grad)


@native
def is_requires_grad(input: Tensor) -> bool:
    """The `requires_grad` property, for Ruby's `requires_grad?`."""
    return graph.requires_grad(input)


@native
def is_leaf(input: Tensor) -> bool:
    """Whether no recorded op produced this tensor."""
    return graph.is_leaf(input)


@native
def retain_grad(input: Tensor) -> None:
    """Let `backward` fill in the `grad` of this computed tensor too."""
    graph.retain_grad(input)


@native
def detach(input: Tensor) -> Tensor:
    """The same memory, outside the graph."""
    return ops.detach(input)


@native
def detach_(input: Tensor) -> Tensor:
    """Take this tensor itself out of the graph."""
    return ops.detach_in_place(input)
