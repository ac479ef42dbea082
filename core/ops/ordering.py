"""Sorting, and picking elements by rank. NaN is the largest value, and ties keep their order."""

from .. import dtypes, ops
from ..autograd.graph import record
from ..errors import ArgumentError, DTypeError
from ..kernels import sorting
from ..kernels.pointwise import dense
from ..tensor import T, array_of, result_like
from .checks import as_int, wrap_dim
from .reductions import gradient_at_indices


def sort(x: T, dim: int = -1, descending: bool = False) -> tuple[T, T]:
    """The values in order along `dim`, and where each came from."""
    array = array_of(x)
    dim = wrap_dim(dim, array.ndim)
    if dtypes.is_complex(array.dtype):
        raise DTypeError("complex numbers have no order")
    rows = dense(array.reshape(array.shape or (1,)).swapaxes(dim, -1), dtypes.working(array.dtype))
    values, indices = (
        result_like(x, dense(each.swapaxes(dim, -1), dtype).reshape(array.shape))
        for each, dtype in zip(sorting.sort(rows, descending), (array.dtype, dtypes.int64))
    )
    return record(values, "sort", (x, gradient_at_indices, indices, array.shape, dim)), indices


def argsort(x: T, dim: int = -1, descending: bool = False) -> T:
    """The positions that put `x` in order along `dim`."""
    return sort(ops.detach(x), dim, descending)[1]


def topk(x: T, count: int, dim: int = -1, largest: bool = True) -> tuple[T, T]:
    """The `count` largest or smallest values along `dim`, in order, and where each came from."""
    shape = array_of(x).shape
    dim = wrap_dim(dim, len(shape))
    size = shape[dim] if shape else 1
    if not 0 <= as_int(count) <= size:
        raise ArgumentError(
            "cannot take {count} elements from dimension {dim} of size {size}",
            count=count,
            dim=dim,
            size=size,
        )
    indices = argsort(x, dim, largest)
    indices = ops.clone(ops.narrow(indices, dim, 0, count)) if shape else indices
    return ops.gather(x, dim, indices), indices
