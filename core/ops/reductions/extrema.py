"""Maxima and minima, and where they are. NaN wins, and of equals the first."""

from functools import partial
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import Dims, wrap_dim
from ...errors import ShapeError
from ...kernels.reductions import INDICES, VALUES, extremes
from ...planning import Layout, Plans, frozen, planned
from ...storage import Array, Shape
from ...tensor import T, Tensor, dtype_of, shape_of
from .folding import Fold, Loop, Plan, apply, apply_pair, check_ordered, in_two_passes
from .sums import kept


def at_positions(x: Array, positions: Array) -> tuple[Array, Array]:
    """The values at positions along `length`, and those positions."""
    return np.take_along_axis(x, positions, 1), positions


def _array_extremes(x: Array, sign: int, wanted: int) -> Any:
    positions = (x.argmax if sign > 0 else x.argmin)(1, keepdims=True)
    return positions if wanted == INDICES else at_positions(x, positions)


_EXTREMES = Loop(extremes, _array_extremes)


def _plan(wanted: int, x: Layout, dims: Dims, keepdim: bool, sign: int) -> Plan:
    if wanted & INDICES and (dims is not None or wanted & VALUES):
        dims = wrap_dim(dims, x.ndim)  # pyright: ignore[reportArgumentType]
    fold = Fold(x, dims, in_order=wanted == INDICES and dims is None)
    check_ordered(x.dtype)
    if not fold.length:
        raise ShapeError("there is no maximum or minimum of no elements, as in shape {shape}", shape=x.shape)
    if wanted == VALUES and (
        plan := in_two_passes(
            x, dims, lambda x, last: _values[x, last, True, sign], lambda x: _values[x, dims, keepdim, sign]
        )
    ):
        return plan
    result_dtypes = [dtype for part, dtype in ((VALUES, x.dtype), (INDICES, dtypes.int64)) if wanted & part]
    return _EXTREMES.plan(fold, fold.reduced(keepdim, *result_dtypes), sign, wanted)


_values: Plans[Plan] = planned(partial(_plan, VALUES))
_indices, _both = planned(partial(_plan, INDICES)), planned(partial(_plan, VALUES | INDICES))


def _gradient_at_indices(gradient: Tensor, indices: Tensor, shape: Shape, dim: int) -> Tensor:
    if len(shape_of(indices)) < len(shape):
        gradient, indices = ops.unsqueeze(gradient, dim), ops.unsqueeze(indices, dim)
    return ops.scatter_add(ops.zeros(Tensor, shape, dtype_of(gradient)), dim, indices, gradient)


def picked(name: str, plans: Plans[Plan], x: T, dim: int, flag: Any, option: Any) -> tuple[T, T]:
    """`apply_pair` for values that are picked along `dim` and their indices, with the gradient."""
    pair = apply_pair(plans, x, dim, flag, option)
    if x._node is not None:
        record(pair[0], name, (x, _gradient_at_indices, pair[1], x._array.shape, dim))
    return pair


def max_along(x: T, dim: int, keepdim: bool = False) -> tuple[T, T]:
    """The maxima along one dimension, and where the first of each is. NaN wins."""
    return picked("max", _both, x, dim, keepdim, 1)


def min_along(x: T, dim: int, keepdim: bool = False) -> tuple[T, T]:
    """The minima along one dimension, and where the first of each is. NaN wins."""
    return picked("min", _both, x, dim, keepdim, -1)


def shared_among_ties(gradient: Tensor, x: Tensor, best: Tensor, dims: Dims) -> Tensor:
    """The gradient of a value that is one of the elements, in equal shares for all that equal it."""
    ties = ops.eq(x, kept(best, shape_of(x), dims))
    if np.isnan(best._array).any():
        ties = ops.logical_or(ties, ops.isnan(x))
    return ops.mul(ops.div(kept(gradient, shape_of(x), dims), ops.sum(ties, dims, keepdim=True)), ties)


def amax(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """The maximum. Ties share its gradient."""
    result = apply(_values, x, dims, keepdim, 1)
    return (
        result if x._node is None else record(result, "max", (x, shared_among_ties, x, result, frozen(dims)))
    )


def amin(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """The minimum. Ties share its gradient."""
    result = apply(_values, x, dims, keepdim, -1)
    return (
        result if x._node is None else record(result, "min", (x, shared_among_ties, x, result, frozen(dims)))
    )


def aminmax(x: T, dims: Dims = None, keepdim: bool = False) -> tuple[T, T]:
    """The minimum and the maximum."""
    return amin(x, dims, keepdim), amax(x, dims, keepdim)


def argmax(x: T, dim: int | None = None, keepdim: bool = False) -> T:
    """Where the first maximum is: along `dim`, or in the flattened tensor."""
    return apply(_indices, x, dim, keepdim, 1)


def argmin(x: T, dim: int | None = None, keepdim: bool = False) -> T:
    """Where the first minimum is: along `dim`, or in the flattened tensor."""
    return apply(_indices, x, dim, keepdim, -1)
