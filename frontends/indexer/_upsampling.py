"""Resampling on a grid, and resizing to sizes or by factors: one list is given, and the other is empty."""

from collections.abc import Sequence
from typing import Literal

from ...core.checks import require_rank
from ...core.nn import interpolation
from .._aten import layers as aten_layers
from ._dialect import checked
from ._generating import generated
from ._kinds import OptionalFloats, OptionalInts, some
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "AffineGridGenerator", "GridSampler", "GridSampler2d", "GridSampler3d", "MustAffineGridGenerator",
    "MustGridSampler", "MustGridSampler2d", "MustGridSampler3d", "MustUpsampleBicubic2dVec",
    "MustUpsampleBilinear2dVec", "MustUpsampleLinear1dVec", "MustUpsampleNearest1dVec",
    "MustUpsampleNearest2dVec", "MustUpsampleNearest3dVec", "MustUpsampleTrilinear3dVec",
    "UpsampleBicubic2dVec", "UpsampleBilinear2dVec", "UpsampleLinear1dVec", "UpsampleNearest1dVec",
    "UpsampleNearest2dVec", "UpsampleNearest3dVec", "UpsampleTrilinear3dVec",
]  # fmt: skip


# fmt: off
def _affine_grid(theta: Tensor, size: Sequence[int], alignCorners: bool) -> Tensor: ...
def _grid_sampler(
    input: Tensor, grid: Tensor, interpolationMode: Literal[0, 1, 2], paddingMode: Literal[0, 1, 2],
    alignCorners: bool,
) -> Tensor: ...
# fmt: on


MustAffineGridGenerator, AffineGridGenerator = generated(
    aten_layers.affine_grid_generator, _affine_grid, "The grid at which `GridSampler` applies affine maps."
)
MustGridSampler, GridSampler = generated(
    aten_layers.grid_sampler,
    _grid_sampler,
    "The input at a grid's positions: bilinear, nearest or bicubic, and padded by zeros, border or mirror.",
)
MustGridSampler2d, GridSampler2d = generated(
    aten_layers.grid_sampler, _grid_sampler, "`GridSampler` for images."
)
MustGridSampler3d, GridSampler3d = generated(
    aten_layers.grid_sampler, _grid_sampler, "`GridSampler` for volumes."
)


def _resized(
    x: Tensor, rank: int, sizes: OptionalInts, factors: OptionalFloats, mode: str, aligned: bool | None = None
) -> Tensor:
    require_rank(x, "the input", rank + 2)
    return interpolation.interpolate(x, some(sizes), some(factors), mode, aligned)


@checked
def MustUpsampleNearest1dVec(input: Tensor, outputSize: OptionalInts, scaleFactors: OptionalFloats) -> Tensor:
    """Resized by repeating or dropping elements."""
    return _resized(input, 1, outputSize, scaleFactors, "nearest")


UpsampleNearest1dVec = twin(MustUpsampleNearest1dVec)


@checked
def MustUpsampleNearest2dVec(input: Tensor, outputSize: OptionalInts, scaleFactors: OptionalFloats) -> Tensor:
    """Resized by repeating or dropping elements."""
    return _resized(input, 2, outputSize, scaleFactors, "nearest")


UpsampleNearest2dVec = twin(MustUpsampleNearest2dVec)


@checked
def MustUpsampleNearest3dVec(input: Tensor, outputSize: OptionalInts, scaleFactors: OptionalFloats) -> Tensor:
    """Resized by repeating or dropping elements."""
    return _resized(input, 3, outputSize, scaleFactors, "nearest")


UpsampleNearest3dVec = twin(MustUpsampleNearest3dVec)


@checked
def MustUpsampleLinear1dVec(
    input: Tensor, outputSize: OptionalInts, alignCorners: bool, scaleFactors: OptionalFloats
) -> Tensor:
    """Resized by linear interpolation."""
    return _resized(input, 1, outputSize, scaleFactors, "linear", alignCorners)


UpsampleLinear1dVec = twin(MustUpsampleLinear1dVec)


@checked
def MustUpsampleBilinear2dVec(
    input: Tensor, outputSize: OptionalInts, alignCorners: bool, scaleFactors: OptionalFloats
) -> Tensor:
    """Resized by bilinear interpolation."""
    return _resized(input, 2, outputSize, scaleFactors, "bilinear", alignCorners)


UpsampleBilinear2dVec = twin(MustUpsampleBilinear2dVec)


@checked
def MustUpsampleBicubic2dVec(
    input: Tensor, outputSize: OptionalInts, alignCorners: bool, scaleFactors: OptionalFloats
) -> Tensor:
    """Resized by bicubic interpolation."""
    return _resized(input, 2, outputSize, scaleFactors, "bicubic", alignCorners)


UpsampleBicubic2dVec = twin(MustUpsampleBicubic2dVec)


@checked
def MustUpsampleTrilinear3dVec(
    input: Tensor, outputSize: OptionalInts, alignCorners: bool, scaleFactors: OptionalFloats
) -> Tensor:
    """Resized by trilinear interpolation."""
    return _resized(input, 3, outputSize, scaleFactors, "trilinear", alignCorners)


UpsampleTrilinear3dVec = twin(MustUpsampleTrilinear3dVec)
