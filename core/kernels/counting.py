"""Histograms, and searches among the elements of contiguous arrays."""

import numpy as np

from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, like, select, stack

_STAGE = 1024


@kernel
def equal_bins(
    start: int,
    stop: int,
    length: int,
    bins: int,
    low: float,
    high: float,
    out: Pointer,
    counts: Pointer,
    x: Pointer,
) -> None:
    """Each row's histogram. `counts` has one more bin a row, for what lies outside."""
    first, last, places = like(x, low), like(x, high), stack(np.int64, _STAGE)
    for row in range(start, stop):
        own = counts + row * (bins + 1)
        for j in range(bins + 1):
            own[j] = 0
        for offset in range(0, length, _STAGE):
            run, size = x + (row * length + offset), min(_STAGE, length - offset)
            for i in range(size):
                place = like(np.int64, (run[i] - first) * like(x, bins) / (last - first))
                places[i] = select((run[i] >= first) & (run[i] <= last), min(max(place, 0), bins - 1), bins)
            for i in range(size):
                own[places[i]] += 1
        for j in range(bins):
            out[row * bins + j] = own[j]


@kernel
def count_labels(start: int, stop: int, length: int, bins: int, counts: Pointer, labels: Pointer) -> None:
    """In one item. A label that is out of range leaves -1 as the first count."""
    for j in range(bins):
        counts[j] = 0
    for i in range(length):
        label = labels[i]
        if not 0 <= label < bins:
            counts[0] = -1
            return
        counts[label] += 1


@kernel
def bisect(
    start: int, stop: int, length: int, per_row: int, right: int, out: Pointer, rows: Pointer, sought: Pointer
) -> None:
    """Where each value goes in its sorted row, in which NaN comes last. No branch depends on the values."""
    for i in range(start, stop):
        row, value, place, size = rows + i // per_row * length, sought[i], 0, length + 1
        while size > 1:
            half = size >> 1
            element = row[place + half - 1]
            is_before = (
                (element <= value) | (value != value)
                if right
                else (element < value) | ((value != value) & (element == element))
            )
            place, size = place + half * is_before, size - half
        out[i] = place


@kernel
def among(start: int, stop: int, count: int, invert: int, out: Pointer, x: Pointer, members: Pointer) -> None:
    """Whether each element equals one of a few members."""
    for first in range(start, stop, _STAGE):
        run, found, size = x + first, out + first, min(_STAGE, stop - first)
        for i in range(size):
            found[i] = invert != 0
        for j in range(count):
            member = members[j]
            for i in range(size):
                found[i] = select(run[i] == member, invert == 0, found[i])
