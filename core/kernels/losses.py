"""Losses that read class labels. Each kernel checks a label as it reads it, and reports a bad one."""

import math

from ..runtime.kernel import kernel
from ..runtime.primitives import (
    Pointer,
    lane_sum,
    lanes_between,
    like,
    load_where,
    select,
    splat,
    store_where,
    widen,
)

NONE, MEAN, SUM = range(3)
_LANES = 16


@kernel
def negative_scores(
    start: int, stop: int, outer: int, classes: int, inner: int,
    reduction: int, is_weighted: int, ignored: int,
    out: Pointer, places: Pointer, shares: Pointer, x: Pointer, labels: Pointer, weights: Pointer,
) -> None:  # fmt: skip
    """Minus each label's weighted score in (outer, classes, inner), in one item.

    `shares` gets each score's factor in the result, and `places` the labels, with 0 for one that is ignored.
    A label that is out of range leaves -1 in the first place.
    """
    total = total_weight = 0.0
    for row in range(outer):
        for column in range(inner):
            sample, label = row * inner + column, labels[row * inner + column]
            place, weight, loss = 0, 0.0, 0.0
            if label != ignored:
                if not 0 <= label < classes:
                    places[0] = -1
                    return
                place, weight = label, weights[label] if is_weighted else 1.0
                loss = -weight * x[(row * classes + label) * inner + column]
            places[sample], shares[sample] = place, weight
            total, total_weight = total + loss, total_weight + weight
            if reduction == NONE:
                out[sample] = loss
    if reduction != NONE:
        out[0] = total / total_weight if reduction == MEAN else total
    for sample in range(outer * inner if reduction == MEAN else 0):
        shares[sample] = select(shares[sample] == 0, 0.0, shares[sample] * (1 / total_weight))


@kernel
def margin_shortfalls(
    start: int, stop: int, classes: int, width: int, lowest: int, is_weighted: int, margin: float,
    losses: Pointer, slopes: Pointer, x: Pointer, labels: Pointer, weights: Pointer,
) -> None:  # fmt: skip
    """Each row's mean shortfall of its labels' scores against the other classes', and its gradient.

    A row lists `width` labels, up to a negative one. One below `lowest` or too high makes the loss NaN.
    """
    zeros, ones, margins = (
        splat(like(x, 0), _LANES),
        splat(like(x, 1), _LANES),
        splat(like(x, margin), _LANES),
    )
    for row in range(start, stop):
        scores, counts, listed = x + row * classes, slopes + row * classes, labels + row * width
        for j in range(classes):
            counts[j] = 0
        count, scale, totals = width, 1 / classes, widen(zeros)
        for i in range(width):
            label = listed[i]
            if not lowest <= label < classes:
                scale = math.nan
            if not 0 <= label < classes:
                count = min(count, i)
            elif i < count:
                counts[label] = -1  # a label's count only falls, which tells it from the other classes
                scale *= weights[label] if is_weighted else 1.0
        for i in range(count):
            label, beaten = min(max(listed[i], 0), classes - 1), zeros
            for j in range(0, classes, _LANES):
                inside = lanes_between(0, classes - j, _LANES)
                own = load_where(counts + j, inside, -1)
                short = load_where(scores + j, inside, 0) - splat(scores[label], _LANES) + margins
                is_short = (own >= zeros) & ((short > zeros) | (short != short))
                totals, beaten = (
                    totals + widen(select(is_short, short, zeros)),
                    beaten + select(is_short, ones, zeros),
                )
                store_where(counts + j, inside, select(is_short, own + ones, own))
            counts[label] -= lane_sum(beaten)
        for j in range(classes):
            counts[j] = (counts[j] + like(x, counts[j] < 0)) * like(x, scale)
        losses[row] = lane_sum(totals) * scale
