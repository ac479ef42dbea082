"""Banded linear maps along one dimension. Interpolation and average pooling are one for each dimension."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import Any

import numpy as np

from ..dtypes import DType, int64
from ..planning import held
from ..runtime.context import Context, interrupted
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import Pointer, lanes_between, like, load_where, splat, store_where
from ..storage import Array, Shape
from .windows import vector_lanes

_LINES = 4
_SHORT_SPAN = 8  # a line of such spans takes about as long as copying it


@dataclass(eq=False)
class Bands:
    """Result i is `x[first : first + count] . weights[offset:] / divisors[i]`."""

    spans: Array  # int64 rows of (first, count, offset)
    weights: Array
    divisors: Array


def _bands(first: Array, stop: Array, offsets: Array, weights: Array, divisors: Array, dtype: DType) -> Bands:
    spans = np.stack([first, stop - first, offsets], axis=1).astype(int64)
    return Bands(held(spans), held(weights.astype(dtype).ravel()), held(divisors.astype(dtype)))


def _readers(size: int, first: Array, stop: Array) -> tuple[Array, Array]:
    """For each of `size` inputs, the range of results that read it. `first` and `stop` never decrease."""
    inputs = np.arange(size)
    return np.searchsorted(stop, inputs, "right"), np.searchsorted(first, inputs, "right")


def averages(size: int, first: Array, stop: Array, divisors: Array, dtype: DType) -> tuple[Bands, Bands]:
    """The map to the divided sums of ranges of `size` inputs, and its transpose."""
    low, high = _readers(size, first, stop)
    return (
        _bands(first, stop, np.zeros_like(first), np.ones((stop - first).max(initial=0)), divisors, dtype),
        _bands(low, high, low, 1 / divisors, np.ones(size), dtype),
    )


def weighted_sums(size: int, first: Array, stop: Array, weights: Array, dtype: DType) -> tuple[Bands, Bands]:
    """The map to the sums of ranges of `size` inputs, each with a row of `weights`, and its transpose."""
    low, high = _readers(size, first, stop)
    offsets = np.cumsum(high - low) - (high - low)
    inputs = np.repeat(np.arange(size), high - low)
    results = np.arange(len(inputs)) - offsets[inputs] + low[inputs]
    return (
        _bands(first, stop, np.arange(len(first)) * weights.shape[1], weights, np.ones(len(first)), dtype),
        _bands(low, high, offsets, weights[results, inputs - first[results]], np.ones(size), dtype),
    )


def _span(spans: Pointer, i: int) -> Any:
    return spans[3 * i], spans[3 * i + 1], spans[3 * i + 2]


def _empty_sum(model: Pointer, count: int) -> Any:
    """Adding to -0 changes nothing, not even the sign of a zero."""
    return like(model, -0.0 if count else 0.0)


@cache
def _rows_kernel(lanes: int) -> Kernel:
    @kernel
    def mix_rows(
        start: int, stop: int, spans: Pointer, weights: Pointer, divisors: Pointer,
        size: int, results: int, inner: int, x: Pointer, out: Pointer, context: Context,
    ) -> None:  # fmt: skip
        outer, i = divmod(start, results)
        for item in range(start, stop):
            first, count, offset = _span(spans, i)
            if interrupted(context, count * inner):
                return
            source, target, divisor = x + (outer * size + first) * inner, out + item * inner, divisors[i]
            for j in range(0, inner, lanes):
                total, inside = splat(_empty_sum(x, count), lanes), lanes_between(0, inner - j, lanes)
                for t in range(count):
                    total += splat(weights[offset + t], lanes) * load_where(
                        source + (t * inner + j), inside, 0
                    )
                store_where(target + j, inside, total if divisor == 1 else total / splat(divisor, lanes))
            outer, i = (outer, i + 1) if i + 1 < results else (outer + 1, 0)

    return mix_rows


@kernel
def _mix_lines(
    start: int, stop: int, spans: Pointer, weights: Pointer, divisors: Pointer,
    size: int, results: int, lines: int, x: Pointer, out: Pointer, context: Context,
) -> None:  # fmt: skip
    # Four lines share each span and weight. A short last group repeats its last line.
    for item in range(start, stop):
        n0 = item * _LINES
        n1, n2, n3 = min(n0 + 1, lines - 1), min(n0 + 2, lines - 1), min(n0 + 3, lines - 1)
        x0, x1, x2, x3 = x + n0 * size, x + n1 * size, x + n2 * size, x + n3 * size
        y0, y1, y2, y3 = out + n0 * results, out + n1 * results, out + n2 * results, out + n3 * results
        for i in range(results):
            first, count, offset = _span(spans, i)
            if count > _SHORT_SPAN and interrupted(context, _LINES * count):
                return
            a = b = c = d = _empty_sum(x, count)
            for t in range(first, first + count):
                weight = weights[offset - first + t]
                a, b, c, d = a + weight * x0[t], b + weight * x1[t], c + weight * x2[t], d + weight * x3[t]
            divisor = divisors[i]
            if divisor != 1:
                a, b, c, d = a / divisor, b / divisor, c / divisor, d / divisor
            y0[i], y1[i], y2[i], y3[i] = a, b, c, d


def resampler(shape: Shape, dim: int, bands: Bands, source: DType, target: DType) -> Callable[..., object]:
    """`launch(x, out)`, which maps a contiguous array along one dimension, in the weights' precision."""
    results, size, working = len(bands.spans), shape[dim], bands.weights.dtype
    outer, inner = math.prod(shape[:dim]), math.prod(shape[dim + 1 :])
    types, tables = (int64, working, working, source, target), (bands.spans, bands.weights, bands.divisors)
    if inner == 1:
        count, cost = -(-outer // _LINES), 4 * _LINES * (size + results)
        return partial(_mix_lines[types], count, cost, *tables, size, results, outer)
    loop, cost = _rows_kernel(2 * vector_lanes(working)[0])[types], inner * (1 + size // max(results, 1))
    return partial(loop, outer * results if inner else 0, cost, *tables, size, results, inner)
