"""Padding, resampling and rearranging spatial dimensions."""

from collections.abc import Sequence
from typing import Any, Self

from ....core.checks import require_rank
from ....core.nn import folding
from ....core.nn import padding as pads
from ..._aten import activations as aten_activations
from ..._aten import layers as aten_layers
from ..._aten import windows as aten_windows
from .._dialect import TensorBase, checked
from .._generating import OptionalFloat, Tensor, generated
from .._kinds import ScalarLike
from .._results import twin


# fmt: off
def _pad(self: Any, pad: Sequence[int], mode: str, value: OptionalFloat, del_: bool = False) -> Tensor: ...
def _constant_pad_nd(self: Any, pad: Sequence[int], del_: bool = False) -> Tensor: ...
def _constant_pad_nd_with_val(
    self: Any, pad: Sequence[int], value: ScalarLike, del_: bool = False
) -> Tensor: ...
def _reflection_pad1d(self: Any, padding: Sequence[int], del_: bool = False) -> Tensor: ...
def _upsample_nearest1d(
    self: Any, outputSize: Sequence[int], scales: OptionalFloat, del_: bool = False
) -> Tensor: ...
def _upsample_nearest2d(
    self: Any, outputSize: Sequence[int], scalesH: OptionalFloat, scalesW: OptionalFloat, del_: bool = False
) -> Tensor: ...
def _upsample_nearest3d(
    self: Any, outputSize: Sequence[int], scalesD: OptionalFloat, scalesH: OptionalFloat,
    scalesW: OptionalFloat, del_: bool = False,
) -> Tensor: ...
def _upsample_linear1d(
    self: Any, outputSize: Sequence[int], alignCorners: bool, scales: OptionalFloat, del_: bool = False
) -> Tensor: ...
def _upsample_bilinear2d(
    self: Any, outputSize: Sequence[int], alignCorners: bool, scalesH: OptionalFloat, scalesW: OptionalFloat,
    del_: bool = False,
) -> Tensor: ...
def _upsample_trilinear3d(
    self: Any, outputSize: Sequence[int], alignCorners: bool, scalesD: OptionalFloat, scalesH: OptionalFloat,
    scalesW: OptionalFloat, del_: bool = False,
) -> Tensor: ...
def _im2col(
    self: Any, kernelSize: Sequence[int], dilation: Sequence[int], padding: Sequence[int],
    stride: Sequence[int], del_: bool = False,
) -> Tensor: ...
def _col2im(
    self: Any, outputSize: Sequence[int], kernelSize: Sequence[int], dilation: Sequence[int],
    padding: Sequence[int], stride: Sequence[int], del_: bool = False,
) -> Tensor: ...
def _pixel_shuffle(self: Any, upscaleFactor: int, del_: bool = False) -> Tensor: ...
def _pixel_unshuffle(self: Any, downscaleFactor: int, del_: bool = False) -> Tensor: ...
def _channel_shuffle(self: Any, groups: int, del_: bool = False) -> Tensor: ...
# fmt: on


class Images(TensorBase):
    """Padding widths come in pairs, from the last dimension back. Scales are optional floats."""

    __slots__ = ()

    MustPad, Pad = generated(
        pads.pad, _pad, 'Padded in the mode "constant", "reflect", "replicate" or "circular".'
    )
    MustConstantPadNd, ConstantPadNd = generated(
        pads.pad, _constant_pad_nd, "Padded with zeros. A negative width crops."
    )
    MustConstantPadNdWithVal, ConstantPadNdWithVal = generated(
        aten_layers.constant_pad_nd, _constant_pad_nd_with_val, "Padded with one value."
    )

    @checked
    def MustZeroPad2d(self, left: int, right: int, top: int, bottom: int, del_: bool = False) -> Self:
        """A 4-D tensor, padded with zeros."""
        require_rank(self, "the input", 4)
        return pads.pad(self, (left, right, top, bottom))

    ZeroPad2d = twin(MustZeroPad2d)

    MustReflectionPad1d, ReflectionPad1d = generated(
        aten_windows.reflection_pad1d, _reflection_pad1d, "Padded with a mirror image."
    )
    MustReplicationPad1d, ReplicationPad1d = generated(
        aten_windows.replication_pad1d, _reflection_pad1d, "Padded with copies of the edge."
    )
    MustUpsampleNearest1d, UpsampleNearest1d = generated(
        aten_activations.upsample_nearest1d, _upsample_nearest1d, "Resized by repeating or dropping elements."
    )
    MustReflectionPad2d, ReflectionPad2d = generated(
        aten_windows.reflection_pad2d, _reflection_pad1d, "Padded with a mirror image."
    )
    MustReplicationPad2d, ReplicationPad2d = generated(
        aten_windows.replication_pad2d, _reflection_pad1d, "Padded with copies of the edge."
    )
    MustUpsampleNearest2d, UpsampleNearest2d = generated(
        aten_activations.upsample_nearest2d, _upsample_nearest2d, "Resized by repeating or dropping elements."
    )
    MustReflectionPad3d, ReflectionPad3d = generated(
        aten_windows.reflection_pad3d, _reflection_pad1d, "Padded with a mirror image."
    )
    MustReplicationPad3d, ReplicationPad3d = generated(
        aten_windows.replication_pad3d, _reflection_pad1d, "Padded with copies of the edge."
    )
    MustUpsampleNearest3d, UpsampleNearest3d = generated(
        aten_activations.upsample_nearest3d, _upsample_nearest3d, "Resized by repeating or dropping elements."
    )
    MustUpsampleLinear1d, UpsampleLinear1d = generated(
        aten_activations.upsample_linear1d, _upsample_linear1d, "Resized by linear interpolation."
    )
    MustUpsampleBilinear2d, UpsampleBilinear2d = generated(
        aten_activations.upsample_bilinear2d, _upsample_bilinear2d, "Resized by bilinear interpolation."
    )
    MustUpsampleBicubic2d, UpsampleBicubic2d = generated(
        aten_activations.upsample_bicubic2d, _upsample_bilinear2d, "Resized by bicubic interpolation."
    )
    MustUpsampleTrilinear3d, UpsampleTrilinear3d = generated(
        aten_activations.upsample_trilinear3d, _upsample_trilinear3d, "Resized by trilinear interpolation."
    )
    MustIm2col, Im2col = generated(folding.unfold, _im2col, "Each window of an image, as a column.")
    MustCol2im, Col2im = generated(
        folding.fold, _col2im, "The reverse of `Im2col`, adding where windows overlap."
    )
    MustPixelShuffle, PixelShuffle = generated(
        folding.pixel_shuffle, _pixel_shuffle, "Channels moved into finer pixels."
    )
    MustPixelUnshuffle, PixelUnshuffle = generated(
        folding.pixel_unshuffle, _pixel_unshuffle, "The reverse of `PixelShuffle`."
    )
    MustChannelShuffle, ChannelShuffle = generated(
        folding.channel_shuffle, _channel_shuffle, "The channels of `groups` groups, interleaved."
    )
    MustNativeChannelShuffle, NativeChannelShuffle = generated(
        folding.channel_shuffle, _channel_shuffle, "Another name for `ChannelShuffle`."
    )
