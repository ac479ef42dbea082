"""Pooling. Sizes are given width first, as kW and kH, and with time before both."""

import math
from collections.abc import Sequence
from typing import Any, Self

from ....core import ops
from ....core.errors import ShapeError
from ....core.nn import pooling
from ....core.storage import Shape
from ....core.tensor import shape_of
from ....core.torch7 import windows as torch7_windows
from ....core.torch7.passes import Provenance
from .._base import Tensor, check_rank
from .._classes import name_of
from ._activations import MulConstant, Power, Sqrt, Square
from ._arguments import given_or, require
from ._buffers import new_tensor, spare, taken
from ._containers import Sequential
from ._layer import _Layer, operand, recalled, remember, seed
from ._linear import from_one
from ._windows import _Windowed


class _Emptying(_Layer):
    _scratch = ("indices",)

    def empty(self) -> None:
        """An older name for `clearState`."""
        self.clearState()


class _Pooling(_Windowed, _Emptying):
    ceil_mode = False

    def ceil(self) -> Self:
        """Round the output's size up, so that the last window may overhang."""
        self.ceil_mode = True
        return self

    def floor(self) -> Self:
        """Round the output's size down, which is the default."""
        self.ceil_mode = False
        return self

    def _window(self) -> tuple[Shape, Shape, Shape]:
        return self._kernel(), self._stride(), self._padding()

    def _details(self) -> list[str]:
        return [self._listed("pad", 0)] * any(self._padding())

    def __str__(self) -> str:
        parts = [self._listed("k", 1, "x"), self._listed("d", 1), *self._details(), *self._gaps()]
        return f"{name_of(self)}({', '.join(parts)})"


_INPUT_SIZES = {"T": "itime", "H": "iheight", "W": "iwidth"}


class _Maxima(_Emptying):
    """A layer that keeps the places of its maxima, so that the input may change before `backward`."""

    _axes = "HW"

    def _pooled(self, x: Tensor) -> tuple[Tensor, Tensor]:
        """The maxima, and their places in the last dimensions, one for each of the `_axes`."""
        raise NotImplementedError

    def _publish(self, x: Tensor, places: Tensor) -> None:
        """Set the fields that say where the maxima were."""

    def _forward(self, input: Any) -> Any:
        maxima, places = self._pooled(x := operand(input))
        self._publish(x, places)
        output = taken(maxima, self.output)
        remember(output, None if self.train is False else Provenance(x, places, places))
        return output

    def _backward(self, input: Any, gradOutput: Any) -> Any:
        x, record = operand(input), recalled(self.output)
        if type(record) is not Provenance or (places := record.kept) is None or not record.holds(x, places):
            places = self._pooled(x)[1]
        return taken(self._routed(seed(gradOutput, shape_of(places), x), places, shape_of(x)), self.gradInput)

    def _routed(self, gradient: Tensor, places: Tensor, shape: Shape) -> Tensor:
        return pooling.max_pool_gradient(gradient, places, shape, len(self._axes))


class _MaxPooling(_Pooling, _Maxima):
    indices: Any = None

    def _pooled(self, x: Tensor) -> tuple[Tensor, Tensor]:
        windows = self._kernel(), self._stride(), self._padding(), self._dilation(), self.ceil_mode
        return pooling.max_pool_with_indices(len(self._axes), x, *windows)

    def _publish(self, x: Tensor, places: Tensor) -> None:
        self.indices = taken(
            ops.add(places, 1, spare(self.indices, places._array.shape, places)), self.indices
        )
        for letter, size in zip(self._axes[::-1], x._array.shape[::-1]):
            setattr(self, _INPUT_SIZES[letter], size)

    def _stride(self) -> Shape:
        steps = self._sizes("d", 0)
        return steps if all(steps) else tuple([step or taps for step, taps in zip(steps, self._kernel())])


class SpatialMaxPooling(_MaxPooling):
    """The maximum of each window. By default the windows do not overlap. `indices` says where each was."""

    def __init__(
        self, kW: int, kH: int, dW: int | None = None, dH: int | None = None, padW: int = 0, padH: int = 0
    ) -> None:
        super().__init__()
        self._set_sizes(k=(kH, kW), d=(given_or(dH, kH), given_or(dW, kW)), pad=(padH, padW))
        self.ceil_mode, self.indices = False, new_tensor().long()


