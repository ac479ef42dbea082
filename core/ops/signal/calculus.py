"""Differences, derivatives and integrals of sampled functions, and running log-sum-exp."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from ... import dtypes, ops
from ...checks import Dims, as_int, as_real, shape_with_rank, wrap_dim, wrap_dims
from ...dtypes import Number
from ...errors import ArgumentError, DTypeError, ShapeError
from ...tensor import T, Tensor, array_of, dtype_of, rank_of, shape_of
from ..elementwise.pointwise import composed
from ..precision import in_doubles, rounds_once


def _midpoint(a: Any, b: Any) -> Any:
    return ops.add(ops.mul(a, 0.5), ops.mul(b, 0.5))  # halved first, so that the sum stays in range


_strip = composed(
    "trapezoid",
    lambda a, b, c: ops.mul(_midpoint(a, b), c),
    [lambda g, c: ops.mul(g, ops.mul(c, 0.5))] * 2 + [lambda g, a, b: ops.mul(g, _midpoint(a, b))],
    "fc",
    to_float=True,
)
_slope = composed(
    "gradient",
    lambda a, b, c: ops.div(ops.sub(a, b), c),
    [lambda g, c: ops.div(g, c), lambda g, c: ops.div(g, -c)],
    parameters=1,
)


def _neighbours(x: T, dim: int) -> tuple[T, T]:
    """All but the first slice, and all but the last."""
    return ops.slice_along(x, dim, 1, None), ops.slice_along(x, dim, None, -1)


def diff(x: T, order: int = 1, dim: int = -1, before: T | None = None, after: T | None = None) -> T:
    """The differences of neighbours, taken `order` times, once `before` and `after` have been joined on."""
    dim = wrap_dim(dim, len(shape_with_rank(x, 1)))
    if as_int(order) < 0:
        raise ArgumentError("the order cannot be negative, but is {order}", order=order)
    if order == 1 and before is None and after is None:
        return _difference(x, dim)
    return _differences(x, order, dim, before, after)


def _difference(x: T, dim: int) -> T:
    return (ops.logical_xor if x._array.dtype.kind == "b" else ops.sub)(*_neighbours(x, dim))


@rounds_once
def _differences(x: T, order: int, dim: int, before: T | None, after: T | None) -> T:
    x = ops.cat([each for each in (before, x, after) if each is not None], dim) if order else ops.clone(x)
    for _ in range(min(order, shape_of(x)[dim])):
        x = _difference(x, dim)
    return x


def _along(vector: T, dim: int, shape: Sequence[int]) -> T:
    """A vector of coordinates, laid along one dimension of a shape."""
    if array_of(vector).shape != (shape[dim],):
        raise ShapeError(
            "expected {size} coordinates for dimension {dim}, but their shape is {shape}",
            size=shape[dim],
            dim=dim,
            shape=shape_of(vector),
        )
    return (
        vector if dim == len(shape) - 1 else ops.reshape(vector, (shape[dim], *[1] * (len(shape) - 1 - dim)))
    )


def _strips(y: T, spacing: T | Number, dim: int) -> tuple[T, int]:
    """The area of each trapezoid, and their dimension, counted from the end."""
    shape = shape_with_rank(y, 1)
    dim = wrap_dim(dim, len(shape))
    if dtype_of(y) == dtypes.bool_:
        raise DTypeError("{dtype} tensors are not supported", dtype=dtype_of(y))
    if isinstance(spacing, Tensor):
        places = _along(spacing, dim, shape) if array_of(spacing).ndim == 1 else spacing
        if rank_of(places) < len(shape) - dim:
            places = ops.reshape(places, (1,) * (len(shape) - rank_of(places)) + shape_of(places))
        spacing = diff(places, 1, dim - len(shape))
    return _strip(*_neighbours(y, dim), spacing), dim - len(shape)


@rounds_once
def trapezoid(y: T, spacing: T | Number = 1, dim: int = -1) -> T:
    """The integral by the trapezoidal rule. `spacing` is one step, or the samples' coordinates."""
    return ops.sum(*_strips(y, spacing, dim))


@rounds_once
def cumulative_trapezoid(y: T, spacing: T | Number = 1, dim: int = -1) -> T:
    """`trapezoid` up to each sample after the first."""
    return ops.cumsum(*_strips(y, spacing, dim))


def _derivative(y: T, spacing: T | Number, dim: int, edge_order: int) -> T:
    shape = shape_of(y)
    if shape[dim] <= edge_order:
        raise ShapeError("dimension {dim} needs more than {order} samples", dim=dim, order=edge_order)
    if edge_order == 2 or type(spacing) not in (int, float) or not dtypes.is_floating(dtype_of(y)):
        return _slopes_of_parabolas(y, spacing, dim, edge_order)
    part, step = partial(ops.slice_along, y, dim), as_real(spacing)
    first, last = _slope(part(1, 2), part(0, 1), step), _slope(part(-1, None), part(-2, -1), step)
    return ops.cat([first, _slope(part(2, None), part(None, -2), 2 * step), last], dim)


@in_doubles
def _slopes_of_parabolas(y: T, spacing: T | Number, dim: int, edge_order: int) -> T:
    shape = shape_of(y)
    dim_from_end = dim - len(shape)
    rises = diff(y, 1, dim)
    if isinstance(spacing, Tensor) and array_of(spacing).ndim:
        steps: Any = diff(_along(spacing, dim, shape), 1, dim_from_end)
        slopes = ops.div(rises, steps)
        later, earlier = _neighbours(steps, dim_from_end)
        share: Any = ops.div(earlier, ops.add(earlier, later))
    else:
        slopes = ops.div(rises, spacing)
        share = ops.full(
            y._dialect, shape_of(_neighbours(slopes, dim)[0])[dim:], 0.5, dtypes.real_of(dtype_of(slopes))
        )
    # Through three samples passes a parabola, whose slope changes steadily between those of the two chords.
    following, preceding = _neighbours(slopes, dim)
    bend = ops.sub(following, preceding)
    lead = ops.mul(bend, share)
    first, last = ops.narrow(slopes, dim, 0, 1), ops.narrow(slopes, dim, -1, 1)
    if edge_order == 2:
        first = ops.sub(first, ops.narrow(lead, dim, 0, 1))
        last = ops.add(last, ops.narrow(ops.sub(bend, lead), dim, -1, 1))
    return ops.cat([first, ops.add(preceding, lead), last], dim)


def gradient(
    y: T, spacing: Sequence[T | Number] | Number = 1, dims: Dims = None, edge_order: int = 1
) -> list[T]:
    """The derivative along each dimension, by central differences. Each spacing is a step or coordinates."""
    chosen = wrap_dims(dims, array_of(y).ndim)
    spacings = spacing if isinstance(spacing, Sequence) else [spacing] * len(chosen)
    if len(spacings) != len(chosen):
        raise ArgumentError(
            "got {count} spacings for {given} dimensions", count=len(spacings), given=len(chosen)
        )
    if as_int(edge_order) not in (1, 2):
        raise ArgumentError("the edge order must be 1 or 2, not {order}", order=edge_order)
    if dtype_of(y).kind == "u":
        raise DTypeError("{dtype} tensors are not supported", dtype=dtype_of(y))
    return [_derivative(y, each, dim, edge_order) for each, dim in zip(spacings, chosen)]
