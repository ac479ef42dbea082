"""Initialisers: where a variable's first values come from."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, runtime_checkable

from ....core import dtypes, ops
from ....core.autograd import graph
from ....core.checks import require_choice
from ....core.nn import initialisers
from ....core.random import pytorch as random
from ....core.tensor import dtype_of, shape_of
from .._dialect import checked, refusal
from .._kinds import CPU, Device, DType, default_dtype, dtype_for, placed
from .._results import twin
from .._tensor import Tensor
from ._options import Option, as_keywords

__all__ = [
    "CalculateFans", "Init", "KaimingOption", "MustCalculateFans", "NewConstInit", "NewGlorotNInit",
    "NewKaimingUniformInit", "NewRandnInit", "NewUniformInit", "WithKaimingMode", "WithKaimingNegativeSlope",
    "WithKaimingNonLinearity", "XavierUniform_",
]  # fmt: skip


@runtime_checkable
class Init(Protocol):
    """Anything that can make a variable's first values."""

    def InitTensor(self, dims: Sequence[int], device: Device, /) -> Tensor:
        """A new tensor."""
        ...


@dataclass(frozen=True)
class _Drawn:
    """A built-in initialiser: a function of the core, and its parameters."""

    _function: Callable[..., Tensor]
    _parameters: tuple[Any, ...]

    def __repr__(self) -> str:
        return f"Init({self._function.__name__.lstrip('_')}, {', '.join(map(str, self._parameters))})"

    def _draw(self, shape: Sequence[int], dtype: dtypes.DType) -> Tensor:
        return self._function(Tensor, shape, dtype, *self._parameters)

    @checked
    def InitTensor(self, dims: Sequence[int], device: Device = CPU, dtype: DType | None = None) -> Tensor:
        """A new tensor, by default of `DefaultDType`."""
        return self._draw(dims, placed(dtype or dtype_for(default_dtype()), device))

    @checked
    def Set(self, tensor: Tensor) -> None:
        """Overwrite a tensor with new values, unrecorded."""
        with graph.grad_mode(False):
            ops.copy(tensor, self._draw(shape_of(tensor), dtype_of(tensor)))


def first_values(ini: Init, dims: Sequence[int]) -> Tensor:
    """What an initialiser, built in or the user's, gives a new variable."""
    x = ini._draw(dims, default_dtype()) if isinstance(ini, _Drawn) else ini.InitTensor(list(dims), CPU)
    if not isinstance(x, Tensor):
        raise refusal("the result of InitTensor", "Tensor", x)
    return x


def _constant(cls: type[Tensor], shape: Sequence[int], dtype: dtypes.DType, value: float) -> Tensor:
    return ops.full(cls, shape, value, dtype)


@checked
def NewConstInit(v: float) -> _Drawn:
    """One value everywhere."""
    return _Drawn(_constant, (v,))


@checked
def NewRandnInit(mean: float, stdev: float) -> _Drawn:
    """Normal draws."""
    return _Drawn(random.normal, (mean, stdev))


@checked
def NewUniformInit(lo: float, up: float) -> _Drawn:
    """Uniform draws on [lo, up)."""
    return _Drawn(random.uniform, (lo, up))


def NewGlorotNInit() -> _Drawn:
    """Normal draws with variance 2 / (fan-in + fan-out)."""
    return _Drawn(initialisers.xavier, (1, True))


class KaimingOption(Option):
    """An option of `NewKaimingUniformInit`."""


@checked
def WithKaimingMode(v: str) -> KaimingOption:
    """Scale by "fanIn", the default, or "fanOut"."""
    return KaimingOption("mode", v)


@checked
def WithKaimingNonLinearity(v: str) -> KaimingOption:
    """The nonlinearity that follows; by default "leaky_relu"."""
    return KaimingOption("nonlinearity", v)


@checked
def WithKaimingNegativeSlope(v: float) -> KaimingOption:
    """The slope of "leaky_relu" below zero; by default 0."""
    return KaimingOption("slope", v)


def _kaiming(mode: str = "fanIn", nonlinearity: str = "leaky_relu", slope: float = 0) -> _Drawn:
    require_choice(mode, "the mode", ("fanIn", "fanOut"))
    gain, fan = initialisers.gain_for(nonlinearity, slope), "fan_in" if mode == "fanIn" else "fan_out"
    return _Drawn(initialisers.kaiming, (gain, fan))


@checked
def NewKaimingUniformInit(*opts: KaimingOption) -> _Drawn:
    """Uniform draws, by default within sqrt(6 / fan-in)."""
    return _kaiming(**as_keywords(opts))


def default_weights() -> Init:
    """How PyTorch starts linear and convolutional weights: uniformly within 1 / sqrt(fan-in)."""
    return _kaiming(slope=math.sqrt(5))


def default_biases(weight_shape: Sequence[int]) -> Init:
    """How PyTorch starts the bias that goes with a weight."""
    fan_in = initialisers.fans(weight_shape)[0]
    return _Drawn(initialisers.fan_in_uniform, (fan_in,))


@checked
def XavierUniform_(x: Tensor, gain: float = 1) -> None:
    """Overwrite a tensor with uniform draws of variance 2 * gain**2 / (fan-in + fan-out)."""
    _Drawn(initialisers.xavier, (gain,)).Set(x)


@checked
def MustCalculateFans(shape: Sequence[int]) -> tuple[int, int]:
    """The fan-in and fan-out of a weight of shape `[out, in, *kernel]`."""
    return initialisers.fans(shape)


CalculateFans = twin(MustCalculateFans)
