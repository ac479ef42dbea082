"""Convolutions. Sizes are given width first, as kW and kH, and with time before both."""

import math
from collections import Counter
from collections.abc import Sequence
from typing import Any, Self

from ....core import ops
from ....core.nn import convolution
from ....core.storage import Shape
from ....core.tensor import count_of, rank_of, shape_of
from ....core.torch7 import windows as torch7_windows
from ....core.torch7.passes import ConvolutionPasses, convolution_passes
from .._base import Tensor, check_rank
from .._classes import name_of, unexpanded
from ._arguments import given_or, require
from ._buffers import as_list, as_tensor, is_table, new_tensor
from ._layer import _Affine, _Learning, _OptionalBias
from ._linear import from_one
from ._windows import _Windowed


class _Convolving(_Windowed, _OptionalBias):
    nInputPlane: int
    nOutputPlane: int
    groups = 1
    padding: int | None = None
    _scratch = ("finput", "fgradInput", "_input", "_gradOutput")

    def _build(self, nInputPlane: int, nOutputPlane: int, weight_shape: Sequence[int]) -> None:
        self.nInputPlane, self.nOutputPlane = nInputPlane, nOutputPlane
        self._allocate(weight=weight_shape, bias=[nOutputPlane])
        self.reset()

    def _fan_in(self) -> int:
        return self.nInputPlane * math.prod(self._kernel())

    def _upgrade(self, version: int) -> None:
        super()._upgrade(version)
        if self.padding is not None:
            self._set_sizes(pad=[self.padding] * len(self._axes))
            del self.padding

    def backCompatibility(self) -> None:
        """Do nothing: a field that an old file lacks has its default."""

    def _padding(self) -> Shape:
        return super()._padding() if self.padding is None else (self.padding,) * len(self._axes)

    def _details(self) -> list[str]:
        is_padded = any(self._padding())
        shown = ["d"] * (is_padded or set(self._stride()) != {1}) + ["pad"] * is_padded
        return [self._listed(prefix, int(prefix == "d")) for prefix in shown]

    def __str__(self) -> str:
        parts = [
            f"{self.nInputPlane} -> {self.nOutputPlane}",
            self._listed("k", 1, "x"),
            *self._details(),
            *self._gaps(),
        ]
        return f"{name_of(self)}({', '.join(parts)}){self._bias_note()}"


class _Correlating(_Convolving, _Affine):
    def _passes(self, x: Tensor, weight: Tensor, bias: Tensor | None) -> ConvolutionPasses:
        window = self._kernel(), self._stride(), self._padding(), self._dilation()
        return convolution_passes(x, weight, bias, self.groups, *window)


class _Planar(_Convolving):
    def __init__(
        self,
        nInputPlane: int,
        nOutputPlane: int,
        kW: int,
        kH: int,
        dW: int = 1,
        dH: int = 1,
        padW: int = 0,
        padH: int | None = None,
    ) -> None:
        super().__init__()
        self._set_sizes(k=(kH, kW), d=(dH, dW), pad=(given_or(padH, padW), padW))
        self._build(nInputPlane, nOutputPlane, [nOutputPlane, *self._filter_shape(nInputPlane, kH, kW)])

    def _filter_shape(self, *sizes: int) -> Sequence[int]:
        return sizes


class SpatialConvolution(_Planar, _Correlating):
    """A 2D convolution of an image, or of a batch of them."""


class SpatialConvolutionMM(_Planar, _Correlating):
    """A SpatialConvolution whose weight is a matrix."""

    def _filter_shape(self, *sizes: int) -> Sequence[int]:
        return [math.prod(sizes)]


