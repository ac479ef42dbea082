"""Reading and writing along one dimension by a tensor of indices. No index may be negative."""

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..dtypes import Number
from ..errors import DTypeError, ShapeError
from ..kernels import gathering as loops
from ..kernels.pointwise import copied, dense
from ..kernels.pointwise import copy as copy_array
from ..storage import Array, Shape
from ..tensor import T, Tensor, array_of, dtype_of, result_like, shape_of
from .checks import check_indices, wrap_dim
from .precision import rounds_once
from .regions import Patch
from .scans import around
from .writing import number_array


def _positions(index: Tensor, dim: int, size: int) -> Array:
    """The indices as a checked, private int64 array: a kernel must not see them change after the check."""
    array = array_of(index)
    if array.dtype not in (dtypes.int64, dtypes.int32) and array.size:
        raise DTypeError("indices must be int64 or int32, not {dtype}", dtype=array.dtype)
    positions = copied(array.reshape(array.shape or (1,)), dtypes.int64)
    check_indices(positions, dim, size)
    return positions


def _vector_of_positions(index: Tensor, dim: int, size: int) -> Array:
    if array_of(index).ndim > 1:
        raise ShapeError("the index must be a vector, but its shape is {shape}", shape=shape_of(index))
    return _positions(index, dim, size)


def _with_axis(x: Tensor, dim: int) -> tuple[Array, int]:
    array = array_of(x)
    return array.reshape(array.shape or (1,)), wrap_dim(dim, array.ndim)


def _covered(array: Array, dim: int, index: Tensor) -> Array:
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


def _check_same_dtype(x: Tensor, source: Tensor) -> None:
    if array_of(source).dtype != dtype_of(x):
        raise DTypeError(
            "cannot write {given} values into a {dtype} tensor", given=dtype_of(source), dtype=dtype_of(x)
        )


def _slices_gradient(gradient: Tensor, shape: Shape, dim: int, index: Tensor) -> Tensor:
    return index_add(ops.zeros(Tensor, shape, dtype_of(gradient)), dim, index, gradient)


def index_select(x: T, dim: int, index: Tensor) -> T:
    """The slices at a vector of positions along `dim`."""
    array, dim = _with_axis(x, dim)
    positions = _vector_of_positions(index, dim, array.shape[dim])
    if not shape_of(x) and len(positions) != 1:
        raise ShapeError("a 0-D tensor takes exactly one index, not {count}", count=len(positions))
    shape = (*array.shape[:dim], len(positions), *array.shape[dim + 1 :]) if shape_of(x) else ()
    result = result_like(x, loops.take(around(array, dim), positions).reshape(shape))
    return record(result, "index_select", (x, _slices_gradient, shape_of(x), dim, index))


def _put_slices(x: T, dim: int, index: Tensor, source: Tensor, accumulate: bool) -> T:
    array, dim = _with_axis(x, dim)
    _check_same_dtype(x, source)
    positions = _vector_of_positions(index, dim, array.shape[dim])
    expected = (*array.shape[:dim], len(positions), *array.shape[dim + 1 :])
    if (shape_of(source) or (1,)) != expected:
        raise ShapeError(
            "the source must have shape {shape}, not {given}", shape=expected, given=shape_of(source)
        )
    result = copied(array)
    loops.put(around(result, dim), positions, around(source._array, dim), accumulate)
    own = (x, lambda gradient: gradient) if accumulate else (x, index_fill, dim, index, 0)
    return record(
        result_like(x, result.reshape(shape_of(x))), "index_put", own, (source, index_select, dim, index)
    )


@rounds_once
def index_add(x: T, dim: int, index: Tensor, source: Tensor, alpha: Number = 1) -> T:
    """`x` with `alpha` times slice i of `source` added to slice `index[i]`. Repeated positions add up."""
    return _put_slices(x, dim, index, source if alpha == 1 else ops.mul(source, alpha), accumulate=True)


