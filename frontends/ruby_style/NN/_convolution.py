"""Convolution layers."""

import math
from collections.abc import Callable, Sequence
from typing import ClassVar, Literal

from ....core.nn.convolution import same_padding
from ..._aten.types import Ints
from .._dialect import ArgumentError
from .._tensor import Tensor
from . import F
from ._layer import reset_by_fan_in
from ._module import Module
from ._parameter import blank_parameter
from ._settings import constructor, described
from .F._windows import Padding

__all__ = ["Conv1d", "Conv2d", "Conv3d", "ConvNd"]

_PaddingMode = Literal["zeros", "reflect", "replicate", "circular"]


class ConvNd(Module):
    """A base for convolution layers, which makes their weight and bias. A subclass defines `forward`."""

    @constructor
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Sequence[int],
        stride: Sequence[int],
        padding: Sequence[int] | str,
        dilation: Sequence[int],
        transposed: bool,
        output_padding: Sequence[int],
        groups: int,
        bias: bool,
        padding_mode: _PaddingMode,
    ) -> None:
        super().__init__()
        for name, channels in (("in_channels", in_channels), ("out_channels", out_channels)):
            if groups < 1 or channels % groups:
                raise ArgumentError(
                    f"{name} must be divisible by groups, but they are {channels} and {groups}"
                )
        self.in_channels, self.out_channels, self.groups = in_channels, out_channels, groups
        self.kernel_size, self.stride, self.padding, self.dilation = kernel_size, stride, padding, dilation
        self.transposed, self.output_padding = transposed, output_padding
        self.padding_mode: _PaddingMode = padding_mode
        rows, columns = (in_channels, out_channels) if transposed else (out_channels, in_channels)
        self.weight = blank_parameter(rows, columns // groups, *kernel_size)
        self.bias = blank_parameter(out_channels) if bias else None
        self.reset_parameters()

    def reset_parameters(self) -> None:
        """Draw the weight and bias uniformly within `1 / sqrt(fan_in)`."""
        reset_by_fan_in(math.prod(self.weight.shape[1:]), self.weight, self.bias)


class Conv(ConvNd):
    """What the three convolution layers share."""

    _rank: ClassVar[int]
    _function: ClassVar[Callable[..., Tensor]]

    @constructor
    def __init__(
        self,
        in_channels: int,
        out_channels: int,
        kernel_size: Ints,
        *,
        stride: Ints = 1,
        padding: Padding = 0,
        dilation: Ints = 1,
        groups: int = 1,
        bias: bool = True,
        padding_mode: _PaddingMode = "zeros",
    ) -> None:
        kernel_size, stride, dilation = map(self._per_dim, (kernel_size, stride, dilation))
        padding = padding if isinstance(padding, str) else self._per_dim(padding)
        if padding == "same" and set(stride) != {1}:
            raise ArgumentError('padding "same" is not supported for strided convolutions')
        geometry = kernel_size, stride, padding, dilation, False, [0] * self._rank
        super().__init__(in_channels, out_channels, *geometry, groups, bias, padding_mode)

    def _per_dim(self, sizes: Ints) -> list[int]:
        listed = [sizes] * self._rank if isinstance(sizes, int) else list(sizes)
        if len(listed) != self._rank:
            raise ArgumentError(f"{type(self).__name__} takes one size or {self._rank}, not {listed}")
        return listed

    def _widths(self) -> Sequence[int]:
        if isinstance(self.padding, str):
            return (
                same_padding(tuple(self.kernel_size), self.dilation)
                if self.padding == "same"
                else [0, 0] * self._rank
            )
        return [width for width in reversed(self.padding) for _side in range(2)]

    def forward(self, input: Tensor) -> Tensor:
        """The cross-correlation of the padded input with the weight, plus the bias."""
        padding = self.padding
        if self.padding_mode != "zeros":
            input, padding = F.pad(input, self._widths(), mode=self.padding_mode), 0
        return type(self)._function(
            input, self.weight, self.bias, self.stride, padding, self.dilation, self.groups
        )

    def extra_inspect(self) -> str:
        """The sizes, and the settings that differ from their defaults."""
        usual = {"padding": [0] * self._rank, "dilation": [1] * self._rank, "groups": 1}
        settings = {
            name: getattr(self, name) for name, default in usual.items() if getattr(self, name) != default
        }
        if self.bias is None:
            settings["bias"] = False
        if self.padding_mode != "zeros":
            settings["padding_mode"] = self.padding_mode
        return described(
            self.in_channels, self.out_channels, kernel_size=self.kernel_size, stride=self.stride, **settings
        )


class Conv1d(Conv):
    """A convolution over [batch, channel, length]."""

    _rank, _function = 1, F.conv1d


class Conv2d(Conv):
    """A convolution over [batch, channel, height, width]."""

    _rank, _function = 2, F.conv2d


class Conv3d(Conv):
    """A convolution over [batch, channel, depth, height, width]."""

    _rank, _function = 3, F.conv3d
