"""Dropout, with PyTorch's draws. Outside training each function returns its input itself."""

import math

from .. import dtypes, ops
from ..checks import floating_dtype, require_probability
from ..errors import ShapeError
from ..ops.elementwise.pointwise import composed
from ..random.distributions import coin_flips
from ..storage import Shape
from ..tensor import T, Tensor, array_of, dtype_of, rank_of, shape_of
from .activations import SELU_ALPHA, SELU_SCALE


def _is_idle(x: Tensor, p: float, training: bool) -> bool:
    require_probability(p, "dropout probability")
    return not array_of(x).size or not training or p == 0


def _kept(x: T, shape: Shape, p: float, value: float = 1) -> T:
    """Zeros with probability `p` and `value` otherwise, in `x`'s working dtype."""
    return coin_flips(x._dialect, shape, dtypes.working(floating_dtype(x)), 1 - p, None, value)


def _per_channel(x: Tensor, spatial: int | None) -> Shape:
    """The shape of one draw for each channel. A tensor with just one dimension to spare has no batch."""
    if rank_of(x) < 2:
        raise ShapeError(
            "dropping channels needs at least 2 dimensions, not shape {shape}", shape=shape_of(x)
        )
    leading = 1 if spatial == rank_of(x) - 1 else 2
    return shape_of(x)[:leading] + (1,) * (rank_of(x) - leading)


def _silenced(x: T) -> T:
    return ops.mul(x, ops.zeros(x._dialect, (), dtype_of(x)))


# The draws are parameters, so that 16-bit floats are read and written directly, and round once.
_times = composed("dropout", lambda a, b: ops.mul(a, b), [lambda g, b: ops.mul(g, b)], parameters=1)
_moved = composed(
    "alpha_dropout",
    lambda x, kept, scale, shift, floor: ops.add(
        ops.mul(x, ops.mul(kept, scale)), ops.mul(ops.add(kept, shift), floor)
    ),
    [lambda g, b, c: ops.mul(g, ops.mul(b, c))],
    parameters=4,
)


def _rescaled(x: T, shape: Shape, p: float) -> T:
    if p == 1:
        return _silenced(x)
    kept = _kept(x, shape, p, 1 / dtypes.working(floating_dtype(x)).type(1 - p).item())
    return _times(x, kept) if x._array.itemsize == 2 else ops.mul(x, kept)


def _saturated(x: T, shape: Shape, p: float) -> T:
    if p == 1:
        return _silenced(x)
    floor = SELU_ALPHA * SELU_SCALE
    scale, kept = 1 / math.sqrt((floor * floor * p + 1) * (1 - p)), _kept(x, shape, p)
    return _moved(x, kept, scale, p - 1, floor * scale)


def dropout(x: T, p: float = 0.5, training: bool = True) -> T:
    """Zero each element with probability `p`, and scale the others so that the mean is kept."""
    return x if _is_idle(x, p, training) else _rescaled(x, shape_of(x), p)


def feature_dropout(x: T, p: float = 0.5, training: bool = True, spatial: int | None = None) -> T:
    """`dropout` of whole channels. Given their count of `spatial` dimensions, the batch may be left out."""
    return x if _is_idle(x, p, training) else _rescaled(x, _per_channel(x, spatial), p)


def alpha_dropout(x: T, p: float = 0.5, training: bool = True) -> T:
    """The dropout for `selu` networks, which keeps a standard normal's mean and variance."""
    return x if _is_idle(x, p, training) else _saturated(x, shape_of(x), p)


def feature_alpha_dropout(x: T, p: float = 0.5, training: bool = True) -> T:
    """`alpha_dropout` of whole channels."""
    return x if _is_idle(x, p, training) else _saturated(x, _per_channel(x, None), p)
