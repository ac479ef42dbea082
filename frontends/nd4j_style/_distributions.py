"""The distributions that `Nd4j.getDistributions` makes, and `Nd4j.rand` takes."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ...core import dtypes, ops
from ...core.dtypes import DType
from ...core.random import counter
from ...core.random.counter import CounterGenerator
from ._array import INDArray
from ._data_type import defaults
from ._dialect import checked
from ._generator import shared


def _binomial(cls: Any, shape: Any, dtype: DType, trials: int, p: float, generator: Any) -> Any:
    return counter.binomial(cls, shape, dtype, trials, ops.full(cls, (), p, dtypes.float64), generator)


_FILLS = {
    "uniform": counter.uniform,
    "normal": counter.normal,
    "log-normal": counter.log_normal,
    "truncated normal": counter.truncated_normal,
    "bernoulli": counter.bernoulli,
    "binomial": _binomial,
    "exponential": counter.exponential,
}


@dataclass(frozen=True)
class Distribution:
    """A distribution with its parameters. `Nd4j.getDistributions()` makes these."""

    _kind: str
    _parameters: tuple[float, ...]

    def _drawn(self, shape: Sequence[int], dtype: DType, generator: CounterGenerator) -> INDArray:
        fill: Any = _FILLS[self._kind]
        return fill(INDArray, shape, dtype, *self._parameters, generator)

    def _fill(self, target: INDArray, generator: CounterGenerator) -> INDArray:
        return ops.copy(target, self._drawn(target._array.shape, target._array.dtype, generator))

    @checked
    def sample(self, shape: Sequence[int] | INDArray) -> INDArray:
        """Draws from `Nd4j.getRandom()`: a new array of a shape, or else an array overwritten."""
        if isinstance(shape, INDArray):
            return self._fill(shape, shared._state)
        return self._drawn(shape, defaults.floating, shared._state)


class DistributionFactory:
    """Makes distributions. `Nd4j.getDistributions` gives one."""

    @checked
    def createUniform(self, low: float, high: float) -> Distribution:
        """Uniform on [low, high)."""
        return Distribution("uniform", (low, high))

    @checked
    def createNormal(self, mean: float, std: float) -> Distribution:
        """Normal."""
        return Distribution("normal", (mean, std))

    @checked
    def createLogNormal(self, mean: float, std: float) -> Distribution:
        """The exponential of a normal with these parameters."""
        return Distribution("log-normal", (mean, std))

    @checked
    def createTruncatedNormal(self, mean: float, std: float) -> Distribution:
        """Normal, within two standard deviations of the mean."""
        return Distribution("truncated normal", (mean, std))

    @checked
    def createBinomial(self, n: int, p: float) -> Distribution:
        """The number of successes in `n` trials."""
        return Distribution("binomial", (n, p))
