"""The Python array API standard, revision 2025.12, with its `linalg` and `fft` extensions.

>>> from tensorglot.frontends import array_api as xp
>>> xp.sum(xp.reshape(xp.arange(4.0), (2, 2)), axis=0)[::-1]
Array([4., 2.], dtype=float64)
"""

import math as _math

from ...core import dtypes as _dtypes
from ...core import ops as _ops
from ...core.tensor import Tensor as _Tensor
from .._boundary import publish as _publish
from . import (
    _creation,
    _data_types,
    _elementwise,
    _manipulation,
    _products,
    _searching,
    _statistics,
    fft,
    linalg,
    special,
)
from ._array import VERSIONS as _VERSIONS
from ._array import Array
from ._creation import *  # noqa: F403
from ._data_types import *  # noqa: F403
from ._dialect import AxisError, DTypeError, Error
from ._elementwise import *  # noqa: F403
from ._manipulation import *  # noqa: F403
from ._products import *  # noqa: F403
from ._searching import *  # noqa: F403
from ._statistics import *  # noqa: F403

__array_api_version__ = _VERSIONS[-1]

e, inf, nan, pi = _math.e, _math.inf, _math.nan, _math.pi
newaxis = None

bool = _dtypes.bool_
int8, int16, int32, int64 = _dtypes.int8, _dtypes.int16, _dtypes.int32, _dtypes.int64
uint8, uint16, uint32, uint64 = _dtypes.uint8, _dtypes.uint16, _dtypes.uint32, _dtypes.uint64
float16, float32, float64 = _dtypes.float16, _dtypes.float32, _dtypes.float64
complex64, complex128 = _dtypes.complex64, _dtypes.complex128

__all__ = [
    "Array", "AxisError", "DTypeError", "Error", "bool", "complex64", "complex128", "e", "fft", "float16",
    "float32", "float64", "inf", "int8", "int16", "int32", "int64", "linalg", "nan", "newaxis", "pi",
    "special", "uint8", "uint16", "uint32", "uint64",
]  # fmt: skip
__all__ += _creation.__all__
__all__ += _data_types.__all__
__all__ += _elementwise.__all__
__all__ += _manipulation.__all__
__all__ += _products.__all__
__all__ += _searching.__all__
__all__ += _statistics.__all__


def _receive(x: _Tensor) -> Array:
    return _ops.alias(x, Array)


_publish(__name__)
