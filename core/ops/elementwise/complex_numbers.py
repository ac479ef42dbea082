"""Complex tensors from real ones, and their parts."""

import numpy as np

from ... import dtypes, ops
from ...autograd.graph import record
from ...checks import broadcast_shapes, check_same_dtype
from ...errors import DTypeError, ShapeError
from ...kernels import scalars
from ...kernels.pointwise import SMALL, copy, pair_up
from ...storage import Array, allocate, check_shape
from ...tensor import T, Tensor, array_of, dtype_of, offset_of, result_like, shape_of, strides_of
from ..aliasing import view_of
from .pointwise import Pointwise, unary


def _check_parts(x: Tensor) -> None:
    if array_of(x).dtype not in (dtypes.float32, dtypes.float64):
        raise DTypeError(
            "the parts of complex numbers must be float32 or float64, not {dtype}", dtype=dtype_of(x)
        )


def complex_from_parts(real: T, imaginary: T) -> T:
    """The complex numbers with these real and imaginary parts."""
    _check_parts(real)
    check_same_dtype(real, imaginary)
    array = allocate(broadcast_shapes(shape_of(real), shape_of(imaginary)), dtypes.complex_of(dtype_of(real)))
    parts = array_of(real), array_of(imaginary)
    if array.size >= SMALL and all(each.shape == array.shape and each.flags.c_contiguous for each in parts):
        pair_up(array.size, 2, array.reshape(-1).view(parts[0].dtype), *parts)
    else:
        copy(np.real(array), parts[0])
        copy(np.imag(array), parts[1])
    return record(result_like(real, array), "complex", (real, ops.real), (imaginary, ops.imag))


def polar(magnitude: T, angle: T) -> T:
    """The complex numbers with these magnitudes and angles."""
    _check_parts(magnitude)
    check_same_dtype(magnitude, angle)
    return complex_from_parts(ops.mul(magnitude, ops.cos(angle)), ops.mul(magnitude, ops.sin(angle)))


def _angle_gradient(g: Tensor, a: Tensor) -> Tensor:
    if not dtypes.is_complex(dtype_of(a)):
        return ops.zeros_like(g)
    is_zero = ops.eq(a, 0)
    return ops.where(is_zero, 0, ops.div(ops.mul(g, 1j), ops.conj(ops.where(is_zero, 1, a))))


def _angle_of(x: Array) -> Array:
    return np.angle(x) if x.dtype.kind == "c" else np.where(x != x, x, (x < 0) * np.pi)


angle = unary(
    Pointwise(
        "angle",
        scalars.angle,
        _angle_of,
        (_angle_gradient,),
        to_float=True,
        exact=True,
        result=dtypes.real_of,
    )
)


def view_as_real(x: T) -> T:
    """A view of a complex tensor with a new last dimension for the two parts."""
    array = array_of(x)
    if not dtypes.is_complex(array.dtype):
        raise DTypeError("expected a complex tensor, not {dtype}", dtype=array.dtype)
    check_shape((*array.shape, 2))
    pairs = array[..., None].view(dtypes.real_of(array.dtype))
    return view_of(x, pairs, "view_as_real", lambda gradient: complex_from_parts(*ops.unbind(gradient, -1)))


def view_as_complex(x: T) -> T:
    """A complex view of a real tensor whose last dimension holds adjacent pairs."""
    _check_parts(x)
    shape, strides = shape_of(x), strides_of(x)
    steps = [stride for size, stride in zip(shape[:-1], strides) if size > 1]
    if shape[-1:] != (2,) or (
        array_of(x).size and (strides[-1] != 1 or any(n % 2 for n in (offset_of(x), *steps)))
    ):
        raise ShapeError(
            "a tensor of shape {shape} and strides {strides} does not end in aligned, adjacent pairs",
            shape=shape,
            strides=strides,
        )
    numbers = array_of(x).view(dtypes.complex_of(dtype_of(x)))[..., 0]
    return view_of(x, numbers, "view_as_complex", view_as_real)


def real(x: T) -> T:
    """A view of the real parts; a real tensor itself."""
    array = array_of(x)
    if not dtypes.is_complex(array.dtype):
        return x
    return view_of(x, np.real(array), "real", lambda gradient: gradient)


def imag(x: T) -> T:
    """A view of a complex tensor's imaginary parts."""
    if not dtypes.is_complex(array_of(x).dtype):
        raise DTypeError("a {dtype} tensor has no imaginary part", dtype=dtype_of(x))
    return view_of(x, np.imag(x._array), "imag", lambda gradient: ops.mul(gradient, 1j))


def conj(x: T) -> T:
    """The complex conjugate, as a copy; a real tensor itself."""
    array = array_of(x)
    if array.dtype.kind != "c":
        return x
    return record(result_like(x, np.asarray(np.conj(array), order="C")), "conj", (x, conj))
