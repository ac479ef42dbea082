"""Attention in blocks, which never holds more than a block of scores.

A strip of queries lies along the lanes of a vector, so a block of scores is [keys, queries], and its softmax
needs no sums across lanes. Each query keeps its largest score and its total so far, and what it has gathered
is rescaled when the largest grows. The backward pass computes the scores again from those two numbers.
"""

import math
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import Any

import numpy as np

from .. import dtypes
from ..dtypes import DType
from ..planning import Layout
from ..runtime.context import SCRATCH_BYTES, Context, interrupted, scratch_memory
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import (
    Pointer,
    Strided,
    by_precision,
    fma,
    keep_compact,
    lane_max,
    lane_sum,
    lanes_between,
    like,
    load,
    load_where,
    overlap_iterations,
    select,
    splat,
    stack,
    store,
    store_where,
)
from ..storage import Array, Shape, allocate
from .scalars import exp_of_nonpositive
from .staging import copy_rows, copy_transposed
from .windows import vector_lanes

_FEW_QUERIES = 8  # up to this many would leave most of a strip empty, and go one at a time
_MANY_QUERIES = 4096  # from this many, longer tasks still leave enough for the threads
_ROW_KEYS = 256
_BLOCKS = ((4, 64), (2, 64), (2, 32), (1, 16))  # strips of queries and keys in a block, by preference
_NO_FLAGS = np.zeros(1, bool)

# A call's table: these numbers, each operand's last two strides, then the batch's dimensions.
_QUERIES, _KEYS, _WIDTH, _VALUE_WIDTH, _IS_CAUSAL, _MASK_KIND, _DROPS, _STRIPS, _BLOCK, _RANK, _STRIDES = (
    range(11)
)
_QUERY, _KEY, _VALUE, _MASK, _GRADIENT, _OPERANDS = range(6)
_UNMASKED, _ALLOWING, _ADDITIVE = range(3)


def _matrix(table: Any, operand: int, start: Any, item: int) -> Any:
    """One of an operand's matrices: its first element, and its row and column strides."""
    keep_compact()
    dimension = table + (_STRIDES + 2 * _OPERANDS)
    for _ in range(table[_RANK]):
        item, position = divmod(item, dimension[0])
        start += position // dimension[1 + 2 * operand] * dimension[2 + 2 * operand]
        dimension += 1 + 2 * _OPERANDS
    return start, table[_STRIDES + 2 * operand], table[_STRIDES + 2 * operand + 1]


def _from_row(matrix: Any, row: int) -> Any:
    return matrix[0] + row * matrix[1], matrix[1], matrix[2]


def _mask_term(table: Any, model: Any, allowed: Any, bias: Any, at: int) -> Any:
    if table[_MASK_KIND] == _ADDITIVE:
        return like(model, bias[at])
    return select(allowed[at], like(model, 0), -math.inf)


def _exponentiate(values: Any, count: int) -> None:
    for i in range(count):
        overlap_iterations()
        vanishes = values[i] < like(values, by_precision(values, -80, -700))  # subnormal weights are slow
        values[i] = select(
            vanishes, like(values, 0), exp_of_nonpositive(select(vanishes, like(values, 0), values[i]))
        )


def _padded(count: int, multiple: int) -> int:
    return (count + multiple - 1) & -multiple


