"""Affine layers, and those that look up an index."""

import math
import warnings
from collections.abc import Sequence
from typing import Any, ClassVar, Self

from ....core import dtypes, ops
from ....core.errors import ShapeError
from ....core.nn import distances, embedding, linear
from ....core.tensor import count_of, dtype_of, rank_of, shape_of
from ....core.torch7 import nn as torch7
from ....core.torch7.passes import WRONG_FEATURES, linear_passes
from .._base import Tensor, check_not_blank, check_rank, is_number, tensor_class, whole
from .._classes import name_of
from .._random import random
from .._storage import Storage, long_storage
from .._types import Default
from ._arguments import checked, given_or, read_sizes, require
from ._buffers import add_to, as_tensor, new_tensor, taken, zeroed
from ._layer import _Affine, _Learning, _OptionalBias, operand, seed
from ._module import Module
from ._reporting import reported


def from_one(indices: Any) -> Tensor:
    """The core's indices for a number, or for a tensor of any type, that counts from 1."""
    if not (isinstance(indices, Tensor) and indices._array.size):
        if is_number(indices):
            return ops.full(tensor_class(), (), whole(indices) - 1, dtypes.int64)
        check_not_blank(as_tensor(indices))
    return ops.sub(ops.cast(indices, dtypes.int64), 1)


def _check_features(x: Tensor, count: int) -> None:
    check_rank(x, 1, 2)
    if shape_of(x)[-1] != count:
        raise ShapeError(WRONG_FEATURES, count=count, shape=shape_of(x))


def _is_passed_over(x: Any) -> bool:
    """Torch7's Linear checks the rank only in `forward`, and programs have come to rely on that."""
    if is_wrong := isinstance(x, Tensor) and rank_of(x) > 2:
        warnings.warn(
            f"nn.Linear: as in Torch7, backward does nothing for a {rank_of(x)}D input", stacklevel=2
        )
    return is_wrong


class Linear(_Affine):
    """`weight * x + bias`, for a vector or for each row of a matrix."""

    _scratch = ("addBuffer",)

    def __init__(self, inputSize: int, outputSize: int, bias: bool = True) -> None:
        super().__init__()
        self._allocate(weight=[outputSize, inputSize], bias=[outputSize] if bias else None)
        self.reset()

    _passes = staticmethod(linear_passes)  # pyright: ignore[reportAssignmentType]

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        if _is_passed_over(input):
            return zeroed(input, self.gradInput)
        return _Affine._backward(self, input, gradOutput)

    def _accumulate(self, input: Any, gradOutput: Any, scale: float) -> None:
        if not _is_passed_over(input):
            self._add_gradients(input, gradOutput, scale, self._gradient_of("weight"))

    def updateAddBuffer(self, input: Tensor) -> None:
        """Set `addBuffer` to a 1 for each row of a batch, for a subclass that adds the bias with it."""
        self.addBuffer = input.new(input.size(1)).fill(1)

    def __str__(self) -> str:
        outputs, inputs = shape_of(self.weight)
        return f"{name_of(self)}({inputs} -> {outputs}){self._bias_note()}"


class Bilinear(_OptionalBias):
    """`x1 * weight[k] * x2 + bias[k]` for each k, given a list of two batches."""

    _inputs = 2
    _scratch = ("buff1", "buff2")

    def __init__(self, inputSize1: int, inputSize2: int, outputSize: int, bias: bool = True) -> None:
        super().__init__()
        self._allocate(weight=[outputSize, inputSize1, inputSize2], bias=[outputSize] if bias else None)
        self.gradInput = [new_tensor(), new_tensor()]
        self.reset()

    def _fan_in(self) -> int:
        return shape_of(self.weight)[1]

    def _compute(self, pair: Sequence[Tensor], weight: Tensor, bias: Tensor | None) -> Tensor:
        check_rank(pair[0], 2)
        return linear.bilinear(pair[0], pair[1], weight, bias)

    def __str__(self) -> str:
        outputs, first, second = shape_of(self.weight)
        return f"{name_of(self)}({first}x{second} -> {outputs}) {self._bias_note()}"


class Cosine(_Learning):
    """The cosine of the angle between the input and each row of `weight`."""

    def __init__(self, inputSize: int, outputSize: int) -> None:
        super().__init__()
        self._allocate(weight=[outputSize, inputSize])
        self.reset()

    def _fan_in(self) -> int:
        return shape_of(self.weight)[0]

    def _compute(self, x: Tensor, weight: Tensor, bias: None) -> Tensor:
        _check_features(x, shape_of(weight)[1])
        return linear.linear(distances.normalize(x, 2, -1), distances.normalize(weight))


