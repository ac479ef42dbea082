"""What a tensor is: its layout, its dtype, its place in the graph, and its values as Python data."""

# pyright: reportInvalidTypeVarUse=false
from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

from ...core import dtypes, ops
from ...core import tensor as core
from ...core.autograd import graph
from ...core.checks import wrap_dim
from ...core.errors import DimensionError
from ...core.tensor import count_of, dtype_of, rank_of, shape_of
from .forms import named, overloaded
from .types import Scalar, ScalarType, Tensor


@overload
def size(input: Tensor, dim: int) -> int:
    return _along(shape_of(input), dim)


@overload
def size(input: Tensor, dim: None = None) -> list[int]:
    return list(shape_of(input))


@overloaded
def size(*arguments: Any, **options: Any) -> Any:
    """The size of every dimension, or of one."""


@overload
def stride(input: Tensor, dim: int) -> int:
    return _along(core.strides_of(input), dim)


@overload
def stride(input: Tensor, dim: None = None) -> list[int]:
    return list(core.strides_of(input))


@overloaded
def stride(*arguments: Any, **options: Any) -> Any:
    """The step in elements along every dimension, or along one."""


def _along(values: Sequence[int], dim: int) -> int:
    if not values:
        raise DimensionError("Dimension specified as {dim} but tensor has no dimensions", dim=dim)
    return values[wrap_dim(dim, len(values))]


def dim(input: Tensor) -> int:
    """How many dimensions there are."""
    return rank_of(input)


ndim = dim
ndimension = dim


def numel(input: Tensor) -> int:
    """How many elements there are."""
    return count_of(input)


def element_size(input: Tensor) -> int:
    """How many bytes one element takes."""
    return dtype_of(input).itemsize


def storage_offset(input: Tensor) -> int:
    """Where the first element is in the storage."""
    return core.offset_of(input)


def _never(name: str, why: str):  # noqa: ANN202 (inferred, so that editors see the signature)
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


def is_contiguous(input: Tensor) -> bool:
    """Whether the elements lie in row-major order with no gaps."""
    return core.is_contiguous(input)


def is_floating_point(input: Tensor) -> bool:
    """Whether the dtype is one of the real floating types."""
    return dtypes.is_floating(dtype_of(input))


def is_complex(input: Tensor) -> bool:
    """Whether the dtype is complex."""
    return dtypes.is_complex(dtype_of(input))


def is_signed(input: Tensor) -> bool:
    """Whether the dtype can hold negative numbers."""
    return dtype_of(input).kind not in "bu"


def is_same_size(input: Tensor, other: Tensor) -> bool:
    """Whether two tensors have one shape."""
    return shape_of(input) == shape_of(other)


def is_set_to(input: Tensor, tensor: Tensor) -> bool:
    """Whether two tensors are the same window on one storage."""
    own, other = [(core.offset_of(x), shape_of(x), core.strides_of(x)) for x in (input, tensor)]
    return core.shares_storage(input, tensor) and own == other


def is_nonzero(input: Tensor) -> bool:
    """Whether the only element is not zero."""
    return bool(ops.item(input))


def result_type(tensor: Tensor | Scalar, other: Tensor | Scalar) -> ScalarType:
    """The dtype that arithmetic on two operands gives."""
    kinds = [
        (dtype_of(x), rank_of(x) > 0) if isinstance(x, core.Tensor) else type(dtypes.as_number(x))
        for x in (tensor, other)
    ]
    return dtypes.result_type(kinds)


def promote_types(type1: ScalarType, type2: ScalarType) -> ScalarType:
    """The smallest dtype that holds both of two."""
    return dtypes.promote(type1, type2)


def can_cast(from_: ScalarType, to: ScalarType) -> bool:
    """Whether a result of one dtype may be written into a tensor of another."""
    return dtypes.can_cast(from_, to)


def item(input: Tensor) -> Any:
    """The only element, as a Python number."""
    return ops.item(input)


def requires_grad_(input: Tensor, requires_grad: bool = True) -> Tensor:
    """Start or stop accumulating this leaf's gradient."""
    return graph.set_requires_grad(input, requires_grad)


def is_leaf(input: Tensor) -> bool:
    """Whether no recorded op produced this tensor."""
    return graph.is_leaf(input)


def retain_grad(input: Tensor) -> None:
    """Let `backward` fill in the `grad` of this computed tensor too."""
    graph.retain_grad(input)


def detach(input: Tensor) -> Tensor:
    """The same memory, outside the graph."""
    return ops.detach(input)


def detach_(input: Tensor) -> Tensor:
    """Take this tensor itself out of the graph."""
    return ops.detach_in_place(input)
