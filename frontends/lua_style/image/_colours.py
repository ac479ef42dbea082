"""Colour spaces and colour maps. A picture has 3 channels, and `res` is a tensor to put the result in."""

from ....core import dtypes, ops
from ....core.tensor import shape_of
from ....core.torch7 import image as torch7
from ....core.vision import colours
from .._base import Tensor, check_rank, tensor_class
from .._forms import plain, with_result
from .._types import Default


def _opaque(src: Tensor) -> Tensor:
    """Torch7 reads no channel past the third."""
    return ops.narrow(src, 0, 0, 3) if shape_of(src)[:-2] == (4,) else src


@with_result()
def rgb2y(src: Tensor) -> Tensor:
    """The luma, as 1 x height x width."""
    return colours.rgb_to_grey(_opaque(src))


@with_result()
def rgb2yuv(src: Tensor) -> Tensor:
    """Luma and two differences of colour."""
    return colours.rgb_to_yuv(_opaque(src))


@with_result()
def yuv2rgb(src: Tensor) -> Tensor:
    """The inverse of `rgb2yuv`."""
    return colours.yuv_to_rgb(src)


@with_result()
def rgb2hsv(src: Tensor) -> Tensor:
    """Hue, saturation and value, each from 0 to 1."""
    return colours.rgb_to_hsv(_opaque(src))


@with_result()
def hsv2rgb(src: Tensor) -> Tensor:
    """The inverse of `rgb2hsv`."""
    return colours.hsv_to_rgb(src)


@with_result()
def rgb2hsl(src: Tensor) -> Tensor:
    """Hue, saturation and lightness, each from 0 to 1."""
    return colours.rgb_to_hsl(_opaque(src))


@with_result()
def hsl2rgb(src: Tensor) -> Tensor:
    """The inverse of `rgb2hsl`."""
    return colours.hsl_to_rgb(src)


@with_result()
def rgb2lab(src: Tensor) -> Tensor:
    """CIE Lab, from sRGB with the white point D65."""
    return colours.rgb_to_lab(_opaque(src))


@with_result()
def lab2rgb(src: Tensor) -> Tensor:
    """The inverse of `rgb2lab`."""
    return colours.lab_to_rgb(src)


@with_result()
def rgb2nrgb(src: Tensor) -> Tensor:
    """Each channel's share of the three."""
    return colours.rgb_to_shares(_opaque(src))


@with_result()
def y2jet(src: Tensor) -> Tensor:
    """A vector or a grey picture of levels from 1 up, in the colours of `jetColormap`."""
    levels = ops.squeeze(src, 0) if shape_of(src)[:-2] == (1,) else src
    check_rank(levels, 1, 2)
    return torch7.jet_of_levels(ops.reshape(levels, (-1, shape_of(src)[-1])), ops.item(ops.amax(src)))


@plain()
def jetColormap(nbColor: int) -> Tensor:
    """Colours from blue to red, one in each row."""
    levels = ops.arange(tensor_class(), 1, max(nbColor, 1) + 1, 1, dtypes.float64)
    return ops.cast(ops.clone(ops.t(torch7.jet_of_levels(levels, nbColor))), Default.dtype)


@plain()
def colormap(nbColor: int) -> Tensor:
    """Colours that are easy to tell apart, one in each row."""
    return torch7.distinct_colours(tensor_class(), nbColor, Default.dtype)
