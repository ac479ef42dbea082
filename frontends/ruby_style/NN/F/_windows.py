"""Pooling. Each kind comes in 1, 2 and 3 spatial dimensions, and takes input with no batch too."""

# ruff: noqa: ANN202 (the families' return types are inferred, so that editors see the signatures)
from collections.abc import Callable, Sequence
from typing import Any, Literal, TypeAlias, TypeVar

from .....core.nn import pooling
from ...._aten.types import Ints
from ..._native import native
from ..._tensor import Tensor

__all__ = [
    "adaptive_avg_pool1d", "adaptive_avg_pool2d", "adaptive_avg_pool3d", "adaptive_max_pool1d",
    "adaptive_max_pool2d", "adaptive_max_pool3d", "avg_pool1d", "avg_pool2d", "avg_pool3d", "lp_pool1d",
    "lp_pool2d", "lp_pool3d", "max_pool1d", "max_pool2d", "max_pool3d", "max_unpool1d", "max_unpool2d",
    "max_unpool3d",
]  # fmt: skip

_F = TypeVar("_F", bound=Callable[..., Any])
Padding: TypeAlias = Ints | Literal["same", "valid"]
OutputSize: TypeAlias = int | Sequence[int | None]


def _in_rank(rank: int) -> Callable[[_F], _F]:
    """`native`, for a function that is named after its number of spatial dimensions."""

    def named(function: _F) -> _F:
        function.__name__ += f"{rank}d"
        return native(function)

    return named


def _max_pool(rank: int):
    @_in_rank(rank)
    def max_pool(
        input: Tensor,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        dilation: Ints = 1,
        ceil_mode: bool = False,
        return_indices: bool = False,
    ) -> Any:
        """The maximum of each window, or `[maxima, indices]`. The stride defaults to the kernel size."""
        window = (kernel_size, stride, padding, dilation, ceil_mode)
        if return_indices:
            return list(pooling.max_pool_with_indices(rank, input, *window))
        return pooling.max_pool(rank, input, *window)

    return max_pool


def _max_unpool(rank: int):
    @_in_rank(rank)
    def max_unpool(
        input: Tensor,
        indices: Tensor,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        output_size: Sequence[int] | None = None,
    ) -> Tensor:
        """Each maximum put back where max pooling found it, among zeros."""
        return pooling.max_unpool(rank, input, indices, kernel_size, stride, padding, output_size)

    return max_unpool


def _avg_pool(rank: int):
    @_in_rank(rank)
    def avg_pool(
        input: Tensor,
        kernel_size: Ints,
        stride: Ints | None = None,
        padding: Ints = 0,
        ceil_mode: bool = False,
        count_include_pad: bool = True,
        divisor_override: int | None = None,
    ) -> Tensor:
        """The mean of each window. The stride defaults to the kernel size."""
        return pooling.avg_pool(
            rank, input, kernel_size, stride, padding, ceil_mode, count_include_pad, divisor_override
        )

    return avg_pool


def _lp_pool(rank: int):
    @_in_rank(rank)
    def lp_pool(
        input: Tensor,
        norm_type: float,
        kernel_size: Ints,
        stride: Ints | None = None,
        ceil_mode: bool = False,
    ) -> Tensor:
        """The root of the sum of each window's elements to the power `norm_type`."""
        return pooling.lp_pool(rank, input, norm_type, kernel_size, stride, ceil_mode)

    return lp_pool


def _adaptive_avg_pool(rank: int):
    @_in_rank(rank)
    def adaptive_avg_pool(input: Tensor, output_size: OutputSize) -> Tensor:
        """The means of windows laid out to give a size. None keeps a dimension's size."""
        return pooling.adaptive_avg_pool(rank, input, output_size)

    return adaptive_avg_pool


def _adaptive_max_pool(rank: int):
    @_in_rank(rank)
    def adaptive_max_pool(input: Tensor, output_size: OutputSize, return_indices: bool = False) -> Any:
        """The maxima of windows laid out to give a size, or `[maxima, indices]`. None keeps a size."""
        maxima, indices = pooling.adaptive_max_pool(rank, input, output_size)
        return [maxima, indices] if return_indices else maxima

    return adaptive_max_pool


max_pool1d, max_pool2d, max_pool3d = _max_pool(1), _max_pool(2), _max_pool(3)
max_unpool1d, max_unpool2d, max_unpool3d = _max_unpool(1), _max_unpool(2), _max_unpool(3)
avg_pool1d, avg_pool2d, avg_pool3d = _avg_pool(1), _avg_pool(2), _avg_pool(3)
lp_pool1d, lp_pool2d, lp_pool3d = _lp_pool(1), _lp_pool(2), _lp_pool(3)
adaptive_avg_pool1d = _adaptive_avg_pool(1)
adaptive_avg_pool2d = _adaptive_avg_pool(2)
adaptive_avg_pool3d = _adaptive_avg_pool(3)
adaptive_max_pool1d = _adaptive_max_pool(1)
adaptive_max_pool2d = _adaptive_max_pool(2)
adaptive_max_pool3d = _adaptive_max_pool(3)
