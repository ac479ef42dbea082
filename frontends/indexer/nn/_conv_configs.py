"""The configs of convolutional layers, and their options."""

from dataclasses import dataclass, field
from typing import ClassVar

from .._dialect import checked
from ._init import Init, default_weights
from ._options import Option, applied

__all__ = [
    "Conv1DConfig", "Conv1DConfigOpt", "Conv2DConfig", "Conv2DConfigOpt", "Conv3DConfig", "Conv3DConfigOpt",
    "ConvTranspose1DConfig", "ConvTranspose2DConfig", "ConvTranspose3DConfig", "DefaultConv1DConfig",
    "DefaultConv2DConfig", "DefaultConv3DConfig", "DefaultConvTranspose1DConfig",
    "DefaultConvTranspose2DConfig", "DefaultConvTranspose3DConfig", "NewConv1DConfig", "NewConv2DConfig",
    "NewConv3DConfig", "WithBias1D", "WithBias2D", "WithBias3D", "WithBsInit1D", "WithBsInit2D",
    "WithBsInit3D", "WithDilation1D", "WithDilation2D", "WithDilation3D", "WithGroup1D", "WithGroup2D",
    "WithGroup3D", "WithPadding1D", "WithPadding2D", "WithPadding3D", "WithStride1D", "WithStride2D",
    "WithStride3D", "WithWsInit1D", "WithWsInit2D", "WithWsInit3D",
]  # fmt: skip


@dataclass(slots=True)
class _ConvConfig:
    """A list that is left empty gets its default for each dimension."""

    _rank: ClassVar[int]
    Stride: list[int] = field(default_factory=list)
    Padding: list[int] = field(default_factory=list)
    Dilation: list[int] = field(default_factory=list)
    Groups: int = 1
    Bias: bool = True
    WsInit: Init = field(default_factory=default_weights)
    BsInit: Init | None = None

    def __post_init__(self) -> None:
        self.Stride = self.Stride or [1] * self._rank
        self.Padding = self.Padding or [0] * self._rank
        self.Dilation = self.Dilation or [1] * self._rank


@dataclass(slots=True)
class _TransposedConfig(_ConvConfig):
    OutputPadding: list[int] = field(default_factory=list)

    def __post_init__(self) -> None:
        _ConvConfig.__post_init__(self)
        self.OutputPadding = self.OutputPadding or [0] * self._rank


class Conv1DConfig(_ConvConfig):
    """How a convolution over one dimension starts and runs."""

    __slots__ = ()
    _rank = 1


def DefaultConv1DConfig() -> Conv1DConfig:
    """Stride 1, no padding, a bias, and PyTorch's starting values."""
    return Conv1DConfig()


class Conv2DConfig(_ConvConfig):
    """How a convolution over two dimensions starts and runs."""

    __slots__ = ()
    _rank = 2


def DefaultConv2DConfig() -> Conv2DConfig:
    """Stride 1, no padding, a bias, and PyTorch's starting values."""
    return Conv2DConfig()


class Conv3DConfig(_ConvConfig):
    """How a convolution over three dimensions starts and runs."""

    __slots__ = ()
    _rank = 3


def DefaultConv3DConfig() -> Conv3DConfig:
    """Stride 1, no padding, a bias, and PyTorch's starting values."""
    return Conv3DConfig()


class ConvTranspose1DConfig(_TransposedConfig):
    """How a transposed convolution over one dimension starts and runs."""

    __slots__ = ()
    _rank = 1


def DefaultConvTranspose1DConfig() -> ConvTranspose1DConfig:
    """Stride 1, no padding, a bias, and PyTorch's starting values."""
    return ConvTranspose1DConfig()


class ConvTranspose2DConfig(_TransposedConfig):
    """How a transposed convolution over two dimensions starts and runs."""

    __slots__ = ()
    _rank = 2


def DefaultConvTranspose2DConfig() -> ConvTranspose2DConfig:
    """Stride 1, no padding, a bias, and PyTorch's starting values."""
    return ConvTranspose2DConfig()


class ConvTranspose3DConfig(_TransposedConfig):
    """How a transposed convolution over three dimensions starts and runs."""

    __slots__ = ()
    _rank = 3


def DefaultConvTranspose3DConfig() -> ConvTranspose3DConfig:
    """Stride 1, no padding, a bias, and PyTorch's starting values."""
    return ConvTranspose3DConfig()


class Conv1DConfigOpt(Option):
    """An option of `NewConv1DConfig`."""


