"""What only ND4J needs: the functions that it defines in its own way, composed of ops."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from . import dtypes, ops
from .checks import operand_type, wrap_dims
from .errors import ArgumentError, ShapeError
from .planning import held, planned
from .storage import Array, check_fits
from .tensor import T, Tensor, count_of, dtype_of, from_array, rank_of, shape_of

EPSILON = 1e-5
"""What ND4J takes for a negligible difference."""

_STABLE_LIMIT = 3.79297773665

Dims = Sequence[int] | None


def floating(x: T) -> T:
    """`x`, as float32 if it holds integers or bools."""
    return ops.cast(x, dtypes.float32) if dtype_of(x).kind in "biu" else x


# Subtensors: the parts that span some dimensions, counted in row-major order over the others.


def spanning_last(x: T, dims: Sequence[int]) -> tuple[T, int]:
    """A view with these dimensions last, in rising order, and how many come before them."""
    last = sorted(wrap_dims(dims, rank_of(x))) if rank_of(x) else []
    first = [dim for dim in range(rank_of(x)) if dim not in last]
    return ops.permute(x, first + last), len(first)


def subtensor_rows(x: T, dims: Dims) -> T:
    """`x` with the elements of each subtensor along one last dimension. No dimensions mean all."""
    if dims and len(dims) == 1 and dims[0] == rank_of(x) - 1 >= 0:
        return x
    moved, leading = spanning_last(x, dims) if dims else (x, 0)
    shape = shape_of(moved)
    return ops.reshape(moved, (*shape[:leading], math.prod(shape[leading:])))


def reordered_subtensors(x: T, dims: Sequence[int], order: Tensor) -> T:
    """Put `x`'s subtensors in another order, in place. Returns `x`."""
    moved, leading = spanning_last(x, dims)
    shape = shape_of(moved)
    rows = ops.reshape(moved, (math.prod(shape[:leading]), math.prod(shape[leading:])))
    ops.copy(moved, ops.reshape(ops.index_select(rows, 0, order), shape))
    return x


# Elementwise


def nearest_remainder(a: T, b: Any) -> T:
    """IEEE 754's remainder: what is left over from the nearest multiple of `b`."""
    dtype, wide = operand_type((a, b)), ops.cast(a, dtypes.float64)
    b = ops.cast(b, dtypes.float64) if isinstance(b, Tensor) else ops.full_like(wide, b)
    rest = ops.fmod(wide, ops.mul(b, 2))  # exact, and it keeps the parity that settles ties
    turns = ops.round(ops.div(rest, b))
    return ops.cast(ops.where(ops.eq(turns, 0), rest, ops.sub(rest, ops.mul(turns, b))), dtype)


def is_near(a: T, b: Any, eps: float = EPSILON) -> T:
    """Where two elements are equal or at most `eps` apart."""
    gap = ops.sub(ops.cast(a, dtypes.float64), b)
    return ops.logical_or(ops.le(ops.abs(gap), eps), ops.eq(a, b))


def log_to_base(x: T, base: float) -> T:
    """The logarithm to any base."""
    if base <= 0 or base == 1:
        raise ArgumentError("a logarithm cannot have the base {base}", base=base)
    return ops.div(ops.log(x), math.log(base))


def hard_sigmoid(x: T) -> T:
    """The ramp from 0 at -2.5 to 1 at 2.5."""
    return ops.clamp(ops.add_scaled(0.5, floating(x), 0.2), 0, 1)


def step(x: T) -> T:
    """1 above zero, and otherwise 0."""
    return ops.cast(ops.gt(x, 0), dtype_of(x))


def stabilized(x: T, scale: float) -> T:
    """`x`, clamped so that the sigmoid of `scale * x` does not saturate."""
    limit = _STABLE_LIMIT / abs(scale) if scale else math.inf
    return ops.clamp(floating(x), -limit, limit)


def times_one_minus(x: T) -> T:
    """`x * (1 - x)`."""
    return ops.mul(x, ops.sub(1, x))


def sigmoid_slope(x: T) -> T:
    """The derivative of the sigmoid."""
    return times_one_minus(ops.sigmoid(x))


def hard_tanh_slope(x: T) -> T:
    """1 from -1 to 1, and otherwise 0."""
    return ops.cast(ops.le(ops.abs(x), 1), dtype_of(x))


