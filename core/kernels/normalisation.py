"""Normalising contiguous floating arrays, and the gradients of that. Sums are taken in float64.

A slice is the elements that share a mean: some runs of one length, a fixed distance apart. One thread
takes a slice through every pass while it is in the cache. Statistics are float64 rows of
(mean, variance, 1 / sqrt(variance + eps)), one for each slice.
"""

import math
from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from ..checks import quiet
from ..dtypes import DType, float64
from ..runtime.kernel import kernel, updating_kernel
from ..runtime.primitives import (
    Pointer,
    Strided,
    add_widened,
    by_precision,
    fma,
    lane_sum,
    lanes_between,
    like,
    load,
    load_where,
    prefetch,
    select,
    splat,
    store,
    store_where,
    widen,
)
from ..storage import Array, Shape, allocate
from .pointwise import as_contiguous, copy
from .reductions import run_squares

_LANES = 16
_AHEAD = 512  # elements of a result that are asked for early
_COST = 3
_ROWS_PER_PART = 32  # rows whose parameter gradients are added up in the arrays' own precision
_SHORT_RUN = 8


def _raw_moments(x: Any, runs: int, pitch: int, length: int) -> Any:
    """The mean of a slice's elements, and of their squares."""
    plain = squares = splat(0.0, _LANES)
    whole = length - length % _LANES
    rest = lanes_between(0, length - whole, _LANES)
    for r in range(runs):
        for i in range(0, whole, _LANES):
            values = load(x + (r * pitch + i), _LANES)
            plain, squares = add_widened(plain, values), fma(widen(values), widen(values), squares)
        if whole < length:
            ragged = widen(load_where(x + (r * pitch + whole), rest, 0))
            plain, squares = plain + ragged, fma(ragged, ragged, squares)
    return lane_sum(plain) / (runs * length), lane_sum(squares) / (runs * length)


def _measure(statistics: Any, x: Any, runs: int, pitch: int, length: int, eps: float, centered: int) -> None:
    mean, variance = _raw_moments(x, runs, pitch, length)
    mean = mean if centered else 0.0
    variance -= mean * mean
    # One pass is enough unless that subtraction cancelled digits which the result's dtype would show.
    if not mean * mean <= by_precision(x, 1e4, 1.0) * variance:
        variance = 0.0
        for r in range(runs):
            variance += run_squares(x + r * pitch, length, mean) / (runs * length)
    statistics[0], statistics[1], statistics[2] = mean, variance, 1 / math.sqrt(variance + eps)


def _gradient_sums(gradient: Any, x: Any, length: int, mean: float) -> Any:
    """The sums of `gradient` and of `gradient * (x - mean)` over a run."""
    plain = moment = splat(0.0, _LANES)
    means, whole = splat(mean, _LANES), length - length % _LANES
    for i in range(0, whole, _LANES):
        given = load(gradient + i, _LANES)
        plain, moment = (
            add_widened(plain, given),
            fma(widen(given), widen(load(x + i, _LANES)) - means, moment),
        )
    rest = lanes_between(0, length - whole, _LANES)
    incoming = widen(load_where(gradient + whole, rest, 0))
    moment = select(rest, fma(incoming, widen(load_where(x + whole, rest, 0)) - means, moment), moment)
    return lane_sum(plain + incoming), lane_sum(moment)


def _runs_of(item: int, channels: int, runs: int, across_batch: int) -> Any:
    """A slice's first run and the step to its next, then its first channel and the step to its next."""
    return (item, channels, item, 0) if across_batch else (item * runs, 1, item * runs % channels, 1)


@kernel
def _normalise_channels(
    start: int, stop: int, channels: int, runs: int, length: int, across_batch: int, measures: int,
    x: Pointer, weight: Pointer, bias: Pointer, out: Pointer, statistics: Pointer, eps: float,
) -> None:  # fmt: skip
    whole, rest = length & -_LANES, lanes_between(0, length % _LANES, _LANES)
    for item in range(start, stop):
        first, step, channel, channel_step = _runs_of(item, channels, runs, across_batch)
        own = statistics + 3 * item
        if measures:
            _measure(own, x + first * length, runs, step * length, length, eps, 1)
        mean, inverse = splat(like(x, own[0]), _LANES), own[2]
        for r in range(runs):
            source, target = x + (first + r * step) * length, out + (first + r * step) * length
            scale = splat(like(x, inverse * weight[channel + r * channel_step]), _LANES)
            shift = splat(like(x, bias[channel + r * channel_step]), _LANES)
            for i in range(0, whole, _LANES):
                prefetch(target + (i + _AHEAD))
                store(target + i, fma(load(source + i, _LANES) - mean, scale, shift))
            if whole < length:
                store_where(
                    target + whole, rest, fma(load_where(source + whole, rest, 0) - mean, scale, shift)
                )


