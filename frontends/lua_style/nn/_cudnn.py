"""cudnn's layers, each as its difference from nn's."""

from collections.abc import Callable, Sequence
from types import ModuleType
from typing import Any

from ....core import ops
from ....core.nn import activations, padding
from ....core.tensor import rank_of
from .._base import Tensor, check_rank
from .._classes import blank_instance, fields_of, name_of, set_fields
from .._dialect import Error
from . import _activations, _convolution, _normalisation, _pooling
from ._arguments import require
from ._layer import _Layer
from ._module import Module


class SpatialConvolution(_convolution.SpatialConvolution, typename="cudnn.SpatialConvolution"):
    """A 2D convolution. With `groups`, each group of output planes sees one group of input planes."""

    def __init__(
        self,
        nInputPlane: int,
        nOutputPlane: int,
        kW: int,
        kH: int,
        dW: int = 1,
        dH: int = 1,
        padW: int = 0,
        padH: int = 0,
        groups: int = 1,
    ) -> None:
        require(
            groups > 0 and nInputPlane % groups == nOutputPlane % groups == 0, "groups must divide the planes"
        )
        self.groups = groups
        super().__init__(nInputPlane, nOutputPlane, kW, kH, dW, dH, padW, padH)

    def _filter_shape(self, *sizes: int) -> Sequence[int]:
        return sizes[0] // self.groups, *sizes[1:]


class SpatialDilatedConvolution(
    _convolution.SpatialDilatedConvolution, typename="cudnn.SpatialDilatedConvolution"
):
    """A 2D convolution with gaps between the taps of its kernel."""


class SpatialFullConvolution(_convolution.SpatialFullConvolution, typename="cudnn.SpatialFullConvolution"):
    """A transposed 2D convolution."""


class VolumetricConvolution(_convolution.VolumetricConvolution, typename="cudnn.VolumetricConvolution"):
    """A 3D convolution."""


class VolumetricFullConvolution(
    _convolution.VolumetricFullConvolution, typename="cudnn.VolumetricFullConvolution"
):
    """A transposed 3D convolution."""


