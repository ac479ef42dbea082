"""The random ops as Java's classes, for `Nd4j.getExecutioner().exec`. Each overwrites its `z`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any, ClassVar, overload

from ...core import dtypes, ops
from ...core.random import counter
from ...core.random.counter import CounterGenerator
from ...core.tensor import count_of, dtype_of, shape_of
from ._array import INDArray
from ._conditions import fitted
from ._data_type import DataType, core_dtype
from ._dialect import Ints, checked, listed, overloaded
from ._executioner import Op
from ._families import stored


def _new(dataType: DataType, shape: Any) -> INDArray:
    return ops.zeros(INDArray, listed(shape), core_dtype(dataType))


class RandomOp(Op):
    """An op that draws."""

    _x: Any
    _z: Any
    _parameters: Any

    def _set(self, x: INDArray | None, z: INDArray, *parameters: Any) -> None:
        self._x, self._z, self._parameters = x, z, parameters

    def _fill(self, draw: Callable[..., INDArray], first: Sequence[Any], *last: Any) -> INDArray:
        """Overwrite `z` with what a core function makes of the parameters, between other arguments."""
        return stored(self._z, draw(*first, *self._parameters, *last))


class UniformDistribution(RandomOp):
    """Uniform draws on [low, high)."""

    @overload
    def __init__(self, z: INDArray, high: float = 1, /) -> None:
        self._set(None, z, 0, high)

    @overload
    def __init__(self, z: INDArray, low: float, high: float) -> None:
        self._set(None, z, low, high)

    @overload
    def __init__(self, low: float, high: float, dataType: DataType, /, *shape: Ints) -> None:
        self._set(None, _new(dataType, shape), low, high)

    @overloaded
    def __init__(self, *arguments: Any, **options: Any) -> None:
        """For an array, or for a new one of a type and shape."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return self._fill(counter.uniform, (INDArray, shape_of(self._z), dtype_of(self._z)), generator)


class NormalOp(RandomOp):
    """An op that draws from a normal distribution, with one mean or one for each element."""

    @overload
    def __init__(self, z: INDArray, stddev: float = 1, /) -> None:
        self._set(None, z, 0, stddev)

    @overload
    def __init__(self, z: INDArray, mean: float | INDArray, stddev: float) -> None:
        self._set(None, z, fitted(z, mean), stddev)

    @overload
    def __init__(self, mean: float, stddev: float, dataType: DataType, /, *shape: Ints) -> None:
        self._set(None, _new(dataType, shape), mean, stddev)

    @overloaded
    def __init__(self, *arguments: Any, **options: Any) -> None:
        """For an array, or for a new one of a type and shape."""

    def _normal(self, fill: Callable[..., INDArray], generator: CounterGenerator) -> INDArray:
        mean, stddev = self._parameters
        form = INDArray, shape_of(self._z), dtypes.working(dtype_of(self._z))
        if isinstance(mean, INDArray):
            return ops.add(fill(*form, 0, stddev, generator), mean)
        return fill(*form, mean, stddev, generator)


class GaussianDistribution(NormalOp):
    """Normal draws."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return ops.copy(self._z, self._normal(counter.normal, generator))


class LogNormalDistribution(NormalOp):
    """The exponentials of normal draws."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return ops.copy(self._z, ops.exp(self._normal(counter.normal, generator)))


class TruncatedNormalDistribution(NormalOp):
    """Normal draws within two standard deviations of the mean."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return ops.copy(self._z, self._normal(counter.truncated_normal, generator))


class BinomialOp(RandomOp):
    """An op that counts successes."""

    _by_trial: ClassVar[bool] = False

    def _run(self, generator: CounterGenerator) -> INDArray:
        trials, p = self._parameters
        chances = p if isinstance(p, INDArray) else ops.full(INDArray, (), p, dtypes.float64)
        dtype = dtype_of(self._z) if self._z.isR() else dtypes.float64
        counts = counter.binomial(
            INDArray, shape_of(self._z), dtype, trials, chances, generator, self._by_trial
        )
        return ops.copy(self._z, counts)


class BernoulliDistribution(BinomialOp):
    """1 with a chance, or with each element's own, and otherwise 0."""

    @overload
    def __init__(self, z: INDArray, p: float | INDArray) -> None:
        self._set(None, z, 1, p)

    @overload
    def __init__(self, p: float, dataType: DataType, /, *shape: Ints) -> None:
        self._set(None, _new(dataType, shape), 1, p)

    @overloaded
    def __init__(self, *arguments: Any, **options: Any) -> None:
        """For an array, or for a new one of a type and shape."""


