"""Copying the windows of contiguous planes to columns, and adding them back."""

from collections.abc import Callable
from functools import cache, partial

from ..dtypes import DType
from ..runtime.kernel import Kernel, kernel
from ..runtime.primitives import Pointer
from .windows import Axes


@cache
def _kernel_for(folds: bool) -> Kernel:
    @kernel
    def move_windows(
        start: int, stop: int, height: int, rows: int, y_taps: int, y_stride: int, above: int, y_gap: int,
        width: int, count: int, x_taps: int, x_stride: int, before: int, x_gap: int,
        planes: Pointer, columns: Pointer,
    ) -> None:  # fmt: skip
        for plane in range(start, stop):
            for tap in range(y_taps * x_taps):
                top, left = tap // x_taps * y_gap - above, tap % x_taps * x_gap - before
                first = max(-(left // x_stride), 0)
                length = min(-((left - width) // x_stride), count) - first
                for row in range(max(-(top // y_stride), 0), min(-((top - height) // y_stride), rows)):
                    line = planes + (
                        (plane * height + top + row * y_stride) * width + left + first * x_stride
                    )
                    run = columns + (((plane * y_taps * x_taps + tap) * rows + row) * count + first)
                    for j in range(length):
                        if folds:
                            line[j * x_stride] += run[j]
                        else:
                            run[j] = line[j * x_stride]

    return move_windows


def window_mover(folds: bool, planes: int, axes: Axes, types: tuple[DType, DType]) -> Callable[..., object]:
    """`launch(planes, columns)`. It leaves alone the elements of `columns` that stand for padding."""
    cost = axes[0].windows * axes[0].taps * axes[1].windows * axes[1].taps
    return partial(_kernel_for(folds)[types], planes, cost, *axes[0], *axes[1])
