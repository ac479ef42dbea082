"""Layers as records of parameters, and the specs that `sample` makes them from."""

from dataclasses import dataclass

from ...core import dtypes, ops
from ...core.checks import require_rank
from ...core.nn import convolution, initialisers, interpolation, normalisation
from ...core.nn.linear import linear as affine
from ._autograd import Parameter, leaf
from ._dialect import Record, typed
from ._tensor import Tensor
from ._types import Pair, Triple
from ._values import MutableTensor, newMutableTensor

__all__ = [
    "BatchNorm", "BatchNormSpec", "Conv1d", "Conv1dSpec", "Conv2d", "Conv2dSpec", "Conv3d", "Conv3dSpec",
    "ConvTranspose1d", "ConvTranspose1dSpec", "ConvTranspose2d", "ConvTranspose2dSpec", "ConvTranspose3d",
    "ConvTranspose3dSpec", "InstanceNorm", "InstanceNormSpec", "Linear", "LinearSpec", "UpSample",
    "UpSampleSpec", "batchNormForwardIO", "conv1dForward", "conv2dForward", "conv3dForward",
    "convTranspose1dForward", "convTranspose2dForward", "convTranspose3dForward", "instanceNormForwardIO",
    "linear", "linearForward",
]  # fmt: skip


@dataclass(frozen=True)
class _Affine(Record):
    weight: Parameter
    bias: Parameter

    def _tensors(self) -> tuple[Tensor, Tensor]:
        return self.weight.toDependent, self.bias.toDependent


def uniform_parameters(fan_in: int, *shapes: tuple[int, ...]) -> list[Parameter]:
    """A parameter of each shape, uniform within `1 / sqrt(fan_in)`."""
    return [leaf(initialisers.fan_in_uniform(Tensor, shape, dtypes.float32, fan_in)) for shape in shapes]


def _weight_and_bias(shape: tuple[int, ...], outputs: int) -> list[Parameter]:
    return uniform_parameters(initialisers.fans(shape)[0], shape, (outputs,))


@dataclass(frozen=True)
class Linear(_Affine):
    """A `weight` of shape `[out, in]` and a `bias`."""

    def forward(self, t: Tensor) -> Tensor:
        """`linear` with this layer."""
        return linear(self, t)


@dataclass(frozen=True)
class LinearSpec(Record):
    """The sizes of a `Linear`."""

    in_features: int
    out_features: int

    @typed
    def sample(self) -> Linear:
        """A layer that is uniform within `1 / sqrt(in_features)`."""
        return Linear(*_weight_and_bias((self.out_features, self.in_features), self.out_features))


@typed
def linear(layer: Linear, t: Tensor) -> Tensor:
    """`t` times the transposed weight, plus the bias."""
    return affine(t, *layer._tensors())


linearForward = linear


@dataclass(frozen=True)
class Conv1d(_Affine):
    """A `weight` of shape `[out, in, kernel]` and a `bias`."""


@dataclass(frozen=True)
class Conv1dSpec(Record):
    """The sizes of a `Conv1d`."""

    inputChannelSize1d: int
    outputChannelSize1d: int
    kernelSize: int

    @typed
    def sample(self) -> Conv1d:
        """A layer that is uniform within `1 / sqrt(fan in)`."""
        shape = self.outputChannelSize1d, self.inputChannelSize1d, self.kernelSize
        return Conv1d(*_weight_and_bias(shape, self.outputChannelSize1d))


@typed
def conv1dForward(layer: Conv1d, stride: int, padding: int, t: Tensor) -> Tensor:
    """`conv1d` with the layer's parameters."""
    return convolution.convolve(1, t, *layer._tensors(), stride, padding)


@dataclass(frozen=True)
class Conv2d(_Affine):
    """A `weight` of shape `[out, in, height, width]` and a `bias`."""