@kernel
def _channel_gradients(
    start: int, stop: int, channels: int, runs: int, length: int, across_batch: int, measured: int,
    gradient: Pointer, x: Pointer, weight: Pointer, out: Pointer, run_sums: Pointer, statistics: Pointer,
) -> None:  # fmt: skip
    for item in range(start, stop):
        first, step, channel, channel_step = _runs_of(item, channels, runs, across_batch)
        mean, inverse, plain, moment = statistics[3 * item], statistics[3 * item + 2], 0.0, 0.0
        for r in range(runs):
            run, scale = first + r * step, weight[channel + r * channel_step]
            total, product = _gradient_sums(gradient + run * length, x + run * length, length, mean)
            run_sums[2 * run], run_sums[2 * run + 1] = product * inverse, total
            plain, moment = plain + scale * total, moment + scale * product
        share = inverse / (runs * length)
        center, unit = like(x, mean), like(x, inverse)  # kept apart from `slope`, which would underflow
        shift, slope = like(x, -plain * share), like(x, -moment * share * inverse)
        for r in range(runs):
            at, scale = (first + r * step) * length, like(x, inverse * weight[channel + r * channel_step])
            incoming, source, target = gradient + at, x + at, out + at
            for i in range(length):
                direct = incoming[i] * scale
                target[i] = direct + fma((source[i] - center) * unit, slope, shift) if measured else direct


@kernel
def _normalise_rows(
    start: int, stop: int, length: int, centered: int,
    x: Pointer, weight: Pointer, bias: Pointer, out: Pointer, statistics: Pointer, eps: float,
) -> None:  # fmt: skip
    for row in range(start, stop):
        source, target, own = x + row * length, out + row * length, statistics + 3 * row
        _measure(own, source, 1, 0, length, eps, centered)
        mean, inverse = like(x, own[0]), like(x, own[2])
        for i in range(length):
            target[i] = fma((source[i] - mean) * inverse, weight[i], bias[i])


@kernel
def _row_gradients(
    start: int, stop: int, rows: int, length: int, centered: int,
    gradient: Pointer, x: Pointer, weight: Pointer, out: Pointer, part_sums: Pointer, statistics: Pointer,
) -> None:  # fmt: skip
    for part in range(start, stop):
        for_weight, for_bias = part_sums + 2 * part * length, part_sums + (2 * part + 1) * length
        for row in range(part * _ROWS_PER_PART, min((part + 1) * _ROWS_PER_PART, rows)):
            incoming, source, target = gradient + row * length, x + row * length, out + row * length
            mean, inverse = statistics[3 * row], statistics[3 * row + 2]
            center, scale = like(x, mean), like(x, inverse)
            for i in range(length):
                for_weight[i] = fma(incoming[i], (source[i] - center) * scale, for_weight[i])
                for_bias[i] += incoming[i]
                target[i] = incoming[i] * weight[i]
            plain, moment = _gradient_sums(target, source, length, mean)
            shift = like(x, -plain / length if centered else 0.0)
            slope = like(x, -moment * inverse * inverse / length)
            for i in range(length):
                target[i] = (target[i] + fma(source[i] - center, slope, shift)) * scale


@kernel
def given_statistics(
    start: int, stop: int, mean: Pointer, variance: Pointer, out: Pointer, eps: float
) -> None:
    """Each channel's statistics, from the running ones."""
    for i in range(start, stop):
        out[3 * i], out[3 * i + 1], out[3 * i + 2] = mean[i], variance[i], 1 / math.sqrt(variance[i] + eps)