class TemporalConvolution(_convolution.TemporalConvolution, typename="cudnn.TemporalConvolution"):
    """A 1D convolution of frames, with `padH` frames of zeros at each end."""

    _axes = "H"  # cudnn sees the frames as the rows of an image

    def __init__(
        self, inputFrameSize: int, outputFrameSize: int, kH: int, dH: int = 1, padH: int = 0
    ) -> None:
        super().__init__(inputFrameSize, outputFrameSize, kH, dH)
        self.kW, self.dW, self.padW, self.padH = inputFrameSize, 1, 0, padH
        self.nInputPlane, self.nOutputPlane, self.groups = 1, outputFrameSize, 1

    def _compute(self, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        check_rank(x, 2, 3)
        return super()._compute(padding.pad(x, (0, 0, *self._padding() * 2)), ops.flatten(weight, 1), bias)


class SpatialMaxPooling(_pooling.SpatialMaxPooling, typename="cudnn.SpatialMaxPooling"):
    """The maximum of each window."""


class SpatialAveragePooling(_pooling.SpatialAveragePooling, typename="cudnn.SpatialAveragePooling"):
    """The mean of each window. Unlike nn's, by default the windows do not overlap."""

    divide = True

    def __init__(
        self, kW: int, kH: int, dW: int | None = None, dH: int | None = None, padW: int = 0, padH: int = 0
    ) -> None:
        super().__init__(kW, kH, dW or kW, dH or kH, padW, padH)


class VolumetricMaxPooling(_pooling.VolumetricMaxPooling, typename="cudnn.VolumetricMaxPooling"):
    """The maximum of each 3D window."""


class VolumetricAveragePooling(_pooling.VolumetricAveragePooling, typename="cudnn.VolumetricAveragePooling"):
    """The mean of each 3D window."""


class _AlwaysMeasuring(_normalisation.BatchNormalization):
    def _measures(self, x: Tensor) -> bool:
        return bool(self.train)


class BatchNormalization(_AlwaysMeasuring, typename="cudnn.BatchNormalization"):
    """Batch normalisation of vectors."""


class SpatialBatchNormalization(_AlwaysMeasuring, typename="cudnn.SpatialBatchNormalization"):
    """Batch normalisation of images. Unlike nn's, in training it measures even a batch of one."""

    nDim = 4


class VolumetricBatchNormalization(_AlwaysMeasuring, typename="cudnn.VolumetricBatchNormalization"):
    """Batch normalisation of volumes."""

    nDim = 5


class SpatialCrossMapLRN(_normalisation.SpatialCrossMapLRN, typename="cudnn.SpatialCrossMapLRN"):
    """Local response normalisation across planes."""


class ReLU(_activations.ReLU, typename="cudnn.ReLU"):
    """`max(0, x)`."""


class ClippedReLU(_Layer, typename="cudnn.ClippedReLU"):
    """The input, clamped between 0 and a ceiling."""

    def __init__(self, ceiling: float, inplace: bool = False) -> None:
        super().__init__()
        self.ceiling, self.inplace = ceiling, inplace

    def _compute(self, x: Tensor) -> Tensor:
        return activations.hardtanh(x, 0, self.ceiling)


class Tanh(_activations.Tanh, typename="cudnn.Tanh"):
    """The hyperbolic tangent."""

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace


class Sigmoid(_activations.Sigmoid, typename="cudnn.Sigmoid"):
    """`1 / (1 + exp(-x))`."""

    def __init__(self, inplace: bool = False) -> None:
        super().__init__()
        self.inplace = inplace


class _SoftMax(_activations._Softening):
    def __init__(self, fast: bool = False) -> None:
        super().__init__()
        self.algorithm = "CUDNN_SOFTMAX_FAST" if fast else "CUDNN_SOFTMAX_ACCURATE"


class SpatialSoftMax(_SoftMax, typename="cudnn.SpatialSoftMax"):
    """The softmax over the channels of each pixel."""


class SpatialLogSoftMax(_SoftMax, typename="cudnn.SpatialLogSoftMax"):
    """The logarithm of the softmax over the channels of each pixel."""

    _is_logarithm = True


class SoftMax(SpatialSoftMax, typename="cudnn.SoftMax"):
    """Scores as probabilities, along the dimension that nn.SoftMax takes."""


class LogSoftMax(SpatialLogSoftMax, typename="cudnn.LogSoftMax"):
    """The logarithm of the softmax, along the dimension that nn.LogSoftMax takes."""


class VolumetricSoftMax(_SoftMax, typename="cudnn.VolumetricSoftMax"):
    """The softmax over the channels of each voxel."""

    @staticmethod
    def _axis(x: Tensor) -> int:
        check_rank(x, 4, 5)
        return rank_of(x) - 4


class VolumetricLogSoftMax(VolumetricSoftMax, typename="cudnn.VolumetricLogSoftMax"):
    """The logarithm of the softmax over the channels of each voxel."""

    _is_logarithm = True


def _twin(layer: Module, target: ModuleType) -> Module:
    package, _, name = name_of(layer).rpartition(".")
    other = getattr(target, name, None) if package in ("nn", "cudnn") else None
    is_alike = getattr(layer, "groups", 1) == 1 and name != "TemporalConvolution"
    if other is None or name_of(other) == name_of(layer) or not is_alike:
        return layer
    if not getattr(layer, "divide", True):
        return layer
    twin: Any = blank_instance(name_of(other), 0)
    # Torch7's own classes have no defaults for what only the other library's layer left out.
    defaults = {
        field: getattr(layer, field) for field in ("threshold", "val", "divide") if hasattr(layer, field)
    }
    set_fields(twin, defaults | fields_of(layer))
    if name in ("Tanh", "Sigmoid"):
        twin.inplace = None  # nn's cannot work in place
    return twin.clearState()


def convert(net: Module, dst: ModuleType, exclusion_fn: Callable[[Module], Any] | None = None) -> Module:
    """Replace each layer by the one of the same name in `dst`, which is `nn` or `cudnn`, and return the net.

    A layer stays if nothing there is like it, as with groups, or if `exclusion_fn` holds for it.
    """
    if not hasattr(dst, "SpatialConvolution"):
        raise Error("cudnn.convert: the second argument must be nn or cudnn")
    return net.replace(lambda layer: layer if exclusion_fn and exclusion_fn(layer) else _twin(layer, dst))
