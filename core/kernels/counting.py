"""Histograms, and searches among the elements of contiguous arrays."""

import numpy as np

from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, keep_compact, like, select, stack

_STAGE = 1024
_TOGETHER = 128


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


def _first_nan(row: Pointer, length: int) -> int:
    low, high = 0, length
    while low < high:
        middle = (low + high) >> 1
        low, high = (middle + 1, high) if row[middle] == row[middle] else (low, middle)
    return low


@kernel
def bisect(
    start: int, stop: int, length: int, per_row: int, right: int, out: Pointer, rows: Pointer, sought: Pointer
) -> None:
    """Where each value goes in its sorted row, in which NaN comes last.

    Many values take each step together, with no branch, so that their loads overlap.
    """
    keep_compact()  # vector gathers would take three times as long
    while start < stop:
        row, count = rows + start // per_row * length, min(_TOGETHER, stop - start, per_row - start % per_row)
        values, places, size = sought + start, out + start, length + 1
        for i in range(count):
            places[i] = 0
        while size > 1:
            half = size >> 1
            for i in range(count):
                element = row[places[i] + half - 1]
                is_before = (element < values[i]) | ((element == values[i]) & (right != 0))
                places[i] += half & -like(half, is_before)
            size -= half
        for i in range(count):
            if values[i] != values[i]:
                places[i] = length if right else _first_nan(row, length)
        start += count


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