def leaky_relu_slope(x: T, slope: float) -> T:
    """1 from zero up, and `slope` below."""
    return ops.where(ops.ge(x, 0), ops.full_like(floating(x), 1), slope)


def softsign_slope(x: T) -> T:
    """The derivative of `x / (1 + |x|)`."""
    return ops.pow(ops.add(ops.abs(floating(x)), 1), -2)


def elu_gradient(x: T, gradient: T) -> T:
    """`gradient` times the derivative of the ELU."""
    return ops.mul(ops.exp(ops.minimum(x, 0)), gradient)


# Along dimensions


def entropy(x: T, dims: Dims = None, keepdim: bool = False) -> T:
    """`-sum(x * log(x))`."""
    return ops.neg(ops.sum(ops.mul(x, ops.log(x)), dims, keepdim))


def percentile(x: T, percent: float, dims: Dims = None) -> T:
    """The value at rank `percent / 100 * (count + 1)`, between the two elements on either side of it."""
    if not 0 <= percent <= 100:
        raise ArgumentError("a percentile must be from 0 to 100, not {percent}", percent=percent)
    rows = subtensor_rows(floating(x), dims)
    count = shape_of(rows)[-1]
    level = min(max((percent / 100 * (count + 1) - 1) / max(count - 1, 1), 0.0), 1.0)
    return ops.cast(ops.quantile(ops.cast(rows, dtypes.float64), level, -1), dtype_of(rows))


def match_position(mask: T, dims: Dims, last: bool) -> T:
    """Where in each subtensor a mask first holds, or last; -1 where it never does."""
    rows = subtensor_rows(mask, dims)
    count = shape_of(rows)[-1]
    if not count:
        return ops.full(mask._dialect, shape_of(rows)[:-1], -1, dtypes.int64)
    positions = ops.arange(mask._dialect, 0, count, 1, dtypes.int64)
    if last:
        return ops.amax(ops.where(rows, positions, -1), (-1,))
    first = ops.amin(ops.where(rows, positions, count), (-1,))
    return ops.where(ops.eq(first, count), -1, first)


def marked_maximum(x: T) -> T:
    """A mask of the first largest element."""
    positions = ops.arange(x._dialect, 0, count_of(x), 1, dtypes.int64)
    return ops.reshape(ops.eq(positions, ops.argmax(x)), shape_of(x))


def unit_vector(x: T) -> T:
    """`x` over its Euclidean norm, unless that is 0."""
    length = ops.norm(floating(x))
    return ops.div(x, ops.where(ops.gt(length, 0), length, 1))


def standardized_columns(x: T) -> T:
    """Each column less its mean, over its unbiased standard deviation plus `EPSILON`."""
    x = floating(x)
    return ops.div(ops.sub(x, ops.mean(x, (0,))), ops.add(ops.std(x, (0,)), EPSILON))


def mirror_padded(x: T, widths: Sequence[Sequence[int]], repeats_edge: bool) -> T:
    """`x` with mirror images before and after each dimension, with or without its edge in them."""
    padded = x
    for dim, (size, (before, after)) in enumerate(zip(shape_of(x), widths)):
        if before or after:
            if max(before, after) > size - (not repeats_edge):
                raise ArgumentError("dimension {dim} is too short to mirror that far", dim=dim)
            positions = from_array(Tensor, _mirrored[size, before, after, repeats_edge])
            padded = ops.index_select(padded, dim, positions)
    return ops.clone(x) if padded is x else padded


@planned
def _mirrored(size: int, before: int, after: int, repeats_edge: bool) -> Array:
    check_fits((3 * size,), dtypes.int64)
    return held(np.pad(np.arange(size), (before, after), "symmetric" if repeats_edge else "reflect"))


# Distances, between arrays of one length and any shapes


def paired(a: T, b: T) -> tuple[T, T]:
    """Both arrays as float64 vectors."""
    if count_of(a) != count_of(b):
        raise ShapeError("shapes {shape} and {other} differ in length", shape=shape_of(a), other=shape_of(b))
    return ops.flatten(ops.cast(a, dtypes.float64)), ops.flatten(ops.cast(b, dtypes.float64))


def _difference(a: T, b: T) -> T:
    """`a - b` in float64, element by element in row-major order."""
    if shape_of(a) != shape_of(b) or not rank_of(a):
        return ops.sub(*paired(a, b))
    return ops.sub(ops.cast(a, dtypes.float64), b)