class SpatialDilatedMaxPooling(SpatialMaxPooling):
    """A SpatialMaxPooling with gaps between the taps of its window."""

    def __init__(
        self,
        kW: int,
        kH: int,
        dW: int | None = None,
        dH: int | None = None,
        padW: int = 0,
        padH: int = 0,
        dilationW: int = 1,
        dilationH: int = 1,
    ) -> None:
        super().__init__(kW, kH, dW, dH, padW, padH)
        self._set_sizes(dilation=(dilationH, dilationW))


class VolumetricMaxPooling(_MaxPooling):
    """The maximum of each 3D window. By default the windows do not overlap."""

    _axes = "THW"
    _version = 2

    def __init__(
        self,
        kT: int,
        kW: int,
        kH: int,
        dT: int | None = None,
        dW: int | None = None,
        dH: int | None = None,
        padT: int = 0,
        padW: int = 0,
        padH: int = 0,
    ) -> None:
        super().__init__()
        strides = given_or(dT, kT), given_or(dH, kH), given_or(dW, kW)
        self._set_sizes(k=(kT, kH, kW), d=strides, pad=(padT, padH, padW))
        self.ceil_mode = False


class VolumetricDilatedMaxPooling(VolumetricMaxPooling):
    """A VolumetricMaxPooling with gaps between the taps of its window."""

    def __init__(
        self,
        kT: int,
        kW: int,
        kH: int,
        dT: int | None = None,
        dW: int | None = None,
        dH: int | None = None,
        padT: int = 0,
        padW: int = 0,
        padH: int = 0,
        dilationT: int = 1,
        dilationW: int = 1,
        dilationH: int = 1,
    ) -> None:
        super().__init__(kT, kW, kH, dT, dW, dH, padT, padW, padH)
        self._set_sizes(dilation=(dilationT, dilationH, dilationW))


class TemporalMaxPooling(_Windowed, _Maxima):
    """The maximum of each window of frames, which are the rows of the input."""

    _axes = "W"

    def __init__(self, kW: int, dW: int | None = None) -> None:
        super().__init__()
        self._set_sizes(k=[kW], d=[given_or(dW, kW)])

    def _pooled(self, x: Tensor) -> tuple[Tensor, Tensor]:
        check_rank(x, 2, 3)
        if x._array.ndim == 2:
            maxima, places = self._pooled(ops.unsqueeze(x, 0))
            return ops.squeeze(maxima, 0), ops.squeeze(places, 0)
        return pooling.max_pool_with_indices(2, x, (*self._kernel(), 1), (*self._stride(), 1))

    def _routed(self, gradient: Tensor, places: Tensor, shape: Shape) -> Tensor:
        return pooling.max_pool_gradient(gradient, places, shape, 2)


class _Unpooling(_Emptying):
    def __init__(self, poolingModule: Any) -> None:
        require(
            poolingModule._kernel() == poolingModule._stride(), "the pooling's stride must equal its kernel"
        )
        super().__init__()
        self.pooling = poolingModule

    def _compute(self, x: Tensor) -> Tensor:
        source = self.pooling
        sizes: Any = tuple([getattr(source, _INPUT_SIZES[letter], None) for letter in source._axes])
        if None in sizes or source.indices is None or shape_of(source.indices) != shape_of(x):
            raise ShapeError(
                "its pooling layer has not just given an output of size {shape}", shape=shape_of(x)
            )
        return pooling.scatter_maxima(x, from_one(source.indices), sizes)

    def __str__(self) -> str:
        return f"{name_of(self)} associated to {self.pooling}"


class SpatialMaxUnpooling(_Unpooling):
    """Puts each value back where a SpatialMaxPooling last found its maximum, among zeros."""

    def __init__(self, poolingModule: SpatialMaxPooling) -> None:
        super().__init__(poolingModule)


class VolumetricMaxUnpooling(_Unpooling):
    """Puts each value back where a VolumetricMaxPooling last found its maximum, among zeros."""

    def __init__(self, poolingModule: VolumetricMaxPooling) -> None:
        super().__init__(poolingModule)