class Euclidean(_Learning):
    """The distance from the input to each column of `weight`."""

    def __init__(self, inputSize: int, outputSize: int) -> None:
        super().__init__()
        self._allocate(weight=[inputSize, outputSize])
        self.reset()

    def _fan_in(self) -> int:
        return shape_of(self.weight)[0]

    def _compute(self, x: Tensor, weight: Tensor, bias: None) -> Tensor:
        _check_features(x, shape_of(weight)[0])
        return distances.pairwise_distance(ops.unsqueeze(x, -2), ops.t(weight), eps=0)


class Add(_Learning):
    """Adds a learnt bias to an input, or to each of a batch. With `scalar`, the bias is one number."""

    def __init__(self, inputSize: int | Storage, scalar: bool = False) -> None:
        super().__init__()
        self._allocate(bias=[1] if scalar else read_sizes([inputSize]))
        self.scalar, self._ones = scalar, new_tensor(1).fill(1)
        self.reset()

    def _fan_in(self) -> int:
        return shape_of(self.bias)[0]

    def _compute(self, x: Tensor, weight: None, bias: Tensor) -> Tensor:
        return ops.add(x, torch7.fitted(bias, x))


class CAdd(_Learning):
    """Adds a learnt tensor of the given sizes, which is expanded to fit the input."""

    _scratch = ("_gradBias", "_expand", "_output", "_bias", "_repeat")

    def __init__(self, *sizes: int | Storage) -> None:
        super().__init__()
        self._allocate(bias=read_sizes(sizes))
        self.size = self.bias.size()
        self.reset()

    def _fan_in(self) -> int:
        return count_of(self.bias)

    _compute = Add._compute


class _Scaling(_Learning):
    def _fan_in(self) -> int:
        return count_of(self.weight)

    def _compute(self, x: Tensor, weight: Tensor, bias: None) -> Tensor:
        return ops.mul(x, torch7.fitted(weight, x))


class Mul(_Scaling):
    """Multiplies by one learnt number."""

    def __init__(self) -> None:
        super().__init__()
        self._allocate(weight=[1])
        self.reset()


class CMul(_Scaling):
    """Multiplies by a learnt tensor of the given sizes, which is expanded to fit the input."""

    _scratch = ("_input", "_output", "_weight", "_gradWeight", "_expand", "_repeat", "_sum")

    def __init__(self, *sizes: int | Storage) -> None:
        super().__init__()
        self._allocate(weight=read_sizes(sizes))
        self.size = long_storage(shape_of(self.weight))
        self.reset()


class LookupTable(_Learning):
    """The row of `weight` for each index in a vector or a matrix. The row `paddingValue` does not learn."""

    paddingValue = 0
    maxNorm: float | None = None
    normType: float | None = None
    shouldScaleGradByFreq = False
    _version = 4
    _scratch = ("_count", "_input")

    def __init__(
        self,
        nIndex: int,
        nOutput: int,
        paddingValue: int = 0,
        maxNorm: float | None = None,
        normType: float | None = None,
    ) -> None:
        super().__init__()
        self._allocate(weight=[nIndex, nOutput])
        self.paddingValue, self.maxNorm, self.normType = paddingValue, maxNorm, normType
        self.reset()

    def reset(self, stdv: float | None = None) -> Self:
        """Draw the rows again from a normal distribution, with this standard deviation or 1."""
        self.weight.normal(0, given_or(stdv, 1))
        return self

    def makeInputContiguous(self, input: Tensor) -> Tensor:
        """The indices as a contiguous LongTensor, for a subclass. A copy is kept in `_input`."""
        indices = ops.contiguous(ops.cast(as_tensor(input), dtypes.int64))
        self.copiedInput, self._input = indices is not input, indices
        return indices

    def backCompatibility(self) -> None:
        """Do nothing: a field that an old file lacks has its default."""

    def accUpdateOnly(self) -> Self:
        """Drop `gradWeight`, which `accUpdateGradParameters` does not need."""
        self.gradWeight = None
        return self

    def setPadding(self, paddingValue: int) -> Self:
        """Choose the row that does not learn."""
        self.paddingValue = paddingValue
        return self

    def setMaxNorm(self, maxNorm: float | None) -> Self:
        """Have `forward` scale down the rows that it reads to at most this norm."""
        self.maxNorm = maxNorm
        return self

    def setNormType(self, normType: float) -> Self:
        """Choose the p of that norm, which is 2 by default."""
        self.normType = normType
        return self

    def scaleGradByFreq(self) -> Self:
        """Give each row the mean of its gradients in a batch, not their sum."""
        self.shouldScaleGradByFreq = True
        return self

    @reported
    def renorm(self, input: Tensor) -> None:
        """Scale down the indexed rows whose norm exceeds `maxNorm`, if that is set."""
        if self.maxNorm is not None:
            embedding.limit_norms(self.weight, from_one(input), self.maxNorm, given_or(self.normType, 2))

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The rows for the indices."""
        check_rank(as_tensor(input), 1, 2)
        self.renorm(input)
        self.output = taken(embedding.embedding(self.weight, from_one(input)), self.output)
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Zeros: indices have no gradient."""
        self.gradInput = zeroed(input, self.gradInput)
        return self.gradInput

    @reported
    def accGradParameters(self, input: Any, gradOutput: Any, scale: float | None = 1) -> None:
        """Add `scale` times the gradient to the rows of `gradWeight` that were read."""
        indices, target = from_one(input), self._gradient_of("weight")
        rows = seed(gradOutput, (*shape_of(indices), shape_of(target)[1]), target)
        torch7.add_to_rows(
            target, indices, rows, given_or(scale, 1), self.paddingValue - 1, self.shouldScaleGradByFreq
        )


