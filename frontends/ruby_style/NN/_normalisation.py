"""Normalisation layers."""

from collections.abc import Sequence
from dataclasses import KW_ONLY
from typing import Any, ClassVar

from ....core import dtypes, ops
from ..._aten.types import Ints1
from .._dialect import ArgumentError
from .._native import method
from .._tensor import Tensor
from . import F, Init
from ._layer import Layer, layer
from ._module import Module
from ._parameter import blank_parameter
from ._settings import constructor, described

__all__ = [
    "BatchNorm", "BatchNorm1d", "BatchNorm2d", "BatchNorm3d", "GroupNorm", "InstanceNorm", "InstanceNorm1d",
    "InstanceNorm2d", "InstanceNorm3d", "LayerNorm", "LocalResponseNorm", "RMSNorm",
]  # fmt: skip


class _Affine(Module):
    """A norm that may end in a learnt scale and shift."""

    def _make_parameters(self, shape: Sequence[int], weight: bool, bias: bool) -> None:
        self.weight = blank_parameter(*shape) if weight else None
        self.bias = blank_parameter(*shape) if weight and bias else None

    def reset_parameters(self) -> None:
        """Set the scale to 1 and the shift to 0."""
        for parameter, value in ((self.weight, 1), (self.bias, 0)):
            if parameter is not None:
                Init.constant_(parameter, value)


class _Tracking(_Affine):
    """A norm of each channel that may keep running statistics."""

    _ranks: ClassVar[tuple[int, ...]] = ()  # none stands for any
    running_mean: Tensor | None
    running_var: Tensor | None
    num_batches_tracked: Tensor | None

    def __init__(
        self, features: int, eps: float, momentum: float | None, affine: bool, tracks: bool, bias: bool
    ) -> None:
        super().__init__()
        self.num_features, self.eps, self.momentum = features, eps, momentum
        self.affine, self.track_running_stats = affine, tracks
        self._make_parameters([features], affine, bias)
        for name in ("running_mean", "running_var"):
            self.register_buffer(name, ops.zeros(Tensor, [features], dtypes.float32) if tracks else None)
        self.register_buffer("num_batches_tracked", ops.zeros(Tensor, [], dtypes.int64) if tracks else None)
        self.reset_parameters()

    def reset_running_stats(self) -> None:
        """Forget the statistics gathered so far."""
        for buffer, value in ((self.running_mean, 0), (self.running_var, 1), (self.num_batches_tracked, 0)):
            if buffer is not None:
                Init.constant_(buffer, value)

    def reset_parameters(self) -> None:
        """Forget the statistics, and set the scale to 1 and the shift to 0."""
        self.reset_running_stats()
        super().reset_parameters()

    def _check_rank(self, input: Tensor) -> None:
        if self._ranks and len(input.shape) not in self._ranks:
            expected = " or ".join(f"{rank}D" for rank in self._ranks)
            raise ArgumentError(
                f"{type(self).__name__}: expected {expected} input (got {len(input.shape)}D input)"
            )

    def extra_inspect(self) -> str:
        """The settings."""
        names = ("eps", "momentum", "affine", "track_running_stats")
        return described(self.num_features, **{name: getattr(self, name) for name in names})


class BatchNorm(_Tracking):
    """Standardises each channel, at any rank. A momentum of None averages all batches equally."""

    @constructor
    def __init__(
        self,
        num_features: int,
        *,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = True,
        track_running_stats: bool = True,
        bias: bool = True,
    ) -> None:
        super().__init__(num_features, eps, momentum, affine, track_running_stats, bias)

    @method
    def forward(self, input: Tensor) -> Tensor:
        """See `F.batch_norm`."""
        self._check_rank(input)
        batches = self.num_batches_tracked if self.training and self.track_running_stats else None
        share = 0.0 if batches is None else 1 / (batches.item() + 1)
        is_frozen = self.training and not self.track_running_stats
        output = F.batch_norm(
            input,
            None if is_frozen else self.running_mean,
            None if is_frozen else self.running_var,
            weight=self.weight,
            bias=self.bias,
            training=self.training or self.running_mean is None,
            momentum=share if self.momentum is None else self.momentum,
            eps=self.eps,
        )
        if batches is not None:
            batches.add_(1)
        return output


class BatchNorm1d(BatchNorm):
    """Standardises each channel of [batch, channel] or [batch, channel, length] over the batch."""

    _ranks = (2, 3)