class SpatialAveragePooling(_Pooling):
    """The mean of each window, or its sum if `divide` is set to False. The stride is 1 by default."""

    count_include_pad = True
    divide = False  # the releases that had no such field summed

    def __init__(self, kW: int, kH: int, dW: int = 1, dH: int = 1, padW: int = 0, padH: int = 0) -> None:
        super().__init__()
        self._set_sizes(k=(kH, kW), d=(dH, dW), pad=(padH, padW))
        self.ceil_mode, self.count_include_pad, self.divide = False, True, True

    def setCountIncludePad(self) -> Self:
        """Count the padding in each mean, which is the default."""
        self.count_include_pad = True
        return self

    def setCountExcludePad(self) -> Self:
        """Leave the padding out of each mean."""
        self.count_include_pad = False
        return self

    def _compute(self, x: Tensor) -> Tensor:
        means = pooling.avg_pool(2, x, *self._window(), self.ceil_mode, self.count_include_pad)
        return means if self.divide else ops.mul(means, math.prod(self._kernel()))


class VolumetricAveragePooling(_Pooling):
    """The mean of each 3D window. By default the windows do not overlap."""

    _axes = "THW"

    def __init__(
        self, kT: int, kW: int, kH: int, dT: int | None = None, dW: int | None = None, dH: int | None = None
    ) -> None:
        super().__init__()
        self._set_sizes(k=(kT, kH, kW), d=(given_or(dT, kT), given_or(dH, kH), given_or(dW, kW)))

    def _compute(self, x: Tensor) -> Tensor:
        return pooling.avg_pool(3, x, *self._window(), self.ceil_mode)


class _Adaptive(_Emptying):
    def __init__(self, W: int, H: int) -> None:
        require(min(W, H) > 0, "the output's sizes must be positive")
        super().__init__()
        self.W, self.H = W, H


class SpatialAdaptiveMaxPooling(_Adaptive, _Maxima):
    """The maxima of nearly equal windows, which make an output of width `W` and height `H`."""

    def _pooled(self, x: Tensor) -> tuple[Tensor, Tensor]:
        return pooling.adaptive_max_pool(2, x, (self.H, self.W))


class SpatialAdaptiveAveragePooling(_Adaptive):
    """The means of nearly equal windows, which make an output of width `W` and height `H`."""

    def _compute(self, x: Tensor) -> Tensor:
        return pooling.adaptive_avg_pool(2, x, (self.H, self.W))


class _Fractional(_Emptying):
    _axes: str
    """In the order of the input's dimensions."""
    randomSamples: Any = None
    indices: Any = None
    newRandomPool = False
    _picks = True
    _scratch = ("indices", "randomSamples")

    def _configure(self, kernel: Shape, wanted: Sequence[float]) -> None:
        require(min(kernel) >= 2, "a window must be at least 2 wide")
        require(
            min(wanted) >= 1 or 0 < min(wanted) <= max(wanted) < 1, "give sizes, or ratios between 0 and 1"
        )
        for letter, taps, value in zip(self._axes, kernel, wanted):
            setattr(self, f"poolSize{letter}", taps)
            setattr(self, f"{'out' if min(wanted) >= 1 else 'ratio'}{letter}", value)
        self.newRandomPool = False

    def _fields(self, prefix: str) -> list[Any]:
        return [getattr(self, prefix + letter, None) for letter in self._axes]

    def fixPoolingRegions(self, val: bool | None = True) -> Self:
        """Keep the windows from one `forward` to the next."""
        self.newRandomPool = given_or(val, True)
        return self

    def _sample_shape(self, x: Tensor) -> Shape:
        rank = len(self._axes)
        check_rank(x, rank + 1, rank + 2)
        return (1, *shape_of(x)[:-rank], rank)[-3:]

    def _has_samples(self, x: Tensor) -> bool:
        return self.randomSamples is not None and shape_of(self.randomSamples) == self._sample_shape(x)

    def _pooled(self, x: Tensor) -> tuple[Tensor, Tensor]:
        require(self._has_samples(x), "it has no windows for this input; call forward first")
        given = zip(self._fields("out"), self._fields("ratio"), shape_of(x)[-len(self._axes) :])
        sizes = tuple(int(count or size * ratio) for count, ratio, size in given)
        require(all(sizes), "an input of size {shape} is too small for the ratios", shape=shape_of(x))
        return torch7_windows.fractional_max_pool(
            x, tuple(self._fields("poolSize")), sizes, self.randomSamples
        )

    def _advance(self, x: Tensor) -> Tensor:
        if not (self.newRandomPool and self._has_samples(x)):
            self.randomSamples = x.new(*self._sample_shape(x)).uniform()
        maxima, places = self._pooled(x)
        self.indices = taken(ops.add(places, 1), self.indices)
        return maxima

    def _compute(self, x: Tensor) -> Tensor:
        return self._pooled(x)[0]

    def __str__(self) -> str:
        sizes = [f"{count or ratio:g}" for count, ratio in zip(self._fields("out"), self._fields("ratio"))]
        return (
            f"{name_of(self)}({'x'.join(sizes[::-1])}, {','.join(map(str, self._fields('poolSize')[::-1]))})"
        )


