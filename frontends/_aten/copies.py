"""Copies, casts, and writes that replace a tensor's values or size."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any, overload

from ...core import ops
from ...core import tensor as core
from ...core.errors import ArgumentError
from ...core.tensor import dtype_of, shape_of
from .forms import overloaded
from .types import Gathered, Scalar, Tensor


def clone(input: Tensor) -> Tensor:
    """A contiguous copy that gradients flow through."""
    return ops.clone(input)


def contiguous(input: Tensor) -> Tensor:
    """The tensor itself if it is contiguous, else a copy that is."""
    return ops.contiguous(input)


def cpu(input: Tensor) -> Tensor:
    """The tensor itself."""
    return input


def type_as(input: Tensor, other: Tensor) -> Tensor:
    """The tensor in another's dtype."""
    return ops.cast(input, dtype_of(other))


def copy_(input: Tensor, src: Tensor, non_blocking: bool = False) -> Tensor:
    """Overwrite the values with `src`, broadcast and converted. On the CPU a copy always blocks."""
    return ops.copy(input, src)


def copy(input: Tensor, src: Tensor, non_blocking: bool = False) -> Tensor:
    """`src`, broadcast and converted into a new tensor like `input`."""
    return ops.copy(ops.clone(input), src)


def fill_(input: Tensor, value: Tensor | Scalar) -> Tensor:
    """Set every element to a number or a 0-d tensor."""
    return ops.fill(input, value)


def fill(input: Tensor, value: Tensor | Scalar) -> Tensor:
    """A copy with every element set to a number or a 0-d tensor."""
    return ops.fill(ops.clone(input), value)


def zero_(input: Tensor) -> Tensor:
    """Set every element to zero."""
    return ops.fill(input, 0)


def fill_diagonal_(input: Tensor, fill_value: Scalar, wrap: bool = False) -> Tensor:
    """Set the main diagonal. With `wrap`, it starts again after a gap, down a tall matrix."""
    return ops.fill_diagonal(input, fill_value, wrap)


def resize_(input: Tensor, *size: Gathered) -> Tensor:
    """Take a new shape over the same storage, which grows if it must."""
    return core.resize(input, size)


def resize_as_(input: Tensor, the_template: Tensor) -> Tensor:
    """`resize_` to another tensor's shape."""
    return core.resize(input, shape_of(the_template))


@overload
def set_(input: Tensor, source: Tensor | None = None) -> Tensor:
    whole: Any = ops.empty(input._dialect, (0,), dtype_of(input)) if source is None else source
    return _set(input, whole, 0, shape_of(whole), core.strides_of(whole))


@overload
def set_(
    input: Tensor,
    source: Tensor,
    storage_offset: int,
    size: Sequence[int],
    stride: Sequence[int] = (),
) -> Tensor:
    return _set(input, source, storage_offset, size, stride)


@overloaded
def set_(*arguments: Any, **options: Any) -> Any:
    """Become a view of `source`, whole or from an offset in it. With no source, become empty."""


def _set(
    input: Tensor, source: Tensor, storage_offset: int, size: Sequence[int], stride: Sequence[int]
) -> Tensor:
    if storage_offset < 0:
        raise ArgumentError(f"the offset cannot be negative, but it is {storage_offset}")
    core.array_of(source)
    offset = core.offset_of(source) + storage_offset
    return core.set_storage(input, core.storage_of(source), offset, size, stride or None)


def set_data(input: Tensor, new_data: Tensor) -> None:
    """Take another tensor's memory, shape and dtype, and keep `requires_grad`: PyTorch's `x.data = y`."""
    ops.set_data(input, new_data)
