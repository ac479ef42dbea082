"""Writing or combining elements by a tensor of indices, or through a view, into a copy."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import check_choice, check_same_dtype, number_array, ordered_array, quiet
from ...dtypes import Number
from ...errors import DTypeError, ShapeError
from ...kernels import gathering as loops
from ...kernels.pointwise import as_contiguous, copied
from ...kernels.pointwise import copy as copy_array
from ...storage import Shape
from ...tensor import T, Tensor, array_of, count_of, dtype_of, result_like, shape_of
from ..precision import rounds_once
from ..reductions.scans import around
from ..regions import Patch
from .gathering import checked_positions, counted_from_front, covered, vector_of_positions, with_axis


def _group_sums(values: T, groups: Tensor, count: int) -> T:
    return ops.index_add(ops.zeros(values._dialect, (count,), dtype_of(values)), 0, groups, values)


def _group_counts(mask: Tensor, groups: Tensor, count: int) -> Tensor:
    return _group_sums(ops.cast(mask, dtypes.int64), groups, count)


def _shared_among_ties(gradient: Tensor, values: Tensor, groups: Tensor, best: Tensor) -> Tensor:
    ties = ops.eq(values, ops.index_select(best, 0, groups))
    shares = ops.div(gradient, _group_counts(ties, groups, count_of(best)))
    return ops.where(ties, ops.index_select(shares, 0, groups), 0)


def _product_gradient(gradient: Tensor, values: Tensor, groups: Tensor, products: Tensor) -> Tensor:
    """The product of the others in each value's group, found without dividing by zero."""
    is_zero, count = ops.eq(values, 0), count_of(products)
    factors = ops.conj(ops.where(is_zero, 1, values))
    of_nonzeros = ops.index_select(ops.mul(gradient, _combined(factors, groups, count, "prod")), 0, groups)
    other_zeros = ops.gt(ops.index_select(_group_counts(is_zero, groups, count), 0, groups), is_zero)
    return ops.where(other_zeros, 0, ops.div(of_nonzeros, factors))


_UFUNCS = {"prod": np.multiply, "amax": np.maximum, "amin": np.minimum}


def _combined(values: T, groups: Tensor, count: int, reduction: str) -> T:
    """A vector's values reduced within each of `count` groups, none of them empty."""
    if reduction not in _UFUNCS:
        sums = _group_sums(values, groups, count)
        if reduction == "sum":
            return sums
        sizes = _group_counts(ops.full_like(groups, 1), groups, count)
        divide = ops.div if dtypes.is_inexact(dtype_of(values)) else ops.floor_divide
        means: Any = divide(sums, sizes)
        return ops.cast(means, dtype_of(values))
    array = array_of(values) if reduction == "prod" else ordered_array(values)
    combined = np.ones(count, array.dtype)
    if reduction != "prod":
        combined[array_of(groups)] = array  # any member of a group will do to start from
    quiet().run(_UFUNCS[reduction].at, combined, array_of(groups), array)
    result = result_like(values, as_contiguous(combined, dtype_of(values)))
    rule = _product_gradient if reduction == "prod" else _shared_among_ties
    return record(result, reduction, (values, rule, values, groups, result))


def _flat_positions(x: Tensor) -> Tensor:
    return ops.reshape(ops.arange(Tensor, 0, array_of(x).size, 1, dtypes.int64), shape_of(x))


@rounds_once
def _reduced_at(x: T, positions: Tensor, source: T, reduction: str, include_self: bool) -> T:
    check_choice(reduction, "reduction", ("sum", "mean", *_UFUNCS))
    check_same_dtype(x, source)
    takes_part = np.ones(count_of(x), np.bool_)
    takes_part[array_of(positions)] = include_self
    own = result_like(positions, np.flatnonzero(takes_part))
    values = ops.cat([ops.index_select(ops.flatten(x), 0, own), ops.flatten(source)])
    return ops.reshape(
        _combined(values, ops.cat([own, ops.flatten(positions)]), count_of(x), reduction), shape_of(x)
    )


