"""The triangles and diagonals of matrices."""

import numpy as np

from ... import dtypes, ops
from ...checks import as_int, as_shape, wrap_dims
from ...dtypes import DType
from ...errors import DTypeError, ShapeError
from ...tensor import T, array_of, result_like, shape_of
from .views import diagonal


def _triangle(x: T, offset: int, lower: bool) -> T:
    shape = array_of(x).shape
    if len(shape) < 2:
        raise ShapeError("expected at least 2 dimensions, but the shape is {shape}", shape=shape)
    offset = max(-shape[-2], min(as_int(offset), shape[-1]))
    below = np.tri(shape[-2], shape[-1], offset if lower else offset - 1, np.bool_)
    dropped = ~below if lower else below
    return ops.masked_fill(x, result_like(x, dropped), 0)


def tril(x: T, offset: int = 0) -> T:
    """Each matrix with zeros above diagonal `offset`."""
    return _triangle(x, offset, lower=True)


def triu(x: T, offset: int = 0) -> T:
    """Each matrix with zeros below diagonal `offset`."""
    return _triangle(x, offset, lower=False)


def diag_embed(x: T, offset: int = 0, first: int = -2, second: int = -1) -> T:
    """Matrices, in dimensions `first` and `second`, that have `x`'s last dimension on a diagonal."""
    shape = array_of(x).shape
    if not shape:
        raise ShapeError("expected at least 1 dimension, but the shape is {shape}", shape=shape)
    sizes = list(shape[:-1])
    for dim in sorted(wrap_dims((first, second), len(shape) + 1)):
        sizes.insert(dim, shape[-1] + abs(as_int(offset)))
    result = ops.zeros(x._dialect, sizes, x._array.dtype)
    ops.copy(diagonal(result, offset, first, second), x)
    return result


def diag(x: T, offset: int = 0) -> T:
    """A matrix with a vector on one diagonal, or a copy of one diagonal of a matrix."""
    rank = array_of(x).ndim
    if rank not in (1, 2):
        raise ShapeError("expected a vector or a matrix, but the shape is {shape}", shape=shape_of(x))
    return diag_embed(x, offset) if rank == 1 else ops.clone(diagonal(x, offset))


def triangle_indices(cls: type[T], rows: int, columns: int, offset: int, lower: bool, dtype: DType) -> T:
    """The rows, above the columns, of the elements that `tril` or `triu` keeps."""
    shape = as_shape((rows, columns))
    if dtype not in (dtypes.int64, dtypes.int32):
        raise DTypeError("indices must be int64 or int32, not {dtype}", dtype=dtype)
    kept = (ops.tril if lower else ops.triu)(ops.ones(cls, shape, dtypes.bool_), offset)
    return ops.cast(ops.clone(ops.t(ops.nonzero(kept))), dtype)
