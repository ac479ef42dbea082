"""Convolutional layers."""

from collections.abc import Sequence

from ....core.errors import ShapeError
from ....core.nn import convolution
from .._dialect import check_fields, checked, given
from .._tensor import Tensor
from ._conv_configs import (
    Conv1DConfig,
    Conv2DConfig,
    Conv3DConfig,
    ConvTranspose1DConfig,
    ConvTranspose2DConfig,
    ConvTranspose3DConfig,
    _ConvConfig,
    _TransposedConfig,
)
from ._layer import Layer, weight_and_bias
from ._path import Path

__all__ = [
    "Conv1D", "Conv2D", "Conv3D", "ConvTranspose1D", "ConvTranspose2D", "ConvTranspose3D", "NewConv",
    "NewConv1D", "NewConv2D", "NewConv3D", "NewConvTranspose1D", "NewConvTranspose2D", "NewConvTranspose3D",
]  # fmt: skip


class _Convolution(Layer):
    def __init__(self, vs: Path, inDim: int, outDim: int, ksizes: Sequence[int], config: _ConvConfig) -> None:
        check_fields(config)
        if len(ksizes) != config._rank or min(ksizes) < 1:
            raise ShapeError(
                "expected {rank} positive kernel sizes, but got {sizes}", rank=config._rank, sizes=ksizes
            )
        if config.Groups < 1 or inDim % config.Groups or outDim % config.Groups:
            raise ShapeError(
                "{inputs} and {outputs} channels do not form {groups} groups",
                inputs=inDim,
                outputs=outDim,
                groups=config.Groups,
            )
        whole, grouped = (inDim, outDim) if isinstance(config, _TransposedConfig) else (outDim, inDim)
        self.Config = config
        self.Ws, self.Bs = weight_and_bias(vs, [whole, grouped // config.Groups, *ksizes], outDim, config)

    @checked
    def Forward(self, xs: Tensor) -> Tensor:
        """The output for `xs`, of shape `[batch, channels, *sizes]`."""
        c = self.Config
        common = (c._rank, xs, self.Ws, given(self.Bs), c.Stride, c.Padding)
        if isinstance(c, _TransposedConfig):
            return convolution.convolve_transposed(*common, c.OutputPadding, c.Groups, c.Dilation)
        return convolution.convolve(*common, c.Dilation, c.Groups)


class Conv1D(_Convolution):
    """A convolution over one dimension. `Ws` is `[out, in / groups, *kernel]`."""


@checked
def NewConv1D(vs: Path, inDim: int, outDim: int, k: int, cfg: Conv1DConfig) -> Conv1D:
    """A `Conv1D`, with the variables `weight` and `bias`."""
    return Conv1D(vs, inDim, outDim, [k], cfg)


class Conv2D(_Convolution):
    """A convolution over two dimensions. `Ws` is `[out, in / groups, *kernel]`."""


@checked
def NewConv2D(vs: Path, inDim: int, outDim: int, k: int, cfg: Conv2DConfig) -> Conv2D:
    """A `Conv2D`, with the variables `weight` and `bias`."""
    return Conv2D(vs, inDim, outDim, [k, k], cfg)


class Conv3D(_Convolution):
    """A convolution over three dimensions. `Ws` is `[out, in / groups, *kernel]`."""


@checked
def NewConv3D(vs: Path, inDim: int, outDim: int, k: int, cfg: Conv3DConfig) -> Conv3D:
    """A `Conv3D`, with the variables `weight` and `bias`."""
    return Conv3D(vs, inDim, outDim, [k, k, k], cfg)


class ConvTranspose1D(_Convolution):
    """A transposed convolution over one dimension. `Ws` is `[in, out / groups, *kernel]`."""


@checked
def NewConvTranspose1D(
    vs: Path, inDim: int, outDim: int, ksizes: Sequence[int], cfg: ConvTranspose1DConfig
) -> ConvTranspose1D:
    """A `ConvTranspose1D`, with the variables `weight` and `bias`."""
    return ConvTranspose1D(vs, inDim, outDim, ksizes, cfg)


class ConvTranspose2D(_Convolution):
    """A transposed convolution over two dimensions. `Ws` is `[in, out / groups, *kernel]`."""


@checked
def NewConvTranspose2D(
    vs: Path, inDim: int, outDim: int, ksizes: Sequence[int], cfg: ConvTranspose2DConfig
) -> ConvTranspose2D:
    """A `ConvTranspose2D`, with the variables `weight` and `bias`."""
    return ConvTranspose2D(vs, inDim, outDim, ksizes, cfg)


class ConvTranspose3D(_Convolution):
    """A transposed convolution over three dimensions. `Ws` is `[in, out / groups, *kernel]`."""


@checked
def NewConvTranspose3D(
    vs: Path, inDim: int, outDim: int, ksizes: Sequence[int], cfg: ConvTranspose3DConfig
) -> ConvTranspose3D:
    """A `ConvTranspose3D`, with the variables `weight` and `bias`."""
    return ConvTranspose3D(vs, inDim, outDim, ksizes, cfg)


@checked
def NewConv(
    vs: Path,
    inDim: int,
    outDim: int,
    ksizes: Sequence[int],
    config: Conv1DConfig | Conv2DConfig | Conv3DConfig,
) -> Conv1D | Conv2D | Conv3D:
    """The convolution that the config is for, with a kernel size for each dimension."""
    return (Conv1D, Conv2D, Conv3D)[config._rank - 1](vs, inDim, outDim, ksizes, config)
