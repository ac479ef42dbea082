"""Reading elements by a tensor of indices."""

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import broadcast_shapes, check_indices, shape_with_rank, wrap_dim
from ...errors import DTypeError, ShapeError
from ...kernels import gathering as loops
from ...kernels.pointwise import as_contiguous, copied
from ...storage import Array, Shape
from ...tensor import T, Tensor, array_of, dtype_of, result_like, shape_of
from ..reductions.scans import around


def checked_positions(index: Tensor, dim: int, size: int) -> Array:
    """The indices as a checked, private int64 array: a kernel must not see them change after the check."""
    array = array_of(index)
    if array.dtype not in (dtypes.int64, dtypes.int32) and array.size:
        raise DTypeError("indices must be int64 or int32, not {dtype}", dtype=array.dtype)
    positions = copied(array.reshape(array.shape or (1,)), dtypes.int64)
    check_indices(positions, dim, size)
    return positions


def vector_of_positions(index: Tensor, dim: int, size: int) -> Array:
    """`checked_positions`, for an index of at most one dimension."""
    if array_of(index).ndim > 1:
        raise ShapeError("the index must be a vector, but its shape is {shape}", shape=shape_of(index))
    return checked_positions(index, dim, size)


def with_axis(x: Tensor, dim: int) -> tuple[Array, int]:
    """A tensor's array with at least one dimension, and `dim` counted from the front."""
    array = array_of(x)
    return array.reshape(array.shape or (1,)), wrap_dim(dim, array.ndim)


def covered(array: Array, dim: int, index: Tensor) -> Array:
    """The part of an array that an elementwise index reaches in the dimensions other than `dim`."""
    reach = shape_of(index) or (1,)
    if len(reach) != array.ndim or any(
        n > size for d, (n, size) in enumerate(zip(reach, array.shape)) if d != dim
    ):
        raise ShapeError(
            "an index of shape {given} does not fit shape {shape} apart from dimension {dim}",
            given=shape_of(index),
            shape=array.shape,
            dim=dim,
        )
    return array[tuple(slice(None if d == dim else n) for d, n in enumerate(reach))]


def _slices_gradient(gradient: Tensor, shape: Shape, dim: int, index: Tensor) -> Tensor:
    return ops.index_add(ops.zeros(Tensor, shape, dtype_of(gradient)), dim, index, gradient)


def index_select(x: T, dim: int, index: Tensor) -> T:
    """The slices at a vector of positions along `dim`."""
    array, dim = with_axis(x, dim)
    positions = vector_of_positions(index, dim, array.shape[dim])
    if not shape_of(x) and len(positions) != 1:
        raise ShapeError("a 0-D tensor takes exactly one index, not {count}", count=len(positions))
    shape = (*array.shape[:dim], len(positions), *array.shape[dim + 1 :]) if shape_of(x) else ()
    result = result_like(x, loops.take(around(array, dim), positions).reshape(shape))
    return record(result, "index_select", (x, _slices_gradient, shape_of(x), dim, index))


def _elements_gradient(gradient: Tensor, shape: Shape, dim: int, index: Tensor) -> Tensor:
    return ops.scatter_add(ops.zeros(Tensor, shape, dtype_of(gradient)), dim, index, gradient)


def gather(x: T, dim: int, index: Tensor) -> T:
    """For each element of `index`, the element of `x` at that position along `dim`."""
    array, dim = with_axis(x, dim)
    positions = checked_positions(index, dim, array.shape[dim])
    if positions.size:
        picked = loops.take(around(covered(array, dim, index), dim), around(positions, dim))
    else:
        picked = np.empty(0, array.dtype)
    result = result_like(x, picked.reshape(shape_of(index)))
    return record(result, "gather", (x, _elements_gradient, shape_of(x), dim, index))


def one_hot(x: T, classes: int = -1) -> T:
    """A new last dimension with a 1 at each int64 label. -1 classes means one more than the largest label."""
    array = array_of(x)
    if array.dtype != dtypes.int64:
        raise DTypeError("labels must be int64, not {dtype}", dtype=array.dtype)
    count = ops.item(ops.amax(x)) + 1 if classes == -1 else classes
    return ops.scatter(
        ops.zeros(x._dialect, (*array.shape, count), dtypes.int64), -1, ops.unsqueeze(x, -1), 1
    )


def counted_from_front(index: Tensor, dim: int, size: int) -> Tensor:
    """Checked int64 indices, with the negative ones counted from the end."""
    array = array_of(index)
    if array.dtype != dtypes.int64:
        raise DTypeError("indices must be int64, not {dtype}", dtype=array.dtype)
    check_indices(array, dim, size, lowest=-size)
    return result_like(index, as_contiguous(np.where(array < 0, array + size, array)))


def take(x: T, index: Tensor) -> T:
    """The elements at positions in the flattened tensor, in the shape of `index`."""
    positions = ops.flatten(counted_from_front(index, 0, array_of(x).size))
    return ops.reshape(ops.index_select(ops.flatten(x), 0, positions), shape_of(index))


def take_along_dim(x: T, index: Tensor, dim: int | None = None) -> T:
    """`gather`, where `x` and `index` broadcast in the other dimensions. With no `dim` both are flattened."""
    if dim is None:
        return take(x, ops.flatten(index))
    rank = len(shape_with_rank(x, 1))
    shape_with_rank(index, rank, rank)
    dim = wrap_dim(dim, rank)
    common = broadcast_shapes(*[(*shape[:dim], 1, *shape[dim + 1 :]) for shape in map(shape_of, (x, index))])
    sizes = (*common[:dim], -1, *common[dim + 1 :])
    return ops.gather(
        ops.expand(x, sizes), dim, ops.expand(counted_from_front(index, dim, shape_of(x)[dim]), sizes)
    )
