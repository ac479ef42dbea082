"""Confusion matrices: row t, column p counts the samples of class t that were taken for class p."""

from typing import NamedTuple

import numpy as np

from ..errors import BoundsError
from ..storage import Array
from ..tensor import Tensor, array_of, begin_write


def count(matrix: Tensor, targets: Tensor, predictions: Tensor) -> None:
    """Add samples, whose classes count from 1. A target below 1 is missing, and its sample is skipped."""
    pairs = np.stack([array_of(targets), array_of(predictions)])
    pairs, classes = pairs[:, ~(pairs[0] < 1)], len(array_of(matrix))
    if (strays := pairs[~np.isin(pairs, np.arange(1, classes + 1))]).size:
        raise BoundsError("{given:g} is not a class from 1 to {classes}", given=strays[0], classes=classes)
    np.add.at(begin_write(matrix), tuple(pairs.astype(np.int64) - 1), 1)


class Scores(NamedTuple):
    """Shares of correct answers. Those of a class with no samples are NaN, and the means skip them."""

    recalls: Array
    overlaps: Array
    """Each class's intersection over union."""
    mean_recall: float
    mean_overlap: float
    accuracy: float


@np.errstate(invalid="ignore", divide="ignore")
def scores(matrix: Tensor) -> Scores:
    """A matrix's scores. As in Torch7, each class's are rounded to float32 before they are averaged."""
    counts = array_of(matrix)
    hits, actual = counts.diagonal(), counts.sum(1)
    recalls, overlaps = (
        (hits / total).astype(np.float32) for total in (actual, actual + counts.sum(0) - hits)
    )
    means = [float(each[actual != 0].sum(dtype=float) / (actual != 0).sum()) for each in (recalls, overlaps)]
    return Scores(recalls, overlaps, means[0], means[1], float(hits.sum() / counts.sum()))


@np.errstate(invalid="ignore", divide="ignore")
def false_rates(matrix: Tensor) -> tuple[Array, Array, Array, Array]:
    """The rates of false rejection and of false acceptance, twice.

    The first two have -1 for a class with no samples, and the last two leave such classes out.
    """
    counts = array_of(matrix)
    is_present = counts.sum(1) != 0
    shares = np.where(is_present[:, None], counts / counts.sum(1, keepdims=True), 0)
    rejected = 1 - shares.diagonal()
    accepted = (shares.sum(0) - shares.diagonal()) / (is_present.sum() - 1)
    marked = [np.where(is_present, each, -1) for each in (rejected, accepted)]
    return marked[0], marked[1], rejected[is_present], accepted[is_present]