class BatchNorm2d(BatchNorm):
    """Standardises each channel of some images over the batch."""

    _ranks = (4,)


class BatchNorm3d(BatchNorm):
    """Standardises each channel of some volumes over the batch."""

    _ranks = (5,)


class InstanceNorm(_Tracking):
    """Standardises each channel of each sample, at any rank."""

    @constructor
    def __init__(
        self,
        num_features: int,
        *,
        eps: float = 1e-5,
        momentum: float | None = 0.1,
        affine: bool = False,
        track_running_stats: bool = False,
        bias: bool = True,
    ) -> None:
        super().__init__(num_features, eps, momentum, affine, track_running_stats, bias)

    @method
    def forward(self, input: Tensor) -> Tensor:
        """See `F.instance_norm`. The batch dimension may be left out."""
        self._check_rank(input)
        if self._ranks[:1] == (len(input.shape),):
            return InstanceNorm.forward(self, input.unsqueeze(0)).squeeze(0)
        state = (self.running_mean, self.running_var, self.weight, self.bias)
        measures = self.training or not self.track_running_stats
        return F.instance_norm(input, *state, measures, self.momentum or 0.0, self.eps)


class InstanceNorm1d(InstanceNorm):
    """Standardises each channel of each sequence."""

    _ranks = (2, 3)


class InstanceNorm2d(InstanceNorm):
    """Standardises each channel of each image."""

    _ranks = (3, 4)


class InstanceNorm3d(InstanceNorm):
    """Standardises each channel of each volume."""

    _ranks = (4, 5)


class GroupNorm(_Affine):
    """Standardises each group of channels of each sample."""

    @constructor
    def __init__(
        self, num_groups: int, num_channels: int, *, eps: float = 1e-5, affine: bool = True, bias: bool = True
    ) -> None:
        super().__init__()
        if num_groups < 1 or num_channels % num_groups:
            raise ArgumentError(
                f"num_channels ({num_channels}) must be divisible by num_groups ({num_groups})"
            )
        self.num_groups, self.num_channels, self.eps, self.affine = num_groups, num_channels, eps, affine
        self._make_parameters([num_channels], affine, bias)
        self.reset_parameters()

    def forward(self, input: Tensor) -> Tensor:
        """See `F.group_norm`."""
        return F.group_norm(input, self.num_groups, self.weight, self.bias, self.eps)

    def extra_inspect(self) -> str:
        """The settings."""
        return described(self.num_groups, self.num_channels, eps=self.eps, affine=self.affine)


class _Trailing(_Affine):
    """A norm over the trailing dimensions."""

    def __init__(self, shape: Any, eps: Any, affine: bool, bias: bool) -> None:
        super().__init__()
        self.normalized_shape, self.eps, self.elementwise_affine = shape, eps, affine
        self._make_parameters(shape, affine, bias)
        self.reset_parameters()

    def extra_inspect(self) -> str:
        """The settings."""
        return described(self.normalized_shape, eps=self.eps, elementwise_affine=self.elementwise_affine)


class LayerNorm(_Trailing):
    """Standardises the trailing dimensions together."""

    @constructor
    def __init__(
        self,
        normalized_shape: Ints1,
        *,
        eps: float = 1e-5,
        elementwise_affine: bool = True,
        bias: bool = True,
    ) -> None:
        super().__init__(normalized_shape, eps, elementwise_affine, bias)

    def forward(self, input: Tensor) -> Tensor:
        """See `F.layer_norm`."""
        return F.layer_norm(input, self.normalized_shape, weight=self.weight, bias=self.bias, eps=self.eps)


class RMSNorm(_Trailing):
    """Divides the trailing dimensions by their root mean square."""

    @constructor
    def __init__(
        self, normalized_shape: Ints1, eps: float | None = None, elementwise_affine: bool = True
    ) -> None:
        super().__init__(normalized_shape, eps, elementwise_affine, bias=False)

    def forward(self, input: Tensor) -> Tensor:
        """See `F.rms_norm`."""
        return F.rms_norm(input, self.normalized_shape, self.weight, self.eps)


@layer
class LocalResponseNorm(Layer):
    """Damps each element by the activity of `size` neighbouring channels."""

    size: int
    _: KW_ONLY
    alpha: float = 1e-4
    beta: float = 0.75
    k: float = 1.0

    def forward(self, input: Tensor) -> Tensor:
        """See `F.local_response_norm`."""
        return F.local_response_norm(input, **self._settings())