@dataclass(frozen=True)
class Conv2dSpec(Record):
    """The sizes of a `Conv2d`."""

    inputChannelSize2d: int
    outputChannelSize2d: int
    kernelHeight2d: int
    kernelWidth2d: int

    @typed
    def sample(self) -> Conv2d:
        """A layer that is uniform within `1 / sqrt(fan in)`."""
        shape = self.outputChannelSize2d, self.inputChannelSize2d, self.kernelHeight2d, self.kernelWidth2d
        return Conv2d(*_weight_and_bias(shape, self.outputChannelSize2d))


@typed
def conv2dForward(layer: Conv2d, stride: Pair, padding: Pair, t: Tensor) -> Tensor:
    """`conv2d` with the layer's parameters."""
    return convolution.convolve(2, t, *layer._tensors(), stride, padding)


@dataclass(frozen=True)
class Conv3d(_Affine):
    """A `weight` of shape `[out, in, height, width, depth]` and a `bias`."""


@dataclass(frozen=True)
class Conv3dSpec(Record):
    """The sizes of a `Conv3d`."""

    inputChannelSize3d: int
    outputChannelSize3d: int
    kernelHeight3d: int
    kernelWidth3d: int
    kernelDepth3d: int

    @typed
    def sample(self) -> Conv3d:
        """A layer that is uniform within `1 / sqrt(fan in)`."""
        shape = (
            self.outputChannelSize3d,
            self.inputChannelSize3d,
            self.kernelHeight3d,
            self.kernelWidth3d,
            self.kernelDepth3d,
        )
        return Conv3d(*_weight_and_bias(shape, self.outputChannelSize3d))


@typed
def conv3dForward(layer: Conv3d, stride: Triple, padding: Triple, t: Tensor) -> Tensor:
    """`conv3d` with the layer's parameters."""
    return convolution.convolve(3, t, *layer._tensors(), stride, padding)


@dataclass(frozen=True)
class ConvTranspose1d(_Affine):
    """A `weight` of shape `[in, out, kernel]` and a `bias`."""


@dataclass(frozen=True)
class ConvTranspose1dSpec(Record):
    """The sizes of a `ConvTranspose1d`."""

    trInputChannelSize1d: int
    trOutputChannelSize1d: int
    trKernelSize: int

    @typed
    def sample(self) -> ConvTranspose1d:
        """A layer that is uniform within `1 / sqrt(fan in)`."""
        shape = self.trInputChannelSize1d, self.trOutputChannelSize1d, self.trKernelSize
        return ConvTranspose1d(*_weight_and_bias(shape, self.trOutputChannelSize1d))


@typed
def convTranspose1dForward(layer: ConvTranspose1d, stride: int, padding: int, t: Tensor) -> Tensor:
    """`convTranspose1d` with the layer's parameters."""
    return convolution.convolve_transposed(1, t, *layer._tensors(), stride, padding)


@dataclass(frozen=True)
class ConvTranspose2d(_Affine):
    """A `weight` of shape `[in, out, height, width]` and a `bias`."""


@dataclass(frozen=True)
class ConvTranspose2dSpec(Record):
    """The sizes of a `ConvTranspose2d`."""

    trInputChannelSize2d: int
    trOutputChannelSize2d: int
    trKernelHeight2d: int
    trKernelWidth2d: int

    @typed
    def sample(self) -> ConvTranspose2d:
        """A layer that is uniform within `1 / sqrt(fan in)`."""
        shape = (
            self.trInputChannelSize2d,
            self.trOutputChannelSize2d,
            self.trKernelHeight2d,
            self.trKernelWidth2d,
        )
        return ConvTranspose2d(*_weight_and_bias(shape, self.trOutputChannelSize2d))


@typed
def convTranspose2dForward(layer: ConvTranspose2d, stride: Pair, padding: Pair, t: Tensor) -> Tensor:
    """`convTranspose2d` with the layer's parameters."""
    return convolution.convolve_transposed(2, t, *layer._tensors(), stride, padding)


@dataclass(frozen=True)
class ConvTranspose3d(_Affine):
    """A `weight` of shape `[in, out, height, width, depth]` and a `bias`."""