class SpatialFractionalMaxPooling(_Fractional):
    """The maxima of randomly spaced windows. The last two arguments are the output's sizes, or ratios."""

    _axes = "HW"

    def __init__(self, poolSizeW: int, poolSizeH: int, arg1: float, arg2: float) -> None:
        super().__init__()
        self._configure((poolSizeH, poolSizeW), (arg2, arg1))


class VolumetricFractionalMaxPooling(_Fractional):
    """SpatialFractionalMaxPooling for volumes. As in Torch7, their dimensions are height, width and time."""

    _axes = "HWT"

    def __init__(
        self, poolSizeT: int, poolSizeW: int, poolSizeH: int, arg1: float, arg2: float, arg3: float
    ) -> None:
        super().__init__()
        self._configure((poolSizeH, poolSizeW, poolSizeT), (arg3, arg2, arg1))


class TemporalDynamicKMaxPooling(_Emptying):
    """Each feature's k largest values, in their order. k is `factor` times the frames, or at least `minK`."""

    _picks = True

    def __init__(self, minK: int, factor: float = 0) -> None:
        super().__init__()
        self.minK, self.factor = minK, factor

    def _compute(self, x: Tensor) -> Tensor:
        check_rank(x, 2, 3)
        frames = shape_of(x)[-2]
        count = max(self.minK, math.ceil(self.factor * frames))
        require(0 < count <= frames, "cannot take {count} of {frames} frames", count=count, frames=frames)
        return torch7_windows.largest_in_order(x, -2, count)


class FeatureLPPooling(_Layer):
    """The p-norm of each window of features, which lie along dimension 1, or 2 with `batch_mode`."""

    batch_mode = False

    def __init__(self, width: int, stride: int, power: float, batch_mode: bool = False) -> None:
        require(power != 0, "power cannot be 0")
        super().__init__()
        self.width, self.stride, self.power, self.batch_mode = width, stride, power, batch_mode

    def _compute(self, x: Tensor) -> Tensor:
        dim = int(self.batch_mode)
        check_rank(x, dim + 1, dim + 2, dim + 3)
        return torch7_windows.pool_features(x, dim, self.width, self.stride, self.power)

    def __str__(self) -> str:
        return f"{name_of(self)}(w{self.width} s{self.stride} power {self.power:g} batch {self.batch_mode:d})"


class SpatialLPPooling(Sequential):
    """The p-norm of each window. It learns nothing, though an old one holds a SpatialSubSampling."""

    def __init__(
        self, nInputPlane: int, pnorm: float, kW: int, kH: int, dW: int | None = None, dH: int | None = None
    ) -> None:
        require(pnorm != 0, "pnorm cannot be 0")
        super().__init__()
        self.kW, self.kH, self.dW, self.dH = kW, kH, given_or(dW, kW), given_or(dH, kH)
        first, last = (Square(), Sqrt()) if pnorm == 2 else (Power(pnorm), Power(1 / pnorm))
        for module in (first, SpatialAveragePooling(kW, kH, self.dW, self.dH), MulConstant(kW * kH), last):
            self.add(module)

    def _send_back(self, method: str, input: Any, gradOutput: Any, *rest: Any) -> Any:
        is_learning = method.startswith("acc")
        return iter(()) if is_learning else super()._send_back("updateGradInput", input, gradOutput)

    def reset(self, stdv: float | None = None) -> None:
        """Do nothing."""
