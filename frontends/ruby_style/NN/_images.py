"""Layers that pad, fold, shuffle and resize."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Any, ClassVar

from ..._aten.types import Ints
from .._tensor import Tensor
from . import F
from ._layer import Layer, layer
from ._settings import described

__all__ = [
    "CircularPad1d", "CircularPad2d", "CircularPad3d", "ConstantPad1d", "ConstantPad2d", "ConstantPad3d",
    "ConstantPadNd", "Fold", "ReflectionPad1d", "ReflectionPad2d", "ReflectionPad3d", "ReflectionPadNd",
    "ReplicationPad1d", "ReplicationPad2d", "ReplicationPad3d", "ReplicationPadNd", "Unfold", "Upsample",
    "ZeroPad1d", "ZeroPad2d", "ZeroPad3d",
]  # fmt: skip


@layer
class Unfold(Layer):
    """Gives each window of some images as a column."""

    kernel_size: Ints
    _: KW_ONLY
    dilation: Ints = 1
    padding: Ints = 0
    stride: Ints = 1

    def forward(self, input: Tensor) -> Tensor:
        """See `F.unfold`."""
        return F.unfold(input, **self._settings())


@layer
class Fold(Layer):
    """Adds columns back into the windows of some images."""

    output_size: Ints
    kernel_size: Ints
    _: KW_ONLY
    dilation: Ints = 1
    padding: Ints = 0
    stride: Ints = 1

    def forward(self, input: Tensor) -> Tensor:
        """See `F.fold`."""
        return F.fold(input, **self._settings())


@layer
class Upsample(Layer):
    """Resizes to a size, or by a factor."""

    _: KW_ONLY
    size: Ints | None = None
    scale_factor: float | Sequence[float] | None = None
    mode: str = "nearest"
    align_corners: bool | None = None

    def __post_init__(self) -> None:
        if (factor := self.scale_factor) is not None:
            self.scale_factor = list(map(float, factor)) if isinstance(factor, Sequence) else float(factor)

    def forward(self, input: Tensor) -> Tensor:
        """See `F.interpolate`."""
        return F.interpolate(input, **self._settings())

    def extra_inspect(self) -> str:
        """The factor or size, and the mode."""
        if self.scale_factor is None:
            return described(size=self.size, mode=self.mode)
        return described(scale_factor=self.scale_factor, mode=self.mode)


@layer
class _Pad(Layer):
    """One width for every side, or a `before, after` pair for each dimension from the last."""

    _rank: ClassVar[int] = 1
    _mode: ClassVar[Any] = "constant"

    padding: Ints

    def __post_init__(self) -> None:
        self.padding = [self.padding] * 2 * self._rank if isinstance(self.padding, int) else self.padding

    def forward(self, input: Tensor) -> Tensor:
        """See `F.pad`."""
        settings = self._settings()
        return F.pad(input, settings.pop("padding"), mode=self._mode, **settings)


@layer
class ConstantPadNd(_Pad):
    """The base of the `ConstantPad` layers."""

    value: float


@layer
class ZeroPad1d(_Pad):
    """Pads sequences with zeros."""

    _rank = 1


@layer
class ZeroPad2d(_Pad):
    """Pads images with zeros."""

    _rank = 2


@layer
class ZeroPad3d(_Pad):
    """Pads volumes with zeros."""

    _rank = 3


@layer
class ConstantPad1d(ConstantPadNd):
    """Pads sequences with a value."""

    _rank = 1


@layer
class ConstantPad2d(ConstantPadNd):
    """Pads images with a value."""

    _rank = 2


@layer
class ConstantPad3d(ConstantPadNd):
    """Pads volumes with a value."""

    _rank = 3


@layer
class ReflectionPadNd(_Pad):
    """The base of the `ReflectionPad` layers."""

    _mode = "reflect"


@layer
class ReflectionPad1d(ReflectionPadNd):
    """Pads sequences with their mirror image."""

    _rank = 1


@layer
class ReflectionPad2d(ReflectionPadNd):
    """Pads images with their mirror image."""

    _rank = 2


@layer
class ReflectionPad3d(ReflectionPadNd):
    """Pads volumes with their mirror image."""

    _rank = 3


@layer
class ReplicationPadNd(_Pad):
    """The base of the `ReplicationPad` layers."""

    _mode = "replicate"


@layer
class ReplicationPad1d(ReplicationPadNd):
    """Pads sequences with copies of their edges."""

    _rank = 1


@layer
class ReplicationPad2d(ReplicationPadNd):
    """Pads images with copies of their edges."""

    _rank = 2


@layer
class ReplicationPad3d(ReplicationPadNd):
    """Pads volumes with copies of their edges."""

    _rank = 3


@layer
class CircularPad1d(_Pad):
    """Pads sequences with what lies at their other end."""

    _rank, _mode = 1, "circular"


@layer
class CircularPad2d(_Pad):
    """Pads images with what lies at their other end."""

    _rank, _mode = 2, "circular"


@layer
class CircularPad3d(_Pad):
    """Pads volumes with what lies at their other end."""

    _rank, _mode = 3, "circular"