@checked
def WithStride1D(v: int) -> Conv1DConfigOpt:
    """How far apart windows start."""
    return Conv1DConfigOpt("Stride", [v])


@checked
def WithPadding1D(v: int) -> Conv1DConfigOpt:
    """How many zeros go on each side."""
    return Conv1DConfigOpt("Padding", [v])


@checked
def WithDilation1D(v: int) -> Conv1DConfigOpt:
    """How far apart a window's elements lie."""
    return Conv1DConfigOpt("Dilation", [v])


@checked
def WithGroup1D(v: int) -> Conv1DConfigOpt:
    """How many separate groups the channels form."""
    return Conv1DConfigOpt("Groups", v)


@checked
def WithBias1D(v: bool) -> Conv1DConfigOpt:
    """Whether there is a bias."""
    return Conv1DConfigOpt("Bias", v)


@checked
def WithWsInit1D(v: Init) -> Conv1DConfigOpt:
    """How the weight starts."""
    return Conv1DConfigOpt("WsInit", v)


@checked
def WithBsInit1D(v: Init) -> Conv1DConfigOpt:
    """How the bias starts."""
    return Conv1DConfigOpt("BsInit", v)


@checked
def NewConv1DConfig(*opts: Conv1DConfigOpt) -> Conv1DConfig:
    """The default config, with some fields changed."""
    return applied(Conv1DConfig(), opts)


class Conv2DConfigOpt(Option):
    """An option of `NewConv2DConfig`."""


@checked
def WithStride2D(v: int) -> Conv2DConfigOpt:
    """How far apart windows start."""
    return Conv2DConfigOpt("Stride", [v] * 2)


@checked
def WithPadding2D(v: int) -> Conv2DConfigOpt:
    """How many zeros go on each side."""
    return Conv2DConfigOpt("Padding", [v] * 2)


@checked
def WithDilation2D(v: int) -> Conv2DConfigOpt:
    """How far apart a window's elements lie."""
    return Conv2DConfigOpt("Dilation", [v] * 2)


@checked
def WithGroup2D(v: int) -> Conv2DConfigOpt:
    """How many separate groups the channels form."""
    return Conv2DConfigOpt("Groups", v)


@checked
def WithBias2D(v: bool) -> Conv2DConfigOpt:
    """Whether there is a bias."""
    return Conv2DConfigOpt("Bias", v)


@checked
def WithWsInit2D(v: Init) -> Conv2DConfigOpt:
    """How the weight starts."""
    return Conv2DConfigOpt("WsInit", v)


@checked
def WithBsInit2D(v: Init) -> Conv2DConfigOpt:
    """How the bias starts."""
    return Conv2DConfigOpt("BsInit", v)


@checked
def NewConv2DConfig(*opts: Conv2DConfigOpt) -> Conv2DConfig:
    """The default config, with some fields changed."""
    return applied(Conv2DConfig(), opts)


class Conv3DConfigOpt(Option):
    """An option of `NewConv3DConfig`."""


@checked
def WithStride3D(v: int) -> Conv3DConfigOpt:
    """How far apart windows start."""
    return Conv3DConfigOpt("Stride", [v] * 3)


@checked
def WithPadding3D(v: int) -> Conv3DConfigOpt:
    """How many zeros go on each side."""
    return Conv3DConfigOpt("Padding", [v] * 3)


@checked
def WithDilation3D(v: int) -> Conv3DConfigOpt:
    """How far apart a window's elements lie."""
    return Conv3DConfigOpt("Dilation", [v] * 3)


@checked
def WithGroup3D(v: int) -> Conv3DConfigOpt:
    """How many separate groups the channels form."""
    return Conv3DConfigOpt("Groups", v)


@checked
def WithBias3D(v: bool) -> Conv3DConfigOpt:
    """Whether there is a bias."""
    return Conv3DConfigOpt("Bias", v)


@checked
def WithWsInit3D(v: Init) -> Conv3DConfigOpt:
    """How the weight starts."""
    return Conv3DConfigOpt("WsInit", v)


@checked
def WithBsInit3D(v: Init) -> Conv3DConfigOpt:
    """How the bias starts."""
    return Conv3DConfigOpt("BsInit", v)


@checked
def NewConv3DConfig(*opts: Conv3DConfigOpt) -> Conv3DConfig:
    """The default config, with some fields changed."""
    return applied(Conv3DConfig(), opts)