def scatter_reduce(x: T, dim: int, index: Tensor, source: T, reduction: str, include_self: bool = True) -> T:
    """`scatter`, combining what lands on an element by `"sum"`, `"prod"`, `"mean"`, `"amax"` or `"amin"`."""
    positions = ops.gather(_flat_positions(x), dim, index)
    if not count_of(positions):
        return _reduced_at(x, positions, ops.narrow(ops.flatten(source), 0, 0, 0), reduction, include_self)
    reach, source = shape_of(positions) or (1,), ops.atleast_1d(source)
    if len(reach) != len(shape_of(source)) or any(n > size for n, size in zip(reach, shape_of(source))):
        raise ShapeError(
            "an index of shape {given} does not fit a source of shape {shape}",
            given=reach,
            shape=shape_of(source),
        )
    return _reduced_at(x, positions, ops.sliced(source, (*map(slice, reach), ...)), reduction, include_self)


def index_reduce(x: T, dim: int, index: Tensor, source: T, reduction: str, include_self: bool = True) -> T:
    """`index_add` with any of `scatter_reduce`'s reductions."""
    positions = ops.index_select(ops.atleast_1d(_flat_positions(x)), dim, index)
    if (array_of(source).shape or (1,)) != shape_of(positions):
        raise ShapeError(
            "the source must have shape {shape}, not {given}",
            shape=shape_of(positions),
            given=shape_of(source),
        )
    return _reduced_at(x, positions, source, reduction, include_self)


def with_view_replaced(x: T, source: Tensor, view: Callable[[T], T]) -> T:
    """A copy of `x` in which `view(copy)` holds `source`: PyTorch's `slice_scatter` and its kin."""
    result = ops.clone(x)
    target = view(result)
    if array_of(source).shape != shape_of(target):
        raise ShapeError(
            "the source must have shape {shape}, not {given}", shape=shape_of(target), given=shape_of(source)
        )
    ops.copy(target, source)
    return result


def _check_same_dtype(x: Tensor, source: Tensor) -> None:
    if array_of(source).dtype != dtype_of(x):
        raise DTypeError(
            "cannot write {given} values into a {dtype} tensor", given=dtype_of(source), dtype=dtype_of(x)
        )


def _put_slices(x: T, dim: int, index: Tensor, source: Tensor, accumulate: bool) -> T:
    array, dim = with_axis(x, dim)
    _check_same_dtype(x, source)
    positions = vector_of_positions(index, dim, array.shape[dim])
    expected = (*array.shape[:dim], len(positions), *array.shape[dim + 1 :])
    if (shape_of(source) or (1,)) != expected:
        raise ShapeError(
            "the source must have shape {shape}, not {given}", shape=expected, given=shape_of(source)
        )
    result = copied(array)
    loops.put(around(result, dim), positions, around(source._array, dim), accumulate)
    own = (x, lambda gradient: gradient) if accumulate else (x, index_fill, dim, index, 0)
    return record(
        result_like(x, result.reshape(shape_of(x))), "index_put", own, (source, ops.index_select, dim, index)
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
    array, dim = with_axis(x, dim)
    chosen = np.zeros(array.shape[dim], np.bool_)
    chosen[vector_of_positions(index, dim, len(chosen))] = True
    shape = [size if d == dim else 1 for d, size in enumerate(shape_of(x))]
    return ops.masked_fill(x, result_like(x, chosen.reshape(shape)), value)


def _source_gradient(gradient: Tensor, shape: Shape, dim: int, index: Tensor) -> Tensor:
    if not array_of(index).size:
        return ops.zeros(Tensor, shape, dtype_of(gradient))
    reach = shape_of(index) or (1,)
    picked = ops.reshape(ops.gather(gradient, dim, index), reach if shape else ())
    return Patch(picked, shape, (*[slice(size) for size in shape_of(picked)], ...)).spread()


def _put_elements(x: T, dim: int, index: Tensor, source: Tensor | Number, accumulate: bool) -> T:
    array, dim = with_axis(x, dim)
    positions = checked_positions(index, dim, array.shape[dim])
    if isinstance(source, Tensor):
        _check_same_dtype(x, source)
    result = copied(array)
    if positions.size:
        if isinstance(source, Tensor):
            values = covered(with_axis(source, 0)[0], -1, index)
        else:
            values = np.broadcast_to(number_array(source, array.dtype), positions.shape)
        part = covered(result, dim, index)
        target = as_contiguous(part)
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


def put(x: T, index: Tensor, source: Tensor, accumulate: bool = False) -> T:
    """`x` with `source` written, or added, at positions in the flattened tensor."""
    positions = ops.flatten(counted_from_front(index, 0, array_of(x).size))
    write = ops.index_add if accumulate else ops.index_copy
    return ops.reshape(write(ops.flatten(x), 0, positions, ops.flatten(source)), shape_of(x))
