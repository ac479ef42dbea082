"""The optimizers' fused steps."""

import math
from typing import Any

from ..runtime.kernel import updating_kernel
from ..runtime.primitives import Pointer, like, read_each, write_result
from .scalars import lerp


def decayed_square(average: Any, x: Any, decay: Any, share: Any) -> Any:
    return average * decay + share * x * x


def normalised_step(x: Any, direction: Any, square: Any, step: Any, scale: Any, eps: Any) -> Any:
    return x - step * direction / (like(x, math.sqrt(square)) * scale + eps)


@updating_kernel
def adam(
    start: int, stop: int, x: Pointer, gradient: Pointer, average: Pointer, square: Pointer,
    shrink: float, first_share: float, second: float, step: float, scale: float, eps: float,
) -> None:  # fmt: skip
    """All of Adam's update in one pass over contiguous arrays, with the bits of the separate steps."""
    for i in range(start, stop):
        value, g, mean, power = read_each((x, gradient, average, square), i)
        mean = lerp(mean, g, like(x, first_share))
        power = decayed_square(power, g, like(x, second), like(x, 1 - second))
        write_result(average, i, mean)
        write_result(square, i, power)
        shrunk = value * like(x, shrink)
        write_result(x, i, normalised_step(shrunk, mean, power, like(x, step), like(x, scale), like(x, eps)))
