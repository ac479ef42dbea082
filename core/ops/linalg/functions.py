"""Functions of matrices and vectors that need no factorisation of their own."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from operator import itemgetter
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import as_int, check_same_dtype, quiet, shape_with_rank, wrap_dim
from ...errors import ArgumentError, ShapeError
from ...kernels.elimination import diagonal_sum
from ...kernels.pointwise import as_contiguous
from ...kernels.small_products import cross_products
from ...planning import Layout, planned, result_layout
from ...tensor import T, Tensor, array_of, layout_of, result_like
from ..precision import rounds_once
from .lapack import adjoint, block, identity, square_matrices, square_size
from .solving import inv


@planned
def _tracing(a: Layout) -> tuple[Layout, Callable[..., object] | None]:
    count, step = min(shape_with_rank(a, 2, 2)), sum(a.strides) // a.dtype.itemsize
    launch = (
        partial(diagonal_sum[a.dtype, a.dtype], 1, 1, count, step) if dtypes.is_floating(a.dtype) else None
    )
    return result_layout((), a.dtype), launch


def trace(a: T) -> T:
    """The sum of a matrix's diagonal."""
    layout, launch = _tracing[layout_of(a)]
    if launch is None or a._node is not None:
        return ops.sum(ops.diagonal(a))
    launch(a._array, out := layout.new())
    return result_like(a, out, layout)


@planned
def _crossing(a: Layout, b: Layout, dim: int | None) -> tuple[int, Layout, Callable[..., object] | None]:
    shape = shape_with_rank(a, 1)
    shape_with_rank(b, a.ndim, a.ndim)
    check_same_dtype(a, b)
    dim = (shape.index(3) if 3 in shape else 0) if dim is None else wrap_dim(dim, a.ndim)
    if shape[dim] != 3 or b.shape[dim] != 3:
        raise ShapeError(
            "dimension {dim} must have size 3, but the shapes are {shape} and {other}",
            dim=dim,
            shape=shape,
            other=b.shape,
        )
    if shape != b.shape or not dtypes.is_floating(a.dtype):
        return dim, a, None
    launch = partial(cross_products[(a.dtype,) * 3], a.size // 3, 9, math.prod(shape[dim + 1 :]))
    return dim, result_layout(shape, a.dtype), launch


@rounds_once
def _composed_cross(a: T, b: T, dim: int) -> T:
    return ops.roll(ops.sub(ops.mul(a, ops.roll(b, -1, dim)), ops.mul(ops.roll(a, -1, dim), b)), -1, dim)


def cross(a: T, b: T, dim: int | None = -1) -> T:
    """Cross products along a dimension of size 3; with None, the first such. The others broadcast."""
    dim, layout, launch = _crossing[layout_of(a), layout_of(b), dim if dim is None else as_int(dim)]
    if launch is None:
        return _composed_cross(a, b, dim)
    launch(as_contiguous(a._array), as_contiguous(b._array), out := layout.new())
    result = result_like(a, out, layout)
    if a._node is None and b._node is None:
        return result
    return record(
        result, "cross", (a, lambda g, b: cross(b, g, dim), b), (b, lambda g, a: cross(g, a, dim), a)
    )


@rounds_once
def matrix_power(a: T, exponent: int) -> T:
    """A square matrix multiplied by itself; for a negative exponent, its inverse."""
    size, exponent = square_size(a), as_int(exponent)
    if not exponent:
        zeros = ops.masked_fill(a, ops.ones(a._dialect, (), dtypes.bool_), 0)  # so that the gradient is 0
        return ops.add(zeros, identity(a, size))
    result = base = inv(a) if exponent < 0 else ops.clone(a) if exponent == 1 else a
    for bit in f"{abs(exponent):b}"[1:]:
        result = ops.matmul(result, result)
        if bit == "1":
            result = ops.matmul(result, base)
    return result


def _exponential_gradient(gradient: Tensor, a: Tensor) -> Tensor:
    """The derivative in a direction is a corner of the exponential of a matrix twice the size."""
    size, back = square_size(a), adjoint(a)
    doubled = ops.cat([ops.cat([back, gradient], -1), ops.cat([ops.zeros_like(a), back], -1)], -2)
    return block(matrix_exp(doubled), slice(size), slice(size, None))


@rounds_once
def matrix_exp(a: T) -> T:
    """The matrix exponential; all NaN for a matrix that is not finite."""
    import scipy.linalg

    square_matrices(layout_of(a))
    array = a._array
    is_finite = np.isfinite(array).all((-2, -1), keepdims=True)
    wide = np.where(is_finite, array, 0).astype(dtypes.promote(array.dtype, dtypes.float64))
    exponential = np.where(is_finite, quiet().run(scipy.linalg.expm, wide), math.nan)
    return record(
        result_like(a, as_contiguous(exponential, array.dtype)), "matrix_exp", (a, _exponential_gradient, a)
    )


@planned
def _ordering(*chain: Layout) -> Callable[[Sequence[Any]], Any]:
    if len(chain) < 2:
        raise ArgumentError("expected at least two tensors, but got {count}", count=len(chain))
    first, last = [shape_with_rank(x, 1, 2) for x in (chain[0], chain[-1])]
    inner = [shape_with_rank(x, 2, 2)[0] for x in chain[1:-1]]
    sizes = [math.prod(first[:-1]), *inner, last[0], math.prod(last[1:])]
    best = {
        (start, start + 1): (0, start) for start in range(len(chain))
    }  # a span's cost, and where to cut it
    for length in range(2, len(chain) + 1):
        for start, stop in zip(range(len(chain)), range(length, len(chain) + 1)):
            best[start, stop] = min(
                (best[start, cut][0] + best[cut, stop][0] + sizes[start] * sizes[cut] * sizes[stop], cut)
                for cut in range(start + 1, stop)
            )

    def multiplier(start: int, stop: int) -> Callable[[Sequence[Any]], Any]:
        if (cut := best[start, stop][1]) == start:
            return itemgetter(start)
        left, right = multiplier(start, cut), multiplier(cut, stop)
        return lambda tensors: ops.matmul(left(tensors), right(tensors))

    return multiplier(0, len(chain))


@rounds_once
def _chained(*tensors: T) -> T:
    return _ordering[*map(layout_of, tensors),](tensors)


def multi_dot(tensors: Sequence[T]) -> T:
    """The product of two or more matrices, in the cheapest order. The first and last may be vectors."""
    return _chained(*tensors)


def vander(x: T, columns: int | None = None) -> T:
    """For each vector, the matrix whose columns are its powers from 0 up."""
    shape = array_of(x).shape or (1,)
    columns = as_int(shape[-1] if columns is None else columns)
    if columns < 0:
        raise ArgumentError("the number of columns cannot be negative, but is {columns}", columns=columns)
    repeated = ops.expand(ops.reshape(x, (*shape, 1)), (*shape, columns))
    is_first = result_like(x, np.arange(columns) == 0)
    return ops.cumprod(ops.masked_fill(repeated, is_first, 1), -1)
