"""The two distributions that hasktorch has."""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

from ....core import dtypes, ops
from ....core.checks import shape_with_rank
from ....core.nn import losses
from ....core.random import distributions
from ....core.tensor import dtype_of, shape_of
from .._dialect import Record, typed
from .._tensor import Tensor
from . import Constraints
from ._distribution import logitsToProbs, probsToLogits


@dataclass(frozen=True)
class _Discrete(Record):
    probs: Tensor
    logits: Tensor

    def batchShape(self) -> list[int]:
        """Empty, as in hasktorch: the shape given to `sample` is the whole shape."""
        return []

    def eventShape(self) -> list[int]:
        """Empty: an outcome is one number."""
        return []

    def _outcomes(self, count: int, doExpand: bool) -> Tensor:
        batch = self.batchShape()
        column = ops.reshape(ops.arange(Tensor, 0, count, 1, dtypes.float32), [count, *[1] * len(batch)])
        return ops.expand(column, [count, *batch]) if doExpand else column


@dataclass(frozen=True)
class Bernoulli(_Discrete):
    """1 with the probability in `probs`, else 0. `logits` are the log odds."""

    @staticmethod
    @typed
    def fromProbs(probs: Tensor) -> "Bernoulli":
        """The distribution with these probabilities of 1."""
        return Bernoulli(probs, probsToLogits(True, probs))

    @staticmethod
    @typed
    def fromLogits(logits: Tensor) -> "Bernoulli":
        """The distribution with these log odds."""
        return Bernoulli(logitsToProbs(True, logits), logits)

    @typed
    def expand(self, shape: Sequence[int]) -> "Bernoulli":
        """The distribution broadcast to a shape."""
        return Bernoulli(ops.expand(self.probs, shape), ops.expand(self.logits, shape))

    def support(self) -> Constraints.Constraint:
        """The test for 0 and 1."""
        return Constraints.boolean

    def mean(self) -> Tensor:
        """`probs`."""
        return self.probs

    def variance(self) -> Tensor:
        """`probs * (1 - probs)`."""
        return self.probs * (1 - self.probs)

    @typed
    def sample(self, shape: Sequence[int]) -> Tensor:
        """A draw for each of `probs`, broadcast to `shape`. An empty shape is that of `probs`."""
        return distributions.bernoulli(ops.expand(ops.detach(self.probs), shape or shape_of(self.probs)))

    @typed
    def logProb(self, value: Tensor) -> Tensor:
        """The logarithm of each outcome's probability."""
        logits, targets = ops.broadcast_tensors([self.logits, ops.cast(value, dtype_of(self.logits))])
        return -losses.binary_cross_entropy_with_logits(logits, targets, None, None, "none")

    def entropy(self) -> Tensor:
        """The entropy, in nats."""
        return -self.logProb(self.probs)

    @typed
    def enumerateSupport(self, doExpand: bool) -> Tensor:
        """0 and 1."""
        return self._outcomes(2, doExpand)


@dataclass(frozen=True)
class Categorical(_Discrete):
    """A position along the last dimension, drawn in proportion to `probs`."""

    @staticmethod
    @typed
    def fromProbs(probs: Tensor) -> "Categorical":
        """The distribution with these probabilities."""
        return Categorical(probs, probsToLogits(False, probs))

    @staticmethod
    @typed
    def fromLogits(logits: Tensor) -> "Categorical":
        """The distribution with these log probabilities, which need not be normalised."""
        return Categorical(logitsToProbs(False, logits), logits)

    def _count(self) -> int:
        return shape_with_rank(self.probs, 1)[-1]

    def batchShape(self) -> list[int]:
        """The shape of `probs`, without its last dimension."""
        return [*shape_of(self.probs)[:-1]]

    @typed
    def expand(self, shape: Sequence[int]) -> "Categorical":
        """The distribution broadcast to a batch of this shape."""
        return Categorical(ops.expand(self.probs, [*shape, -1]), ops.expand(self.logits, [*shape, -1]))

    @typed
    def support(self) -> Constraints.Constraint:
        """The test for a position."""
        return functools.partial(Constraints.interval, 0, self._count() - 1)

    def mean(self) -> Tensor:
        """Infinity, as in hasktorch: categories have no mean."""
        return ops.full(Tensor, self.batchShape(), math.inf, dtypes.float32)

    def variance(self) -> Tensor:
        """Infinity, like the mean."""
        return self.mean()

    @typed
    def sample(self, shape: Sequence[int]) -> Tensor:
        """Positions, with `shape` in front of the batch's."""
        rows = ops.reshape(ops.detach(self.probs), [-1, self._count()])
        drawn = ops.transpose(distributions.multinomial(rows, math.prod(shape), True), 0, 1)
        return ops.reshape(drawn, [*shape, *self.batchShape()])

    @typed
    def logProb(self, value: Tensor) -> Tensor:
        """The logarithm of each position's probability. They broadcast with the batch, or are a column."""
        positions = ops.cast(value, dtypes.int64)
        if [*shape_of(value)] != [*self.batchShape(), 1]:
            positions = ops.unsqueeze(positions, -1)
        positions, table = ops.broadcast_tensors([positions, ops.log_softmax(self.logits, -1)])
        return ops.squeeze(ops.gather(table, -1, ops.narrow(positions, -1, 0, 1)), -1)

    @typed
    def entropy(self) -> Tensor:
        """The entropy, in nats."""
        logs = ops.log_softmax(self.logits, -1)
        return -ops.sum(ops.exp(logs) * ops.nan_to_num(logs, math.nan, None, 0), -1)

    @typed
    def enumerateSupport(self, doExpand: bool) -> Tensor:
        """Every position, along the first dimension; broadcast to the batch if `doExpand`."""
        return self._outcomes(self._count(), doExpand)
