"""The random factories, `choice` and `shuffle`."""

from __future__ import annotations

import math
from collections.abc import Sequence
from random import Random
from typing import Any, overload

from ....core import nd4j, ops
from ....core.errors import ArgumentError, ShapeError
from ....core.random import counter
from ....core.random.counter import CounterGenerator
from ....core.tensor import Tensor, begin_write, rank_of, shape_of
from .._array import INDArray
from .._data_type import DataType, defaults
from .._dialect import Ints, Order, checked, listed, overloaded
from .._distributions import Distribution, DistributionFactory
from .._generator import RandomFactory, RandomGenerator, shared
from .._methods.parts import subtensors
from .._order import laid_out, layout
from .arranging import Arrays

_UNIFORM, _NORMAL = Distribution("uniform", (0, 1)), Distribution("normal", (0, 1))


def _drawn(distribution: Distribution, where: Any, rng: int | RandomGenerator = shared) -> INDArray:
    """Draws for a shape or a target. As in ND4J, a seed is given to the shared generator."""
    if isinstance(rng, int):
        shared.setSeed(rng)
        rng = shared
    if isinstance(where, INDArray):
        return distribution._fill(where, rng._state)
    shape, dtype, order = layout(where, defaults.floating)
    return laid_out(distribution._drawn(shape, dtype, rng._state), order)


def _between(low: float, high: float) -> Distribution:
    if low > high:
        raise ArgumentError("the range cannot run from {low} to {high}", low=low, high=high)
    return Distribution("uniform", (low, high))


def _shape_or_target(values: Sequence[Any]) -> Any:
    if not any(isinstance(each, INDArray) for each in values):
        return values
    if len(values) > 1:
        raise ArgumentError("expected a shape, or else one array to overwrite")
    return values[0]


def state_of(rng: RandomGenerator | Random) -> CounterGenerator:
    """A generator's state. Python's `Random` stands for Java's, and seeds a new one."""
    if isinstance(rng, Random):
        return CounterGenerator(
            rng.getrandbits(64) & ~0xFFFF_0000, rng.getrandbits(64)
        )  # a full root draws badly
    return rng._state


def shuffle_alike(arrays: Sequence[INDArray], dimensions: Sequence[Any], state: CounterGenerator) -> None:
    """Put each array's subtensors in one random order. Those of a vector of rank 1 are its elements."""
    if len(arrays) != len(dimensions):
        raise ArgumentError("expected a list of dimensions for each array")
    spans = [[] if rank_of(x) == 1 else list(dims) for x, dims in zip(arrays, dimensions)]
    if any(rank_of(x) != 1 and not dims for x, dims in zip(arrays, spans)):
        raise ArgumentError("expected the dimensions that each shuffled part spans: 1 for a matrix's rows")
    counts = {math.prod(subtensors(x, dims)[1] if dims else shape_of(x)) for x, dims in zip(arrays, spans)}
    if len(counts) > 1:
        raise ShapeError("the arrays have different numbers of parts: {counts}", counts=sorted(counts))
    for x in arrays:
        begin_write(x)  # refuses before any is shuffled
    order = counter.permutation(Tensor, max(counts, default=0), state)
    for x, dims in {id(x): (x, dims) for x, dims in zip(arrays, spans)}.values():
        nd4j.reordered_subtensors(x, dims, order)


