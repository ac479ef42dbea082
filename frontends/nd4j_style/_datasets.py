"""`DataSet`: features with their labels."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any, overload

from ...core import ops
from ...core.errors import ArgumentError, ShapeError
from ...core.tensor import rank_of, shape_of
from ._array import INDArray
from ._dialect import checked, overloaded
from ._functions.drawing import shuffle_alike, state_of
from ._generator import RandomFactory, RandomGenerator, shared


class DataSet:
    """Features and labels, with an example at each position of dimension 0. A vector of rank 1 is one row."""

    @checked
    def __init__(self, features: INDArray, labels: INDArray) -> None:
        self._features, self._labels = features, labels

    def _tables(self) -> list[INDArray]:
        features = ops.atleast_2d(self._features)
        is_column = rank_of(self._labels) == 1 and shape_of(features)[0] > 1  # one label for each example
        labels = self._labels if is_column else ops.atleast_2d(self._labels)
        if shape_of(features)[0] != shape_of(labels)[0]:
            raise ShapeError(
                "features {shape} and labels {other} have different numbers of examples",
                shape=shape_of(features),
                other=shape_of(labels),
            )
        return [features, labels]

    def _range(self, start: int, stop: int) -> DataSet:
        return DataSet(
            *[ops.narrow(x, 0, start, min(stop, self.numExamples()) - start) for x in self._tables()]
        )

    def getFeatures(self) -> INDArray:
        """The features."""
        return self._features

    def getLabels(self) -> INDArray:
        """The labels."""
        return self._labels

    @checked
    def setFeatures(self, features: INDArray) -> None:
        """Replace the features."""
        self._features = features

    @checked
    def setLabels(self, labels: INDArray) -> None:
        """Replace the labels."""
        self._labels = labels

    def numExamples(self) -> int:
        """How many examples there are."""
        return shape_of(ops.atleast_2d(self._features))[0]

    def numInputs(self) -> int:
        """How many features an example has."""
        return shape_of(ops.atleast_2d(self._features))[1]

    @checked
    def numOutcomes(self) -> int:
        """How many labels an example has."""
        return (*shape_of(self._tables()[1]), 1)[1]

    def copy(self) -> DataSet:
        """A copy of both arrays."""
        return DataSet(ops.clone(self._features), ops.clone(self._labels))

    @checked
    def get(self, index: int) -> DataSet:
        """A view of one example."""
        return DataSet(*[ops.narrow(x, 0, index, 1) for x in self._tables()])

    @checked
    def getRange(self, start: int, end: int) -> DataSet:
        """A view of the examples from `start` up to but not including `end`."""
        return DataSet(*[ops.narrow(x, 0, start, end - start) for x in self._tables()])

    @checked
    def batchBy(self, size: int) -> list[DataSet]:
        """Views of `size` examples each, but for the last."""
        if size < 1:
            raise ArgumentError("a batch must have at least 1 example, not {size}", size=size)
        return [self._range(start, start + size) for start in range(0, self.numExamples(), size)]

    def asList(self) -> list[DataSet]:
        """A view of each example."""
        return self.batchBy(1)

    def __iter__(self) -> Iterator[DataSet]:
        return iter(self.asList())

    @staticmethod
    @checked
    def merge(parts: Sequence[DataSet]) -> DataSet:
        """The examples of several data sets, in one."""
        tables = [part._tables() for part in parts]
        return DataSet(ops.cat([each[0] for each in tables]), ops.cat([each[1] for each in tables]))

    def _shuffle(self, rng: RandomGenerator | Random) -> None:
        tables = self._tables()[: 1 if self._labels is self._features else 2]
        shuffle_alike(tables, [range(1, rank_of(x)) for x in tables], state_of(rng))

    @checked
    def shuffle(self, seed: int | None = None) -> None:
        """Shuffle the examples, in place. Without a seed, `Nd4j.getRandom()` draws."""
        self._shuffle(shared if seed is None else RandomFactory().getNewRandomInstance(seed))

    @overload
    def splitTestAndTrain(
        self, numTrain: int, rng: RandomGenerator | Random | None = None
    ) -> SplitTestAndTrain:
        if not 0 < numTrain < self.numExamples():
            raise ArgumentError(
                "cannot split {count} examples at {at}", count=self.numExamples(), at=numTrain
            )
        if rng is not None:
            self._shuffle(rng)
        return SplitTestAndTrain(self._range(0, numTrain), self._range(numTrain, self.numExamples()))

    @overload
    def splitTestAndTrain(self, fractionTrain: float) -> SplitTestAndTrain:
        if not 0 < fractionTrain < 1:
            raise ArgumentError("the fraction must be between 0 and 1, not {share}", share=fractionTrain)
        return self.splitTestAndTrain(max(int(fractionTrain * self.numExamples()), 1))

    @overloaded
    def splitTestAndTrain(self, *arguments: Any, **options: Any) -> Any:
        """Views of the first examples, to train on, and of the rest. Given `rng`, it shuffles first."""

    def __repr__(self) -> str:
        return f"DataSet(features={self._features.shape()}, labels={self._labels.shape()})"


class SplitTestAndTrain:
    """A data set in two parts."""

    @checked
    def __init__(self, train: DataSet, test: DataSet) -> None:
        self._train, self._test = train, test

    def getTrain(self) -> DataSet:
        """The part to train on."""
        return self._train

    def getTest(self) -> DataSet:
        """The part to test on."""
        return self._test
