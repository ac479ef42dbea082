"""Sliding windows along one dimension, and the vector sizes of the kernels that slide them."""

from functools import cache
from typing import NamedTuple, TypeAlias

from ..dtypes import DType


class Axis(NamedTuple):
    """Windows along `size` elements. Tap t of window i is at `i * stride + t * dilation - padding`."""

    size: int = 1
    windows: int = 1
    taps: int = 1
    stride: int = 1
    padding: int = 0
    dilation: int = 1


Axes: TypeAlias = tuple[Axis, ...]


def in_three_dimensions(axes: Axes) -> Axes:
    """The same windows as depth, height and width."""
    return (Axis(),) * (3 - len(axes)) + axes


@cache
def vector_lanes(dtype: DType) -> tuple[int, int]:
    """The elements in one vector register, and in one row of a six-row block of accumulators."""
    from ..runtime.machine import CPU_FEATURES

    register, row = (64, 256) if "+avx512f" in CPU_FEATURES else (32, 64)
    return register // dtype.itemsize, row // dtype.itemsize
