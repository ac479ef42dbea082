"""Starting values for weights of shape `[out, in, *kernel]`, drawn from the global stream."""

from collections.abc import Sequence
from dataclasses import dataclass

from ...core import dtypes
from ...core.nn import initialisers
from ._dialect import Record, primed, typed
from ._tensor import Tensor
from ._types import Constructors

__all__ = [
    "FanIn", "FanMode", "FanOut", "Identity", "LeakyRelu", "NonLinearity", "Relu", "Sigmoid", "Tanh",
    "calculateFan", "calculateGain", "kaimingFC", "kaimingNormal", "kaimingUniform", "xavierNormal",
    "xavierUniform",
]  # fmt: skip


class FanMode(Constructors):
    """Whether to keep the variance of the forward pass or of the backward one."""

    FanIn = "fan_in"
    FanOut = "fan_out"


FanIn, FanOut = FanMode.FanIn, FanMode.FanOut


class NonLinearity(Constructors):
    """What follows a layer. `LeakyRelu(slope)` may stand wherever one of these does."""

    Identity = "linear"
    Sigmoid = "sigmoid"
    Tanh = "tanh"
    Relu = "relu"


Identity, Sigmoid, Tanh, Relu = (
    NonLinearity.Identity,
    NonLinearity.Sigmoid,
    NonLinearity.Tanh,
    NonLinearity.Relu,
)


@dataclass(frozen=True)
class LeakyRelu(Record):
    """The nonlinearity that scales negative values by `slope`."""

    slope: float


@typed
def calculateGain(nonlinearity: NonLinearity | LeakyRelu) -> float:
    """The factor that keeps the variance through a nonlinearity."""
    if isinstance(nonlinearity, LeakyRelu):
        return initialisers.gain_for("leaky_relu", nonlinearity.slope)
    return initialisers.gain_for(nonlinearity.value)


@typed
def calculateFan(shape: Sequence[int]) -> tuple[int, int]:
    """How many inputs each output sums, and how many outputs each input feeds."""
    return initialisers.fans(shape)


def _kaimingUniform(shape: Sequence[int]) -> Tensor:
    return kaimingUniform(FanIn, LeakyRelu(0), shape)


@primed(_kaimingUniform)
def kaimingUniform(mode: FanMode, nonlinearity: NonLinearity | LeakyRelu, shape: Sequence[int]) -> Tensor:
    """Uniform draws of deviation `gain / sqrt(fan)`. A shape alone takes `FanIn` and `LeakyRelu(0)`."""
    return initialisers.kaiming(Tensor, shape, dtypes.float32, calculateGain(nonlinearity), mode.value)


def _kaimingNormal(shape: Sequence[int]) -> Tensor:
    return kaimingNormal(FanIn, LeakyRelu(0), shape)


@primed(_kaimingNormal)
def kaimingNormal(mode: FanMode, nonlinearity: NonLinearity | LeakyRelu, shape: Sequence[int]) -> Tensor:
    """`kaimingUniform` with normal draws."""
    return initialisers.kaiming(
        Tensor, shape, dtypes.float32, calculateGain(nonlinearity), mode.value, normal=True
    )


def _xavierUniform(shape: Sequence[int]) -> Tensor:
    return xavierUniform(1, shape)


@primed(_xavierUniform)
def xavierUniform(gain: float, shape: Sequence[int]) -> Tensor:
    """Uniform draws of deviation `gain * sqrt(2 / (fan in + fan out))`. A shape alone takes gain 1."""
    return initialisers.xavier(Tensor, shape, dtypes.float32, gain)


def _xavierNormal(shape: Sequence[int]) -> Tensor:
    return xavierNormal(1, shape)


@primed(_xavierNormal)
def xavierNormal(gain: float, shape: Sequence[int]) -> Tensor:
    """`xavierUniform` with normal draws."""
    return initialisers.xavier(Tensor, shape, dtypes.float32, gain, normal=True)


@typed
def kaimingFC(shape: Sequence[int]) -> tuple[Tensor, Tensor]:
    """A `kaimingUniform` weight, and a bias that is uniform within `1 / sqrt(fan in)`."""
    weight = _kaimingUniform(shape)
    return weight, initialisers.fan_in_uniform(Tensor, shape[:1], dtypes.float32, initialisers.fans(shape)[0])
