"""The parts of complex tensors."""

import numpy as np

from .. import dtypes, ops
from ..autograd.graph import record
from ..errors import DTypeError
from ..tensor import T, array_of, dtype_of, result_like
from .aliasing import view_of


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
