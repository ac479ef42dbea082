"""Starting values for parameters, as new tensors. Seeded alike, they are PyTorch's."""

import math
from collections.abc import Sequence

import numpy as np

from .. import dtypes, ops
from ..checks import as_shape, require_choice, require_probability
from ..dtypes import DType
from ..errors import ShapeError
from ..kernels.pointwise import as_contiguous
from ..random import pytorch as random
from ..storage import allocate
from ..tensor import T, Tensor, array_of, from_array

_LINEAR = ("linear", "conv1d", "conv2d", "conv3d", "conv_transpose1d", "conv_transpose2d", "conv_transpose3d")
_GAINS = dict.fromkeys(_LINEAR, 1.0) | {"sigmoid": 1.0, "tanh": 5 / 3, "relu": math.sqrt(2), "selu": 3 / 4}


def gain_for(nonlinearity: str, negative_slope: float = 0.01) -> float:
    """The factor that keeps the variance through a nonlinearity. The slope is that of "leaky_relu"."""
    require_choice(nonlinearity, "the nonlinearity", (*_GAINS, "leaky_relu"))
    return _GAINS.get(nonlinearity) or math.sqrt(2 / (1 + negative_slope * negative_slope))


def fans(shape: Sequence[int]) -> tuple[int, int]:
    """How many inputs each output sums, and the reverse, for a weight of shape [out, in, *kernel]."""
    shape = as_shape(shape)
    if len(shape) < 2:
        raise ShapeError("a weight needs at least 2 dimensions, but its shape is {shape}", shape=shape)
    return shape[1] * math.prod(shape[2:]), shape[0] * math.prod(shape[2:])


def _spread(cls: type[T], shape: Sequence[int], dtype: DType, std: float, normal: bool) -> T:
    if normal:
        return random.normal(cls, shape, dtype, 0, std)
    return random.uniform(cls, shape, dtype, -math.sqrt(3) * std, math.sqrt(3) * std)


def fan_in_uniform(cls: type[T], shape: Sequence[int], dtype: DType, fan_in: int) -> T:
    """Uniform draws within `1 / sqrt(fan_in)`: how linear, convolutional and recurrent layers start."""
    bound = 1 / math.sqrt(fan_in) if fan_in > 0 else 0
    return random.uniform(cls, shape, dtype, -bound, bound)


def kaiming(
    cls: type[T], shape: Sequence[int], dtype: DType, gain: float, mode: str = "fan_in", normal: bool = False
) -> T:
    """Uniform or normal draws with deviation `gain / sqrt(fan)`, where `mode` is "fan_in" or "fan_out"."""
    require_choice(mode, "mode", ("fan_in", "fan_out"))
    return _spread(cls, shape, dtype, gain / math.sqrt(max(fans(shape)[mode == "fan_out"], 1)), normal)


def xavier(cls: type[T], shape: Sequence[int], dtype: DType, gain: float = 1, normal: bool = False) -> T:
    """Uniform or normal draws with deviation `gain * sqrt(2 / (fan_in + fan_out))`."""
    return _spread(cls, shape, dtype, gain * math.sqrt(2 / max(sum(fans(shape)), 1)), normal)


def orthogonal(cls: type[T], shape: Sequence[int], dtype: DType, gain: float = 1) -> T:
    """A random matrix with orthonormal rows or columns, times `gain`. Later dimensions count as one."""
    columns, rows = fans(shape)[0], shape[0]
    draws = array_of(random.normal(Tensor, (rows, columns), dtype)).astype(
        dtypes.promote(dtype, dtypes.float64)
    )
    q, r = np.linalg.qr(draws.T if rows < columns else draws)
    q *= np.sign(np.diagonal(r)) * gain  # without the signs, the draw would not be uniform
    return from_array(cls, as_contiguous(q.T if rows < columns else q, dtype).reshape(shape))


def dirac(cls: type[T], shape: Sequence[int], dtype: DType, groups: int = 1) -> T:
    """The convolution weight that passes on as many channels of each group as it can, unchanged."""
    shape = as_shape(shape)
    if not 3 <= len(shape) <= 5 or groups < 1 or shape[0] % groups:
        raise ShapeError(
            "{shape} is not a convolution's weight in {groups} groups", shape=shape, groups=groups
        )
    weight, per_group = allocate(shape, dtype, zeroed=True), shape[0] // groups
    if weight.size:
        channels = np.arange(min(per_group, shape[1]))
        outputs = np.arange(groups)[:, None] * per_group + channels
        weight[(outputs, channels, *[size // 2 for size in shape[2:]])] = 1
    return from_array(cls, weight)


def sparse(cls: type[T], shape: Sequence[int], dtype: DType, sparsity: float, std: float = 0.01) -> T:
    """A matrix of normal draws in which that share of each column is zero."""
    require_probability(sparsity, "sparsity")
    if len(shape) != 2:
        raise ShapeError("expected a matrix, but the shape is {shape}", shape=tuple(shape))
    weight, zeros = random.normal(cls, shape, dtype, 0, std), math.ceil(sparsity * shape[0])
    for column in range(shape[1]):
        rows = ops.narrow(random.permutation(Tensor, shape[0], dtypes.int64), 0, 0, zeros)
        ops.assign(weight, (rows, column), 0)
    return weight
