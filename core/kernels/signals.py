"""Windows and frequencies, computed in float64."""

import math

from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, like, polynomial, select

_SINE = tuple([(-1) ** n * (math.pi / 2) ** (2 * n + 1) / math.factorial(2 * n + 1) for n in range(9)])
"""Taylor's series of `sin(pi / 2 * t) / t` in `t * t`, which is exact to rounding up to t = 0.5."""


@kernel
def fill_window(
    start: int, stop: int, out: Pointer, span: int, level: float, slope: float, first: float, second: float
) -> None:
    """`level + slope * abs(x) + first * cos(pi * x) + second * cos(2 * pi * x)`, over -1 to 1 by `span`."""
    target = out + start
    for i in range(stop - start):
        x = abs(2.0 * (start + i) - span) / span
        t, value = select(x < 0.5, x, 1 - x), level + slope * x
        if first or second:
            sine = t * polynomial(t * t, _SINE)
            cosine = select(x < 0.5, 1.0, -1.0) * (1 - 2 * sine * sine)
            value = value + first * cosine + second * (2 * cosine * cosine - 1)
        target[i] = like(out, value)


@kernel
def fill_frequencies(
    start: int, stop: int, out: Pointer, first_negative: int, points: int, duration: float
) -> None:
    """The whole numbers of cycles in a transform's order, over `duration`."""
    target = out + start
    for i in range(stop - start):
        target[i] = like(out, (start + i - select(start + i < first_negative, 0, points)) / duration)
