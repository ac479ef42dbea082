"""Picking, searching, sorting and sets."""

from typing import Any, Literal, NamedTuple

from ...core import dtypes, ops
from ...core.checks import shape_with_rank, wrap_dim
from ...core.ops import standard
from ._array import Array
from ._dialect import Scalar, checked
from ._indexing import positions
from ._promotion import DEFAULTS, as_dtype, common_dtype, promoted

__all__ = [
    "UniqueAllResult", "UniqueCountsResult", "UniqueInverseResult", "argmax", "argmin", "argsort", "isin",
    "nonzero", "searchsorted", "sort", "take", "take_along_axis", "unique_all", "unique_counts",
    "unique_inverse", "unique_values", "where",
]  # fmt: skip


def _arrays(*operands: Any) -> list[Array]:
    """Arrays and numbers as arrays of their common dtype."""
    pair = promoted(operands)
    return [x if isinstance(x, Array) else ops.full(Array, (), x, common_dtype(operands)) for x in pair]


@checked
def take(x: Array, indices: Array, /, *, axis: int | None = None) -> Array:
    """The slices at some positions along an axis. With no axis, `x` is flattened first."""
    if axis is None:
        return ops.take(x, positions(indices))
    whole = (slice(None),) * wrap_dim(axis, x.ndim)
    picked = ops.index(x, (*whole, positions(indices)) if whole else positions(indices))
    return picked if indices.ndim else ops.clone(picked)


@checked
def take_along_axis(x: Array, indices: Array, /, *, axis: int = -1) -> Array:
    """For each element of `indices`, the element of `x` at that position along an axis."""
    return ops.take_along_dim(x, positions(indices), axis)


@checked
def where(condition: Array, x1: Array | Scalar, x2: Array | Scalar, /) -> Array:
    """`x1` where the condition holds, and `x2` elsewhere."""
    if not isinstance(x1, Array) and not isinstance(x2, Array):
        dtype = common_dtype([DEFAULTS[type(x1)], x2])
        x1 = ops.full(Array, (), as_dtype(x1, dtype), dtype)
    return ops.where(ops.cast(condition, dtypes.bool_), *promoted((x1, x2)))


@checked
def nonzero(x: Array, /) -> tuple[Array, ...]:
    """The positions of the elements that are not zero: a vector for each axis."""
    shape_with_rank(x, 1)
    return tuple(ops.unbind(ops.nonzero(x), 1))


@checked
def argmax(x: Array, /, *, axis: int | None = None, keepdims: bool = False) -> Array:
    """Where the first maximum is: along an axis, or in the flattened array."""
    return ops.argmax(x, axis, keepdims)


@checked
def argmin(x: Array, /, *, axis: int | None = None, keepdims: bool = False) -> Array:
    """Where the first minimum is: along an axis, or in the flattened array."""
    return ops.argmin(x, axis, keepdims)


@checked
def searchsorted(
    x1: Array, x2: Array | float, /, *, side: Literal["left", "right"] = "left", sorter: Array | None = None
) -> Array:
    """Where each of `x2` would go in the vector `x1`, which is in order or is put in order by `sorter`."""
    shape_with_rank(x1, 1, 1)
    x1, x2 = _arrays(x1, x2)
    return ops.searchsorted(x1, x2, side == "right", None if sorter is None else positions(sorter))


@checked
def sort(x: Array, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Array:
    """The values in order along an axis. NaN is the largest, and the sort is always stable."""
    return standard.sorted_values(x, axis, descending)


@checked
def argsort(x: Array, /, *, axis: int = -1, descending: bool = False, stable: bool = True) -> Array:
    """The positions that put `x` in order along an axis. Equal elements always keep their order."""
    return ops.argsort(x, axis, descending)


@checked
def isin(x1: Array | float, x2: Array | float, /, *, invert: bool = False) -> Array:
    """Whether each element of `x1` is among those of `x2`."""
    x1, x2 = _arrays(x1, x2)
    return ops.isin(x1, x2, invert)


class UniqueAllResult(NamedTuple):
    """The distinct values, where each first is, which one each element is, and how many each has."""

    values: Array
    indices: Array
    inverse_indices: Array
    counts: Array


class UniqueCountsResult(NamedTuple):
    """The distinct values, and how many elements each has."""

    values: Array
    counts: Array


class UniqueInverseResult(NamedTuple):
    """The distinct values, and which one each element is."""

    values: Array
    inverse_indices: Array


@checked
def unique_all(x: Array, /) -> UniqueAllResult:
    """The distinct values in order, with all that the other `unique` functions give, and first positions."""
    values, inverse, counts = standard.unique(x)
    return UniqueAllResult(values, standard.first_positions(inverse, values.size), inverse, counts)


@checked
def unique_counts(x: Array, /) -> UniqueCountsResult:
    """The distinct values in order, and their counts."""
    return UniqueCountsResult(*standard.unique(x)[::2])


@checked
def unique_inverse(x: Array, /) -> UniqueInverseResult:
    """The distinct values in order, and the positions among them that rebuild `x`."""
    return UniqueInverseResult(*standard.unique(x)[:2])


@checked
def unique_values(x: Array, /) -> Array:
    """The distinct values in order. Each NaN is distinct."""
    return standard.unique_values(x)
