"""Looking up the rows of a table, singly or pooled into bags."""

from collections.abc import Callable

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..checks import (
    as_int,
    as_real,
    check_indices,
    floating_dtype,
    require_choice,
    require_dtype,
    require_rank,
    require_shape,
)
from ..errors import ArgumentError, BoundsError
from ..kernels.distances import limit_rows
from ..kernels.gathering import Way, add_up_rows, mover
from ..kernels.pointwise import as_contiguous
from ..ops.indexing.picking import spread
from ..ops.reductions.p_norms import within_norm
from ..planning import Layout, planned, result_layout
from ..storage import Array, allocate
from ..tensor import (
    T,
    Tensor,
    array_of,
    begin_write,
    count_of,
    from_array,
    layout_of,
    result_like,
    shape_of,
)

_ROWS = Way(0)


def padding_row(padding_index: int | None, rows: int) -> int | None:
    """A padding index counted from the front of the table."""
    if padding_index is None:
        return None
    if not -rows <= as_int(padding_index) < rows:
        raise BoundsError(
            "padding index {index} is outside a table of {rows} rows", index=padding_index, rows=rows
        )
    return padding_index % rows


def limit_norms(weight: Tensor, indices: Tensor, max_norm: float, norm_type: float = 2) -> None:
    """Scale down, in place and unrecorded, each indexed row whose norm exceeds `max_norm`."""
    (rows, width), layout = require_rank(weight, "the weight", 2), layout_of(weight)
    require_dtype(indices, "the indices", dtypes.int64, dtypes.int32)
    given = indices._array.ravel()
    distinct = (
        np.array(sorted({*given.tolist()}), np.int64)
        if given.size < 64
        else np.unique(given).astype(np.int64)
    )
    if norm_type == 2 and layout.is_contiguous and dtypes.is_floating(layout.dtype):
        check_indices(distinct, 0, rows)
        return limit_rows(len(distinct), 2 * width, width, begin_write(weight), distinct, as_real(max_norm))
    table, used = ops.detach(weight), from_array(Tensor, distinct)
    ops.assign(table, (used,), within_norm(ops.index_select(table, 0, used), norm_type, 1, max_norm))


def _table_gradient(
    gradient: Tensor, indices: Tensor, rows: int, padding: int | None, by_frequency: bool
) -> Tensor:
    sums = spread(gradient, (rows, shape_of(gradient)[-1]), indices, _ROWS)
    if by_frequency:
        counts = np.maximum(np.bincount(array_of(indices).ravel(), minlength=rows), 1)
        sums = ops.div(sums, from_array(Tensor, counts.reshape(rows, 1)))
    if padding is not None:
        ops.fill(ops.select(sums, 0, padding), 0)
    return sums


@planned
def _look_ups(weight: Layout, indices: Layout) -> tuple[Layout, Callable[..., None]]:
    width = require_rank(weight, "the weight", 2)[1]
    require_dtype(indices, "the indices", dtypes.int64, dtypes.int32)
    layout = result_layout((*indices.shape, width), weight.dtype)
    return layout, mover("read", weight, indices, layout, _ROWS)


def embedding(
    weight: T, indices: Tensor, padding_index: int | None = None, scale_by_frequency: bool = False
) -> T:
    """The table's row for each index, along a new last dimension.

    The padding row gets no gradient. With `scale_by_frequency`, a row gets the mean of its gradients.
    """
    layout, move = _look_ups[layout_of(weight), layout_of(indices)]
    rows = len(weight._array)
    padding = padding_row(padding_index, rows)
    move(weight._array, indices._array, out := layout.new())
    result = result_like(weight, out, layout)
    if weight._node is None:
        return result
    return record(result, "embedding", (weight, _table_gradient, indices, rows, padding, scale_by_frequency))


def _bag_sizes(indices: Tensor, offsets: Tensor | None, include_last_offset: bool) -> Array:
    shape = require_rank(indices, "the indices", 1, 2)
    if (offsets is None) != (len(shape) == 2):
        raise ArgumentError(
            "offsets go with 1-D indices, and only with those; each row of 2-D indices is a bag"
        )
    if offsets is None:
        return np.full(shape[0], shape[1])
    require_rank(offsets, "the offsets", 1)
    require_dtype(offsets, "the offsets", dtypes.int64, dtypes.int32)
    bounds = array_of(offsets) if include_last_offset else np.append(array_of(offsets), shape[0])
    sizes = np.diff(bounds)
    if not bounds.size or (count_of(offsets) and bounds[0]) or (sizes < 0).any() or bounds[-1] > shape[0]:
        raise ArgumentError("the offsets must rise from 0 to at most {count}", count=shape[0])
    return sizes


