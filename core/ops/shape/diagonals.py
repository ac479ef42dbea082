"""The triangles and diagonals of matrices."""

from collections.abc import Callable

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import as_int, as_shape, wrap_dims
from ...dtypes import DType
from ...errors import DTypeError, ShapeError
from ...kernels import pointwise, triangles
from ...planning import Layout, planned, result_layout
from ...storage import Array
from ...tensor import T, array_of, from_array, layout_of, result_like, shape_of
from ..regions import Region
from .views import diagonal, diagonal_of


@planned
def _triangles(x: Layout, offset: int, lower: bool) -> tuple[Layout, Callable[[Array], Array]]:
    if x.ndim < 2:
        raise ShapeError("expected at least 2 dimensions, but the shape is {shape}", shape=x.shape)
    layout = result_layout(x.shape, x.dtype)
    return layout, triangles.keeping(layout, as_int(offset), lower)


def _triangle(x: T, offset: int, lower: bool) -> T:
    layout, keep = _triangles[layout_of(x), offset, lower]
    result = result_like(x, keep(x._array), layout)
    return record(result, "tril" if lower else "triu", (x, _triangle, offset, lower)) if x._node else result


def tril(x: T, offset: int = 0) -> T:
    """Each matrix with zeros above diagonal `offset`."""
    return _triangle(x, offset, True)


def triu(x: T, offset: int = 0) -> T:
    """Each matrix with zeros below diagonal `offset`."""
    return _triangle(x, offset, False)


@planned
def _embedding(x: Layout, offset: int, first: int, second: int) -> tuple[Layout, Region]:
    if not x.ndim:
        raise ShapeError("expected at least 1 dimension, but the shape is {shape}", shape=x.shape)
    sizes = list(x.shape[:-1])
    for dim in sorted(wrap_dims((first, second), x.ndim + 1)):
        sizes.insert(dim, x.shape[-1] + abs(as_int(offset)))
    layout = result_layout(tuple(sizes), x.dtype)
    return layout, diagonal_of(layout, offset, first, second)


def diag_embed(x: T, offset: int = 0, first: int = -2, second: int = -1) -> T:
    """Matrices, in dimensions `first` and `second`, that have `x`'s last dimension on a diagonal."""
    layout, (start, shape, strides, dtype) = _embedding[layout_of(x), offset, first, second]
    out = layout.zeros()
    pointwise.copy(np.ndarray(shape, dtype, out, start, strides), x._array)
    result = result_like(x, out, layout)
    return record(result, "diag_embed", (x, diagonal, offset, first, second)) if x._node else result


def diag(x: T, offset: int = 0) -> T:
    """A matrix with a vector on one diagonal, or a copy of one diagonal of a matrix."""
    rank = array_of(x).ndim
    if rank not in (1, 2):
        raise ShapeError("expected a vector or a matrix, but the shape is {shape}", shape=shape_of(x))
    return diag_embed(x, offset) if rank == 1 else ops.clone(diagonal(x, offset))


@planned
def _listing(rows: int, columns: int, offset: int, lower: bool, dtype: DType) -> Callable[[], Array]:
    shape = as_shape((rows, columns))
    if dtype not in (dtypes.int64, dtypes.int32):
        raise DTypeError("indices must be int64 or int32, not {dtype}", dtype=dtype)
    return triangles.listing(result_layout(shape, dtypes.bool_), as_int(offset), lower, dtype)


def triangle_indices(cls: type[T], rows: int, columns: int, offset: int, lower: bool, dtype: DType) -> T:
    """The rows, above the columns, of the elements that `tril` or `triu` keeps."""
    return from_array(cls, _listing[rows, columns, offset, lower, dtype]())
