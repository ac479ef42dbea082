"""libnd4j's counter-based generator, and the distributions of its legacy random ops.

Element e of a result, in row-major order, comes from draw e. Each function checks its arguments, and
only then moves the generator on, once, by the number of elements.
"""

import math
import os
import sys
import threading
from collections.abc import Sequence

import numpy as np

from .. import dtypes, ops
from ..checks import all_within, as_int, as_shape, quiet
from ..dtypes import DType
from ..errors import ArgumentError, DTypeError, ShapeError
from ..kernels import counter as kernels
from ..kernels.pointwise import as_contiguous
from ..planning import Layout, planned, result_layout, result_layouts
from ..storage import Array, Shape
from ..tensor import T, Tensor, array_of, dtype_of, from_array, shape_of

_LOW_HALF = 0xFFFFFFFF
_MOST_BINOMIAL_DRAWS = 2**36
_advancing = threading.Lock()
if sys.platform != "win32":
    os.register_at_fork(
        before=_advancing.acquire, after_in_parent=_advancing.release, after_in_child=_advancing.release
    )


def as_word(value: int) -> int:
    """A signed or unsigned 64-bit integer as an unsigned one."""
    value = as_int(value)
    if not -(2**63) <= value < 2**64:
        raise ArgumentError("an integer of {bits} bits does not fit in 64", bits=value.bit_length())
    return value % 2**64


def _rotated(half: int, places: int) -> int:
    return (half << places | half >> (32 - places)) & _LOW_HALF


class CounterGenerator:
    """Two unsigned 64-bit words. Draw i depends only on them and on i."""

    def __init__(self, root: int, node: int) -> None:
        self.root, self.node = as_word(root), as_word(node)

    def draw(self, index: int, low: float = 0, high: float = 1) -> float:
        """Draw `index`, on [low, high). The state stays as it is."""
        step = as_word(index) + 2
        a = self.root | step * (self.node + 24243287)
        b = self.node ^ step * (a + 723829)
        bits = _rotated((a ^ b) * 0x9E3779BB & _LOW_HALF, 5) * 5 & _LOW_HALF
        return low + (bits >> 9) / 2**23 * (high - low)

    def advance(self, steps: int) -> tuple[int, int]:
        """Move on to new draws. Returns the key to the old ones, which no other thread is given."""
        if type(steps) is not int or not 0 <= steps < 2**29:
            steps = as_word(steps)
        with _advancing:
            low = self.node & _LOW_HALF
            mixed = self.node >> 32 ^ low
            new_low = (low << 26 | low >> 6) ^ mixed ^ mixed << 9  # rotations are written out, for speed
            new_high = mixed << 13 | mixed >> 19
            self.node = ((new_high & _LOW_HALF) << 32 | new_low & _LOW_HALF) ^ steps ^ 0xDEADBEEF
            return self.root & _LOW_HALF, low


def _check_floating(dtype: DType) -> None:
    if not dtypes.is_floating(dtype):
        raise DTypeError("the dtype must be a floating one, not {dtype}", dtype=dtype)


@planned
def _working_layout(shape: Shape, dtype: DType) -> Layout:
    _check_floating(dtype)
    return result_layout(shape, dtypes.working(dtype))


def _reals(shape: Sequence[int], dtype: DType) -> Array:
    return _working_layout[as_shape(shape), dtype].new()


def _check_chance(chance: float) -> None:
    if not 0 <= chance <= 1:
        raise ArgumentError("a probability must be from 0 to 1, not {chance}", chance=chance)


def _checked_chances(chances: Tensor) -> Array:
    array = as_contiguous(array_of(chances), dtypes.float64).reshape(-1)
    if not all_within(array, 0, 1):
        _check_chance(array.min())
        _check_chance(array.max())
    return array


def _held_range(low: float, high: float, dtype: DType) -> list[float]:
    """The extreme values of the dtype from `low` up to but not including `high`, in order."""
    first, end = dtype.type(low), dtype.type(high)
    return sorted([float(first), float(np.nextafter(end, first))])


_held_ranges = planned(lambda *key: quiet().run(_held_range, *key))


def uniform(
    cls: type[T], shape: Sequence[int], dtype: DType, low: float, high: float, generator: CounterGenerator
) -> T:
    """`low + u * (high - low)`. Rounding never reaches `high`."""
    out = _reals(shape, dtype)
    least, most = _held_ranges[low, high, dtype]
    kernels.uniform[out.dtype,](out.size, 3, out, *generator.advance(out.size), low, high - low, least, most)
    return from_array(cls, as_contiguous(out, dtype))


