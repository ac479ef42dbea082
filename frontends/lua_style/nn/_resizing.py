"""Layers that pad, crop or enlarge images."""

from collections.abc import Mapping
from typing import Any

from ....core import ops
from ....core.nn import folding, interpolation, padding
from ....core.storage import Shape
from ....core.tensor import count_of, shape_of
from .._base import Tensor, check_rank, whole
from .._classes import name_of
from .._storage import long_storage
from ._arguments import given_or, require
from ._buffers import as_tensor
from ._layer import _Layer
from ._reporting import reported


class _Padding(_Layer):
    _mode: str

    def __init__(
        self, pad_l: int, pad_r: int | None = None, pad_t: int | None = None, pad_b: int | None = None
    ) -> None:
        super().__init__()
        self.pad_l, self.pad_r, self.pad_t, self.pad_b = (
            given_or(each, pad_l) for each in (pad_l, pad_r, pad_t, pad_b)
        )

    def _compute(self, x: Tensor) -> Tensor:
        check_rank(x, 3, 4)
        padded = padding.pad(x, (self.pad_l, self.pad_r, self.pad_t, self.pad_b), self._mode)
        require(count_of(padded), "an input of size {shape} is too small", shape=shape_of(x))
        return padded

    def __str__(self) -> str:
        return f"{name_of(self)}(l={self.pad_l}, r={self.pad_r}, t={self.pad_t}, b={self.pad_b})"


class SpatialZeroPadding(_Padding):
    """Pads the left, right, top and bottom with zeros. A negative width crops."""

    _mode = "constant"


class SpatialReflectionPadding(_Padding):
    """Pads the left, right, top and bottom with the image's mirror image."""

    _mode = "reflect"


class SpatialReplicationPadding(_Padding):
    """Pads the left, right, top and bottom with copies of the edge."""

    _mode = "replicate"


class VolumetricReplicationPadding(_Layer):
    """Pads the left, right, top, bottom, front and back with copies of the edge."""

    _SIDES = ("left", "right", "top", "bottom", "front", "back")

    def __init__(
        self,
        pleft: int,
        pright: int | None = None,
        ptop: int | None = None,
        pbottom: int | None = None,
        pfront: int | None = None,
        pback: int | None = None,
    ) -> None:
        super().__init__()
        for side, width in zip(self._SIDES, (pleft, pright, ptop, pbottom, pfront, pback)):
            setattr(self, f"p{side}", given_or(width, pleft))

    def _compute(self, x: Tensor) -> Tensor:
        return padding.pad(x, [getattr(self, f"p{side}") for side in self._SIDES], "replicate")

    def __str__(self) -> str:
        widths = [f"{side}={getattr(self, f'p{side}')}" for side in self._SIDES]
        return f"{name_of(self)}({', '.join(widths)})"


def resampled(x: Tensor, sizes: Shape, mode: str) -> Tensor:
    """`x` with new sizes for its last two dimensions. Interpolation leaves the corners in place."""
    images = ops.reshape(x, (1, -1, *shape_of(x)[-2:]))
    resized = interpolation.upsample(2, images, sizes, mode, mode != "nearest")
    return ops.reshape(resized, (*shape_of(x)[:-2], *sizes))


class _Enlarging(_Layer):
    scale_factor: int | None = None
    oheight: int
    owidth: int
    _scratch = ("_input", "_gradOutput")

    def __init__(self, scale: int | None) -> None:
        require(scale is None or scale >= 1, "the scale must be at least 1")
        super().__init__()
        self.scale_factor = scale
        self.inputSize, self.outputSize = long_storage((0,) * 4), long_storage((0,) * 4)

    def _sizes(self, x: Tensor) -> Shape:
        check_rank(x, 3, 4)
        (height, width), scale = shape_of(x)[-2:], self.scale_factor
        return (self.oheight, self.owidth) if scale is None else (height * scale, width * scale)

    @reported
    def setSize(self, input: Tensor) -> None:
        """Set `inputSize` and `outputSize` for an input."""
        shape, sizes = shape_of(as_tensor(input)), self._sizes(input)
        self.inputSize, self.outputSize = long_storage(shape), long_storage((*shape[: -len(sizes)], *sizes))


class SpatialUpSamplingNearest(_Enlarging):
    """Repeats each pixel `scale` times in both directions."""

    def __init__(self, scale: int) -> None:
        super().__init__(scale)

    def _compute(self, x: Tensor) -> Tensor:
        return resampled(x, self._sizes(x), "nearest")


class SpatialUpSamplingBilinear(_Enlarging):
    """Interpolates to a whole scale, or to a dict's "owidth" and "oheight". The corners stay in place."""

    def __init__(self, params: int | Mapping[str, int]) -> None:
        super().__init__(None if isinstance(params, Mapping) else whole(params))
        if isinstance(params, Mapping):
            self.oheight, self.owidth = whole(params.get("oheight")), whole(params.get("owidth"))

    def _compute(self, x: Tensor) -> Tensor:
        return resampled(x, self._sizes(x), "bilinear")

    def __str__(self) -> str:
        return f"{name_of(self)}({self.scale_factor or f'{self.oheight}, {self.owidth}'})"


class UpSampling(_Enlarging):
    """Enlarges a batch of images or volumes by a whole scale, in the mode "nearest" or "linear".

    The linear mode also takes a dict of "oheight", "owidth" and, for volumes, "odepth".
    """

    odepth: int | None = None

    def __init__(self, params: int | Mapping[str, int], mode: str = "nearest") -> None:
        require(mode in ("nearest", "linear", "bilinear", "trilinear"), "unknown mode {mode!r}", mode=mode)
        super().__init__(None if isinstance(params, Mapping) else whole(params))
        self.mode = "nearest" if mode == "nearest" else "linear"
        self.inputSize, self.outputSize = long_storage((0,) * 5), long_storage((0,) * 5)
        if isinstance(params, Mapping):
            require(mode != "nearest", "the nearest mode needs a scale")
            self.oheight, self.owidth = whole(params.get("oheight")), whole(params.get("owidth"))
            self.odepth = params.get("odepth")

    def _sizes(self, x: Tensor) -> Shape:
        check_rank(x, 4, 5)
        given, scale = shape_of(x)[2:], self.scale_factor
        sizes: Any = [size * scale for size in given] if scale else (self.odepth, self.oheight, self.owidth)
        require(None not in sizes[-len(given) :], "a volume needs an odepth")
        return tuple(sizes[-len(given) :])

    def _compute(self, x: Tensor) -> Tensor:
        sizes = self._sizes(x)
        mode = "nearest" if self.mode == "nearest" else "bilinear" if len(sizes) == 2 else "trilinear"
        return interpolation.upsample(len(sizes), x, sizes, mode, mode != "nearest")

    def __str__(self) -> str:
        sizes = [self.scale_factor] if self.scale_factor else [self.odepth, self.oheight, self.owidth]
        return f"{name_of(self)}({', '.join(str(size) for size in sizes if size)}, {self.mode})"


class PixelShuffle(_Layer):
    """Rearranges channels into an image that is `upscaleFactor` times as wide and as high."""

    _scratch = ("_intermediateShape", "_outShape", "_shuffleIn", "_shuffleOut")

    def __init__(self, upscaleFactor: int) -> None:
        super().__init__()
        self.upscaleFactor, self.upscaleFactorSquared = upscaleFactor, upscaleFactor**2

    def _compute(self, x: Tensor) -> Tensor:
        check_rank(x, 3, 4)
        return folding.pixel_shuffle(x, self.upscaleFactor)