@cache
def _row_kernel(lanes: int) -> Kernel:
    @kernel
    def attend_by_rows(
        start: int, stop: int, table: Pointer, query: Strided, key: Strided, value: Strided, allowed: Strided,
        bias: Strided, kept: Pointer, out: Pointer, statistics: Pointer, scale: float, gain: float,
        context: Context,
    ) -> None:  # fmt: skip
        keep_compact()
        width, value_width, nothing = table[_WIDTH], table[_VALUE_WIDTH], like(query, -math.inf)
        scores, zeros, whole = stack(query, _ROW_KEYS), splat(like(query, 0), lanes), width & -lanes
        own = scratch_memory(context, query)
        gathered = own + _padded(width, lanes)
        for task in range(start, stop):
            item, i = divmod(task, table[_QUERIES])
            keys = min(table[_KEYS], i + 1) if table[_IS_CAUSAL] else table[_KEYS]
            line = _from_row(_matrix(table, _QUERY, query, item), i)[0]
            (k, k_row, _), (v, v_row, _) = (
                _matrix(table, _KEY, key, item),
                _matrix(table, _VALUE, value, item),
            )
            mask, _, mask_step = _from_row(_matrix(table, _MASK, 0, item), i)
            for c in range(0, width, lanes):
                part = load_where(line + c, lanes_between(0, width - c, lanes), 0)
                store(own + c, part * splat(like(query, scale), lanes))
            largest, total = nothing, like(query, 0)
            for front in range(0, keys, _ROW_KEYS):
                count = min(_ROW_KEYS, keys - front)
                if interrupted(context, count * width):
                    return
                store(scores + ((count - 1) & -lanes), splat(nothing, lanes))
                for j in range(count):
                    line, products = k + (front + j) * k_row, zeros
                    for c in range(0, whole, lanes):
                        products = fma(load(line + c, lanes), load(own + c, lanes), products)
                    if whole < width:
                        part = load_where(line + whole, lanes_between(0, width - whole, lanes), 0)
                        products = fma(part, load(own + whole, lanes), products)
                    scores[j] = lane_sum(products)
                    if table[_MASK_KIND]:
                        scores[j] += _mask_term(table, query, allowed, bias, mask + (front + j) * mask_step)
                tops, sums = splat(largest, lanes), zeros
                for j in range(0, count, lanes):
                    tops = select(load(scores + j, lanes) > tops, load(scores + j, lanes), tops)
                before, largest = largest, lane_max(tops)
                shift = select(largest > nothing, largest, 0)
                for j in range(0, count, lanes):
                    store(scores + j, load(scores + j, lanes) - splat(shift, lanes))
                _exponentiate(scores, _padded(count, lanes))
                for j in range(0, count, lanes):
                    sums += load(scores + j, lanes)
                decay = exp_of_nonpositive(before - shift)
                total = total * decay + lane_sum(sums)
                for c in range(0, value_width, lanes):
                    column, inside = v + (front * v_row + c), lanes_between(0, value_width - c, lanes)
                    sums = load(gathered + c, lanes) * splat(decay, lanes) if front else zeros
                    for j in range(count):
                        line = column + j * v_row
                        part = load(line, lanes) if c + lanes <= value_width else load_where(line, inside, 0)
                        sums = fma(splat(scores[j], lanes), part, sums)
                    store(gathered + c, sums)
            share = select(total == 0, like(query, 0), like(query, 1) / total)
            statistics[2 * task], statistics[2 * task + 1] = select(largest > nothing, largest, 0), share
            for c in range(0, value_width, lanes):
                sums = load(gathered + c, lanes) * splat(share, lanes)
                store_where(out + (task * value_width + c), lanes_between(0, value_width - c, lanes), sums)

    return attend_by_rows


