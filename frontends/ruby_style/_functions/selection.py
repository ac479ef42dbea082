"""Reading and writing elements by index or by mask."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, overload

from ....core import ops
from .._native import native, renamed, writes_directly
from .._types import Operand, Out, Scalar

if TYPE_CHECKING:
    from .._tensor import Tensor


@native
def index_select(input: Tensor, dim: int, index: Tensor, *, out: Out = None) -> Tensor:
    """The slices at a vector of positions."""
    return ops.index_select(input, dim, index)


@native
def index_add(
    input: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Scalar = 1, out: Out = None
) -> Tensor:
    """With `alpha` times slice i of `source` added to slice `index[i]`."""
    return ops.index_add(input, dim, index, source if alpha == 1 else ops.mul(source, alpha))


@native
def index_copy(input: Tensor, dim: int, index: Tensor, source: Tensor, *, out: Out = None) -> Tensor:
    """With slice `index[i]` replaced by slice i of `source`."""
    return ops.index_copy(input, dim, index, source)


@native
def index_fill(input: Tensor, dim: int, index: Tensor, value: Operand) -> Tensor:
    """With the slices at a vector of positions set to one value."""
    return ops.index_fill(input, dim, index, value)


@native
def index_put_(
    input: Tensor, indices: Sequence[Tensor | None], values: Tensor, accumulate: bool = False
) -> Tensor:
    """`input[*indices] = values`, or `+=` with repeats adding up. None stands for a whole dimension."""
    return ops.assign(
        input, tuple(slice(None) if each is None else each for each in indices), values, accumulate
    )


@native
def index_put(
    input: Tensor, indices: Sequence[Tensor | None], values: Tensor, accumulate: bool = False
) -> Tensor:
    """`index_put_` on a copy."""
    return index_put_(ops.clone(input), indices, values, accumulate)


@native
def gather(input: Tensor, dim: int, index: Tensor, *, out: Out = None) -> Tensor:
    """For each element of `index`, the element at that position along `dim`."""
    return ops.gather(input, dim, index)


@native
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor, *, out: Out = None) -> Tensor:
    """`scatter`, adding instead of replacing."""
    return ops.scatter_add(input, dim, index, src)


@native
def scatter(input: Tensor, dim: int, index: Tensor, src: Operand, *, out: Out = None) -> Tensor:
    """With each element of `src` written at its `index` along `dim`: the reverse of `gather`."""
    return ops.scatter(input, dim, index, src)


@native
@writes_directly
def masked_fill(input: Tensor, mask: Tensor, value: Operand, *, out: Tensor | None = None) -> Tensor:
    """With one value wherever a bool mask holds."""
    return ops.masked_fill(input, mask, value, out)


@native
def masked_select(input: Tensor, mask: Tensor, *, out: Out = None) -> Tensor:
    """The elements where a bool mask holds, as a vector."""
    return ops.masked_select(input, mask)


@native
def argwhere(input: Tensor) -> Tensor:
    """The coordinates of each nonzero element, one row each."""
    return ops.nonzero(input)


@native
def nonzero(input: Tensor, *, as_tuple: bool = False, out: Out = None) -> Any:
    """Where the nonzero elements are: a row for each, or with `as_tuple`, a vector for each dimension."""
    return ops.unbind(ops.nonzero(ops.at_least_1d(input)), 1) if as_tuple else ops.nonzero(input)


@overload
def where(condition: Tensor, input: Operand, other: Operand, *, out: Out = None) -> Tensor:
    return ops.where(condition, input, other)


@overload
def where(condition: Tensor) -> list[Tensor]:
    return nonzero(condition, as_tuple=True)


@native
def where(*arguments: Any, **options: Any) -> Any:
    """`input` where the condition holds and `other` elsewhere; or the coordinates at which it holds."""


def _where_method(input: Tensor, condition: Tensor, other: Operand) -> Tensor:
    """This tensor where the condition holds, and `other` elsewhere."""
    return ops.where(condition, input, other)


where_method = renamed("where", native(_where_method))
