"""The steps that change pixels' colours."""

from collections.abc import Sequence
from typing import Literal

from .....core.errors import ArgumentError
from .....core.tensor import shape_of
from .....core.vision import adjusting, colours, normalising
from .....core.vision.augmenting import between
from ..._dialect import checked
from ..._tensor import Tensor
from ...nn import Func
from ...nn._options import Option as Setting
from ...nn._options import as_keywords
from ._composing import Option, counted, step

__all__ = [
    "HSV2RGB",
    "RGB2HSV",
    "ColorOption",
    "NewGrayscale",
    "NormalizeOption",
    "PosterizeOption",
    "SharpnessOption",
    "SolarizeOption",
    "WithColorBrightness",
    "WithColorContrast",
    "WithColorHue",
    "WithColorJitter",
    "WithColorSaturation",
    "WithGaussianBlur",
    "WithNormalize",
    "WithNormalizeMean",
    "WithNormalizeStd",
    "WithPosterizeBits",
    "WithPosterizePvalue",
    "WithRandomAdjustSharpness",
    "WithRandomAutocontrast",
    "WithRandomEqualize",
    "WithRandomGrayscale",
    "WithRandomInvert",
    "WithRandomPosterize",
    "WithRandomSolarize",
    "WithSharpnessFactor",
    "WithSharpnessPvalue",
    "WithSolarizePvalue",
    "WithSolarizeThreshold",
]  # fmt: skip


@checked
def RGB2HSV(x: Tensor) -> Tensor:
    """Hue, saturation and value. Floating values are all from 0 to 1."""
    return colours.rgb_to_hsv(x)


@checked
def HSV2RGB(x: Tensor) -> Tensor:
    """The inverse of `RGB2HSV`."""
    return colours.hsv_to_rgb(x)


@checked
def NewGrayscale(outChan: Literal[1, 3] = 3) -> Func:
    """A module that gives a picture's luma, in this many channels."""

    @checked
    def Forward(x: Tensor) -> Tensor:
        return adjusting.grey(x, outChan)

    return Func(Forward)


@checked
def WithRandomGrayscale(pvalue: float = 0.1) -> Option:
    """Take the colour out, with this probability."""
    return step("grey", lambda x: adjusting.grey(x, shape_of(x)[0]), pvalue)


@checked
def WithRandomInvert(pvalue: float = 0.5) -> Option:
    """Make the negative, with this probability."""
    return step("invert", adjusting.solarised, pvalue)


@checked
def WithRandomAutocontrast(pvalue: float = 0.5) -> Option:
    """Stretch each channel from black to white, with this probability."""
    return step("autocontrast", adjusting.autocontrasted, pvalue)


@checked
def WithRandomEqualize(pvalue: float = 0.5) -> Option:
    """Even out each channel's histogram, with this probability."""
    return step("equalize", adjusting.equalised, pvalue)


@checked
def WithGaussianBlur(ks: Sequence[int], sig: Sequence[float]) -> Option:
    """Blur with a kernel of one odd size, or a width and a height, and one deviation, or a range of them."""
    counted(ks, "the kernel", 1, 2)
    if min(ks) < 1 or not all(size % 2 for size in ks) or min(counted(sig, "sigma", 1, 2)) <= 0:
        raise ArgumentError("the sizes {ks} must be odd, and they and {sig} positive", ks=ks, sig=sig)
    return step("blur", lambda x: adjusting.blurred(x, (ks[-1], ks[0]), between(min(sig), max(sig))))


class ColorOption(Setting):
    """An option of `WithColorJitter`."""


def _factors(v: Sequence[float]) -> Sequence[float]:
    if min(counted(v, "a range", 1, 2)) < 0:
        raise ArgumentError("the factors {v} cannot be negative", v=v)
    return (max(1 - v[0], 0), 1 + v[0]) if len(v) == 1 else sorted(v) if any(v) else (1, 1)


@checked
def WithColorBrightness(v: Sequence[float]) -> ColorOption:
    """The range of the factor for brightness, or how far from 1 it may be."""
    return ColorOption("brightness", _factors(v))


