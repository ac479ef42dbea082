"""The `Distribution` type class, and what follows from it."""

from collections.abc import Sequence
from typing import Protocol, Self, TypeVar, runtime_checkable

from ....core import ops
from .._dialect import typed
from .._tensor import Tensor
from .Constraints import Constraint

__all__ = [
    "Distribution", "batchShape", "clampProbs", "entropy", "enumerateSupport", "eventShape", "expand",
    "extendedShape", "logProb", "logitsToProbs", "mean", "perplexity", "probsToLogits", "sample", "stddev",
    "support", "variance",
]  # fmt: skip

_MARGIN = 1e-6


@runtime_checkable
class Distribution(Protocol):
    """A probability distribution: anything with these methods."""

    def batchShape(self) -> list[int]:
        """The shape of the independent distributions."""
        ...

    def eventShape(self) -> list[int]:
        """The shape of one outcome."""
        ...

    def expand(self, shape: Sequence[int], /) -> Self:
        """The distribution broadcast to a shape."""
        ...

    def support(self) -> Constraint:
        """The test for possible outcomes."""
        ...

    def mean(self) -> Tensor:
        """The mean."""
        ...

    def variance(self) -> Tensor:
        """The variance."""
        ...

    def sample(self, shape: Sequence[int], /) -> Tensor:
        """Draws from the global stream, of shape `extendedShape(d, shape)`."""
        ...

    def logProb(self, value: Tensor, /) -> Tensor:
        """The logarithm of each outcome's probability."""
        ...

    def entropy(self) -> Tensor:
        """The entropy, in nats."""
        ...

    def enumerateSupport(self, doExpand: bool, /) -> Tensor:
        """Every outcome, along the first dimension; broadcast to the batch if `doExpand`."""
        ...


_D = TypeVar("_D", bound=Distribution)


@typed
def batchShape(d: Distribution) -> list[int]:
    """The shape of the independent distributions."""
    return d.batchShape()


@typed
def eventShape(d: Distribution) -> list[int]:
    """The shape of one outcome."""
    return d.eventShape()


@typed
def expand(d: _D, shape: Sequence[int]) -> _D:
    """The distribution broadcast to a shape."""
    return d.expand(shape)


@typed
def support(d: Distribution) -> Constraint:
    """The test for possible outcomes."""
    return d.support()


@typed
def mean(d: Distribution) -> Tensor:
    """The mean."""
    return d.mean()


@typed
def variance(d: Distribution) -> Tensor:
    """The variance."""
    return d.variance()


@typed
def sample(d: Distribution, shape: Sequence[int]) -> Tensor:
    """Draws from the global stream, of shape `extendedShape(d, shape)`."""
    return d.sample(shape)


@typed
def logProb(d: Distribution, value: Tensor) -> Tensor:
    """The logarithm of each outcome's probability."""
    return d.logProb(value)


@typed
def entropy(d: Distribution) -> Tensor:
    """The entropy, in nats."""
    return d.entropy()


@typed
def enumerateSupport(d: Distribution, doExpand: bool) -> Tensor:
    """Every outcome, along the first dimension; broadcast to the batch if `doExpand`."""
    return d.enumerateSupport(doExpand)


@typed
def stddev(d: Distribution) -> Tensor:
    """The root of the variance."""
    return ops.sqrt(d.variance())


@typed
def perplexity(d: Distribution) -> Tensor:
    """The exponential of the entropy."""
    return ops.exp(d.entropy())


@typed
def extendedShape(d: Distribution, shape: Sequence[int]) -> list[int]:
    """`shape`, then the batch's, then an outcome's."""
    return [*shape, *d.batchShape(), *d.eventShape()]


@typed
def clampProbs(probs: Tensor) -> Tensor:
    """Probabilities kept 1e-6 away from 0 and from 1."""
    return ops.clamp(probs, _MARGIN, 1 - _MARGIN)


@typed
def probsToLogits(isBinary: bool, probs: Tensor) -> Tensor:
    """The log odds, or else the logarithm, of `clampProbs(probs)`."""
    return ops.logit(probs, _MARGIN) if isBinary else ops.log(clampProbs(probs))


@typed
def logitsToProbs(isBinary: bool, logits: Tensor) -> Tensor:
    """The sigmoid, or else the softmax along the last dimension."""
    return ops.sigmoid(logits) if isBinary else ops.softmax(logits, -1)
