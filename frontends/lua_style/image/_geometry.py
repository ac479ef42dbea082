"""Resizing, cropping and warping. Places count from 0, and `res` is a tensor to put the result in."""

from typing import Any, Literal, overload

from ....core import dtypes, ops
from ....core.errors import ShapeError
from ....core.tensor import count_of, shape_of
from ....core.torch7 import image as torch7
from ....core.vision.pixels import extent
from .._base import Tensor, axis, check_rank, store, tensor_class
from .._forms import overloaded, with_result
from .._kinds import AnyTensor, Table
from ._calling import picture

_Scaling = Literal["simple", "bilinear", "bicubic"]
_Warping = Literal["simple", "bilinear", "bicubic", "lanczos"]
_Place = Literal["c", "tl", "tr", "bl", "br"]
_Sampling = Literal["simple", "bilinear"]


def _into(res: Tensor | None, result: Tensor) -> Tensor:
    """A result in a destination whose size has decided its own."""
    if res is not None and count_of(res) and shape_of(res) != shape_of(result):
        raise ShapeError("src and dst depths do not match")
    return result if res is None else store(res, result)


@overload
def scale(src: Tensor, width: float, height: float, mode: _Scaling = "bilinear") -> Tensor: ...
@overload
def scale(src: Tensor, longer: float, mode: _Scaling = "bilinear") -> Tensor: ...
@overload
def scale(src: Tensor, size: str, mode: _Scaling = "bilinear") -> Tensor: ...
@overload
def scale(res: AnyTensor, src: Tensor, mode: _Scaling = "bilinear") -> Tensor: ...
@overloaded()
def scale(
    src: Tensor,
    width: float = 0,
    height: float = 0,
    mode: _Scaling = "bilinear",
    longer: float | None = None,
    size: str | None = None,
    res: AnyTensor | None = None,
) -> Tensor:
    """`src` at a new size, at that of `res`, or with its longer side of this length.

    `size` is "WxH", "^shorter side", "*factor" or "*numerator/denominator".
    """
    if res is not None:
        height, width = extent(picture(res))
    elif (wanted := longer if size is None else size) is not None:
        height, width = torch7.scaled_extent(picture(src), wanted)
    return _into(res, torch7.scale(picture(src), height, width, mode))


@overload
def crop(src: Tensor, x1: float, y1: float, x2: float, y2: float) -> Tensor: ...
@overload
def crop(res: AnyTensor, src: Tensor, x1: float, y1: float, x2: float, y2: float) -> Tensor: ...
@overload
def crop(src: Tensor, place: _Place, width: float, height: float) -> Tensor: ...
@overload
def crop(res: AnyTensor, src: Tensor, place: _Place, width: float, height: float) -> Tensor: ...
@overload
def crop(res: AnyTensor, src: Tensor, x1: float, y1: float) -> Tensor: ...
@overloaded()
def crop(
    src: Tensor,
    x1: float = 0,
    y1: float = 0,
    x2: float | None = None,
    y2: float | None = None,
    place: _Place | None = None,
    width: float = 0,
    height: float = 0,
    res: AnyTensor | None = None,
) -> Tensor:
    """The rectangle that ends before (x2, y2), or one at the centre or a corner, scaled to fit any `res`."""
    if x2 is not None and y2 is not None:
        height, width = y2 - y1, x2 - x1
    elif place is None and res is not None:
        height, width = extent(picture(res))
    picture(src)
    part = torch7.crop_at(src, place, height, width) if place else torch7.crop(src, y1, x1, height, width)
    if res is not None and count_of(res):
        part = torch7.scale(part, *extent(res), "bilinear")
    return _into(res, part)


@with_result()
def translate(src: Tensor, x: float, y: float) -> Tensor:
    """`src` moved right and down by whole pixels, with black where it was."""
    return torch7.translate(picture(src), y, x)


@with_result()
def flip(src: Tensor, dim: int) -> Tensor:
    """`src` reversed along a dimension."""
    return ops.flip(src, [axis(src, dim)])


@with_result()
def hflip(src: Tensor) -> Tensor:
    """`src` with left and right exchanged."""
    return ops.flip(picture(src), [-1])


@with_result()
def vflip(src: Tensor) -> Tensor:
    """`src` upside down."""
    return ops.flip(picture(src), [-2])


@with_result()
def rotate(src: Tensor, theta: float, mode: _Sampling = "simple") -> Tensor:
    """`src` turned anticlockwise about its centre, by an angle in radians."""
    return torch7.rotate(picture(src), theta, mode)


def _unrolled(src: Tensor, res: Tensor | None, mode: _Sampling, reach: str, is_logarithmic: bool) -> Tensor:
    side = max(extent(picture(src)))
    rows, columns = extent(res) if res is not None and count_of(res) else (side, side)
    return _into(res, torch7.polar(src, rows, columns, mode, reach == "full", is_logarithmic))


@with_result()
def polar(
    src: Tensor,
    interpolation: _Sampling = "simple",
    mode: Literal["valid", "full"] = "valid",
    res: Tensor | None = None,
) -> Tensor:
    """`src` with angles as rows and radii as columns, out to its nearest edge or, "full", its corners."""
    return _unrolled(src, res, interpolation, mode, is_logarithmic=False)


@with_result()
def logpolar(
    src: Tensor,
    interpolation: _Sampling = "simple",
    mode: Literal["valid", "full"] = "valid",
    res: Tensor | None = None,
) -> Tensor:
    """`polar`, with radii that grow geometrically."""
    return _unrolled(src, res, interpolation, mode, is_logarithmic=True)


@with_result()
def warp(
    src: Tensor,
    field: AnyTensor,
    mode: _Warping = "bilinear",
    offset: bool = True,
    clamp_mode: Literal["clamp", "pad"] = "clamp",
    pad_value: float = 0,
) -> Tensor:
    """`src` read at a field of 2 x height x width: (y, x) offsets from each pixel, or else places.

    A place off the picture gives its edge for "clamp", and `pad_value` for "pad".
    """
    return torch7.warp(picture(src), field, mode, offset, pad_value if clamp_mode == "pad" else None)


@with_result()
def affinetransform(
    src: Tensor,
    matrix: AnyTensor,
    mode: _Warping = "bilinear",
    translation: Any = (0, 0),
    clamp_mode: Literal["clamp", "pad"] = "clamp",
    pad_value: float = 0,
) -> Tensor:
    """`warp` to where a 2x2 matrix takes each (y, x) about the centre, less a translation."""
    check_rank(matrix, 2)
    shift = ops.from_data(
        tensor_class(), translation if isinstance(translation, Tensor) else list(translation), dtypes.float64
    )
    return torch7.transform(picture(src), matrix, shift, mode, pad_value if clamp_mode == "pad" else None)


@overload
def gaussianpyramid(src: Tensor, scales: Table) -> list[Tensor]: ...
@overload
def gaussianpyramid(levels: Table, src: Tensor, scales: Table) -> list[Tensor]: ...
@overloaded()
def gaussianpyramid(src: Tensor, scales: Table, levels: Table | None = None) -> list[Tensor]:
    """A picture for each scale of `src`, each from the one before it, blurred. `levels` is a list to fill."""
    made = torch7.pyramid(picture(src), [float(each) for each in scales])
    if not isinstance(levels, list):
        return made
    levels[: len(made)] = [
        store(levels[at], each) if at < len(levels) else each for at, each in enumerate(made)
    ]
    return levels
