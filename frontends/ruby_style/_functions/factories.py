"""New tensors, from data, from sizes and from ranges."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Unpack

import numpy as np

from ....core import dtypes, ops
from ....core.dtypes import DType
from ....core.tensor import count_of, dtype_of
from ..._aten import factories as aten
from ..._aten.forms import chosen_dtype, finished
from ..._aten.types import TensorOptions
from .._dialect import tensor_class
from .._native import factory, method, native

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "arange", "empty", "empty_like", "empty_strided", "eye", "from_numo", "full", "full_like", "linspace",
    "logspace", "ones", "ones_like", "scalar_tensor", "tensor", "tril_indices", "triu_indices", "zeros",
    "zeros_like",
]  # fmt: skip

scalar_tensor = factory(aten.scalar_tensor)
empty = factory(aten.empty)
zeros = factory(aten.zeros)
ones = factory(aten.ones)
full = factory(aten.full)
empty_like = native(aten.empty_like)
zeros_like = native(aten.zeros_like)
ones_like = native(aten.ones_like)
full_like = native(aten.full_like)
eye = factory(aten.eye)
arange = factory(aten.arange)
linspace = factory(aten.linspace)
logspace = factory(aten.logspace)
empty_strided = factory(aten.empty_strided)
tril_indices = factory(aten.tril_indices)
triu_indices = factory(aten.triu_indices)


def _from_data(data: Any, options: TensorOptions, default: DType | None = None) -> Tensor:
    x = ops.from_data(tensor_class(), data, options.get("dtype") or default)
    is_untyped = not count_of(x) and default is None and isinstance(data, Sequence)
    return finished(ops.cast(x, chosen_dtype(options, dtypes.int64 if is_untyped else dtype_of(x))), options)


@native
def tensor(data: Any, **options: Unpack[TensorOptions]) -> Tensor:
    """A copy of a number, nested lists or a NumPy array. Ints, or no values, give int64; floats float32."""
    return _from_data(data, options)


def new_tensor(input: Tensor, data: Any, **options: Unpack[TensorOptions]) -> Tensor:
    """`Torch.tensor` in this tensor's dtype."""
    return _from_data(data, options, dtype_of(input))


@native
def from_numo(array: np.ndarray) -> Tensor:
    """A copy of a NumPy array, in its dtype."""
    return ops.from_data(tensor_class(), array)


def new(input: Tensor) -> Tensor:
    """An empty tensor of this one's dtype."""
    return ops.empty(tensor_class(), (0,), dtype_of(input))


class Factories:
    """The methods, and the in-place ones."""

    __slots__ = ()

    new_tensor = method(new_tensor)
    new = method(new)
    new_empty = method(aten.new_empty)
    new_empty_strided = method(aten.new_empty_strided)
    new_zeros = method(aten.new_zeros)
    new_ones = method(aten.new_ones)
    new_full = method(aten.new_full)