@updating_kernel
def blend_running(
    start: int, stop: int, running: Strided, step: int, statistics: Pointer, field: int,
    channels: int, samples: int, scale: float, momentum: float,
) -> None:  # fmt: skip
    """Move a running statistic towards `scale` times the samples' average of one field of theirs."""
    for i in range(start, stop):
        total = 0.0
        for sample in range(samples):
            total += statistics[3 * (sample * channels + i) + field]
        running[i * step] = like(
            running, momentum * (total / samples * scale) + (1 - momentum) * running[i * step]
        )


def _totals(parts: Array) -> Array:
    return parts[0] if len(parts) == 1 else quiet().run(np.add.reduce, parts, 0, float64)


class Channels(NamedTuple):
    """Slices of (batch, channels, length), with parameters for each channel.

    A slice is one of `groups` groups of one sample's channels. With none, it is a channel of all samples.
    """

    groups: int | None
    measures: bool = True  # False takes the statistics as given

    def count_in(self, shape: Shape) -> int:
        """How many slices there are."""
        return shape[1] if self.groups is None else shape[0] * self.groups

    def _leading(self, shape: Shape) -> tuple[int, ...]:
        (batch, channels, length), count = shape, self.count_in(shape)
        runs = batch if self.groups is None else channels // self.groups
        return count, _COST * runs * length, channels, runs, length, self.groups is None, self.measures

    def _is_by_columns(self, shape: Shape) -> bool:
        return self.groups is None and shape[0] > 1 and shape[2] < _SHORT_RUN

    def normaliser(self, shape: Shape, types: tuple[DType, ...]) -> Callable[..., object]:
        """`launch(x, weight, bias, out, statistics, eps)`. If it measures, it fills in `statistics`."""
        if not self._is_by_columns(shape):
            return partial(_normalise_channels[types], *self._leading(shape))
        launch = self.normaliser((1, shape[1], shape[0] * shape[2]), types)

        def by_columns(x: Array, weight: Array, bias: Array, out: Array, *rest: Any) -> None:
            rows = _as_rows(x.reshape(shape))
            launch(rows, weight, bias, turned := allocate(rows.shape, x.dtype), *rest)
            copy(out.reshape(shape), _as_columns(turned, shape))

        return by_columns

    def gradients(self, gradient: Array, x: Array, weight: Array, statistics: Array) -> tuple[Array, ...]:
        """The gradients of `x`, the weight and the bias."""
        if self._is_by_columns(x.shape):
            out, *others = self.gradients(_as_rows(gradient), _as_rows(x), weight, statistics)
            return _as_columns(out, x.shape), *others
        out, sums = allocate(x.shape, x.dtype), allocate((*x.shape[:2], 2), float64)
        _channel_gradients(*self._leading(x.shape), gradient, x, weight, out, sums, statistics)
        return out, *_totals(sums).T


def _as_rows(x: Array) -> Array:
    """A batch as a single sample, whose runs are long enough to vectorise."""
    return as_contiguous(x.swapaxes(0, 1)).reshape(1, x.shape[1], -1)


def _as_columns(rows: Array, shape: Shape) -> Array:
    return rows.reshape(shape[1], shape[0], shape[2]).swapaxes(0, 1)


class Rows(NamedTuple):
    """The rows of (rows, length, 1) as slices, with parameters for each column."""

    centered: bool  # False takes each mean to be zero

    def count_in(self, shape: Shape) -> int:
        """How many slices there are."""
        return shape[0]

    def normaliser(self, shape: Shape, types: tuple[DType, ...]) -> Callable[..., object]:
        """`launch(x, weight, bias, out, statistics, eps)`. It fills in `statistics`."""
        return partial(_normalise_rows[types], shape[0], _COST * shape[1], shape[1], self.centered)

    def gradients(self, gradient: Array, x: Array, weight: Array, statistics: Array) -> tuple[Array, ...]:
        """The gradients of `x`, the weight and the bias."""
        out, (rows, length, _) = allocate(x.shape, x.dtype), x.shape
        sums = allocate((-(-rows // _ROWS_PER_PART), 2, length), x.dtype, zeroed=True)
        cost = _COST * x.size // len(sums)
        _row_gradients(
            len(sums), cost, rows, length, self.centered, gradient, x, weight, out, sums, statistics
        )
        return out, *_totals(sums)
