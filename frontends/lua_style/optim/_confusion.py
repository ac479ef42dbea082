"""`optim.ConfusionMatrix`."""

import math
from collections.abc import Sequence
from typing import Any

from ....core import dtypes, ops
from ....core.errors import ArgumentError, ShapeError
from ....core.tensor import count_of, from_array, rank_of, shape_of
from ....core.torch7 import confusion
from .._base import Tensor, check_rank, converted, is_number, or_blank, tensor_class, unexpected, whole
from .._classes import Object
from .._dialect import guarded
from .._types import Default


def _best(scores: Tensor) -> Tensor:
    """The class with the highest score along the last dimension, as a vector."""
    places = ops.argmax(converted(scores, dtypes.float32), rank_of(scores) - 1)
    return ops.add(ops.flatten(places), 1)


def _one_class(value: Any) -> Tensor:
    if is_number(value):
        return ops.full(tensor_class(), (1,), value, dtypes.float64)
    if not isinstance(value, Tensor):
        raise unexpected(value, "a class or a vector of scores")
    check_rank(value, 1)
    return _best(value)


def _classes_in(batch: Any) -> Tensor:
    if not isinstance(batch, Tensor):
        raise unexpected(batch, "a vector of classes or a matrix of scores")
    check_rank(batch, 1, 2)
    return ops.flatten(batch) if count_of(batch) == shape_of(batch)[0] else _best(batch)


class ConfusionMatrix(Object):
    """Counts in `mat` how often each class (the row) is taken for each other (the column).

    It is made from the number of classes, a list of their names, or both.
    """

    classes: Sequence[Any] = ()
    averageUnionValid = 0.0

    @guarded
    def __init__(self, nclasses: int | Sequence[Any], classes: Sequence[Any] | None = None) -> None:
        if isinstance(nclasses, Sequence) and not isinstance(nclasses, str):
            nclasses, classes = len(nclasses), nclasses
        if (size := whole(nclasses)) < 1:
            raise ArgumentError("there must be at least one class")
        if classes and (not isinstance(classes, Sequence) or isinstance(classes, str)):
            raise unexpected(classes, "a list of names")
        self.nclasses, self.classes = size, classes or []
        self.mat = ops.zeros(tensor_class(), (size, size), dtypes.int64)
        self.valids = ops.zeros(tensor_class(), (size,), dtypes.float32)
        self.unionvalids = ops.zeros(tensor_class(), (size,), dtypes.float32)
        self.totalValid = self.averageValid = 0.0

    @guarded
    def add(self, prediction: int | Tensor, target: int | Tensor) -> None:
        """Count one sample. Each argument is a class or a vector of scores. A target below 1 is skipped."""
        confusion.count(self.mat, _one_class(target), _one_class(prediction))

    @guarded
    def batchAdd(self, predictions: Tensor, targets: Tensor) -> None:
        """Count a batch. Each argument is a vector of classes, or a matrix with a row of scores each."""
        predictions, targets = _classes_in(predictions), _classes_in(targets)
        if len(predictions) != len(targets):
            raise ShapeError(
                "{count} predictions for {wanted} targets", count=len(predictions), wanted=len(targets)
            )
        confusion.count(self.mat, targets, predictions)

    def zero(self) -> None:
        """Forget every sample."""
        for x in (self.mat, self.valids, self.unionvalids):
            x.zero()
        self.totalValid = self.averageValid = 0.0

    @guarded
    def updateValids(self) -> None:
        """Compute `valids` and `unionvalids` by class, their averages, and the accuracy `totalValid`."""
        scores = confusion.scores(self.mat)
        ops.copy(self.valids, from_array(tensor_class(), scores.recalls))
        ops.copy(self.unionvalids, from_array(tensor_class(), scores.overlaps))
        self.averageValid, self.averageUnionValid = scores.mean_recall, scores.mean_overlap
        self.totalValid = scores.accuracy

    @guarded
    def farFrr(self) -> tuple[Tensor, ...]:
        """False rejection and acceptance rates: by class, with -1 if it is absent, then without those."""
        rates = (from_array(tensor_class(), each) for each in confusion.false_rates(self.mat))
        return tuple(or_blank(converted(each, Default.dtype)) for each in rates)

    def __str__(self) -> str:
        self.updateValids()
        rows, names = self.mat.totable(), list(self.classes)
        width = max(8, 1 + math.ceil(math.log10(max(self.mat.max(), 1))))
        lines = ["ConfusionMatrix:"]
        for place, (row, share) in enumerate(zip(rows, self.valids.totable())):
            counts = "".join(f"{int(count):{width}d}" for count in row)
            opening, closing = " [" if place else "[[", "]]" if row is rows[-1] else "] "
            label = f"\t[class: {names[place] if place < len(names) else ''}]" if names else ""
            lines.append(f"{opening}{counts}{closing}  {100 * share:.3f}% {label}")
        return "\n".join(
            [
                *lines,
                f" + average row correct: {100 * self.averageValid:.14g}% ",
                f" + average rowUcol correct (VOC measure): {100 * self.averageUnionValid:.14g}% ",
                f" + global correct: {100 * self.totalValid:.14g}%",
            ]
        )

    __repr__ = __str__