def _largest_in_bags(rows: T, counts: Array) -> T:
    """The elementwise maximum of each run of `counts[i]` rows, or zeros for an empty one."""
    values = array_of(rows)
    total, width = values.shape
    winners = np.full((len(counts), width), total)
    ends = np.cumsum(counts)
    for bag in np.flatnonzero(counts):
        start = ends[bag] - counts[bag]
        winners[bag] = start + values[start : ends[bag]].argmax(0)
    padded = ops.cat([rows, ops.zeros(rows._dialect, (1, width), values.dtype)])
    return ops.gather(padded, 0, from_array(Tensor, winners))


def _bags_gradient(
    gradient: Tensor, bags: Tensor, chosen: Tensor, factors: Tensor | None, rows: int, by_frequency: bool
) -> Tensor:
    shares = embedding(gradient, bags)
    shares = shares if factors is None else ops.mul(shares, ops.unsqueeze(factors, 1))
    return _table_gradient(shares, chosen, rows, None, by_frequency)


def _factors_gradient(gradient: Tensor, bags: Tensor, chosen: Tensor, weight: Tensor) -> Tensor:
    return ops.sum(ops.mul(embedding(gradient, bags), embedding(weight, chosen)), 1)


def _summed(
    weight: T, chosen: Tensor, factors: T | None, bags: Tensor, counts: Array, by_frequency: bool
) -> T:
    """Each bag's sum in the working dtype, with no copy of its rows."""
    table, picks = as_contiguous(weight._array), as_contiguous(chosen._array, dtypes.int64)
    (rows, width), dtype = table.shape, dtypes.working(table.dtype)
    check_indices(picks, 0, rows)
    scales = np.ones(len(picks), dtype) if factors is None else as_contiguous(factors._array, dtype)
    out, cost = allocate((len(counts), width), dtype), width * (len(picks) // max(len(counts), 1) + 1)
    add_up_rows(len(counts), cost, width, np.append(0, counts.cumsum()), picks, scales, table, out)
    return record(
        result_like(weight, out),
        "embedding_bag",
        (weight, _bags_gradient, bags, chosen, factors, rows, by_frequency),
        (factors, _factors_gradient, bags, chosen, weight),
    )


def embedding_bag(
    weight: T,
    indices: Tensor,
    offsets: Tensor | None = None,
    mode: str = "mean",
    per_sample_weights: T | None = None,
    include_last_offset: bool = False,
    padding_index: int | None = None,
    scale_by_frequency: bool = False,
) -> T:
    """The "sum", "mean" or "max" of each bag's rows. Padding is left out, and an empty bag gives zeros.

    A bag is a row of 2-D `indices`, or the run of 1-D ones that starts at one of `offsets`.
    """
    require_choice(mode, "mode", ("sum", "mean", "max"))
    rows, _ = require_rank(weight, "the weight", 2)
    dtype, sizes = floating_dtype(weight), _bag_sizes(indices, offsets, include_last_offset)
    if mode == "max" and scale_by_frequency:
        raise ArgumentError('mode "max" cannot scale gradients by frequency')
    flat, bags = array_of(indices).reshape(-1), np.repeat(np.arange(len(sizes)), sizes)
    padding = padding_row(padding_index, rows)
    used = np.arange(len(bags)) if padding is None else np.flatnonzero(flat[: len(bags)] != padding)
    require_dtype(indices, "the indices", dtypes.int64, dtypes.int32)
    chosen, counts = from_array(Tensor, flat[used]), np.bincount(bags := bags[used], minlength=len(sizes))
    if per_sample_weights is not None:
        if mode != "sum":
            raise ArgumentError('per_sample_weights need mode "sum", not "{mode}"', mode=mode)
        require_shape(per_sample_weights, "per_sample_weights", shape_of(indices))
        require_dtype(per_sample_weights, "per_sample_weights", dtype)
        per_sample_weights = ops.take(per_sample_weights, from_array(Tensor, used))
    if mode == "max":
        return _largest_in_bags(embedding(weight, chosen), counts)
    sums = _summed(weight, chosen, per_sample_weights, from_array(Tensor, bags), counts, scale_by_frequency)
    if mode == "mean":
        sums = ops.div(sums, result_like(sums, np.maximum(counts, 1)[:, None]))
    return ops.cast(sums, dtype)
