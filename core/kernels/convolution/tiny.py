"""Convolution and its two gradients for so few elements that staging them would take longer.

A table lists each meeting of an input, a tap and a result. It skips padding, which the other methods
multiply by, so they take over when an operand is not finite.
"""

import math
from collections.abc import Callable
from functools import partial

import numpy as np

from ...dtypes import DType, int64
from ...planning import held
from ...runtime.kernel import kernel
from ...runtime.primitives import Pointer, fma, like
from ...storage import Array
from ..windows import Axes

INPUT, WEIGHT, RESULT = range(3)

_TINY_WORK = 2048


@kernel
def _add_products(
    start: int, stop: int, table: Pointer, count: int, size: int, channels: int, run: int, a_size: int,
    b_size: int, a: Pointer, b: Pointer, bias: Pointer, out: Pointer,
) -> None:  # fmt: skip
    poison = like(a, 0)
    for i in range(a_size):
        poison += a[i] - a[i]
    for i in range(b_size):
        poison += b[i] - b[i]
    for i in range(size):
        out[i] = 0
    for i in range(count):
        out[table[3 * i]] = fma(a[table[3 * i + 1]], b[table[3 * i + 2]], out[table[3 * i]])
    for line in range(size // run if channels else 0):
        for i in range(run):
            out[line * run + i] += bias[line % channels]
    if poison != 0:
        out[0] = poison


def launcher(
    wanted: int, sizes: tuple[int, int, int, int], axes: Axes, dtype: DType, has_bias: bool
) -> Callable[[Array, Array, Array, Array], object] | None:
    """`launch(a, b, bias, out)`, if the work is tiny. It leaves NaN in front if it cannot be trusted.

    `sizes` are the batch, the groups, and one group's inputs and outputs. `a` and `b` are the two of the
    input, the weight and the result that are not `wanted`, in that order.
    """
    batch, groups, inputs, outputs = sizes
    volume, taps, windows = (math.prod([axis[field] for axis in axes]) for field in (0, 2, 1))
    if (
        dtype.char not in "fd"
        or not 0 < math.prod(sizes) * taps * windows <= _TINY_WORK
        or not 0 < volume <= _TINY_WORK
    ):
        return None
    places = np.indices((*sizes, *[count for axis in axes for count in (axis.taps, axis.windows)]))
    sample, group, source, target, *spatial = places.reshape(len(places), -1)
    x, y = (sample * groups + group) * inputs + source, (sample * groups + group) * outputs + target
    weight, is_inside = (group * outputs + target) * inputs + source, True
    for axis, tap, window in zip(axes, spatial[::2], spatial[1::2]):
        place = window * axis.stride + tap * axis.dilation - axis.padding
        x, weight, y = x * axis.size + place, weight * axis.taps + tap, y * axis.windows + window
        is_inside = is_inside & (place >= 0) & (place < axis.size)
    order = [wanted, *[each for each in range(3) if each != wanted]]
    table = held(np.ascontiguousarray(np.stack([x, weight, y], 1, dtype=int64)[is_inside][:, order]))
    totals = (
        batch * groups * inputs * volume,
        groups * outputs * inputs * taps,
        batch * groups * outputs * windows,
    )
    channels, run = (groups * outputs, windows) if wanted == RESULT else (groups * inputs, volume)
    size, *others = [totals[each] for each in order]
    return partial(
        _add_products[int64, *[dtype] * 4], 1, 1, table, len(table), size, channels * has_bias, run, *others
    )
