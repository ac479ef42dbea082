"""Histograms, distinct values, and searches in sorted sequences."""

import math
from functools import partial
from typing import Any

import numpy as np

from ... import dtypes, ops
from ...checks import (
    Dims,
    as_int,
    as_real,
    check_floating,
    check_same_dtype,
    ordered_array,
    quiet,
    shape_with_rank,
    wrap_dim,
)
from ...dtypes import DType
from ...errors import ArgumentError, DTypeError, ShapeError
from ...kernels import counting as loops
from ...kernels import reductions, sorting
from ...kernels.pointwise import SMALL, as_contiguous, copied
from ...kernels.reductions import Launch
from ...planning import Layout, planned, result_layout
from ...runtime.kernel import Kernel
from ...storage import Array, allocate, check_fits
from ...tensor import T, Tensor, array_of, count_of, dtype_of, layout_of, result_like, shape_of
from ..precision import promoted
from .folding import accumulated, apply, check_ordered, warmths
from .sums import totals

_MOST_COMPARED = 64  # with more members, NumPy's table or sort is quicker than comparing with each


def _checked_bins(bins: int, rows: int = 1) -> int:
    if as_int(bins) < 1:
        raise ArgumentError("the number of bins must be positive, not {bins}", bins=bins)
    check_fits((rows, bins), dtypes.complex128)
    return as_int(bins)


def _span(x: Tensor, bounds: tuple[float, float] | None, margin: float) -> tuple[float, float]:
    """A histogram's range: by default that of the values, and widened by `margin` if it is a point."""
    if bounds is None:
        bounds = (ops.item(ops.amin(x)), ops.item(ops.amax(x))) if count_of(x) else (0, 1)
    low, high = as_real(bounds[0]), as_real(bounds[1])
    if not -math.inf < low <= high < math.inf:
        raise ArgumentError("cannot make bins from {low} to {high}", low=low, high=high)
    return (low - margin, high + margin) if low == high else (low, high)


def _compiled(loop: Kernel, size: int, types: tuple[DType, ...], *constants: int) -> Launch | None:
    """A kernel's launch, with its leading arguments bound, unless small calls are still to go to NumPy."""
    is_due = size >= SMALL or warmths[id(loop), types[-1]].is_hot
    return (
        partial(loop[types], *constants)
        if size and is_due and types[-1] not in dtypes.WIDE_UNSIGNED
        else None
    )


def _until_hot(loop: Kernel, dtype: DType, by_numpy: Launch) -> Launch:
    warmth = warmths[id(loop), dtype]
    return by_numpy if warmth.is_hot else warmth.counting(by_numpy)


@planned
def _binning(x: Layout, bins: int, by_rows: bool) -> tuple[Launch, Layout, Layout]:
    count, length = shape_with_rank(x, 2, 2) if by_rows else (1, x.size)
    check_floating(x.dtype)
    bins = _checked_bins(bins, count)

    def by_numpy(low: float, high: float, out: Array, _: Array, array: Array) -> None:
        values = array.astype(dtypes.working(x.dtype), copy=False).reshape(count, length)
        with np.errstate(all="ignore"):
            rows, columns = np.nonzero((values >= low) & (values <= high))
            places = (values[rows, columns] - low) * bins / (values.dtype.type(high) - low)
            chosen = copied(places, dtypes.int64).clip(0, bins - 1)
            out[...] = np.bincount(rows * bins + chosen, minlength=out.size).reshape(out.shape)

    launch = _compiled(
        loops.equal_bins, x.size, (x.dtype, dtypes.int64, x.dtype), count, 4 * length, length, bins
    )
    result = result_layout((count, bins) if by_rows else (bins,), x.dtype)
    return (
        launch or _until_hot(loops.equal_bins, x.dtype, by_numpy),
        result,
        result_layout((count, bins + 1), dtypes.int64),
    )


def _binned(x: T, bins: int, low: float, high: float, by_rows: bool) -> T:
    launch, layout, counts = _binning[layout_of(x), bins, by_rows]
    low, high = _span(x, None if low == high else (low, high), 1)
    launch(low, high, out := layout.new(), counts.new(), as_contiguous(x._array))
    return result_like(x, out, layout)


def histc_rows(x: T, bins: int = 100, low: float = 0, high: float = 0) -> T:
    """`histc` of each row of a matrix. All rows share one range."""
    return _binned(x, bins, low, high, True)


def histc(x: T, bins: int = 100, low: float = 0, high: float = 0) -> T:
    """Counts in equal bins from `low` to `high`. If those are equal, the range is that of the values."""
    return _binned(x, bins, low, high, False)


