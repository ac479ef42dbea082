"""What a tensor is: its layout, its dtype, its place in the graph, and its values as Python data."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING, Any

import numpy as np

from ....core import ops
from ....core.autograd import graph
from ....core.tensor import array_of, rank_of
from ..._aten import attributes as aten
from .._dialect import Error, tensor_class
from .._native import method, native

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "can_cast", "detach", "detach_", "is_complex", "is_conj", "is_distributed", "is_floating_point", "is_neg",
    "is_nonzero", "is_same_size", "is_signed", "is_tensor", "numel", "promote_types", "result_type", "size",
    "stride",
]  # fmt: skip

size = native(aten.size)
stride = native(aten.stride)
numel = native(aten.numel)
is_distributed = native(aten.is_distributed)
is_conj = native(aten.is_conj)
is_neg = native(aten.is_neg)
is_floating_point = native(aten.is_floating_point)
is_complex = native(aten.is_complex)
is_signed = native(aten.is_signed)
is_same_size = native(aten.is_same_size)
is_nonzero = native(aten.is_nonzero)
result_type = native(aten.result_type)
promote_types = native(aten.promote_types)
can_cast = native(aten.can_cast)
detach = native(aten.detach)
detach_ = native(aten.detach_)


def length(input: Tensor) -> int:
    """The size of dimension 0."""
    return len(input)


def layout(input: Tensor) -> str:
    """Always "strided"."""
    return "strided"


@native
def is_tensor(obj: object) -> bool:
    """Whether this is a tensor of the dialect."""
    return isinstance(obj, tensor_class())


def _real_item(x: Tensor) -> float:
    value = ops.item(x)
    if isinstance(value, complex):
        raise Error(f"{value} is not a real number")
    return value


def to_i(input: Tensor) -> int:
    """The only element, cut to an int."""
    value = _real_item(input)
    if not math.isfinite(value):
        raise Error(f"to_i(): {value} cannot be made an int")
    return int(value)


def to_f(input: Tensor) -> float:
    """The only element, as a float."""
    return float(_real_item(input))


def to_a(input: Tensor) -> list[Any]:
    """The values as nested lists. A 0-d tensor gives a list of one."""
    return ops.to_list(input) if rank_of(input) else [ops.item(input)]


def numo(input: Tensor) -> np.ndarray:
    """A copy as a NumPy array of the same dtype."""
    return array_of(ops.clone(ops.detach(input)))


def to_numpy(input: Tensor) -> np.ndarray:
    """`numpy.asarray(x)`, which shares the memory. matplotlib looks for a method of this name."""
    return np.asarray(input)


def is_requires_grad(input: Tensor) -> bool:
    """The `requires_grad` property, for Ruby's `requires_grad?`."""
    return graph.requires_grad(input)


class Attributes:
    """The methods, and the in-place ones."""

    __slots__ = ()

    size = method(aten.size)
    stride = method(aten.stride)
    length = method(length)
    dim = method(aten.dim)
    ndim = method(aten.ndim, "ndim")
    ndimension = method(aten.ndimension, "ndimension")
    numel = method(aten.numel)
    element_size = method(aten.element_size)
    storage_offset = method(aten.storage_offset)
    layout = method(layout)
    is_cuda = method(aten.is_cuda)
    is_mps = method(aten.is_mps)
    is_sparse = method(aten.is_sparse)
    is_quantized = method(aten.is_quantized)
    is_distributed = method(aten.is_distributed)
    is_conj = method(aten.is_conj)
    is_neg = method(aten.is_neg)
    is_set_to = method(aten.is_set_to)
    is_contiguous = method(aten.is_contiguous)
    is_floating_point = method(aten.is_floating_point)
    is_complex = method(aten.is_complex)
    is_signed = method(aten.is_signed)
    is_same_size = method(aten.is_same_size)
    is_nonzero = method(aten.is_nonzero)
    item = method(aten.item)
    to_i = method(to_i)
    to_f = method(to_f)
    to_a = method(to_a)
    numo = method(numo)
    to_numpy = method(to_numpy)
    requires_grad_ = method(aten.requires_grad_)
    is_requires_grad = method(is_requires_grad)
    is_leaf = method(aten.is_leaf)
    retain_grad = method(aten.retain_grad)
    detach = method(aten.detach)
    detach_ = method(aten.detach_)
