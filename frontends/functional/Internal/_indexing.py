"""Reading elements by index or by mask, and making copies with some replaced."""

from collections.abc import Sequence
from typing import Literal

from ..._aten import models, selection
from .._dialect import typed
from .._tensor import Tensor
from ._binding import binds, like

__all__ = [
    "argwhere", "diagonal_scatter", "gather", "index", "indexCopy", "indexFill", "indexFillScalar",
    "indexSelect", "index_add_tltts", "index_put", "index_reduce", "isNonZero", "maskedFill",
    "maskedFillScalar", "masked_scatter", "masked_select", "nonzero", "nonzero_numpy", "one_hot", "put",
    "scatter", "scatterAdd", "scatterScalar", "scatter_reduce", "scatter_tltss", "scatter_tltts",
    "select_scatter", "slice_scatter", "take", "take_along_dim", "where", "where_tss", "where_tst",
    "where_tts",
]  # fmt: skip


@binds(selection.index_fill)
def indexFillScalar(input: Tensor, dim: int, index: Tensor, value: float) -> Tensor: ...


scatterScalar = like(indexFillScalar, "scatterScalar", selection.scatter)


@binds(selection.scatter)
def scatter(input: Tensor, dim: int, index: Tensor, src: Tensor) -> Tensor: ...


scatterAdd = like(scatter, "scatterAdd", selection.scatter_add)


@binds(selection.nonzero)
def nonzero(input: Tensor) -> Tensor: ...


argwhere = like(nonzero, "argwhere", selection.argwhere)


@binds(models.index)
def index(input: Tensor, indices: Sequence[Tensor]) -> Tensor: ...
@binds(selection.index_copy)
def indexCopy(input: Tensor, dim: int, index: Tensor, source: Tensor) -> Tensor: ...
@binds(selection.index_put)
def index_put(input: Tensor, indices: Sequence[Tensor], values: Tensor, accumulate: bool) -> Tensor: ...
@binds(selection.slice_scatter)
def slice_scatter(
    input: Tensor, src: Tensor, dim: int, start: int | None, end: int | None, step: int
) -> Tensor: ...
@binds(selection.select_scatter)
def select_scatter(input: Tensor, src: Tensor, dim: int, index: int) -> Tensor: ...
@binds(selection.diagonal_scatter)
def diagonal_scatter(input: Tensor, src: Tensor, offset: int, dim1: int, dim2: int) -> Tensor: ...
@binds(models.one_hot)
def one_hot(input: Tensor, num_classes: int) -> Tensor: ...
@binds(selection.where)
def where(condition: Tensor, input: Tensor, other: Tensor) -> Tensor: ...
@binds(selection.where)
def where_tst(condition: Tensor, input: float, other: Tensor) -> Tensor: ...
@binds(selection.where)
def where_tts(condition: Tensor, input: Tensor, other: float) -> Tensor: ...
@binds(selection.where)
def where_tss(condition: Tensor, input: float, other: float) -> Tensor: ...
@binds(selection.masked_fill)
def maskedFillScalar(input: Tensor, mask: Tensor, value: float) -> Tensor: ...
@binds(selection.masked_fill)
def maskedFill(input: Tensor, mask: Tensor, value: Tensor) -> Tensor: ...
@binds(selection.masked_scatter)
def masked_scatter(input: Tensor, mask: Tensor, source: Tensor) -> Tensor: ...
@binds(selection.put)
def put(input: Tensor, index: Tensor, source: Tensor, accumulate: bool) -> Tensor: ...
@binds(selection.index_add)
def index_add_tltts(input: Tensor, dim: int, index: Tensor, source: Tensor, alpha: float) -> Tensor: ...
@binds(selection.index_reduce)
def index_reduce(
    input: Tensor, dim: int, index: Tensor, source: Tensor, reduce: str, include_self: bool
) -> Tensor: ...
@binds(selection.index_fill)
def indexFill(input: Tensor, dim: int, index: Tensor, value: Tensor) -> Tensor: ...
@binds(selection.scatter)
def scatter_tltts(
    input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: Literal["add", "multiply"] | None
) -> Tensor: ...
@binds(selection.scatter)
def scatter_tltss(
    input: Tensor, dim: int, index: Tensor, value: float, reduce: Literal["add", "multiply"] | None
) -> Tensor: ...
@binds(selection.scatter_reduce)
def scatter_reduce(
    input: Tensor, dim: int, index: Tensor, src: Tensor, reduce: str, include_self: bool
) -> Tensor: ...
@binds(selection.take)
def take(input: Tensor, index: Tensor) -> Tensor: ...
@binds(selection.take_along_dim)
def take_along_dim(input: Tensor, indices: Tensor, dim: int | None) -> Tensor: ...
@binds(selection.index_select)
def indexSelect(input: Tensor, dim: int, index: Tensor) -> Tensor: ...
@binds(selection.masked_select)
def masked_select(input: Tensor, mask: Tensor) -> Tensor: ...


@binds(selection.where)
def isNonZero(condition: Tensor) -> list[Tensor]:
    """The coordinates at which the condition holds, a vector for each dimension."""
    ...


@typed
def gather(input: Tensor, dim: int, index: Tensor, sparse_grad: Literal[False]) -> Tensor:
    """For each element of `index`, the element at that position along `dim`. Gradients are always dense."""
    return selection.gather(input, dim, index)


@typed
def nonzero_numpy(input: Tensor) -> list[Tensor]:
    """The coordinates of the nonzero elements, a vector for each dimension."""
    return selection.nonzero(input, as_tuple=True)
