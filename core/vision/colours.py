"""Colour spaces. Each conversion takes a picture of three channels, and hues are fractions of a turn."""

import functools
from collections.abc import Callable

import numpy as np

from .. import dtypes, ops
from ..errors import DTypeError, ShapeError
from ..tensor import T, Tensor, dtype_of, shape_of
from .pixels import constant, full_intensity, rounded_to, with_fractions

# BT.601
_TO_YUV = np.array([[0.299, 0.587, 0.114], [-0.14713, -0.28886, 0.436], [0.615, -0.51499, -0.10001]])
_FROM_YUV = np.array([[1, 0, 1.13983], [1, -0.39465, -0.58060], [1, 2.03211, 0]])

# CIE Lab, from sRGB with the white point D65
_TO_XYZ = np.array(
    [[0.412453, 0.357580, 0.180423], [0.212671, 0.715160, 0.072169], [0.019334, 0.119193, 0.950227]]
)
_TO_RELATIVE_XYZ = _TO_XYZ / _TO_XYZ.sum(1, keepdims=True)
_TO_LAB = np.array([[0, 116, 0], [500, -500, 0], [0, 200, -200]])
_KNEE, _SLOPE, _LIFT = 6 / 29, 841 / 108, 4 / 29


def _conversion(is_signed: bool = False) -> Callable[[Callable[[Tensor], Tensor]], Callable[[T], T]]:
    """Make a conversion of pictures from one of a 3 x pixels matrix, in which white is 1."""

    def decorate(of_matrix: Callable[[Tensor], Tensor]) -> Callable[[T], T]:
        @functools.wraps(of_matrix)
        def convert(x: T) -> T:
            shape, full = shape_of(x), full_intensity(dtype_of(x))
            if len(shape) != 3 or shape[0] != 3:
                raise ShapeError("expected 3 channels, and the size is {shape}", shape=shape)
            if is_signed and dtype_of(x) == dtypes.uint8:
                raise DTypeError("bytes cannot hold this colour space's negative values")
            matrix = ops.reshape(with_fractions(x), (3, -1))
            result = of_matrix(matrix) if full == 1 else ops.mul(of_matrix(ops.div(matrix, full)), full)
            return rounded_to(ops.reshape(result, (-1, *shape[1:])), dtype_of(x))  # pyright: ignore[reportReturnType]

        return convert

    return decorate


def _mixed(matrix: np.ndarray, x: Tensor) -> Tensor:
    return ops.mm(constant(matrix, x), x)


def _ratio(a: Tensor, b: Tensor) -> Tensor:
    """a / b, or 0 where b is 0."""
    return ops.masked_fill(ops.div(a, b), ops.eq(b, 0), 0)


@_conversion()
def rgb_to_grey(rgb: Tensor) -> Tensor:
    """The one channel of luma."""
    return _mixed(_TO_YUV[:1], rgb)


@_conversion(is_signed=True)
def rgb_to_yuv(rgb: Tensor) -> Tensor:
    """Luma and two differences of colour."""
    return _mixed(_TO_YUV, rgb)


@_conversion(is_signed=True)
def yuv_to_rgb(yuv: Tensor) -> Tensor:
    """The inverse of `rgb_to_yuv`."""
    return _mixed(_FROM_YUV, yuv)


@_conversion()
def rgb_to_shares(rgb: Tensor) -> Tensor:
    """Each channel's share of the three."""
    return ops.div(rgb, ops.add(ops.sum(rgb, 0), 1e-6))