class SpatialDepthWiseConvolution(_Planar):
    """Convolves each input plane by itself, with `nOutputPlane` kernels of its own."""

    def _build(self, nInputPlane: int, nOutputPlane: int, weight_shape: Sequence[int]) -> None:
        self.nInputPlane, self.nOutputPlane = nInputPlane, nOutputPlane
        self._allocate(weight=weight_shape, bias=[nOutputPlane, nInputPlane])
        self.reset()

    def _compute(self, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        return torch7_windows.convolve_depthwise(
            x, weight, bias, self._kernel(), self._stride(), self._padding()
        )


class SpatialConvolutionLocal(_Convolving):
    """A convolution of images of `iW` by `iH`, with separate kernels and biases at each place."""

    def __init__(
        self,
        nInputPlane: int,
        nOutputPlane: int,
        iW: int,
        iH: int,
        kW: int,
        kH: int,
        dW: int = 1,
        dH: int = 1,
        padW: int = 0,
        padH: int | None = None,
    ) -> None:
        super().__init__()
        padH = padW if padH is None else padH
        self._set_sizes(i=(iH, iW), k=(kH, kW), d=(dH, dW), pad=(padH, padW))
        self.nInputPlane, self.nOutputPlane = nInputPlane, nOutputPlane
        self.oH, self.oW = places = (iH + 2 * padH - kH) // dH + 1, (iW + 2 * padW - kW) // dW + 1
        self._allocate(weight=[*places, nOutputPlane, nInputPlane, kH, kW], bias=[nOutputPlane, *places])
        self.reset()

    def _compute(self, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        check_rank(x, 3, 4)
        sizes = (self.nInputPlane, *self._sizes("i", 1))
        require(
            shape_of(x)[-3:] == sizes,
            "expected images of {sizes}, got {shape}",
            sizes=sizes,
            shape=shape_of(x),
        )
        kernels = ops.reshape(weight, (*self._sizes("o", 1), self.nOutputPlane, -1, *self._kernel()))
        return torch7_windows.convolve_locally(x, kernels, bias, self._stride(), self._padding())

    def __str__(self) -> str:
        return super().__str__().replace(", ", f", {self._listed('i', 1, 'x')}, ", 1)


class SpatialDilatedConvolution(SpatialConvolution):
    """A SpatialConvolution with gaps between the taps of its kernel."""

    def __init__(
        self,
        nInputPlane: int,
        nOutputPlane: int,
        kW: int,
        kH: int,
        dW: int = 1,
        dH: int = 1,
        padW: int = 0,
        padH: int | None = None,
        dilationW: int = 1,
        dilationH: int = 1,
    ) -> None:
        super().__init__(nInputPlane, nOutputPlane, kW, kH, dW, dH, padW, padH)
        self._set_sizes(dilation=(dilationH, dilationW))


class VolumetricConvolution(_Correlating):
    """A 3D convolution of a volume, or of a batch of them."""

    _axes = "THW"

    def __init__(
        self,
        nInputPlane: int,
        nOutputPlane: int,
        kT: int,
        kW: int,
        kH: int,
        dT: int = 1,
        dW: int = 1,
        dH: int = 1,
        padT: int = 0,
        padW: int | None = None,
        padH: int | None = None,
    ) -> None:
        super().__init__()
        padW = padT if padW is None else padW
        self._set_sizes(k=(kT, kH, kW), d=(dT, dH, dW), pad=(padT, given_or(padH, padW), padW))
        self._build(nInputPlane, nOutputPlane, [nOutputPlane, nInputPlane, kT, kH, kW])

    def _bias_note(self) -> str:
        return ""


class VolumetricDilatedConvolution(VolumetricConvolution):
    """A VolumetricConvolution with gaps between the taps of its kernel."""

    def __init__(
        self,
        nInputPlane: int,
        nOutputPlane: int,
        kT: int,
        kW: int,
        kH: int,
        dT: int = 1,
        dW: int = 1,
        dH: int = 1,
        padT: int = 0,
        padW: int | None = None,
        padH: int | None = None,
        dilationT: int = 1,
        dilationW: int = 1,
        dilationH: int = 1,
    ) -> None:
        super().__init__(nInputPlane, nOutputPlane, kT, kW, kH, dT, dW, dH, padT, padW, padH)
        self._set_sizes(dilation=(dilationT, dilationH, dilationW))


class _Transposed(_Convolving):
    def _build_transposed(self, nInputPlane: int, nOutputPlane: int) -> None:
        fits = all(extra < step for extra, step in zip(self._sizes("adj", 0), self._stride()))
        require(fits, "each adj must be smaller than its stride")
        self.ones, self.finput, self.fgradInput = new_tensor(), new_tensor(), new_tensor()
        self._build(nInputPlane, nOutputPlane, [nInputPlane, nOutputPlane, *self._kernel()])

    def _read_input(self, input: Any) -> Any:
        return as_list(input, 2) if is_table(input) else as_tensor(input)

    def _compute(self, x: Any, weight: Tensor, bias: Tensor | None) -> Tensor:
        rank, stride, padding, extra = len(self._axes), self._stride(), self._padding(), self._sizes("adj", 0)
        if is_table(x):
            x, model = x
            windows = zip(shape_of(model)[-rank:], padding, self._kernel(), stride)
            extra = tuple((size + 2 * margin - taps) % step for size, margin, taps, step in windows)
        return convolution.convolve_transposed(rank, x, weight, bias, stride, padding, extra, self.groups)

    def updateGradInput(self, input: Any, gradOutput: Any) -> Any:
        """Compute `gradInput` and return it. A tensor that only gave a size gets one zero, expanded."""
        gradients = super().updateGradInput(input, gradOutput)
        if is_table(gradients):
            self.gradInput = [gradients[0], ops.expand(input[1].new(1), shape_of(input[1]))]
        return self.gradInput

    def _details(self) -> list[str]:
        return super()._details() + [self._listed("adj", 0)] * any(self._sizes("adj", 0))


class SpatialFullConvolution(_Transposed):
    """A transposed 2D convolution. `adjW` and `adjH` add to the output's size.

    Given a list of two tensors, it takes those two numbers from the size of the second.
    """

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
        adjW: int = 0,
        adjH: int = 0,
    ) -> None:
        super().__init__()
        self._set_sizes(k=(kH, kW), d=(dH, dW), pad=(padH, padW), adj=(adjH, adjW))
        self._build_transposed(nInputPlane, nOutputPlane)


class VolumetricFullConvolution(_Transposed):
    """A transposed 3D convolution. `adjT`, `adjW` and `adjH` add to the output's size."""

    adjW: int | None = None
    _axes = "THW"

    def __init__(
        self,
        nInputPlane: int,
        nOutputPlane: int,
        kT: int,
        kW: int,
        kH: int,
        dT: int = 1,
        dW: int = 1,
        dH: int = 1,
        padT: int = 0,
        padW: int = 0,
        padH: int = 0,
        adjT: int = 0,
        adjW: int = 0,
        adjH: int = 0,
    ) -> None:
        super().__init__()
        self._set_sizes(k=(kT, kH, kW), d=(dT, dH, dW), pad=(padT, padH, padW), adj=(adjT, adjH, adjW))
        self._build_transposed(nInputPlane, nOutputPlane)

    def _upgrade(self, version: int) -> None:
        super()._upgrade(version)
        # The release without adjW kept the output planes first, and called the padding pT, pW and pH.
        if self.adjW is None and isinstance(self.weight, Tensor) and rank_of(self.weight) == 5:
            self.weight, self.gradWeight = ops.clone(ops.transpose(unexpanded(self.weight), 0, 1)), None
            self._set_sizes(
                adj=(0, 0, 0), pad=self._sizes("p", 0) if hasattr(self, "pW") else self._padding()
            )

    def _bias_note(self) -> str:
        return ""


class SpatialConvolutionMap(_Windowed, _Learning):
    """A 2D convolution with one kernel for each row of a table: an input plane and an output plane."""

    _is_transposed = False

    def __init__(self, conMatrix: Tensor, kW: int, kH: int, dW: int = 1, dH: int = 1) -> None:
        check_rank(conMatrix, 2)
        require(conMatrix.size(2) == 2 and conMatrix.min() >= 1, "each row of the table must name two planes")
        super().__init__()
        self._set_sizes(k=(kH, kW), d=(dH, dW))
        self.connTable = conMatrix
        self.nInputPlane, self.nOutputPlane = (int(conMatrix.select(2, column).max()) for column in (1, 2))
        self._allocate(weight=[conMatrix.size(1), kH, kW], bias=[self.nOutputPlane])
        self.reset()

    def reset(self, stdv: float | None = None) -> Self:
        """Draw the parameters again. By default, each plane's scale follows from how many feed it."""
        if stdv is not None:
            return super().reset(stdv)
        targets, taps = [int(plane) for plane in self.connTable.select(2, 2)], math.prod(self._kernel())
        biases = [(self.bias.narrow(1, plane, 1), plane) for plane in range(1, self.nOutputPlane + 1)]
        feeds = Counter(targets)
        for part, plane in [*zip(self.weight, targets), *biases]:
            bound = 1 / math.sqrt(taps * max(feeds[plane], 1))
            part.uniform(-bound, bound)
        return self

    def decayParameters(self, decay: float) -> None:
        """Shrink the parameters by a fraction of themselves."""
        for parameter in (self.weight, self.bias):
            parameter.mul(1 - decay)

    def _compute(self, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        return torch7_windows.convolve_connected(
            x, weight, bias, from_one(self.connTable), self._stride(), self._is_transposed
        )


class SpatialFullConvolutionMap(SpatialConvolutionMap):
    """A transposed 2D convolution with one kernel for each row of a table."""

    _is_transposed = True


class SpatialSubSampling(_Windowed, _Learning):
    """The sum of each window, with a learnt scale and shift for each plane."""

    def __init__(self, nInputPlane: int, kW: int, kH: int, dW: int = 1, dH: int = 1) -> None:
        super().__init__()
        self.nInputPlane = nInputPlane
        self._set_sizes(k=(kH, kW), d=(dH, dW))
        self._allocate(weight=[nInputPlane], bias=[nInputPlane])
        self.reset()

    def _fan_in(self) -> int:
        return math.prod(self._kernel())

    def _compute(self, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        # An old SpatialLPPooling has a whole kernel of equal weights for each plane.
        scales = ops.narrow(ops.flatten(weight), 0, 0, shape_of(weight)[0])
        return torch7_windows.subsample(x, scales, bias, self._kernel(), self._stride())


class TemporalConvolution(_Windowed, _Learning):
    """A 1D convolution of a sequence with one frame in each row, or of a batch of them."""

    _axes = "W"

    def __init__(self, inputFrameSize: int, outputFrameSize: int, kW: int, dW: int = 1) -> None:
        super().__init__()
        self.inputFrameSize, self.outputFrameSize = inputFrameSize, outputFrameSize
        self._set_sizes(k=[kW], d=[dW])
        self._allocate(weight=[outputFrameSize, inputFrameSize * kW], bias=[outputFrameSize])
        self.reset()

    def _compute(self, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        return torch7_windows.convolve_frames(x, weight, bias, *self._kernel(), *self._stride())


class TemporalRowConvolution(_Windowed, _OptionalBias):
    """Convolves each feature of a sequence by itself. With `featFirst`, the features are the rows."""

    _axes = "W"
    featFirst = False

    def __init__(self, inputFrameSize: int, kW: int, dW: int = 1, featFirst: bool = False) -> None:
        super().__init__()
        self.inputFrameSize, self.featFirst = inputFrameSize, featFirst
        self._set_sizes(k=[kW], d=[dW])
        self._allocate(weight=[inputFrameSize, 1, kW], bias=[inputFrameSize])
        self.reset()

    def _fan_in(self) -> int:
        return count_of(self.weight)

    def _compute(self, x: Tensor, weight: Tensor, bias: Tensor | None) -> Tensor:
        check_rank(x, 2, 3)
        frames = -1 if self.featFirst else -2
        rows = ops.transpose(x, frames, -1)
        sums = convolution.convolve(1, rows, weight, bias, self._stride(), groups=self.inputFrameSize)
        return ops.transpose(sums, frames, -1)

    def __str__(self) -> str:
        [taps], [step] = self._kernel(), self._stride()
        return f"{name_of(self)}({self.inputFrameSize}, {taps}{f', {step}' * (step != 1)}){self._bias_note()}"


class TemporalSubSampling(_Windowed, _Learning):
    """The sum of each window of frames, with a learnt scale and shift for each feature."""

    _axes = "W"

    def __init__(self, inputFrameSize: int, kW: int, dW: int = 1) -> None:
        super().__init__()
        self.inputFrameSize = inputFrameSize
        self._set_sizes(k=[kW], d=[dW])
        self._allocate(weight=[inputFrameSize], bias=[inputFrameSize])
        self.reset()

    def _fan_in(self) -> int:
        return self._kernel()[0]

    def _compute(self, x: Tensor, weight: Tensor, bias: Tensor) -> Tensor:
        check_rank(x, 2)
        planes = ops.unsqueeze(ops.t(x), 1)
        return ops.t(
            ops.squeeze(
                torch7_windows.subsample(planes, weight, bias, (1, *self._kernel()), (1, *self._stride())), 1
            )
        )
