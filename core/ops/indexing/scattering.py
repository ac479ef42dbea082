"""Writing or combining elements by a tensor of indices, or through a view, into a copy."""

import math
from collections.abc import Callable
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record_jointly
from ...checks import check_choice, wrap_dim
from ...dtypes import DType, Number
from ...errors import DTypeError, ShapeError
from ...kernels.gathering import Way, picked_shape
from ...planning import Layout, planned
from ...storage import Shape
from ...tensor import T, Tensor, array_of, dtype_of, layout_of, shape_of
from ..precision import rounds_once
from ..writing import updates_directly
from .gathering import FLAT, check_long, check_reach, check_vector
from .picking import Launch, as_source, picked, writing, written


def _wrong_source(expected: Shape, given: Shape) -> ShapeError:
    return ShapeError("the source must have shape {shape}, not {given}", shape=expected, given=given)


@planned
def _elements(x: Layout, dim: int, index: Layout) -> Way:
    check_reach(x.shape, dim := wrap_dim(dim, x.ndim), index)
    return Way(dim, slices=False)


@planned
def _slices(x: Layout, dim: int, index: Layout, source: Layout) -> Way:
    way = Way(wrap_dim(dim, x.ndim))
    check_vector(index)
    if (source.shape or (1,)) != (expected := picked_shape(x, index, way)):
        raise _wrong_source(expected, source.shape)
    return way


@planned
def _putting_slices(x: Layout, dim: int, index: Layout, source: Layout, action: str) -> Launch:
    return writing[x, index, source, _slices[x, dim, index, source], action, "index_put"]


@rounds_once
def _index_add_scaled(x: T, dim: int, index: Tensor, source: Tensor, alpha: Number) -> T:
    return index_add(x, dim, index, ops.mul(source, alpha))


@updates_directly
def index_add(
    x: T, dim: int, index: Tensor, source: Tensor, alpha: Number = 1, *, in_place: bool = False
) -> T:
    """`x` with `alpha` times slice i of `source` added to slice `index[i]`. Repeated positions add up."""
    if alpha != 1:
        return _index_add_scaled(x, dim, index, source, alpha)
    plan = _putting_slices[layout_of(x), dim, layout_of(index), layout_of(source), "sum"]
    return plan(x, index, source, in_place)


@updates_directly
def index_copy(x: T, dim: int, index: Tensor, source: Tensor, *, in_place: bool = False) -> T:
    """`x` with slice `index[i]` replaced by slice i of `source`."""
    plan = _putting_slices[layout_of(x), dim, layout_of(index), layout_of(source), "set"]
    return plan(x, index, source, in_place)


@updates_directly
def index_fill(x: T, dim: int, index: Tensor, value: T | Number, *, in_place: bool = False) -> T:
    """`x` with the slices at a vector of positions set to one value."""
    layout = layout_of(x)
    dim = wrap_dim(dim, layout.ndim)
    check_vector(layout_of(index))
    if not isinstance(value, Tensor):
        return written(x, index, as_source(x, value), Way(dim), "set", in_place)
    # By a mask, so that a repeated position counts once in the value's gradient.
    unchosen = ops.zeros(x._dialect, [n if d == dim else 1 for d, n in enumerate(layout.shape)], dtypes.bool_)
    return ops.masked_fill(x, index_fill(unchosen, dim, index, True), value)


def _reached(source: T, index: Layout) -> T:
    """The part of a source that an elementwise index has positions for."""
    if not index.size:
        return ops.reshape(ops.narrow(ops.flatten(source), 0, 0, 0), index.shape)
    check_reach(shape_of(source), -1, index)
    return ops.sliced(ops.atleast_1d(source), (*map(slice, index.shape or (1,)), ...))


@planned
def _scattering(x: Layout, dim: int, index: Layout, source: Layout, is_number: bool, action: str) -> Launch:
    way = _elements[x, dim, index]
    if is_number or source.shape == index.shape:
        return writing[x, index, source, way, action, "scatter"]
    return lambda tensor, picks, values, in_place: written(
        tensor, picks, _reached(values, index), way, action, in_place
    )


@updates_directly
def scatter(x: T, dim: int, index: Tensor, source: Tensor | Number, *, in_place: bool = False) -> T:
    """`x` with each element of `source` written at its `index` along `dim`: the reverse of `gather`."""
    values = as_source(x, source)
    plan = _scattering[layout_of(x), dim, layout_of(index), layout_of(values), values is not source, "set"]
    return plan(x, index, values, in_place)


@updates_directly
def scatter_add(x: T, dim: int, index: Tensor, source: Tensor | Number, *, in_place: bool = False) -> T:
    """`scatter`, adding instead of replacing. Repeated positions add up."""
    values = as_source(x, source)
    plan = _scattering[layout_of(x), dim, layout_of(index), layout_of(values), values is not source, "sum"]
    return plan(x, index, values, in_place)


