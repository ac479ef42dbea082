"""NumPy's ways to join and split tensors, and tensors of positions."""

import itertools
import math
from collections.abc import Sequence

from .. import dtypes, ops
from ..dtypes import DType
from ..errors import ArgumentError, DTypeError, ShapeError
from ..tensor import T, array_of, dtype_of, rank_of
from .checks import as_int, as_shape, wrap_dim
from .operands import promoted, shape_with_rank

_MOST_PARTS = 2**24  # each part is a Python object


def at_least_2d(x: T) -> T:
    """A 0-d tensor or a vector as a matrix of one row; any other as it is."""
    return x if array_of(x).ndim >= 2 else ops.unsqueeze(ops.at_least_1d(x), 0)


def at_least_3d(x: T) -> T:
    """`at_least_2d`, and then a matrix with a last dimension of size 1."""
    return x if array_of(x).ndim >= 3 else ops.unsqueeze(at_least_2d(x), -1)


def hstack(tensors: Sequence[T]) -> T:
    """Tensors side by side: joined along dimension 1, or end to end if they are vectors."""
    parts = [ops.at_least_1d(x) for x in promoted(tensors)]
    return ops.cat(parts, 0 if rank_of(parts[0]) == 1 else 1)


def vstack(tensors: Sequence[T]) -> T:
    """Tensors one above another. A vector is a row."""
    return ops.cat([at_least_2d(x) for x in tensors], 0)


def dstack(tensors: Sequence[T]) -> T:
    """Tensors joined along dimension 2."""
    return ops.cat([at_least_3d(x) for x in tensors], 2)


def column_stack(tensors: Sequence[T]) -> T:
    """Tensors side by side. A vector is a column."""
    return ops.cat([x if array_of(x).ndim > 1 else ops.t(at_least_2d(x)) for x in tensors], 1)


def block_diag(tensors: Sequence[T]) -> T:
    """One or more matrices along the diagonal of a larger one. A vector is a row."""
    blocks = [at_least_2d(x) for x in promoted(tensors)]
    heights, widths = zip(*[shape_with_rank(x, 2, 2) for x in blocks])
    strips = []
    for x, height, width, end in zip(blocks, heights, widths, itertools.accumulate(widths)):
        before, after = (
            ops.zeros(x._dialect, (height, size), dtype_of(x)) for size in (end - width, sum(widths) - end)
        )
        strips.append(ops.cat([before, x, after], 1))
    return ops.cat(strips)


def tensor_split(x: T, cuts: int | Sequence[int], dim: int = 0) -> list[T]:
    """Views between the given positions, or a number of views whose sizes differ by at most 1."""
    size = shape_with_rank(x, 1)[wrap_dim(dim, rank_of(x))]
    if isinstance(cuts, Sequence):
        return [ops.slice_along(x, dim, *ends) for ends in itertools.pairwise((0, *as_shape(cuts), size))]
    if not 0 < as_int(cuts) <= _MOST_PARTS:
        raise ArgumentError(
            "the number of parts must be from 1 to {limit}, not {count}", limit=_MOST_PARTS, count=cuts
        )
    least, longer = divmod(size, cuts)
    return ops.split(x, [least + 1] * longer + [least] * (cuts - longer), dim)


def _split_evenly(x: T, cuts: int | Sequence[int], dim: int) -> list[T]:
    size = shape_with_rank(x, dim + 1)[dim]
    if not isinstance(cuts, Sequence) and as_int(cuts) > 0 and size % cuts:
        raise ShapeError(
            "dimension {dim} of size {size} does not divide into {count} parts",
            dim=dim,
            size=size,
            count=cuts,
        )
    return tensor_split(x, cuts, dim)


def hsplit(x: T, cuts: int | Sequence[int]) -> list[T]:
    """The reverse of `hstack`: `tensor_split`, where a number of parts must divide the size."""
    return _split_evenly(x, cuts, int(array_of(x).ndim > 1))


def vsplit(x: T, cuts: int | Sequence[int]) -> list[T]:
    """The reverse of `vstack`: `tensor_split`, where a number of parts must divide the size."""
    shape_with_rank(x, 2)
    return _split_evenly(x, cuts, 0)


def dsplit(x: T, cuts: int | Sequence[int]) -> list[T]:
    """The reverse of `dstack`: `tensor_split`, where a number of parts must divide the size."""
    return _split_evenly(x, cuts, 2)


def triangle_indices(cls: type[T], rows: int, columns: int, offset: int, lower: bool, dtype: DType) -> T:
    """The rows, above the columns, of the elements that `tril` or `triu` keeps."""
    shape = as_shape((rows, columns))
    if dtype not in (dtypes.int64, dtypes.int32):
        raise DTypeError("indices must be int64 or int32, not {dtype}", dtype=dtype)
    kept = (ops.tril if lower else ops.triu)(ops.ones(cls, shape, dtypes.bool_), offset)
    return ops.cast(ops.clone(ops.t(ops.nonzero(kept))), dtype)


def unravel_index(positions: T, shape: Sequence[int]) -> list[T]:
    """The coordinates, a tensor for each dimension, of positions in a flattened tensor of some shape."""
    shape = as_shape(shape)
    if min(shape, default=0) < 0 or math.prod(shape) >= 2**63:
        raise ShapeError("positions cannot count through the shape {shape}", shape=shape)
    if dtypes.category(array_of(positions).dtype) != dtypes.INTEGRAL:
        raise DTypeError("positions must be integers, not {dtype}", dtype=dtype_of(positions))
    wide = ops.cast(positions, dtypes.int64)
    return [
        ops.remainder(ops.floor_divide(wide, math.prod(shape[dim + 1 :])), size)
        for dim, size in enumerate(shape)
    ]