class BinomialDistributionEx(BinomialOp):
    """The successes in some trials. An array `p` has a chance for each element."""

    @overload
    def __init__(self, z: INDArray, trials: int, p: float | INDArray) -> None:
        self._set(None, z, trials, p)

    @overload
    def __init__(self, z: INDArray, p: INDArray, /) -> None:
        self._set(None, z, count_of(p), p)

    @overload
    def __init__(self, trials: int, p: float, dataType: DataType, /, *shape: Ints) -> None:
        self._set(None, _new(dataType, shape), trials, p)

    @overloaded
    def __init__(self, *arguments: Any, **options: Any) -> None:
        """For an array, or for a new one of a type and shape. `trials` defaults to the number of chances."""


class BinomialDistribution(BinomialDistributionEx):
    """The successes in some trials. An array `p` has a chance for each trial."""

    _by_trial = True


class DropOutOp(RandomOp):
    """An op that keeps each element of `x` with the chance `p`."""

    @overload
    def __init__(self, x: INDArray, p: float) -> None:
        self._set(x, x, p)

    @overload
    def __init__(self, x: INDArray, z: INDArray, p: float) -> None:
        self._set(x, z, p)

    @overloaded
    def __init__(self, *arguments: Any, **options: Any) -> None:
        """Without `z`, it overwrites `x`."""


class DropOut(DropOutOp):
    """Each element with the chance `p`, and otherwise 0."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return self._fill(counter.dropout, [self._x], generator)


class DropOutInverted(DropOutOp):
    """`DropOut`, with the kept elements divided by `p`."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return self._fill(counter.inverted_dropout, [self._x], generator)


class AlphaDropOut(RandomOp):
    """`alpha * x + beta`, after each element that is not kept has been replaced by `alphaPrime`."""

    @overload
    def __init__(self, x: INDArray, p: float, alpha: float, alphaPrime: float, beta: float) -> None:
        self._set(x, x, p, alpha, beta, alphaPrime)

    @overload
    def __init__(
        self, x: INDArray, z: INDArray, p: float, alpha: float, alphaPrime: float, beta: float
    ) -> None:
        self._set(x, z, p, alpha, beta, alphaPrime)

    @overloaded
    def __init__(self, *arguments: Any, **options: Any) -> None:
        """Without `z`, it overwrites `x`."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return self._fill(counter.alpha_dropout, [self._x], generator)


class ProbablisticMerge(RandomOp):
    """Each element of `y` with the chance `p`, and otherwise `x`'s. The spelling is ND4J's."""

    @overload
    def __init__(self, x: INDArray, y: INDArray, p: float) -> None:
        self._set(x, x, y, p)

    @overload
    def __init__(self, x: INDArray, y: INDArray, z: INDArray, p: float) -> None:
        self._set(x, z, y, p)

    @overloaded
    def __init__(self, *arguments: Any, **options: Any) -> None:
        """Without `z`, it overwrites `x`."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        return self._fill(counter.merge, [self._x], generator)


class Choice(RandomOp):
    """Elements of `source`, drawn with their chances."""

    @checked
    def __init__(self, source: INDArray, probabilities: INDArray, z: INDArray) -> None:
        self._set(source, z, probabilities)

    def _run(self, generator: CounterGenerator) -> INDArray:
        return self._fill(counter.choice, [self._x], shape_of(self._z), generator)


class Linspace(RandomOp):
    """Evenly spaced values, both ends included. It draws nothing."""

    @overload
    def __init__(self, z: INDArray, start: float, end: float) -> None:
        self._set(None, z, start, end)

    @overload
    def __init__(self, start: float, end: float, length: int, dataType: DataType) -> None:
        self._set(None, _new(dataType, (length,)), start, end)

    @overloaded
    def __init__(self, *arguments: Any, **options: Any) -> None:
        """For an array, or for a new vector."""

    def _run(self, generator: CounterGenerator) -> INDArray:
        start, end = self._parameters
        values = ops.linspace(INDArray, start, end, count_of(self._z), dtype_of(self._z))
        return ops.copy(self._z, ops.reshape(values, shape_of(self._z)))
