"""Copies, casts, and writes that replace a tensor's values or size."""

from __future__ import annotations

import builtins
from collections.abc import Callable
from typing import TYPE_CHECKING

from ....core import dtypes, ops
from ....core import tensor as core
from ....core.tensor import dtype_of, shape_of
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


def _cast(name: str, dtype: str) -> Callable[[Tensor], Tensor]:
    def cast(input: Tensor) -> Tensor:
        return ops.cast(input, dtypes.named(dtype))

    return named(cast, name, f"The tensor in {dtype}: itself if it is that already.")


bool = _cast("bool", "bool")
byte = _cast("byte", "uint8")
uint8 = _cast("uint8", "uint8")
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
