"""Reading and writing elements by index or by mask."""

# pyright: reportInvalidTypeVarUse=false
from __future__ import annotations

from collections.abc import Sequence
from typing import Any, Literal, overload

from ...core import ops
from ...core.ops.writing import updated_by, writes_directly
from ...core.tensor import dtype_of, shape_of
from .forms import overloaded
from .types import Ints, Out, Scalar, Tensor


def index_select(input: Tensor, dim: int, index: Tensor, *, out: Out = None) -> Tensor:
    """The slices at a vector of positions."""
    return ops.index_select(input, dim, index)


@updated_by(ops.index_add)
def index_add(
    input: Tensor, dim: int, index: Tensor, source: Tensor, *, alpha: Scalar = 1, out: Out = None
) -> Tensor:
    """With `alpha` times slice i of `source` added to slice `index[i]`."""
    return ops.index_add(input, dim, index, source, alpha)


@updated_by(ops.index_copy)
def index_copy(input: Tensor, dim: int, index: Tensor, source: Tensor, *, out: Out = None) -> Tensor:
    """With slice `index[i]` replaced by slice i of `source`."""
    return ops.index_copy(input, dim, index, source)


@updated_by(ops.index_fill)
def index_fill(input: Tensor, dim: int, index: Tensor, value: Tensor | Scalar) -> Tensor:
    """With the slices at a vector of positions set to one value."""
    return ops.index_fill(input, dim, index, value)


def index_put_(
    input: Tensor, indices: Sequence[Tensor | None], values: Tensor, accumulate: bool = False
) -> Tensor:
    """`input[*indices] = values`, or `+=` with repeats adding up. None stands for a whole dimension."""
    return ops.assign(
        input, tuple([slice(None) if each is None else each for each in indices]), values, accumulate
    )


def index_put(
    input: Tensor, indices: Sequence[Tensor | None], values: Tensor, accumulate: bool = False
) -> Tensor:
    """`index_put_` on a copy."""
    return index_put_(ops.clone(input), indices, values, accumulate)


def gather(input: Tensor, dim: int, index: Tensor, *, out: Out = None) -> Tensor:
    """For each element of `index`, the element at that position along `dim`."""
    return ops.gather(input, dim, index)


@updated_by(ops.scatter_add)
def scatter_add(input: Tensor, dim: int, index: Tensor, src: Tensor, *, out: Out = None) -> Tensor:
    """`scatter`, adding instead of replacing."""
    return ops.scatter_add(input, dim, index, src)


@writes_directly
def masked_fill(input: Tensor, mask: Tensor, value: Tensor | Scalar, *, out: Tensor | None = None) -> Tensor:
    """With one value wherever a bool mask holds."""
    return ops.masked_fill(input, mask, value, out)


def masked_select(input: Tensor, mask: Tensor, *, out: Out = None) -> Tensor:
    """The elements where a bool mask holds, as a vector."""
    return ops.masked_select(input, mask)


def argwhere(input: Tensor) -> Tensor:
    """The coordinates of each nonzero element, one row each."""
    return ops.nonzero(input)


def nonzero(input: Tensor, *, as_tuple: bool = False, out: Out = None) -> Any:
    """Where the nonzero elements are: a row for each, or with `as_tuple`, a vector for each dimension."""
    return ops.unbind(ops.nonzero(ops.atleast_1d(input)), 1) if as_tuple else ops.nonzero(input)


@overload
def where(condition: Tensor, input: Tensor | Scalar, other: Tensor | Scalar, *, out: Out = None) -> Tensor:
    return ops.where(condition, input, other)


@overload
def where(condition: Tensor) -> list[Tensor]:
    return nonzero(condition, as_tuple=True)


@overloaded
def where(*arguments: Any, **options: Any) -> Any:
    """`input` where the condition holds and `other` elsewhere; or the coordinates at which it holds."""


