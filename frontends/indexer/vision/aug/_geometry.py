"""The steps that move pixels, or cover them."""

from collections.abc import Sequence
from typing import Literal, TypeAlias

from .....core import dtypes, ops
from .....core.checks import require_probability
from .....core.errors import ArgumentError
from .....core.nn.padding import pad
from .....core.vision import augmenting, resizing, warping
from .....core.vision.augmenting import between
from .....core.vision.pixels import extent
from ..._dialect import checked
from ..._results import twin
from ..._tensor import Tensor
from ...nn._options import Option as Setting
from ...nn._options import as_keywords
from ._composing import Option, counted, step

__all__ = [
    "AffineOption", "CutoutOption", "MustRandomRotate", "MustRotate", "PerspectiveOption", "RandomRotate",
    "Rotate", "WithAffineDegree", "WithAffineFillValue", "WithAffineMode", "WithAffineScale",
    "WithAffineShear", "WithAffineTranslate", "WithCenterCrop", "WithCutoutPvalue", "WithCutoutRatio",
    "WithCutoutScale", "WithCutoutValue", "WithPerspectiveMode", "WithPerspectivePvalue",
    "WithPerspectiveScale", "WithPerspectiveValue", "WithRandRotate", "WithRandomAffine", "WithRandomCrop",
    "WithRandomCutout", "WithRandomHFlip", "WithRandomPerspective", "WithRandomVFlip", "WithResize",
    "WithRotate", "WithZoomIn", "WithZoomOut",
]  # fmt: skip

_Mode: TypeAlias = Literal["nearest", "bilinear"]
_PADDINGS = {"constant": "constant", "reflection": "reflect", "replicate": "replicate"}


@checked
def MustRotate(img: Tensor, angle: float) -> Tensor:
    """A picture turned anticlockwise by degrees, as Double. As in gotch, it turns as if it were square."""
    return ops.cast(warping.turned_as_square(img, angle), dtypes.float64)


@checked
def MustRandomRotate(img: Tensor, min: float, max: float) -> Tensor:
    """`Rotate`, by an angle between these."""
    return MustRotate(img, between(*sorted([min, max])))


Rotate = twin(MustRotate)
RandomRotate = twin(MustRandomRotate)


@checked
def WithRotate(angle: float) -> Option:
    """`Rotate`."""
    return step("rotate", warping.turned_as_square, degrees=angle)


@checked
def WithRandRotate(minAngle: float, maxAngle: float) -> Option:
    """`RandomRotate`."""
    return step(
        "random rotate", lambda x: warping.turned_as_square(x, between(*sorted([minAngle, maxAngle])))
    )


@checked
def WithResize(h: int, w: int) -> Option:
    """`vision.Resize`, but with the height first."""
    return step("resize", resizing.filtered, height=h, width=w, rule=resizing.mitchell)


def _share(v: float) -> float:
    if not 0 <= v <= 0.5:
        raise ArgumentError("expected a value from 0 to 0.5, not {v}", v=v)
    return v


@checked
def WithZoomIn(v: float) -> Option:
    """With probability `v`, cut that share off each side, and resize the rest to the old size."""
    return step("zoom in", resizing.zoomed, _share(v), share=v, rule=resizing.mitchell)


@checked
def WithZoomOut(v: float) -> Option:
    """Add this share to each side by reflection, and resize the whole to the old size."""
    return step("zoom out", resizing.zoomed, share=-_share(v), rule=resizing.mitchell)


@checked
def WithRandomHFlip(pvalue: float = 0.5) -> Option:
    """Swap left and right, with this probability."""
    return step("hflip", lambda x: ops.flip(x, (-1,)), pvalue)


@checked
def WithRandomVFlip(pvalue: float = 0.5) -> Option:
    """Swap top and bottom, with this probability."""
    return step("vflip", lambda x: ops.flip(x, (-2,)), pvalue)


@checked
def WithRandomCrop(
    size: tuple[int, int],
    padding: Sequence[int] | None,
    paddingIfNeeded: bool,
    paddingMode: Literal["constant", "reflection", "replicate"],
) -> Option:
    """A part of this height and width, from anywhere, after any padding: left, right, top and bottom."""
    mode = _PADDINGS[paddingMode]

    def crop(x: Tensor) -> Tensor:
        padded = pad(x, padding, mode) if padding else x
        return augmenting.cropped_anywhere(padded, *size, mode if paddingIfNeeded else None)

    return step("crop", crop)


@checked
def WithCenterCrop(size: tuple[int, int]) -> Option:
    """The middle, of this height and width. Zeros go around a picture that is too small."""
    return step("centre crop", resizing.centre_cropped, height=size[0], width=size[1])


