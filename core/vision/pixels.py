"""What the operations on pictures share."""

from .. import dtypes, ops
from ..dtypes import DType
from ..errors import ShapeError
from ..tensor import T, Tensor, dtype_of, shape_of


def extent(x: Tensor) -> tuple[int, int]:
    """The height and the width."""
    shape = shape_of(x)
    if len(shape) < 2 or 0 in shape:
        raise ShapeError("expected a picture with a height and a width, not the size {shape}", shape=shape)
    return shape[-2], shape[-1]


def full_intensity(dtype: DType) -> int:
    """The value of white."""
    return 255 if dtype == dtypes.uint8 else 1


def with_fractions(x: T) -> T:
    """`x` in a dtype to compute in: itself, or a copy that holds its values."""
    dtype = dtype_of(x)
    return ops.cast(x, dtypes.float64 if dtype.itemsize > 2 and dtype != dtypes.float32 else dtypes.float32)


def rounded_to(x: T, dtype: DType) -> T:
    """A computed picture in its final dtype. Bytes are rounded, and saturate."""
    return ops.cast(ops.clamp(ops.round_half_away(x), 0, 255) if dtype == dtypes.uint8 else x, dtype)


def constant(values: object, like: T, dtype: DType | None = None) -> T:
    """An array or nested lists as a tensor of the dialect, and by default the dtype, of `like`."""
    return ops.from_data(like._dialect, values, dtype or dtype_of(like))