def masked_scatter(input: Tensor, mask: Tensor, source: Tensor) -> Tensor:
    """With the first elements of `source`, in order, wherever a bool mask holds."""
    return ops.masked_scatter(input, mask, source)


def take(input: Tensor, index: Tensor, *, out: Out = None) -> Tensor:
    """The elements at positions in the flattened tensor."""
    return ops.take(input, index)


@updated_by(ops.put)
def put(input: Tensor, index: Tensor, source: Tensor, accumulate: bool = False) -> Tensor:
    """With `source` written, or added, at positions in the flattened tensor."""
    return ops.put(input, index, source, accumulate)


def take_along_dim(input: Tensor, indices: Tensor, dim: int | None = None, *, out: Out = None) -> Tensor:
    """`gather`, broadcasting in the other dimensions. With no `dim`, both are flattened."""
    return ops.take_along_dim(input, indices, dim)


def _scattered(x: Tensor, dim: int, index: Tensor, source: Tensor | Scalar, reduce: str | None) -> Tensor:
    if reduce != "multiply":
        return (ops.scatter_add if reduce else ops.scatter)(x, dim, index, source)
    factors: Any = (
        ops.full(x._dialect, shape_of(index), source, dtype_of(x)) if isinstance(source, Scalar) else source
    )
    return ops.scatter_reduce(x, dim, index, factors, "prod")


@overload
@updated_by(ops.scatter)
def scatter(
    input: Tensor,
    dim: int,
    index: Tensor,
    src: Tensor,
    *,
    reduce: Literal["add", "multiply"] | None = None,
    out: Out = None,
) -> Tensor:
    return _scattered(input, dim, index, src, reduce)


@overload
@updated_by(ops.scatter)
def scatter(
    input: Tensor,
    dim: int,
    index: Tensor,
    value: Scalar,
    *,
    reduce: Literal["add", "multiply"] | None = None,
    out: Out = None,
) -> Tensor:
    return _scattered(input, dim, index, value, reduce)


@overloaded
def scatter(*arguments: Any, **options: Any) -> Any:
    """With each element of `src`, or one value, written at its `index`: the reverse of `gather`."""


def scatter_reduce(
    input: Tensor,
    dim: int,
    index: Tensor,
    src: Tensor,
    reduce: str,
    *,
    include_self: bool = True,
    out: Out = None,
) -> Tensor:
    """`scatter`, combining what lands on an element by "sum", "prod", "mean", "amax" or "amin"."""
    return ops.scatter_reduce(input, dim, index, src, reduce, include_self)


def index_reduce(
    input: Tensor,
    dim: int,
    index: Tensor,
    source: Tensor,
    reduce: str,
    *,
    include_self: bool = True,
    out: Out = None,
) -> Tensor:
    """`index_add` with any of `scatter_reduce`'s reductions."""
    return ops.index_reduce(input, dim, index, source, reduce, include_self)


def select_scatter(input: Tensor, src: Tensor, dim: int, index: int) -> Tensor:
    """A copy whose `select` holds `src`."""
    return ops.with_view_replaced(input, src, lambda x: ops.select(x, dim, index))


def slice_scatter(
    input: Tensor,
    src: Tensor,
    dim: int = 0,
    start: int | None = None,
    end: int | None = None,
    step: int = 1,
    *,
    out: Out = None,
) -> Tensor:
    """A copy whose `slice` holds `src`."""
    return ops.with_view_replaced(input, src, lambda x: ops.slice_along(x, dim, start, end, step))


def diagonal_scatter(input: Tensor, src: Tensor, offset: int = 0, dim1: int = 0, dim2: int = 1) -> Tensor:
    """A copy whose `diagonal` holds `src`."""
    return ops.with_view_replaced(input, src, lambda x: ops.diagonal(x, offset, dim1, dim2))


def unravel_index(indices: Tensor, shape: Ints) -> list[Tensor]:
    """The coordinates, a tensor for each dimension, of positions in a flattened tensor."""
    return ops.unravel_index(indices, [shape] if isinstance(shape, int) else shape)