class Drawing:
    """The functions that draw random numbers."""

    @staticmethod
    def getRandom() -> RandomGenerator:
        """The generator that draws when no other is given. Its `setSeed` sets both states."""
        return shared

    @staticmethod
    def getRandomFactory() -> RandomFactory:
        """What makes new generators."""
        return RandomFactory()

    @staticmethod
    def getDistributions() -> DistributionFactory:
        """What makes distributions for `rand`."""
        return DistributionFactory()

    @staticmethod
    @overload
    def rand(*shape: int) -> INDArray:
        return counter.uniform(INDArray, shape, defaults.floating, 0, 1, shared._state)

    @staticmethod
    @overload
    def rand(seed: int, shape: Sequence[int], /) -> INDArray:
        return _drawn(_UNIFORM, shape, seed)

    @staticmethod
    @overload
    def rand(where: Sequence[int] | INDArray, rng: int | RandomGenerator = shared, /) -> INDArray:
        return _drawn(_UNIFORM, where, rng)

    @staticmethod
    @overload
    def rand(where: Sequence[int] | INDArray, distribution: Distribution, /) -> INDArray:
        return _drawn(distribution, where)

    @staticmethod
    @overload
    def rand(where: Sequence[int] | INDArray, low: float, high: float, rng: RandomGenerator, /) -> INDArray:
        return _drawn(_between(low, high), where, rng)

    @staticmethod
    @overload
    def rand(rows: int, columns: int, rng: RandomGenerator, /) -> INDArray:
        return _drawn(_UNIFORM, (rows, columns), rng)

    @staticmethod
    @overload
    def rand(low: float, high: float, rng: RandomGenerator, /, *shape: Ints) -> INDArray:
        return _drawn(_between(low, high), shape, rng)

    @staticmethod
    @overload
    def rand(source: RandomGenerator | Distribution, /, *shape: Ints) -> INDArray:
        return _drawn(source, shape) if isinstance(source, Distribution) else _drawn(_UNIFORM, shape, source)

    @staticmethod
    @overload
    def rand(*shape: Ints | DataType | Order) -> INDArray:
        return _drawn(_UNIFORM, shape)

    @staticmethod
    @overloaded
    def rand(*arguments: Any, **options: Any) -> Any:
        """Uniform, by default on [0, 1). `where` is a shape or an array to fill; `rng` may be a seed."""

    @staticmethod
    @overload
    def randn(*shape: int) -> INDArray:
        return counter.normal(INDArray, shape, defaults.floating, 0, 1, shared._state)

    @staticmethod
    @overload
    def randn(seed: int, shape: Sequence[int], /) -> INDArray:
        return _drawn(_NORMAL, shape, seed)

    @staticmethod
    @overload
    def randn(where: Sequence[int] | INDArray, rng: int | RandomGenerator = shared, /) -> INDArray:
        return _drawn(_NORMAL, where, rng)

    @staticmethod
    @overload
    def randn(mean: float, std: float, where: Sequence[int] | INDArray, rng: RandomGenerator, /) -> INDArray:
        return _drawn(Distribution("normal", (mean, std)), where, rng)

    @staticmethod
    @overload
    def randn(rng: RandomGenerator, /, *shape: Ints) -> INDArray:
        return _drawn(_NORMAL, shape, rng)

    @staticmethod
    @overload
    def randn(*shape: Ints | DataType | Order) -> INDArray:
        return _drawn(_NORMAL, shape)

    @staticmethod
    @overloaded
    def randn(*arguments: Any, **options: Any) -> Any:
        """Normal draws, by default standard ones. Arguments are as for `rand`."""

    @staticmethod
    @checked
    def randomBernoulli(p: float, *shape: Ints | INDArray) -> INDArray:
        """1 with the chance `p`, and otherwise 0. In place of a shape, an array is overwritten."""
        return _drawn(Distribution("bernoulli", (p,)), _shape_or_target(shape))

    @staticmethod
    @checked
    def randomBinomial(nTrials: int, p: float, *shape: Ints | INDArray) -> INDArray:
        """The numbers of successes in `nTrials` trials. In place of a shape, an array is overwritten."""
        return _drawn(Distribution("binomial", (nTrials, p)), _shape_or_target(shape))

    @staticmethod
    @checked
    def randomExponential(rate: float, *shape: Ints | INDArray) -> INDArray:
        """Exponential draws, of mean `1 / rate`. In place of a shape, an array is overwritten."""
        return _drawn(Distribution("exponential", (rate,)), _shape_or_target(shape))

    @staticmethod
    @checked
    def choice(
        source: INDArray, probs: INDArray, target: int | INDArray, rng: RandomGenerator = shared
    ) -> INDArray:
        """Elements of `source`, drawn with their chances: so many of them, or into an array."""
        if isinstance(target, INDArray):
            return ops.copy(target, counter.choice(source, probs, shape_of(target), rng._state))
        if target < 1:
            raise ArgumentError("the number of samples must be at least 1, not {count}", count=target)
        return counter.choice(source, probs, (target,), rng._state)

    @staticmethod
    @overload
    def shuffle(arrays: Arrays, *dimensions: Ints) -> None:
        Drawing.shuffle(arrays, shared, *dimensions)

    @staticmethod
    @overload
    def shuffle(arrays: Arrays, rng: RandomGenerator | Random, /, *dimensions: Ints) -> None:
        parts = listed([arrays])
        shuffle_alike(parts, [listed(dimensions)] * len(parts), state_of(rng))

    @staticmethod
    @overload
    def shuffle(
        arrays: Sequence[INDArray], rng: RandomGenerator | Random, dimensions: Sequence[Sequence[int]], /
    ) -> None:
        shuffle_alike(arrays, dimensions, state_of(rng))

    @staticmethod
    @overloaded
    def shuffle(*arguments: Any, **options: Any) -> Any:
        """Shuffle, in place, the parts that span some dimensions: 1 for rows. Several arrays move alike."""
