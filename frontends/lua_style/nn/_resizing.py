"""Layers that pad, crop or enlarge images."""

from collections.abc import Mapping

from ....core import ops
from ....core.nn import folding, interpolation, padding
from ....core.storage import Shape
from ....core.tensor import count_of, shape_of
from .._base import Tensor, check_rank, whole
from .._classes import name_of
from .._storage import long_storage
from ._arguments import given_or, require
from ._layer import _Layer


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

    def _resized(self, x: Tensor, mode: str) -> Tensor:
        check_rank(x, 3, 4)
        (*leading, height, width), scale = shape_of(x), self.scale_factor
        sizes: Shape = (self.oheight, self.owidth) if scale is None else (height * scale, width * scale)
        images = ops.reshape(x, (1, -1, height, width))
        return ops.reshape(
            interpolation.upsample(2, images, sizes, mode, mode != "nearest"), (*leading, *sizes)
        )


class SpatialUpSamplingNearest(_Enlarging):
    """Repeats each pixel `scale` times in both directions."""

    def __init__(self, scale: int) -> None:
        super().__init__(scale)

    def _compute(self, x: Tensor) -> Tensor:
        return self._resized(x, "nearest")


class SpatialUpSamplingBilinear(_Enlarging):
    """Interpolates to a whole scale, or to a dict's "owidth" and "oheight". The corners stay in place."""

    def __init__(self, params: int | Mapping[str, int]) -> None:
        super().__init__(None if isinstance(params, Mapping) else whole(params))
        if isinstance(params, Mapping):
            self.oheight, self.owidth = whole(params.get("oheight")), whole(params.get("owidth"))

    def _compute(self, x: Tensor) -> Tensor:
        return self._resized(x, "bilinear")

    def __str__(self) -> str:
        return f"{name_of(self)}({self.scale_factor or f'{self.oheight}, {self.owidth}'})"


class PixelShuffle(_Layer):
    """Rearranges channels into an image that is `upscaleFactor` times as wide and as high."""

    _scratch = ("_intermediateShape", "_outShape", "_shuffleIn", "_shuffleOut")

    def __init__(self, upscaleFactor: int) -> None:
        super().__init__()
        self.upscaleFactor, self.upscaleFactorSquared = upscaleFactor, upscaleFactor**2

    def _compute(self, x: Tensor) -> Tensor:
        check_rank(x, 3, 4)
        return folding.pixel_shuffle(x, self.upscaleFactor)
