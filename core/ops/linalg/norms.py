"""Norms of vectors and matrices, and distances."""

import math
from collections.abc import Sequence

import numpy as np

from ... import dtypes, ops
from ...autograd.engine import gradients_through
from ...autograd.graph import is_grad_enabled, record_jointly, tracked
from ...checks import (
    Dims,
    as_real,
    broadcast_shapes,
    check_floating,
    check_same_dtype,
    shape_with_rank,
    wrap_dim,
    wrap_dims,
)
from ...dtypes import DType
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels import distances as loops
from ...kernels.pointwise import as_contiguous, copied
from ...planning import Layout, frozen, planned
from ...storage import Array, Shape, check_fits
from ...tensor import T, Tensor, array_of, count_of, dtype_of, layout_of, rank_of, result_like, shape_of
from ..precision import rounds_once
from ..reductions.folding import reduced_shape
from ..reductions.p_norms import within_norm
from .solving import inv_ex
from .spectral import svdvals

_MATRIX_ORDERS = ("fro", "nuc", 1, -1, 2, -2, math.inf, -math.inf)


def _widened(x: T, dtype: DType | None) -> T:
    own = array_of(x).dtype
    if not dtypes.is_inexact(own):
        raise DTypeError("expected a floating point or complex dtype, not {dtype}", dtype=own)
    if dtype is not None and (
        dtypes.category(dtype) != dtypes.category(own) or dtypes.promote(own, dtype) != dtype
    ):
        raise DTypeError("the norm of a {own} tensor cannot be taken in {dtype}", own=own, dtype=dtype)
    return x if dtype is None else ops.cast(x, dtype)


def vector_norm(
    x: T, order: float = 2, dims: Dims = None, keepdim: bool = False, dtype: DType | None = None
) -> T:
    """`ops.norm`, after widening to `dtype` if one is given."""
    return ops.norm(_widened(x, dtype), as_real(order), dims, keepdim)


def _check_matrix_order(order: float | str) -> None:
    if (order if isinstance(order, str) else as_real(order)) not in _MATRIX_ORDERS:
        raise ArgumentError("there is no matrix norm of order {order!r}", order=order)


@planned
def _matrix_dims(order: float | str, rank: int, dims: Dims) -> tuple[int, ...]:
    _check_matrix_order(order)
    pair = wrap_dims(dims, rank)
    if len(pair) != 2:
        raise ArgumentError("a matrix norm takes two dimensions, not {dims}", dims=dims)
    return pair


def matrix_norm(
    a: T,
    order: float | str = "fro",
    dims: Sequence[int] = (-2, -1),
    keepdim: bool = False,
    dtype: DType | None = None,
) -> T:
    """The norm of the matrices in two dimensions: `"fro"`, `"nuc"`, or plus or minus 1, 2 or infinity."""
    a, shape = _widened(a, dtype), shape_with_rank(a, 2)
    pair = _matrix_dims[order if isinstance(order, str) else as_real(order), len(shape), frozen(dims)]
    if order == "fro":
        return ops.norm(a, 2, pair, keepdim)
    stack = a if pair == (len(shape) - 2, len(shape) - 1) else ops.movedim(a, pair, (-2, -1))
    if isinstance(order, str):
        norms = ops.sum(svdvals(stack), -1)
    else:
        sizes = svdvals(stack) if abs(order) == 2 else ops.norm(stack, 1, -2 if abs(order) == 1 else -1)
        largest = ops.amax if shape_of(sizes)[-1] else ops.sum  # nothing is stretched by an empty matrix
        norms = (largest if order > 0 else ops.amin)(sizes, -1)
    return ops.reshape(norms, reduced_shape(shape, pair, keepdim)) if keepdim else norms


def linalg_norm(
    x: T,
    order: float | str | None = None,
    dims: Dims = None,
    keepdim: bool = False,
    dtype: DType | None = None,
) -> T:
    """A vector norm over one dimension, or a matrix norm over two. With no order, the vector 2-norm."""
    chosen = wrap_dims(dims, array_of(x).ndim)
    if len(chosen) > 2 and (order is not None or dims is not None):
        raise ShapeError("a norm takes one or two dimensions, not {count}", count=len(chosen))
    if isinstance(order, str) or (order is not None and len(chosen) == 2):
        return matrix_norm(x, order, chosen, keepdim, dtype)
    return vector_norm(x, 2 if order is None else order, chosen, keepdim, dtype)


