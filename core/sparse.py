"""Sparse tensors in coordinate (COO) form. Memory follows the number of stored entries, not the shape."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Generic

import numpy as np

from . import dtypes, ops
from .checks import as_shape, check_indices
from .dtypes import DType
from .errors import DTypeError, ShapeError
from .storage import Array, Shape, check_shape, contiguous_strides
from .tensor import T, array_of, dtype_of, result_like, shape_of


@dataclass(frozen=True, eq=False)
class Coo(Generic[T]):
    """Distinct entries in row-major order. Gradients flow through `values`.

    Column i of `indices` is where `values[i]` lies. If `indices` has fewer rows than `shape` has
    sizes, each entry is a dense block that spans the remaining dimensions.
    """

    indices: T
    values: T
    shape: Shape


def _positions(indices: Array, shape: Shape) -> Array:
    return np.array(contiguous_strides(shape[: len(indices)]), np.int64) @ indices


def _summed_at(values: T, slots: Array, count: int) -> T:
    empty = ops.zeros(values._dialect, (count, *shape_of(values)[1:]), dtype_of(values))
    return ops.index_add(empty, 0, result_like(values, slots), values)


def _coalesced(indices: Array, values: T, shape: Shape) -> Coo[T]:
    _, firsts, slots = np.unique(_positions(indices, shape), return_index=True, return_inverse=True)
    distinct = result_like(values, np.ascontiguousarray(indices[:, firsts]))
    return Coo(distinct, _summed_at(values, slots, len(firsts)), shape)


def from_entries(indices: T, values: T, shape: Sequence[int]) -> Coo[T]:
    """The tensor with `values` at the columns of `indices`. Entries at one place add up."""
    shape, places = as_shape(shape), array_of(indices)
    check_shape(shape)
    if dtypes.category(places.dtype) != dtypes.INTEGRAL and places.size:
        raise DTypeError("indices must be integers, not {dtype}", dtype=places.dtype)
    if (
        places.ndim != 2
        or len(places) > len(shape)
        or array_of(values).shape != (places.shape[1], *shape[len(places) :])
    ):
        raise ShapeError(
            "shape {shape} takes indices of shape [{rank}, count] and count values, not {given} and {other}",
            shape=shape,
            rank=len(shape),
            given=places.shape,
            other=shape_of(values),
        )
    for dim, row in enumerate(places):
        check_indices(row, dim, shape[dim])
    return _coalesced(places.astype(np.int64), values, shape)


def zeros(cls: type[T], shape: Sequence[int], dtype: DType) -> Coo[T]:
    """A sparse tensor with no entries."""
    shape = as_shape(shape)
    check_shape(shape)
    return Coo(ops.zeros(cls, (len(shape), 0), dtypes.int64), ops.zeros(cls, (0,), dtype), shape)


def from_dense(x: T) -> Coo[T]:
    """The nonzero elements of a strided tensor."""
    indices, shape = ops.nonzero(x), shape_of(x)
    positions = result_like(x, _positions(array_of(indices).T, shape))
    return Coo(ops.clone(ops.t(indices)), ops.index_select(ops.flatten(x), 0, positions), shape)


def to_dense(x: Coo[T]) -> T:
    """The same values as a strided tensor."""
    indices = array_of(x.indices)
    count = math.prod(x.shape[: len(indices)])
    return ops.view(_summed_at(x.values, _positions(indices, x.shape), count), x.shape)


def cast(x: Coo[T], dtype: DType) -> Coo[T]:
    """The same entries in another dtype."""
    return Coo(x.indices, ops.cast(x.values, dtype), x.shape)


def add(a: Coo[T], b: Coo[T]) -> Coo[T]:
    """The sum of two sparse tensors of one shape."""
    if a.shape != b.shape:
        raise ShapeError("sparse shapes {shape} and {other} differ", shape=a.shape, other=b.shape)
    filled = [x for x in (a, b) if shape_of(x.values)[0]] or [a]
    if len({shape_of(x.indices)[0] for x in filled}) > 1:
        raise ShapeError("the two tensors have different numbers of sparse dimensions")
    indices = np.concatenate([array_of(x.indices) for x in filled], axis=1)
    dtype = dtypes.promote(dtype_of(a.values), dtype_of(b.values))
    return _coalesced(indices, ops.cat([ops.cast(x.values, dtype) for x in filled]), a.shape)