@cache
def _strip_kernels(lanes: int) -> tuple[Kernel, Kernel]:
    takes_eight = vector_lanes(dtypes.float32)[0] == 16  # rows at once, with 32 registers

    def advanced(sums: Any, a: Any, row: int, line: Any) -> Any:
        c0, c1 = fma(splat(a[0], lanes), line, sums[0]), fma(splat(a[row], lanes), line, sums[1])
        c2, c3 = fma(splat(a[2 * row], lanes), line, sums[2]), fma(splat(a[3 * row], lanes), line, sums[3])
        return c0, c1, c2, c3

    def write_four(c: Any, pitch: int, adds: bool, sums: Any) -> None:
        c0, c1, c2, c3 = sums
        if adds:
            c0, c1 = c0 + load(c, lanes), c1 + load(c + pitch, lanes)
            c2, c3 = c2 + load(c + 2 * pitch, lanes), c3 + load(c + 3 * pitch, lanes)
        store(c, c0)
        store(c + pitch, c1)
        store(c + 2 * pitch, c2)
        store(c + 3 * pitch, c3)

    def multiply(c: Any, pitch: int, adds: bool, a: Any, b: Any, rows: int, depth: int) -> None:
        """Write or add `a @ b` to `c`, in whole fours of rows. `b` and `c` are `lanes` wide."""
        keep_compact()
        (a0, row, column), (strip, strip_pitch), zeros = a, b, splat(like(c, 0), lanes)
        while rows > 0:
            upper = lower = zeros, zeros, zeros, zeros
            height = 8 if takes_eight and rows > 4 else 4
            if height == 8:
                for k in range(depth):
                    line, at = load(strip + k * strip_pitch, lanes), a0 + k * column
                    upper, lower = advanced(upper, at, row, line), advanced(lower, at + 4 * row, row, line)
                write_four(c + 4 * pitch, pitch, adds, lower)
            else:
                for k in range(depth):
                    upper = advanced(upper, a0 + k * column, row, load(strip + k * strip_pitch, lanes))
            write_four(c, pitch, adds, upper)
            a0, c, rows = a0 + height * row, c + height * pitch, rows - height

    def scale_rows(rows: Any, count: int, factors: Any) -> None:
        keep_compact()
        for i in range(count):
            store(rows + i * lanes, load(rows + i * lanes, lanes) * factors)

    def stage_strip(strip: Any, source: Any, rows: int, width: int) -> None:
        keep_compact()
        for i in range(width if rows < lanes else 0):
            store(strip + i * lanes, splat(like(strip, 0), lanes))
        copy_transposed(strip, lanes, source, rows, width)

    def hide(table: Any, scores: Any, masks: Any, top: int, rows: int, front: int, count: int) -> None:
        """Apply the masks to the scores of `rows` queries from `top` and `count` keys from `front`."""
        keep_compact()
        allowed, bias, (mask, row, column) = masks
        for j in range(count if table[_MASK_KIND] else 0):
            line, at = scores + j * lanes, mask + top * row + (front + j) * column
            if row == 0:
                store(line, load(line, lanes) + splat(_mask_term(table, scores, allowed, bias, at), lanes))
            else:
                for i in range(rows):
                    term = _mask_term(table, scores, allowed, bias, at + i * row)
                    store(line + i, load(line + i, 1) + splat(term, 1))
        for j in range(max(top - front, 0), count if table[_IS_CAUSAL] else 0):
            line, sees = scores + j * lanes, lanes_between(front + j - top, lanes, lanes)
            store(line, select(sees, load(line, lanes), splat(like(scores, -math.inf), lanes)))

    def drop(weights: Any, kept: Any, keys: int, rows: int, count: int, gain: Any) -> None:
        keep_compact()
        for i in range(rows):
            for j in range(count):
                weight = weights + (j * lanes + i)
                store(weight, load(weight, 1) * splat(select(kept[i * keys + j], gain, 0), 1))

    @kernel
    def attend(
        start: int, stop: int, table: Pointer, query: Strided, key: Strided, value: Strided, allowed: Strided,
        bias: Strided, kept: Pointer, out: Pointer, statistics: Pointer, scale: float, gain: float,
        context: Context,
    ) -> None:  # fmt: skip
        keep_compact()
        queries, keys, width, value_width = table[_QUERIES], table[_KEYS], table[_WIDTH], table[_VALUE_WIDTH]
        block, span, is_causal = table[_BLOCK], table[_STRIPS] * lanes, table[_IS_CAUSAL]
        pitch, value_pitch = _padded(width, lanes), _padded(value_width, lanes)
        zeros, nothing = splat(like(query, 0), lanes), splat(like(query, -math.inf), lanes)
        scores = scratch_memory(context, query)  # and a last row, for the change in the largest
        own_keys = scores + (block + 1) * lanes
        own_values = own_keys + block * pitch
        strips, strip_size = own_values + block * value_pitch, 2 + pitch + value_pitch
        for task in range(start, stop):
            item, first = divmod(task, -(-queries // span))
            first, last = first * span, min((first + 1) * span, queries)
            q, k = _matrix(table, _QUERY, query, item), _matrix(table, _KEY, key, item)
            v, masks = _matrix(table, _VALUE, value, item), (allowed, bias, _matrix(table, _MASK, 0, item))
            seen = min(keys, last) if is_causal else keys
            for number in range(-(-seen // block)):
                front = number * block
                staged = min(block, seen - front)
                if interrupted(context, staged * span * width // 4):
                    return
                copy_rows(own_keys, pitch, _from_row(k, front), staged, width)
                copy_rows(own_values, value_pitch, _from_row(v, front), staged, value_width)
                for top in range(first, last, lanes):
                    rows, largest = min(lanes, last - top), strips + (top - first) * strip_size
                    total, own, gathered = largest + lanes, largest + 2 * lanes, largest + (2 + pitch) * lanes
                    count = min(staged, top + lanes - front) if is_causal else staged
                    if count <= 0:
                        continue
                    if not front:
                        stage_strip(own, _from_row(q, top), rows, width)
                        scale_rows(own, width, splat(like(query, scale), lanes))
                        store(largest, nothing)
                        store(total, zeros)
                    multiply(scores, lanes, False, (own_keys, pitch, 1), (own, lanes), count, width)
                    hide(table, scores, masks, top, rows, front, count)
                    tops = load(largest, lanes)
                    store(scores + count * lanes, tops)
                    for j in range(count):
                        line = load(scores + j * lanes, lanes)
                        tops = select(line > tops, line, tops)
                    store(largest, tops)
                    shift, sums = select(tops > nothing, tops, zeros), zeros
                    for j in range(count + 1):
                        store(scores + j * lanes, load(scores + j * lanes, lanes) - shift)
                    _exponentiate(scores, (count + 1) * lanes)
                    for j in range(count):
                        sums += load(scores + j * lanes, lanes)
                    decay = load(scores + count * lanes, lanes)
                    store(total, fma(load(total, lanes), decay, sums))
                    scale_rows(gathered, value_width if front else 0, decay)
                    if table[_DROPS]:
                        flags = kept + ((item * queries + top) * keys + front)
                        drop(scores, flags, keys, rows, count, like(query, gain))
                    values = own_values, 1, value_pitch
                    multiply(gathered, lanes, front > 0, values, (scores, lanes), value_width, count)
            for top in range(first, last, lanes):
                rows, largest = min(lanes, last - top), strips + (top - first) * strip_size
                tops, sums, at = load(largest, lanes), load(largest + lanes, lanes), item * queries + top
                shares = select(sums == zeros, zeros, splat(like(query, 1), lanes) / sums)
                store(largest, select(tops > nothing, tops, zeros))
                store(largest + lanes, shares)
                copy_transposed(statistics + 2 * at, 2, (largest, lanes, 1), 2, rows)
                gathered = largest + (2 + pitch) * lanes
                scale_rows(gathered, value_width, shares)
                copy_transposed(out + at * value_width, value_width, (gathered, lanes, 1), value_width, rows)

    @kernel
    def differentiate(
        start: int, stop: int, table: Pointer, query: Strided, key: Strided, value: Strided, allowed: Strided,
        bias: Strided, kept: Pointer, out: Pointer, statistics: Pointer, scale: float, gain: float,
        gradient: Strided, to_query: Pointer, to_key: Pointer, to_value: Pointer, context: Context,
    ) -> None:  # fmt: skip
        keep_compact()
        queries, keys, width, value_width = table[_QUERIES], table[_KEYS], table[_WIDTH], table[_VALUE_WIDTH]
        block, span, is_causal = table[_BLOCK], table[_STRIPS] * lanes, table[_IS_CAUSAL]
        pitch, value_pitch = _padded(width, lanes), _padded(value_width, lanes)
        zeros, scales = splat(like(query, 0), lanes), splat(like(query, scale), lanes)
        weights = scratch_memory(context, query)
        slopes, own_keys = weights + block * lanes, weights + 2 * block * lanes
        own_values = own_keys + block * pitch
        strips, strip_size = own_values + block * value_pitch, 3 + 3 * pitch + 2 * value_pitch
        for task in range(start * -(-queries // span), stop * -(-queries // span)):
            item, first = divmod(task, -(-queries // span))
            first, last = first * span, min((first + 1) * span, queries)
            q, k = _matrix(table, _QUERY, query, item), _matrix(table, _KEY, key, item)
            v, masks = _matrix(table, _VALUE, value, item), (allowed, bias, _matrix(table, _MASK, 0, item))
            g = _matrix(table, _GRADIENT, gradient, item)
            seen = min(keys, _padded(last, 4)) if is_causal else keys  # only padding takes unfinished fours
            for number in range(-(-seen // block)):
                front = number * block
                staged, key_row = min(block, seen - front), item * _padded(keys, 4) + front
                if interrupted(context, staged * span * width // 2):
                    return
                copy_rows(own_keys, pitch, _from_row(k, front), staged, width)
                copy_rows(own_values, value_pitch, _from_row(v, front), staged, value_width)
                for top in range(first, last, lanes):
                    rows, at = min(lanes, last - top), item * queries + top
                    gathered = strips + (top - first) * strip_size
                    q_strip, q_rows = gathered + pitch * lanes, gathered + 2 * pitch * lanes
                    g_strip = gathered + 3 * pitch * lanes
                    g_rows, known = g_strip + value_pitch * lanes, g_strip + 2 * value_pitch * lanes
                    count = min(staged, top + lanes - front) if is_causal else staged
                    if count <= 0:
                        continue
                    if not front:
                        copy_rows(q_rows, pitch, _from_row(q, top), rows, width)
                        stage_strip(q_strip, (q_rows, pitch, 1), rows, width)
                        scale_rows(q_strip, width, scales)
                        copy_rows(g_rows, value_pitch, _from_row(g, top), rows, value_width)
                        stage_strip(g_strip, (g_rows, value_pitch, 1), rows, value_width)
                        stage_strip(known, (statistics + 2 * at, 2, 1), rows, 2)
                        store(known + 2 * lanes, zeros)
                        for i in range(rows * (seen > block)):  # a mean slope is result times gradient
                            sums = zeros
                            for c in range(0, value_width, lanes):
                                inside = lanes_between(0, value_width - c, lanes)
                                result = load_where(out + ((at + i) * value_width + c), inside, 0)
                                sums = fma(
                                    result, load_where(g_rows + (i * value_pitch + c), inside, 0), sums
                                )
                            known[2 * lanes + i] = lane_sum(sums)
                    multiply(weights, lanes, False, (own_keys, pitch, 1), (q_strip, lanes), count, width)
                    hide(table, weights, masks, top, rows, front, count)
                    for j in range(count):
                        store(weights + j * lanes, load(weights + j * lanes, lanes) - load(known, lanes))
                    _exponentiate(weights, count * lanes)
                    values = own_values, value_pitch, 1
                    multiply(slopes, lanes, False, values, (g_strip, lanes), count, value_width)
                    flags, dropped_rows = kept + (at * keys + front), rows * table[_DROPS]
                    drop(slopes, flags, keys, dropped_rows, count, like(query, gain))
                    shares, means = load(known + lanes, lanes), load(known + 2 * lanes, lanes)
                    if seen <= block:  # with every slope at hand, a weight of 1 cancels exactly
                        sums = zeros  # afresh, as the forward pass may have rounded its scores otherwise
                        for j in range(0, count * lanes, lanes):
                            sums += load(weights + j, lanes)
                        shares = select(sums == zeros, zeros, splat(like(query, 1), lanes) / sums)
                        for j in range(0, count * lanes, lanes):
                            means = fma(load(weights + j, lanes) * shares, load(slopes + j, lanes), means)
                    for j in range(0, count * lanes, lanes):
                        line = load(weights + j, lanes) * shares
                        store(weights + j, line)
                        store(slopes + j, (load(slopes + j, lanes) - means) * line * scales)
                    drop(weights, flags, keys, dropped_rows, count, like(query, gain))
                    multiply(gathered, lanes, front > 0, (own_keys, 1, pitch), (slopes, lanes), width, count)
                    for c in range(0, width, lanes):
                        target = to_key + (key_row * pitch + c)
                        multiply(target, pitch, True, (slopes, lanes, 1), (q_rows + c, pitch), count, rows)
                    for c in range(0, value_width, lanes):
                        target, strip = to_value + (key_row * value_pitch + c), (g_rows + c, value_pitch)
                        multiply(target, value_pitch, True, (weights, lanes, 1), strip, count, rows)
            for top in range(first, last, lanes):
                source, target = (
                    (strips + (top - first) * strip_size, lanes, 1),
                    to_query + (item * queries + top) * width,
                )
                copy_transposed(target, width, source, width, min(lanes, last - top))

    return attend, differentiate


def _lanes(dtype: DType) -> int:
    return 2 * vector_lanes(dtypes.working(dtype))[0]


def block_size(width: int, value_width: int, dtype: DType) -> tuple[int, int] | None:
    """The strips of queries and the keys that fit in scratch memory together, if any do."""
    lanes, room = _lanes(dtype), SCRATCH_BYTES // dtypes.working(dtype).itemsize
    pitch, value_pitch = _padded(width, lanes), _padded(value_width, lanes)
    for strips, keys in _BLOCKS:
        if (
            keys * (2 * lanes + pitch + value_pitch) + strips * lanes * (3 + 3 * pitch + 2 * value_pitch)
            <= room
        ):
            return strips, keys
    return None


class Attention:
    """The passes for one layout of a query, a key, a value, perhaps a mask, and for `backward` a gradient.

    None is empty. Their leading dimensions broadcast to `batch`, or else divide it, as grouped heads do.
    """

    def __init__(self, batch: Shape, operands: Sequence[Layout | None], is_causal: bool, drops: bool) -> None:
        query, key, value, mask, gradient = operands
        assert query and key and value
        (queries, width), (keys, value_width), dtype = query.shape[-2:], value.shape[-2:], query.dtype
        fitting = block_size(width, value_width, dtype)
        assert fitting
        strips, block = fitting
        if not gradient and math.prod(batch) * queries >= _MANY_QUERIES:
            strips *= 2  # they take half the room that they do in the backward pass
        kind = _UNMASKED if mask is None else _ALLOWING if mask.dtype == dtypes.bool_ else _ADDITIVE
        table = [queries, keys, width, value_width, is_causal, kind, drops, strips, block, len(batch)]
        axes = [_axes(each, len(batch) + 2) for each in operands]
        table += [step for each in axes for _, step in each[-2:]]
        for dim in reversed(range(len(batch))):
            table += [batch[dim], *[n for each in axes for n in (batch[dim] // each[dim][0], each[dim][1])]]

        lanes, items, work = _lanes(dtype), math.prod(batch), keys * (width + value_width) // 4
        self._kind, self._working, self._lanes = kind, dtypes.working(dtype), lanes
        self._rows, self._key_rows = (*batch, queries), (*batch, _padded(keys, 4))
        kinds = [
            dtypes.int64,
            dtype,
            dtype,
            dtype,
            dtypes.bool_,
            mask.dtype if mask and kind == _ADDITIVE else dtype,
        ]
        kinds += [dtypes.bool_, dtype, self._working]
        if gradient:
            loop, count, cost = _strip_kernels(lanes)[1], items, 2 * queries * work
            kinds += [dtype] * 4
        elif queries <= _FEW_QUERIES and not drops and all(each[-1][1] == 1 for each in axes[:3]):
            loop, count, cost = _row_kernel(lanes), items * queries, 4 * work
        else:
            span = strips * lanes
            loop, count, cost = (
                _strip_kernels(lanes)[0],
                items * -(-queries // span),
                min(span, queries) * work,
            )
        self._launch: Callable[..., object] = partial(
            loop[tuple(kinds)], count, cost, np.array(table, np.int64)
        )

    def _run(self, query: Array, key: Array, value: Array, mask: Any, kept: Array | None, *rest: Any) -> None:
        allowed, bias = (
            mask if self._kind == _ALLOWING else _NO_FLAGS,
            mask if self._kind == _ADDITIVE else query,
        )
        self._launch(query, key, value, allowed, bias, _NO_FLAGS if kept is None else kept, *rest)

    def forward(self, inputs: Sequence[Any], out: Array, scale: float, gain: float) -> Array:
        """Attend, and return the statistics that `backward` needs.

        `inputs` are the query, key, value, mask, and which weights dropout keeps and scales by `gain`.
        """
        statistics = np.empty((*self._rows, 2), self._working)
        self._run(*inputs, out, statistics, scale, gain)
        return statistics

    def backward(
        self, inputs: Sequence[Any], out: Array, scale: float, gain: float, statistics: Array, gradient: Array
    ) -> list[Array]:
        """The gradients of the query, key and value, each for the whole batch."""
        query, key, value = inputs[:3]
        to_query = allocate((*self._rows, query.shape[-1]), query.dtype)
        others = [
            allocate((*self._key_rows, _padded(x.shape[-1], self._lanes)), x.dtype) for x in (key, value)
        ]
        for each in others:
            each.fill(0)
        self._run(*inputs, out, statistics, scale, gain, gradient, to_query, *others)
        return [to_query, *[each[..., : x.shape[-2], : x.shape[-1]] for each, x in zip(others, (key, value))]]


def _axes(x: Layout | None, rank: int) -> list[tuple[int, int]]:
    """The size and the stride, in elements, of each of `rank` dimensions to which `x` broadcasts."""
    own = [(n, s // x.dtype.itemsize * (n > 1)) for n, s in zip(x.shape, x.strides)] if x else []
    return [(1, 0)] * (rank - len(own)) + own