def index_copy(x: T, dim: int, index: Tensor, source: Tensor) -> T:
    """`x` with slice `index[i]` replaced by slice i of `source`."""
    return _put_slices(x, dim, index, source, accumulate=False)


def index_fill(x: T, dim: int, index: Tensor, value: T | Number) -> T:
    """`x` with the slices at a vector of positions set to one value."""
    array, dim = _with_axis(x, dim)
    chosen = np.zeros(array.shape[dim], np.bool_)
    chosen[_vector_of_positions(index, dim, len(chosen))] = True
    shape = [size if d == dim else 1 for d, size in enumerate(shape_of(x))]
    return ops.masked_fill(x, result_like(x, chosen.reshape(shape)), value)


def _elements_gradient(gradient: Tensor, shape: Shape, dim: int, index: Tensor) -> Tensor:
    return scatter_add(ops.zeros(Tensor, shape, dtype_of(gradient)), dim, index, gradient)


def gather(x: T, dim: int, index: Tensor) -> T:
    """For each element of `index`, the element of `x` at that position along `dim`."""
    array, dim = _with_axis(x, dim)
    positions = _positions(index, dim, array.shape[dim])
    if positions.size:
        picked = loops.take(around(_covered(array, dim, index), dim), around(positions, dim))
    else:
        picked = np.empty(0, array.dtype)
    result = result_like(x, picked.reshape(shape_of(index)))
    return record(result, "gather", (x, _elements_gradient, shape_of(x), dim, index))


def _source_gradient(gradient: Tensor, shape: Shape, dim: int, index: Tensor) -> Tensor:
    if not array_of(index).size:
        return ops.zeros(Tensor, shape, dtype_of(gradient))
    reach = shape_of(index) or (1,)
    picked = ops.reshape(gather(gradient, dim, index), reach if shape else ())
    return Patch(picked, shape, (*[slice(size) for size in shape_of(picked)], ...)).spread()


def _put_elements(x: T, dim: int, index: Tensor, source: Tensor | Number, accumulate: bool) -> T:
    array, dim = _with_axis(x, dim)
    positions = _positions(index, dim, array.shape[dim])
    if isinstance(source, Tensor):
        _check_same_dtype(x, source)
    result = copied(array)
    if positions.size:
        if isinstance(source, Tensor):
            values = _covered(_with_axis(source, 0)[0], -1, index)
        else:
            values = np.broadcast_to(number_array(source, array.dtype), positions.shape)
        part = _covered(result, dim, index)
        target = dense(part)
        loops.put(around(target, dim), around(positions, dim), around(values, dim), accumulate)
        if target is not part:
            copy_array(part, target)
    edges: list[tuple] = [(x, lambda gradient: gradient) if accumulate else (x, scatter, dim, index, 0)]
    if isinstance(source, Tensor):
        edges.append((source, _source_gradient, shape_of(source), dim, index))
    return record(result_like(x, result.reshape(shape_of(x))), "scatter", *edges)


def scatter(x: T, dim: int, index: Tensor, source: Tensor | Number) -> T:
    """`x` with each element of `source` written at its `index` along `dim`: the reverse of `gather`."""
    return _put_elements(x, dim, index, source, accumulate=False)


@rounds_once
def scatter_add(x: T, dim: int, index: Tensor, source: Tensor | Number) -> T:
    """`scatter`, adding instead of replacing. Repeated positions add up."""
    return _put_elements(x, dim, index, source, accumulate=True)


def one_hot(x: T, classes: int = -1) -> T:
    """A new last dimension with a 1 at each int64 label. -1 classes means one more than the largest label."""
    array = array_of(x)
    if array.dtype != dtypes.int64:
        raise DTypeError("labels must be int64, not {dtype}", dtype=array.dtype)
    count = ops.item(ops.amax(x)) + 1 if classes == -1 else classes
    return scatter(ops.zeros(x._dialect, (*array.shape, count), dtypes.int64), -1, ops.unsqueeze(x, -1), 1)
