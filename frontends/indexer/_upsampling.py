"""Resizing to output sizes or by scale factors. One of the two lists is given, and the other is empty."""

from ...core.checks import require_rank
from ...core.nn import interpolation
from ._dialect import checked
from ._kinds import OptionalFloats, OptionalInts, some
from ._results import twin
from ._tensor import Tensor

__all__ = [
    "MustUpsampleBicubic2dVec", "MustUpsampleBilinear2dVec", "MustUpsampleLinear1dVec",
    "MustUpsampleNearest1dVec", "MustUpsampleNearest2dVec", "MustUpsampleNearest3dVec",
    "MustUpsampleTrilinear3dVec", "UpsampleBicubic2dVec", "UpsampleBilinear2dVec", "UpsampleLinear1dVec",
    "UpsampleNearest1dVec", "UpsampleNearest2dVec", "UpsampleNearest3dVec", "UpsampleTrilinear3dVec",
]  # fmt: skip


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