def histogram(
    x: T,
    bins: T | int = 100,
    bounds: tuple[float, float] | None = None,
    weights: T | None = None,
    density: bool = False,
) -> tuple[T, T]:
    """The weight in each bin, and the bins' edges. `bins` is a number of equal bins, or the edges."""
    check_floating(array_of(x).dtype)
    values = ordered_array(x).ravel()
    if not isinstance(bins, Tensor):
        span = _span(x, bounds, 0.5)
        edges: Any = ops.linspace(x._dialect, *span, _checked_bins(bins) + 1, dtype_of(x))
    elif bounds is not None:
        raise ArgumentError("give the edges of the bins or their range, not both")
    else:
        _checked_bins(shape_with_rank(bins, 1, 1)[0] - 1)
        edges = ops.clone(ops.detach(bins))
    weights = ops.full_like(x, 1) if weights is None else weights
    check_same_dtype(x, edges, weights)
    if shape_of(weights) != shape_of(x):
        raise ShapeError(
            "weights of shape {given} do not fit shape {shape}", given=shape_of(weights), shape=shape_of(x)
        )
    limits, count = ordered_array(edges), shape_of(edges)[0] - 1
    inside = (values >= limits[0]) & (values <= limits[-1])
    chosen = (array_of(searchsorted(edges, x, right=True)).ravel()[inside] - 1).clip(0, count - 1)
    totals = np.bincount(chosen, ordered_array(weights).ravel()[inside], count)
    if density:
        totals = quiet().run(lambda: totals / totals.sum() / np.diff(limits))
    return result_like(x, as_contiguous(totals, dtype_of(x))), edges


@planned
def _counting(x: Layout) -> Launch:
    shape_with_rank(x, 1, 1)
    if x.size and x.dtype.kind not in "iu":
        raise DTypeError("only integers can be counted, not {dtype}", dtype=x.dtype)

    def by_numpy(length: int, out: Array, labels: Array) -> None:
        out[:] = (
            -1 if labels.min(initial=0) < 0 else np.bincount(copied(labels, dtypes.int64), minlength=length)
        )

    launch = _compiled(loops.count_labels, x.size, (dtypes.int64, x.dtype), 1, x.size, x.size)
    return launch or _until_hot(loops.count_labels, x.dtype, by_numpy)


def bincount(x: T, weights: T | None = None, least_length: int = 0) -> T:
    """How often each integer from 0 up occurs in a vector, or the total of its weights."""
    launch, shape = _counting[layout_of(x)], x._array.shape
    length = max(ops.amax(x)._array.item() + 1 if shape[0] else 0, as_int(least_length))
    counts = allocate((length,), dtypes.int64) if length > 0 or not shape[0] else None
    if counts is not None:
        launch(length, counts, as_contiguous(x._array))
    if counts is None or least_length < 0 or (length and counts.item(0) < 0):
        raise ArgumentError("the values and the least length cannot be negative")
    if weights is None or not shape[0]:
        return result_like(x, counts)
    if array_of(weights).shape != shape:
        raise ShapeError(
            "weights of shape {given} do not fit shape {shape}", given=shape_of(weights), shape=shape
        )
    dtype = dtypes.float32 if dtype_of(weights) == dtypes.float32 else dtypes.float64
    return result_like(
        x, as_contiguous(np.bincount(copied(x._array, dtypes.int64), ordered_array(weights), length), dtype)
    )


def _grouped(slices: Array, consecutive: bool) -> tuple[Array, Array]:
    """The order of a matrix's rows, and whether each then differs from the last.

    A few columns mostly settle the order, so more are sorted only while they do not.
    """
    count, width = slices.shape
    if consecutive or not slices.size:
        return np.arange(count), (slices[1:] != slices[:-1]).any(1)
    if width == 1:
        ordered = slices[order := sorting.order(as_contiguous(slices.T))[0], 0]
        return order, ordered[1:] != ordered[:-1]
    for used in (16, 256, width):
        ordered = as_contiguous(slices)[order := np.lexsort(slices[:, :used].T[::-1])]
        differs = (ordered[1:] != ordered[:-1]).any(1)
        if used >= width or (differs <= (ordered[1:, :used] > ordered[:-1, :used]).any(1)).all():
            break
    return order, differs


def _distinct(x: T, dim: int | None, consecutive: bool) -> tuple[T, T, T]:
    array = ordered_array(x)
    if dim is None:
        source, axis, slices = ops.flatten(x), 0, array.reshape(-1, 1)
    else:
        source, axis = x, wrap_dim(dim, len(shape_with_rank(x, 1)))
        moved = array.transpose(axis, *range(axis), *range(axis + 1, array.ndim))
        slices = moved.reshape(len(moved), math.prod(moved.shape[1:]))
    is_first = np.empty(len(slices) + 1, np.bool_)  # with one past the end
    order, is_first[1:-1] = _grouped(slices, consecutive)
    is_first[0] = is_first[-1] = True
    starts, groups = is_first.nonzero()[0], np.empty(len(slices), np.int64)
    counts = starts[1:] - starts[:-1]
    groups[order] = np.arange(len(counts)).repeat(counts)
    return (
        ops.index_select(source, axis, result_like(x, order[starts[:-1]])),
        result_like(x, groups.reshape(array.shape) if dim is None else groups),
        result_like(x, counts),
    )


