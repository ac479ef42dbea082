"""Copies, casts, and writes that replace a tensor's values or size."""

from __future__ import annotations

import builtins
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, overload

from ....core import dtypes, ops
from ....core import tensor as core
from ....core.tensor import dtype_of, shape_of
from .._dialect import ArgumentError
from .._native import named, native
from .._types import Gathered, Operand, Scalar

if TYPE_CHECKING:
    from .._tensor import Tensor


@native
def clone(input: Tensor) -> Tensor:
    """A contiguous copy that gradients flow through."""
    return ops.clone(input)


@native
def dup(input: Tensor) -> Tensor:
    """A copy outside the graph."""
    return ops.clone(ops.detach(input))


@native
def contiguous(input: Tensor) -> Tensor:
    """The tensor itself if it is contiguous, else a copy that is."""
    return ops.contiguous(input)


@native
def cpu(input: Tensor) -> Tensor:
    """The tensor itself."""
    return input


@native
def cuda(input: Tensor) -> Tensor:
    """An error: the only device is the CPU."""
    return input.to("cuda")


@native
def type_as(input: Tensor, other: Tensor) -> Tensor:
    """The tensor in another's dtype."""
    return ops.cast(input, dtype_of(other))


@native
def copy_(input: Tensor, src: Tensor, non_blocking: builtins.bool = False) -> Tensor:
    """Overwrite the values with `src`, broadcast and converted. On the CPU a copy always blocks."""
    return ops.copy(input, src)


@native
def copy(input: Tensor, src: Tensor, non_blocking: builtins.bool = False) -> Tensor:
    """`src`, broadcast and converted into a new tensor like `input`."""
    return ops.copy(ops.clone(input), src)


@native
def fill_(input: Tensor, value: Operand) -> Tensor:
    """Set every element to a number or a 0-d tensor."""
    return ops.fill(input, value)


@native
def fill(input: Tensor, value: Operand) -> Tensor:
    """A copy with every element set to a number or a 0-d tensor."""
    return ops.fill(ops.clone(input), value)


@native
def zero_(input: Tensor) -> Tensor:
    """Set every element to zero."""
    return ops.fill(input, 0)


@native
def fill_diagonal_(input: Tensor, fill_value: Scalar, wrap: builtins.bool = False) -> Tensor:
    """Set the main diagonal. With `wrap`, it starts again after a gap, down a tall matrix."""
    return ops.fill_diagonal(input, fill_value, wrap)


@native
def resize_(input: Tensor, *size: Gathered) -> Tensor:
    """Take a new shape over the same storage, which grows if it must."""
    return core.resize(input, size)


@native
def resize_as_(input: Tensor, the_template: Tensor) -> Tensor:
    """`resize_` to another tensor's shape."""
    return core.resize(input, shape_of(the_template))


@overload
def set_(input: Tensor, source: Tensor | None = None) -> Tensor:
    source = input.new() if source is None else source
    return set_(input, source, 0, shape_of(source), core.strides_of(source))


@overload
def set_(
    input: Tensor,
    source: Tensor,
    storage_offset: builtins.int,
    size: Sequence[builtins.int],
    stride: Sequence[builtins.int] = (),
) -> Tensor:
    if storage_offset < 0:
        raise ArgumentError(f"set_(): the offset cannot be negative, but it is {storage_offset}")
    core.array_of(source)
    offset = core.offset_of(source) + storage_offset
    return core.set_storage(input, core.storage_of(source), offset, size, stride or None)


@native
def set_(*arguments: Any, **options: Any) -> Any:
    """Become a view of `source`, whole or from an offset in it. With no source, become empty."""


@native
def set_data(input: Tensor, new_data: Tensor) -> None:
    """Take another tensor's memory, shape and dtype, and keep `requires_grad`: PyTorch's `x.data = y`."""
    ops.set_data(input, new_data)


def _cast(name: str, dtype: str) -> Callable[[Tensor], Tensor]:
    def cast(input: Tensor) -> Tensor:
        return ops.cast(input, dtypes.named(dtype))

    return named(cast, name, f"The tensor in {dtype}: itself if it is that already.")


bool = _cast("bool", "bool")
byte = _cast("byte", "uint8")
uint8 = _cast("uint8", "uint8")
int8 = _cast("int8", "int8")
int16 = _cast("int16", "int16")
int32 = _cast("int32", "int32")
int64 = _cast("int64", "int64")
float16 = _cast("float16", "float16")
float32 = _cast("float32", "float32")
float64 = _cast("float64", "float64")
complex64 = _cast("complex64", "complex64")
complex128 = _cast("complex128", "complex128")
char = _cast("char", "int8")
short = _cast("short", "int16")
int = _cast("int", "int32")
long = _cast("long", "int64")
half = _cast("half", "float16")
bfloat16 = _cast("bfloat16", "bfloat16")
float = _cast("float", "float32")
double = _cast("double", "float64")
cfloat = _cast("cfloat", "complex64")
cdouble = _cast("cdouble", "complex128")
