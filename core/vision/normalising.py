"""Between a picture's bytes and the numbers that a network takes."""

from collections.abc import Sequence

from .. import dtypes, ops
from ..checks import check_floating
from ..errors import ArgumentError, ShapeError
from ..tensor import T, dtype_of, shape_of
from .pixels import constant

IMAGENET_MEAN, IMAGENET_STD = (0.485, 0.456, 0.406), (0.229, 0.224, 0.225)


def from_bytes(x: T) -> T:
    """Values from 0 to 255, as float32 from 0 to 1."""
    return ops.div(ops.cast(x, dtypes.float32), 255)


def as_bytes(x: T) -> T:
    """Values from 0 to 255, as bytes. Fractions are cut off, and the rest saturates."""
    if dtype_of(x) == dtypes.uint8:
        return x
    return ops.cast(ops.clamp(ops.cast(x, dtypes.float32), 0, 255), dtypes.uint8)


def to_bytes(x: T, rounds: bool = False) -> T:
    """Values from 0 to 1, as bytes. Fractions are cut off unless this `rounds`."""
    scaled = ops.mul(x, 255)
    return as_bytes(ops.add(scaled, 0.5) if rounds else scaled)


def per_channel(values: Sequence[float], x: T, name: str) -> T:
    """One value, or one for each channel, in a form that broadcasts over `x`."""
    shape = shape_of(x)
    if len(shape) < 3 or len(values) not in (1, shape[-3]):
        raise ShapeError(
            "{name} has {count} values, which do not suit the channels of {shape}",
            name=name,
            count=len(values),
            shape=shape,
        )
    return ops.reshape(constant(list(values), x), (-1, 1, 1))


def normalised(x: T, mean: Sequence[float], std: Sequence[float]) -> T:
    """`(x - mean) / std` in each channel."""
    check_floating(dtype_of(x))
    if 0 in std:
        raise ArgumentError(
            "std evaluated to zero after conversion to {dtype}, leading to division by zero.",
            dtype=dtype_of(x),
        )
    return ops.div(ops.sub(x, per_channel(mean, x, "mean")), per_channel(std, x, "std"))


def unnormalised(x: T, mean: Sequence[float], std: Sequence[float]) -> T:
    """The inverse of `normalised`."""
    check_floating(dtype_of(x))
    return ops.add(ops.mul(x, per_channel(std, x, "std")), per_channel(mean, x, "mean"))