def _hue_and_range(rgb: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """The hue, the largest channel, and how far the least is below it."""
    red, green, blue = ops.unbind(rgb, 0)
    high = ops.maximum(ops.maximum(red, green), blue)
    chroma = ops.sub(high, ops.minimum(ops.minimum(red, green), blue))
    is_red, is_green = ops.eq(red, high), ops.eq(green, high)
    near_green, near_blue = (
        ops.add_scaled(ops.sub(*pair), chroma, at) for pair, at in (((blue, red), 2), ((red, green), 4))
    )
    sixths = _ratio(
        ops.where(is_red, ops.sub(green, blue), ops.where(is_green, near_green, near_blue)), chroma
    )
    return ops.div(ops.remainder(sixths, 6), 6), high, chroma


def _from_hue(hue: Tensor, high: Tensor, chroma: Tensor) -> Tensor:
    sixths = ops.remainder(ops.add(ops.mul(hue, 6), constant([[5], [3], [1]], hue)), 6)
    return ops.sub(high, ops.mul(ops.clamp(ops.minimum(sixths, ops.sub(4, sixths)), 0, 1), chroma))


def _most_chroma(lightness: Tensor) -> Tensor:
    return ops.mul(ops.minimum(lightness, ops.sub(1, lightness)), 2)


@_conversion()
def rgb_to_hsv(rgb: Tensor) -> Tensor:
    """Hue, saturation and value."""
    hue, high, chroma = _hue_and_range(rgb)
    return ops.stack([hue, _ratio(chroma, high), high], 0)


@_conversion()
def hsv_to_rgb(hsv: Tensor) -> Tensor:
    """The inverse of `rgb_to_hsv`."""
    hue, saturation, value = ops.unbind(hsv, 0)
    return _from_hue(hue, value, ops.mul(saturation, value))


@_conversion()
def rgb_to_hsl(rgb: Tensor) -> Tensor:
    """Hue, saturation and lightness."""
    hue, high, chroma = _hue_and_range(rgb)
    lightness = ops.add_scaled(high, chroma, -0.5)
    return ops.stack([hue, _ratio(chroma, _most_chroma(lightness)), lightness], 0)


@_conversion()
def hsl_to_rgb(hsl: Tensor) -> Tensor:
    """The inverse of `rgb_to_hsl`."""
    hue, saturation, lightness = ops.unbind(hsl, 0)
    chroma = ops.mul(_most_chroma(lightness), saturation)
    return _from_hue(hue, ops.add_scaled(lightness, chroma, 0.5), chroma)


@_conversion(is_signed=True)
def rgb_to_lab(rgb: Tensor) -> Tensor:
    """CIE Lab, whose lightness is from 0 to 100."""
    curved = ops.pow(ops.div(ops.add(rgb, 0.055), 1.055), 2.4)
    xyz = _mixed(_TO_RELATIVE_XYZ, ops.where(ops.le(rgb, 0.04045), ops.div(rgb, 12.92), curved))
    roots = ops.where(ops.gt(xyz, _KNEE**3), ops.sub(ops.pow(xyz, 1 / 3), _LIFT), ops.mul(xyz, _SLOPE))
    return _mixed(_TO_LAB, roots)


@_conversion(is_signed=True)
def lab_to_rgb(lab: Tensor) -> Tensor:
    """The inverse of `rgb_to_lab`."""
    roots = _mixed(np.linalg.inv(_TO_LAB), lab)
    xyz = ops.where(ops.gt(roots, _KNEE - _LIFT), ops.pow(ops.add(roots, _LIFT), 3), ops.div(roots, _SLOPE))
    linear = _mixed(np.linalg.inv(_TO_RELATIVE_XYZ), xyz)
    curved = ops.sub(ops.mul(ops.pow(linear, 1 / 2.4), 1.055), 0.055)
    return ops.where(ops.le(linear, 0.0031308), ops.mul(linear, 12.92), curved)


def jet(levels: T) -> T:
    """Three channels from blue to red, for values from 0 to 1."""
    peaks = ops.reshape(constant([3, 2, 1], levels), (3, *[1] * len(shape_of(levels))))
    return ops.clamp(ops.sub(1.5, ops.abs(ops.sub(ops.mul(levels, 4), peaks))), 0, 1)
