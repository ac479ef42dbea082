"""Batch and layer normalisation."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from ....core import ops
from ....core.checks import require_rank
from ....core.errors import ArgumentError
from ....core.nn import normalisation
from .._dialect import check_fields, checked, given
from .._kinds import default_dtype
from .._tensor import NewTensor, Tensor
from ._init import Init, NewConstInit, NewUniformInit
from ._layer import Layer
from ._path import NewBuffer, Path

__all__ = [
    "BatchNorm", "BatchNorm1D", "BatchNorm2D", "BatchNorm3D", "BatchNormConfig", "DefaultBatchNormConfig",
    "DefaultLayerNormConfig", "LayerNorm", "LayerNormConfig", "NewBatchNorm", "NewLayerNorm",
]  # fmt: skip


@dataclass(slots=True)
class BatchNormConfig:
    """How a batch norm starts and runs. Unlike PyTorch's, its scales start uniform on [0, 1)."""

    CudnnEnable: bool = True
    Eps: float = 1e-5
    Momentum: float = 0.1
    WsInit: Init = field(default_factory=lambda: NewUniformInit(0, 1))
    BsInit: Init = field(default_factory=lambda: NewConstInit(0))


def DefaultBatchNormConfig() -> BatchNormConfig:
    """gotch's defaults."""
    return BatchNormConfig()


class BatchNorm:
    """Normalises each channel: by the batch in training, and otherwise by the running statistics."""

    def __init__(self, vs: Path, nd: int, outDim: int, config: BatchNormConfig) -> None:
        check_fields(config)
        if nd < 1:
            raise ArgumentError("a batch norm has at least 1 dimension, not {nd}", nd=nd)
        self.Nd, self._config = nd, config
        self.Ws = vs._made("weight", [outDim], config.WsInit, True)
        self.Bs = vs._made("bias", [outDim], config.BsInit, True)
        self.RunningMean = NewBuffer(vs, "running_mean", ops.zeros(Tensor, [outDim], default_dtype()))
        self.RunningVar = NewBuffer(vs, "running_var", ops.ones(Tensor, [outDim], default_dtype()))

    @checked
    def ForwardT(self, xs: Tensor, train: bool) -> Tensor:
        """`xs` normalised. Training also updates the running statistics."""
        require_rank(xs, "the input", *((2, 3) if self.Nd == 1 else (self.Nd + 2,)))
        config = self._config
        return normalisation.batch_norm(
            xs, self.RunningMean, self.RunningVar, self.Ws, self.Bs, train, config.Momentum, config.Eps
        )

    def Forward(self, xs: Tensor) -> Tensor:
        """`ForwardT` in training."""
        return self.ForwardT(xs, True)


@checked
def NewBatchNorm(vs: Path, nd: int, outDim: int, config: BatchNormConfig) -> BatchNorm:
    """A batch norm over `nd` spatial dimensions."""
    return BatchNorm(vs, nd, outDim, config)


@checked
def BatchNorm1D(vs: Path, outDim: int, config: BatchNormConfig) -> BatchNorm:
    """A batch norm for `[batch, channels]` or `[batch, channels, length]`."""
    return BatchNorm(vs, 1, outDim, config)


@checked
def BatchNorm2D(vs: Path, outDim: int, config: BatchNormConfig) -> BatchNorm:
    """A batch norm for `[batch, channels, height, width]`."""
    return BatchNorm(vs, 2, outDim, config)


@checked
def BatchNorm3D(vs: Path, outDim: int, config: BatchNormConfig) -> BatchNorm:
    """A batch norm for `[batch, channels, depth, height, width]`."""
    return BatchNorm(vs, 3, outDim, config)


@dataclass(slots=True)
class LayerNormConfig:
    """How a layer norm starts and runs, and what its variables are called."""

    CudnnEnable: bool = True
    Eps: float = 1e-5
    ElementwiseAffine: bool = True
    WsInit: Init = field(default_factory=lambda: NewConstInit(1))
    BsInit: Init = field(default_factory=lambda: NewConstInit(0))
    WsName: str = "weight"
    BsName: str = "bias"


def DefaultLayerNormConfig() -> LayerNormConfig:
    """PyTorch's defaults."""
    return LayerNormConfig()


@dataclass(eq=False)
class LayerNorm(Layer):
    """Normalises over the last dimensions, then scales by `Ws` and adds `Bs` if they are defined."""

    Config: LayerNormConfig
    Ws: Tensor
    Bs: Tensor
    NormalizedShape: list[int]

    @checked
    def Forward(self, xs: Tensor) -> Tensor:
        """`xs` normalised."""
        return normalisation.layer_norm(
            xs, self.NormalizedShape, given(self.Ws), given(self.Bs), self.Config.Eps
        )


@checked
def NewLayerNorm(vs: Path, normalizedShape: Sequence[int], config: LayerNormConfig) -> LayerNorm:
    """A layer norm over last dimensions of these sizes."""
    check_fields(config)
    layer = LayerNorm(config, NewTensor(), NewTensor(), list(normalizedShape))
    if config.ElementwiseAffine:
        layer.Ws = vs._made(config.WsName, normalizedShape, config.WsInit, True)
        layer.Bs = vs._made(config.BsName, normalizedShape, config.BsInit, True)
    return layer
