"""Reading and writing elements by index or by mask."""

from __future__ import annotations

from typing import TYPE_CHECKING

from ....core import ops
from ..._aten import selection as aten
from ..._aten.forms import in_place
from ..._aten.types import Scalar
from .._native import method, native

if TYPE_CHECKING:
    from .._tensor import Tensor

__all__ = [
    "argwhere", "diagonal_scatter", "gather", "index_add", "index_copy", "index_fill", "index_put",
    "index_put_", "index_reduce", "index_select", "masked_fill", "masked_scatter", "masked_select", "nonzero",
    "put", "scatter", "scatter_add", "scatter_reduce", "select_scatter", "slice_scatter", "take",
    "take_along_dim", "unravel_index", "where",
]  # fmt: skip

index_select = native(aten.index_select)
index_add = native(aten.index_add)
index_copy = native(aten.index_copy)
index_fill = native(aten.index_fill)
index_put_ = native(aten.index_put_)
index_put = native(aten.index_put)
gather = native(aten.gather)
scatter_add = native(aten.scatter_add)
masked_fill = native(aten.masked_fill)
masked_select = native(aten.masked_select)
argwhere = native(aten.argwhere)
nonzero = native(aten.nonzero)
where = native(aten.where)
masked_scatter = native(aten.masked_scatter)
take = native(aten.take)
put = native(aten.put)
take_along_dim = native(aten.take_along_dim)
scatter = native(aten.scatter)
scatter_reduce = native(aten.scatter_reduce)
index_reduce = native(aten.index_reduce)
select_scatter = native(aten.select_scatter)
slice_scatter = native(aten.slice_scatter)
diagonal_scatter = native(aten.diagonal_scatter)
unravel_index = native(aten.unravel_index)


def _where(input: Tensor, condition: Tensor, other: Tensor | Scalar) -> Tensor:
    """This tensor where the condition holds, and `other` elsewhere."""
    return ops.where(condition, input, other)


class Selection:
    """The methods, and the in-place ones."""

    __slots__ = ()

    index_select = method(aten.index_select)
    index_add, index_add_ = method(aten.index_add), method(in_place(aten.index_add))
    index_copy, index_copy_ = method(aten.index_copy), method(in_place(aten.index_copy))
    index_fill, index_fill_ = method(aten.index_fill), method(in_place(aten.index_fill))
    index_put_ = method(aten.index_put_)
    index_put = method(aten.index_put)
    gather = method(aten.gather)
    scatter_add, scatter_add_ = method(aten.scatter_add), method(in_place(aten.scatter_add))
    masked_fill, masked_fill_ = method(aten.masked_fill), method(in_place(aten.masked_fill))
    masked_select = method(aten.masked_select)
    argwhere = method(aten.argwhere)
    nonzero = method(aten.nonzero)
    where = method(_where, "where")
    masked_scatter, masked_scatter_ = method(aten.masked_scatter), method(in_place(aten.masked_scatter))
    take = method(aten.take)
    put, put_ = method(aten.put), method(in_place(aten.put))
    take_along_dim = method(aten.take_along_dim)
    scatter, scatter_ = method(aten.scatter), method(in_place(aten.scatter))
    scatter_reduce, scatter_reduce_ = method(aten.scatter_reduce), method(in_place(aten.scatter_reduce))
    index_reduce, index_reduce_ = method(aten.index_reduce), method(in_place(aten.index_reduce))
    select_scatter = method(aten.select_scatter)
    slice_scatter = method(aten.slice_scatter)
    diagonal_scatter = method(aten.diagonal_scatter)
