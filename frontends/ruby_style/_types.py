"""The parameter types that signatures use, beyond Python's own. The boundary says what fits each."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Literal, TypeAlias, Union

from .._boundary import Gathered as Gathered

if TYPE_CHECKING:
    from ._tensor import Tensor

Scalar: TypeAlias = bool | int | float | complex
Operand: TypeAlias = Union["Tensor", Scalar]
Ints: TypeAlias = int | Sequence[int]
Reduction: TypeAlias = Literal["none", "mean", "sum"]

# Lists of a fixed length, such as a kernel size. One int is repeated to that length.
Ints1: TypeAlias = Annotated[Ints, 1]
Ints2: TypeAlias = Annotated[Ints, 2]
Ints3: TypeAlias = Annotated[Ints, 3]

Out: TypeAlias = Union["Tensor", Sequence["Tensor"], None]
"""For `out`: a tensor to write each result into. `native` does that, so a body leaves `out` alone."""
