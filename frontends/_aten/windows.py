"""Pooling, padding and folding, from ATen's `nn` namespace."""

# ruff: noqa: ANN202 (the families' return types are inferred, so that editors see the signatures)
from __future__ import annotations

from collections.abc import Sequence
from typing import Literal

from ...core.errors import ArgumentError
from ...core.nn import folding, pooling
from ...core.nn import padding as paddings
from ...core.nn.geometry import per_dimension
from .forms import named
from .types import Ints, Out, Several, Tensor


def _avg_pool(rank: int):
    def function(
        input: Tensor,
        kernel_size: Ints,
        stride: Ints = (),
        padding: Ints = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
        *,
        out: Out = None,
    ) -> Tensor:
        return pooling.avg_pool(
            rank, input, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override
        )

    return named(function, f"avg_pool{rank}d", "The mean of each window. No stride means the kernel size.")


def _max_pool(rank: int):
    def function(
        input: Tensor,
        kernel_size: Ints,
        stride: Ints = (),
        padding: Ints = 0,
        dilation: Ints = 1,
        ceil_mode: bool = False,
        *,
        out: Out = None,
    ) -> Several[Tensor]:
        window = (kernel_size, stride, padding, dilation, ceil_mode)
        return pooling.max_pool_with_indices(rank, input, *window)

    return named(function, f"max_pool{rank}d_with_indices", "The maximum of each window, and where it is.")


def _adaptive_avg_pool(rank: int):
    def function(input: Tensor, output_size: Ints, *, out: Out = None) -> Tensor:
        return pooling.adaptive_avg_pool(rank, input, output_size)

    return named(function, f"adaptive_avg_pool{rank}d", "The means of windows laid out to give a size.")


def _adaptive_max_pool(rank: int):
    def function(input: Tensor, output_size: Ints, *, out: Out = None) -> Several[Tensor]:
        return pooling.adaptive_max_pool(rank, input, output_size)

    doc = "The maxima of windows laid out to give a size, and where they are."
    return named(function, f"adaptive_max_pool{rank}d", doc)


def _padded(kind: str, mode: str, rank: int):
    def function(input: Tensor, padding: Ints, *, out: Out = None) -> Tensor:
        widths = [padding] * (2 * rank) if isinstance(padding, int) else padding
        if len(widths) != 2 * rank:
            raise ArgumentError("the padding needs {count} widths, not {given}", count=2 * rank, given=widths)
        return paddings.pad(input, widths, mode)

    return named(function, f"{kind}_pad{rank}d", f'`pad` of the last {rank} dimensions, in mode "{mode}".')


avg_pool2d, avg_pool3d = _avg_pool(2), _avg_pool(3)
max_pool2d_with_indices, max_pool3d_with_indices = _max_pool(2), _max_pool(3)
adaptive_avg_pool2d, adaptive_avg_pool3d = _adaptive_avg_pool(2), _adaptive_avg_pool(3)
adaptive_max_pool2d, adaptive_max_pool3d = _adaptive_max_pool(2), _adaptive_max_pool(3)
reflection_pad1d = _padded("reflection", "reflect", 1)
reflection_pad2d = _padded("reflection", "reflect", 2)
reflection_pad3d = _padded("reflection", "reflect", 3)
replication_pad1d = _padded("replication", "replicate", 1)
replication_pad2d = _padded("replication", "replicate", 2)
replication_pad3d = _padded("replication", "replicate", 3)


def pad(
    input: Tensor,
    pad: Sequence[int],
    mode: Literal["constant", "reflect", "replicate", "circular"] = "constant",
    value: float | None = None,
) -> Tensor:
    """Padded by a `before, after` pair for each dimension, from the last. A negative width crops."""
    return paddings.pad(input, pad, mode, value or None)


def _unpooled(rank: int, input: Tensor, indices: Tensor, output_size: Ints) -> Tensor:
    return pooling.scatter_maxima(input, indices, per_dimension("output_size", output_size, rank))


def max_unpool2d(input: Tensor, indices: Tensor, output_size: Ints, *, out: Out = None) -> Tensor:
    """Each maximum put back where max pooling found it, among zeros."""
    return _unpooled(2, input, indices, output_size)


def max_unpool3d(
    input: Tensor, indices: Tensor, output_size: Ints, stride: Ints, padding: Ints, *, out: Out = None
) -> Tensor:
    """`max_unpool2d` for volumes. As in ATen, the stride and padding are checked but change nothing."""
    per_dimension("stride", stride, 3)
    per_dimension("padding", padding, 3, 0)
    return _unpooled(3, input, indices, output_size)


def im2col(
    input: Tensor, kernel_size: Ints, dilation: Ints, padding: Ints, stride: Ints, *, out: Out = None
) -> Tensor:
    """Each window of some images as a column."""
    return folding.unfold(input, kernel_size, dilation, padding, stride)


def col2im(
    input: Tensor,
    output_size: Ints,
    kernel_size: Ints,
    dilation: Ints,
    padding: Ints,
    stride: Ints,
    *,
    out: Out = None,
) -> Tensor:
    """Columns added back into the windows of some images: the adjoint of `im2col`."""
    return folding.fold(input, output_size, kernel_size, dilation, padding, stride)