class OneHot(Module):
    """For each index, a vector of `outputSize` zeros with a 1 at that index."""

    _scratch = ("_input", "_single")

    def __init__(self, outputSize: int) -> None:
        super().__init__()
        self.outputSize = outputSize

    @reported
    def updateOutput(self, input: Any) -> Any:
        """The vectors, along a new last dimension."""
        dtype = dtype_of(self.output) if isinstance(self.output, Tensor) else Default.dtype
        self.output = taken(ops.cast(ops.one_hot(from_one(input), self.outputSize), dtype), self.output)
        return self.output

    @reported
    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Zeros: indices have no gradient."""
        if is_number(input):
            return 0
        self.gradInput = zeroed(ops.cast(as_tensor(input), dtype_of(as_tensor(gradOutput))), self.gradInput)
        return self.gradInput


class WeightedEuclidean(_Learning):
    """A Euclidean that scales each difference by its own learnt factor, in `diagCov`."""

    _learnt: ClassVar = {"weight": "gradWeight", "diagCov": "gradDiagCov"}
    diagCov: Any = None

    def __init__(self, inputSize: int, outputSize: int) -> None:
        super().__init__()
        self._allocate(weight=[inputSize, outputSize], diagCov=[inputSize, outputSize])
        self.reset()

    def _fan_in(self) -> int:
        return shape_of(self.weight)[0]

    def reset(self, stdv: float | None = None) -> Self:
        """Draw the centres again, and set the factors to 1."""
        self.diagCov.fill(1)
        return super().reset(stdv)

    def _compute(self, x: Tensor, weight: Tensor, scales: Tensor) -> Tensor:
        _check_features(x, shape_of(weight)[0])
        return torch7.weighted_distances(x, weight, scales)


class Kmeans(_Learning):
    """The index of the nearest of `k` centres, for each row. `loss` is the sum of the squared distances.

    The gradient moves each centre to the mean of its rows, whatever `gradOutput` is. `scale` multiplies it.
    """

    scale: float | None = None
    p: float | None = None

    def __init__(self, k: int, dim: int, scale: float | None = None) -> None:
        super().__init__()
        self._allocate(weight=[k, dim])
        self.k, self.dim, self.scale, self.loss, self.clusterSampleCount = k, dim, scale, 0, new_tensor(k)
        self.reset()

    def reset(self, stdv: float | None = None) -> Self:
        """Draw the centres again, uniformly from `-stdv` to `stdv`, which is 1 by default."""
        self.weight.uniform(-given_or(stdv, 1), given_or(stdv, 1))
        return self

    def _samples(self, input: Any) -> Tensor:
        check_rank(x := operand(input), 2)
        _check_features(x, self.dim)
        self._check_type(x, self.weight)
        return x

    @reported
    def initRandom(self, input: Tensor) -> None:
        """Put each centre at a random row."""
        count = shape_of(self._samples(input))[0]
        require(count >= self.k, "{k} centres need at least as many samples", k=self.k)
        self.weight.copy(input.index(1, new_tensor(self.k).random(1, count).long()))

    @checked
    def initKmeansPlus(self, input: Tensor, p: float | None = None) -> None:
        """Put each centre at a random row of the `1 - p`, by default 5%, furthest from the others."""
        self.p = share = given_or(p, given_or(self.p, 0.95))
        require(0 <= share <= 1, "p must be from 0 to 1, not {p}", p=share)
        count = shape_of(self._samples(input))[0]
        self.weight[1] = input[random(count)]
        for placed in range(1, self.k):
            distances, _ = torch7.nearest_centres(input, self.weight.narrow(1, 1, placed))
            furthest = distances.sort(True)[1]
            self.weight[placed + 1] = input[furthest[random(max(math.ceil((1 - share) * count), 1))]]

    def _forward(self, input: Any) -> Any:
        distances, nearest = torch7.nearest_centres(self._samples(input), self.weight)
        self.loss = distances.sum()
        return taken(ops.cast(ops.add(nearest, 1), dtype_of(input)), self.output)

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        return zeroed(operand(input), self.gradInput)

    def _accumulate(self, input: Any, gradOutput: Any, scale: float) -> None:
        gradient, self.clusterSampleCount = torch7.centre_gradients(self._samples(input), self.weight)
        add_to(self._gradient_of("weight"), gradient, given_or(self.scale, scale))
