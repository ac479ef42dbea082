"""Evenly spaced numbers, computed in float64."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from ..checks import quiet
from ..dtypes import float32, float64
from ..planning import Layout, Warmth, planned
from ..runtime.kernel import kernel
from ..runtime.primitives import Pointer, like
from ..storage import Array, check_fits
from .pointwise import SMALL, copy

_warmth = Warmth()


@kernel
def _ramp(
    start: int, stop: int, out: Pointer, first: float, step: float, split: int, last: float, end: int
) -> None:
    for i in range(start, stop):
        out[i] = like(out, first + step * i if i < split else last - step * (end - i))


def _with_numpy(out: Array, first: Any, step: Any, split: int, last: Any, end: int) -> None:
    copy(out[:split], first + step * np.arange(min(split, len(out))))
    copy(out[split:], last - step * (end - np.arange(split, len(out))))


@planned
def ramp(layout: Layout, is_real: bool) -> Callable[..., object]:
    """`fill(out, first, step, split, last, end)`. From `split` on, it counts back from `last` at `end`."""
    compiles = is_real and layout.dtype in (float32, float64)
    if compiles and (layout.size >= SMALL or _warmth.is_hot):
        return functools.partial(_ramp[layout.dtype,], layout.size, 2)
    check_fits(layout.shape, float64)
    fill = _warmth.counting(_with_numpy) if compiles else _with_numpy
    return lambda *arguments: quiet().run(fill, *arguments)
