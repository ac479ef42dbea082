"""The normalizers, which scale each feature of a `DataSet`, and their files."""

from __future__ import annotations

import struct
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable

from ...core import nd4j, ops
from ...core.errors import ArgumentError
from ...core.tensor import count_of
from .._boundary import file_errors
from ._array import INDArray
from ._datasets import DataSet
from ._dialect import checked
from ._families import Method
from ._functions.files import File


def _statistic(place: int, doc: str) -> Method[Callable[[], INDArray]]:
    def method(self: Normalizer) -> INDArray:
        return self._fitted(place // 2)[place % 2]

    return Method(method, doc)


class Normalizer(ABC):
    """Scales features, which lie along dimension 1, in place. With `fitLabel` it scales labels too."""

    def __init__(self) -> None:
        self._fits_labels = False
        self._statistics: list[tuple[INDArray, INDArray]] = []  # of the features, and perhaps of the labels

    @abstractmethod
    def _measured(self, x: INDArray) -> tuple[INDArray, INDArray]: ...

    def _scaling(self, first: INDArray, second: INDArray) -> tuple[INDArray, INDArray]:
        return first, second

    def _fitted(self, part: int) -> tuple[INDArray, INDArray]:
        if part >= len(self._statistics):
            raise ArgumentError("call fitLabel(True) and then fit first" if part else "call fit first")
        return self._statistics[part]

    def _apply(self, data: DataSet | INDArray, undo: bool, first: int = 0) -> None:
        arrays = [data] if isinstance(data, INDArray) else [data.getFeatures(), data.getLabels()]
        if isinstance(data, DataSet) and (not self._fits_labels or arrays[0] is arrays[1]):
            arrays.pop()
        scalings = [self._scaling(*self._fitted(first + part)) for part in range(len(arrays))]
        for x, (offset, scale) in zip(arrays, scalings):
            nd4j.rescale(x, offset, scale, undo)

    @checked
    def fitLabel(self, fitLabels: bool) -> None:
        """Say whether labels are scaled too."""
        self._fits_labels = fitLabels

    def isFitLabel(self) -> bool:
        """Whether labels are scaled too."""
        return self._fits_labels

    @checked
    def fit(self, data: DataSet | Iterable[DataSet]) -> None:
        """Measure a data set, or several batches together."""
        whole = data if isinstance(data, DataSet) else DataSet.merge([*data])
        arrays = [whole.getFeatures(), whole.getLabels()][: 1 + self._fits_labels]
        self._statistics = [self._measured(ops.atleast_2d(x)) for x in arrays]

    @checked
    def transform(self, data: DataSet | INDArray) -> None:
        """Scale a data set, or an array of features."""
        self._apply(data, undo=False)

    @checked
    def preProcess(self, data: DataSet) -> None:
        """`transform`."""
        self._apply(data, undo=False)

    @checked
    def transformLabel(self, labels: INDArray) -> None:
        """Scale an array of labels, if labels are scaled."""
        if self._fits_labels:
            self._apply(labels, undo=False, first=1)

    @checked
    def revert(self, data: DataSet) -> None:
        """Undo `transform` on a data set."""
        self._apply(data, undo=True)

    @checked
    def revertFeatures(self, features: INDArray) -> None:
        """Undo `transform` on an array of features."""
        self._apply(features, undo=True)

    @checked
    def revertLabels(self, labels: INDArray) -> None:
        """Undo `transformLabel`."""
        if self._fits_labels:
            self._apply(labels, undo=True, first=1)


class NormalizerStandardize(Normalizer):
    """Gives each feature a mean of 0 and a standard deviation of 1."""

    def _measured(self, x: INDArray) -> tuple[INDArray, INDArray]:
        return nd4j.feature_moments(x)

    getMean = _statistic(0, "A row with each feature's mean.")
    getStd = _statistic(1, "A row with each feature's biased standard deviation.")
    getLabelMean = _statistic(2, "`getMean`, of the labels.")
    getLabelStd = _statistic(3, "`getStd`, of the labels.")


class NormalizerMinMaxScaler(Normalizer):
    """Takes each feature's least value to `minRange`, and its greatest to `maxRange`."""

    @checked
    def __init__(self, minRange: float = 0, maxRange: float = 1) -> None:
        super().__init__()
        self._range = float(minRange), float(maxRange)

    def _measured(self, x: INDArray) -> tuple[INDArray, INDArray]:
        return nd4j.feature_bounds(x)

    def _scaling(self, first: INDArray, second: INDArray) -> tuple[INDArray, INDArray]:
        return nd4j.bounds_as_scaling(first, second, *self._range)

    getMin = _statistic(0, "A row with each feature's least value.")
    getMax = _statistic(1, "A row with each feature's greatest value.")
    getLabelMin = _statistic(2, "`getMin`, of the labels.")
    getLabelMax = _statistic(3, "`getMax`, of the labels.")


class NormalizerSerializer:
    """Saves and restores normalizers, in ND4J's format."""

    @staticmethod
    def getDefault() -> NormalizerSerializer:
        """A serializer."""
        return NormalizerSerializer()

    @checked
    def write(self, normalizer: Normalizer, file: File) -> None:
        """Save a normalizer that has been fitted."""
        from ...core.formats import files
        from ...core.formats import nd4j as form

        statistics = [normalizer._fitted(part) for part in range(1 + normalizer._fits_labels)]
        target = normalizer._range if isinstance(normalizer, NormalizerMinMaxScaler) else ()
        with file_errors(), files.replacing(file) as draft:
            form.write_text(draft, "NORMALIZER")
            draft.write(struct.pack(">i", 1))
            form.write_text(draft, "MIN_MAX" if target else "STANDARDIZE")
            draft.write(struct.pack(f">?{len(target)}d", normalizer._fits_labels, *target))
            for x in [x for pair in statistics for x in pair]:
                form.write(draft, x, column_major=False)

    @checked
    def restore(self, file: File) -> Normalizer:
        """The normalizer that `write` saved."""
        from ...core.formats import nd4j as form
        from ...core.formats.identify import Kind
        from ...core.formats.streams import FormatError, damaged

        with file_errors(), form.reading(file, Kind.NORMALIZER) as stream:
            if stream.read(16) != b"\0\nNORMALIZER\0\0\0\1":
                raise FormatError("it does not start with a normalizer's header")
            kind, (fits_labels,) = form.read_text(stream), stream.unpack("?")
            if kind not in ("STANDARDIZE", "MIN_MAX"):
                raise FormatError("its kind, {kind!r}, is not supported", kind=kind[:30])
            is_scaler = kind == "MIN_MAX"
            normalizer = (
                NormalizerMinMaxScaler(*stream.unpack(">dd")) if is_scaler else NormalizerStandardize()
            )
            for _ in range(1 + fits_labels):
                first, second = form.read(INDArray, stream), form.read(INDArray, stream)
                if count_of(first) != count_of(second):
                    raise damaged("its statistics differ in length")
                normalizer._statistics.append((first, second))
            normalizer._fits_labels = fits_labels
            return normalizer