@updates_directly
def put(x: T, index: Tensor, source: Tensor, accumulate: bool = False, *, in_place: bool = False) -> T:
    """`x` with `source` written, or added, at positions in the flattened tensor."""
    positions, given = layout_of(index), layout_of(source)
    check_long(positions)
    if given.size != positions.size:
        raise _wrong_source((positions.size,), (given.size,))
    values = source if given.shape == positions.shape else ops.reshape(source, positions.shape)
    return written(x, index, values, FLAT, "sum" if accumulate else "set", in_place)


def _counts(own: Tensor, index: Tensor, given: Tensor, way: Way) -> Tensor:
    """How many of two masks' elements hold, among those that meet at each place."""
    return written(ops.cast(own, dtypes.int64), index, ops.cast(given, dtypes.int64), way, "sum")


def _shared_among_ties(
    gradient: Tensor, x: Tensor, index: Tensor, source: Tensor, way: Way, best: Tensor, include_self: bool
) -> list[Tensor]:
    own, given = ops.eq(x, best), ops.eq(source, picked(best, index, way))
    own = own if include_self else written(own, index, as_source(own, False), way)
    shares = ops.div(gradient, _counts(own, index, given, way))
    return [ops.where(own, shares, 0), ops.where(given, picked(shares, index, way), 0)]


def _product_gradients(gradient: Tensor, x: Tensor, index: Tensor, source: Tensor, way: Way) -> list[Tensor]:
    """The product of the others that meet each value, found without dividing by zero."""
    own_zeros, given_zeros = ops.eq(x, 0), ops.eq(source, 0)
    own, given = ops.conj(ops.where(own_zeros, 1, x)), ops.conj(ops.where(given_zeros, 1, source))
    products = ops.mul(gradient, _reduced(own, index, given, way, "prod", True))
    zeros = _counts(own_zeros, index, given_zeros, way)
    return [
        ops.where(ops.gt(zeros, own_zeros), 0, ops.div(products, own)),
        ops.where(
            ops.gt(picked(zeros, index, way), given_zeros), 0, ops.div(picked(products, index, way), given)
        ),
    ]


def _identity(reduction: str, dtype: DType) -> Number:
    if reduction not in ("amax", "amin"):
        return int(reduction == "prod")
    if dtype.kind in "iu":
        return np.iinfo(dtype).min if reduction == "amax" else np.iinfo(dtype).max
    return reduction == "amin" if dtype.kind == "b" else -math.inf if reduction == "amax" else math.inf


def _reduced(x: T, index: Tensor, source: Tensor, way: Way, reduction: str, include_self: bool) -> T:
    check_choice(reduction, "reduction", ("sum", "mean", "prod", "amax", "amin"))
    dtype = dtype_of(x)
    if dtype.kind == "c" and reduction in ("amax", "amin"):
        raise DTypeError("complex numbers have no order")
    start = x if include_self else written(x, index, as_source(x, _identity(reduction, dtype)), way)
    result = written(start, index, source, way, "sum" if reduction == "mean" else reduction)
    if reduction == "mean":
        counts = ops.full(Tensor, shape_of(x), int(include_self), dtypes.int64)
        counts = ops.maximum(written(counts, index, as_source(counts, 1), way, "sum", in_place=True), 1)
        counts = ops.cast(counts, dtype) if dtype == dtypes.uint64 else counts
        means: Any = (ops.div if dtypes.is_inexact(dtype) else ops.floor_divide)(result, counts)
        return ops.cast(means, dtype)
    if reduction == "sum" or not (start._node or source._node):
        return result
    inputs, saved = (start, source), (start, index, source, way)
    if reduction == "prod":
        return record_jointly(result, reduction, inputs, _product_gradients, *saved)
    return record_jointly(result, reduction, inputs, _shared_among_ties, *saved, result, include_self)


_averaged = rounds_once(_reduced)  # the other reductions are one step


@rounds_once
def scatter_reduce(x: T, dim: int, index: Tensor, source: T, reduction: str, include_self: bool = True) -> T:
    """`scatter`, combining what lands on an element by `"sum"`, `"prod"`, `"mean"`, `"amax"` or `"amin"`."""
    way, positions = _elements[layout_of(x), dim, layout_of(index)], layout_of(index)
    source = source if layout_of(source).shape == positions.shape else _reached(source, positions)
    return _reduced(x, index, source, way, reduction, include_self)


def index_reduce(x: T, dim: int, index: Tensor, source: T, reduction: str, include_self: bool = True) -> T:
    """`index_add` with any of `scatter_reduce`'s reductions."""
    way = _slices[layout_of(x), dim, layout_of(index), layout_of(source)]
    return (_averaged if reduction == "mean" else _reduced)(x, index, source, way, reduction, include_self)


def with_view_replaced(x: T, source: Tensor, view: Callable[[T], T]) -> T:
    """A copy of `x` in which `view(copy)` holds `source`: PyTorch's `slice_scatter` and its kin."""
    result = ops.clone(x)
    target = view(result)
    if array_of(source).shape != shape_of(target):
        raise _wrong_source(shape_of(target), shape_of(source))
    ops.copy(target, source)
    return result
