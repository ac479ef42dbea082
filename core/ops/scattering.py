"""Writes that combine the values landing on one element, and writes through a view into a copy."""

from collections.abc import Callable
from typing import Any

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..errors import ShapeError
from ..kernels.pointwise import dense
from ..tensor import T, Tensor, array_of, count_of, dtype_of, result_like, shape_of
from .checks import quiet
from .operands import check_choice, check_same_dtype, ordered_array
from .precision import rounds_once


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
    result = result_like(values, dense(combined, dtype_of(values)))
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
    reach, source = shape_of(positions) or (1,), ops.at_least_1d(source)
    if len(reach) != len(shape_of(source)) or any(n > size for n, size in zip(reach, shape_of(source))):
        raise ShapeError(
            "an index of shape {given} does not fit a source of shape {shape}",
            given=reach,
            shape=shape_of(source),
        )
    return _reduced_at(x, positions, ops.sliced(source, (*map(slice, reach), ...)), reduction, include_self)


def index_reduce(x: T, dim: int, index: Tensor, source: T, reduction: str, include_self: bool = True) -> T:
    """`index_add` with any of `scatter_reduce`'s reductions."""
    positions = ops.index_select(ops.at_least_1d(_flat_positions(x)), dim, index)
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
