"""Padding, resampling and rearranging spatial dimensions."""

from collections.abc import Sequence
from typing import Self

from ....core.checks import require_rank
from ....core.errors import ArgumentError
from ....core.nn import folding, interpolation
from ....core.nn import padding as pads
from ....core.tensor import T
from .._dialect import TensorBase, checked
from .._kinds import OptionalFloats, ScalarLike, number, one
from .._results import twin


def _padded(x: T, rank: int, widths: Sequence[int], mode: str) -> T:
    if len(widths) != 2 * rank:
        raise ArgumentError("expected {count} widths, but got {widths}", count=2 * rank, widths=widths)
    return pads.pad(x, widths, mode)


class Images(TensorBase):
    """Padding widths come in pairs, from the last dimension back. Scales are optional floats."""

    __slots__ = ()

    @checked
    def MustPad(self, pad: Sequence[int], mode: str, value: OptionalFloats, del_: bool = False) -> Self:
        """Padded in the mode "constant", "reflect", "replicate" or "circular"."""
        return pads.pad(self, pad, mode, one(value))

    Pad = twin(MustPad)

    @checked
    def MustConstantPadNd(self, pad: Sequence[int], del_: bool = False) -> Self:
        """Padded with zeros. A negative width crops."""
        return pads.pad(self, pad)

    ConstantPadNd = twin(MustConstantPadNd)

    @checked
    def MustConstantPadNdWithVal(self, pad: Sequence[int], value: ScalarLike, del_: bool = False) -> Self:
        """Padded with one value."""
        return pads.pad(self, pad, "constant", number(value))

    ConstantPadNdWithVal = twin(MustConstantPadNdWithVal)

    @checked
    def MustZeroPad2d(self, left: int, right: int, top: int, bottom: int, del_: bool = False) -> Self:
        """A 4-D tensor, padded with zeros."""
        require_rank(self, "the input", 4)
        return pads.pad(self, (left, right, top, bottom))

    ZeroPad2d = twin(MustZeroPad2d)

    @checked
    def MustReflectionPad1d(self, padding: Sequence[int], del_: bool = False) -> Self:
        """Padded with a mirror image."""
        return _padded(self, 1, padding, "reflect")

    ReflectionPad1d = twin(MustReflectionPad1d)

    @checked
    def MustReplicationPad1d(self, padding: Sequence[int], del_: bool = False) -> Self:
        """Padded with copies of the edge."""
        return _padded(self, 1, padding, "replicate")

    ReplicationPad1d = twin(MustReplicationPad1d)

    @checked
    def MustUpsampleNearest1d(
        self, outputSize: Sequence[int], scales: OptionalFloats, del_: bool = False
    ) -> Self:
        """Resized by repeating or dropping elements."""
        return interpolation.upsample(1, self, outputSize, "nearest", False, [one(scales)])

    UpsampleNearest1d = twin(MustUpsampleNearest1d)

    @checked
    def MustReflectionPad2d(self, padding: Sequence[int], del_: bool = False) -> Self:
        """Padded with a mirror image."""
        return _padded(self, 2, padding, "reflect")

    ReflectionPad2d = twin(MustReflectionPad2d)

    @checked
    def MustReplicationPad2d(self, padding: Sequence[int], del_: bool = False) -> Self:
        """Padded with copies of the edge."""
        return _padded(self, 2, padding, "replicate")

    ReplicationPad2d = twin(MustReplicationPad2d)

    @checked
    def MustUpsampleNearest2d(
        self, outputSize: Sequence[int], scalesH: OptionalFloats, scalesW: OptionalFloats, del_: bool = False
    ) -> Self:
        """Resized by repeating or dropping elements."""
        return interpolation.upsample(2, self, outputSize, "nearest", False, [one(scalesH), one(scalesW)])

    UpsampleNearest2d = twin(MustUpsampleNearest2d)

    @checked
    def MustReflectionPad3d(self, padding: Sequence[int], del_: bool = False) -> Self:
        """Padded with a mirror image."""
        return _padded(self, 3, padding, "reflect")

    ReflectionPad3d = twin(MustReflectionPad3d)

    @checked
    def MustReplicationPad3d(self, padding: Sequence[int], del_: bool = False) -> Self:
        """Padded with copies of the edge."""
        return _padded(self, 3, padding, "replicate")

    ReplicationPad3d = twin(MustReplicationPad3d)

    @checked
    def MustUpsampleNearest3d(
        self,
        outputSize: Sequence[int],
        scalesD: OptionalFloats,
        scalesH: OptionalFloats,
        scalesW: OptionalFloats,
        del_: bool = False,
    ) -> Self:
        """Resized by repeating or dropping elements."""
        return interpolation.upsample(
            3, self, outputSize, "nearest", False, [one(scalesD), one(scalesH), one(scalesW)]
        )

    UpsampleNearest3d = twin(MustUpsampleNearest3d)

    @checked
    def MustUpsampleLinear1d(
        self, outputSize: Sequence[int], alignCorners: bool, scales: OptionalFloats, del_: bool = False
    ) -> Self:
        """Resized by linear interpolation."""
        return interpolation.upsample(1, self, outputSize, "linear", alignCorners, [one(scales)])

    UpsampleLinear1d = twin(MustUpsampleLinear1d)

    @checked
    def MustUpsampleBilinear2d(
        self,
        outputSize: Sequence[int],
        alignCorners: bool,
        scalesH: OptionalFloats,
        scalesW: OptionalFloats,
        del_: bool = False,
    ) -> Self:
        """Resized by bilinear interpolation."""
        return interpolation.upsample(
            2, self, outputSize, "bilinear", alignCorners, [one(scalesH), one(scalesW)]
        )

    UpsampleBilinear2d = twin(MustUpsampleBilinear2d)

    @checked
    def MustUpsampleBicubic2d(
        self,
        outputSize: Sequence[int],
        alignCorners: bool,
        scalesH: OptionalFloats,
        scalesW: OptionalFloats,
        del_: bool = False,
    ) -> Self:
        """Resized by bicubic interpolation."""
        return interpolation.upsample(
            2, self, outputSize, "bicubic", alignCorners, [one(scalesH), one(scalesW)]
        )

    UpsampleBicubic2d = twin(MustUpsampleBicubic2d)

    @checked
    def MustUpsampleTrilinear3d(
        self,
        outputSize: Sequence[int],
        alignCorners: bool,
        scalesD: OptionalFloats,
        scalesH: OptionalFloats,
        scalesW: OptionalFloats,
        del_: bool = False,
    ) -> Self:
        """Resized by trilinear interpolation."""
        return interpolation.upsample(
            3, self, outputSize, "trilinear", alignCorners, [one(scalesD), one(scalesH), one(scalesW)]
        )

    UpsampleTrilinear3d = twin(MustUpsampleTrilinear3d)

    @checked
    def MustIm2col(
        self,
        kernelSize: Sequence[int],
        dilation: Sequence[int],
        padding: Sequence[int],
        stride: Sequence[int],
        del_: bool = False,
    ) -> Self:
        """Each window of an image, as a column."""
        return folding.unfold(self, kernelSize, dilation, padding, stride)

    Im2col = twin(MustIm2col)

    @checked
    def MustCol2im(
        self,
        outputSize: Sequence[int],
        kernelSize: Sequence[int],
        dilation: Sequence[int],
        padding: Sequence[int],
        stride: Sequence[int],
        del_: bool = False,
    ) -> Self:
        """The reverse of `Im2col`, adding where windows overlap."""
        return folding.fold(self, outputSize, kernelSize, dilation, padding, stride)

    Col2im = twin(MustCol2im)

    @checked
    def MustPixelShuffle(self, upscaleFactor: int, del_: bool = False) -> Self:
        """Channels moved into finer pixels."""
        return folding.pixel_shuffle(self, upscaleFactor)

    PixelShuffle = twin(MustPixelShuffle)

    @checked
    def MustPixelUnshuffle(self, downscaleFactor: int, del_: bool = False) -> Self:
        """The reverse of `PixelShuffle`."""
        return folding.pixel_unshuffle(self, downscaleFactor)

    PixelUnshuffle = twin(MustPixelUnshuffle)

    @checked
    def MustChannelShuffle(self, groups: int, del_: bool = False) -> Self:
        """The channels of `groups` groups, interleaved."""
        return folding.channel_shuffle(self, groups)

    ChannelShuffle = twin(MustChannelShuffle)