@dataclass(frozen=True)
class ConvTranspose3dSpec(Record):
    """The sizes of a `ConvTranspose3d`."""

    trInputChannelSize3d: int
    trOutputChannelSize3d: int
    trKernelHeight3d: int
    trKernelWidth3d: int
    trKernelDepth3d: int

    @typed
    def sample(self) -> ConvTranspose3d:
        """A layer that is uniform within `1 / sqrt(fan in)`."""
        shape = (
            self.trInputChannelSize3d,
            self.trOutputChannelSize3d,
            self.trKernelHeight3d,
            self.trKernelWidth3d,
            self.trKernelDepth3d,
        )
        return ConvTranspose3d(*_weight_and_bias(shape, self.trOutputChannelSize3d))


@typed
def convTranspose3dForward(layer: ConvTranspose3d, stride: Triple, padding: Triple, t: Tensor) -> Tensor:
    """`convTranspose3d` with the layer's parameters."""
    return convolution.convolve_transposed(3, t, *layer._tensors(), stride, padding)


@dataclass(frozen=True)
class _Normalisation(_Affine):
    runningMean: MutableTensor
    runningVar: MutableTensor

    def __post_init__(self) -> None:
        for name in ("runningMean", "runningVar"):
            if type(getattr(self, name)) is Tensor:  # an immutable one is copied, never updated
                object.__setattr__(self, name, newMutableTensor(getattr(self, name)))
        super().__post_init__()


def _unit_normalisation(features: int) -> tuple[Parameter, Parameter, MutableTensor, MutableTensor]:
    ones, zeros = (ops.full(Tensor, (features,), value, dtypes.float32) for value in (1, 0))
    return leaf(ones), leaf(zeros), newMutableTensor(zeros), newMutableTensor(ones)


@dataclass(frozen=True)
class BatchNorm(_Normalisation):
    """A `weight` and a `bias` to learn, and a `runningMean` and a `runningVar` that training updates."""


@dataclass(frozen=True)
class BatchNormSpec(Record):
    """The number of channels of a `BatchNorm`."""

    numFeatures: int

    @typed
    def sample(self) -> BatchNorm:
        """A layer with unit weight and variance, and zero bias and mean."""
        return BatchNorm(*_unit_normalisation(self.numFeatures))


@typed
def batchNormForwardIO(layer: BatchNorm, train: bool, momentum: float, eps: float, t: Tensor) -> Tensor:
    """`batchNormIO` with the layer's tensors. Training updates its running statistics in place."""
    return normalisation.batch_norm(
        t, layer.runningMean, layer.runningVar, *layer._tensors(), train, momentum, eps
    )


@dataclass(frozen=True)
class InstanceNorm(_Normalisation):
    """A `weight` and a `bias` to learn, and a `runningMean` and a `runningVar` that training updates."""


@dataclass(frozen=True)
class InstanceNormSpec(Record):
    """The number of channels of an `InstanceNorm`."""

    numFeatures: int

    @typed
    def sample(self) -> InstanceNorm:
        """A layer with unit weight and variance, and zero bias and mean."""
        return InstanceNorm(*_unit_normalisation(self.numFeatures))


@typed
def instanceNormForwardIO(layer: InstanceNorm, train: bool, momentum: float, eps: float, t: Tensor) -> Tensor:
    """`instanceNormIO` with the layer's tensors. Training updates its running statistics in place."""
    return normalisation.instance_norm(
        t, layer.runningMean, layer.runningVar, *layer._tensors(), train, momentum, eps
    )


@dataclass(frozen=True)
class UpSampleSpec(Record):
    """The channels that an `UpSample` takes, and the factor by which it enlarges."""

    upsampleInputFilters: int
    upsampleStride: int

    def sample(self) -> "UpSample":
        """The layer, which has no parameters."""
        return UpSample(self)


@dataclass(frozen=True)
class UpSample(Record):
    """A layer that enlarges images by repeating pixels."""

    upsampleSpec: UpSampleSpec

    @typed
    def forward(self, t: Tensor) -> Tensor:
        """`[batch, channels, height, width]`, enlarged by the spec's stride."""
        require_rank(t, "the input", 4)
        return interpolation.interpolate(t, scale_factor=self.upsampleSpec.upsampleStride)
