"""The types in ATen's signatures, beyond Python's own. The boundary says what fits each."""

from collections.abc import Sequence
from typing import Annotated, Any, Literal, TypeAlias, TypedDict, TypeVar

from ...core import tensor as core
from .._boundary import Gathered as Gathered
from .._boundary import as_is

Tensor = TypeVar("Tensor", bound=core.Tensor)
"""The caller's tensor class. A factory takes it first, as `cls`."""

Scalar: TypeAlias = bool | int | float | complex
Ints: TypeAlias = int | Sequence[int]
Reduction: TypeAlias = Literal["none", "mean", "sum"]

# Lists of a fixed length, such as a kernel size. One int is repeated to that length.
Ints1: TypeAlias = Annotated[Ints, 1]

Several: TypeAlias = Sequence[Tensor]
"""For an op's several results, which are a tuple here. A list of tensors is a `list`."""

Out: TypeAlias = Annotated[core.Tensor | Sequence[core.Tensor] | None, as_is]
"""For `out`: a tensor to write each result into. `serving_out` does that, so a body leaves `out` alone."""

# Each dialect spells these in its own way, and its `own_rule` makes them what the metadata says.
ScalarType: TypeAlias = Annotated[Any, "the core's dtype"]
Generator: TypeAlias = Annotated[Any, "the core's Twister"]
Device: TypeAlias = Annotated[Any, "anything that stands for the CPU"]
Layout: TypeAlias = Annotated[Any, "anything that stands for strided"]


class TensorOptions(TypedDict, total=False):
    """The keywords that every factory takes."""

    dtype: ScalarType | None
    layout: Layout | None
    device: Device | None
    requires_grad: bool | None