def distance(a: T, b: T, p: float) -> T:
    """The p-norm of the difference."""
    return ops.norm(_difference(a, b), p)


def squared_distance(a: T, b: T) -> T:
    """The sum of the squared differences."""
    return ops.sum(ops.square(_difference(a, b)))


def cosine_similarity(a: T, b: T) -> T:
    """The cosine of the angle between them; NaN if one is all zeros."""
    a, b = paired(a, b)
    return ops.div(ops.dot(a, b), ops.mul(ops.norm(a), ops.norm(b)))


def cosine_distance(a: T, b: T) -> T:
    """1 less `cosine_similarity`."""
    return ops.sub(1, cosine_similarity(a, b))


def hamming_distance(a: T, b: T) -> T:
    """The share of places where they differ."""
    return ops.mean(ops.cast(ops.ne(*paired(a, b)), dtypes.float64))


def jaccard_distance(a: T, b: T) -> T:
    """1 less the sum of the smaller elements over the sum of the larger."""
    a, b = paired(a, b)
    return ops.sub(1, ops.div(ops.sum(ops.minimum(a, b)), ops.sum(ops.maximum(a, b))))


def _two_tables(a: T, b: T, dims: Dims) -> list[T]:
    """A matrix for each array, with a row for each of its subtensors."""
    dtype = dtypes.promote(dtype_of(floating(a)), dtype_of(floating(b)))
    tables = [ops.atleast_2d(subtensor_rows(ops.cast(x, dtype), dims)) for x in (a, b)]
    return [table if rank_of(table) == 2 else ops.flatten(table, 0, -2) for table in tables]


def all_distances(a: T, b: T, dims: Dims, p: float) -> T:
    """The distance from each subtensor of `a` to each of `b`."""
    first, second = _two_tables(a, b, dims)
    return ops.cdist(first, second, p)


def all_cosine_similarities(a: T, b: T, dims: Dims) -> T:
    """The cosine of the angle from each subtensor of `a` to each of `b`."""
    first, second = [ops.div(x, ops.norm(x, 2, (1,), True)) for x in _two_tables(a, b, dims)]
    return ops.mm(first, ops.t(second))


def all_cosine_distances(a: T, b: T, dims: Dims) -> T:
    """1 less `all_cosine_similarities`."""
    return ops.sub(1, all_cosine_similarities(a, b, dims))


# Normalising: features lie along dimension 1, and a statistic is a row with one value for each.


def feature_moments(x: T) -> tuple[T, T]:
    """Each feature's mean, and its biased standard deviation or `EPSILON` if that is more."""
    rows = subtensor_rows(floating(x), [dim for dim in range(rank_of(x)) if dim != 1])
    return ops.t(ops.mean(rows, (1,), True)), ops.t(ops.maximum(ops.std(rows, (1,), 0, True), EPSILON))


def feature_bounds(x: T) -> tuple[T, T]:
    """Each feature's least and greatest value, which are moved at least `EPSILON` apart."""
    rows = subtensor_rows(floating(x), [dim for dim in range(rank_of(x)) if dim != 1])
    low, high = ops.t(ops.amin(rows, (1,), True)), ops.t(ops.amax(rows, (1,), True))
    return low, ops.maximum(high, ops.add(low, EPSILON))


def bounds_as_scaling(low: T, high: T, least: float, most: float) -> tuple[T, T]:
    """The offset and scale for which `rescale` takes `low` to `least` and `high` to `most`."""
    low = ops.cast(low, dtypes.float64)
    scale = ops.div(ops.maximum(ops.sub(high, low), EPSILON), most - least)
    return ops.add_scaled(low, scale, -least), scale


def rescale(x: T, offset: T, scale: T, undo: bool) -> T:
    """Overwrite `x` with `(x - offset) / scale` for each feature, or undo that."""
    dim, count = min(rank_of(x) - 1, 1), count_of(offset)
    if dim < 0 or shape_of(x)[dim] != count:
        raise ShapeError(
            "expected {count} features, but the shape is {shape}", count=count, shape=shape_of(x)
        )
    offset, scale = [ops.reshape(each, (count, *[1] * (rank_of(x) - 2))) for each in (offset, scale)]
    if undo:
        return ops.in_place(lambda x: ops.add(ops.mul(x, scale), offset), x)
    return ops.in_place(lambda x: ops.div(ops.sub(x, offset), scale), x)