def unique(x: T, dim: int | None = None) -> tuple[T, T, T]:
    """The distinct elements, or slices along `dim`, in order; which one each input is; and their counts."""
    return _distinct(x, dim, consecutive=False)


def unique_consecutive(x: T, dim: int | None = None) -> tuple[T, T, T]:
    """`unique`, merging only runs of neighbours."""
    return _distinct(x, dim, consecutive=True)


def _as_tensor(value: T | float, model: T) -> T:
    """A tensor itself, or a number as the 0-d tensor that it would be in arithmetic with `model`."""
    if isinstance(value, Tensor):
        return value
    number = as_real(value, dtype_of(model))
    dtype = dtypes.result_type([(dtype_of(model), True), type(number)])
    return ops.full(model._dialect, (), number, accumulated(dtype) if dtype.kind in "iu" else dtype)


def _alike(a: T | float, b: T | float, model: T) -> tuple[T, T]:
    """Two tensors or numbers as contiguous tensors of one dtype."""
    pair = promoted([_as_tensor(a, model), _as_tensor(b, model)])
    return ops.contiguous(pair[0]), ops.contiguous(pair[1])


def _are_alike(a: Layout, b: Layout) -> bool:
    check_ordered(dtypes.promote(a.dtype, b.dtype))
    return a.dtype == b.dtype and a.is_contiguous and b.is_contiguous


def _comparable(array: Array) -> Array:
    return array != 0 if array.dtype.kind == "b" else array.astype(dtypes.working(array.dtype), copy=False)


@planned
def _searching(rows: Layout, sought: Layout, right: bool) -> tuple[Launch, Layout] | None:
    *batch, length = shape_with_rank(rows, 1)
    if batch and (rows.ndim != sought.ndim or tuple(batch) != sought.shape[:-1]):
        raise ShapeError(
            "shapes {shape} and {other} may differ only in the last dimension",
            shape=rows.shape,
            other=sought.shape,
        )
    if not _are_alike(rows, sought):
        return None

    def by_numpy(places: Array, sequences: Array, values: Array) -> None:
        for row in np.ndindex(*batch):
            places[row] = _comparable(sequences[row]).searchsorted(
                _comparable(values[(*row, ...)]), "right" if right else "left"
            )

    constants = (
        sought.size,
        8 * length.bit_length(),
        length,
        sought.shape[-1] if batch else sought.size,
        right,
    )
    launch = _compiled(loops.bisect, sought.size, (dtypes.int64, rows.dtype, rows.dtype), *constants)
    return launch or _until_hot(loops.bisect, rows.dtype, by_numpy), result_layout(sought.shape, dtypes.int64)


def searchsorted(sequence: T, values: T | float, right: bool = False, order: Tensor | None = None) -> T:
    """Where each value would go in a sorted vector, or in the matching row of a stack of them.

    A value goes before its equals, or with `right` after them. `order` sorts an unsorted sequence.
    """
    if order is not None:
        if array_of(order).shape != (shape := shape_with_rank(sequence, 1)):
            raise ShapeError(
                "an order of shape {given} does not fit {shape}", given=shape_of(order), shape=shape
            )
        sequence = ops.gather(sequence, -1, order)
    if isinstance(values, Tensor) and (
        plan := _searching[layout_of(sequence), layout_of(values), bool(right)]
    ):
        plan[0](places := plan[1].new(), sequence._array, values._array)
        return result_like(sequence, places, plan[1])
    return searchsorted(*_alike(sequence, values, sequence), right)


@planned
def _membership(x: Layout, members: Layout, invert: bool) -> tuple[Launch, Layout] | None:
    if not _are_alike(x, members):
        return None

    def by_numpy(out: Array, elements: Array, pool: Array) -> None:
        out[...] = np.isin(_comparable(elements), _comparable(pool), invert=invert)

    result, types = result_layout(x.shape, dtypes.bool_), (dtypes.bool_, x.dtype, x.dtype)
    if members.size > _MOST_COMPARED:
        return by_numpy, result
    launch = _compiled(loops.among, x.size, types, x.size, members.size, members.size, invert)
    return launch or _until_hot(loops.among, x.dtype, by_numpy), result


def isin(x: T | float, members: T | float, invert: bool = False) -> T:
    """Whether each element is among the members. One of the two may be a number."""
    if isinstance(x, Tensor) and isinstance(members, Tensor):
        if plan := _membership[layout_of(x), layout_of(members), bool(invert)]:
            plan[0](found := plan[1].new(), x._array, members._array)
            return result_like(x, found, plan[1])
    elif not isinstance(x, Tensor) and not isinstance(members, Tensor):
        raise ArgumentError("the elements or the members must be a tensor")
    return isin(*_alike(x, members, x if isinstance(x, Tensor) else members), invert)  # pyright: ignore


_counts = totals(reductions.count_nonzero, lambda x: (x != 0).sum(1), counts=True)


def count_nonzero(x: T, dims: Dims = None) -> T:
    """How many elements are not zero, as int64."""
    return apply(_counts, x, dims, False, dtypes.int64)