@checked
def WithColorContrast(v: Sequence[float]) -> ColorOption:
    """The range of the factor for contrast, or how far from 1 it may be."""
    return ColorOption("contrast", _factors(v))


@checked
def WithColorSaturation(v: Sequence[float]) -> ColorOption:
    """The range of the factor for saturation, or how far from 1 it may be."""
    return ColorOption("saturation", _factors(v))


@checked
def WithColorHue(vals: Sequence[float]) -> ColorOption:
    """The range of the change of hue, within half a turn, or how far from 0 it may be."""
    if max(map(abs, counted(vals, "a range", 1, 2))) > 0.5:
        raise ArgumentError("the hues {vals} must be from -0.5 to 0.5", vals=vals)
    return ColorOption("hue", sorted([*vals, -vals[0]][:2]))


def _jittered(x: Tensor, **ranges: Sequence[float]) -> Tensor:
    for change in (adjusting.brightness, adjusting.contrast, adjusting.saturation, adjusting.hue):
        if bounds := ranges.get(change.__name__):
            x = change(x, between(*bounds))
    return x


@checked
def WithColorJitter(*opts: ColorOption) -> Option:
    """Change the brightness, the contrast, the saturation and the hue in turn, each within its range."""
    return step("jitter", _jittered, **as_keywords(opts))


class SolarizeOption(Setting):
    """An option of `WithRandomSolarize`."""


@checked
def WithSolarizePvalue(p: float) -> SolarizeOption:
    """How likely the step is."""
    return SolarizeOption("probability", p)


@checked
def WithSolarizeThreshold(th: float) -> SolarizeOption:
    """The least level that is inverted."""
    return SolarizeOption("threshold", th)


@checked
def WithRandomSolarize(*opts: SolarizeOption) -> Option:
    """Invert the bright levels: by default half the time, from 128."""
    return step("solarize", adjusting.solarised, **{"probability": 0.5, "threshold": 128} | as_keywords(opts))


class PosterizeOption(Setting):
    """An option of `WithRandomPosterize`."""


@checked
def WithPosterizePvalue(p: float) -> PosterizeOption:
    """How likely the step is."""
    return PosterizeOption("probability", p)


@checked
def WithPosterizeBits(bits: int) -> PosterizeOption:
    """How many bits of each level stay."""
    return PosterizeOption("bits", bits)


@checked
def WithRandomPosterize(*opts: PosterizeOption) -> Option:
    """Keep fewer levels: by default half the time, and 4 bits."""
    return step("posterize", adjusting.posterised, **{"probability": 0.5, "bits": 4} | as_keywords(opts))


class SharpnessOption(Setting):
    """An option of `WithRandomAdjustSharpness`."""


@checked
def WithSharpnessPvalue(p: float) -> SharpnessOption:
    """How likely the step is."""
    return SharpnessOption("probability", p)


@checked
def WithSharpnessFactor(f: float) -> SharpnessOption:
    """0 smooths, 1 changes nothing, and more sharpens."""
    return SharpnessOption("factor", f)


@checked
def WithRandomAdjustSharpness(*opts: SharpnessOption) -> Option:
    """Sharpen or smooth: by default half the time, by the factor 1."""
    return step("sharpness", adjusting.sharpness, **{"probability": 0.5, "factor": 1} | as_keywords(opts))


class NormalizeOption(Setting):
    """An option of `WithNormalize`."""


@checked
def WithNormalizeMean(mean: Sequence[float]) -> NormalizeOption:
    """Each channel's mean, from 0 to 1."""
    return NormalizeOption("mean", mean)


@checked
def WithNormalizeStd(std: Sequence[float]) -> NormalizeOption:
    """Each channel's deviation."""
    return NormalizeOption("std", std)


def _normalised(x: Tensor, mean: Sequence[float] = (0,), std: Sequence[float] = (1,)) -> Tensor:
    return normalising.to_bytes(normalising.normalised(normalising.from_bytes(x), mean, std))


@checked
def WithNormalize(*opts: NormalizeOption) -> Option:
    """Normalise values from 0 to 1. As in gotch they then go back to **Uint8**, where they saturate."""
    return step("normalize", _normalised, **as_keywords(opts))