def _fill_normal(out: Array, key: tuple[int, int], mean: float, deviation: float) -> Array:
    kernels.normal[out.dtype,]((out.size + 1) // 2, 40, out, *key, out.size, mean, deviation)
    return out


def normal(
    cls: type[T], shape: Sequence[int], dtype: DType, mean: float, std: float, generator: CounterGenerator
) -> T:
    """Normal draws, by Box-Muller over the two halves of the result."""
    out = _reals(shape, dtype)
    return from_array(cls, as_contiguous(_fill_normal(out, generator.advance(out.size), mean, std), dtype))


def log_normal(
    cls: type[T], shape: Sequence[int], dtype: DType, mean: float, std: float, generator: CounterGenerator
) -> T:
    """The exponential of `normal`."""
    exponents = normal(cls, shape, dtypes.working(dtype), mean, std, generator)
    return ops.cast(ops.in_place(ops.exp, exponents), dtype)


def truncated_normal(
    cls: type[T], shape: Sequence[int], dtype: DType, mean: float, std: float, generator: CounterGenerator
) -> T:
    """`normal`, with each value redrawn until it is within two standard deviations of the mean."""
    out = _reals(shape, dtype)
    key = generator.advance(out.size)
    kernels.truncate(out.size, 10, _fill_normal(out, key, 0, 1), *key, out.size, mean, std)
    return from_array(cls, as_contiguous(out, dtype))


def exponential(
    cls: type[T], shape: Sequence[int], dtype: DType, rate: float, generator: CounterGenerator
) -> T:
    """`-log(u) / rate`, where a draw of 0 counts as half a step above it."""
    _check_floating(dtype)
    if not rate > 0:
        raise ArgumentError("the rate must be positive, not {rate}", rate=rate)
    draws = ops.maximum(uniform(cls, shape, dtypes.working(dtype), 0, 1, generator), 2.0**-24)
    return ops.cast(ops.div(ops.log(draws), -rate), dtype)


def permutation(cls: type[T], count: int, generator: CounterGenerator) -> T:
    """The integers from 0 to `count - 1`, in the order of their keys. A key is two draws, to avoid ties."""
    high, low = ops.unbind(uniform(cls, (2, count), dtypes.float64, 0, 1, generator))
    return ops.argsort(ops.add_scaled(high, low, 2.0**-23))


def bernoulli(
    cls: type[T], shape: Sequence[int], dtype: DType, chance: float, generator: CounterGenerator
) -> T:
    """1 where `u < chance` and 0 elsewhere, in any real dtype."""
    _check_chance(chance)
    out = result_layouts[as_shape(shape), dtypes.working(dtype)].new()
    kernels.bernoulli[out.dtype,](out.size, 3, out, *generator.advance(out.size), chance)
    return from_array(cls, as_contiguous(out, dtype))


def binomial(
    cls: type[T],
    shape: Sequence[int],
    dtype: DType,
    trials: int,
    chances: Tensor,
    generator: CounterGenerator,
    by_trial: bool = False,
) -> T:
    """Counts of successes. `chances` has one element, or one for each result element or else each trial."""
    out, table = _reals(shape, dtype), _checked_chances(chances)
    if as_int(trials) < 0:
        raise ArgumentError("the number of trials cannot be negative, but is {trials}", trials=trials)
    if trials * max(out.size, 1) > _MOST_BINOMIAL_DRAWS:
        raise ArgumentError(
            "{trials} trials for each of {count} elements are more than 2**36 draws",
            trials=trials,
            count=out.size,
        )
    unit, expected = ("trial", trials) if by_trial else ("element", out.size)
    varies = table.size != 1
    if varies and table.size != expected:
        raise ShapeError(
            "the probability must be scalar or one for each {unit} ({expected}), but there are {given}",
            unit=unit,
            expected=expected,
            given=table.size,
        )
    key = generator.advance(out.size)
    kernels.binomial(
        out.size, 3 * trials + 1, out, *key, trials, table, int(varies), int(varies and by_trial)
    )
    return from_array(cls, as_contiguous(out, dtype))


def _mask(x: T, chance: float, generator: CounterGenerator) -> T:
    _check_floating(array_of(x).dtype)
    return bernoulli(x._dialect, shape_of(x), dtypes.bool_, chance, generator)


def dropout(x: T, keep: float, generator: CounterGenerator) -> T:
    """Each element with the chance `keep`, and otherwise 0."""
    return ops.where(_mask(x, keep, generator), x, 0)


def inverted_dropout(x: T, keep: float, generator: CounterGenerator) -> T:
    """`dropout`, with the kept elements divided by `keep`."""
    return ops.where(_mask(x, keep, generator), ops.div(x, keep), 0)


def alpha_dropout(x: T, keep: float, a: float, b: float, alpha: float, generator: CounterGenerator) -> T:
    """`a * x + b`, after each element that is not kept has been replaced by `alpha`."""
    mask, wide = _mask(x, keep, generator), ops.cast(x, dtypes.working(dtype_of(x)))
    return ops.cast(ops.where(mask, ops.add_scaled(b, wide, a), a * alpha + b), dtype_of(x))


def merge(x: T, y: T, chance: float, generator: CounterGenerator) -> T:
    """Each element of `y` with the given chance, and otherwise `x`'s. The dtype is `x`'s."""
    if array_of(x).shape != array_of(y).shape:
        raise ShapeError("shapes {shape} and {other} must be equal", shape=shape_of(x), other=shape_of(y))
    return ops.where(_mask(x, chance, generator), ops.cast(y, dtype_of(x)), x)


def choice(x: T, chances: Tensor, shape: Sequence[int], generator: CounterGenerator) -> T:
    """Elements of `x`, drawn with their chances. The last one takes whatever these leave short of 1."""
    count, table, shape = array_of(x).size, _checked_chances(chances), as_shape(shape)
    if table.size != count:
        raise ShapeError("there are {count} values but {given} probabilities", count=count, given=table.size)
    if not count and math.prod(shape):
        raise ShapeError("there are no values to choose from")
    draws = array_of(uniform(Tensor, shape, dtypes.float32, 0, 1, generator)).reshape(-1)
    positions = from_array(Tensor, np.searchsorted(np.cumsum(table[:-1]), draws, side="right"))
    return ops.reshape(ops.index_select(ops.reshape(x, (count,)), 0, positions), shape)