def cond(a: T, order: float | str | None = None) -> T:
    """The condition number in a matrix norm, by default the 2-norm; infinite for a singular matrix."""
    order = 2 if order is None else order
    _check_matrix_order(order)
    if order in (2, -2):
        values = svdvals(a)
        if not shape_of(values)[-1]:
            return ops.sum(values, -1)
        largest, smallest = ops.select(values, -1, 0), ops.select(values, -1, -1)
        return ops.div(largest, smallest) if order == 2 else ops.div(smallest, largest)
    inverse, status = inv_ex(a)
    if not np.count_nonzero(array_of(status)):
        return ops.mul(matrix_norm(a, order), matrix_norm(inverse, order))
    is_singular = ops.ne(status, 0)
    inverse = ops.masked_fill(inverse, ops.reshape(is_singular, (*shape_of(status), 1, 1)), 0)
    return ops.masked_fill(ops.mul(matrix_norm(a, order), matrix_norm(inverse, order)), is_singular, math.inf)


def renorm(x: T, p: float, dim: int, limit: float) -> T:
    """Each slice along `dim` whose p-norm exceeds `limit`, scaled down to it."""
    dim = wrap_dim(dim, len(shape_with_rank(x, 2)))
    if not (as_real(p) > 0 and as_real(limit) >= 0):
        raise ArgumentError(
            "p must be positive and the limit not negative, but they are {p} and {limit}", p=p, limit=limit
        )
    if p == 2 and dim == 0 and dtypes.is_floating(dtype_of(x)) and not tracked(x):
        rows = len(out := copied(x._array))
        loops.limit_rows(rows, length := out.size // max(rows, 1), length, out, np.arange(rows), limit)
        return result_like(x, out)
    return within_norm(x, p, [other for other in range(rank_of(x)) if other != dim], limit)


@rounds_once
def dist(a: T, b: T, p: float = 2) -> T:
    """The p-norm of `a - b`."""
    return ops.norm(ops.sub(a, b), as_real(p))


_DIFFERENCES_AT_ONCE = 2**22


@planned
def _distance_batch(a: Layout, b: Layout) -> Shape:
    shape, other = shape_with_rank(a, 2), shape_with_rank(b, 2)
    check_same_dtype(a, b)
    check_floating(a.dtype)
    if shape[-1] != other[-1]:
        raise ShapeError("shapes {shape} and {other} differ in the last dimension", shape=shape, other=other)
    check_fits((*(batch := broadcast_shapes(shape[:-2], other[:-2])), shape[-2], other[-2]), a.dtype)
    return batch


def _stacked(x: Array, batch: Shape) -> Array:
    return as_contiguous(x if x.shape[:-2] == batch else np.broadcast_to(x, batch + x.shape[-2:]))


def _norms_of_differences(a: T, b: T, p: float = 2) -> T:
    rows_at_once = max(_DIFFERENCES_AT_ONCE // max(count_of(b) * math.prod(shape_of(a)[:-2]), 1), 1)
    targets, order = ops.unsqueeze(b, -3), p if shape_of(a)[-1] else 1
    parts = [
        ops.norm(ops.sub(ops.unsqueeze(rows, -2), targets), order, -1)
        for rows in ops.split(a, rows_at_once, -2)
    ]
    return ops.cat(parts, -2)


def _distance_gradients(gradient: Tensor, a: Tensor, b: Tensor, y: Tensor) -> Sequence[Tensor | None]:
    if is_grad_enabled():
        return gradients_through(_norms_of_differences, gradient, (a, b))
    weights, batch = array_of(ops.where(ops.eq(y, 0), 0, ops.div(gradient, y))), shape_of(y)[:-2]
    first, second = _stacked(array_of(a), batch), _stacked(array_of(b), batch)
    return [
        None if x._node is None else result_like(x, loops.pulls(as_contiguous(own), *pair))
        for x, own, pair in ((a, weights, (first, second)), (b, weights.swapaxes(-1, -2), (second, first)))
    ]


@rounds_once
def cdist(a: T, b: T, p: float = 2) -> T:
    """The p-norm distance from each row of `a` to each row of `b`. Leading dimensions broadcast."""
    batch = _distance_batch[layout_of(a), layout_of(b)]
    if p != 2:
        if not as_real(p) >= 0:
            raise ArgumentError("p cannot be {p}", p=p)
        return _norms_of_differences(a, b, p)
    y = result_like(a, loops.distances(_stacked(a._array, batch), _stacked(b._array.swapaxes(-1, -2), batch)))
    return record_jointly(y, "cdist", (a, b), _distance_gradients, a, b, y)


def pdist(x: T, p: float = 2) -> T:
    """The p-norm distance between each pair of a matrix's rows: the upper triangle of `cdist`, flattened."""
    count = shape_with_rank(x, 2, 2)[0]
    distances, rows = cdist(x, x, p), np.arange(count)
    return ops.masked_select(distances, result_like(x, rows[:, None] < rows))
