"""Reductions and scans. `axis=None` reduces every axis."""

from collections.abc import Callable

from ...core import dtypes, ops
from ...core.checks import shape_with_rank, wrap_dim, wrap_dims
from ...core.ops.reductions.folding import reduced_shape
from ._array import Array
from ._dialect import DType, Ints, checked
from ._promotion import common_dtype, inexact

__all__ = [
    "all", "any", "count_nonzero", "cumulative_prod", "cumulative_sum", "diff", "max", "mean", "min", "prod",
    "std", "sum", "var",
]  # fmt: skip


def total_dtype(x: Array, dtype: DType | None) -> DType | None:
    """What to ask the core for, which by itself would total unsigned integers in int64."""
    return dtypes.named("uint64") if dtype is None and x._array.dtype.kind == "u" else dtype


@checked
def sum(
    x: Array, /, *, axis: Ints | None = None, dtype: DType | None = None, keepdims: bool = False
) -> Array:
    """The sum. Integers give 64 bits, unless `dtype` is given."""
    return ops.sum(x, axis, keepdims, total_dtype(x, dtype))


@checked
def prod(
    x: Array, /, *, axis: Ints | None = None, dtype: DType | None = None, keepdims: bool = False
) -> Array:
    """The product. Integers give 64 bits, unless `dtype` is given."""
    return ops.prod(x, axis, keepdims, total_dtype(x, dtype))


@checked
def mean(x: Array, /, *, axis: Ints | None = None, keepdims: bool = False) -> Array:
    """The mean; NaN over no elements."""
    return ops.mean(inexact(x), axis, keepdims)


@checked
def var(x: Array, /, *, axis: Ints | None = None, correction: float = 0.0, keepdims: bool = False) -> Array:
    """The variance, with `count - correction` degrees of freedom."""
    return ops.var(inexact(x), axis, correction, keepdims)


@checked
def std(x: Array, /, *, axis: Ints | None = None, correction: float = 0.0, keepdims: bool = False) -> Array:
    """The standard deviation, with `count - correction` degrees of freedom."""
    return ops.std(inexact(x), axis, correction, keepdims)


@checked
def max(x: Array, /, *, axis: Ints | None = None, keepdims: bool = False) -> Array:
    """The maximum. NaN wins."""
    return ops.amax(x, axis, keepdims)


@checked
def min(x: Array, /, *, axis: Ints | None = None, keepdims: bool = False) -> Array:
    """The minimum. NaN wins."""
    return ops.amin(x, axis, keepdims)


@checked
def all(x: Array, /, *, axis: Ints | None = None, keepdims: bool = False) -> Array:
    """Whether no element is zero."""
    return ops.all(x, axis, keepdims)


@checked
def any(x: Array, /, *, axis: Ints | None = None, keepdims: bool = False) -> Array:
    """Whether some element is not zero."""
    return ops.any(x, axis, keepdims)


@checked
def count_nonzero(x: Array, /, *, axis: Ints | None = None, keepdims: bool = False) -> Array:
    """How many elements are not zero."""
    counts = ops.count_nonzero(x, axis)
    return ops.reshape(counts, reduced_shape(x.shape, wrap_dims(axis, x.ndim), True)) if keepdims else counts


def _scan(
    op: Callable[..., Array], x: Array, axis: int | None, dtype: DType | None, initial: int | None
) -> Array:
    shape = shape_with_rank(x := ops.atleast_1d(x), 1, 1 if axis is None else None)
    axis = wrap_dim(axis or 0, len(shape))
    totals = op(x, axis, total_dtype(x, dtype))
    if initial is None:
        return totals
    return ops.cat(
        [ops.full(Array, reduced_shape(shape, (axis,), True), initial, totals.dtype), totals], axis
    )


@checked
def cumulative_sum(
    x: Array, /, *, axis: int | None = None, dtype: DType | None = None, include_initial: bool = False
) -> Array:
    """Running sums along an axis, which a vector need not name. They may start with the empty sum, 0."""
    return _scan(ops.cumsum, x, axis, dtype, 0 if include_initial else None)


@checked
def cumulative_prod(
    x: Array, /, *, axis: int | None = None, dtype: DType | None = None, include_initial: bool = False
) -> Array:
    """Running products along an axis, which a vector need not name. They may start with the empty one, 1."""
    return _scan(ops.cumprod, x, axis, dtype, 1 if include_initial else None)


@checked
def diff(
    x: Array, /, *, axis: int = -1, n: int = 1, prepend: Array | None = None, append: Array | None = None
) -> Array:
    """The differences of neighbours, taken `n` times, once `prepend` and `append` have been joined on."""
    dtype = common_dtype([each for each in (x, prepend, append) if each is not None])
    before, after = (None if each is None else ops.cast(each, dtype) for each in (prepend, append))
    return ops.diff(ops.cast(x, dtype), n, axis, before, after)