class CutoutOption(Setting):
    """An option of `WithRandomCutout`."""


@checked
def WithCutoutPvalue(p: float) -> CutoutOption:
    """How likely the step is."""
    return CutoutOption("probability", p)


@checked
def WithCutoutScale(scale: tuple[float, float]) -> CutoutOption:
    """The range of the box's share of the area."""
    return CutoutOption("scale", scale)


@checked
def WithCutoutRatio(ratio: tuple[float, float]) -> CutoutOption:
    """The range of the box's height over its width."""
    return CutoutOption("ratio", ratio)


@checked
def WithCutoutValue(rgb: Sequence[int]) -> CutoutOption:
    """The box's one or three levels, from 0 to 255."""
    return CutoutOption("colour", counted(rgb, "a colour", 1, 3))


@checked
def WithRandomCutout(*opts: CutoutOption) -> Option:
    """Paint over a box: by default half the time, in black, on 0.02 to 0.33 of the area."""
    defaults = {"probability": 0.5, "scale": (0.02, 0.33), "ratio": (0.3, 3.3), "colour": [0]}
    return step("cutout", augmenting.erased, **defaults | as_keywords(opts))


def _levels(fill: Sequence[float]) -> list[int]:
    for each in fill:
        require_probability(each, "a fill")
    return [round(255 * each) for each in fill]


class PerspectiveOption(Setting):
    """An option of `WithRandomPerspective`."""


@checked
def WithPerspectivePvalue(p: float) -> PerspectiveOption:
    """How likely the step is."""
    return PerspectiveOption("probability", p)


@checked
def WithPerspectiveScale(s: float) -> PerspectiveOption:
    """How far a corner may move, as a share of half of each side."""
    require_probability(s, "the scale")
    return PerspectiveOption("amount", s)


@checked
def WithPerspectiveMode(m: _Mode) -> PerspectiveOption:
    """How to read between pixels."""
    return PerspectiveOption("mode", m)


@checked
def WithPerspectiveValue(v: Sequence[float]) -> PerspectiveOption:
    """The colour around the picture, from 0 to 1."""
    return PerspectiveOption("fill", _levels(v))


@checked
def WithRandomPerspective(*opts: PerspectiveOption) -> Option:
    """Move the corners inward: by default half the time, at a scale of 0.5, bilinear, on black."""
    defaults = {"probability": 0.5, "amount": 0.5, "mode": "bilinear", "fill": [0]}
    return step("perspective", augmenting.distorted, **defaults | as_keywords(opts))


class AffineOption(Setting):
    """An option of `WithRandomAffine`."""


@checked
def WithAffineDegree(degree: tuple[float, float]) -> AffineOption:
    """The range of the clockwise turn."""
    return AffineOption("degrees", degree)


@checked
def WithAffineTranslate(translate: tuple[float, float]) -> AffineOption:
    """The farthest shifts, as shares of the width and of the height."""
    return AffineOption("shares", translate)


@checked
def WithAffineScale(scale: tuple[float, float]) -> AffineOption:
    """The range of the enlargement."""
    if min(scale) <= 0:
        raise ArgumentError("the scales must be positive, not {scale}", scale=scale)
    return AffineOption("scales", scale)


@checked
def WithAffineShear(shear: Sequence[float]) -> AffineOption:
    """The range of the shear across, in degrees, and perhaps that of the shear down."""
    return AffineOption("shears", [*counted(shear, "a shear", 2, 4), 0, 0])


@checked
def WithAffineMode(mode: _Mode) -> AffineOption:
    """How to read between pixels."""
    return AffineOption("mode", mode)


@checked
def WithAffineFillValue(fillValue: Sequence[float]) -> AffineOption:
    """The colour around the picture, from 0 to 1."""
    return AffineOption("fill", _levels(fillValue))


def _affine(
    x: Tensor,
    degrees: Sequence[float] = (0, 0),
    shares: Sequence[float] = (0, 0),
    scales: Sequence[float] = (1, 1),
    shears: Sequence[float] = (0, 0, 0, 0),
    mode: _Mode = "nearest",
    fill: Sequence[float] = (0,),
) -> Tensor:
    turn = between(*degrees)
    shift = [int(between(-share * side, share * side)) for share, side in zip(shares, reversed(extent(x)))]
    scale, slants = between(*scales), [between(*shears[:2]), between(*shears[2:4])]
    return warping.projected(x, warping.affine_matrix(x, turn, shift, scale, slants), mode, fill)


@checked
def WithRandomAffine(*opts: AffineOption) -> Option:
    """Shear, scale, turn and shift, each within its range: by default not at all, nearest, on black."""
    return step("affine", _affine, **as_keywords(opts))
